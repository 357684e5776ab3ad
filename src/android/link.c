#include "android/link.h"

void sm_agent_link_init(struct sm_agent_link *link)
{
    link->state = (struct sm_agent_link_state){0};
    uv_mutex_init(&link->lock);
}

void sm_agent_link_destroy(struct sm_agent_link *link)
{
    uv_mutex_destroy(&link->lock);
}

struct sm_agent_link_state sm_agent_link_get(struct sm_agent_link *link)
{
    uv_mutex_lock(&link->lock);
    struct sm_agent_link_state state = link->state;
    uv_mutex_unlock(&link->lock);
    return state;
}

void sm_agent_link_set_connected(struct sm_agent_link *link, const struct sm_agent *agent,
                                 int64_t now)
{
    uv_mutex_lock(&link->lock);
    link->state = (struct sm_agent_link_state){*agent, true, now - sm_now()};
    uv_mutex_unlock(&link->lock);
}

void sm_agent_link_set_time(struct sm_agent_link *link, int64_t now)
{
    uv_mutex_lock(&link->lock);
    link->state.clock_offset = now - sm_now();
    uv_mutex_unlock(&link->lock);
}

void sm_agent_link_set_lost(struct sm_agent_link *link)
{
    uv_mutex_lock(&link->lock);
    link->state.connected = false;
    uv_mutex_unlock(&link->lock);
}

int64_t sm_agent_link_phone_time(struct sm_agent_link *link, int64_t host_time)
{
    return host_time + sm_agent_link_get(link).clock_offset;
}
