#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "metrics/formulas.h"

static const struct sm_series *series_of(const struct sm_scope *scope,
                                         const struct sm_metric *metric)
{
    const char *name = metric->source ? metric->source : metric->key;
    return metric->variant == SM_APP_NAMED ? sm_series_find_app(&scope->run->series, name)
                                           : sm_series_find(&scope->run->series, name);
}

static struct sm_tally over_ranges(const struct sm_scope *scope, const struct sm_metric *metric,
                                   struct sm_tally (*query)(const struct sm_series *,
                                                            struct sm_range))
{
    const struct sm_series *series = series_of(scope, metric);
    struct sm_tally tally = {0};
    SM_EACH_RANGE (range, scope)
        tally = sm_tally_merge(metric->merge, tally, query(series, *range));
    return tally;
}

SM_FORMULA(mean)
{
    return over_ranges(scope, metric, sm_series_mean);
}

SM_FORMULA(peak)
{
    return over_ranges(scope, metric, sm_series_peak);
}

SM_FORMULA(increase)
{
    return over_ranges(scope, metric, sm_series_increase);
}

SM_FORMULA(rise)
{
    const struct sm_series *series = series_of(scope, metric);
    /* A saved dump is one reading, which shows no rise. */
    if (!series || !series->points.count || !scope->range_count ||
        strcmp(scope->run->kind, "dump") == 0)
        return (struct sm_tally){0};
    int64_t from = SM_MAX(scope->ranges[0].from, series->points.items[0].at);
    int64_t to = scope->ranges[scope->range_count - 1].to - 1;
    return sm_tally_of(sm_series_at(series, to) - sm_series_at(series, from));
}

static double clock_share(const struct sm_series_set *set, int64_t at)
{
    double highest = sm_series_at(sm_series_find(set, "max_clock_khz"), at);
    return highest > 0 ? sm_series_at(sm_series_find(set, "clock_khz"), at) / highest : NAN;
}

/* Goes through the intervals between samples that meet the range. */
static struct sm_tally cpu_by_interval(const struct sm_scope *scope, const struct sm_metric *metric,
                                       struct sm_range range)
{
    const struct sm_series_set *set = &scope->run->series;
    const struct sm_series *ticks = series_of(scope, metric);
    const struct sm_series *total = sm_series_find(set, "total_ticks");
    struct sm_tally tally = {0};
    if (!ticks || !total)
        return tally;
    const struct sm_point *points = total->points.items;
    size_t count = total->points.count;
    size_t i = sm_vector_first_at(&total->points, range.from + 1);
    for (i = SM_MAX(i, 1); i < count && points[i - 1].at < range.to; i++) {
        struct sm_range interval = {points[i - 1].at, points[i].at};
        if (metric->merge == SM_MERGE_MAX) {
            /* The few ticks of a sliver, as at a mark or the end, would make up a peak. */
            int64_t usual = (points[count - 1].at - points[0].at) / (int64_t)(count - 1);
            if (2 * (interval.to - interval.from) < SM_MIN(usual, SM_SECOND))
                continue;
        } else {
            interval =
                (struct sm_range){SM_MAX(interval.from, range.from), SM_MIN(interval.to, range.to)};
        }
        struct sm_tally part = sm_series_cpu_pct(set, ticks, interval);
        part.top *= metric->variant == SM_BY_CLOCK ? clock_share(set, points[i].at) : 1;
        if (isnan(part.top) || part.bottom <= 0)
            continue;
        if (metric->merge == SM_MERGE_MAX)
            part = sm_tally_of(fmin(part.top / part.bottom, 100));
        tally = sm_tally_merge(metric->merge, tally, part);
    }
    return tally;
}

SM_FORMULA(cpu)
{
    bool plain = metric->merge == SM_MERGE_RATIO && metric->variant == SM_PLAIN;
    struct sm_tally tally = {0};
    SM_EACH_RANGE (range, scope) {
        struct sm_tally part =
            plain ? sm_series_cpu_pct(&scope->run->series, series_of(scope, metric), *range)
                  : cpu_by_interval(scope, metric, *range);
        tally = sm_tally_merge(metric->merge, tally, part);
    }
    return tally;
}

/* Counts the events of one kind, or finds the longest. */
SM_FORMULA(events)
{
    const struct sm_run *run = scope->run;
    bool counting = metric->merge == SM_MERGE_SUM;
    struct sm_tally tally = {0, counting && sm_pairs_get(&run->watching, metric->source)};
    SM_EACH_RANGE (range, scope) {
        size_t end = sm_vector_first_at(&run->events, range->to);
        for (size_t i = sm_vector_first_at(&run->events, range->from); i < end; i++) {
            const struct sm_event *event = &run->events.items[i];
            if (strcmp(event->kind, metric->source) == 0)
                tally = sm_tally_merge(metric->merge, tally,
                                       sm_tally_of(counting ? 1 : sm_to_ms(event->duration)));
        }
    }
    return tally;
}

/* The largest burst of shifts: less than a second apart, within five seconds and one document. */
SM_FORMULA(cls)
{
    const struct sm_run *run = scope->run;
    struct sm_tally worst = {0, sm_pairs_get(&run->watching, "layout_shift") != NULL};
    SM_EACH_RANGE (range, scope) {
        struct sm_range burst = {0};
        double score = 0;
        size_t end = sm_vector_first_at(&run->events, range->to);
        for (size_t i = sm_vector_first_at(&run->events, range->from); i < end; i++) {
            const struct sm_event *event = &run->events.items[i];
            if (strcmp(event->kind, "navigation") == 0)
                score = 0;
            if (strcmp(event->kind, "layout_shift") != 0)
                continue;
            if (score == 0 || event->at - burst.to >= SM_SECOND ||
                event->at - burst.from >= 5 * SM_SECOND) {
                score = 0;
                burst.from = event->at;
            }
            burst.to = event->at;
            score += event->value;
            worst = sm_tally_merge(SM_MERGE_MAX, worst, sm_tally_of(score));
        }
    }
    return worst;
}
