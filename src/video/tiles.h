#ifndef SM_VIDEO_TILES_H
#define SM_VIDEO_TILES_H

#include "video/view.h"

enum { SM_TILES_A_SIDE = 32, SM_TILES = SM_TILES_A_SIDE * SM_TILES_A_SIDE };

/* What is kept of each changed picture until the last one is known, for Speed Index. */
struct sm_tiles {
    uint8_t means[SM_TILES][SM_PLANES];
};

struct sm_tiles *sm_tiles_new(const struct sm_view *view, const struct sm_pyramid *picture);

/* Of the tiles that differ between `first` and `last`, the share that look like `last` in `now`. */
double sm_tiles_progress(const struct sm_tiles *first, const struct sm_tiles *now,
                         const struct sm_tiles *last);

#endif
