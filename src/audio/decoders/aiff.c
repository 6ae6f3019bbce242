// AIFF files, and AIFF-C ones that are not really compressed.
#include "audio/decoders/chunks.h"
#include "audio/decoders/codecs.h"
#include "audio/decoders/raw.h"

#include <manx/core/error.h>

#include <math.h>

// Offsets in the "COMM", "SSND", "INST" and "MARK" chunks, and in one marker.
enum {
    COMMON_BITS = 6,
    COMMON_RATE = 8, // an 80-bit float
    COMMON_BASIC_SIZE = 18,
    SOUND_HEADER_SIZE = 8,
    INSTRUMENT_LOOP_MODE = 8,
    INSTRUMENT_LOOP_START = 10,
    INSTRUMENT_LOOP_END = 12,
    MARKERS_FIRST = 2,
    MARKER_POSITION = 2,
    MARKER_NAME = 6,
};

static const struct {
    const char *type;
    RawEncoding encoding;
    int sample_size; // 0 if the number of bits gives it
    bool is_big_endian;
} COMPRESSIONS[] = {
    {"NONE", RAW_SIGNED, 0, true}, {"twos", RAW_SIGNED, 0, true}, {"sowt", RAW_SIGNED, 0, false},
    {"in24", RAW_SIGNED, 3, true}, {"in32", RAW_SIGNED, 4, true}, {"raw ", RAW_UNSIGNED, 1, true},
    {"fl32", RAW_FLOAT, 4, true},  {"fl64", RAW_FLOAT, 8, true},  {"ulaw", RAW_MU_LAW, 1, true},
    {"alaw", RAW_A_LAW, 1, true},
};

static int read_rate(const Chunks *chunk) {
    const int exponent_bias = 16383, fraction_bits = 63;
    int exponent = (int)mxi_chunk_number(chunk, COMMON_RATE, 2) - exponent_bias;
    double rate = ldexp((double)mxi_chunk_number(chunk, COMMON_RATE + 2, 8), exponent - fraction_bits);
    return (int)fmin(rate, INT32_MAX);
}

static bool read_common(Decoder *decoder, const Chunks *chunk, bool is_compressed) {
    if (chunk->size < COMMON_BASIC_SIZE)
        return mxi_sound_file_fail(chunk->file, chunk->start, "the AIFF format is cut short");
    decoder->info.channels = (int)mxi_chunk_number(chunk, 0, 2);
    decoder->info.sample_rate = read_rate(chunk);
    int bits = (int)mxi_chunk_number(chunk, COMMON_BITS, 2);
    char type[CHUNK_NAME_SIZE + 1] = "NONE";
    if (is_compressed && chunk->size >= COMMON_BASIC_SIZE + CHUNK_NAME_SIZE)
        mxi_sound_file_read_at(chunk->file, chunk->start + COMMON_BASIC_SIZE, type, CHUNK_NAME_SIZE);
    for (int i = 0; i < MX_COUNT_OF(COMPRESSIONS); i++) {
        if (!mx_text_equals_ignore_case(mx_text(type), COMPRESSIONS[i].type)) continue;
        if (COMPRESSIONS[i].sample_size == 0 && (bits < 1 || bits > 32)) break;
        decoder->raw.encoding = COMPRESSIONS[i].encoding;
        decoder->raw.sample_size = COMPRESSIONS[i].sample_size ? COMPRESSIONS[i].sample_size : (bits + 7) / 8;
        decoder->raw.is_big_endian = COMPRESSIONS[i].is_big_endian;
        return true;
    }
    decoder->info.encoding = OTHER_ENCODING;
    return mx_error_set_at(chunk->file->name, 0, "the AIFF encoding \"%s\" with %d bits is not supported", type, bits);
}

// The frame that a marker is at, or 0 if there is none with this id.
static int64_t find_marker(const Chunks *markers, uint64_t id) {
    int64_t at = MARKERS_FIRST;
    for (uint64_t left = mxi_chunk_number(markers, 0, 2); left > 0 && at < markers->size; left--) {
        if (mxi_chunk_number(markers, at, 2) == id) return (int64_t)mxi_chunk_number(markers, at + MARKER_POSITION, 4);
        // The name is a length and that many letters, padded to an even size in all.
        at += MARKER_NAME + (int64_t)(mxi_chunk_number(markers, at + MARKER_NAME, 1) / 2 + 1) * 2;
    }
    return 0;
}

bool mxi_aiff_open(Decoder *decoder) {
    SoundFile *file = &decoder->file;
    char text[MAX_TITLE_SIZE];
    mxi_sound_file_read_at(file, 0, text, FORM_HEADER_SIZE);
    bool is_compressed = text[FORM_HEADER_SIZE - 1] == 'C';
    Chunks chunks = {.file = file, .is_big_endian = true, .next = FORM_HEADER_SIZE, .end = file->size};
    Chunks common = {0}, sound = {0}, instrument = {0}, markers = {0};
    while (mxi_chunks_next(&chunks)) {
        if (mxi_chunk_is(&chunks, "COMM")) common = chunks;
        if (mxi_chunk_is(&chunks, "SSND")) sound = chunks;
        if (mxi_chunk_is(&chunks, "INST")) instrument = chunks;
        if (mxi_chunk_is(&chunks, "MARK")) markers = chunks;
        if (mxi_chunk_is(&chunks, "NAME")) mxi_decoder_note_title(decoder, mxi_chunk_text(&chunks, text, sizeof text));
    }
    if (!common.file || !sound.file)
        return mx_error_set_at(file->name, 0, "damaged AIFF: it has no \"%s\" chunk", common.file ? "SSND" : "COMM");
    decoder->info.container = "AIFF";
    if (!read_common(decoder, &common, is_compressed)) return false;
    int64_t offset = SOUND_HEADER_SIZE + (int64_t)mxi_chunk_number(&sound, 0, 4);
    if (offset > sound.size) return mxi_sound_file_fail(file, sound.start, "the AIFF samples are cut short");
    decoder->raw.start = sound.start + offset;
    decoder->raw.size = sound.size - offset;
    if (mxi_chunk_number(&instrument, INSTRUMENT_LOOP_MODE, 2) != 0) {
        decoder->loop_start = find_marker(&markers, mxi_chunk_number(&instrument, INSTRUMENT_LOOP_START, 2));
        decoder->loop_end = find_marker(&markers, mxi_chunk_number(&instrument, INSTRUMENT_LOOP_END, 2));
    }
    return mxi_raw_open(decoder);
}
