#include "video/file.h"

#include <math.h>

#include "base/sorted.h"
#include "os/clock.h"
#include "os/interrupt.h"

#define PROGRESS_INTERVAL (2 * SM_SECOND)
enum { GAPS_KEPT = 1000 };

bool sm_video_file_open(struct sm_video_file *file, const char *path, struct sm_error *err)
{
    *file = (struct sm_video_file){0};
    if (!sm_container_open(&file->container, path, err))
        return false;
    const AVCodecParameters *video = file->container.stream->codecpar;
    if ((int64_t)video->width * video->height > SM_PICTURE_PIXELS_MAX)
        sm_error_set(err, SM_EXIT_INPUT, "%s is %dx%d, and the limit is 8K. Scale it down.", path,
                     video->width, video->height);
    else if (sm_codec_open(&file->codec, video->codec_id, video, err))
        return true;
    sm_container_close(&file->container);
    return false;
}

void sm_video_file_close(struct sm_video_file *file)
{
    sm_vector_destroy(&file->first_gaps);
    sm_codec_close(&file->codec);
    sm_container_close(&file->container);
}

static bool fail_damaged(const struct sm_video_file *file, struct sm_error *err)
{
    return sm_fail_input(err, "%s is damaged or cut off after %.2f s. Record or copy it again.",
                         file->container.path, sm_to_seconds(file->last_t - file->first_t));
}

static int64_t time_of(struct sm_video_file *file, const AVFrame *frame)
{
    const struct sm_time_track *track = &file->container.track;
    int64_t stamp = frame->pts != AV_NOPTS_VALUE ? frame->pts : frame->best_effort_timestamp;
    int64_t t;
    if (file->fps > 0)
        t = llround((double)file->frames * SM_SECOND / file->fps);
    else if (track->version)
        t = track->times.items[SM_MIN((size_t)file->frames, track->times.count - 1)];
    else if (stamp != AV_NOPTS_VALUE)
        t = sm_stream_time(file->container.stream, stamp);
    else /* as in the last frames of an AVI file */
        return file->last_t + (file->first_gaps.count ? sm_vector_last(&file->first_gaps) : 0);
    if (!file->frames && file->shift_to_first)
        file->shift -= t;
    return t + file->shift;
}

static bool show_frame(struct sm_video_file *file, struct sm_screen *screen, struct sm_error *err)
{
    const AVFrame *frame = file->codec.frame;
    if (frame->decode_error_flags)
        return fail_damaged(file, err);
    int64_t t = time_of(file, frame);
    if (!file->frames++) {
        file->first_t = file->last_t = t;
        if (file->skip)
            sm_screen_skip_until(screen, t + file->skip);
    }
    /* Some recorders write times that step back a little. */
    int64_t gap = SM_MAX(t - file->last_t, 0);
    file->last_t += gap;
    file->end_t = file->last_t + gap;
    file->longest_gap = SM_MAX(file->longest_gap, gap);
    if (gap && file->first_gaps.count < GAPS_KEPT)
        sm_vector_push(&file->first_gaps, gap);
    return sm_screen_add_frame(screen, file->last_t, frame, file->container.quarter_turns, err);
}

/* A NULL packet brings out the last frames. */
static bool decode(struct sm_video_file *file, const AVPacket *packet, struct sm_screen *screen,
                   struct sm_error *err)
{
    int status = sm_avcodec.avcodec_send_packet(file->codec.context, packet);
    while (status >= 0) {
        status = sm_avcodec.avcodec_receive_frame(file->codec.context, file->codec.frame);
        if (status >= 0 && !show_frame(file, screen, err))
            return false;
    }
    /* A stream may begin before its first key frame. */
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || !file->frames ||
           fail_damaged(file, err);
}

static bool take_packet(struct sm_video_file *file, const AVPacket *packet,
                        struct sm_screen *screen, struct sm_error *err)
{
    const AVStream *stream = file->container.format->streams[packet->stream_index];
    int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
    if (stamp != AV_NOPTS_VALUE) {
        int64_t end = sm_stream_time(stream, stamp) + sm_stream_time(stream, packet->duration);
        file->packets_end = SM_MAX(file->packets_end, end);
    }
    if (stream != file->container.stream || !packet->size)
        return true;
    if (packet->flags & AV_PKT_FLAG_CORRUPT)
        return fail_damaged(file, err);
    return decode(file, packet, screen, err);
}

static void show_progress(const struct sm_video_file *file, int64_t position, int64_t *due)
{
    if (!file->shows_progress || sm_now() < *due || position < 0 || file->container.size <= 0)
        return;
    *due = sm_after(PROGRESS_INTERVAL);
    sm_say("%.0f%% of the video read (%.0f s of it)",
           100.0 * (double)position / (double)file->container.size,
           sm_to_seconds(file->last_t - file->first_t));
}

/* The last frame of a file with a varying rate may be meant to stay. */
static void find_end(struct sm_video_file *file)
{
    const struct sm_container *container = &file->container;
    int64_t period = sm_video_file_period(file);
    file->end_t = file->last_t + period;
    if (file->fps <= 0 && !container->track.version && container->format->nb_streams == 1)
        file->end_t = SM_MAX(file->end_t, file->packets_end + file->shift);
}

bool sm_video_file_play(struct sm_video_file *file, struct sm_screen *screen, struct sm_error *err)
{
    AVPacket *packet = file->codec.packet;
    int64_t progress_due = sm_after(PROGRESS_INTERVAL);
    int status;
    while ((status = sm_avformat.av_read_frame(file->container.format, packet)) >= 0) {
        bool taken = take_packet(file, packet, screen, err);
        show_progress(file, packet->pos, &progress_due);
        sm_avcodec.av_packet_unref(packet);
        if (!taken)
            return false;
        if (sm_interrupted())
            return sm_fail(err, "Interrupted before the end of the video.");
    }
    if (!decode(file, NULL, screen, err))
        return false;
    if (sm_container_is_short(&file->container, file->packets_end + file->longest_gap))
        return sm_container_fail_cut_off(&file->container, err);
    if (status != AVERROR_EOF)
        return fail_damaged(file, err);
    if (!file->frames)
        return sm_fail_input(err,
                             "%s is not a video, or is damaged: no frame of it can be decoded.",
                             file->container.path);
    find_end(file);
    return true;
}

int64_t sm_video_file_period(struct sm_video_file *file)
{
    sm_vector_sort(&file->first_gaps);
    return file->first_gaps.count ? file->first_gaps.items[(file->first_gaps.count - 1) / 3] : 0;
}
