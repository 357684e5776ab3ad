#include "android/visual/launcher.h"

#include "base/escape.h"
#include "dumps/scan.h"

/* For the last activity to stop, and the animation of its leaving to end. */
#define TIME_TO_LEAVE SM_SECOND
#define POLL (20 * SM_MS)
#define GO_HOME "am start -a android.intent.action.MAIN -c android.intent.category.HOME"
/* NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sends them. */
#define LAUNCHER_INTENT \
    " -a android.intent.action.MAIN -c android.intent.category.LAUNCHER -f 0x10200000"
enum { FIRST_WITH_LOG_TAIL = 21, ANSWER_MAX = 65536 };

static void put_word(struct sm_buffer *command, const char *option, const char *word)
{
    sm_buffer_puts(command, option);
    sm_escape_shell(command, sm_text_of(word));
}

static bool make_command(struct sm_launcher *launcher, const char *activity, const char *link,
                         struct sm_error *err)
{
    const char *package = launcher->app->package;
    struct sm_buffer *command = &launcher->command;
    char *component = NULL;
    if (activity && strchr(activity, '/'))
        component = sm_strdup(activity);
    else if (activity)
        component = sm_format("%s/%s%s", package, strchr(activity, '.') ? "" : ".", activity);
    else if (!link)
        component = sm_app_launcher(launcher->app, launcher->agent->device, err);
    if (!component && !link)
        return false;

    sm_buffer_puts(command, "run am start -W");
    if (link)
        put_word(command, " -a android.intent.action.VIEW -d ", link);
    else if (!activity)
        sm_buffer_puts(command, LAUNCHER_INTENT);
    if (launcher->mode == SM_LAUNCH_WARM)
        sm_buffer_puts(command, " --activity-clear-task");
    put_word(command, component ? " -n " : " ", component ? component : package);
    free(component);
    return true;
}

bool sm_launcher_open(struct sm_launcher *launcher, const struct sm_agent *agent,
                      const struct sm_app *app, enum sm_launch_mode mode, const char *activity,
                      const char *link, struct sm_error *err)
{
    *launcher = (struct sm_launcher){.agent = agent, .app = app, .mode = mode};
    char *log = sm_format("run logcat -v threadtime%s -s ActivityManager:I ActivityTaskManager:I",
                          agent->device->api >= FIRST_WITH_LOG_TAIL ? " -T 100" : "");
    bool opened = make_command(launcher, activity, link, err) &&
                  sm_stopwatch_start(&launcher->log, agent, log, err);
    free(log);
    return opened;
}

void sm_launcher_close(struct sm_launcher *launcher)
{
    sm_stopwatch_close(&launcher->log);
    sm_buffer_destroy(&launcher->command);
    sm_buffer_destroy(&launcher->log_rest);
}

/* Launches are still timed on a phone whose logcat has ended. */
static bool read_log(struct sm_launcher *launcher, struct sm_start *start, struct sm_error *err)
{
    struct sm_buffer *pending = &launcher->log_rest;
    struct sm_packet packet = {.kind = SM_PACKET_TICK};
    while (packet.kind && !launcher->log.exited) {
        if (!sm_stopwatch_next(&launcher->log, 0, &packet, err))
            return false;
        if (packet.kind != SM_PACKET_DATA)
            continue;
        sm_buffer_append(pending, packet.bytes.data, packet.bytes.len);
        struct sm_text rest = sm_buffer_text(pending);
        for (struct sm_text line; sm_text_cut(rest, "\n", &line, &rest);)
            sm_start_read_log(start, line, packet.t);
        sm_buffer_consume(pending, pending->len - rest.len);
    }
    return true;
}

static bool pass_time(struct sm_capture *capture, int64_t duration, struct sm_error *err)
{
    if (capture)
        return sm_capture_pump(capture, err);
    return sm_sleep_until(sm_after(duration)) || sm_adb_fail_io(SM_IO_INTERRUPTED, err);
}

/* What `am` prints, until it exits or the deadline passes. */
static bool read_answer(struct sm_stopwatch *am, struct sm_capture *capture, int64_t deadline,
                        struct sm_buffer *answer, struct sm_error *err)
{
    while (!am->exited) {
        struct sm_packet packet;
        if (!sm_stopwatch_next(am, capture ? 0 : deadline, &packet, err))
            return false;
        if ((packet.kind == SM_PACKET_DATA || packet.kind == SM_PACKET_SAID) &&
            answer->len < ANSWER_MAX)
            sm_buffer_append(answer, packet.bytes.data, packet.bytes.len);
        if (!packet.kind && sm_now() >= deadline)
            break;
        if (!packet.kind && !pass_time(capture, 0, err))
            return false;
    }
    return true;
}

bool sm_launcher_start(struct sm_launcher *launcher, struct sm_capture *capture, int64_t timeout,
                       struct sm_start *start, struct sm_error *err)
{
    struct sm_stopwatch am;
    if (!sm_stopwatch_start(&am, launcher->agent, sm_buffer_str(&launcher->command), err))
        return false;
    struct sm_buffer answer = {0};
    int64_t deadline = sm_after(timeout);
    bool ok = read_answer(&am, capture, deadline, &answer, err);
    sm_start_init(start, launcher->app->package, am.began ? am.began : am.now, am.unix_offset);
    if (am.exited) {
        sm_start_read_answer(start, sm_buffer_text(&answer), am.now);
    } else {
        start->timed_out = true;
        start->answered = start->began + timeout;
    }
    sm_buffer_destroy(&answer);
    sm_stopwatch_close(&am);
    if (ok && *start->error)
        return sm_fail_input(err,
                             "The phone refused to start %s: %s Check the name or the link, and "
                             "that the activity is exported.",
                             start->package, start->error);
    launcher->is_running = true;

    /* `am` gives up after ten seconds, but the log still tells of a slower start. */
    if (!start->timed_out)
        deadline = SM_MIN(deadline, sm_after(SM_SECOND));
    ok = ok && read_log(launcher, start, err);
    while (ok && sm_start_duration(start) == SM_ABSENT && sm_now() < deadline)
        ok = pass_time(capture, POLL, err) && read_log(launcher, start, err);
    return ok;
}

bool sm_launcher_await_drawn(struct sm_launcher *launcher, struct sm_capture *capture,
                             int64_t deadline, struct sm_start *start, struct sm_error *err)
{
    while (read_log(launcher, start, err)) {
        if (start->fully_drawn != SM_ABSENT || sm_now() >= deadline)
            return true;
        if (!pass_time(capture, POLL, err))
            return false;
    }
    return false;
}

bool sm_launcher_prepare(struct sm_launcher *launcher, int64_t timeout, struct sm_error *err)
{
    const struct sm_device *device = launcher->agent->device;
    bool is_cold = launcher->mode == SM_LAUNCH_COLD;
    struct sm_start first;
    if (!is_cold && !launcher->is_running &&
        !(sm_launcher_start(launcher, NULL, timeout, &first, err) &&
          pass_time(NULL, TIME_TO_LEAVE, err)))
        return false;
    char *stop = sm_format("am force-stop %s", launcher->app->package);
    bool prepared =
        sm_device_run(device, GO_HOME, sm_after(SM_DEVICE_PATIENCE), NULL, err) &&
        (!is_cold || sm_device_run(device, stop, sm_after(SM_DEVICE_PATIENCE), NULL, err)) &&
        pass_time(NULL, TIME_TO_LEAVE, err);
    free(stop);
    return prepared;
}
