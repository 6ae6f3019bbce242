// Rotations, placements, views and projections.
#include <manx/math/matrix.h>

#include <manx/core/error.h>
#include <manx/math/portable.h>

#include "math/basis.h"
#include "math/rotation.h"

// XNA's thresholds: a billboard this near the camera has no direction to it, and one seen this close to along its
// axis has no side to turn to.
#define BILLBOARD_MIN_DISTANCE 0.01f
#define BILLBOARD_AXIS_COSINE 0.9982547f

static MxMatrix from_axes(MxVec3 x, MxVec3 y, MxVec3 z, MxVec3 position) {
    return mx_matrix_from_rows(mx_vec4_from_vec3(x, 0), mx_vec4_from_vec3(y, 0), mx_vec4_from_vec3(z, 0),
                               mx_vec4_from_vec3(position, 1));
}

MxMatrix mx_matrix_create_rotation_x(float radians) {
    float c = mx_math_cos(radians), s = mx_math_sin(radians);
    return from_axes(MX_VEC3_UNIT_X, mx_vec3(0, c, s), mx_vec3(0, -s, c), MX_VEC3_ZERO);
}

MxMatrix mx_matrix_create_rotation_y(float radians) {
    float c = mx_math_cos(radians), s = mx_math_sin(radians);
    return from_axes(mx_vec3(c, 0, -s), MX_VEC3_UNIT_Y, mx_vec3(s, 0, c), MX_VEC3_ZERO);
}

MxMatrix mx_matrix_create_rotation_z(float radians) {
    float c = mx_math_cos(radians), s = mx_math_sin(radians);
    return from_axes(mx_vec3(c, s, 0), mx_vec3(-s, c, 0), MX_VEC3_UNIT_Z, MX_VEC3_ZERO);
}

// Rodrigues' formula.
static MxVec3 turn_about(MxVec3 v, MxVec3 axis, float cosine, float sine) {
    MxVec3 along = mx_vec3_scale(axis, mx_vec3_dot(axis, v));
    return mx_vec3_add_scaled(mx_vec3_lerp(along, v, cosine), mx_vec3_cross(axis, v), sine);
}

MxMatrix mx_matrix_create_from_axis_angle(MxVec3 axis, float radians) {
    float c = mx_math_cos(radians), s = mx_math_sin(radians);
    return from_axes(turn_about(MX_VEC3_UNIT_X, axis, c, s), turn_about(MX_VEC3_UNIT_Y, axis, c, s),
                     turn_about(MX_VEC3_UNIT_Z, axis, c, s), MX_VEC3_ZERO);
}

MxMatrix mx_matrix_create_from_quat(MxQuat rotation) {
    return mx_matrix_compose(MX_VEC3_ONE, rotation, MX_VEC3_ZERO);
}

MxMatrix mx_matrix_create_from_yaw_pitch_roll(float yaw, float pitch, float roll) {
    return mx_matrix_create_from_quat(mx_quat_create_from_yaw_pitch_roll(yaw, pitch, roll));
}

MxMatrix mx_matrix_compose(MxVec3 scale, MxQuat rotation, MxVec3 translation) {
    return mxi_matrix_compose(scale, rotation, translation);
}

MxMatrix mx_matrix_create_world(MxVec3 position, MxVec3 forward, MxVec3 up) {
    MxVec3 backward = mx_vec3_normalize_or(mx_vec3_negate(forward), MX_VEC3_BACKWARD);
    MxVec3 right = mxi_vec3_across(up, backward);
    return from_axes(right, mx_vec3_cross(backward, right), backward, position);
}

MxMatrix mx_matrix_create_look_at(MxVec3 position, MxVec3 target, MxVec3 up) {
    MxMatrix facing = mx_matrix_create_world(MX_VEC3_ZERO, mx_vec3_subtract(target, position), up);
    return mx_matrix_multiply(mx_matrix_create_translation(mx_vec3_negate(position)), mx_matrix_transpose(facing));
}

static MxVec3 direction_to_camera(MxVec3 position, MxVec3 camera_position, const MxVec3 *camera_forward) {
    MxVec3 offset = mx_vec3_subtract(camera_position, position);
    if (mx_vec3_length(offset) >= BILLBOARD_MIN_DISTANCE) return mx_vec3_normalize(offset);
    return camera_forward ? *camera_forward : MX_VEC3_BACKWARD;
}

MxMatrix mx_matrix_create_billboard(MxVec3 position, MxVec3 camera_position, MxVec3 camera_up,
                                    const MxVec3 *camera_forward) {
    return mx_matrix_create_world(position, direction_to_camera(position, camera_position, camera_forward), camera_up);
}

static bool is_along(MxVec3 direction, MxVec3 axis) {
    return fabsf(mx_vec3_dot(direction, axis)) > BILLBOARD_AXIS_COSINE;
}

MxMatrix mx_matrix_create_constrained_billboard(MxVec3 position, MxVec3 camera_position, MxVec3 axis,
                                                const MxVec3 *camera_forward, const MxVec3 *object_forward) {
    MxVec3 away = mx_vec3_negate(direction_to_camera(position, camera_position, camera_forward));
    if (is_along(away, axis) && object_forward) away = *object_forward;
    if (is_along(away, axis)) away = is_along(MX_VEC3_FORWARD, axis) ? MX_VEC3_RIGHT : MX_VEC3_FORWARD;
    MxVec3 right = mx_vec3_normalize_safe(mx_vec3_cross(axis, away));
    return from_axes(right, axis, mx_vec3_normalize_safe(mx_vec3_cross(right, axis)), position);
}

MxMatrix mx_matrix_create_orthographic(float width, float height, float near_plane, float far_plane) {
    return mx_matrix_create_orthographic_off_center(-width / 2, width / 2, -height / 2, height / 2, near_plane,
                                                    far_plane);
}

MxMatrix mx_matrix_create_orthographic_off_center(float left, float right, float bottom, float top, float near_plane,
                                                  float far_plane) {
    return (MxMatrix){
        .m11 = 2 / (right - left),
        .m22 = 2 / (top - bottom),
        .m33 = 1 / (near_plane - far_plane),
        .m41 = (left + right) / (left - right),
        .m42 = (top + bottom) / (bottom - top),
        .m43 = near_plane / (near_plane - far_plane),
        .m44 = 1,
    };
}

static MxMatrix perspective(MxVec2 scale, MxVec2 shift, float near_plane, float far_plane) {
    if (!(near_plane > 0 && near_plane < far_plane)) {
        mx_error_misuse("a perspective projection needs 0 < near plane < far plane, not %g and %g", near_plane,
                        far_plane);
        return MX_MATRIX_IDENTITY;
    }
    float depth = isinf(far_plane) ? -1 : far_plane / (near_plane - far_plane);
    return (MxMatrix){.m11 = scale.x,
                      .m22 = scale.y,
                      .m31 = shift.x,
                      .m32 = shift.y,
                      .m33 = depth,
                      .m34 = -1,
                      .m43 = near_plane * depth};
}

MxMatrix mx_matrix_create_perspective_field_of_view(float field_of_view, float aspect_ratio, float near_plane,
                                                    float far_plane) {
    if (!(field_of_view > 0 && field_of_view < MX_PI)) {
        mx_error_misuse("a field of view must be between 0 and pi radians, not %g", field_of_view);
        return MX_MATRIX_IDENTITY;
    }
    float scale = 1 / mx_math_tan(field_of_view / 2);
    return perspective(mx_vec2(scale / aspect_ratio, scale), MX_VEC2_ZERO, near_plane, far_plane);
}

MxMatrix mx_matrix_create_perspective(float width, float height, float near_plane, float far_plane) {
    return perspective(mx_vec2(2 * near_plane / width, 2 * near_plane / height), MX_VEC2_ZERO, near_plane, far_plane);
}

MxMatrix mx_matrix_create_perspective_off_center(float left, float right, float bottom, float top, float near_plane,
                                                 float far_plane) {
    MxVec2 size = mx_vec2(right - left, top - bottom);
    return perspective(mx_vec2_divide(mx_vec2_splat(2 * near_plane), size),
                       mx_vec2_divide(mx_vec2(left + right, top + bottom), size), near_plane, far_plane);
}
