#ifndef SM_WEB_TRACE_SPANS_H
#define SM_WEB_TRACE_SPANS_H

#include "web/trace/event.h"

/* Pairs of `b` and `e` events. A trace holds them in any order and reuses their ids, so they can be
 * matched only once all are in. A long trace has millions, hence the narrow fields. */

enum { SM_SPAN_OPEN = -1 };

struct sm_span {
    int64_t at;
    int32_t took_us; /* SM_SPAN_OPEN if it has no end */
    uint32_t key;
    uint32_t number; /* this and the next two are the user's */
    uint16_t group;
    uint8_t flags;
};

struct sm_span_end {
    int64_t at;
    uint32_t key;
} __attribute__((packed));

/* All zeros is empty. */
struct sm_spans {
    struct sm_span *items;
    size_t count;
    size_t capacity;
    SM_VECTOR(struct sm_span_end) ends;
};

/* Takes a `b` event and returns its span for the caller to fill, or takes another and gives NULL.
 */
struct sm_span *sm_spans_add(struct sm_spans *spans, const struct sm_trace_event *event);

/* Sorts the spans by their beginning and gives each its end. */
void sm_spans_match(struct sm_spans *spans);

void sm_spans_destroy(struct sm_spans *spans);

#endif
