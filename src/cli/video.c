#include "cli/output.h"
#include "cli/screen_options.h"
#include "os/files.h"
#include "video/measure.h"

static const struct sm_option options[] = {
    {"start", 0, SM_OPTION_DURATION, "TIME",
     "Measure from this long after the first frame, such as the moment of a touch (default: 0)"},
    {"fps", 0, SM_OPTION_NUMBER, "RATE",
     "The rate of capture, for slow motion and raw streams (default: the file's own times)",
     .min = 0.1, .max = 100000},
    {0},
};

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_video_job job = {
        .path = args->operands.items[0],
        .start = sm_args_duration(args, "start", 0),
        .fps = sm_args_number(args, "fps", 0),
    };
    struct sm_output output;
    bool done = sm_screen_options_read(&job.screen, args, err) &&
                sm_output_open(&output, args, sm_path_name(job.path), err) &&
                sm_output_finish(&output, sm_video_measure(&job, &output.writer, err), err);
    sm_screen_options_destroy(&job.screen);
    return done;
}

const struct sm_command sm_command_video = {
    .name = "video",
    .operands = "FILE",
    .summary = "Time the changes in a screen or camera recording",
    .description =
        "Finds the first and the last real change on the screen, the stages between them and the "
        "Speed Index, and keeps the deciding frames for the report.\n\n"
        "It reads H.264, HEVC, VP8, VP9 and MJPEG, rotated or not, by the file's own timestamps. "
        "Compression noise, a blinking caret and a phone's status bar do not count as changes.",
    .examples = "silkmeter video launch.mp4\n"
                "silkmeter video checkout.mov --start 1.25s --ignore 0,300,1170,660\n"
                "silkmeter video slow-motion.mp4 --fps 240 --until loaded.png\n",
    .min_operands = 1,
    .max_operands = 1,
    .operands_are_paths = true,
    .options = {options, sm_screen_option_list, sm_output_options},
    .run = run,
};
