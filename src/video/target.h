#ifndef SM_VIDEO_TARGET_H
#define SM_VIDEO_TARGET_H

#include "video/codec.h"
#include "video/view.h"

/* The image of --until. All zeros is none. */
struct sm_target {
    const char *path;
    struct sm_codec image;
    struct sm_pyramid picture;
    uint8_t background[SM_PLANES];
};

bool sm_target_load(struct sm_target *target, const char *path, struct sm_error *err);
void sm_target_destroy(struct sm_target *target);

/* Brings the image to the size and colours of `like`, whose view this is. It may show the whole
 * screen or the region alone, at any scale; false if it has the shape of neither. */
bool sm_target_fit(struct sm_target *target, const struct sm_view *view, const AVFrame *like,
                   bool full_range, struct sm_error *err);

/* The share of matching cells, from 0 to 1. Cells that are background in both do not count, or
 * any two pages of text would be nearly the same. */
double sm_target_similarity(const struct sm_target *target, const struct sm_view *view,
                            const struct sm_pyramid *picture);

#endif
