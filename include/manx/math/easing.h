// Curves that take a movement from 0 to 1 gently, abruptly or with a spring.
#ifndef MANX_MATH_EASING_H
#define MANX_MATH_EASING_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// IN starts slowly, OUT ends slowly, and IN_OUT is an IN and then an OUT, each of half the size. BACK and ELASTIC go
// beyond 0 and 1 on the way.
typedef enum MxEasing {
    MX_EASING_LINEAR,
    MX_EASING_SINE_IN,
    MX_EASING_SINE_OUT,
    MX_EASING_SINE_IN_OUT,
    MX_EASING_QUAD_IN,
    MX_EASING_QUAD_OUT,
    MX_EASING_QUAD_IN_OUT,
    MX_EASING_CUBIC_IN,
    MX_EASING_CUBIC_OUT,
    MX_EASING_CUBIC_IN_OUT,
    MX_EASING_QUART_IN,
    MX_EASING_QUART_OUT,
    MX_EASING_QUART_IN_OUT,
    MX_EASING_QUINT_IN,
    MX_EASING_QUINT_OUT,
    MX_EASING_QUINT_IN_OUT,
    MX_EASING_EXPO_IN,
    MX_EASING_EXPO_OUT,
    MX_EASING_EXPO_IN_OUT,
    MX_EASING_CIRC_IN,
    MX_EASING_CIRC_OUT,
    MX_EASING_CIRC_IN_OUT,
    MX_EASING_BACK_IN,
    MX_EASING_BACK_OUT,
    MX_EASING_BACK_IN_OUT,
    MX_EASING_ELASTIC_IN,
    MX_EASING_ELASTIC_OUT,
    MX_EASING_ELASTIC_IN_OUT,
    MX_EASING_BOUNCE_IN,
    MX_EASING_BOUNCE_OUT,
    MX_EASING_BOUNCE_IN_OUT,
} MxEasing;

enum {
    MX_EASING_COUNT = MX_EASING_BOUNCE_IN_OUT + 1
};

// The curve at `amount`, which is held within 0 to 1. It is exactly 0 and 1 at the ends. Give the result to mx_lerp,
// mx_vec2_lerp, mx_color_lerp and the like. A value that is not an easing is misuse, and acts as LINEAR.
MX_API float mx_ease(MxEasing easing, float amount);

// "Linear", "SineIn", "BounceInOut" and so on; NULL if the value is not an easing.
MX_API const char *mx_easing_name(MxEasing easing);

MX_END_DECLS

#endif
