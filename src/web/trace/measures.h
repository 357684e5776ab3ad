#ifndef SM_WEB_TRACE_MEASURES_H
#define SM_WEB_TRACE_MEASURES_H

#include "web/trace/moment.h"

/* The spans of a page's performance.measure() calls, as scenes. `edges` is their `b` and `e`. */

void sm_trace_measures_add(struct sm_moments *edges, struct sm_trace_context *context,
                           const struct sm_trace_event *event);
void sm_trace_measures_write(struct sm_moments *edges, const struct sm_trace_context *context,
                             struct sm_writer *writer);

#endif
