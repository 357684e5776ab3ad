#ifndef SM_WEB_TRACE_RESPONSES_H
#define SM_WEB_TRACE_RESPONSES_H

#include "web/trace/moment.h"
#include "web/trace/spans.h"

/* How long clicks, keys and scrolling took to show, and the layout shifts that no input caused.
 * All zeros is empty. */
struct sm_trace_responses {
    struct sm_moments interactions;
    struct sm_spans scrolls;
    struct sm_moments shifts;
    bool had_input;
    int64_t first_input;
};

void sm_trace_responses_add(struct sm_trace_responses *responses, struct sm_trace_context *context,
                            const struct sm_trace_event *event);
void sm_trace_responses_write(struct sm_trace_responses *responses,
                              const struct sm_trace_context *context, struct sm_writer *writer);
/* Leaves it empty. */
void sm_trace_responses_destroy(struct sm_trace_responses *responses);

#endif
