// XNA's Matrix: right-handed, -Z forward, row vectors. Reflections and shadows are in plane.h.
#ifndef MANX_MATH_MATRIX_H
#define MANX_MATH_MATRIX_H

#include <manx/math/lanes.h>
#include <manx/math/quat.h>

MX_BEGIN_DECLS

// Sixteen numbers, row by row. Vectors are rows, so the translation is in m41, m42 and m43.
typedef struct MxMatrix {
    float m11, m12, m13, m14;
    float m21, m22, m23, m24;
    float m31, m32, m33, m34;
    float m41, m42, m43, m44;
} MxMatrix;

#define MX_MATRIX_IDENTITY (MX_LITERAL(MxMatrix){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1})

// A matrix from its rows.
static inline MxMatrix mx_matrix_from_rows(MxVec4 a, MxVec4 b, MxVec4 c, MxVec4 d) {
    return MX_LITERAL(MxMatrix){a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w};
}

// Where the matrix takes the direction +X.
static inline MxVec3 mx_matrix_right(MxMatrix m) {
    return mx_vec3(m.m11, m.m12, m.m13);
}

// Where the matrix takes the direction -X.
static inline MxVec3 mx_matrix_left(MxMatrix m) {
    return mx_vec3(-m.m11, -m.m12, -m.m13);
}

// Where the matrix takes the direction +Y.
static inline MxVec3 mx_matrix_up(MxMatrix m) {
    return mx_vec3(m.m21, m.m22, m.m23);
}

// Where the matrix takes the direction -Y.
static inline MxVec3 mx_matrix_down(MxMatrix m) {
    return mx_vec3(-m.m21, -m.m22, -m.m23);
}

// Where the matrix takes the direction +Z.
static inline MxVec3 mx_matrix_backward(MxMatrix m) {
    return mx_vec3(m.m31, m.m32, m.m33);
}

// Where the matrix takes the direction -Z.
static inline MxVec3 mx_matrix_forward(MxMatrix m) {
    return mx_vec3(-m.m31, -m.m32, -m.m33);
}

// Where the matrix takes the origin.
static inline MxVec3 mx_matrix_translation(MxMatrix m) {
    return mx_vec3(m.m41, m.m42, m.m43);
}

// Set the row that the function of the same name reads.
MX_API void mx_matrix_set_right(MxMatrix *m, MxVec3 value);
MX_API void mx_matrix_set_left(MxMatrix *m, MxVec3 value);
MX_API void mx_matrix_set_up(MxMatrix *m, MxVec3 value);
MX_API void mx_matrix_set_down(MxMatrix *m, MxVec3 value);
MX_API void mx_matrix_set_backward(MxMatrix *m, MxVec3 value);
MX_API void mx_matrix_set_forward(MxMatrix *m, MxVec3 value);
MX_API void mx_matrix_set_translation(MxMatrix *m, MxVec3 value);

// Whether every element is exactly equal.
MX_API bool mx_matrix_equals(MxMatrix a, MxMatrix b);

// Whether no element is NaN or infinite.
MX_API bool mx_matrix_is_finite(MxMatrix m);

// Arithmetic, element by element.
MX_API MxMatrix mx_matrix_add(MxMatrix a, MxMatrix b);
MX_API MxMatrix mx_matrix_subtract(MxMatrix a, MxMatrix b);
MX_API MxMatrix mx_matrix_divide(MxMatrix a, MxMatrix b);
MX_API MxMatrix mx_matrix_scale(MxMatrix m, float scale);
MX_API MxMatrix mx_matrix_divide_scalar(MxMatrix m, float divisor);
MX_API MxMatrix mx_matrix_negate(MxMatrix m);
MX_API MxMatrix mx_matrix_lerp(MxMatrix a, MxMatrix b, float amount);

// Rows become columns.
MX_API MxMatrix mx_matrix_transpose(MxMatrix m);

// Negative for a matrix that mirrors, 0 for one with no inverse.
MX_API float mx_matrix_determinant(MxMatrix m);

// a * b: the transform `a`, then `b`.
MXI_INLINE MxMatrix mx_matrix_multiply(MxMatrix a, MxMatrix b) {
    MxiLanes left[4], right[4];
    memcpy(left, &a, sizeof a);
    memcpy(right, &b, sizeof b);
    MxiLanes rows[4] = {mxi_lanes_transform(left[0], right), mxi_lanes_transform(left[1], right),
                        mxi_lanes_transform(left[2], right), mxi_lanes_transform(left[3], right)};
    MxMatrix product;
    memcpy(&product, rows, sizeof product);
    return product;
}

// The transform that undoes `m`. As in XNA, a matrix with no inverse gives infinities or NaN.
MXI_INLINE MxMatrix mx_matrix_invert(MxMatrix m) {
    MxiLanes rows[4];
    memcpy(rows, &m, sizeof m);
    mxi_lanes_invert(rows);
    MxMatrix inverse;
    memcpy(&inverse, rows, sizeof inverse);
    return inverse;
}

// As mx_matrix_invert, but returns false and leaves `inverse` alone if the result is not finite.
MX_API bool mx_matrix_try_invert(MxMatrix m, MxMatrix *inverse);

// The transform `m`, then the rotation.
MX_API MxMatrix mx_matrix_transform(MxMatrix m, MxQuat rotation);

// Splits a matrix into a scale, then a rotation, then a translation. A mirror shows as one negative scale, and a
// flattened axis as a zero one. Returns false, with the identity rotation, if the matrix is sheared or not finite.
MX_API bool mx_matrix_decompose(MxMatrix m, MxVec3 *scale, MxQuat *rotation, MxVec3 *translation);

// The rotation of a matrix that has no scale.
MX_API MxQuat mx_quat_create_from_rotation_matrix(MxMatrix m);

// A move.
static inline MxMatrix mx_matrix_create_translation(MxVec3 position) {
    return MX_LITERAL(MxMatrix){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, position.x, position.y, position.z, 1};
}

// A stretch along each axis.
static inline MxMatrix mx_matrix_create_scale(MxVec3 scale) {
    return MX_LITERAL(MxMatrix){scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, scale.z, 0, 0, 0, 0, 1};
}

// The same stretch along every axis.
static inline MxMatrix mx_matrix_create_uniform_scale(float scale) {
    return mx_matrix_create_scale(mx_vec3_splat(scale));
}

// Turns about an axis (of length 1), counter-clockwise when it points at the viewer.
MX_API MxMatrix mx_matrix_create_rotation_x(float radians);
MX_API MxMatrix mx_matrix_create_rotation_y(float radians);
MX_API MxMatrix mx_matrix_create_rotation_z(float radians);
MX_API MxMatrix mx_matrix_create_from_axis_angle(MxVec3 axis, float radians);

// The rotation of a unit quaternion.
MX_API MxMatrix mx_matrix_create_from_quat(MxQuat rotation);

// Roll about Z, then pitch about X, then yaw about Y, in radians.
MX_API MxMatrix mx_matrix_create_from_yaw_pitch_roll(float yaw, float pitch, float roll);

// A scale, then a rotation, then a translation: the reverse of mx_matrix_decompose.
MX_API MxMatrix mx_matrix_compose(MxVec3 scale, MxQuat rotation, MxVec3 translation);

// Places an object with its -Z along `forward`. Where XNA gives NaN, this and the next choose: a zero `forward` is
// -Z, and an `up` that is zero or along `forward` is some direction across it.
MX_API MxMatrix mx_matrix_create_world(MxVec3 position, MxVec3 forward, MxVec3 up);

// The view matrix of a camera at `position` that looks at `target`.
MX_API MxMatrix mx_matrix_create_look_at(MxVec3 position, MxVec3 target, MxVec3 up);

// Places an object with its -Z toward the camera. `camera_forward` is used when the two coincide, and may be NULL.
MX_API MxMatrix mx_matrix_create_billboard(MxVec3 position, MxVec3 camera_position, MxVec3 camera_up,
                                           const MxVec3 *camera_forward);

// A billboard that turns only about a unit `axis`. `object_forward` is used when the camera is on the axis, and may be
// NULL.
MX_API MxMatrix mx_matrix_create_constrained_billboard(MxVec3 position, MxVec3 camera_position, MxVec3 axis,
                                                       const MxVec3 *camera_forward, const MxVec3 *object_forward);

// Parallel projections onto depth 0 (near) to 1 (far).
MX_API MxMatrix mx_matrix_create_orthographic(float width, float height, float near_plane, float far_plane);
MX_API MxMatrix mx_matrix_create_orthographic_off_center(float left, float right, float bottom, float top,
                                                         float near_plane, float far_plane);

// Perspective projections onto depth 0 (near) to 1 (far). Sizes are those of the near plane; the field of view is
// vertical, in radians; the far plane may be INFINITY. Unless 0 < near_plane < far_plane and 0 < field_of_view < pi,
// they report the misuse and return the identity.
MX_API MxMatrix mx_matrix_create_perspective_field_of_view(float field_of_view, float aspect_ratio, float near_plane,
                                                           float far_plane);
MX_API MxMatrix mx_matrix_create_perspective(float width, float height, float near_plane, float far_plane);
MX_API MxMatrix mx_matrix_create_perspective_off_center(float left, float right, float bottom, float top,
                                                        float near_plane, float far_plane);

MX_END_DECLS

#endif
