// What a sound effect's handle stands for.
#ifndef MANX_SRC_AUDIO_SOUND_EFFECT_H
#define MANX_SRC_AUDIO_SOUND_EFFECT_H

#include "audio/context.h"

#include <manx/audio/sound_effect.h>

typedef struct SoundEffect {
    MxAudioDevice *audio;
    char *name;
    Clip clip; // which owns its samples, and has none on a device that is never heard
    MxAudioBus bus;
    int play_count;
} SoundEffect;

// NULL, with a report of misuse by `call`, for a bad handle.
SoundEffect *mxi_sound_effect(MxSoundEffect handle, const char *call);

// These need the instances to have been destroyed.
void mxi_sound_effect_release(MxSoundEffect handle);
void mxi_sound_effects_destroy(const MxAudioDevice *audio);

#endif
