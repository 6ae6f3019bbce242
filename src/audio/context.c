#include "audio/context.h"

#include <manx/core/error.h>
#include <manx/core/text.h>

#include <math.h>

void mxi_audio_pool_remove(MxPool *pool, uint64_t id) {
    mx_pool_remove(pool, id);
    if (pool->count == 0) mx_pool_free(pool);
}

float mxi_audio_clamp(const char *what, float value, float min, float max) {
    if (value >= min && value <= max) return value;
    mx_error_misuse("a sound's %s must be from %s to %s, not %s", what, mx_format_float(min).string,
                    mx_format_float(max).string, mx_format_float(value).string);
    return fminf(fmaxf(isnan(value) ? 0 : value, min), max);
}

bool mxi_audio_check_format(int sample_rate, MxAudioChannels channels) {
    if (sample_rate < MX_SOUND_MIN_SAMPLE_RATE || sample_rate > MX_SOUND_MAX_SAMPLE_RATE)
        return mx_error_misuse("a sound's sample rate must be from %d to %d, not %d", MX_SOUND_MIN_SAMPLE_RATE,
                               MX_SOUND_MAX_SAMPLE_RATE, sample_rate);
    return channels == MX_AUDIO_CHANNELS_MONO || channels == MX_AUDIO_CHANNELS_STEREO ||
           mx_error_misuse("a sound must be mono or stereo, not of %d channels", (int)channels);
}

bool mxi_audio_check_pan_law(MxAudioPanLaw law, const char *call) {
    return (unsigned)law <= MX_AUDIO_PAN_LAW_XNA || mx_error_misuse("%s: no pan law %d", call, (int)law);
}
