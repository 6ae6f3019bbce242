#include "golden/playthrough.h"
#include "support/test.h"

#include "play.h"

#include <stdlib.h>
#include <string.h>

#define STEP (1.0f / 60)
#define SAMPLES "tests/games/retro-game/"
#define SMALL "--size", "400x300"

static const char *temple(void) {
    return test_source_path("games/retro/content/temple.wad");
}

static Play *start(const char *map) {
    MxWad *wad = mx_wad_load((const char *[]){temple()}, 1);
    Play *play = play_create(wad, NULL, map, false, 0);
    mx_wad_destroy(wad);
    assert_ok(play);
    return play;
}

static void hold(Play *play, Intent intent, float seconds) {
    for (int i = (int)(seconds / STEP); i > 0; i--) assert_ok(play_update(play, &intent, STEP));
}

static void put(Play *play, MxVec2 place, float degrees) {
    mx_retro_actor_set_position(play->world, play->player, mx_vec3_from_vec2(place, -1000));
    play_player(play)->angle = mx_to_radians(degrees);
}

static const char *taps(const char *keys) {
    const char *script = "";
    MxText rest = mx_text(keys), key;
    for (int i = 0; mx_text_next_word(&rest, &key); i += 2)
        script =
            test_format("%s%d key %.*s down\n%d key %.*s up\n", script, i, MX_TEXT_ARGS(key), i + 1, MX_TEXT_ARGS(key));
    return script;
}

static void the_playthrough_wins_and_its_save_continues(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("won"), 1);
    // That nothing is logged shows that no level needed repair, and that no picture is missing.
    json_t *end = play_without_pauses(read_playthrough("games/retro/playthrough.input"), "manx-retro", "640x360", 200);
    assert_string_equal(test_json_string(end, "outcome"), "won");
    assert_string_equal(test_json_string(end, "screen"), "ending");
    assert_state_is(end, "games/retro/playthrough.json");
    assert_string_equal(test_json_string(TEST_PLAY(taps("Enter"), "manx-retro", SMALL).state, "map"), "SUMMIT");
    unsetenv("MANX_STORAGE_DIR");
}

static void the_playthrough_has_no_hidden_state_and_rewinds(void **state) {
    json_t *early = TEST_PLAY(rewind_at_end(read_playthrough("games/retro/playthrough.input"), 100), "manx-retro",
                              "--sync-test", "1")
                        .state;
    assert_string_equal(test_json_string(early, "map"), "TEMPLE");
    assert_string_equal(test_json_string(early, "outcome"), "playing");
}

static void every_level_starts_in_safety(void **state) {
    for (int i = 0; i < CHAPTER_COUNT; i++) {
        Play *play = start(CHAPTERS[i].map);
        uint64_t allocations = mx_memory_allocation_count();
        hold(play, (Intent){0}, 5);
        hold(play, (Intent){.move = {0, 1}, .fires = true}, 20);
        MxRetroLineType door;
        assert_true(play_find_usable(play, &door) && door.trigger == MX_RETRO_TRIGGER_DOOR);
        assert_int_equal(door.keys, i == 0 ? MX_RETRO_KEY_BLUE : 0);
        assert_true(play->health == MAX_HEALTH && mx_memory_allocation_count() == allocations);
        for (int k = 0; k < play->level->thing_count; k++)
            assert_true(mx_retro_level_contains(play->level, play->level->things[k].position));
        play_destroy(play);
    }
}

static void every_secret_can_be_entered(void **state) {
    static const struct {
        const char *map;
        MxVec2 place;
        float degrees;
        int secrets;
    } DOORS[] = {{"TEMPLE", {1480, 392}, 0, 1},
                 {"VAULTS", {-288, 870}, 90, 2},
                 {"VAULTS", {-1016, 450}, 90, 2},
                 {"SUMMIT", {-688, 724}, 90, 1}};
    for (int i = 0; i < MX_COUNT_OF(DOORS); i++) {
        Play *play = start(DOORS[i].map);
        put(play, DOORS[i].place, DOORS[i].degrees);
        MxRetroLineType door;
        assert_false(play_find_usable(play, &door));
        hold(play, (Intent){.move = {0, 1}, .uses = true}, 2);
        assert_true(play->secrets_found == 1 && play_tally(play).secrets == DOORS[i].secrets);
        play_destroy(play);
    }
}

static void locks_and_the_lamps_shield_hold(void **state) {
    Play *play = start("TEMPLE");
    put(play, mx_vec2(0, 826), 90);
    hold(play, (Intent){.move = {0, 1}, .uses = true}, 2);
    assert_string_equal(play->message, "This needs the blue key");
    assert_true(play_player(play)->position.y < 848);
    play_destroy(play);

    play = start("SUMMIT");
    put(play, mx_vec2(-220, 1664), 0);
    hold(play, (Intent){.move = {0, 1}, .uses = true}, 8);
    assert_int_equal(play->outcome, OUTCOME_PLAYING);
    play_act_on_tag(play, 38, TAG_SHIELD); // as the colossus does when it falls
    hold(play, (Intent){.move = {0, 1}, .uses = true}, 8);
    assert_int_equal(play->outcome, OUTCOME_WON);
    play_destroy(play);
}

static void a_fall_leads_back_to_the_levels_start(void **state) {
    // Through the first door, and then standing still in the garden.
    const char *script = "0 key W down\n70 key E down\n71 key E up\n200 key W up\n";
    TestPlay fallen = TEST_PLAY(test_format("%s1500 end\n", script), "manx-retro", "--map", "summit", SMALL);
    assert_string_equal(test_json_string(fallen.state, "outcome"), "lost");
    assert_string_equal(test_json_string(fallen.state, "screen"), "fallen");
    TestPlay again =
        TEST_PLAY(test_format("%s1500 key Enter down\n1502 end\n", script), "manx-retro", "--map", "summit", SMALL);
    assert_true(test_json_number(again.state, "health") == MAX_HEALTH &&
                test_json_element(again.state, "position", 1) == -304);
}

static void a_save_and_settings_of_the_first_version_load(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("first"), 1);
    test_write_text("first/saves/progress.json", test_read_text(test_source_path(SAMPLES "progress-version-1.json")));
    test_write_text("first/saves/settings.json", test_read_text(test_source_path(SAMPLES "settings-version-1.json")));
    // The settings put walking forward on I, and the sensitivity at 1.2.
    const char *script = test_format("%s4 key I down\n14 mouse move 100 0\n15 end\n", taps("Enter"));
    json_t *loaded = TEST_PLAY(script, "manx-retro", SMALL).state;
    assert_string_equal(test_json_string(loaded, "map"), "VAULTS");
    assert_int_equal(test_json_number(loaded, "charges"), 30);
    assert_true(test_json_element(loaded, "position", 1) > -330);
    assert_near(test_json_number(loaded, "angle"), 90 - 1.2 * 14.324, 0.01);

    test_write_text("first/saves/progress.json", "{\"manx_save\":1,");
    assert_string_equal(test_json_string(TEST_PLAY(taps("Enter"), "manx-retro", SMALL).state, "map"), "TEMPLE");
    unsetenv("MANX_STORAGE_DIR");
}

static void it_starts_behind_its_title_and_walking_begins_it(void **state) {
    TestPlay title = TEST_PLAY("5 end\n", "manx-retro", SMALL);
    assert_string_equal(test_json_string(title.state, "map"), "TEMPLE");
    assert_true(json_is_true(json_object_get(title.state, "in_menu")));
    assert_string_equal(title.run.errors, "");
    TestPlay walk =
        TEST_PLAY("0 key W down\n60 key W up\n90 mouse move 628 0\n91 mouse left down\n99 end\n", "manx-retro", SMALL);
    assert_near(test_json_element(walk.state, "position", 1), -144 + 230, 2);
    assert_near(test_json_number(walk.state, "angle"), 0.05, 0.05);
    assert_near(test_json_number(walk.state, "undrawn_pixels"), 0, 0);
    assert_near(test_json_number(walk.state, "charges"), 23, 0);
}

static void a_tiny_window_is_no_error(void **state) {
    assert_string_equal(TEST_PLAY("2 end\n", "manx-retro", "--map", "temple", "--size", "64x64").run.errors, "");
}

// The player's arrow is white.
static void tab_cycles_the_three_views(void **state) {
    const char *script = "0 key Left down\n20 key Left up\n";
    static const char *const views[] = {"world", "player", "first-person"};
    for (int i = 0; i < 3; i++) {
        script = test_format("%s%d key Tab down\n%d key Tab up\n", script, 30 + 2 * i, 31 + 2 * i);
        TestPlay play = TEST_PLAY(test_format("%s40 end\n", script), "manx-retro", "--wad", temple(), SMALL);
        assert_string_equal(test_json_string(play.state, "view"), views[i]);
        assert_int_equal(test_pixel(play.picture, 200, 147) == 0xFFFFFFFF, i == 1);
        assert_int_equal(test_count_pixels(play.picture, 0x100E1EFF, 0) > 100000, i < 2);
    }
}

static void bad_arguments_and_files_are_reported(void **state) {
    assert_int_equal(TEST_RUN("manx-retro", "--headless", "--wad").status, 2);
    TestRun run = TEST_RUN("manx-retro", "--headless", "--wad", temple(), "--wad", test_write_text("a.wad", "hello"));
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "a.wad: not a WAD file");
}

static void freedoom_is_offered_and_explored(void **state) {
    char *found = mx_wad_find_installed("freedoom1.wad");
    if (!found) skip();
    const char *path = test_format("%s", found);
    mx_free(found);
    TestPlay play = TEST_PLAY("1 key Down down\n2 key Down up\n3 key Enter down\n9 end\n", "manx-retro", SMALL);
    assert_string_equal(test_json_string(play.state, "map"), "E1M1");
    play = TEST_PLAY("2 end\n", "manx-retro", "--wad", path, "--map", "e1m4", SMALL);
    assert_string_equal(test_json_string(play.state, "map"), "E1M4");
    assert_near(test_json_element(play.state, "position", 0), 896, 0);
    assert_near(test_json_number(play.state, "angle"), 90, 0);
    assert_near(test_json_number(play.state, "undrawn_pixels"), 0, 0);
}

// Two maps of one room with Doom's textures, in which the north wall is an exit switch.
static const char *write_pwad(void) {
    static const char text[] = "thing { x = 64; y = 64; angle = 90; type = 1; }"
                               "vertex { x = 0; y = 0; } vertex { x = 0; y = 100; } vertex { x = 200; y = 100; }"
                               "linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 2; v2 = 0; sidefront = 0; }"
                               "linedef { v1 = 1; v2 = 2; sidefront = 0; special = 11; }"
                               "sidedef { sector = 0; texturemiddle = \"STARTAN3\"; }"
                               "sector { heightceiling = 96; texturefloor = \"FLAT1\"; textureceiling = \"FLAT1\"; }";
    struct {
        char magic[4];
        int32_t count, directory;
        struct {
            int32_t position, size;
            char name[8];
        } lumps[4];
        char text[sizeof text];
    } wad = {"PWAD",
             4,
             12,
             {{0, 0, "MAP05"}, {76, sizeof text, "TEXTMAP"}, {0, 0, "MAP06"}, {76, sizeof text, "TEXTMAP"}},
             ""};
    memcpy(wad.text, text, sizeof text);
    return test_write_bytes("mine.wad", &wad, sizeof wad);
}

static void a_pwad_alone_borrows_freedoom_and_its_exit_leads_on(void **state) {
    char *found = mx_wad_find_installed("freedoom2.wad");
    if (!found) skip();
    mx_free(found);
    TestPlay play = TEST_PLAY("2 key E down\n5 end\n", "manx-retro", "--wad", write_pwad(), SMALL);
    assert_string_equal(test_json_string(play.state, "map"), "MAP06");
    assert_near(test_json_element(play.state, "position", 0), 64, 0);
    assert_string_equal(play.run.errors, ""); // no texture is missing
}

TEST_MAIN(cmocka_unit_test(a_pwad_alone_borrows_freedoom_and_its_exit_leads_on),
          cmocka_unit_test(the_playthrough_wins_and_its_save_continues), cmocka_unit_test(every_level_starts_in_safety),
          cmocka_unit_test(the_playthrough_has_no_hidden_state_and_rewinds),
          cmocka_unit_test(every_secret_can_be_entered), cmocka_unit_test(locks_and_the_lamps_shield_hold),
          cmocka_unit_test(a_fall_leads_back_to_the_levels_start),
          cmocka_unit_test(a_save_and_settings_of_the_first_version_load),
          cmocka_unit_test(it_starts_behind_its_title_and_walking_begins_it),
          cmocka_unit_test(a_tiny_window_is_no_error), cmocka_unit_test(tab_cycles_the_three_views),
          cmocka_unit_test(bad_arguments_and_files_are_reported), cmocka_unit_test(freedoom_is_offered_and_explored))
