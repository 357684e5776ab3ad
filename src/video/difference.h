#ifndef SM_VIDEO_DIFFERENCE_H
#define SM_VIDEO_DIFFERENCE_H

#include "video/grid.h"

/* How far each cell of one grid is from the same cell of another, in the plane where it is
 * farthest. All zeros is ready. */
struct sm_difference {
    struct sm_grid distances; /* in the first plane */
    int at_least[257];        /* how many cells are that far apart */
    int peak;
};

void sm_difference_destroy(struct sm_difference *difference);

void sm_difference_take(struct sm_difference *difference, const struct sm_grid *before,
                        const struct sm_grid *after);
/* Leaves out what a trembling camera or flickering light would explain. */
void sm_difference_take_filmed(struct sm_difference *difference, const struct sm_grid *before,
                               const struct sm_grid *after);
void sm_difference_erase(struct sm_difference *difference, struct sm_box box);

/* Whether cells at least `floor` apart stand out from the noise of this very difference. */
bool sm_difference_stands_out(const struct sm_difference *difference, int floor);

/* The farthest cell in a box, as a box of its own. */
struct sm_box sm_difference_peak(const struct sm_difference *difference, struct sm_box within);
/* Grows that cell into the patch that it belongs to. False if it outgrows `side_max` cells. */
bool sm_difference_patch(const struct sm_difference *difference, struct sm_box *box, int side_max);

#endif
