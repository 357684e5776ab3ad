#include "base/file.h"
#include "base/json_writer.h"
#include "cli/output.h"
#include "cli/record_watch.h"
#include "os/interrupt.h"

static struct sm_strings all_of(const struct sm_args *args, const char *option)
{
    struct sm_words words = sm_args_all(args, option);
    return (struct sm_strings){words.items, words.count};
}

static bool read_plan(const struct sm_args *args, struct sm_plan *plan, struct sm_error *err)
{
    *plan = (struct sm_plan){
        .package = args->operands.count ? args->operands.items[0] : NULL,
        .layer = sm_args_text(args, "layer", NULL),
        .duration = sm_args_duration(args, "duration", 0),
        .interval = sm_args_duration(args, "interval", SM_SECOND),
        .linger = sm_args_duration(args, "linger", SM_AGENT_LINGER),
        .timestats = sm_args_has(args, "timestats"),
        .log_metrics = all_of(args, "log-metric"),
        .log_scenes = all_of(args, "log-scene"),
    };
    if (sm_args_has(args, "duration") && !plan->duration)
        return sm_fail_input(err, "--duration must be more than 0. Leave it out to record until "
                                  "Ctrl-C.");
    if (plan->interval < SM_AGENT_INTERVAL_MIN || plan->interval > SM_AGENT_INTERVAL_MAX)
        return sm_fail_input(err, "--interval takes a time from 100ms to 1m.");
    if (plan->linger < SM_SECOND)
        return sm_fail_input(err, "--linger takes a time of 1s or more.");
    return !plan->package || sm_package_check_name(plan->package, err);
}

/* With nothing measured yet, --json has only the info to give. */
static bool print_detached_json(const struct sm_recorder *recorder, const struct sm_error *failure,
                                struct sm_error *err)
{
    struct sm_buffer json = {0};
    sm_json_open(&json, NULL, '{');
    sm_json_open(&json, "info", '{');
    if (failure)
        sm_json_string(&json, "error", failure->text);
    else
        sm_json_string(&json, "package", recorder->package);
    sm_buffer_puts(&json, "},\"metrics\":{},\"missing\":{},\"scenes\":[],\"runs\":[]}\n");
    bool ok = sm_file_write(NULL, sm_buffer_text(&json), err);
    sm_buffer_destroy(&json);
    return ok;
}

static bool detach(const struct sm_args *args, struct sm_plan plan, struct sm_error *err)
{
    if (args->wrapped || sm_args_has(args, "live") || sm_args_has(args, "live-port"))
        return sm_fail_input(err, "--detach returns at once, so it goes with neither --live nor a "
                                  "command. Leave one out.");
    if (sm_args_has(args, "output"))
        sm_say("Nothing is written here yet: give -o to 'silkmeter collect'.");
    plan.info = (const char *[]){"label", sm_args_text(args, "label", NULL), "commit",
                                 sm_args_text(args, "commit", NULL), NULL};
    struct sm_devices devices = {0};
    struct sm_recorder recorder = {0};
    sm_interrupt_catch();
    bool ok = sm_phones_open(args, &devices, err);
    SM_EACH (device, &devices) {
        ok = ok && sm_plan_start(&plan, SM_PLAN_DETACHED, device, &recorder, err);
        if (ok)
            sm_say("Recording %s on %s (%s), into at most %zu MB of its storage. You may unplug "
                   "it; 'silkmeter collect' brings the recording back.",
                   recorder.package, device->model, device->adb.serial, SM_AGENT_FILE_MAX >> 20);
    }
    sm_vector_destroy(&devices);
    if (sm_args_has(args, "json"))
        ok = print_detached_json(&recorder, ok ? NULL : err, err) && ok;
    return ok;
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_plan plan;
    if (!read_plan(args, &plan, err))
        return false;
    if (sm_args_has(args, "detach"))
        return detach(args, plan, err);
    struct sm_output output;
    if (!sm_output_open(&output, args, plan.package, err))
        return false;
    plan.info = output.writer.run_info;
    struct sm_devices devices = {0};
    bool measured = sm_phones_open(args, &devices, err) &&
                    sm_record_watch(args, &devices, &plan, &output.writer, err);
    sm_vector_destroy(&devices);
    return sm_output_finish(&output, measured, err);
}

static const struct sm_option options[] = {
    {"duration", 'd', SM_OPTION_DURATION, "TIME",
     "Stop after this long, such as 30s or 2h (default: at Ctrl-C, or when the command ends)"},
    {"interval", 0, SM_OPTION_DURATION, "TIME",
     "How often to sample CPU and the like, from 100ms to 1m (default: 1s); frames are all kept"},
    {"layer", 0, SM_OPTION_TEXT, "NAME",
     "Measure the layers of this name, or that contain it (default: the one that draws)"},
    {"timestats", 0, SM_OPTION_FLAG, NULL,
     "Where nothing else sees a game's frames, turn Android's timestats on, and off again after"},
    {"log-metric", 0, SM_OPTION_TEXT, "NAME=REGEX",
     "Take the regex's first group, in the app's log lines, as a value of NAME; may be repeated",
     .repeats = true},
    {"log-scene", 0, SM_OPTION_TEXT, "[NAME=]REGEX",
     "Start a scene at each log line that matches, named NAME or by the first group; may be "
     "repeated",
     .repeats = true},
    {"live", 0, SM_OPTION_FLAG, NULL, "Serve the charts to a browser as they grow"},
    {"live-port", 0, SM_OPTION_INT, "PORT", "As --live, on this port (default: any free one)",
     .min = 1, .max = 65535},
    {"detach", 0, SM_OPTION_FLAG, NULL,
     "Return at once and record on the phone, with the cable out, until 'silkmeter collect'"},
    {"linger", 0, SM_OPTION_DURATION, "TIME",
     "How long the phone keeps recording when it loses this computer (default: 5m)"},
    {0},
};

const struct sm_command sm_command_record = {
    .name = "record",
    .operands = "[PACKAGE]",
    .summary = "Measure an Android app or game",
    .description =
        "Records every frame of an app (default: the one in front), and its CPU, memory and "
        "traffic, with the phone's battery and temperatures, until the time, the command or "
        "Ctrl-C ends it. The phone needs USB debugging and no root.\n\n"
        "A COMMAND, such as an Appium or Maestro test, runs with ANDROID_SERIAL set, and may call "
        "'silkmeter mark'. If it fails, the exit code is 3.",
    .examples = "silkmeter record\n"
                "silkmeter record com.example.game --duration 5m --live\n"
                "silkmeter record com.example.shop -o checkout.silk -- maestro test checkout.yaml\n"
                "silkmeter record com.example.game --detach --duration 2h\n",
    .max_operands = 1,
    .wraps_command = true,
    .options = {options, sm_phones_options, sm_output_options},
    .run = run,
};
