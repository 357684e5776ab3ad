#include "web/trace/event.h"

struct word {
    const char *text;
    size_t len;
    int meaning;
};

#define WORD(text, meaning) \
    { \
        text, sizeof(text) - 1, meaning \
    }

static const struct word kinds[] = {
    WORD("RunTask", SM_TRACE_TASK),
    WORD("PipelineReporter", SM_TRACE_FRAME_REPORT),
    WORD("DrawFrame", SM_TRACE_DRAW_FRAME),
    WORD("BeginMainThreadFrame", SM_TRACE_MAIN_FRAME),
    WORD("SetLayerTreeId", SM_TRACE_LAYER_TREE),
    WORD("FrameCommittedInBrowser", SM_TRACE_FRAME_LISTED),
    WORD("TracingStartedInPage", SM_TRACE_STARTED_IN_PAGE),
    WORD("TimeStamp", SM_TRACE_TIME_STAMP),
    WORD("thread_name", SM_TRACE_THREAD_NAME),
    WORD("FunctionCall", SM_TRACE_SCRIPT),
    WORD("EvaluateScript", SM_TRACE_SCRIPT),
    WORD("EventTiming", SM_TRACE_INTERACTION),
    WORD("EventLatency", SM_TRACE_EVENT_LATENCY),
    WORD("LayoutShift", SM_TRACE_LAYOUT_SHIFT),
    WORD("navigationStart", SM_TRACE_NAVIGATION),
    WORD("firstContentfulPaint", SM_TRACE_FIRST_PAINT),
    WORD("largestContentfulPaint::Candidate", SM_TRACE_LARGEST_PAINT),
    WORD("UpdateCounters", SM_TRACE_COUNTERS),
    {NULL, 0, SM_TRACE_OTHER},
};

static const struct word args[] = {
    WORD("state", SM_ARG_STATE),
    WORD("affects_smoothness", SM_ARG_AFFECTS_SMOOTHNESS),
    WORD("frame_source", SM_ARG_FRAME_SOURCE),
    WORD("frame_sequence", SM_ARG_FRAME_SEQUENCE),
    WORD("layer_tree_host_id", SM_ARG_TREE),
    WORD("layerTreeId", SM_ARG_TREE),
    WORD("frame", SM_ARG_FRAME),
    WORD("page", SM_ARG_PAGE),
    WORD("parent", SM_ARG_PARENT),
    WORD("processId", SM_ARG_PROCESS),
    WORD("isOutermostMainFrame", SM_ARG_OUTERMOST),
    WORD("url", SM_ARG_URL),
    WORD("documentLoaderURL", SM_ARG_URL),
    WORD("navigationId", SM_ARG_NAVIGATION),
    WORD("name", SM_ARG_NAME),
    WORD("message", SM_ARG_NAME),
    WORD("functionName", SM_ARG_NAME),
    WORD("lineNumber", SM_ARG_LINE),
    WORD("interactionId", SM_ARG_INTERACTION),
    WORD("duration", SM_ARG_DURATION),
    WORD("type", SM_ARG_TYPE),
    WORD("event_type", SM_ARG_TYPE),
    WORD("weighted_score_delta", SM_ARG_SHIFT),
    WORD("had_recent_input", SM_ARG_HAD_INPUT),
    WORD("jsHeapSizeUsed", SM_ARG_HEAP),
    WORD("frames", SM_ARG_FRAME_LIST),
    {NULL, 0, SM_ARG_OTHER},
};

static int look_up(const struct word *word, struct sm_text text)
{
    for (; word->text; word++)
        if (word->len == text.len && word->text[0] == text.data[0] &&
            memcmp(word->text, text.data, text.len) == 0)
            break;
    return word->meaning;
}

enum sm_trace_kind sm_trace_kind_of(struct sm_text name, char phase, bool user_timing)
{
    enum sm_trace_kind kind = look_up(kinds, name);
    if (!user_timing)
        return kind;
    /* A page names its own marks and measures, and may well pick one of Chrome's names. */
    if (phase == 'b' || phase == 'e')
        return SM_TRACE_MEASURE;
    return kind == SM_TRACE_NAVIGATION || kind == SM_TRACE_FIRST_PAINT ? kind : SM_TRACE_OTHER;
}

enum sm_trace_arg sm_trace_arg_of(struct sm_text name)
{
    return look_up(args, name);
}

void sm_trace_event_destroy(struct sm_trace_event *event)
{
    for (size_t i = 0; i < SM_COUNT(event->args); i++)
        sm_buffer_destroy(&event->args[i]);
}

void sm_trace_arg_set(struct sm_trace_event *event, enum sm_trace_arg arg, struct sm_text value)
{
    if (arg == SM_ARG_OTHER)
        return;
    event->given |= 1U << arg;
    event->args[arg].len = 0;
    sm_buffer_append(&event->args[arg], value.data, value.len);
}

struct sm_text sm_trace_arg(const struct sm_trace_event *event, enum sm_trace_arg arg)
{
    return sm_trace_arg_given(event, arg) ? sm_buffer_text(&event->args[arg]) : sm_text_of(NULL);
}

int64_t sm_trace_arg_int(const struct sm_trace_event *event, enum sm_trace_arg arg)
{
    struct sm_text text = sm_trace_arg(event, arg);
    int64_t value = 0;
    sm_text_next_int(&text, &value);
    return value;
}

double sm_trace_arg_number(const struct sm_trace_event *event, enum sm_trace_arg arg)
{
    double value = 0;
    sm_text_to_double(sm_trace_arg(event, arg), &value);
    return value;
}

bool sm_trace_arg_true(const struct sm_trace_event *event, enum sm_trace_arg arg)
{
    return sm_text_is(sm_trace_arg(event, arg), "true");
}
