#ifndef SM_METRICS_FORMULAS_H
#define SM_METRICS_FORMULAS_H

#include "metrics/metric.h"

/* The computations that rows of the metric table name. */

typedef struct sm_tally sm_formula(const struct sm_scope *scope, const struct sm_metric *metric);

#define SM_FORMULA(name) \
    struct sm_tally sm_formula_##name(const struct sm_scope *scope, \
                                      const struct sm_metric *metric __attribute__((unused)))

/* `range` points to each range of a scope. */
#define SM_EACH_RANGE(range, scope) \
    for (const struct sm_range *(range) = (scope)->ranges; \
         (range) < (scope)->ranges + (scope)->range_count; (range)++)

/* frame_formulas.c */
sm_formula sm_formula_frames, sm_formula_fps, sm_formula_active, sm_formula_duration,
    sm_formula_refresh, sm_formula_longest, sm_formula_stutter, sm_formula_dropped,
    sm_formula_dropped_pct, sm_formula_latency_jank, sm_formula_lost, sm_formula_frozen,
    sm_formula_main_thread_fps;
sm_formula sm_formula_frame_count, sm_formula_per_10min; /* variant: enum sm_frame_count */
sm_formula sm_formula_slots;                             /* variant: enum sm_slot_kind */
sm_formula sm_formula_render_time; /* variant: enum sm_stage, or SM_STAGES for all */

/* distribution.c */
sm_formula sm_formula_percentile; /* variant: the percentage */
sm_formula sm_formula_low_fps, sm_formula_fps_drops, sm_formula_fps_variance;

/* series_formulas.c */
sm_formula sm_formula_mean, sm_formula_peak, sm_formula_increase, sm_formula_rise, sm_formula_cpu,
    sm_formula_events, sm_formula_cls;
enum { SM_PLAIN, SM_BY_CLOCK, SM_APP_NAMED }; /* their variants */

#endif
