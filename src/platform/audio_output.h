// The system's default sound output. SDL or the sound server moves it when another device becomes the default.
#ifndef MANX_SRC_PLATFORM_AUDIO_OUTPUT_H
#define MANX_SRC_PLATFORM_AUDIO_OUTPUT_H

#include <stdatomic.h>
#include <stdbool.h>

// Fills `samples` with interleaved frames. It runs on SDL's audio thread or, in a browser, between frames.
typedef void MxiAudioCallback(float *samples, int frame_count, void *user);

// A zeroed one is closed. It must not move while it is open.
typedef struct MxiAudioOutput {
    int sample_rate, channels; // while it is open
    atomic_uint callback_count;

    MxiAudioCallback *callback;
    void *user;
    void *stream;     // SDL3's
    unsigned device;  // SDL's id, or 0 while it is closed
    bool has_sdl;     // SDL's audio subsystem is started
    bool has_failed;  // at the last attempt,
    int failed_count; // when there were this many devices
    char driver[32];  // SDL's name for the one that last worked
} MxiAudioOutput;

// Opens the output, paused, with 1, 2 or 6 channels; 0 picks stereo or 5.1 to suit it. After a failure it may be called
// again and again: that is quick and silent until there is a chance of success.
bool mxi_audio_output_open(MxiAudioOutput *output, int channels);

void mxi_audio_output_start(MxiAudioOutput *output, MxiAudioCallback *callback, void *user);

// Whether an open output's device has gone, with no other to take its place.
bool mxi_audio_output_is_lost(const MxiAudioOutput *output);

// The callback is not running once this returns. It is also needed after a failure to open.
void mxi_audio_output_close(MxiAudioOutput *output);

#endif
