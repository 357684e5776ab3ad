#ifndef SM_METRICS_SERIES_H
#define SM_METRICS_SERIES_H

#include "base/map.h"
#include "metrics/tally.h"
#include "recording/record.h"

enum sm_series_kind {
    SM_SERIES_LEVEL,   /* a value holds until the next point; NaN is no data */
    SM_SERIES_COUNTER, /* rises from 0, evenly between points */
    SM_SERIES_RESULT,  /* one-off values */
    SM_SERIES_APP,     /* one-off values that the app named */
};

struct sm_point {
    int64_t at;
    double value;
};

/* Each name has one series per subject and one, with no subject, for their sum. */
struct sm_series {
    char *name;
    char *of;      /* "" for the sum; a thread's name for SM_THREAD_TICKS */
    char *process; /* a thread's; else NULL */
    int64_t tid;
    enum sm_series_kind kind;
    SM_VECTOR(struct sm_point) points;

    struct sm_series *sum; /* NULL in the sum itself */
    double reading;        /* the latest, as the source gave it; NaN if there is none */
    size_t present;        /* in the sum of a level: subjects that have a reading */
};

/* Names of an app's own values beyond this many are ignored. */
enum { SM_APP_VALUES_MAX = 1000 };

/* Threads have no sum: that is "cpu_ticks". */
#define SM_THREAD_TICKS "thread_ticks"

struct sm_series_set {
    SM_VECTOR(struct sm_series *) all; /* in order of first appearance */
    struct sm_map by_name;
    struct sm_map by_tid;
    size_t app_count;
};

/* Takes samples, counters, results, app values, exits and thread records. */
void sm_series_set_add(struct sm_series_set *set, const struct sm_record *record);
/* Nothing was observed from `at` on: levels end, and counters take a new baseline. */
void sm_series_set_interrupt(struct sm_series_set *set, int64_t at);
void sm_series_set_forget(struct sm_series_set *set, int64_t before);
void sm_series_set_destroy(struct sm_series_set *set);

/* The sum over all subjects, or NULL. */
const struct sm_series *sm_series_find(const struct sm_series_set *set, const char *name);
/* An app's names are apart from silkmeter's. */
const struct sm_series *sm_series_find_app(const struct sm_series_set *set, const char *name);

/* All three take NULL, which has no data. The mean is weighted by time for a level. */
struct sm_tally sm_series_mean(const struct sm_series *series, struct sm_range range);
struct sm_tally sm_series_peak(const struct sm_series *series, struct sm_range range);
struct sm_tally sm_series_increase(const struct sm_series *series, struct sm_range range);

/* The latest value at or before `at`; NaN if there is none. */
double sm_series_at(const struct sm_series *series, int64_t at);

/* A counter of CPU ticks (a process's, a thread's, busy_ticks) as a percentage of all cores. */
struct sm_tally sm_series_cpu_pct(const struct sm_series_set *set, const struct sm_series *ticks,
                                  struct sm_range range);

#endif
