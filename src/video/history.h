#ifndef SM_VIDEO_HISTORY_H
#define SM_VIDEO_HISTORY_H

#include "video/detector.h"
#include "video/pixels.h"
#include "video/tiles.h"

/* A picture that stays this long is a stage, and not a frame of some motion. */
#define SM_STAGE_MIN (150 * SM_MS)

struct sm_screen_change {
    int64_t t;
    int64_t before, began;   /* as in struct sm_verdict */
    struct sm_tiles *tiles;  /* NULL once thinned out */
    struct sm_grid *picture; /* NULL unless it may be a deciding frame */
    float similarity;        /* to the image of --until */
    int spot;                /* of a speck; -1 otherwise */
    bool wide;
};

/* The changes that one detector has seen; the first is the first picture. Tiles and pictures are
 * thinned out to a fixed number, so a change costs a few bytes. All zeros is ready. */
struct sm_history {
    struct sm_detector detector;
    SM_VECTOR(struct sm_screen_change) changes;
    struct sm_spots spots;
    double similar_enough; /* 0 without --until */

    AVFrame *latest_frame; /* of the latest change, until it is known whether to keep it */
    int latest_turns;
    struct sm_pixels pixels;
    SM_VECTOR(size_t) pictured;
    size_t first_certain, last_certain, first_similar, most_similar; /* 0: none */
    size_t tiled;
    int64_t tile_spacing, last_tiled_at;
};

void sm_history_destroy(struct sm_history *history);

/* The new change, for the caller to give its tiles and similarity; NULL if the verdict is none or a
 * known caret's. */
struct sm_screen_change *sm_history_add(struct sm_history *history, int64_t t,
                                        const struct sm_verdict *verdict, const AVFrame *frame,
                                        int quarter_turns);

/* Makes the latest change the first. */
void sm_history_forget(struct sm_history *history);
/* Gives the latest change its picture. */
void sm_history_picture_latest(struct sm_history *history);

/* Whether a change is real, as far as is known when the screen has been watched until `now`. */
bool sm_history_is_real(const struct sm_history *history, size_t index, int64_t now);

#endif
