#ifndef SM_VIDEO_VIEW_H
#define SM_VIDEO_VIEW_H

#include "video/grid.h"
#include "video/screen.h"

/* The watched part of pictures of one size: the region, less the status bar and what is ignored. */
struct sm_view {
    int width, height; /* of the upright picture */
    struct sm_rect region;
    bool hides_status_bar;
    struct sm_grid mask; /* 255 in watched cells, in the first plane */
    struct sm_box bounds;
    int watched_cells;
};

enum { SM_LEVELS = 3 };

/* The watched part of a picture, in cells whose side doubles from level to level. Small strong
 * changes show in the first, and wide faint ones in the last, where noise has cancelled out. */
struct sm_pyramid {
    struct sm_grid levels[SM_LEVELS];
};

/* Starts from all zeros or from an earlier size. False if nothing is left to watch. */
bool sm_view_fit(struct sm_view *view, const struct sm_screen_options *options, int width,
                 int height, struct sm_error *err);
void sm_view_destroy(struct sm_view *view);

/* Blanks what is not watched in the first level, and derives the others from it. */
void sm_view_apply(const struct sm_view *view, struct sm_pyramid *pyramid);

void sm_pyramid_copy(struct sm_pyramid *to, const struct sm_pyramid *from);
void sm_pyramid_destroy(struct sm_pyramid *pyramid);

/* Reads "X,Y,W,H". */
bool sm_rect_parse(struct sm_text text, struct sm_rect *out);

#endif
