#ifndef MANX_KITS_RIGID_STATE_H
#define MANX_KITS_RIGID_STATE_H

#include <manx/collision/check.h>
#include <manx/core/pool.h>
#include <manx/rigid/joint.h>

#include <ode/ode.h>

// ODE aborts the process on a number that has overflowed, so speeds are held below these.
#define MAX_SPEED 1e4f
#define MAX_SPIN 200.0f

// A collision mesh as ODE takes it. The vertices are still the mesh's own.
typedef struct RigidSurface {
    uint32_t *indices;
    dTriMeshDataID data;
} RigidSurface;

typedef struct RigidBody {
    MxCollisionShape shape; // its place is out of date unless it is static
    dBodyID body;           // NULL if it is static
    dGeomID geom;
    RigidSurface surface; // of a mesh
    MxVec3 force, torque;
    float friction, restitution, drag, angular_drag;
    int buried_count; // moving bodies that it is deep inside, in this part of the step
    bool was_crowded; // by many of those, in the part before
    void *user;
} RigidBody;

typedef struct RigidJoint {
    dJointID joint;
    MxRigidBody body, other;
} RigidJoint;

typedef struct RigidExtent {
    int slot;
    dReal sides[6]; // least and greatest X, then Y, then Z
} RigidExtent;

struct MxRigidWorld {
    dWorldID dynamics;
    RigidExtent *extents; // one for each body, in order of least X
    int extent_capacity;
    dJointGroupID contacts;
    MxPool bodies, joints;
    unsigned long seed; // ODE shuffles constraints with one generator for the whole process; this is our copy of it
};

static inline MxVec3 vec3_from_ode(const dReal *v) {
    return (MxVec3){(float)v[0], (float)v[1], (float)v[2]};
}

// Fills a zeroed surface and gives its geometry. NULL on failure.
dGeomID mxi_rigid_surface_create(RigidSurface *surface, const MxCollisionMesh *mesh);

void mxi_rigid_surface_free(RigidSurface *surface);

// NULL, with mx_error() set, for a stale handle.
RigidBody *mxi_rigid_body_find(const MxRigidWorld *world, MxRigidBody handle);

// Releases what ODE and the mesh hold for a body, but not its slot.
void mxi_rigid_body_release(RigidBody *body);

// Brings a moving body's velocity and spin back within the limits.
void mxi_rigid_body_limit(dBodyID body);

void mxi_rigid_world_wake_all(MxRigidWorld *world);

#endif
