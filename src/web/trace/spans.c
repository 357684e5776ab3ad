#include "web/trace/spans.h"

#include "base/sorted.h"
#include "base/time.h"

/* How many later spans may begin inside one. It bounds the search for an end with no beginning. */
enum { OVERLAP_MAX = 8192 };

struct sm_span *sm_spans_add(struct sm_spans *spans, const struct sm_trace_event *event)
{
    /* The odd factor spreads the ids of each process far from those of the others. */
    uint32_t key = event->id + (uint32_t)event->pid * 2654435761U;
    if (event->phase == 'e')
        sm_vector_push(&spans->ends, (struct sm_span_end){event->at, key});
    if (event->phase != 'b')
        return NULL;
    sm_vector_push(spans, (struct sm_span){event->at, SM_SPAN_OPEN, key});
    return &sm_vector_last(spans);
}

/* An id may end one span and begin the next in the same microsecond. */
static struct sm_span *span_of(struct sm_spans *spans, struct sm_span_end end)
{
    size_t first = sm_vector_first_at(spans, end.at);
    struct sm_span *earlier = NULL;
    for (size_t i = first; !earlier && i > 0 && first - i < OVERLAP_MAX; i--)
        if (spans->items[i - 1].key == end.key)
            earlier = &spans->items[i - 1];
    if (earlier && earlier->took_us == SM_SPAN_OPEN)
        return earlier;
    for (size_t i = first;
         i < spans->count && i - first < OVERLAP_MAX && spans->items[i].at == end.at; i++)
        if (spans->items[i].key == end.key && spans->items[i].took_us == SM_SPAN_OPEN)
            return &spans->items[i];
    return earlier;
}

void sm_spans_match(struct sm_spans *spans)
{
    sm_vector_sort(spans);
    SM_EACH (end, &spans->ends) {
        struct sm_span *span = span_of(spans, *end);
        if (!span)
            continue;
        int32_t took_us = (int32_t)SM_MIN((end->at - span->at) / SM_US, INT32_MAX);
        if (span->took_us == SM_SPAN_OPEN || took_us < span->took_us)
            span->took_us = took_us;
    }
    sm_vector_destroy(&spans->ends);
}

void sm_spans_destroy(struct sm_spans *spans)
{
    sm_vector_destroy(&spans->ends);
    sm_vector_destroy(spans);
}
