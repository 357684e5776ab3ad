#include "metrics/tally.h"

#include <math.h>

#include "base/alloc.h"

struct sm_tally sm_tally_merge(enum sm_merge merge, struct sm_tally a, struct sm_tally b)
{
    if (merge == SM_MERGE_RATIO || merge == SM_MERGE_SUM)
        return (struct sm_tally){a.top + b.top, a.bottom + b.bottom};
    if (a.bottom <= 0 || b.bottom <= 0)
        return a.bottom > 0 ? a : b;
    return merge == SM_MERGE_MAX && a.top > b.top ? a : b;
}

double sm_tally_value(enum sm_merge merge, struct sm_tally tally)
{
    if (tally.bottom <= 0)
        return NAN;
    return merge == SM_MERGE_RATIO ? tally.top / tally.bottom : tally.top;
}

struct sm_tally sm_tally_of(double value)
{
    return isnan(value) ? (struct sm_tally){0} : (struct sm_tally){value, 1};
}

int64_t sm_range_overlap(struct sm_range a, struct sm_range b)
{
    int64_t from = SM_MAX(a.from, b.from);
    int64_t to = SM_MIN(a.to, b.to);
    return to > from ? to - from : 0;
}
