#ifndef SM_ANDROID_FOLLOWER_H
#define SM_ANDROID_FOLLOWER_H

#include "android/link.h"
#include "android/session.h"
#include "android/transcript.h"

/* Brings an agent's stream to the host, through whatever befalls the connection or the agent.
 * One thread makes all calls; others may set `stopping` and use `link`. */
struct sm_follower {
    struct sm_session_setup setup;
    struct sm_agent_link link;
    atomic_bool stopping;

    struct sm_recorder recorder;
    struct sm_transcript transcript;
    struct sm_stream *stream; /* NULL while the phone is out of reach */
    bool stop_sent;           /* on this stream */
    bool server_was_down;     /* and the phone has not joined the new one yet */
    /* On the host's clock */
    int64_t heard_at, acknowledged_at, lost_at;
    int64_t due_at;        /* the end of the planned duration; 0 if there is none */
    int64_t should_end_at; /* when it was stopped or its time was up; 0 until then */
};

void sm_follower_init(struct sm_follower *follower, const struct sm_session_setup *setup);
void sm_follower_destroy(struct sm_follower *follower);

/* Starts the agent, and returns once the run's first records are written. */
bool sm_follower_begin(struct sm_follower *follower, struct sm_error *err);

/* Follows the run to its end, and lets the agent go. False if it ended early. */
bool sm_follower_run(struct sm_follower *follower, struct sm_error *err);

#endif
