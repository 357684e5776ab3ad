#include "web/link/phone.h"

#include "base/escape.h"

#define PATIENCE (30 * SM_SECOND)

static const char chrome[] = "com.android.chrome";

static bool is_of_process(struct sm_text name, struct sm_text pids)
{
    struct sm_text own, pid;
    if (!sm_text_cut(name, "_devtools_remote_", NULL, &own))
        return false;
    while (sm_text_next_word(&pids, &pid))
        if (pid.len == own.len && memcmp(pid.data, own.data, pid.len) == 0)
            return true;
    return false;
}

/* Whichever Chromium browser starts first gets the plain name; WebViews add their pid to theirs. */
static int fitness(struct sm_text name, const char *package, struct sm_text pids)
{
    bool is_browser = sm_text_is(name, "chrome_devtools_remote");
    if (!package)
        return is_browser ? 2 : 1;
    if (is_of_process(name, pids) || sm_text_starts(name, package))
        return 2;
    struct sm_text text = sm_text_of(package);
    return is_browser && (sm_text_has(text, "chrom") || sm_text_has(text, "browser") ||
                          sm_text_has(text, "microsoft.emmx"));
}

bool sm_devtools_socket_choose(struct sm_text sockets, const char *package, struct sm_text pids,
                               struct sm_text *name)
{
    int best = 0;
    for (struct sm_text line; sm_text_next_line(&sockets, &line);) {
        if (!sm_text_cut(line, " @", NULL, &line) || !sm_text_has(line, "_devtools_remote"))
            continue;
        line = sm_text_trim(line);
        int fit = fitness(line, package, pids);
        if (fit > best) {
            best = fit;
            *name = line;
        }
    }
    return best > 0;
}

static bool run_with_package(const struct sm_adb *adb, const char *command, const char *package,
                             struct sm_shell_result *result, struct sm_error *err)
{
    struct sm_buffer line = {0};
    sm_buffer_puts(&line, command);
    sm_escape_shell(&line, sm_text_of(package));
    bool ran = sm_adb_shell(adb, sm_buffer_str(&line), sm_after(PATIENCE), result, err);
    sm_buffer_destroy(&line);
    return ran;
}

/* Leaves the service empty if there is no socket. */
static bool look(struct sm_endpoint *endpoint, const char *package, struct sm_error *err)
{
    struct sm_shell_result sockets = {0}, pids = {0};
    bool ok =
        sm_adb_shell(&endpoint->adb, "cat /proc/net/unix", sm_after(PATIENCE), &sockets, err) &&
        (!package || run_with_package(&endpoint->adb, "pidof ", package, &pids, err));
    struct sm_text name;
    if (ok && sm_devtools_socket_choose(sm_buffer_text(&sockets.output), package,
                                        sm_buffer_text(&pids.output), &name))
        snprintf(endpoint->service, sizeof endpoint->service, "localabstract:%.*s",
                 SM_TEXT_ARGS(name));
    sm_buffer_destroy(&sockets.output);
    sm_buffer_destroy(&pids.output);
    return ok;
}

/* False if the package has no activity that Chromium's browsers all have. */
static bool bring_to_front(const struct sm_adb *adb, const char *package)
{
    char *component = sm_format("%s/com.google.android.apps.chrome.Main", package);
    struct sm_shell_result result = {0};
    struct sm_error ignored;
    bool started = run_with_package(adb, "am start -W -n ", component, &result, &ignored) &&
                   result.status <= 0 && !sm_text_has(sm_buffer_text(&result.output), "Error");
    sm_buffer_destroy(&result.output);
    free(component);
    return started;
}

bool sm_endpoint_on_phone(struct sm_endpoint *endpoint, const struct sm_web_options *options,
                          bool may_start, struct sm_error *err)
{
    *endpoint = (struct sm_endpoint){.port = 80};
    const char *package = options->browser;
    if (!sm_adb_open(&endpoint->adb, options->adb_server,
                     options->serial[0] ? options->serial : NULL, err))
        return false;
    bool started = may_start && bring_to_front(&endpoint->adb, package ? package : chrome);
    int64_t deadline = sm_after(started ? 10 * SM_SECOND : 0);
    do {
        if (!look(endpoint, started && !package ? chrome : package, err))
            return false;
    } while (!endpoint->service[0] && sm_now() < deadline && sm_sleep_until(sm_after(200 * SM_MS)));
    return endpoint->service[0] ||
           sm_fail(err,
                   "%s is not open for debugging on %s. Open it; an app's WebView also needs "
                   "setWebContentsDebuggingEnabled(true). Name another with --browser PACKAGE.",
                   package ? package : "Chrome", endpoint->adb.serial);
}
