// A working sound card. SDL's dummy driver stands in for it, taking samples in real time.
#include "tones.h"

#include <manx/platform/clock.h>

#include <stdlib.h>

// Plays until the music is heard beyond its first buffers, with or without updates of no game time.
static void check_streaming(bool is_updated) {
    MxAudioDevice *audio = mx_audio_device_create(NULL);
    assert_int_equal(mx_audio_device_mode(audio), MX_AUDIO_MODE_SOUND_CARD);
    MxMediaPlayer *player = mx_audio_device_media_player(audio);
    MxBytes wav = tone_wav(400, 40000, RATE);
    mx_media_player_set_repeating(player, true);
    assert_ok(mx_media_player_play(player, mx_song_from_file(audio, test_write_bytes("é.wav", wav.data, wav.size))));
    uint64_t allocations = mx_memory_allocation_count();
    for (double end = mx_clock_now() + PATIENCE; mx_media_player_heard_position(player) < 0.9; mx_clock_sleep(0.01)) {
        assert_true(mx_clock_now() < end);
        if (is_updated) mx_audio_device_update(audio, 0);
    }
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_near(mx_media_player_play_position(player), 0, 0);
    mx_audio_device_destroy(audio);
}

static void music_plays_without_updates(void **state) {
    check_streaming(false);
}

static void music_plays_without_threads(void **state) {
    setenv("MANX_NO_THREADS", "1", 1);
    check_streaming(true);
    unsetenv("MANX_NO_THREADS");
}

// The sanitizers would find the card's thread reading something that has been freed.
static void anything_may_be_destroyed_while_it_is_heard(void **state) {
    MxAudioDevice *audio = mx_audio_device_create(NULL);
    MxMediaPlayer *player = mx_audio_device_media_player(audio);
    MxRandom random = mx_random(1);
    int64_t live_count = 0;
    for (int round = 0; round < 100; round++) {
        MxAudioBus bus = mx_audio_bus_create(mx_audio_device_sound_bus(audio));
        MxSoundEffect effect = tone_effect(audio, 400, TENTH);
        MxSong song = tone_song(audio, 400, 22050, TENTH);
        MxSoundEffectInstance stream = mx_dynamic_sound_effect_instance_create(audio, NULL);
        mx_sound_effect_set_bus(effect, bus);
        for (int i = 0; i < 64; i++) assert_ok(mx_sound_effect_play_with(effect, 0.1f, (float)i / 64, 0));
        assert_ok(mx_dynamic_sound_effect_instance_submit_buffer(stream, tone(400, RATE, TENTH), TENTH));
        mx_sound_effect_instance_play(stream);
        assert_ok(mx_media_player_play(player, song));
        mx_clock_sleep(mx_random_int(&random, 0, 10) / 1000.0);
        mx_audio_bus_destroy(bus);
        mx_sound_effect_destroy(effect);
        mx_sound_effect_instance_destroy(stream);
        mx_song_destroy(song);
        if (round == 0) live_count = mx_memory_live_count();
    }
    assert_true(mx_memory_live_count() < live_count + 50); // only buses that were still sounding leave anything
    mx_audio_device_destroy(audio);
}

TEST_MAIN(cmocka_unit_test(music_plays_without_updates), cmocka_unit_test(music_plays_without_threads),
          cmocka_unit_test(anything_may_be_destroyed_while_it_is_heard))
