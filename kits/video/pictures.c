#include "playback.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

enum {
    PIXEL_SIZE = 4,
    ROW_ALIGNMENT = 128, // libswscale writes whole vectors, past the end of a row
    UNIT = 1 << 16,      // 1 in its fixed point
};

// Times in files are rounded, often to milliseconds.
static const double TIME_ROUNDING = 0.001;

static int row_size_of(const MxVideoInfo *info) {
    return FFALIGN(info->width * PIXEL_SIZE, ROW_ALIGNMENT);
}

static void decode_next(Pictures *pictures) {
    const MxVideo *video = pictures->video;
    double regular = video->start_time + pictures->next_time + 1 / (double)video->info.frames_per_second;
    pictures->has_next = mxi_stream_next(&pictures->stream);
    pictures->next_time = mxi_stream_time(&pictures->stream, regular) - video->start_time;
}

bool mxi_pictures_open(Pictures *pictures, const MxVideo *video) {
    Stream *stream = &pictures->stream;
    pictures->video = video;
    pictures->pixels = mx_alloc((size_t)video->info.height + 1, (size_t)row_size_of(&video->info));
    if (!pictures->pixels || !mxi_stream_open(stream, video->file, video->name, false) ||
        !mxi_stream_choose(stream, AVMEDIA_TYPE_VIDEO))
        return false;
    pictures->shown = stream->av->av_frame_alloc();
    return pictures->shown || mx_error_set_at(video->name, 0, "out of memory");
}

static bool upload(Pictures *pictures, MxTexture texture) {
    const Ffmpeg *av = pictures->stream.av;
    const AVFrame *frame = pictures->shown;
    const MxVideoInfo *info = &pictures->video->info;
    pictures->converter =
        av->sws_getCachedContext(pictures->converter, frame->width, frame->height, (enum AVPixelFormat)frame->format,
                                 info->width, info->height, AV_PIX_FMT_RGBA, SWS_BILINEAR, NULL, NULL, NULL);
    if (!pictures->converter) return mx_error_set_at(pictures->video->name, 0, "its pixels cannot be converted");
    const int *colors = av->sws_getCoefficients((int)frame->colorspace);
    av->sws_setColorspaceDetails(pictures->converter, colors, frame->color_range == AVCOL_RANGE_JPEG, colors, 1, 0,
                                 UNIT, UNIT);
    int row_size = row_size_of(info);
    av->sws_scale(pictures->converter, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
                  (uint8_t *[4]){pictures->pixels}, (int[4]){row_size});
    size_t tight = (size_t)info->width * PIXEL_SIZE, height = (size_t)info->height;
    for (size_t y = 1; tight != (size_t)row_size && y < height; y++)
        memmove(pictures->pixels + y * tight, pictures->pixels + y * (size_t)row_size, tight);
    return mx_texture_set_data(texture, pictures->pixels, tight * height);
}

bool mxi_pictures_show(Pictures *pictures, double time, MxTexture texture) {
    const Ffmpeg *av = pictures->stream.av;
    if (!pictures->has_begun) {
        decode_next(pictures);
        time = FFMAX(time, pictures->next_time); // the first is shown from the start, however late it is
    }
    pictures->has_begun = true;
    bool is_new = false;
    for (; pictures->has_next && pictures->next_time <= time + TIME_ROUNDING; decode_next(pictures)) {
        av->av_frame_unref(pictures->shown);
        av->av_frame_move_ref(pictures->shown, pictures->stream.frame);
        is_new = true;
    }
    return !is_new || upload(pictures, texture);
}

void mxi_pictures_close(Pictures *pictures) {
    const Ffmpeg *av = pictures->stream.av;
    if (av) av->av_frame_free(&pictures->shown);
    if (av) av->sws_freeContext(pictures->converter);
    mxi_stream_close(&pictures->stream);
    mx_free(pictures->pixels);
    *pictures = (Pictures){0};
}
