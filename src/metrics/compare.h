#ifndef SM_METRICS_COMPARE_H
#define SM_METRICS_COMPARE_H

#include "metrics/change.h"
#include "metrics/summary.h"

/* Two builds, metric by metric. A comparison borrows from the summaries that it was made of. */

struct sm_compare_row {
    const char *scene; /* NULL for the whole run */
    const struct sm_metric *metric;
    bool scaled; /* the runs differ in length, so this count is scaled to their median length */
    struct sm_change change;
};

struct sm_compare_scenario {
    const char *title;
    SM_VECTOR(const struct sm_sheet *) runs[SM_SIDES];
    size_t failed_runs; /* left out, since they ended in an error */
    /* The whole run's, then each scene's, in the metric table's order. Only metrics with a better
     * direction are compared. */
    SM_VECTOR(struct sm_compare_row) rows;
    char *unjudged; /* why the scenario as a whole could not be judged, else NULL */
};

struct sm_comparison {
    SM_VECTOR(struct sm_compare_scenario) scenarios;
    SM_VECTOR(const char *) only_new; /* titles of scenarios that the base lacks */
    double threshold;                 /* the share by which a metric must move to matter */
    size_t verdicts[SM_VERDICTS];     /* rows with each */
};

/* Fails if the sides hold different devices or scenarios, unless `allow_mismatch`. Destroy the
 * result either way. */
bool sm_compare(struct sm_comparison *out, const struct sm_summary *base,
                const struct sm_summary *next, double threshold, bool allow_mismatch,
                struct sm_error *err);
void sm_comparison_destroy(struct sm_comparison *comparison);

/* False, with the exit code and the reason, if something got worse or could not be judged. */
bool sm_comparison_passes(const struct sm_comparison *comparison, struct sm_error *err);

#endif
