#include "metrics/frame_sums.h"

#include "base/sorted.h"
#include "metrics/judge.h"

/* Telemetry's count: the frame time grew by 1 to 19 refresh periods, to the nearest one. */
static bool is_chromium_jank(int64_t time, int64_t previous, int64_t period)
{
    int64_t growth = time - previous;
    return 2 * growth >= period && 2 * previous >= period && 2 * growth < 39 * period;
}

static void add_jank(struct sm_frame_sums *sums, unsigned flags, int64_t time)
{
    sums->count[SM_COUNT_SMALL_JANK]++;
    sums->count[SM_COUNT_JANK] += (flags & SM_FRAME_JANK) != 0;
    sums->count[SM_COUNT_BIG_JANK] += (flags & SM_FRAME_BIG_JANK) != 0;
    sums->inside_janks += flags & SM_FRAME_JANK ? time : 0;
}

/* Frames that were shown at one refresh period, which is 0 if unknown. */
static void add_frames(struct sm_frame_sums *sums, const struct sm_timeline *timeline, size_t first,
                       size_t end, int64_t period)
{
    int64_t active = 0, timed = 0, on_demand = 0, with_lag = 0, lag_changes = 0;
    int64_t previous = first && first < end ? sm_frame_time(timeline, first - 1) : 0;
    for (size_t i = first; i < end; i++) {
        unsigned flags = timeline->flags.items[i];
        int64_t time = sm_frame_time(timeline, i);
        with_lag += (flags & SM_FRAME_HAS_LAG) != 0;
        lag_changes += (flags & SM_FRAME_LAG_CHANGED) != 0;
        timed += time != 0;
        on_demand += time && !(flags & (SM_FRAME_CONTINUOUS | SM_FRAME_REPORTED));
        active += time;
        if (time > sums->longest)
            sums->longest = time;
        if (flags & SM_FRAME_SMALL_JANK)
            add_jank(sums, flags, time);
        if (is_chromium_jank(time, previous, period))
            sums->count[SM_COUNT_CHROMIUM_JANK]++;
        if (2 * time > 3 * period && period && !timeline->reported)
            sums->count[SM_COUNT_DROPPED] += sm_judge_dropped(timeline, i, period);
        previous = time;
    }
    sums->count[SM_COUNT_FRAMES] += (int64_t)(end - first);
    sums->count[SM_COUNT_FRAME_TIMES] += timed;
    sums->count[SM_COUNT_ON_DEMAND] += on_demand;
    sums->count[SM_COUNT_WITH_LAG] += with_lag;
    sums->count[SM_COUNT_LATENCY_JANK] += lag_changes;
    sums->active += active;
    sums->vsyncs += period ? (double)active / (double)period : 0;
}

void sm_frame_sums_add(struct sm_frame_sums *sums, const struct sm_timeline *timeline,
                       struct sm_range range)
{
    for (int64_t from = range.from, to; from < range.to; from = to) {
        size_t change = sm_vector_first_at(&timeline->periods, from + 1);
        to = change < timeline->periods.count ? SM_MIN(timeline->periods.items[change].at, range.to)
                                              : range.to;
        add_frames(sums, timeline, sm_vector_first_at(&timeline->at, from),
                   sm_vector_first_at(&timeline->at, to), sm_timeline_period(timeline, from));
    }
    sums->count[SM_COUNT_DROPPED] += sm_timeline_slots(timeline, SM_SLOT_DROPPED, range);
}
