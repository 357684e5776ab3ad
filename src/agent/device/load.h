#ifndef SM_AGENT_DEVICE_LOAD_H
#define SM_AGENT_DEVICE_LOAD_H

#include "dumps/proc.h"

/* How much of the CPU's time the whole device has used, from successive readings of /proc/stat.
 * Start from {.cores = ...}, offline ones included. */
struct sm_load {
    int64_t cores;
    int64_t total_ticks, busy_ticks; /* since the first reading; they never fall */

    int64_t first_at, last_at;
    struct sm_cpu_stat last;
    int64_t busy;
};

/* `stat` is NULL if it cannot be read. The device has used at least the app's `app_ticks` since
 * the last reading. */
void sm_load_update(struct sm_load *load, const struct sm_cpu_stat *stat, int64_t at,
                    int64_t app_ticks);

#endif
