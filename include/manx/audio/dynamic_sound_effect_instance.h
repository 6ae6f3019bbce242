// An instance that plays samples made while the game runs. The mx_sound_effect_instance functions control and destroy
// it. It cannot loop, stopping it drops its buffers, and it stays playing when it runs out of them.
#ifndef MANX_AUDIO_DYNAMIC_SOUND_EFFECT_INSTANCE_H
#define MANX_AUDIO_DYNAMIC_SOUND_EFFECT_INSTANCE_H

#include <manx/audio/sound_effect_instance.h>

MX_BEGIN_DECLS

// The most buffers that can wait to be played.
#define MX_DYNAMIC_SOUND_MAX_BUFFERS 64

// Called by mx_audio_device_update while a playing instance has fewer than three buffers, until it submits none.
typedef void MxBufferNeededCallback(MxSoundEffectInstance instance, void *user);

typedef struct MxDynamicSoundEffectInstanceDesc {
    int sample_rate;          // 0 means 44,100
    MxAudioChannels channels; // 0 means mono
    MxBufferNeededCallback *buffer_needed;
    void *user;
} MxDynamicSoundEffectInstanceDesc;

// A stopped instance with no buffers. A NULL `desc` means the defaults. A null handle on failure.
MX_API MxSoundEffectInstance mx_dynamic_sound_effect_instance_create(MxAudioDevice *audio,
                                                                     const MxDynamicSoundEffectInstanceDesc *desc);

// Queues a copy of `frame_count` frames. Fails if the queue is full.
MX_API bool mx_dynamic_sound_effect_instance_submit_buffer(MxSoundEffectInstance instance, const int16_t *samples,
                                                           int frame_count);

// The buffers not yet finished at the last update. While there is a sound card this follows its clock and not game
// time, so keep it out of a simulation that must replay.
MX_API int mx_dynamic_sound_effect_instance_pending_buffer_count(MxSoundEffectInstance instance);

// Convert between seconds and bytes, in the instance's format.
MX_API float mx_dynamic_sound_effect_instance_get_sample_duration(MxSoundEffectInstance instance, size_t size);
MX_API size_t mx_dynamic_sound_effect_instance_get_sample_size_in_bytes(MxSoundEffectInstance instance, float duration);

MX_END_DECLS

#endif
