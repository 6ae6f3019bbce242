#include <manx/core/error.h>
#include <manx/math/portable.h>
#include <manx/math/transform.h>

#include "state.h"

#include <float.h>

#define DEFAULT_MASS 1.0f
#define DEFAULT_RADIUS 0.5f
#define LEAST_MASS 1e-9f
#define MAX_BODIES 10000000

MxCollisionShape mxi_body_shape(const Body *body, float margin) {
    float radius = body->radius + margin;
    return (MxCollisionShape){.type =
                                  body->height > 0 ? MX_COLLISION_SHAPE_TYPE_CAPSULE : MX_COLLISION_SHAPE_TYPE_SPHERE,
                              .position = body->position,
                              .rotation = body->rotation,
                              .radius = radius,
                              .height = body->height > 0 ? mx_max(body->height + 2 * margin, 2 * radius) : 0};
}

void mxi_body_wake(MxPhysicsWorld *world, Body *body) {
    world->awake_count += body->is_sleeping;
    body->is_sleeping = false;
    body->rest_time = 0;
}

void mxi_body_place_collider(const MxPhysicsWorld *world, const Body *body) {
    if (body->collider.id) mx_collider_set_shape(world->level, body->collider, mxi_body_shape(body, 0));
}

static bool check_mass(float mass) {
    return mx_collision_check_size(mass, "a body's mass") &&
           (mass >= LEAST_MASS || mx_error_misuse("a body's mass must be at least 1e-9"));
}

static bool check_drag(float drag) {
    return (drag >= 0 && drag < 1) || mx_error_misuse("a body's drag must be at least 0 and less than 1");
}

static bool check_number(float value, const char *what) {
    return fabsf(value) <= MX_COLLISION_MAX_COORDINATE || mx_error_misuse("%s must be finite and within 1e9", what);
}

static bool check_body(const Body *body) {
    return mx_collision_check_vector(body->position, "a body's position") &&
           mx_collision_check_vector(body->velocity, "a body's velocity") &&
           mx_collision_check_size(body->radius, "a body's radius") &&
           mx_collision_check_size(body->height, "a body's height") &&
           mx_collision_check_size(body->friction, "a body's friction") &&
           mx_collision_check_rotation(body->rotation, "a body's rotation") && check_mass(body->mass) &&
           check_drag(body->drag) && mxi_gravity_check(body->gravity) &&
           (body->height == 0 || body->height >= 2 * body->radius ||
            mx_error_misuse("a body's height must be 0 or at least twice its radius")) &&
           ((body->restitution >= 0 && body->restitution <= 1) ||
            mx_error_misuse("a body's restitution must be from 0 to 1"));
}

static int grown(int limit, int needed) {
    return needed <= limit ? limit : mx_max_int(2 * limit, needed);
}

// Steps never allocate, so each new body brings the room that they need for it.
static bool reserve_for(MxPhysicsWorld *world, int count) {
    if (count > MAX_BODIES) return mx_error_set("a physics world holds at most %d bodies", MAX_BODIES);
    return mxi_world_reserve(world, (Capacities){count, grown(world->pair_limit, PAIRS_PER_BODY * count),
                                                 grown(world->contact_limit, CONTACTS_PER_BODY * count)});
}

MxBody mx_body_create(MxPhysicsWorld *world, const MxBodyDesc *desc) {
    if (!MX_NOT_NULL(world)) return (MxBody){0};
    static const MxBodyDesc defaults = {0};
    if (!desc) desc = &defaults;
    Body body = {.position = desc->position,
                 .velocity = desc->velocity,
                 .rotation = desc->rotation,
                 .mass = desc->mass == 0 ? DEFAULT_MASS : desc->mass,
                 .radius = desc->radius == 0 ? DEFAULT_RADIUS : desc->radius,
                 .height = desc->height,
                 .drag = desc->drag,
                 .restitution = desc->restitution,
                 .friction = desc->friction,
                 .mask = (desc->mask ? desc->mask : MX_COLLISION_LAYER_ALL) & ~world->body_layers,
                 .gravity = desc->gravity,
                 .user = desc->user,
                 .is_upright = desc->is_upright,
                 .is_ghost = desc->is_ghost,
                 .rest_position = desc->position};
    if (!check_body(&body) || !reserve_for(world, world->bodies.count + 1)) return (MxBody){0};
    body.rotation = mx_quat_normalize_safe(body.rotation);
    body.decay = -mx_math_log1p(-body.drag);
    if (world->body_layers && !body.is_ghost) {
        body.collider = mx_collider_create(
            world->level, &(MxColliderDesc){mxi_body_shape(&body, 0), world->body_layers, .user = body.user});
        if (!body.collider.id) return (MxBody){0};
    }
    MxBody handle;
    Body *added = mx_pool_add(&world->bodies, &handle.id);
    if (!added) {
        mx_collider_destroy(world->level, body.collider);
        return (MxBody){0};
    }
    *added = body;
    world->awake_count++;
    return handle;
}

static Body *find(const MxPhysicsWorld *world, MxBody handle) {
    Body *body = world ? mx_pool_get(&world->bodies, handle.id) : NULL;
    if (!body)
        mx_error_misuse("%s",
                        world ? "the body has been destroyed, or is not in this world" : "the physics world is NULL");
    return body;
}

// For getters: a stale handle reads as a zeroed body.
static const Body *read_body(const MxPhysicsWorld *world, MxBody handle) {
    static const Body none = {0};
    const Body *body = find(world, handle);
    return body ? body : &none;
}

// For changes whose values have been checked: finds the body and wakes it.
static Body *disturb(MxPhysicsWorld *world, MxBody handle) {
    Body *body = find(world, handle);
    if (body) mxi_body_wake(world, body);
    return body;
}

void mx_body_destroy(MxPhysicsWorld *world, MxBody body) {
    const Body *found = body.id ? find(world, body) : NULL;
    if (!found) return;
    world->awake_count -= !found->is_sleeping;
    world->has_lost_body = true;
    mx_collider_destroy(world->level, found->collider);
    mx_pool_remove(&world->bodies, body.id);
}

bool mx_body_is_valid(const MxPhysicsWorld *world, MxBody body) {
    return MX_NOT_NULL(world) && mx_pool_get(&world->bodies, body.id) != NULL;
}

MxVec3 mx_body_position(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->position;
}

MxVec3 mx_body_velocity(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->velocity;
}

MxQuat mx_body_rotation(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->rotation;
}

MxVec3 mx_body_angular_velocity(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->angular_velocity;
}

float mx_body_mass(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->mass;
}

float mx_body_drag(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->drag;
}

void *mx_body_user(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->user;
}

MxCollider mx_body_collider(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->collider;
}

bool mx_body_is_grounded(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->is_grounded;
}

bool mx_body_is_sleeping(const MxPhysicsWorld *world, MxBody body) {
    return read_body(world, body)->is_sleeping;
}

static MxVec3 own_axis(const MxPhysicsWorld *world, MxBody body, MxVec3 axis) {
    const Body *found = find(world, body);
    return found ? mx_vec3_transform_quat(axis, found->rotation) : MX_VEC3_ZERO;
}

MxVec3 mx_body_forward(const MxPhysicsWorld *world, MxBody body) {
    return own_axis(world, body, MX_VEC3_FORWARD);
}

MxVec3 mx_body_right(const MxPhysicsWorld *world, MxBody body) {
    return own_axis(world, body, MX_VEC3_RIGHT);
}

MxVec3 mx_body_up(const MxPhysicsWorld *world, MxBody body) {
    return own_axis(world, body, MX_VEC3_UP);
}

MxCollisionShape mx_body_shape(const MxPhysicsWorld *world, MxBody body) {
    return mxi_body_shape(read_body(world, body), 0);
}

MxMatrix mx_body_matrix(const MxPhysicsWorld *world, MxBody body) {
    const Body *found = find(world, body);
    if (!found) return (MxMatrix){0};
    return mx_matrix_multiply(mx_matrix_create_from_quat(found->rotation),
                              mx_matrix_create_translation(found->position));
}

bool mx_body_set_position(MxPhysicsWorld *world, MxBody body, MxVec3 position) {
    Body *found = mx_collision_check_vector(position, "a body's position") ? disturb(world, body) : NULL;
    if (!found) return false;
    found->position = position;
    found->is_grounded = false;
    mxi_body_place_collider(world, found);
    return true;
}

bool mx_body_set_velocity(MxPhysicsWorld *world, MxBody body, MxVec3 velocity) {
    Body *found = mx_collision_check_vector(velocity, "a body's velocity") ? disturb(world, body) : NULL;
    if (found) found->velocity = velocity;
    return found != NULL;
}

bool mx_body_set_rotation(MxPhysicsWorld *world, MxBody body, MxQuat rotation) {
    Body *found = mx_collision_check_rotation(rotation, "a body's rotation") ? disturb(world, body) : NULL;
    if (!found) return false;
    found->rotation = mx_quat_normalize_safe(rotation);
    mxi_body_place_collider(world, found);
    return true;
}

bool mx_body_set_angular_velocity(MxPhysicsWorld *world, MxBody body, MxVec3 angular_velocity) {
    Body *found =
        mx_collision_check_vector(angular_velocity, "a body's angular velocity") ? disturb(world, body) : NULL;
    if (found) found->angular_velocity = angular_velocity;
    return found != NULL;
}

bool mx_body_set_mass(MxPhysicsWorld *world, MxBody body, float mass) {
    Body *found = check_mass(mass) ? disturb(world, body) : NULL;
    if (found) found->mass = mass;
    return found != NULL;
}

bool mx_body_set_drag(MxPhysicsWorld *world, MxBody body, float drag) {
    Body *found = check_drag(drag) ? disturb(world, body) : NULL;
    if (!found) return false;
    found->drag = drag;
    found->decay = -mx_math_log1p(-drag);
    return true;
}

bool mx_body_set_gravity(MxPhysicsWorld *world, MxBody body, MxGravity gravity) {
    Body *found = mxi_gravity_check(gravity) ? disturb(world, body) : NULL;
    if (found) found->gravity = gravity;
    return found != NULL;
}

bool mx_body_add_force(MxPhysicsWorld *world, MxBody body, MxVec3 force) {
    Body *found = mx_collision_check_vector(force, "a force") ? disturb(world, body) : NULL;
    if (found) found->force = mx_vec3_add(found->force, force);
    return found != NULL;
}

bool mx_body_add_local_force(MxPhysicsWorld *world, MxBody body, MxVec3 force) {
    return mx_body_add_force(world, body, own_axis(world, body, force));
}

bool mx_body_apply_impulse(MxPhysicsWorld *world, MxBody body, MxVec3 impulse) {
    Body *found = mx_collision_check_vector(impulse, "an impulse") ? disturb(world, body) : NULL;
    if (found) found->velocity = keep_in_range(mx_vec3_add_scaled(found->velocity, impulse, 1 / found->mass));
    return found != NULL;
}

bool mx_body_add_impulse(MxPhysicsWorld *world, MxBody body, MxVec3 impulse) {
    return mx_body_apply_impulse(world, body, impulse);
}

// The moments of inertia about its own axes, of a solid cylinder along Y with half a ball on each end.
static MxVec3 inertia_of(const Body *body) {
    float radius = body->radius, square = radius * radius, length = mx_max(body->height - 2 * radius, 0);
    float cylinder = body->mass * (length / (length + radius * 4 / 3)), ball = body->mass - cylinder;
    float along = (cylinder / 2 + ball * 2 / 5) * square;
    float across = cylinder * (square / 4 + length * length / 12) +
                   ball * (square * 2 / 5 + radius * length * 3 / 8 + length * length / 4);
    return mx_vec3_max(mx_vec3(across, along, across), mx_vec3_splat(FLT_MIN));
}

bool mx_body_apply_impulse_at(MxPhysicsWorld *world, MxBody body, MxVec3 impulse, MxVec3 point) {
    if (!mx_collision_check_vector(point, "an impulse's point") || !mx_body_apply_impulse(world, body, impulse))
        return false;
    Body *found = find(world, body);
    MxVec3 twist = mx_vec3_cross(mx_vec3_subtract(point, found->position), impulse);
    twist = mx_vec3_transform_quat(twist, mx_quat_conjugate(found->rotation));
    MxVec3 spin = mx_vec3_transform_quat(keep_in_range(mx_vec3_divide(twist, inertia_of(found))), found->rotation);
    found->angular_velocity = keep_in_range(mx_vec3_add(found->angular_velocity, spin));
    return true;
}

static bool walk_along(MxPhysicsWorld *world, MxBody body, MxVec3 axis, float speed) {
    // Games pass their input straight in, and standing still must not keep a body awake.
    if (speed == 0) return find(world, body) != NULL;
    Body *found = check_number(speed, "a walking speed") ? disturb(world, body) : NULL;
    if (found) found->walk = keep_in_range(mx_vec3_add_scaled(found->walk, own_axis(world, body, axis), speed));
    return found != NULL;
}

bool mx_body_walk(MxPhysicsWorld *world, MxBody body, float speed) {
    return walk_along(world, body, MX_VEC3_FORWARD, speed);
}

bool mx_body_strafe(MxPhysicsWorld *world, MxBody body, float speed) {
    return walk_along(world, body, MX_VEC3_RIGHT, speed);
}

bool mx_body_jump(MxPhysicsWorld *world, MxBody body, float speed) {
    if (!mx_collision_check_size(speed, "a jump's speed") || !mx_body_is_grounded(world, body)) return false;
    Body *found = disturb(world, body);
    found->velocity = keep_in_range(mx_vec3_add_scaled(found->velocity, mx_body_up(world, body), speed));
    found->is_grounded = false;
    return true;
}

static bool turn(MxPhysicsWorld *world, MxBody body, MxVec3 axis, bool is_own_axis, float radians) {
    const Body *found = check_number(radians, "an angle") ? find(world, body) : NULL;
    if (!found || radians == 0) return found != NULL;
    MxQuat change = mx_quat_create_from_axis_angle(axis, radians);
    return mx_body_set_rotation(world, body,
                                is_own_axis ? mx_quat_concatenate(change, found->rotation)
                                            : mx_quat_concatenate(found->rotation, change));
}

bool mx_body_pitch(MxPhysicsWorld *world, MxBody body, float radians) {
    return turn(world, body, MX_VEC3_RIGHT, true, radians);
}

bool mx_body_yaw(MxPhysicsWorld *world, MxBody body, float radians) {
    return turn(world, body, MX_VEC3_UP, true, radians);
}

bool mx_body_roll(MxPhysicsWorld *world, MxBody body, float radians) {
    return turn(world, body, MX_VEC3_BACKWARD, true, radians);
}

bool mx_body_yaw_world(MxPhysicsWorld *world, MxBody body, float radians) {
    return turn(world, body, MX_VEC3_UP, false, radians);
}
