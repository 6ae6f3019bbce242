// A sphere, capsule, box or mesh at a place, and the tests between two of them that need no world.
#ifndef MANX_COLLISION_SHAPE_H
#define MANX_COLLISION_SHAPE_H

#include <manx/collision/mesh.h>
#include <manx/math/quat.h>
#include <manx/math/ray.h>

MX_BEGIN_DECLS

typedef enum MxCollisionShapeType {
    MX_COLLISION_SHAPE_TYPE_SPHERE,
    MX_COLLISION_SHAPE_TYPE_CAPSULE,
    MX_COLLISION_SHAPE_TYPE_BOX,
    MX_COLLISION_SHAPE_TYPE_MESH,
} MxCollisionShapeType;

typedef struct MxCollisionShape {
    MxCollisionShapeType type;
    MxVec3 position; // the centre, or a mesh's origin
    MxQuat rotation; // all zeros: none
    float radius;    // of a sphere or capsule
    float height;    // of a capsule, from tip to tip along its own Y axis; at least twice the radius
    MxVec3 size;     // of a box, from side to side
    MxCollisionMesh *mesh;
} MxCollisionShape;

// Unrotated shapes.
MX_API MxCollisionShape mx_collision_shape_sphere(MxVec3 center, float radius);
MX_API MxCollisionShape mx_collision_shape_capsule(MxVec3 center, float radius, float height);
MX_API MxCollisionShape mx_collision_shape_box(MxVec3 center, MxVec3 size);
MX_API MxCollisionShape mx_collision_shape_mesh(MxCollisionMesh *mesh);

// False, with mx_error() set, if the shape has a NaN, infinite or negative size, a place that is not finite, or no
// mesh. Every function that takes a shape makes this check.
MX_API bool mx_collision_shape_validate(MxCollisionShape shape);

// A box around the shape; a zeroed one if it fails the check.
MX_API MxBoundingBox mx_collision_shape_bounds(MxCollisionShape shape);

// A shape in a collision world. See world.h.
typedef struct MxCollider {
    uint64_t id;
} MxCollider;

// Where a ray or a moving shape first touches something.
typedef struct MxHit {
    MxVec3 point;        // on the surface that was hit
    MxVec3 normal;       // of unit length, away from that surface on the side that it was hit from
    float distance;      // travelled before the touch
    int triangle;        // its number in a mesh; otherwise -1
    MxCollider collider; // null outside a world
    void *user;          // the collider's
} MxHit;

// Where a shape touches or overlaps another.
typedef struct MxContact {
    MxVec3 point;        // on the other's surface
    MxVec3 normal;       // of unit length, away from the other
    float depth;         // how far to move along the normal so that they only touch
    int triangle;        // its number in a mesh; otherwise -1
    MxCollider collider; // null outside a world
    void *user;          // the collider's
} MxContact;

// These return false for a miss and for bad input, which also sets mx_error(). The output may be NULL.

// The first point of `shape` within `max_distance` (which may be INFINITY) along a ray, whose direction may have any
// length but zero. A ray that starts inside a sphere, capsule or box hits it at distance 0, as in XNA.
MX_API bool mx_collision_shape_ray_cast(MxCollisionShape shape, MxRay ray, float max_distance, MxHit *hit);

// The first touch as `shape`, which cannot be a mesh, moves by `motion` without turning. Something that it already
// touches or overlaps is hit at distance 0 only if the motion goes further into it.
MX_API bool mx_collision_shape_sweep(MxCollisionShape shape, MxVec3 motion, MxCollisionShape other, MxHit *hit);

// Whether `shape`, which cannot be a mesh, touches `other`; gives the deepest contact.
MX_API bool mx_collision_shape_contact(MxCollisionShape shape, MxCollisionShape other, MxContact *contact);

MX_END_DECLS

#endif
