#ifndef SM_METRICS_BUDGET_H
#define SM_METRICS_BUDGET_H

#include "metrics/summary.h"

/* Strings are borrowed. */
struct sm_limit {
    const char *scenario; /* NULL: every one */
    const char *scene;    /* NULL: the whole run */
    const char *key;
    double min, max; /* infinite where there is none */
};

struct sm_limits {
    struct sm_limit *items;
    size_t count;
    size_t capacity;
};

enum sm_finding_outcome { SM_PASSED, SM_FAILED, SM_ERRED, SM_SKIPPED };

/* One line of a gate's result. It owns its strings. */
struct sm_finding {
    char *scenario;
    char *scene; /* "" for the whole run */
    char *key;   /* "run" for a finding about the scenario as a whole */
    enum sm_finding_outcome outcome;
    char *detail;
};

struct sm_findings {
    struct sm_finding *items;
    size_t count;
    size_t capacity;
};

void sm_findings_add(struct sm_findings *findings, const char *scenario, const char *scene,
                     const char *key, enum sm_finding_outcome outcome, const char *detail);
size_t sm_findings_count(const struct sm_findings *findings, enum sm_finding_outcome outcome);
void sm_findings_destroy(struct sm_findings *findings);

/* Holds the median of each scenario's runs to the limits. A metric that any run lacks fails, and
 * so does a run that ended in an error. */
void sm_budget_check(struct sm_findings *out, const struct sm_limits *limits,
                     const struct sm_summary *summary);

/* False, with the exit code, if a finding failed or erred. */
bool sm_findings_pass(const struct sm_findings *findings, struct sm_error *err);

#endif
