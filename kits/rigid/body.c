#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/transform.h>

#include "state.h"

#define ODE_AXIS_Y 2

static bool check_fraction(float value, bool may_be_one, const char *what) {
    if (value >= 0 && (value < 1 || (value == 1 && may_be_one))) return true;
    return mx_error_misuse("a rigid body's %s must be at least 0 and %s 1", what, may_be_one ? "at most" : "less than");
}

static bool check_amount(float value, const char *what) {
    if (value >= MX_RIGID_MIN_SIZE && value <= MX_RIGID_MAX_SIZE) return true;
    return mx_error_misuse("a rigid body's %s must be from 0.001 to 1e6", what);
}

static bool check_dimensions(const MxCollisionShape *shape) {
    switch (shape->type) {
    case MX_COLLISION_SHAPE_TYPE_BOX:
        return check_amount(shape->size.x, "width") && check_amount(shape->size.y, "height") &&
               check_amount(shape->size.z, "depth");
    case MX_COLLISION_SHAPE_TYPE_MESH:
        return mx_collision_mesh_triangle_count(shape->mesh) > 0 ||
               mx_error_misuse("a rigid body's mesh must be at least one triangle");
    case MX_COLLISION_SHAPE_TYPE_CAPSULE:
        return check_amount(shape->radius, "radius") && check_amount(shape->height, "height");
    default: return check_amount(shape->radius, "radius");
    }
}

static bool check_desc(const MxRigidBodyDesc *desc) {
    return mx_collision_shape_validate(desc->shape) && check_dimensions(&desc->shape) &&
           (desc->mass == 0 || check_amount(desc->mass, "mass")) &&
           mx_collision_check_vector(desc->velocity, "a rigid body's velocity") &&
           mx_collision_check_vector(desc->angular_velocity, "a rigid body's angular velocity") &&
           mx_collision_check_size(desc->friction, "a rigid body's friction") &&
           check_fraction(desc->restitution, true, "restitution") && check_fraction(desc->drag, false, "drag") &&
           check_fraction(desc->angular_drag, false, "angular drag");
}

// Makes the body's geometry, and gives how `total` mass is spread through it.
static void make_geom(RigidBody *body, float total, dMass *mass) {
    const MxCollisionShape *shape = &body->shape;
    switch (shape->type) {
    case MX_COLLISION_SHAPE_TYPE_SPHERE:
        body->geom = dCreateSphere(NULL, shape->radius);
        dMassSetSphereTotal(mass, total, shape->radius);
        break;
    case MX_COLLISION_SHAPE_TYPE_CAPSULE:
        body->geom = dCreateCapsule(NULL, shape->radius, shape->height - 2 * shape->radius);
        dMassSetCapsuleTotal(mass, total, ODE_AXIS_Y, shape->radius, shape->height - 2 * shape->radius);
        break;
    case MX_COLLISION_SHAPE_TYPE_BOX:
        body->geom = dCreateBox(NULL, shape->size.x, shape->size.y, shape->size.z);
        dMassSetBoxTotal(mass, total, shape->size.x, shape->size.y, shape->size.z);
        break;
    case MX_COLLISION_SHAPE_TYPE_MESH: body->geom = mxi_rigid_surface_create(&body->surface, shape->mesh); break;
    }
}

// ODE's capsules lie along Z, and Manx's along Y.
static MxQuat geom_offset(const RigidBody *body) {
    bool is_capsule = body->shape.type == MX_COLLISION_SHAPE_TYPE_CAPSULE;
    return is_capsule ? mx_quat_create_from_axis_angle(MX_VEC3_RIGHT, MX_PI_OVER_2) : MX_QUAT_IDENTITY;
}

static void place(RigidBody *body, MxVec3 position, MxQuat rotation) {
    MxQuat q = mx_quat_normalize_safe(rotation);
    body->shape.position = position;
    body->shape.rotation = q;
    if (body->body) {
        dBodySetPosition(body->body, position.x, position.y, position.z);
        dBodySetQuaternion(body->body, (dQuaternion){q.w, q.x, q.y, q.z});
    } else {
        q = mx_quat_concatenate(geom_offset(body), q);
        dGeomSetPosition(body->geom, position.x, position.y, position.z);
        dGeomSetQuaternion(body->geom, (dQuaternion){q.w, q.x, q.y, q.z});
    }
}

static void set_velocities(dBodyID body, MxVec3 velocity, MxVec3 spin) {
    velocity = mx_vec3_clamp_length(velocity, MAX_SPEED);
    spin = mx_vec3_clamp_length(spin, MAX_SPIN);
    dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
    dBodySetAngularVel(body, spin.x, spin.y, spin.z);
}

void mxi_rigid_body_limit(dBodyID body) {
    MxVec3 velocity = vec3_from_ode(dBodyGetLinearVel(body)), spin = vec3_from_ode(dBodyGetAngularVel(body));
    if (mx_vec3_length(velocity) > MAX_SPEED || mx_vec3_length(spin) > MAX_SPIN) set_velocities(body, velocity, spin);
}

static void make_movable(MxRigidWorld *world, RigidBody *body, const dMass *mass, const MxRigidBodyDesc *desc) {
    body->body = dBodyCreate(world->dynamics);
    dBodySetMass(body->body, mass);
    dBodySetLinearDampingThreshold(body->body, 0);
    dBodySetAngularDampingThreshold(body->body, 0);
    dGeomSetBody(body->geom, body->body);
    if (body->shape.type == MX_COLLISION_SHAPE_TYPE_CAPSULE) {
        MxQuat q = geom_offset(body);
        dGeomSetOffsetQuaternion(body->geom, (dQuaternion){q.w, q.x, q.y, q.z});
    }
    set_velocities(body->body, desc->velocity, desc->angular_velocity);
}

MxRigidBody mx_rigid_body_create(MxRigidWorld *world, const MxRigidBodyDesc *desc) {
    if (!MX_NOT_NULL(world)) return (MxRigidBody){0};
    static const MxRigidBodyDesc no_shape = {0};
    if (!desc) desc = &no_shape;
    if (!check_desc(desc) || !MX_ARRAY_RESERVE(world->extents, world->extent_capacity, world->bodies.count + 1)) {
        return (MxRigidBody){0};
    }
    MxRigidBody handle;
    RigidBody *body = mx_pool_add(&world->bodies, &handle.id);
    if (!body) return (MxRigidBody){0};
    *body = (RigidBody){.shape = desc->shape,
                        .friction = desc->friction,
                        .restitution = desc->restitution,
                        .drag = desc->drag,
                        .angular_drag = desc->angular_drag,
                        .user = desc->user};
    bool is_mesh = desc->shape.type == MX_COLLISION_SHAPE_TYPE_MESH;
    dMass mass;
    make_geom(body, desc->mass > 0 ? desc->mass : 1, &mass);
    if (!body->geom) {
        mx_pool_remove(&world->bodies, handle.id);
        return (MxRigidBody){0};
    }
    body->shape.mesh = is_mesh ? mx_collision_mesh_retain(desc->shape.mesh) : NULL;
    world->extents[world->bodies.count - 1].slot = mx_pool_index(handle.id);
    if (!desc->is_static && !is_mesh) make_movable(world, body, &mass, desc);
    place(body, desc->shape.position, desc->shape.rotation);
    return handle;
}

RigidBody *mxi_rigid_body_find(const MxRigidWorld *world, MxRigidBody handle) {
    RigidBody *body = world ? mx_pool_get(&world->bodies, handle.id) : NULL;
    if (!body)
        mx_error_misuse("%s", world ? "the rigid body has been destroyed, or is not in this world"
                                    : "the rigid world is NULL");
    return body;
}

void mxi_rigid_body_release(RigidBody *body) {
    dGeomDestroy(body->geom);
    if (body->body) dBodyDestroy(body->body);
    mxi_rigid_surface_free(&body->surface);
    mx_collision_mesh_destroy(body->shape.mesh);
}

void mx_rigid_body_destroy(MxRigidWorld *world, MxRigidBody body) {
    RigidBody *found = body.id ? mxi_rigid_body_find(world, body) : NULL;
    if (!found) return;
    for (int slot = 0; slot < world->joints.slot_count; slot++) {
        MxRigidJoint handle;
        const RigidJoint *joint = mx_pool_at(&world->joints, slot, &handle.id);
        if (joint && (joint->body.id == body.id || joint->other.id == body.id)) mx_rigid_joint_destroy(world, handle);
    }
    mxi_rigid_body_release(found);
    mx_pool_remove(&world->bodies, body.id);
    for (int i = 0; i < world->bodies.count; i++) {
        if (world->extents[i].slot == mx_pool_index(body.id)) world->extents[i] = world->extents[world->bodies.count];
    }
    mxi_rigid_world_wake_all(world); // ODE does not keep track of what was resting on it
}

bool mx_rigid_body_is_valid(const MxRigidWorld *world, MxRigidBody body) {
    return MX_NOT_NULL(world) && mx_pool_get(&world->bodies, body.id) != NULL;
}

MxCollisionShape mx_rigid_body_shape(const MxRigidWorld *world, MxRigidBody body) {
    const RigidBody *found = mxi_rigid_body_find(world, body);
    if (!found) return (MxCollisionShape){0};
    MxCollisionShape shape = found->shape;
    if (found->body) {
        const dReal *q = dBodyGetQuaternion(found->body);
        shape.position = vec3_from_ode(dBodyGetPosition(found->body));
        shape.rotation = mx_quat_from_vec3(vec3_from_ode(q + 1), (float)q[0]);
    }
    return shape;
}

MxMatrix mx_rigid_body_matrix(const MxRigidWorld *world, MxRigidBody body) {
    if (!mxi_rigid_body_find(world, body)) return (MxMatrix){0};
    MxCollisionShape shape = mx_rigid_body_shape(world, body);
    return mx_matrix_multiply(mx_matrix_create_from_quat(shape.rotation), mx_matrix_create_translation(shape.position));
}

MxVec3 mx_rigid_body_position(const MxRigidWorld *world, MxRigidBody body) {
    return mx_rigid_body_shape(world, body).position;
}

MxQuat mx_rigid_body_rotation(const MxRigidWorld *world, MxRigidBody body) {
    return mx_rigid_body_shape(world, body).rotation;
}

MxVec3 mx_rigid_body_velocity(const MxRigidWorld *world, MxRigidBody body) {
    const RigidBody *found = mxi_rigid_body_find(world, body);
    return found && found->body ? vec3_from_ode(dBodyGetLinearVel(found->body)) : MX_VEC3_ZERO;
}

MxVec3 mx_rigid_body_angular_velocity(const MxRigidWorld *world, MxRigidBody body) {
    const RigidBody *found = mxi_rigid_body_find(world, body);
    return found && found->body ? vec3_from_ode(dBodyGetAngularVel(found->body)) : MX_VEC3_ZERO;
}

void *mx_rigid_body_user(const MxRigidWorld *world, MxRigidBody body) {
    const RigidBody *found = mxi_rigid_body_find(world, body);
    return found ? found->user : NULL;
}

bool mx_rigid_body_is_sleeping(const MxRigidWorld *world, MxRigidBody body) {
    const RigidBody *found = mxi_rigid_body_find(world, body);
    return found && !(found->body && dBodyIsEnabled(found->body));
}

static bool move(MxRigidWorld *world, MxRigidBody body, MxVec3 position, MxQuat rotation) {
    RigidBody *found = mxi_rigid_body_find(world, body);
    if (!found || !mx_collision_check_vector(position, "a rigid body's position")) return false;
    if (!mx_collision_check_rotation(rotation, "a rigid body's rotation")) return false;
    place(found, position, rotation);
    mxi_rigid_world_wake_all(world);
    return true;
}

bool mx_rigid_body_set_position(MxRigidWorld *world, MxRigidBody body, MxVec3 position) {
    return move(world, body, position, mx_rigid_body_rotation(world, body));
}

bool mx_rigid_body_set_rotation(MxRigidWorld *world, MxRigidBody body, MxQuat rotation) {
    return move(world, body, mx_rigid_body_position(world, body), rotation);
}

// Checks a vector, then finds a body that can move and wakes it.
static RigidBody *disturb(MxRigidWorld *world, MxRigidBody handle, MxVec3 value, const char *what) {
    RigidBody *body = mx_collision_check_vector(value, what) ? mxi_rigid_body_find(world, handle) : NULL;
    if (!body) return NULL;
    if (!body->body) {
        mx_error_misuse("a static rigid body cannot be given %s", what);
        return NULL;
    }
    dBodyEnable(body->body);
    return body;
}

bool mx_rigid_body_set_velocity(MxRigidWorld *world, MxRigidBody body, MxVec3 velocity) {
    RigidBody *found = disturb(world, body, velocity, "a velocity");
    if (found) set_velocities(found->body, velocity, mx_rigid_body_angular_velocity(world, body));
    return found != NULL;
}

bool mx_rigid_body_set_angular_velocity(MxRigidWorld *world, MxRigidBody body, MxVec3 angular_velocity) {
    RigidBody *found = disturb(world, body, angular_velocity, "an angular velocity");
    if (found) set_velocities(found->body, mx_rigid_body_velocity(world, body), angular_velocity);
    return found != NULL;
}

bool mx_rigid_body_add_force(MxRigidWorld *world, MxRigidBody body, MxVec3 force) {
    RigidBody *found = disturb(world, body, force, "a force");
    if (found) found->force = mx_vec3_add(found->force, force);
    return found != NULL;
}

bool mx_rigid_body_add_torque(MxRigidWorld *world, MxRigidBody body, MxVec3 torque) {
    RigidBody *found = disturb(world, body, torque, "a torque");
    if (found) found->torque = mx_vec3_add(found->torque, torque);
    return found != NULL;
}

bool mx_rigid_body_apply_impulse(MxRigidWorld *world, MxRigidBody body, MxVec3 impulse) {
    return mx_rigid_body_apply_impulse_at(world, body, impulse, mx_rigid_body_position(world, body));
}

bool mx_rigid_body_apply_impulse_at(MxRigidWorld *world, MxRigidBody body, MxVec3 impulse, MxVec3 point) {
    if (!mx_collision_check_vector(point, "an impulse's point")) return false;
    RigidBody *found = disturb(world, body, impulse, "an impulse");
    if (!found) return false;
    dMass mass;
    dBodyGetMass(found->body, &mass);
    // Every shape's inertia is diagonal in its own frame.
    MxVec3 inertia = {(float)mass.I[0], (float)mass.I[5], (float)mass.I[10]};
    MxCollisionShape shape = mx_rigid_body_shape(world, body);
    MxVec3 twist = mx_vec3_cross(mx_vec3_subtract(point, shape.position), impulse);
    twist = mx_vec3_divide(mx_vec3_transform_quat(twist, mx_quat_conjugate(shape.rotation)), inertia);
    set_velocities(
        found->body, mx_vec3_add_scaled(mx_rigid_body_velocity(world, body), impulse, 1 / (float)mass.mass),
        mx_vec3_add(mx_rigid_body_angular_velocity(world, body), mx_vec3_transform_quat(twist, shape.rotation)));
    return true;
}

bool mx_rigid_body_add_impulse(MxRigidWorld *world, MxRigidBody body, MxVec3 impulse, MxVec3 point) {
    return mx_rigid_body_apply_impulse_at(world, body, impulse, point);
}
