#include <manx/input/game_pad.h>

#include "input/state.h"

#include <manx/core/error.h>

#include <math.h>

// XInput's dead zones, which XNA uses.
#define LEFT_DEAD_ZONE (7849.0f / 32768)
#define RIGHT_DEAD_ZONE (8689.0f / 32768)
#define TRIGGER_DEAD_ZONE (30.0f / 255)

static const struct {
    const char *name;
    float dead_zone;
    uint32_t negative, positive; // the buttons that the axis stands for
} AXES[MX_GAME_PAD_AXIS_COUNT] = {
    {"LeftX", LEFT_DEAD_ZONE, MX_BUTTON_LEFT_THUMBSTICK_LEFT, MX_BUTTON_LEFT_THUMBSTICK_RIGHT},
    {"LeftY", LEFT_DEAD_ZONE, MX_BUTTON_LEFT_THUMBSTICK_DOWN, MX_BUTTON_LEFT_THUMBSTICK_UP},
    {"RightX", RIGHT_DEAD_ZONE, MX_BUTTON_RIGHT_THUMBSTICK_LEFT, MX_BUTTON_RIGHT_THUMBSTICK_RIGHT},
    {"RightY", RIGHT_DEAD_ZONE, MX_BUTTON_RIGHT_THUMBSTICK_DOWN, MX_BUTTON_RIGHT_THUMBSTICK_UP},
    {"LeftTrigger", TRIGGER_DEAD_ZONE, MX_BUTTON_NONE, MX_BUTTON_LEFT_TRIGGER},
    {"RightTrigger", TRIGGER_DEAD_ZONE, MX_BUTTON_NONE, MX_BUTTON_RIGHT_TRIGGER},
};

static const struct {
    MxButton button;
    const char *name;
} BUTTONS[] = {
    {MX_BUTTON_DPAD_UP, "DPadUp"},
    {MX_BUTTON_DPAD_DOWN, "DPadDown"},
    {MX_BUTTON_DPAD_LEFT, "DPadLeft"},
    {MX_BUTTON_DPAD_RIGHT, "DPadRight"},
    {MX_BUTTON_START, "Start"},
    {MX_BUTTON_BACK, "Back"},
    {MX_BUTTON_LEFT_STICK, "LeftStick"},
    {MX_BUTTON_RIGHT_STICK, "RightStick"},
    {MX_BUTTON_LEFT_SHOULDER, "LeftShoulder"},
    {MX_BUTTON_RIGHT_SHOULDER, "RightShoulder"},
    {MX_BUTTON_BIG_BUTTON, "BigButton"},
    {MX_BUTTON_A, "A"},
    {MX_BUTTON_B, "B"},
    {MX_BUTTON_X, "X"},
    {MX_BUTTON_Y, "Y"},
    {MX_BUTTON_LEFT_THUMBSTICK_LEFT, "LeftThumbstickLeft"},
    {MX_BUTTON_RIGHT_TRIGGER, "RightTrigger"},
    {MX_BUTTON_LEFT_TRIGGER, "LeftTrigger"},
    {MX_BUTTON_RIGHT_THUMBSTICK_UP, "RightThumbstickUp"},
    {MX_BUTTON_RIGHT_THUMBSTICK_DOWN, "RightThumbstickDown"},
    {MX_BUTTON_RIGHT_THUMBSTICK_RIGHT, "RightThumbstickRight"},
    {MX_BUTTON_RIGHT_THUMBSTICK_LEFT, "RightThumbstickLeft"},
    {MX_BUTTON_LEFT_THUMBSTICK_UP, "LeftThumbstickUp"},
    {MX_BUTTON_LEFT_THUMBSTICK_DOWN, "LeftThumbstickDown"},
    {MX_BUTTON_LEFT_THUMBSTICK_RIGHT, "LeftThumbstickRight"},
};

bool mx_game_pad_is_button_down(const MxGamePadState *pad, uint32_t buttons) {
    if (!MX_NOT_NULL(pad)) return false;
    return buttons != 0 && (pad->down & buttons) == buttons;
}

bool mx_game_pad_is_button_up(const MxGamePadState *pad, uint32_t buttons) {
    if (!MX_NOT_NULL(pad)) return false;
    return !mx_game_pad_is_button_down(pad, buttons);
}

bool mx_game_pad_was_button_pressed(const MxGamePadState *pad, uint32_t buttons) {
    if (!MX_NOT_NULL(pad)) return false;
    return (pad->pressed & buttons) != 0;
}

bool mx_game_pad_was_button_released(const MxGamePadState *pad, uint32_t buttons) {
    if (!MX_NOT_NULL(pad)) return false;
    return (pad->released & buttons) != 0;
}

static float exclude_dead_zone(float value, float dead_zone) {
    if (fabsf(value) <= dead_zone) return 0;
    return copysignf(fminf((fabsf(value) - dead_zone) / (1 - dead_zone), 1), value);
}

float mx_game_pad_axis(const MxGamePadState *pad, MxGamePadAxis axis, MxGamePadDeadZone dead_zone) {
    if (!MX_NOT_NULL(pad)) return 0;
    if ((unsigned)axis >= MX_GAME_PAD_AXIS_COUNT) return 0;
    float value = pad->raw_axes[axis];
    if (dead_zone == MX_GAME_PAD_DEAD_ZONE_NONE) return value;
    if (dead_zone != MX_GAME_PAD_DEAD_ZONE_CIRCULAR || axis >= MX_GAME_PAD_AXIS_LEFT_TRIGGER)
        return exclude_dead_zone(value, AXES[axis].dead_zone);

    float across = pad->raw_axes[axis ^ 1]; // the stick's other axis
    float length = sqrtf(value * value + across * across);
    return length > 0 ? value / length * exclude_dead_zone(length, AXES[axis].dead_zone) : 0;
}

MxVec2 mx_game_pad_left_stick(const MxGamePadState *pad, MxGamePadDeadZone dead_zone) {
    if (!MX_NOT_NULL(pad)) return (MxVec2){0};
    return (MxVec2){mx_game_pad_axis(pad, MX_GAME_PAD_AXIS_LEFT_X, dead_zone),
                    mx_game_pad_axis(pad, MX_GAME_PAD_AXIS_LEFT_Y, dead_zone)};
}

MxVec2 mx_game_pad_right_stick(const MxGamePadState *pad, MxGamePadDeadZone dead_zone) {
    if (!MX_NOT_NULL(pad)) return (MxVec2){0};
    return (MxVec2){mx_game_pad_axis(pad, MX_GAME_PAD_AXIS_RIGHT_X, dead_zone),
                    mx_game_pad_axis(pad, MX_GAME_PAD_AXIS_RIGHT_Y, dead_zone)};
}

const char *mx_button_name(MxButton button) {
    for (int i = 0; i < MX_COUNT_OF(BUTTONS); i++)
        if (BUTTONS[i].button == button) return BUTTONS[i].name;
    return NULL;
}

MxButton mx_button_from_name(MxText name) {
    for (int i = 0; i < MX_COUNT_OF(BUTTONS); i++)
        if (mx_text_equals_ignore_case(name, BUTTONS[i].name)) return BUTTONS[i].button;
    return MX_BUTTON_NONE;
}

const char *mx_game_pad_axis_name(MxGamePadAxis axis) {
    return (unsigned)axis < MX_GAME_PAD_AXIS_COUNT ? AXES[axis].name : NULL;
}

bool mx_game_pad_axis_from_name(MxText name, MxGamePadAxis *axis) {
    for (int i = 0; i < MX_GAME_PAD_AXIS_COUNT; i++) {
        if (!mx_text_equals_ignore_case(name, AXES[i].name)) continue;
        *axis = (MxGamePadAxis)i;
        return true;
    }
    return false;
}

uint32_t mxi_game_pad_axis_buttons(MxGamePadAxis axis) {
    return AXES[axis].negative | AXES[axis].positive;
}

static void set_buttons(MxGamePadState *pad, uint32_t mask, uint32_t down) {
    pad->pressed |= down & ~pad->down;
    pad->released |= mask & ~down & pad->down;
    pad->down = (pad->down & ~mask) | down;
}

static void set_axis(MxGamePadState *pad, MxGamePadAxis axis, float value) {
    const MxGamePadDeadZone standard = MX_GAME_PAD_DEAD_ZONE_INDEPENDENT_AXES;
    pad->raw_axes[axis] = value;
    pad->left_stick = mx_game_pad_left_stick(pad, standard);
    pad->right_stick = mx_game_pad_right_stick(pad, standard);
    pad->left_trigger = mx_game_pad_axis(pad, MX_GAME_PAD_AXIS_LEFT_TRIGGER, standard);
    pad->right_trigger = mx_game_pad_axis(pad, MX_GAME_PAD_AXIS_RIGHT_TRIGGER, standard);

    uint32_t direction = value < 0 ? AXES[axis].negative : AXES[axis].positive;
    set_buttons(pad, mxi_game_pad_axis_buttons(axis), mx_game_pad_axis(pad, axis, standard) != 0 ? direction : 0);
}

// A button that stands for an axis pushes that axis all the way.
static void set_button(MxGamePadState *pad, uint32_t button, bool down) {
    for (int axis = 0; axis < MX_GAME_PAD_AXIS_COUNT; axis++) {
        if (!(mxi_game_pad_axis_buttons((MxGamePadAxis)axis) & button)) continue;
        float pushed = button == AXES[axis].positive ? 1.0f : -1.0f;
        if (down || (pad->down & button)) set_axis(pad, (MxGamePadAxis)axis, down ? pushed : 0);
        return;
    }
    set_buttons(pad, button, down ? button : 0);
}

static void connect_pad(MxGamePadState *pad, MxGamePadCapabilities capabilities) {
    if (capabilities.buttons == 0) {
        capabilities = (MxGamePadCapabilities){.type = MX_GAME_PAD_TYPE_GAME_PAD, .has_vibration = true};
        for (int i = 0; i < MX_COUNT_OF(BUTTONS); i++) capabilities.buttons |= BUTTONS[i].button;
    }
    pad->is_connected = true;
    pad->capabilities = capabilities;
}

void mxi_game_pad_apply(MxGamePadState *pad, const MxInputEvent *event) {
    if (event->type == MX_INPUT_EVENT_TYPE_PAD_DISCONNECT) {
        *pad = (MxGamePadState){.released = pad->released | pad->down};
        return;
    }
    if (event->type == MX_INPUT_EVENT_TYPE_PAD_CONNECT) connect_pad(pad, event->capabilities);
    if (!pad->is_connected) connect_pad(pad, (MxGamePadCapabilities){0});
    if (event->type == MX_INPUT_EVENT_TYPE_PAD_BUTTON) set_button(pad, event->button, event->down);
    if (event->type == MX_INPUT_EVENT_TYPE_PAD_AXIS) set_axis(pad, event->axis.axis, event->axis.value);
    pad->packet_number++;
}

void mxi_game_pad_settle(MxGamePadState *pad) {
    pad->pressed = pad->released = 0;
}
