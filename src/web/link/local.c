#include "web/link/local.h"

#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "web/link/cdp.h"

enum { ERRORS = 2, COMMANDS = 3, ANSWERS = 4 };

struct local_browser {
    struct sm_cdp cdp;
    struct sm_process *process;
    char *profile;
    struct sm_buffer complaints; /* the end of its stderr */
    void (*pump_messages)(struct sm_link *link, int64_t deadline);
};

static struct local_browser *browser_of(struct sm_link *link)
{
    return SM_CONTAINER(link, struct local_browser, cdp.link);
}

void sm_browser_flags_add(struct sm_browser_flags *flags, const struct sm_web_options *options,
                          bool on_this_machine)
{
    static const char *const always[] = {
        /* Nothing but the page may take CPU or network, or ask the user anything. */
        "--no-first-run",
        "--no-default-browser-check",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-component-extensions-with-background-pages",
        "--disable-default-apps",
        "--disable-extensions",
        "--disable-sync",
        "--disable-breakpad",
        "--disable-search-engine-choice-screen",
        ("--disable-features=Translate,MediaRouter,OptimizationHints,WebUIOmniboxPopup,"
         "WebUIOmniboxAimPopup,WebUIReloadButton"),
        "--password-store=basic",
        "--use-mock-keychain",
        "--mute-audio",
        /* A covered window must go on drawing, and early input must not be dropped. */
        "--disable-backgrounding-occluded-windows",
        "--disable-renderer-backgrounding",
        "--allow-pre-commit-input",
        "--window-size=1280,860",
    };
    for (size_t i = 0; i < SM_COUNT(always); i++)
        sm_vector_push(flags, always[i]);
    if (!options->headed)
        sm_vector_push(flags, "--headless=new");
    if (on_this_machine && sm_platform_is_root())
        sm_vector_push(flags, "--no-sandbox");
    for (size_t i = 0; i < options->browser_arg_count; i++)
        sm_vector_push(flags, options->browser_args[i]);
}

/* A browser blocks once nobody reads its stderr. */
static void read_complaints(struct local_browser *browser, int64_t deadline)
{
    enum { KEPT = 4096 };
    struct sm_buffer *text = &browser->complaints;
    while (sm_stream_read(sm_process_pipe(browser->process, ERRORS), text, deadline) == SM_IO_OK)
        sm_buffer_consume(text, text->len - SM_MIN(text->len, KEPT));
}

static void pump(struct sm_link *link, int64_t deadline)
{
    struct local_browser *browser = browser_of(link);
    read_complaints(browser, 0);
    browser->pump_messages(link, SM_MIN(deadline, sm_after(100 * SM_MS)));
}

static void dismiss(struct sm_link *link)
{
    link->post(link, SM_TO_BROWSER, "Browser.close", "{}", NULL, 0);
}

static void free_browser(struct sm_link *link)
{
    struct local_browser *browser = browser_of(link);
    sm_cleanup_begin();
    /* Only a browser that ends by itself removes the socket that it keeps outside its profile. */
    int status;
    if (browser->process && !link->is_closed)
        sm_process_wait(browser->process, sm_after(5 * SM_SECOND), &status);
    sm_process_close(browser->process, SM_SECOND);
    /* Its children may take a moment to die and let go of their files. */
    for (int64_t end = sm_after(3 * SM_SECOND);
         !sm_path_remove(browser->profile) && sm_now() < end;)
        sm_sleep_until(sm_after(50 * SM_MS));
    sm_cleanup_end();
    sm_cdp_destroy(&browser->cdp);
    sm_buffer_destroy(&browser->complaints);
    free(browser->profile);
    free(browser);
}

static struct sm_process *start(const char *program, const char *profile,
                                const struct sm_web_options *options, struct sm_error *err)
{
    char *profile_flag = sm_format("--user-data-dir=%s", profile);
    char *crash_folder = sm_format("BREAKPAD_DUMP_LOCATION=%s", profile);
    struct sm_browser_flags argv = {0};
    sm_vector_push(&argv, program);
    sm_browser_flags_add(&argv, options, true);
    sm_vector_push(&argv, profile_flag);
    sm_vector_push(&argv, "--remote-debugging-pipe");
    sm_vector_push(&argv, "about:blank");
    sm_vector_push(&argv, NULL);
    struct sm_process *process = sm_process_start(
        &(struct sm_spawn){
            .argv = argv.items,
            .extra_env = (const char *[]){crash_folder, NULL},
            .stdio =
                {[ERRORS] = SM_STDIO_PIPE, [COMMANDS] = SM_STDIO_PIPE, [ANSWERS] = SM_STDIO_PIPE},
            .own_group = true},
        err);
    sm_vector_destroy(&argv);
    free(crash_folder);
    free(profile_flag);
    return process;
}

static void explain_failed_start(struct local_browser *browser, const char *program, bool headed,
                                 struct sm_error *err)
{
    read_complaints(browser, sm_after(200 * SM_MS));
    struct sm_text rest = sm_buffer_text(&browser->complaints), line, said = {"nothing", 7};
    bool is_fatal = false;
    while (!is_fatal && sm_text_next_line(&rest, &line)) {
        is_fatal = sm_text_has(line, "FATAL") || sm_text_has(line, "Missing X server");
        if (line.len)
            said = line;
    }
    sm_text_cut(said, "] ", NULL, &said);
    said.len = SM_MIN(said.len, 400);
    sm_fail(err, "%s did not start as a browser. It said: %.*s\n%s", program, SM_TEXT_ARGS(said),
            headed ? "--headed needs a display; without one, leave it out."
                   : "Name a Chrome, Chromium or Edge that works with --browser.");
}

static struct sm_link *start_in_new_profile(const char *program,
                                            const struct sm_web_options *options,
                                            struct sm_error *err)
{
    char *profile = sm_folder_make_temporary(err);
    if (!profile)
        return NULL;
    struct local_browser *browser = sm_alloc(1, sizeof *browser);
    struct sm_link *link = &browser->cdp.link;
    browser->profile = profile;
    browser->process = start(program, profile, options, err);
    if (!browser->process) {
        free_browser(link);
        return NULL;
    }
    sm_cdp_init(&browser->cdp, sm_process_pipe(browser->process, ANSWERS),
                sm_process_pipe(browser->process, COMMANDS));
    browser->pump_messages = link->pump;
    link->pump = pump;
    link->dismiss = dismiss;
    link->free = free_browser;
    link->chose_window = !options->headed;
    if (sm_link_call(link, SM_TO_BROWSER, "Browser.getVersion", "{}", NULL, err))
        return link;
    if (!sm_interrupted())
        explain_failed_start(browser, program, options->headed, err);
    dismiss(link);
    free_browser(link);
    return NULL;
}

struct sm_link *sm_link_to_local_browser(const struct sm_web_options *options, struct sm_error *err)
{
    char *program =
        options->browser ? sm_strdup(options->browser) : sm_program_find(SM_PROGRAM_BROWSER);
    if (!program) {
        sm_fail(err, "Found no Chrome, Chromium or Edge. Install one, or name it with --browser.");
        return NULL;
    }
    struct sm_link *link = start_in_new_profile(program, options, err);
    free(program);
    return link;
}
