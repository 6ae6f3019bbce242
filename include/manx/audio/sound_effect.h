// A short sound, held whole in memory.
//
// Volume is 0 to 1, pitch -1 to 1 in octaves, and pan -1 (left) to 1 (right). A value outside its range is reported as
// misuse and clamped.
#ifndef MANX_AUDIO_SOUND_EFFECT_H
#define MANX_AUDIO_SOUND_EFFECT_H

#include <manx/audio/audio_bus.h>
#include <manx/audio/sound_data.h>
#include <manx/audio/spatial.h>

MX_BEGIN_DECLS

typedef struct MxSoundEffect {
    uint64_t id;
} MxSoundEffect;

// A sound effect with a copy of the samples. A null handle on failure.
MX_API MxSoundEffect mx_sound_effect_create(MxAudioDevice *audio, const MxSoundData *data);

// A sound effect from the bytes of any file that mx_sound_decode reads, called `name`, which may be NULL. A null handle
// on failure.
MX_API MxSoundEffect mx_sound_effect_from_stream(MxAudioDevice *audio, MxBytes file, const char *name);

// Silences and releases the effect and its instances. A null handle is allowed.
MX_API void mx_sound_effect_destroy(MxSoundEffect effect);

// Puts the samples of `replacement` behind the handle `effect`, and destroys `replacement`. Instances that are playing
// start again with them, and other plays are cut short. The name and the bus are kept.
MX_API bool mx_sound_effect_replace(MxSoundEffect effect, MxSoundEffect replacement);

// Whether the handle names an effect that has not been destroyed.
MX_API bool mx_sound_effect_is_valid(MxSoundEffect effect);

// The length in seconds.
MX_API float mx_sound_effect_duration(MxSoundEffect effect);

// The effect's name, "" at first. Setting it makes a copy, and NULL stands for "".
MX_API const char *mx_sound_effect_name(MxSoundEffect effect);
MX_API bool mx_sound_effect_set_name(MxSoundEffect effect, const char *name);

// The bus for the effect's later plays and instances. A null handle sets it back to the device's sound bus.
MX_API MxAudioBus mx_sound_effect_bus(MxSoundEffect effect);
MX_API void mx_sound_effect_set_bus(MxSoundEffect effect, MxAudioBus bus);

// Play the effect once, with nothing to keep or release. When all voices are busy, the oldest sound played this way
// gives up its own. False only for a bad handle.
MX_API bool mx_sound_effect_play(MxSoundEffect effect);
MX_API bool mx_sound_effect_play_with(MxSoundEffect effect, float volume, float pitch, float pan);
MX_API bool mx_sound_effect_play_3d(MxSoundEffect effect, MxAudioListener listener, MxAudioEmitter emitter,
                                    float volume, float pitch);

// How often the effect or an instance of it has been started, heard or not: for a game's tests.
MX_API int mx_sound_effect_play_count(MxSoundEffect effect);

// The volume of all sound effects, 1 at first. It does not touch music.
MX_API float mx_sound_effect_master_volume(const MxAudioDevice *audio);
MX_API void mx_sound_effect_set_master_volume(MxAudioDevice *audio, float volume);

// The distance in world units, 1 at first, within which a 3D sound has its full volume. Beyond it the volume is this
// scale divided by the distance.
MX_API float mx_sound_effect_distance_scale(const MxAudioDevice *audio);
MX_API void mx_sound_effect_set_distance_scale(MxAudioDevice *audio, float scale);

// The strength of the Doppler effect: 1 at first, 0 for none.
MX_API float mx_sound_effect_doppler_scale(const MxAudioDevice *audio);
MX_API void mx_sound_effect_set_doppler_scale(MxAudioDevice *audio, float scale);

// The speed of sound for the Doppler effect, in world units a second: 343.5 at first.
MX_API float mx_sound_effect_speed_of_sound(const MxAudioDevice *audio);
MX_API void mx_sound_effect_set_speed_of_sound(MxAudioDevice *audio, float speed);

// Convert between seconds and the size of that much 16-bit sound, in whole frames. 0 for a bad rate or channel count.
MX_API float mx_sound_effect_get_sample_duration(size_t size, int sample_rate, MxAudioChannels channels);
MX_API size_t mx_sound_effect_get_sample_size_in_bytes(float duration, int sample_rate, MxAudioChannels channels);

MX_END_DECLS

#endif
