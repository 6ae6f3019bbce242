// Follows fingers from their events to what each Update sees.
#ifndef MANX_SRC_INPUT_TOUCH_H
#define MANX_SRC_INPUT_TOUCH_H

#include <manx/input/event.h>
#include <manx/input/touch.h>

typedef struct MxiFinger {
    int source;           // the number that its events use
    MxTouchLocation seen; // as the last Update saw it; invalid before the first
    MxVec2 position;
    bool is_lifted, is_cancelled;
} MxiFinger;

// A zeroed one has no fingers.
typedef struct MxiTouchTracker {
    MxiFinger fingers[MX_TOUCH_MAX_COUNT];
    int count;
    int last_id;
} MxiTouchTracker;

void mxi_touch_apply(MxiTouchTracker *tracker, const MxInputEvent *event);
void mxi_touch_cancel_all(MxiTouchTracker *tracker);

// Fills in the panel's touches for a new Update. Until the next event, fingers[i] is the source of touches[i].
void mxi_touch_update(MxiTouchTracker *tracker, MxTouchPanelState *panel);

#endif
