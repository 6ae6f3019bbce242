// The whole game, through its command line and ordinary input.
#include <stdlib.h>
#include <string.h>

#include "golden/playthrough.h"
#include "legend.h"
#include "support/test.h"

#define NEW_GAME "1 key Enter down\n2 key Enter up\n"

static const char *write_level(const char *rows) {
    return test_write_text("own.level", test_format("%s%s", LEGEND, rows));
}

// Taps each of the keys in turn, two Updates each, from Update `first`.
static const char *taps(int first, const char *keys) {
    const char *script = "";
    for (MxText rest = mx_text(keys), key; mx_text_next_word(&rest, &key); first += 2) {
        script = test_format("%s%d key %.*s down\n%d key %.*s up\n", script, first, MX_TEXT_ARGS(key), first + 1,
                             MX_TEXT_ARGS(key));
    }
    return script;
}

static void use_storage(const char *name) {
    setenv("MANX_STORAGE_DIR", test_temp_path(name), 1);
}

static int forget_storage(void **state) {
    return unsetenv("MANX_STORAGE_DIR");
}

static void assert_state(TestPlay play, const char *outcome, const char *screen) {
    assert_string_equal(test_json_string(play.state, "outcome"), outcome);
    assert_string_equal(test_json_string(play.state, "screen"), screen);
}

static void the_playthrough_wins_and_saves_progress(void **state) {
    use_storage("won");
    TestPlay play =
        TEST_PLAY(read_playthrough("games/fps/playthrough.input"), "manx-fps", "--size", "320x240", "--sync-test", "2");
    assert_state(play, "won", "victory");
    assert_state_is(play.state, "games/fps/playthrough.json");
    assert_string_equal(test_json_string(play.state, "level"), "Reactor Core");
    assert_string_equal(play.run.errors, "");

    play = TEST_PLAY(NEW_GAME "5 end\n", "manx-fps", "--size", "320x240"); // the first item is now Continue
    assert_state(play, "playing", "play");
    assert_string_equal(test_json_string(play.state, "level"), "Reactor Core");
}

// The state after a script, with nothing drawn.
static json_t *simulate(const char *script, const char *level) {
    const char *path = test_temp_path("simulated.json");
    TestRun run = TEST_RUN("manx-fps", "--headless", "--no-draw", "--input", test_write_text("simulated.input", script),
                           "--state", path, level);
    assert_int_equal(run.status, 0);
    return test_read_json(path);
}

static void a_rewind_from_the_last_level_returns_to_the_first(void **state) {
    const char *script = read_playthrough("games/fps/playthrough.input");
    TestPlay rewound = TEST_PLAY(rewind_at_end(script, 700), "manx-fps", "--size", "160x120");
    const char *start = test_format("%.*s\n701 end\n", (int)(strstr(script, "\n700 ") - script), script);
    TestPlay straight = TEST_PLAY(start, "manx-fps", "--size", "160x120");
    assert_string_equal(test_json_string(rewound.state, "level"), "Landing Dock");
    assert_true(json_equal(rewound.state, straight.state));
    assert_int_equal(test_count_differences(rewound.picture, straight.picture, 0), 0);
}

static void the_start_is_safe_and_teaches_in_turn(void **state) {
    json_t *end = simulate(NEW_GAME "3600 end\n", NULL);
    assert_near(test_json_number(end, "health"), 100, 0);
    assert_string_equal(test_json_string(end, "lesson"), "look");

    const char *level = test_write_text("safe.level", "safe 8\n" LEGEND ".@. . . .s. .D. .X");
    const char *const steps[][2] = {{"1 mouse move 300 0\n2 mouse move -300 0\n", "move"},
                                    {"5 key W down\n50 key W up\n", "fire"},
                                    {"60 mouse move 0 130\n61 mouse left down\n200 mouse left up\n", "door"},
                                    {"210 key W down\n290 key W up\n", "map"}};
    const char *script = "";
    for (int i = 0; i < MX_COUNT_OF(steps); i++) {
        script = test_format("%s%s", script, steps[i][0]);
        assert_string_equal(test_json_string(simulate(test_format("%s320 end\n", script), level), "lesson"),
                            steps[i][1]);
    }
}

static void a_player_who_loses_can_try_again(void **state) {
    const char *level = write_level(".X.@. .s.s");
    assert_state(TEST_PLAY("900 end\n", "manx-fps", level), "lost", "death");
    TestPlay play = TEST_PLAY("900 key Enter down\n905 end\n", "manx-fps", level);
    assert_state(play, "playing", "play");
    assert_near(test_json_number(play.state, "health"), 100, 0);
}

static void the_title_sets_the_skill_and_a_save_keeps_it(void **state) {
    json_t *end = simulate(test_format("%s20 end\n", taps(1, "Down Left Up Enter")), NULL);
    assert_string_equal(test_json_string(end, "screen"), "play");
    assert_string_equal(test_json_string(end, "difficulty"), "Easy");

    const char *const saves[][2] = {{"1", "Normal"}, {"2", "Hard"}};
    use_storage("skill");
    for (int i = 0; i < MX_COUNT_OF(saves); i++) {
        const char *sample = test_format("tests/games/fps/progress-version-%s.json", saves[i][0]);
        test_write_text("skill/saves/progress.json", test_read_text(test_source_path(sample)));
        end = simulate(NEW_GAME "5 end\n", NULL);
        assert_string_equal(test_json_string(end, "level"), "Foundry");
        assert_string_equal(test_json_string(end, "difficulty"), saves[i][1]);
    }
}

// The film keeps the last menu from being closed by a key that was meant for the game.
static void the_ending_plays_before_the_score_and_can_be_skipped(void **state) {
    const char *level = test_write_text("last.level", "thing Y prop model shuttle role ship\n" LEGEND ".@.Xo o oYo ");
    const struct {
        const char *keys, *screen;
        int first;
    } cases[] = {{"Enter Enter", "victory", 60},
                 {"Enter", "victory", 300},
                 {"Enter Enter", "title", 300},
                 {"Enter", "title", 1100}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        json_t *end = simulate(test_format("1 key W down\n%s1110 end\n", taps(cases[i].first, cases[i].keys)), level);
        assert_string_equal(test_json_string(end, "screen"), cases[i].screen);
    }
}

static void the_bot_wins_a_level_or_says_why_not(void **state) {
    assert_int_equal(TEST_RUN("fps-bot", "--headless", "--no-draw", write_level(".r.@. .R. .s.X")).status, 0);
    TestRun run = TEST_RUN("fps-bot", "--headless", "--no-draw", write_level(".@. .R.X"));
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "the bot is stuck");
}

static void pausing_or_losing_focus_stops_the_world(void **state) {
    const char *level = write_level(".X.@. . .s");
    TestPlay play = TEST_PLAY("1 pad 0 Start down\n600 end\n", "manx-fps", level);
    assert_state(play, "playing", "pause");
    play = TEST_PLAY("1 focus lost\n600 end\n", "manx-fps", level);
    assert_state(play, "playing", "pause");
    assert_near(test_json_number(play.state, "health"), 100, 0);
    play = TEST_PLAY(test_format("%s300 end\n", taps(1, "Escape Escape")), "manx-fps", level);
    assert_state(play, "playing", "play");
    assert_true(test_json_number(play.state, "health") < 100);
}

static void a_pad_walks_looks_and_fires(void **state) {
    TestPlay play = TEST_PLAY("1 pad 0 LeftY 1\n1 pad 0 RightTrigger 1\n60 pad 0 RightX 1\n70 end\n", "manx-fps",
                              write_level(".X.@. . . . . "));
    assert_true(test_json_element(play.state, "position", 0) > 8);
    assert_true(test_json_number(play.state, "yaw") > 2);
    assert_true(test_json_number(play.state, "ammo") < 90);
}

// Forward is I, the sensitivity 1.5, and the mouse inverted.
static void assert_options_changed(const char *level) {
    TestPlay play = TEST_PLAY("1 key I down\n60 mouse move 100 50\n61 end\n", "manx-fps", level);
    assert_true(test_json_element(play.state, "position", 0) > 7);
    assert_near(test_json_number(play.state, "yaw"), 1.5708 + 0.3, 0.001);
    assert_near(test_json_number(play.state, "pitch"), -0.15, 0.001);
}

static void options_take_effect_and_are_kept(void **state) {
    use_storage("options");
    const char *level = write_level(".X.@. . . . . ");
    // Pause, Options: sensitivity up five steps, invert; then Controls: Forward becomes I.
    const char *script = taps(1, "Escape Down Enter Right Right Right Right Right Down Enter "
                                 "Up Up Up Enter Enter I Escape Escape");
    assert_state(TEST_PLAY(test_format("%s60 end\n", script), "manx-fps", level), "playing", "pause");
    assert_options_changed(level);

    use_storage("sample");
    for (int version = 1; version <= 2; version++) {
        const char *sample = test_source_path(test_format("tests/games/fps/settings-version-%d.json", version));
        test_write_text("sample/saves/settings.json", test_read_text(sample));
        assert_options_changed(level);
    }
}

static void a_save_of_the_first_version_loads_and_a_damaged_one_is_reported(void **state) {
    use_storage("kept");
    const char *save = test_read_text(test_source_path("tests/games/fps/progress-version-1.json"));
    test_write_text("kept/saves/progress.json", save);
    TestPlay play = TEST_PLAY(NEW_GAME "5 end\n", "manx-fps", "--size", "320x240");
    assert_string_equal(test_json_string(play.state, "level"), "Foundry");
    assert_string_equal(test_json_string(play.state, "weapon"), "scattergun");

    const char *path = test_write_bytes("kept/saves/progress.json", save, strlen(save) / 2);
    play = TEST_PLAY(NEW_GAME "5 end\n", "manx-fps", "--size", "320x240");
    assert_string_equal(test_json_string(play.state, "level"), "Landing Dock");
    assert_contains(play.run.errors, "progress.json");
    assert_int_equal(strlen(test_read_text(path)), strlen(save) / 2);
}

static void a_bad_level_ends_with_one_line(void **state) {
    test_write_text("bad.level", "title Bad\narea ! ground nothing wall deck\n" LEGEND ".@.X");
    TestRun run = TEST_RUN("manx-fps", "--headless", "--frames", "1", "bad.level");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "bad.level:2: ");
    assert_contains(run.errors, "nothing");
    assert_ptr_equal(strchr(run.errors, '\n'), run.errors + strlen(run.errors) - 1);
    test_write_text("bad.level", "\n\nmusic silence\n" LEGEND ".@.X");
    run = TEST_RUN("manx-fps", "--headless", "--frames", "1", "--state", "state.json", "bad.level");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "bad.level:3: ");
    assert_int_equal(TEST_RUN("manx-fps", "--nonsense").status, 2);
}

// The pixels of a colour within a square of `side` in one corner.
static int count_in_corner(TestPicture picture, bool is_right, bool is_low, int side, uint32_t rgba) {
    int count = 0;
    for (int i = 0; i < side * side; i++) {
        int x = is_right ? picture.width - 1 - i % side : i % side,
            y = is_low ? picture.height - 1 - i / side : i / side;
        count += test_pixel(picture, x, y) == rgba;
    }
    return count;
}

static void the_hud_follows_the_window(void **state) {
    const uint32_t enemy = 0xFF503CFF, arrow = 0xFFFFFFFF, health = 0x6EE1FFFF, ammo = 0x59D9FFFF,
                   crosshair = 0xEBF4FAFF;
    const int sizes[][2] = {{1280, 600}, {480, 800}};
    for (int i = 0; i < MX_COUNT_OF(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1], side = i ? 130 : 200;
        TestPicture picture = TEST_PLAY(test_format("2 resize %d %d\n4 end\n", width, height), "manx-fps",
                                        write_level(i ? ".X.@. " : ".X.@. \n####\n####\n####\n####\n####\n.W"))
                                  .picture;
        assert_int_equal(picture.width, width);
        assert_true(count_in_corner(picture, true, false, side, arrow) > 5);
        assert_int_equal(count_in_corner(picture, true, false, side, enemy) > 5, i == 0);
        assert_true(count_in_corner(picture, false, true, side, health) > 100);
        assert_true(count_in_corner(picture, false, true, 2 * side, ammo) > 50);
        assert_int_equal(count_in_corner(picture, true, true, side, ammo), 0); // the weapon's corner
        assert_int_equal(test_pixel(picture, width / 2 - 1, height / 2 + (i ? 5 : 8)), crosshair);
    }
}

static void a_frame_of_a_fight_allocates_nothing(void **state) {
    const char *script = test_write_text("fight.input", "1 mouse left down\n45 end\n");
    TestRun run = TEST_RUN("manx-fps", "--headless", "--size", "160x120", "--stats", "--input", script,
                           write_level(".X.@. . .W.d.s"));
    assert_int_equal(run.status, 0);
    assert_near(test_json_number(test_parse_json(run.output), "allocations_last_frame"), 0, 0);
}

static void no_level_or_match_compiles_a_shader(void **state) {
    json_t *end = play_without_pauses(read_playthrough("games/fps/playthrough.input"), "manx-fps", "160x120", 300);
    assert_string_equal(test_json_string(end, "outcome"), "won");
    end = play_without_pauses(test_format("%s400 end\n", taps(1, "M Enter")), "manx-fps", "160x120", 50);
    assert_string_equal(test_json_string(end, "level"), "The Ring");
}

#define TEST(name) cmocka_unit_test_teardown(name, forget_storage)

TEST_MAIN(TEST(the_playthrough_wins_and_saves_progress), TEST(a_rewind_from_the_last_level_returns_to_the_first),
          TEST(no_level_or_match_compiles_a_shader), TEST(the_start_is_safe_and_teaches_in_turn),
          TEST(a_player_who_loses_can_try_again), TEST(the_title_sets_the_skill_and_a_save_keeps_it),
          TEST(the_ending_plays_before_the_score_and_can_be_skipped), TEST(the_bot_wins_a_level_or_says_why_not),
          TEST(pausing_or_losing_focus_stops_the_world), TEST(a_pad_walks_looks_and_fires),
          TEST(options_take_effect_and_are_kept), TEST(a_save_of_the_first_version_loads_and_a_damaged_one_is_reported),
          TEST(a_bad_level_ends_with_one_line), TEST(the_hud_follows_the_window),
          TEST(a_frame_of_a_fight_allocates_nothing))
