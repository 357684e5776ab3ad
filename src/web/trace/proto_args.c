#include "web/trace/proto_args.h"

#include "web/trace/wire.h"

/* Field numbers, from Perfetto's and Chromium's .proto files */
enum { EVENT_ANNOTATION = 4, EVENT_OLD_REPORTER = 32, EVENT_LATENCY = 1032, EVENT_REPORTER = 1075 };
enum {
    ANNOTATION_NAME_NUMBER = 1,
    ANNOTATION_BOOL = 2,
    ANNOTATION_UINT = 3,
    ANNOTATION_INT = 4,
    ANNOTATION_DOUBLE = 5,
    ANNOTATION_STRING = 6,
    ANNOTATION_NESTED = 8,
    ANNOTATION_NAME = 10,
    ANNOTATION_MEMBER = 11,
};
enum {
    NESTED_KEY = 2,
    NESTED_VALUE = 3,
    NESTED_INT = 5,
    NESTED_DOUBLE = 6,
    NESTED_BOOL = 7,
    NESTED_STRING = 8
};
enum {
    REPORTER_STATE = 1,
    REPORTER_SOURCE = 3,
    REPORTER_SEQUENCE = 4,
    REPORTER_AFFECTS = 5,
    REPORTER_TREE = 11
};
enum {
    LATENCY_TYPE = 1,
    SCROLL_UPDATE = 10,
    FIRST_SCROLL_UPDATE = 21,
    INERTIAL_SCROLL_UPDATE = 26
};

enum { INTERNED_MAX = 1 << 16 };

void sm_interned_add(struct sm_interned *interned, struct sm_text entry)
{
    uint64_t number = sm_wire_find(entry, 1).value;
    if (number >= INTERNED_MAX)
        return;
    while (interned->count <= number)
        sm_vector_push(interned, NULL);
    free(interned->items[number]);
    interned->items[number] = sm_text_dup(sm_wire_find(entry, 2).bytes);
}

struct sm_text sm_interned_get(const struct sm_interned *interned, uint64_t number)
{
    return sm_text_of(number < interned->count ? interned->items[number] : NULL);
}

void sm_interned_destroy(struct sm_interned *interned)
{
    SM_EACH (text, interned)
        free(*text);
    sm_vector_destroy(interned);
}

/* `field` is numbered as in an annotation. */
static void set(struct sm_trace_event *event, enum sm_trace_arg arg, struct sm_wire_field field)
{
    if (arg == SM_ARG_OTHER)
        return;
    union {
        uint64_t bits;
        double real;
    } number = {field.value};
    bool is_bool = field.number == ANNOTATION_BOOL;
    sm_trace_arg_set(event, arg,
                     is_bool ? sm_text_of(field.value ? "true" : "false") : field.bytes);
    if (field.number == ANNOTATION_DOUBLE)
        sm_buffer_printf(&event->args[arg], "%.17g", number.real);
    else if (field.number == ANNOTATION_INT || field.number == ANNOTATION_UINT)
        sm_buffer_int(&event->args[arg], (int64_t)field.value);
}

/* The older kind of dictionary, whose keys and values take turns. */
static void read_nested(struct sm_trace_event *event, struct sm_text nested)
{
    static const int as_annotation[] = {[NESTED_INT] = ANNOTATION_INT,
                                        [NESTED_DOUBLE] = ANNOTATION_DOUBLE,
                                        [NESTED_BOOL] = ANNOTATION_BOOL,
                                        [NESTED_STRING] = ANNOTATION_STRING};
    enum sm_trace_arg arg = SM_ARG_OTHER;
    for (struct sm_wire_field field, value; sm_wire_next(&nested, &field);) {
        if (field.number == NESTED_KEY)
            arg = sm_trace_arg_of(field.bytes);
        if (field.number == NESTED_VALUE && sm_wire_next(&field.bytes, &value) &&
            value.number >= NESTED_INT && value.number <= NESTED_STRING) {
            value.number = as_annotation[value.number];
            set(event, arg, value);
        }
    }
}

static void read_annotation(struct sm_trace_event *event, struct sm_text annotation,
                            const struct sm_interned *names, bool is_member)
{
    enum sm_trace_arg arg = SM_ARG_OTHER;
    struct sm_wire_field value = {0};
    for (struct sm_wire_field field; sm_wire_next(&annotation, &field);) {
        if (field.number == ANNOTATION_NAME_NUMBER)
            arg = sm_trace_arg_of(sm_interned_get(names, field.value));
        else if (field.number == ANNOTATION_NAME)
            arg = sm_trace_arg_of(field.bytes);
        else if (field.number >= ANNOTATION_BOOL && field.number <= ANNOTATION_STRING)
            value = field;
        else if (field.number == ANNOTATION_NESTED && !is_member)
            read_nested(event, field.bytes);
        else if (field.number == ANNOTATION_MEMBER && !is_member)
            read_annotation(event, field.bytes, names, true);
    }
    if (value.number)
        set(event, arg, value);
}

static void read_reporter(struct sm_trace_event *event, struct sm_text reporter)
{
    static const char *const states[] = {"STATE_NO_UPDATE_DESIRED", "STATE_PRESENTED_ALL",
                                         "STATE_PRESENTED_PARTIAL", "STATE_DROPPED"};
    for (struct sm_wire_field field; sm_wire_next(&reporter, &field);) {
        uint64_t number = field.number;
        field.number = number == REPORTER_AFFECTS ? ANNOTATION_BOOL : ANNOTATION_INT;
        if (number == REPORTER_STATE && field.value < SM_COUNT(states))
            sm_trace_arg_set(event, SM_ARG_STATE, sm_text_of(states[field.value]));
        set(event,
            number == REPORTER_SOURCE     ? SM_ARG_FRAME_SOURCE
            : number == REPORTER_SEQUENCE ? SM_ARG_FRAME_SEQUENCE
            : number == REPORTER_AFFECTS  ? SM_ARG_AFFECTS_SMOOTHNESS
            : number == REPORTER_TREE     ? SM_ARG_TREE
                                          : SM_ARG_OTHER,
            field);
    }
}

static void read_latency(struct sm_trace_event *event, struct sm_text latency)
{
    uint64_t type = sm_wire_find(latency, LATENCY_TYPE).value;
    if (type == SCROLL_UPDATE || type == FIRST_SCROLL_UPDATE || type == INERTIAL_SCROLL_UPDATE)
        sm_trace_arg_set(event, SM_ARG_TYPE, sm_text_of("GESTURE_SCROLL_UPDATE"));
}

void sm_proto_args_read(struct sm_trace_event *event, struct sm_text track_event,
                        const struct sm_interned *names)
{
    for (struct sm_wire_field field; sm_wire_next(&track_event, &field);) {
        if (field.number == EVENT_ANNOTATION)
            read_annotation(event, field.bytes, names, false);
        else if (field.number == EVENT_REPORTER || field.number == EVENT_OLD_REPORTER)
            read_reporter(event, field.bytes);
        else if (field.number == EVENT_LATENCY)
            read_latency(event, field.bytes);
    }
}
