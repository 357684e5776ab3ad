#include "cli/record_watch.h"

#include "android/environment.h"
#include "android/marks.h"
#include "cli/inputs.h"
#include "cli/progress.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "report/live.h"

#define LOOK_INTERVAL (20 * SM_MS)
#define COMMAND_GRACE (5 * SM_SECOND)

struct watch {
    const struct sm_args *args;
    struct sm_fleet fleet;
    struct sm_environment environment;
    struct sm_live *live;
    bool in_place; /* how progress is shown */
};

static void mark_from_page(void *context, enum sm_scene_edge edge, const char *name)
{
    const struct watch *watch = context;
    struct sm_mark mark = {edge, name};
    struct sm_error ignored;
    if (sm_mark_check(mark, &ignored))
        sm_mark_send(mark, (struct sm_mark_address){.group = watch->environment.mark_group});
}

static void stop_from_page(void *context)
{
    (void)context;
    sm_interrupt_request();
}

static bool start_live(struct watch *watch, struct sm_error *err)
{
    if (!sm_args_has(watch->args, "live") && !sm_args_has(watch->args, "live-port"))
        return true;
    struct sm_words paths = {0};
    SM_EACH (member, &watch->fleet)
        sm_vector_push(&paths, member->writer->path);
    watch->live = sm_live_start(
        &(struct sm_live_setup){
            .paths = paths.items,
            .path_count = paths.count,
            .port = (int)sm_args_int(watch->args, "live-port", 0),
            .language = sm_inputs_style(watch->args).language,
            .mark = mark_from_page,
            .stop = stop_from_page,
            .context = watch,
        },
        err);
    sm_vector_destroy(&paths);
    return watch->live != NULL;
}

static void announce(const struct watch *watch)
{
    const char *duration = sm_args_text(watch->args, "duration", NULL);
    SM_EACH (member, &watch->fleet) {
        const struct sm_device *device = member->device;
        if (member->session)
            sm_say("Recording %s on %s (%s)%s%s. Ctrl-C ends it.",
                   sm_session_package(member->session), device->model, device->adb.serial,
                   duration ? " for " : "", duration ? duration : "");
        else
            sm_say("Going on without %s: %s", device->adb.serial, member->error.text);
    }
    if (watch->live)
        sm_say("Live view: %s", sm_live_url(watch->live));
}

static struct sm_process *start_command(const struct watch *watch, struct sm_error *err)
{
    bool json = sm_args_has(watch->args, "json");
    return sm_process_start(
        &(struct sm_spawn){
            .argv = watch->args->wrapped,
            .extra_env = (const char *const *)watch->environment.variables,
            .stdio = {SM_STDIO_INHERIT, json ? SM_STDIO_TO_STDERR : SM_STDIO_INHERIT,
                      SM_STDIO_INHERIT},
            /* When the time is up, what the command started must end with it. */
            .own_group = sm_args_has(watch->args, "duration"),
        },
        err);
}

/* Returns the command's status if it is what ended the wait, else 0. */
static int wait_for_end(const struct watch *watch, struct sm_process *command)
{
    struct sm_progress progress;
    sm_progress_init(&progress, &watch->fleet, watch->in_place);
    int status = 0;
    while (!sm_fleet_is_over(&watch->fleet) && !sm_interrupted()) {
        if (!command)
            sm_sleep_until(sm_after(LOOK_INTERVAL));
        else if (sm_process_wait(command, sm_after(LOOK_INTERVAL), &status) == SM_IO_OK)
            break;
        sm_progress_update(&progress);
    }
    sm_progress_destroy(&progress);
    return sm_interrupted() ? 0 : status;
}

static bool attend(struct watch *watch, struct sm_error *err)
{
    announce(watch);
    const char *const *wrapped = watch->args->wrapped;
    struct sm_process *command = NULL;
    bool ok = !wrapped || sm_interrupted() || (command = start_command(watch, err));
    int status = ok ? wait_for_end(watch, command) : 0;
    if (wrapped && status != 0)
        ok = sm_fail(err, "%s ended with status %d. The figures cover the time that it ran.",
                     wrapped[0], status);
    sm_fleet_stop(&watch->fleet);
    sm_process_close(command, COMMAND_GRACE);
    SM_EACH (member, &watch->fleet)
        if (!ok && !member->failed)
            sm_write_info(member->writer, "error", err->text);
    return ok;
}

bool sm_record_watch(const struct sm_args *args, const struct sm_devices *devices,
                     const struct sm_plan *plan, struct sm_writer *writer, struct sm_error *err)
{
    /* A wrapped command's own output would tear up a line that is being redrawn. */
    struct watch watch = {args, .in_place = sm_is_terminal(stderr) && !args->wrapped};
    if (!sm_fleet_open(&watch.fleet, devices->items, devices->count, writer,
                       sm_args_has(args, "force"), err))
        return false;
    sm_environment_init(&watch.environment, &devices->items[0].adb, devices->count == 1);
    struct sm_session_setup setup = {
        .plan = plan,
        .mark_group = watch.environment.mark_group,
        .needs_app = true,
        .tell = watch.in_place ? sm_progress_interject : NULL,
    };
    bool ok = start_live(&watch, err) && sm_fleet_start(&watch.fleet, setup) && attend(&watch, err);
    sm_live_close(watch.live);
    ok = sm_fleet_finish(&watch.fleet, err) && ok;
    sm_environment_destroy(&watch.environment);
    return ok;
}
