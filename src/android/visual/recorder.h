#ifndef SM_ANDROID_VISUAL_RECORDER_H
#define SM_ANDROID_VISUAL_RECORDER_H

#include "android/visual/stopwatch.h"
#include "video/screen.h"

/* screenrecord writing an MP4 file: the one capture that knows when each frame was composed, but
 * tells only at its end. All zeros is closed. */
struct sm_screen_recorder {
    struct sm_stopwatch stopwatch;
    int64_t absent_at, filled_at; /* the first frame lies about between these */

    /* Known after playing. */
    int64_t stopped_at;
    int64_t error; /* how far the frames' times may be off */
    bool has_track;
};

/* Returns once it records, and leaves it closed on false. */
bool sm_screen_recorder_start(struct sm_screen_recorder *recorder, const struct sm_agent *agent,
                              struct sm_error *err);
void sm_screen_recorder_close(struct sm_screen_recorder *recorder);

/* Stops it, and plays the video into a screen on the phone's monotonic clock. */
bool sm_screen_recorder_play(struct sm_screen_recorder *recorder, int64_t period,
                             struct sm_screen *screen, struct sm_error *err);

#endif
