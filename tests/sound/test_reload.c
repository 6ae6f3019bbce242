// Hot reload of sound effects and songs.
#include "audio/loopback.h"

#include <manx/content/content_manager.h>
#include <manx/content/sound_asset.h>

static void *get_audio(const char *name, void *user) {
    return audio;
}

// Each edit has another length, so it is noticed however coarse the file system's clock is.
static void write_tone(double frequency, int frames) {
    MxBytes file = tone_wav(frequency, RATE, frames);
    test_write_bytes("tone.wav", file.data, file.size);
}

static MxContentManager *open_content(void) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    mx_audio_device_set_pan_law(audio, MX_AUDIO_PAN_LAW_XNA);
    write_tone(1000, RATE);
    return mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("."), .get_service = get_audio});
}

static void assert_only_the_edit_is_heard(MxContentManager *content) {
    listen();
    assert_near(level(LEFT, 1000), 0.5, 0.01);
    write_tone(500, RATE / 2);
    assert_int_equal(mx_content_reload_changed(content), 1);
    mx_audio_device_update(audio, 0);
    listen();
    assert_near(level(LEFT, 500), 0.5, 0.01);
    assert_near(level(LEFT, 1000), 0, 0.001);
    test_write_text("tone.wav", "half saved");
    assert_int_equal(mx_content_reload_changed(content), 0);
    listen();
    assert_near(level(LEFT, 500), 0.5, 0.01);
}

static void a_looping_effect_takes_the_new_samples(void **state) {
    MxContentManager *content = open_content();
    MxSoundEffect effect = mx_content_load_sound_effect(content, "tone");
    loop_of(effect);
    mx_audio_device_update(audio, 0.9f);
    assert_only_the_edit_is_heard(content);
    assert_near(mx_sound_effect_duration(effect), 0.5, 1e-6);
    assert_false(mx_sound_effect_replace(effect, effect));
    mx_content_destroy(content);
}

static void a_song_carries_on_from_the_same_time(void **state) {
    MxContentManager *content = open_content();
    MxSong song = mx_content_load_song(content, "tone");
    mx_media_player_play(player, song);
    mx_audio_device_update(audio, 0.125f);
    assert_only_the_edit_is_heard(content);
    assert_near(mx_song_duration(song), 0.5, 1e-6);
    assert_near(mx_media_player_play_position(player), 0.125, 1e-6);
    assert_int_equal(mx_media_queue_active_song(player).id, song.id);
    mx_content_destroy(content);
}

TEST_MAIN_WITH(NULL, close_device, cmocka_unit_test(a_looping_effect_takes_the_new_samples),
               cmocka_unit_test(a_song_carries_on_from_the_same_time))
