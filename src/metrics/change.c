/* Westfall and Young's step-down permutation test. The runs are dealt to the two sides at random,
 * all metrics of a run together, and a change is real if chance rarely gives any metric as clear a
 * one. That assumes no distribution, and charges nothing for metrics that move together. */

#include "metrics/change.h"

#include <math.h>

#include "base/random.h"

enum {
    DEALS = 4000,
    DEALS_AS_CLEAR_MAX = DEALS / 100,
    FEWEST_ARRANGEMENTS = 200, /* with fewer, even a perfect split comes up too often */
};

struct moments {
    double count, sum, squares;
};

struct test {
    struct sm_change *change;
    double *values; /* base then new, less `centre` for the sake of precision */
    double centre;
    struct moments all;
    const size_t *deal; /* its family's: run numbers, of which the first make up the base */
    double observed;    /* t, positive for worse */
    int as_clear;
};

const char *sm_verdict_label(enum sm_verdict verdict, enum sm_language language)
{
    static const char *const labels[SM_VERDICTS][SM_LANGUAGES] = {{"no change", "无变化"},
                                                                  {"better", "变好"},
                                                                  {"worse", "变差"},
                                                                  {"too few runs", "运行次数不足"}};
    return labels[verdict][language];
}

bool sm_runs_suffice(size_t base, size_t next)
{
    double arrangements = 1;
    for (size_t i = 1; i <= SM_MIN(base, next) && arrangements < FEWEST_ARRANGEMENTS; i++)
        arrangements = arrangements * (double)(SM_MAX(base, next) + i) / (double)i;
    return SM_MIN(base, next) >= 2 && arrangements >= FEWEST_ARRANGEMENTS;
}

static double largest_trifle(double base, double threshold, double negligible)
{
    return fmax(negligible, threshold * fabs(base));
}

bool sm_change_matters(double from, double to, double threshold, double negligible)
{
    return fabs(to - from) > largest_trifle(from, threshold, negligible);
}

static void add_to(struct moments *moments, double value)
{
    if (isnan(value))
        return;
    moments->count++;
    moments->sum += value;
    moments->squares += value * value;
}

/* The highest run of all (with `sign` -1, the lowest) is wild if it lies further from the next of
 * its side than three times the span of that side's others. It then counts as that neighbour. */
static void tame_wild_run(double *values, size_t base, size_t total, double sign)
{
    size_t extreme = 0;
    for (size_t i = 1; i < total; i++)
        if (isnan(values[extreme]) || sign * values[i] > sign * values[extreme])
            extreme = i;
    double nearest = -INFINITY;
    double furthest = INFINITY;
    size_t others = 0;
    for (size_t i = 0; i < total; i++) {
        if (i == extreme || isnan(values[i]))
            continue;
        if (values[i] == values[extreme])
            return;
        if ((i < base) == (extreme < base)) {
            nearest = fmax(nearest, sign * values[i]);
            furthest = fmin(furthest, sign * values[i]);
            others++;
        }
    }
    if (others + 1 >= SM_FEWEST_RUNS && sign * values[extreme] - nearest > 3 * (nearest - furthest))
        values[extreme] = sign * nearest;
}

struct split {
    double count[SM_SIDES], mean[SM_SIDES];
    double variance; /* of one run, pooled */
    double error;    /* standard, of the difference */
};

static struct split split_of(const struct test *test)
{
    struct moments base = {0};
    for (size_t i = 0; i < test->change->count[SM_BASE]; i++)
        add_to(&base, test->values[test->deal[i]]);
    double n = base.count;
    double m = test->all.count - n;
    double rest = test->all.sum - base.sum;
    double variance =
        fmax(test->all.squares - base.sum * base.sum / n - rest * rest / m, 0) / (n + m - 2);
    return (struct split){{n, m},
                          {test->centre + base.sum / n, test->centre + rest / m},
                          variance,
                          sqrt(variance * (1 / n + 1 / m))};
}

/* Student's t, positive for worse. It fades to 0 as the change nears the size that does not matter,
 * so metrics that are steady take nothing from the sensitivity of the others. */
static double clarity(const struct test *test, double threshold)
{
    struct split split = split_of(test);
    double difference = split.mean[SM_NEW] - split.mean[SM_BASE];
    double bar = largest_trifle(split.mean[SM_BASE], threshold, test->change->negligible);
    if (split.count[SM_BASE] < 2 || split.count[SM_NEW] < 2 || fabs(difference) <= bar)
        return 0;
    double t = difference / fmax(split.error, fabs(difference) / 1000);
    t *= fabs(difference) < 1.4 * bar ? (fabs(difference) - bar) / (0.4 * bar) : 1;
    return test->change->better == SM_BETTER_HIGHER ? -t : t;
}

/* The 97.5th percentile, by Cornish and Fisher's series. */
static double student_quantile(double freedom)
{
    static const double exact[] = {12.706, 4.303, 3.182};
    if (freedom <= 3)
        return exact[(int)freedom - 1];
    return 1.95996 +
           (2.37227 + (2.8225 + (2.55585 + 1.58953 / freedom) / freedom) / freedom) / freedom;
}

static void describe(struct test *test, double threshold)
{
    struct sm_change *change = test->change;
    struct split split = split_of(test);
    double freedom = split.count[SM_BASE] + split.count[SM_NEW] - 2;
    double difference = split.mean[SM_NEW] - split.mean[SM_BASE];
    double margin = freedom >= 1 ? student_quantile(freedom) * split.error : NAN;
    memcpy(change->mean, split.mean, sizeof change->mean);
    change->low = difference - margin;
    change->high = difference + margin;

    bool enough = sm_runs_suffice((size_t)split.count[SM_BASE], (size_t)split.count[SM_NEW]);
    double t = clarity(test, threshold);
    test->observed = enough ? t : 0;
    /* Until the test says otherwise, a large move that is more than the usual noise is undecided.
     */
    change->verdict = !enough || fabs(t) >= 2 ? SM_TOO_FEW_RUNS : SM_NO_CHANGE;
    /* Four and a half standard errors clear the bar among dozens of metrics. */
    double to_clear = t != 0 ? ceil(2 * 4.5 * 4.5 * split.variance / (difference * difference)) : 0;
    double fewest = enough ? fmin(split.count[SM_BASE], split.count[SM_NEW]) + 1 : SM_FEWEST_RUNS;
    change->runs_needed = (int)(fabs(t) >= 2 ? fmax(fewest, to_clear) : fewest);
}

static struct test new_test(struct sm_change *change)
{
    size_t base = change->count[SM_BASE];
    size_t total = base + change->count[SM_NEW];
    struct test test = {.change = change, .values = sm_alloc(total, sizeof(double)), .centre = NAN};
    for (size_t i = 0; i < total; i++) {
        double value = i < base ? change->values[SM_BASE][i] : change->values[SM_NEW][i - base];
        test.centre = isnan(test.centre) ? value : test.centre;
        test.values[i] = value - test.centre;
    }
    /* Twice, since each side may have one. */
    for (int pass = 0; pass < 2; pass++) {
        tame_wild_run(test.values, base, total, 1);
        tame_wild_run(test.values, base, total, -1);
    }
    for (size_t i = 0; i < total; i++)
        add_to(&test.all, test.values[i]);
    return test;
}

struct deal {
    size_t *runs;
    size_t count;
};

static void shuffle(struct deal deal, uint64_t *seed)
{
    for (size_t i = deal.count; i > 1; i--) {
        size_t other = sm_random(seed) % i;
        size_t run = deal.runs[other];
        deal.runs[other] = deal.runs[i - 1];
        deal.runs[i - 1] = run;
    }
}

static int by_observed(const void *left, const void *right)
{
    const struct test *a = left;
    const struct test *b = right;
    return (a->observed > b->observed) - (a->observed < b->observed);
}

/* Finds the real changes in one direction, among tests that are sorted from best to worst. */
static void decide(struct test *tests, size_t count, const struct deal *deals, size_t deal_count,
                   double threshold, enum sm_verdict verdict)
{
    double sign = verdict == SM_WORSE ? 1 : -1;
    ptrdiff_t step = verdict == SM_WORSE ? 1 : -1;
    struct test *clearest = verdict == SM_WORSE ? tests + count - 1 : tests;
    if (sign * clearest->observed < 2)
        return;
    for (size_t i = 0; i < count; i++)
        tests[i].as_clear = 0;
    uint64_t seed = 1;
    for (int round = 0; round < DEALS && clearest->as_clear <= DEALS_AS_CLEAR_MAX; round++) {
        for (size_t i = 0; i < deal_count; i++)
            shuffle(deals[i], &seed);
        double by_chance = 0;
        for (size_t rank = count; rank-- > 0;) {
            struct test *test = clearest - step * (ptrdiff_t)rank;
            by_chance = fmax(by_chance, sign * clarity(test, threshold));
            test->as_clear += by_chance >= sign * test->observed - 1e-6;
        }
    }
    for (size_t rank = 0; rank < count; rank++) {
        struct test *test = clearest - step * (ptrdiff_t)rank;
        if (test->as_clear > DEALS_AS_CLEAR_MAX)
            break;
        test->change->verdict = verdict;
    }
}

void sm_judge_changes(struct sm_change *const *changes, size_t count, double threshold)
{
    SM_VECTOR(struct test) tests = {0};
    SM_VECTOR(struct deal) deals = {0};
    for (size_t i = 0; i < count; i++) {
        if (!deals.count || changes[i]->family != changes[i - 1]->family) {
            size_t runs = changes[i]->count[SM_BASE] + changes[i]->count[SM_NEW];
            sm_vector_push(&deals, (struct deal){sm_alloc(runs, sizeof(size_t)), runs});
            for (size_t run = 0; run < runs; run++)
                sm_vector_last(&deals).runs[run] = run;
        }
        struct test test = new_test(changes[i]);
        test.deal = sm_vector_last(&deals).runs;
        describe(&test, threshold);
        /* What has no verdict to get, or never varies, takes no part. */
        struct split split = split_of(&test);
        if (test.all.squares > 0 &&
            sm_runs_suffice((size_t)split.count[SM_BASE], (size_t)split.count[SM_NEW]))
            sm_vector_push(&tests, test);
        else
            free(test.values);
    }
    if (tests.count) {
        qsort(tests.items, tests.count, sizeof *tests.items, by_observed);
        decide(tests.items, tests.count, deals.items, deals.count, threshold, SM_WORSE);
        decide(tests.items, tests.count, deals.items, deals.count, threshold, SM_BETTER);
    }
    SM_EACH (test, &tests)
        free(test->values);
    SM_EACH (deal, &deals)
        free(deal->runs);
    sm_vector_destroy(&tests);
    sm_vector_destroy(&deals);
}
