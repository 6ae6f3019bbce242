// The narrow phase: a ray, sweep or overlap against one shape, with input that has been checked.
#ifndef MANX_KITS_COLLISION_NARROW_H
#define MANX_KITS_COLLISION_NARROW_H

#include "convex.h"

// Contacts in order of depth, without those that a deeper one makes redundant.
typedef struct ContactSet {
    MxContact *contacts;
    int count, capacity;
    MxCollider collider; // these two are put in the contacts that are added
    void *user;
} ContactSet;

void mxi_contact_set_add(ContactSet *set, Separation separation, int triangle);

// These check a caller's input and put it in the form that the narrow phase takes. A sweep of no length gives false
// with no error.
bool mxi_prepare_convex(const MxCollisionShape *shape, Convex *convex);
bool mxi_prepare_ray(MxRay ray, float max_distance, Cast *cast);
bool mxi_prepare_sweep(MxVec3 motion, Cast *cast);

MxHit mxi_hit_from_touch(const Touch *touch);
MxBoundingBox mxi_shape_bounds(const MxCollisionShape *shape);

// With `any` or a NULL `set`, these stop at the first triangle that they meet.
bool mxi_shape_ray_cast(const MxCollisionShape *shape, const Cast *ray, bool any, Touch *touch);
bool mxi_shape_sweep(const MxCollisionShape *shape, const Convex *moving, const Cast *cast, bool any, Touch *touch);
bool mxi_shape_contacts(const MxCollisionShape *shape, const Convex *convex, ContactSet *set);

bool mxi_solid_ray_cast(const MxCollisionShape *shape, const Cast *ray, Touch *touch);
bool mxi_mesh_ray_cast(const MxCollisionShape *shape, const Cast *ray, bool any, Touch *touch);
bool mxi_mesh_sweep(const MxCollisionShape *shape, const Convex *moving, const Cast *cast, bool any, Touch *touch);
bool mxi_mesh_contacts(const MxCollisionShape *shape, const Convex *convex, ContactSet *set);

#endif
