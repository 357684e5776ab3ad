#ifndef SM_ANDROID_SESSION_H
#define SM_ANDROID_SESSION_H

#include "android/plan.h"

/* One run of one phone, written as it arrives by threads of its own. It outlasts a pulled cable
 * and a restarted adb server with nothing lost, and a reboot or a killed agent with the hole
 * marked. */
struct sm_session;

struct sm_session_setup {
    /* Borrowed until the session is finished. */
    const struct sm_device *device;
    const struct sm_plan *plan;
    struct sm_writer *writer;

    const char *mark_group; /* as in android/marks.h; NULL if it takes no marks */
    bool needs_app;         /* the run fails if the app never ran in it */
    /* News such as a lost connection, told from any thread; NULL for sm_say(). */
    void (*tell)(const char *news);
};

/* Returns at once, so that several phones can start side by side. */
struct sm_session *sm_session_start(const struct sm_session_setup *setup);

/* Waits until the run has begun. False if it could not; sm_session_finish() says why. */
bool sm_session_await(struct sm_session *session);

/* Once the run has begun. */
const char *sm_session_package(struct sm_session *session);

/* True once it has ended by itself: its time is up, or it failed. */
bool sm_session_is_over(struct sm_session *session);
bool sm_session_is_connected(struct sm_session *session);

/* The phone's time now, to within the delay of the connection. */
int64_t sm_session_now(struct sm_session *session);

/* Asks for the run's end, and returns at once. */
void sm_session_stop(struct sm_session *session);

/* Stops it, waits for the last data and frees it. False if the run failed or ended early. */
bool sm_session_finish(struct sm_session *session, struct sm_error *err);

#endif
