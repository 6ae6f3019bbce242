// Snapshots of a game, Updates that run again, time travel and --sync-test.
#include "support/test.h"

#include "game/game.h"
#include "game/json_difference.h"
#include "hosting.h"

#include <manx/manx.h>

#include <stdlib.h>
#include <string.h>

typedef struct World {
    double total;
    char facing; // and padding
    int x;
    MxRandom random;
    int activations, loaded;
} World;

typedef enum Fault {
    FAULT_NONE,
    FAULT_HIDDEN_COUNTER,
    FAULT_LEFT_OUT,
    FAULT_DIRTY_PADDING
} Fault;

static World world;
static struct {
    Fault fault;
    int runs, left_out;
    MxSoundEffect beep;
    MxStorageContainer *saves;
} outside;

static bool load(MxGame *game, void *user) {
    static int16_t silence[100];
    memset(&world, 0, sizeof world);
    outside.runs = outside.left_out = 0;
    outside.beep = mx_sound_effect_create(mx_game_audio(game), &(MxSoundData){.samples = silence,
                                                                              .frame_count = 100,
                                                                              .sample_rate = 8000,
                                                                              .channels = MX_AUDIO_CHANNELS_MONO});
    outside.saves = mx_storage_device_open_container(mx_game_storage(game), "saves");
    return outside.beep.id && outside.saves;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    const MxKeyboardState *keys = mx_game_keyboard(game);
    outside.runs++;
    world.total = time.total;
    world.x += mx_keyboard_is_key_down(keys, MX_KEY_RIGHT) + 1000 * mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE);
    mx_random_float(&world.random, 0, 1);
    mx_sound_effect_play(outside.beep);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_L))
        world.loaded += mx_storage_container_file_exists(outside.saves, "a");
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_S))
        mx_storage_container_write_file(outside.saves, "a", mx_bytes("a", 1));
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_N)) mx_game_forget_history(game);

    bool is_due = mx_game_update_count(game) >= 12;
    if (is_due && outside.fault == FAULT_HIDDEN_COUNTER) world.loaded = outside.runs;
    if (is_due && outside.fault == FAULT_LEFT_OUT) outside.left_out++;
    if (outside.fault == FAULT_DIRTY_PADDING) memset(&world.facing + 1, outside.runs, 3);
}

static void activated(MxGame *game, void *user) {
    world.activations++;
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "x", world.x);
    mx_json_write_int(json, "left_out", outside.left_out);
}

static const MxGameDesc WALKER = {
    .headless = true,
    .width = 8,
    .height = 8,
    .load_content = load,
    .update = update,
    .activated = activated,
    .write_state = write_state,
    .state = &world,
    .state_size = sizeof world,
};

static void tick(MxGame *game, int frames) {
    for (int i = 0; i < frames; i++) assert_ok(mx_game_tick(game));
}

static void set_key(MxGame *game, MxKey key, bool down) {
    MxInputEvent event = {.type = MX_INPUT_EVENT_TYPE_KEY, .key = key, .down = down};
    if (!mxi_time_travel_take_key(&event, game)) assert_ok(mx_input_push(mx_game_input(game), event));
}

// They all come within one frame.
static void tap(MxGame *game, MxKey key, int times) {
    for (int i = 0; i < 2 * times; i++) set_key(game, key, i % 2 == 0);
    tick(game, 1);
}

static void travel_to(MxGame *game, int moment) {
    int distance = moment - mx_game_update_count(game);
    tap(game, distance < 0 ? MX_KEY_F7 : MX_KEY_F9, abs(distance));
    assert_int_equal(mx_game_update_count(game), moment);
}

static void a_snapshot_brings_back_state_time_input_and_components(void **state) {
    MxGame *game = mx_game_create(&WALKER, 0, NULL);
    MxGameComponent *component = mx_game_component_create(game, NULL);
    MxSnapshot *snapshot = mx_snapshot_create();
    tap(game, MX_KEY_SPACE, 1);
    assert_ok(mx_game_save_snapshot(game, snapshot));
    tick(game, 1);
    World next = world;
    mx_game_component_set_enabled(component, false);
    mx_mouse_set_relative(mx_game_input(game), true);
    tick(game, 5);

    assert_ok(mx_game_restore_snapshot(game, snapshot));
    assert_true(mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_SPACE));
    assert_true(mx_game_component_is_enabled(component));
    tick(game, 1);
    assert_memory_equal(&world, &next, sizeof world);
    assert_false(mx_game_mouse(game)->is_relative);
    mx_game_destroy(game);

    game = mx_game_create(&(MxGameDesc){.headless = true}, 0, NULL);
    assert_false(mx_game_save_snapshot(game, snapshot));
    assert_error_contains("no snapshots");
    mx_game_destroy(game);
    mx_snapshot_destroy(snapshot);
    assert_null(mx_game_create(&(MxGameDesc){.headless = true, .state = &world}, 0, NULL));
    assert_error_contains("state_size");
}

static void resimulating_leaves_the_outside_alone(void **state) {
    MxGame *game = mx_game_create(&WALKER, 0, NULL);
    MxSoundEffectInstance playing = mx_sound_effect_create_instance(outside.beep);
    MxSoundEffectInstance stopped = mx_sound_effect_create_instance(outside.beep);
    mx_sound_effect_instance_play(playing);
    assert_ok(mx_storage_container_write_file(outside.saves, "kept", mx_bytes("k", 1)));

    mx_game_set_resimulating(game, true);
    assert_true(mx_game_is_resimulating(game) && mx_sound_effect_play(outside.beep));
    mx_sound_effect_instance_stop(playing);
    mx_sound_effect_instance_play(stopped);
    assert_ok(mx_storage_container_write_file(outside.saves, "new", mx_bytes("n", 1)));
    assert_ok(mx_storage_container_delete_file(outside.saves, "kept"));
    assert_ok(mx_storage_device_delete_container(mx_game_storage(game), "saves"));
    assert_ok(mx_clipboard_set_text(mx_game_input(game), "text"));
    assert_ok(mx_input_push_line(mx_game_input(game), "key Right down"));
    mx_game_set_resimulating(game, false);

    assert_int_equal(mx_sound_effect_play_count(outside.beep), 1);
    assert_int_equal(mx_sound_effect_instance_state(playing), MX_SOUND_STATE_PLAYING);
    assert_int_equal(mx_sound_effect_instance_state(stopped), MX_SOUND_STATE_STOPPED);
    assert_true(mx_storage_container_file_exists(outside.saves, "kept"));
    assert_false(mx_storage_container_file_exists(outside.saves, "new"));
    assert_string_equal(mx_clipboard_text(mx_game_input(game)), "");
    tick(game, 1);
    assert_int_equal(world.x, 0);
    mx_game_destroy(game);
}

static void scrubbing_shows_each_state_and_the_recording_replays(void **state) {
    const char *recording = test_temp_path("run.input");
    MxGame *game = mx_game_create(&WALKER, ARGUMENTS("--time-travel", "--record", recording));
    static const MxKey keys[] = {MX_KEY_RIGHT, MX_KEY_SPACE, MX_KEY_L, MX_KEY_S};
    static World past[201];
    MxRandom random = mx_random(3);
    for (int i = 1; i <= 200; i++) {
        if (i % 3 == 0) set_key(game, keys[i / 3 % (i < 100 ? 3 : 4)], mx_random_float(&random, 0, 1) < 0.5f);
        tick(game, 1);
        memcpy(&past[i], &world, sizeof world);
    }
    assert_true(world.x > 1000 && world.loaded > 0 && past[100].loaded == 0);
    for (int i = 0; i < 100; i++) {
        int moment = i == 1 ? 0 : (int)mx_random_float(&random, 0, 199.9f);
        travel_to(game, moment);
        assert_memory_equal(&world, &past[moment], sizeof world);
    }
    assert_int_equal(mx_sound_effect_play_count(outside.beep), 200);
    assert_contains(mx_window_title(mx_game_window(game)), "(0 to 200)");

    travel_to(game, 77);
    set_key(game, MX_KEY_RIGHT, true);
    tap(game, MX_KEY_F8, 1);
    tick(game, 22);
    assert_true(mx_game_update_count(game) == 100 && world.x == past[77].x + 23);
    assert_string_equal(mx_window_title(mx_game_window(game)), "probe");
    travel_to(game, 103); // three new Updates
    World last = world;
    travel_to(game, 5);
    mx_game_destroy(game);
    assert_memory_equal(&world, &last, sizeof world);

    assert_contains(test_read_text(recording), "\n200 rewind 123\n");
    assert_int_equal(mx_game_run(&WALKER, ARGUMENTS("--input", recording, "--sync-test", "5")), 0);
    assert_memory_equal(&world, &last, sizeof world);
}

static void a_held_key_scrubs_a_replay_which_goes_on_or_is_taken_over(void **state) {
    const char *script = test_write_text("walk.input", "0 key Right down\n100 end\n");
    MxGame *game = mx_game_create(&WALKER, ARGUMENTS("--time-travel", "--input", script));
    set_key(game, MX_KEY_RIGHT_SHIFT, true);
    set_key(game, MX_KEY_F9, true);
    tick(game, 10);
    assert_int_equal(world.x, 30);
    tick(game, 30);
    assert_int_equal(world.x, 100);
    set_key(game, MX_KEY_F9, false);
    tap(game, MX_KEY_F7, 2);
    tap(game, MX_KEY_F8, 1);
    tick(game, 9);
    assert_int_equal(world.x, 50);
    tap(game, MX_KEY_F6, 1);
    tick(game, 99);
    assert_true(world.x == 50 && mx_game_update_count(game) == 150);
    mx_game_destroy(game);
}

static void a_long_history_is_thinned_and_then_dropped(void **state) {
    MxGame *game = mx_game_create(&WALKER, ARGUMENTS("--time-travel", "--no-draw"));
    MxiHistory *history = game->travel.history;
    history->max_keyframes = 8;
    history->max_gap = 120;
    for (int i = 0; i < 2000; i++) tap(game, MX_KEY_SPACE, i % 2);
    int first = mxi_history_first(history);
    assert_true(history->keyframe_count == 8 && first > 1000 && first < 1600);
    for (int moment = 1999; moment >= first; moment -= 37) {
        travel_to(game, moment);
        assert_int_equal(world.x, moment / 2 * 1000);
    }
    tap(game, MX_KEY_F7, 100);
    assert_int_equal(mx_game_update_count(game), first);
    mx_game_destroy(game);
}

static const char *failure_of(const MxGameDesc *desc, const char *script, const char *updates) {
    MxGame *game =
        mx_game_create(desc, ARGUMENTS("--input", test_write_text("a.input", script), "--sync-test", updates));
    while (game && mx_game_tick(game)) continue;
    const char *failure = game && mx_game_finish(game) ? "" : test_format("%s", mx_error());
    mx_game_destroy(game);
    return failure;
}

static void a_script_rewinds_as_far_as_there_is_history(void **state) {
    assert_int_equal(mx_game_run(&WALKER, ARGUMENTS("--input", test_source_path("tests/game/data/rewind.input"))), 0);
    assert_int_equal(world.x, 10);
    assert_near(world.total, 14 / 60.0, 1e-9);
    assert_contains(failure_of(&WALKER, "5 rewind 6", "1"), "a.input:1: the game can go back only 5 Updates");
    assert_contains(failure_of(&WALKER, "2 key N down\n5 rewind 3", "3"), "only 2 Updates");
    assert_contains(failure_of(&WALKER, "2 resize 9 9\n5 rewind 3", "3"), "only 2 Updates");
    assert_contains(failure_of(&WALKER, "5 rewind 0", "1"), "a.input:1: a rewind is of 1");
    assert_int_equal(
        mx_game_run(&(MxGameDesc){.headless = true}, ARGUMENTS("--input", test_write_text("a.input", "2 rewind 1"))),
        1);
    assert_contains(test_log(), "a.input:1: the game has no snapshots");
}

static void the_sync_test_names_the_update_and_field(void **state) {
    const char *script = "3 key Right down\n5 key L down\n6 key S down\n8 focus lost\n9 focus gained\n30 end";
    assert_string_equal(failure_of(&WALKER, script, "7"), "");
    assert_true(world.x == 5 && world.activations == 2 && world.loaded == 0 && outside.runs > 150);
    outside.fault = FAULT_DIRTY_PADDING;
    assert_string_equal(failure_of(&WALKER, script, "7"), "");
    outside.fault = FAULT_LEFT_OUT;
    assert_contains(failure_of(&WALKER, script, "7"),
                    "Update 12 differs when it is run again: \"left_out\" was 1 and is now 2");
    outside.fault = FAULT_HIDDEN_COUNTER;
    assert_contains(
        failure_of(&WALKER, script, "7"),
        test_format("Update 12 differs when it is run again: field \"state\", byte %zu", offsetof(World, loaded)));
    outside.fault = FAULT_NONE;
    assert_contains(failure_of(&WALKER, script, "0"), "--sync-test needs a whole number from 1");
}

static void a_difference_in_values_is_named_by_its_path(void **state) {
    char place[MXI_JSON_DIFFERENCE_CAPACITY];
    assert_true(mxi_json_difference("{\"a\": \"[\\\",\", \"foes\": [{\"hp\": 1}, {\"at\": [0, 2.5]}]}\n",
                                    "{\"a\": \"[\\\",\", \"foes\": [{\"hp\": 1}, {\"at\": [0, 2.55]}]}\n", place));
    assert_string_equal(place, "\"foes[1].at[1]\" was 2.5 and is now 2.55");
}

static void a_game_without_snapshots_keeps_the_flags_and_keys(void **state) {
    MxGameDesc desc = {.headless = true, .usage = "...", .time_travel = true};
    MxGame *game = mx_game_create(&desc, ARGUMENTS("--sync-test", "3", "--time-travel"));
    assert_true(mx_game_argument_count(game) == 3 && !game->travel.history);
    mx_game_destroy(game);
    desc.usage = NULL;
    assert_null(mx_game_create(&desc, ARGUMENTS("--sync-test=3")));
    assert_error_contains("the game has no snapshots");
}

static void running_out_of_memory_is_a_failure(void **state) {
    const char *script = test_write_text("a.input", "0 key Right down\n3 rewind 2\n5 end");
    for (int allowed = 0, status = 1; status != 0; allowed++) {
        MxGame *game = mx_game_create(&WALKER, ARGUMENTS("--input", script, "--sync-test", "2", "--no-draw"));
        mx_memory_fail_after(allowed);
        while (mx_game_tick(game)) continue;
        mx_memory_fail_after(-1);
        status = mx_game_exit_status(game);
        assert_true(status == 0 ? world.x == 3 : !mx_game_finish(game) && strstr(mx_error(), "memory"));
        mx_game_destroy(game);
        allowed += allowed / 8;
    }
}

TEST_MAIN_WITH(open_window, close_window, cmocka_unit_test(a_snapshot_brings_back_state_time_input_and_components),
               cmocka_unit_test(resimulating_leaves_the_outside_alone),
               cmocka_unit_test(scrubbing_shows_each_state_and_the_recording_replays),
               cmocka_unit_test(a_held_key_scrubs_a_replay_which_goes_on_or_is_taken_over),
               cmocka_unit_test(a_long_history_is_thinned_and_then_dropped),
               cmocka_unit_test(a_script_rewinds_as_far_as_there_is_history),
               cmocka_unit_test(the_sync_test_names_the_update_and_field),
               cmocka_unit_test(a_difference_in_values_is_named_by_its_path),
               cmocka_unit_test(a_game_without_snapshots_keeps_the_flags_and_keys),
               cmocka_unit_test(running_out_of_memory_is_a_failure))
