#include "input/live.h"

#include "input/input.h"
#include "input/key_usage.h"
#include "input/state.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

#include <math.h>

static const MxButton PAD_BUTTONS[MXI_PAD_BUTTONS] = {
    MX_BUTTON_A,
    MX_BUTTON_B,
    MX_BUTTON_X,
    MX_BUTTON_Y,
    MX_BUTTON_BACK,
    MX_BUTTON_BIG_BUTTON,
    MX_BUTTON_START,
    MX_BUTTON_LEFT_STICK,
    MX_BUTTON_RIGHT_STICK,
    MX_BUTTON_LEFT_SHOULDER,
    MX_BUTTON_RIGHT_SHOULDER,
    MX_BUTTON_DPAD_UP,
    MX_BUTTON_DPAD_DOWN,
    MX_BUTTON_DPAD_LEFT,
    MX_BUTTON_DPAD_RIGHT,
};

static const MxGamePadType PAD_TYPES[] = {
    MX_GAME_PAD_TYPE_GAME_PAD, // SDL does not know the kind, but has a pad's layout for it
    MX_GAME_PAD_TYPE_GAME_PAD,  MX_GAME_PAD_TYPE_WHEEL,  MX_GAME_PAD_TYPE_ARCADE_STICK, MX_GAME_PAD_TYPE_FLIGHT_STICK,
    MX_GAME_PAD_TYPE_DANCE_PAD, MX_GAME_PAD_TYPE_GUITAR, MX_GAME_PAD_TYPE_DRUM_KIT,
};

// Where the back buffer appears in the window: as large as fits, and centred.
typedef struct Placement {
    MxVec2 corner;
    float scale;
} Placement;

static Placement find_placement(const MxiLiveInput *live) {
    MxVec2 window = {(float)mx_window_pixel_width(live->window), (float)mx_window_pixel_height(live->window)};
    MxVec2 picture = {(float)live->back_buffer_width, (float)live->back_buffer_height};
    if (window.x <= 0 || window.y <= 0 || picture.x <= 0 || picture.y <= 0) return (Placement){.scale = 1};
    float scale = fminf(window.x / picture.x, window.y / picture.y);
    return (Placement){{(window.x - picture.x * scale) / 2, (window.y - picture.y * scale) / 2}, scale};
}

MxVec2 mxi_live_to_window(const MxiLiveInput *live, MxVec2 position) {
    Placement placement = find_placement(live);
    return (MxVec2){placement.corner.x + position.x * placement.scale,
                    placement.corner.y + position.y * placement.scale};
}

static MxVec2 to_back_buffer(const MxiLiveInput *live, const MxiDeviceEvent *from) {
    Placement placement = find_placement(live);
    return (MxVec2){(from->x - placement.corner.x) / placement.scale, (from->y - placement.corner.y) / placement.scale};
}

void mxi_live_warp(MxiLiveInput *live, MxVec2 position) {
    MxVec2 in_window = mxi_live_to_window(live, position);
    live->warp = (MxiWarp){position, in_window, mxi_devices_warp_mouse(live->devices, in_window)};
}

// The pointer is measured from where it last landed, so that a game which puts it back in the centre in each Update
// does not take the rounding for movement. That holds until the picture moves in the window.
static MxVec2 find_pointer(const MxiLiveInput *live, const MxiDeviceEvent *from) {
    const MxiWarp *warp = &live->warp;
    MxVec2 in_window = mxi_live_to_window(live, warp->wanted);
    if (in_window.x != warp->in_window.x || in_window.y != warp->in_window.y) return to_back_buffer(live, from);
    float scale = find_placement(live).scale;
    return (MxVec2){warp->wanted.x + (from->x - warp->landed.x) / scale,
                    warp->wanted.y + (from->y - warp->landed.y) / scale};
}

static void report_layout(MxiLiveInput *live, MxInput *input) {
    bool is_done[MX_KEY_LIMIT] = {false};
    for (int usage = 0; usage < MXI_KEYBOARD_USAGE_LIMIT; usage++) {
        MxKey key = mxi_key_from_usage(usage);
        if (key == MX_KEY_NONE || is_done[key]) continue;
        is_done[key] = true;
        MxKey label = key == MX_KEY_OEM8 ? key : mxi_key_label(key, mxi_devices_key_meaning(usage));
        if (label == (live->labels[key] != MX_KEY_NONE ? live->labels[key] : key)) continue;
        live->labels[key] = label;
        mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_KEY_LAYOUT, .layout = {key, label}});
    }
    live->knows_layout = true;
}

static MxGamePadCapabilities convert_capabilities(const MxiPadInfo *pad) {
    MxGamePadCapabilities capabilities = {
        .type = pad->kind >= 0 && pad->kind < MX_COUNT_OF(PAD_TYPES) ? PAD_TYPES[pad->kind] : MX_GAME_PAD_TYPE_UNKNOWN,
        .has_vibration = pad->has_rumble,
    };
    for (int i = 0; i < MXI_PAD_BUTTONS; i++)
        if (pad->has_button[i]) capabilities.buttons |= PAD_BUTTONS[i];
    for (int i = 0; i < MXI_PAD_AXES; i++)
        if (pad->has_axis[i]) capabilities.buttons |= mxi_game_pad_axis_buttons((MxGamePadAxis)i);
    return capabilities;
}

// The type is MX_INPUT_EVENT_TYPE_NONE for what Manx has no name for.
static MxInputEvent convert(const MxiLiveInput *live, const MxiDeviceEvent *from) {
    MxInputEvent event = {.index = from->slot, .down = from->down};
    switch (from->type) {
    case MXI_DEVICE_EVENT_FOCUS: event.type = MX_INPUT_EVENT_TYPE_FOCUS; break;
    case MXI_DEVICE_EVENT_TOUCH_SCREEN: event.type = MX_INPUT_EVENT_TYPE_TOUCH_SCREEN; break;
    case MXI_DEVICE_EVENT_KEY:
        event.key = mxi_key_from_usage(from->code);
        if (event.key != MX_KEY_NONE)
            event.type = from->repeat ? MX_INPUT_EVENT_TYPE_KEY_REPEAT : MX_INPUT_EVENT_TYPE_KEY;
        break;
    case MXI_DEVICE_EVENT_MOUSE_BUTTON:
        event.mouse_button = (MxMouseButton)from->code;
        if (from->code < MX_MOUSE_BUTTON_COUNT) event.type = MX_INPUT_EVENT_TYPE_MOUSE_BUTTON;
        break;
    case MXI_DEVICE_EVENT_WHEEL:
        event.type = MX_INPUT_EVENT_TYPE_MOUSE_WHEEL;
        event.wheel.vertical = (int)lroundf(from->dy * MX_MOUSE_WHEEL_NOTCH);
        event.wheel.horizontal = (int)lroundf(from->dx * MX_MOUSE_WHEEL_NOTCH);
        break;
    case MXI_DEVICE_EVENT_PAD_ADDED:
        event.type = MX_INPUT_EVENT_TYPE_PAD_CONNECT;
        event.capabilities = convert_capabilities(&from->pad);
        break;
    case MXI_DEVICE_EVENT_PAD_REMOVED: event.type = MX_INPUT_EVENT_TYPE_PAD_DISCONNECT; break;
    case MXI_DEVICE_EVENT_PAD_BUTTON:
        event.type = MX_INPUT_EVENT_TYPE_PAD_BUTTON;
        event.button = PAD_BUTTONS[from->code];
        break;
    case MXI_DEVICE_EVENT_PAD_AXIS:
        event.type = MX_INPUT_EVENT_TYPE_PAD_AXIS;
        event.axis = (MxAxisEvent){(MxGamePadAxis)from->code, from->x};
        break;
    case MXI_DEVICE_EVENT_FINGER_DOWN:
    case MXI_DEVICE_EVENT_FINGER_MOTION:
        event.type = from->type == MXI_DEVICE_EVENT_FINGER_DOWN ? MX_INPUT_EVENT_TYPE_TOUCH_DOWN
                                                                : MX_INPUT_EVENT_TYPE_TOUCH_MOVE;
        event.vector = to_back_buffer(live, from);
        break;
    case MXI_DEVICE_EVENT_FINGER_UP: event.type = MX_INPUT_EVENT_TYPE_TOUCH_UP; break;
    case MXI_DEVICE_EVENT_FINGER_CANCEL: event.type = MX_INPUT_EVENT_TYPE_TOUCH_CANCEL; break;
    case MXI_DEVICE_EVENT_TEXT:
    case MXI_DEVICE_EVENT_COMPOSITION:
        event.type = from->type == MXI_DEVICE_EVENT_TEXT ? MX_INPUT_EVENT_TYPE_TEXT : MX_INPUT_EVENT_TYPE_COMPOSITION;
        event.text = (MxTextEvent){from->text, from->cursor, from->selection};
        break;
    case MXI_DEVICE_EVENT_DROP_FILE:
        event.type = MX_INPUT_EVENT_TYPE_DROP_FILE;
        event.text = (MxTextEvent){.string = from->text};
        break;
    default: break;
    }
    return event;
}

static void merge_motion(MxiLiveInput *live, const MxiDeviceEvent *from) {
    if (live->is_settling || (live->is_paused && live->is_relative)) return;
    if (live->is_relative) {
        live->motion.type = MX_INPUT_EVENT_TYPE_MOUSE_MOVE;
        live->motion.vector = mx_vec2_add(live->motion.vector, (MxVec2){from->dx, from->dy});
    } else {
        live->motion.type = MX_INPUT_EVENT_TYPE_MOUSE_POSITION;
        live->motion.vector = find_pointer(live, from);
    }
}

static void push_if_any(MxInput *input, MxInputEvent event) {
    if (event.type == MX_INPUT_EVENT_TYPE_NONE || mx_input_push(input, event)) return;
    if (event.type == MX_INPUT_EVENT_TYPE_DROP_FILE)
        mx_log(MX_LOG_LEVEL_WARNING, "a dropped file is left out, because of its path: %s", mx_error());
}

// The first finger also works the mouse. SDL could do that, but its mouse events come before the finger's own, too soon
// to know whether a filter takes the finger for an on-screen control.
static void push_finger(MxiLiveInput *live, MxInput *input, MxInputEvent touch) {
    bool is_landing = touch.type == MX_INPUT_EVENT_TYPE_TOUCH_DOWN;
    bool reaches_game = mxi_input_offer(input, touch);
    if (is_landing && reaches_game && !live->has_mouse_finger) {
        live->has_mouse_finger = true;
        live->mouse_finger = touch.index;
        live->finger_position = touch.vector;
    }
    if (!live->has_mouse_finger || live->mouse_finger != touch.index) return;

    if (is_landing || touch.type == MX_INPUT_EVENT_TYPE_TOUCH_MOVE) {
        MxInputEvent place = {.type = MX_INPUT_EVENT_TYPE_MOUSE_POSITION, .vector = touch.vector};
        MxInputEvent move = {.type = MX_INPUT_EVENT_TYPE_MOUSE_MOVE,
                             .vector = mx_vec2_subtract(touch.vector, live->finger_position)};
        mx_input_push(input, live->is_relative ? move : place);
        live->finger_position = touch.vector;
        if (!is_landing) return;
    }
    live->has_mouse_finger = is_landing;
    mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_MOUSE_BUTTON,
                                        .mouse_button = MX_MOUSE_BUTTON_LEFT,
                                        .down = is_landing});
}

static bool is_taken(const MxiLiveInput *live, const MxiDeviceEvent *from) {
    if (!live->take_key || from->type != MXI_DEVICE_EVENT_KEY) return false;
    MxInputEvent event = convert(live, from);
    return live->take_key(&event, live->take_key_user);
}

bool mxi_live_poll(MxiLiveInput *live, MxInput *input) {
    bool stays_open = true;
    live->motion = (MxInputEvent){.vector = {0, 0}};
    if (!live->knows_layout && !live->is_muted) report_layout(live, input);

    MxiDeviceEvent from;
    while (mxi_devices_poll(live->devices, &from)) {
        if (from.type == MXI_DEVICE_EVENT_CLOSE) stays_open = false;
        if (is_taken(live, &from) || live->is_muted) continue;
        if (from.type == MXI_DEVICE_EVENT_FOCUS && live->is_relative) live->is_settling = true;
        if (from.type == MXI_DEVICE_EVENT_LAYOUT_CHANGED) report_layout(live, input);
        if (from.type == MXI_DEVICE_EVENT_MOUSE_MOTION) merge_motion(live, &from);
        MxInputEvent event = convert(live, &from);
        if (event.type >= MX_INPUT_EVENT_TYPE_TOUCH_DOWN && event.type <= MX_INPUT_EVENT_TYPE_TOUCH_CANCEL)
            push_finger(live, input, event);
        else
            push_if_any(input, event);
    }
    push_if_any(input, live->motion);
    live->is_settling = false;
    return stays_open;
}
