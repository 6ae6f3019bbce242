#include <manx/math/plane.h>

static MxVec4 coefficients(MxPlane plane) {
    return mx_vec4_from_vec3(plane.normal, plane.d);
}

MxPlane mx_plane_from_points(MxVec3 a, MxVec3 b, MxVec3 c) {
    MxVec3 normal = mx_vec3_normalize_safe(mx_vec3_cross(mx_vec3_subtract(b, a), mx_vec3_subtract(c, a)));
    return mx_plane(normal, -mx_vec3_dot(normal, a));
}

MxPlane mx_plane_normalize(MxPlane plane) {
    float length = mx_vec3_length(plane.normal);
    return length > 0 ? mx_plane_from_vec4(mx_vec4_divide_scalar(coefficients(plane), length)) : plane;
}

MxPlane mx_plane_transform(MxPlane plane, MxMatrix m) {
    return mx_plane_from_vec4(mx_vec4_transform(coefficients(plane), mx_matrix_transpose(mx_matrix_invert(m))));
}

MxPlane mx_plane_transform_quat(MxPlane plane, MxQuat rotation) {
    return mx_plane(mx_vec3_transform_quat(plane.normal, rotation), plane.d);
}

// The matrix that moves each point along `direction` by its height above the plane.
static MxMatrix displacement(MxPlane plane, MxVec3 direction) {
    MxVec4 step = mx_vec4_from_vec3(direction, 0);
    return mx_matrix_from_rows(mx_vec4_scale(step, plane.normal.x), mx_vec4_scale(step, plane.normal.y),
                               mx_vec4_scale(step, plane.normal.z), mx_vec4_scale(step, plane.d));
}

MxMatrix mx_matrix_create_reflection(MxPlane plane) {
    plane = mx_plane_normalize(plane);
    return mx_matrix_subtract(MX_MATRIX_IDENTITY, displacement(plane, mx_vec3_scale(plane.normal, 2)));
}

MxMatrix mx_matrix_create_shadow(MxVec3 light_direction, MxPlane plane) {
    MxMatrix scale = mx_matrix_scale(MX_MATRIX_IDENTITY, mx_plane_dot_normal(plane, light_direction));
    return mx_matrix_subtract(scale, displacement(plane, light_direction));
}
