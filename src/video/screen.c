#include "video/screen.h"

#include "base/sorted.h"
#include "video/outcome.h"
#include "video/target.h"

#define DEFAULT_SIMILARITY 0.9
#define VICINITY (300 * SM_MS)

struct sm_screen {
    struct sm_screen_options options;
    struct sm_codec images;
    struct sm_pixels pixels;
    struct sm_view view;
    struct sm_target target;
    struct sm_pyramid picture, previous;
    int64_t first_t, latest_t;
    int64_t skipped_until;
    /* Whether a camera filmed the screen is known only at the end, so both are kept. */
    struct sm_history direct, filmed;
    int64_t stirred_time; /* during which much of the picture moved a little */
};

struct sm_screen *sm_screen_new(const struct sm_screen_options *options, struct sm_error *err)
{
    if (!sm_ffmpeg_load(err))
        return NULL;
    struct sm_screen *screen = sm_alloc(1, sizeof *screen);
    screen->options = *options;
    screen->skipped_until = INT64_MIN;
    screen->filmed.detector.filmed = true;
    if (!options->until)
        return screen;
    screen->direct.similar_enough = screen->filmed.similar_enough =
        options->similarity > 0 ? options->similarity : DEFAULT_SIMILARITY;
    if (sm_target_load(&screen->target, options->until, err))
        return screen;
    sm_screen_free(screen);
    return NULL;
}

void sm_screen_free(struct sm_screen *screen)
{
    if (!screen)
        return;
    sm_history_destroy(&screen->direct);
    sm_history_destroy(&screen->filmed);
    sm_pyramid_destroy(&screen->picture);
    sm_pyramid_destroy(&screen->previous);
    sm_target_destroy(&screen->target);
    sm_view_destroy(&screen->view);
    sm_pixels_destroy(&screen->pixels);
    sm_codec_close(&screen->images);
    free(screen);
}

void sm_screen_skip_until(struct sm_screen *screen, int64_t t)
{
    screen->skipped_until = t;
}

/* Makes the frame the current picture. */
static bool take(struct sm_screen *screen, const AVFrame *frame, int quarter_turns,
                 struct sm_error *err)
{
    struct sm_view *view = &screen->view;
    int width = quarter_turns % 2 ? frame->height : frame->width;
    int height = quarter_turns % 2 ? frame->width : frame->height;
    bool resized = width != view->width || height != view->height || !view->watched_cells;
    if (resized && !sm_view_fit(view, &screen->options, width, height, err))
        return false;
    struct sm_pyramid older = screen->previous;
    screen->previous = screen->picture;
    screen->picture = older;
    struct sm_grid *finest = &screen->picture.levels[0];
    if (!sm_pixels_reduce(&screen->pixels, frame, view->mask.cell, quarter_turns, finest))
        return sm_fail_input(err, "The video's pixel format cannot be read. Convert it to H.264.");
    sm_view_apply(view, &screen->picture);
    /* After a rotation the image may no longer fit, and then matches nothing. */
    return !resized || !screen->options.until ||
           sm_target_fit(&screen->target, view, frame, finest->full_range, err) ||
           screen->direct.changes.count > 0;
}

static struct sm_verdict judge(struct sm_screen *screen, struct sm_history *history,
                               const struct sm_sight *sight, const AVFrame *frame, int turns)
{
    struct sm_verdict verdict = sm_detect(&history->detector, sight);
    struct sm_screen_change *change = sm_history_add(history, sight->t, &verdict, frame, turns);
    if (change) {
        change->tiles = sm_tiles_new(&screen->view, sight->picture);
        if (screen->options.until)
            change->similarity =
                (float)sm_target_similarity(&screen->target, &screen->view, sight->picture);
    }
    if (sight->t <= screen->skipped_until)
        sm_history_forget(history);
    return verdict;
}

bool sm_screen_add_frame(struct sm_screen *screen, int64_t t, const struct AVFrame *frame,
                         int quarter_turns, struct sm_error *err)
{
    if (!take(screen, frame, quarter_turns, err))
        return false;
    if (!screen->direct.changes.count)
        screen->first_t = screen->latest_t = t;
    struct sm_sight sight = {
        .t = SM_MAX(t, screen->latest_t),
        .previous_t = screen->latest_t,
        .picture = &screen->picture,
        .previous = &screen->previous,
        .key_frame = frame->pict_type == AV_PICTURE_TYPE_I && frame != screen->images.frame,
    };
    screen->latest_t = sight.t;
    struct sm_verdict verdict = judge(screen, &screen->direct, &sight, frame, quarter_turns);
    if (verdict.stirred_cells > screen->view.watched_cells / 20)
        screen->stirred_time += SM_MIN(sight.t - sight.previous_t, 100 * SM_MS);
    if (screen->options.may_be_filmed && verdict.kind != SM_UNCHANGED)
        judge(screen, &screen->filmed, &sight, frame, quarter_turns);
    return true;
}

bool sm_screen_add_image(struct sm_screen *screen, int64_t t, struct sm_text jpeg_or_png,
                         struct sm_error *err)
{
    return sm_codec_decode_image(&screen->images, jpeg_or_png, err) &&
           sm_screen_add_frame(screen, t, screen->images.frame, 0, err);
}

bool sm_screen_changed(struct sm_screen *screen, int64_t start, int64_t *last)
{
    const struct sm_history *history = &screen->direct;
    for (size_t i = history->changes.count; i-- > 1 && history->changes.items[i].t > start;)
        if (sm_history_is_real(history, i, screen->latest_t)) {
            *last = history->changes.items[i].t;
            return true;
        }
    return false;
}

bool sm_screen_rests(struct sm_screen *screen, int64_t start, int64_t now, int64_t quiet)
{
    int64_t last;
    if (!sm_screen_changed(screen, start, &last))
        return false;
    if (!screen->options.until)
        return now - last >= quiet;
    SM_EACH (change, &screen->direct.changes)
        if (change->t > start && change->similarity >= screen->direct.similar_enough)
            return now - change->t >= quiet || now - last >= quiet;
    return false;
}

/* Footage is never quite still, and has wide changes that tremble or flicker explains. */
static bool was_filmed(const struct sm_screen *screen)
{
    if (!screen->options.may_be_filmed ||
        screen->stirred_time < (screen->latest_t - screen->first_t) / 2)
        return false;
    const struct sm_history *filmed = &screen->filmed;
    int explained = 0;
    SM_EACH (change, &screen->direct.changes) {
        size_t next = sm_vector_first_at(&filmed->changes, change->t - VICINITY);
        while (next < filmed->changes.count && (!next || filmed->changes.items[next].spot >= 0))
            next++;
        explained += change->wide && (next == filmed->changes.count ||
                                      filmed->changes.items[next].t > change->t + VICINITY);
    }
    return explained >= 3;
}

static void write_why_incomplete(const struct sm_screen *screen, const struct sm_outcome *outcome,
                                 const struct sm_watched *watched, struct sm_writer *writer)
{
    double seconds = sm_to_seconds(watched->end - watched->start);
    char *reason =
        screen->options.until
            ? sm_format("the screen never looked like %s in %.1f s: the highest similarity was "
                        "%.2f; leave out what differs with --ignore, or lower --similarity",
                        screen->options.until, seconds, outcome->best_similarity)
            : sm_format("the screen never came to rest in %.1f s; watch for longer, leave out "
                        "what keeps moving with --ignore or --region, or use --until",
                        seconds);
    sm_write_missing(writer, "last_change_ms", reason);
    sm_write_missing(writer, "speed_index_ms", reason);
    free(reason);
}

bool sm_screen_write(struct sm_screen *screen, const struct sm_watched *watched,
                     struct sm_writer *writer, struct sm_error *err)
{
    if (!screen->direct.changes.count) {
        sm_screen_write_missing(writer, "the screen capture gave no picture");
        return sm_fail(err, "The screen capture gave no picture. Check that the screen is on.");
    }
    struct sm_history *history = was_filmed(screen) ? &screen->filmed : &screen->direct;
    if (history == &screen->filmed)
        sm_write_info(writer, "note_camera",
                      "The picture trembles or flickers like a camera's, so changes that this "
                      "would explain do not count.");
    sm_history_picture_latest(history);
    struct sm_outcome outcome;
    sm_outcome_find(&outcome, history, watched, screen->options.similarity > 0);
    sm_write_change_picture(writer, watched->start, "start", outcome.baseline);
    bool changed = outcome.real.count > 0;
    if (changed) {
        sm_outcome_write(&outcome, watched, writer);
        if (!outcome.complete)
            write_why_incomplete(screen, &outcome, watched, writer);
        if (outcome.ends_on_it)
            sm_write_info(writer, "note_end",
                          "The video ends on its last change. Screen recorders store nothing "
                          "while the screen rests, so it is taken to have rested there.");
    } else {
        sm_error_set(err, SM_EXIT_UNMEASURED, "the screen never changed in %.1f s%s",
                     sm_to_seconds(watched->end - watched->start),
                     screen->view.hides_status_bar
                         ? "; the status bar does not count unless --region includes it"
                         : "");
        sm_screen_write_missing(writer, err->text);
        sm_error_set(err, SM_EXIT_UNMEASURED, "Nothing to time: %s.", err->text);
    }
    sm_outcome_destroy(&outcome);
    return changed;
}

void sm_screen_write_missing(struct sm_writer *writer, const char *reason)
{
    static const char *const keys[] = {"first_change_ms", "last_change_ms", "speed_index_ms",
                                       "visual_error_ms"};
    for (size_t i = 0; i < SM_COUNT(keys); i++)
        sm_write_missing(writer, keys[i], reason);
}
