#include "video/codec.h"

#include <uv.h>

/* Each thread holds frames of its own, and more of them gain little on screen content. */
enum { THREADS_MAX = 4 };
enum { JPEG_QUANTIZER = 5 };

bool sm_codec_open(struct sm_codec *codec, enum AVCodecID id, const AVCodecParameters *parameters,
                   struct sm_error *err)
{
    if (!sm_ffmpeg_load(err))
        return false;
    const AVCodec *decoder = sm_avcodec.avcodec_find_decoder(id);
    if (!decoder)
        return sm_fail_input(err, "There is no decoder for %s video. Convert it to H.264.",
                             sm_avcodec.avcodec_get_name(id));
    AVCodecContext *context = sm_avcodec.avcodec_alloc_context3(decoder);
    *codec = (struct sm_codec){context, sm_avcodec.av_packet_alloc(), sm_frame_new()};
    sm_ffmpeg_require(context && codec->packet);
    context->max_pixels = SM_PICTURE_PIXELS_MAX;
    context->flags |= parameters ? 0 : AV_CODEC_FLAG_LOW_DELAY;
    context->thread_count = parameters ? (int)SM_MIN(uv_available_parallelism(), THREADS_MAX) : 1;
    if ((parameters && sm_avcodec.avcodec_parameters_to_context(context, parameters) < 0) ||
        sm_avcodec.avcodec_open2(context, decoder, NULL) < 0) {
        sm_codec_close(codec);
        return sm_fail_input(err, "The %s video has a damaged header. Record or copy it again.",
                             decoder->name);
    }
    return true;
}

void sm_codec_close(struct sm_codec *codec)
{
    if (!codec->context)
        return;
    sm_avutil.av_frame_free(&codec->frame);
    sm_avcodec.av_packet_free(&codec->packet);
    sm_avcodec.avcodec_free_context(&codec->context);
}

bool sm_codec_decode(struct sm_codec *codec, struct sm_text bytes)
{
    if (!bytes.len || bytes.len > INT32_MAX / 2)
        return false;
    sm_ffmpeg_require(sm_avcodec.av_new_packet(codec->packet, (int)bytes.len) == 0);
    memcpy(codec->packet->data, bytes.data, bytes.len);
    int status = sm_avcodec.avcodec_send_packet(codec->context, codec->packet);
    sm_avcodec.av_packet_unref(codec->packet);
    return status == 0 && sm_avcodec.avcodec_receive_frame(codec->context, codec->frame) == 0;
}

bool sm_codec_decode_image(struct sm_codec *codec, struct sm_text bytes, struct sm_error *err)
{
    bool is_png = sm_text_starts(bytes, "\x89PNG");
    if (!is_png && !sm_text_starts(bytes, "\xff\xd8"))
        return sm_fail(err, "The picture is neither a PNG nor a JPEG.");
    enum AVCodecID id = is_png ? AV_CODEC_ID_PNG : AV_CODEC_ID_MJPEG;
    if (codec->context && codec->context->codec_id != id)
        sm_codec_close(codec);
    if (!codec->context && !sm_codec_open(codec, id, NULL, err))
        return false;
    return sm_codec_decode(codec, bytes) ||
           sm_fail(err, "The %s picture is damaged, or larger than 8K.", is_png ? "PNG" : "JPEG");
}

static uint8_t to_full_range(int value, int plane)
{
    int stretched = plane == 0 ? (value - 16) * 255 / 219 : (value - 128) * 255 / 224 + 128;
    return (uint8_t)SM_MAX(0, SM_MIN(stretched, 255));
}

static AVFrame *frame_of(const struct sm_grid *grid)
{
    AVFrame *frame = sm_frame_new_sized(grid->columns, grid->rows, AV_PIX_FMT_YUVJ444P);
    frame->quality = JPEG_QUANTIZER * FF_QP2LAMBDA;
    frame->color_range = AVCOL_RANGE_JPEG;
    for (int plane = 0; plane < SM_PLANES; plane++) {
        uint8_t levels[256];
        for (int value = 0; value < 256; value++)
            levels[value] = grid->full_range ? (uint8_t)value : to_full_range(value, plane);
        for (int y = 0; y < grid->rows; y++) {
            const uint8_t *from = sm_grid_row(grid, plane, y);
            uint8_t *to = frame->data[plane] + y * frame->linesize[plane];
            for (int x = 0; x < grid->columns; x++)
                to[x] = levels[from[x]];
        }
    }
    return frame;
}

bool sm_jpeg_encode(const struct sm_grid *grid, struct sm_buffer *out)
{
    const AVCodec *encoder = sm_avcodec.avcodec_find_encoder(AV_CODEC_ID_MJPEG);
    struct sm_codec codec = {sm_avcodec.avcodec_alloc_context3(encoder),
                             sm_avcodec.av_packet_alloc(), frame_of(grid)};
    AVCodecContext *context = codec.context;
    sm_ffmpeg_require(context && codec.packet);
    context->width = grid->columns;
    context->height = grid->rows;
    context->pix_fmt = AV_PIX_FMT_YUVJ444P;
    context->color_range = AVCOL_RANGE_JPEG;
    context->time_base = (AVRational){1, 1};
    context->flags |= AV_CODEC_FLAG_QSCALE | AV_CODEC_FLAG_BITEXACT;
    bool encoded = sm_avcodec.avcodec_open2(context, encoder, NULL) == 0 &&
                   sm_avcodec.avcodec_send_frame(context, codec.frame) == 0 &&
                   sm_avcodec.avcodec_receive_packet(context, codec.packet) == 0;
    if (encoded)
        sm_buffer_append(out, codec.packet->data, (size_t)codec.packet->size);
    sm_codec_close(&codec);
    return encoded;
}
