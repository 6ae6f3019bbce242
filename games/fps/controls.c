#include "controls.h"

static const float MOUSE_RADIANS = 0.002f;        // a pixel, at a sensitivity of 1
static const MxVec2 STICK_RADIANS = {3.2f, 2.1f}; // a second, likewise

static const MxActionDesc ACTIONS[] = {
    {"forward", "W, Up, Pad LeftThumbstickUp"},
    {"back", "S, Down, Pad LeftThumbstickDown"},
    {"left", "A, Pad LeftThumbstickLeft"},
    {"right", "D, Pad LeftThumbstickRight"},
    {"look_left", "Motion Left, Left, Pad RightThumbstickLeft"},
    {"look_right", "Motion Right, Right, Pad RightThumbstickRight"},
    {"look_up", "Motion Up, Pad RightThumbstickUp"},
    {"look_down", "Motion Down, Pad RightThumbstickDown"},
    {"fire", "Mouse Left, LeftControl, Pad RightTrigger"},
    {"jump", "Space, Pad A"},
    {"sprint", "LeftShift, Pad LeftTrigger"},
    {"next_weapon", "Wheel Down, E, Pad RightShoulder"},
    {"previous_weapon", "Wheel Up, Q, Pad LeftShoulder"},
    {"rifle", "D1, Pad DPadLeft"},
    {"scattergun", "D2, Pad DPadUp"},
    {"launcher", "D3, Pad DPadRight"},
    {"pause", "Escape, Pad Start"},
};

static const MxActionAxisDesc AXES[] = {
    {"strafe", "left", "right"},
    {"walk", "back", "forward"},
    {"yaw", "look_left", "look_right"},
    {"pitch", "look_up", "look_down"},
};

MxActionMap *controls_create(const MxInputState *input) {
    return mx_action_map_create(
        input, &(MxActionMapDesc){ACTIONS, MX_COUNT_OF(ACTIONS), AXES, MX_COUNT_OF(AXES), MX_PLAYER_INDEX_ONE});
}

MxTouchControls *controls_create_touch(MxGame *game, const MxActionMap *actions) {
    MxTouchControlsDesc desc = {
        .actions = actions,
        .up = "forward",
        .down = "back",
        .left = "left",
        .right = "right",
        .buttons = {{"Fire", "fire"}, {"Jump", "jump"}, {"Gun", "next_weapon"}, {"Run", "sprint"}},
        .shortcuts = {{"Menu", "pause"}},
        .disabled = true,
    };
    return mx_touch_controls_create(game, &desc);
}

float controls_mouse_scale(MxOptions options) {
    return MOUSE_RADIANS * options.sensitivity;
}

Command controls_read(const MxActionMap *actions, MxOptions options, float seconds) {
    Command command = {
        .move = mx_action_map_vector(actions, "strafe", "walk"),
        .fire = mx_action_map_is_down(actions, "fire") || mx_action_map_was_pressed(actions, "fire"),
        .jump = mx_action_map_was_pressed(actions, "jump"),
        .sprint = mx_action_map_is_down(actions, "sprint"),
        .cycle =
            mx_action_map_was_pressed(actions, "next_weapon") - mx_action_map_was_pressed(actions, "previous_weapon"),
    };
    for (int i = 0; i < WEAPON_COUNT; i++) {
        if (mx_action_map_was_pressed(actions, WEAPONS[i].name)) command.choose = i + 1;
    }

    // A stick is squared, for fine aim near its middle.
    MxVec2 stick = mx_action_map_vector(actions, "yaw", "pitch");
    stick =
        mx_vec2_scale(mx_vec2_multiply(stick, STICK_RADIANS), mx_vec2_length(stick) * options.sensitivity * seconds);
    MxVec2 mouse = {mx_action_map_motion(actions, "yaw"), mx_action_map_motion(actions, "pitch")};
    command.turn = mx_vec2_add_scaled(stick, mouse, controls_mouse_scale(options));
    if (options.invert) command.turn.y = -command.turn.y;
    return command;
}
