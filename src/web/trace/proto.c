#include "web/trace/proto.h"

#include "base/time.h"
#include "web/trace/proto_args.h"
#include "web/trace/wire.h"

/* Field numbers and values, from Perfetto's .proto files */
enum {
    PACKET_CLOCKS = 6,
    PACKET_TIME = 8,
    PACKET_SEQUENCE = 10,
    PACKET_EVENT = 11,
    PACKET_INTERNED = 12,
    PACKET_FLAGS = 13,
    PACKET_AFTER_LOSS = 42,
    PACKET_CLOCK = 58,
    PACKET_DEFAULTS = 59,
    PACKET_TRACK = 60,
    PACKET_FIELDS,
};
enum { STATE_CLEARED = 1, SEQUENCE_CLOCK = 64, SEQUENCE_ABSOLUTE_CLOCK = 65 };
enum { CLOCKS_CLOCK = 1, CLOCK_ID = 1, CLOCK_TIME = 2, CLOCK_UNIT = 4 };
enum {
    DEFAULTS_EVENT = 11,
    TRACK_UUID = 1,
    TRACK_THREAD = 4,
    THREAD_PID = 1,
    THREAD_TID = 2,
    THREAD_NAME = 5
};
enum { INTERNED_CATEGORY = 1, INTERNED_NAME = 2, INTERNED_ARG = 3 };
enum {
    EVENT_CATEGORY = 3,
    EVENT_LEGACY = 6,
    EVENT_TYPE = 9,
    EVENT_NAME_NUMBER = 10,
    EVENT_TRACK = 11,
    EVENT_NAME = 23,
    EVENT_FIELDS
};
enum { SLICE_BEGIN = 1, SLICE_END = 2, LEGACY_PHASE = 2 };

enum { PACKET_MAX = 64 << 20, OPEN_SLICES_MAX = 256 };

struct slice {
    uint64_t track;
    enum sm_trace_kind kind;
    uint32_t id;
    char *name; /* of a measure; else NULL */
};

/* What one thread wrote. Its packets lean on those before them. */
struct sequence {
    bool is_sound;
    int32_t pid, tid;
    uint64_t own_track, default_clock;
    uint64_t ticks, tick_ns;
    struct sm_interned categories, names, arg_names;
    SM_VECTOR(struct slice) open;
};

struct sm_trace_proto {
    struct sm_trace *trace;
    struct sm_buffer rest;
    SM_VECTOR(struct sequence *) sequences;
    struct sm_map sequences_by_id;
    struct sm_trace_event event;
    uint32_t slices;
    bool lost_events;
};

/* The last of each field with a number below `count`; the others have the number 0. */
static void spread(struct sm_text message, struct sm_wire_field *fields, size_t count)
{
    memset(fields, 0, count * sizeof *fields);
    for (struct sm_wire_field field; sm_wire_next(&message, &field);)
        if (field.number < count)
            fields[field.number] = field;
}

static void forget_interned(struct sequence *sequence)
{
    sm_interned_destroy(&sequence->categories);
    sm_interned_destroy(&sequence->names);
    sm_interned_destroy(&sequence->arg_names);
}

static void forget_open(struct sequence *sequence)
{
    SM_EACH (slice, &sequence->open)
        free(slice->name);
    sm_vector_destroy(&sequence->open);
}

static struct sequence *sequence_of(struct sm_trace_proto *reader, uint32_t id)
{
    struct sequence *sequence = sm_map_get(&reader->sequences_by_id, SM_MAP_KEY(id));
    if (!sequence) {
        sequence = sm_alloc(1, sizeof *sequence);
        sm_vector_push(&reader->sequences, sequence);
        sm_map_set(&reader->sequences_by_id, SM_MAP_KEY(id), sequence);
    }
    return sequence;
}

static void read_clocks(struct sequence *sequence, struct sm_text clocks)
{
    for (struct sm_wire_field field; sm_wire_next(&clocks, &field);) {
        if (field.number == CLOCKS_CLOCK &&
            sm_wire_find(field.bytes, CLOCK_ID).value == SEQUENCE_CLOCK) {
            sequence->ticks = sm_wire_find(field.bytes, CLOCK_TIME).value;
            sequence->tick_ns = SM_MAX(sm_wire_find(field.bytes, CLOCK_UNIT).value, 1);
        }
    }
}

static void read_interned(struct sequence *sequence, struct sm_text interned)
{
    for (struct sm_wire_field field; sm_wire_next(&interned, &field);) {
        if (field.number == INTERNED_CATEGORY)
            sm_interned_add(&sequence->categories, field.bytes);
        else if (field.number == INTERNED_NAME)
            sm_interned_add(&sequence->names, field.bytes);
        else if (field.number == INTERNED_ARG)
            sm_interned_add(&sequence->arg_names, field.bytes);
    }
}

/* A sequence's own clock counts from its last event, and is set by the browser's monotonic one. */
static int64_t advance_time(struct sequence *sequence, const struct sm_wire_field *packet)
{
    uint64_t clock =
        packet[PACKET_CLOCK].number ? packet[PACKET_CLOCK].value : sequence->default_clock;
    uint64_t time = packet[PACKET_TIME].value;
    if (clock == SEQUENCE_CLOCK)
        time = sequence->ticks += time;
    if (clock == SEQUENCE_CLOCK || clock == SEQUENCE_ABSOLUTE_CLOCK)
        time *= sequence->tick_ns;
    return time < SM_RECORD_TIME_MAX ? (int64_t)time / SM_US * SM_US : 0;
}

static void read_track(struct sm_trace_proto *reader, struct sequence *sequence,
                       struct sm_text track)
{
    struct sm_text thread = sm_wire_find(track, TRACK_THREAD).bytes;
    if (!thread.len)
        return;
    struct sm_trace_event *event = &reader->event;
    event->pid = (int32_t)sm_wire_find(thread, THREAD_PID).value;
    event->tid = (int32_t)sm_wire_find(thread, THREAD_TID).value;
    if (sm_wire_find(track, TRACK_UUID).value == sequence->own_track) {
        sequence->pid = event->pid;
        sequence->tid = event->tid;
    }
    event->kind = SM_TRACE_THREAD_NAME;
    event->phase = 'M';
    sm_trace_arg_set(event, SM_ARG_NAME, sm_wire_find(thread, THREAD_NAME).bytes);
    sm_trace_add(reader->trace, event);
}

static void begin_slice(struct sm_trace_proto *reader, struct sequence *sequence, uint64_t track)
{
    struct sm_trace_event *event = &reader->event;
    /* Some slices end on another thread, and would stay here for ever. */
    if (sequence->open.count == OPEN_SLICES_MAX) {
        struct slice *oldest = sequence->open.items;
        while (oldest->track == sequence->own_track && oldest < &sm_vector_last(&sequence->open))
            oldest++;
        free(oldest->name);
        memmove(oldest, oldest + 1,
                (size_t)(&sm_vector_last(&sequence->open) - oldest) * sizeof *oldest);
        sequence->open.count--;
    }
    event->id = ++reader->slices;
    char *name = event->kind == SM_TRACE_MEASURE ? sm_text_dup(event->name) : NULL;
    sm_vector_push(&sequence->open, (struct slice){track, event->kind, event->id, name});
}

/* An end tells only its track. */
static void end_slice(struct sm_trace_proto *reader, struct sequence *sequence, uint64_t track)
{
    struct slice *open = sequence->open.items;
    size_t after = sequence->open.count;
    while (after && open[after - 1].track != track)
        after--;
    if (!after)
        return;
    struct slice slice = open[after - 1];
    memmove(open + after - 1, open + after, (sequence->open.count-- - after) * sizeof *open);
    reader->event.kind = slice.kind;
    reader->event.id = slice.id;
    reader->event.name = sm_text_of(slice.name);
    sm_trace_add(reader->trace, &reader->event);
    free(slice.name);
}

static void read_event(struct sm_trace_proto *reader, struct sequence *sequence,
                       struct sm_text message)
{
    struct sm_wire_field fields[EVENT_FIELDS];
    spread(message, fields, SM_COUNT(fields));
    struct sm_trace_event *event = &reader->event;
    event->pid = sequence->pid;
    event->tid = sequence->tid;
    uint64_t type = fields[EVENT_TYPE].value;
    uint64_t track = fields[EVENT_TRACK].number ? fields[EVENT_TRACK].value : sequence->own_track;
    const char *phases = track == sequence->own_track ? "BE" : "be";
    if (type == SLICE_END) {
        event->phase = phases[1];
        end_slice(reader, sequence, track);
        return;
    }
    char legacy = (char)sm_wire_find(fields[EVENT_LEGACY].bytes, LEGACY_PHASE).value;
    event->phase = (char)(type == SLICE_BEGIN ? phases[0] : legacy ? legacy : 'I');
    event->name = fields[EVENT_NAME].number
                      ? fields[EVENT_NAME].bytes
                      : sm_interned_get(&sequence->names, fields[EVENT_NAME_NUMBER].value);
    struct sm_text category = sm_interned_get(&sequence->categories, fields[EVENT_CATEGORY].value);
    event->kind =
        sm_trace_kind_of(event->name, event->phase, sm_text_is(category, "blink.user_timing"));
    if (event->kind != SM_TRACE_OTHER)
        sm_proto_args_read(event, message, &sequence->arg_names);
    if (type == SLICE_BEGIN)
        begin_slice(reader, sequence, track);
    sm_trace_add(reader->trace, event);
}

static void read_packet(struct sm_trace_proto *reader, struct sm_text message)
{
    struct sm_wire_field packet[PACKET_FIELDS];
    spread(message, packet, SM_COUNT(packet));
    struct sequence *sequence = sequence_of(reader, (uint32_t)packet[PACKET_SEQUENCE].value);
    if (packet[PACKET_AFTER_LOSS].value && sequence->is_sound) {
        reader->lost_events = true;
        sequence->is_sound = false;
        forget_open(sequence);
    }
    if (packet[PACKET_FLAGS].value & STATE_CLEARED) {
        sequence->is_sound = true;
        forget_interned(sequence);
    }
    if (!sequence->is_sound)
        return;
    if (packet[PACKET_DEFAULTS].number) {
        struct sm_text defaults = packet[PACKET_DEFAULTS].bytes;
        sequence->default_clock = sm_wire_find(defaults, PACKET_CLOCK).value;
        sequence->own_track =
            sm_wire_find(sm_wire_find(defaults, DEFAULTS_EVENT).bytes, EVENT_TRACK).value;
    }
    read_clocks(sequence, packet[PACKET_CLOCKS].bytes);
    read_interned(sequence, packet[PACKET_INTERNED].bytes);
    reader->event.at = advance_time(sequence, packet);
    reader->event.given = reader->event.id = 0;
    if (packet[PACKET_TRACK].number)
        read_track(reader, sequence, packet[PACKET_TRACK].bytes);
    if (packet[PACKET_EVENT].number)
        read_event(reader, sequence, packet[PACKET_EVENT].bytes);
}

bool sm_trace_proto_feed(struct sm_trace_proto *reader, struct sm_text piece, struct sm_error *err)
{
    sm_buffer_append(&reader->rest, piece.data, piece.len);
    struct sm_text rest = sm_buffer_text(&reader->rest);
    for (struct sm_wire_field packet; sm_wire_next(&rest, &packet);)
        read_packet(reader, packet.bytes);
    sm_buffer_consume(&reader->rest, reader->rest.len - rest.len);
    return rest.len < PACKET_MAX ||
           sm_fail(err,
                   "The browser's trace is damaged. With --keep-trace it sends another format.");
}

bool sm_trace_proto_lost_events(const struct sm_trace_proto *reader)
{
    return reader->lost_events;
}

struct sm_trace_proto *sm_trace_proto_new(struct sm_trace *trace)
{
    struct sm_trace_proto *reader = sm_alloc(1, sizeof *reader);
    reader->trace = trace;
    return reader;
}

void sm_trace_proto_free(struct sm_trace_proto *reader)
{
    if (!reader)
        return;
    SM_EACH (sequence, &reader->sequences) {
        forget_interned(*sequence);
        forget_open(*sequence);
        free(*sequence);
    }
    sm_vector_destroy(&reader->sequences);
    sm_map_destroy(&reader->sequences_by_id);
    sm_trace_event_destroy(&reader->event);
    sm_buffer_destroy(&reader->rest);
    free(reader);
}
