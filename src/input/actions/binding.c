#include "input/actions/actions.h"

#include <manx/core/error.h>

#include <math.h>
#include <stdio.h>

static const char *const direction_names[] = {"Up", "Down", "Left", "Right"};

// The word that comes before the code's name; a key has none.
static const char *const type_names[] = {
    [MX_BINDING_TYPE_MOUSE_BUTTON] = "Mouse",
    [MX_BINDING_TYPE_MOUSE_WHEEL] = "Wheel",
    [MX_BINDING_TYPE_MOUSE_MOTION] = "Motion",
    [MX_BINDING_TYPE_PAD] = "Pad",
};

// Labels for the codes whose names would puzzle a player or overflow a menu.
static const struct {
    MxBinding binding;
    const char *label;
} labels[] = {
    {{MX_BINDING_TYPE_KEY, MX_KEY_BACK}, "Backspace"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_COMMA}, ","},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_PERIOD}, "."},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_MINUS}, "-"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_PLUS}, "+"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_SEMICOLON}, ";"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_QUESTION}, "/"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_TILDE}, "`"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_OPEN_BRACKETS}, "["},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_CLOSE_BRACKETS}, "]"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_PIPE}, "\\"},
    {{MX_BINDING_TYPE_KEY, MX_KEY_OEM_QUOTES}, "'"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_SHOULDER}, "Pad LB"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_SHOULDER}, "Pad RB"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_TRIGGER}, "Pad LT"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_TRIGGER}, "Pad RT"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_STICK}, "L stick click"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_STICK}, "R stick click"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_THUMBSTICK_UP}, "L stick up"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_THUMBSTICK_DOWN}, "L stick down"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_THUMBSTICK_LEFT}, "L stick left"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_LEFT_THUMBSTICK_RIGHT}, "L stick right"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_THUMBSTICK_UP}, "R stick up"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_THUMBSTICK_DOWN}, "R stick down"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_THUMBSTICK_LEFT}, "R stick left"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_RIGHT_THUMBSTICK_RIGHT}, "R stick right"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_DPAD_UP}, "D-pad up"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_DPAD_DOWN}, "D-pad down"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_DPAD_LEFT}, "D-pad left"},
    {{MX_BINDING_TYPE_PAD, MX_BUTTON_DPAD_RIGHT}, "D-pad right"},
};

// The buttons that stand for one half of an analogue axis.
static const struct {
    MxButton button;
    MxGamePadAxis axis;
    float sign;
} half_axes[] = {
    {MX_BUTTON_LEFT_THUMBSTICK_RIGHT, MX_GAME_PAD_AXIS_LEFT_X, 1},
    {MX_BUTTON_LEFT_THUMBSTICK_LEFT, MX_GAME_PAD_AXIS_LEFT_X, -1},
    {MX_BUTTON_LEFT_THUMBSTICK_UP, MX_GAME_PAD_AXIS_LEFT_Y, 1},
    {MX_BUTTON_LEFT_THUMBSTICK_DOWN, MX_GAME_PAD_AXIS_LEFT_Y, -1},
    {MX_BUTTON_RIGHT_THUMBSTICK_RIGHT, MX_GAME_PAD_AXIS_RIGHT_X, 1},
    {MX_BUTTON_RIGHT_THUMBSTICK_LEFT, MX_GAME_PAD_AXIS_RIGHT_X, -1},
    {MX_BUTTON_RIGHT_THUMBSTICK_UP, MX_GAME_PAD_AXIS_RIGHT_Y, 1},
    {MX_BUTTON_RIGHT_THUMBSTICK_DOWN, MX_GAME_PAD_AXIS_RIGHT_Y, -1},
    {MX_BUTTON_LEFT_TRIGGER, MX_GAME_PAD_AXIS_LEFT_TRIGGER, 1},
    {MX_BUTTON_RIGHT_TRIGGER, MX_GAME_PAD_AXIS_RIGHT_TRIGGER, 1},
};

static const char *code_name(MxBinding binding) {
    switch (binding.type) {
    case MX_BINDING_TYPE_KEY: return binding.code == MX_KEY_NONE ? NULL : mx_key_name((MxKey)binding.code);
    case MX_BINDING_TYPE_MOUSE_BUTTON: return mx_mouse_button_name((MxMouseButton)binding.code);
    case MX_BINDING_TYPE_MOUSE_WHEEL:
    case MX_BINDING_TYPE_MOUSE_MOTION:
        return binding.code >= 0 && binding.code < MX_COUNT_OF(direction_names) ? direction_names[binding.code] : NULL;
    case MX_BINDING_TYPE_PAD: return mx_button_name((MxButton)binding.code);
    default: return NULL;
    }
}

MxBindingName mx_binding_name(MxBinding binding) {
    MxBindingName name = {{0}};
    const char *code = code_name(binding);
    if (!code) return name;
    const char *type = type_names[binding.type];
    snprintf(name.string, sizeof name.string, "%s%s%s", type ? type : "", type ? " " : "", code);
    return name;
}

MxBindingName mx_binding_label(MxBinding binding, const MxKeyboardState *keyboard) {
    if (!MX_NOT_NULL(keyboard)) return (MxBindingName){0};
    if (binding.type == MX_BINDING_TYPE_KEY) {
        binding.code = (int)mx_keyboard_key_label(keyboard, (MxKey)binding.code);
        if (binding.code >= MX_KEY_D0 && binding.code <= MX_KEY_D9) {
            return (MxBindingName){{(char)('0' + binding.code - MX_KEY_D0)}};
        }
    }
    MxBindingName name = mx_binding_name(binding);
    for (int i = 0; i < MX_COUNT_OF(labels); i++) {
        if (mx_binding_equals(labels[i].binding, binding))
            snprintf(name.string, sizeof name.string, "%s", labels[i].label);
    }
    return name;
}

static int find_name(MxText word, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        if (names[i] && mx_text_equals_ignore_case(word, names[i])) return i;
    }
    return -1;
}

bool mx_binding_parse(MxText text, MxBinding *binding) {
    MxText first, second, third;
    if (!mx_text_next_word(&text, &first)) return false;
    MxBinding found = {MX_BINDING_TYPE_KEY, (int)mx_key_from_name(first)};
    if (mx_text_next_word(&text, &second)) {
        int type = find_name(first, type_names, MX_COUNT_OF(type_names));
        if (type < 0 || mx_text_next_word(&text, &third)) return false;
        found = (MxBinding){(MxBindingType)type, find_name(second, direction_names, MX_COUNT_OF(direction_names))};
        if (type == MX_BINDING_TYPE_PAD) found.code = (int)mx_button_from_name(second);
        if (type == MX_BINDING_TYPE_MOUSE_BUTTON) {
            MxMouseButton button;
            found.code = mx_mouse_button_from_name(second, &button) ? (int)button : -1;
        }
    }
    if (!code_name(found)) return false;
    *binding = found;
    return true;
}

// How far a vector, with y downward, goes in one direction.
static float along(int direction, float x, float y) {
    const float amounts[] = {-y, y, -x, x};
    return fmaxf(amounts[direction], 0);
}

static MxiBindingState read_pad(MxButton button, const MxGamePadState *pad) {
    MxiBindingState state = {
        .down = mx_game_pad_is_button_down(pad, button),
        .pressed = mx_game_pad_was_button_pressed(pad, button),
        .released = mx_game_pad_was_button_released(pad, button),
    };
    state.value = state.down;
    for (int i = 0; i < MX_COUNT_OF(half_axes); i++) {
        if (half_axes[i].button != button) continue;
        float axis = mx_game_pad_axis(pad, half_axes[i].axis, MX_GAME_PAD_DEAD_ZONE_CIRCULAR);
        if (axis != 0) state.value = fmaxf(axis * half_axes[i].sign, 0);
    }
    return state;
}

MxiBindingState mxi_binding_read(MxBinding binding, const MxInputState *input, MxPlayerIndex player) {
    const MxMouseState *mouse = &input->mouse;
    MxiBindingState state = {0};
    switch (binding.type) {
    case MX_BINDING_TYPE_KEY:
        state.down = mx_keyboard_is_physical_key_down(&input->keyboard, (MxKey)binding.code);
        state.pressed = mx_keyboard_was_physical_key_pressed(&input->keyboard, (MxKey)binding.code);
        state.released = mx_keyboard_was_physical_key_released(&input->keyboard, (MxKey)binding.code);
        break;
    case MX_BINDING_TYPE_MOUSE_BUTTON:
        state.down = mx_mouse_is_button_down(mouse, (MxMouseButton)binding.code);
        state.pressed = mx_mouse_was_button_pressed(mouse, (MxMouseButton)binding.code);
        state.released = mx_mouse_was_button_released(mouse, (MxMouseButton)binding.code);
        break;
    case MX_BINDING_TYPE_MOUSE_WHEEL: // a turn is a tap that lasts for one Update
        state.down = along(binding.code, (float)mouse->horizontal_wheel_delta, -(float)mouse->wheel_delta) > 0;
        state.pressed = state.released = state.down;
        break;
    case MX_BINDING_TYPE_MOUSE_MOTION: state.motion = along(binding.code, mouse->movement.x, mouse->movement.y); break;
    case MX_BINDING_TYPE_PAD: return read_pad((MxButton)binding.code, &input->pads[player]);
    default: break;
    }
    state.value = state.down;
    return state;
}

static MxBinding first_pressed(const MxInputState *input, MxBindingType type, int code_count) {
    for (MxBinding binding = {type, 0}; binding.code < code_count; binding.code++) {
        if (code_name(binding) && mxi_binding_read(binding, input, MX_PLAYER_INDEX_ONE).pressed) return binding;
    }
    return (MxBinding){0};
}

MxBinding mx_binding_pressed(const MxInputState *input, MxPlayerIndex player) {
    if (!MX_NOT_NULL(input)) return (MxBinding){0};
    MxBinding binding = first_pressed(input, MX_BINDING_TYPE_KEY, MX_KEY_LIMIT);
    if (!binding.type) binding = first_pressed(input, MX_BINDING_TYPE_MOUSE_BUTTON, MX_MOUSE_BUTTON_COUNT);
    if (!binding.type) binding = first_pressed(input, MX_BINDING_TYPE_MOUSE_WHEEL, MX_COUNT_OF(direction_names));
    uint32_t buttons = (unsigned)player < MX_GAME_PAD_COUNT ? input->pads[player].pressed : 0;
    uint32_t lowest = buttons & (0 - buttons);
    return binding.type || !lowest ? binding : (MxBinding){MX_BINDING_TYPE_PAD, (int)lowest};
}
