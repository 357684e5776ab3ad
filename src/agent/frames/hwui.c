/* gfxinfo. The app writes that dump itself, so it is asked for only to explain a window's gap, or
 * where SurfaceFlinger shows no frames. */
#include "agent/frames/timestats.h"
#include "agent/protocol.h"
#include "dumps/records.h"

/* Long enough for the frame poll's last round to ask for an explanation. */
#define LAST_POLL_MAX SM_SECOND
#define SEARCH_INTERVAL (1900 * SM_MS)

enum { RING = 120 };

struct hwui {
    struct sm_worker *worker;
    struct sm_gfxinfo info;
    struct sm_framestats_cursor cursor;
    struct sm_frame_counter counter;
    sm_app_processes processes;
    size_t turn; /* which process is asked first */
    int64_t next_search;
    bool has_answered, has_framestats, has_frames;
    bool dumped_before; /* in an earlier round */
};

static bool dump(struct hwui *hwui, const struct sm_app_process *process)
{
    char pid[16];
    struct sm_text text;
    snprintf(pid, sizeof pid, "%d", process->pid);
    return sm_worker_dump(hwui->worker, "render_time_ms", SM_WORDS("gfxinfo", pid, "framestats"),
                          &text) &&
           sm_gfxinfo_next(&text, &hwui->info) && !hwui->info.failed;
}

/* The windows may belong to any of the app's processes. Asks the one that last had new frames,
 * and with `all` the others too, until `take` finds some. */
static void ask(struct hwui *hwui, bool all,
                bool (*take)(struct hwui *hwui, const struct sm_app_process *process))
{
    sm_app_copy_processes(&hwui->worker->agent->app, &hwui->processes);
    for (size_t tried = 0; tried < hwui->processes.count && (all || !tried); tried++) {
        size_t turn = (hwui->turn + tried) % hwui->processes.count;
        const struct sm_app_process *process = &hwui->processes.items[turn];
        if (!process->isolated && dump(hwui, process) && take(hwui, process)) {
            hwui->turn = turn;
            return;
        }
    }
}

static bool take_renders(struct hwui *hwui, const struct sm_app_process *process)
{
    (void)process;
    struct sm_worker *worker = hwui->worker;
    return sm_records_framestats(&worker->lines, &hwui->info, NULL, worker->last, &hwui->cursor);
}

static void note_overrun(struct hwui *hwui)
{
    const struct sm_gfxinfo *info = &hwui->info;
    if (info->rows >= RING && info->frames.count &&
        info->frames.items[0].intended > hwui->cursor.intended)
        sm_records_lost(&hwui->worker->lines, SM_MAX(hwui->cursor.shown, hwui->cursor.intended),
                        info->frames.items[0].completed);
}

static bool take_framestats(struct hwui *hwui, const struct sm_app_process *process)
{
    struct sm_worker *worker = hwui->worker;
    struct sm_agent *agent = worker->agent;
    const struct sm_gfxinfo *info = &hwui->info;
    if (info->total_frames != SM_ABSENT && info->janky_frames != SM_ABSENT && info->rows)
        sm_worker_values(
            worker, SM_RECORD_COUNTERS, process->label,
            (struct sm_values)SM_VALUES({"hwui_frames", (double)info->total_frames},
                                        {"hwui_janky_frames", (double)info->janky_frames}));
    note_overrun(hwui);
    const char *layer = agent->app.identity.package;
    if (!sm_records_framestats(&worker->lines, info, layer, worker->last, &hwui->cursor))
        return false;
    if (!hwui->has_frames)
        sm_record_encode(&worker->lines,
                         &(struct sm_record){SM_RECORD_FRAMES, agent->start,
                                             .frames = {.period = agent->refresh_period}});
    hwui->has_frames = true;
    agent->last_frame = hwui->cursor.shown;
    sm_worker_info(worker, "frame_source", "gfxinfo framestats");
    sm_worker_info(worker, "layer", layer);
    sm_worker_probed(worker, "frames", SM_SECOND / 2, "gfxinfo framestats");
    return true;
}

/* Each dump empties that table, so the first holds frames from before the run. */
static bool take_old_table(struct hwui *hwui)
{
    struct sm_worker *worker = hwui->worker;
    if (!hwui->dumped_before || !hwui->info.untimed_frames.count)
        return false;
    sm_records_untimed_frames(&worker->lines, worker->t, &hwui->info);
    hwui->has_frames = true;
    sm_worker_info(worker, "frame_source", "gfxinfo table");
    sm_worker_missing(worker, "frames",
                      "this phone tells how long each frame took to make, but not when it was "
                      "shown; see render_time_ms");
    sm_worker_probed(worker, "frames", SM_SECOND / 2, "gfxinfo table");
    return true;
}

static bool take_frames(struct hwui *hwui, const struct sm_app_process *process)
{
    hwui->has_answered = true;
    hwui->has_framestats |= hwui->info.total_frames != SM_ABSENT;
    return take_framestats(hwui, process) || take_old_table(hwui);
}

static void explain_blindness(struct hwui *hwui)
{
    struct sm_worker *worker = hwui->worker;
    if (!hwui->has_framestats)
        sm_worker_missing(worker, "frames",
                          "neither SurfaceFlinger nor gfxinfo gives this app's frames (Android 4.0 "
                          "has none); film the screen and use `silkmeter video`");
    else if (worker->agent->options.timestats)
        sm_worker_missing(worker, "frames", SM_AGENT_DREW_NOTHING);
    else
        sm_worker_missing(worker, "frames",
                          "SurfaceFlinger lists no frames on this Android version, and the app's "
                          "windows drew none; for a game or a video add --timestats, which turns "
                          "that counter on for the run");
}

static void stand_in(struct hwui *hwui)
{
    struct sm_worker *worker = hwui->worker;
    if (sm_binder_header() != SM_HEADER_POLICY && sm_frame_counter_poll(&hwui->counter, worker))
        return;
    bool searches = worker->t >= hwui->next_search || worker->last || !hwui->has_answered;
    /* Before Android 6 the dump mostly has no frames to give. */
    if (!searches && !hwui->has_frames && !hwui->has_framestats)
        return;
    if (searches)
        hwui->next_search = worker->t + SEARCH_INTERVAL;
    ask(hwui, searches, take_frames);
    hwui->dumped_before = hwui->has_answered;
    if (hwui->has_answered && !hwui->has_frames && worker->agent->presence <= SM_PRESENT)
        explain_blindness(hwui);
}

static void await_last_frame_poll(struct sm_worker *worker)
{
    int64_t deadline = sm_monotonic() + LAST_POLL_MAX;
    while (!worker->agent->workers[SM_SOURCE_FRAMES].finished && sm_monotonic() < deadline)
        sm_poll_until(NULL, 0, sm_monotonic() + 10 * SM_MS);
}

void sm_hwui_run(struct sm_worker *worker)
{
    struct sm_agent *agent = worker->agent;
    struct hwui hwui = {.worker = worker, .cursor = {agent->start}};
    while (sm_worker_wait(worker, SM_NEVER)) {
        if (worker->last)
            await_last_frame_poll(worker);
        if (agent->layers_blind) {
            stand_in(&hwui);
        } else if (agent->wants_renders) {
            agent->wants_renders = false;
            ask(&hwui, true, take_renders);
        }
    }
    sm_frame_counter_finish(&hwui.counter, worker);
    sm_gfxinfo_destroy(&hwui.info);
    sm_vector_destroy(&hwui.processes);
}
