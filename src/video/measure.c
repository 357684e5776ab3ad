#include "video/measure.h"

#include <inttypes.h>

#include "os/files.h"
#include "video/file.h"

/* No phone's display is slower; a longer usual gap means that few frames were drawn. */
#define DISPLAY_PERIOD_MAX (SM_SECOND / 30)

static void write_number(struct sm_writer *writer, const char *key, int64_t value)
{
    char *text = sm_format("%" PRId64, value);
    sm_write_info(writer, key, text);
    free(text);
}

static void write_source(const struct sm_video_file *file, struct sm_writer *writer)
{
    const struct sm_time_track *track = &file->container.track;
    sm_write_info(writer, "file", sm_path_name(file->container.path));
    sm_write_info(writer, "timestamps",
                  file->fps > 0         ? "--fps"
                  : track->version == 2 ? "device time track v2"
                  : track->version == 1 ? "device time track v1"
                                        : "the video's own");
    if (track->version) {
        write_number(writer, "device_first_frame_ns", track->times.items[0]);
        write_number(writer, "device_last_frame_ns", sm_vector_last(&track->times));
    }
    if (track->unix_offset)
        write_number(writer, "device_unix_offset_ns", track->unix_offset);
    sm_write_result(writer, file->end_t, "video_frames", (double)file->frames);
}

static struct sm_watched watched_in(struct sm_video_file *file, int64_t start)
{
    int64_t period = sm_video_file_period(file);
    bool skips_stills = file->fps <= 0 && file->longest_gap > SM_MAX(4 * period, 100 * SM_MS);
    bool is_screenrecord = file->fps <= 0 && (file->container.track.version ||
                                              (file->container.from_android && skips_stills));
    return (struct sm_watched){
        .start = file->first_t + start,
        .end = file->end_t,
        .end_is_unknown = skips_stills || is_screenrecord,
        .sends_every_change = is_screenrecord,
        .period = period <= DISPLAY_PERIOD_MAX ? period : 0,
    };
}

static bool measure(const struct sm_video_job *job, struct sm_video_file *file,
                    struct sm_screen *screen, struct sm_writer *writer, struct sm_error *err)
{
    if (!file->container.has_times && job->fps <= 0)
        return sm_fail_input(err,
                             "%s is not a video file but a raw stream, which has no times. Give "
                             "its frame rate with --fps, or record to an MP4 file.",
                             job->path);
    file->fps = job->fps;
    file->skip = job->start;
    file->shift_to_first = !file->container.track.version;
    file->shows_progress = true;
    if (!sm_video_file_play(file, screen, err))
        return false;
    struct sm_watched watched = watched_in(file, job->start);
    if (job->start && watched.start >= watched.end)
        return sm_fail_input(err, "--start is %g s, but %s is only %.2f s long.",
                             sm_to_seconds(job->start), job->path,
                             sm_to_seconds(file->end_t - file->first_t));
    sm_write_run(writer, watched.start, "video", NULL);
    write_source(file, writer);
    bool changed = sm_screen_write(screen, &watched, writer, err);
    sm_write_end(writer, watched.end);
    return changed;
}

bool sm_video_measure(const struct sm_video_job *job, struct sm_writer *writer,
                      struct sm_error *err)
{
    struct sm_video_file file;
    if (!sm_video_file_open(&file, job->path, err))
        return false;
    struct sm_screen_options options = job->screen;
    options.may_be_filmed = !file.container.track.version;
    if (file.container.track.version)
        options.status_bar = SM_STATUS_BAR_PRESENT;
    struct sm_screen *screen = sm_screen_new(&options, err);
    bool measured = screen && measure(job, &file, screen, writer, err);
    sm_screen_free(screen);
    sm_video_file_close(&file);
    return measured;
}
