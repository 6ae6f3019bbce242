#include <manx/input/mouse.h>

#include "input/state.h"

#include <manx/core/error.h>

static const char *const BUTTON_NAMES[MX_MOUSE_BUTTON_COUNT] = {"Left", "Middle", "Right", "X1", "X2"};

static bool has_flag(const MxMouseState *mouse, MxMouseButton button, int flag) {
    return (unsigned)button < MX_MOUSE_BUTTON_COUNT && (mouse->buttons[button] & flag);
}

bool mx_mouse_is_button_down(const MxMouseState *mouse, MxMouseButton button) {
    if (!MX_NOT_NULL(mouse)) return false;
    return has_flag(mouse, button, MXI_DOWN);
}

bool mx_mouse_was_button_pressed(const MxMouseState *mouse, MxMouseButton button) {
    if (!MX_NOT_NULL(mouse)) return false;
    return has_flag(mouse, button, MXI_PRESSED);
}

bool mx_mouse_was_button_released(const MxMouseState *mouse, MxMouseButton button) {
    if (!MX_NOT_NULL(mouse)) return false;
    return has_flag(mouse, button, MXI_RELEASED);
}

int mx_mouse_press_count(const MxMouseState *mouse, MxMouseButton button) {
    if (!MX_NOT_NULL(mouse)) return 0;
    return (unsigned)button < MX_MOUSE_BUTTON_COUNT ? mouse->presses[button] : 0;
}

const char *mx_mouse_button_name(MxMouseButton button) {
    return (unsigned)button < MX_MOUSE_BUTTON_COUNT ? BUTTON_NAMES[button] : NULL;
}

bool mx_mouse_button_from_name(MxText name, MxMouseButton *button) {
    for (int i = 0; i < MX_MOUSE_BUTTON_COUNT; i++) {
        if (!mx_text_equals_ignore_case(name, BUTTON_NAMES[i])) continue;
        *button = (MxMouseButton)i;
        return true;
    }
    return false;
}

static int add_wrapping(int a, int b) {
    return (int)((unsigned)a + (unsigned)b);
}

void mxi_mouse_apply(MxMouseState *mouse, const MxInputEvent *event) {
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_MOUSE_MOVE:
        mouse->movement = mx_vec2_add(mouse->movement, event->vector);
        if (!mouse->is_relative) mouse->position = mx_vec2_add(mouse->position, event->vector);
        break;
    case MX_INPUT_EVENT_TYPE_MOUSE_POSITION:
        if (mouse->is_relative) break;
        mouse->movement = mx_vec2_add(mouse->movement, mx_vec2_subtract(event->vector, mouse->position));
        mouse->position = event->vector;
        break;
    case MX_INPUT_EVENT_TYPE_MOUSE_BUTTON:
        if (event->down && !mx_mouse_is_button_down(mouse, event->mouse_button) &&
            mouse->presses[event->mouse_button] < UINT8_MAX)
            mouse->presses[event->mouse_button]++;
        mxi_set_down(&mouse->buttons[event->mouse_button], event->down);
        break;
    case MX_INPUT_EVENT_TYPE_MOUSE_WHEEL:
        mouse->scroll_wheel_value = add_wrapping(mouse->scroll_wheel_value, event->wheel.vertical);
        mouse->wheel_delta = add_wrapping(mouse->wheel_delta, event->wheel.vertical);
        mouse->horizontal_wheel_delta = add_wrapping(mouse->horizontal_wheel_delta, event->wheel.horizontal);
        break;
    default: break;
    }
}

void mxi_mouse_settle(MxMouseState *mouse) {
    mouse->movement = (MxVec2){0, 0};
    mouse->wheel_delta = mouse->horizontal_wheel_delta = 0;
    for (int i = 0; i < MX_MOUSE_BUTTON_COUNT; i++) {
        mouse->buttons[i] &= MXI_DOWN;
        mouse->presses[i] = 0;
    }
}
