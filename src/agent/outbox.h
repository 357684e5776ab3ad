#ifndef SM_AGENT_OUTBOX_H
#define SM_AGENT_OUTBOX_H

#include <pthread.h>

#include "base/map.h"
#include "recording/record.h"

/* The part of the stream that is not yet safe elsewhere. Any thread may use it. */
struct sm_outbox {
    pthread_mutex_t lock;
    size_t limit;
    struct sm_buffer backlog;
    int64_t base;           /* the offset in the stream of the backlog's first byte */
    int64_t dropping_since; /* 0 unless the backlog has reached its limit */
    bool ended;
    struct sm_map notes; /* the last text of each `info` and `missing` key */
};

void sm_outbox_init(struct sm_outbox *outbox, size_t limit);
void sm_outbox_destroy(struct sm_outbox *outbox);

/* Adds whole lines of observations and empties `lines`. They are dropped while the backlog is over
 * its limit. */
void sm_outbox_add(struct sm_outbox *outbox, struct sm_buffer *lines);

/* Adds a record that others depend on, even a little over the limit. After `end` nothing is added.
 */
void sm_outbox_keep(struct sm_outbox *outbox, const struct sm_record *record);

/* Keeps an `info` or `missing` record, unless it repeats the last one of that key. */
void sm_outbox_note(struct sm_outbox *outbox, enum sm_record_type type, const char *key,
                    const char *text);

/* Replaces `out` with up to `limit` bytes of the stream from `offset` on. */
void sm_outbox_copy(struct sm_outbox *outbox, int64_t offset, size_t limit, struct sm_buffer *out);

/* Forgets the bytes before `offset`. False if that lies outside the backlog. */
bool sm_outbox_release(struct sm_outbox *outbox, int64_t offset);

bool sm_outbox_is_empty(struct sm_outbox *outbox);

#endif
