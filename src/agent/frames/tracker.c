#include "agent/frames/tracker.h"

#include "base/time.h"
#include "dumps/records.h"

/* How long a SurfaceView that has stopped, or not yet begun, is waited for while other layers draw.
 */
#define PATIENCE (2 * SM_SECOND)
/* A window that keeps drawing must not hide a SurfaceView that has appeared. */
#define SURVEY_INTERVAL (2 * SM_SECOND)
/* A layer whose newest frame is older than this may have been replaced. */
#define QUIET (120 * SM_MS)
/* A steady pace slower than this may be a caret, and not an animation. */
#define SLOWEST_PACE (55 * SM_MS)

enum { LONG_RING = 127, SHORT_RING = 64, FRAMES_TO_DRAW = 2, FRAMES_TO_TAKE_OVER = 10 };

void sm_tracker_init(struct sm_tracker *tracker, const char *package, const char *wanted,
                     int64_t start, sm_compositor_dump *dump, void *context)
{
    *tracker = (struct sm_tracker){
        dump, context, {package, wanted, start}, .start = start, .written = start};
}

void sm_tracker_destroy(struct sm_tracker *tracker)
{
    sm_candidates_destroy(&tracker->candidates);
    sm_latency_destroy(&tracker->poll);
}

int64_t sm_tracker_interval(const struct sm_tracker *tracker)
{
    /* Half of what the ring holds, and ready for a display that jumps to 120 Hz or more. */
    int64_t period = SM_MIN(tracker->period ? tracker->period : SM_SECOND, SM_SECOND / 120);
    int64_t half = period * (tracker->short_ring ? SHORT_RING : LONG_RING) / 2;
    return SM_SECOND / (SM_SECOND / half + 1);
}

static bool read_layer(struct sm_tracker *tracker, struct sm_candidate *layer, int64_t now,
                       int64_t until)
{
    struct sm_text text;
    if (!layer->listed || layer->read_at == now)
        return true;
    if (!tracker->dump(tracker->context, "--latency", layer->name, &text))
        return false;
    struct sm_latency *poll = &tracker->poll;
    sm_latency_next(&text, poll);
    sm_candidate_take(layer, poll, until);
    layer->read_at = now;
    tracker->proven |= layer->proven;
    if (poll->period)
        tracker->period = poll->period;
    if (poll->rows)
        tracker->short_ring = poll->rows < LONG_RING;
    return true;
}

static bool is_followed(const struct sm_tracker *tracker, const struct sm_candidate *layer)
{
    if (tracker->surface)
        return layer == tracker->surface;
    return layer->proven && (tracker->on_windows || sm_candidate_is_surface(layer));
}

static bool is_quiet(const struct sm_candidate *layer, int64_t now)
{
    return !layer->listed || !layer->newest_is_row || now - layer->newest > QUIET;
}

static bool lists_kind(const struct sm_tracker *tracker, enum sm_layer_kind kind)
{
    SM_EACH (layer, &tracker->candidates.all)
        if ((*layer)->listed && (*layer)->kind == kind)
            return true;
    return false;
}

/* Containers are read only while there is nothing more likely. */
static bool is_worth_reading(const struct sm_tracker *tracker, const struct sm_candidate *layer)
{
    if (layer->proven)
        return true;
    if (layer->kind == SM_LAYER_UNLIKELY_SURFACE)
        return !lists_kind(tracker, SM_LAYER_SURFACE);
    if (layer->kind == SM_LAYER_UNLIKELY_WINDOW)
        return !tracker->proven || !lists_kind(tracker, SM_LAYER_WINDOW);
    return true;
}

static bool read_layers(struct sm_tracker *tracker, int64_t now, int64_t until)
{
    struct sm_candidates *candidates = &tracker->candidates;
    bool drawing = false;
    bool vanished = false;
    SM_EACH (layer, &candidates->all) {
        if (!(*layer)->listed || !is_followed(tracker, *layer))
            continue;
        if (!read_layer(tracker, *layer, now, until))
            return false;
        drawing |= !is_quiet(*layer, now);
        vanished |= !tracker->poll.rows && !tracker->short_ring;
    }
    if (drawing && !vanished && (tracker->surface || now - candidates->listed_at < SURVEY_INTERVAL))
        return true;

    struct sm_text list;
    if (!tracker->dump(tracker->context, "--list", NULL, &list))
        return false;
    tracker->lists_layers = sm_candidates_list(candidates, list, now) > 0;
    SM_EACH (layer, &candidates->all)
        if (is_worth_reading(tracker, *layer) && !read_layer(tracker, *layer, now, until))
            return false;
    return true;
}

/* An app that keeps a steady pace below the display's is smooth, and is left alone. */
static void note_gaps(struct sm_tracker *tracker, const struct sm_candidate *window)
{
    int64_t previous = tracker->written;
    SM_EACH (frame, &window->held.frames) {
        int64_t gap = frame->at - previous;
        if (gap <= 0)
            continue;
        bool steady = gap < SLOWEST_PACE && (!tracker->last_gap || 5 * gap < 8 * tracker->last_gap);
        if (previous != tracker->start) {
            tracker->wants_renders |= 2 * gap >= 5 * tracker->period && !steady;
            tracker->last_gap = gap;
        }
        previous = frame->at;
    }
}

/* Writes the frames that it holds before `before`, and drops the rest. */
static void write_held(struct sm_tracker *tracker, struct sm_candidate *layer, int64_t before,
                       int64_t floor, struct sm_buffer *out)
{
    struct sm_latency *held = &layer->held;
    while (held->frames.count && sm_vector_last(&held->frames).at >= before)
        held->frames.count--;
    if (!held->frames.count)
        return;
    bool continuous = sm_candidate_is_surface(layer);
    if (!continuous)
        note_gaps(tracker, layer);
    if (layer->lost_until)
        sm_records_lost(out, SM_MAX(layer->lost_after, floor), layer->lost_until);
    int64_t newest = 0;
    sm_records_latency(out, held, layer->name,
                       continuous ? SM_DRAWING_CONTINUOUS : SM_DRAWING_ON_DEMAND, &newest);
    sm_candidate_drop(layer, newest);
    tracker->written = SM_MAX(tracker->written, newest);
    tracker->layer = layer->name;
}

static void write_windows(struct sm_tracker *tracker, int64_t before, struct sm_buffer *out)
{
    int64_t floor = tracker->written;
    SM_EACH (layer, &tracker->candidates.all)
        if (!sm_candidate_is_surface(*layer))
            write_held(tracker, *layer, before, floor, out);
}

/* What other layers drew meanwhile is not the app's frame rate. */
static void write_surface(struct sm_tracker *tracker, struct sm_buffer *out)
{
    write_held(tracker, tracker->surface, INT64_MAX, tracker->written, out);
    SM_EACH (layer, &tracker->candidates.all) {
        size_t held = (*layer)->held.frames.count;
        sm_candidate_drop(*layer, tracker->written);
        (*layer)->passed_over |= (*layer)->held.frames.count < held;
    }
}

static struct sm_candidate *busiest(const struct sm_tracker *tracker, bool surface, size_t least)
{
    struct sm_candidate *best = NULL;
    SM_EACH (layer, &tracker->candidates.all) {
        if (sm_candidate_is_surface(*layer) == surface && (*layer)->held.frames.count >= least) {
            best = *layer;
            least = best->held.frames.count;
        }
    }
    return best;
}

/* A game stops drawing when a dialog takes the focus, and the dialog draws only a frame or two. */
static bool has_opened_dialog(const struct sm_tracker *tracker)
{
    SM_EACH (entry, &tracker->candidates.all) {
        const struct sm_candidate *layer = *entry;
        if (!sm_candidate_is_surface(layer) && layer->first_listed_at > tracker->written &&
            layer->held.frames.count)
            return true;
    }
    return false;
}

static bool should_leave_surface(const struct sm_tracker *tracker, int64_t now, bool last)
{
    if (!tracker->surface->listed)
        return true;
    if (!is_quiet(tracker->surface, now))
        return false;
    const struct sm_candidate *successor = busiest(tracker, true, FRAMES_TO_DRAW);
    if ((successor && !successor->passed_over) || has_opened_dialog(tracker))
        return true;
    return (last || now - tracker->written > PATIENCE) &&
           (busiest(tracker, true, FRAMES_TO_TAKE_OVER) ||
            busiest(tracker, false, FRAMES_TO_TAKE_OVER));
}

/* A game's window draws a frame or two before its SurfaceView begins. */
static bool expects_surface(const struct sm_tracker *tracker, const struct sm_candidate *window,
                            int64_t now)
{
    return !tracker->on_windows && now - window->held.frames.items[0].at < PATIENCE &&
           (tracker->had_surface || lists_kind(tracker, SM_LAYER_SURFACE) ||
            lists_kind(tracker, SM_LAYER_UNNAMED_SURFACE));
}

static void write_cut(int64_t last_frame, struct sm_buffer *out)
{
    sm_record_encode(
        out, &(struct sm_record){SM_RECORD_PAUSE, last_frame, .pause = {SM_PAUSE_NO_LAYER}});
}

static void choose(struct sm_tracker *tracker, int64_t now, bool last, struct sm_buffer *out)
{
    if (tracker->surface) {
        write_surface(tracker, out);
        if (!should_leave_surface(tracker, now, last))
            return;
        write_cut(tracker->written, out);
    }
    tracker->surface = busiest(tracker, true, FRAMES_TO_DRAW);
    if (tracker->surface) {
        if (tracker->on_windows) {
            int64_t first = tracker->surface->held.frames.items[0].at;
            write_windows(tracker, first, out);
        }
        sm_candidate_drop(tracker->surface, tracker->written);
        write_surface(tracker, out);
        tracker->on_windows = false;
        tracker->had_surface = true;
        return;
    }
    const struct sm_candidate *window = busiest(tracker, false, 1);
    if (window && (last || !expects_surface(tracker, window, now))) {
        write_windows(tracker, INT64_MAX, out);
        tracker->on_windows = true;
        SM_EACH (layer, &tracker->candidates.all)
            sm_candidate_drop(*layer, SM_MIN(tracker->written, now - PATIENCE));
    }
}

/* A layer takes its last frames with it, so the gap that follows them is no frame time. */
static void write_cuts(struct sm_tracker *tracker, struct sm_buffer *out)
{
    SM_EACH (entry, &tracker->candidates.all) {
        struct sm_candidate *layer = *entry;
        bool goes_on = layer->listed && layer == tracker->surface;
        if (layer->cut_after && (sm_candidate_is_surface(layer) ? goes_on : tracker->on_windows))
            write_cut(SM_MAX(layer->cut_after, tracker->written), out);
        layer->cut_after = 0;
    }
}

bool sm_tracker_poll(struct sm_tracker *tracker, int64_t now, bool last, struct sm_buffer *out)
{
    sm_candidates_prune(&tracker->candidates);
    tracker->layer = NULL;
    tracker->wants_renders = false;
    bool read = read_layers(tracker, now, last ? now : INT64_MAX - 1);
    write_cuts(tracker, out);
    choose(tracker, now, last, out);

    bool window_idles = !tracker->surface && (tracker->on_windows || !tracker->had_surface) &&
                        lists_kind(tracker, SM_LAYER_WINDOW);
    tracker->unexplained = now - tracker->written > QUIET && !window_idles;
    return read;
}
