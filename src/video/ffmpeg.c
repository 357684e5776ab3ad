#include "video/ffmpeg.h"

SM_LIBRARY_DEFINE(sm_avutil, SM_AVUTIL_FUNCTIONS, "avutil", LIBAVUTIL_VERSION_MAJOR)
SM_LIBRARY_DEFINE(sm_avcodec, SM_AVCODEC_FUNCTIONS, "avcodec", LIBAVCODEC_VERSION_MAJOR)
SM_LIBRARY_DEFINE(sm_avformat, SM_AVFORMAT_FUNCTIONS, "avformat", LIBAVFORMAT_VERSION_MAJOR)
SM_LIBRARY_DEFINE(sm_swscale, SM_SWSCALE_FUNCTIONS, "swscale", LIBSWSCALE_VERSION_MAJOR)

bool sm_ffmpeg_load(struct sm_error *err)
{
    if (!sm_avutil_load(err) || !sm_avcodec_load(err) || !sm_swscale_load(err))
        return false;
    sm_avutil.av_log_set_level(AV_LOG_QUIET);
    return true;
}

AVFrame *sm_frame_new(void)
{
    AVFrame *frame = sm_avutil.av_frame_alloc();
    sm_ffmpeg_require(frame);
    return frame;
}

AVFrame *sm_frame_new_sized(int width, int height, enum AVPixelFormat format)
{
    AVFrame *frame = sm_frame_new();
    frame->width = width;
    frame->height = height;
    frame->format = format;
    sm_ffmpeg_require(sm_avutil.av_frame_get_buffer(frame, 0) == 0);
    return frame;
}
