// XNA's Plane. Its tests against volumes are in intersection.h.
#ifndef MANX_MATH_PLANE_H
#define MANX_MATH_PLANE_H

#include <manx/math/transform.h>

MX_BEGIN_DECLS

// The points where dot(normal, point) + d is 0. The normal points to the front.
typedef struct MxPlane {
    MxVec3 normal;
    float d;
} MxPlane;

// A plane from its normal and d.
static inline MxPlane mx_plane(MxVec3 normal, float d) {
    return MX_LITERAL(MxPlane){normal, d};
}

// A plane from (normal, d) as one vector.
static inline MxPlane mx_plane_from_vec4(MxVec4 v) {
    return mx_plane(mx_vec4_xyz(v), v.w);
}

// dot(normal, direction).
static inline float mx_plane_dot_normal(MxPlane plane, MxVec3 direction) {
    return mx_vec3_dot(plane.normal, direction);
}

// How far a point is in front of a normalised plane; negative behind it.
static inline float mx_plane_dot_coordinate(MxPlane plane, MxVec3 point) {
    return mx_vec3_dot(plane.normal, point) + plane.d;
}

// dot((normal, d), v).
static inline float mx_plane_dot(MxPlane plane, MxVec4 v) {
    return mx_vec4_dot(mx_vec4_from_vec3(plane.normal, plane.d), v);
}

// The normalised plane from whose front a, b and c run counter-clockwise. Points in a line give a zero normal.
MX_API MxPlane mx_plane_from_points(MxVec3 a, MxVec3 b, MxVec3 c);

// The same plane with a normal of length 1. One with a zero normal is returned as it is.
MX_API MxPlane mx_plane_normalize(MxPlane plane);

// The plane through the transformed points. A matrix that scales leaves it not normalised.
MX_API MxPlane mx_plane_transform(MxPlane plane, MxMatrix m);

// The plane turned about the origin.
MX_API MxPlane mx_plane_transform_quat(MxPlane plane, MxQuat rotation);

// Mirrors in a plane, which need not be normalised.
MX_API MxMatrix mx_matrix_create_reflection(MxPlane plane);

// Flattens onto a normalised plane, as the shadow cast by a distant light that lies in `light_direction`.
MX_API MxMatrix mx_matrix_create_shadow(MxVec3 light_direction, MxPlane plane);

MX_END_DECLS

#endif
