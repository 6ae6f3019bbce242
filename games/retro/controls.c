// From keys, mouse and pad to what the player intends.
#include "app.h"

#define TURN_SPEED 2.6f // radians a second
#define LOOK_SPEED 1.4f
#define MOUSE_SENSITIVITY 0.0025f // radians a pixel

MxActionMap *controls_create(MxGame *game) {
    static const MxActionDesc actions[] = {
        {"forward", "W, Up, Pad LeftThumbstickUp"},
        {"back", "S, Down, Pad LeftThumbstickDown"},
        {"left", "A, Pad LeftThumbstickLeft"},
        {"right", "D, Pad LeftThumbstickRight"},
        {"turn-left", "Left, Motion Left, Pad RightThumbstickLeft"},
        {"turn-right", "Right, Motion Right, Pad RightThumbstickRight"},
        {"look-up", "PageUp, Motion Up, Pad RightThumbstickUp"},
        {"look-down", "PageDown, Motion Down, Pad RightThumbstickDown"},
        {"run", "LeftShift, RightShift, Pad LeftTrigger"},
        {"fire", "Mouse Left, LeftControl, RightControl, Pad RightTrigger"},
        {"use", "E, Space, Mouse Right, Pad A"},
        {"view", "Tab, Pad Y"},
        {"menu", "Escape, Pad Start"},
    };
    static const MxActionAxisDesc axes[] = {
        {"walk", "back", "forward"},
        {"strafe", "left", "right"},
        {"turn", "turn-right", "turn-left"},
        {"look", "look-down", "look-up"},
    };
    MxActionMapDesc desc = {
        .actions = actions, .action_count = MX_COUNT_OF(actions), .axes = axes, .axis_count = MX_COUNT_OF(axes)};
    return mx_action_map_create(mx_game_input_state(game), &desc);
}

MxTouchControls *controls_create_touch(MxGame *game, const MxActionMap *actions) {
    MxTouchControlsDesc desc = {
        .actions = actions,
        .buttons = {{"Fire", "fire"}, {"Use", "use"}, {"Run", "run"}},
        .shortcuts = {{"Map", "view"}, {"Menu", "menu"}},
        .up = "forward",
        .down = "back",
        .left = "left",
        .right = "right",
    };
    return mx_touch_controls_create(game, &desc);
}

static float read_angle(const MxActionMap *actions, const char *axis, float step) {
    return mx_action_map_motion(actions, axis) * MOUSE_SENSITIVITY + mx_action_map_axis(actions, axis) * step;
}

Intent controls_read(const MxActionMap *actions, float seconds) {
    return (Intent){
        .move = mx_action_map_vector(actions, "strafe", "walk"),
        .turn = read_angle(actions, "turn", TURN_SPEED * seconds),
        .look = read_angle(actions, "look", LOOK_SPEED * seconds),
        .runs = mx_action_map_is_down(actions, "run"),
        .fires = mx_action_map_is_down(actions, "fire") || mx_action_map_was_pressed(actions, "fire"),
        .uses = mx_action_map_was_pressed(actions, "use"),
    };
}
