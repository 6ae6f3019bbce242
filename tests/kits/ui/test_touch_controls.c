// The on-screen controls, in a headless game of 800x400.
#include "support/test.h"

#include <manx/manx.h>
#include <manx/ui.h>

// At this size the stick is at (100, 264) with a radius of 60, the first button at (732, 268), and a lone shortcut at
// the top in the middle.
static const MxTouchControlsDesc KEYS = {
    .up = "W",
    .down = "S",
    .left = "A",
    .right = "D",
    .buttons = {{"Fire", "Mouse Left"}},
    .shortcuts = {{"Menu", "Escape"}},
};

static MxGame *game;
static const MxInputState *now;

static void draw(MxGame *drawn, MxGameTime time, void *user) {
    mx_device_clear(mx_game_device(drawn), MX_COLOR_BLUE);
}

static void frame(const char *lines) {
    MxText line;
    for (MxText rest = mx_text(lines); mx_text_next_line(&rest, &line);)
        assert_ok(mx_input_push_line(mx_game_input(game), test_format("%.*s", MX_TEXT_ARGS(line))));
    assert_ok(mx_game_tick(game));
}

static int create(void **state) {
    game = mx_game_create(&(MxGameDesc){.width = 800, .height = 400, .headless = true, .draw = draw}, 0, NULL);
    if (game) now = mx_game_input_state(game);
    return game ? 0 : 1;
}

static int destroy(void **state) {
    mx_game_destroy(game);
    return 0;
}

static MxTouchControls *reveal(const MxTouchControlsDesc *desc) {
    MxTouchControls *controls = mx_touch_controls_create(game, desc);
    assert_ok(controls);
    assert_false(mx_touch_controls_is_visible(controls));
    frame("touch 9 down 732 268");
    assert_true(mx_touch_controls_is_visible(controls));
    assert_false(mx_mouse_is_button_down(&now->mouse, MX_MOUSE_BUTTON_LEFT));
    frame("touch 9 up");
    frame("");
    return controls;
}

static bool is_down(MxKey key) {
    return mx_keyboard_is_key_down(&now->keyboard, key);
}

static void the_stick_and_buttons_press_keys(void **state) {
    MxRect shortcuts = mx_touch_controls_shortcut_bounds(reveal(&KEYS));
    assert_true(shortcuts.x <= 378 && mx_rect_right(shortcuts) >= 422 && shortcuts.width < 50);
    assert_in_range(mx_rect_bottom(shortcuts), 54, 56);
    frame("touch 0 down 110 210\ntouch 1 down 740 270\ntouch 2 down 400 30");
    assert_true(is_down(MX_KEY_W) && !is_down(MX_KEY_D) && is_down(MX_KEY_ESCAPE));
    assert_true(mx_mouse_is_button_down(&now->mouse, MX_MOUSE_BUTTON_LEFT));
    assert_int_equal(now->touch.count, 0);
    frame("touch 0 move 300 464\ntouch 1 up\ntouch 2 cancel");
    assert_true(!is_down(MX_KEY_W) && is_down(MX_KEY_S) && is_down(MX_KEY_D) && !is_down(MX_KEY_ESCAPE));
    assert_false(mx_mouse_is_button_down(&now->mouse, MX_MOUSE_BUTTON_LEFT));
    frame("touch 0 up");
    assert_false(is_down(MX_KEY_S) || is_down(MX_KEY_D));
}

static void other_fingers_are_the_games_or_look_around(void **state) {
    reveal(&KEYS);
    frame("touch 0 down 400 200");
    assert_int_equal(now->touch.count, 1);
    frame("touch 0 up");
    mx_mouse_set_relative(mx_game_input(game), true);
    frame("touch 0 down 400 200\ntouch 0 move 440 180");
    assert_int_equal(now->touch.count, 0);
    assert_near(now->mouse.movement.x, 90, 1e-3);
    assert_near(now->mouse.movement.y, -45, 1e-3);
}

static void actions_are_analogue_and_follow_rebinding(void **state) {
    const MxActionDesc described[] = {
        {"left", "A, Pad LeftThumbstickLeft"}, {"right", "D, Pad LeftThumbstickRight"}, {"jump", "Wheel Up, Space"}};
    MxActionMap *actions = mx_action_map_create(now, &(MxActionMapDesc){.actions = described, .action_count = 3});
    reveal(&(MxTouchControlsDesc){.actions = actions, .left = "left", .right = "right", .buttons = {{"", "jump"}}});
    frame("touch 0 down 130 264\ntouch 1 down 732 268");
    assert_near(now->pads[0].raw_axes[MX_GAME_PAD_AXIS_LEFT_X], 0.5, 1e-6);
    assert_true(is_down(MX_KEY_SPACE));
    assert_ok(mx_action_map_set_bindings(actions, "jump", "J"));
    frame("touch 0 move 55 264\ntouch 1 up\ntouch 1 down 732 268");
    assert_near(now->pads[0].raw_axes[MX_GAME_PAD_AXIS_LEFT_X], -0.75, 1e-6);
    assert_true(!is_down(MX_KEY_SPACE) && is_down(MX_KEY_J));
    mx_action_map_destroy(actions);
}

static void they_let_go_when_disabled_or_a_key_is_pressed(void **state) {
    MxTouchControls *controls = reveal(&KEYS);
    frame("touch 0 down 100 200");
    mx_touch_controls_set_enabled(controls, false);
    frame("touch 0 up\ntouch 1 down 100 200");
    assert_false(is_down(MX_KEY_W) || mx_touch_controls_is_visible(controls));
    assert_int_equal(now->touch.count, 1);

    mx_touch_controls_set_enabled(controls, true);
    frame("touch 2 down 100 200");
    assert_true(is_down(MX_KEY_W));
    frame("key Q down");
    assert_false(is_down(MX_KEY_W) || mx_touch_controls_is_visible(controls));
}

static uint32_t pixel_of_button(void) {
    assert_ok(mx_device_save_screenshot(mx_game_device(game), test_temp_path("frame.png")));
    return test_pixel(test_read_png(test_temp_path("frame.png")), 732, 240);
}

static void they_are_drawn_and_leave_the_states_alone(void **state) {
    MxDevice *device = mx_game_device(game);
    MxTouchControls *controls = reveal(&KEYS);
    assert_int_equal(pixel_of_button(), 0x0000A5FF);
    assert_true(mx_device_depth_stencil_state(device).depth_buffer_enable);
    mx_touch_controls_destroy(controls);
    frame("");
    assert_int_equal(pixel_of_button(), 0x0000FFFF);
}

static void what_cannot_be_held_is_refused(void **state) {
    assert_null(mx_touch_controls_create(game, &(MxTouchControlsDesc){.buttons = {{"Zoom", "Wheel Up"}}}));
    assert_error_contains("cannot press \"Wheel Up\"");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, create, destroy)

TEST_MAIN(CASE(the_stick_and_buttons_press_keys), CASE(other_fingers_are_the_games_or_look_around),
          CASE(actions_are_analogue_and_follow_rebinding), CASE(they_let_go_when_disabled_or_a_key_is_pressed),
          CASE(they_are_drawn_and_leave_the_states_alone), CASE(what_cannot_be_held_is_refused))
