#ifndef SM_REPORT_EXPORT_SELECTION_H
#define SM_REPORT_EXPORT_SELECTION_H

#include "report/export.h"

/* Which runs and metrics an export lists. */

/* Runs are numbered from 1, in the order of the summary's `runs`. */
struct sm_numbered_run {
    int64_t number;
    const struct sm_run *run;
    const struct sm_sheet *sheet;
};

struct sm_numbered_runs {
    struct sm_numbered_run *items;
    size_t count;
    size_t capacity;
};

struct sm_metric_list {
    const struct sm_metric **items;
    size_t count;
    size_t capacity;
};

/* Release both kinds of result with sm_vector_destroy(). */
struct sm_numbered_runs sm_numbered_runs_of(const struct sm_subjects *subjects);
/* Those that have a value in any of the runs; with `per_second`, that also mean something then. */
struct sm_metric_list sm_measured_metrics(const struct sm_numbered_run *runs, size_t count,
                                          bool per_second);

#endif
