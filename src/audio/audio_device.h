// The audio device's insides, and the tables behind the audio handles.
#ifndef MANX_SRC_AUDIO_AUDIO_DEVICE_H
#define MANX_SRC_AUDIO_AUDIO_DEVICE_H

#include "audio/voices.h"

#include <manx/audio/media_player.h>
#include <manx/core/pool.h>

struct MxAudioDevice {
    Output output; // closed in MX_AUDIO_MODE_NONE
    Voices voices;
    Acoustics acoustics;
    MxMediaPlayer *player;
};

// Removes an item from a table, which is shared by all devices and holds no memory while it is empty.
void mxi_audio_pool_remove(MxPool *pool, uint64_t id);

// Reports misuse if there is no device. `call` names the function.
bool mxi_audio_device_check(const MxAudioDevice *audio, const char *call);

// The nearest value from `min` to `max`, with a report of misuse if that is not the value itself.
float mxi_audio_clamp(const char *what, float value, float min, float max);

bool mxi_audio_check_format(int sample_rate, MxAudioChannels channels);

#endif
