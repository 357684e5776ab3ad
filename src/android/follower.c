#include "android/follower.h"

#include "os/interrupt.h"

/* After this much silence the connection is made anew, since over Wi-Fi it can die unnoticed. */
#define SILENCE_MAX (15 * SM_SECOND)
#define ANSWER_TIME (10 * SM_SECOND)
#define LOOK_INTERVAL (20 * SM_MS)
#define RETRY_INTERVAL (500 * SM_MS)
/* Whoever ended the adb server may be about to start another, and must find its port free. */
#define SERVER_GRACE (75 * SM_SECOND)
/* How long the run's last data is waited for, and how long after Ctrl-C with no phone in reach. */
#define END_GRACE (90 * SM_SECOND)
#define INTERRUPT_GRACE (3 * SM_SECOND)

void sm_follower_init(struct sm_follower *follower, const struct sm_session_setup *setup)
{
    *follower = (struct sm_follower){.setup = *setup};
    sm_agent_link_init(&follower->link);
    sm_transcript_init(&follower->transcript, setup->writer);
}

void sm_follower_destroy(struct sm_follower *follower)
{
    sm_transcript_destroy(&follower->transcript);
    sm_agent_link_destroy(&follower->link);
}

static void announce(const struct sm_follower *follower, const char *news)
{
    char *line = sm_format("%s: %s", follower->setup.device->adb.serial, news);
    if (follower->setup.tell)
        follower->setup.tell(line);
    else
        sm_say("%s", line);
    free(line);
}

static void disconnect(struct sm_follower *follower)
{
    sm_agent_link_set_lost(&follower->link);
    sm_stream_close(follower->stream);
    follower->stream = NULL;
}

static bool connect_agent(struct sm_follower *follower, struct sm_error *err)
{
    char command[32];
    snprintf(command, sizeof command, "follow %lld\n",
             (long long)sm_transcript_rewind(&follower->transcript));
    int64_t deadline = sm_after(ANSWER_TIME);
    int64_t now;
    follower->stream = sm_agent_connect(&follower->recorder.agent, deadline, err);
    if (!follower->stream || !sm_agent_ask(follower->stream, command, deadline, &now, err)) {
        disconnect(follower);
        return false;
    }
    sm_agent_link_set_connected(&follower->link, &follower->recorder.agent, now);
    follower->heard_at = follower->acknowledged_at = sm_now();
    follower->stop_sent = false;
    return true;
}

/* A write that fails shows at the next read. */
static void send_line(struct sm_follower *follower, const char *line)
{
    sm_stream_write(follower->stream, line, strlen(line), sm_after(ANSWER_TIME));
}

static void acknowledge(struct sm_follower *follower)
{
    char command[32];
    snprintf(command, sizeof command, "ack %lld\n", (long long)follower->transcript.offset);
    send_line(follower, command);
    follower->acknowledged_at = sm_now();
}

/* False if the connection is gone. */
static bool receive(struct sm_follower *follower)
{
    struct sm_buffer bytes = {0};
    enum sm_io io = sm_stream_read(follower->stream, &bytes, sm_after(LOOK_INTERVAL));
    bool sound = sm_transcript_add(&follower->transcript, sm_buffer_text(&bytes));
    sm_buffer_destroy(&bytes);
    if (io == SM_IO_OK)
        follower->heard_at = sm_now();
    if (sm_now() - follower->acknowledged_at >= SM_AGENT_ACK_INTERVAL)
        acknowledge(follower);
    return sound && io != SM_IO_CLOSED && sm_now() - follower->heard_at < SILENCE_MAX;
}

static void kill_agent(const struct sm_follower *follower)
{
    char *command = sm_format("kill %lld", (long long)follower->recorder.pid);
    struct sm_error ignored;
    sm_device_run(follower->setup.device, command, sm_after(ANSWER_TIME), NULL, &ignored);
    free(command);
}

bool sm_follower_begin(struct sm_follower *follower, struct sm_error *err)
{
    const struct sm_plan *plan = follower->setup.plan;
    if (!sm_plan_start(plan, SM_PLAN_FOLLOWED, follower->setup.device, &follower->recorder, err))
        return false;
    follower->due_at = plan->duration ? sm_after(plan->duration) : 0;
    sm_cleanup_begin();
    bool ok = connect_agent(follower, err);
    while (ok && !follower->transcript.begun)
        ok = receive(follower) || sm_adb_fail_io(SM_IO_CLOSED, err);
    if (!ok) {
        disconnect(follower);
        kill_agent(follower);
        sm_fail(err, "Cannot follow the agent. %s", err->text);
    }
    sm_cleanup_end();
    return ok;
}

/* Only the phone's own word counts: a refused connection may as well be the cable's fault. */
static bool agent_is_dead(const struct sm_follower *follower)
{
    const struct sm_recorder *recorder = &follower->recorder;
    char *command = sm_format("cat /proc/%lld/cmdline", (long long)recorder->pid);
    struct sm_shell_result answer = {0};
    struct sm_error ignored;
    bool dead = sm_adb_shell(&follower->setup.device->adb, command, sm_after(ANSWER_TIME), &answer,
                             &ignored) &&
                !sm_text_has(sm_buffer_text(&answer.output), recorder->agent.id);
    sm_buffer_destroy(&answer.output);
    free(command);
    return dead;
}

/* It fails for as long as a phone that has rebooted is still starting its services. */
static void replace_agent(struct sm_follower *follower)
{
    struct sm_plan plan = *follower->setup.plan;
    plan.package = follower->recorder.package;
    plan.duration = follower->due_at ? SM_MAX(follower->due_at - sm_now(), SM_MS) : 0;
    struct sm_recorder next;
    struct sm_error ignored;
    if (!sm_plan_start(&plan, SM_PLAN_CONTINUED, follower->setup.device, &next, &ignored))
        return;
    bool rebooted = strcmp(next.boot, follower->recorder.boot) != 0;
    sm_transcript_bridge(
        &follower->transcript,
        rebooted ? sm_agent_link_phone_time(&follower->link, sm_now()) : next.start, next.start);
    follower->recorder = next;
    sm_agent_link_set_connected(&follower->link, &next.agent, next.start);
    announce(follower, rebooted ? "the phone has rebooted. Going on, with a hole in the data."
                                : "the agent was ended. Going on, with a hole in the data.");
    connect_agent(follower, &ignored);
}

/* The run ends where it should have, not where the waiting did. */
static void abandon(struct sm_follower *follower)
{
    sm_transcript_abandon(&follower->transcript,
                          sm_agent_link_phone_time(&follower->link, follower->should_end_at));
}

/* A phone that left a running server may have been disconnected on purpose, and is left alone. */
static void tend_server(struct sm_follower *follower)
{
    const struct sm_adb *adb = &follower->setup.device->adb;
    struct sm_error ignored;
    if (!sm_adb_server_answers(&adb->server)) {
        follower->server_was_down = true;
        if (sm_now() - follower->lost_at > SERVER_GRACE)
            sm_adb_server_ensure(&adb->server, &ignored);
    } else if (follower->server_was_down) {
        follower->server_was_down = !sm_adb_rejoin(adb);
    }
}

static void recover(struct sm_follower *follower)
{
    struct sm_error ignored;
    tend_server(follower);
    if (connect_agent(follower, &ignored)) {
        follower->server_was_down = false;
        announce(follower, "connected again.");
    } else if (agent_is_dead(follower)) {
        if (follower->should_end_at) {
            announce(follower,
                     "the agent was ended, so the run's last part is a hole in the data.");
            abandon(follower);
            return;
        }
        replace_agent(follower);
    }
    if (!follower->stream)
        sm_sleep_until(sm_after(RETRY_INTERVAL));
}

static void follow(struct sm_follower *follower)
{
    if (follower->stopping && !follower->stop_sent) {
        send_line(follower, "stop\n");
        follower->stop_sent = true;
    }
    if (receive(follower) || follower->transcript.ended)
        return;
    disconnect(follower);
    struct sm_error ignored;
    if (sm_now() - follower->heard_at >= SILENCE_MAX && connect_agent(follower, &ignored))
        return;
    follower->lost_at = sm_now();
    announce(follower, "the connection is lost. The phone keeps recording; waiting for it.");
}

static bool is_hopeless(struct sm_follower *follower, bool interrupted)
{
    int64_t now = sm_now();
    if (!follower->should_end_at &&
        (follower->stopping || (follower->due_at && now >= follower->due_at)))
        follower->should_end_at = now;
    if (!follower->should_end_at)
        return false;
    /* A phone that has slept is behind with the duration, as its clock stood still. */
    if (now - follower->should_end_at > ANSWER_TIME)
        follower->stopping = true;
    return now - follower->should_end_at >
           (interrupted && !follower->stream ? INTERRUPT_GRACE : END_GRACE);
}

/* The agent exits once it knows that all has arrived; its end closes the connection. */
static void release_agent(struct sm_follower *follower)
{
    struct sm_buffer rest = {0};
    acknowledge(follower);
    sm_stream_read_all(follower->stream, &rest, SM_AGENT_LINE_MAX, sm_after(ANSWER_TIME));
    sm_buffer_destroy(&rest);
}

bool sm_follower_run(struct sm_follower *follower, struct sm_error *err)
{
    bool ok = true;
    while (ok && !follower->transcript.ended) {
        bool interrupted = sm_interrupted();
        if (!sm_writer_check(follower->setup.writer, err))
            follower->stopping = true;
        sm_cleanup_begin();
        if (is_hopeless(follower, interrupted))
            ok = sm_fail(err,
                         "The phone %s is out of reach, so the run lacks its last part. Check the "
                         "cable; the agent ends by itself.",
                         follower->setup.device->adb.serial);
        else if (follower->stream)
            follow(follower);
        else
            recover(follower);
        sm_cleanup_end();
    }
    if (!ok)
        abandon(follower);
    sm_cleanup_begin();
    if (ok && follower->stream)
        release_agent(follower);
    sm_cleanup_end();
    disconnect(follower);
    return ok && sm_writer_check(follower->setup.writer, err);
}
