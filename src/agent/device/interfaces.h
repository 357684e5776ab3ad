#ifndef SM_AGENT_DEVICE_INTERFACES_H
#define SM_AGENT_DEVICE_INTERFACES_H

#include "agent/worker.h"

/* The whole device's traffic, for each network interface. */
struct sm_interfaces {
    int fd;
    bool sampled;
    struct sm_map known;
};

void sm_interfaces_init(struct sm_interfaces *interfaces);
void sm_interfaces_destroy(struct sm_interfaces *interfaces);

void sm_interfaces_sample(struct sm_interfaces *interfaces, struct sm_buffer *room,
                          struct sm_worker *worker);

#endif
