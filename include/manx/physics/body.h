// A sphere or capsule with mass, velocity and a rotation. Contacts change its velocity, but never turn it.
//
// Every function that returns bool fails, changing nothing, for a stale handle or a value that is NaN, infinite or out
// of range, and otherwise wakes the body. Getters give zero for a stale handle. Both set mx_error().
#ifndef MANX_PHYSICS_BODY_H
#define MANX_PHYSICS_BODY_H

#include <manx/math/matrix.h>
#include <manx/physics/world.h>

MX_BEGIN_DECLS

typedef struct MxBody {
    uint64_t id;
} MxBody;

typedef struct MxBodyDesc {
    MxVec3 position; // of its centre
    MxVec3 velocity;
    MxQuat rotation;   // all zeros: none
    float mass;        // 0: 1
    float radius;      // 0: 0.5
    float height;      // of a capsule, from tip to tip along its own up; 0: a sphere
    float drag;        // the fraction of its velocity that it loses in a second, from 0 up to but not including 1
    float restitution; // the fraction of its approach speed that it rebounds with, 0 to 1; a pair uses the greater
    float friction;    // Coulomb's coefficient; a pair uses the geometric mean
    MxGravity gravity; // zeroed: the world's
    uint32_t mask;     // the level's layers that it bounces off; 0: all
    bool is_upright;   // each step turns its own up against its gravity, for walking round a planet
    bool is_ghost;     // it collides with nothing
    void *user;        // its own, and its collider's
} MxBodyDesc;

// Adds a body. `desc` may be NULL. A null handle on failure.
MX_API MxBody mx_body_create(MxPhysicsWorld *world, const MxBodyDesc *desc);

// Removes a body. A null handle is allowed.
MX_API void mx_body_destroy(MxPhysicsWorld *world, MxBody body);

// Whether the handle names a body that is in this world now.
MX_API bool mx_body_is_valid(const MxPhysicsWorld *world, MxBody body);

// State

MX_API MxVec3 mx_body_position(const MxPhysicsWorld *world, MxBody body);
MX_API MxVec3 mx_body_velocity(const MxPhysicsWorld *world, MxBody body);
MX_API MxQuat mx_body_rotation(const MxPhysicsWorld *world, MxBody body);
MX_API float mx_body_mass(const MxPhysicsWorld *world, MxBody body);
MX_API float mx_body_drag(const MxPhysicsWorld *world, MxBody body);
MX_API void *mx_body_user(const MxPhysicsWorld *world, MxBody body);

MX_API bool mx_body_set_position(MxPhysicsWorld *world, MxBody body, MxVec3 position);
MX_API bool mx_body_set_velocity(MxPhysicsWorld *world, MxBody body, MxVec3 velocity);
MX_API bool mx_body_set_rotation(MxPhysicsWorld *world, MxBody body, MxQuat rotation);
MX_API bool mx_body_set_mass(MxPhysicsWorld *world, MxBody body, float mass);
MX_API bool mx_body_set_drag(MxPhysicsWorld *world, MxBody body, float drag);
MX_API bool mx_body_set_gravity(MxPhysicsWorld *world, MxBody body, MxGravity gravity);

// A steady spin: a world axis, whose length is in radians a second.
MX_API MxVec3 mx_body_angular_velocity(const MxPhysicsWorld *world, MxBody body);
MX_API bool mx_body_set_angular_velocity(MxPhysicsWorld *world, MxBody body, MxVec3 angular_velocity);

// Its own axes in the world: -Z, +X and +Y before it has turned.
MX_API MxVec3 mx_body_forward(const MxPhysicsWorld *world, MxBody body);
MX_API MxVec3 mx_body_right(const MxPhysicsWorld *world, MxBody body);
MX_API MxVec3 mx_body_up(const MxPhysicsWorld *world, MxBody body);

// Its rotation and position, as an effect's World.
MX_API MxMatrix mx_body_matrix(const MxPhysicsWorld *world, MxBody body);

// Its sphere or capsule, where it is now.
MX_API MxCollisionShape mx_body_shape(const MxPhysicsWorld *world, MxBody body);

// Its collider in the level; null unless the world has body_layers.
MX_API MxCollider mx_body_collider(const MxPhysicsWorld *world, MxBody body);

// Whether something held it up against its gravity in the last step, at a slope of up to 60 degrees.
MX_API bool mx_body_is_grounded(const MxPhysicsWorld *world, MxBody body);

// Whether it has come to rest and is being left out of steps until something disturbs it.
MX_API bool mx_body_is_sleeping(const MxPhysicsWorld *world, MxBody body);

// Pushes

// Adds to the force that acts throughout the next step.
MX_API bool mx_body_add_force(MxPhysicsWorld *world, MxBody body, MxVec3 force);

// As mx_body_add_force, along the body's own axes: MX_VEC3_FORWARD is thrust.
MX_API bool mx_body_add_local_force(MxPhysicsWorld *world, MxBody body, MxVec3 force);

// A blow at its centre, which changes its velocity at once, by impulse / mass. The two names are for one call.
MX_API bool mx_body_apply_impulse(MxPhysicsWorld *world, MxBody body, MxVec3 impulse);
MX_API bool mx_body_add_impulse(MxPhysicsWorld *world, MxBody body, MxVec3 impulse);

// A blow at a point in the world, which also changes its spin as it would a solid's of that shape.
MX_API bool mx_body_apply_impulse_at(MxPhysicsWorld *world, MxBody body, MxVec3 impulse, MxVec3 point);

// Move along its own forward, or its own right, at `speed` during the next step, on top of its velocity and with no
// momentum. It follows the ground that it is on, and slides along what is in the way. Calls add up.
MX_API bool mx_body_walk(MxPhysicsWorld *world, MxBody body, float speed);
MX_API bool mx_body_strafe(MxPhysicsWorld *world, MxBody body, float speed);

// Adds `speed` along its own up. Also false, with no error, when it is not grounded.
MX_API bool mx_body_jump(MxPhysicsWorld *world, MxBody body, float speed);

// Turns. These take effect at once, counter-clockwise as seen from the tip of the axis.

// About its own right (the nose rises), its own up (the nose goes left) and its own +Z (the left side dips).
MX_API bool mx_body_pitch(MxPhysicsWorld *world, MxBody body, float radians);
MX_API bool mx_body_yaw(MxPhysicsWorld *world, MxBody body, float radians);
MX_API bool mx_body_roll(MxPhysicsWorld *world, MxBody body, float radians);

// About the world's +Y, so that pitching and turning, as a walker does, never adds up to a roll.
MX_API bool mx_body_yaw_world(MxPhysicsWorld *world, MxBody body, float radians);

MX_END_DECLS

#endif
