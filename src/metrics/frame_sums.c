#include "metrics/frame_sums.h"

#include "base/sorted.h"
#include "metrics/judge.h"

/* Telemetry's count: the frame time grew by 1 to 19 refresh periods, to the nearest one. */
static bool is_chromium_jank(int64_t time, int64_t previous, int64_t period)
{
    int64_t growth = time - previous;
    return 2 * previous >= period && 2 * growth >= period && 2 * growth < 39 * period;
}

static void add_frame_time(struct sm_frame_sums *sums, const struct sm_timeline *timeline,
                           size_t index, int64_t time)
{
    unsigned flags = timeline->flags.items[index];
    sums->count[SM_COUNT_FRAME_TIMES]++;
    sums->count[SM_COUNT_ON_DEMAND] += !(flags & (SM_FRAME_CONTINUOUS | SM_FRAME_REPORTED));
    sums->active += time;
    sums->longest = SM_MAX(sums->longest, time);
    if (flags & SM_FRAME_SMALL_JANK) {
        sums->count[SM_COUNT_SMALL_JANK]++;
        sums->count[SM_COUNT_JANK] += (flags & SM_FRAME_JANK) != 0;
        sums->count[SM_COUNT_BIG_JANK] += (flags & SM_FRAME_BIG_JANK) != 0;
        sums->inside_janks += flags & SM_FRAME_JANK ? time : 0;
    }
    int64_t period = sm_timeline_period(timeline, timeline->at.items[index]);
    if (!period)
        return;
    sums->vsyncs += (double)time / (double)period;
    sums->count[SM_COUNT_CHROMIUM_JANK] +=
        is_chromium_jank(time, sm_frame_time(timeline, index - 1), period);
    if (!timeline->reported && 2 * time > 3 * period)
        sums->count[SM_COUNT_DROPPED] += sm_judge_dropped(timeline, index, period);
}

void sm_frame_sums_add(struct sm_frame_sums *sums, const struct sm_timeline *timeline,
                       struct sm_range range)
{
    size_t end = sm_vector_first_at(&timeline->at, range.to);
    for (size_t i = sm_vector_first_at(&timeline->at, range.from); i < end; i++) {
        unsigned flags = timeline->flags.items[i];
        sums->count[SM_COUNT_FRAMES]++;
        sums->count[SM_COUNT_WITH_LAG] += (flags & SM_FRAME_HAS_LAG) != 0;
        sums->count[SM_COUNT_LATENCY_JANK] += (flags & SM_FRAME_LAG_CHANGED) != 0;
        int64_t time = sm_frame_time(timeline, i);
        if (time)
            add_frame_time(sums, timeline, i, time);
    }
    sums->count[SM_COUNT_DROPPED] += sm_timeline_slots(timeline, SM_SLOT_DROPPED, range);
}
