#include "metrics/timeline.h"

#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "metrics/judge.h"

/* No display is slower than 1 Hz or faster than 2,000 Hz. */
static bool is_period(int64_t period)
{
    return period >= SM_MS / 2 && period <= SM_SECOND;
}

static void judge_again_from(struct sm_timeline *timeline, int64_t time)
{
    timeline->unjudged_from = SM_MIN(timeline->unjudged_from, time);
}

static bool has_frame(const struct sm_timeline *timeline, int64_t at)
{
    return timeline->at.count && at <= sm_vector_last(&timeline->at) &&
           timeline->at.items[sm_vector_first_at(&timeline->at, at)] == at;
}

/* Merges from the back: a batch mostly follows all that is there, or overlaps the last few. */
static void merge_frames(struct sm_timeline *timeline, const struct sm_timed *batch, size_t count)
{
    size_t old = timeline->at.count;
    sm_vector_reserve(&timeline->at, old + count);
    sm_vector_reserve(&timeline->flags, old + count);
    timeline->at.count = timeline->flags.count = old + count;
    int64_t *at = timeline->at.items;
    uint16_t *flags = timeline->flags.items;
    while (count) {
        size_t place = old + count - 1;
        if (old && at[old - 1] > batch[count - 1].at) {
            at[place] = at[--old];
            flags[place] = flags[old];
        } else {
            at[place] = batch[--count].at;
            flags[place] = (uint16_t)batch[count].value;
        }
    }
}

static unsigned lag_flags(struct sm_timeline *timeline, int64_t lag, int64_t period)
{
    if (!period)
        return 0;
    int64_t periods = lag > 0 ? (lag - 1) / period + 1 : lag / period;
    bool changed = timeline->layer && periods != timeline->lag_periods;
    timeline->lag_periods = periods;
    return SM_FRAME_HAS_LAG | (changed ? SM_FRAME_LAG_CHANGED : 0);
}

static unsigned layer_flag(struct sm_timeline *timeline, const char *layer)
{
    if (timeline->layer && sm_text_is(sm_text_of(layer), timeline->layer))
        return 0;
    free(timeline->layer);
    timeline->layer = sm_strdup(layer);
    return SM_FRAME_NEW_LAYER;
}

static void add_frames(struct sm_timeline *timeline, const struct sm_record *record,
                       int64_t not_before)
{
    static const unsigned drawing_flags[] = {
        [SM_DRAWING_CONTINUOUS] = SM_FRAME_CONTINUOUS, [SM_DRAWING_REPORTED] = SM_FRAME_REPORTED};
    struct sm_ints times = record->frames.at;
    timeline->observed = true;
    timeline->reported |= record->frames.drawing == SM_DRAWING_REPORTED;
    int64_t period = timeline->periods.count ? sm_vector_last(&timeline->periods).value : 0;
    if (is_period(record->frames.period) && record->frames.period != period) {
        period = record->frames.period;
        struct sm_timed change = {times.count ? times.items[0] : record->t, period};
        if (timeline->periods.count)
            change.at = SM_MAX(change.at, sm_vector_last(&timeline->periods).at);
        sm_vector_push(&timeline->periods, change);
    }

    SM_VECTOR(struct sm_timed) batch = {0};
    sm_vector_reserve(&batch, times.count);
    for (size_t i = 0; i < times.count; i++) {
        int64_t at = times.items[i];
        if (at < not_before || at - not_before > SM_DURATION_MAX || has_frame(timeline, at) ||
            (batch.count && at <= sm_vector_last(&batch).at))
            continue;
        unsigned flags = drawing_flags[record->frames.drawing];
        if (i < record->frames.lag.count)
            flags |= lag_flags(timeline, record->frames.lag.items[i], period);
        if (!batch.count)
            flags |= layer_flag(timeline, record->frames.layer);
        if (i < record->frames.vsync.count)
            sm_vector_push(&timeline->vsyncs, (struct sm_timed){at, record->frames.vsync.items[i]});
        batch.items[batch.count++] = (struct sm_timed){at, flags};
    }
    if (batch.count)
        judge_again_from(timeline, batch.items[0].at);
    merge_frames(timeline, batch.items, batch.count);
    sm_vector_destroy(&batch);
}

static void add_renders(struct sm_timeline *timeline, const struct sm_record *record)
{
    const struct sm_ints *stages = record->renders.stages;
    size_t count = 0;
    for (size_t stage = 0; stage < SM_STAGES; stage++)
        count = SM_MAX(count, stages[stage].count);
    for (size_t i = 0; i < count; i++) {
        struct sm_render render = {.intended = record->t,
                                   .timed = i < record->renders.intended.count};
        if (render.timed)
            render.intended = record->renders.intended.items[i];
        for (size_t stage = 0; stage < SM_STAGES; stage++) {
            int64_t spent = i < stages[stage].count ? stages[stage].items[i] : 0;
            spent = SM_MIN(SM_MAX(spent, 0), SM_HOUR);
            render.duration += spent;
            render.stage_ms[stage] = i < stages[stage].count ? (float)sm_to_ms(spent) : NAN;
        }
        sm_vector_push(&timeline->renders, render);
        judge_again_from(timeline, render.intended);
    }
}

void sm_timeline_add(struct sm_timeline *timeline, const struct sm_record *record,
                     int64_t not_before)
{
    if (record->type == SM_RECORD_FRAMES) {
        add_frames(timeline, record, not_before);
    } else if (record->type == SM_RECORD_RENDERS) {
        add_renders(timeline, record);
    } else if (record->type == SM_RECORD_SLOTS) {
        SM_EACH (at, &record->slots.at) {
            sm_vector_push(&timeline->slots[record->slots.kind], *at);
            judge_again_from(timeline, *at);
        }
    } else if (record->type == SM_RECORD_PAUSE) {
        struct sm_range range = {record->t, SM_MAX(record->pause.until, record->t)};
        sm_vector_push(&timeline->pauses,
                       (struct sm_pause){range, record->pause.reason, !record->pause.until});
        judge_again_from(timeline, record->t);
    }
}

void sm_timeline_let_surface_idle(struct sm_timeline *timeline)
{
    timeline->surface_idles = true;
    judge_again_from(timeline, INT64_MIN);
}

void sm_timeline_settle(struct sm_timeline *timeline)
{
    sm_vector_sort(&timeline->vsyncs);
    sm_vector_sort(&timeline->renders);
    sm_vector_sort(&timeline->pauses);
    for (size_t kind = 0; kind < SM_SLOT_KINDS; kind++)
        sm_vector_sort(&timeline->slots[kind]);
    SM_EACH (pause, &timeline->pauses) {
        if (!pause->until_next_frame)
            continue;
        size_t next = sm_vector_first_at(&timeline->at, pause->range.from + 1);
        pause->range.to = next < timeline->at.count ? timeline->at.items[next] : INT64_MAX;
    }
    sm_judge_frames(timeline, sm_vector_first_at(&timeline->at, timeline->unjudged_from));
    timeline->unjudged_from = INT64_MAX;
}

int64_t sm_timeline_forget(struct sm_timeline *timeline, int64_t time)
{
    /* The last of the old frames stays, as the start of the next one's gap. */
    size_t old = sm_vector_first_at(&timeline->at, time);
    if (!old)
        return 0;
    int64_t janks = 0;
    for (size_t i = 0; i < old; i++)
        janks += (timeline->flags.items[i] & SM_FRAME_JANK) != 0;
    sm_vector_drop(&timeline->at, old - 1);
    sm_vector_drop(&timeline->flags, old - 1);
    timeline->flags.items[0] &= SM_FRAME_OBSERVED;
    time = timeline->at.items[0];
    sm_vector_drop(&timeline->stalls, sm_vector_first_at(&timeline->stalls, time));
    sm_vector_drop(&timeline->renders, sm_vector_first_at(&timeline->renders, time));
    return janks;
}

void sm_timeline_destroy(struct sm_timeline *timeline)
{
    sm_vector_destroy(&timeline->at);
    sm_vector_destroy(&timeline->flags);
    sm_vector_destroy(&timeline->stalls);
    sm_vector_destroy(&timeline->periods);
    sm_vector_destroy(&timeline->vsyncs);
    sm_vector_destroy(&timeline->renders);
    sm_vector_destroy(&timeline->pauses);
    for (size_t kind = 0; kind < SM_SLOT_KINDS; kind++)
        sm_vector_destroy(&timeline->slots[kind]);
    free(timeline->layer);
}

int64_t sm_timeline_stall(const struct sm_timeline *timeline, int64_t at)
{
    return timeline->stalls.items[sm_vector_first_at(&timeline->stalls, at)].value;
}

int64_t sm_timeline_period(const struct sm_timeline *timeline, int64_t at)
{
    if (timeline->periods.count < 2)
        return timeline->periods.count ? timeline->periods.items[0].value : 0;
    size_t next = sm_vector_first_at(&timeline->periods, at + 1);
    return timeline->periods.items[next ? next - 1 : 0].value;
}

int64_t sm_timeline_slots(const struct sm_timeline *timeline, enum sm_slot_kind kind,
                          struct sm_range range)
{
    return (int64_t)(sm_vector_first_at(&timeline->slots[kind], range.to) -
                     sm_vector_first_at(&timeline->slots[kind], range.from));
}

/* A frame that was finished before the previous one was shown would have followed it at once, so
 * the frame that ends a gap is the first to finish after the gap began. */
const struct sm_render *sm_timeline_render(const struct sm_timeline *timeline, size_t index)
{
    enum { FRAMES_IN_FLIGHT = 8 };
    int64_t shown = timeline->at.items[index];
    int64_t period = sm_timeline_period(timeline, shown);
    int64_t previous = index ? timeline->at.items[index - 1] : shown - 3 * period;
    size_t next = sm_vector_first_at(&timeline->renders, previous);
    for (size_t i = next - SM_MIN(next, FRAMES_IN_FLIGHT); i < timeline->renders.count; i++) {
        const struct sm_render *render = &timeline->renders.items[i];
        int64_t finished = render->intended + render->duration;
        if (!render->timed || render->intended >= shown)
            break;
        if (finished > previous)
            return finished <= shown + period ? render : NULL;
    }
    return NULL;
}

struct sm_pace sm_timeline_pace(const struct sm_timeline *timeline, struct sm_range second)
{
    int64_t active = 0;
    int64_t whole = 0;  /* frame times that lie wholly in the second */
    double shares = 0;  /* of those that lie partly in it */
    int64_t ending = 0; /* of those, the one that ends in it */
    for (size_t i = sm_vector_first_at(&timeline->at, second.from); i < timeline->at.count; i++) {
        int64_t at = timeline->at.items[i];
        int64_t time = sm_frame_time(timeline, i);
        if (at - time >= second.from && at < second.to) {
            active += time;
            whole += time != 0;
            continue;
        }
        int64_t inside = sm_range_overlap((struct sm_range){at - time, at}, second);
        active += inside;
        shares += inside ? (double)inside / (double)time : 0;
        if (at >= second.to)
            break;
        ending++;
    }
    /* Counting whole frames in a sliver of activity would give absurd rates. */
    double frames = (double)whole + (active == second.to - second.from ? (double)ending : shares);
    return (struct sm_pace){active ? frames / sm_to_seconds(active) : NAN, active};
}
