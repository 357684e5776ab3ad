#ifndef SM_AGENT_SERVER_H
#define SM_AGENT_SERVER_H

#include "agent/agent.h"

/* The agent's socket: takes the commands of protocol.h, and sends the stream to its follower. */

enum { SM_CONNECTIONS_MAX = 8 };

struct sm_connection {
    int fd; /* -1 if the place is free */
    struct sm_buffer input;
    int64_t heard_at;
    bool awaits_end;
};

struct sm_server {
    struct sm_agent *agent;
    int listener;
    struct sm_connection connections[SM_CONNECTIONS_MAX];
    struct sm_connection *follower;
    int64_t sent;   /* the offset that the follower has reached */
    bool congested; /* there is more for it once it can take it */
    int64_t host_seen_at;
    bool ended;
    struct sm_buffer chunk;
};

bool sm_server_listen(struct sm_server *server, struct sm_agent *agent, struct sm_error *err);

/* Serves until something happens, `event` becomes readable or the deadline passes. */
void sm_server_serve(struct sm_server *server, int event, int64_t deadline);

/* Sends the follower what it lacks. */
void sm_server_flush(struct sm_server *server);

/* Answers those who asked to stop. */
void sm_server_announce_end(struct sm_server *server);

/* True once the host has been away for longer than --linger. */
bool sm_server_is_abandoned(const struct sm_server *server, int64_t now);

#endif
