#include "audio/decoders/formats.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

// Room grows from here as samples arrive, so a header's claim alone never decides how much is allocated.
static const int FIRST_CAPACITY = 256 * 1024;

static bool open_bytes(Decoder *decoder, MxBytes file, const char *name) {
    return mxi_decoder_open(decoder, file.data ? file : mx_bytes("", 0), name);
}

bool mx_sound_identify(MxBytes file, const char *name, MxSoundInfo *info) {
    if (!MX_NOT_NULL(info)) return false;
    if (!name) name = "sound";
    Decoder decoder;
    bool ok = open_bytes(&decoder, file, name) && mxi_decoder_measure(&decoder);
    *info = ok ? decoder.info : (MxSoundInfo){0};
    mxi_decoder_close(&decoder);
    return ok;
}

static bool too_long(const char *name) {
    return mx_error_set_at(name, 0, "longer than a sound effect's limit of %d frames; load it as a song",
                           MX_SOUND_MAX_FRAMES);
}

static bool read_samples(Decoder *decoder, const char *name, MxSoundData *data) {
    int64_t claimed = decoder->info.frame_count;
    if (claimed > MX_SOUND_MAX_FRAMES && claimed != INT64_MAX) return too_long(name);
    int most = claimed >= 0 && claimed <= MX_SOUND_MAX_FRAMES ? (int)claimed : MX_SOUND_MAX_FRAMES + 1;
    int16_t *samples = NULL;
    for (int capacity = 0; data->frame_count == capacity && capacity < most;) {
        capacity = capacity == 0 ? FIRST_CAPACITY : capacity * 2;
        if (capacity > most) capacity = most;
        samples = mx_realloc(samples, (size_t)capacity, data->channels * sizeof *samples);
        if (!samples) return mx_error_set_at(name, 0, "%s", mx_error());
        data->samples = samples;
        data->frame_count += mxi_decoder_read(decoder, data->channels, capacity - data->frame_count,
                                              samples + (size_t)data->frame_count * data->channels);
    }
    if (data->frame_count > MX_SOUND_MAX_FRAMES) return too_long(name);
    return data->frame_count > 0 || mx_error_set_at(name, 0, "it holds no samples that can be read");
}

bool mx_sound_decode(MxBytes file, const char *name, MxSoundData *data) {
    if (!MX_NOT_NULL(data)) return false;
    if (!name) name = "sound";
    *data = (MxSoundData){0};
    Decoder decoder;
    if (!open_bytes(&decoder, file, name)) return false;
    mxi_decoder_warn(&decoder);
    *data = mxi_decoder_format(&decoder, 0);
    bool ok = read_samples(&decoder, name, data);
    const int16_t *samples = data->samples;
    *data = mxi_decoder_format(&decoder, data->frame_count);
    data->samples = samples;
    mxi_decoder_close(&decoder);
    if (!ok) mx_sound_data_free(data);
    return ok;
}

void mx_sound_data_free(MxSoundData *data) {
    if (!data) return;
    mx_free((void *)data->samples);
    *data = (MxSoundData){0};
}
