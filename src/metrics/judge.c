#include "metrics/judge.h"

#include "base/sorted.h"

/* One, two and three frames of film. */
#define SMALL_JANK (SM_SECOND / 24)
#define JANK (2 * SM_SECOND / 24)
#define BIG_JANK (3 * SM_SECOND / 24)

/* Steady drawing below about 8 fps, like a caret or a clock, is no animation. */
#define SLOWEST_CADENCE (130 * SM_MS)

/* However fast the display, Android gives an app this long for a frame, and itself the rest. */
#define APP_BUDGET (SM_SECOND / 60)
#define PIPELINE_BUDGET (50 * SM_MS)

enum { PIPELINE_PERIODS = 3 };

struct verdict {
    int64_t time; /* 0: idle */
    bool by_choice;
};

static int64_t gap_before(const struct sm_timeline *timeline, size_t index)
{
    const int64_t *at = timeline->at.items;
    return index && index < timeline->at.count ? at[index] - at[index - 1] : 0;
}

static bool keeps_pace(int64_t gap, int64_t neighbour, int64_t period)
{
    return 2 * neighbour > 3 * period && 4 * llabs(gap - neighbour) <= 5 * period;
}

static bool is_in_rhythm(const struct sm_timeline *timeline, size_t index, int64_t period)
{
    int64_t gap = gap_before(timeline, index);
    return keeps_pace(gap, gap_before(timeline, index - 1), period) ||
           keeps_pace(gap, gap_before(timeline, index + 1), period);
}

/* Nothing held the frame up: the gap is idle, unless it is the app's own cadence. */
static struct verdict judge_unhindered(const struct sm_timeline *timeline, size_t index,
                                       int64_t period)
{
    int64_t gap = gap_before(timeline, index);
    bool steady =
        2 * gap < 5 * period || (gap <= SLOWEST_CADENCE && is_in_rhythm(timeline, index, period));
    return (struct verdict){steady ? gap : 0, steady};
}

static int64_t vsync_of(const struct sm_timeline *timeline, size_t index, int64_t period)
{
    int64_t at = timeline->at.items[index];
    size_t found = sm_vector_first_at(&timeline->vsyncs, at);
    bool known = found < timeline->vsyncs.count && timeline->vsyncs.items[found].at == at;
    return known ? timeline->vsyncs.items[found].value : at - period;
}

static struct verdict judge_page(const struct sm_timeline *timeline, size_t index, int64_t period)
{
    const __typeof__(timeline->slots[0]) *slots = &timeline->slots[SM_SLOT_DROPPED];
    int64_t dropped = (int64_t)sm_vector_first_at(slots, vsync_of(timeline, index, period) + 1) -
                      (int64_t)sm_vector_first_at(slots, vsync_of(timeline, index - 1, period) + 1);
    if (dropped <= 0)
        return judge_unhindered(timeline, index, period);
    int64_t gap = gap_before(timeline, index);
    int64_t stalled = (dropped + 1) * period;
    return (struct verdict){2 * (gap - stalled) < 5 * period ? gap : stalled, false};
}

static struct verdict judge_window(const struct sm_timeline *timeline, size_t index, int64_t period)
{
    int64_t gap = gap_before(timeline, index);
    const struct sm_render *render =
        period && 2 * gap >= 5 * period ? sm_timeline_render(timeline, index) : NULL;
    if (!render)
        return (struct verdict){gap <= SM_IDLE_GAP ? gap : 0, false};

    /* Held up in the app, or after it, in the compositor. */
    int64_t in_app = (render->duration + period - 1) / period * period;
    int64_t overall = timeline->at.items[index] - render->intended;
    int64_t stalled = SM_MAX(in_app, overall - PIPELINE_PERIODS * period);
    if (stalled <= period || (render->duration <= APP_BUDGET && overall <= PIPELINE_BUDGET))
        return judge_unhindered(timeline, index, period);
    return (struct verdict){gap - stalled <= PIPELINE_PERIODS * period ? gap : stalled, false};
}

static struct verdict judge_surface(const struct sm_timeline *timeline, size_t index)
{
    int64_t gap = gap_before(timeline, index);
    if (timeline->flags.items[index] & SM_FRAME_NEW_LAYER)
        return (struct verdict){0};
    if (!timeline->surface_idles || gap <= SLOWEST_CADENCE)
        return (struct verdict){gap, false};
    int64_t period = sm_timeline_period(timeline, timeline->at.items[index]);
    bool idle = gap > SM_IDLE_GAP || is_in_rhythm(timeline, index, period);
    return (struct verdict){idle ? 0 : gap, false};
}

static struct verdict judge_gap(const struct sm_timeline *timeline, size_t index)
{
    unsigned flags = timeline->flags.items[index];
    if ((flags | timeline->flags.items[index - 1]) & SM_FRAME_CONTINUOUS)
        return judge_surface(timeline, index);
    int64_t period = sm_timeline_period(timeline, timeline->at.items[index]);
    return flags & SM_FRAME_REPORTED && period ? judge_page(timeline, index, period)
                                               : judge_window(timeline, index, period);
}

int64_t sm_judge_recent_pace(const struct sm_timeline *timeline, size_t index)
{
    int64_t sum = 0;
    int64_t count = 0;
    for (size_t i = index; i && count < 3 && timeline->flags.items[i] & SM_FRAME_WHOLE_GAP; i--) {
        int64_t time = sm_frame_time(timeline, i - 1);
        sum += time;
        count += time != 0;
    }
    int64_t period = sm_timeline_period(timeline, timeline->at.items[index]);
    if (period)
        return (sum + (3 - count) * period) / 3;
    return count ? sum / count : 0;
}

static unsigned grade(const struct sm_timeline *timeline, size_t index, int64_t time)
{
    int64_t pace = time > SMALL_JANK ? sm_judge_recent_pace(timeline, index) : 0;
    if (!pace || time <= 2 * pace)
        return 0;
    return SM_FRAME_SMALL_JANK | (time > JANK ? SM_FRAME_JANK : 0) |
           (time > BIG_JANK ? SM_FRAME_BIG_JANK : 0);
}

void sm_judge_frames(struct sm_timeline *timeline, size_t first)
{
    if (first >= timeline->at.count)
        return;
    /* A verdict looks one gap ahead. */
    first = SM_MAX(first, 2) - 1;
    const int64_t *at = timeline->at.items;
    timeline->stalls.count = sm_vector_first_at(&timeline->stalls, at[first - 1] + 1);
    size_t pause = 0;
    int64_t paused_until = INT64_MIN;
    for (size_t i = first; i < timeline->at.count; i++) {
        for (; pause < timeline->pauses.count && timeline->pauses.items[pause].range.from < at[i];
             pause++)
            paused_until = SM_MAX(paused_until, timeline->pauses.items[pause].range.to);
        uint16_t *flags = &timeline->flags.items[i];
        *flags &= SM_FRAME_OBSERVED;
        struct verdict verdict =
            paused_until > at[i - 1] ? (struct verdict){0} : judge_gap(timeline, i);
        if (!verdict.time)
            continue;
        bool whole = verdict.time == at[i] - at[i - 1];
        *flags |= whole ? SM_FRAME_WHOLE_GAP : SM_FRAME_PART_OF_GAP;
        if (!whole)
            sm_vector_push(&timeline->stalls, (struct sm_timed){at[i], verdict.time});
        *flags |= verdict.by_choice ? SM_FRAME_BY_CHOICE : grade(timeline, i, verdict.time);
    }
}

/* In half periods: the median of the sums of two adjacent frame times, which makes film's 3:2
 * pattern a steady 5. */
static int64_t cadence_around(const struct sm_timeline *timeline, size_t first, size_t last,
                              int64_t period)
{
    enum { BINS = 64 };
    int counts[BINS] = {0};
    int pairs = 0;
    for (size_t i = first + 1; i <= last; i++) {
        int64_t a = sm_frame_time(timeline, i - 1);
        int64_t b = sm_frame_time(timeline, i);
        if (a && b) {
            counts[SM_MIN((a + b + period / 2) / period, BINS - 1)]++;
            pairs++;
        }
    }
    int bin = 0;
    for (int seen = counts[0]; 2 * seen < pairs; seen += counts[bin])
        bin++;
    /* An app that often makes consecutive vsyncs is aiming at all of them. */
    return bin < 4 ? 2 : bin;
}

int64_t sm_judge_dropped(const struct sm_timeline *timeline, size_t index, int64_t period)
{
    enum { REACH = 15 };
    int64_t time = sm_frame_time(timeline, index);
    if (2 * time <= 3 * period || timeline->flags.items[index] & SM_FRAME_BY_CHOICE)
        return 0;
    size_t first = index - SM_MIN(index, REACH);
    size_t last = SM_MIN(index + REACH, timeline->at.count - 1);
    /* A shortcut for apps that run below the display's rate all day. */
    int64_t mean = (timeline->at.items[last] - timeline->at.items[first]) / (2 * REACH);
    if (8 * llabs(time - mean) < period &&
        2 * llabs(time - gap_before(timeline, index - 1)) < period)
        return 0;

    int64_t cadence = cadence_around(timeline, first, last, period);
    int64_t periods = (time + period / 2) / period;
    if (periods <= (cadence + 1) / 2)
        return 0;
    return SM_MAX((4 * periods + cadence - 1) / (2 * cadence) - 1, 1);
}
