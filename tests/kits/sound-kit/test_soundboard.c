#include "audio/loopback.h"

#include <manx/content/content_manager.h>
#include <manx/sound.h>

static MxContentManager *content;
static MxSoundboard *board;

static void *get_audio(const char *name, void *user) {
    return audio;
}

static int close_board(void **state) {
    mx_soundboard_destroy(board);
    mx_content_destroy(content);
    return close_device(state);
}

static void open_board(float range) {
    mx_soundboard_destroy(board);
    mx_content_destroy(content);
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    mx_audio_device_set_pan_law(audio, MX_AUDIO_PAN_LAW_XNA);
    MxBytes file = tone_wav(1000, RATE, RATE / 2);
    test_write_bytes("sounds/high.wav", file.data, file.size);
    file = tone_wav(500, RATE, RATE / 2);
    test_write_bytes("sounds/low.wav", file.data, file.size);
    content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("."), .get_service = get_audio});
    board = mx_soundboard_create(content, &(MxSoundboardDesc){.folder = "sounds", .range = range});
    assert_ok(board);
}

static void the_loudest_request_plays_once(void **state) {
    open_board(0);
    assert_ok(mx_soundboard_play(board, "high", 0.2f));
    assert_ok(mx_soundboard_play_at(board, "high", mx_vec3(2, 0, 0), 1));
    assert_ok(mx_soundboard_play_at(board, "high", mx_vec3(-4, 0, 0), 1));
    assert_ok(mx_soundboard_play(board, "low", 0.4f));
    uint64_t allocations = mx_memory_allocation_count();
    assert_ok(mx_soundboard_play(board, "low", 0.1f));
    mx_soundboard_update(board);
    mx_soundboard_update(board);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_int_equal(mx_sound_effect_play_count(mx_soundboard_load(board, "high")), 1);
    listen();
    assert_near(level(RIGHT, 1000), 0.25, 0.005);
    assert_near(level(LEFT, 1000), 0, 0.005);
    assert_near(level(LEFT, 500), 0.2, 0.005);
}

static void a_range_fades_to_silence(void **state) {
    open_board(100);
    mx_soundboard_set_listener(board, (MxAudioListener){.forward = {1, 0, 0}, .up = {0, 0, 1}});
    mx_soundboard_play_at(board, "high", mx_vec3(0, 50, 0), 1);
    mx_soundboard_play_at(board, "low", mx_vec3(300, 0, 0), 1);
    mx_soundboard_update(board);
    listen();
    assert_near(level(LEFT, 1000), 0.125, 0.005);
    assert_true(level(RIGHT, 1000) < 0.06);
    assert_int_equal(mx_sound_effect_play_count(mx_soundboard_load(board, "low")), 0);
}

static void a_name_can_stand_for_the_games_own_sound(void **state) {
    open_board(0);
    MxSoundEffect own = mx_sound_effect_from_stream(audio, tone_wav(2000, RATE, RATE / 2), "own");
    assert_ok(mx_soundboard_set_sound(board, "high", own) && mx_soundboard_play(board, "high", 1));
    mx_soundboard_update(board);
    listen();
    assert_near(level(LEFT, 2000), 0.5, 0.005);
    mx_sound_effect_destroy(own);
    assert_false(mx_soundboard_set_sound(board, "high", own));
    assert_ok(mx_soundboard_play(board, "high", 1));
    mx_soundboard_update(board);
    listen();
    assert_near(level(LEFT, 1000), 0.5, 0.005);
}

static void music_starts_only_when_it_changes(void **state) {
    open_board(0);
    for (int i = 0; i < 3; i++) assert_ok(mx_soundboard_play_music(board, "low", 0));
    MxSong low = mx_media_queue_active_song(player);
    assert_int_equal(mx_song_play_count(low), 1);
    assert_ok(mx_soundboard_play_music(board, "high", 0.1f));
    assert_string_equal(mx_song_name(mx_media_queue_active_song(player)), "high");
    assert_false(mx_soundboard_play_music(board, "absent", 0));
    assert_ok(mx_soundboard_play_music(board, "", 0.1f));
    assert_int_equal(mx_media_player_state(player), MX_MEDIA_STATE_STOPPED);
}

static void failures_are_reported_and_unloading_is_survived(void **state) {
    open_board(0);
    assert_false(mx_soundboard_play(board, "absent", 1));
    assert_error_contains("sounds/absent");
    assert_null(mx_soundboard_create(content, &(MxSoundboardDesc){.pitch_spread = 2}));
    bool ok = false;
    for (int successes = 0; !ok; successes++) {
        mx_memory_fail_after(successes);
        MxSoundboard *other = mx_soundboard_create(content, NULL);
        ok = other && mx_soundboard_play(other, "sounds/high", 1);
        mx_memory_fail_after(-1);
        mx_soundboard_destroy(other);
    }
    mx_soundboard_play(board, "high", 1);
    mx_content_unload(content);
    mx_soundboard_update(board);
    assert_true(mx_sound_effect_is_valid(mx_soundboard_load(board, "high")));
}

TEST_MAIN_WITH(NULL, close_board, cmocka_unit_test(the_loudest_request_plays_once),
               cmocka_unit_test(a_range_fades_to_silence), cmocka_unit_test(a_name_can_stand_for_the_games_own_sound),
               cmocka_unit_test(music_starts_only_when_it_changes),
               cmocka_unit_test(failures_are_reported_and_unloading_is_survived))
