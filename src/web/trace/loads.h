#ifndef SM_WEB_TRACE_LOADS_H
#define SM_WEB_TRACE_LOADS_H

#include "web/trace/moment.h"

/* Navigations, with their first and largest paints. All zeros is empty. */
struct sm_trace_loads {
    struct sm_moments navigations;
    struct sm_moments first_paints;
    struct sm_moments largest_paints;
};

void sm_trace_loads_add(struct sm_trace_loads *loads, struct sm_trace_context *context,
                        const struct sm_trace_event *event);
/* Returns the URL that the page first went to, or NULL. */
const char *sm_trace_loads_write(struct sm_trace_loads *loads,
                                 const struct sm_trace_context *context, struct sm_writer *writer);
void sm_trace_loads_destroy(struct sm_trace_loads *loads);

#endif
