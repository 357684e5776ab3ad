#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "metrics/formulas.h"

/* A positive float's bits are in the order of its value. */
union ordered {
    float ns;
    uint32_t bits;
};

/* The percentiles that the table names, then the fastest of the slowest 1%. */
static const int percents[] = {50, 90, 99};
enum { LOW = SM_COUNT(percents), RANKS, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* The search for the frame time that `rank` others do not exceed. */
struct search {
    int64_t rank;    /* among those that begin with `prefix` */
    uint32_t prefix; /* the digits found so far */
};

/* How often each digit follows a prefix. */
struct census {
    uint32_t prefix;
    uint32_t counts[DIGITS];
};

static void count_digits(const struct sm_scope *scope, int shift, struct census *censuses,
                         size_t count)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    SM_EACH_RANGE (range, scope) {
        size_t end = sm_vector_first_at(&timeline->at, range->to);
        for (size_t i = sm_vector_first_at(&timeline->at, range->from); i < end; i++) {
            int64_t time = sm_frame_time(timeline, i);
            uint32_t digits = (union ordered){(float)time}.bits >> shift;
            /* Jitter makes a branch here unpredictable, and adding 0 is cheaper. */
            for (size_t k = 0; time && k < count; k++)
                censuses[k].counts[digits % DIGITS] += digits >> DIGIT_BITS == censuses[k].prefix;
        }
    }
}

static void take_digit(struct search *search, const uint32_t *counts)
{
    unsigned digit = 0;
    for (; digit < DIGITS - 1 && search->rank >= counts[digit]; digit++)
        search->rank -= counts[digit];
    search->prefix = search->prefix << DIGIT_BITS | digit;
}

/* By radix, a digit a pass, since a sorted copy of a day's frames would take as much memory as the
 * run itself. Searches that have come the same way share their counting. */
static void select_frame_times(const struct sm_scope *scope, const int64_t ranks[RANKS],
                               float found[RANKS])
{
    struct search searches[RANKS];
    for (size_t k = 0; k < RANKS; k++)
        searches[k] = (struct search){ranks[k]};
    for (int shift = 2 * DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        struct census censuses[RANKS];
        size_t shared[RANKS], count = 0;
        for (size_t k = 0; k < RANKS; k++) {
            if (!k || searches[k].prefix != searches[k - 1].prefix)
                censuses[count++] = (struct census){searches[k].prefix};
            shared[k] = count - 1;
        }
        count_digits(scope, shift, censuses, count);
        for (size_t k = 0; k < RANKS; k++)
            take_digit(&searches[k], censuses[shared[k]].counts);
    }
    for (size_t k = 0; k < RANKS; k++)
        found[k] = (union ordered){.bits = searches[k].prefix}.ns;
}

static double excess_over(const struct sm_scope *scope, float threshold)
{
    const struct sm_timeline *timeline = &scope->run->timeline;
    double sum = 0;
    SM_EACH_RANGE (range, scope) {
        size_t end = sm_vector_first_at(&timeline->at, range->to);
        for (size_t i = sm_vector_first_at(&timeline->at, range->from); i < end; i++)
            if ((double)sm_frame_time(timeline, i) > threshold)
                sum += (double)sm_frame_time(timeline, i) - threshold;
    }
    return sum;
}

static void rank_frames(struct sm_distribution *out, const struct sm_scope *scope)
{
    int64_t count = scope->frames.count[SM_COUNT_FRAME_TIMES];
    int64_t slowest = (count + 99) / 100;
    int64_t ranks[RANKS] = {[LOW] = count - slowest};
    for (size_t k = 0; k < LOW; k++)
        ranks[k] = (count * percents[k] + 99) / 100 - 1;
    float found[RANKS];
    select_frame_times(scope, ranks, found);
    for (size_t k = 0; k < LOW; k++)
        out->percentile_ms[k] = found[k] / 1e6;
    double sum = (double)slowest * found[LOW] + excess_over(scope, found[LOW]);
    out->low_fps = 1e9 * (double)slowest / sum;
}

/* Whole seconds that were mostly active. */
static void walk_seconds(struct sm_distribution *out, const struct sm_scope *scope)
{
    double count = 0, mean = 0, squares = 0; /* Welford's running variance */
    double pairs = 0, drops = 0;
    SM_EACH_RANGE (range, scope) {
        double previous = NAN;
        for (int64_t from = range->from; from + SM_SECOND <= range->to; from += SM_SECOND) {
            struct sm_pace pace =
                sm_timeline_pace(&scope->run->timeline, (struct sm_range){from, from + SM_SECOND});
            double fps = 2 * pace.active >= SM_SECOND ? pace.fps : NAN;
            pairs += !isnan(previous - fps);
            drops += previous - fps > 8;
            previous = fps;
            if (!isnan(fps)) {
                double distance = fps - mean;
                mean += distance / ++count;
                squares += distance * (fps - mean);
            }
        }
    }
    out->fps_drops = pairs > 0 ? drops : NAN;
    out->fps_variance = count > 1 ? squares / count : NAN;
}

struct sm_distribution sm_distribution_of(const struct sm_scope *scope)
{
    if (scope->distribution)
        return *scope->distribution;
    struct sm_distribution distribution = {{NAN, NAN, NAN}, NAN, NAN, NAN};
    if (scope->frames.active) {
        rank_frames(&distribution, scope);
        walk_seconds(&distribution, scope);
    }
    return distribution;
}

SM_FORMULA(percentile)
{
    for (size_t k = 0; k < LOW; k++)
        if (percents[k] == metric->variant)
            return sm_tally_of(sm_distribution_of(scope).percentile_ms[k]);
    return (struct sm_tally){0};
}

SM_FORMULA(low_fps)
{
    return sm_tally_of(sm_distribution_of(scope).low_fps);
}

SM_FORMULA(fps_drops)
{
    return sm_tally_of(sm_distribution_of(scope).fps_drops);
}

SM_FORMULA(fps_variance)
{
    return sm_tally_of(sm_distribution_of(scope).fps_variance);
}
