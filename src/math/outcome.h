// Forming the answers of Contains and Intersects.
#ifndef MANX_SRC_MATH_OUTCOME_H
#define MANX_SRC_MATH_OUTCOME_H

#include <manx/math/intersection.h>

static inline MxContainmentType mxi_containment(bool meets, bool holds) {
    return !meets  ? MX_CONTAINMENT_TYPE_DISJOINT
           : holds ? MX_CONTAINMENT_TYPE_CONTAINS
                   : MX_CONTAINMENT_TYPE_INTERSECTS;
}

// The side of a plane for a volume whose points lie from `least` to `most` in front of it.
static inline MxPlaneIntersectionType mxi_plane_side(float least, float most) {
    if (least > 0) return MX_PLANE_INTERSECTION_TYPE_FRONT;
    return most < 0 ? MX_PLANE_INTERSECTION_TYPE_BACK : MX_PLANE_INTERSECTION_TYPE_INTERSECTING;
}

// Narrows the stretch of a ray from `enter` to `leave` to what is behind a plane. The ray starts `height` in front of
// the plane and gains `rate` for each unit of its length. False if nothing is left, or if either is NaN.
static inline bool mxi_clip_ray(float height, float rate, float *enter, float *leave) {
    if (rate == 0) return height <= 0;
    float crossing = -height / rate;
    if (rate < 0) {
        *enter = mx_max(*enter, crossing);
    } else {
        *leave = mx_min(*leave, crossing);
    }
    return *enter <= *leave;
}

// Reports a hit at `at` if it is a finite distance.
static inline bool mxi_ray_hit(float at, float *distance) {
    if (!isfinite(at)) return false;
    if (distance) *distance = mx_max(at, 0);
    return true;
}

#endif
