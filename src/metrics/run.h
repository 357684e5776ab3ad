#ifndef SM_METRICS_RUN_H
#define SM_METRICS_RUN_H

#include "base/map.h"
#include "metrics/series.h"
#include "metrics/timeline.h"

/* One run of a recording, in memory. It owns all that it points to. Times are on the run's own
 * clock; subtract `range.from` to show them. */

struct sm_pair {
    char *key;
    char *value;
};

struct sm_pairs {
    struct sm_pair *items;
    size_t count;
    size_t capacity;
};

/* NULL if there is no such key. */
const char *sm_pairs_get(const struct sm_pairs *pairs, const char *key);
void sm_pairs_set(struct sm_pairs *pairs, const char *key, const char *value);
void sm_pairs_destroy(struct sm_pairs *pairs);

/* All the time under one name: ranges in order, inside the run, that do not overlap. */
struct sm_scene {
    char *name;
    SM_VECTOR(struct sm_range) ranges;
};

struct sm_event {
    int64_t at;
    int64_t duration;
    double value;
    char *kind;
    char *text;
};

struct sm_picture {
    int64_t at;
    char *label;
    char *jpeg_base64; /* as the file had it: escape it like any other text */
};

struct sm_scene_mark {
    int64_t at;
    size_t order; /* of arrival */
    enum sm_scene_edge edge;
    char *name;
};

struct sm_run {
    char *kind;
    char *scenario; /* "" if it has none */
    int64_t unix_ms;
    struct sm_range range;
    bool ended; /* false while it is being recorded, or if it was cut off */

    struct sm_pairs info;
    struct sm_pairs missing;  /* a metric's key or group, and the reason */
    struct sm_pairs watching; /* kinds of event */

    struct sm_timeline timeline;
    struct sm_series_set series;
    SM_VECTOR(struct sm_scene) scenes; /* in order of their first start */
    SM_VECTOR(struct sm_event) events; /* in order of time */
    SM_VECTOR(struct sm_picture) pictures;
    SM_VECTOR(struct sm_scene_mark) scene_marks;
    int64_t forgotten_janks;
};

/* `record` is of type SM_RECORD_RUN. */
struct sm_run *sm_run_new(const struct sm_record *record);
void sm_run_free(struct sm_run *run);

/* Add any number of records, then settle the run before reading it. Both can be repeated. */
void sm_run_add(struct sm_run *run, const struct sm_record *record);
void sm_run_settle(struct sm_run *run);

/* Keeps only the last minute, so that a status line costs no more memory as a run goes on. */
void sm_run_forget(struct sm_run *run);

/* The scenario's name, else the package, URL or file, else the kind. */
const char *sm_run_title(const struct sm_run *run);

#endif
