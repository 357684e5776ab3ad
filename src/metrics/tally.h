#ifndef SM_METRICS_TALLY_H
#define SM_METRICS_TALLY_H

#include <stdint.h>

/* From `from`, up to but not including `to`. */
struct sm_range {
    int64_t from;
    int64_t to;
};

/* A metric over a range, in a form that adds up: the tallies of adjacent ranges merge into the
 * tally of their union. That is all a report's script needs to know. `bottom` 0 means no data. */
struct sm_tally {
    double top;
    double bottom;
};

enum sm_merge {
    SM_MERGE_RATIO, /* add both; the value is top / bottom */
    SM_MERGE_SUM,   /* add both; the value is top */
    SM_MERGE_MAX,   /* keep the larger top of those with data; the value is top */
    SM_MERGE_NONE,  /* does not add up, like a percentile; the value is top */
};

struct sm_tally sm_tally_merge(enum sm_merge merge, struct sm_tally a, struct sm_tally b);

/* NaN for no data. */
double sm_tally_value(enum sm_merge merge, struct sm_tally tally);

/* A plain value as a tally; NaN is no data. */
struct sm_tally sm_tally_of(double value);

/* 0 if they do not meet. */
int64_t sm_range_overlap(struct sm_range a, struct sm_range b);

#endif
