#ifndef SM_VIDEO_PIXELS_H
#define SM_VIDEO_PIXELS_H

#include "video/ffmpeg.h"
#include "video/grid.h"
#include "video/screen.h"

/* Turns frames of any pixel format into grids. All zeros is ready. */
struct sm_pixels {
    struct SwsContext *scaler;
    AVFrame *converted;
};

void sm_pixels_destroy(struct sm_pixels *pixels);

/* False if the pixel format is one that FFmpeg cannot convert. */
bool sm_pixels_reduce(struct sm_pixels *pixels, const AVFrame *frame, int cell, int quarter_turns,
                      struct sm_grid *out);

/* Stretches `image` over a part of `canvas`, a YUV444P frame, in the canvas's colours. */
bool sm_pixels_paint(AVFrame *canvas, struct sm_rect part, const AVFrame *image);

#endif
