#include "android/visual/launch.h"

#include "android/visual/launcher.h"
#include "dumps/scan.h"
#include "os/interrupt.h"

#define DRAWN_PATIENCE (5 * SM_SECOND)
#define DRAWN_GLANCE (500 * SM_MS)

struct session {
    const struct sm_device *device;
    const struct sm_launch_job *job;
    struct sm_writer *writer;
    struct sm_app app;
    struct sm_lent_agent lent;
    struct sm_launcher launcher;
    struct sm_capture capture;
    int starts, timed;
    bool reports_drawn;
    struct sm_error last_miss;
};

static int64_t drawn_patience(const struct session *session)
{
    const struct sm_launch_job *job = session->job;
    if (job->drawn_timeout != SM_ABSENT)
        return job->drawn_timeout;
    if (session->reports_drawn)
        return job->capture.timeout;
    return session->starts || job->mode == SM_LAUNCH_HOT ? DRAWN_GLANCE : DRAWN_PATIENCE;
}

static bool start_app(struct session *session, struct sm_capture *capture, struct sm_start *start,
                      struct sm_error *err)
{
    struct sm_launcher *launcher = &session->launcher;
    if (!sm_launcher_start(launcher, capture, session->job->capture.timeout, start, err))
        return false;
    bool came_up = sm_start_duration(start) != SM_ABSENT;
    int64_t deadline = came_up ? sm_after(drawn_patience(session)) : 0;
    if (!sm_launcher_await_drawn(launcher, capture, deadline, start, err))
        return false;
    if (capture) {
        int64_t began = sm_start_moment(start).t;
        int64_t ended = began + SM_MAX(SM_MAX(sm_start_duration(start), start->fully_drawn), 0);
        if (!sm_capture_await_rest(capture, began, ended, err) ||
            !sm_launcher_await_drawn(launcher, NULL, 0, start, err))
            return false;
    }
    session->starts++;
    session->reports_drawn |= start->fully_drawn != SM_ABSENT;
    return true;
}

/* False, with the reason, for a start that is not to be counted. */
static bool check_start(const struct session *session, const struct sm_start *start,
                        struct sm_error *why)
{
    enum sm_launch_mode mode = session->job->mode;
    bool has_time = sm_start_duration(start) != SM_ABSENT;
    if (!has_time && start->timed_out)
        return sm_fail(why,
                       "the app showed no frame within %g s; check that the phone is unlocked, or "
                       "raise --timeout",
                       sm_to_seconds(session->job->capture.timeout));
    const char *other = sm_start_other_kind(start, mode);
    if (other)
        return sm_fail(why, "the system saw %s, not a %s one; %s", other, sm_launch_mode_name(mode),
                       mode == SM_LAUNCH_COLD ? "something starts the app again once it is stopped"
                                              : "the app or its activity does not stay as it is "
                                                "in the background, so try another --mode");
    return has_time || sm_fail(why, "the system reported no time for this start; check that the "
                                    "phone is unlocked, and that the app does not crash");
}

static void write_times(struct session *session, const struct sm_start *start, int64_t t)
{
    struct sm_writer *writer = session->writer;
    int64_t duration = sm_start_duration(start);
    sm_write_result(writer, t + duration, "launch_ms", sm_to_ms(duration));
    if (start->fully_drawn != SM_ABSENT)
        sm_write_result(writer, t + start->fully_drawn, "fully_drawn_ms",
                        sm_to_ms(start->fully_drawn));
    else
        sm_write_missing(writer, "fully_drawn_ms",
                         "the app did not call reportFullyDrawn() in time; --visual sees the "
                         "content arrive without it, and --drawn-timeout waits longer");
    if (start->timed_out)
        sm_write_info(writer, "note_timeout",
                      "am start timed out, so the launch time is the one in the system's log.");
    if (start->last_displayed_at != SM_ABSENT) {
        char *note = sm_format("The launch time is that of the first activity. It led on to %s, "
                               "which was displayed %.0f ms after the start.",
                               start->last_activity, sm_to_ms(start->last_displayed_at - t));
        sm_write_info(writer, "note_activity", note);
        free(note);
    }
}

static void write_run(struct session *session, const struct sm_start *start, bool counts)
{
    struct sm_writer *writer = session->writer;
    struct sm_phone_moment moment = sm_start_moment(start);
    sm_write_run(writer, moment.t, "launch", NULL);
    sm_device_write_info(session->device, writer);
    sm_app_write_info(&session->app, writer);
    sm_write_info(writer, "mode", sm_launch_mode_name(session->job->mode));
    if (*start->activity)
        sm_write_info(writer, "activity", start->activity);
    if (counts) {
        write_times(session, start, moment.t);
        session->timed++;
    } else {
        sm_write_missing(writer, "launch_ms", session->last_miss.text);
        sm_write_missing(writer, "fully_drawn_ms", session->last_miss.text);
    }
    if (counts && session->job->visual) {
        sm_capture_write(&session->capture, moment, writer, &(struct sm_error){0});
        return;
    }
    if (session->job->visual)
        sm_screen_write_missing(writer, session->last_miss.text);
    sm_write_end(writer, SM_MAX(start->answered, moment.t + SM_MAX(start->fully_drawn, 0)));
}

static bool measure_once(struct session *session, struct sm_error *err)
{
    struct sm_capture *capture = session->job->visual ? &session->capture : NULL;
    struct sm_start start;
    bool measured = (!capture || sm_capture_begin(capture, err)) &&
                    start_app(session, capture, &start, err) &&
                    (!capture || sm_capture_stop(capture, sm_start_moment(&start), err));
    if (measured) {
        bool counts = check_start(session, &start, &session->last_miss);
        if (!counts)
            sm_say("This run does not count: %s.", session->last_miss.text);
        write_run(session, &start, counts);
    }
    if (capture)
        sm_capture_end(capture);
    return measured && sm_writer_check(session->writer, err);
}

static bool measure_all(struct session *session, struct sm_error *err)
{
    const struct sm_launch_job *job = session->job;
    for (int i = -job->warmups; i < job->repeats; i++) {
        if (i < 0)
            sm_say("warm-up");
        else
            sm_say("%s start %d of %d", sm_launch_mode_name(job->mode), i + 1, job->repeats);
        struct sm_start ignored;
        if (!sm_launcher_prepare(&session->launcher, job->capture.timeout, err) ||
            !(i < 0 ? start_app(session, NULL, &ignored, err) : measure_once(session, err)))
            return sm_interrupted() && session->timed;
    }
    return session->timed || sm_fail(err, "No start could be timed: %s.", session->last_miss.text);
}

bool sm_launch(const struct sm_device *device, const struct sm_launch_job *job,
               struct sm_writer *writer, struct sm_error *err)
{
    struct session session = {.device = device, .job = job, .writer = writer};
    const struct sm_agent *agent = &session.lent.agent;
    if (!sm_app_find(&session.app, device, job->package, err) ||
        !sm_agent_lend(&session.lent, device, err))
        return false;
    bool measured =
        sm_launcher_open(&session.launcher, agent, &session.app, job->mode, job->activity,
                         job->link, err) &&
        (!job->visual || sm_capture_open(&session.capture, agent, &job->capture, err)) &&
        measure_all(&session, err);
    sm_capture_close(&session.capture);
    sm_launcher_close(&session.launcher);
    sm_agent_take_back(&session.lent);
    return measured;
}
