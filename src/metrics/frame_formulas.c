#include <math.h>

#include "base/sorted.h"
#include "metrics/formulas.h"
#include "metrics/judge.h"

static double count_of(const struct sm_scope *scope, enum sm_frame_count which)
{
    return (double)scope->frames.count[which];
}

static double active_seconds(const struct sm_scope *scope)
{
    return sm_to_seconds(scope->frames.active);
}

static double seconds_in(const struct sm_scope *scope)
{
    int64_t length = 0;
    SM_EACH_RANGE (range, scope)
        length += range->to - range->from;
    return sm_to_seconds(length);
}

static double slots_in(const struct sm_scope *scope, enum sm_slot_kind kind)
{
    int64_t count = 0;
    SM_EACH_RANGE (range, scope)
        count += sm_timeline_slots(&scope->run->timeline, kind, *range);
    return (double)count;
}

SM_FORMULA(frames)
{
    return (struct sm_tally){count_of(scope, SM_COUNT_FRAMES), scope->run->timeline.observed};
}

SM_FORMULA(fps)
{
    return (struct sm_tally){count_of(scope, SM_COUNT_FRAME_TIMES), active_seconds(scope)};
}

SM_FORMULA(active)
{
    return (struct sm_tally){active_seconds(scope), scope->run->timeline.observed};
}

SM_FORMULA(duration)
{
    const char *kind = scope->run->kind;
    return (struct sm_tally){seconds_in(scope),
                             strcmp(kind, "app") == 0 || strcmp(kind, "page") == 0};
}

SM_FORMULA(refresh)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    if (scope->frames.vsyncs > 0)
        return sm_tally_of(scope->frames.vsyncs / active_seconds(scope));
    int64_t period = scope->range_count ? sm_timeline_period(timeline, scope->ranges[0].from) : 0;
    return sm_tally_of(period ? 1 / sm_to_seconds(period) : NAN);
}

SM_FORMULA(longest)
{
    return (struct sm_tally){sm_to_ms(scope->frames.longest), scope->frames.longest > 0};
}

/* With no frame times there is no evidence of smoothness, so a count of janks is missing, not 0. */
SM_FORMULA(frame_count)
{
    bool needs_period = metric->variant == SM_COUNT_CHROMIUM_JANK;
    bool known = needs_period ? scope->frames.vsyncs > 0 : scope->frames.active > 0;
    return (struct sm_tally){count_of(scope, (enum sm_frame_count)metric->variant), known};
}

SM_FORMULA(per_10min)
{
    return (struct sm_tally){600 * count_of(scope, (enum sm_frame_count)metric->variant),
                             active_seconds(scope)};
}

SM_FORMULA(stutter)
{
    return (struct sm_tally){100 * sm_to_seconds(scope->frames.inside_janks),
                             active_seconds(scope)};
}

SM_FORMULA(dropped)
{
    return (struct sm_tally){count_of(scope, SM_COUNT_DROPPED),
                             scope->run->timeline.reported || scope->frames.vsyncs > 0};
}

SM_FORMULA(dropped_pct)
{
    struct sm_tally dropped = sm_formula_dropped(scope, metric);
    if (dropped.bottom <= 0)
        return (struct sm_tally){0};
    return (struct sm_tally){100 * dropped.top, dropped.top + count_of(scope, SM_COUNT_FRAMES)};
}

SM_FORMULA(slots)
{
    return (struct sm_tally){slots_in(scope, (enum sm_slot_kind)metric->variant),
                             scope->run->timeline.reported};
}

SM_FORMULA(latency_jank)
{
    return (struct sm_tally){count_of(scope, SM_COUNT_LATENCY_JANK),
                             count_of(scope, SM_COUNT_WITH_LAG) > 0};
}

/* As many as fit into the hole at the pace that led up to it. */
static double lost_in(const struct sm_timeline *timeline, struct sm_range hole)
{
    size_t after = sm_vector_first_at(&timeline->at, hole.from + 1);
    int64_t pace = after ? sm_judge_recent_pace(timeline, after - 1) : 0;
    if (!pace || hole.to == INT64_MAX)
        return 1;
    return fmax(round((double)(hole.to - hole.from) / (double)pace) - 1, 1);
}

SM_FORMULA(lost)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    struct sm_tally lost = {0, timeline->observed};
    SM_EACH_RANGE (range, scope) {
        size_t end = sm_vector_first_at(&timeline->pauses, range->to);
        for (size_t i = sm_vector_first_at(&timeline->pauses, range->from); i < end; i++) {
            const struct sm_pause *pause = &timeline->pauses.items[i];
            if (pause->reason == SM_PAUSE_LOST || pause->reason == SM_PAUSE_OFFLINE)
                lost.top += lost_in(timeline, pause->range);
        }
    }
    return lost;
}

/* How much of the time after the last frame the app or page was meant to draw. */
static int64_t unanswered(const struct sm_timeline *timeline, struct sm_range still)
{
    if (timeline->reported)
        return sm_timeline_slots(timeline, SM_SLOT_DROPPED, still) *
               sm_timeline_period(timeline, still.from);
    SM_EACH (pause, &timeline->pauses)
        if (pause->range.to > still.from)
            still.to = SM_MIN(still.to, pause->range.from);
    return still.to - still.from;
}

/* A frame time needs a second frame, so a freeze that outlasts the run would otherwise not show. */
SM_FORMULA(frozen)
{
    const struct sm_run *run = scope->run;
    size_t count = sm_vector_first_at(&run->timeline.at, run->range.to);
    if (!count || run->timeline.surface_idles ||
        !(run->timeline.flags.items[count - 1] & (SM_FRAME_CONTINUOUS | SM_FRAME_REPORTED)) ||
        strcmp(run->kind, "dump") == 0)
        return (struct sm_tally){0};
    struct sm_range still = {run->timeline.at.items[count - 1], run->range.to};
    bool at_end =
        run->ended && scope->range_count && scope->ranges[scope->range_count - 1].to > still.from;
    int64_t frozen = at_end ? unanswered(&run->timeline, still) : 0;
    return sm_tally_of(frozen > SM_IDLE_GAP ? sm_to_ms(frozen) : 0);
}

SM_FORMULA(render_time)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    struct sm_tally tally = {0};
    SM_EACH_RANGE (range, scope) {
        /* A dump's run begins when its first frame was shown, after that frame was wanted. */
        bool whole = range->from == scope->run->range.from && strcmp(scope->run->kind, "dump") == 0;
        size_t end = sm_vector_first_at(&timeline->renders, range->to);
        for (size_t i = whole ? 0 : sm_vector_first_at(&timeline->renders, range->from); i < end;
             i++) {
            const struct sm_render *render = &timeline->renders.items[i];
            double ms = metric->variant == SM_STAGES ? sm_to_ms(render->duration)
                                                     : render->stage_ms[metric->variant];
            tally = sm_tally_merge(SM_MERGE_RATIO, tally, sm_tally_of(ms));
        }
    }
    return tally;
}

static double main_frames_while_active(const struct sm_timeline *timeline, struct sm_range range)
{
    const __typeof__(timeline->slots[0]) *slots = &timeline->slots[SM_SLOT_MAIN_FRAME];
    double count = 0;
    size_t end = sm_vector_first_at(slots, range.to);
    for (size_t i = sm_vector_first_at(slots, range.from); i < end; i++) {
        size_t next = sm_vector_first_at(&timeline->at, slots->items[i] + 1);
        count += next < timeline->at.count &&
                 timeline->at.items[next] - sm_frame_time(timeline, next) <= slots->items[i];
    }
    return count;
}

/* What Choreographer calls skipped frames: vsyncs that passed before the UI thread answered. */
static double skipped_vsyncs(const struct sm_timeline *timeline, struct sm_range range)
{
    double skipped = 0;
    size_t end = sm_vector_first_at(&timeline->renders, range.to);
    for (size_t i = sm_vector_first_at(&timeline->renders, range.from); i < end; i++) {
        const struct sm_render *render = &timeline->renders.items[i];
        double period_ms = sm_to_ms(sm_timeline_period(timeline, render->intended));
        if (render->stage_ms[SM_STAGE_DELAY] > 0)
            skipped += floor(render->stage_ms[SM_STAGE_DELAY] / period_ms);
    }
    return skipped;
}

SM_FORMULA(main_thread_fps)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    if (timeline->reported && !scope->frames.active)
        return sm_tally_of(
            scope->range_count ? slots_in(scope, SM_SLOT_MAIN_FRAME) / seconds_in(scope) : NAN);
    bool window = 2 * count_of(scope, SM_COUNT_ON_DEMAND) > count_of(scope, SM_COUNT_FRAME_TIMES);
    if (!timeline->reported && !(window && scope->frames.vsyncs > 0))
        return (struct sm_tally){0};
    double answered = timeline->reported ? 0 : scope->frames.vsyncs;
    SM_EACH_RANGE (range, scope)
        answered += timeline->reported ? main_frames_while_active(timeline, *range)
                                       : -skipped_vsyncs(timeline, *range);
    return sm_tally_of(fmax(answered, 0) / active_seconds(scope));
}
