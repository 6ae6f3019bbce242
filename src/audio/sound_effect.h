// What a sound effect's handle stands for.
#ifndef MANX_SRC_AUDIO_SOUND_EFFECT_H
#define MANX_SRC_AUDIO_SOUND_EFFECT_H

#include "audio/audio_device.h"

#include <manx/audio/sound_effect.h>

typedef struct SoundEffect {
    MxAudioDevice *audio;
    char *name;
    ALuint buffer;
    MxAudioChannels channels;
    int sample_rate, frame_count, loop_start, loop_end;
    int play_count;
} SoundEffect;

// NULL, with a report of misuse by `call`, for a bad handle.
SoundEffect *mxi_sound_effect(MxSoundEffect handle, const char *call);

void mxi_sound_effects_destroy(const MxAudioDevice *audio);

#endif
