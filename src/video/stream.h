#ifndef SM_VIDEO_STREAM_H
#define SM_VIDEO_STREAM_H

#include "video/codec.h"
#include "video/screen.h"

/* Decodes a live H.264 stream, which has no times but those of its arrival. All zeros is closed. */
struct sm_h264_stream {
    struct sm_codec codec;
    AVCodecParserContext *parser;
    struct sm_buffer padded;
    int64_t arrived; /* the bytes that the parser holds */
    int64_t frames;
};

bool sm_h264_stream_open(struct sm_h264_stream *stream, struct sm_error *err);
void sm_h264_stream_close(struct sm_h264_stream *stream);

bool sm_h264_stream_feed(struct sm_h264_stream *stream, int64_t t, struct sm_text bytes,
                         struct sm_screen *screen, struct sm_error *err);
/* Only the next frame shows where one ends, so call this when the stream falls silent. */
bool sm_h264_stream_flush(struct sm_h264_stream *stream, struct sm_screen *screen,
                          struct sm_error *err);

#endif
