#include "agent/outbox.h"

#include "agent/kernel.h"

enum { CAPACITY_KEPT = 256 << 10 };

void sm_outbox_init(struct sm_outbox *outbox, size_t limit)
{
    *outbox = (struct sm_outbox){.limit = limit};
    pthread_mutex_init(&outbox->lock, NULL);
}

void sm_outbox_destroy(struct sm_outbox *outbox)
{
    sm_map_destroy(&outbox->notes);
    sm_buffer_destroy(&outbox->backlog);
    pthread_mutex_destroy(&outbox->lock);
}

/* The lock is held. */
static void stop_dropping(struct sm_outbox *outbox, int64_t now)
{
    if (!outbox->dropping_since)
        return;
    sm_record_encode(&outbox->backlog, &(struct sm_record){SM_RECORD_PAUSE, outbox->dropping_since,
                                                           .pause = {SM_PAUSE_OFFLINE, now}});
    outbox->dropping_since = 0;
}

void sm_outbox_add(struct sm_outbox *outbox, struct sm_buffer *lines)
{
    if (!lines->len)
        return;
    pthread_mutex_lock(&outbox->lock);
    if (!outbox->ended && !outbox->dropping_since) {
        if (outbox->backlog.len + lines->len > outbox->limit)
            outbox->dropping_since = sm_monotonic();
        else
            sm_buffer_append(&outbox->backlog, lines->data, lines->len);
    }
    pthread_mutex_unlock(&outbox->lock);
    lines->len = 0;
}

void sm_outbox_keep(struct sm_outbox *outbox, const struct sm_record *record)
{
    bool ends = record->type == SM_RECORD_END;
    pthread_mutex_lock(&outbox->lock);
    if (ends)
        stop_dropping(outbox, record->t);
    if (!outbox->ended && (ends || outbox->backlog.len < outbox->limit + outbox->limit / 8))
        sm_record_encode(&outbox->backlog, record);
    outbox->ended |= ends;
    pthread_mutex_unlock(&outbox->lock);
}

/* FNV-1a, so that the map need not own any text. */
static uintptr_t fingerprint(const char *text)
{
    uint32_t hash = UINT32_C(2166136261);
    while (*text)
        hash = (hash ^ (unsigned char)*text++) * UINT32_C(16777619);
    return hash;
}

void sm_outbox_note(struct sm_outbox *outbox, enum sm_record_type type, const char *key,
                    const char *text)
{
    const uintptr_t name[] = {type, fingerprint(key)};
    void *print = (void *)fingerprint(text);
    pthread_mutex_lock(&outbox->lock);
    bool repeats = sm_map_get(&outbox->notes, SM_MAP_KEY(name)) == print;
    if (!repeats)
        sm_map_set(&outbox->notes, SM_MAP_KEY(name), print);
    pthread_mutex_unlock(&outbox->lock);
    if (!repeats)
        sm_outbox_keep(outbox, &(struct sm_record){type, sm_monotonic(), .info = {key, text}});
}

void sm_outbox_copy(struct sm_outbox *outbox, int64_t offset, size_t limit, struct sm_buffer *out)
{
    out->len = 0;
    pthread_mutex_lock(&outbox->lock);
    struct sm_text rest =
        sm_text_from(sm_buffer_text(&outbox->backlog), (size_t)(offset - outbox->base));
    sm_buffer_append(out, rest.data, SM_MIN(rest.len, limit));
    pthread_mutex_unlock(&outbox->lock);
}

bool sm_outbox_release(struct sm_outbox *outbox, int64_t offset)
{
    pthread_mutex_lock(&outbox->lock);
    bool held = offset >= outbox->base && offset - outbox->base <= (int64_t)outbox->backlog.len;
    if (held) {
        sm_buffer_consume(&outbox->backlog, (size_t)(offset - outbox->base));
        outbox->base = offset;
        if (!outbox->backlog.len && outbox->backlog.capacity > CAPACITY_KEPT)
            sm_buffer_destroy(&outbox->backlog);
        if (outbox->backlog.len <= outbox->limit / 2 && !outbox->ended)
            stop_dropping(outbox, sm_monotonic());
    }
    pthread_mutex_unlock(&outbox->lock);
    return held;
}

bool sm_outbox_is_empty(struct sm_outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    bool empty = !outbox->backlog.len;
    pthread_mutex_unlock(&outbox->lock);
    return empty;
}
