// FFmpeg's functions, which are looked up at their first use. A distribution's build needs over a hundred other
// libraries, which a program should neither wait for at its start nor fail to start without.
#ifndef MANX_KITS_VIDEO_FFMPEG_H
#define MANX_KITS_VIDEO_FFMPEG_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

#include <stdbool.h>

// clang-format off
#define FFMPEG_FUNCTIONS(X) \
    X(av_find_best_stream) X(av_find_input_format) X(av_frame_alloc) X(av_frame_free) X(av_frame_move_ref) \
    X(av_frame_unref) X(av_free) X(av_get_packed_sample_fmt) X(av_log_set_level) X(av_malloc) X(av_packet_alloc) \
    X(av_packet_free) X(av_packet_unref) X(av_read_frame) X(av_strerror) X(avcodec_alloc_context3) \
    X(avcodec_find_decoder) X(avcodec_free_context) X(avcodec_get_name) X(avcodec_open2) \
    X(avcodec_parameters_to_context) X(avcodec_receive_frame) X(avcodec_send_packet) X(avformat_alloc_context) \
    X(avformat_close_input) X(avformat_find_stream_info) X(avformat_open_input) X(avio_alloc_context) \
    X(avio_context_free) X(sws_freeContext) X(sws_getCachedContext) X(sws_getCoefficients) X(sws_scale) \
    X(sws_setColorspaceDetails)
// clang-format on

typedef struct Ffmpeg {
#define MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    FFMPEG_FUNCTIONS(MEMBER)
#undef MEMBER
} Ffmpeg;

// Any thread may call this. NULL if FFmpeg is not installed, with an error that begins with `name`.
const Ffmpeg *mxi_ffmpeg(const char *name);

#endif
