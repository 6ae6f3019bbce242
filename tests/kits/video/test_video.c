// clip.wmv is 34x26 at ten frames a second. For a second its top half is red and a 500 Hz tone plays, and for another
// it is blue with 1,000 Hz. Its bottom half is white. Its sound, WMA in mono at 16,000 Hz, has a level of 0.5.
#include "audio/loopback.h"

#include <manx/manx.h>
#include <manx/video.h>

enum {
    WIDTH = 34,
    HEIGHT = 26,
};

static MxGame *game;
static MxContentManager *content;
static MxVideoPlayer *video_player;
static MxBytes clip;

static void *get_audio(const char *name, void *user) {
    return audio;
}

static int set_up(void **state) {
    game = mx_game_create(&(MxGameDesc){.width = 16, .height = 16, .headless = true}, 0, NULL);
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    content = mx_content_create(&(MxContentDesc){test_temp_path("."), .get_service = get_audio});
    video_player = mx_video_player_create(mx_game_device(game), audio);
    assert_ok(mx_file_read(test_source_path("tests/kits/video/clip.wmv"), SIZE_MAX, &clip));
    test_write_bytes("clip.wmv", clip.data, clip.size);
    return !mx_wma_enable();
}

static int tear_down(void **state) {
    mx_video_player_destroy(video_player);
    mx_content_destroy(content);
    mx_game_destroy(game);
    mx_bytes_free(&clip);
    return close_device(state);
}

static void restart(void) {
    mx_video_player_stop(video_player);
    assert_ok(mx_video_player_play(video_player, mx_content_load_video(content, "clip")));
}

// Plays on by fiftieths of a second, and leaves the last tenth in `mix`.
static void run(int steps) {
    for (int left = steps; left > 0; left--) {
        mx_audio_device_render(audio, RATE / 50, mix + 2 * (RATE / 50) * (left > 5 ? 0 : 5 - left));
        mx_audio_device_update(audio, 0.02f);
        mx_video_player_update(video_player, 0.02f);
    }
}

static void assert_shows(MxColor top) {
    MxColor pixels[WIDTH * HEIGHT];
    assert_ok(mx_texture_get_data(mx_video_player_get_texture(video_player), pixels, sizeof pixels));
    MxColor top_right = pixels[WIDTH - 1], bottom_right = pixels[WIDTH * HEIGHT - 1];
    assert_near(top_right.r, top.r, 12);
    assert_near(top_right.b, top.b, 12);
    assert_near(bottom_right.g, 255, 12);
    assert_int_equal(bottom_right.a, 255);
}

static void picture_and_sound_change_together(void **state) {
    restart();
    assert_shows(MX_COLOR_RED);
    run(48);
    assert_shows(MX_COLOR_RED);
    assert_near(level(LEFT, 500), 0.5, 0.03);
    run(9);
    assert_shows(MX_COLOR_BLUE);
    assert_near(level(RIGHT, 1000), 0.5, 0.03);
    run(50);
    assert_int_equal(mx_video_player_state(video_player), MX_MEDIA_STATE_STOPPED);
    assert_shows(MX_COLOR_BLUE);
}

static void sound_comes_back_into_step(void **state) {
    restart();
    mx_video_player_update(video_player, 0.5f); // as if the sound card had stalled
    run(32);
    assert_near(level(LEFT, 1000), 0.5, 0.03);
    restart();
    render(RATE / 4); // as if the game had
    run(47);
    assert_near(level(LEFT, 500), 0.5, 0.03);
}

static void it_pauses_mutes_and_loops(void **state) {
    restart();
    mx_content_unload(content);
    run(10);
    mx_video_player_pause(video_player);
    run(100);
    assert_near(mx_video_player_play_position(video_player), 0.2, 1e-5);
    assert_near(level(LEFT, 500), 0, 1e-6);
    assert_ok(mx_video_player_play(video_player, mx_video_player_video(video_player)));
    mx_video_player_set_muted(video_player, true);
    run(10);
    assert_near(level(LEFT, 500), 0, 1e-6);
    mx_video_player_set_muted(video_player, false);
    mx_video_player_set_volume(video_player, 0.5f);
    mx_video_player_set_looped(video_player, true);
    run(50);
    assert_shows(MX_COLOR_BLUE);
    run(55);
    assert_shows(MX_COLOR_RED);
    assert_near(level(LEFT, 500), 0.25, 0.02);
    mx_video_player_stop(video_player);
}

static const char *write_xnb(void) {
    static const char body[] = "\3\x2BMicrosoft.Xna.Framework.Content.VideoReader\0\0\0\0"
                               "\x2CMicrosoft.Xna.Framework.Content.StringReader\0\0\0\0"
                               "\x2BMicrosoft.Xna.Framework.Content.Int32Reader\0\0\0\0"
                               "\0\1\2\10CLIP.wmv\3\0\0\0\0\3\0\0\0\0\3\0\0\0\0\3\0\0\0\0\3\1\0\0";
    char file[10 + sizeof body] = "XNBw\5";
    file[6] = (char)sizeof file;
    memcpy(file + 10, body, sizeof body);
    return test_write_bytes("built.xnb", file, sizeof file);
}

static void an_xnb_names_its_video(void **state) {
    const char *path = write_xnb();
    MxVideoInfo info = mx_video_info(mx_content_load_video(content, "built"));
    assert_int_equal(info.soundtrack_type, MX_VIDEO_SOUNDTRACK_TYPE_DIALOG);
    assert_int_equal(info.frame_count, 20);
    assert_near(info.frames_per_second, 10, 0.5);
    assert_int_equal(TEST_RUN("manx", "check", path).status, 0);
    assert_int_equal(TEST_RUN("manx", "render", path, "out.png", "--time", "1.5").status, 0);
    assert_true(test_count_pixels(test_read_png(test_temp_path("out.png")), 0x0000FFFF, 12) > WIDTH * HEIGHT / 3);
}

static void wma_serves_as_an_effect_and_a_song(void **state) {
    MxSoundData data;
    assert_ok(mx_sound_decode(clip, NULL, &data));
    assert_near((double)data.frame_count / data.sample_rate, 2, 0.07);
    MxSoundReader *reader = mx_sound_reader_create(clip, NULL);
    int16_t samples[100];
    for (int frame = 20001; frame > 0; frame -= 15000) {
        assert_ok(mx_sound_reader_seek(reader, frame));
        assert_int_equal(mx_sound_reader_read(reader, 100, samples), 100);
        assert_memory_equal(samples, data.samples + frame, sizeof samples);
    }
    mx_sound_reader_destroy(reader);
    mx_sound_data_free(&data);
    assert_ok(
        mx_media_player_play(player, mx_song_from_file(audio, test_write_bytes("song.wma", clip.data, clip.size))));
    listen();
    assert_near(level(LEFT, 500), 0.5, 0.03);
    mx_media_player_stop(player);
}

static bool load_and_play(MxBytes file) {
    MxVideo *video = mx_content_load_memory(content, &MX_ASSET_VIDEO, "broken.wmv", file, NULL).pointer;
    MxVideoPlayer *other = video ? mx_video_player_create(mx_game_device(game), audio) : NULL;
    bool ok = other && mx_video_player_play(other, video);
    if (ok) mx_video_player_update(other, 1.5f);
    ok = ok && mx_video_player_get_texture(other).id;
    ok = ok && mx_content_load_memory(content, &MX_ASSET_SOUND_EFFECT, "broken.wma", file, NULL).id;
    mx_video_player_destroy(other);
    mx_content_unload(content);
    return ok;
}

static void damage_and_failed_allocations_are_survived(void **state) {
    MxRandom random = mx_random(1);
    for (int round = 0; round < 60; round++) {
        size_t size = round % 3 ? clip.size : clip.size * round / 60;
        uint8_t *copy = memcpy(mx_alloc(size, 1), clip.data, size);
        for (int i = 0; round % 3 && i < 8; i++)
            copy[mx_random_int(&random, 0, round % 3 == 1 ? 800 : (int)size)] ^= 0x55;
        mx_error_clear();
        if (!load_and_play(mx_bytes(copy, size))) assert_error_contains("broken.wm");
        mx_free(copy);
    }
    uint64_t before = mx_memory_allocation_count();
    assert_ok(load_and_play(clip));
    for (int64_t successes = (int64_t)(mx_memory_allocation_count() - before); successes >= 0; successes--) {
        mx_memory_fail_after(successes);
        bool ok = load_and_play(clip);
        mx_memory_fail_after(-1);
        if (!ok) assert_error_contains("out of memory");
    }
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(picture_and_sound_change_together),
               cmocka_unit_test(sound_comes_back_into_step), cmocka_unit_test(it_pauses_mutes_and_loops),
               cmocka_unit_test(an_xnb_names_its_video), cmocka_unit_test(wma_serves_as_an_effect_and_a_song),
               cmocka_unit_test(damage_and_failed_allocations_are_survived))
