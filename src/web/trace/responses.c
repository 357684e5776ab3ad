#include "web/trace/responses.h"

#include "base/sorted.h"
#include "base/time.h"

enum { IS_SCROLL = 1 };

static void add_interaction(struct sm_trace_responses *responses, struct sm_trace_context *context,
                            const struct sm_trace_event *event)
{
    if (event->phase != 'b')
        return;
    if (!responses->had_input || event->at < responses->first_input)
        responses->first_input = event->at;
    responses->had_input = true;
    double id = sm_trace_arg_number(event, SM_ARG_INTERACTION);
    double duration_ms = sm_trace_arg_number(event, SM_ARG_DURATION);
    if (id == 0 || duration_ms < 0 || duration_ms > sm_to_ms(SM_DURATION_MAX))
        return;
    struct sm_moment *moment = sm_moments_add(&responses->interactions, event);
    moment->duration = (int64_t)(duration_ms * 1e6);
    moment->value = id;
    moment->text = sm_moment_text(context, sm_trace_arg(event, SM_ARG_TYPE));
}

static void add_latency(struct sm_trace_responses *responses, const struct sm_trace_event *event)
{
    /* Other inputs' spans are kept as well, so that their ends find them. */
    struct sm_span *span = sm_spans_add(&responses->scrolls, event);
    if (span && sm_text_ends(sm_trace_arg(event, SM_ARG_TYPE), "GESTURE_SCROLL_UPDATE")) {
        span->flags = IS_SCROLL;
        span->number = (uint32_t)event->pid;
    }
}

static void add_shift(struct sm_trace_responses *responses, const struct sm_trace_event *event)
{
    struct sm_moment *shift = sm_moments_add(&responses->shifts, event);
    shift->value = sm_trace_arg_number(event, SM_ARG_SHIFT);
    shift->text = sm_trace_arg_true(event, SM_ARG_HAD_INPUT) ? "after input" : NULL;
}

void sm_trace_responses_add(struct sm_trace_responses *responses, struct sm_trace_context *context,
                            const struct sm_trace_event *event)
{
    if (event->kind == SM_TRACE_INTERACTION)
        add_interaction(responses, context, event);
    else if (event->kind == SM_TRACE_EVENT_LATENCY)
        add_latency(responses, event);
    else
        add_shift(responses, event);
}

/* One click is several events (pointerdown, pointerup, click) under one id; the slowest counts. */
static void write_interactions(struct sm_moments *events, const struct sm_trace_context *context,
                               struct sm_writer *writer)
{
    enum { EVENTS_APART_MAX = 32 };
    sm_vector_sort(events);
    for (size_t i = 0; i < events->count; i++) {
        struct sm_moment slowest = events->items[i];
        if (slowest.value == 0 || !sm_moment_is_on_page(context, &slowest))
            continue;
        for (size_t j = i + 1; j < SM_MIN(events->count, i + EVENTS_APART_MAX); j++) {
            struct sm_moment *other = &events->items[j];
            if (other->value != slowest.value || other->pid != slowest.pid)
                continue;
            if (other->duration >= slowest.duration)
                slowest = *other;
            other->value = 0;
        }
        slowest.value = 0;
        sm_moment_write(writer, "input", &slowest);
    }
}

static void write_scrolls(struct sm_spans *scrolls, const struct sm_trace_context *context,
                          struct sm_writer *writer)
{
    sm_spans_match(scrolls);
    SM_EACH (span, scrolls) {
        struct sm_moment moment = {span->at, span->took_us * SM_US, (int32_t)span->number};
        if (span->flags == IS_SCROLL && span->took_us != SM_SPAN_OPEN &&
            sm_moment_is_on_page(context, &moment))
            sm_moment_write(writer, "scroll_input", &moment);
    }
}

static void write_shifts(struct sm_trace_responses *responses,
                         const struct sm_trace_context *context, struct sm_writer *writer)
{
    sm_vector_sort(&responses->shifts);
    SM_EACH (shift, &responses->shifts) {
        /* Chrome takes an emulated viewport for input, which would excuse the shifts of a load. */
        bool before_any_input =
            context->live && (!responses->had_input || shift->at < responses->first_input);
        bool excused = shift->text && !before_any_input;
        shift->text = NULL;
        if (!excused && shift->value > 0 && sm_moment_is_on_page(context, shift))
            sm_moment_write(writer, "layout_shift", shift);
    }
}

void sm_trace_responses_write(struct sm_trace_responses *responses,
                              const struct sm_trace_context *context, struct sm_writer *writer)
{
    if (context->live || responses->had_input)
        sm_write_watching(writer, "input");
    if (context->live || responses->scrolls.count)
        sm_write_watching(writer, "scroll_input");
    if (context->live || responses->shifts.count)
        sm_write_watching(writer, "layout_shift");
    write_interactions(&responses->interactions, context, writer);
    write_scrolls(&responses->scrolls, context, writer);
    write_shifts(responses, context, writer);
}

void sm_trace_responses_destroy(struct sm_trace_responses *responses)
{
    sm_vector_destroy(&responses->interactions);
    sm_spans_destroy(&responses->scrolls);
    sm_vector_destroy(&responses->shifts);
}
