#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "metrics/formulas.h"

/* A positive float's bits are in the order of its value. */
union ordered {
    float ns;
    uint32_t bits;
};

/* The frame time that `rank` others do not exceed. It is selected by radix, a digit a pass, since
 * a sorted copy of a day's frames would take as much memory as the run itself. */
static float select_frame_time(const struct sm_scope *scope, int64_t rank)
{
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };
    const struct sm_timeline *timeline = &scope->run->timeline;
    uint64_t prefix = 0;
    for (int shift = 2 * DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        uint32_t counts[DIGITS] = {0};
        SM_EACH_RANGE (range, scope) {
            size_t end = sm_vector_first_at(&timeline->at, range->to);
            for (size_t i = sm_vector_first_at(&timeline->at, range->from); i < end; i++) {
                uint64_t leading = (union ordered){(float)sm_frame_time(timeline, i)}.bits;
                if (leading && leading >> (shift + DIGIT_BITS) == prefix)
                    counts[leading >> shift & (DIGITS - 1)]++;
            }
        }
        unsigned digit = 0;
        for (; digit < DIGITS - 1 && rank >= counts[digit]; digit++)
            rank -= counts[digit];
        prefix = prefix << DIGIT_BITS | digit;
    }
    return (union ordered){.bits = (uint32_t)prefix}.ns;
}

SM_FORMULA(percentile)
{
    int64_t count = scope->frames.count[SM_COUNT_FRAME_TIMES];
    int64_t nearest_rank = (count * metric->variant + 99) / 100;
    return sm_tally_of(count ? select_frame_time(scope, nearest_rank - 1) / 1e6 : NAN);
}

SM_FORMULA(low_fps)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    int64_t count = scope->frames.count[SM_COUNT_FRAME_TIMES];
    if (!count)
        return (struct sm_tally){0};
    int64_t slowest = (count + 99) / 100;
    float threshold = select_frame_time(scope, count - slowest);
    double sum = (double)slowest * threshold;
    SM_EACH_RANGE (range, scope) {
        size_t end = sm_vector_first_at(&timeline->at, range->to);
        for (size_t i = sm_vector_first_at(&timeline->at, range->from); i < end; i++) {
            double excess = (double)sm_frame_time(timeline, i) - threshold;
            sum += excess > 0 ? excess : 0;
        }
    }
    return sm_tally_of(1e9 * (double)slowest / sum);
}

struct seconds {
    double count, mean, squares; /* Welford's running variance */
    double pairs, drops;
};

/* Whole seconds that were mostly active. */
static struct seconds walk_seconds(const struct sm_scope *scope)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    struct seconds seconds = {0};
    if (!scope->frames.active)
        return seconds;
    SM_EACH_RANGE (range, scope) {
        double previous = NAN;
        for (int64_t from = range->from; from + SM_SECOND <= range->to; from += SM_SECOND) {
            struct sm_range second = {from, from + SM_SECOND};
            bool active = 2 * sm_timeline_active(timeline, second) >= SM_SECOND;
            double fps = active ? sm_timeline_fps(timeline, second) : NAN;
            seconds.pairs += !isnan(previous - fps);
            seconds.drops += previous - fps > 8;
            previous = fps;
            if (active) {
                double distance = fps - seconds.mean;
                seconds.mean += distance / ++seconds.count;
                seconds.squares += distance * (fps - seconds.mean);
            }
        }
    }
    return seconds;
}

SM_FORMULA(fps_drops)
{
    struct seconds seconds = walk_seconds(scope);
    return sm_tally_of(seconds.pairs > 0 ? seconds.drops : NAN);
}

SM_FORMULA(fps_variance)
{
    struct seconds seconds = walk_seconds(scope);
    return sm_tally_of(seconds.count > 1 ? seconds.squares / seconds.count : NAN);
}
