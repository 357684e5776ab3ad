#ifndef SM_METRICS_JUDGE_H
#define SM_METRICS_JUDGE_H

#include "base/time.h"
#include "metrics/timeline.h"

/* With no evidence either way, a longer gap is idle. */
#define SM_IDLE_GAP (700 * SM_MS)

/* Tells idle from stalled and grades janks, for the frames from `first` on. */
void sm_judge_frames(struct sm_timeline *timeline, size_t first);

/* How many frames were missed before frame `index`, at the pace that the app keeps around it. */
int64_t sm_judge_dropped(const struct sm_timeline *timeline, size_t index, int64_t period);

/* The mean of the up to three frame times that lead to frame `index` without a break, with the
 * refresh period for those that it lacks. 0 if nothing is known. */
int64_t sm_judge_recent_pace(const struct sm_timeline *timeline, size_t index);

#endif
