// Records 16-bit mono sound. What a microphone hears follows the real world: it is no part of a recording of input, so
// keep it out of a simulation that must replay.
#ifndef MANX_AUDIO_MICROPHONE_H
#define MANX_AUDIO_MICROPHONE_H

#include <manx/audio/audio_device.h>

MX_BEGIN_DECLS

typedef struct MxMicrophone MxMicrophone;

typedef enum MxMicrophoneState {
    MX_MICROPHONE_STATE_STARTED,
    MX_MICROPHONE_STATE_STOPPED,
} MxMicrophoneState;

// Looks for microphones, and gives the number that the device has found since it was created. A device that was not
// created in MX_AUDIO_MODE_SOUND_CARD, such as a headless game's, has none.
MX_API int mx_microphone_count(MxAudioDevice *audio);

// One of those, which lasts as long as the device. NULL if there is none at `index`.
MX_API MxMicrophone *mx_microphone_at(MxAudioDevice *audio, int index);

// The first, which stands for whichever the system prefers. NULL if there is none.
MX_API MxMicrophone *mx_microphone_default(MxAudioDevice *audio);

// The system's name for it, or "Default".
MX_API const char *mx_microphone_name(const MxMicrophone *microphone);

// The frames a second that it gives: 44,100, whatever the hardware's own rate.
MX_API int mx_microphone_sample_rate(const MxMicrophone *microphone);

// Starts recording, unless it has started already. False if the microphone has gone or the system refuses.
MX_API bool mx_microphone_start(MxMicrophone *microphone);

// Stops recording, and drops what has not been read.
MX_API void mx_microphone_stop(MxMicrophone *microphone);

// Started or stopped. A microphone that is unplugged stops, with a warning.
MX_API MxMicrophoneState mx_microphone_state(const MxMicrophone *microphone);

// Takes up to `frame_count` of the frames that are waiting, oldest first, and returns their number. Each update drops
// all but the last two seconds.
MX_API int mx_microphone_get_data(MxMicrophone *microphone, int frame_count, int16_t *samples);

// The seconds of sound that must be waiting for the callback to be called: from 0.01 to 1, and 1 at first.
MX_API float mx_microphone_buffer_duration(const MxMicrophone *microphone);
MX_API void mx_microphone_set_buffer_duration(MxMicrophone *microphone, float seconds);

// Called by mx_audio_device_update while that much is waiting.
typedef void MxMicrophoneCallback(MxMicrophone *microphone, void *user);

// Sets the one callback; NULL removes it.
MX_API void mx_microphone_on_buffer_ready(MxMicrophone *microphone, MxMicrophoneCallback *callback, void *user);

// Convert between seconds and bytes, in the microphone's format.
MX_API float mx_microphone_get_sample_duration(const MxMicrophone *microphone, size_t size);
MX_API size_t mx_microphone_get_sample_size_in_bytes(const MxMicrophone *microphone, float duration);

MX_END_DECLS

#endif
