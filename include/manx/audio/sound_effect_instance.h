// One playing of a sound effect that can be looped, paused, changed and moved. Ranges are those of sound_effect.h.
// A bad handle is reported as misuse.
#ifndef MANX_AUDIO_SOUND_EFFECT_INSTANCE_H
#define MANX_AUDIO_SOUND_EFFECT_INSTANCE_H

#include <manx/audio/sound_effect.h>

MX_BEGIN_DECLS

typedef struct MxSoundEffectInstance {
    uint64_t id;
} MxSoundEffectInstance;

typedef enum MxSoundState {
    MX_SOUND_STATE_PLAYING,
    MX_SOUND_STATE_PAUSED,
    MX_SOUND_STATE_STOPPED,
} MxSoundState;

// A stopped instance, which lasts until it or its effect is destroyed. A null handle on failure.
MX_API MxSoundEffectInstance mx_sound_effect_create_instance(MxSoundEffect effect);

// Silences and releases the instance. A null handle is allowed.
MX_API void mx_sound_effect_instance_destroy(MxSoundEffectInstance instance);

// Whether the handle names an instance that has not been destroyed.
MX_API bool mx_sound_effect_instance_is_valid(MxSoundEffectInstance instance);

// Starts a stopped instance or resumes a paused one; a playing one carries on. The two do the same, as in XNA.
MX_API void mx_sound_effect_instance_play(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_resume(MxSoundEffectInstance instance);

// Holds a playing instance where it is.
MX_API void mx_sound_effect_instance_pause(MxSoundEffectInstance instance);

// Stops at once; the next play starts from the beginning.
MX_API void mx_sound_effect_instance_stop(MxSoundEffectInstance instance);

// Leaves the loop and plays on to the end of the sound: XNA's Stop(false).
MX_API void mx_sound_effect_instance_stop_as_authored(MxSoundEffectInstance instance);

// Playing, paused or stopped.
MX_API MxSoundState mx_sound_effect_instance_state(MxSoundEffectInstance instance);

// Whether the instance repeats, with no gap. It may be changed while playing.
MX_API bool mx_sound_effect_instance_is_looped(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_set_looped(MxSoundEffectInstance instance, bool is_looped);

// The volume, 1 at first, which the master volume and distance scale further.
MX_API float mx_sound_effect_instance_volume(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_set_volume(MxSoundEffectInstance instance, float volume);

// The pitch, 0 at first. It changes the speed too.
MX_API float mx_sound_effect_instance_pitch(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_set_pitch(MxSoundEffectInstance instance, float pitch);

// A further factor of the speed and so of the frequency, from 0.25 to 4 and 1 at first: for more than an octave.
MX_API float mx_sound_effect_instance_speed(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_set_speed(MxSoundEffectInstance instance, float speed);

// The pan, 0 at first. Setting it takes the instance out of 3D.
MX_API float mx_sound_effect_instance_pan(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_set_pan(MxSoundEffectInstance instance, float pan);

// Gives the instance a pan law of its own, in place of the device's.
MX_API void mx_sound_effect_instance_set_pan_law(MxSoundEffectInstance instance, MxAudioPanLaw law);

// Sets the direction, loudness and Doppler shift from where the two are now. Call it again when either moves.
MX_API void mx_sound_effect_instance_apply_3d(MxSoundEffectInstance instance, MxAudioListener listener,
                                              MxAudioEmitter emitter);

// The bus that it plays through, at first its effect's. A null handle sets it to the device's sound bus.
MX_API MxAudioBus mx_sound_effect_instance_bus(MxSoundEffectInstance instance);
MX_API void mx_sound_effect_instance_set_bus(MxSoundEffectInstance instance, MxAudioBus bus);

MX_END_DECLS

#endif
