// A world of bodies that fall, bounce and slide. Only the functions that create something allocate.
#ifndef MANX_PHYSICS_WORLD_H
#define MANX_PHYSICS_WORLD_H

#include <manx/collision/world.h>
#include <manx/physics/gravity.h>

MX_BEGIN_DECLS

// The longest step, in seconds.
#define MX_PHYSICS_MAX_STEP 3600.0f

typedef struct MxPhysicsWorld MxPhysicsWorld;

typedef struct MxPhysicsWorldDesc {
    MxGravity gravity;
    MxCollisionWorld *level; // what bodies bounce off, or NULL; it must outlive this world
    uint32_t body_layers;    // unless 0, each body also has a collider in the level, on these layers, for rays,
                             // triggers and characters to find. Put nothing else on them: bodies pass through it
} MxPhysicsWorldDesc;

// An empty world. `desc` may be NULL. NULL on failure.
MX_API MxPhysicsWorld *mx_physics_world_create(const MxPhysicsWorldDesc *desc);

// Releases the world, its bodies and their colliders. NULL is allowed.
MX_API void mx_physics_world_destroy(MxPhysicsWorld *world);

// Advances `elapsed` seconds, then clears the forces and the walking speeds. A step of 0 does nothing. Fails, changing
// nothing, for a step that is negative, NaN or too long.
MX_API bool mx_physics_world_step(MxPhysicsWorld *world, float elapsed);

// The gravity of bodies that have none of their own. Setting it wakes them, and fails for a bad value.
MX_API MxGravity mx_physics_world_gravity(const MxPhysicsWorld *world);
MX_API bool mx_physics_world_set_gravity(MxPhysicsWorld *world, MxGravity gravity);

// The number of bodies, and of those that are not asleep.
MX_API int mx_physics_world_body_count(const MxPhysicsWorld *world);
MX_API int mx_physics_world_awake_count(const MxPhysicsWorld *world);

// Saves or restores the bodies, with their handles, and the gravity. The level needs mx_collision_world_snapshot too.
MX_API bool mx_physics_world_snapshot(MxPhysicsWorld *world, MxSnapshot *snapshot);

MX_END_DECLS

#endif
