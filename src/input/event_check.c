#include "input/event_text.h"

#include <manx/core/error.h>

#include <math.h>

// The largest distance in pixels, and the largest turn of the wheel, in one event.
enum {
    MAX_AMOUNT = 1000000
};

static bool check_key(MxKey key) {
    return (key != MX_KEY_NONE && mx_key_name(key)) || mx_error_set("%d is not a key", (int)key);
}

static bool check_amounts(double a, double b) {
    return (fabs(a) <= MAX_AMOUNT && fabs(b) <= MAX_AMOUNT) ||
           mx_error_set("an amount must be from %d to %d", -MAX_AMOUNT, MAX_AMOUNT);
}

static bool check_pad(const MxInputEvent *event) {
    if (event->index < 0 || event->index >= MX_GAME_PAD_COUNT)
        return mx_error_set("there is no pad %d: they are numbered from 0 to %d", event->index, MX_GAME_PAD_COUNT - 1);
    if (event->type == MX_INPUT_EVENT_TYPE_PAD_BUTTON && !mx_button_name(event->button))
        return mx_error_set("%d is not one pad button", (int)event->button);
    if (event->type == MX_INPUT_EVENT_TYPE_PAD_CONNECT && event->capabilities.buttons > INT32_MAX)
        return mx_error_set("a pad's capabilities name a button that does not exist");
    if (event->type != MX_INPUT_EVENT_TYPE_PAD_AXIS) return true;

    const char *name = mx_game_pad_axis_name(event->axis.axis);
    if (!name) return mx_error_set("%d is not a pad axis", (int)event->axis.axis);
    int lowest = event->axis.axis >= MX_GAME_PAD_AXIS_LEFT_TRIGGER ? 0 : -1;
    return (event->axis.value >= (float)lowest && event->axis.value <= 1) ||
           mx_error_set("%s must be from %d to 1", name, lowest);
}

static bool check_text(MxTextEvent event) {
    if (!event.string) return mx_error_set("a text event needs a string");
    MxText text = mx_text(event.string);
    if (text.size >= MX_TEXT_INPUT_CAPACITY)
        return mx_error_set("text is limited to %d bytes in one event", MX_TEXT_INPUT_CAPACITY - 1);
    if (!mx_text_is_utf8(text)) return mx_error_set("the text is not UTF-8");
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] < ' ' || text.data[i] == '\x7F')
            return mx_error_set("text cannot hold control characters: Enter, Tab and Back are keys");
    return (event.cursor >= 0 && event.selection >= 0) || mx_error_set("a cursor or selection cannot be negative");
}

bool mxi_event_check(const MxInputEvent *event) {
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_KEY:
    case MX_INPUT_EVENT_TYPE_KEY_REPEAT: return check_key(event->key);
    case MX_INPUT_EVENT_TYPE_KEY_LAYOUT: return check_key(event->layout.physical_key) && check_key(event->layout.label);
    case MX_INPUT_EVENT_TYPE_MOUSE_MOVE:
    case MX_INPUT_EVENT_TYPE_MOUSE_POSITION:
    case MX_INPUT_EVENT_TYPE_TOUCH_DOWN:
    case MX_INPUT_EVENT_TYPE_TOUCH_MOVE: return check_amounts(event->vector.x, event->vector.y);
    case MX_INPUT_EVENT_TYPE_MOUSE_BUTTON:
        return mx_mouse_button_name(event->mouse_button) ||
               mx_error_set("%d is not a mouse button", (int)event->mouse_button);
    case MX_INPUT_EVENT_TYPE_MOUSE_WHEEL: return check_amounts(event->wheel.vertical, event->wheel.horizontal);
    case MX_INPUT_EVENT_TYPE_PAD_CONNECT:
    case MX_INPUT_EVENT_TYPE_PAD_DISCONNECT:
    case MX_INPUT_EVENT_TYPE_PAD_BUTTON:
    case MX_INPUT_EVENT_TYPE_PAD_AXIS: return check_pad(event);
    case MX_INPUT_EVENT_TYPE_TEXT:
    case MX_INPUT_EVENT_TYPE_COMPOSITION: return check_text(event->text);
    case MX_INPUT_EVENT_TYPE_DROP_FILE:
        return check_text(event->text) && (event->text.string[0] || mx_error_set("a dropped file needs a path"));
    case MX_INPUT_EVENT_TYPE_TOUCH_UP:
    case MX_INPUT_EVENT_TYPE_TOUCH_CANCEL:
    case MX_INPUT_EVENT_TYPE_TOUCH_SCREEN:
    case MX_INPUT_EVENT_TYPE_CLOSE:
    case MX_INPUT_EVENT_TYPE_FOCUS: return true;
    default: return mx_error_set("%d is not a type of input event", (int)event->type);
    }
}
