#ifndef SM_WEB_TRACE_PROTO_H
#define SM_WEB_TRACE_PROTO_H

#include "web/trace/trace.h"

/* Reads a trace in Perfetto's format, as Chrome holds it, piece by piece. Chrome hands that over
 * ten times sooner than JSON. The frame list of TracingStartedInBrowser is not read. */
struct sm_trace_proto;

/* Earlier versions lay their events out in ways that this reader does not know. */
enum { SM_TRACE_PROTO_SINCE_CHROME = 140 };

struct sm_trace_proto *sm_trace_proto_new(struct sm_trace *trace);
void sm_trace_proto_free(struct sm_trace_proto *reader); /* NULL is fine */

bool sm_trace_proto_feed(struct sm_trace_proto *reader, struct sm_text piece, struct sm_error *err);

/* Whether some thread wrote faster than the browser could take its events. */
bool sm_trace_proto_lost_events(const struct sm_trace_proto *reader);

#endif
