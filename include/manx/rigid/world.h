// A world of rigid bodies that tumble, stack and hang from joints, simulated by the Open Dynamics Engine.
// Use all rigid worlds from one thread.
#ifndef MANX_RIGID_WORLD_H
#define MANX_RIGID_WORLD_H

#include <manx/collision/shape.h>

MX_BEGIN_DECLS

// The longest step, in seconds.
#define MX_RIGID_MAX_STEP 1.0f

typedef struct MxRigidWorld MxRigidWorld;

// Zero gravity is a real value, so start from mx_rigid_world_desc_default().
typedef struct MxRigidWorldDesc {
    MxVec3 gravity; // in units a second squared
    int iterations; // of the solver, up to 1000; taller stacks and longer chains need more; 0: 30
} MxRigidWorldDesc;

// Gravity of 9.8 down -Y.
MX_API MxRigidWorldDesc mx_rigid_world_desc_default(void);

// An empty world. `desc` may be NULL. NULL on failure.
MX_API MxRigidWorld *mx_rigid_world_create(const MxRigidWorldDesc *desc);

// Releases the world, its bodies and its joints. NULL is allowed.
MX_API void mx_rigid_world_destroy(MxRigidWorld *world);

// Advances `elapsed` seconds, in equal parts of at most 1/120, then clears the forces and torques. Keep it the same
// from step to step. Fails, changing nothing, for a step that is negative, NaN or too long.
MX_API bool mx_rigid_world_step(MxRigidWorld *world, float elapsed);

// Setting the gravity wakes every body, and fails for a bad value.
MX_API MxVec3 mx_rigid_world_gravity(const MxRigidWorld *world);
MX_API bool mx_rigid_world_set_gravity(MxRigidWorld *world, MxVec3 gravity);

// The number of bodies, static ones included, and of those that are moving.
MX_API int mx_rigid_world_body_count(const MxRigidWorld *world);
MX_API int mx_rigid_world_awake_count(const MxRigidWorld *world);

MX_END_DECLS

#endif
