// From keys, mouse and pad to what the player intends.
#include "app.h"

#define TURN_SPEED 2.6f // radians a second
#define LOOK_SPEED 1.4f
#define MOUSE_SENSITIVITY 0.0025f // radians a pixel

static MxActionMap *create_actions(MxGame *game) {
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
        {"bosses", "K, Pad X"},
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

static MxTouchControls *create_touch(MxGame *game, const MxActionMap *actions) {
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

bool controls_create(App *app) {
    static const MxOptionsBinding bindings[] = {
        {"Forward", "forward"},
        {"Back", "back"},
        {"Left", "left"},
        {"Right", "right"},
        {"Turn left", "turn-left"},
        {"Turn right", "turn-right"},
        {"Run", "run"},
        {"Fire", "fire"},
        {"Use", "use"},
        {"Map", "view"},
        {"Defeat bosses", "bosses"},
    };
    app->actions = create_actions(app->game);
    app->touch = app->actions ? create_touch(app->game, app->actions) : NULL;
    if (!app->touch) return false;
    app->options = mx_options_screen_create(app->game, &(MxOptionsScreenDesc){
                                                           .container = app->storage,
                                                           .has_look = true,
                                                           .actions = app->actions,
                                                           .bindings = bindings,
                                                           .binding_count = MX_COUNT_OF(bindings),
                                                       });
    return app->options != NULL;
}

MxBindingName controls_key(const App *app, const char *action) {
    return mx_binding_label(mx_action_map_primary_binding(app->actions, action, false), mx_game_keyboard(app->game));
}

float controls_mouse_scale(const App *app) {
    return MOUSE_SENSITIVITY * mx_options_screen_options(app->options).sensitivity;
}

static float read_angle(const App *app, const char *axis, float step) {
    return mx_action_map_motion(app->actions, axis) * controls_mouse_scale(app) +
           mx_action_map_axis(app->actions, axis) * step * mx_options_screen_options(app->options).sensitivity;
}

Intent controls_read(App *app, float seconds) {
    const MxActionMap *actions = app->actions;
    float look = read_angle(app, "look", LOOK_SPEED * seconds);
    bool is_pulled = mx_action_map_was_pressed(actions, "fire"), is_held = mx_action_map_is_down(actions, "fire");
    if (is_pulled || !is_held) app->is_trigger_blocked = false;
    return (Intent){
        .move = mx_action_map_vector(actions, "strafe", "walk"),
        .turn = read_angle(app, "turn", TURN_SPEED * seconds),
        .look = mx_options_screen_options(app->options).invert ? -look : look,
        .runs = mx_action_map_is_down(actions, "run"),
        .fires = (is_held || is_pulled) && !app->is_trigger_blocked,
        .uses = mx_action_map_was_pressed(actions, "use"),
        .defeats_bosses = mx_action_map_was_pressed(actions, "bosses"),
    };
}
