#include "playback.h"

#include <manx/content/content_manager.h>
#include <manx/content/xnb_reader.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

static const double DEFAULT_FRAME_RATE = 30;

typedef struct XnbVideo {
    const char *file;
    MxVideoSoundtrackType soundtrack_type;
} XnbVideo;

static void read_xnb(MxXnbReader *reader, void *value) {
    XnbVideo *video = value;
    video->file = mx_xnb_read_string_object(reader);
    for (int i = 0; i < 4; i++) mx_xnb_read_object(reader); // the duration, size and frame rate, which the file has too
    const int32_t *type = mx_xnb_read_object_of(reader, &MX_XNB_INT32);
    if (!video->file || !type || *type < 0 || *type > MX_VIDEO_SOUNDTRACK_TYPE_MUSIC_AND_DIALOG) {
        mx_byte_reader_fail(mx_xnb_bytes(reader), "the video lacks a file name or a soundtrack type");
        return;
    }
    video->soundtrack_type = (MxVideoSoundtrackType)*type;
}

const MxXnbTypeReader MX_XNB_VIDEO = {
    .name = "Microsoft.Xna.Framework.Content.VideoReader",
    .target_type = "Microsoft.Xna.Framework.Media.Video",
    .size = sizeof(XnbVideo),
    .read = read_xnb,
};

void mxi_video_release(MxVideo *video) {
    if (!video || --video->owner_count > 0) return;
    mx_bytes_free(&video->file);
    mx_free(video->name);
    mx_free(video);
}

static int count_frames(Stream *stream) {
    int count = 0;
    for (; stream->av->av_read_frame(stream->format, stream->packet) >= 0; stream->av->av_packet_unref(stream->packet))
        count += stream->packet->stream_index == stream->track->index && stream->packet->size > 0;
    return count;
}

static double rate_or(AVRational rate, double otherwise) {
    return rate.num > 0 && rate.den > 0 ? av_q2d(rate) : otherwise;
}

static bool describe(MxVideo *video, Stream *stream) {
    const AVStream *sound = mxi_stream_find(stream, AVMEDIA_TYPE_AUDIO);
    if (!mxi_stream_choose(stream, AVMEDIA_TYPE_VIDEO)) return false;
    const AVCodecParameters *picture = stream->track->codecpar;
    MxVideoInfo *info = &video->info;
    info->width = picture->width;
    info->height = picture->height;
    info->codec = stream->av->avcodec_get_name(picture->codec_id);
    info->channels = sound ? sound->codecpar->ch_layout.nb_channels : 0;
    info->sample_rate = sound ? sound->codecpar->sample_rate : 0;
    info->frame_count = count_frames(stream);
    if (info->frame_count == 0 || FFMIN(info->width, info->height) < 1 ||
        FFMAX(info->width, info->height) > MX_VIDEO_MAX_SIZE)
        return mx_error_set_at(video->name, 0, "it has no pictures of 1 to %d pixels a side", MX_VIDEO_MAX_SIZE);

    const AVFormatContext *format = stream->format;
    double duration = mxi_stream_duration(stream);
    double rate =
        rate_or(stream->track->avg_frame_rate, duration > 0 ? info->frame_count / duration : DEFAULT_FRAME_RATE);
    info->frames_per_second = (float)rate;
    info->duration = (float)(duration > 0 ? duration : info->frame_count / rate);
    video->start_time = format->start_time == AV_NOPTS_VALUE ? 0 : (double)format->start_time / AV_TIME_BASE;
    return true;
}

static bool keep_file(MxVideo *video, MxBytes file, const char *name) {
    uint8_t *copy = mx_alloc(file.size, 1);
    video->file = mx_bytes(copy, file.size);
    video->name = mx_string_copy(name);
    if (!copy || !video->name) return false;
    if (file.size) memcpy(copy, file.data, file.size);
    Stream stream = {0};
    bool ok = mxi_stream_open(&stream, video->file, video->name, true) && describe(video, &stream);
    mxi_stream_close(&stream);
    return ok;
}

static bool decode(const MxAssetSource *source, void *data) {
    MxVideo *video = *(MxVideo **)data = mx_alloc(1, sizeof *video);
    if (!video) return false;
    video->owner_count = 1;
    if (!mx_xnb_is_recognized(source->bytes)) return keep_file(video, source->bytes, source->path);
    MxXnb *xnb = mx_xnb_decode(source->bytes, &(MxXnbDesc){.name = source->path, .expected = &MX_XNB_VIDEO});
    const XnbVideo *named = xnb ? mx_xnb_root(xnb).value : NULL;
    MxBytes file;
    const char *path;
    bool ok = named && mx_asset_source_read_file(source, named->file, &file, &path) && keep_file(video, file, path);
    if (ok) video->info.soundtrack_type = named->soundtrack_type;
    mx_xnb_destroy(xnb);
    return ok;
}

static void free_data(void *data) {
    mxi_video_release(*(MxVideo **)data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    (void)source;
    MxVideo *video = asset->pointer = *(MxVideo **)data;
    video->owner_count++;
    return true;
}

static void destroy(MxAsset asset) {
    mxi_video_release(asset.pointer);
}

const MxAssetType MX_ASSET_VIDEO = {
    .name = "video",
    .extensions = (const char *const[]){".xnb", ".wmv", ".mp4", ".ogv", ".webm", ".mkv", ".avi", ".mov", NULL},
    .data_size = sizeof(MxVideo *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
};

MxVideo *mx_content_load_video(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_VIDEO, name, NULL).pointer;
}

MxVideoInfo mx_video_info(const MxVideo *video) {
    return MX_NOT_NULL(video) ? video->info : (MxVideoInfo){0};
}
