#include "web/driver.h"

#include "os/files.h"
#include "os/interrupt.h"
#include "web/browser.h"
#include "web/page/settings.h"
#include "web/page/steps.h"
#include "web/tracing.h"
#include "web/visual.h"

#define STEP_TIMEOUT (30 * SM_SECOND)
#define TEND_INTERVAL (50 * SM_MS)
/* The browser reports an input some frames after it has shown the response. */
#define INPUT_REPORT_DELAY (150 * SM_MS)

struct web_driver {
    struct sm_driver driver;
    struct sm_web_options options;
    const struct sm_scenario *scenario;
    struct sm_secrets secrets;
    struct sm_browser browser;
    struct sm_writer *writer; /* NULL unless measuring */
    struct sm_tracing tracing;
    struct sm_web_visual visual;
    int runs;
    int64_t stepped_at; /* when the last click or key was done with */
    bool cut_short;     /* by a failure or Ctrl-C */
};

static struct web_driver *web_of(struct sm_driver *driver)
{
    return SM_CONTAINER(driver, struct web_driver, driver);
}

/* Every result leaves through here. */
static bool conclude(struct web_driver *web, bool ok, struct sm_error *err)
{
    web->cut_short |= !ok;
    if (!ok)
        sm_secrets_blank_error(&web->secrets, err);
    return ok;
}

static int64_t browser_time(const struct web_driver *web, int64_t host_time)
{
    return sm_vitals_time(&web->browser.page.vitals, host_time);
}

static void on_event(void *context, const char *method, yajl_val params)
{
    struct web_driver *web = context;
    sm_tracing_event(&web->tracing, method, params);
    sm_web_visual_event(&web->visual, method, params);
}

static void write_url(struct web_driver *web, const char *url)
{
    struct sm_buffer blanked = {0};
    sm_secrets_blank(&web->secrets, sm_text_of(url), &blanked);
    sm_write_info(web->writer, "url", sm_buffer_str(&blanked));
    sm_buffer_destroy(&blanked);
}

/* The tab may be gone again at any moment, which is no failure of the run. */
static void move_to_wanted_tab(struct web_driver *web)
{
    struct sm_browser *browser = &web->browser;
    int64_t since =
        browser->tabs.wanted_at ? browser_time(web, browser->tabs.wanted_at) : INT64_MIN;
    struct sm_error ignored;
    browser->page.deadline = sm_after(SM_HANG_LIMIT);
    if (sm_tabs_move(&browser->tabs, browser->link, &ignored) &&
        sm_page_adopt(&browser->page, &ignored) &&
        sm_tracing_follow(&web->tracing, since, &ignored))
        sm_page_settings_apply(&browser->page, &web->scenario->page, browser->version, &ignored);
}

static bool tend(void *context, struct sm_error *err)
{
    struct web_driver *web = context;
    if (!web->writer)
        return true;
    if (web->browser.tabs.wanted[0])
        move_to_wanted_tab(web);
    return sm_tracing_tend(&web->tracing, web->writer, err) && sm_writer_check(web->writer, err);
}

static bool before_act(void *context, struct sm_error *err)
{
    struct web_driver *web = context;
    return !web->visual.screen || sm_web_visual_calm(&web->visual, err);
}

static bool open_browser(struct sm_driver *driver, const struct sm_scenario *scenario,
                         struct sm_error *err)
{
    struct web_driver *web = web_of(driver);
    struct sm_browser *browser = &web->browser;
    sm_browser_release(browser);
    sm_secrets_destroy(&web->secrets);
    sm_scenario_secrets(scenario, &web->secrets);
    web->scenario = scenario;
    web->cut_short = false;
    bool ok = sm_browser_open(browser, &web->options, scenario, &web->secrets, err);
    if (!ok)
        driver->close(driver);
    browser->on_event = on_event;
    browser->page.between = tend;
    browser->page.before_act = before_act;
    browser->context = browser->page.context = web;
    return conclude(web, ok, err);
}

/* trace.json, trace-2.json... */
static char *copy_path_of_run(const char *path, int run)
{
    const char *name = sm_path_name(path);
    int stem = (int)(name - path) + (int)strcspn(name, ".");
    return run == 1 ? sm_strdup(path) : sm_format("%.*s-%d%s", stem, path, run, path + stem);
}

static bool start_tracing(struct web_driver *web, struct sm_error *err)
{
    struct sm_browser *browser = &web->browser;
    const struct sm_web_options *options = &web->options;
    char *copy_path =
        options->keep_trace ? copy_path_of_run(options->keep_trace, ++web->runs) : NULL;
    /* A trace that belongs to a tab would end with it. */
    struct sm_tracing_plan plan = {browser->page.is_shared ? SM_TO_BROWSER : SM_TO_PAGE,
                                   browser->version, options->trace_buffer_mb, copy_path,
                                   &web->secrets};
    bool ok = sm_tracing_start(&web->tracing, &browser->page, &plan, err);
    free(copy_path);
    return ok;
}

static void begin_run(struct web_driver *web, struct sm_writer *writer)
{
    const struct sm_scenario *scenario = web->scenario;
    int64_t t = browser_time(web, sm_now());
    web->writer = writer;
    sm_write_run(writer, t, "page", scenario->name);
    const char *url = scenario->shown_url ? scenario->shown_url : sm_scenario_first_url(scenario);
    write_url(web, url ? url : web->browser.first_url);
    sm_browser_write_info(&web->browser, writer);
    if (web->browser.link->is_phone)
        sm_write_info(writer, "serial", web->options.serial);
    struct sm_buffer emulation = {0};
    sm_page_settings_describe(&scenario->page, &emulation);
    if (emulation.len)
        sm_write_info(writer, "emulation", sm_buffer_str(&emulation));
    sm_buffer_destroy(&emulation);
    sm_vitals_record(&web->browser.page.vitals, writer, t);
}

static bool start(struct sm_driver *driver, struct sm_writer *writer, struct sm_error *err)
{
    struct web_driver *web = web_of(driver);
    struct sm_browser *browser = &web->browser;
    struct sm_page *page = &browser->page;
    page->deadline = sm_after(SM_BROWSER_PATIENCE);
    /* A few samples, so that one of them tells the browser's clock well. */
    bool ok = true;
    for (int i = 0; ok && i < 3; i++)
        ok = sm_page_sample(page, err);
    ok = ok &&
         (page->vitals.has_clock ||
          sm_fail(err, "The browser does not tell its clock. Use a newer Chrome.")) &&
         (!page->is_shared || web->options.tab ||
          sm_tabs_follow(&browser->tabs, browser->link, err)) &&
         (!web->options.visual || sm_web_visual_start(&web->visual, page, err)) &&
         start_tracing(web, err);
    if (ok) {
        /* Its failure shows again at the first step. */
        sm_page_sample(page, &(struct sm_error){0});
        begin_run(web, writer);
    }
    return conclude(web, ok, err);
}

static bool mark_scene(struct web_driver *web, const struct sm_step *step)
{
    bool begins = step->kind == SM_STEP_SCENE;
    if (web->writer)
        sm_write(web->writer,
                 &(struct sm_record){SM_RECORD_SCENE, browser_time(web, sm_now()),
                                     .scene = {begins ? step->text : NULL,
                                               begins ? SM_SCENE_SWITCH : SM_SCENE_END}});
    return true;
}

static bool do_step(struct sm_driver *driver, const struct sm_step *step, int64_t deadline,
                    struct sm_error *err)
{
    static bool (*const steps[])(struct sm_page *, const struct sm_step *, struct sm_error *) = {
        [SM_STEP_CLICK] = sm_step_click,   [SM_STEP_DRAG] = sm_step_drag,
        [SM_STEP_TYPE] = sm_step_type,     [SM_STEP_KEY] = sm_step_key,
        [SM_STEP_OPEN] = sm_step_open,     [SM_STEP_WAIT_FOR] = sm_step_wait_for,
        [SM_STEP_HOVER] = sm_step_hover,   [SM_STEP_SCROLL] = sm_step_scroll,
        [SM_STEP_SCRIPT] = sm_step_script,
    };
    struct web_driver *web = web_of(driver);
    struct sm_page *page = &web->browser.page;
    if (step->kind == SM_STEP_SCENE || step->kind == SM_STEP_END_SCENE)
        return mark_scene(web, step);
    if (step->kind >= SM_COUNT(steps) || !steps[step->kind])
        return sm_fail_input(err, "This step is for apps, not for pages.");
    if (!tend(web, err))
        return conclude(web, false, err);
    int64_t own_deadline =
        sm_after((step->timeout ? step->timeout : STEP_TIMEOUT) + step->duration);
    page->deadline = SM_MIN(deadline, own_deadline);
    page->run_deadline = deadline;
    int64_t acted_at = page->acted_at;
    bool ok = steps[step->kind](page, step, err);
    if (page->acted_at != acted_at)
        web->stepped_at = sm_now();
    return conclude(web, ok, err);
}

static bool idle(struct sm_driver *driver, int64_t deadline, struct sm_error *err)
{
    struct web_driver *web = web_of(driver);
    bool ok = true;
    while (ok && sm_now() < deadline) {
        int64_t until = sm_after(TEND_INTERVAL);
        ok = sm_page_wait(&web->browser.page, NULL, SM_MIN(deadline, until), err) && tend(web, err);
    }
    return conclude(web, ok, err) || sm_interrupted();
}

static void write_followed_url(struct web_driver *web)
{
    const struct sm_tabs *tabs = &web->browser.tabs;
    SM_EACH (tab, &tabs->known)
        if (tabs->saw_use && strcmp(tab->id, tabs->current) == 0)
            write_url(web, tab->url);
}

static bool stop(struct sm_driver *driver, struct sm_error *err)
{
    struct web_driver *web = web_of(driver);
    struct sm_page *page = &web->browser.page;
    struct sm_error late;
    bool ok =
        web->cut_short || (sm_page_wait(page, NULL, web->stepped_at + INPUT_REPORT_DELAY, err) &&
                           (!web->visual.screen || sm_web_visual_await_rest(&web->visual, err)));
    int64_t end = browser_time(web, sm_now());
    /* The last sample also shows whether the page is still alive. */
    if (ok && !web->cut_short)
        ok = sm_page_sample(page, err);
    page->vitals.writer = NULL;
    ok &= sm_tracing_stop(&web->tracing, web->writer, ok ? err : &late);
    if (web->visual.screen)
        ok &= sm_web_visual_write(&web->visual, end, web->tracing.trace.period, web->writer,
                                  ok ? err : &late);
    write_followed_url(web);
    sm_write_end(web->writer, end);
    web->writer = NULL;
    return conclude(web, ok, err);
}

static void close_browser(struct sm_driver *driver)
{
    struct web_driver *web = web_of(driver);
    sm_browser_close(&web->browser);
    if (!web->options.closes_lazily)
        sm_browser_release(&web->browser);
    sm_web_visual_destroy(&web->visual);
}

struct sm_driver *sm_web_driver_new(const struct sm_web_options *options)
{
    struct web_driver *web = sm_alloc(1, sizeof *web);
    web->driver = (struct sm_driver){.open = open_browser,
                                     .start = start,
                                     .step = do_step,
                                     .idle = idle,
                                     .stop = stop,
                                     .close = close_browser};
    web->options = *options;
    return &web->driver;
}

void sm_web_driver_free(struct sm_driver *driver)
{
    if (!driver)
        return;
    struct web_driver *web = web_of(driver);
    sm_browser_release(&web->browser);
    sm_secrets_destroy(&web->secrets);
    free(web);
}
