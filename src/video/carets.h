#ifndef SM_VIDEO_CARETS_H
#define SM_VIDEO_CARETS_H

#include "base/alloc.h"
#include "base/time.h"
#include "video/grid.h"

/* A change no larger than a text caret. Only time tells whether it is one. */
struct sm_speck {
    struct sm_box box;
    bool thin;            /* a bar, and not a block */
    int shift[SM_PLANES]; /* the sum of its cells' changes */
};

/* Where specks have been. */
struct sm_spot {
    struct sm_speck latest;
    int64_t t;
    int blinks;
};

struct sm_spots {
    struct sm_spot *items;
    size_t count;
    size_t capacity;
};

/* The longest that a caret stays on or off. */
#define SM_BLINK_MAX (1200 * SM_MS)

/* The tallest caret, in cells of this grid. */
int sm_speck_side_max(const struct sm_grid *grid);
/* False unless the box has a caret's shape. */
bool sm_speck_make(struct sm_speck *speck, struct sm_box box, const struct sm_grid *before,
                   const struct sm_grid *after);

/* Gives the index of the speck's spot. */
size_t sm_spots_add(struct sm_spots *spots, int64_t t, const struct sm_speck *speck);
bool sm_spot_is_caret(const struct sm_spot *spot);

#endif
