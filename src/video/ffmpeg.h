#ifndef SM_VIDEO_FFMPEG_H
#define SM_VIDEO_FFMPEG_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "os/lazy_library.h"

/* clang-format off */
#define SM_AVUTIL_FUNCTIONS(X) \
    X(av_dict_free) X(av_dict_get) X(av_dict_set) X(av_display_rotation_get) X(av_frame_alloc) \
    X(av_frame_free) X(av_frame_get_buffer) X(av_frame_ref) X(av_frame_unref) \
    X(av_log_set_level) X(av_pix_fmt_desc_get) X(av_rescale_q) X(av_strerror)

#define SM_AVCODEC_FUNCTIONS(X) \
    X(av_new_packet) X(av_packet_alloc) X(av_packet_free) X(av_packet_unref) \
    X(avcodec_alloc_context3) X(avcodec_find_decoder) X(avcodec_find_encoder) \
    X(avcodec_free_context) X(avcodec_get_name) X(avcodec_open2) \
    X(avcodec_parameters_to_context) X(avcodec_receive_frame) X(avcodec_receive_packet) \
    X(avcodec_send_frame) X(avcodec_send_packet) X(av_parser_close) X(av_parser_init) \
    X(av_parser_parse2)

#define SM_AVFORMAT_FUNCTIONS(X) \
    X(av_read_frame) X(avformat_close_input) X(avformat_find_stream_info) \
    X(avformat_index_get_entries_count) X(avformat_index_get_entry) X(avformat_open_input) \
    X(avio_read) X(avio_seek) X(avio_size)

#define SM_SWSCALE_FUNCTIONS(X) \
    X(sws_freeContext) X(sws_getCachedContext) X(sws_getCoefficients) X(sws_scale) \
    X(sws_setColorspaceDetails)
/* clang-format on */

SM_LIBRARY_DECLARE(sm_avutil, SM_AVUTIL_FUNCTIONS);
SM_LIBRARY_DECLARE(sm_avcodec, SM_AVCODEC_FUNCTIONS);
SM_LIBRARY_DECLARE(sm_avformat, SM_AVFORMAT_FUNCTIONS);
SM_LIBRARY_DECLARE(sm_swscale, SM_SWSCALE_FUNCTIONS);

/* Loads all but libavformat, which only files need, and silences FFmpeg's log. */
bool sm_ffmpeg_load(struct sm_error *err);

/* Ends the program if an allocation of FFmpeg's failed, as sm_alloc() does. */
static inline void sm_ffmpeg_require(bool allocated)
{
    if (allocated)
        return;
    sm_say("silkmeter: out of memory");
    exit(SM_EXIT_UNMEASURED);
}

AVFrame *sm_frame_new(void);
AVFrame *sm_frame_new_sized(int width, int height, enum AVPixelFormat format);

#endif
