#include "web/trace/frames.h"

#include "base/sorted.h"
#include "base/time.h"

enum { PRESENTED = 1, DROPPED = 2, AFFECTS_SMOOTHNESS = 4 };
enum { BATCH = 4096 };

/* A tab's earlier and later pages overlap for a moment; another tab's overlaps for longer. */
#define HANDOVER_MAX (250 * SM_MS)

struct stream_key {
    int32_t pid, tree;
    int64_t source;
};

struct sm_frame_stream {
    struct stream_key key;
    size_t index;
    size_t events;
    int64_t first, last;
    bool is_stranger;
    struct sm_span slot; /* the vsync being gathered, with the flags of all its reports */
    bool has_slot;
};

struct shown {
    int64_t at, vsync;
};

struct times {
    int64_t *items;
    size_t count;
    size_t capacity;
};

struct findings {
    SM_VECTOR(struct shown) shown;
    struct times slots[SM_SLOT_KINDS];
    struct times steps;
    bool reported;
};

/* NULL past the number of streams that a span can tell apart. */
static struct sm_frame_stream *stream_of(struct sm_trace_frames *frames,
                                         const struct sm_trace_event *event)
{
    struct stream_key key = {event->pid, (int32_t)sm_trace_arg_int(event, SM_ARG_TREE),
                             sm_trace_arg_int(event, SM_ARG_FRAME_SOURCE)};
    struct sm_frame_stream *stream = sm_map_get(&frames->streams_by_key, SM_MAP_KEY(key));
    if (!stream) {
        if (frames->streams.count > UINT16_MAX)
            return NULL;
        stream = sm_alloc(1, sizeof *stream);
        *stream = (struct sm_frame_stream){key, frames->streams.count, 0, event->at, event->at};
        sm_vector_push(&frames->streams, stream);
        sm_map_set(&frames->streams_by_key, SM_MAP_KEY(key), stream);
    }
    stream->events++;
    stream->first = SM_MIN(stream->first, event->at);
    stream->last = SM_MAX(stream->last, event->at);
    return stream;
}

static uint8_t flags_of(const struct sm_trace_event *event)
{
    struct sm_text state = sm_trace_arg(event, SM_ARG_STATE);
    return (sm_text_starts(state, "STATE_PRESENTED") ? PRESENTED : 0) |
           (sm_text_is(state, "STATE_DROPPED") ? DROPPED : 0) |
           (sm_trace_arg_true(event, SM_ARG_AFFECTS_SMOOTHNESS) ? AFFECTS_SMOOTHNESS : 0);
}

void sm_trace_frames_add(struct sm_trace_frames *frames, const struct sm_trace_event *event)
{
    if (event->phase == 'e') {
        if (event->kind == SM_TRACE_FRAME_REPORT)
            sm_spans_add(&frames->reports, event);
        return;
    }
    const struct sm_frame_stream *stream = stream_of(frames, event);
    if (!stream)
        return;
    if (event->kind != SM_TRACE_FRAME_REPORT) {
        struct sm_tree_ticks *ticks =
            event->kind == SM_TRACE_DRAW_FRAME ? &frames->draws : &frames->main_frames;
        sm_vector_push(ticks, (struct sm_tree_tick){event->at, stream->index});
        return;
    }
    struct sm_span *report = sm_spans_add(&frames->reports, event);
    if (report) {
        report->group = (uint16_t)stream->index;
        report->number = (uint32_t)sm_trace_arg_int(event, SM_ARG_FRAME_SEQUENCE);
        report->flags = flags_of(event);
    }
}

bool sm_trace_frames_busiest(const struct sm_trace_frames *frames,
                             const struct sm_trace_identity *identity, int32_t *pid)
{
    size_t most = 0;
    SM_EACH (each, &frames->streams) {
        const struct sm_frame_stream *stream = *each;
        if (stream->events > most && sm_identity_is_renderer(identity, stream->key.pid)) {
            most = stream->events;
            *pid = stream->key.pid;
        }
    }
    return most > 0;
}

static enum sm_tree_owner owner_of(const struct sm_frame_stream *stream,
                                   const struct sm_trace_identity *identity, int64_t at)
{
    return stream->is_stranger ? SM_TREE_FOREIGN
                               : sm_identity_tree(identity, stream->key.pid, stream->key.tree, at);
}

/* Tabs can share a process. A tree that nobody claims is another tab's if it draws beside the
 * page's own. */
static void find_strangers(struct sm_trace_frames *frames, const struct sm_trace_identity *identity)
{
    SM_EACH (own, &frames->streams) {
        if (owner_of(*own, identity, (*own)->last) != SM_TREE_OF_PAGE)
            continue;
        SM_EACH (other, &frames->streams) {
            int64_t overlap =
                SM_MIN((*own)->last, (*other)->last) - SM_MAX((*own)->first, (*other)->first);
            if (overlap > HANDOVER_MAX &&
                owner_of(*other, identity, (*own)->last) == SM_TREE_UNCLAIMED)
                (*other)->is_stranger = true;
        }
    }
}

static void close_slot(const struct sm_frame_stream *stream, struct findings *found)
{
    bool dropped = stream->slot.flags & DROPPED;
    if (dropped)
        sm_vector_push(&found->slots[SM_SLOT_DROPPED], stream->slot.at);
    if (stream->slot.flags & AFFECTS_SMOOTHNESS)
        sm_vector_push(&found->slots[dropped ? SM_SLOT_FLAGGED : SM_SLOT_PARTIAL], stream->slot.at);
}

static void take_report(struct sm_frame_stream *stream, const struct sm_span *report,
                        struct findings *found)
{
    found->reported = true;
    if (report->flags & PRESENTED)
        sm_vector_push(&found->shown,
                       (struct shown){report->at + report->took_us * SM_US, report->at});
    if (stream->has_slot && stream->slot.number == report->number) {
        stream->slot.flags |= report->flags;
        return;
    }
    if (stream->has_slot && stream->slot.number + 1 == report->number)
        sm_vector_push(&found->steps, report->at - stream->slot.at);
    close_slot(stream, found);
    stream->slot = *report;
    stream->has_slot = true;
}

static void take_reports(struct sm_trace_frames *frames, const struct sm_trace_identity *identity,
                         struct findings *found)
{
    sm_spans_match(&frames->reports);
    SM_EACH (report, &frames->reports) {
        struct sm_frame_stream *stream = frames->streams.items[report->group];
        if (report->took_us != SM_SPAN_OPEN &&
            owner_of(stream, identity, report->at) != SM_TREE_FOREIGN)
            take_report(stream, report, found);
    }
    SM_EACH (stream, &frames->streams)
        close_slot(*stream, found);
    sm_spans_destroy(&frames->reports);
}

static void take_ticks(const struct sm_trace_frames *frames, const struct sm_tree_ticks *ticks,
                       const struct sm_trace_identity *identity, struct times *out)
{
    SM_EACH (tick, ticks)
        if (owner_of(frames->streams.items[tick->stream], identity, tick->at) != SM_TREE_FOREIGN)
            sm_vector_push(out, tick->at);
}

/* One picture often ends several reports; it answers the latest of their vsyncs. */
static void merge_shown(struct findings *found, struct times *at, struct times *vsync)
{
    sm_vector_sort(&found->shown);
    SM_EACH (shown, &found->shown) {
        if (at->count && sm_vector_last(at) == shown->at) {
            sm_vector_last(vsync) = SM_MAX(sm_vector_last(vsync), shown->vsync);
        } else {
            sm_vector_push(at, shown->at);
            sm_vector_push(vsync, shown->vsync);
        }
    }
    sm_vector_destroy(&found->shown);
}

static struct sm_ints batch_of(const struct times *times, size_t from)
{
    if (from >= times->count)
        return (struct sm_ints){0};
    return (struct sm_ints){times->items + from, SM_MIN(times->count - from, BATCH)};
}

static void write_frames(struct sm_writer *writer, struct sm_record record, const struct times *at,
                         const struct times *vsync)
{
    for (size_t from = 0; from == 0 || from < at->count; from += BATCH) {
        record.frames.at = batch_of(at, from);
        record.frames.vsync = batch_of(vsync, from);
        if (record.frames.at.count)
            record.t = record.frames.at.items[0];
        sm_write(writer, &record);
    }
}

static void write_slots(struct sm_writer *writer, enum sm_slot_kind kind, struct times *at)
{
    sm_vector_sort(at);
    for (size_t from = 0; from < at->count; from += BATCH)
        sm_write(writer, &(struct sm_record){SM_RECORD_SLOTS, at->items[from],
                                             .slots = {kind, batch_of(at, from)}});
}

static void write_drops_unknown(struct sm_writer *writer)
{
    static const char *const keys[] = {"dropped_frames", "dropped_pct", "partial_frames",
                                       "refresh_hz"};
    for (size_t i = 0; i < SM_COUNT(keys); i++)
        sm_write_missing(writer, keys[i],
                         "the trace has no frame reports (PipelineReporter); record it with a "
                         "newer Chrome");
}

bool sm_trace_frames_write(struct sm_trace_frames *frames, const struct sm_trace_identity *identity,
                           struct sm_writer *writer, int64_t *period)
{
    struct findings found = {0};
    struct times at = {0}, vsync = {0};
    find_strangers(frames, identity);
    take_reports(frames, identity, &found);
    sm_vector_sort(&found.steps);
    if (found.steps.count)
        *period = found.steps.items[found.steps.count / 2];
    sm_vector_destroy(&found.steps);
    merge_shown(&found, &at, &vsync);
    take_ticks(frames, &frames->main_frames, identity, &found.slots[SM_SLOT_MAIN_FRAME]);

    struct sm_record record = {SM_RECORD_FRAMES, .frames = {"page", SM_DRAWING_REPORTED, *period}};
    if (!found.reported) {
        take_ticks(frames, &frames->draws, identity, &at);
        sm_vector_sort(&at);
        record.frames.drawing = SM_DRAWING_ON_DEMAND;
        if (at.count)
            write_drops_unknown(writer);
    }
    bool observed = found.reported || at.count;
    if (observed) {
        sm_write_info(writer, "frame_source", found.reported ? "PipelineReporter" : "DrawFrame");
        write_frames(writer, record, &at, &vsync);
    }
    for (int kind = 0; kind < SM_SLOT_KINDS; kind++) {
        write_slots(writer, kind, &found.slots[kind]);
        sm_vector_destroy(&found.slots[kind]);
    }
    sm_vector_destroy(&at);
    sm_vector_destroy(&vsync);
    return observed;
}

void sm_trace_frames_destroy(struct sm_trace_frames *frames)
{
    SM_EACH (stream, &frames->streams)
        free(*stream);
    sm_vector_destroy(&frames->streams);
    sm_map_destroy(&frames->streams_by_key);
    sm_spans_destroy(&frames->reports);
    sm_vector_destroy(&frames->draws);
    sm_vector_destroy(&frames->main_frames);
}
