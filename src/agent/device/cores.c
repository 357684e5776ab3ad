#include "agent/device/cores.h"

#include <unistd.h>

#define CPUS "/sys/devices/system/cpu"

enum { CORES_MAX = 64 };

/* The file reads "0-7", or "0". */
static int64_t count_cores(void)
{
    char room[64];
    struct sm_text text = sm_read_path(room, sizeof room, CPUS "/present");
    struct sm_text before;
    sm_scan_cut_last(text, '-', &before, &text);
    int64_t last = sm_scan_count(text);
    return last == SM_ABSENT ? sysconf(_SC_NPROCESSORS_ONLN) : last + 1;
}

void sm_cores_init(struct sm_cores *cores, struct sm_worker *worker)
{
    *cores = (struct sm_cores){0};
    int64_t count = count_cores();
    for (int i = 0; i < count; i++) {
        struct sm_core core = {sm_open_path(CPUS "/cpu%d/cpufreq/scaling_cur_freq", i)};
        snprintf(core.clock_name, sizeof core.clock_name, "clock_khz:cpu%d", i);
        snprintf(core.max_name, sizeof core.max_name, "max_clock_khz:cpu%d", i);
        cores->has_clocks |= core.clock_fd >= 0;
        sm_vector_push(&cores->all, core);
    }
    sm_worker_values(worker, SM_RECORD_SAMPLE, NULL,
                     (struct sm_values)SM_VALUES({"cores", (double)count}));
    if (!cores->has_clocks)
        sm_worker_missing(worker, "cpu_normalized_pct",
                          "this phone does not let adb read its CPU clocks; use cpu_pct");
}

void sm_cores_destroy(struct sm_cores *cores)
{
    SM_EACH (core, &cores->all)
        sm_close_fd(&core->clock_fd);
    sm_vector_destroy(&cores->all);
    sm_vector_destroy(&cores->values);
}

/* A core's files go when it goes offline, and new ones come back with it. */
static int64_t read_clock(struct sm_core *core, int index)
{
    char room[32];
    int64_t khz = sm_scan_count(sm_reread(core->clock_fd, room, sizeof room));
    if (khz != SM_ABSENT)
        return khz;
    sm_close_fd(&core->clock_fd);
    core->clock_fd = sm_open_path(CPUS "/cpu%d/cpufreq/scaling_cur_freq", index);
    return sm_scan_count(sm_reread(core->clock_fd, room, sizeof room));
}

static void add_highest_clock(struct sm_cores *cores, struct sm_core *core, int index)
{
    char room[32];
    int64_t khz = sm_scan_count(
        sm_read_path(room, sizeof room, CPUS "/cpu%d/cpufreq/cpuinfo_max_freq", index));
    core->has_max = true;
    if (khz > 0)
        sm_vector_push(&cores->values, (struct sm_value){core->max_name, (double)khz});
}

void sm_cores_sample(struct sm_cores *cores, uint64_t online, struct sm_worker *worker)
{
    if (!cores->has_clocks)
        return;
    cores->values.count = 0;
    for (int i = 0; i < (int)SM_MIN(cores->all.count, CORES_MAX); i++) {
        struct sm_core *core = &cores->all.items[i];
        int64_t khz = online >> i & 1 ? read_clock(core, i) : 0;
        if (khz > 0 && !core->has_max)
            add_highest_clock(cores, core, i);
        if (khz != SM_ABSENT)
            sm_vector_push(&cores->values, (struct sm_value){core->clock_name, (double)khz});
    }
    sm_worker_values(worker, SM_RECORD_SAMPLE, NULL,
                     (struct sm_values){cores->values.items, cores->values.count});
    sm_worker_probed(worker, "clocks", worker->agent->options.interval, CPUS);
}
