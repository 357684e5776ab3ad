#ifndef SM_ANDROID_COURIER_H
#define SM_ANDROID_COURIER_H

#include "android/link.h"
#include "android/marks.h"

/* Carries marks to the agent, which stamps them and reads its counters. The sender never waits for
 * the phone. A mark that cannot get there is written by the host, at the phone's time as reckoned.
 * One thread makes all calls. */
struct sm_courier {
    struct sm_agent_link *link;
    struct sm_writer *writer;
    struct sm_listener *listener;
    char *server_address;
    const char *serial;

    struct sm_stream *connection; /* NULL until it is needed, and after it broke */
    int64_t connect_after, compare_after;
    struct sm_buffer answers;
    SM_VECTOR(struct sm_pending_mark) unanswered;
};

/* The link must be connected. False if marks cannot be received; there is nothing to close then. */
bool sm_courier_open(struct sm_courier *courier, struct sm_agent_link *link,
                     struct sm_writer *writer, const char *group);

/* Works for a moment; call it in a loop. */
void sm_courier_serve(struct sm_courier *courier);

/* Returns once every mark that was taken is with the agent or written. */
void sm_courier_close(struct sm_courier *courier);

#endif
