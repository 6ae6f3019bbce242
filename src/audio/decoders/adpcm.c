#include "audio/decoders/adpcm.h"

#include <manx/core/error.h>

#include <string.h>

enum {
    MS_HEADER_SIZE = 7, // a channel's share of a block's header
    MS_MIN_STEP = 16,
    IMA_HEADER_SIZE = 4,
    IMA_GROUP_SIZE = 4, // the bytes that one channel has in a row
};

// The tables of the two standards.
static const int MS_PREDICTORS[][2] = {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}};
static const int MS_ADAPTATION[] = {230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230};
static const int IMA_ADAPTATION[] = {-1, -1, -1, -1, 2, 4, 6, 8};
static const int16_t IMA_STEPS[] = {
    7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
    31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
    130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
    544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
    2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
    9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};

static int clamp(int value, int min, int max) {
    return value < min ? min : value > max ? max : value;
}

static int16_t number_at(const uint8_t *bytes) {
    return (int16_t)(bytes[0] | bytes[1] << 8);
}

static int16_t expand_ms(AdpcmChannel *channel, int code) {
    const int *weights = MS_PREDICTORS[channel->predictor];
    int predicted = (channel->sample * weights[0] + channel->previous * weights[1]) >> 8;
    channel->previous = channel->sample;
    channel->sample = clamp(predicted + (code < 8 ? code : code - 16) * channel->step, INT16_MIN, INT16_MAX);
    channel->step = clamp(MS_ADAPTATION[code] * channel->step / 256, MS_MIN_STEP, INT32_MAX / 768);
    return (int16_t)channel->sample;
}

static int16_t expand_ima(AdpcmChannel *channel, int code) {
    int step = IMA_STEPS[channel->step];
    int change = step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) + (code & 4 ? step : 0);
    channel->sample = clamp(channel->sample + (code & 8 ? -change : change), INT16_MIN, INT16_MAX);
    channel->step = clamp(channel->step + IMA_ADAPTATION[code & 7], 0, MX_COUNT_OF(IMA_STEPS) - 1);
    return (int16_t)channel->sample;
}

// Each of these four decodes into `group` and gives the number of frames. The headers hold frames too.

static int start_ms_block(RawSound *raw, const uint8_t *bytes, int channels) {
    for (int c = 0; c < channels; c++) {
        AdpcmChannel *channel = &raw->channels[c];
        channel->predictor = bytes[c] < MX_COUNT_OF(MS_PREDICTORS) ? bytes[c] : 0;
        channel->step = number_at(bytes + channels + 2 * c);
        channel->previous = raw->group[0][c] = number_at(bytes + 5 * channels + 2 * c);
        channel->sample = raw->group[1][c] = number_at(bytes + 3 * channels + 2 * c);
    }
    return 2;
}

static int continue_ms_block(RawSound *raw, const uint8_t *bytes, int channels) {
    for (int i = 0; i < 2 * channels; i++) {
        int code = i % 2 ? bytes[i / 2] & 0x0F : bytes[i / 2] >> 4;
        raw->group[i / channels][i % channels] = expand_ms(&raw->channels[i % channels], code);
    }
    return 2;
}

static int start_ima_block(RawSound *raw, const uint8_t *bytes, int channels) {
    for (int c = 0; c < channels; c++, bytes += IMA_HEADER_SIZE) {
        raw->channels[c].sample = raw->group[0][c] = number_at(bytes);
        raw->channels[c].step = clamp(bytes[2], 0, MX_COUNT_OF(IMA_STEPS) - 1);
    }
    return 1;
}

static int continue_ima_block(RawSound *raw, const uint8_t *bytes, int channels) {
    for (int c = 0; c < channels; c++, bytes += IMA_GROUP_SIZE) {
        for (int i = 0; i < ADPCM_GROUP_FRAMES; i++)
            raw->group[i][c] = expand_ima(&raw->channels[c], i % 2 ? bytes[i / 2] >> 4 : bytes[i / 2] & 0x0F);
    }
    return ADPCM_GROUP_FRAMES;
}

// Where the last block is cut short, the rest of it is silence.
static void decode_group(Decoder *decoder) {
    RawSound *raw = &decoder->raw;
    bool is_ms = raw->encoding == RAW_MS_ADPCM, is_start = raw->frame % raw->block_frames == 0;
    int channels = decoder->info.channels;
    int size = channels * (is_ms ? (is_start ? MS_HEADER_SIZE : 1) : (is_start ? IMA_HEADER_SIZE : IMA_GROUP_SIZE));
    int64_t position =
        is_start ? raw->start + raw->frame / raw->block_frames * raw->block_size : decoder->file.position;
    uint8_t bytes[MAX_FILE_CHANNELS * MS_HEADER_SIZE];
    bool is_whole = mxi_sound_file_read_at(&decoder->file, position, bytes, (size_t)size);
    decoder->file.position = position + size;
    raw->group_next = 0;
    if (is_ms) {
        raw->group_count = (is_start ? start_ms_block : continue_ms_block)(raw, bytes, channels);
    } else {
        raw->group_count = (is_start ? start_ima_block : continue_ima_block)(raw, bytes, channels);
    }
    if (!is_whole || position + size > raw->start + raw->size) memset(raw->group, 0, sizeof raw->group);
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    RawSound *raw = &decoder->raw;
    int done = 0;
    for (; done < frame_count && raw->frame < decoder->info.frame_count; done++, raw->frame++, raw->group_next++) {
        if (raw->group_next == raw->group_count || raw->frame % raw->block_frames == 0) decode_group(decoder);
        for (int c = 0; c < decoder->info.channels; c++) *samples++ = (float)raw->group[raw->group_next][c] / 32768;
    }
    return done;
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    if (frame > decoder->info.frame_count) return false;
    RawSound *raw = &decoder->raw;
    float skipped[MAX_FILE_CHANNELS];
    for (raw->frame = frame - frame % raw->block_frames; raw->frame < frame;) read_frames(decoder, skipped, 1);
    return true;
}

static const Codec CODEC = {read_frames, seek_frame, NULL};

bool mxi_adpcm_open(Decoder *decoder) {
    if (!mxi_decoder_check_limits(decoder)) return false;
    RawSound *raw = &decoder->raw;
    bool is_ms = raw->encoding == RAW_MS_ADPCM;
    int channels = decoder->info.channels;
    int body_size = raw->block_size - channels * (is_ms ? MS_HEADER_SIZE : IMA_HEADER_SIZE);
    int most = body_size * 2 / channels + (is_ms ? 2 : 1);
    if (raw->block_frames == 0) raw->block_frames = most;
    if (body_size < 0 || raw->block_frames > most)
        return mx_error_set_at(decoder->file.name, 0, "an ADPCM block of %d bytes is too small for its frames",
                               raw->block_size);
    // Counted as libsndfile counts them, since a game's timing can depend on a sound's length.
    int64_t blocks = (raw->size + (is_ms ? 0 : raw->block_size - 1)) / raw->block_size;
    decoder->info.frame_count = blocks * raw->block_frames;
    decoder->info.encoding = is_ms ? "MS ADPCM" : "IMA ADPCM";
    decoder->codec = &CODEC;
    return true;
}
