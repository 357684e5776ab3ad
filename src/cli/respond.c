#include "android/visual/respond.h"
#include "cli/capture_options.h"
#include "cli/output.h"
#include "cli/phone.h"

#define SWIPE_TIME_MAX (10 * SM_SECOND)
enum { PIXELS_MAX = 100000 };

static const struct sm_option options[] = {
    {"tap", 0, SM_OPTION_TEXT, "X,Y", "Tap here, in pixels or as in 50%,80%"},
    {"swipe", 0, SM_OPTION_TEXT, "X1,Y1,X2,Y2[,MS]",
     "Swipe from one point to another, in so many milliseconds (default: 300)"},
    {"key", 0, SM_OPTION_TEXT, "KEY", "Press a key, such as BACK or ENTER"},
    {"touch", 0, SM_OPTION_FLAG, NULL, "Wait for a real finger (the default)"},
    {"repeat", 0, SM_OPTION_INT, "N", "How many responses to time (default: 1)", .min = 1,
     .max = 1000},
    {"reset", 0, SM_OPTION_TEXT, "KEY", "Press this key between repeats, such as BACK"},
    {"timeout", 0, SM_OPTION_DURATION, "TIME",
     "The longest that the screen may take to rest (default: 15s)"},
    {0},
};

static bool is_on_screen(double coordinate, bool is_percent)
{
    return coordinate >= 0 && coordinate <= (is_percent ? 100 : PIXELS_MAX);
}

static bool take_position(struct sm_text *rest, struct sm_position *out)
{
    struct sm_text x, y;
    return sm_text_next_field(rest, ',', &x) && sm_text_next_field(rest, ',', &y) &&
           sm_position_parse(x, y, out) && is_on_screen(out->x, out->x_is_percent) &&
           is_on_screen(out->y, out->y_is_percent);
}

static bool read_swipe(struct sm_text text, struct sm_step *step)
{
    int64_t ms = 300;
    if (!take_position(&text, &step->at) || !take_position(&text, &step->to) ||
        (text.len && !sm_text_to_int(text, &ms)) || ms < 1 || ms > SWIPE_TIME_MAX / SM_MS)
        return false;
    step->duration = ms * SM_MS;
    return true;
}

static bool check_key(const char *key, struct sm_error *err)
{
    struct sm_buffer command = {0};
    bool valid = !key || sm_input_commands(&command, &(struct sm_step){SM_STEP_KEY, .text = key},
                                           (struct sm_screen_size){0}, err);
    sm_buffer_destroy(&command);
    return valid;
}

static bool read_input(const struct sm_args *args, struct sm_step *step, struct sm_respond_job *job,
                       struct sm_error *err)
{
    const char *tap = sm_args_text(args, "tap", NULL), *swipe = sm_args_text(args, "swipe", NULL);
    const char *key = sm_args_text(args, "key", NULL);
    if (!!tap + !!swipe + !!key + sm_args_has(args, "touch") > 1)
        return sm_fail_input(err, "Choose one of --tap, --swipe, --key and --touch.");
    *step = (struct sm_step){tap ? SM_STEP_CLICK : swipe ? SM_STEP_DRAG : SM_STEP_KEY, .text = key};
    job->step = tap || swipe || key ? step : NULL;
    struct sm_text rest = sm_text_of(tap);
    if (tap && (!take_position(&rest, &step->at) || rest.len))
        return sm_fail_input(err, "--tap takes X,Y, such as 540,1200 or 50%%,80%%, not \"%s\".",
                             tap);
    if (swipe && !read_swipe(sm_text_of(swipe), step))
        return sm_fail_input(err,
                             "--swipe takes X1,Y1,X2,Y2 and perhaps up to 10000 milliseconds, such "
                             "as 50%%,80%%,50%%,20%%,300, not \"%s\".",
                             swipe);
    return check_key(key, err) && check_key(job->reset_key, err);
}

static bool measure(const struct sm_args *args, const struct sm_respond_job *job,
                    struct sm_writer *writer, struct sm_error *err)
{
    struct sm_device device;
    return sm_phone_open(args, &device, err) && sm_respond(&device, job, writer, err);
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_respond_job job = {
        .reset_key = sm_args_text(args, "reset", NULL),
        .repeats = (int)sm_args_int(args, "repeat", 1),
    };
    struct sm_step step;
    struct sm_output output;
    bool done = sm_capture_options_read(&job.capture, args, 15 * SM_SECOND, err) &&
                read_input(args, &step, &job, err) &&
                sm_output_open(&output, args, "respond", err) &&
                sm_output_finish(&output, measure(args, &job, &output.writer, err), err);
    sm_screen_options_destroy(&job.capture.screen);
    return done;
}

const struct sm_command sm_command_respond = {
    .name = "respond",
    .summary = "Time the screen's response to a tap, a swipe, a key or a finger",
    .description =
        "Records the phone's screen around one input, and gives the time to the first change, to "
        "the last one and the Speed Index, with the bound on their error. It stops by itself once "
        "the screen rests.\n\n"
        "The input and the pictures are both timed on the phone's clock. From Android 11 on the "
        "error is about one display frame.",
    .examples = "silkmeter respond --tap 540,1200\n"
                "silkmeter respond --tap 50%,90% --repeat 5 --reset BACK\n"
                "silkmeter respond --swipe 50%,80%,50%,20% --minicap\n"
                "silkmeter respond --touch --region 0,400,1080,1200\n",
    .options = {options, sm_capture_option_list, sm_screen_option_list, sm_phone_options,
                sm_output_options},
    .run = run,
};
