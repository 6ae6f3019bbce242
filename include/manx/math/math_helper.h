// XNA's MathHelper: constants, interpolation and angles, on single numbers.
#ifndef MANX_MATH_MATH_HELPER_H
#define MANX_MATH_MATH_HELPER_H

#include <manx/core/api.h>

#include <math.h>

MX_BEGIN_DECLS

#define MX_E 2.71828183f
#define MX_LOG10_E 0.434294482f
#define MX_LOG2_E 1.44269504f
#define MX_PI 3.14159265f
#define MX_PI_OVER_2 1.57079633f
#define MX_PI_OVER_4 0.785398163f
#define MX_TWO_PI 6.28318531f

// The smaller number; `b` if either is NaN.
static inline float mx_min(float a, float b) {
    return a < b ? a : b;
}

// The larger number; `b` if either is NaN.
static inline float mx_max(float a, float b) {
    return a > b ? a : b;
}

// The value held within min..max. `min` wins if the two are crossed; NaN stays NaN.
static inline float mx_clamp(float value, float min, float max) {
    return mx_max(min, mx_min(max, value));
}

// The smaller whole number.
static inline int mx_min_int(int a, int b) {
    return a < b ? a : b;
}

// The larger whole number.
static inline int mx_max_int(int a, int b) {
    return a > b ? a : b;
}

// mx_clamp for whole numbers.
static inline int mx_clamp_int(int value, int min, int max) {
    return mx_max_int(min, mx_min_int(max, value));
}

// How far apart two numbers are.
static inline float mx_distance(float a, float b) {
    return fabsf(a - b);
}

// `a` at amount 0, `b` at amount 1, and on along the line beyond them.
static inline float mx_lerp(float a, float b, float amount) {
    return a + (b - a) * amount;
}

// From `a` to `b`, easing in and out. The amount is held within 0..1.
static inline float mx_smooth_step(float a, float b, float amount) {
    float t = mx_clamp(amount, 0, 1);
    return mx_lerp(a, b, t * t * (3 - 2 * t));
}

// The point of the triangle a, b, c with the given weights toward `b` and `c`.
static inline float mx_barycentric(float a, float b, float c, float amount_b, float amount_c) {
    return a + (b - a) * amount_b + (c - a) * amount_c;
}

// The cubic from `a` (amount 0) to `b` (amount 1) with the given slopes at its ends.
static inline float mx_hermite(float a, float tangent_a, float b, float tangent_b, float amount) {
    float t = amount, rest = 1 - amount;
    return rest * rest * ((1 + 2 * t) * a + t * tangent_a) + t * t * ((3 - 2 * t) * b - rest * tangent_b);
}

// The spline through four points, between `b` (amount 0) and `c` (amount 1).
static inline float mx_catmull_rom(float a, float b, float c, float d, float amount) {
    return mx_hermite(b, (c - a) * 0.5f, c, (d - b) * 0.5f, amount);
}

// Radians as degrees.
static inline float mx_to_degrees(float radians) {
    return (float)((double)radians * 57.29577951308232);
}

// Degrees as radians.
static inline float mx_to_radians(float degrees) {
    return (float)((double)degrees * 0.017453292519943295);
}

// The same direction as an angle above -pi and at most pi.
static inline float mx_wrap_angle(float angle) {
    float wrapped = remainderf(angle, MX_TWO_PI);
    return wrapped <= -MX_PI ? wrapped + MX_TWO_PI : wrapped;
}

// Moves toward `target` by at most `max_step`, without passing it.
static inline float mx_move_toward(float value, float target, float max_step) {
    return fabsf(target - value) <= max_step ? target : value + copysignf(max_step, target - value);
}

// The same constants and functions under their full XNA names.
#define MX_MATH_HELPER_E MX_E
#define MX_MATH_HELPER_LOG10_E MX_LOG10_E
#define MX_MATH_HELPER_LOG2_E MX_LOG2_E
#define MX_MATH_HELPER_PI MX_PI
#define MX_MATH_HELPER_PI_OVER_2 MX_PI_OVER_2
#define MX_MATH_HELPER_PI_OVER_4 MX_PI_OVER_4
#define MX_MATH_HELPER_TWO_PI MX_TWO_PI
#define mx_math_helper_barycentric mx_barycentric
#define mx_math_helper_catmull_rom mx_catmull_rom
#define mx_math_helper_clamp mx_clamp
#define mx_math_helper_distance mx_distance
#define mx_math_helper_hermite mx_hermite
#define mx_math_helper_lerp mx_lerp
#define mx_math_helper_max mx_max
#define mx_math_helper_min mx_min
#define mx_math_helper_smooth_step mx_smooth_step
#define mx_math_helper_to_degrees mx_to_degrees
#define mx_math_helper_to_radians mx_to_radians
#define mx_math_helper_wrap_angle mx_wrap_angle

MX_END_DECLS

#endif
