#ifndef SM_REPORT_STORY_LOAD_H
#define SM_REPORT_STORY_LOAD_H

#include "metrics/run.h"
#include "report/story/ranking.h"

/* Who used the CPU. The items of these rankings are `struct sm_series`. */

/* Scored in percent of one core, which shows a saturated thread as 100. */
struct sm_ranking sm_busiest_threads(const struct sm_run *run, struct sm_range range, size_t limit);
double sm_thread_pct(const struct sm_run *run, const struct sm_series *thread,
                     struct sm_range range);

/* Scored in percent of all cores, like cpu_pct. */
struct sm_ranking sm_busiest_processes(const struct sm_run *run, struct sm_range range,
                                       size_t limit);
double sm_process_pct(const struct sm_run *run, const struct sm_series *process,
                      struct sm_range range);

/* Whether a series is one subject's part of `name`, such as one core's clock. */
bool sm_series_is_part_of(const struct sm_series *series, const char *name);

#endif
