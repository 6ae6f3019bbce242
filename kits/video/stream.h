// The pictures or the sound of a file in memory, decoded in order. Each reads the file for itself, so neither waits for
// the other.
#ifndef MANX_KITS_VIDEO_STREAM_H
#define MANX_KITS_VIDEO_STREAM_H

#include "ffmpeg.h"

#include <manx/core/bytes.h>

// It must not move while it is open. A zeroed one is closed.
typedef struct Stream {
    const Ffmpeg *av;
    MxByteReader file;
    AVIOContext *io;
    AVFormatContext *format;
    const AVStream *track;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *frame;
    bool has_warned;
} Stream;

// FFmpeg's name for the container that begins so, or NULL. It is shown no others, some of which would open further
// files.
const char *mxi_stream_container(MxBytes start);

// Opens the file alone, with its times worked out if `is_measured`. The bytes and the name must outlast the stream.
// Close it even after a failure.
bool mxi_stream_open(Stream *stream, MxBytes file, const char *name, bool is_measured);

// The seconds that a measured file says it lasts, or 0.
double mxi_stream_duration(const Stream *stream);

// The file's main track of this type, or NULL.
const AVStream *mxi_stream_find(const Stream *stream, enum AVMediaType type);

// Makes that track the one that is read.
bool mxi_stream_choose(Stream *stream, enum AVMediaType type);

// Decodes into `frame`. False at the end. Damaged parts are left out, with one warning.
bool mxi_stream_next(Stream *stream);

// The frame's time in seconds, or `otherwise` if it has none.
double mxi_stream_time(const Stream *stream, double otherwise);

void mxi_stream_close(Stream *stream);

#endif
