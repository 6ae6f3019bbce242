// Spheres, capsules, boxes and triangles as one kind of thing: the points within a radius of a convex core.
#ifndef MANX_KITS_COLLISION_CONVEX_H
#define MANX_KITS_COLLISION_CONVEX_H

#include <manx/collision/shape.h>

#include "precise.h"

// Each kind's value is its number of corners.
enum {
    CORE_POINT = 1,
    CORE_SEGMENT = 2,
    CORE_TRIANGLE = 3,
    CORE_BOX = 8,
};

typedef struct Convex {
    int count;
    double radius;
    Precise corners[CORE_BOX];
    Precise faces[3]; // a triangle's unit normal, or a box's axes
} Convex;

// How one convex shape lies relative to another.
typedef struct Separation {
    double gap;     // between the surfaces; negative when they overlap
    Precise normal; // from the other toward the one
    Precise point;  // on the other's surface
} Separation;

// A ray, or the path of a sweep.
typedef struct Cast {
    Precise origin;    // of a ray
    Precise direction; // of unit length
    double limit;      // the distance beyond which hits do not count
} Cast;

typedef struct Touch {
    double distance;
    Precise point, normal;
    int triangle;
} Touch;

// From a sphere, capsule or box.
void mxi_convex_from_shape(const MxCollisionShape *shape, Convex *convex);

// A box around the shape, rounded outward.
MxBoundingBox mxi_convex_bounds(const Convex *convex);

// Finds the closest points of two cores, after moving `a` by `offset`. Gives the point on `b`, and the vector from
// there to the point on `a`, which is zero if the cores meet.
Precise mxi_gjk(const Convex *a, Precise offset, const Convex *b, Precise *on_b);

// `a` is moved by `offset` and is not a triangle.
Separation mxi_convex_separation(const Convex *a, Precise offset, const Convex *b);

// A quick test that, when true, proves that a shape does not touch a triangle.
bool mxi_convex_is_off_plane(const Convex *convex, const Convex *triangle);

bool mxi_convex_sweep(const Convex *moving, const Cast *cast, const Convex *still, Touch *touch);

#endif
