#include "video/history.h"

enum { PICTURES_MAX = 16, PICTURE_SIDE_MAX = 640, TILED_MAX = 1024 };

static void drop_picture(struct sm_screen_change *change)
{
    if (change->picture)
        sm_grid_destroy(change->picture);
    free(change->picture);
    change->picture = NULL;
}

static void drop_tiles(struct sm_screen_change *change)
{
    free(change->tiles);
    change->tiles = NULL;
}

static void drop_first(struct sm_history *history, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        drop_picture(&history->changes.items[i]);
        drop_tiles(&history->changes.items[i]);
    }
}

void sm_history_destroy(struct sm_history *history)
{
    drop_first(history, history->changes.count);
    sm_vector_destroy(&history->changes);
    sm_vector_destroy(&history->spots);
    sm_vector_destroy(&history->pictured);
    sm_detector_destroy(&history->detector);
    sm_pixels_destroy(&history->pixels);
    sm_avutil.av_frame_free(&history->latest_frame);
}

static bool is_caret(const struct sm_history *history, const struct sm_screen_change *change)
{
    return change->spot >= 0 && sm_spot_is_caret(&history->spots.items[change->spot]);
}

/* The longer of the stillnesses before and after a change. */
static int64_t worth_of_picture(const struct sm_history *history, size_t index)
{
    if (index == 0 || index + 1 == history->changes.count || index == history->first_certain ||
        index == history->last_certain || index == history->first_similar ||
        index == history->most_similar)
        return INT64_MAX;
    const struct sm_screen_change *change = &history->changes.items[index];
    if (is_caret(history, change))
        return 0;
    return SM_MAX(change[1].t - change->t, change->t - change[-1].t);
}

static void drop_least_picture(struct sm_history *history)
{
    size_t *least = history->pictured.items;
    SM_EACH (index, &history->pictured)
        if (worth_of_picture(history, *index) < worth_of_picture(history, *least))
            least = index;
    drop_picture(&history->changes.items[*least]);
    *least = history->pictured.items[--history->pictured.count];
}

static void take_picture(struct sm_history *history, size_t index)
{
    struct sm_screen_change *change = &history->changes.items[index];
    if (change->picture)
        return;
    const AVFrame *frame = history->latest_frame;
    int cell = 2;
    while (cell < 16 && SM_MAX(frame->width, frame->height) / cell > PICTURE_SIDE_MAX &&
           SM_MIN(frame->width, frame->height) > 2 * cell)
        cell *= 2;
    change->picture = sm_alloc(1, sizeof *change->picture);
    sm_pixels_reduce(&history->pixels, frame, cell, history->latest_turns, change->picture);
    sm_vector_push(&history->pictured, index);
    if (history->pictured.count > PICTURES_MAX)
        drop_least_picture(history);
}

static void thin_tiles(struct sm_history *history, size_t index)
{
    struct sm_screen_change *change = &history->changes.items[index];
    if (!change->tiles)
        return;
    bool decides = index == history->last_certain || index == history->first_similar ||
                   index == history->most_similar;
    if (index > 0 && !decides && change[1].t - history->last_tiled_at < history->tile_spacing) {
        drop_tiles(change);
        return;
    }
    history->last_tiled_at = change->t;
    history->tiled++;
}

/* Decides what to keep of a change, now that the next one has come. */
static void close_change(struct sm_history *history, size_t index)
{
    const struct sm_screen_change *changes = history->changes.items;
    if (index > 0 && history->similar_enough > 0 &&
        changes[index].similarity >= history->similar_enough) {
        if (!history->first_similar)
            history->first_similar = history->most_similar = index;
        if (changes[index].similarity > changes[history->most_similar].similarity)
            history->most_similar = index;
    }
    if (worth_of_picture(history, index) >= SM_STAGE_MIN)
        take_picture(history, index);

    thin_tiles(history, index);
    while (history->tiled > TILED_MAX) {
        history->tile_spacing = history->tile_spacing * 2 + 10 * SM_MS;
        history->tiled = 0;
        for (size_t i = 0; i <= index; i++)
            thin_tiles(history, i);
    }
}

struct sm_screen_change *sm_history_add(struct sm_history *history, int64_t t,
                                        const struct sm_verdict *verdict, const AVFrame *frame,
                                        int quarter_turns)
{
    if (verdict->kind == SM_UNCHANGED)
        return NULL;
    struct sm_screen_change change = {
        .t = t, .before = verdict->before, .began = verdict->began, .wide = verdict->wide};
    change.spot =
        verdict->kind == SM_SPECK ? (int)sm_spots_add(&history->spots, t, &verdict->speck) : -1;
    if (is_caret(history, &change))
        return NULL;

    size_t index = history->changes.count;
    sm_vector_push(&history->changes, change);
    if (change.spot < 0) {
        history->last_certain = index;
        if (!history->first_certain)
            history->first_certain = index;
    }
    if (index > 0)
        close_change(history, index - 1);
    sm_avutil.av_frame_free(&history->latest_frame);
    history->latest_frame = sm_frame_new();
    sm_ffmpeg_require(sm_avutil.av_frame_ref(history->latest_frame, frame) == 0);
    history->latest_turns = quarter_turns;
    return &history->changes.items[index];
}

void sm_history_forget(struct sm_history *history)
{
    if (history->changes.count < 2)
        return;
    drop_picture(&sm_vector_last(&history->changes));
    struct sm_screen_change latest = sm_vector_last(&history->changes);
    drop_first(history, history->changes.count - 1);
    history->changes.items[0] = latest;
    history->changes.count = 1;
    history->pictured.count = history->tiled = 0;
    history->first_certain = history->last_certain = 0;
    history->first_similar = history->most_similar = 0;
    history->tile_spacing = 0;
}

void sm_history_picture_latest(struct sm_history *history)
{
    if (history->changes.count)
        take_picture(history, history->changes.count - 1);
}

bool sm_history_is_real(const struct sm_history *history, size_t index, int64_t now)
{
    const struct sm_screen_change *change = &history->changes.items[index];
    if (change->spot < 0)
        return true;
    const struct sm_spot *spot = &history->spots.items[change->spot];
    if (sm_spot_is_caret(spot))
        return false;
    if (!spot->latest.thin)
        return true;
    /* One thin bar is a caret unless it stays, or is a progress bar's step among others. */
    const struct sm_screen_change *end = history->changes.items + history->changes.count;
    for (const struct sm_screen_change *next = change + 1; next < end; next++)
        if (next->spot < 0 || next->t - spot->t >= SM_BLINK_MAX) {
            now = next->t;
            break;
        }
    bool advances = index > 0 && change[-1].spot >= 0 && change[-1].spot != change->spot &&
                    change->t - change[-1].t < SM_STAGE_MIN;
    bool is_followed = change + 1 < end && change[1].spot >= 0 && change[1].spot != change->spot &&
                       change[1].t - change->t < SM_STAGE_MIN;
    return advances || is_followed || now - spot->t >= SM_BLINK_MAX;
}
