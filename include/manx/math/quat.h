// XNA's Quaternion. Conversions to and from a matrix are in matrix.h.
#ifndef MANX_MATH_QUAT_H
#define MANX_MATH_QUAT_H

#include <manx/math/vec4.h>

MX_BEGIN_DECLS

// A rotation, when its length is 1.
typedef struct MxQuat {
    float x, y, z, w;
} MxQuat;

#define MX_QUAT_IDENTITY (MX_LITERAL(MxQuat){0, 0, 0, 1})

// A quaternion from its components.
static inline MxQuat mx_quat(float x, float y, float z, float w) {
    return MX_LITERAL(MxQuat){x, y, z, w};
}

// A quaternion from its vector and scalar parts.
static inline MxQuat mx_quat_from_vec3(MxVec3 xyz, float w) {
    return mx_quat(xyz.x, xyz.y, xyz.z, w);
}

// Whether every component is exactly equal. q and -q are the same rotation but are not equal.
static inline bool mx_quat_equals(MxQuat a, MxQuat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

// Whether no component is NaN or infinite.
static inline bool mx_quat_is_finite(MxQuat q) {
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}

// a + b.
static inline MxQuat mx_quat_add(MxQuat a, MxQuat b) {
    return mx_quat(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

// a - b.
static inline MxQuat mx_quat_subtract(MxQuat a, MxQuat b) {
    return mx_quat(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

// q * scale.
static inline MxQuat mx_quat_scale(MxQuat q, float scale) {
    return mx_quat(q.x * scale, q.y * scale, q.z * scale, q.w * scale);
}

// -q.
static inline MxQuat mx_quat_negate(MxQuat q) {
    return mx_quat(-q.x, -q.y, -q.z, -q.w);
}

// The opposite rotation of a unit quaternion.
static inline MxQuat mx_quat_conjugate(MxQuat q) {
    return mx_quat(-q.x, -q.y, -q.z, q.w);
}

// The dot product.
static inline float mx_quat_dot(MxQuat a, MxQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// The square of the length.
static inline float mx_quat_length_squared(MxQuat q) {
    return mx_quat_dot(q, q);
}

// The length.
static inline float mx_quat_length(MxQuat q) {
    return sqrtf(mx_quat_dot(q, q));
}

// The same rotation with length 1. Zero gives NaN.
static inline MxQuat mx_quat_normalize(MxQuat q) {
    return mx_quat_scale(q, 1 / mx_quat_length(q));
}

// The same rotation with length 1, or the identity for a quaternion that is zero or not finite.
static inline MxQuat mx_quat_normalize_safe(MxQuat q) {
    MxVec4 unit = mx_vec4_normalize_or(mx_vec4(q.x, q.y, q.z, q.w), MX_VEC4_UNIT_W);
    return mx_quat(unit.x, unit.y, unit.z, unit.w);
}

// The quaternion that, multiplied by this one, gives the identity.
static inline MxQuat mx_quat_inverse(MxQuat q) {
    return mx_quat_scale(mx_quat_conjugate(q), 1 / mx_quat_dot(q, q));
}

// a * b: the rotation `b`, then `a`. That is the opposite order to matrices.
static inline MxQuat mx_quat_multiply(MxQuat a, MxQuat b) {
    return mx_quat(a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y), a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
                   a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x), a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z));
}

// The rotation `first`, then `second`.
static inline MxQuat mx_quat_concatenate(MxQuat first, MxQuat second) {
    return mx_quat_multiply(second, first);
}

// a * inverse(b).
static inline MxQuat mx_quat_divide(MxQuat a, MxQuat b) {
    return mx_quat_multiply(a, mx_quat_inverse(b));
}

// A turn about a unit axis, counter-clockwise when the axis points at the viewer.
MX_API MxQuat mx_quat_create_from_axis_angle(MxVec3 axis, float radians);

// Roll about Z, then pitch about X, then yaw about Y, in radians.
MX_API MxQuat mx_quat_create_from_yaw_pitch_roll(float yaw, float pitch, float roll);

// The shortest turn that takes one direction to another. They need not be unit; a zero one gives the identity.
MX_API MxQuat mx_quat_create_from_to(MxVec3 from, MxVec3 to);

// Blends two rotations the short way round and normalises. Cheaper than slerp, but not at a constant speed.
MX_API MxQuat mx_quat_lerp(MxQuat a, MxQuat b, float amount);

// Blends two rotations the short way round at a constant speed.
MX_API MxQuat mx_quat_slerp(MxQuat a, MxQuat b, float amount);

MX_END_DECLS

#endif
