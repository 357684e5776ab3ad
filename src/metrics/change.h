#ifndef SM_METRICS_CHANGE_H
#define SM_METRICS_CHANGE_H

#include "metrics/metric.h"

/* Whether quantities changed between two sets of runs. docs/ci.md gives the method. */

enum sm_side { SM_BASE, SM_NEW, SM_SIDES };

enum sm_verdict { SM_NO_CHANGE, SM_BETTER, SM_WORSE, SM_TOO_FEW_RUNS, SM_VERDICTS };

const char *sm_verdict_label(enum sm_verdict verdict, enum sm_language language);

#define SM_DEFAULT_THRESHOLD 0.05
enum { SM_FEWEST_RUNS = 5 };

struct sm_change {
    /* Given */
    size_t family;            /* changes of one family come from the same runs, in the same order */
    double *values[SM_SIDES]; /* one a run; NaN where it is missing */
    size_t count[SM_SIDES];
    enum sm_better better;
    double negligible;
    /* Found; NaN where there are too few runs to say */
    double mean[SM_SIDES]; /* with at most one wild run a side pulled in */
    double low, high;      /* the 95% confidence interval of new less base */
    enum sm_verdict verdict;
    int runs_needed; /* a side, for SM_TOO_FEW_RUNS */
};

/* Judges all together, so that the chance of any false "worse" is about 1% however many there
 * are. Changes of one family are adjacent. The result does not vary between calls. */
void sm_judge_changes(struct sm_change *const *changes, size_t count, double threshold);

/* Whether a verdict is possible at all with so many runs. */
bool sm_runs_suffice(size_t base, size_t next);

/* Whether a move from `from` to `to` is large enough to matter. */
bool sm_change_matters(double from, double to, double threshold, double negligible);

#endif
