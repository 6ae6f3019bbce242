// The fingers on a touch screen, and the gestures that they make, as one Update sees them.
#ifndef MANX_INPUT_TOUCH_H
#define MANX_INPUT_TOUCH_H

#include <manx/math/vec2.h>

MX_BEGIN_DECLS

enum {
    MX_TOUCH_MAX_COUNT = 10,
    MX_GESTURE_MAX_COUNT = 8, // more than one Update can produce
};

typedef enum MxTouchLocationState {
    MX_TOUCH_LOCATION_STATE_INVALID,
    MX_TOUCH_LOCATION_STATE_RELEASED,
    MX_TOUCH_LOCATION_STATE_PRESSED,
    MX_TOUCH_LOCATION_STATE_MOVED, // held, whether or not it has moved
} MxTouchLocationState;

// One finger. However brief the touch, one Update sees it pressed and a later one sees it released.
typedef struct MxTouchLocation {
    int id; // the same from press to release, and not used again
    MxTouchLocationState state;
    MxVec2 position;                     // back-buffer pixels
    MxTouchLocationState previous_state; // invalid when the finger has just been pressed
    MxVec2 previous_position;
} MxTouchLocation;

// Flags.
typedef enum MxGestureType {
    MX_GESTURE_TYPE_NONE = 0,
    MX_GESTURE_TYPE_TAP = 0x1,
    MX_GESTURE_TYPE_DOUBLE_TAP = 0x2,
    MX_GESTURE_TYPE_HOLD = 0x4,
    MX_GESTURE_TYPE_HORIZONTAL_DRAG = 0x8,
    MX_GESTURE_TYPE_VERTICAL_DRAG = 0x10,
    MX_GESTURE_TYPE_FREE_DRAG = 0x20,
    MX_GESTURE_TYPE_PINCH = 0x40,
    MX_GESTURE_TYPE_FLICK = 0x80,
    MX_GESTURE_TYPE_DRAG_COMPLETE = 0x100,
    MX_GESTURE_TYPE_PINCH_COMPLETE = 0x200,
} MxGestureType;

typedef struct MxGestureSample {
    MxGestureType type;
    double timestamp;           // seconds of game time
    MxVec2 position, position2; // the second is a pinch's other finger
    MxVec2 delta, delta2;       // pixels since the last sample; for a flick, pixels a second
} MxGestureSample;

typedef struct MxTouchPanelState {
    bool is_connected; // true from the first touch onward
    int count;
    MxTouchLocation touches[MX_TOUCH_MAX_COUNT]; // oldest first
    int gesture_count;
    MxGestureSample gestures[MX_GESTURE_MAX_COUNT]; // only kinds given to mx_touch_panel_set_enabled_gestures
    bool is_in_use; // true from the start on a phone, and from a touch until a key or a pad's button is pressed
} MxTouchPanelState;

// The finger with this id, or NULL. Points into `panel`.
MX_API const MxTouchLocation *mx_touch_panel_find_by_id(const MxTouchPanelState *panel, int id);

MX_END_DECLS

#endif
