#ifndef SM_ANDROID_VISUAL_RESPOND_H
#define SM_ANDROID_VISUAL_RESPOND_H

#include "android/visual/capture.h"

struct sm_respond_job {
    const struct sm_step *step; /* a tap, a key, or a swipe with its duration; NULL for a finger */
    const char *reset_key;      /* pressed between repeats; may be NULL */
    int repeats;
    struct sm_capture_options capture;
};

/* Writes a run for each repeat. False on a failure, or if the screen never responded. */
bool sm_respond(const struct sm_device *device, const struct sm_respond_job *job,
                struct sm_writer *writer, struct sm_error *err);

#endif
