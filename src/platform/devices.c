#include "platform/devices.h"

#include "platform/pad_slots.h"
#include "platform/sdl.h"

#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <math.h>

enum {
    FINGER_SLOTS = 16,
    LAST_KEYBOARD_USAGE = 0xE7,
    LAST_CHARACTER = 0x10FFFF
};

typedef struct Finger {
    bool is_down;
    SDL_TouchID screen;
    SDL_FingerID id;
} Finger;

struct MxiDevices {
    MxWindow *window;
    SDL_Window *sdl;
    MxiPadSlots pads;
    Finger fingers[FINGER_SLOTS];
    SDL_Cursor *cursor;
};

// SDL's scancodes are the USB keyboard page's usages, followed by numbers of its own for these.
static const struct {
    SDL_Scancode scancode;
    int usage;
} MEDIA_KEYS[] = {
    {SDL_SCANCODE_SLEEP, 0x32},
    {SDL_SCANCODE_MEDIA_NEXT_TRACK, 0xB5},
    {SDL_SCANCODE_MEDIA_PREVIOUS_TRACK, 0xB6},
    {SDL_SCANCODE_MEDIA_STOP, 0xB7},
    {SDL_SCANCODE_MEDIA_PLAY_PAUSE, 0xCD},
    {SDL_SCANCODE_MEDIA_SELECT, 0x183},
    {SDL_SCANCODE_AC_SEARCH, 0x221},
    {SDL_SCANCODE_AC_HOME, 0x223},
    {SDL_SCANCODE_AC_BACK, 0x224},
    {SDL_SCANCODE_AC_FORWARD, 0x225},
    {SDL_SCANCODE_AC_STOP, 0x226},
    {SDL_SCANCODE_AC_REFRESH, 0x227},
    {SDL_SCANCODE_AC_BOOKMARKS, 0x22A},
};

static int usage_of(SDL_Scancode scancode) {
    if ((int)scancode <= LAST_KEYBOARD_USAGE) return (int)scancode;
    for (int i = 0; i < MX_COUNT_OF(MEDIA_KEYS); i++)
        if (MEDIA_KEYS[i].scancode == scancode) return MXI_CONSUMER_PAGE + MEDIA_KEYS[i].usage;
    return 0;
}

MxiKeyMeaning mxi_devices_key_meaning(int usage) {
    if (usage > LAST_KEYBOARD_USAGE) return (MxiKeyMeaning){.usage = usage};
    uint32_t key = (uint32_t)SDL_GetKeyFromScancode((SDL_Scancode)usage, SDL_KMOD_NONE, false);
    const uint32_t mask = SDLK_SCANCODE_MASK;
    if (key & mask) return (MxiKeyMeaning){.usage = usage_of((SDL_Scancode)(key & ~mask))};
    return key <= LAST_CHARACTER ? (MxiKeyMeaning){.character = key} : (MxiKeyMeaning){0};
}

MxiDevices *mxi_devices_create(MxWindow *window) {
    MxiDevices *devices = mx_alloc(1, sizeof *devices);
    if (!devices) return NULL;
    devices->window = window;
    devices->sdl = mx_window_handle(window);
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0"); // the input layer makes these itself
    mxi_devices_stop_text(devices);                // an input method would swallow the keys that a game is played with
    mxi_pad_slots_start(&devices->pads);
    return devices;
}

void mxi_devices_destroy(MxiDevices *devices) {
    if (!devices) return;
    mxi_pad_slots_stop(&devices->pads);
    if (devices->cursor) SDL_DestroyCursor(devices->cursor);
    mx_free(devices);
}

static float pixels_per_unit(const MxiDevices *devices) {
    int width = 0;
    SDL_GetWindowSize(devices->sdl, &width, NULL);
    return width > 0 ? (float)mx_window_pixel_width(devices->window) / (float)width : 1;
}

// Gives a finger that is new a slot if `is_press`. -1 if it has none.
static int find_finger(MxiDevices *devices, Finger finger, bool is_press) {
    for (int slot = 0; slot < FINGER_SLOTS; slot++) {
        const Finger *held = &devices->fingers[slot];
        if (held->is_down && held->screen == finger.screen && held->id == finger.id) return slot;
    }
    for (int slot = 0; is_press && slot < FINGER_SLOTS; slot++) {
        if (devices->fingers[slot].is_down) continue;
        devices->fingers[slot] = finger;
        return slot;
    }
    return -1;
}

static bool translate_finger(MxiDevices *devices, const SDL_Event *from, MxiDeviceEventType type,
                             MxiDeviceEvent *event) {
    SDL_TouchDeviceType kind = SDL_GetTouchDeviceType(from->tfinger.touchID);
    if (kind == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || kind == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) return false;

    Finger finger = {true, from->tfinger.touchID, from->tfinger.fingerID};
    event->type = type;
    event->slot = find_finger(devices, finger, type == MXI_DEVICE_EVENT_FINGER_DOWN);
    if (event->slot < 0) return false;
    event->x = from->tfinger.x * (float)mx_window_pixel_width(devices->window);
    event->y = from->tfinger.y * (float)mx_window_pixel_height(devices->window);
    if (type == MXI_DEVICE_EVENT_FINGER_UP || type == MXI_DEVICE_EVENT_FINGER_CANCEL)
        devices->fingers[event->slot].is_down = false;
    return true;
}

static bool translate_pointer(MxiDevices *devices, const SDL_Event *from, MxiDeviceEvent *event) {
    switch (from->type) {
    case SDL_EVENT_MOUSE_MOTION:
        event->type = MXI_DEVICE_EVENT_MOUSE_MOTION;
        event->x = from->motion.x * pixels_per_unit(devices);
        event->y = from->motion.y * pixels_per_unit(devices);
        event->dx = from->motion.xrel;
        event->dy = from->motion.yrel;
        return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        event->type = MXI_DEVICE_EVENT_MOUSE_BUTTON;
        event->code = from->button.button - SDL_BUTTON_LEFT;
        event->down = from->button.down;
        return true;
    case SDL_EVENT_MOUSE_WHEEL:
        event->type = MXI_DEVICE_EVENT_WHEEL;
        event->dx = from->wheel.x;
        event->dy = from->wheel.y;
        return true;
    case SDL_EVENT_FINGER_DOWN: return translate_finger(devices, from, MXI_DEVICE_EVENT_FINGER_DOWN, event);
    case SDL_EVENT_FINGER_MOTION: return translate_finger(devices, from, MXI_DEVICE_EVENT_FINGER_MOTION, event);
    case SDL_EVENT_FINGER_UP: return translate_finger(devices, from, MXI_DEVICE_EVENT_FINGER_UP, event);
    case SDL_EVENT_FINGER_CANCELED: return translate_finger(devices, from, MXI_DEVICE_EVENT_FINGER_CANCEL, event);
    default: return false;
    }
}

static bool translate_window(const SDL_Event *from, MxiDeviceEvent *event) {
    switch (from->type) {
    case SDL_EVENT_QUIT: event->type = MXI_DEVICE_EVENT_CLOSE; return true;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        event->type = MXI_DEVICE_EVENT_FOCUS;
        event->down = from->type == SDL_EVENT_WINDOW_FOCUS_GAINED;
        return true;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        event->type = MXI_DEVICE_EVENT_KEY;
        event->code = usage_of(from->key.scancode);
        event->down = from->key.down;
        event->repeat = from->key.repeat;
        return true;
    case SDL_EVENT_KEYMAP_CHANGED: event->type = MXI_DEVICE_EVENT_LAYOUT_CHANGED; return true;
    case SDL_EVENT_TEXT_INPUT:
        event->type = MXI_DEVICE_EVENT_TEXT;
        event->text = from->text.text;
        return true;
    case SDL_EVENT_DROP_FILE:
        event->type = MXI_DEVICE_EVENT_DROP_FILE;
        event->text = from->drop.data;
        return true;
    case SDL_EVENT_TEXT_EDITING:
        event->type = MXI_DEVICE_EVENT_COMPOSITION;
        event->text = from->edit.text;
        event->cursor = SDL_max(from->edit.start, 0);
        event->selection = SDL_max(from->edit.length, 0);
        return true;
    default: return false;
    }
}

bool mxi_devices_poll(MxiDevices *devices, MxiDeviceEvent *event) {
    SDL_Event from;
    while (SDL_PollEvent(&from)) {
        *event = (MxiDeviceEvent){0};
        if (translate_window(&from, event) || translate_pointer(devices, &from, event) ||
            mxi_pad_slots_translate(&devices->pads, &from, event))
            return true;
    }
    return mxi_pad_slots_admit(&devices->pads, event);
}

MxVec2 mxi_devices_warp_mouse(MxiDevices *devices, MxVec2 position) {
    float scale = pixels_per_unit(devices);
    MxVec2 units = {floorf(position.x / scale), floorf(position.y / scale)};
    SDL_WarpMouseInWindow(devices->sdl, units.x, units.y);
    return mx_vec2_scale(units, scale);
}

void mxi_devices_set_mouse_relative(MxiDevices *devices, bool relative) {
    if (!SDL_SetWindowRelativeMouseMode(devices->sdl, relative))
        mx_log(MX_LOG_LEVEL_DEBUG, "the mouse cannot be captured: %s", SDL_GetError());
}

void mxi_devices_set_mouse_visible(bool visible) {
    if (visible)
        SDL_ShowCursor();
    else
        SDL_HideCursor();
}

void mxi_devices_set_cursor(MxiDevices *devices, int shape) {
    static const SDL_SystemCursor SHAPES[] = {
        SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_TEXT,        SDL_SYSTEM_CURSOR_WAIT,
        SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_POINTER,     SDL_SYSTEM_CURSOR_EW_RESIZE,
        SDL_SYSTEM_CURSOR_NS_RESIZE, SDL_SYSTEM_CURSOR_NWSE_RESIZE, SDL_SYSTEM_CURSOR_NESW_RESIZE,
        SDL_SYSTEM_CURSOR_MOVE,      SDL_SYSTEM_CURSOR_NOT_ALLOWED,
    };
    SDL_Cursor *cursor = SDL_CreateSystemCursor(SHAPES[shape]);
    if (!cursor) {
        mx_log(MX_LOG_LEVEL_DEBUG, "the pointer's shape cannot be changed: %s", SDL_GetError());
        return;
    }
    SDL_SetCursor(cursor);
    if (devices->cursor) SDL_DestroyCursor(devices->cursor);
    devices->cursor = cursor;
}

char *mxi_devices_clipboard_text(void) {
    char *text = SDL_GetClipboardText(), *copy = mx_string_copy(text);
    SDL_free(text);
    return copy;
}

void mxi_devices_set_clipboard_text(const char *text) {
    if (!SDL_SetClipboardText(text)) mx_log(MX_LOG_LEVEL_WARNING, "the clipboard cannot be set: %s", SDL_GetError());
}

const char *mxi_devices_pad_name(MxiDevices *devices, int slot) {
    const char *name = devices->pads.pads[slot] ? SDL_GetGamepadName(devices->pads.pads[slot]) : NULL;
    return name ? name : "";
}

void mxi_devices_start_text(MxiDevices *devices, MxRect field) {
    float scale = pixels_per_unit(devices);
    SDL_Rect area = {(int)((float)field.x / scale), (int)((float)field.y / scale), (int)((float)field.width / scale),
                     (int)((float)field.height / scale)};
    SDL_SetTextInputArea(devices->sdl, &area, 0);
    if (!SDL_TextInputActive(devices->sdl)) SDL_StartTextInput(devices->sdl);
}

void mxi_devices_stop_text(MxiDevices *devices) {
    SDL_StopTextInput(devices->sdl);
}

void mxi_devices_rumble(MxiDevices *devices, int slot, float low_frequency, float high_frequency) {
    mxi_pad_slots_rumble(&devices->pads, slot, low_frequency, high_frequency);
}
