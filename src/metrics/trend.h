#ifndef SM_METRICS_TREND_H
#define SM_METRICS_TREND_H

#include "metrics/summary.h"

/* Recordings over time. A trend borrows from the summary that it was made of. */

struct sm_trend_step {
    size_t first;         /* the first point at the new level */
    double before, after; /* the medians of the stretches on either side */
    bool worse;
};

struct sm_trend_line {
    const struct sm_metric *metric;
    double *values; /* one a point; NaN where it is missing */
    SM_VECTOR(struct sm_trend_step) steps;
};

/* One scenario on one kind of device. */
struct sm_trend {
    const char *title;
    const char *device;
    /* The medians of each recording, oldest first; `info` has the label and the commit. */
    SM_VECTOR(struct sm_sheet) points;
    /* Each metric that has a better direction and a value, in the table's order. */
    SM_VECTOR(struct sm_trend_line) lines;
};

struct sm_trends {
    struct sm_trend *items;
    size_t count;
    size_t capacity;
};

void sm_trends_make(struct sm_trends *out, const struct sm_summary *summary);
void sm_trends_destroy(struct sm_trends *trends);

/* Fills line->steps from its `count` values. */
void sm_trend_find_steps(struct sm_trend_line *line, size_t count);

#endif
