#ifndef SM_AGENT_DEVICE_CORES_H
#define SM_AGENT_DEVICE_CORES_H

#include "agent/worker.h"

/* The CPU's cores, offline ones included, and their clocks. */

struct sm_core {
    int clock_fd;
    bool has_max;
    char clock_name[24], max_name[28];
};

struct sm_cores {
    SM_VECTOR(struct sm_core) all;
    SM_VECTOR(struct sm_value) values;
    bool has_clocks;
};

void sm_cores_init(struct sm_cores *cores, struct sm_worker *worker);
void sm_cores_destroy(struct sm_cores *cores);

/* Bit N of `online` is cpuN. */
void sm_cores_sample(struct sm_cores *cores, uint64_t online, struct sm_worker *worker);

#endif
