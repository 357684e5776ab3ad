#ifndef SM_METRICS_SUMMARY_H
#define SM_METRICS_SUMMARY_H

#include "metrics/metric.h"
#include "metrics/recording.h"

/* Figures for runs, their scenes, and their medians. A summary owns all that it holds, so the
 * recordings that it was made from may go. */

struct sm_figure {
    const struct sm_metric *metric;
    double value;        /* NaN if missing; the median where there are several runs */
    const char *missing; /* the reason, else NULL */
    double low, high;    /* the least and the most among the runs */
};

/* In the table's order, then the app's own values. */
struct sm_figures {
    struct sm_figure *items;
    size_t count;
    size_t capacity;
};

/* NULL if the metric is not expected here and has no value, or if `figures` is NULL. */
const struct sm_figure *sm_figures_find(const struct sm_figures *figures, const char *key);

/* NaN if the figure is absent or missing. `figures` may be NULL. */
double sm_figures_value(const struct sm_figures *figures, const char *key);

struct sm_scene_figures {
    const char *name;
    struct sm_figures figures;
};

/* The figures of one run, or the medians of several. */
struct sm_sheet {
    const char *path; /* of the (first) recording */
    int64_t unix_ms;
    struct sm_pairs info;
    struct sm_figures figures;
    SM_VECTOR(struct sm_scene_figures) scenes;
    struct sm_map scene_numbers; /* from a name to its index plus one */
};

/* The whole run if `scene` is NULL; NULL if there is no such scene. */
const struct sm_figures *sm_sheet_figures(const struct sm_sheet *sheet, const char *scene);

/* NaN if the run, or that scene of it, has no such value. */
double sm_sheet_value(const struct sm_sheet *sheet, const char *scene, const char *key);

/* Returns the new scene's empty figures. `name` is borrowed. */
struct sm_figures *sm_sheet_add_scene(struct sm_sheet *sheet, const char *name);

/* Runs that are repeats of each other: one scenario, on one kind of device. */
struct sm_group {
    const char *title;  /* as sm_run_title() */
    const char *kind;   /* of the runs */
    const char *device; /* "" if unknown */
    const char *mode;   /* of a launch; else "" */
    SM_VECTOR(struct sm_sheet) runs;
    struct sm_sheet median;
};

bool sm_run_in_group(const struct sm_run *run, const struct sm_group *group);

/* All zeros is empty. */
struct sm_summary {
    SM_VECTOR(struct sm_group) groups; /* in order of first appearance */
    SM_VECTOR(void *) owned;
    struct sm_map interned;
    struct sm_map app_metrics;
};

/* `window`, if not NULL, limits each run; it is measured from the run's start. */
void sm_summary_add(struct sm_summary *summary, const struct sm_recording *recording,
                    const struct sm_range *window);
/* Works out the medians, after the last add. */
void sm_summary_finish(struct sm_summary *summary);
/* Adds all of the recordings to an empty summary, and finishes it. */
void sm_summary_of_all(struct sm_summary *out, const struct sm_recordings *recordings);
void sm_summary_destroy(struct sm_summary *summary);

/* Fills an empty sheet with the medians of `runs`; release it with sm_sheet_destroy(). */
void sm_sheet_median(struct sm_sheet *out, const struct sm_sheet *const *runs, size_t count);
void sm_sheet_destroy(struct sm_sheet *sheet);

#endif
