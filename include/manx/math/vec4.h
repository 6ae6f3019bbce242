// XNA's Vector4. Transforms by a matrix or a quaternion are in transform.h.
#ifndef MANX_MATH_VEC4_H
#define MANX_MATH_VEC4_H

#include <manx/math/vec3.h>

MX_BEGIN_DECLS

// Four numbers: a homogeneous position, or a colour.
typedef struct MxVec4 {
    float x, y, z, w;
} MxVec4;

#define MX_VEC4_ZERO (MX_LITERAL(MxVec4){0, 0, 0, 0})
#define MX_VEC4_ONE (MX_LITERAL(MxVec4){1, 1, 1, 1})
#define MX_VEC4_UNIT_X (MX_LITERAL(MxVec4){1, 0, 0, 0})
#define MX_VEC4_UNIT_Y (MX_LITERAL(MxVec4){0, 1, 0, 0})
#define MX_VEC4_UNIT_Z (MX_LITERAL(MxVec4){0, 0, 1, 0})
#define MX_VEC4_UNIT_W (MX_LITERAL(MxVec4){0, 0, 0, 1})

// A vector from its components.
static inline MxVec4 mx_vec4(float x, float y, float z, float w) {
    return MX_LITERAL(MxVec4){x, y, z, w};
}

// A vector with every component the same.
static inline MxVec4 mx_vec4_splat(float value) {
    return mx_vec4(value, value, value, value);
}

// A 2D vector with a z and a w added.
static inline MxVec4 mx_vec4_from_vec2(MxVec2 xy, float z, float w) {
    return mx_vec4(xy.x, xy.y, z, w);
}

// A 3D vector with a w added.
static inline MxVec4 mx_vec4_from_vec3(MxVec3 xyz, float w) {
    return mx_vec4(xyz.x, xyz.y, xyz.z, w);
}

// The vector without its w.
static inline MxVec3 mx_vec4_xyz(MxVec4 v) {
    return mx_vec3(v.x, v.y, v.z);
}

// Whether every component is exactly equal.
static inline bool mx_vec4_equals(MxVec4 a, MxVec4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

// Whether no component is NaN or infinite.
static inline bool mx_vec4_is_finite(MxVec4 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z) && isfinite(v.w);
}

// a + b.
static inline MxVec4 mx_vec4_add(MxVec4 a, MxVec4 b) {
    return mx_vec4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

// a - b.
static inline MxVec4 mx_vec4_subtract(MxVec4 a, MxVec4 b) {
    return mx_vec4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

// a * b, component by component.
static inline MxVec4 mx_vec4_multiply(MxVec4 a, MxVec4 b) {
    return mx_vec4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
}

// a / b, component by component.
static inline MxVec4 mx_vec4_divide(MxVec4 a, MxVec4 b) {
    return mx_vec4(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
}

// v * scale.
static inline MxVec4 mx_vec4_scale(MxVec4 v, float scale) {
    return mx_vec4(v.x * scale, v.y * scale, v.z * scale, v.w * scale);
}

// v / divisor.
static inline MxVec4 mx_vec4_divide_scalar(MxVec4 v, float divisor) {
    return mx_vec4(v.x / divisor, v.y / divisor, v.z / divisor, v.w / divisor);
}

// a + b * scale, as in position + velocity * seconds.
static inline MxVec4 mx_vec4_add_scaled(MxVec4 a, MxVec4 b, float scale) {
    return mx_vec4(a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale, a.w + b.w * scale);
}

// -v.
static inline MxVec4 mx_vec4_negate(MxVec4 v) {
    return mx_vec4(-v.x, -v.y, -v.z, -v.w);
}

// The dot product.
static inline float mx_vec4_dot(MxVec4 a, MxVec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// The square of the length.
static inline float mx_vec4_length_squared(MxVec4 v) {
    return mx_vec4_dot(v, v);
}

// The length.
static inline float mx_vec4_length(MxVec4 v) {
    return sqrtf(mx_vec4_dot(v, v));
}

// The square of the distance between two points.
static inline float mx_vec4_distance_squared(MxVec4 a, MxVec4 b) {
    return mx_vec4_length_squared(mx_vec4_subtract(a, b));
}

// The distance between two points.
static inline float mx_vec4_distance(MxVec4 a, MxVec4 b) {
    return mx_vec4_length(mx_vec4_subtract(a, b));
}

// The same direction with length 1. As in XNA, a zero vector gives NaN: see the next two.
static inline MxVec4 mx_vec4_normalize(MxVec4 v) {
    return mx_vec4_divide_scalar(v, mx_vec4_length(v));
}

// The same direction with length 1, or `fallback` for a vector that is zero or not finite.
static inline MxVec4 mx_vec4_normalize_or(MxVec4 v, MxVec4 fallback) {
    double x = (double)v.x, y = (double)v.y, z = (double)v.z,
           w = (double)v.w; // no float overflows or vanishes when squared as a double
    double length = sqrt(x * x + y * y + z * z + w * w);
    if (!(length > 0 && isfinite(length))) return fallback;
    return mx_vec4((float)(x / length), (float)(y / length), (float)(z / length), (float)(w / length));
}

// The same direction with length 1, or zero for a vector that is zero or not finite.
static inline MxVec4 mx_vec4_normalize_safe(MxVec4 v) {
    return mx_vec4_normalize_or(v, MX_VEC4_ZERO);
}

// mx_min on each component.
static inline MxVec4 mx_vec4_min(MxVec4 a, MxVec4 b) {
    return mx_vec4(mx_min(a.x, b.x), mx_min(a.y, b.y), mx_min(a.z, b.z), mx_min(a.w, b.w));
}

// mx_max on each component.
static inline MxVec4 mx_vec4_max(MxVec4 a, MxVec4 b) {
    return mx_vec4(mx_max(a.x, b.x), mx_max(a.y, b.y), mx_max(a.z, b.z), mx_max(a.w, b.w));
}

// mx_clamp on each component.
static inline MxVec4 mx_vec4_clamp(MxVec4 v, MxVec4 min, MxVec4 max) {
    return mx_vec4(mx_clamp(v.x, min.x, max.x), mx_clamp(v.y, min.y, max.y), mx_clamp(v.z, min.z, max.z),
                   mx_clamp(v.w, min.w, max.w));
}

// mx_lerp on each component.
static inline MxVec4 mx_vec4_lerp(MxVec4 a, MxVec4 b, float amount) {
    return mx_vec4(mx_lerp(a.x, b.x, amount), mx_lerp(a.y, b.y, amount), mx_lerp(a.z, b.z, amount),
                   mx_lerp(a.w, b.w, amount));
}

// mx_smooth_step on each component.
static inline MxVec4 mx_vec4_smooth_step(MxVec4 a, MxVec4 b, float amount) {
    return mx_vec4(mx_smooth_step(a.x, b.x, amount), mx_smooth_step(a.y, b.y, amount), mx_smooth_step(a.z, b.z, amount),
                   mx_smooth_step(a.w, b.w, amount));
}

// mx_barycentric on each component.
static inline MxVec4 mx_vec4_barycentric(MxVec4 a, MxVec4 b, MxVec4 c, float amount_b, float amount_c) {
    return mx_vec4(mx_barycentric(a.x, b.x, c.x, amount_b, amount_c), mx_barycentric(a.y, b.y, c.y, amount_b, amount_c),
                   mx_barycentric(a.z, b.z, c.z, amount_b, amount_c),
                   mx_barycentric(a.w, b.w, c.w, amount_b, amount_c));
}

// mx_hermite on each component.
static inline MxVec4 mx_vec4_hermite(MxVec4 a, MxVec4 tangent_a, MxVec4 b, MxVec4 tangent_b, float amount) {
    return mx_vec4(
        mx_hermite(a.x, tangent_a.x, b.x, tangent_b.x, amount), mx_hermite(a.y, tangent_a.y, b.y, tangent_b.y, amount),
        mx_hermite(a.z, tangent_a.z, b.z, tangent_b.z, amount), mx_hermite(a.w, tangent_a.w, b.w, tangent_b.w, amount));
}

// mx_catmull_rom on each component.
static inline MxVec4 mx_vec4_catmull_rom(MxVec4 a, MxVec4 b, MxVec4 c, MxVec4 d, float amount) {
    return mx_vec4(mx_catmull_rom(a.x, b.x, c.x, d.x, amount), mx_catmull_rom(a.y, b.y, c.y, d.y, amount),
                   mx_catmull_rom(a.z, b.z, c.z, d.z, amount), mx_catmull_rom(a.w, b.w, c.w, d.w, amount));
}

MX_END_DECLS

#endif
