#include <manx/math/portable.h>
#include <manx/math/quat.h>

#include "math/basis.h"
#include "math/rotation.h"

MxQuat mx_quat_create_from_axis_angle(MxVec3 axis, float radians) {
    return mx_quat_from_vec3(mx_vec3_scale(axis, mx_math_sin(radians / 2)), mx_math_cos(radians / 2));
}

MxQuat mx_quat_create_from_yaw_pitch_roll(float yaw, float pitch, float roll) {
    MxQuat tilt = mx_quat_concatenate(mx_quat_create_from_axis_angle(MX_VEC3_UNIT_Z, roll),
                                      mx_quat_create_from_axis_angle(MX_VEC3_UNIT_X, pitch));
    return mx_quat_concatenate(tilt, mx_quat_create_from_axis_angle(MX_VEC3_UNIT_Y, yaw));
}

MxQuat mx_quat_create_from_to(MxVec3 from, MxVec3 to) {
    from = mx_vec3_normalize_safe(from);
    to = mx_vec3_normalize_safe(to);
    if (mx_vec3_equals(from, MX_VEC3_ZERO) || mx_vec3_equals(to, MX_VEC3_ZERO)) return MX_QUAT_IDENTITY;
    // Half the difference and half the sum of unit vectors are as long as the sine and cosine of half their angle.
    float sine = mx_vec3_distance(from, to) / 2, cosine = mx_vec3_length(mx_vec3_add(from, to)) / 2;
    return mx_quat_normalize(mx_quat_from_vec3(mx_vec3_scale(mxi_vec3_across(from, to), sine), cosine));
}

MxQuat mx_quat_lerp(MxQuat a, MxQuat b, float amount) {
    return mx_quat_normalize(mxi_quat_blend_short_way(a, 1 - amount, b, amount));
}

MxQuat mx_quat_slerp(MxQuat a, MxQuat b, float amount) {
    return mxi_quat_slerp(a, b, amount);
}
