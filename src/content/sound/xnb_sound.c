// An XNB sound effect is the chunks of a WAV file without their wrapping, so this puts that back.
#include <manx/content/sound_asset.h>
#include <manx/content/xnb_reader.h>

#include <string.h>

enum {
    TAG_PCM = 0x0001,
    TAG_MS_ADPCM = 0x0002,
    TAG_IMA_ADPCM = 0x0011,
    TAG_XMA = 0x0165,
    TAG_XMA2 = 0x0166,
    BASIC_FORMAT_SIZE = 16,
    MAX_FORMAT_SIZE = 1024,
    SAMPLER_SIZE = 60,   // of a "smpl" chunk with one loop
    WRAPPING_SIZE = 256, // more than the headers and the chunks that are made up here
    MS_ADPCM_EXTRA = 32, // the frames in a block, and the table of predictors
    IMA_ADPCM_EXTRA = 2, // the frames in a block
};

// Windows's WAVEFORMATEX.
typedef struct WaveFormat {
    uint16_t tag, channels;
    uint32_t sample_rate, bytes_per_second;
    uint16_t block_size, bits;
    MxBytes extra;
} WaveFormat;

static uint32_t read_number(MxByteReader *reader, int size, bool is_big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint32_t)mx_byte_reader_u8(reader) << 8 * (is_big_endian ? size - 1 - i : i);
    return number;
}

static WaveFormat parse_format(MxBytes bytes, bool is_big_endian) {
    MxByteReader reader = mx_byte_reader(bytes, "format");
    WaveFormat format = {.tag = (uint16_t)read_number(&reader, 2, is_big_endian)};
    format.channels = (uint16_t)read_number(&reader, 2, is_big_endian);
    format.sample_rate = read_number(&reader, 4, is_big_endian);
    format.bytes_per_second = read_number(&reader, 4, is_big_endian);
    format.block_size = (uint16_t)read_number(&reader, 2, is_big_endian);
    format.bits = (uint16_t)read_number(&reader, 2, is_big_endian);
    size_t start = BASIC_FORMAT_SIZE + 2; // after the size of the extra bytes, which is not always right
    if (bytes.size > start) format.extra = mx_bytes(bytes.data + start, bytes.size - start);
    return format;
}

static uint8_t *put_number(uint8_t *at, int size, uint32_t number) {
    for (int i = 0; i < size; i++) *at++ = (uint8_t)(number >> 8 * i);
    return at;
}

static uint8_t *put_bytes(uint8_t *at, MxBytes bytes) {
    if (bytes.size > 0) memcpy(at, bytes.data, bytes.size);
    return at + bytes.size;
}

static uint8_t *put_chunk_header(uint8_t *at, const char *name, size_t size) {
    return put_number(put_bytes(at, mx_bytes(name, 4)), 4, (uint32_t)size);
}

// Some pipelines leave out the ADPCM fields, whose values follow from the others.
static MxBytes complete_extra(const WaveFormat *format, uint8_t extra[MS_ADPCM_EXTRA]) {
    static const int16_t predictors[] = {256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232};
    uint32_t channel_bytes = format->channels ? (uint32_t)format->block_size / format->channels : 0;
    if (format->tag == TAG_IMA_ADPCM && format->extra.size < IMA_ADPCM_EXTRA) {
        put_number(extra, 2, (channel_bytes - 4) * 2 + 1);
        return mx_bytes(extra, IMA_ADPCM_EXTRA);
    }
    if (format->tag != TAG_MS_ADPCM || format->extra.size >= MS_ADPCM_EXTRA) return format->extra;
    uint8_t *at = put_number(put_number(extra, 2, (channel_bytes - 7) * 2 + 2), 2, MX_COUNT_OF(predictors) / 2);
    for (int i = 0; i < MX_COUNT_OF(predictors); i++) at = put_number(at, 2, (uint16_t)predictors[i]);
    return mx_bytes(extra, MS_ADPCM_EXTRA);
}

static uint8_t *put_format(uint8_t *at, const WaveFormat *format) {
    uint8_t made_up[MS_ADPCM_EXTRA];
    MxBytes extra = complete_extra(format, made_up);
    extra.size -= extra.size % 2;
    at = put_chunk_header(at, "fmt ", BASIC_FORMAT_SIZE + 2 + extra.size);
    at = put_number(put_number(at, 2, format->tag), 2, format->channels);
    at = put_number(put_number(at, 4, format->sample_rate), 4, format->bytes_per_second);
    at = put_number(put_number(at, 2, format->block_size), 2, format->bits);
    return put_bytes(put_number(at, 2, (uint32_t)extra.size), extra);
}

static uint8_t *put_loop(uint8_t *at, int32_t start, int32_t length) {
    if (start < 0 || length <= 0) return at;
    at = put_chunk_header(at, "smpl", SAMPLER_SIZE);
    put_number(at + 28, 4, 1); // the number of loops
    put_number(put_number(at + 44, 4, (uint32_t)start), 4, (uint32_t)start + (uint32_t)length - 1);
    return at + SAMPLER_SIZE;
}

static void swap_pairs(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i + 1 < size; i += 2) put_number(bytes + i, 2, (uint32_t)bytes[i] << 8 | bytes[i + 1]);
}

static void read_sound_effect(MxXnbReader *reader, void *value) {
    MxByteReader *bytes = mx_xnb_bytes(reader);
    MxBytes format_bytes = mx_byte_reader_bytes(bytes, mx_byte_reader_u32(bytes));
    if (format_bytes.size < BASIC_FORMAT_SIZE || format_bytes.size > MAX_FORMAT_SIZE) {
        mx_byte_reader_fail(bytes, "a sound's format cannot be %zu bytes long", format_bytes.size);
        return;
    }
    bool is_big_endian = mx_xnb_reader_header(reader).platform == 'x';
    WaveFormat format = parse_format(format_bytes, is_big_endian);
    if (format.tag == TAG_XMA || format.tag == TAG_XMA2)
        mx_byte_reader_fail(bytes, "Xbox 360 XMA sound is not supported; use the source WAV file");
    MxBytes samples = mx_byte_reader_bytes(bytes, mx_byte_reader_u32(bytes));
    int32_t loop_start = mx_byte_reader_i32(bytes), loop_length = mx_byte_reader_i32(bytes);
    mx_byte_reader_i32(bytes); // the duration, which the samples give exactly
    if (mx_xnb_failed(reader)) return;

    uint8_t *wav = mx_xnb_alloc(reader, WRAPPING_SIZE + format_bytes.size + samples.size, 1);
    if (!wav) return;
    uint8_t *at = put_format(put_bytes(wav + 8, mx_bytes("WAVE", 4)), &format);
    at = put_chunk_header(put_loop(at, loop_start, loop_length), "data", samples.size);
    size_t size = (size_t)(put_bytes(at, samples) - wav);
    if (is_big_endian && format.tag == TAG_PCM && format.bits == 16) swap_pairs(at, samples.size);
    put_chunk_header(wav, "RIFF", size - 8);
    ((MxXnbSoundEffect *)value)->wav = mx_bytes(wav, size);
}

static void read_song(MxXnbReader *reader, void *value) {
    MxXnbSong *song = value;
    song->file = mx_xnb_read_string(reader);
    const int32_t *milliseconds = mx_xnb_read_object_of(reader, &MX_XNB_INT32);
    if (milliseconds) song->duration = (float)*milliseconds / 1000;
}

const MxXnbTypeReader MX_XNB_SOUND_EFFECT = {
    .name = "Microsoft.Xna.Framework.Content.SoundEffectReader",
    .target_type = "Microsoft.Xna.Framework.Audio.SoundEffect",
    .size = sizeof(MxXnbSoundEffect),
    .read = read_sound_effect,
};

const MxXnbTypeReader MX_XNB_SONG = {
    .name = "Microsoft.Xna.Framework.Content.SongReader",
    .target_type = "Microsoft.Xna.Framework.Media.Song",
    .size = sizeof(MxXnbSong),
    .read = read_song,
};
