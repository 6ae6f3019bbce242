// One change in a device. All input reaches a game as these, from the devices, a script or the program itself.
#ifndef MANX_INPUT_EVENT_H
#define MANX_INPUT_EVENT_H

#include <manx/input/game_pad.h>
#include <manx/input/keys.h>
#include <manx/input/mouse.h>

MX_BEGIN_DECLS

// Each comment names the fields that the type uses.
typedef enum MxInputEventType {
    MX_INPUT_EVENT_TYPE_NONE,
    MX_INPUT_EVENT_TYPE_KEY,            // key (physical), down
    MX_INPUT_EVENT_TYPE_KEY_REPEAT,     // key (physical)
    MX_INPUT_EVENT_TYPE_KEY_LAYOUT,     // layout
    MX_INPUT_EVENT_TYPE_MOUSE_MOVE,     // vector: pixels moved
    MX_INPUT_EVENT_TYPE_MOUSE_POSITION, // vector: back-buffer pixels
    MX_INPUT_EVENT_TYPE_MOUSE_BUTTON,   // mouse_button, down
    MX_INPUT_EVENT_TYPE_MOUSE_WHEEL,    // wheel
    MX_INPUT_EVENT_TYPE_PAD_CONNECT,    // index, capabilities (zeroed for an ordinary pad)
    MX_INPUT_EVENT_TYPE_PAD_DISCONNECT, // index
    MX_INPUT_EVENT_TYPE_PAD_BUTTON,     // index, button, down; connects an ordinary pad if there is none
    MX_INPUT_EVENT_TYPE_PAD_AXIS,       // index, axis; connects likewise
    MX_INPUT_EVENT_TYPE_TOUCH_DOWN,     // index (any number for the finger), vector: back-buffer pixels
    MX_INPUT_EVENT_TYPE_TOUCH_MOVE,     // index, vector
    MX_INPUT_EVENT_TYPE_TOUCH_UP,       // index
    MX_INPUT_EVENT_TYPE_TOUCH_CANCEL,   // index: lifts the finger without completing a tap or flick
    MX_INPUT_EVENT_TYPE_TEXT,           // text.string
    MX_INPUT_EVENT_TYPE_COMPOSITION,    // text
    MX_INPUT_EVENT_TYPE_FOCUS,          // down: whether the window has the keyboard
    MX_INPUT_EVENT_TYPE_TOUCH_SCREEN,   // down: sets MxTouchPanelState.is_in_use
    MX_INPUT_EVENT_TYPE_DROP_FILE,      // text.string: the path of a file or folder that was dropped on the window
    MX_INPUT_EVENT_TYPE_CLOSE,          // nothing: sets MxInputState.was_close_requested
} MxInputEventType;

typedef struct MxKeyLayoutEvent {
    MxKey physical_key, label;
} MxKeyLayoutEvent;

typedef struct MxWheelEvent {
    int vertical, horizontal;
} MxWheelEvent;

typedef struct MxAxisEvent {
    MxGamePadAxis axis;
    float value;
} MxAxisEvent;

typedef struct MxTextEvent {
    const char *string; // UTF-8; not kept
    int cursor, selection;
} MxTextEvent;

typedef struct MxInputEvent {
    MxInputEventType type;
    int index;
    bool down;
    union {
        MxKey key;
        MxKeyLayoutEvent layout;
        MxVec2 vector;
        MxMouseButton mouse_button;
        MxWheelEvent wheel;
        MxGamePadCapabilities capabilities;
        MxButton button;
        MxAxisEvent axis;
        MxTextEvent text;
    };
} MxInputEvent;

MX_END_DECLS

#endif
