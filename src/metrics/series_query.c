#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "metrics/series.h"

/* Merges the values in the range, each weighted by how long it held if the series is a level. */
static struct sm_tally gather(const struct sm_series *series, struct sm_range range,
                              enum sm_merge merge)
{
    struct sm_tally tally = {0};
    if (!series || range.to <= range.from)
        return tally;
    const struct sm_point *points = series->points.items;
    size_t count = series->points.count;
    bool holds = series->kind == SM_SERIES_LEVEL;
    size_t i = sm_vector_first_at(&series->points, range.from + holds);
    for (i -= holds && i; i < count && points[i].at < range.to; i++) {
        if (isnan(points[i].value))
            continue;
        struct sm_range held = {points[i].at, i + 1 < count ? points[i + 1].at : range.to};
        double weight =
            holds && merge == SM_MERGE_RATIO ? sm_to_seconds(sm_range_overlap(held, range)) : 1;
        tally = sm_tally_merge(merge, tally, (struct sm_tally){points[i].value * weight, weight});
    }
    return tally;
}

struct sm_tally sm_series_mean(const struct sm_series *series, struct sm_range range)
{
    return gather(series, range, SM_MERGE_RATIO);
}

struct sm_tally sm_series_peak(const struct sm_series *series, struct sm_range range)
{
    return gather(series, range, SM_MERGE_MAX);
}

static double counted_by(const struct sm_series *series, int64_t at)
{
    size_t next = sm_vector_first_at(&series->points, at);
    if (next == series->points.count)
        return sm_vector_last(&series->points).value;
    const struct sm_point *after = &series->points.items[next];
    if (!next || after->at == at)
        return after->value;
    const struct sm_point *before = after - 1;
    double share = (double)(at - before->at) / (double)(after->at - before->at);
    return before->value + share * (after->value - before->value);
}

struct sm_tally sm_series_increase(const struct sm_series *series, struct sm_range range)
{
    if (!series || series->points.count < 2)
        return (struct sm_tally){0};
    struct sm_range counted = {series->points.items[0].at, sm_vector_last(&series->points).at};
    if (!sm_range_overlap(counted, range))
        return (struct sm_tally){0};
    return (struct sm_tally){counted_by(series, range.to) - counted_by(series, range.from), 1};
}

double sm_series_at(const struct sm_series *series, int64_t at)
{
    size_t next = series ? sm_vector_first_at(&series->points, at + 1) : 0;
    return next ? series->points.items[next - 1].value : NAN;
}

struct sm_tally sm_series_cpu_pct(const struct sm_series_set *set, const struct sm_series *ticks,
                                  struct sm_range range)
{
    double all = ticks ? sm_series_increase(sm_series_find(set, "total_ticks"), range).top : 0;
    if (all <= 0)
        return (struct sm_tally){0};
    return (struct sm_tally){100 * sm_series_increase(ticks, range).top, all};
}
