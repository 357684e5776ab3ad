#include "android/visual/respond.h"

#include "android/app.h"
#include "android/visual/injection.h"
#include "os/interrupt.h"

#define FINGER_PATIENCE (60 * SM_SECOND)

struct session {
    const struct sm_device *device;
    const struct sm_respond_job *job;
    struct sm_writer *writer;
    struct sm_app app; /* in front; its package is empty if that is unknown */
    struct sm_buffer command;
    struct sm_lent_agent lent;
    struct sm_capture capture;
    int responses;
    struct sm_error last_miss;
};

static bool make_command(struct session *session, struct sm_error *err)
{
    const struct sm_step *step = session->job->step;
    struct sm_screen_size size = {0};
    if (!step)
        return true;
    sm_buffer_puts(&session->command, "run ");
    if ((sm_input_needs_screen(step) && !sm_screen_size_read(session->device, &size, err)) ||
        !sm_input_commands(&session->command, step, size, err))
        return false;
    session->command.len--; /* its line feed */
    return true;
}

/* Keeps the capture going until the stopwatch sends a packet of some kind. Its kind is 0 after a
 * time-out. */
static bool await_packet(struct session *session, struct sm_stopwatch *stopwatch,
                         enum sm_packet_kind kind, int64_t patience, struct sm_packet *packet,
                         struct sm_error *err)
{
    for (int64_t deadline = sm_after(patience);;) {
        if (!sm_stopwatch_next(stopwatch, 0, packet, err))
            return false;
        if (packet->kind == SM_PACKET_DATA) /* old releases complain on stdout */
            sm_buffer_append(&stopwatch->said, packet->bytes.data, packet->bytes.len);
        if (packet->kind == kind || (!packet->kind && sm_now() >= deadline))
            return true;
        if (!packet->kind && !sm_capture_pump(&session->capture, err))
            return false;
    }
}

static bool await_finger(struct session *session, struct sm_phone_moment *start,
                         struct sm_error *err)
{
    struct sm_stopwatch touch;
    struct sm_packet packet = {0};
    bool ok = sm_stopwatch_start(&touch, &session->lent.agent, "touch", err) &&
              sm_stopwatch_await(&touch, &packet, err);
    if (ok)
        sm_say("Touch the screen now.");
    ok = ok && await_packet(session, &touch, SM_PACKET_TOUCH, FINGER_PATIENCE, &packet, err) &&
         (packet.kind || sm_fail(err, "Nobody touched the screen for a minute. Try again."));
    sm_stopwatch_close(&touch);
    *start = (struct sm_phone_moment){packet.t, 0};
    return ok && sm_capture_await_rest(&session->capture, packet.t, packet.t, err);
}

/* Old releases exit with 0 whatever happened. */
static bool check_input(const struct sm_stopwatch *input, struct sm_error *err)
{
    struct sm_text said = sm_buffer_text(&input->said);
    return (!input->status && !sm_text_has(said, "Error") && !sm_text_has(said, "Exception")) ||
           sm_fail(err,
                   "The phone refused the input: %.*s. Allow simulated input in its developer "
                   "options, or use --touch.",
                   SM_TEXT_ARGS(sm_stopwatch_complaint(input)));
}

static bool run_input(struct session *session, struct sm_injection *injection, struct sm_error *err)
{
    const struct sm_step *step = session->job->step;
    struct sm_stopwatch input;
    struct sm_packet packet;
    bool ok =
        sm_stopwatch_start(&input, &session->lent.agent, sm_buffer_str(&session->command), err) &&
        await_packet(session, &input, SM_PACKET_EXIT, SM_DEVICE_PATIENCE + step->duration, &packet,
                     err) &&
        (packet.kind ||
         sm_fail(err, "The phone did not take the input in time. Check that the app responds.")) &&
        check_input(&input, err);
    sm_injection_init(injection, input.began, input.now, step->duration, step->kind == SM_STEP_KEY);
    sm_stopwatch_close(&input);
    return ok;
}

static bool ask_dispatcher(struct session *session, struct sm_injection *injection,
                           struct sm_error *err)
{
    struct sm_stopwatch events;
    bool ok = sm_stopwatch_start(&events, &session->lent.agent, "events", err);
    while (ok && !events.exited) {
        struct sm_packet packet;
        ok = sm_stopwatch_await(&events, &packet, err);
        if (packet.kind == SM_PACKET_DATA)
            sm_injection_narrow(injection, packet.bytes, events.began, packet.t);
    }
    sm_stopwatch_close(&events);
    return ok;
}

/* The dispatcher is asked only once the screen rests, so that the dump slows nothing down. */
static bool inject(struct session *session, struct sm_phone_moment *start, struct sm_error *err)
{
    struct sm_injection injection;
    if (!run_input(session, &injection, err) ||
        !sm_capture_await_rest(&session->capture, injection.began, injection.ended, err) ||
        !ask_dispatcher(session, &injection, err))
        return false;
    *start = sm_phone_moment_between(injection.earliest, injection.latest);
    return true;
}

static void write_run(struct session *session, struct sm_phone_moment start)
{
    struct sm_writer *writer = session->writer;
    const char *input =
        session->job->step ? sm_buffer_str(&session->command) + strlen("run input ") : "finger";
    sm_write_run(writer, start.t, "respond", NULL);
    sm_device_write_info(session->device, writer);
    if (*session->app.package)
        sm_app_write_info(&session->app, writer);
    sm_write_info(writer, "input", input);
    sm_write(writer,
             &(struct sm_record){.type = SM_RECORD_EVENT, .t = start.t, .event = {"touch", input}});
    session->responses += sm_capture_write(&session->capture, start, writer, &session->last_miss);
}

static bool measure_once(struct session *session, struct sm_error *err)
{
    struct sm_phone_moment start;
    bool measured = sm_capture_begin(&session->capture, err) &&
                    (session->job->step ? inject : await_finger)(session, &start, err) &&
                    sm_capture_stop(&session->capture, start, err);
    if (measured)
        write_run(session, start);
    sm_capture_end(&session->capture);
    return measured && sm_writer_check(session->writer, err);
}

static bool measure_all(struct session *session, struct sm_error *err)
{
    const struct sm_respond_job *job = session->job;
    struct sm_step reset = {.kind = SM_STEP_KEY, .text = job->reset_key};
    for (int i = 0; i < job->repeats; i++) {
        if (job->repeats > 1)
            sm_say("run %d of %d", i + 1, job->repeats);
        if ((i && reset.text &&
             !sm_input_send(session->device, &reset, sm_after(SM_DEVICE_PATIENCE), err)) ||
            !measure_once(session, err))
            return sm_interrupted() && session->responses;
    }
    *err = session->last_miss;
    return session->responses;
}

bool sm_respond(const struct sm_device *device, const struct sm_respond_job *job,
                struct sm_writer *writer, struct sm_error *err)
{
    struct session session = {.device = device, .job = job, .writer = writer};
    if (!sm_app_find(&session.app, device, NULL, err))
        session.app = (struct sm_app){0};
    bool measured = make_command(&session, err) && sm_agent_lend(&session.lent, device, err);
    if (measured) {
        measured = sm_capture_open(&session.capture, &session.lent.agent, &job->capture, err) &&
                   measure_all(&session, err);
        sm_capture_close(&session.capture);
        sm_agent_take_back(&session.lent);
    }
    sm_buffer_destroy(&session.command);
    return measured;
}
