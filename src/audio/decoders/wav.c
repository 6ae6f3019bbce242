// WAV files: RIFF, its big-endian twin RIFX, and RF64 for those over 4 GiB.
#include "audio/decoders/adpcm.h"
#include "audio/decoders/chunks.h"
#include "audio/decoders/codecs.h"
#include "audio/decoders/raw.h"

#include <manx/core/error.h>

enum {
    TAG_PCM = 0x0001,
    TAG_MS_ADPCM = 0x0002,
    TAG_FLOAT = 0x0003,
    TAG_A_LAW = 0x0006,
    TAG_MU_LAW = 0x0007,
    TAG_IMA_ADPCM = 0x0011,
    TAG_EXTENSIBLE = 0xFFFE,
};

// Offsets in the "fmt " chunk, which is Windows's WAVEFORMATEX, and in the "smpl" and "ds64" chunks.
enum {
    FORMAT_CHANNELS = 2,
    FORMAT_RATE = 4,
    FORMAT_BLOCK_SIZE = 12,
    FORMAT_BITS = 14,
    FORMAT_BASIC_SIZE = 16,
    FORMAT_BLOCK_FRAMES = 18,
    FORMAT_SUBTYPE = 24, // a GUID that begins with the real tag
    SAMPLER_LOOP_COUNT = 28,
    SAMPLER_LOOP_START = 44,
    SAMPLER_LOOP_LAST = 48,
    SIZES_DATA = 8,
};

static bool choose_encoding(RawSound *raw, int tag, int channels) {
    int size = raw->sample_size;
    switch (tag) {
    case TAG_PCM:
        raw->encoding = size == 1 ? RAW_UNSIGNED : RAW_SIGNED;
        // Programs disagree on what 24 bits in blocks of four bytes are.
        return size >= 1 && size <= 4 && !(size == 3 && raw->block_size == 4 * channels);
    case TAG_FLOAT: raw->encoding = RAW_FLOAT; return size == sizeof(float) || size == sizeof(double);
    case TAG_A_LAW: raw->encoding = RAW_A_LAW; return size == 1;
    case TAG_MU_LAW: raw->encoding = RAW_MU_LAW; return size == 1;
    case TAG_MS_ADPCM: raw->encoding = RAW_MS_ADPCM; return true;
    case TAG_IMA_ADPCM: raw->encoding = RAW_IMA_ADPCM; return true;
    default: return false;
    }
}

static bool read_format(Decoder *decoder, const Chunks *chunk) {
    if (chunk->size < FORMAT_BASIC_SIZE)
        return mxi_sound_file_fail(chunk->file, chunk->start, "the WAV format is cut short");
    int tag = (int)mxi_chunk_number(chunk, 0, 2), bits = (int)mxi_chunk_number(chunk, FORMAT_BITS, 2);
    uint64_t rate = mxi_chunk_number(chunk, FORMAT_RATE, 4);
    decoder->info.channels = (int)mxi_chunk_number(chunk, FORMAT_CHANNELS, 2);
    decoder->info.sample_rate = rate < INT32_MAX ? (int)rate : INT32_MAX;
    RawSound *raw = &decoder->raw;
    raw->is_big_endian = chunk->is_big_endian;
    raw->sample_size = (bits + 7) / 8;
    raw->block_size = (int)mxi_chunk_number(chunk, FORMAT_BLOCK_SIZE, 2);
    raw->block_frames = (int)mxi_chunk_number(chunk, FORMAT_BLOCK_FRAMES, 2);
    if (tag == TAG_EXTENSIBLE) tag = (int)(mxi_chunk_number(chunk, FORMAT_SUBTYPE, 4) & 0xFFFF);
    if (choose_encoding(raw, tag, decoder->info.channels)) return true;
    decoder->info.encoding = OTHER_ENCODING;
    return mx_error_set_at(chunk->file->name, 0, "the WAV encoding 0x%04X with %d bits is not supported", (unsigned)tag,
                           bits);
}

static void read_tags(Decoder *decoder, const Chunks *list) {
    Chunks tags = {.file = list->file,
                   .is_big_endian = list->is_big_endian,
                   .next = list->start + CHUNK_NAME_SIZE,
                   .end = list->start + list->size};
    char text[MAX_TITLE_SIZE];
    while (mxi_chunks_next(&tags)) {
        if (mxi_chunk_is(&tags, "INAM")) mxi_decoder_note_title(decoder, mxi_chunk_text(&tags, text, sizeof text));
        if (mxi_chunk_is(&tags, "ITRK")) mxi_decoder_note_track(decoder, mxi_chunk_text(&tags, text, sizeof text));
    }
}

static void read_loop(Decoder *decoder, const Chunks *chunk) {
    if (mxi_chunk_number(chunk, SAMPLER_LOOP_COUNT, 4) == 0 || chunk->size < SAMPLER_LOOP_LAST + 4) return;
    decoder->loop_start = (int64_t)mxi_chunk_number(chunk, SAMPLER_LOOP_START, 4);
    decoder->loop_end = (int64_t)mxi_chunk_number(chunk, SAMPLER_LOOP_LAST, 4) + 1;
}

bool mxi_wav_open(Decoder *decoder) {
    SoundFile *file = &decoder->file;
    uint8_t header[FORM_HEADER_SIZE];
    mxi_sound_file_read_at(file, 0, header, sizeof header);
    // The outer size is ignored, as so many programs get it wrong.
    Chunks chunks = {.file = file, .is_big_endian = header[3] == 'X', .next = sizeof header, .end = file->size};
    // A recorder that was stopped short leaves the sizes as they were when the file was empty.
    bool is_unfinished = mxi_unpack_number(header + CHUNK_NAME_SIZE, 4, chunks.is_big_endian) <= FORM_HEADER_SIZE;
    bool has_format = false;
    uint64_t long_size = 0;
    RawSound *raw = &decoder->raw;
    decoder->info.container = "WAV";
    while (mxi_chunks_next(&chunks)) {
        if (mxi_chunk_is(&chunks, "fmt ") && !has_format) {
            has_format = read_format(decoder, &chunks);
            if (!has_format) return false;
        } else if (mxi_chunk_is(&chunks, "data") && !raw->start) {
            if (long_size) mxi_chunks_resize(&chunks, long_size);
            if (chunks.size == 0 && is_unfinished) mxi_chunks_resize(&chunks, UINT64_MAX);
            raw->start = chunks.start;
            raw->size = chunks.size;
        }
        if (mxi_chunk_is(&chunks, "ds64")) long_size = mxi_chunk_number(&chunks, SIZES_DATA, 8);
        if (mxi_chunk_is(&chunks, "smpl")) read_loop(decoder, &chunks);
        if (mxi_chunk_is(&chunks, "LIST")) read_tags(decoder, &chunks);
    }
    if (!has_format || !raw->start)
        return mx_error_set_at(file->name, 0, "damaged WAV: it has no \"%s\" chunk", has_format ? "data" : "fmt");
    return raw->encoding == RAW_MS_ADPCM || raw->encoding == RAW_IMA_ADPCM ? mxi_adpcm_open(decoder)
                                                                           : mxi_raw_open(decoder);
}
