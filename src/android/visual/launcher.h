#ifndef SM_ANDROID_VISUAL_LAUNCHER_H
#define SM_ANDROID_VISUAL_LAUNCHER_H

#include "android/app.h"
#include "android/visual/capture.h"
#include "android/visual/start.h"

/* Brings an app into the state for a kind of start, starts it, and follows the system's account. */
struct sm_launcher {
    const struct sm_agent *agent;
    const struct sm_app *app;
    enum sm_launch_mode mode;
    struct sm_buffer command;
    struct sm_stopwatch log;
    struct sm_buffer log_rest;
    bool is_running; /* the app, by this launcher's doing */
};

/* `activity` and `link` may be NULL. Close it even on false. */
bool sm_launcher_open(struct sm_launcher *launcher, const struct sm_agent *agent,
                      const struct sm_app *app, enum sm_launch_mode mode, const char *activity,
                      const char *link, struct sm_error *err);
void sm_launcher_close(struct sm_launcher *launcher);

/* Stops the app or sends it to the background. Its data is never cleared. */
bool sm_launcher_prepare(struct sm_launcher *launcher, int64_t timeout, struct sm_error *err);

/* These keep `capture` going, unless it is NULL. A time-out is no failure. */

/* Returns once the first frame's time is known. False if the system refuses the start. */
bool sm_launcher_start(struct sm_launcher *launcher, struct sm_capture *capture, int64_t timeout,
                       struct sm_start *start, struct sm_error *err);
/* Reads the log until the app reports that it is fully drawn, or until a deadline of the host's. */
bool sm_launcher_await_drawn(struct sm_launcher *launcher, struct sm_capture *capture,
                             int64_t deadline, struct sm_start *start, struct sm_error *err);

#endif
