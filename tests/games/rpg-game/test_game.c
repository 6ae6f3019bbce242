#include "golden/playthrough.h"
#include "support/test.h"

#include "adventure.h"

#include <stdlib.h>
#include <string.h>

#define PLAYTHROUGH "games/rpg/playthrough.input"
#define SAMPLES "tests/games/rpg-game/"
#define PANEL 0x302C4CFF
#define PAPER 0xFBF6E9FF
#define INK 0x1F1A2EFF
#define GHOSTLY 0xD8FFFFFF
#define BLOOD 0xB83C48FF
#define NEW_GAME "1 key Enter down\n3 key Enter up\n"

static const char *tap(const char *script, int update, const char *key) {
    return test_format("%s%d key %s down\n%d key %s up\n", script, update, key, update + 2, key);
}

static double inner(const json_t *state, const char *object, const char *key) {
    return json_number_value(json_object_get(json_object_get(state, object), key));
}

static TestPlay play_until(const char *script, int updates) {
    return TEST_PLAY(script, "manx-rpg", "--frames", test_format("%d", updates));
}

static json_t *replay(const char *script, int updates) {
    return play_until(script, updates).state;
}

// The update at which the playthrough first presses a key.
static int first_press(const char *script, const char *key) {
    const char *line = strstr(script, test_format(" key %s down", key));
    assert_non_null(line);
    while (line[-1] != '\n') line--;
    return (int)strtol(line, NULL, 10);
}

static void the_playthrough_wins(void **state) {
    json_t *end = play_without_pauses(read_playthrough(PLAYTHROUGH), "manx-rpg", "800x480", 400);
    assert_string_equal(test_json_string(end, "outcome"), "won");
    assert_state_is(end, "games/rpg/playthrough.json");
    assert_string_equal(test_json_string(end, "ending"), "shared");
    assert_string_equal(test_json_string(json_object_get(end, "quests"), "cat"), "done");
    assert_true(inner(end, "inventory", "gold_sword") == 1 && inner(end, "flags", "max_hp") == 8);
}

static void the_playthrough_has_no_hidden_state_and_rewinds(void **state) {
    json_t *early = TEST_PLAY(rewind_at_end(read_playthrough(PLAYTHROUGH), 100), "manx-rpg", "--sync-test", "1").state;
    assert_string_equal(test_json_string(early, "map"), "maps/village");
    assert_string_equal(test_json_string(early, "outcome"), "playing");
}

static void saving_quitting_and_loading_gives_the_same_state(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("storage"), 1);
    const char *script = read_playthrough(PLAYTHROUGH);
    json_t *saved = replay(script, first_press(script, "Escape") + 90);
    assert_string_equal(test_json_string(saved, "screen"), "slots");
    assert_string_equal(test_json_string(saved, "map"), "maps/barrow");
    const char *load = tap(tap(tap("", 2, "Down"), 6, "Enter"), 10, "Enter");
    json_t *loaded = replay(load, 11);
    assert_string_equal(test_json_string(loaded, "screen"), "play");
    json_object_del(saved, "screen");
    json_object_del(loaded, "screen");
    assert_true(json_equal(saved, loaded));

    json_t *continued = replay(NEW_GAME, 2);
    json_object_del(continued, "screen");
    assert_true(json_equal(saved, continued));

    // Without that slot, Continue goes back to the save that was made on arriving in the barrow.
    test_write_text("storage/saves/slot-1.save", "{\"manx_save\":1,");
    assert_string_equal(test_json_string(replay(load, 20), "screen"), "title");
    continued = replay(NEW_GAME, 2);
    assert_string_equal(test_json_string(continued, "map"), "maps/barrow");
    assert_true(test_json_element(continued, "position", 1) > test_json_element(saved, "position", 1));
    unsetenv("MANX_STORAGE_DIR");
}

static void a_steady_frame_allocates_nothing(void **state) {
    const char *script = test_write_text("walk.input", NEW_GAME "5 key Right down\n");
    TestRun run =
        TEST_RUN("manx-rpg", "--headless", "--size", "400x240", "--input", script, "--frames", "40", "--stats");
    assert_int_equal(test_json_number(test_parse_json(run.output), "allocations_last_frame"), 0);
}

static void a_pad_plays_it(void **state) {
    json_t *start = replay(NEW_GAME, 5);
    json_t *played = replay("1 pad 0 A down\n3 pad 0 A up\n5 pad 0 LeftX 1\n35 pad 0 LeftX 0\n40 pad 0 Y down\n", 45);
    assert_near(test_json_element(played, "position", 0) - test_json_element(start, "position", 0), 39, 1.5);
    assert_string_equal(test_json_string(played, "screen"), "bag");
}

// The playthrough up to its first fight, after which the player stands still.
static void standing_among_enemies_loses(void **state) {
    const char *script = read_playthrough(PLAYTHROUGH);
    int fight = first_press(script, "J");
    script = test_format("%.*s", (int)(strstr(script, test_format("\n%d ", fight)) + 1 - script), script);
    script = test_format("%s%d key Left up\n%d key Right up\n%d key Up up\n%d key Down up\n", script, fight, fight,
                         fight, fight);
    json_t *lost = replay(script, fight + 3000);
    assert_string_equal(test_json_string(lost, "outcome"), "lost");
    json_t *revived = replay(tap(script, fight + 3000, "Enter"), fight + 3010);
    assert_string_equal(test_json_string(revived, "map"), "maps/village");
    assert_true(inner(revived, "flags", "hp") == 6 &&
                inner(revived, "inventory", "gold") == inner(lost, "inventory", "gold") / 2);
}

static void the_tutorials_garden_can_be_finished(void **state) {
    const char *script = "0 key Up down\n30 key Up up\n";
    const struct {
        int update;
        const char *key;
    } taps[] = {{32, "Space"},  {36, "Space"},  {40, "D1"},     {44, "Space"}, {48, "Space"},
                {230, "Space"}, {234, "Space"}, {238, "Space"}, {330, "Space"}};
    for (int i = 0; i < MX_COUNT_OF(taps); i++) script = tap(script, taps[i].update, taps[i].key);
    script = test_format(
        "%s%s", script,
        "60 key Down down\n78 key Down up\n80 key Right down\n128 key Right up\n130 key Left down\n178 key Left up\n"
        "180 key Up down\n220 key Up up\n250 key Down down\n268 key Down up\n270 key Left down\n320 key Left up\n340 "
        "end\n");
    assert_contains(TEST_PLAY(script, "sample-rpg", test_source_path("docs/samples/garden"), "garden").run.errors,
                    "Got 20 gold");
}

// Has a whole conversation, taking the same choice wherever there is one.
static void talk_through(Adventure *adventure, const char *map, const char *label, int choice) {
    assert_ok(mx_rpg_world_enter(adventure->world, map, NULL) && mx_rpg_world_talk(adventure->world, NULL, label));
    MxConversation *talk = mx_rpg_world_conversation(adventure->world);
    for (int turn = 0; mx_conversation_line(talk); turn++) {
        assert_in_range(turn, 0, 50);
        if (!mx_conversation_choose(talk, choice)) mx_conversation_advance(talk);
    }
    assert_ok(adventure_settle(adventure));
}

static void the_other_choices_lead_to_the_other_ending(void **state) {
    static Adventure adventure;
    MxContentManager *content =
        mx_content_create(&(MxContentDesc){.root_directory = test_source_path("games/rpg/content")});
    assert_ok(adventure_create(&adventure, content, 1) &&
              mx_rpg_state_apply(adventure.state, "quest ember hermit; give gold 55"));
    talk_through(&adventure, "maps/wood", "hermit", 1);
    assert_true(mx_rpg_state_test(adventure.state, "has barrow_key and not has gold and not has potion"));
    talk_through(&adventure, "maps/barrow", "choice", 1);
    talk_through(&adventure, "maps/village", "elder", 0);
    assert_true(adventure.outcome == OUTCOME_WON && mx_rpg_state_flag(adventure.state, "max_hp") == 6);
    assert_string_equal(adventure.ending->id, "whole");
    adventure_destroy(&adventure);
    mx_content_destroy(content);
}

static void saves_and_settings_of_every_version_load(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("first"), 1);
    test_write_text("first/saves/slot-1.save", test_read_text(test_source_path(SAMPLES "slot-version-1.save")));
    const char *settings = test_write_text("first/saves/settings.json",
                                           test_read_text(test_source_path(SAMPLES "settings-version-1.json")));
    json_t *loaded = replay(tap(tap(tap("", 2, "Down"), 6, "Enter"), 10, "Enter"), 11);
    assert_string_equal(test_json_string(loaded, "map"), "maps/barrow");
    assert_near(test_json_element(loaded, "position", 1), 450.99, 0.01);
    assert_true(inner(loaded, "inventory", "gold") == 72 && inner(loaded, "flags", "max_hp") == 10);
    assert_string_equal(test_json_string(json_object_get(loaded, "quests"), "ember"), "descend");

    assert_true(json_equal(replay(NEW_GAME, 2), loaded)); // the first row is Continue

    // Options: the music goes up a step from the sample's 0.6.
    replay(tap(tap(tap(tap(tap("", 2, "Up"), 6, "Up"), 10, "Enter"), 14, "Right"), 18, "Escape"), 22);
    assert_near(inner(test_read_json(settings), "data", "music_volume"), 0.65, 1e-6);
    assert_near(inner(test_read_json(settings), "data", "effects_volume"), 0.75, 1e-6);

    test_write_text("first/saves/settings.json", test_read_text(test_source_path(SAMPLES "settings-version-2.json")));
    assert_true(test_json_element(replay(NEW_GAME "5 key K down\n", 9), "position", 0) >
                test_json_element(loaded, "position", 0));
    unsetenv("MANX_STORAGE_DIR");
}

static void talk_quests_shop_and_boss_are_drawn(void **state) {
    const char *script = read_playthrough(PLAYTHROUGH);
    TestPicture talk = play_until(script, first_press(script, "Down")).picture;
    assert_int_equal(test_pixel(talk, 600, 450), PANEL);
    assert_int_equal(test_pixel(talk, 486, 350), PANEL); // of the choices

    TestPlay quests = play_until(script, first_press(script, "L") + 5);
    assert_string_equal(test_json_string(quests.state, "screen"), "quests");
    assert_int_equal(test_pixel(quests.picture, 400, 380), PANEL);
    assert_true(test_count_pixels(quests.picture, PAPER, 0) > 2000);

    TestPlay shop = play_until(script, first_press(script, "Back"));
    assert_string_equal(test_json_string(shop.state, "screen"), "shop");
    assert_int_equal(test_pixel(shop.picture, 150, 410), PANEL);

    const char *last_blow = script;
    for (const char *next; (next = strstr(last_blow + 1, " key J down"));) last_blow = next;
    while (last_blow[-1] != '\n') last_blow--;
    TestPicture fight = play_until(script, (int)strtol(last_blow, NULL, 10)).picture;
    assert_int_equal(test_pixel(fight, 241, 460), BLOOD); // the little that is left in the boss's bar
    assert_int_not_equal(test_pixel(fight, 400, 460), BLOOD);

    // The hero is far from where the Warden kneels, and the camera goes there.
    TestPicture beaten = play_until(script, (int)strtol(last_blow, NULL, 10) + 90).picture;
    assert_int_equal(test_pixel(beaten, 600, 450), PANEL);
    assert_true(test_count_pixels(beaten, GHOSTLY, 16) > test_count_pixels(fight, GHOSTLY, 16) + 200);
}

static void any_window_is_filled_with_the_map(void **state) {
    const char *const sizes[] = {"960x540", "1260x540", "360x780"};
    for (int i = 0; i < MX_COUNT_OF(sizes); i++) {
        TestPicture picture = TEST_PLAY(NEW_GAME "5 end\n", "manx-rpg", "--size", sizes[i]).picture;
        assert_int_equal(test_count_pixels(picture, 0x000000FF, 0), 0);
        assert_true(test_count_pixels(picture, INK, 0) < picture.width * picture.height / 10);
    }
}

TEST_MAIN(cmocka_unit_test(any_window_is_filled_with_the_map),
          cmocka_unit_test(the_other_choices_lead_to_the_other_ending),
          cmocka_unit_test(the_tutorials_garden_can_be_finished), cmocka_unit_test(the_playthrough_wins),
          cmocka_unit_test(the_playthrough_has_no_hidden_state_and_rewinds),
          cmocka_unit_test(saving_quitting_and_loading_gives_the_same_state),
          cmocka_unit_test(a_steady_frame_allocates_nothing), cmocka_unit_test(a_pad_plays_it),
          cmocka_unit_test(standing_among_enemies_loses), cmocka_unit_test(saves_and_settings_of_every_version_load),
          cmocka_unit_test(talk_quests_shop_and_boss_are_drawn))
