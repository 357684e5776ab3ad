#ifndef SM_REPORT_EXPORT_SHARED_H
#define SM_REPORT_EXPORT_SHARED_H

#include "report/export.h"

/* What the exports share. */

/* Writes the buffer out once it is large. Its last byte stays, since the JSON writer reads it. */
void sm_export_drain(struct sm_buffer *out, FILE *file);
/* Writes the rest, and destroys the buffer. */
void sm_export_finish(struct sm_buffer *out, FILE *file);

/* `count` in units of 10^-decimals, without trailing zeros. printf() would take most of the time
 * of an export. */
void sm_export_fixed(struct sm_buffer *out, int64_t count, int decimals);
/* A value that is not NaN, rounded as a summary rounds it. */
void sm_export_value(struct sm_buffer *out, const struct sm_metric *metric, double value);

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
