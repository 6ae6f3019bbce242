#include "input/touch.h"

#include <manx/core/error.h>

const MxTouchLocation *mx_touch_panel_find_by_id(const MxTouchPanelState *panel, int id) {
    if (!MX_NOT_NULL(panel)) return NULL;
    for (int i = 0; i < panel->count; i++)
        if (panel->touches[i].id == id) return &panel->touches[i];
    return NULL;
}

static void forget_released(MxiTouchTracker *tracker) {
    int kept = 0;
    for (int i = 0; i < tracker->count; i++)
        if (tracker->fingers[i].seen.state != MX_TOUCH_LOCATION_STATE_RELEASED)
            tracker->fingers[kept++] = tracker->fingers[i];
    tracker->count = kept;
}

static MxiFinger *find_held(MxiTouchTracker *tracker, int source) {
    for (int i = 0; i < tracker->count; i++)
        if (tracker->fingers[i].source == source && !tracker->fingers[i].is_lifted) return &tracker->fingers[i];
    return NULL;
}

void mxi_touch_apply(MxiTouchTracker *tracker, const MxInputEvent *event) {
    forget_released(tracker);
    MxiFinger *finger = find_held(tracker, event->index);
    if (!finger) {
        if (event->type != MX_INPUT_EVENT_TYPE_TOUCH_DOWN || tracker->count == MX_TOUCH_MAX_COUNT) return;
        tracker->last_id = tracker->last_id % INT32_MAX + 1;
        tracker->fingers[tracker->count++] = (MxiFinger){
            .source = event->index,
            .seen = {.id = tracker->last_id, .position = event->vector},
            .position = event->vector,
        };
    } else if (event->type == MX_INPUT_EVENT_TYPE_TOUCH_UP || event->type == MX_INPUT_EVENT_TYPE_TOUCH_CANCEL) {
        finger->is_lifted = true;
        finger->is_cancelled = event->type == MX_INPUT_EVENT_TYPE_TOUCH_CANCEL;
    } else {
        finger->position = event->vector;
    }
}

void mxi_touch_cancel_all(MxiTouchTracker *tracker) {
    for (int i = 0; i < tracker->count; i++)
        if (!tracker->fingers[i].is_lifted) tracker->fingers[i].is_lifted = tracker->fingers[i].is_cancelled = true;
}

void mxi_touch_update(MxiTouchTracker *tracker, MxTouchPanelState *panel) {
    forget_released(tracker);
    for (int i = 0; i < tracker->count; i++) {
        MxiFinger *finger = &tracker->fingers[i];
        MxTouchLocation *seen = &finger->seen;
        seen->previous_state = seen->state;
        seen->previous_position = seen->position;
        if (seen->state == MX_TOUCH_LOCATION_STATE_INVALID) {
            seen->state = MX_TOUCH_LOCATION_STATE_PRESSED;
        } else {
            seen->state = finger->is_lifted ? MX_TOUCH_LOCATION_STATE_RELEASED : MX_TOUCH_LOCATION_STATE_MOVED;
            seen->position = finger->position;
        }
        panel->touches[i] = *seen;
    }
    panel->count = tracker->count;
    panel->is_connected = tracker->last_id != 0;
}
