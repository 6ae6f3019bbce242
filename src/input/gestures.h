// Recognises gestures from the fingers, once an Update and by game time, so that they replay.
#ifndef MANX_SRC_INPUT_GESTURES_H
#define MANX_SRC_INPUT_GESTURES_H

#include "input/touch.h"

// A zeroed one is idle, with no gesture enabled.
typedef struct MxiGestures {
    uint32_t enabled;
    double time;
    int first, second; // the ids of the fingers that are followed, or 0; there is a second only in a pinch
    MxVec2 anchor;     // where the first finger landed, or was at the last drag sample
    MxVec2 velocity;
    double press_time;
    MxGestureType drag; // the kind in progress
    bool has_moved, may_tap, may_hold, has_pinched;
    bool has_tapped; // the last touch was a single tap, at:
    double tap_time;
    MxVec2 tap_position;
} MxiGestures;

// Fills in the panel's gestures, just after mxi_touch_update.
void mxi_gestures_update(MxiGestures *gestures, const MxiTouchTracker *tracker, float elapsed,
                         MxTouchPanelState *panel);

#endif
