#include "base/json_writer.h"
#include "base/sorted.h"
#include "base/time.h"
#include "report/charts/charts.h"
#include "report/story/janks.h"

/* What lies behind the curves: scenes, idle time, pauses and events. */

enum { SPANS_MAX = 20000, EVENTS_MAX = 3000 };
#define SHORTEST_IDLE (100 * SM_MS)

/* Writes ranges, which come in order, as a flat list of seconds. Those too close to tell apart
 * are joined, which bounds the list. */
struct spans {
    struct sm_buffer *out;
    const struct sm_charted *charted;
    int64_t resolution;
    struct sm_range held;
};

static double seconds_of(const struct sm_charted *charted, int64_t at)
{
    int64_t ms = (at - charted->run->range.from) / SM_MS;
    return (double)ms / 1000;
}

static struct spans spans_open(struct sm_buffer *out, const struct sm_charted *charted,
                               size_t limit)
{
    struct sm_range whole = sm_charted_range(charted);
    sm_json_open(out, "spans", '[');
    return (struct spans){out, charted, (whole.to - whole.from) / (int64_t)limit};
}

static void spans_flush(struct spans *spans)
{
    if (spans->held.to <= spans->held.from)
        return;
    sm_json_number(spans->out, NULL, seconds_of(spans->charted, spans->held.from));
    sm_json_number(spans->out, NULL, seconds_of(spans->charted, spans->held.to));
}

static void spans_add(struct spans *spans, struct sm_range range)
{
    struct sm_range whole = sm_charted_range(spans->charted);
    range = (struct sm_range){SM_MAX(range.from, whole.from), SM_MIN(range.to, whole.to)};
    if (range.to <= range.from)
        return;
    if (spans->held.to > spans->held.from && range.from - spans->held.to < spans->resolution) {
        spans->held.to = SM_MAX(spans->held.to, range.to);
        return;
    }
    spans_flush(spans);
    spans->held = range;
}

static void spans_close(struct spans *spans)
{
    spans_flush(spans);
    sm_json_close(spans->out, ']');
    sm_json_close(spans->out, '}');
}

static void write_scenes(struct sm_buffer *out, const struct sm_charted *charted)
{
    size_t count = SM_MIN(charted->run->scenes.count, SM_SCENES_SHOWN);
    sm_json_open(out, "scenes", '[');
    for (size_t i = 0; i < count; i++) {
        const struct sm_scene *scene = &charted->run->scenes.items[i];
        sm_json_open(out, NULL, '{');
        sm_json_string(out, "name", scene->name);
        struct spans spans = spans_open(out, charted, SM_MAX(SPANS_MAX / count, 1000));
        SM_EACH (range, &scene->ranges)
            spans_add(&spans, *range);
        spans_close(&spans);
    }
    sm_json_close(out, ']');
}

static struct spans band_open(struct sm_buffer *out, const struct sm_charted *charted,
                              const char *kind, struct sm_phrase name)
{
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "kind", kind);
    sm_phrase_json(out, "name", name);
    return spans_open(out, charted, SPANS_MAX);
}

static void write_idle(struct sm_buffer *out, const struct sm_charted *charted)
{
    const struct sm_timeline *timeline = &charted->run->timeline;
    struct sm_range whole = sm_charted_range(charted);
    struct sm_frame_span span = sm_frames_in(timeline, whole);
    struct spans spans = band_open(out, charted, "idle", sm_phrase("Idle", "空闲"));
    int64_t shortest = SM_MAX(SHORTEST_IDLE, spans.resolution);
    spans.resolution = 0; /* joining would cover frames; leaving out short ones bounds the list */
    int64_t drawn_until = whole.from;
    for (size_t i = span.first; i < span.end; i++) {
        if (!(timeline->flags.items[i] & SM_FRAME_WHOLE_GAP)) {
            int64_t wanted = sm_frame_wait(timeline, i).from;
            if (wanted - drawn_until >= shortest)
                spans_add(&spans, (struct sm_range){drawn_until, wanted});
        }
        drawn_until = timeline->at.items[i];
    }
    /* While it is being recorded, the last frames may be on their way. */
    if (charted->run->ended && whole.to - drawn_until >= shortest)
        spans_add(&spans, (struct sm_range){drawn_until, whole.to});
    spans_close(&spans);
}

static void write_bands(struct sm_buffer *out, const struct sm_charted *charted)
{
    const struct sm_timeline *timeline = &charted->run->timeline;
    sm_json_open(out, "bands", '[');
    if (timeline->observed)
        write_idle(out, charted);
    for (enum sm_pause_reason reason = SM_PAUSE_NO_LAYER; reason <= SM_PAUSE_OFFLINE; reason++) {
        const char *kind = reason == SM_PAUSE_OFFLINE ? "offline"
                           : reason == SM_PAUSE_LOST  ? "lost"
                                                      : "pause";
        struct spans spans = band_open(out, charted, kind, sm_name_of_pause(reason));
        SM_EACH (pause, &timeline->pauses)
            if (pause->reason == reason)
                spans_add(&spans, pause->range);
        spans_close(&spans);
    }
    sm_json_close(out, ']');
}

bool sm_event_is_grave(const struct sm_event *event)
{
    return !strcmp(event->kind, "crash") || !strcmp(event->kind, "anr") ||
           !strcmp(event->kind, "restart");
}

/* Grave events and the others each have a share, spread evenly over the run. */
static void write_events(struct sm_buffer *out, const struct sm_charted *charted)
{
    const struct sm_run *run = charted->run;
    struct sm_range whole = sm_charted_range(charted);
    size_t first = sm_vector_first_at(&run->events, whole.from);
    size_t end = sm_vector_first_at(&run->events, whole.to + 1);
    int64_t spacing = end - first > EVENTS_MAX ? (whole.to - whole.from) / EVENTS_MAX + 1 : 0;
    int64_t next[2] = {whole.from, whole.from};
    sm_json_open(out, "events", '[');
    for (size_t i = first; i < end; i++) {
        const struct sm_event *event = &run->events.items[i];
        bool grave = sm_event_is_grave(event);
        if (event->at < next[grave] || !strcmp(event->kind, "scroll_input"))
            continue;
        next[grave] = event->at + spacing;
        sm_json_open(out, NULL, '{');
        sm_json_number(out, "at", seconds_of(charted, event->at));
        sm_json_number(out, "until", seconds_of(charted, event->at + event->duration));
        sm_json_bool(out, "grave", grave);
        sm_phrase_json(out, "text", sm_describe_event(event));
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
}

void sm_charts_json_marks(struct sm_buffer *out, const struct sm_charted *charted)
{
    write_scenes(out, charted);
    write_bands(out, charted);
    write_events(out, charted);
}
