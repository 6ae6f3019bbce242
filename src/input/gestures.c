#include "input/gestures.h"

#include <math.h>

#define STILL_PIXELS 16.0f // a finger that stays this close to where it landed has not moved
#define HOLD_SECONDS 1.0
#define DOUBLE_TAP_SECONDS 0.3
#define DOUBLE_TAP_PIXELS 40.0f
#define FLICK_PIXELS_PER_SECOND 200.0f
#define VELOCITY_SMOOTHING_SECONDS 0.03f
#define STRAIGHT_RATIO 2.0f // how much one axis must dominate for a straight drag to win over a free one

static void emit(const MxiGestures *gestures, MxTouchPanelState *panel, MxGestureSample sample) {
    if (!(gestures->enabled & sample.type) || panel->gesture_count == MX_GESTURE_MAX_COUNT) return;
    sample.timestamp = gestures->time;
    panel->gestures[panel->gesture_count++] = sample;
}

static const MxiFinger *find_finger(const MxiTouchTracker *tracker, int id) {
    for (int i = 0; i < tracker->count; i++)
        if (tracker->fingers[i].seen.id == id) return &tracker->fingers[i];
    return NULL;
}

static bool is_released(const MxiFinger *finger) {
    return finger->seen.state == MX_TOUCH_LOCATION_STATE_RELEASED;
}

static MxVec2 step_of(const MxiFinger *finger) {
    return mx_vec2_subtract(finger->seen.position, finger->seen.previous_position);
}

static bool is_zero(MxVec2 vector) {
    return vector.x == 0 && vector.y == 0;
}

static void follow(MxiGestures *gestures, const MxiFinger *finger, bool is_fresh) {
    gestures->first = finger->seen.id;
    gestures->second = 0;
    gestures->anchor = finger->seen.position;
    gestures->velocity = (MxVec2){0, 0};
    gestures->press_time = gestures->time;
    gestures->has_moved = false;
    gestures->may_tap = gestures->may_hold = is_fresh;
}

static void end_drag(MxiGestures *gestures, MxTouchPanelState *panel) {
    if (gestures->drag) emit(gestures, panel, (MxGestureSample){.type = MX_GESTURE_TYPE_DRAG_COMPLETE});
    gestures->drag = MX_GESTURE_TYPE_NONE;
}

static void press(MxiGestures *gestures, const MxiFinger *finger, MxTouchPanelState *panel) {
    if (gestures->first) {
        gestures->may_tap = gestures->may_hold = false;
        if (gestures->second || !(gestures->enabled & MX_GESTURE_TYPE_PINCH)) return;
        end_drag(gestures, panel);
        gestures->second = finger->seen.id;
        return;
    }
    follow(gestures, finger, true);
    if (gestures->has_tapped && (gestures->enabled & MX_GESTURE_TYPE_DOUBLE_TAP) &&
        gestures->time - gestures->tap_time <= DOUBLE_TAP_SECONDS &&
        mx_vec2_distance(gestures->tap_position, finger->seen.position) <= DOUBLE_TAP_PIXELS) {
        emit(gestures, panel, (MxGestureSample){.type = MX_GESTURE_TYPE_DOUBLE_TAP, .position = finger->seen.position});
        gestures->may_tap = false;
    }
    gestures->has_tapped = false;
}

static MxGestureType choose_drag(uint32_t enabled, MxVec2 offset) {
    float ratio = enabled & MX_GESTURE_TYPE_FREE_DRAG ? STRAIGHT_RATIO : 1;
    if ((enabled & MX_GESTURE_TYPE_HORIZONTAL_DRAG) && fabsf(offset.x) >= ratio * fabsf(offset.y))
        return MX_GESTURE_TYPE_HORIZONTAL_DRAG;
    if ((enabled & MX_GESTURE_TYPE_VERTICAL_DRAG) && fabsf(offset.y) >= ratio * fabsf(offset.x))
        return MX_GESTURE_TYPE_VERTICAL_DRAG;
    return enabled & MX_GESTURE_TYPE_FREE_DRAG;
}

static void drag(MxiGestures *gestures, MxVec2 position, MxTouchPanelState *panel) {
    MxVec2 offset = mx_vec2_subtract(position, gestures->anchor);
    if (!gestures->drag && mx_vec2_length(offset) > STILL_PIXELS) {
        gestures->has_moved = true;
        gestures->may_tap = gestures->may_hold = false;
        gestures->drag = choose_drag(gestures->enabled, offset);
    }
    if (!gestures->drag) return;
    if (gestures->drag == MX_GESTURE_TYPE_HORIZONTAL_DRAG) offset.y = 0;
    if (gestures->drag == MX_GESTURE_TYPE_VERTICAL_DRAG) offset.x = 0;
    if (!is_zero(offset))
        emit(gestures, panel, (MxGestureSample){.type = gestures->drag, .position = position, .delta = offset});
    gestures->anchor = position;
}

static void release(MxiGestures *gestures, const MxiFinger *finger, MxTouchPanelState *panel) {
    if (gestures->may_tap && !finger->is_cancelled) {
        emit(gestures, panel, (MxGestureSample){.type = MX_GESTURE_TYPE_TAP, .position = finger->seen.position});
        gestures->has_tapped = true;
        gestures->tap_time = gestures->time;
        gestures->tap_position = finger->seen.position;
    }
    if (gestures->has_moved && !finger->is_cancelled && mx_vec2_length(gestures->velocity) >= FLICK_PIXELS_PER_SECOND)
        emit(gestures, panel, (MxGestureSample){.type = MX_GESTURE_TYPE_FLICK, .delta = gestures->velocity});
    end_drag(gestures, panel);
    gestures->first = 0;
}

static void follow_one(MxiGestures *gestures, const MxiFinger *finger, float elapsed, MxTouchPanelState *panel) {
    // Lifting often comes in an Update of its own, which says nothing about how fast the finger was going.
    if (elapsed > 0 && !(is_released(finger) && is_zero(step_of(finger)))) {
        MxVec2 step = step_of(finger);
        MxVec2 latest = {step.x / elapsed, step.y / elapsed};
        gestures->velocity = mx_vec2_lerp(gestures->velocity, latest, elapsed / (elapsed + VELOCITY_SMOOTHING_SECONDS));
    }
    drag(gestures, finger->seen.position, panel);
    if (gestures->may_hold && gestures->time - gestures->press_time >= HOLD_SECONDS) {
        emit(gestures, panel, (MxGestureSample){.type = MX_GESTURE_TYPE_HOLD, .position = finger->seen.position});
        gestures->may_tap = gestures->may_hold = false;
    }
    if (is_released(finger)) release(gestures, finger, panel);
}

static void follow_two(MxiGestures *gestures, const MxiFinger *first, const MxiFinger *second,
                       MxTouchPanelState *panel) {
    if (!is_zero(step_of(first)) || !is_zero(step_of(second))) {
        gestures->has_pinched = true;
        emit(gestures, panel,
             (MxGestureSample){.type = MX_GESTURE_TYPE_PINCH,
                               .position = first->seen.position,
                               .position2 = second->seen.position,
                               .delta = step_of(first),
                               .delta2 = step_of(second)});
    }
    if (!is_released(first) && !is_released(second)) return;
    if (gestures->has_pinched) emit(gestures, panel, (MxGestureSample){.type = MX_GESTURE_TYPE_PINCH_COMPLETE});
    gestures->has_pinched = false;
    const MxiFinger *remaining = is_released(first) ? second : first;
    follow(gestures, remaining, false);
    if (is_released(remaining)) gestures->first = 0;
}

void mxi_gestures_update(MxiGestures *gestures, const MxiTouchTracker *tracker, float elapsed,
                         MxTouchPanelState *panel) {
    gestures->time += elapsed;
    panel->gesture_count = 0;
    const MxiFinger *first = find_finger(tracker, gestures->first);
    const MxiFinger *second = find_finger(tracker, gestures->second);
    if (first && second)
        follow_two(gestures, first, second, panel);
    else if (first)
        follow_one(gestures, first, elapsed, panel);
    for (int i = 0; i < tracker->count; i++)
        if (tracker->fingers[i].seen.state == MX_TOUCH_LOCATION_STATE_PRESSED)
            press(gestures, &tracker->fingers[i], panel);
}
