#include "audio/decoders/raw.h"

#include "audio/decoders/chunks.h"

#include <math.h>
#include <string.h>

enum {
    READ_SIZE = 4096
};

static const float MAX_FLOAT_SAMPLE = 1e6f; // far past clipping, and it keeps a double within a float's range

// In G.711 a byte is a sign, three bits of exponent and four of mantissa, with some or all of the bits inverted.
static int expand_mu_law(unsigned byte) {
    unsigned code = ~byte, bias = 0x84;
    int magnitude = (int)(((((code & 0x0F) << 3) + bias) << (code >> 4 & 7)) - bias);
    return code & 0x80 ? -magnitude : magnitude;
}

static int expand_a_law(unsigned byte) {
    unsigned code = byte ^ 0x55, exponent = code >> 4 & 7, mantissa = (code & 0x0F) << 4 | 8;
    int magnitude = (int)(exponent == 0 ? mantissa : (mantissa | 0x100) << (exponent - 1));
    return code & 0x80 ? magnitude : -magnitude;
}

static float float_from_bits(uint64_t bits, int size) {
    uint32_t low_bits = (uint32_t)bits;
    float single;
    double wide;
    memcpy(&single, &low_bits, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    if (size == sizeof single) wide = single;
    return isnan(wide) ? 0 : (float)fmin(fmax(wide, -MAX_FLOAT_SAMPLE), MAX_FLOAT_SAMPLE);
}

static float sample_at(const RawSound *raw, const uint8_t *bytes) {
    uint64_t bits = mxi_unpack_number(bytes, raw->sample_size, raw->is_big_endian);
    switch (raw->encoding) {
    case RAW_FLOAT: return float_from_bits(bits, raw->sample_size);
    case RAW_MU_LAW: return (float)expand_mu_law(bytes[0]) / 32768;
    case RAW_A_LAW: return (float)expand_a_law(bytes[0]) / 32768;
    case RAW_UNSIGNED: return ((float)bytes[0] - 128) / 128;
    default: return (float)(int32_t)(uint32_t)(bits << (32 - 8 * raw->sample_size)) / 2147483648.0f;
    }
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    RawSound *raw = &decoder->raw;
    int frame_size = raw->sample_size * decoder->info.channels;
    int64_t left = raw->size / frame_size - raw->frame;
    if (frame_count > left) frame_count = (int)left;
    if (frame_count > READ_SIZE / frame_size) frame_count = READ_SIZE / frame_size;
    uint8_t bytes[READ_SIZE];
    decoder->file.position = raw->start + raw->frame * frame_size;
    frame_count = (int)mxi_sound_file_read(bytes, frame_count * frame_size, &decoder->file) / frame_size;
    for (int i = 0; i < frame_count * decoder->info.channels; i++)
        samples[i] = sample_at(raw, bytes + i * raw->sample_size);
    raw->frame += frame_count;
    return frame_count;
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    if (frame > decoder->info.frame_count) return false;
    decoder->raw.frame = frame;
    return true;
}

static const Codec CODEC = {read_frames, seek_frame, NULL};

static const char *name_of(const RawSound *raw) {
    static const char *const integers[] = {"PCM8", "PCM16", "PCM24", "PCM32"};
    switch (raw->encoding) {
    case RAW_FLOAT: return raw->sample_size == sizeof(float) ? "Float32" : "Float64";
    case RAW_MU_LAW: return "mu-law";
    case RAW_A_LAW: return "A-law";
    default: return integers[raw->sample_size - 1];
    }
}

bool mxi_raw_open(Decoder *decoder) {
    if (!mxi_decoder_check_limits(decoder)) return false;
    decoder->info.encoding = name_of(&decoder->raw);
    decoder->info.frame_count = decoder->raw.size / (decoder->raw.sample_size * decoder->info.channels);
    decoder->codec = &CODEC;
    return true;
}
