/* What the screen shows and when. system_server writes the list of pictures, some of them ahead
 * of their time, into shared memory; the capture tools read it. Pictures are made of flat
 * 16-pixel blocks, which any codec can hold exactly and an emulated CPU can encode at once. */
#ifndef PHONE_SCREEN_H
#define PHONE_SCREEN_H

#include "bytes.h"

#include <stdint.h>

enum { SCREEN_WIDTH = 720, SCREEN_HEIGHT = 1600, BLOCK = 16, MAX_BLOCKS = 256 };

enum scene { SCENE_OFF, SCENE_HOME, SCENE_SPLASH, SCENE_SKELETON, SCENE_CONTENT, SCENE_PANEL };

struct picture {
    int64_t ns;
    enum scene scene;
    unsigned variant;
    int progress; /* of the panel, in thousandths */
};

struct screen {
    int64_t screenrecord_delay_ns, screencap_delay_ns;
    _Atomic size_t count;
    struct picture pictures[65536];
};

struct canvas {
    int width, height, columns, rows;
    uint32_t rgb[MAX_BLOCKS][MAX_BLOCKS]; /* by row, then column */
};

struct yuv {
    uint8_t y, u, v;
};

void screen_create(int64_t screenrecord_delay_ns, int64_t screencap_delay_ns);
/* Appends a picture, unless it is the same as the last. */
void screen_show(struct picture picture);
void screen_cancel_after(int64_t ns);

const struct screen *screen_open(void);
/* The index of the picture that is on the screen at `ns`. */
size_t screen_at(const struct screen *screen, int64_t ns);
/* The canvas is valid until the next call. */
const struct canvas *paint(struct picture picture, int width, int height);
/* BT.601, in JPEG's full range or in video's. */
struct yuv to_yuv(uint32_t rgb, bool full_range);

/* Each appends one unit without a start code or a length. */
void h264_sps(struct bytes *out, const struct canvas *canvas);
void h264_pps(struct bytes *out);
void h264_frame(struct bytes *out, const struct canvas *canvas, unsigned number);

#endif
