#ifndef SM_METRICS_COHORT_H
#define SM_METRICS_COHORT_H

#include "metrics/summary.h"

/* The runs that a gate or a trend takes as one scenario on one kind of device. That is a summary's
 * group, but imports and videos are together whatever their files were called. */
struct sm_cohort {
    const struct sm_group *group; /* the first */
    const char *title;
    SM_VECTOR(const struct sm_sheet *) runs;
};

/* Borrows from the summary. */
struct sm_cohorts {
    struct sm_cohort *items;
    size_t count;
    size_t capacity;
};

struct sm_cohorts sm_cohorts_of(const struct sm_summary *summary);
void sm_cohorts_destroy(struct sm_cohorts *cohorts);

bool sm_cohorts_share_scenario(const struct sm_cohort *a, const struct sm_cohort *b);
bool sm_cohorts_share_device(const struct sm_cohort *a, const struct sm_cohort *b);

#endif
