#include "web/trace/trace.h"

#include "base/sorted.h"
#include "base/time.h"
#include "web/trace/measures.h"

#define HEAP_INTERVAL (250 * SM_MS)

void sm_trace_init(struct sm_trace *trace, const struct sm_secrets *secrets, bool live)
{
    *trace = (struct sm_trace){.context = {.secrets = secrets, .live = live, .first = INT64_MAX}};
}

static void forget_part(struct sm_trace *trace)
{
    sm_trace_frames_destroy(&trace->frames);
    sm_trace_tasks_destroy(&trace->tasks);
    sm_trace_responses_destroy(&trace->responses);
    sm_vector_destroy(&trace->measures);
    sm_vector_destroy(&trace->heaps);
}

void sm_trace_destroy(struct sm_trace *trace)
{
    forget_part(trace);
    sm_trace_loads_destroy(&trace->loads);
    sm_identity_destroy(&trace->context.identity);
}

/* The counters come with every task that runs a script, far more often than is of use. */
static void add_heap(struct sm_moments *heaps, const struct sm_trace_event *event)
{
    enum { THREADS_MAX = 16 };
    for (size_t i = heaps->count; i > 0 && heaps->count - i < THREADS_MAX; i--) {
        const struct sm_moment *last = &heaps->items[i - 1];
        if (last->pid == event->pid && last->tid == event->tid &&
            llabs(event->at - last->at) < HEAP_INTERVAL)
            return;
    }
    if (sm_trace_arg_given(event, SM_ARG_HEAP))
        sm_moments_add(heaps, event)->value = sm_trace_arg_number(event, SM_ARG_HEAP) / 1024;
}

static void write_heaps(struct sm_trace *trace, struct sm_writer *writer)
{
    sm_vector_sort(&trace->heaps);
    SM_EACH (heap, &trace->heaps)
        if (sm_moment_is_on_page(&trace->context, heap) &&
            sm_identity_is_main_thread(&trace->context.identity, heap->pid, heap->tid))
            sm_write(writer,
                     &(struct sm_record){SM_RECORD_SAMPLE, heap->at,
                                         .sample.values = SM_VALUES({"js_heap_kb", heap->value})});
}

static void extend(struct sm_trace_context *context, const struct sm_trace_event *event)
{
    if (event->at <= 0 || event->phase == 'M')
        return;
    /* A page can date its marks and measures as it likes, and Chrome dates some spans back to long
     * before the trace began. */
    bool is_work = event->phase == 'X' || event->phase == 'B' || event->phase == 'E';
    if (event->kind == SM_TRACE_MEASURE || (event->kind == SM_TRACE_OTHER && !is_work))
        return;
    context->first = SM_MIN(context->first, event->at);
    context->last = SM_MAX(context->last, event->at + event->duration);
}

void sm_trace_add(struct sm_trace *trace, const struct sm_trace_event *event)
{
    struct sm_trace_context *context = &trace->context;
    extend(context, event);
    switch (event->kind) {
    case SM_TRACE_OTHER:
        break;
    case SM_TRACE_FRAME_REPORT:
    case SM_TRACE_DRAW_FRAME:
    case SM_TRACE_MAIN_FRAME:
        sm_trace_frames_add(&trace->frames, event);
        break;
    case SM_TRACE_TASK:
    case SM_TRACE_SCRIPT:
        sm_trace_tasks_add(&trace->tasks, context, event);
        break;
    case SM_TRACE_INTERACTION:
    case SM_TRACE_EVENT_LATENCY:
    case SM_TRACE_LAYOUT_SHIFT:
        sm_trace_responses_add(&trace->responses, context, event);
        break;
    case SM_TRACE_NAVIGATION:
    case SM_TRACE_FIRST_PAINT:
    case SM_TRACE_LARGEST_PAINT:
        sm_identity_learn(&context->identity, event);
        sm_trace_loads_add(&trace->loads, context, event);
        break;
    case SM_TRACE_MEASURE:
        sm_trace_measures_add(&trace->measures, context, event);
        break;
    case SM_TRACE_COUNTERS:
        if (!context->live)
            add_heap(&trace->heaps, event);
        break;
    default:
        sm_identity_learn(&context->identity, event);
    }
}

void sm_trace_flush(struct sm_trace *trace, struct sm_writer *writer)
{
    struct sm_trace_identity *identity = &trace->context.identity;
    int32_t pid = 0;
    if (!sm_identity_settle(identity) && sm_trace_frames_busiest(&trace->frames, identity, &pid)) {
        sm_identity_assume(identity, pid);
        sm_write_info(writer, "note_page",
                      "The trace does not name its page, so the renderer that drew most is shown.");
    }
    trace->has_frames |= sm_trace_frames_write(&trace->frames, identity, writer, &trace->period);
    if (identity->tabs.count) {
        sm_trace_tasks_write(&trace->tasks, &trace->context, writer);
        sm_trace_responses_write(&trace->responses, &trace->context, writer);
        sm_trace_measures_write(&trace->measures, &trace->context, writer);
        write_heaps(trace, writer);
    }
    forget_part(trace);
}

const char *sm_trace_finish(struct sm_trace *trace, struct sm_writer *writer)
{
    const struct sm_trace_context *context = &trace->context;
    bool traced = context->first <= context->last;
    /* A page that asks for no frame causes no report. */
    if (!trace->has_frames && context->live && traced)
        sm_write(writer,
                 &(struct sm_record){SM_RECORD_FRAMES, .frames = {"page", SM_DRAWING_REPORTED}});
    else if (!trace->has_frames)
        sm_write_missing(writer, "frames",
                         context->live
                             ? "the browser did not hand over its trace"
                             : "the trace has no frame events of a page; record it in DevTools' "
                               "Performance panel or with the category "
                               "disabled-by-default-devtools.timeline.frame");
    return sm_trace_loads_write(&trace->loads, context, writer);
}
