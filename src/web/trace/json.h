#ifndef SM_WEB_TRACE_JSON_H
#define SM_WEB_TRACE_JSON_H

#include "web/trace/copy.h"
#include "web/trace/trace.h"

/* Reads Chrome's JSON trace format piece by piece: an array of events, closed or not; an object
 * with `traceEvents`; or a row of the {"message": {"params": EVENT}} entries of ChromeDriver's log.
 * Nesting is limited to 1,000 levels and a single string to 64 MB. */
struct sm_trace_json;

/* Both are borrowed; `copy` may be NULL. */
struct sm_trace_json *sm_trace_json_new(struct sm_trace *trace, struct sm_trace_copy *copy);
void sm_trace_json_free(struct sm_trace_json *reader); /* NULL is fine */

bool sm_trace_json_feed(struct sm_trace_json *reader, struct sm_text piece, struct sm_error *err);
/* After the last piece. *cut_off says that it ended inside an event or an object's list. */
bool sm_trace_json_end(struct sm_trace_json *reader, bool *cut_off, struct sm_error *err);

#endif
