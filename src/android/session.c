#include "android/session.h"

#include "android/courier.h"
#include "android/follower.h"
#include "os/interrupt.h"

struct sm_session {
    struct sm_follower follower;
    char package[SM_PACKAGE_MAX];
    uv_thread_t thread;
    uv_sem_t settled; /* posted once the run has begun and takes marks, or has failed to begin */
    atomic_bool closing, over;
    bool begun, succeeded;
    struct sm_error error;
};

/* It is this thread that stops the follower, so that no mark is overtaken by the run's end. */
static void carry_marks(void *argument)
{
    struct sm_session *session = argument;
    struct sm_follower *follower = &session->follower;
    const char *group = follower->setup.mark_group;
    struct sm_courier courier;
    sm_cleanup_begin();
    bool open = group && sm_courier_open(&courier, &follower->link, follower->setup.writer, group);
    if (group && !open)
        sm_say("Scenes cannot be marked: there is no safe place for a local socket. Remove the "
               "silkmeter folders that others own from /tmp.");
    uv_sem_post(&session->settled);
    while (!session->closing) {
        if (open)
            sm_courier_serve(&courier);
        else
            sm_sleep_until(sm_after(20 * SM_MS));
    }
    if (open)
        sm_courier_close(&courier);
    sm_cleanup_end();
    follower->stopping = true;
}

static bool check_app_ran(struct sm_session *session)
{
    return !session->follower.setup.needs_app || session->follower.transcript.saw_app ||
           sm_fail(&session->error, "%s did not run during the recording. Open it on the phone.",
                   session->package);
}

static void record(void *argument)
{
    struct sm_session *session = argument;
    session->begun = sm_follower_begin(&session->follower, &session->error);
    if (session->begun) {
        memcpy(session->package, session->follower.recorder.package, sizeof session->package);
        uv_thread_t courier;
        sm_thread_start(&courier, carry_marks, session);
        session->succeeded =
            sm_follower_run(&session->follower, &session->error) && check_app_ran(session);
        session->closing = true;
        uv_thread_join(&courier);
        if (!session->succeeded)
            sm_write_info(session->follower.setup.writer, "error", session->error.text);
    } else {
        uv_sem_post(&session->settled);
    }
    session->over = true;
}

struct sm_session *sm_session_start(const struct sm_session_setup *setup)
{
    struct sm_session *session = sm_alloc(1, sizeof *session);
    sm_follower_init(&session->follower, setup);
    uv_sem_init(&session->settled, 0);
    sm_thread_start(&session->thread, record, session);
    return session;
}

bool sm_session_await(struct sm_session *session)
{
    uv_sem_wait(&session->settled);
    uv_sem_post(&session->settled);
    return session->begun;
}

const char *sm_session_package(struct sm_session *session)
{
    return session->package;
}

bool sm_session_is_over(struct sm_session *session)
{
    return session->over;
}

bool sm_session_is_connected(struct sm_session *session)
{
    return sm_agent_link_get(&session->follower.link).connected;
}

int64_t sm_session_now(struct sm_session *session)
{
    return sm_agent_link_phone_time(&session->follower.link, sm_now());
}

void sm_session_stop(struct sm_session *session)
{
    session->closing = true;
}

bool sm_session_finish(struct sm_session *session, struct sm_error *err)
{
    sm_session_stop(session);
    uv_thread_join(&session->thread);
    bool succeeded = session->succeeded;
    if (!succeeded)
        *err = session->error;
    uv_sem_destroy(&session->settled);
    sm_follower_destroy(&session->follower);
    free(session);
    return succeeded;
}
