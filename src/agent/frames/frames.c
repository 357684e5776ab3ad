/* The frame poll. It asks SurfaceFlinger alone, and leaves whatever is slower to other workers. */
#include "agent/frames/tracker.h"
#include "agent/protocol.h"
#include "agent/worker.h"

#include <sys/syscall.h>
#include <unistd.h>

/* The run's last frames are still on their way to the display when it ends. */
#define PRESENT_DELAY (40 * SM_MS)
/* An app that is starting has no frames for a while. */
#define BLIND_AFTER (4 * SM_SECOND)

struct frames {
    struct sm_worker *worker;
    struct sm_tracker tracker;
    bool has_latency;
    bool announced;
    int64_t hidden_at; /* when the app last had a reason to show no layer */
    sm_app_processes processes;
    int watched_serial;
};

static bool dump_compositor(void *context, const char *option, const char *layer,
                            struct sm_text *out)
{
    return sm_worker_dump(context, "frames", SM_WORDS("SurfaceFlinger", option, layer), out);
}

/* Android 4.0 answers every option with its whole state. Others give at most the period. */
static void probe_latency(struct frames *frames)
{
    struct sm_text text;
    if (!dump_compositor(frames->worker, "--latency", "silkmeter", &text)) {
        frames->has_latency = true;
        return;
    }
    struct sm_tracker *tracker = &frames->tracker;
    frames->has_latency = !sm_text_trim(text).len || sm_latency_next(&text, &tracker->poll);
    tracker->period = tracker->poll.period;
}

/* A layer outlives its process only briefly, so the ring is read as soon as the process ends.
 * Kernels before 5.3 cannot tell, and then the frames since the last poll go with the layer. */
static void watch_main_process(struct frames *frames)
{
    struct sm_worker *worker = frames->worker;
    if (worker->asked && !worker->last) {
        sm_close_fd(&worker->watched);
        sm_agent_wake(worker->agent, SM_SOURCE_CPU);
    }
    const struct sm_app_process *process = frames->processes.items;
    if (!frames->processes.count || process->serial == frames->watched_serial)
        return;
    sm_close_fd(&worker->watched);
    worker->watched = (int)syscall(SYS_pidfd_open, process->pid, 0);
    frames->watched_serial = process->serial;
}

static void explain_no_frames(struct frames *frames)
{
    struct sm_worker *worker = frames->worker;
    const char *wanted = worker->agent->options.layer;
    enum sm_presence presence = worker->agent->presence;
    if (wanted && !frames->tracker.proven)
        sm_worker_missing(worker, "frames",
                          "no layer with frames matches '%.200s'; see the names with `adb shell "
                          "dumpsys SurfaceFlinger --list`, or leave out --layer",
                          wanted);
    else if (!frames->processes.count)
        sm_worker_missing(worker, "frames", "the app is not running; open it on the phone");
    else if (presence == SM_SCREEN_IS_OFF)
        sm_worker_missing(worker, "frames", "the screen is off; wake and unlock the phone");
    else if (presence == SM_IN_BACKGROUND)
        sm_worker_missing(worker, "frames", "the app is in the background; bring it to the front");
    else if (!worker->agent->layers_blind)
        sm_worker_missing(worker, "frames", SM_AGENT_DREW_NOTHING);
}

static bool is_blind(struct frames *frames, bool answered)
{
    const struct sm_worker *worker = frames->worker;
    if (frames->tracker.proven || worker->agent->options.layer)
        return false;
    if (!answered || !frames->tracker.lists_layers)
        return true;
    if (!frames->processes.count || worker->agent->presence > SM_PRESENT)
        frames->hidden_at = worker->t;
    return worker->t - frames->hidden_at > BLIND_AFTER;
}

static bool needs_presence(const struct frames *frames)
{
    const struct sm_agent *agent = frames->worker->agent;
    bool no_frames = agent->last_frame == agent->start;
    if (!frames->tracker.proven)
        return no_frames;
    return frames->tracker.unexplained || (no_frames && agent->presence != SM_PRESENT);
}

static void announce(struct frames *frames)
{
    struct sm_worker *worker = frames->worker;
    const struct sm_tracker *tracker = &frames->tracker;
    if (!frames->announced) {
        sm_record_encode(&worker->lines,
                         &(struct sm_record){SM_RECORD_FRAMES, worker->t,
                                             .frames = {.period = tracker->period}});
        sm_worker_info(worker, "frame_source", "SurfaceFlinger --latency");
        frames->announced = true;
    }
    if (tracker->layer) {
        sm_worker_info(worker, "layer", tracker->layer);
        worker->agent->last_frame = tracker->written;
    }
    sm_worker_probed(worker, "frames", sm_tracker_interval(tracker), "SurfaceFlinger --latency");
}

static void poll_frames(struct frames *frames)
{
    struct sm_worker *worker = frames->worker;
    struct sm_agent *agent = worker->agent;
    struct sm_tracker *tracker = &frames->tracker;
    if (worker->last)
        sm_poll_until(NULL, 0, worker->t + PRESENT_DELAY);
    /* Frames that gfxinfo has given must not count again. */
    tracker->written = SM_MAX(tracker->written, agent->last_frame);
    bool answered =
        frames->has_latency && sm_tracker_poll(tracker, worker->t, worker->last, &worker->lines);

    sm_app_copy_processes(&agent->app, &frames->processes);
    agent->refresh_period = tracker->period;
    agent->layers_blind = is_blind(frames, answered);
    if (tracker->proven)
        announce(frames);
    if (agent->last_frame == agent->start && (answered || !frames->has_latency) && worker->last)
        explain_no_frames(frames);

    agent->wants_renders |= tracker->wants_renders;
    if (tracker->wants_renders || agent->layers_blind)
        sm_agent_wake(agent, SM_SOURCE_HWUI);
    if (needs_presence(frames))
        sm_agent_wake(agent, SM_SOURCE_PRESENCE);
    watch_main_process(frames);
}

void sm_frames_run(struct sm_worker *worker)
{
    struct sm_agent *agent = worker->agent;
    struct frames frames = {.worker = worker, .hidden_at = agent->start};
    sm_tracker_init(&frames.tracker, agent->app.identity.package, agent->options.layer,
                    agent->start, dump_compositor, worker);
    probe_latency(&frames);
    do
        poll_frames(&frames);
    while (sm_worker_wait(worker, sm_tracker_interval(&frames.tracker)));
    sm_close_fd(&worker->watched);
    sm_vector_destroy(&frames.processes);
    sm_tracker_destroy(&frames.tracker);
}
