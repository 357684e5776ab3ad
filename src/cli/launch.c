#include "android/visual/launch.h"
#include "android/app.h"
#include "cli/capture_options.h"
#include "cli/output.h"
#include "cli/phone.h"
#include "dumps/scan.h"

static const struct sm_option options[] = {
    {"mode", 0, SM_OPTION_CHOICE, "cold|warm|hot",
     "Start with no process, with a process but no activity, or with both (default: cold)"},
    {"repeat", 0, SM_OPTION_INT, "N", "How many starts to time (default: 5)", .min = 1,
     .max = 1000},
    {"warmup", 0, SM_OPTION_INT, "N", "How many starts come first and do not count (default: 1)",
     .max = 100},
    {"activity", 0, SM_OPTION_TEXT, "NAME", "The activity to start (default: the launcher's)"},
    {"link", 0, SM_OPTION_TEXT, "URL", "Start the app by this deep link"},
    {"visual", 0, SM_OPTION_FLAG, NULL,
     "Also time what the screen shows; any option about the screen implies it"},
    {"timeout", 0, SM_OPTION_DURATION, "TIME",
     "The longest that one start may take (default: 30s)"},
    {"drawn-timeout", 0, SM_OPTION_DURATION, "TIME",
     "How long after its first frame the app may report that it is fully drawn (default: up to "
     "5s at first; then --timeout if it does report, else 500ms)"},
    {0},
};

static bool measure(const struct sm_args *args, const struct sm_launch_job *job,
                    struct sm_writer *writer, struct sm_error *err)
{
    struct sm_device device;
    return sm_phone_open(args, &device, err) && sm_launch(&device, job, writer, err);
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_launch_job job = {
        .package = args->operands.items[0],
        .activity = sm_args_text(args, "activity", NULL),
        .link = sm_args_text(args, "link", NULL),
        .mode = (enum sm_launch_mode)sm_args_choice(args, "mode", SM_LAUNCH_COLD),
        .warmups = (int)sm_args_int(args, "warmup", 1),
        .repeats = (int)sm_args_int(args, "repeat", 5),
        .drawn_timeout = sm_args_duration(args, "drawn-timeout", SM_ABSENT),
        .visual = sm_args_has(args, "visual") || sm_capture_options_given(args),
    };
    struct sm_output output;
    bool done = sm_capture_options_read(&job.capture, args, 30 * SM_SECOND, err) &&
                sm_package_check_name(job.package, err) &&
                sm_output_open(&output, args, job.package, err) &&
                sm_output_finish(&output, measure(args, &job, &output.writer, err), err);
    sm_screen_options_destroy(&job.capture.screen);
    return done;
}

const struct sm_command sm_command_launch = {
    .name = "launch",
    .operands = "PACKAGE",
    .summary = "Time an app's cold, warm or hot start",
    .description =
        "Starts the app several times and gives the time to its first frame and to \"Fully "
        "drawn\", as the system reports them. It stops the app or sends it to the background "
        "between starts, and never clears its data.\n\n"
        "The first frame is often a splash screen or a skeleton. --visual also records the "
        "screen, and gives the first change, the last change and the Speed Index from the same "
        "start, with the bound on their error.",
    .examples =
        "silkmeter launch com.example.app\n"
        "silkmeter launch com.example.app --mode warm --repeat 10 --visual\n"
        "silkmeter launch com.example.app --link https://example.com/cart --until cart.png\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, sm_capture_option_list, sm_screen_option_list, sm_phone_options,
                sm_output_options},
    .run = run,
};
