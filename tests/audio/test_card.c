// A sound card that is missing, working or lost. OpenAL Soft's wave writer stands in for it, playing into a file.
#include "tones.h"

#include <manx/platform/clock.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

static int use_wave_writer(void **state) {
    const char *settings = test_format("[wave]\nfile=%s\n", test_temp_path("card/out.wav"));
    return setenv("ALSOFT_CONF", test_write_text("openal.conf", settings), 1) | setenv("ALSOFT_DRIVERS", "wave", 1);
}

static void with_no_card_the_game_goes_on(void **state) {
    MxAudioDevice *audio = mx_audio_device_create(NULL); // the writer's folder is not there yet
    assert_ok(audio);
    assert_int_equal(mx_audio_device_mode(audio), MX_AUDIO_MODE_NONE);
    assert_contains(test_log(), "without sound");
    assert_ok(mx_sound_effect_play(tone_effect(audio, 400, TENTH)));
    mx_audio_device_destroy(audio);
}

static void music_plays_without_updates_and_survives_the_card(void **state) {
    assert_ok(mx_directory_create(test_temp_path("card")));
    MxAudioDevice *audio = mx_audio_device_create(NULL);
    assert_int_equal(mx_audio_device_mode(audio), MX_AUDIO_MODE_SOUND_CARD);
    MxMediaPlayer *player = mx_audio_device_media_player(audio);
    MxBytes wav = tone_wav(400, 24000, RATE);
    mx_media_player_set_repeating(player, true);
    assert_ok(mx_media_player_play(player, mx_song_from_file(audio, test_write_bytes("é.wav", wav.data, wav.size))));
    MxSoundEffectInstance beep = mx_sound_effect_create_instance(tone_effect(audio, 400, RATE));
    mx_sound_effect_instance_play(beep);
    while (mx_media_player_heard_position(player) < 1.5) mx_clock_sleep(0.01); // beyond the first buffers
    assert_near(mx_media_player_play_position(player), 0, 0);

    // A failed write makes the writer report that it is disconnected.
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, limit.rlim_max});
    for (; mx_audio_device_mode(audio) != MX_AUDIO_MODE_NONE; mx_clock_sleep(0.01)) mx_audio_device_update(audio, 0);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_contains(test_log(), "has gone");
    mx_audio_device_update(audio, 2.5f);
    assert_near(mx_media_player_play_position(player), 0.5, 1e-5);
    assert_int_equal(mx_sound_effect_instance_state(beep), MX_SOUND_STATE_STOPPED);
    assert_ok(mx_sound_effect_play(tone_effect(audio, 400, TENTH)));
    mx_audio_device_destroy(audio);
}

TEST_MAIN_WITH(use_wave_writer, NULL, cmocka_unit_test(with_no_card_the_game_goes_on),
               cmocka_unit_test(music_plays_without_updates_and_survives_the_card))
