// The interface in a headless game. Its window is at the origin, 216 wide, so a control runs from x = 8 to 208, and row
// n from y = 26 + 19n.
#include "game/hosting.h"
#include "support/test.h"

#include <manx/debug_ui.h>
#include <manx/manx.h>

#include <string.h>

static MxGame *game;
static MxDebugUi *ui;
static void (*controls)(void);
static bool is_drawn;

static struct {
    float real;
    int whole, index, clicks, changes;
    bool flag;
    char text[12];
    MxColor color;
} values;

static const char *const ITEMS[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};

static void update(MxGame *self, MxGameTime time, void *user) {
    mx_debug_ui_begin_at(ui, "Test", mx_rect(0, 0, 216, 0));
    controls();
    mx_debug_ui_end(ui);
    if (!is_drawn) mx_game_suppress_draw(self);
}

static void draw(MxGame *self, MxGameTime time, void *user) {
    mx_device_clear(mx_game_device(self), MX_COLOR_BLACK);
}

// Runs an Update that sees these events, which semicolons part.
static void frame(const char *events) {
    MxText rest = mx_text(events), event;
    for (bool has_more = rest.size > 0; has_more;) {
        has_more = mx_text_split(rest, ';', &event, &rest);
        assert_ok(mx_input_push_line(mx_game_input(game), test_format("%.*s", MX_TEXT_ARGS(event))));
    }
    assert_ok(mx_game_tick(game));
}

static void click(int x, int y) {
    frame(test_format("mouse position %d %d; mouse left down; mouse left up", x, y));
}

static void tap(const char *key) {
    frame(test_format("key %s down; key %s up", key, key));
}

static void start(void (*function)(void)) {
    mx_game_destroy(game);
    memset(&values, 0, sizeof values);
    controls = function;
    is_drawn = false;
    assert_ok(
        game = mx_game_create(
            &(MxGameDesc){.width = 480, .height = 240, .update = update, .draw = draw, .headless = true}, 0, NULL));
    assert_ok(ui = mx_debug_ui(game));
    frame("");
}

static int finish(void **state) {
    mx_game_destroy(game);
    return close_window(state);
}

static bool game_has_click(void) {
    return mx_mouse_was_button_pressed(mx_game_mouse(game), MX_MOUSE_BUTTON_LEFT);
}

static bool game_has_key(MxKey key) {
    return mx_keyboard_is_key_down(mx_game_keyboard(game), key);
}

static void simple_controls(void) {
    values.changes += mx_debug_ui_slider(ui, "", &values.real, -1, 1);
    values.changes += mx_debug_ui_text_field(ui, "", values.text, sizeof values.text);
    mx_debug_ui_row(ui, 2);
    values.clicks += mx_debug_ui_button(ui, "Same");
    values.clicks += 10 * mx_debug_ui_button(ui, "Same");
    values.changes += mx_debug_ui_stepper(ui, "", &values.whole, 0, 2);
    values.changes += mx_debug_ui_check_box(ui, "Flag", &values.flag);
    mx_debug_ui_set_enabled(ui, false);
    values.clicks += 100 * mx_debug_ui_button(ui, "Off");
}

static void it_takes_only_the_input_that_it_uses(void **state) {
    start(simple_controls);
    frame("mouse position 57.75 30; mouse left down; key W down; wheel 120");
    assert_true(values.real == -0.5f && !game_has_click() && mx_debug_ui_has_pointer(ui));
    assert_true(game_has_key(MX_KEY_W) && mx_game_mouse(game)->wheel_delta == 120);
    frame("mouse position 400 200");
    frame("mouse left up");
    assert_true(values.real == 1 && values.changes == 2 && !mx_debug_ui_has_pointer(ui));

    frame("mouse left down");
    assert_true(game_has_click());
    frame("mouse position 20 30"); // the game's drag crosses the slider
    frame("mouse left up");
    assert_true(values.real == 1 && mx_mouse_was_button_released(mx_game_mouse(game), MX_MOUSE_BUTTON_LEFT));

    click(50, 50);
    frame("key W up; key A down; text \"a\"; key F5 down");
    assert_true(!game_has_key(MX_KEY_W) && !game_has_key(MX_KEY_A) && game_has_key(MX_KEY_F5));
    assert_true(strcmp(values.text, "a") == 0 && mx_game_text_input(game)->text[0] == '\0');
    frame("key Escape down");
    assert_true(!game_has_key(MX_KEY_ESCAPE) && !mx_debug_ui_has_keyboard(ui) && !mx_game_text_input(game)->is_active);
    click(50, 50);
    click(400, 200);
    assert_true(game_has_click() && !mx_debug_ui_has_keyboard(ui));

    mx_debug_ui_set_visible(ui, false);
    click(20, 30);
    assert_true(game_has_click() && values.real == 1);
    mx_debug_ui_set_visible(ui, true);
    mx_mouse_set_relative(mx_game_input(game), true);
    frame("");
    click(20, 30);
    assert_true(game_has_click() && values.real == 1);
}

static void buttons_need_the_press_and_the_release(void **state) {
    start(simple_controls);
    click(150, 70);
    click(50, 70);
    click(50, 126);
    frame("mouse position 50 70; mouse left down");
    frame("mouse position 150 70; mouse left up");
    frame("mouse left down");
    frame("focus lost; focus gained; mouse left up");
    assert_int_equal(values.clicks, 11);
    for (int i = 0; i < 3; i++) click(200, 90);
    click(100, 108);
    assert_true(values.whole == 2 && values.flag && values.changes == 3);

    frame("touch 1 down 50 70; touch 2 down 400 200");
    assert_int_equal(mx_game_touch_panel(game)->count, 1);
    frame("touch 1 up");
    frame("touch 1 down 50 70");
    frame("touch 1 cancel");
    assert_int_equal(values.clicks, 12);
}

static void a_field_edits_whole_characters(void **state) {
    start(simple_controls);
    click(50, 50);
    frame("text \"añb猫猫猫\"");
    assert_string_equal(values.text, "añb猫猫");
    frame("key Back down; key Back repeat; key Back up; key Left down; key Left up; key LeftShift down");
    tap("Left");
    frame("key LeftShift up; key LeftControl down");
    tap("X");
    assert_string_equal(values.text, "ab");
    assert_string_equal(mx_clipboard_text(mx_game_input(game)), "ñ");
    assert_ok(mx_clipboard_set_text(mx_game_input(game), "12345678é\r\nmore"));
    tap("V");
    assert_string_equal(values.text, "a12345678b");
    frame("key LeftControl up");
    values.text[2] = '\0'; // the game has cut it short, behind the caret
    frame("text \"z\"");
    click(12, 50);
    tap("Delete");
    assert_string_equal(values.text, "1z");

    frame("mouse position 50 30; mouse right down; mouse right up");
    frame("text \"-0.125\"");
    assert_true(values.real == -0.125f && strcmp(values.text, "1z") == 0);
    frame("text \"e9\"; key Enter down");
    assert_true(values.real == -1 && !mx_debug_ui_has_keyboard(ui));
}

static void choosing_controls(void) {
    mx_debug_ui_choice(ui, "", &values.whole, ITEMS, 4);
    mx_debug_ui_list(ui, "", &values.index, ITEMS, 10, 3); // from y = 45 to 93
    mx_debug_ui_drop_down(ui, "", &values.clicks, ITEMS, 3);
    mx_debug_ui_color(ui, "", &values.color);
}

static void items_and_colours_are_chosen(void **state) {
    start(choosing_controls);
    click(130, 30);
    frame("mouse position 50 66; wheel -120");
    assert_int_equal(mx_game_mouse(game)->wheel_delta, 0);
    click(50, 66);
    assert_true(values.whole == 2 && values.index == 3);
    values.index = 9;
    frame("");
    click(50, 50);
    assert_int_equal(values.index, 7);
    click(50, 100);
    click(50, 115 + 2 * 16);
    assert_int_equal(values.clicks, 2);

    frame("");
    click(50, 120); // the picker opens, from y = 134 to 214
    frame("mouse position 175 173.5; mouse left down; mouse left up");
    click(200, 134);
    assert_true(mx_color_equals(values.color, MX_COLOR_BLACK));
    frame("mouse position 50 150; mouse left down");
    frame("mouse position 999 0; mouse left up");
    assert_true(mx_color_equals(values.color, MX_COLOR_CYAN));
}

static void many_buttons(void) {
    for (int i = 0; i < 40; i++)
        if (mx_debug_ui_button(ui, "Button")) values.index = i;
}

static void a_window_moves_scrolls_and_folds(void **state) {
    start(many_buttons);
    frame("mouse position 50 30; wheel -240");
    click(50, 30);
    assert_int_equal(values.index, 4);
    click(212, 226);
    click(50, 225);
    assert_int_equal(values.index, 39);
    frame("mouse position 100 8; mouse left down");
    frame("mouse position 9999 108; mouse left up");
    click(50, 30);
    assert_true(game_has_click());
    click(270, 108);
    click(300, 150);
    assert_true(game_has_click());
}

// Every control, in two windows.
static void all_controls(void) {
    choosing_controls();
    mx_debug_ui_begin(ui, "Second");
    if (mx_debug_ui_section(ui, "Section")) simple_controls();
    mx_debug_ui_end(ui);
    MX_WATCH(game, values.real);
    MX_TWEAK_INT(game, values.whole, INT32_MIN, INT32_MAX);
    mx_debug_ui_text(ui, "%s and some more words, which need wrapping", values.text);
    mx_debug_ui_plot(ui, "Odd", (const float[]){NAN, 3e38f, -3e38f, INFINITY}, 4, 0, 0);
    mx_debug_ui_progress(ui, "Done", NAN);
    mx_debug_ui_image(ui, mx_device_white_texture(mx_game_device(game)), 20);
    mx_debug_ui_profiler(ui);
}

static const char *random_event(MxRandom *random) {
    static const char *const events[] = {
        "mouse left down",
        "mouse left up",
        "mouse left down; mouse left up",
        "mouse right down; mouse right up",
        "wheel -120",
        "text \"é7\"",
        "key Back down",
        "key Left down",
        "key LeftShift down",
        "key LeftShift up",
        "key LeftControl down; key X down; key V down; key V repeat; key LeftControl up",
        "touch 0 up"};
    int x = mx_random_int(random, -9, 490), y = mx_random_int(random, -9, 250);
    int pick = mx_random_int(random, -5, MX_COUNT_OF(events));
    if (pick == -1) return test_format("touch 0 down %d %d; touch 0 up", x, y);
    return pick < 0 ? test_format("mouse position %d %d", x, y) : events[pick];
}

static void random_input_breaks_nothing(void **state) {
    start(all_controls);
    MxRandom random = mx_random(3);
    for (int i = 0; i < 3000; i++) {
        is_drawn = i % 100 == 0;
        frame(random_event(&random));
        assert_true(mx_text_is_utf8(mx_text(values.text)) && values.real >= -1 && values.real <= 1);
    }
    assert_true(values.changes > 0);
    assert_string_equal(test_log(), "");
}

static void it_leaves_the_device_alone_and_stops_allocating(void **state) {
    start(all_controls);
    is_drawn = true;
    MxDevice *device = mx_game_device(game);
    mx_device_set_blend_state(device, &MX_BLEND_STATE_ADDITIVE);
    tap("F3");
    for (int i = 0; i < 3; i++) frame("");
    uint64_t allocations = mx_memory_allocation_count();
    frame("");
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_true(mx_device_depth_stencil_state(device).depth_buffer_enable);
    assert_false(mx_device_rasterizer_state(device).scissor_test_enable);
    assert_int_equal(mx_device_blend_state(device).color_destination_blend,
                     MX_BLEND_STATE_ADDITIVE.color_destination_blend);
    const char *const zones[] = {"Update", "Draw", "debug_ui", "Present"};
    assert_int_equal(mx_profile_zone_count(), 4);
    for (int i = 0; i < 4; i++) assert_string_equal(mx_profile_zone(i).name, zones[i]);
    tap("F3");
    assert_false(mx_profile_is_enabled());
}

static void failed_allocations_leave_nothing(void **state) {
    start(all_controls);
    mx_game_component_destroy(mx_game_component_at(game, 0));
    is_drawn = true;
    int successes = 0;
    do mx_memory_fail_after(successes++);
    while (!(ui = mx_debug_ui(game)));
    assert_true(successes > 3);
    for (int i = 0; i < 12; i++) {
        mx_memory_fail_after(i / 3);
        mx_game_tick(game);
    }
    mx_memory_fail_after(-1);
    frame("");
    click(130, 30);
    assert_int_equal(values.whole, 2);
}

static void a_tuned_game_replays(void **state) {
    const char *script = "2 mouse position 783 40\n2 mouse left down\n3 key D down\n5 mouse left up\n"
                         "6 mouse position 780 282\n6 mouse left down\n7 mouse left up\n8 key D up\n8 key A down\n"
                         "9 clipboard %20Fountain\n9 key LeftControl down\n9 key V down\n20 end\n";
    const char *recording = test_temp_path("tuned.input");
    TestPlay play = TEST_PLAY(script, "example-tuning");
    assert_near(test_json_number(play.state, "gravity"), 1500, 0);
    assert_near(test_json_number(play.state, "x"), 270 + 5 * 200 / 60.0, 1e-3);
    assert_string_equal(test_json_string(play.state, "name"), "Trevi Fountain");
    TEST_PLAY(script, "example-tuning", "--record", recording);
    TestPlay replay = TEST_PLAY(test_read_text(recording), "example-tuning");
    assert_true(json_equal(play.state, replay.state));
    assert_int_equal(test_count_differences(play.picture, replay.picture, 0), 0);
}

static void the_islands_have_sea_and_land(void **state) {
    TestPicture first = TEST_PLAY("2 end\n", "example-islands").picture;
    assert_true(test_count_pixels(first, 0x123460FF, 0) > 20000 && test_count_pixels(first, 0x68A054FF, 0) > 5000);
}

TEST_MAIN_WITH(open_window, finish, cmocka_unit_test(it_takes_only_the_input_that_it_uses),
               cmocka_unit_test(buttons_need_the_press_and_the_release),
               cmocka_unit_test(a_field_edits_whole_characters), cmocka_unit_test(items_and_colours_are_chosen),
               cmocka_unit_test(a_window_moves_scrolls_and_folds), cmocka_unit_test(random_input_breaks_nothing),
               cmocka_unit_test(it_leaves_the_device_alone_and_stops_allocating),
               cmocka_unit_test(failed_allocations_leave_nothing), cmocka_unit_test(a_tuned_game_replays),
               cmocka_unit_test(the_islands_have_sea_and_land))
