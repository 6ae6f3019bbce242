#include "support/test.h"

#include "input/event_text.h"

#include <manx/input.h>

#include <math.h>
#include <string.h>

static MxInput *input;
static const MxInputState *now;

static int create(void **state) {
    input = mx_input_create(NULL);
    now = mx_input_state(input);
    return 0;
}

static int destroy(void **state) {
    mx_input_destroy(input);
    return 0;
}

// Pushes events, a line each, and runs one Update of 1/60 second.
static void frame(const char *lines) {
    MxText line;
    for (MxText rest = mx_text(lines); mx_text_next_line(&rest, &line);)
        assert_ok(mx_input_push_line(input, test_format("%.*s", MX_TEXT_ARGS(line))));
    mx_input_update(input, 1.0f / 60);
}

#define assert_vec2(got, want_x, want_y) (assert_near((got).x, want_x, 1e-4), assert_near((got).y, want_y, 1e-4))

static int filtered_count;

static bool turn_w_into_up(MxInput *filtered, const MxInputEvent *event, void *user) {
    filtered_count++;
    if (event->key != MX_KEY_W) return true;
    mx_input_push_line(filtered, event->down ? "key Up down" : "key Up up");
    return false;
}

static void a_filter_replaces_events_and_does_not_see_its_own(void **state) {
    assert_ok(mx_input_add_filter(input, turn_w_into_up, NULL));
    frame("key W down\nkey A down");
    assert_int_equal(filtered_count, 2);
    assert_true(mx_keyboard_is_key_down(&now->keyboard, MX_KEY_UP) &&
                mx_keyboard_is_key_down(&now->keyboard, MX_KEY_A));
    assert_false(mx_keyboard_is_key_down(&now->keyboard, MX_KEY_W));

    mx_input_remove_filter(input, turn_w_into_up, NULL);
    frame("key W down");
    assert_true(mx_keyboard_is_key_down(&now->keyboard, MX_KEY_W));

    for (int i = 0; i < MX_INPUT_MAX_FILTERS; i++) assert_ok(mx_input_add_filter(input, turn_w_into_up, NULL));
    assert_false(mx_input_add_filter(input, turn_w_into_up, NULL));
    assert_error_contains("at most 8 filters");
}

static void edges_last_one_update_and_a_short_tap_is_seen(void **state) {
    const MxKeyboardState *keys = &now->keyboard;
    frame("key W down\nkey space down\nkey SPACE up");
    assert_true(mx_keyboard_is_key_down(keys, MX_KEY_W) && mx_keyboard_was_key_pressed(keys, MX_KEY_W));
    assert_true(mx_keyboard_is_key_up(keys, MX_KEY_SPACE));
    assert_true(mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE) && mx_keyboard_was_key_released(keys, MX_KEY_SPACE));
    frame("key W down\nkey 1 down");
    assert_false(mx_keyboard_was_key_typed(keys, MX_KEY_W) || mx_keyboard_was_key_released(keys, MX_KEY_SPACE));
    MxKey held[1];
    assert_int_equal(mx_keyboard_pressed_keys(keys, held, 1), 2);
    assert_int_equal(held[0], MX_KEY_D1);
    frame("key W repeat\nkey A repeat");
    assert_true(mx_keyboard_was_key_typed(keys, MX_KEY_W));
    assert_false(mx_keyboard_was_key_pressed(keys, MX_KEY_W) || mx_keyboard_was_key_typed(keys, MX_KEY_A));
    assert_false(mx_keyboard_is_key_down(keys, (MxKey)9999));

    MxKeyboardState made = mx_keyboard_state((MxKey[]){MX_KEY_A}, 1);
    assert_true(mx_keyboard_physical_axis(&made, MX_KEY_A, MX_KEY_D) == -1);
}

static void physical_keys_ignore_the_layout(void **state) {
    const MxKeyboardState *keys = &now->keyboard;
    frame("layout W Z\nlayout Z W\nkey W down");
    assert_true(mx_keyboard_is_physical_key_down(keys, MX_KEY_W) && mx_keyboard_is_key_down(keys, MX_KEY_Z));
    assert_false(mx_keyboard_is_key_down(keys, MX_KEY_W) || mx_keyboard_is_physical_key_down(keys, MX_KEY_Z));
    assert_int_equal(mx_keyboard_key_label(keys, MX_KEY_W), MX_KEY_Z);
    frame("layout W W\nkey W up");
    assert_int_equal(mx_keyboard_pressed_keys(keys, NULL, 0), 0);

    frame("layout CapsLock Escape\nkey CapsLock down\nkey Escape down\nkey Escape up");
    assert_true(mx_keyboard_is_key_down(keys, MX_KEY_ESCAPE));
}

static void losing_focus_releases_everything(void **state) {
    mx_touch_panel_set_enabled_gestures(input, MX_GESTURE_TYPE_TAP);
    frame("key W down\nmouse right down\ntouch 0 down 1 1");
    frame("focus lost");
    assert_false(now->has_focus || mx_keyboard_is_key_down(&now->keyboard, MX_KEY_W));
    assert_true(mx_keyboard_was_physical_key_released(&now->keyboard, MX_KEY_W));
    assert_true(mx_mouse_was_button_released(&now->mouse, MX_MOUSE_BUTTON_RIGHT));
    assert_int_equal(now->touch.touches[0].state, MX_TOUCH_LOCATION_STATE_RELEASED);
    assert_int_equal(now->touch.gesture_count, 0);
}

static void the_mouse_moves_clicks_and_scrolls(void **state) {
    const MxMouseState *mouse = &now->mouse;
    frame("mouse position 100 50\nwheel 120\nmouse left down\nmouse left up\nmouse left down\nmouse left up");
    assert_int_equal(mx_mouse_press_count(mouse, MX_MOUSE_BUTTON_LEFT), 2);
    assert_false(mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_LEFT));
    frame("mouse move 5 -2\nmouse move 5 0\nwheel -360 120");
    assert_vec2(mouse->position, 110, 48);
    assert_vec2(mouse->movement, 10, -2);
    assert_true(mouse->scroll_wheel_value == -240 && mouse->wheel_delta == -360 &&
                mouse->horizontal_wheel_delta == 120);
    assert_int_equal(mx_mouse_press_count(mouse, MX_MOUSE_BUTTON_LEFT), 0);

    mx_mouse_set_position(input, mx_vec2(400, 300));
    assert_vec2(mouse->position, 400, 300);
    frame("mouse position 400 300");
    assert_vec2(mouse->movement, 0, 0);
}

static void capturing_the_mouse_causes_no_jump(void **state) {
    frame("mouse position 700 500");
    mx_mouse_set_relative(input, true);
    assert_vec2(now->mouse.movement, 0, 0);
    frame("mouse position 400 300\nmouse move 3 4");
    assert_vec2(now->mouse.movement, 3, 4);
    assert_vec2(now->mouse.position, 700, 500);
}

static void pads_have_xnas_dead_zones(void **state) {
    const MxGamePadState *pad = &now->pads[2];
    frame("pad 2 LeftX 0.23\npad 2 LeftY 0.6\npad 2 RightX -0.26\npad 2 LeftTrigger 0.11\npad 2 RightTrigger 1");
    assert_true(pad->is_connected && !now->pads[0].is_connected);
    assert_vec2(pad->left_stick, 0, (0.6 * 32768 - 7849) / (32768 - 7849));
    assert_vec2(pad->right_stick, 0, 0);
    assert_true(pad->left_trigger == 0 && pad->right_trigger == 1);
    assert_int_equal(pad->down, MX_BUTTON_LEFT_THUMBSTICK_UP | MX_BUTTON_RIGHT_TRIGGER);
    assert_vec2(mx_game_pad_left_stick(pad, MX_GAME_PAD_DEAD_ZONE_NONE), 0.23, 0.6);

    frame("pad 2 LeftX 0.3\npad 2 LeftY -0.4\npad 2 RightX 1\npad 2 RightY 1");
    double length = (0.5 * 32768 - 7849) / (32768 - 7849);
    assert_vec2(mx_game_pad_left_stick(pad, MX_GAME_PAD_DEAD_ZONE_CIRCULAR), 0.6 * length, -0.8 * length);
    assert_vec2(mx_game_pad_right_stick(pad, MX_GAME_PAD_DEAD_ZONE_CIRCULAR), sqrt(0.5), sqrt(0.5));
    assert_true(mx_game_pad_was_button_released(pad, MX_BUTTON_LEFT_THUMBSTICK_UP));
}

static void pad_buttons_have_edges_and_end_with_the_pad(void **state) {
    const MxGamePadState *pad = &now->pads[0];
    assert_false(mx_game_pad_set_vibration(input, MX_PLAYER_INDEX_ONE, 1, 1));
    frame("pad 0 a down\npad 0 B down\npad 0 B up\npad 0 LeftThumbstickLeft down");
    assert_true(mx_game_pad_was_button_pressed(pad, MX_BUTTON_B) && mx_game_pad_is_button_up(pad, MX_BUTTON_B));
    assert_false(mx_game_pad_is_button_down(pad, MX_BUTTON_A | MX_BUTTON_B));
    assert_vec2(pad->left_stick, -1, 0);
    assert_true(mx_game_pad_set_vibration(input, MX_PLAYER_INDEX_ONE, 1, 1));
    uint32_t packet = pad->packet_number;
    frame("");
    assert_true(pad->packet_number == packet && pad->pressed == 0);
    frame("pad 0 disconnect");
    assert_true(!pad->is_connected && pad->down == 0 && mx_game_pad_was_button_released(pad, MX_BUTTON_A));
}

static void a_brief_touch_is_pressed_and_then_released(void **state) {
    const MxTouchPanelState *panel = &now->touch;
    frame("touch 7 down 10 20\ntouch 7 move 12 20\ntouch 7 up\ntouch 7 down 50 50");
    assert_true(panel->is_connected && panel->count == 2);
    assert_int_equal(panel->touches[0].state, MX_TOUCH_LOCATION_STATE_PRESSED);
    assert_vec2(panel->touches[0].position, 10, 20);
    int second = panel->touches[1].id;
    frame("touch 7 move 60 50");
    assert_int_equal(panel->touches[0].state, MX_TOUCH_LOCATION_STATE_RELEASED);
    assert_vec2(panel->touches[0].position, 12, 20);
    const MxTouchLocation *held = mx_touch_panel_find_by_id(panel, second);
    assert_true(held->state == MX_TOUCH_LOCATION_STATE_MOVED && held->previous_position.x == 50);
    for (int i = 10; i < 30; i++) frame(test_format("touch %d down 1 1", i));
    assert_int_equal(panel->count, MX_TOUCH_MAX_COUNT);
}

// Plays frames that are separated by '|', in which "wait" is half a second, and lists the gestures.
static const char *gestures(uint32_t enabled, const char *frames) {
    static const char *const names[] = {"tap", "double", "hold", "h", "v", "drag", "pinch", "flick", "done", "undone"};
    const char *seen = "";
    destroy(NULL);
    create(NULL);
    mx_touch_panel_set_enabled_gestures(input, enabled);
    MxText rest = mx_text(frames), part;
    for (bool more = true; more;) {
        more = mx_text_split(rest, '|', &part, &rest);
        bool waits = mx_text_equals(part, "wait");
        for (int i = 0; i < (waits ? 30 : 1); i++) {
            frame(waits ? "" : test_format("%.*s", MX_TEXT_ARGS(part)));
            for (MxGestureSample sample; mx_touch_panel_read_gesture(input, &sample);) {
                seen = test_format("%s%s", seen, names[__builtin_ctz(sample.type)]);
                if (sample.delta.x || sample.delta.y)
                    seen = test_format("%s(%.0f,%.0f)", seen, sample.delta.x, sample.delta.y);
                seen = test_format("%s ", seen);
            }
        }
    }
    return seen;
}

#define TAP "touch 0 down 100 100|touch 0 up"

static void taps_and_holds_are_recognised(void **state) {
    const uint32_t all = 0x3FF;
    assert_string_equal(gestures(0, TAP), "");
    assert_string_equal(gestures(all, TAP "|" TAP "|" TAP), "tap double tap ");
    assert_string_equal(gestures(all, TAP "|wait|" TAP), "tap tap ");
    assert_string_equal(gestures(all, TAP "|touch 0 down 300 100|touch 0 up"), "tap tap ");
    assert_string_equal(gestures(MX_GESTURE_TYPE_TAP, TAP "|" TAP), "tap tap ");
    assert_string_equal(gestures(all, "touch 0 down 0 0|touch 0 move 5 5|wait|touch 0 up"), "tap ");
    assert_string_equal(gestures(all, "touch 0 down 0 0|wait|wait|wait|touch 0 up"), "hold ");
    assert_string_equal(gestures(all, "touch 0 down 0 0|touch 0 cancel"), "");
}

static void drags_flicks_and_pinches_are_recognised(void **state) {
    const uint32_t all = 0x3FF;
    assert_string_equal(gestures(all, "touch 0 down 0 0|touch 0 move 10 0|touch 0 move 30 2|touch 0 move 35 90|wait|"
                                      "touch 0 up"),
                        "h(30,0) h(5,0) done ");
    assert_string_equal(gestures(all, "touch 0 down 0 0|touch 0 move 2 -30|wait|touch 0 up"), "v(0,-30) done ");
    assert_string_equal(gestures(all, "touch 0 down 0 0|touch 0 move 20 30|wait|touch 0 up"), "drag(20,30) done ");
    assert_string_equal(gestures(MX_GESTURE_TYPE_HORIZONTAL_DRAG, "touch 0 down 0 0|touch 0 move 0 50|touch 0 up"), "");

    const char *swipe = "touch 0 down 0 0";
    for (int i = 1; i <= 30; i++) swipe = test_format("%s|touch 0 move %d 0", swipe, 10 * i);
    assert_string_equal(gestures(MX_GESTURE_TYPE_FLICK, test_format("%s|touch 0 up", swipe)), "flick(600,0) ");

    assert_string_equal(gestures(all, "touch 0 down 0 0|touch 0 move 20 20|touch 1 down 99 0|touch 0 move 15 20|"
                                      "touch 1 up|wait|touch 0 up"),
                        "drag(20,20) done pinch(-5,0) undone ");
    gestures(all, "touch 0 down 0 0\ntouch 1 down 50 0|touch 1 move 80 10");
    assert_vec2(now->touch.gestures[0].position2, 80, 10);
    assert_vec2(now->touch.gestures[0].delta2, 30, 10);
}

static void text_arrives_while_it_is_wanted(void **state) {
    const MxTextInputState *text = &now->text;
    frame("text \"lost\"");
    assert_string_equal(text->text, "");
    mx_text_input_start(input, (MxRect){0});
    frame("text \"é #\"\ntext \"\\\"\" # a quote\ncompose \"にほ\" 1 9");
    assert_string_equal(text->text, "é #\"");
    frame("");
    assert_string_equal(text->text, "");
    assert_string_equal(text->composition, "にほ");
    assert_true(text->composition_cursor == 1 && text->composition_selection == 1);
    frame("text \"日本\"");
    assert_string_equal(text->text, "日本");
    assert_string_equal(text->composition, "");

    for (int i = 0; i < 600; i++) assert_ok(mx_input_push_line(input, "text \"é\""));
    frame("compose \"x\"");
    assert_true(strlen(text->text) == 1022 && mx_text_is_utf8(mx_text(text->text)));
    mx_text_input_stop(input);
    assert_true(!text->is_active && !text->composition[0]);
}

static void events_are_written_as_they_are_read(void **state) {
    static const char *const lines[] = {
        "key LeftShift down",
        "key D1 up",
        "key W repeat",
        "layout Q A",
        "mouse move 0.1 -20",
        "mouse position 3 4.5",
        "mouse X2 up",
        "wheel 120 -7",
        "pad 3 connect",
        "pad 1 connect 2 4111 vibration",
        "pad 0 disconnect",
        "pad 0 LeftTrigger down",
        "pad 0 LeftTrigger 0.25",
        "touch -4 down 1 2",
        "touch 1 move 1 2",
        "touch 1 up",
        "touch 1 cancel",
        "text \" a \\\"#\\\\ \"",
        "compose \"に\" 1 0",
        "focus lost",
    };
    test_use_decimal_comma();
    for (int i = 0; i < MX_COUNT_OF(lines); i++) {
        MxInputEvent event;
        char string[MX_TEXT_INPUT_CAPACITY], written[MXI_EVENT_LINE_CAPACITY];
        assert_ok(mxi_event_parse(mx_text(lines[i]), &event, string));
        mxi_event_format(&event, written);
        assert_string_equal(written, lines[i]);
    }
    for (int key = 1; key < MX_KEY_LIMIT; key++)
        if (mx_key_name(key)) assert_int_equal(mx_key_from_name(mx_text(mx_key_name(key))), key);
}

static void bad_events_are_refused_with_their_cause(void **state) {
    static const char *const cases[][2] = {
        {"key Wobble down", "not \"Wobble\""},
        {"key W", "\"down\" or \"up\", but the line ends"},
        {"key W down now", "the end of the line"},
        {"mouse move 1,5 2", "x in pixels"},
        {"mouse move 1e30 2", "must be from"},
        {"mouse move nan 2", "x in pixels"},
        {"pad 4 A down", "no pad 4"},
        {"pad 0 LeftX 2", "from -1 to 1"},
        {"pad 0 LeftTrigger -1", "from 0 to 1"},
        {"text hi", "double quotes"},
        {"text \"hi", "closing quote"},
        {"text \"a\\n\"", "backslash"},
        {"text \"\xFF\"", "UTF-8"},
        {"text \"a\tb\"", "control"},
        {"jump", "an event"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_false(mx_input_push_line(input, cases[i][0]));
        assert_error_contains(cases[i][1]);
    }
    assert_false(mx_input_push_line(input, test_format("text \"%02000d\"", 0)));
    assert_error_contains("1023 bytes");
    assert_false(mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_KEY, .key = 999}));
    assert_false(mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_TEXT}));
    assert_false(mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_MOUSE_MOVE, .vector = {NAN, 0}}));
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, create, destroy)

TEST_MAIN(CASE(a_filter_replaces_events_and_does_not_see_its_own), CASE(edges_last_one_update_and_a_short_tap_is_seen),
          CASE(physical_keys_ignore_the_layout), CASE(losing_focus_releases_everything),
          CASE(the_mouse_moves_clicks_and_scrolls), CASE(capturing_the_mouse_causes_no_jump),
          CASE(pads_have_xnas_dead_zones), CASE(pad_buttons_have_edges_and_end_with_the_pad),
          CASE(a_brief_touch_is_pressed_and_then_released), CASE(taps_and_holds_are_recognised),
          CASE(drags_flicks_and_pinches_are_recognised), CASE(text_arrives_while_it_is_wanted),
          CASE(events_are_written_as_they_are_read), CASE(bad_events_are_refused_with_their_cause))
