#ifndef SM_VIDEO_CODEC_H
#define SM_VIDEO_CODEC_H

#include "base/buffer.h"
#include "video/ffmpeg.h"
#include "video/grid.h"

/* The largest picture: 8K, either way up. */
#define SM_PICTURE_PIXELS_MAX (INT64_C(8192) * 4608)

/* A decoder with its one packet and frame. All zeros is closed. */
struct sm_codec {
    AVCodecContext *context;
    AVPacket *packet;
    AVFrame *frame;
};

/* With a file's `parameters` it decodes on several cores, a few frames behind its input. */
bool sm_codec_open(struct sm_codec *codec, enum AVCodecID id, const AVCodecParameters *parameters,
                   struct sm_error *err);
void sm_codec_close(struct sm_codec *codec);

/* Decodes one whole picture into codec->frame. */
bool sm_codec_decode(struct sm_codec *codec, struct sm_text bytes);
/* The same for a JPEG or PNG file's bytes; it opens the codec that they need. */
bool sm_codec_decode_image(struct sm_codec *codec, struct sm_text bytes, struct sm_error *err);

/* Appends the grid as a JPEG of one pixel a cell. */
bool sm_jpeg_encode(const struct sm_grid *grid, struct sm_buffer *out);

#endif
