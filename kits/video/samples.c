#include "samples.h"

#include <manx/audio/sound_data.h>
#include <manx/core/error.h>

bool mxi_samples_open(Samples *samples, MxBytes file, const char *name) {
    *samples = (Samples){0};
    Stream *stream = &samples->stream;
    if (!mxi_stream_open(stream, file, name, false) || !mxi_stream_choose(stream, AVMEDIA_TYPE_AUDIO)) return false;
    // Only decoding tells the true format: HE-AAC has twice the rate that its header gives.
    if (!mxi_stream_next(stream)) return mx_error_set_at(name, 0, "it holds no samples that can be read");
    samples->channels = stream->frame->ch_layout.nb_channels;
    samples->sample_rate = stream->frame->sample_rate;
    samples->start_time = mxi_stream_time(stream, 0);
    if (samples->channels >= 1 && samples->channels <= MAX_CHANNELS &&
        samples->sample_rate >= MX_SOUND_MIN_SAMPLE_RATE && samples->sample_rate <= MX_SOUND_MAX_SAMPLE_RATE)
        return true;
    return mx_error_set_at(name, 0, "sound of %d channels at %d Hz is not supported", samples->channels,
                           samples->sample_rate);
}

static float sample_at(const void *plane, int index, enum AVSampleFormat format) {
    switch (format) {
    case AV_SAMPLE_FMT_U8: return (float)(((const uint8_t *)plane)[index] - 128) / 128;
    case AV_SAMPLE_FMT_S16: return (float)((const int16_t *)plane)[index] / 32768;
    case AV_SAMPLE_FMT_S32: return (float)((const int32_t *)plane)[index] / 2147483648.0f;
    case AV_SAMPLE_FMT_FLT: return ((const float *)plane)[index];
    case AV_SAMPLE_FMT_DBL: return (float)av_clipd(((const double *)plane)[index], -1, 1);
    default: return 0;
    }
}

// If the number of channels has changed on the way, the last that there is fills the rest.
static void copy_frames(const Samples *samples, int frame_count, float *output) {
    const AVFrame *piece = samples->stream.frame;
    enum AVSampleFormat format = samples->stream.av->av_get_packed_sample_fmt((enum AVSampleFormat)piece->format);
    bool is_planar = (int)format != piece->format;
    int stored = piece->ch_layout.nb_channels;
    for (int frame = samples->used; frame < samples->used + frame_count; frame++) {
        for (int i = 0; i < samples->channels; i++) {
            int channel = FFMIN(i, stored - 1);
            *output++ = sample_at(piece->extended_data[is_planar ? channel : 0],
                                  is_planar ? frame : frame * stored + channel, format);
        }
    }
}

int mxi_samples_read(Samples *samples, int frame_count, float *output) {
    int done = 0;
    while (done < frame_count && !samples->has_ended) {
        int count = FFMIN(frame_count - done, samples->stream.frame->nb_samples - samples->used);
        if (output) copy_frames(samples, count, output + done * samples->channels);
        samples->used += count;
        done += count;
        if (count > 0) continue;
        samples->has_ended = !mxi_stream_next(&samples->stream);
        samples->used = 0;
    }
    return done;
}
