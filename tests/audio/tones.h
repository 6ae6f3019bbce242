// Sine tones as sounds, and measurements of a mix.
#ifndef MANX_TESTS_AUDIO_TONES_H
#define MANX_TESTS_AUDIO_TONES_H

#include "support/test.h"

#include <manx/audio.h>
#include <manx/math.h>

#include <math.h>
#include <string.h>

enum {
    RATE = 48000,
    TENTH = RATE / 10,
    LEFT = 0,
    RIGHT = 1
};

static const double TURN = 6.283185307179586;

// The seconds after which a test gives up waiting for the sound card.
static const double PATIENCE = 30;

// Up to a second at half of full scale; it lasts until the next call.
static inline const int16_t *tone(double frequency, int rate, int frames) {
    static int16_t samples[RATE];
    for (int i = 0; i < frames; i++) samples[i] = (int16_t)lrint(16384 * sin(TURN * frequency * i / rate));
    return samples;
}

static inline MxSoundEffect tone_effect(MxAudioDevice *audio, double frequency, int frames) {
    MxSoundEffect effect =
        mx_sound_effect_create(audio, &(MxSoundData){tone(frequency, RATE, frames), frames, RATE, 1, 0, 0});
    assert_ok(effect.id);
    return effect;
}

static inline MxSoundEffectInstance loop_of(MxSoundEffect effect) {
    MxSoundEffectInstance instance = mx_sound_effect_create_instance(effect);
    mx_sound_effect_instance_set_looped(instance, true);
    mx_sound_effect_instance_play(instance);
    return instance;
}

static inline MxBytes tone_wav(double frequency, int rate, int frames) {
    static uint8_t file[44 + 2 * RATE];
    uint32_t header[] = {0x46464952, 36 + 2 * frames, 0x45564157, 0x20746D66, 16,        0x10001,
                         rate,       2 * rate,        0x100002,   0x61746164, 2 * frames};
    memcpy(file, header, sizeof header);
    memcpy(file + sizeof header, tone(frequency, rate, frames), 2 * (size_t)frames);
    return mx_bytes(file, sizeof header + 2 * (size_t)frames);
}

static inline MxSong tone_song(MxAudioDevice *audio, double frequency, int rate, int frames) {
    MxSong song = mx_song_from_stream(audio, tone_wav(frequency, rate, frames), "music/tone.wav");
    assert_ok(song.id);
    return song;
}

// The amplitude of one frequency in one side of a stereo mix.
static inline double level_at(const float *mix, int frames, int side, double frequency) {
    double x = 0, y = 0;
    for (int i = 0; i < frames; i++) {
        x += mix[2 * i + side] * cos(TURN * frequency * i / RATE);
        y += mix[2 * i + side] * sin(TURN * frequency * i / RATE);
    }
    return 2 * hypot(x, y) / frames;
}

// How far the left side ever strays from one unbroken sine: a single dropped or repeated frame shows.
static inline double worst_break(const float *mix, int frames, double frequency) {
    double worst = 0, factor = 2 * cos(TURN * frequency / RATE);
    for (int i = 2; i < frames; i++) worst = fmax(worst, fabs(mix[2 * i] - factor * mix[2 * i - 2] + mix[2 * i - 4]));
    return worst;
}

#endif
