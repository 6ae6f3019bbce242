// Plays a cue in Manx and in FAudio, and compares its length, level and pitch.
#ifndef MANX_TESTS_KITS_XACT_AGAINST_PEER_H
#define MANX_TESTS_KITS_XACT_AGAINST_PEER_H

#include "support/test.h"

#include <manx/content/sound_asset.h>
#include <manx/xact.h>

#include <math.h>
#include <stdio.h>

enum {
    PEER_RATE = 44100,
    PEER_STEP = PEER_RATE / 100,
};

typedef struct Measures {
    double seconds, decibels[2], swings;
} Measures;

static inline void *get_audio(const char *name, void *audio) {
    return audio;
}

// Swings are the times that the left side goes from well below zero to well above, which follow the pitch.
static inline Measures measure(const float *samples, int frames) {
    Measures result = {0};
    double power[2] = {0}, peak = 0;
    for (int i = 0; i < 2 * frames; i++) {
        power[i % 2] += (double)samples[i] * samples[i];
        peak = fmax(peak, fabsf(samples[i]));
    }
    bool is_low = false;
    for (int i = 0; i < frames; i++) {
        float sample = samples[2 * i];
        if (fabsf(sample) > peak / 100) result.seconds = (double)i / PEER_RATE;
        result.swings += is_low && sample > peak / 10;
        if (fabsf(sample) > peak / 10) is_low = sample < 0;
    }
    for (int side = 0; side < 2; side++) result.decibels[side] = 10 * log10(power[side] / frames + 1e-30);
    return result;
}

static inline Measures measure_own(const char *const *files, const char *name, int speed, int frames) {
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){MX_AUDIO_MODE_LOOPBACK, PEER_RATE});
    MxContentManager *content = mx_content_create(&(MxContentDesc){.get_service = get_audio, .user = audio});
    MxAudioEngine *engine = mx_audio_engine_create(content, files[0], 0);
    assert_ok(mx_wave_bank_create(engine, files[2]));
    MxCue cue = mx_sound_bank_get_cue(mx_sound_bank_create(engine, files[1]), name);
    if (speed) assert_ok(mx_cue_set_variable(cue, "Speed", speed));
    assert_ok(mx_cue_play(cue));
    float *samples = mx_alloc(2 * (size_t)frames, sizeof *samples);
    for (int done = 0; done < frames; done += PEER_STEP) {
        assert_ok(mx_audio_device_render(audio, PEER_STEP, samples + 2 * done));
        mx_audio_device_update(audio, 0.01f);
        mx_audio_engine_update(engine, 0.01f);
    }
    Measures result = measure(samples, frames);
    mx_free(samples);
    mx_audio_engine_destroy(engine);
    mx_content_destroy(content);
    mx_audio_device_destroy(audio);
    return result;
}

#ifdef XACT_PEER
// `files` are the settings, the sound bank and the wave bank.
static inline void check_against_peer(const char *const *files, const char *name, int speed, int seconds) {
    int frames = seconds * PEER_RATE;
    const char *output = test_temp_path("peer.raw");
    TestRun run = TEST_RUN(XACT_PEER, files[0], files[1], files[2], name, test_format("%d", speed),
                           test_format("%d", PEER_RATE), test_format("%d", frames), output);
    assert_int_equal(run.status, 0);
    MxBytes mix;
    assert_ok(mx_file_read(output, SIZE_MAX, &mix));
    Measures peer = measure((const float *)mix.data, frames), own = measure_own(files, name, speed, frames);
    mx_bytes_free(&mix);
    printf("%s: %.4f s, %.2f dB, %.0f swings; FAudio %.4f s, %.2f dB, %.0f swings\n", name, own.seconds,
           own.decibels[0], own.swings, peer.seconds, peer.decibels[0], peer.swings);
    assert_true(peer.swings > 20);
    assert_near(own.seconds, peer.seconds, 0.002);
    assert_near(own.decibels[0], peer.decibels[0], 0.25);
    assert_near(own.decibels[1], peer.decibels[1], 0.25);
    assert_near(own.swings, peer.swings, 1 + peer.swings / 100);
}
#endif

#endif
