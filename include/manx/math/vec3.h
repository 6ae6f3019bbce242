// XNA's Vector3. Transforms by a matrix or a quaternion are in transform.h.
#ifndef MANX_MATH_VEC3_H
#define MANX_MATH_VEC3_H

#include <manx/math/vec2.h>

MX_BEGIN_DECLS

// A position, direction or size.
typedef struct MxVec3 {
    float x, y, z;
} MxVec3;

#define MX_VEC3_ZERO (MX_LITERAL(MxVec3){0, 0, 0})
#define MX_VEC3_ONE (MX_LITERAL(MxVec3){1, 1, 1})
#define MX_VEC3_UNIT_X (MX_LITERAL(MxVec3){1, 0, 0})
#define MX_VEC3_UNIT_Y (MX_LITERAL(MxVec3){0, 1, 0})
#define MX_VEC3_UNIT_Z (MX_LITERAL(MxVec3){0, 0, 1})
#define MX_VEC3_UP (MX_LITERAL(MxVec3){0, 1, 0})
#define MX_VEC3_DOWN (MX_LITERAL(MxVec3){0, -1, 0})
#define MX_VEC3_RIGHT (MX_LITERAL(MxVec3){1, 0, 0})
#define MX_VEC3_LEFT (MX_LITERAL(MxVec3){-1, 0, 0})
#define MX_VEC3_FORWARD (MX_LITERAL(MxVec3){0, 0, -1})
#define MX_VEC3_BACKWARD (MX_LITERAL(MxVec3){0, 0, 1})

// A vector from its components.
static inline MxVec3 mx_vec3(float x, float y, float z) {
    return MX_LITERAL(MxVec3){x, y, z};
}

// A vector with every component the same.
static inline MxVec3 mx_vec3_splat(float value) {
    return mx_vec3(value, value, value);
}

// A 2D vector with a z added.
static inline MxVec3 mx_vec3_from_vec2(MxVec2 xy, float z) {
    return mx_vec3(xy.x, xy.y, z);
}

// The vector without its z.
static inline MxVec2 mx_vec3_xy(MxVec3 v) {
    return mx_vec2(v.x, v.y);
}

// Whether every component is exactly equal.
static inline bool mx_vec3_equals(MxVec3 a, MxVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Whether no component is NaN or infinite.
static inline bool mx_vec3_is_finite(MxVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// a + b.
static inline MxVec3 mx_vec3_add(MxVec3 a, MxVec3 b) {
    return mx_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

// a - b.
static inline MxVec3 mx_vec3_subtract(MxVec3 a, MxVec3 b) {
    return mx_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

// a * b, component by component.
static inline MxVec3 mx_vec3_multiply(MxVec3 a, MxVec3 b) {
    return mx_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

// a / b, component by component.
static inline MxVec3 mx_vec3_divide(MxVec3 a, MxVec3 b) {
    return mx_vec3(a.x / b.x, a.y / b.y, a.z / b.z);
}

// v * scale.
static inline MxVec3 mx_vec3_scale(MxVec3 v, float scale) {
    return mx_vec3(v.x * scale, v.y * scale, v.z * scale);
}

// v / divisor.
static inline MxVec3 mx_vec3_divide_scalar(MxVec3 v, float divisor) {
    return mx_vec3(v.x / divisor, v.y / divisor, v.z / divisor);
}

// a + b * scale, as in position + velocity * seconds.
static inline MxVec3 mx_vec3_add_scaled(MxVec3 a, MxVec3 b, float scale) {
    return mx_vec3(a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale);
}

// -v.
static inline MxVec3 mx_vec3_negate(MxVec3 v) {
    return mx_vec3(-v.x, -v.y, -v.z);
}

// The dot product.
static inline float mx_vec3_dot(MxVec3 a, MxVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The right-handed cross product.
static inline MxVec3 mx_vec3_cross(MxVec3 a, MxVec3 b) {
    return mx_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The square of the length.
static inline float mx_vec3_length_squared(MxVec3 v) {
    return mx_vec3_dot(v, v);
}

// The length.
static inline float mx_vec3_length(MxVec3 v) {
    return sqrtf(mx_vec3_dot(v, v));
}

// The square of the distance between two points.
static inline float mx_vec3_distance_squared(MxVec3 a, MxVec3 b) {
    return mx_vec3_length_squared(mx_vec3_subtract(a, b));
}

// The distance between two points.
static inline float mx_vec3_distance(MxVec3 a, MxVec3 b) {
    return mx_vec3_length(mx_vec3_subtract(a, b));
}

// The same direction with length 1. As in XNA, a zero vector gives NaN: see the next two.
static inline MxVec3 mx_vec3_normalize(MxVec3 v) {
    return mx_vec3_divide_scalar(v, mx_vec3_length(v));
}

// The same direction with length 1, or `fallback` for a vector that is zero or not finite.
static inline MxVec3 mx_vec3_normalize_or(MxVec3 v, MxVec3 fallback) {
    double x = (double)v.x, y = (double)v.y, z = (double)v.z; // no float overflows or vanishes when squared as a double
    double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0 && isfinite(length))) return fallback;
    return mx_vec3((float)(x / length), (float)(y / length), (float)(z / length));
}

// The same direction with length 1, or zero for a vector that is zero or not finite.
static inline MxVec3 mx_vec3_normalize_safe(MxVec3 v) {
    return mx_vec3_normalize_or(v, MX_VEC3_ZERO);
}

// The vector, shortened to `max_length` if it is longer.
static inline MxVec3 mx_vec3_clamp_length(MxVec3 v, float max_length) {
    float length = mx_vec3_length(v);
    return length > max_length ? mx_vec3_scale(mx_vec3_normalize_safe(v), max_length) : v;
}

// The direction after bouncing off a surface with this unit normal.
static inline MxVec3 mx_vec3_reflect(MxVec3 v, MxVec3 normal) {
    return mx_vec3_add_scaled(v, normal, -2 * mx_vec3_dot(v, normal));
}

// mx_min on each component.
static inline MxVec3 mx_vec3_min(MxVec3 a, MxVec3 b) {
    return mx_vec3(mx_min(a.x, b.x), mx_min(a.y, b.y), mx_min(a.z, b.z));
}

// mx_max on each component.
static inline MxVec3 mx_vec3_max(MxVec3 a, MxVec3 b) {
    return mx_vec3(mx_max(a.x, b.x), mx_max(a.y, b.y), mx_max(a.z, b.z));
}

// mx_clamp on each component.
static inline MxVec3 mx_vec3_clamp(MxVec3 v, MxVec3 min, MxVec3 max) {
    return mx_vec3(mx_clamp(v.x, min.x, max.x), mx_clamp(v.y, min.y, max.y), mx_clamp(v.z, min.z, max.z));
}

// mx_lerp on each component.
static inline MxVec3 mx_vec3_lerp(MxVec3 a, MxVec3 b, float amount) {
    return mx_vec3(mx_lerp(a.x, b.x, amount), mx_lerp(a.y, b.y, amount), mx_lerp(a.z, b.z, amount));
}

// mx_smooth_step on each component.
static inline MxVec3 mx_vec3_smooth_step(MxVec3 a, MxVec3 b, float amount) {
    return mx_vec3(mx_smooth_step(a.x, b.x, amount), mx_smooth_step(a.y, b.y, amount),
                   mx_smooth_step(a.z, b.z, amount));
}

// mx_barycentric on each component.
static inline MxVec3 mx_vec3_barycentric(MxVec3 a, MxVec3 b, MxVec3 c, float amount_b, float amount_c) {
    return mx_vec3(mx_barycentric(a.x, b.x, c.x, amount_b, amount_c), mx_barycentric(a.y, b.y, c.y, amount_b, amount_c),
                   mx_barycentric(a.z, b.z, c.z, amount_b, amount_c));
}

// mx_hermite on each component.
static inline MxVec3 mx_vec3_hermite(MxVec3 a, MxVec3 tangent_a, MxVec3 b, MxVec3 tangent_b, float amount) {
    return mx_vec3(mx_hermite(a.x, tangent_a.x, b.x, tangent_b.x, amount),
                   mx_hermite(a.y, tangent_a.y, b.y, tangent_b.y, amount),
                   mx_hermite(a.z, tangent_a.z, b.z, tangent_b.z, amount));
}

// mx_catmull_rom on each component.
static inline MxVec3 mx_vec3_catmull_rom(MxVec3 a, MxVec3 b, MxVec3 c, MxVec3 d, float amount) {
    return mx_vec3(mx_catmull_rom(a.x, b.x, c.x, d.x, amount), mx_catmull_rom(a.y, b.y, c.y, d.y, amount),
                   mx_catmull_rom(a.z, b.z, c.z, d.z, amount));
}

MX_END_DECLS

#endif
