#ifndef SM_METRICS_METRIC_H
#define SM_METRICS_METRIC_H

#include "metrics/frame_sums.h"
#include "metrics/run.h"

enum sm_language { SM_ENGLISH, SM_CHINESE, SM_LANGUAGES };

enum sm_better { SM_BETTER_NEITHER, SM_BETTER_LOWER, SM_BETTER_HIGHER };

/* The kinds of run in which a metric is expected, and so is reported missing if it has no value. */
enum sm_expected {
    SM_IN_APP = 1 << 0,
    SM_IN_PAGE = 1 << 1,
    SM_IN_LAUNCH = 1 << 2,
    SM_IN_VISUAL = 1 << 3,
};

/* The frame figures that do not add up, and so take passes of their own. NaN where missing. */
struct sm_distribution {
    double percentile_ms[3]; /* 50, 90 and 99 */
    double low_fps, fps_drops, fps_variance;
};

/* A part of a run to take figures over. It borrows its arguments and needs no destroying. */
struct sm_scope {
    const struct sm_run *run;
    const struct sm_range *ranges; /* in order, not overlapping */
    size_t range_count;
    struct sm_frame_sums frames;
    const struct sm_distribution *distribution; /* optional; spares each metric those passes */
};

struct sm_scope sm_scope_of(const struct sm_run *run, const struct sm_range *ranges, size_t count);
struct sm_distribution sm_distribution_of(const struct sm_scope *scope);

struct sm_metric {
    const char *key;
    /* frames, cpu, memory, traffic, device_traffic, battery, thermal, gpu, hwui, launch, visual,
     * page, stability, app or overhead. The table keeps each group together. */
    const char *group;
    const char *unit; /* "", "fps", "Hz", "ms", "s", "%", "KB", "B", "°C" or "mW" */
    enum sm_better better;
    unsigned expected;
    double negligible; /* a change no larger than this never matters */
    const char *label[SM_LANGUAGES];
    const char *definition[SM_LANGUAGES];

    const char *absent; /* why it has no value, where the source gave no reason; may be NULL */

    enum sm_merge merge;
    struct sm_tally (*tally)(const struct sm_scope *scope, const struct sm_metric *metric);
    const char *source; /* the series or kind of event that `tally` reads, if not the key */
    int variant;        /* for a `tally` that serves several metrics */
};

extern const struct sm_metric sm_metrics[];
extern const size_t sm_metric_count;

/* NULL if the table has no such key. */
const struct sm_metric *sm_metric_find(const char *key);

const char *sm_group_label(const char *group, enum sm_language language);

/* Describes a value that an app named, or its peak. Release with one free(). */
struct sm_metric *sm_metric_new_for_app(const char *name, bool peak);

/* NaN if it has none. */
double sm_metric_value(const struct sm_metric *metric, const struct sm_scope *scope);

/* To the precision that outputs give. */
double sm_metric_round(const struct sm_metric *metric, double value);

/* Appends a value as people read it, with its unit: "59.8 fps", "212 MB". */
void sm_metric_format(struct sm_buffer *out, const char *unit, double value);

#endif
