// Doom's sounds are a header of eight bytes, then unsigned 8-bit samples with sixteen spare ones at each end.
#include "wad.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/retro/sound.h>

enum {
    DOOM_FORMAT = 3,
    PADDING = 16,
    MIN_RATE = 8000,
    MAX_RATE = 48000,
    MAX_SAMPLES = 1 << 26,
};

static MxSoundEffect decode(MxAudioDevice *audio, MxByteReader *reader) {
    int rate = mx_byte_reader_u16(reader);
    size_t count = mx_byte_reader_u32(reader);
    if (count == 0 || count > MAX_SAMPLES || rate < MIN_RATE || rate > MAX_RATE) {
        mx_error_set_at(reader->name, 0, "%zu samples at %d a second are not a sound", count, rate);
        return (MxSoundEffect){0};
    }
    MxBytes stored = mx_byte_reader_bytes(reader, count);
    if (count > 2 * PADDING && !reader->failed) stored = mx_bytes(stored.data + PADDING, count - 2 * PADDING);
    int16_t *samples = reader->failed ? NULL : mx_alloc(stored.size, sizeof *samples);
    if (!samples) return (MxSoundEffect){0};
    for (size_t i = 0; i < stored.size; i++) samples[i] = (int16_t)((stored.data[i] - 128) * 256);
    MxSoundData data = {
        .samples = samples, .frame_count = (int)stored.size, .sample_rate = rate, .channels = MX_AUDIO_CHANNELS_MONO};
    MxSoundEffect effect = mx_sound_effect_create(audio, &data);
    mx_free(samples);
    if (!effect.id) mx_error_set_at(reader->name, 0, "%s", mx_error());
    return effect;
}

MxSoundEffect mx_wad_load_sound(const MxWad *wad, MxAudioDevice *audio, const char *name) {
    if (!MX_NOT_NULL(wad) || !MX_NOT_NULL(audio) || !MX_NOT_NULL(name)) return (MxSoundEffect){0};
    const MxWadLump *lump = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, name);
    if (!lump) {
        mx_error_set("no lump is named \"%s\"", name);
        return (MxSoundEffect){0};
    }
    Place place = mxi_wad_place(lump->file, lump->name);
    MxByteReader reader = mx_byte_reader(lump->bytes, place.string);
    if (mx_byte_reader_u16(&reader) == DOOM_FORMAT) return decode(audio, &reader);
    return mx_sound_effect_from_stream(audio, lump->bytes, place.string);
}
