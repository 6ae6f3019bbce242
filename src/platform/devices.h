// What a window's keyboard, mouse, touch screen and game pads report, in terms that do not depend on SDL.
#ifndef MANX_SRC_PLATFORM_DEVICES_H
#define MANX_SRC_PLATFORM_DEVICES_H

#include <manx/math/vec2.h>
#include <manx/platform/window.h>

enum {
    MXI_PAD_SLOTS = 4,
    MXI_PAD_BUTTONS = 15, // A, B, X, Y, back, guide, start, the sticks, the shoulders, then up, down, left, right
    MXI_PAD_AXES = 6,     // left x and y, right x and y, then the triggers
    MXI_CONSUMER_PAGE = 0xC0000, // added to the USB usage of a media key
};

// Each comment names the fields that the type uses. Positions are in the window's pixels.
// web/input.js has the same list.
typedef enum MxiDeviceEventType {
    MXI_DEVICE_EVENT_CLOSE,
    MXI_DEVICE_EVENT_FOCUS,          // down
    MXI_DEVICE_EVENT_KEY,            // code (a USB usage), down, repeat
    MXI_DEVICE_EVENT_LAYOUT_CHANGED, // nothing
    MXI_DEVICE_EVENT_MOUSE_MOTION,   // x, y, dx, dy
    MXI_DEVICE_EVENT_MOUSE_BUTTON,   // code (left, middle, right, x1, x2, ... from 0), down
    MXI_DEVICE_EVENT_WHEEL,          // dx, dy in notches
    MXI_DEVICE_EVENT_PAD_ADDED,      // slot, pad
    MXI_DEVICE_EVENT_PAD_REMOVED,    // slot
    MXI_DEVICE_EVENT_PAD_BUTTON,     // slot, code, down
    MXI_DEVICE_EVENT_PAD_AXIS,       // slot, code, x (y axes grow upward)
    MXI_DEVICE_EVENT_FINGER_DOWN,    // slot, x, y
    MXI_DEVICE_EVENT_FINGER_MOTION,  // slot, x, y
    MXI_DEVICE_EVENT_FINGER_UP,      // slot
    MXI_DEVICE_EVENT_FINGER_CANCEL,  // slot
    MXI_DEVICE_EVENT_TEXT,           // text
    MXI_DEVICE_EVENT_COMPOSITION,    // text, cursor, selection
    MXI_DEVICE_EVENT_TOUCH_SCREEN,   // down: the device is a phone or tablet
    MXI_DEVICE_EVENT_DROP_FILE,      // text
} MxiDeviceEventType;

typedef struct MxiPadInfo {
    int kind; // unknown, pad, wheel, arcade stick, flight stick, dance pad, guitar, drum kit, ... from 0
    bool has_button[MXI_PAD_BUTTONS];
    bool has_axis[MXI_PAD_AXES];
    bool has_rumble;
} MxiPadInfo;

typedef struct MxiDeviceEvent {
    MxiDeviceEventType type;
    int slot, code;
    bool down, repeat;
    float x, y, dx, dy;
    const char *text; // lasts until the next poll
    int cursor, selection;
    MxiPadInfo pad;
} MxiDeviceEvent;

// What the user's layout makes of a key: a character, or else the usage of the key that it acts as.
typedef struct MxiKeyMeaning {
    uint32_t character;
    int usage;
} MxiKeyMeaning;

typedef struct MxiDevices MxiDevices;

// NULL on failure.
MxiDevices *mxi_devices_create(MxWindow *window);
void mxi_devices_destroy(MxiDevices *devices);

// Takes the next event. False when there is none for now.
bool mxi_devices_poll(MxiDevices *devices, MxiDeviceEvent *event);

MxiKeyMeaning mxi_devices_key_meaning(int usage);

// Returns where the pointer lands, as its next motion event has it: a system has only whole positions.
MxVec2 mxi_devices_warp_mouse(MxiDevices *devices, MxVec2 position);

void mxi_devices_set_mouse_relative(MxiDevices *devices, bool relative);
void mxi_devices_set_mouse_visible(bool visible);
void mxi_devices_start_text(MxiDevices *devices, MxRect field);
void mxi_devices_stop_text(MxiDevices *devices);

// The shapes are numbered as MxMouseCursor's are.
void mxi_devices_set_cursor(MxiDevices *devices, int shape);

// Release the text with mx_free. NULL if memory runs out.
char *mxi_devices_clipboard_text(void);
void mxi_devices_set_clipboard_text(const char *text);

// "" if there is no pad in the slot.
const char *mxi_devices_pad_name(MxiDevices *devices, int slot);

// Strengths are from 0 to 1.
void mxi_devices_rumble(MxiDevices *devices, int slot, float low_frequency, float high_frequency);

#endif
