#ifndef SM_METRICS_FRAME_SUMS_H
#define SM_METRICS_FRAME_SUMS_H

#include "metrics/timeline.h"

enum sm_frame_count {
    SM_COUNT_FRAMES,
    SM_COUNT_FRAME_TIMES,
    SM_COUNT_SMALL_JANK,
    SM_COUNT_JANK,
    SM_COUNT_BIG_JANK,
    SM_COUNT_DROPPED,
    SM_COUNT_CHROMIUM_JANK,
    SM_COUNT_LATENCY_JANK,
    SM_COUNT_WITH_LAG,
    SM_COUNT_ON_DEMAND,
    SM_FRAME_COUNTS
};

/* What one pass over frames yields. A frame belongs, with its whole frame time, to the range in
 * which it reached the display. */
struct sm_frame_sums {
    int64_t count[SM_FRAME_COUNTS];
    int64_t active;
    int64_t inside_janks;
    int64_t longest;
    double vsyncs; /* that passed in the active time */
};

void sm_frame_sums_add(struct sm_frame_sums *sums, const struct sm_timeline *timeline,
                       struct sm_range range);

#endif
