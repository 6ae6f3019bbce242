// XNA's Ray. Its tests against planes and volumes are in intersection.h.
#ifndef MANX_MATH_RAY_H
#define MANX_MATH_RAY_H

#include <manx/math/matrix.h>

MX_BEGIN_DECLS

// A half-line. Distances along it count lengths of `direction`, which is usually 1 long.
typedef struct MxRay {
    MxVec3 position, direction;
} MxRay;

// A ray from its start and direction.
static inline MxRay mx_ray(MxVec3 position, MxVec3 direction) {
    return MX_LITERAL(MxRay){position, direction};
}

// The point at a distance along the ray.
static inline MxVec3 mx_ray_point_at(MxRay ray, float distance) {
    return mx_vec3_add_scaled(ray.position, ray.direction, distance);
}

MX_END_DECLS

#endif
