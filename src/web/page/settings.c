#include "web/page/settings.h"

#include "base/nearest.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static const struct sm_page_settings devices[] = {
    {"phone", 412, 823, 1.75, true},
    {"tablet", 820, 1180, 2, true},
    {"desktop", 1350, 940, 1, false},
};

static const struct sm_page_settings networks[] = {
    {.network = "slow-3g", .latency = 400 * SM_MS, .download_kbps = 400, .upload_kbps = 400},
    {.network = "3g", .latency = 300 * SM_MS, .download_kbps = 1600, .upload_kbps = 768},
    {.network = "slow-4g", .latency = 150 * SM_MS, .download_kbps = 1600, .upload_kbps = 750},
    {.network = "4g", .latency = 60 * SM_MS, .download_kbps = 9000, .upload_kbps = 1500},
};

/* No name gives the preset that changes nothing; a wrong one gives NULL. */
static const struct sm_page_settings *find_preset(const char *name,
                                                  const struct sm_page_settings *presets,
                                                  size_t count, struct sm_error *err)
{
    static const struct sm_page_settings none;
    if (!name)
        return &none;
    struct sm_nearest nearest = {.typed = name};
    for (size_t i = 0; i < count; i++) {
        const char *valid = presets[i].device ? presets[i].device : presets[i].network;
        if (sm_text_is_caseless(sm_text_of(name), valid))
            return &presets[i];
        sm_nearest_offer(&nearest, valid);
    }
    sm_fail_input(err, "There is no %s called \"%s\". Did you mean %s?",
                  presets == devices ? "device" : "network", name, nearest.best);
    return NULL;
}

/* The settings with their presets filled in. */
static bool resolve(const struct sm_page_settings *given, struct sm_page_settings *out,
                    struct sm_error *err)
{
    const struct sm_page_settings *device =
        find_preset(given->device, devices, SM_COUNT(devices), err);
    const struct sm_page_settings *network =
        find_preset(given->network, networks, SM_COUNT(networks), err);
    if (!device || !network)
        return false;
    *out = *given;
    out->width = given->width ? given->width : device->width;
    out->height = given->height ? given->height : device->height;
    out->scale = given->scale > 0 ? given->scale : device->scale;
    out->mobile |= device->mobile;
    out->latency = given->latency ? given->latency : network->latency;
    out->download_kbps = given->download_kbps > 0 ? given->download_kbps : network->download_kbps;
    out->upload_kbps = given->upload_kbps > 0 ? given->upload_kbps : network->upload_kbps;
    return true;
}

bool sm_page_settings_check(const struct sm_page_settings *settings, struct sm_error *err)
{
    struct sm_page_settings resolved;
    return resolve(settings, &resolved, err);
}

static bool apply_screen(struct sm_page *page, const struct sm_page_settings *settings,
                         struct sm_error *err)
{
    bool ours = page->link->chose_window;
    page->is_touch = settings->mobile || page->link->is_phone;
    if (!ours && !settings->width && !settings->height && settings->scale == 0 && !settings->mobile)
        return true;
    return sm_page_send(page, err, "Emulation.setDeviceMetricsOverride",
                        "{\"width\":%d,\"height\":%d,\"deviceScaleFactor\":%g,\"mobile\":%s}",
                        settings->width || !ours ? settings->width : DEFAULT_WIDTH,
                        settings->height || !ours ? settings->height : DEFAULT_HEIGHT,
                        settings->scale, settings->mobile ? "true" : "false") &&
           (!settings->mobile ||
            sm_page_call(page, "Emulation.setTouchEmulationEnabled",
                         "{\"enabled\":true,\"maxTouchPoints\":5}", NULL, err));
}

static bool apply_user_agent(struct sm_page *page, const struct sm_page_settings *settings,
                             int chrome_version, struct sm_error *err)
{
    if (!settings->user_agent && !(settings->device && settings->mobile))
        return true;
    char *of_preset =
        sm_format("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like "
                  "Gecko) Chrome/%d.0.0.0 %sSafari/537.36",
                  chrome_version, settings->width < 600 ? "Mobile " : "");
    struct sm_buffer params = {0};
    sm_json_open(&params, NULL, '{');
    sm_json_string(&params, "userAgent", settings->user_agent ? settings->user_agent : of_preset);
    sm_json_close(&params, '}');
    bool ok =
        sm_page_call(page, "Emulation.setUserAgentOverride", sm_buffer_str(&params), NULL, err);
    sm_buffer_destroy(&params);
    free(of_preset);
    return ok;
}

/* DevTools takes -1 for no limit. */
static double bytes_a_second(double kbps)
{
    return kbps > 0 ? kbps * 1000 / 8 : -1;
}

static bool throttles_network(const struct sm_page_settings *settings)
{
    return settings->latency || settings->download_kbps > 0 || settings->upload_kbps > 0;
}

static bool apply_throttling(struct sm_page *page, const struct sm_page_settings *settings,
                             struct sm_error *err)
{
    if (settings->cpu_slowdown > 1 && !sm_page_send(page, err, "Emulation.setCPUThrottlingRate",
                                                    "{\"rate\":%g}", settings->cpu_slowdown))
        return false;
    return !throttles_network(settings) ||
           (sm_page_call(page, "Network.enable", "{\"maxTotalBufferSize\":0}", NULL, err) &&
            sm_page_send(page, err, "Network.emulateNetworkConditions",
                         "{\"offline\":false,\"latency\":%g,\"downloadThroughput\":%g,"
                         "\"uploadThroughput\":%g}",
                         sm_to_ms(settings->latency), bytes_a_second(settings->download_kbps),
                         bytes_a_second(settings->upload_kbps)));
}

bool sm_page_settings_apply(struct sm_page *page, const struct sm_page_settings *settings,
                            int chrome_version, struct sm_error *err)
{
    struct sm_page_settings resolved;
    return resolve(settings, &resolved, err) && apply_screen(page, &resolved, err) &&
           apply_user_agent(page, &resolved, chrome_version, err) &&
           apply_throttling(page, &resolved, err);
}

void sm_page_settings_describe(const struct sm_page_settings *settings, struct sm_buffer *out)
{
    struct sm_page_settings all;
    struct sm_error ignored;
    if (!resolve(settings, &all, &ignored))
        return;
    if (all.device)
        sm_buffer_puts(out, all.device);
    if (all.width && all.height)
        sm_buffer_printf(out, "%s%dx%d", out->len ? ", " : "", all.width, all.height);
    if (all.cpu_slowdown > 1)
        sm_buffer_printf(out, "%sCPU %gx slower", out->len ? ", " : "", all.cpu_slowdown);
    if (throttles_network(&all))
        sm_buffer_printf(out, "%s%s network", out->len ? ", " : "",
                         all.network ? all.network : "throttled");
}
