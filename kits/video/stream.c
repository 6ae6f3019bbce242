#include "stream.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/video/video.h>

#include <string.h>

enum {
    BUFFER_SIZE = 32 * 1024,
    MAX_TRACKS = 64,
};

const char *mxi_stream_container(MxBytes start) {
    static const struct {
        size_t offset;
        const char *mark, *container;
    } marks[] = {
        {0, "\x30\x26\xB2\x75", "asf"},      {8, "XWMA", "xwma"}, {8, "AVI ", "avi"}, {0, "OggS", "ogg"},
        {0, "\x1A\x45\xDF\xA3", "matroska"}, {4, "ftyp", "mov"},  {4, "moov", "mov"},
    };
    for (int i = 0; i < MX_COUNT_OF(marks); i++)
        if (start.size >= marks[i].offset + 4 && memcmp(start.data + marks[i].offset, marks[i].mark, 4) == 0)
            return marks[i].container;
    return NULL;
}

static int read_bytes(void *user, uint8_t *buffer, int size) {
    MxByteReader *file = user;
    size_t count = FFMIN(mx_byte_reader_remaining(file), (size_t)size);
    if (count == 0) return AVERROR_EOF;
    memcpy(buffer, mx_byte_reader_bytes(file, count).data, count);
    return (int)count;
}

static int64_t seek_bytes(void *user, int64_t offset, int whence) {
    MxByteReader *file = user;
    int64_t size = (int64_t)file->bytes.size;
    whence &= ~AVSEEK_FORCE;
    if (whence == AVSEEK_SIZE) return size;
    int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? (int64_t)file->position : size;
    if (offset < -from || offset > size - from) return AVERROR(EINVAL);
    file->position = (size_t)(from + offset);
    return from + offset;
}

static int refuse_other_file(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                             AVDictionary **options) {
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

static bool fail(const Stream *stream, const char *what, int code) {
    char cause[AV_ERROR_MAX_STRING_SIZE];
    stream->av->av_strerror(code, cause, sizeof cause);
    return mx_error_set_at(stream->file.name, 0, "%s: %s", what, cause);
}

bool mxi_stream_open(Stream *stream, MxBytes file, const char *name, bool is_measured) {
    const char *container = mxi_stream_container(file);
    if (!container) return mx_error_set_at(name, 0, "not a WMV, MP4, Ogg, WebM, Matroska or AVI file");
    const Ffmpeg *av = stream->av = mxi_ffmpeg(name);
    if (!av) return false;
    const AVInputFormat *reader = av->av_find_input_format(container);
    if (!reader) return mx_error_set_at(name, 0, "this FFmpeg does not read %s files", container);
    stream->file = mx_byte_reader(file, name);
    uint8_t *buffer = av->av_malloc(BUFFER_SIZE);
    if (buffer)
        stream->io = av->avio_alloc_context(buffer, BUFFER_SIZE, 0, &stream->file, read_bytes, NULL, seek_bytes);
    if (!stream->io) av->av_free(buffer);
    stream->format = av->avformat_alloc_context();
    stream->packet = av->av_packet_alloc();
    stream->frame = av->av_frame_alloc();
    if (!stream->io || !stream->format || !stream->packet || !stream->frame)
        return mx_error_set_at(name, 0, "out of memory");
    stream->format->pb = stream->io;
    stream->format->io_open = refuse_other_file;
    stream->format->max_streams = MAX_TRACKS;
    int code = av->avformat_open_input(&stream->format, "", reader, NULL);
    for (unsigned i = 0; code >= 0 && i < stream->format->nb_streams; i++) {
        const AVCodecParameters *track = stream->format->streams[i]->codecpar;
        if (track->width > MX_VIDEO_MAX_SIZE || track->height > MX_VIDEO_MAX_SIZE)
            return mx_error_set_at(name, 0, "a video can have only %d pixels a side", MX_VIDEO_MAX_SIZE);
    }
    if (code >= 0 && is_measured) code = av->avformat_find_stream_info(stream->format, NULL);
    return code >= 0 || fail(stream, "the file is damaged", code);
}

double mxi_stream_duration(const Stream *stream) {
    return stream->format->duration > 0 ? (double)stream->format->duration / AV_TIME_BASE : 0;
}

const AVStream *mxi_stream_find(const Stream *stream, enum AVMediaType type) {
    int index = stream->av->av_find_best_stream(stream->format, type, -1, -1, NULL, 0);
    const AVStream *track = index >= 0 ? stream->format->streams[index] : NULL;
    return track && !(track->disposition & AV_DISPOSITION_ATTACHED_PIC) ? track : NULL;
}

bool mxi_stream_choose(Stream *stream, enum AVMediaType type) {
    const Ffmpeg *av = stream->av;
    const char *name = stream->file.name;
    const AVStream *track = stream->track = mxi_stream_find(stream, type);
    if (!track) return mx_error_set_at(name, 0, "it has no %s", type == AVMEDIA_TYPE_VIDEO ? "video" : "sound");
    for (unsigned i = 0; i < stream->format->nb_streams; i++)
        if (stream->format->streams[i] != track) stream->format->streams[i]->discard = AVDISCARD_ALL;
    const AVCodec *decoder = av->avcodec_find_decoder(track->codecpar->codec_id);
    if (!decoder)
        return mx_error_set_at(name, 0, "this FFmpeg does not decode %s",
                               av->avcodec_get_name(track->codecpar->codec_id));
    AVCodecContext *codec = stream->codec = av->avcodec_alloc_context3(decoder);
    if (!codec) return mx_error_set_at(name, 0, "out of memory");
    codec->pkt_timebase = track->time_base;
    codec->max_pixels = (int64_t)MX_VIDEO_MAX_SIZE * MX_VIDEO_MAX_SIZE;
    codec->thread_count = type == AVMEDIA_TYPE_VIDEO ? 0 : 1; // 0 is one for each core
    int code = av->avcodec_parameters_to_context(codec, track->codecpar);
    if (code >= 0) code = av->avcodec_open2(codec, decoder, NULL);
    return code >= 0 || fail(stream, "the decoder refuses it", code);
}

static void note(Stream *stream, int code) {
    if (code >= 0 || code == AVERROR(EAGAIN) || code == AVERROR_EOF || stream->has_warned) return;
    stream->has_warned = true;
    mx_log(MX_LOG_LEVEL_WARNING, "%s: byte %zu: a damaged part is left out", stream->file.name, stream->file.position);
}

bool mxi_stream_next(Stream *stream) {
    const Ffmpeg *av = stream->av;
    for (;;) {
        int code = av->avcodec_receive_frame(stream->codec, stream->frame);
        if (code >= 0 || code == AVERROR_EOF) return code >= 0;
        note(stream, code);
        if (av->av_read_frame(stream->format, stream->packet) < 0) {
            if (av->avcodec_send_packet(stream->codec, NULL) < 0) return false; // it gives up what it holds, once
            continue;
        }
        // An empty packet repeats a picture, but would end the decoder.
        if (stream->packet->stream_index == stream->track->index && stream->packet->size > 0)
            note(stream, av->avcodec_send_packet(stream->codec, stream->packet));
        av->av_packet_unref(stream->packet);
    }
}

double mxi_stream_time(const Stream *stream, double otherwise) {
    int64_t time = stream->frame->best_effort_timestamp;
    return time == AV_NOPTS_VALUE ? otherwise : (double)time * av_q2d(stream->track->time_base);
}

void mxi_stream_close(Stream *stream) {
    const Ffmpeg *av = stream->av;
    if (!av) return;
    av->av_frame_free(&stream->frame);
    av->av_packet_free(&stream->packet);
    av->avcodec_free_context(&stream->codec);
    av->avformat_close_input(&stream->format);
    if (stream->io) av->av_free(stream->io->buffer);
    av->avio_context_free(&stream->io);
    *stream = (Stream){0};
}
