// A group of sounds that are turned down, filtered or given a reverb together.
//
// Sound enters a bus, passes its filters, its processor, its reverb and its volume in that order, and goes on to its
// parent. Every change glides over a few milliseconds. A value outside its range is reported as misuse and clamped.
#ifndef MANX_AUDIO_AUDIO_BUS_H
#define MANX_AUDIO_AUDIO_BUS_H

#include <manx/audio/audio_device.h>

MX_BEGIN_DECLS

// The most buses that a device can have, its own three included.
#define MX_AUDIO_MAX_BUSES 256

typedef struct MxAudioBus {
    uint64_t id;
} MxAudioBus;

// The device's own buses. Sound effects go to the sound bus unless they are given another, songs go to the music bus,
// and those two go to the master bus.
MX_API MxAudioBus mx_audio_device_master_bus(const MxAudioDevice *audio);
MX_API MxAudioBus mx_audio_device_sound_bus(const MxAudioDevice *audio);
MX_API MxAudioBus mx_audio_device_music_bus(const MxAudioDevice *audio);

// A bus that passes sound to `parent` unchanged. A null handle on failure.
MX_API MxAudioBus mx_audio_bus_create(MxAudioBus parent);

// Releases a bus that mx_audio_bus_create made. Its reverb rings out, the buses that fed it go to its parent, and the
// sounds that played through it go to the sound bus. A null handle is allowed.
MX_API void mx_audio_bus_destroy(MxAudioBus bus);

// Whether the handle names a bus that has not been destroyed.
MX_API bool mx_audio_bus_is_valid(MxAudioBus bus);

// The volume, from 0 to 16, and 1 at first.
MX_API float mx_audio_bus_volume(MxAudioBus bus);
MX_API void mx_audio_bus_set_volume(MxAudioBus bus, float volume);

// Also passes the bus's sound to `target`, at `level` (0 to 16) times its volume, so that buses can share one reverb.
// The target must be the older bus of the two, which rules out a circle. A null target ends the send.
MX_API bool mx_audio_bus_set_send(MxAudioBus bus, MxAudioBus target, float level);

// A bus has one filter of each type. Low- and high-pass fall by 12 dB an octave, and band-pass by 6 on either side.
typedef enum MxAudioFilterType {
    MX_AUDIO_FILTER_TYPE_LOW_PASS,
    MX_AUDIO_FILTER_TYPE_HIGH_PASS,
    MX_AUDIO_FILTER_TYPE_BAND_PASS,
    MX_AUDIO_FILTER_TYPE_COUNT,
} MxAudioFilterType;

typedef struct MxAudioFilter {
    float frequency; // the cutoff or the centre, in hertz; 0 turns the filter off
    float q;         // the resonance, from 0.1 to 40; 0 means 0.707, the most that gives no peak
} MxAudioFilter;

// One of the bus's filters, all off at first.
MX_API MxAudioFilter mx_audio_bus_filter(MxAudioBus bus, MxAudioFilterType type);
MX_API void mx_audio_bus_set_filter(MxAudioBus bus, MxAudioFilterType type, MxAudioFilter filter);

// A zeroed one is off.
typedef struct MxAudioReverb {
    float decay_time; // the seconds in which the echoes fall by 60 dB, from 0.1 to 30; 0 turns the reverb off
    float dry, wet;   // the volumes of the sound itself and of its echoes, from 0 to 1
    float damping;    // from 0 to 1: how much sooner high notes die away
    float room_size;  // from 0 to 1: how far apart the echoes are. Changing it or the pre-delay drops the echoes so far
    float pre_delay;  // further seconds before the first echo, up to 0.3
} MxAudioReverb;

// A hall of middling size.
static inline MxAudioReverb mx_audio_reverb_default(void) {
    return MX_LITERAL(MxAudioReverb){1.5f, 1, 0.3f, 0.5f, 0.5f, 0.01f};
}

// The bus's reverb, off at first. Turning it on for the first time allocates, and so can fail.
MX_API MxAudioReverb mx_audio_bus_reverb(MxAudioBus bus);
MX_API bool mx_audio_bus_set_reverb(MxAudioBus bus, MxAudioReverb reverb);

// A run of a bus's sound, as floats where 1 is full scale.
typedef struct MxAudioBlock {
    float *const *speakers; // the samples of each: left and then right, in stereo
    int speaker_count, frame_count, sample_rate;
} MxAudioBlock;

// Reads or changes a block in place. With a sound card it is called on the mixer's thread, so it must not wait,
// allocate or call the audio functions.
typedef void MxAudioProcessor(MxAudioBlock block, void *user);

// Gives the bus an effect or a meter of your own, which is called for silence too; NULL removes it. For two in a row,
// use two buses. Once this has returned, or the bus is destroyed, the earlier one is no longer being called.
MX_API void mx_audio_bus_set_processor(MxAudioBus bus, MxAudioProcessor *processor, void *user);

MX_END_DECLS

#endif
