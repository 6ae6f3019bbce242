// The system's microphones, as queues of 16-bit mono frames.
#ifndef MANX_SRC_PLATFORM_AUDIO_INPUT_H
#define MANX_SRC_PLATFORM_AUDIO_INPUT_H

#include <stdbool.h>
#include <stdint.h>

// A zeroed one is closed.
typedef struct MxiAudioInput {
    unsigned device; // SDL's id, or 0 while it is closed
    void *stream;    // SDL3's
} MxiAudioInput;

// Calls `visit` with each microphone's name, until it returns false. False if it did.
bool mxi_audio_inputs_list(bool (*visit)(const char *name, void *user), void *user);

// Starts recording from the microphone of that name or, for NULL, the default one.
bool mxi_audio_input_open(MxiAudioInput *input, const char *name, int sample_rate);
void mxi_audio_input_close(MxiAudioInput *input);

// These need it to be open. Reading gives the number of frames taken.
bool mxi_audio_input_is_lost(const MxiAudioInput *input);
int mxi_audio_input_waiting(const MxiAudioInput *input);
int mxi_audio_input_read(const MxiAudioInput *input, int frame_count, int16_t *samples);

#endif
