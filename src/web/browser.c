#include "web/browser.h"

#include "os/interrupt.h"
#include "web/link/local.h"
#include "web/link/phone.h"
#include "web/link/webdriver.h"
#include "web/page/settings.h"
#include "web/url.h"

static void on_event(void *context, const char *method, yajl_val params)
{
    struct sm_browser *browser = context;
    sm_tabs_event(&browser->tabs, browser->link, method, params);
    sm_page_event(&browser->page, method, params);
    sm_site_event(&browser->site, browser->link, method, params);
    if (browser->on_event)
        browser->on_event(browser->context, method, params);
}

static bool connect_link(struct sm_browser *browser, struct sm_link *link)
{
    browser->link = browser->page.link = link;
    if (link) {
        link->on_event = on_event;
        link->context = browser;
    }
    return link != NULL;
}

static bool reach_open_browser(struct sm_browser *browser, const struct sm_web_options *options,
                               bool needs_tab, struct sm_error *err)
{
    struct sm_endpoint endpoint;
    bool found = options->cdp_url ? sm_endpoint_of_url(&endpoint, options->cdp_url, err)
                                  : sm_endpoint_on_phone(&endpoint, options, needs_tab, err);
    if (!found || !connect_link(browser, sm_link_to_endpoint(&endpoint, err)))
        return false;
    browser->stays_open = true;
    if (needs_tab && !options->tab)
        return sm_tabs_open(&browser->tabs, browser->link, &endpoint, err);
    if (sm_tabs_take(&browser->tabs, browser->link, &endpoint, options->tab, err))
        return true;
    /* The program that drives the browser may yet open its page. */
    return browser->page.is_shared && !options->tab &&
           sm_tabs_open(&browser->tabs, browser->link, &endpoint, err);
}

static bool reach(struct sm_browser *browser, const struct sm_web_options *options, bool needs_tab,
                  struct sm_secrets *secrets, struct sm_error *err)
{
    if (options->webdriver_url)
        return connect_link(browser, sm_link_to_webdriver(options, secrets, err));
    if (options->cdp_url || options->on_phone)
        return reach_open_browser(browser, options, needs_tab, err);
    return connect_link(browser, sm_link_to_local_browser(options, err)) &&
           sm_tabs_take(&browser->tabs, browser->link, NULL, NULL, err);
}

static bool is_hardware(const char *renderer)
{
    return *renderer && !strstr(renderer, "SwiftShader") && !strstr(renderer, "llvmpipe") &&
           !strstr(renderer, "Basic Render");
}

static bool learn_rendering(struct sm_browser *browser, struct sm_error *err)
{
    yajl_val info = NULL;
    struct sm_error refused;
    bool ok = true;
    if (browser->link->is_phone) {
        browser->has_gpu = true;
    } else if (!browser->link->evaluate &&
               sm_link_call(browser->link, SM_TO_BROWSER, "SystemInfo.getInfo", "{}", &info,
                            &refused)) {
        browser->has_gpu =
            sm_text_starts(sm_text_of(sm_json_string_at(info, "gpu.featureStatus.gpu_compositing")),
                           "enabled") &&
            is_hardware(sm_json_string_at(info, "gpu.auxAttributes.glRenderer"));
    } else {
        ok = sm_page_probe(&browser->page, "gpu", "[]", &info, err);
        browser->has_gpu = is_hardware(sm_json_string_at(info, "renderer"));
    }
    yajl_tree_free(info);
    return ok;
}

static bool learn_facts(struct sm_browser *browser, struct sm_error *err)
{
    yajl_val version = NULL, facts = NULL;
    bool ok =
        sm_link_call(browser->link, SM_TO_BROWSER, "Browser.getVersion", "{}", &version, err) &&
        sm_page_probe(&browser->page, "facts", "[]", &facts, err);
    struct sm_text product = sm_text_of(sm_json_string_at(version, "product"));
    sm_text_skip(&product, "Headless");
    sm_text_copy(product, browser->product, sizeof browser->product);
    int64_t major = 0;
    if (sm_text_cut(product, "/", NULL, &product) && sm_text_next_int(&product, &major))
        browser->version = (int)SM_MIN(major, 9999);
    browser->page.vitals.cores = SM_MAX(sm_json_number_at(facts, "cores"), 1);
    browser->first_url = sm_url_without_credentials(sm_json_string_at(facts, "url"));
    yajl_tree_free(version);
    yajl_tree_free(facts);
    return ok && learn_rendering(browser, err);
}

static bool has_command(const struct sm_scenario *scenario)
{
    SM_EACH (step, &scenario->steps)
        if (step->kind == SM_STEP_COMMAND)
            return true;
    return false;
}

bool sm_browser_open(struct sm_browser *browser, const struct sm_web_options *options,
                     const struct sm_scenario *scenario, struct sm_secrets *secrets,
                     struct sm_error *err)
{
    *browser = (struct sm_browser){0};
    struct sm_page *page = &browser->page;
    bool needs_tab = sm_scenario_first_url(scenario) != NULL;
    page->is_shared = !needs_tab && has_command(scenario) &&
                      (options->cdp_url || options->on_phone) && !options->webdriver_url;
    browser->tabs.may_close = page->is_shared;
    if (!sm_page_settings_check(&scenario->page, err) ||
        !sm_site_init(&browser->site, scenario, !options->webdriver_url, err) ||
        !reach(browser, options, needs_tab, secrets, err))
        return false;
    page->deadline = sm_after(SM_BROWSER_PATIENCE);
    return sm_page_adopt(page, err) && learn_facts(browser, err) &&
           sm_page_settings_apply(page, &scenario->page, browser->version, err) &&
           sm_site_apply(&browser->site, page, err);
}

void sm_browser_close(struct sm_browser *browser)
{
    struct sm_link *link = browser->link;
    if (link) {
        sm_cleanup_begin();
        link->on_event = NULL;
        sm_vitals_restart(&browser->page.vitals, link);
        if (browser->stays_open)
            sm_site_remove_cookies(&browser->site, link);
        sm_tabs_destroy(&browser->tabs, link);
        link->dismiss(link);
        sm_cleanup_end();
        /* Its emulation lasts for as long as the connection does. */
        if (browser->stays_open)
            sm_browser_release(browser);
    }
    sm_site_destroy(&browser->site);
    free(browser->first_url);
    browser->first_url = NULL;
}

void sm_browser_release(struct sm_browser *browser)
{
    if (browser->link)
        browser->link->free(browser->link);
    browser->link = NULL;
}

void sm_browser_write_info(const struct sm_browser *browser, struct sm_writer *writer)
{
    struct sm_text name = sm_text_of(browser->product), version = {"", 0};
    sm_text_cut(name, "/", &name, &version);
    if (sm_text_is(name, "Edg"))
        name = sm_text_of("Edge");
    char *device =
        sm_format("%.*s%s", SM_TEXT_ARGS(name), browser->link->is_phone ? " on Android" : "");
    char *whole = sm_format("%s %.*s", device, SM_TEXT_ARGS(version));
    sm_write_info(writer, "device", device);
    sm_write_info(writer, "browser", whole);
    sm_write_info(writer, "rendering", browser->has_gpu ? "gpu" : "software");
    if (!browser->has_gpu)
        sm_write_info(writer, "note_rendering",
                      "The browser rendered in software, without a GPU, so drawing costs differ "
                      "from a user's.");
    free(device);
    free(whole);
}
