#include "support/test.h"

#include "hosting.h"

#include <manx/manx.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP (1.0 / 60)

// A game that notes all that it is told.
static struct Probe {
    char calls[4096];
    double seconds; // its clock
    double load_seconds, draw_seconds;
    int updates, draws;
    MxGameTime update_time, draw_time;
    uint64_t digest;
    void (*on_update)(MxGame *game);
    bool fails_to_load;
} probe;

static void note(const char *call) {
    size_t used = strlen(probe.calls);
    snprintf(probe.calls + used, sizeof probe.calls - used, "%s ", call);
}

static void digest(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) probe.digest = (probe.digest ^ ((const uint8_t *)data)[i]) * 1099511628211u + 1;
}

#define DIGEST(value) digest(&(value), sizeof(value))

static void digest_time(MxGameTime time) {
    DIGEST(time.elapsed), DIGEST(time.total), DIGEST(time.is_running_slowly), DIGEST(time.fraction);
}

static double now(void *user) {
    return probe.seconds;
}

static void sleep_for(double seconds, void *user) {
    probe.seconds += seconds;
}

static const MxGameClock CLOCK = {now, sleep_for, NULL};

static bool initialize(MxGame *game, void *user) {
    note("initialize");
    probe.digest = mx_game_seed(game);
    mx_text_input_start(mx_game_input(game), (MxRect){0});
    mx_touch_panel_set_enabled_gestures(mx_game_input(game), 0x3FF);
    return true;
}

static bool load(MxGame *game, void *user) {
    note("load");
    probe.seconds += probe.load_seconds;
    return !probe.fails_to_load || mx_error_set("ship.png: not found");
}

static void update(MxGame *game, MxGameTime time, void *user) {
    const MxInputState *input = mx_game_input_state(game);
    note("update");
    probe.updates++;
    probe.update_time = time;
    digest_time(time);
    DIGEST(input->keyboard), DIGEST(input->mouse.position), DIGEST(input->mouse.buttons), DIGEST(input->has_focus);
    DIGEST(input->mouse.wheel_delta), DIGEST(input->pads[1].pressed), DIGEST(input->pads[1].left_stick);
    DIGEST(input->touch.gesture_count), DIGEST(input->touch.touches[0].position);
    digest(input->text.text, strlen(input->text.text));
    digest(input->text.composition, strlen(input->text.composition));
    if (probe.on_update) probe.on_update(game);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxViewport viewport = mx_device_viewport(mx_game_device(game));
    note("draw");
    probe.draws++;
    probe.draw_time = time;
    probe.seconds += probe.draw_seconds;
    digest_time(time);
    DIGEST(viewport.width);
    mx_device_clear(mx_game_device(game), mx_color(probe.digest & 255, probe.digest >> 8 & 255, probe.updates, 255));
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "updates", probe.updates);
}

#define NOTING(name)                             \
    static void name(MxGame *game, void *user) { \
        note(#name);                             \
    }
NOTING(unload)
NOTING(activated)
NOTING(deactivated)
NOTING(resized)
NOTING(exiting)

static MxGameDesc probe_desc(void) {
    probe = (struct Probe){.seconds = 1000};
    return (MxGameDesc){
        .headless = true,
        .width = 32,
        .height = 24,
        .initialize = initialize,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .write_state = write_state,
        .activated = activated,
        .deactivated = deactivated,
        .client_size_changed = resized,
        .exiting = exiting,
    };
}

static MxGame *create_on_clock(MxGameDesc desc) {
    desc.clock = &CLOCK;
    MxGame *game = mx_game_create(&desc, 0, NULL);
    assert_ok(game);
    return game;
}

// The number of Updates in a frame that comes after a delay.
static int tick_after(MxGame *game, double delay) {
    int before = probe.updates;
    probe.seconds += delay;
    assert_true(mx_game_tick(game));
    return probe.updates - before;
}

static void callbacks_come_in_order(void **state) {
    MxGameDesc desc = probe_desc();
    const char *script = test_write_text("a.input", "1 focus lost\n1 resize 20 10\n2 focus gained\n3 end");
    assert_int_equal(mx_game_run(&desc, ARGUMENTS("--input", script)), 0);
    assert_string_equal(probe.calls, "initialize load activated update draw resized deactivated update draw "
                                     "activated update draw exiting unload ");
    assert_true(probe.update_time.elapsed == (float)STEP && probe.update_time.fraction == 1);
    assert_near(probe.update_time.total, 2 * STEP, 1e-12);
    assert_near(probe.draw_time.total, 3 * STEP, 1e-12);

    desc = probe_desc();
    probe.fails_to_load = true;
    assert_int_equal(mx_game_run(&desc, 0, NULL), 1);
    assert_string_equal(probe.calls, "initialize load unload ");
    assert_string_equal(test_log(), "ship.png: not found\n");
}

static void load_a_level(MxGame *game) {
    probe.seconds += 3;
    probe.on_update = NULL;
    mx_game_reset_elapsed_time(game);
}

static void a_fixed_step_waits_and_catches_up(void **state) {
    MxGameDesc desc = probe_desc();
    probe.load_seconds = 5;
    probe.draw_seconds = 0.4; // the first Draw is slow too
    MxGame *game = create_on_clock(desc);
    assert_int_equal(tick_after(game, 0), 1);
    probe.draw_seconds = 0.001;
    assert_int_equal(tick_after(game, 0), 1);
    double start = probe.seconds;
    for (int i = 0; i < 60; i++) assert_int_equal(tick_after(game, 0), 1);
    assert_near(probe.seconds - start, 1, 1e-6);

    assert_int_equal(tick_after(game, 3 * STEP), 3);
    assert_near(probe.draw_time.elapsed, 3 * STEP, 1e-6);
    assert_false(probe.update_time.is_running_slowly);
    assert_int_equal(tick_after(game, 60), 30);
    assert_true(probe.update_time.is_running_slowly && probe.draw_time.is_running_slowly);
    for (int i = 0; i < 20; i++) tick_after(game, 0);
    assert_false(probe.update_time.is_running_slowly);

    probe.on_update = load_a_level;
    assert_int_equal(tick_after(game, 5 * STEP), 1);
    assert_int_equal(tick_after(game, 0), 1);

    int draws = probe.draws;
    probe.on_update = mx_game_suppress_draw;
    tick_after(game, 0);
    assert_int_equal(probe.draws, draws);
    mx_game_destroy(game);
    assert_int_equal(probe.draws, draws + 1);
}

static void a_variable_step_covers_the_real_time(void **state) {
    MxGameDesc desc = probe_desc();
    desc.variable_time_step = true;
    MxGame *game = create_on_clock(desc);
    tick_after(game, 0);
    tick_after(game, 0);
    assert_int_equal(tick_after(game, 0.1), 1);
    assert_near(probe.update_time.elapsed, 0.1, 1e-6);
    tick_after(game, 0.002);
    assert_near(probe.update_time.elapsed, 0.002, 1e-6);
    tick_after(game, 9);
    assert_near(probe.update_time.elapsed, 0.5, 1e-6);

    mx_game_set_fixed_time_step(game, true);
    assert_false(mx_game_set_target_elapsed_time(game, 0));
    assert_ok(mx_game_set_target_elapsed_time(game, 0.1));
    assert_int_equal(tick_after(game, 0.25), 2);
    mx_game_destroy(game);
}

static void a_fast_display_draws_between_updates(void **state) {
    MxGameDesc desc = probe_desc();
    desc.interpolate = true;
    MxGame *game = create_on_clock(desc);
    assert_int_equal(tick_after(game, 0), 1);
    for (int frame = 1; frame <= 144; frame++) {
        tick_after(game, 1.0 / 144);
        assert_near(probe.draw_time.total + (probe.draw_time.fraction - 1) * STEP, frame / 144.0, 1e-6);
    }
    assert_true(probe.updates == 61 && probe.draws == 145);
    mx_game_destroy(game);
}

static MxGameComponent *doomed;

static bool part_load(MxGame *game, void *name) {
    note(test_format("+%s", (char *)name));
    return strcmp(name, "broken") != 0;
}

static void part_unload(MxGame *game, void *name) {
    note(test_format("-%s", (char *)name));
}

static void part_run(MxGame *game, MxGameTime time, void *name) {
    note(name);
    mx_game_component_destroy(doomed);
    doomed = NULL;
}

static MxGameComponent *add_part(MxGame *game, char *name, int update_order, int draw_order) {
    return mx_game_component_create(game, &(MxGameComponentDesc){.user = name,
                                                                 .load_content = part_load,
                                                                 .update = part_run,
                                                                 .draw = part_run,
                                                                 .unload_content = part_unload,
                                                                 .update_order = update_order,
                                                                 .draw_order = draw_order});
}

static bool add_parts(MxGame *game, void *user) {
    bool added = add_part(game, "a", 1, 0) && add_part(game, "b", 0, 1) && add_part(game, "c", 1, -1);
    note("initialize");
    return added;
}

static const char *calls_of_a_frame(MxGame *game) {
    probe.calls[0] = '\0';
    mx_game_tick(game);
    return probe.calls;
}

static void components_run_in_their_order(void **state) {
    MxGameDesc desc = probe_desc();
    desc.initialize = add_parts;
    MxGame *game = create_on_clock(desc);
    assert_string_equal(probe.calls, "initialize +a +b +c load ");
    assert_string_equal(calls_of_a_frame(game), "activated update b a c draw c a b ");

    MxGameComponent *a = mx_game_component_at(game, 0), *b = mx_game_component_at(game, 1);
    mx_game_component_set_enabled(a, false);
    mx_game_component_set_visible(b, false);
    mx_game_component_set_update_order(b, 2);
    assert_string_equal(calls_of_a_frame(game), "update c b draw c a ");
    assert_true(!mx_game_component_is_enabled(a) && mx_game_component_is_visible(a) &&
                mx_game_component_game(a) == game);
    assert_string_equal(mx_game_component_user(a), "a");
    mx_game_component_set_draw_order(a, -2);
    assert_string_equal(calls_of_a_frame(game), "update c b draw a c ");
    mx_game_component_set_draw_order(a, 0);
    doomed = b;
    assert_string_equal(calls_of_a_frame(game), "update c -b draw c a ");
    doomed = add_part(game, "d", -1, 0);
    assert_string_equal(calls_of_a_frame(game), "update d -d c draw c a ");
    assert_null(add_part(game, "broken", 0, 0));
    assert_int_equal(mx_game_component_count(game), 2);

    int service;
    assert_ok(mx_game_add_service(game, "scores", &service));
    assert_false(mx_game_add_service(game, "scores", &service));
    assert_ptr_equal(mx_content_service(mx_game_content(game), "scores"), &service);
    assert_ptr_equal(mx_game_service(game, MX_AUDIO_DEVICE_SERVICE), mx_game_audio(game));
    assert_int_equal(mx_audio_device_mode(mx_game_audio(game)), MX_AUDIO_MODE_NONE);
    mx_game_remove_service(game, "scores");
    assert_null(mx_game_service(game, "scores"));

    probe.calls[0] = '\0';
    mx_game_destroy(game);
    assert_string_equal(probe.calls, "exiting unload -c -a ");
}

static void push_random_input(MxGame *game, MxRandom *random) {
    static const char *const lines[] = {
        "key W down",          "key W up",           "key W repeat",
        "layout W Z",          "mouse left down",    "mouse left up",
        "wheel -120",          "pad 1 A down",       "pad 1 disconnect",
        "pad 1 LeftX 0.73519", "touch 0 down 3.3 4", "touch 0 move 90 0.1",
        "touch 0 up",          "text \"é\\\"\"",     "compose \"に\" 1",
        "focus lost",          "focus gained",
    };
    MxInput *input = mx_game_input(game);
    assert_ok(mx_input_push_line(input, lines[mx_random_int(random, 0, MX_COUNT_OF(lines))]));
    mx_input_push(input, (MxInputEvent){MX_INPUT_EVENT_TYPE_MOUSE_MOVE, .vector = {mx_random_float(random, -9, 9), 0}});
    if (mx_random_int(random, 0, 30) == 0) mx_window_set_size(mx_game_window(game), mx_random_int(random, 8, 64), 20);
}

static void switch_step_now_and_then(MxGame *game) {
    if (probe.updates % 50 == 0) mx_game_set_fixed_time_step(game, !mx_game_is_fixed_time_step(game));
    if (probe.updates % 37 == 0) mx_game_suppress_draw(game);
}

static void a_run_on_an_uneven_clock_replays_exactly(void **state) {
    const char *recording = test_temp_path("run.input"), *again = test_temp_path("again.input");
    const char *live_png = test_temp_path("live.png"), *replay_png = test_temp_path("replay.png");
    for (int interpolates = 0; interpolates < 2; interpolates++) {
        MxGameDesc desc = probe_desc();
        desc.clock = &CLOCK;
        desc.interpolate = interpolates;
        probe.on_update = switch_step_now_and_then;
        MxGame *game = mx_game_create(&desc, ARGUMENTS("--record", recording, "--screenshot", live_png, "--seed", "9"));
        MxRandom random = mx_random(5);
        for (int frame = 0; frame < 300; frame++) {
            push_random_input(game, &random);
            tick_after(game, mx_random_float(&random, 0, frame % 7 ? 0.01f : 0.08f));
        }
        assert_ok(mx_game_finish(game));
        mx_game_destroy(game);
        struct Probe live = probe;
        const char *features[] = {"slow on", "draw none", "frametime 0.0", "frametime auto", "resize", "seed 9"};
        for (int i = 0; i < MX_COUNT_OF(features); i++) assert_contains(test_read_text(recording), features[i]);

        // A recording of the replay replays too.
        for (int generation = 0; generation < 2; generation++) {
            desc = probe_desc();
            probe.on_update = switch_step_now_and_then;
            assert_int_equal(mx_game_run(&desc, ARGUMENTS("--input", generation ? again : recording, "--record", again,
                                                          "--screenshot", replay_png)),
                             0);
            assert_true(probe.updates == live.updates && probe.draws == live.draws && probe.digest == live.digest);
            assert_int_equal(test_count_differences(test_read_png(live_png), test_read_png(replay_png), 0), 0);
        }
    }
}

static void the_first_version_of_recordings_still_plays(void **state) {
    MxGameDesc desc = probe_desc();
    MxGame *game = mx_game_create(&desc, ARGUMENTS("--input", test_source_path("tests/game/data/version-1.input")));
    assert_ok(game);
    assert_true(mx_game_seed(game) == UINT64_MAX && mx_device_back_buffer_width(mx_game_device(game)) == 40);
    mx_game_tick(game);
    assert_true(mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_Z));
    assert_string_equal(calls_of_a_frame(game), "update ");
    assert_true(mx_game_mouse(game)->position.x == 12.5f && mx_game_mouse(game)->wheel_delta == 120);
    assert_string_equal(calls_of_a_frame(game), "update draw draw ");
    assert_true(probe.draw_time.fraction == 0.75f && probe.update_time.is_running_slowly);
    assert_true(mx_game_pad(game, MX_PLAYER_INDEX_TWO)->left_stick.x == -1);
    assert_string_equal(calls_of_a_frame(game), "resized update draw ");
    assert_string_equal(mx_game_text_input(game)->text, "荷 \"#\\");
    assert_true(probe.update_time.elapsed == 0.05f &&
                mx_game_touch_panel(game)->gestures[0].type == MX_GESTURE_TYPE_TAP);
    assert_false(mx_game_tick(game));
    assert_true(probe.updates == 5 && !mx_game_is_active(game));
    mx_game_destroy(game);
}

static void exit_at_the_third(MxGame *game) {
    if (mx_game_update_count(game) == 2) mx_game_exit(game);
}

static void flags_set_the_length_size_and_outputs(void **state) {
    const char *png = test_temp_path("é.png"), *json = test_temp_path("state.json");
    MxGameDesc desc = probe_desc();
    assert_int_equal(mx_game_run(&desc, ARGUMENTS("--frames=7", "--no-draw", "--size", "50x20", "--screenshot", png,
                                                  "--state", json, "--input", test_write_text("a.input", "2 end"))),
                     0);
    assert_true(probe.draws == 1 && test_json_number(test_read_json(json), "updates") == 7);
    TestPicture picture = test_read_png(png);
    assert_true(picture.width == 50 && picture.height == 20 && (test_pixel(picture, 49, 19) & 0xFFFF) == 0x07FF);

    desc = probe_desc();
    probe.on_update = exit_at_the_third;
    assert_int_equal(mx_game_run(&desc, ARGUMENTS("--no-draw")), 0);
    assert_contains(probe.calls, "activated update update update draw exiting");

    desc = probe_desc();
    assert_int_equal(mx_game_run(&desc, ARGUMENTS("--frames", "1", "--record", "/dev/full")), 1);
    assert_contains(test_log(), "/dev/full");
}

static bool refuse_arguments(MxGame *game, void *user) {
    assert_null(mx_game_window(game));
    return mx_game_fail_usage(game, "no %s today", mx_game_argument(game, 0));
}

static void note_old_width(MxGame *game, void *user) {
    note(test_format("resetting-from-%d", mx_device_back_buffer_width(mx_game_device(game))));
}

static void other_arguments_are_the_games(void **state) {
    assert_int_equal(mx_game_run(&(MxGameDesc){.usage = "FISH", .check_arguments = refuse_arguments}, ARGUMENTS("cod")),
                     2);
    assert_contains(test_log(), "no cod today");
    MxGameDesc desc = probe_desc();
    assert_int_equal(mx_game_run(&desc, ARGUMENTS("level.txt")), 2);
    desc.usage = "[LEVEL]";
    desc.device_resetting = note_old_width;
    MxGame *game = mx_game_create(&desc, ARGUMENTS("--map", "--seed", "4", "E1M1", "--", "--stats"));
    assert_true(mx_game_seed(game) == 4 && mx_game_argument_count(game) == 3);
    assert_string_equal(mx_game_argument(game, 1), "E1M1");
    assert_string_equal(mx_game_argument(game, 2), "--stats");

    assert_ok(mx_game_set_back_buffer_size(game, 64, 16));
    assert_string_equal(probe.calls, "initialize load resetting-from-32 ");
    assert_false(mx_game_set_back_buffer_size(game, 0, 16));
    assert_string_equal(calls_of_a_frame(game), "resized activated update draw ");
    assert_ok(mx_game_set_back_buffer_size(game, 64, 16));
    assert_string_equal(calls_of_a_frame(game), "update draw ");
    assert_int_equal(mx_device_viewport(mx_game_device(game)).width, 64);
    mx_game_destroy(game);

    desc.no_run_flags = true;
    game = mx_game_create(&desc, ARGUMENTS("--frames", "0"));
    assert_true(mx_game_argument_count(game) == 2 && mx_game_tick(game));
    mx_game_destroy(game);
}

static void a_headless_game_leaves_the_users_saves_alone(void **state) {
    unsetenv("MANX_STORAGE_DIR");
    setenv("XDG_DATA_HOME", test_temp_path("user-data"), 1);
    MxGame *game = create_on_clock(probe_desc());
    assert_null(strstr(mx_storage_device_root(mx_game_storage(game)), "user-data"));
    mx_game_destroy(game);

    setenv("MANX_STORAGE_DIR", test_temp_path("chosen"), 1);
    game = create_on_clock(probe_desc());
    assert_contains(mx_storage_device_root(mx_game_storage(game)), "chosen");
    mx_game_destroy(game);
}

static void a_failed_allocation_at_the_start_is_an_error(void **state) {
    const char *script = test_write_text("a.input", "0 text \"a\"");
    MxGame *game = NULL;
    for (int successes = 0; !game; successes++) {
        MxGameDesc desc = probe_desc();
        desc.initialize = add_parts;
        int64_t live = mx_memory_live_count();
        mx_memory_fail_after(successes);
        game = mx_game_create(&desc, ARGUMENTS("--input", script));
        mx_memory_fail_after(-1);
        if (!game) assert_error_contains("memory");
        mx_game_destroy(game);
        assert_int_equal(mx_memory_live_count(), live);
    }
}

static void a_frame_that_is_not_due_is_not_waited_for(void **state) {
    MxGame *game = create_on_clock(probe_desc());
    assert_true(mx_game_advance(game) && mx_game_advance(game) && probe.updates == 1 && probe.seconds == 1000);
    probe.seconds += STEP / 2;
    assert_true(mx_game_advance(game) && probe.updates == 1 && probe.draws == 1);
    probe.seconds += STEP * 2.5;
    assert_true(mx_game_advance(game) && probe.updates == 4 && probe.draws == 2);
    mx_game_destroy(game);
}

static void an_inactive_game_sleeps_each_frame(void **state) {
    MxGameDesc desc = probe_desc();
    desc.variable_time_step = true;
    MxGame *game = create_on_clock(desc);
    assert_true(mx_game_is_headless(game) && !mx_game_is_scripted(game));
    assert_true(mx_game_target_elapsed_time(game) == STEP && mx_game_inactive_sleep_time(game) == 0.02);
    assert_false(mx_game_set_inactive_sleep_time(game, -1));
    assert_ok(mx_game_set_inactive_sleep_time(game, 0.25) &&
              mx_input_push(mx_game_input(game), (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_FOCUS}));
    for (int i = 0; i < 3; i++) tick_after(game, 0);
    assert_false(mx_game_is_active(game));
    assert_near(probe.update_time.elapsed, 0.25, 1e-6);
    mx_game_destroy(game);
}

TEST_MAIN_WITH(open_window, close_window, cmocka_unit_test(callbacks_come_in_order),
               cmocka_unit_test(a_fixed_step_waits_and_catches_up),
               cmocka_unit_test(a_variable_step_covers_the_real_time),
               cmocka_unit_test(a_fast_display_draws_between_updates), cmocka_unit_test(components_run_in_their_order),
               cmocka_unit_test(a_run_on_an_uneven_clock_replays_exactly),
               cmocka_unit_test(the_first_version_of_recordings_still_plays),
               cmocka_unit_test(flags_set_the_length_size_and_outputs), cmocka_unit_test(other_arguments_are_the_games),
               cmocka_unit_test(a_headless_game_leaves_the_users_saves_alone),
               cmocka_unit_test(a_failed_allocation_at_the_start_is_an_error),
               cmocka_unit_test(a_frame_that_is_not_due_is_not_waited_for),
               cmocka_unit_test(an_inactive_game_sleeps_each_frame))
