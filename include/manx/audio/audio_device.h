// The owner of a game's sound effects, songs and media player, and where their mix goes.
//
// Use a device and its sounds from one thread. What a game can ask about them (states, positions, the active song)
// moves on by game time in every mode, so a game recorded with sound replays the same without.
#ifndef MANX_AUDIO_AUDIO_DEVICE_H
#define MANX_AUDIO_AUDIO_DEVICE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef struct MxAudioDevice MxAudioDevice;

typedef enum MxAudioMode {
    MX_AUDIO_MODE_SOUND_CARD, // the system's default output
    MX_AUDIO_MODE_NONE,       // everything works, and nothing is opened or mixed
    MX_AUDIO_MODE_LOOPBACK,   // mixed on demand, by mx_audio_device_render
} MxAudioMode;

// A layout's value is its number of channels.
typedef enum MxAudioSpeakers {
    MX_AUDIO_SPEAKERS_DEFAULT, // 5.1 on a sound card that has it, and otherwise stereo
    MX_AUDIO_SPEAKERS_MONO = 1,
    MX_AUDIO_SPEAKERS_STEREO = 2,
    MX_AUDIO_SPEAKERS_5_1 = 6, // left, right, centre, subwoofer, back left, back right
} MxAudioSpeakers;

// How a sound effect is shared between the speakers. docs/audio.md has the levels.
typedef enum MxAudioPanLaw {
    MX_AUDIO_PAN_LAW_DEFAULT, // a mono sound is about as loud in the middle as at one side
    MX_AUDIO_PAN_LAW_XNA,     // a mono sound in the middle is at full level in both speakers
} MxAudioPanLaw;

typedef struct MxAudioDeviceDesc {
    MxAudioMode mode;
    int sample_rate; // of a loopback device; 0 means 48,000
    int voice_count; // how many sound effects can be heard at once, up to 1,024; 0 means 64
    uint64_t seed;   // for the order of shuffled songs
    MxAudioSpeakers speakers;
} MxAudioDeviceDesc;

// A device. Where there is no sound card it logs a warning and is in MX_AUDIO_MODE_NONE until one appears. A NULL
// `desc` means the defaults. NULL on failure.
MX_API MxAudioDevice *mx_audio_device_create(const MxAudioDeviceDesc *desc);

// Releases the device, with the sound effects, instances and songs that are left. NULL is allowed.
MX_API void mx_audio_device_destroy(MxAudioDevice *audio);

// Moves game time on by `elapsed` seconds and runs the callbacks that are due. A game's loop does this for each Update.
MX_API void mx_audio_device_update(MxAudioDevice *audio, float elapsed);

// The mode now: a sound card that is missing or has been unplugged gives MX_AUDIO_MODE_NONE, until an update finds
// another.
MX_API MxAudioMode mx_audio_device_mode(const MxAudioDevice *audio);

// The mix's frames a second; 0 in MX_AUDIO_MODE_NONE.
MX_API int mx_audio_device_sample_rate(const MxAudioDevice *audio);

// The mix's layout; MX_AUDIO_SPEAKERS_DEFAULT in MX_AUDIO_MODE_NONE.
MX_API MxAudioSpeakers mx_audio_device_speakers(const MxAudioDevice *audio);

// The pan law, MX_AUDIO_PAN_LAW_DEFAULT at first. Setting it also moves the sounds that are playing.
MX_API MxAudioPanLaw mx_audio_device_pan_law(const MxAudioDevice *audio);
MX_API void mx_audio_device_set_pan_law(MxAudioDevice *audio, MxAudioPanLaw law);

// Takes the next frames of a loopback device's mix, each a sample for every speaker (left and right, unless the device
// was given others) with 1 for full scale. It stands for the sound card, and leaves game time to
// mx_audio_device_update. Fails in other modes.
MX_API bool mx_audio_device_render(MxAudioDevice *audio, int frame_count, float *samples);

// Pauses every sound effect that is playing, as for a pause menu. Music, and effects started later, still play.
MX_API void mx_audio_device_pause_sounds(MxAudioDevice *audio);

// Resumes what mx_audio_device_pause_sounds paused.
MX_API void mx_audio_device_resume_sounds(MxAudioDevice *audio);

// Stops every sound effect, as on leaving a level. Music still plays.
MX_API void mx_audio_device_stop_sounds(MxAudioDevice *audio);

MX_END_DECLS

#endif
