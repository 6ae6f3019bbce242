// A loopback device for each test, and its latest mix.
#ifndef MANX_TESTS_AUDIO_LOOPBACK_H
#define MANX_TESTS_AUDIO_LOOPBACK_H

#include "tones.h"

static MxAudioDevice *audio;
static MxMediaPlayer *player;
static float mix[2 * RATE];

static inline void open_described(MxAudioDeviceDesc desc) {
    mx_audio_device_destroy(audio);
    audio = mx_audio_device_create(&desc);
    assert_ok(audio);
    player = mx_audio_device_media_player(audio);
}

static inline void open_device(MxAudioMode mode, int voices) {
    open_described((MxAudioDeviceDesc){.mode = mode, .voice_count = voices});
}

static inline int close_device(void **state) {
    mx_audio_device_destroy(audio);
    return 0;
}

static inline void render(int frames) {
    assert_ok(mx_audio_device_render(audio, frames, mix));
}

// Lets a change settle, then takes a tenth of a second.
static inline void listen(void) {
    render(TENTH / 2);
    render(TENTH);
}

static inline double level(int side, double frequency) {
    return level_at(mix, TENTH, side, frequency);
}

// The mean square of one side over a run of the mix's frames.
static inline double power(int side, int first, int count) {
    double sum = 0;
    for (int i = first; i < first + count; i++) sum += (double)mix[2 * i + side] * mix[2 * i + side];
    return sum / count;
}

static inline double decibels(double power_ratio) {
    return 10 * log10(power_ratio + 1e-30);
}

#endif
