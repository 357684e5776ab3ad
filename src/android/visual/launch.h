#ifndef SM_ANDROID_VISUAL_LAUNCH_H
#define SM_ANDROID_VISUAL_LAUNCH_H

#include "android/visual/capture.h"
#include "android/visual/start.h"

struct sm_launch_job {
    const char *package;
    const char *activity, *link; /* both NULL for the launcher activity */
    enum sm_launch_mode mode;
    int warmups, repeats;
    /* How long to wait for "Fully drawn" after the first frame. SM_ABSENT: a few seconds, and
     * hardly at all once the app has shown that it does not report it. */
    int64_t drawn_timeout;
    bool visual;
    struct sm_capture_options capture; /* its timeout holds without `visual` too */
};

/* Writes a run for each repeat. False on a failure, or if no start could be timed. */
bool sm_launch(const struct sm_device *device, const struct sm_launch_job *job,
               struct sm_writer *writer, struct sm_error *err);

#endif
