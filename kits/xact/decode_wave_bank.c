// The .xwb file.
#include "binary.h"

#include <manx/core/memory.h>

#include <string.h>

enum {
    SEGMENTS_OFFSET = 12,
    FLAG_STREAMING = 0x1,
    FLAG_COMPACT = 0x20000,
    ENTRY_SIZE = 24,
    COMPACT_ENTRY_SIZE = 4,
    COMPACT_OFFSET_BITS = 21, // the rest says how many bytes short of the next wave this one ends
    MAX_WAVES = 65536,
    ADPCM_BLOCK_BIAS = 22,
    ADPCM_HEADER_SIZE = 7,
    WRAPPING_SIZE = 56,
};

enum {
    SEGMENT_BANK,
    SEGMENT_ENTRIES,
    SEGMENT_PACKET_TABLES,
    SEGMENT_NAMES,
    SEGMENT_WAVES,
    SEGMENT_COUNT
};

static const char *const CODEC_NAMES[] = {"pcm", "xma", "adpcm", "xwma"};

// An xWMA format has only the indices of these.
static const int WMA_BYTES_PER_SECOND[] = {12000, 24000, 4000, 6000, 8000, 20000, 2500};
static const int WMA_BLOCK_SIZES[] = {929,  1487, 1280, 2230, 8917, 8192, 4459, 5945, 2304,
                                      1536, 1485, 1008, 2731, 4096, 6827, 5462, 1280};

typedef struct Layout {
    uint32_t offsets[SEGMENT_COUNT], sizes[SEGMENT_COUNT];
    uint32_t alignment, compact_format;
} Layout;

static void set_format(Binary *file, WaveEntry *wave, uint32_t format) {
    wave->codec = (WaveCodec)(format & 3);
    wave->info.codec = CODEC_NAMES[wave->codec];
    int channels = wave->info.channels = (int)(format >> 2 & 7), block = (int)(format >> 23 & 0xFF);
    wave->info.sample_rate = (int)(format >> 5 & 0x3FFFF);
    wave->is_wide = format >> 31;
    if (channels == 0) mx_byte_reader_fail(&file->in, "a wave has no channels");
    if (wave->codec == CODEC_PCM) wave->block_size = channels * (wave->is_wide ? 2 : 1);
    if (wave->codec == CODEC_ADPCM) wave->block_size = channels * (block + ADPCM_BLOCK_BIAS);
    if (wave->codec != CODEC_XWMA) return;
    if (block >> 5 >= MX_COUNT_OF(WMA_BYTES_PER_SECOND) || (block & 31) >= MX_COUNT_OF(WMA_BLOCK_SIZES)) {
        mx_byte_reader_fail(&file->in, "a wave has an unknown xWMA format");
        return;
    }
    wave->bytes_per_second = WMA_BYTES_PER_SECOND[block >> 5];
    wave->block_size = WMA_BLOCK_SIZES[block & 31];
}

static void set_data(Binary *file, const Layout *layout, WaveEntry *wave, uint64_t offset, uint64_t size) {
    uint64_t start = layout->offsets[SEGMENT_WAVES] + offset, file_size = file->in.bytes.size;
    if (start > file_size || size > file_size - start) mx_byte_reader_fail(&file->in, "a wave lies outside the file");
    if (mxi_xact_claim(file, (size_t)size)) wave->info.data = mx_bytes(file->in.bytes.data + start, (size_t)size);
}

static void read_entry(Binary *file, const Layout *layout, WaveEntry *wave) {
    wave->info.frame_count = (int)(mx_byte_reader_u32(&file->in) >> 4);
    set_format(file, wave, mx_byte_reader_u32(&file->in));
    uint32_t offset = mx_byte_reader_u32(&file->in), size = mx_byte_reader_u32(&file->in);
    set_data(file, layout, wave, offset, size);
    wave->loop_start = mx_byte_reader_u32(&file->in);
    wave->loop_length = mx_byte_reader_u32(&file->in);
}

static uint64_t compact_offset(const Layout *layout, uint32_t entry) {
    return (uint64_t)(entry & ((1u << COMPACT_OFFSET_BITS) - 1)) * layout->alignment;
}

static void read_compact_entry(Binary *file, const Layout *layout, WaveEntry *wave, bool is_last) {
    uint32_t entry = mx_byte_reader_u32(&file->in);
    MxByteReader ahead = file->in;
    uint64_t start = compact_offset(layout, entry);
    uint64_t end = is_last ? layout->sizes[SEGMENT_WAVES] : compact_offset(layout, mx_byte_reader_u32(&ahead));
    set_format(file, wave, layout->compact_format);
    set_data(file, layout, wave, start, end - start - (entry >> COMPACT_OFFSET_BITS));
}

// The segment has an offset for each wave, and then the tables, each led by its length.
static void read_packet_table(Binary *file, const Layout *layout, const WaveBankData *bank, int index) {
    MxByteReader *in = &file->in;
    if (layout->sizes[SEGMENT_PACKET_TABLES] == 0) mx_byte_reader_fail(in, "an xWMA wave has no seek table");
    mx_byte_reader_seek(in, layout->offsets[SEGMENT_PACKET_TABLES]);
    MxByteReader offsets = mx_byte_reader(mx_byte_reader_bytes(in, 4 * (size_t)bank->wave_count), NULL);
    if (in->failed) return;
    mx_byte_reader_seek(&offsets, 4 * (size_t)index);
    mx_byte_reader_bytes(in, mx_byte_reader_u32(&offsets));
    size_t count = mx_byte_reader_u32(in);
    if (count == 0 || !mx_byte_reader_require(in, count, 4) || !mxi_xact_claim(file, 4 * count)) return;
    WaveEntry *wave = &bank->waves[index];
    wave->packet_table = mx_byte_reader_bytes(in, 4 * count);
    mx_byte_reader_seek(in, in->position - 4);
    wave->info.frame_count = (int)(mx_byte_reader_u32(in) / (2 * (uint32_t)wave->info.channels));
}

static int frames_in_block(const WaveEntry *wave) {
    return wave->codec == CODEC_ADPCM ? (wave->block_size / wave->info.channels - ADPCM_HEADER_SIZE) * 2 + 2 : 1;
}

static void count_frames(WaveEntry *wave) {
    uint64_t frames = (uint64_t)(wave->info.data.size / (size_t)wave->block_size) * (uint64_t)frames_in_block(wave);
    wave->info.frame_count = frames < INT32_MAX ? (int)frames : INT32_MAX;
}

bool mxi_xact_decode_wave_bank(MxBytes bytes, const char *name, MxArena *arena, WaveBankData *bank) {
    Binary file = mxi_xact_open(bytes, name, arena, MX_XACT_FILE_KIND_WAVE_BANK);
    MxByteReader *in = &file.in;
    Layout layout;
    mx_byte_reader_seek(in, SEGMENTS_OFFSET);
    for (int i = 0; i < SEGMENT_COUNT; i++) {
        layout.offsets[i] = mx_byte_reader_u32(in);
        layout.sizes[i] = mx_byte_reader_u32(in);
    }
    mx_byte_reader_seek(in, layout.offsets[SEGMENT_BANK]);
    uint32_t flags = mx_byte_reader_u32(in), count = mx_byte_reader_u32(in);
    bank->name = mxi_xact_read_bank_name(&file);
    bank->is_streaming = flags & FLAG_STREAMING;
    size_t entry_size = flags & FLAG_COMPACT ? COMPACT_ENTRY_SIZE : ENTRY_SIZE;
    if (mx_byte_reader_u32(in) != entry_size)
        mx_byte_reader_fail(in, "its entries are not of %d bytes", (int)entry_size);
    if (count > MAX_WAVES) return mx_byte_reader_fail(in, "a wave bank can have only %d waves", MAX_WAVES);
    mx_byte_reader_u32(in); // the size of a wave's name
    layout.alignment = mx_byte_reader_u32(in);
    layout.compact_format = mx_byte_reader_u32(in);

    mx_byte_reader_seek(in, layout.offsets[SEGMENT_ENTRIES]);
    bank->wave_count = (int)count;
    bank->waves = mxi_xact_items(&file, bank->wave_count, entry_size, sizeof(WaveEntry));
    if (!bank->waves) return false;
    for (int i = 0; i < bank->wave_count; i++) {
        if (flags & FLAG_COMPACT) read_compact_entry(&file, &layout, &bank->waves[i], i == bank->wave_count - 1);
        if (!(flags & FLAG_COMPACT)) read_entry(&file, &layout, &bank->waves[i]);
    }
    for (int i = 0; !in->failed && i < bank->wave_count; i++) {
        WaveCodec codec = bank->waves[i].codec;
        if (codec == CODEC_XWMA) read_packet_table(&file, &layout, bank, i);
        if (codec == CODEC_PCM || codec == CODEC_ADPCM) count_frames(&bank->waves[i]);
    }
    return !in->failed;
}

static uint8_t *put_number(uint8_t *at, size_t number, int size) {
    for (int i = 0; i < size; i++) *at++ = (uint8_t)(number >> 8 * i);
    return at;
}

static uint8_t *put_bytes(uint8_t *at, MxBytes bytes) {
    if (bytes.size) memcpy(at, bytes.data, bytes.size);
    return at + bytes.size;
}

static uint8_t *put_chunk(uint8_t *at, const char *name, MxBytes body) {
    return put_bytes(put_number(put_bytes(at, mx_bytes(name, 4)), body.size, 4), body);
}

bool mxi_xact_wrap_wave(const WaveEntry *wave, MxBytes *file) {
    enum {
        TAG_PCM = 1,
        TAG_ADPCM = 2,
        TAG_WMA = 0x161,
        TAG_WMA_PRO = 0x162
    };
    bool is_wma = wave->codec == CODEC_XWMA, is_adpcm = wave->codec == CODEC_ADPCM;
    uint8_t format[18] = {0}, *at = format;
    at = put_number(at, is_wma ? (wave->is_wide ? TAG_WMA_PRO : TAG_WMA) : is_adpcm ? TAG_ADPCM : TAG_PCM, 2);
    at = put_number(at, (size_t)wave->info.channels, 2);
    at = put_number(at, (size_t)wave->info.sample_rate, 4);
    at = put_number(at, (size_t)wave->bytes_per_second, 4);
    at = put_number(at, (size_t)wave->block_size, 2);
    put_number(at, is_adpcm ? 4 : is_wma || wave->is_wide ? 16 : 8, 2);

    uint8_t *start = mx_alloc(WRAPPING_SIZE + wave->packet_table.size + wave->info.data.size, 1);
    if (!start) return false;
    at =
        put_chunk(put_bytes(start + 8, mx_bytes(is_wma ? "XWMA" : "WAVE", 4)), "fmt ", mx_bytes(format, sizeof format));
    if (is_wma) at = put_chunk(at, "dpds", wave->packet_table);
    *file = mx_bytes(start, (size_t)(put_chunk(at, "data", wave->info.data) - start));
    put_number(put_bytes(start, mx_bytes("RIFF", 4)), file->size - 8, 4);
    return true;
}
