// The way from SDL to the snapshot: virtual joysticks for pads, and SDL's own events for the rest.
#include "support/test.h"

#include <manx/game.h>
#include <manx/input.h>
#include <manx/platform/window_controls.h>

#include <stdlib.h>
#include <string.h>

#if MANX_SDL == 3
#include <SDL3/SDL.h>
#define VERSIONED(two, three) three
#else
#include <SDL.h>
#define VERSIONED(two, three) two
#endif

enum {
    BUTTON_A = 0,
    BUTTON_DPAD_LEFT = 13,
    AXIS_LEFT_Y = 1,
    AXIS_RIGHT_TRIGGER = 5
};

static MxWindow *window;
static MxInput *input;
static const MxInputState *now;

// The back buffer has half the window's width and a quarter of its height, so it is doubled and has bars.
static bool frame(void) {
    bool stays_open = mx_input_poll(input, 200, 100);
    mx_input_update(input, 1.0f / 60);
    return stays_open;
}

static int open_window(void **state) {
#ifdef _WIN32
    test_skip_program("a real window would add events of its own, and SDL has no other kind here");
#endif
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_VIDEO_DRIVER", "offscreen", 1);
    // A real pad on the machine would take the first slot. The virtual ones have this vendor and product.
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x1209/0x0001", 1);
    assert_ok(window = mx_window_create(&(MxWindowDesc){.width = 400, .height = 400}));
    assert_ok(input = mx_input_create(window));
    now = mx_input_state(input);
    frame();
    return 0;
}

static int close_window(void **state) {
    mx_input_destroy(input);
    mx_window_destroy(window);
    return 0;
}

typedef struct Pad {
    SDL_Joystick *joystick;
    int low, high;
} Pad;

static VERSIONED(int, bool) SDLCALL rumble(void *user, Uint16 low, Uint16 high) {
    ((Pad *)user)->low = low;
    ((Pad *)user)->high = high;
    return VERSIONED(0, true);
}

static void plug(Pad *pad) {
    SDL_VirtualJoystickDesc desc = {
        .naxes = 6, .nbuttons = 15, .vendor_id = 0x1209, .product_id = 1, .userdata = pad, .Rumble = rumble};
#if MANX_SDL == 3
    desc.version = sizeof desc;
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    pad->joystick = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
#else
    desc.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    desc.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    pad->joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
#endif
    assert_non_null(pad->joystick);
    frame();
}

static void unplug(Pad *pad) {
#if MANX_SDL == 3
    SDL_JoystickID id = SDL_GetJoystickID(pad->joystick);
    SDL_CloseJoystick(pad->joystick);
    SDL_DetachVirtualJoystick(id);
#else
    SDL_JoystickID id = SDL_JoystickInstanceID(pad->joystick);
    SDL_JoystickClose(pad->joystick);
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == id) SDL_JoystickDetachVirtual(i);
#endif
    frame();
}

static void set_button(Pad *pad, int button, bool down) {
    VERSIONED(SDL_JoystickSetVirtualButton, SDL_SetJoystickVirtualButton)(pad->joystick, button, down);
    frame();
}

static void set_axis(Pad *pad, int axis, Sint16 value) {
    VERSIONED(SDL_JoystickSetVirtualAxis, SDL_SetJoystickVirtualAxis)(pad->joystick, axis, value);
    frame();
}

static void a_pad_reports_and_rumbles(void **state) {
    Pad pad = {0};
    const MxGamePadState *first = &now->pads[0];
    assert_false(first->is_connected);
    plug(&pad);
    assert_true(first->is_connected && first->capabilities.has_vibration && first->down == 0);
    assert_int_equal(first->capabilities.type, MX_GAME_PAD_TYPE_GAME_PAD);
    assert_int_equal(first->capabilities.buttons, 0x7FE0FBFF);

    set_button(&pad, BUTTON_DPAD_LEFT, true);
    assert_int_equal(first->pressed, MX_BUTTON_DPAD_LEFT);
    set_axis(&pad, AXIS_LEFT_Y, -7000);
    assert_true(first->left_stick.y == 0);
    set_axis(&pad, AXIS_LEFT_Y, -32768);
    assert_true(first->left_stick.y == 1);
    set_axis(&pad, AXIS_RIGHT_TRIGGER, 32767);
    assert_true(first->right_trigger == 1);

    assert_ok(mx_game_pad_set_vibration(input, MX_PLAYER_INDEX_ONE, 2, 0.5f));
    frame();
    assert_true(pad.low == 65535 && pad.high == 32767);
    assert_ok(mx_game_pad_set_vibration(input, MX_PLAYER_INDEX_ONE, 0, 0));
    assert_true(pad.low == 0 && pad.high == 0);
    unplug(&pad);
    assert_true(!first->is_connected && first->down == 0);
}

static void pads_keep_their_slots_and_a_fifth_waits(void **state) {
    Pad pads[5] = {0};
    for (int i = 0; i < 5; i++) plug(&pads[i]);
    set_button(&pads[4], BUTTON_A, true);
    for (int i = 0; i < 4; i++) assert_true(now->pads[i].is_connected && now->pads[i].down == 0);
    set_button(&pads[4], BUTTON_A, false);

    unplug(&pads[1]);
    unplug(&pads[0]);
    assert_true(!now->pads[0].is_connected && now->pads[1].is_connected);
    set_button(&pads[4], BUTTON_A, true);
    assert_int_equal(now->pads[1].pressed, MX_BUTTON_A);
    set_button(&pads[3], BUTTON_A, true);
    assert_int_equal(now->pads[3].pressed, MX_BUTTON_A);
    plug(&pads[0]);
    assert_true(now->pads[0].is_connected);
    for (int i = 0; i < 5; i++)
        if (i != 1) unplug(&pads[i]);
}

// SDL2 lets a mapping choose between a Nintendo pad's labels and its positions. SDL3 has only positions.
static void a_nintendo_pads_bottom_button_is_a(void **state) {
#if MANX_SDL == 3
    skip();
#else
    Pad pad = {0};
    char guid[33];
    plug(&pad);
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad.joystick), guid, sizeof guid);
    const char *hint = "SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1";
    SDL_GameControllerAddMapping(test_format("%s,By position,a:b0,b:b1,hint:!%s,", guid, hint));
    SDL_GameControllerAddMapping(test_format("%s,By label,a:b1,b:b0,hint:%s,", guid, hint));
    set_button(&pad, BUTTON_A, true);
    assert_int_equal(now->pads[0].down, MX_BUTTON_A);
    unplug(&pad);
#endif
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0), 1);
}

static void push_key(SDL_Scancode scancode) {
    push((SDL_Event){.key = VERSIONED(((SDL_KeyboardEvent){.type = SDL_KEYDOWN, .keysym.scancode = scancode}),
                                      ((SDL_KeyboardEvent){SDL_EVENT_KEY_DOWN, .scancode = scancode, .down = true}))});
}

static void keys_get_xnas_names(void **state) {
    static const int pairs[][2] = {
        {SDL_SCANCODE_Z, MX_KEY_Z},
        {SDL_SCANCODE_9, MX_KEY_D9},
        {SDL_SCANCODE_0, MX_KEY_D0},
        {SDL_SCANCODE_TAB, MX_KEY_TAB},
        {SDL_SCANCODE_SLASH, MX_KEY_OEM_QUESTION},
        {SDL_SCANCODE_F12, MX_KEY_F12},
        {SDL_SCANCODE_F24, MX_KEY_F24},
        {SDL_SCANCODE_UP, MX_KEY_UP},
        {SDL_SCANCODE_KP_9, MX_KEY_NUM_PAD9},
        {SDL_SCANCODE_KP_ENTER, MX_KEY_ENTER},
        {SDL_SCANCODE_RALT, MX_KEY_RIGHT_ALT},
        {SDL_SCANCODE_AC_FORWARD, MX_KEY_BROWSER_FORWARD},
        {SDL_SCANCODE_DELETE, MX_KEY_DELETE},
        {SDL_SCANCODE_GRAVE, MX_KEY_OEM_TILDE},
    };
    for (int i = 0; i < MX_COUNT_OF(pairs); i++) {
        push_key(pairs[i][0]);
        frame();
        assert_true(mx_keyboard_was_key_pressed(&now->keyboard, pairs[i][1]));
        assert_int_equal(mx_keyboard_pressed_keys(&now->keyboard, NULL, 0), i + 1);
    }
    for (int key = 0; key < MX_KEY_LIMIT; key++) assert_int_equal(mx_keyboard_key_label(&now->keyboard, key), key);

    push(VERSIONED(((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}}),
                   ((SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST})));
    frame();
    assert_int_equal(mx_keyboard_pressed_keys(&now->keyboard, NULL, 0), 0);
}

static void push_motion(int x, int y, int dx) {
    push((SDL_Event){.motion = {VERSIONED(SDL_MOUSEMOTION, SDL_EVENT_MOUSE_MOTION), .x = x, .y = y, .xrel = dx}});
}

static void the_mouse_is_in_back_buffer_pixels(void **state) {
    push_motion(100, 150, 0);
    push((SDL_Event){.wheel = {VERSIONED(SDL_MOUSEWHEEL, SDL_EVENT_MOUSE_WHEEL), .VERSIONED(preciseY, y) = -1.5f}});
    frame();
    assert_true(now->mouse.position.x == 50 && now->mouse.position.y == 25);
    assert_int_equal(now->mouse.wheel_delta, -180);

    mx_mouse_set_relative(input, true);
    push_motion(200, 200, 100); // the jump to the middle that some systems report
    frame();
    assert_true(now->mouse.movement.x == 0);
    push_motion(200, 200, 3);
    push_motion(200, 200, 4);
    frame();
    assert_true(now->mouse.movement.x == 7);
    mx_mouse_set_relative(input, false);
}

// The window's pixels are not the back buffer's, and the system reports the whole one that the pointer lands on.
static void putting_the_mouse_back_each_frame_does_not_drift(void **state) {
    const MxVec2 centre = {100.25f, 49.75f};
    assert_ok(mx_input_push_line(input, "focus gained"));
    for (int i = 0; i < 3; i++) {
        mx_mouse_set_position(input, centre);
        push_motion(200, 199, 0);
        frame();
        assert_true(now->mouse.position.x == centre.x && now->mouse.position.y == centre.y);
        assert_true(now->mouse.movement.x == 0 && now->mouse.movement.y == 0);
    }
    push_motion(203, 195, 3);
    frame();
    assert_true(now->mouse.movement.x == 1.5f && now->mouse.movement.y == -2);
    mx_mouse_set_position(input, (MxVec2){0, 0});
    frame();
}

static void push_finger(Uint32 type, SDL_FingerID finger, float x) {
    push((SDL_Event){.tfinger = {type, .VERSIONED(fingerId, fingerID) = finger, .x = x, .y = 0.5f}});
}

static bool hide_fingers(MxInput *filtered, const MxInputEvent *event, void *user) {
    return event->type != MX_INPUT_EVENT_TYPE_TOUCH_DOWN;
}

static void the_first_finger_works_the_mouse_unless_a_filter_takes_it(void **state) {
    push_finger(VERSIONED(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN), 1, 0.25f);
    push_finger(VERSIONED(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN), 2, 0.75f);
    push_finger(VERSIONED(SDL_FINGERUP, SDL_EVENT_FINGER_UP), 2, 0.75f);
    frame();
    assert_true(mx_mouse_is_button_down(&now->mouse, MX_MOUSE_BUTTON_LEFT) && now->mouse.position.x == 50);
    push_finger(VERSIONED(SDL_FINGERMOTION, SDL_EVENT_FINGER_MOTION), 1, 0.5f);
    push_finger(VERSIONED(SDL_FINGERUP, SDL_EVENT_FINGER_UP), 1, 0.5f);
    frame();
    assert_true(mx_mouse_was_button_released(&now->mouse, MX_MOUSE_BUTTON_LEFT) && now->mouse.position.x == 100);

    assert_ok(mx_input_add_filter(input, hide_fingers, NULL));
    push_finger(VERSIONED(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN), 1, 0.25f);
    push_finger(VERSIONED(SDL_FINGERUP, SDL_EVENT_FINGER_UP), 1, 0.25f);
    frame();
    assert_true(!mx_mouse_was_button_pressed(&now->mouse, MX_MOUSE_BUTTON_LEFT) && now->mouse.position.x == 100);
    mx_input_remove_filter(input, hide_fingers, NULL);
    frame();
}

static void fingers_become_touches(void **state) {
    const SDL_FingerID far_apart = (SDL_FingerID)1 << 40;
    push_finger(VERSIONED(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN), 1, 0.25f);
    push_finger(VERSIONED(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN), far_apart + 1, 0.5f);
    frame();
    push_finger(VERSIONED(SDL_FINGERUP, SDL_EVENT_FINGER_UP), 1, 0.25f);
    push_finger(VERSIONED(SDL_FINGERMOTION, SDL_EVENT_FINGER_MOTION), far_apart + 1, 0.75f);
    frame();
    assert_int_equal(now->touch.count, 2);
    assert_int_equal(now->touch.touches[0].state, MX_TOUCH_LOCATION_STATE_RELEASED);
    assert_true(now->touch.touches[1].position.x == 150 && now->touch.touches[1].position.y == 50);
}

static void push_drop(const char *path) {
    push(VERSIONED(((SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}}),
                   ((SDL_Event){.drop = {SDL_EVENT_DROP_FILE, .data = path}})));
} // NOLINT(clang-analyzer-unix.Malloc): the path belongs to whoever reads the event

static void dropped_files_last_for_one_update(void **state) {
    push_drop("/a/猫.glb");
    push_drop("/not\xFFtext");
    push_drop("C:\\b c.bin");
    frame();
    assert_string_equal(mx_input_dropped_file(now, 0), "/a/猫.glb");
    assert_string_equal(mx_input_dropped_file(now, 1), "C:\\b c.bin");
    assert_null(mx_input_dropped_file(now, 2));
    assert_null(mx_input_dropped_file(now, -1));
    assert_contains(test_log(), "a dropped file is left out");
    frame();
    assert_null(mx_input_dropped_file(now, 0));
    for (int i = 0; i < 9; i++) push_drop(test_format("%01000d", i));
    frame();
    assert_string_equal(mx_input_dropped_file(now, 7), test_format("%01000d", 7));
    assert_null(mx_input_dropped_file(now, 8));
    assert_contains(test_log(), "too many files");
}

static void an_input_method_composes_and_commits(void **state) {
    const char *composition = "にほんごのながいぶんしょうです";
    assert_false(VERSIONED(SDL_IsTextInputActive(), SDL_TextInputActive(mx_window_handle(window))));
    mx_text_input_start(input, (MxRect){10, 10, 50, 20});
    assert_true(VERSIONED(SDL_IsTextInputActive(), SDL_TextInputActive(mx_window_handle(window))));
    push(VERSIONED(((SDL_Event){.editExt = {SDL_TEXTEDITING_EXT, .text = SDL_strdup(composition), .start = 2}}),
                   ((SDL_Event){.edit = {SDL_EVENT_TEXT_EDITING, .text = composition, .start = 2, .length = -1}})));
    frame(); // NOLINT(clang-analyzer-unix.Malloc): the text belongs to whoever reads the event
    assert_string_equal(now->text.composition, composition);
    assert_int_equal(now->text.composition_cursor, 2);
    push((SDL_Event){.text = {VERSIONED(SDL_TEXTINPUT, SDL_EVENT_TEXT_INPUT), .text = "日本語"}});
    frame();
    assert_string_equal(now->text.text, "日本語");
    assert_string_equal(now->text.composition, "");
    mx_text_input_stop(input);
}

static void a_request_to_close_is_reported(void **state) {
    assert_true(frame());
    push((SDL_Event){.type = VERSIONED(SDL_QUIT, SDL_EVENT_QUIT)});
    assert_false(frame());

    mx_input_intercept_close(input, true);
    push((SDL_Event){.type = VERSIONED(SDL_QUIT, SDL_EVENT_QUIT)});
    assert_true(frame() && now->was_close_requested);
    assert_true(frame() && !now->was_close_requested);
    char *line = mx_input_event_line((MxInputEvent){.type = MX_INPUT_EVENT_TYPE_CLOSE});
    assert_true(mx_input_push_line(input, line) && frame() && now->was_close_requested);
    mx_free(line);
}

static void the_clipboard_is_read_once_an_update(void **state) {
    assert_ok(mx_clipboard_set_text(input, "猫"));
    char *text = SDL_GetClipboardText();
    assert_string_equal(text, "猫");
    SDL_free(text);
    SDL_SetClipboardText("a\r\nb\rc");
    assert_string_equal(mx_clipboard_text(input), "猫");
    frame();
    assert_string_equal(mx_clipboard_text(input), "a\nb\nc");
    assert_false(mx_clipboard_set_text(input, "\xFF"));
    SDL_SetClipboardText(test_format("%0*d", MX_CLIPBOARD_MAX_SIZE + 1, 0));
    frame();
    assert_string_equal(mx_clipboard_text(input), "");
    assert_contains(test_log(), "limited");
}

static void paste_in_third_update(MxGame *game, MxGameTime time, void *pasted) {
    int count = mx_game_update_count(game);
    if (!mx_game_is_scripted(game)) SDL_SetClipboardText(count == 2 ? "50% #1\n猫" : "secret");
    if (count == 2) *(const char **)pasted = test_format("%s", mx_clipboard_text(mx_game_input(game)));
    if (count == 3) mx_game_exit(game);
}

static void a_recording_has_only_the_clipboard_that_was_read(void **state) {
    const char *path = test_temp_path("paste.input");
    for (int is_replay = 0; is_replay < 2; is_replay++) {
        const char *pasted = "", *arguments[] = {"game", is_replay ? "--input" : "--record", path, NULL};
        MxGame *game =
            mx_game_create(&(MxGameDesc){.user = &pasted, .update = paste_in_third_update}, 3, (char **)arguments);
        assert_ok(game);
        while (mx_game_tick(game)) continue;
        mx_game_destroy(game);
        assert_string_equal(pasted, "50% #1\n猫");
    }
    assert_null(strstr(test_read_text(path), "secret"));
}

static void the_window_takes_orders(void **state) {
    assert_ok(mx_window_set_hidden(window, true) && mx_window_is_hidden(window));
    assert_ok(mx_window_set_hidden(window, false) && !mx_window_is_hidden(window));
    assert_true(mx_display_bounds(0).width > 0 && !mx_window_move_to_display(window, 99));
    assert_false(mx_window_set_minimum_size(window, 0, 5));
    mx_mouse_set_cursor(input, MX_MOUSE_CURSOR_NO);
    mx_mouse_set_cursor(input, (MxMouseCursor)99);
    assert_int_equal(mx_mouse_cursor(input), MX_MOUSE_CURSOR_NO);
    assert_string_equal(mx_game_pad_name(input, MX_PLAYER_INDEX_FOUR), "");
}

TEST_MAIN_WITH(open_window, close_window, cmocka_unit_test(a_pad_reports_and_rumbles),
               cmocka_unit_test(pads_keep_their_slots_and_a_fifth_waits),
               cmocka_unit_test(a_nintendo_pads_bottom_button_is_a), cmocka_unit_test(keys_get_xnas_names),
               cmocka_unit_test(the_mouse_is_in_back_buffer_pixels),
               cmocka_unit_test(the_first_finger_works_the_mouse_unless_a_filter_takes_it),
               cmocka_unit_test(putting_the_mouse_back_each_frame_does_not_drift),
               cmocka_unit_test(fingers_become_touches), cmocka_unit_test(dropped_files_last_for_one_update),
               cmocka_unit_test(an_input_method_composes_and_commits), cmocka_unit_test(a_request_to_close_is_reported),
               cmocka_unit_test(the_clipboard_is_read_once_an_update), cmocka_unit_test(the_window_takes_orders),
               cmocka_unit_test(a_recording_has_only_the_clipboard_that_was_read))
