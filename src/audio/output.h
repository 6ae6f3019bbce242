// OpenAL Soft's device and context, and how a sound's placement is told to one of its sources.
#ifndef MANX_SRC_AUDIO_OUTPUT_H
#define MANX_SRC_AUDIO_OUTPUT_H

#include "audio/spatial.h"

#include <manx/audio/audio_device.h>
#include <manx/audio/sound_data.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

// A zeroed one is closed.
typedef struct Output {
    ALCdevice *device;
    ALCcontext *context;
    int sample_rate;
    bool is_loopback;
} Output;

// How a sound is heard.
typedef struct Placement {
    float volume, pitch, pan;
    bool is_3d; // `spatial` applies in place of `pan`
    Spatial spatial;
} Placement;

// The frames of a sound that pass for each one at its own pitch.
float mxi_placement_speed(const Placement *placement);

bool mxi_output_open(Output *output, const MxAudioDeviceDesc *desc, int source_count);

// Also deletes the sources and buffers that are left. No other thread may still be bound.
void mxi_output_close(Output *output);

// Directs this thread's OpenAL calls to the output. False if it is closed, so no such call may be made.
bool mxi_output_bind(const Output *output);
void mxi_output_unbind(void);

bool mxi_output_is_connected(const Output *output);

// The rest need a bound output.

bool mxi_source_create(ALuint *source);
void mxi_source_place(ALuint source, MxAudioChannels channels, const Placement *placement, float master_volume);
ALint mxi_source_state(ALuint source);

bool mxi_buffers_create(int count, ALuint *buffers);

// Copies the samples. Only the device's own thread may ask whether it worked, as the context has one error for all.
void mxi_buffer_fill(ALuint buffer, const MxSoundData *data);

#endif
