#ifndef SM_WEB_TRACE_TASKS_H
#define SM_WEB_TRACE_TASKS_H

#include "web/trace/moment.h"

/* Long tasks of main threads, and the scripts that ran in them. All zeros is empty. */
struct sm_trace_tasks {
    struct sm_moments tasks;
    struct sm_moments scripts;
    SM_VECTOR(struct sm_task_thread *) threads;
    struct sm_map threads_by_key;
    bool traced; /* the trace has tasks at all */
};

void sm_trace_tasks_add(struct sm_trace_tasks *tasks, struct sm_trace_context *context,
                        const struct sm_trace_event *event);
/* A task that is still running, as on a page that hangs, lasts to the end of the trace. */
void sm_trace_tasks_write(struct sm_trace_tasks *tasks, struct sm_trace_context *context,
                          struct sm_writer *writer);
/* Leaves it empty. */
void sm_trace_tasks_destroy(struct sm_trace_tasks *tasks);

#endif
