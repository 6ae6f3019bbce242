// A box moving along a line: what both hierarchies are searched with. A ray is a box of no size, and an overlap test
// is a line of no length.
#ifndef MANX_KITS_COLLISION_PROBE_H
#define MANX_KITS_COLLISION_PROBE_H

#include <manx/math/bounds.h>

#include <math.h>

#define PROBE_PADDING 1e-6f      // relative to the coordinates: more than all the rounding in a slab test
#define PROBE_LEAST_SLOPE 1e-18f // stands in for zero, so that no slab test multiplies zero by infinity

typedef struct Probe {
    float leading[3], trailing[3]; // the box's faces, on each axis
    float inverse[3];              // of the direction
    int backward[3];               // 1 where the direction is negative
} Probe;

// The greatest magnitude of any coordinate in the box.
static inline float box_reach(MxBoundingBox box) {
    MxVec3 reach = mx_vec3_max(mx_vec3_negate(box.min), box.max);
    float level = reach.x > reach.z ? reach.x : reach.z;
    return level > reach.y ? level : reach.y;
}

// Half of the surface area, which is in proportion to the chance that a line meets the box.
static inline float box_area(MxBoundingBox box) {
    MxVec3 size = mx_vec3_subtract(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

// `reach` is box_reach of everything that will be searched.
static inline Probe probe_make(MxBoundingBox box, MxVec3 direction, float reach) {
    float padding = PROBE_PADDING * (box_reach(box) + reach);
    const float slopes[] = {direction.x, direction.y, direction.z};
    const float sides[2][3] = {{box.min.x - padding, box.min.y - padding, box.min.z - padding},
                               {box.max.x + padding, box.max.y + padding, box.max.z + padding}};
    Probe probe;
    for (int axis = 0; axis < 3; axis++) {
        float slope = fabsf(slopes[axis]) < PROBE_LEAST_SLOPE ? PROBE_LEAST_SLOPE : slopes[axis];
        int backward = slope < 0;
        probe.leading[axis] = sides[!backward][axis];
        probe.trailing[axis] = sides[backward][axis];
        probe.inverse[axis] = 1 / slope;
        probe.backward[axis] = backward;
    }
    return probe;
}

// How far the probe goes before it meets the box; INFINITY if it does not within `limit`.
static inline float probe_entry(const Probe *probe, MxBoundingBox box, float limit) {
    const float sides[2][3] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    float entry = 0;
    for (int axis = 0; axis < 3; axis++) {
        float in = (sides[probe->backward[axis]][axis] - probe->leading[axis]) * probe->inverse[axis];
        float out = (sides[!probe->backward[axis]][axis] - probe->trailing[axis]) * probe->inverse[axis];
        entry = in > entry ? in : entry;
        limit = out < limit ? out : limit;
    }
    return entry <= limit ? entry : INFINITY;
}

// A part of a hierarchy that is still to be searched.
typedef struct Pending {
    int node;
    float entry;
} Pending;

#endif
