#ifndef SM_AGENT_BINDER_CLIENT_H
#define SM_AGENT_BINDER_CLIENT_H

#include "agent/binder/wire.h"

/* One thread's connection to /dev/binder, with a deadline on every call.
 *
 * A call that is late is never abandoned: the next one waits for it first. Asking again would tie
 * up one more of the stuck service's few threads each time. */
struct sm_binder {
    int fd;
    void *mapping;
    int pipe[2]; /* services write every dump into this one pipe */
    bool awaiting;
    struct sm_parcel call; /* the caller fills it */
    struct sm_parcel commands;
    struct sm_text reply, reply_offsets; /* until the next call */
};

bool sm_binder_open(struct sm_binder *binder);
void sm_binder_close(struct sm_binder *binder);

/* Sends binder->call. What comes through the pipe is appended to `output`, which may be NULL.
 * SM_OUTCOME_WAITING means that the deadline passed. */
enum sm_outcome sm_binder_transact(struct sm_binder *binder, uint32_t handle, uint32_t code,
                                   struct sm_buffer *output, int64_t deadline);

/* Asks the service manager. SM_OUTCOME_DEAD means that it knows no such service. */
enum sm_outcome sm_binder_look_up(struct sm_binder *binder, const char *service, uint32_t *handle,
                                  int64_t deadline);

/* The header that this phone accepts, once any look-up has succeeded. */
enum sm_header sm_binder_header(void);

/* Appends what a descriptor that does not block has ready, and drops what is beyond the size of
 * any real dump. False at its end. */
bool sm_drain(int fd, struct sm_buffer *output);

#endif
