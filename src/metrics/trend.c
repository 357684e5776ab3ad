#include "metrics/trend.h"

#include <math.h>

#include "base/sorted.h"
#include "metrics/change.h"
#include "metrics/cohort.h"

/* A level must hold for this many recordings. */
enum { SHORTEST_LEVEL = 3 };

/* The values that are there, with single spikes taken out, and where each came from. */
struct signal {
    double *values;
    size_t *origin;
    size_t count;
    double noise; /* the standard deviation of one value */
};

static double median_of(const double *values, size_t count)
{
    double *copy = memcpy(sm_alloc(count, sizeof *copy), values, count * sizeof *copy);
    double median = sm_median(copy, count);
    free(copy);
    return median;
}

/* From differences between neighbours, leaving out the largest, which steps and spikes make. */
static double noise_of(const double *values, size_t count)
{
    double *jumps = sm_alloc(count - 1, sizeof *jumps);
    for (size_t i = 1; i < count; i++)
        jumps[i - 1] = fabs(values[i] - values[i - 1]);
    sm_sort_doubles(jumps, count - 1);
    size_t kept = (count - 1) * 4 / 5;
    double sum = 0;
    for (size_t i = 0; i < kept; i++)
        sum += jumps[i];
    free(jumps);
    /* For normal noise, the mean of the smaller four fifths of the jumps is 0.79 deviations. */
    return sum / (double)kept / 0.79;
}

static void remove_spikes(struct signal *signal)
{
    double *raw = signal->values;
    signal->values = sm_alloc(signal->count, sizeof *raw);
    for (size_t i = 0; i < signal->count; i++) {
        double around = median_of(raw + SM_MIN(SM_MAX(i, 1), signal->count - 2) - 1, 3);
        signal->values[i] = fabs(raw[i] - around) > 3 * signal->noise ? around : raw[i];
    }
    free(raw);
}

/* The split of [from, to) with the clearest difference of means; 0 if none is clear. */
static size_t find_split(const struct signal *signal, size_t from, size_t to)
{
    double total = 0;
    for (size_t i = from; i < to; i++)
        total += signal->values[i];
    /* The noise of a short history is itself uncertain. */
    double best = signal->noise * (5 + 30 / (double)signal->count);
    size_t split = 0;
    double left = 0;
    for (size_t i = from + 1; i + SHORTEST_LEVEL <= to; i++) {
        left += signal->values[i - 1];
        double n = (double)(i - from);
        double m = (double)(to - i);
        double score = fabs((total - left) / m - left / n) / sqrt(1 / n + 1 / m);
        if (i - from >= SHORTEST_LEVEL && score > best) {
            best = score;
            split = i;
        }
    }
    return split;
}

/* Marks where each level begins. */
static void segment(const struct signal *signal, size_t from, size_t to, bool *begins)
{
    for (size_t split; (split = find_split(signal, from, to)); from = split) {
        begins[split] = true;
        segment(signal, from, split, begins);
    }
}

static void add_steps(struct sm_trend_line *line, const struct signal *signal, const bool *begins)
{
    double before = NAN;
    for (size_t from = 0, to = 1; from < signal->count; to++) {
        if (to < signal->count && !begins[to])
            continue;
        double after = median_of(signal->values + from, to - from);
        if (from &&
            sm_change_matters(before, after, SM_DEFAULT_THRESHOLD, line->metric->negligible))
            sm_vector_push(&line->steps,
                           (struct sm_trend_step){signal->origin[from], before, after,
                                                  (after > before) ==
                                                      (line->metric->better == SM_BETTER_LOWER)});
        before = after;
        from = to;
    }
}

void sm_trend_find_steps(struct sm_trend_line *line, size_t count)
{
    struct signal signal = {sm_alloc(count, sizeof(double)), sm_alloc(count, sizeof(size_t))};
    for (size_t i = 0; i < count; i++) {
        if (!isnan(line->values[i])) {
            signal.origin[signal.count] = i;
            signal.values[signal.count++] = line->values[i];
        }
    }
    if (signal.count >= (size_t)2 * SHORTEST_LEVEL) {
        signal.noise =
            fmax(noise_of(signal.values, signal.count), line->metric->negligible / 10 + 1e-9);
        remove_spikes(&signal);
        bool *begins = sm_alloc(signal.count, sizeof *begins);
        segment(&signal, 0, signal.count, begins);
        add_steps(line, &signal, begins);
        free(begins);
    }
    free(signal.values);
    free(signal.origin);
}

static int by_date_then_path(const void *left, const void *right)
{
    const struct sm_sheet *a = left;
    const struct sm_sheet *b = right;
    if (a->unix_ms != b->unix_ms)
        return a->unix_ms < b->unix_ms ? -1 : 1;
    return strcmp(a->path, b->path);
}

static void add_points(struct sm_trend *trend, const struct sm_cohort *cohort)
{
    const struct sm_sheet *const *runs = cohort->runs.items;
    for (size_t from = 0, to = 1; from < cohort->runs.count; to++) {
        if (to < cohort->runs.count && runs[to]->path == runs[from]->path)
            continue;
        sm_vector_push(&trend->points, (struct sm_sheet){0});
        sm_sheet_median(&sm_vector_last(&trend->points), runs + from, to - from);
        from = to;
    }
    if (trend->points.count)
        qsort(trend->points.items, trend->points.count, sizeof *trend->points.items,
              by_date_then_path);
}

static void add_lines(struct sm_trend *trend, const struct sm_cohort *cohort)
{
    struct sm_sheet outline = {0};
    sm_sheet_median(&outline, cohort->runs.items, cohort->runs.count);
    SM_EACH (figure, &outline.figures) {
        if (figure->missing || figure->metric->better == SM_BETTER_NEITHER)
            continue;
        struct sm_trend_line line = {figure->metric, sm_alloc(trend->points.count, sizeof(double))};
        for (size_t i = 0; i < trend->points.count; i++)
            line.values[i] = sm_sheet_value(&trend->points.items[i], NULL, figure->metric->key);
        sm_trend_find_steps(&line, trend->points.count);
        sm_vector_push(&trend->lines, line);
    }
    sm_sheet_destroy(&outline);
}

void sm_trends_make(struct sm_trends *out, const struct sm_summary *summary)
{
    *out = (struct sm_trends){0};
    struct sm_cohorts cohorts = sm_cohorts_of(summary);
    SM_EACH (cohort, &cohorts) {
        struct sm_trend trend = {.title = cohort->title, .device = cohort->group->device};
        add_points(&trend, cohort);
        add_lines(&trend, cohort);
        sm_vector_push(out, trend);
    }
    sm_cohorts_destroy(&cohorts);
}

void sm_trends_destroy(struct sm_trends *trends)
{
    SM_EACH (trend, trends) {
        SM_EACH (point, &trend->points)
            sm_sheet_destroy(point);
        SM_EACH (line, &trend->lines) {
            free(line->values);
            sm_vector_destroy(&line->steps);
        }
        sm_vector_destroy(&trend->points);
        sm_vector_destroy(&trend->lines);
    }
    sm_vector_destroy(trends);
}
