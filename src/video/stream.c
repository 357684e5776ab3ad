#include "video/stream.h"

bool sm_h264_stream_open(struct sm_h264_stream *stream, struct sm_error *err)
{
    *stream = (struct sm_h264_stream){0};
    return sm_codec_open(&stream->codec, AV_CODEC_ID_H264, NULL, err);
}

static void drop_parser(struct sm_h264_stream *stream)
{
    if (stream->parser)
        sm_avcodec.av_parser_close(stream->parser);
    stream->parser = NULL;
}

void sm_h264_stream_close(struct sm_h264_stream *stream)
{
    drop_parser(stream);
    sm_codec_close(&stream->codec);
    sm_buffer_destroy(&stream->padded);
}

/* Takes bytes off *rest, and shows the frame that they complete. None at all end the frame. */
static bool parse(struct sm_h264_stream *stream, struct sm_text *rest, struct sm_screen *screen,
                  struct sm_error *err)
{
    uint8_t *frame;
    int size;
    int taken = sm_avcodec.av_parser_parse2(stream->parser, stream->codec.context, &frame, &size,
                                            (const uint8_t *)rest->data, (int)rest->len,
                                            AV_NOPTS_VALUE, AV_NOPTS_VALUE, 0);
    *rest = sm_text_from(*rest, (size_t)taken);
    if (!sm_codec_decode(&stream->codec, (struct sm_text){(const char *)frame, (size_t)size}))
        return true;
    stream->frames++;
    return sm_screen_add_frame(screen, stream->arrived, stream->codec.frame, 0, err);
}

bool sm_h264_stream_feed(struct sm_h264_stream *stream, int64_t t, struct sm_text bytes,
                         struct sm_screen *screen, struct sm_error *err)
{
    if (!stream->parser)
        stream->parser = sm_avcodec.av_parser_init(AV_CODEC_ID_H264);
    sm_ffmpeg_require(stream->parser);
    stream->padded.len = 0;
    sm_buffer_append(&stream->padded, bytes.data, bytes.len);
    memset(sm_buffer_reserve(&stream->padded, AV_INPUT_BUFFER_PADDING_SIZE), 0,
           AV_INPUT_BUFFER_PADDING_SIZE);
    for (struct sm_text rest = sm_buffer_text(&stream->padded); rest.len; stream->arrived = t)
        if (!parse(stream, &rest, screen, err))
            return false;
    return true;
}

bool sm_h264_stream_flush(struct sm_h264_stream *stream, struct sm_screen *screen,
                          struct sm_error *err)
{
    bool shown = !stream->parser || parse(stream, &(struct sm_text){0}, screen, err);
    drop_parser(stream);
    return shown;
}
