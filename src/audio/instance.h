// Sound effect instances, ordinary and dynamic.
//
// An instance's state and position follow game time. A voice only makes it audible: the instance carries on if there
// is none to be had, and the voice plays out its last moments when the instance ends a little ahead of it.
#ifndef MANX_SRC_AUDIO_INSTANCE_H
#define MANX_SRC_AUDIO_INSTANCE_H

#include "audio/buffer_queue.h"
#include "audio/sound_effect.h"

#include <manx/audio/dynamic_sound_effect_instance.h>

// What a dynamic instance has in place of an effect and a voice.
typedef struct DynamicSound {
    MxDynamicSoundEffectInstanceDesc desc;
    BufferQueue queue; // with no output, just the bookkeeping of its ring
    int frame_counts[MX_DYNAMIC_SOUND_MAX_BUFFERS];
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
void mxi_instances_update(MxAudioDevice *audio, float elapsed);
void mxi_instances_place(MxAudioDevice *audio);
void mxi_instances_pause(MxAudioDevice *audio);
void mxi_instances_resume(MxAudioDevice *audio);
void mxi_instances_stop(MxAudioDevice *audio);
void mxi_instances_drop_voices(MxAudioDevice *audio);
void mxi_instances_destroy(MxAudioDevice *audio, MxSoundEffect effect);

// Retires the buffers that have been played, and asks for more. The callback may destroy or move any instance.
void mxi_dynamic_instance_update(MxSoundEffectInstance handle, float elapsed);

#endif
