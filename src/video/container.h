#ifndef SM_VIDEO_CONTAINER_H
#define SM_VIDEO_CONTAINER_H

#include "video/ffmpeg.h"
#include "video/time_track.h"

/* A local video file, and what its headers say. */
struct sm_container {
    const char *path; /* borrowed */
    AVFormatContext *format;
    AVStream *stream;
    int64_t size;
    int quarter_turns;          /* clockwise, to make its frames upright */
    bool has_times;             /* a raw stream has none */
    bool from_android;          /* written by Android's own muxer */
    struct sm_time_track track; /* only if it has one time for each frame */
};

/* False for a file that is no video, or whose index shows that it is cut off. */
bool sm_container_open(struct sm_container *container, const char *path, struct sm_error *err);
void sm_container_close(struct sm_container *container);

/* Whether the headers promise more than the packets, which ended at `end`, have brought. */
bool sm_container_is_short(const struct sm_container *container, int64_t end);
bool sm_container_fail_cut_off(const struct sm_container *container, struct sm_error *err);

/* A stream's timestamp in ns, within the range of a recording's times. */
int64_t sm_stream_time(const AVStream *stream, int64_t timestamp);

#endif
