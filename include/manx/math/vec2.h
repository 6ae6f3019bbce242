// XNA's Vector2. Transforms by a matrix or a quaternion are in transform.h.
#ifndef MANX_MATH_VEC2_H
#define MANX_MATH_VEC2_H

#include <manx/math/math_helper.h>

MX_BEGIN_DECLS

// A position, direction or size.
typedef struct MxVec2 {
    float x, y;
} MxVec2;

#define MX_VEC2_ZERO (MX_LITERAL(MxVec2){0, 0})
#define MX_VEC2_ONE (MX_LITERAL(MxVec2){1, 1})
#define MX_VEC2_UNIT_X (MX_LITERAL(MxVec2){1, 0})
#define MX_VEC2_UNIT_Y (MX_LITERAL(MxVec2){0, 1})

// A vector from its components.
static inline MxVec2 mx_vec2(float x, float y) {
    return MX_LITERAL(MxVec2){x, y};
}

// A vector with every component the same.
static inline MxVec2 mx_vec2_splat(float value) {
    return mx_vec2(value, value);
}

// Whether every component is exactly equal.
static inline bool mx_vec2_equals(MxVec2 a, MxVec2 b) {
    return a.x == b.x && a.y == b.y;
}

// Whether no component is NaN or infinite.
static inline bool mx_vec2_is_finite(MxVec2 v) {
    return isfinite(v.x) && isfinite(v.y);
}

// a + b.
static inline MxVec2 mx_vec2_add(MxVec2 a, MxVec2 b) {
    return mx_vec2(a.x + b.x, a.y + b.y);
}

// a - b.
static inline MxVec2 mx_vec2_subtract(MxVec2 a, MxVec2 b) {
    return mx_vec2(a.x - b.x, a.y - b.y);
}

// a * b, component by component.
static inline MxVec2 mx_vec2_multiply(MxVec2 a, MxVec2 b) {
    return mx_vec2(a.x * b.x, a.y * b.y);
}

// a / b, component by component.
static inline MxVec2 mx_vec2_divide(MxVec2 a, MxVec2 b) {
    return mx_vec2(a.x / b.x, a.y / b.y);
}

// v * scale.
static inline MxVec2 mx_vec2_scale(MxVec2 v, float scale) {
    return mx_vec2(v.x * scale, v.y * scale);
}

// v / divisor.
static inline MxVec2 mx_vec2_divide_scalar(MxVec2 v, float divisor) {
    return mx_vec2(v.x / divisor, v.y / divisor);
}

// a + b * scale, as in position + velocity * seconds.
static inline MxVec2 mx_vec2_add_scaled(MxVec2 a, MxVec2 b, float scale) {
    return mx_vec2(a.x + b.x * scale, a.y + b.y * scale);
}

// -v.
static inline MxVec2 mx_vec2_negate(MxVec2 v) {
    return mx_vec2(-v.x, -v.y);
}

// The dot product.
static inline float mx_vec2_dot(MxVec2 a, MxVec2 b) {
    return a.x * b.x + a.y * b.y;
}

// The z of the 3D cross product: positive when `b` lies on the side of `a` that +Y does of +X.
static inline float mx_vec2_cross(MxVec2 a, MxVec2 b) {
    return a.x * b.y - a.y * b.x;
}

// The square of the length.
static inline float mx_vec2_length_squared(MxVec2 v) {
    return mx_vec2_dot(v, v);
}

// The length.
static inline float mx_vec2_length(MxVec2 v) {
    return sqrtf(mx_vec2_dot(v, v));
}

// The square of the distance between two points.
static inline float mx_vec2_distance_squared(MxVec2 a, MxVec2 b) {
    return mx_vec2_length_squared(mx_vec2_subtract(a, b));
}

// The distance between two points.
static inline float mx_vec2_distance(MxVec2 a, MxVec2 b) {
    return mx_vec2_length(mx_vec2_subtract(a, b));
}

// The same direction with length 1. As in XNA, a zero vector gives NaN: see the next two.
static inline MxVec2 mx_vec2_normalize(MxVec2 v) {
    return mx_vec2_divide_scalar(v, mx_vec2_length(v));
}

// The same direction with length 1, or `fallback` for a vector that is zero or not finite.
static inline MxVec2 mx_vec2_normalize_or(MxVec2 v, MxVec2 fallback) {
    double x = (double)v.x, y = (double)v.y; // no float overflows or vanishes when squared as a double
    double length = sqrt(x * x + y * y);
    if (!(length > 0 && isfinite(length))) return fallback;
    return mx_vec2((float)(x / length), (float)(y / length));
}

// The same direction with length 1, or zero for a vector that is zero or not finite.
static inline MxVec2 mx_vec2_normalize_safe(MxVec2 v) {
    return mx_vec2_normalize_or(v, MX_VEC2_ZERO);
}

// The vector, shortened to `max_length` if it is longer.
static inline MxVec2 mx_vec2_clamp_length(MxVec2 v, float max_length) {
    float length = mx_vec2_length(v);
    return length > max_length ? mx_vec2_scale(mx_vec2_normalize_safe(v), max_length) : v;
}

// The direction after bouncing off a surface with this unit normal.
static inline MxVec2 mx_vec2_reflect(MxVec2 v, MxVec2 normal) {
    return mx_vec2_add_scaled(v, normal, -2 * mx_vec2_dot(v, normal));
}

// mx_min on each component.
static inline MxVec2 mx_vec2_min(MxVec2 a, MxVec2 b) {
    return mx_vec2(mx_min(a.x, b.x), mx_min(a.y, b.y));
}

// mx_max on each component.
static inline MxVec2 mx_vec2_max(MxVec2 a, MxVec2 b) {
    return mx_vec2(mx_max(a.x, b.x), mx_max(a.y, b.y));
}

// mx_clamp on each component.
static inline MxVec2 mx_vec2_clamp(MxVec2 v, MxVec2 min, MxVec2 max) {
    return mx_vec2(mx_clamp(v.x, min.x, max.x), mx_clamp(v.y, min.y, max.y));
}

// mx_lerp on each component.
static inline MxVec2 mx_vec2_lerp(MxVec2 a, MxVec2 b, float amount) {
    return mx_vec2(mx_lerp(a.x, b.x, amount), mx_lerp(a.y, b.y, amount));
}

// mx_smooth_step on each component.
static inline MxVec2 mx_vec2_smooth_step(MxVec2 a, MxVec2 b, float amount) {
    return mx_vec2(mx_smooth_step(a.x, b.x, amount), mx_smooth_step(a.y, b.y, amount));
}

// mx_barycentric on each component.
static inline MxVec2 mx_vec2_barycentric(MxVec2 a, MxVec2 b, MxVec2 c, float amount_b, float amount_c) {
    return mx_vec2(mx_barycentric(a.x, b.x, c.x, amount_b, amount_c),
                   mx_barycentric(a.y, b.y, c.y, amount_b, amount_c));
}

// mx_hermite on each component.
static inline MxVec2 mx_vec2_hermite(MxVec2 a, MxVec2 tangent_a, MxVec2 b, MxVec2 tangent_b, float amount) {
    return mx_vec2(mx_hermite(a.x, tangent_a.x, b.x, tangent_b.x, amount),
                   mx_hermite(a.y, tangent_a.y, b.y, tangent_b.y, amount));
}

// mx_catmull_rom on each component.
static inline MxVec2 mx_vec2_catmull_rom(MxVec2 a, MxVec2 b, MxVec2 c, MxVec2 d, float amount) {
    return mx_vec2(mx_catmull_rom(a.x, b.x, c.x, d.x, amount), mx_catmull_rom(a.y, b.y, c.y, d.y, amount));
}

MX_END_DECLS

#endif
