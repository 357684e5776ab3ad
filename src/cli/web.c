#include "cli/browser_options.h"
#include "cli/output.h"
#include "cli/phone.h"
#include "os/files.h"
#include "web/url.h"

#define DEFAULT_DURATION (5 * SM_SECOND)

static const struct sm_option options[] = {
    {"duration", 'd', SM_OPTION_DURATION, "TIME",
     "Measure this long after the page has loaded (default: 5s)"},
    {"scroll", 0, SM_OPTION_FLAG, NULL,
     "Scroll the page for --duration, turning round at its ends"},
    {"click", 0, SM_OPTION_TEXT, "SELECTOR",
     "Click this element once the page has loaded; may be repeated", .repeats = true},
    {"repeat", 0, SM_OPTION_INT, "N", "Measure N times and give the medians (default: 1)", .min = 1,
     .max = 1000},
    {"timeout", 0, SM_OPTION_DURATION, "TIME",
     "Wait this long for the page or an element (default: 30s)"},
    {"device", 0, SM_OPTION_CHOICE, "phone|tablet|desktop", "Emulate this kind of screen"},
    {"viewport", 0, SM_OPTION_TEXT, "WxH",
     "The page's size in CSS pixels (default: 1280x720 when headless)"},
    {"cpu-slowdown", 0, SM_OPTION_NUMBER, "N", "Slow the page's main thread N times", .min = 1,
     .max = 100},
    {"network", 0, SM_OPTION_CHOICE, "slow-3g|3g|slow-4g|4g", "Throttle the network"},
    {"user-agent", 0, SM_OPTION_TEXT, "TEXT", "Send this user agent"},
    {"cookie", 0, SM_OPTION_TEXT, "NAME=VALUE",
     "Set a cookie, which is never recorded, for the page's site; may be repeated",
     .repeats = true},
    {"header", 0, SM_OPTION_TEXT, "NAME:VALUE",
     "Send a header, which is never recorded, to the page's origin alone; may be repeated",
     .repeats = true},
    {"serial", 's', SM_OPTION_TEXT, "SERIAL",
     "Use Chrome or a debuggable WebView on this phone, through adb"},
    {0},
};

/* The scenario that the options describe, and the strings that it borrows. */
struct plan {
    struct sm_scenario scenario;
    SM_VECTOR(char *) strings;
};

static const char *keep(struct plan *plan, char *string)
{
    sm_vector_push(&plan->strings, string);
    return string;
}

static bool read_viewport(const char *given, struct sm_page_settings *page, struct sm_error *err)
{
    struct sm_text rest = sm_text_of(given);
    int64_t width, height;
    if (!given)
        return true;
    if (!sm_text_next_int(&rest, &width) || !rest.len || !strchr("xX,", rest.data[0]) ||
        !sm_text_to_int(sm_text_from(rest, 1), &height) || SM_MIN(width, height) < 1 ||
        SM_MAX(width, height) > SM_VIEWPORT_SIDE_MAX)
        return sm_fail_input(err, "--viewport takes a size such as 1280x720, up to %d a side.",
                             SM_VIEWPORT_SIDE_MAX);
    page->width = (int)width;
    page->height = (int)height;
    return true;
}

static bool read_setting(struct plan *plan, const char *given, const char *separator,
                         struct sm_setting *out)
{
    struct sm_text name, value;
    if (!sm_text_cut(sm_text_of(given), separator, &name, &value) || !sm_text_trim(name).len)
        return false;
    out->name = keep(plan, sm_text_dup(sm_text_trim(name)));
    out->value = keep(plan, sm_text_dup(sm_text_trim(value)));
    return true;
}

static bool read_settings(const struct sm_args *args, struct plan *plan, struct sm_error *err)
{
    struct sm_page_settings *page = &plan->scenario.page;
    page->device = sm_args_text(args, "device", NULL);
    page->network = sm_args_text(args, "network", NULL);
    page->user_agent = sm_args_text(args, "user-agent", NULL);
    page->cpu_slowdown = sm_args_number(args, "cpu-slowdown", 0);
    struct sm_words cookies = sm_args_all(args, "cookie"), headers = sm_args_all(args, "header");
    struct sm_setting setting;
    SM_EACH (cookie, &cookies) {
        if (!read_setting(plan, *cookie, "=", &setting))
            return sm_fail_input(err, "--cookie takes NAME=VALUE.");
        sm_vector_push(&page->cookies, setting);
    }
    SM_EACH (header, &headers) {
        if (!read_setting(plan, *header, ":", &setting))
            return sm_fail_input(err, "--header takes 'NAME: VALUE'.");
        sm_vector_push(&page->headers, setting);
    }
    return read_viewport(sm_args_text(args, "viewport", NULL), page, err);
}

static void plan_steps(const struct sm_args *args, const char *url, struct sm_scenario *scenario)
{
    struct sm_steps *steps = &scenario->steps;
    struct sm_words clicks = sm_args_all(args, "click");
    bool visual = sm_args_has(args, "visual");
    int64_t timeout = sm_args_duration(args, "timeout", 0);
    /* A run that times a click begins with the click, not with the load. */
    struct sm_steps *loading = visual && clicks.count ? &scenario->setup : steps;
    if (url)
        sm_vector_push(loading, (struct sm_step){SM_STEP_OPEN, .text = url, .timeout = timeout});
    SM_EACH (selector, &clicks)
        sm_vector_push(steps,
                       (struct sm_step){SM_STEP_CLICK, .selector = *selector, .timeout = timeout});
    int64_t duration = sm_args_duration(args, "duration", DEFAULT_DURATION);
    if (args->wrapped)
        sm_vector_push(steps, (struct sm_step){SM_STEP_COMMAND, .argv = args->wrapped});
    else if (sm_args_has(args, "scroll"))
        sm_vector_push(steps,
                       (struct sm_step){SM_STEP_SCROLL, .duration = duration, .timeout = timeout});
    else if (!visual || sm_args_has(args, "duration"))
        sm_vector_push(steps, (struct sm_step){SM_STEP_WAIT, .duration = duration});
}

static bool check_choices(const struct sm_args *args, const struct sm_web_options *browser,
                          struct sm_error *err)
{
    bool is_open = browser->cdp_url || browser->on_phone;
    if (browser->on_phone && (browser->cdp_url || browser->webdriver_url))
        return sm_fail_input(err,
                             "-s, --cdp and --webdriver each name a browser. Give one of them.");
    if (!args->operands.count && !is_open)
        return sm_fail_input(
            err, "Give the page's URL or file, or measure an open tab with --cdp or -s.");
    if (browser->tab && !is_open)
        return sm_fail_input(err,
                             "--tab picks from a browser that is already open. Add --cdp or -s.");
    if (args->wrapped && (sm_args_has(args, "scroll") || sm_args_has(args, "duration")))
        return sm_fail_input(
            err,
            "A command decides what happens and for how long. Leave out --scroll and --duration.");
    return true;
}

static bool make_plan(const struct sm_args *args, struct plan *plan, struct sm_error *err)
{
    const char *url = NULL;
    if (args->operands.count) {
        const char *typed = args->operands.items[0];
        if (!(url = keep(plan, sm_url_of_page(typed))))
            return sm_fail_input(
                err, "There is no file %s. For a site, begin with http:// or https://.", typed);
        plan->scenario.shown_url =
            keep(plan, sm_url_without_credentials(sm_path_exists(typed) ? typed : url));
    }
    plan->scenario.repeats = (int)sm_args_int(args, "repeat", 1);
    plan_steps(args, url, &plan->scenario);
    return read_settings(args, plan, err);
}

static void destroy_plan(struct plan *plan)
{
    SM_EACH (string, &plan->strings)
        free(*string);
    sm_vector_destroy(&plan->strings);
    sm_vector_destroy(&plan->scenario.setup);
    sm_vector_destroy(&plan->scenario.steps);
    sm_vector_destroy(&plan->scenario.page.cookies);
    sm_vector_destroy(&plan->scenario.page.headers);
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_web_options browser;
    struct plan plan = {0};
    struct sm_output output;
    bool ok = sm_browser_options_read(args, &browser, err) && check_choices(args, &browser, err) &&
              make_plan(args, &plan, err) &&
              sm_output_open(&output, args, plan.scenario.shown_url, err);
    if (ok) {
        /* The browser takes its time to go, and the result need not wait for that. */
        browser.closes_lazily = true;
        struct sm_driver *driver = sm_web_driver_new(&browser);
        ok = sm_output_finish(&output, sm_scenario_run(&plan.scenario, driver, &output.writer, err),
                              err);
        fflush(stdout);
        sm_web_driver_free(driver);
    }
    destroy_plan(&plan);
    return ok;
}

const struct sm_command sm_command_web = {
    .name = "web",
    .operands = "[URL]",
    .summary = "Measure a web page in Chrome, Chromium or Edge",
    .description =
        "Measures the frames that a user would have seen, from the navigation until --duration "
        "after the page has loaded. They come from the browser's own trace, so no script is added "
        "to the page. URL may also be a file.\n\n"
        "A headless browser is started with a throw-away profile, unless --webdriver, --cdp or -s "
        "names another. With --cdp or -s and no URL, the open tab is measured, for --duration or "
        "while COMMAND drives it. For logins, scenes and other steps, see 'silkmeter run'.",
    .examples = "silkmeter web https://example.com --scroll\n"
                "silkmeter web index.html --device phone --cpu-slowdown 4 --repeat 5\n"
                "silkmeter web localhost:3000 --visual --click '#buy'\n"
                "silkmeter web --cdp http://127.0.0.1:9222 -- node checkout.js\n",
    .max_operands = 1,
    .operands_are_paths = true,
    .wraps_command = true,
    .options = {options, sm_browser_options, sm_adb_server_options, sm_output_options},
    .run = run,
};
