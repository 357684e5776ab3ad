#ifndef SM_ANDROID_LINK_H
#define SM_ANDROID_LINK_H

#include "android/agent.h"

/* What a session's threads share about the way to their agent. */
struct sm_agent_link {
    uv_mutex_t lock;
    struct sm_agent_link_state {
        struct sm_agent agent;
        bool connected;
        int64_t clock_offset; /* the phone's time less the host's */
    } state;
};

void sm_agent_link_init(struct sm_agent_link *link);
void sm_agent_link_destroy(struct sm_agent_link *link);

struct sm_agent_link_state sm_agent_link_get(struct sm_agent_link *link);

/* `now` is the phone's time, as the agent has just told it. */
void sm_agent_link_set_connected(struct sm_agent_link *link, const struct sm_agent *agent,
                                 int64_t now);
void sm_agent_link_set_time(struct sm_agent_link *link, int64_t now);
void sm_agent_link_set_lost(struct sm_agent_link *link);

/* The phone's time at a time of the host. */
int64_t sm_agent_link_phone_time(struct sm_agent_link *link, int64_t host_time);

#endif
