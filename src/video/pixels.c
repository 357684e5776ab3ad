#include "video/pixels.h"

void sm_pixels_destroy(struct sm_pixels *pixels)
{
    sm_swscale.sws_freeContext(pixels->scaler);
    sm_avutil.av_frame_free(&pixels->converted);
}

static bool is_planar_yuv(const AVPixFmtDescriptor *format)
{
    return format->nb_components >= SM_PLANES && !(format->flags & AV_PIX_FMT_FLAG_RGB) &&
           format->comp[0].depth == 8 && format->comp[2].plane == 2 && format->log2_chroma_w <= 1 &&
           format->log2_chroma_h <= 1;
}

static bool is_full_range(const AVFrame *frame)
{
    const AVPixFmtDescriptor *format = sm_avutil.av_pix_fmt_desc_get(frame->format);
    return frame->color_range == AVCOL_RANGE_JPEG || format->flags & AV_PIX_FMT_FLAG_RGB;
}

static bool scale(struct SwsContext *scaler, const AVFrame *from, uint8_t *const *to,
                  const int *strides)
{
    return scaler && sm_swscale.sws_scale(scaler, (const uint8_t *const *)from->data,
                                          from->linesize, 0, from->height, to, strides) > 0;
}

static const AVFrame *convert(struct sm_pixels *pixels, const AVFrame *frame)
{
    enum AVPixelFormat format = is_full_range(frame) ? AV_PIX_FMT_YUVJ420P : AV_PIX_FMT_YUV420P;
    AVFrame *to = pixels->converted;
    if (!to || to->width != frame->width || to->height != frame->height || to->format != format) {
        sm_pixels_destroy(pixels);
        to = pixels->converted = sm_frame_new_sized(frame->width, frame->height, format);
        to->color_range = is_full_range(frame) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
        pixels->scaler = NULL;
    }
    pixels->scaler =
        sm_swscale.sws_getCachedContext(pixels->scaler, frame->width, frame->height, frame->format,
                                        to->width, to->height, format, SWS_AREA, NULL, NULL, NULL);
    return scale(pixels->scaler, frame, to->data, to->linesize) ? to : NULL;
}

bool sm_pixels_reduce(struct sm_pixels *pixels, const AVFrame *frame, int cell, int quarter_turns,
                      struct sm_grid *out)
{
    if (!is_planar_yuv(sm_avutil.av_pix_fmt_desc_get(frame->format)))
        frame = convert(pixels, frame);
    if (!frame)
        return false;
    const AVPixFmtDescriptor *format = sm_avutil.av_pix_fmt_desc_get(frame->format);
    struct sm_planes planes = {
        .data = {frame->data[0], frame->data[1], frame->data[2]},
        .stride = {frame->linesize[0], frame->linesize[1], frame->linesize[2]},
        .width = frame->width,
        .height = frame->height,
        .chroma_shift_x = format->log2_chroma_w,
        .chroma_shift_y = format->log2_chroma_h,
        .full_range = is_full_range(frame),
    };
    sm_grid_reduce(out, &planes, cell, quarter_turns);
    return true;
}

bool sm_pixels_paint(AVFrame *canvas, struct sm_rect part, const AVFrame *image)
{
    struct SwsContext *scaler = sm_swscale.sws_getCachedContext(
        NULL, image->width, image->height, image->format, part.width, part.height, canvas->format,
        SWS_AREA, NULL, NULL, NULL);
    if (!scaler)
        return false;
    const int unchanged = 1 << 16;
    int matrix = canvas->colorspace == AVCOL_SPC_BT709 ? SWS_CS_ITU709 : SWS_CS_DEFAULT;
    sm_swscale.sws_setColorspaceDetails(
        scaler, sm_swscale.sws_getCoefficients(SWS_CS_DEFAULT), is_full_range(image),
        sm_swscale.sws_getCoefficients(matrix), is_full_range(canvas), 0, unchanged, unchanged);
    /* The scaler wants aligned rows, which a part of the canvas does not have. */
    AVFrame *scaled = sm_frame_new_sized(part.width, part.height, canvas->format);
    bool painted = scale(scaler, image, scaled->data, scaled->linesize);
    for (int plane = 0; plane < SM_PLANES; plane++)
        for (int y = 0; y < part.height; y++)
            memcpy(canvas->data[plane] + (part.y + y) * canvas->linesize[plane] + part.x,
                   scaled->data[plane] + y * scaled->linesize[plane], (size_t)part.width);
    sm_avutil.av_frame_free(&scaled);
    sm_swscale.sws_freeContext(scaler);
    return painted;
}
