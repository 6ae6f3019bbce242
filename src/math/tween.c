#include <manx/math/tween.h>

#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>

// A step such as 1/50 is a little short as a float. Without this allowance, fifty of them would not make a second.
static const double ROUNDING = 1 + 2e-7;

static double as_time(float seconds) {
    return seconds > 0 && isfinite(seconds) ? seconds : 0;
}

MxTween mx_tween(float from, float to, float seconds, MxEasing easing) {
    return (MxTween){.from = from, .to = to, .duration = seconds, .easing = easing};
}

static bool has_arrived(const MxTween *tween) {
    return tween->elapsed * ROUNDING >= as_time(tween->delay) + as_time(tween->duration);
}

float mx_tween_update(MxTween *tween, float seconds) {
    if (!MX_NOT_NULL(tween)) return 0;
    tween->elapsed += as_time(seconds);
    return mx_tween_value(tween);
}

float mx_tween_value(const MxTween *tween) {
    if (!MX_NOT_NULL(tween)) return 0;
    double duration = as_time(tween->duration), time = tween->elapsed - as_time(tween->delay);
    if (has_arrived(tween) && (tween->repeat == MX_TWEEN_REPEAT_NONE || duration == 0)) return tween->to;
    if (!(time > 0)) return tween->from;
    double amount = fmod(time / duration, tween->repeat == MX_TWEEN_REPEAT_PING_PONG ? 2 : 1);
    return mx_lerp(tween->from, tween->to, mx_ease(tween->easing, (float)(amount > 1 ? 2 - amount : amount)));
}

bool mx_tween_is_finished(const MxTween *tween) {
    return MX_NOT_NULL(tween) && tween->repeat == MX_TWEEN_REPEAT_NONE && has_arrived(tween);
}

void mx_tween_retarget(MxTween *tween, float to) {
    if (!MX_NOT_NULL(tween) || tween->to == to) return;
    tween->from = mx_tween_value(tween);
    tween->to = to;
    tween->elapsed = tween->delay = 0;
}

MxTimer mx_timer(float seconds) {
    return (MxTimer){.duration = seconds, .is_running = true};
}

MxTimer mx_timer_repeating(float seconds) {
    return (MxTimer){.duration = seconds, .is_running = true, .repeats = true};
}

int mx_timer_update(MxTimer *timer, float seconds) {
    if (!MX_NOT_NULL(timer) || !timer->is_running) return 0;
    double duration = as_time(timer->duration);
    timer->elapsed += as_time(seconds);
    if (!(timer->elapsed * ROUNDING >= duration)) return 0;
    if (!timer->repeats || duration == 0) {
        timer->elapsed = duration;
        timer->is_running = timer->repeats;
        return 1;
    }
    double times = floor(timer->elapsed * ROUNDING / duration);
    timer->elapsed = mx_math_fmax_double(timer->elapsed - times * duration, 0);
    return times < INT32_MAX ? (int)times : INT32_MAX;
}

float mx_timer_remaining(const MxTimer *timer) {
    return MX_NOT_NULL(timer) ? (float)mx_math_fmax_double(as_time(timer->duration) - timer->elapsed, 0) : 0;
}

float mx_timer_progress(const MxTimer *timer) {
    if (!MX_NOT_NULL(timer)) return 0;
    double duration = as_time(timer->duration);
    return timer->elapsed < duration ? (float)(timer->elapsed / duration) : 1;
}
