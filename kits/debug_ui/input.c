// The filter, which decides event by event what is the interface's. Whoever gets a press gets its release.
#include "state.h"

Window *mxi_debug_window_at(const MxDebugUi *ui, MxVec2 pixels) {
    if (ui->is_hidden || (mx_game_mouse(ui->game)->is_relative && !ui->devices.follows_finger)) return NULL;
    for (int i = ui->window_count - 1; i >= 0; i--)
        if (ui->order[i]->is_shown && mxi_debug_is_in(ui, ui->order[i]->bounds, pixels)) return ui->order[i];
    return NULL;
}

// False if there is no window under the pointer.
static bool press(MxDebugUi *ui, MxMouseButton button) {
    Window *window = mxi_debug_window_at(ui, ui->devices.pointer);
    if (!window) ui->pending.was_pressed_outside = true;
    if (!window || (button != MX_MOUSE_BUTTON_LEFT && button != MX_MOUSE_BUTTON_RIGHT)) return window != NULL;
    ui->pending.pressed_window = window;
    ui->pending.pressed_at = ui->devices.pointer;
    ui->pending.is_right_press = button == MX_MOUSE_BUTTON_RIGHT;
    if (button == MX_MOUSE_BUTTON_LEFT) ui->devices.is_down = true;
    return true;
}

static bool take_button(MxDebugUi *ui, MxMouseButton button, bool down) {
    Devices *devices = &ui->devices;
    unsigned bit = 1u << button;
    bool is_own = down ? !devices->game_buttons && press(ui, button) : (devices->own_buttons & bit) != 0;
    unsigned *held = is_own ? &devices->own_buttons : &devices->game_buttons;
    *held = down ? *held | bit : *held & ~bit;
    if (is_own && !down && button == MX_MOUSE_BUTTON_LEFT) devices->is_down = false;
    return is_own;
}

static bool take_finger(MxDebugUi *ui, const MxInputEvent *event) {
    Devices *devices = &ui->devices;
    if (event->type == MX_INPUT_EVENT_TYPE_TOUCH_DOWN && !devices->has_finger) {
        devices->follows_finger = true;
        devices->pointer = event->vector;
        devices->finger = event->index;
        return devices->has_finger = press(ui, MX_MOUSE_BUTTON_LEFT);
    }
    if (!devices->has_finger || event->index != devices->finger) return false;
    if (event->type == MX_INPUT_EVENT_TYPE_TOUCH_DOWN || event->type == MX_INPUT_EVENT_TYPE_TOUCH_MOVE)
        devices->pointer = event->vector;
    else
        devices->has_finger = devices->is_down = false;
    if (event->type == MX_INPUT_EVENT_TYPE_TOUCH_CANCEL) {
        ui->held = 0;
        ui->pending.pressed_window = NULL;
    }
    return true;
}

// A second finger, which is the game's, works the mouse. That must not disturb the first.
static bool take_mouse(MxDebugUi *ui, const MxInputEvent *event) {
    Devices *devices = &ui->devices;
    if (devices->has_finger && (event->type != MX_INPUT_EVENT_TYPE_MOUSE_BUTTON || event->down)) return false;
    if (devices->follows_finger && !devices->has_finger) {
        devices->follows_finger = false;
        devices->pointer = mx_game_mouse(ui->game)->position;
    }
    if (event->type == MX_INPUT_EVENT_TYPE_MOUSE_BUTTON) return take_button(ui, event->mouse_button, event->down);
    bool is_position = event->type == MX_INPUT_EVENT_TYPE_MOUSE_POSITION;
    devices->pointer = is_position ? event->vector : mx_vec2_add(devices->pointer, event->vector);
    return false;
}

// A list is added before the window that holds it, and so is found first.
static bool take_wheel(MxDebugUi *ui, int amount) {
    const Window *window = mxi_debug_window_at(ui, ui->devices.pointer);
    for (const Scroller *scroller = ui->scrollers; scroller < ui->scrollers + ui->scroller_count; scroller++) {
        if (scroller->window != window || !mxi_debug_is_in(ui, scroller->rect, ui->devices.pointer)) continue;
        ui->pending.wheel_target = scroller->id;
        ui->pending.wheel = mx_clamp_int(ui->pending.wheel + amount, INT16_MIN, INT16_MAX);
        return true;
    }
    return false;
}

static void add_keystroke(Events *events, Keystroke keystroke) {
    if (events->keystroke_count < MX_COUNT_OF(events->keystrokes))
        events->keystrokes[events->keystroke_count++] = keystroke;
}

// Releases always go on, so that a key which was held when a field took the keyboard does not stick. So do function
// keys and Alt's combinations, which are shortcuts.
static bool take_key(MxDebugUi *ui, MxKey physical_key, bool down) {
    bool *keys = ui->devices.keys;
    keys[physical_key] = down;
    if (!down || !ui->editor.id || keys[MX_KEY_LEFT_ALT] || (physical_key >= MX_KEY_F1 && physical_key <= MX_KEY_F24))
        return false;
    bool control = keys[MX_KEY_LEFT_CONTROL] || keys[MX_KEY_RIGHT_CONTROL] || keys[MX_KEY_LEFT_WINDOWS] ||
                   keys[MX_KEY_RIGHT_WINDOWS]; // the last two are a Mac's Command keys
    add_keystroke(&ui->pending,
                  (Keystroke){.key = mx_keyboard_key_label(mx_game_keyboard(ui->game), physical_key),
                              .shift = keys[MX_KEY_LEFT_SHIFT] || keys[MX_KEY_RIGHT_SHIFT],
                              .control = control && !keys[MX_KEY_RIGHT_ALT]}); // Windows reports AltGr as both
    return true;
}

// The input still has to hear that a composition has ended.
static bool take_text(MxDebugUi *ui, const char *string) {
    if (!ui->editor.id) return false;
    uint32_t character;
    for (MxText rest = mx_text(string); mx_text_next_codepoint(&rest, &character);)
        add_keystroke(&ui->pending, (Keystroke){.character = character});
    mx_input_push(ui->input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_COMPOSITION, .text = {.string = ""}});
    return true;
}

static void release_everything(MxDebugUi *ui) {
    ui->devices = (Devices){.pointer = ui->devices.pointer, .follows_finger = ui->devices.follows_finger};
    ui->held = 0;
}

bool mxi_debug_filter(MxInput *input, const MxInputEvent *event, void *ui) {
    (void)input;
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_KEY: return !take_key(ui, event->key, event->down);
    case MX_INPUT_EVENT_TYPE_KEY_REPEAT: return !take_key(ui, event->key, true);
    case MX_INPUT_EVENT_TYPE_TEXT: return !take_text(ui, event->text.string);
    case MX_INPUT_EVENT_TYPE_MOUSE_WHEEL: return !take_wheel(ui, event->wheel.vertical);
    case MX_INPUT_EVENT_TYPE_MOUSE_MOVE:
    case MX_INPUT_EVENT_TYPE_MOUSE_POSITION:
    case MX_INPUT_EVENT_TYPE_MOUSE_BUTTON: return !take_mouse(ui, event);
    case MX_INPUT_EVENT_TYPE_TOUCH_DOWN:
    case MX_INPUT_EVENT_TYPE_TOUCH_MOVE:
    case MX_INPUT_EVENT_TYPE_TOUCH_UP:
    case MX_INPUT_EVENT_TYPE_TOUCH_CANCEL: return !take_finger(ui, event);
    case MX_INPUT_EVENT_TYPE_FOCUS:
        if (!event->down) release_everything(ui);
        return true;
    default: return true;
    }
}
