#ifndef SM_VIDEO_TIME_TRACK_H
#define SM_VIDEO_TIME_TRACK_H

#include "base/alloc.h"
#include "base/text.h"

/* The phone's time of each frame, which screenrecord adds to its files from Android 11 on. */
struct sm_time_track {
    int version;         /* of the layout: 1 or 2; 0 if there is no track */
    bool counts_sleep;   /* CLOCK_BOOTTIME, and not CLOCK_MONOTONIC */
    int64_t unix_offset; /* to add for the wall clock; 0 if unknown */
    SM_VECTOR(int64_t) times;
};

/* Parses a data track's one sample, sorting its times. On false *out is untouched. */
bool sm_time_track_parse(struct sm_text sample, struct sm_time_track *out);
void sm_time_track_destroy(struct sm_time_track *track);

#endif
