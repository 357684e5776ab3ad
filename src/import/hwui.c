#include "import/hwui.h"

#include "base/sorted.h"

enum { RING = 120 };

static struct sm_hwui_totals *totals_of(struct sm_saved_hwui *hwui, int64_t pid)
{
    struct sm_hwui_totals *totals = sm_map_get(&hwui->by_pid, SM_MAP_KEY(pid));
    if (!totals) {
        totals = sm_alloc(1, sizeof *totals);
        *totals = (struct sm_hwui_totals){SM_ABSENT, SM_ABSENT, SM_ABSENT, 0};
        sm_vector_push(&hwui->processes, totals);
        sm_map_set(&hwui->by_pid, SM_MAP_KEY(pid), totals);
    }
    return totals;
}

static void add_frames(struct sm_saved_hwui *hwui, struct sm_hwui_totals *totals,
                       const struct sm_gfxinfo *dump)
{
    if (!dump->frames.count)
        return;
    int64_t oldest = dump->frames.items[0].intended;
    if (totals->newest && oldest > totals->newest && dump->rows >= RING)
        sm_vector_push(&hwui->holes, (struct sm_poll_span){totals->newest, oldest});
    SM_EACH (frame, &dump->frames) {
        sm_vector_push(&hwui->merged.frames, *frame);
        sm_poll_span_cover(&hwui->span, frame->intended);
    }
    totals->newest = sm_vector_last(&dump->frames).intended;
}

void sm_saved_hwui_add(struct sm_saved_hwui *hwui, struct sm_text text, struct sm_app_filter *app)
{
    struct sm_gfxinfo dump = {0};
    while (sm_gfxinfo_next(&text, &dump)) {
        if (!sm_app_filter_admits(app, dump.process))
            continue;
        struct sm_hwui_totals *totals = totals_of(hwui, dump.pid);
        if (dump.total_frames >= totals->frames)
            *totals = (struct sm_hwui_totals){dump.total_frames, dump.janky_frames, dump.p90_ms,
                                              totals->newest};
        else
            hwui->was_reset = true;
        hwui->failed |= dump.failed;
        add_frames(hwui, totals, &dump);
        SM_EACH (frame, &dump.untimed_frames)
            sm_vector_push(&hwui->merged.untimed_frames, *frame);
    }
    sm_gfxinfo_destroy(&dump);
}

/* Dumps overlap. Of the rows for one vsync, the one that ends last stands for the frame. */
static void drop_doubles(struct sm_gfxinfo *merged)
{
    sm_vector_sort(&merged->frames);
    struct sm_gfx_frame *frames = merged->frames.items;
    size_t kept = 0;
    for (size_t i = 0; i < merged->frames.count; i++) {
        if (!kept || frames[i].intended != frames[kept - 1].intended)
            frames[kept++] = frames[i];
        else if (frames[i].completed > frames[kept - 1].completed)
            frames[kept - 1] = frames[i];
    }
    merged->frames.count = kept;
}

static void write_count(struct sm_writer *writer, struct sm_poll_span run, const char *key,
                        int64_t count)
{
    if (count == SM_ABSENT)
        return;
    sm_write(writer, &(struct sm_record){SM_RECORD_COUNTERS, run.first,
                                         .sample.values = SM_VALUES({key, 0})});
    sm_write(writer, &(struct sm_record){SM_RECORD_COUNTERS, run.last,
                                         .sample.values = SM_VALUES({key, (double)count})});
}

static bool write_totals(const struct sm_saved_hwui *hwui, struct sm_poll_span run,
                         struct sm_writer *writer)
{
    struct sm_hwui_totals sum = {SM_ABSENT, SM_ABSENT, SM_ABSENT, 0};
    int64_t most = SM_ABSENT;
    SM_EACH (process, &hwui->processes) {
        sm_scan_add(&sum.frames, (*process)->frames);
        sm_scan_add(&sum.janky_frames, (*process)->janky_frames);
        /* Percentiles do not add up, so this is that of the process that draws most. */
        if ((*process)->frames >= most) {
            most = (*process)->frames;
            sum.p90_ms = (*process)->p90_ms;
        }
    }
    write_count(writer, run, "hwui_frames", sum.frames);
    write_count(writer, run, "hwui_janky_frames", sum.janky_frames);
    if (sum.p90_ms != SM_ABSENT)
        sm_write_result(writer, run.first, "hwui_p90_ms", (double)sum.p90_ms);
    if (sum.frames == SM_ABSENT)
        sm_write_missing(writer, "hwui_frames",
                         "The dump has no totals, which came with Android 6.");
    if (hwui->was_reset)
        sm_write_info(writer, "note_hwui",
                      "gfxinfo was reset between dumps. Its totals are those of the dump that "
                      "counts the most frames.");
    return sum.frames > 0 || sum.janky_frames > 0 || sum.p90_ms != SM_ABSENT;
}

static const char *why_no_frames(const struct sm_saved_hwui *hwui)
{
    if (!hwui->processes.count)
        return SM_NO_PROCESS;
    if (hwui->failed)
        return "The app did not answer gfxinfo, as when it is stuck. Take the dump again.";
    if (hwui->merged.untimed_frames.count)
        return "gfxinfo's table in ms has no timestamps. For frame rates, save `dumpsys gfxinfo "
               "PACKAGE framestats` (Android 6 and later) or `dumpsys SurfaceFlinger --latency`.";
    return "The dump lists no frames. Save `dumpsys gfxinfo PACKAGE framestats` (Android 6 and "
           "later) or, for a game or a video, `dumpsys SurfaceFlinger --latency LAYER`.";
}

const char *sm_saved_hwui_write(struct sm_saved_hwui *hwui, struct sm_poll_span run, bool as_frames,
                                struct sm_writer *writer)
{
    struct sm_buffer lines = {0};
    drop_doubles(&hwui->merged);
    size_t timed = sm_records_framestats(&lines, &hwui->merged, as_frames ? "windows" : NULL, true,
                                         &hwui->written);
    if (!timed)
        sm_records_untimed_frames(&lines, run.first, &hwui->merged);
    if (as_frames && timed) {
        sm_write_info(writer, "frame_source", "gfxinfo framestats");
        SM_EACH (hole, &hwui->holes)
            sm_records_lost(&lines, hole->first, hole->last);
    } else if (as_frames) {
        sm_write_missing(writer, "frames", why_no_frames(hwui));
    }
    sm_write_lines(writer, sm_buffer_text(&lines));
    bool measured = write_totals(hwui, run, writer) || lines.len;
    sm_buffer_destroy(&lines);
    return measured ? NULL : why_no_frames(hwui);
}

void sm_saved_hwui_destroy(struct sm_saved_hwui *hwui)
{
    SM_EACH (process, &hwui->processes)
        free(*process);
    sm_vector_destroy(&hwui->processes);
    sm_vector_destroy(&hwui->holes);
    sm_map_destroy(&hwui->by_pid);
    sm_gfxinfo_destroy(&hwui->merged);
}
