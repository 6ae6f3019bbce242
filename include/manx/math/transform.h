// Vectors through matrices and quaternions, singly and in arrays.
#ifndef MANX_MATH_TRANSFORM_H
#define MANX_MATH_TRANSFORM_H

#include <manx/math/matrix.h>

MX_BEGIN_DECLS

// A position through a matrix. There is no division by w.
static inline MxVec3 mx_vec3_transform(MxVec3 v, MxMatrix m) {
    return mx_vec3(v.x * m.m11 + v.y * m.m21 + v.z * m.m31 + m.m41, v.x * m.m12 + v.y * m.m22 + v.z * m.m32 + m.m42,
                   v.x * m.m13 + v.y * m.m23 + v.z * m.m33 + m.m43);
}

// A direction through a matrix, ignoring its translation.
static inline MxVec3 mx_vec3_transform_normal(MxVec3 v, MxMatrix m) {
    return mx_vec3(v.x * m.m11 + v.y * m.m21 + v.z * m.m31, v.x * m.m12 + v.y * m.m22 + v.z * m.m32,
                   v.x * m.m13 + v.y * m.m23 + v.z * m.m33);
}

// A vector turned by a unit quaternion.
static inline MxVec3 mx_vec3_transform_quat(MxVec3 v, MxQuat q) {
    MxVec3 axis = mx_vec3(q.x, q.y, q.z);
    MxVec3 across = mx_vec3_scale(mx_vec3_cross(axis, v), 2);
    return mx_vec3_add(mx_vec3_add_scaled(v, across, q.w), mx_vec3_cross(axis, across));
}

// A position through a matrix. There is no division by w.
static inline MxVec2 mx_vec2_transform(MxVec2 v, MxMatrix m) {
    return mx_vec2(v.x * m.m11 + v.y * m.m21 + m.m41, v.x * m.m12 + v.y * m.m22 + m.m42);
}

// A direction through a matrix, ignoring its translation.
static inline MxVec2 mx_vec2_transform_normal(MxVec2 v, MxMatrix m) {
    return mx_vec2(v.x * m.m11 + v.y * m.m21, v.x * m.m12 + v.y * m.m22);
}

// A vector in the plane z = 0, turned by a unit quaternion.
static inline MxVec2 mx_vec2_transform_quat(MxVec2 v, MxQuat q) {
    return mx_vec3_xy(mx_vec3_transform_quat(mx_vec3_from_vec2(v, 0), q));
}

// v * m.
static inline MxVec4 mx_vec4_transform(MxVec4 v, MxMatrix m) {
    return mx_vec4(
        v.x * m.m11 + v.y * m.m21 + v.z * m.m31 + v.w * m.m41, v.x * m.m12 + v.y * m.m22 + v.z * m.m32 + v.w * m.m42,
        v.x * m.m13 + v.y * m.m23 + v.z * m.m33 + v.w * m.m43, v.x * m.m14 + v.y * m.m24 + v.z * m.m34 + v.w * m.m44);
}

// (x, y, z, 1) * m.
static inline MxVec4 mx_vec4_transform_vec3(MxVec3 v, MxMatrix m) {
    return mx_vec4_transform(mx_vec4_from_vec3(v, 1), m);
}

// (x, y, 0, 1) * m.
static inline MxVec4 mx_vec4_transform_vec2(MxVec2 v, MxMatrix m) {
    return mx_vec4_transform(mx_vec4_from_vec2(v, 0, 1), m);
}

// x, y and z turned by a unit quaternion; w is kept.
static inline MxVec4 mx_vec4_transform_quat(MxVec4 v, MxQuat q) {
    return mx_vec4_from_vec3(mx_vec3_transform_quat(mx_vec4_xyz(v), q), v.w);
}

// The same on `count` vectors, with the same results to the bit. `results` may be `vectors`, but must not otherwise
// overlap it.
MX_API void mx_vec2_transform_array(const MxVec2 *vectors, int count, MxMatrix m, MxVec2 *results);
MX_API void mx_vec2_transform_normal_array(const MxVec2 *vectors, int count, MxMatrix m, MxVec2 *results);
MX_API void mx_vec2_transform_quat_array(const MxVec2 *vectors, int count, MxQuat q, MxVec2 *results);
MX_API void mx_vec3_transform_array(const MxVec3 *vectors, int count, MxMatrix m, MxVec3 *results);
MX_API void mx_vec3_transform_normal_array(const MxVec3 *vectors, int count, MxMatrix m, MxVec3 *results);
MX_API void mx_vec3_transform_quat_array(const MxVec3 *vectors, int count, MxQuat q, MxVec3 *results);
MX_API void mx_vec4_transform_array(const MxVec4 *vectors, int count, MxMatrix m, MxVec4 *results);
MX_API void mx_vec4_transform_quat_array(const MxVec4 *vectors, int count, MxQuat q, MxVec4 *results);

MX_END_DECLS

#endif
