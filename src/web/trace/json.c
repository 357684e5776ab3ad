#include "web/trace/json.h"

#include <yajl/yajl_parse.h>

#include "base/time.h"

enum { DEPTH_MAX = 1000, STRING_MAX = 64 << 20 };

enum member { OTHER, ARGS, CATEGORY, DURATION, ID, ID2, NAME, PHASE, PID, TID, TIME };

struct sm_trace_json {
    yajl_handle parser;
    struct sm_trace *trace;
    struct sm_trace_copy *copy;

    int depth;
    int event_depth; /* of an event's members; 0 where no events are expected */
    bool in_event;
    bool is_array, is_complete;
    enum member member;
    enum sm_trace_arg arg;
    int list_depth; /* of the members of an object in a frame list; 0 outside one */
    bool user_timing;
    struct sm_buffer name;
    struct sm_trace_event event, listed;

    struct sm_text piece;
    size_t event_start; /* in `piece` */
    struct sm_buffer raw;
    uint64_t offset, keys;
    /* yajl reads an unfinished string again with each piece, so pieces are joined meanwhile. */
    size_t stuck;
    struct sm_buffer held;
};

#define IS(key, len, word) ((len) == sizeof(word) - 1 && memcmp(key, word, sizeof(word) - 1) == 0)

static enum member member_of(const unsigned char *key, size_t len)
{
    return IS(key, len, "ts")     ? TIME
           : IS(key, len, "ph")   ? PHASE
           : IS(key, len, "id")   ? ID
           : IS(key, len, "cat")  ? CATEGORY
           : IS(key, len, "pid")  ? PID
           : IS(key, len, "tid")  ? TID
           : IS(key, len, "dur")  ? DURATION
           : IS(key, len, "id2")  ? ID2
           : IS(key, len, "name") ? NAME
           : IS(key, len, "args") ? ARGS
                                  : OTHER;
}

static int on_key(void *context, const unsigned char *key, size_t len)
{
    struct sm_trace_json *reader = context;
    reader->keys++;
    if (!reader->in_event) {
        if (reader->depth == 1)
            reader->event_depth = IS(key, len, "traceEvents") || IS(key, len, "message") ? 3 : 0;
    } else if (reader->depth == reader->event_depth) {
        reader->member = member_of(key, len);
        reader->arg = SM_ARG_OTHER;
    } else if (reader->member == ARGS) {
        bool near = reader->depth <= reader->event_depth + 2 || reader->depth == reader->list_depth;
        reader->arg =
            near ? sm_trace_arg_of((struct sm_text){(const char *)key, len}) : SM_ARG_OTHER;
    }
    return 1;
}

/* Whole microseconds are enough, and keep the ends of one frame's reports equal. */
static int64_t time_of(struct sm_text number)
{
    int64_t us = 0;
    size_t i = 0;
    for (; i < SM_MIN(number.len, 16) && number.data[i] >= '0' && number.data[i] <= '9'; i++)
        us = us * 10 + (number.data[i] - '0');
    double real = 0;
    if (i < number.len && sm_text_to_double(number, &real))
        us = real > 0 && real < 1e16 ? (int64_t)real : 0;
    /* Microseconds since 1970 fit, and a time and a duration still add up within a record's limit.
     */
    return us < SM_RECORD_TIME_MAX / SM_US ? us * SM_US : 0;
}

/* Ids, and in merged traces even process ids, are numbers or any text. */
static uint32_t id_of(struct sm_text text, uint32_t radix)
{
    uint32_t id = 0;
    for (size_t i = 0; i < text.len; i++)
        id = id * radix + (uint32_t)(text.data[i] - '0');
    return id;
}

static void take_member(struct sm_trace_json *reader, struct sm_text value)
{
    struct sm_trace_event *event = &reader->event;
    switch (reader->member) {
    case TIME:
        event->at = time_of(value);
        break;
    case DURATION:
        event->duration = time_of(value);
        event->duration = SM_MIN(event->duration, SM_DURATION_MAX);
        break;
    case PHASE:
        event->phase = (char)(value.len ? value.data[0] : 0);
        break;
    case PID:
        event->pid = (int32_t)id_of(value, 10);
        break;
    case TID:
        event->tid = (int32_t)id_of(value, 10);
        break;
    case ID:
    case ID2:
        event->id = id_of(value, 16777619);
        break;
    case CATEGORY:
        reader->user_timing = IS(value.data, value.len, "blink.user_timing");
        break;
    case NAME:
        reader->name.len = 0;
        sm_buffer_append(&reader->name, value.data, value.len);
        break;
    default:
        break;
    }
}

static int on_number(void *context, const char *data, size_t len)
{
    struct sm_trace_json *reader = context;
    struct sm_text value = {data, len};
    if (!reader->in_event)
        return 1;
    if (reader->member != ARGS) {
        if (reader->depth == reader->event_depth + (reader->member == ID2))
            take_member(reader, value);
    } else if (reader->arg != SM_ARG_OTHER) {
        sm_trace_arg_set(reader->list_depth ? &reader->listed : &reader->event, reader->arg, value);
        reader->arg = SM_ARG_OTHER;
    }
    return 1;
}

static int on_string(void *context, const unsigned char *data, size_t len)
{
    return on_number(context, (const char *)data, len);
}

static int on_boolean(void *context, int value)
{
    return value ? on_number(context, "true", 4) : on_number(context, "false", 5);
}

static int on_object(void *context)
{
    struct sm_trace_json *reader = context;
    if (++reader->depth == reader->event_depth && !reader->in_event) {
        struct sm_trace_event *event = &reader->event;
        event->phase = 0;
        event->at = event->duration = event->id = event->given = 0;
        event->pid = event->tid = 0;
        reader->name.len = reader->raw.len = 0;
        reader->user_timing = false;
        reader->in_event = true;
        if (reader->copy)
            reader->event_start = yajl_get_bytes_consumed(reader->parser) - 1;
    }
    return reader->depth <= DEPTH_MAX;
}

static void keep_raw(struct sm_trace_json *reader, size_t end)
{
    sm_buffer_append(&reader->raw, reader->piece.data + reader->event_start,
                     end - reader->event_start);
    reader->event_start = 0;
}

static void end_event(struct sm_trace_json *reader)
{
    struct sm_trace_event *event = &reader->event;
    reader->in_event = false;
    event->name = sm_buffer_text(&reader->name);
    event->kind = sm_trace_kind_of(event->name, event->phase, reader->user_timing);
    /* Other entries of ChromeDriver's log have no phase. */
    if (!event->phase)
        return;
    sm_trace_add(reader->trace, event);
    if (reader->copy) {
        keep_raw(reader, yajl_get_bytes_consumed(reader->parser));
        sm_trace_copy_add(reader->copy, sm_buffer_str(&reader->raw));
    }
}

static int on_object_end(void *context)
{
    struct sm_trace_json *reader = context;
    if (reader->depth == reader->event_depth && reader->in_event) {
        end_event(reader);
    } else if (reader->depth == reader->list_depth) {
        sm_trace_add(reader->trace, &reader->listed);
        reader->listed.given = 0;
    }
    reader->depth--;
    return 1;
}

static int on_array(void *context)
{
    struct sm_trace_json *reader = context;
    if (++reader->depth == 1) {
        reader->is_array = true;
        reader->event_depth = 2;
    }
    if (reader->in_event && reader->arg == SM_ARG_FRAME_LIST && !reader->list_depth)
        reader->list_depth = reader->depth + 1;
    reader->arg = SM_ARG_OTHER;
    return reader->depth <= DEPTH_MAX;
}

static int on_array_end(void *context)
{
    struct sm_trace_json *reader = context;
    if (reader->depth == reader->list_depth - 1)
        reader->list_depth = 0;
    /* What follows the events can be large, and is of no use. */
    reader->is_complete = reader->depth-- == reader->event_depth - 1;
    return !reader->is_complete;
}

struct sm_trace_json *sm_trace_json_new(struct sm_trace *trace, struct sm_trace_copy *copy)
{
    static const yajl_callbacks callbacks = {
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_object_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_array_end,
    };
    struct sm_trace_json *reader = sm_alloc(1, sizeof *reader);
    *reader =
        (struct sm_trace_json){.trace = trace, .copy = copy, .listed.kind = SM_TRACE_FRAME_LISTED};
    reader->parser = yajl_alloc(&callbacks, NULL, reader);
    yajl_config(reader->parser, yajl_dont_validate_strings, 1);
    yajl_config(reader->parser, yajl_allow_multiple_values, 1);
    return reader;
}

void sm_trace_json_free(struct sm_trace_json *reader)
{
    if (!reader)
        return;
    yajl_free(reader->parser);
    sm_trace_event_destroy(&reader->event);
    sm_trace_event_destroy(&reader->listed);
    sm_buffer_destroy(&reader->name);
    sm_buffer_destroy(&reader->raw);
    sm_buffer_destroy(&reader->held);
    free(reader);
}

static bool explain(struct sm_trace_json *reader, struct sm_error *err)
{
    size_t read = yajl_get_bytes_consumed(reader->parser);
    /* Tools that close an open array often leave its last comma. */
    if (reader->depth == reader->event_depth - 1 && read && reader->piece.data[read - 1] == ']')
        reader->is_complete = true;
    if (reader->is_complete)
        return true;
    if (reader->depth > DEPTH_MAX)
        return sm_fail_input(err, "The trace nests more than %d levels deep.", DEPTH_MAX);
    return sm_fail_input(err, "The trace is not valid JSON near byte %llu.",
                         (unsigned long long)(reader->offset + read));
}

static bool parse(struct sm_trace_json *reader, struct sm_text piece, struct sm_error *err)
{
    uint64_t keys = reader->keys;
    reader->piece = piece;
    if (yajl_parse(reader->parser, (const unsigned char *)piece.data, piece.len) != yajl_status_ok)
        return explain(reader, err);
    if (reader->copy && reader->in_event)
        keep_raw(reader, piece.len);
    reader->offset += piece.len;
    reader->stuck = keys == reader->keys ? reader->stuck + piece.len : 0;
    return true;
}

static bool parse_held(struct sm_trace_json *reader, struct sm_error *err)
{
    bool parsed = !reader->held.len || parse(reader, sm_buffer_text(&reader->held), err);
    sm_buffer_destroy(&reader->held);
    return parsed;
}

bool sm_trace_json_feed(struct sm_trace_json *reader, struct sm_text piece, struct sm_error *err)
{
    if (reader->is_complete)
        return true;
    if (!reader->stuck)
        return parse(reader, piece, err);
    if (reader->stuck > STRING_MAX)
        return sm_fail_input(err, "The trace holds a single value of over %d MB.",
                             STRING_MAX >> 20);
    sm_buffer_append(&reader->held, piece.data, piece.len);
    return reader->held.len < reader->stuck / 2 || parse_held(reader, err);
}

bool sm_trace_json_end(struct sm_trace_json *reader, bool *cut_off, struct sm_error *err)
{
    if (!parse_held(reader, err))
        return false;
    *cut_off = !reader->is_complete && reader->depth > reader->is_array;
    return true;
}
