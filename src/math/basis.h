// Completing a set of perpendicular axes.
#ifndef MANX_SRC_MATH_BASIS_H
#define MANX_SRC_MATH_BASIS_H

#include <manx/math/vec3.h>

// A unit vector at right angles to a unit vector: +X, or the nearest to it, unless `v` is itself close to X.
static inline MxVec3 mxi_vec3_perpendicular(MxVec3 v) {
    MxVec3 guide = fabsf(v.x) < 0.9f ? MX_VEC3_UNIT_X : MX_VEC3_UNIT_Z;
    return mx_vec3_normalize(mx_vec3_add_scaled(guide, v, -mx_vec3_dot(guide, v)));
}

// The direction of cross(a, unit), or some direction across `unit` if `a` is zero or parallel to it.
static inline MxVec3 mxi_vec3_across(MxVec3 a, MxVec3 unit) {
    const float parallel = 1e-6f; // a sine below this is rounding error
    MxVec3 across = mx_vec3_cross(mx_vec3_normalize_safe(a), unit);
    if (mx_vec3_length(across) < parallel) return mxi_vec3_perpendicular(unit);
    // Between nearly parallel vectors, rounding leaves the product well off the right angle.
    return mx_vec3_normalize(mx_vec3_add_scaled(across, unit, -mx_vec3_dot(across, unit)));
}

#endif
