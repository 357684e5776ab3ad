#include "agent/frames/timestats.h"

#include "dumps/layers.h"
#include "dumps/timestats.h"

#define INTERVAL (900 * SM_MS)

static bool ask(struct sm_worker *worker, const char *option, struct sm_text *out)
{
    return sm_services_dump(&worker->services, SM_WORDS("SurfaceFlinger", "--timestats", option),
                            out);
}

static int64_t count_surfaces(struct sm_worker *worker, struct sm_text text, int64_t before)
{
    int64_t frames = 0;
    struct sm_text name = {0};
    for (struct sm_timestats_layer layer; sm_timestats_next_layer(&text, &layer);) {
        if (sm_layer_classify(layer.name, worker->agent->app.identity.package) <= SM_LAYER_WINDOW)
            continue;
        frames += SM_MAX(layer.frames, 0);
        name = layer.name;
    }
    if (frames > before) {
        char *copy = sm_text_dup(name);
        sm_worker_info(worker, "layer", copy);
        free(copy);
    }
    return frames;
}

/* An interval gives the rate only if those on both sides of it have frames too. */
static void add_interval(struct sm_frame_counter *counter, int64_t frames, int64_t span)
{
    if (frames && counter->last_span) {
        counter->timed_frames += counter->last_frames;
        counter->timed += counter->last_span;
    }
    bool drew_before = counter->last_frames > 0;
    counter->last_span = frames && drew_before ? span : 0;
    counter->last_frames = frames;
    counter->frames += frames;
}

bool sm_frame_counter_poll(struct sm_frame_counter *counter, struct sm_worker *worker)
{
    struct sm_text text;
    /* A dump costs SurfaceFlinger, so it is rare while it shows nothing of the app. */
    bool promising = counter->frames || worker->agent->options.timestats ||
                     worker->t - worker->agent->start < 3 * INTERVAL;
    int64_t interval = promising ? INTERVAL : 5 * INTERVAL;
    bool due = !counter->read_at || worker->last || worker->t - counter->read_at >= interval;
    if (!due || !ask(worker, "-dump", &text))
        return counter->frames > 0;

    int64_t now = sm_monotonic();
    struct sm_timestats stats = {0};
    sm_timestats_parse(text, &stats);
    int64_t display = stats.frames + stats.display_on_ms;
    int64_t surfaces =
        count_surfaces(worker, text, counter->read_at ? counter->surfaces : INT64_MAX);
    /* Its own clock was read with the counts, where ours is read after the dump has come. */
    int64_t span = counter->on_ms > 0 && stats.display_on_ms > counter->on_ms
                       ? (stats.display_on_ms - counter->on_ms) * SM_MS
                       : now - counter->read_at;
    if (counter->read_at)
        add_interval(counter, SM_MAX(surfaces - counter->surfaces, 0), span);
    /* Once it has been on, it prints its old figures while it is off. */
    bool off = !stats.enabled || (counter->read_at && display == counter->display);
    if (off && worker->agent->options.timestats && !worker->last && !counter->switched_on)
        counter->switched_on = ask(worker, "-enable", &text);
    counter->read_at = now;
    counter->display = display;
    counter->on_ms = stats.display_on_ms;
    counter->surfaces = surfaces;
    if (!counter->frames)
        return false;

    sm_worker_info(worker, "frame_source", "SurfaceFlinger --timestats");
    sm_worker_probed(worker, "frames", SM_SECOND, "SurfaceFlinger --timestats");
    sm_worker_missing(worker, "frames",
                      "only timestats sees a SurfaceView on this Android version, and it counts "
                      "frames without their times; Android 15 gives them again");
    return true;
}

void sm_frame_counter_finish(struct sm_frame_counter *counter, struct sm_worker *worker)
{
    struct sm_text text;
    if (counter->switched_on)
        ask(worker, "-disable", &text);
    int64_t timed = counter->timed + counter->last_span;
    int64_t frames = counter->timed_frames + (counter->last_span ? counter->last_frames : 0);
    struct sm_value results[] = {{"frames", (double)counter->frames},
                                 {"fps", timed ? (double)frames / sm_to_seconds(timed) : 0}};
    if (counter->frames)
        sm_worker_values(worker, SM_RECORD_RESULT, NULL,
                         (struct sm_values){results, timed ? 2 : 1});
}
