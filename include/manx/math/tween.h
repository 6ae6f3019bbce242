// Numbers that move, and timers that run out, over a game's own time. Both are plain values: copy one to save it.
// A time that is negative or not finite counts as 0.
#ifndef MANX_MATH_TWEEN_H
#define MANX_MATH_TWEEN_H

#include <manx/math/easing.h>

MX_BEGIN_DECLS

typedef enum MxTweenRepeat {
    MX_TWEEN_REPEAT_NONE,
    MX_TWEEN_REPEAT_LOOP,      // jumps back to the start
    MX_TWEEN_REPEAT_PING_PONG, // goes back the way it came
} MxTweenRepeat;

// A zeroed tween is a finished one, at 0.
typedef struct MxTween {
    float from, to;
    float duration; // seconds, one way
    MxEasing easing;
    float delay; // seconds for which it stays at `from` before the first time
    MxTweenRepeat repeat;
    double elapsed; // set it to 0 to start again
} MxTween;

// A tween that goes once, with no delay.
MX_API MxTween mx_tween(float from, float to, float seconds, MxEasing easing);

// Moves on by `seconds`, and returns the value.
MX_API float mx_tween_update(MxTween *tween, float seconds);

// The value, which is exactly `to` once it has finished.
MX_API float mx_tween_value(const MxTween *tween);

// Whether it has arrived. One that repeats never does.
MX_API bool mx_tween_is_finished(const MxTween *tween);

// Starts again from where it is, toward another value and with no delay. It does nothing if that is `to` already, so it
// can be called in every Update.
MX_API void mx_tween_retarget(MxTween *tween, float to);

// A zeroed timer is a stopped one.
typedef struct MxTimer {
    float duration; // seconds
    bool is_running, repeats;
    double elapsed;
} MxTimer;

// A running timer that runs out once, or again and again.
MX_API MxTimer mx_timer(float seconds);
MX_API MxTimer mx_timer_repeating(float seconds);

// Moves on by `seconds`, and returns how many times it ran out in them. A repeating timer keeps what is left over, so
// it does not drift; with no duration, it runs out once in each call.
MX_API int mx_timer_update(MxTimer *timer, float seconds);

// The seconds until it runs out, and how far it has got, from 0 to 1.
MX_API float mx_timer_remaining(const MxTimer *timer);
MX_API float mx_timer_progress(const MxTimer *timer);

MX_END_DECLS

#endif
