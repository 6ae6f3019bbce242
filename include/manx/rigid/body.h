// A solid box, sphere or capsule that tumbles, or a static shape, such as the level's mesh, for those to land on.
//
// Every function that returns bool fails, changing nothing, for a stale handle or a value that is NaN, infinite or out
// of range, and otherwise wakes the body. Getters give zero for a stale handle. Both set mx_error().
#ifndef MANX_RIGID_BODY_H
#define MANX_RIGID_BODY_H

#include <manx/math/matrix.h>
#include <manx/rigid/world.h>

MX_BEGIN_DECLS

// The range of a moving body's mass, and of each of its dimensions.
#define MX_RIGID_MIN_SIZE 1e-3f
#define MX_RIGID_MAX_SIZE 1e6f

typedef struct MxRigidBody {
    uint64_t id;
} MxRigidBody;

typedef struct MxRigidBodyDesc {
    MxCollisionShape shape; // with its place. A mesh is always static, and its vertices are shared, not copied
    bool is_static;         // nothing moves it but mx_rigid_body_set_position and _set_rotation
    float mass;             // spread evenly; 0: 1
    MxVec3 velocity;
    MxVec3 angular_velocity; // a world axis, whose length is in radians a second
    float friction;    // Coulomb's coefficient; two moving bodies use the geometric mean, a static one's is unused
    float restitution; // 0 to 1; a pair uses the greater
    float drag;        // the fractions of its velocity and of its spin that it loses in a second, less than 1
    float angular_drag;
    void *user;
} MxRigidBodyDesc;

// Adds a body. A null handle on failure.
MX_API MxRigidBody mx_rigid_body_create(MxRigidWorld *world, const MxRigidBodyDesc *desc);

// Removes a body and its joints. A null handle is allowed.
MX_API void mx_rigid_body_destroy(MxRigidWorld *world, MxRigidBody body);

// Whether the handle names a body that is in this world now.
MX_API bool mx_rigid_body_is_valid(const MxRigidWorld *world, MxRigidBody body);

// Its shape, where it is now: for drawing, for mx_collision_shape_ray_cast, or for mx_collider_set_shape.
MX_API MxCollisionShape mx_rigid_body_shape(const MxRigidWorld *world, MxRigidBody body);

// Its rotation and position, as an effect's World.
MX_API MxMatrix mx_rigid_body_matrix(const MxRigidWorld *world, MxRigidBody body);

MX_API MxVec3 mx_rigid_body_position(const MxRigidWorld *world, MxRigidBody body);
MX_API MxQuat mx_rigid_body_rotation(const MxRigidWorld *world, MxRigidBody body);
MX_API MxVec3 mx_rigid_body_velocity(const MxRigidWorld *world, MxRigidBody body);
MX_API MxVec3 mx_rigid_body_angular_velocity(const MxRigidWorld *world, MxRigidBody body);
MX_API void *mx_rigid_body_user(const MxRigidWorld *world, MxRigidBody body);

// Whether it is static, or has come to rest and is being left out of steps until something disturbs it.
MX_API bool mx_rigid_body_is_sleeping(const MxRigidWorld *world, MxRigidBody body);

MX_API bool mx_rigid_body_set_position(MxRigidWorld *world, MxRigidBody body, MxVec3 position);
MX_API bool mx_rigid_body_set_rotation(MxRigidWorld *world, MxRigidBody body, MxQuat rotation);

// The rest also fail for a static body.

MX_API bool mx_rigid_body_set_velocity(MxRigidWorld *world, MxRigidBody body, MxVec3 velocity);
MX_API bool mx_rigid_body_set_angular_velocity(MxRigidWorld *world, MxRigidBody body, MxVec3 angular_velocity);

// Add to the force at its centre, or the torque, that acts throughout the next step.
MX_API bool mx_rigid_body_add_force(MxRigidWorld *world, MxRigidBody body, MxVec3 force);
MX_API bool mx_rigid_body_add_torque(MxRigidWorld *world, MxRigidBody body, MxVec3 torque);

// A blow at its centre, which changes its velocity at once, by impulse / mass.
MX_API bool mx_rigid_body_apply_impulse(MxRigidWorld *world, MxRigidBody body, MxVec3 impulse);

// A blow at a point in the world, which also changes its spin. The two names are for one call.
MX_API bool mx_rigid_body_apply_impulse_at(MxRigidWorld *world, MxRigidBody body, MxVec3 impulse, MxVec3 point);
MX_API bool mx_rigid_body_add_impulse(MxRigidWorld *world, MxRigidBody body, MxVec3 impulse, MxVec3 point);

MX_END_DECLS

#endif
