#include "agent/device/load.h"

#include "agent/kernel.h"

/* The kernel times idleness exactly but only samples the rest, so idleness is the better guide.
 * It jumps when a core goes offline or comes back, though. */
static int64_t busy_between(const struct sm_load *load, const struct sm_cpu_stat *stat, int64_t at)
{
    const struct sm_cpu_stat *last = &load->last;
    int64_t idle_ticks =
        stat->idle_ticks + stat->iowait_ticks - last->idle_ticks - last->iowait_ticks;
    int64_t available = (at - load->last_at) * load->cores;
    int64_t by_idle = available - idle_ticks * SM_TICK;
    if (stat->cores == load->cores && last->cores == load->cores && idle_ticks >= 0 &&
        by_idle >= -load->cores * SM_TICK)
        return by_idle;
    return SM_MIN(SM_MAX(stat->busy_ticks - last->busy_ticks, 0) * SM_TICK, available);
}

void sm_load_update(struct sm_load *load, const struct sm_cpu_stat *stat, int64_t at,
                    int64_t app_ticks)
{
    if (!load->first_at)
        load->first_at = at;
    load->total_ticks = (at - load->first_at) * load->cores / SM_TICK;
    if (!stat)
        return;
    if (load->last_at) {
        load->busy += busy_between(load, stat, at);
        load->busy_ticks = SM_MAX(load->busy / SM_TICK, load->busy_ticks + app_ticks);
    }
    load->last = *stat;
    load->last_at = at;
}
