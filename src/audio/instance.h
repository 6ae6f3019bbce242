// Sound effect instances, ordinary and dynamic.
//
// An instance's state and position follow game time. A voice only makes it audible: the instance carries on if there
// is none to be had, and the voice plays out its last moments when the instance ends a little ahead of it.
#ifndef MANX_SRC_AUDIO_INSTANCE_H
#define MANX_SRC_AUDIO_INSTANCE_H

#include "audio/sound_effect.h"
#include "audio/voices.h"

#include <manx/audio/dynamic_sound_effect_instance.h>

// Room for one buffer's samples.
typedef struct SampleStore {
    int16_t *samples;
    int capacity;
} SampleStore;

// What a dynamic instance has in place of an effect.
typedef struct DynamicSound {
    MxDynamicSoundEffectInstanceDesc desc;
    BufferQueue queue;                                // which game time empties while the instance has no voice
    SampleStore stores[MX_DYNAMIC_SOUND_MAX_BUFFERS]; // for each of its slots
} DynamicSound;

typedef struct Instance {
    MxAudioDevice *audio;
    MxSoundEffect effect;
    DynamicSound *dynamic;
    Voice *voice;
    Placement placement;
    MxSoundState state;
    double position; // in frames of the effect, or of the first pending buffer
    bool is_looped;
    bool is_leaving_loop;
    bool is_paused_by_device;
} Instance;

// A stopped instance. It may move when another is added. NULL on failure.
Instance *mxi_instance_add(MxAudioDevice *audio, MxSoundEffectInstance *handle);

// NULL, with a report of misuse by `call`, for a bad handle.
Instance *mxi_instance(MxSoundEffectInstance handle, const char *call);

// These act on all of a device's instances; destroy acts on those of one effect, unless that is null.
void mxi_instances_pause(MxAudioDevice *audio);
void mxi_instances_resume(MxAudioDevice *audio);
void mxi_instances_stop(MxAudioDevice *audio);
void mxi_instances_drop_voices(MxAudioDevice *audio);
void mxi_instances_destroy(MxAudioDevice *audio, MxSoundEffect effect);

// Takes an effect's instances back to its start. They find new voices at the next update.
void mxi_instances_rewind(MxSoundEffect effect);

// Moves the playing instances on, and gives a voice to those that lack one. `update_dynamic` may destroy or add any.
void mxi_instances_update(MxAudioDevice *audio, float elapsed,
                          void (*update_dynamic)(MxSoundEffectInstance handle, float elapsed));

#endif
