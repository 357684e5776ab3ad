#ifndef SM_ANDROID_VISUAL_IMAGES_H
#define SM_ANDROID_VISUAL_IMAGES_H

#include "android/visual/stopwatch.h"

/* Pure parsers of the pictures that minicap and screencap send. Results borrow from the input. */

/* All zeros is the start of a stream. */
struct sm_minicap {
    bool has_banner;
    int real_width, real_height; /* of the screen; its frames may be smaller */
};

/* Takes the banner and the next JPEG off *rest, as far as they are whole. */
enum sm_parsed sm_minicap_next(struct sm_minicap *minicap, struct sm_text *rest,
                               struct sm_text *jpeg);

/* Android's PixelFormat. */
enum sm_pixel_format { SM_RGBA = 1, SM_RGBX, SM_RGB, SM_RGB_565, SM_BGRA };

struct sm_screencap {
    int width, height, row_bytes;
    enum sm_pixel_format format;
    const uint8_t *pixels;
};

/* Appends the bytes of a `packed` packet. False if it is damaged. */
bool sm_unpack(struct sm_text packed, struct sm_buffer *out);

/* The whole output of `screencap` without -p. */
bool sm_screencap_parse(struct sm_text output, struct sm_screencap *out);

#endif
