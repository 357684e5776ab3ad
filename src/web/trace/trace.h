#ifndef SM_WEB_TRACE_TRACE_H
#define SM_WEB_TRACE_TRACE_H

#include "web/trace/frames.h"
#include "web/trace/loads.h"
#include "web/trace/responses.h"
#include "web/trace/tasks.h"

/* Keeps the little of a trace that matters, in whatever order it comes, and writes what of that is
 * the page's. A long run is traced in parts, each flushed before the next is added. */
struct sm_trace {
    struct sm_trace_context context;
    struct sm_trace_frames frames;
    struct sm_trace_tasks tasks;
    struct sm_trace_responses responses;
    struct sm_trace_loads loads;
    struct sm_moments measures;
    struct sm_moments heaps;
    int64_t period; /* of the display, once flushed; 0 if unknown */
    bool has_frames;
};

/* `secrets` is borrowed. `live` says that we chose the categories and sample the heap ourselves. */
void sm_trace_init(struct sm_trace *trace, const struct sm_secrets *secrets, bool live);
void sm_trace_destroy(struct sm_trace *trace);

/* Every event, also of SM_TRACE_OTHER, so that the trace knows how far it reaches. */
void sm_trace_add(struct sm_trace *trace, const struct sm_trace_event *event);

/* Writes into the open run what was added since the last flush. */
void sm_trace_flush(struct sm_trace *trace, struct sm_writer *writer);
/* After the last flush: writes the loads, and why there are no frames if there are none. Returns
 * the URL that the page first went to, or NULL. */
const char *sm_trace_finish(struct sm_trace *trace, struct sm_writer *writer);

#endif
