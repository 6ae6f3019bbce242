#include "audio/decoders/decoder.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

#include <math.h>
#include <string.h>

enum {
    READ_FRAMES = 256
};

void mxi_decoder_close_codec(Decoder *decoder) {
    if (decoder->codec && decoder->codec->close) decoder->codec->close(decoder);
    decoder->codec = NULL;
}

void mxi_decoder_close(Decoder *decoder) {
    mxi_decoder_close_codec(decoder);
    mxi_sound_file_close(&decoder->file);
}

void mxi_decoder_warn(const Decoder *decoder) {
    if (decoder->is_chained)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: only the first of its Ogg streams is played", decoder->file.name);
}

bool mxi_decoder_check_limits(const Decoder *decoder) {
    const MxSoundInfo *info = &decoder->info;
    const char *name = decoder->file.name;
    if (info->channels < 1) return mx_error_set_at(name, 0, "it has no channels");
    if (info->channels > MAX_FILE_CHANNELS)
        return mx_error_set_at(name, 0, "%d channels is more than the limit of %d", info->channels, MAX_FILE_CHANNELS);
    if (info->sample_rate < MX_SOUND_MIN_SAMPLE_RATE || info->sample_rate > MX_SOUND_MAX_SAMPLE_RATE)
        return mx_error_set_at(name, 0, "the sample rate %d is outside %d to %d", info->sample_rate,
                               MX_SOUND_MIN_SAMPLE_RATE, MX_SOUND_MAX_SAMPLE_RATE);
    return true;
}

MxSoundData mxi_decoder_format(const Decoder *decoder, int frame_count) {
    MxSoundData format = {.frame_count = frame_count, .sample_rate = decoder->info.sample_rate};
    format.channels = decoder->info.channels == 1 ? MX_AUDIO_CHANNELS_MONO : MX_AUDIO_CHANNELS_STEREO;
    int64_t end = decoder->loop_end < frame_count ? decoder->loop_end : frame_count;
    if (decoder->loop_start >= end) return format;
    format.loop_start = (int)decoder->loop_start;
    format.loop_length = (int)(end - decoder->loop_start);
    return format;
}

void mxi_decoder_note_title(Decoder *decoder, MxText title) {
    if (!*decoder->title && title.size > 0 && title.size < sizeof decoder->title)
        memcpy(decoder->title, title.data, title.size);
}

void mxi_decoder_note_track(Decoder *decoder, MxText track) {
    MxText number; // the tag may be "3/12"
    mx_text_split(track, '/', &number, NULL);
    if (decoder->track_number == 0) mx_text_parse_int(mx_text_trim(number), &decoder->track_number);
}

void mxi_decoder_note_comment(Decoder *decoder, const char *comment, size_t size) {
    MxText name, value;
    if (!comment || !mx_text_split((MxText){comment, size}, '=', &name, &value)) return;
    if (mx_text_equals_ignore_case(name, "TITLE")) mxi_decoder_note_title(decoder, value);
    if (mx_text_equals_ignore_case(name, "TRACKNUMBER")) mxi_decoder_note_track(decoder, value);
}

// Where each channel belongs, by channel count: L and R at the front, C centre, l and r behind, and - for the
// subwoofer.
static const char *speakers_of(const MxSoundInfo *info) {
    static const char *const wav[] = {"", "", "LR", "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    static const char *const ogg[] = {"", "", "LR", "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    return (strcmp(info->container, "Ogg") == 0 ? ogg : wav)[info->channels];
}

// The share of each of the file's channels in the left and right of the result. They sum to 1, so it cannot clip.
static void find_weights(const MxSoundInfo *info, float weights[2][MAX_FILE_CHANNELS]) {
    static const float HALF_POWER = 0.70710678f;
    weights[0][0] = weights[1][0] = 1;
    if (info->channels == 1) return;
    const char *speakers = speakers_of(info);
    for (int side = 0; side < 2; side++) {
        float sum = 0;
        for (int c = 0; c < info->channels; c++) {
            bool is_shared = speakers[c] == 'C' || speakers[c] == "lr"[side];
            weights[side][c] = speakers[c] == "LR"[side] ? 1 : is_shared ? HALF_POWER : 0;
            sum += weights[side][c];
        }
        for (int c = 0; c < info->channels; c++) weights[side][c] /= sum;
    }
}

// Float files and lossy decoders go beyond full scale.
static int16_t to_sample(float value) {
    float scaled = value * 32768;
    if (scaled >= INT16_MAX) return INT16_MAX;
    if (scaled <= INT16_MIN) return INT16_MIN;
    return isnan(scaled) ? 0 : (int16_t)lrintf(scaled);
}

int mxi_decoder_read(Decoder *decoder, MxAudioChannels channels, int frame_count, int16_t *samples) {
    float weights[2][MAX_FILE_CHANNELS];
    find_weights(&decoder->info, weights);
    int stored = decoder->info.channels, done = 0;
    while (done < frame_count) {
        float block[READ_FRAMES * MAX_FILE_CHANNELS];
        int wanted = frame_count - done < READ_FRAMES ? frame_count - done : READ_FRAMES;
        int count = decoder->codec->read(decoder, block, wanted);
        if (count <= 0) break;
        for (int frame = 0; frame < count; frame++) {
            for (int side = 0; side < (int)channels; side++) {
                float sum = 0;
                for (int c = 0; c < stored; c++) sum += block[frame * stored + c] * weights[side][c];
                *samples++ = to_sample(sum);
            }
        }
        done += count;
    }
    return done;
}

bool mxi_decoder_seek(Decoder *decoder, int64_t frame) {
    return decoder->codec->seek(decoder, frame);
}
