#ifndef SM_WEB_TRACE_EVENT_H
#define SM_WEB_TRACE_EVENT_H

#include "base/buffer.h"

/* The few events and arguments of Chrome's traces that matter here, whatever the trace's format. */

#define SM_TRACE_CATEGORIES \
    "disabled-by-default-devtools.timeline.frame,disabled-by-default-devtools.timeline," \
    "devtools.timeline,loading,blink.user_timing,input.scrolling"

/* A console.timeStamp() of this name says which tab is being measured. */
#define SM_TRACE_STAMP "silkmeter"

enum sm_trace_kind {
    SM_TRACE_OTHER,
    SM_TRACE_FRAME_REPORT,
    SM_TRACE_DRAW_FRAME,
    SM_TRACE_MAIN_FRAME,
    SM_TRACE_LAYER_TREE,
    SM_TRACE_FRAME_LISTED,
    SM_TRACE_STARTED_IN_PAGE,
    SM_TRACE_TIME_STAMP,
    SM_TRACE_THREAD_NAME,
    SM_TRACE_TASK,
    SM_TRACE_SCRIPT,
    SM_TRACE_INTERACTION,
    SM_TRACE_EVENT_LATENCY,
    SM_TRACE_LAYOUT_SHIFT,
    SM_TRACE_NAVIGATION,
    SM_TRACE_FIRST_PAINT,
    SM_TRACE_LARGEST_PAINT,
    SM_TRACE_COUNTERS,
    SM_TRACE_MEASURE,
};

/* An argument is known by its own name alone, in `args` or one object below. */
enum sm_trace_arg {
    SM_ARG_STATE,
    SM_ARG_AFFECTS_SMOOTHNESS,
    SM_ARG_FRAME_SOURCE,
    SM_ARG_FRAME_SEQUENCE,
    SM_ARG_TREE,
    SM_ARG_FRAME,
    SM_ARG_PAGE,
    SM_ARG_PARENT,
    SM_ARG_PROCESS,
    SM_ARG_OUTERMOST,
    SM_ARG_URL,
    SM_ARG_NAVIGATION,
    SM_ARG_NAME,
    SM_ARG_LINE,
    SM_ARG_INTERACTION,
    SM_ARG_DURATION,
    SM_ARG_TYPE,
    SM_ARG_SHIFT,
    SM_ARG_HAD_INPUT,
    SM_ARG_HEAP,
    SM_ARG_FRAME_LIST, /* not a value: each of its objects is an SM_TRACE_FRAME_LISTED event */
    SM_ARG_OTHER
};

/* All zeros is empty; it is reused from event to event. */
struct sm_trace_event {
    enum sm_trace_kind kind;
    char phase; /* as in the JSON format: X, B, E, b, e, or another for an instant */
    int32_t pid, tid;
    int64_t at, duration;
    uint32_t id;         /* pairs a `b` with its `e` within a process */
    struct sm_text name; /* borrowed */
    uint32_t given;      /* a bit for each argument */
    struct sm_buffer args[SM_ARG_OTHER];
};

void sm_trace_event_destroy(struct sm_trace_event *event);

/* `user_timing` says that the event's category is that of performance.measure(). */
enum sm_trace_kind sm_trace_kind_of(struct sm_text name, char phase, bool user_timing);
enum sm_trace_arg sm_trace_arg_of(struct sm_text name);

/* Every value is kept as text: "12", "true". */
void sm_trace_arg_set(struct sm_trace_event *event, enum sm_trace_arg arg, struct sm_text value);

static inline bool sm_trace_arg_given(const struct sm_trace_event *event, enum sm_trace_arg arg)
{
    return event->given >> arg & 1;
}

/* An argument that was not given reads as empty, 0 or false. */
struct sm_text sm_trace_arg(const struct sm_trace_event *event, enum sm_trace_arg arg);
int64_t sm_trace_arg_int(const struct sm_trace_event *event, enum sm_trace_arg arg);
double sm_trace_arg_number(const struct sm_trace_event *event, enum sm_trace_arg arg);
bool sm_trace_arg_true(const struct sm_trace_event *event, enum sm_trace_arg arg);

#endif
