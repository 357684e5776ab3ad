#ifndef SM_AGENT_WORKER_H
#define SM_AGENT_WORKER_H

#include "agent/agent.h"

/* What a source does with its worker. Each is a function of the form
 *     do read(worker); while (sm_worker_wait(worker, period));
 */

void sm_cpu_run(struct sm_worker *worker);
void sm_frames_run(struct sm_worker *worker);
void sm_hwui_run(struct sm_worker *worker);
void sm_presence_run(struct sm_worker *worker);
void sm_memory_run(struct sm_worker *worker);
void sm_traffic_run(struct sm_worker *worker);
void sm_battery_run(struct sm_worker *worker);
void sm_thermal_run(struct sm_worker *worker);
void sm_gpu_run(struct sm_worker *worker);
void sm_logs_run(struct sm_worker *worker);

/* Hands over worker->lines, and sleeps until the next round: the next multiple of `period`, or
 * with SM_NEVER only when asked. False once the last round is over. */
bool sm_worker_wait(struct sm_worker *worker, int64_t period);

int64_t sm_worker_next_round(const struct sm_worker *worker, int64_t after, int64_t period);
int64_t sm_worker_costly_period(const struct sm_worker *worker);

/* Adds a `sample` or `counters` record for this round. `of` may be NULL. */
void sm_worker_values(struct sm_worker *worker, enum sm_record_type type, const char *of,
                      struct sm_values values);

/* Says why a metric or a group has no value, should it have none: the cause, then the next step. */
void sm_worker_missing(struct sm_worker *worker, const char *key, const char *format, ...)
    SM_PRINTF(3, 4);
void sm_worker_info(struct sm_worker *worker, const char *key, const char *value);

/* sm_services_dump() that reports `key` as missing if it fails. */
bool sm_worker_dump(struct sm_worker *worker, const char *key, const char *const *words,
                    struct sm_text *out);

/* Tells --probe about the reading that has just succeeded. A `route` that is no path is a dump. */
void sm_worker_probed(struct sm_worker *worker, const char *name, int64_t period,
                      const char *route);

#endif
