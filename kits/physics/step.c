// One step of the world: forces, contacts, impacts, movement, turning and sleep.
#include <manx/core/error.h>
#include <manx/math/transform.h>

#include "state.h"

#include <assert.h>

#define REST_DISTANCE 0.02f // in radii: a body that stays this close to one place
#define REST_TIME 0.5f      // for this long falls asleep
#define ADRIFT_SPEED 1e-4f  // one that touches nothing must also be slower than this, and weightless
#define LEVEL_CHANGE 1e-4f  // a smaller change in a level fingerprint is rounding

static void begin_step(MxPhysicsWorld *world, Body *body, float elapsed) {
    body->pull = mxi_body_gravity(world, body);
    body->acceleration = keep_in_range(mx_vec3_add_scaled(body->pull, body->force, 1 / body->mass));
    body->flight = mxi_flight(body->decay, elapsed);
    MxVec3 walk = body->walk;
    if (body->is_grounded)
        walk = mx_vec3_add_scaled(walk, body->ground_normal, -mx_vec3_dot(walk, body->ground_normal));
    body->shift = mx_vec3_scale(walk, elapsed);
    body->force = body->walk = body->rewind = MX_VEC3_ZERO;
    body->is_touching = body->was_just_struck = false;
    body->neighbours = 0;
    body->struck_at = -1;
    if (body->is_ghost) return;

    MxVec3 reach = mx_vec3_splat(body->radius * (1 + SKIN));
    if (body->height > 0) {
        MxVec3 tip = mx_vec3_transform_quat((MxVec3){0, body->height / 2 - body->radius, 0}, body->rotation);
        reach = mx_vec3_add(reach, mx_vec3_max(tip, mx_vec3_negate(tip)));
    }
    MxVec3 start = body->position, end = mx_vec3_add(start, body_motion(body));
    MxBoundingBox path = {mx_vec3_subtract(mx_vec3_min(start, end), reach),
                          mx_vec3_add(mx_vec3_max(start, end), reach)};
    mxi_grid_add(&world->grid, path, body);
}

static bool has_lost_support(const MxPhysicsWorld *world, const Body *sleeper, bool level_changed) {
    return sleeper->neighbours < sleeper->rest_neighbours ||
           (level_changed && fabsf(mxi_level_fingerprint(world, sleeper) - sleeper->rest_level) > LEVEL_CHANGE);
}

static void meet_surroundings(MxPhysicsWorld *world, Body *body, bool level_changed) {
    if (body->is_sleeping && has_lost_support(world, body, level_changed)) mxi_body_wake(world, body);
    if (!body->is_sleeping) {
        body->is_grounded = false;
        mxi_find_level_contacts(world, body);
    }
    assert(world->touching_count < world->touching_capacity);
    if (body->is_touching) world->touching[world->touching_count++] = body;
}

static void turn(Body *body, MxVec3 pull, float elapsed) {
    float spin = mx_vec3_length(body->angular_velocity);
    if (spin > 0) {
        MxQuat change = mx_quat_create_from_axis_angle(mx_vec3_normalize_safe(body->angular_velocity), spin * elapsed);
        body->rotation = mx_quat_normalize_safe(mx_quat_concatenate(body->rotation, change));
    }
    if (body->is_upright) {
        MxVec3 up = mx_vec3_transform_quat(MX_VEC3_UP, body->rotation);
        MxQuat change = mx_quat_create_from_to(up, mx_vec3_normalize_or(mx_vec3_negate(pull), up));
        body->rotation = mx_quat_normalize_safe(mx_quat_concatenate(body->rotation, change));
    }
}

static bool is_still(const Body *body) {
    if (!mx_vec3_equals(body->angular_velocity, MX_VEC3_ZERO)) return false;
    if (body->is_touching) return mx_vec3_distance(body->position, body->rest_position) <= REST_DISTANCE * body->radius;
    return mx_vec3_equals(body->acceleration, MX_VEC3_ZERO) && mx_vec3_length(body->velocity) < ADRIFT_SPEED;
}

static void rest(MxPhysicsWorld *world, Body *body, float elapsed) {
    if (!is_still(body)) {
        body->rest_position = body->position;
        body->rest_time = 0;
        return;
    }
    body->rest_time += elapsed;
    if (body->rest_time < REST_TIME || body->rest_time == elapsed) return; // one long step proves nothing
    body->is_sleeping = true;
    body->velocity = MX_VEC3_ZERO;
    body->rest_level = mxi_level_fingerprint(world, body);
    body->rest_neighbours = body->neighbours;
    assert(world->awake_count > 0);
    world->awake_count--;
}

static void finish_step(MxPhysicsWorld *world, Body *body, float elapsed) {
    mxi_body_fly(world, body, elapsed);
    // Velocity Verlet: using the mean of the gravity at both ends is what keeps orbits closed.
    MxVec3 pull = mxi_body_gravity(world, body);
    body->velocity =
        keep_in_range(mx_vec3_add_scaled(body->velocity, mx_vec3_subtract(pull, body->pull), body->flight.gain / 2));
    turn(body, pull, elapsed);
    mxi_body_place_collider(world, body);
    rest(world, body, elapsed);
}

bool mx_physics_world_step(MxPhysicsWorld *world, float elapsed) {
    if (!MX_NOT_NULL(world)) return false;
    if (!(elapsed >= 0 && elapsed <= MX_PHYSICS_MAX_STEP)) {
        return mx_error_misuse("a time step must be a number of seconds from 0 to %d", (int)MX_PHYSICS_MAX_STEP);
    }
    bool level_changed = world->level && mx_collision_world_revision(world->level) != world->level_revision;
    if (elapsed == 0 || (world->awake_count == 0 && !level_changed && !world->has_lost_body)) return true;
    int slot_count = world->bodies.slot_count;

    mxi_grid_clear(&world->grid);
    for (int slot = 0; slot < slot_count; slot++) {
        Body *body = body_at(world, slot);
        if (body) begin_step(world, body, elapsed);
    }
    mxi_find_body_contacts(world);
    world->touching_count = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        Body *body = body_at(world, slot);
        if (body) meet_surroundings(world, body, level_changed);
    }
    mxi_solve_contacts(world, elapsed);
    mxi_resolve_impacts(world, elapsed);
    for (int slot = 0; slot < slot_count; slot++) {
        Body *body = body_at(world, slot);
        if (body && !body->is_sleeping) finish_step(world, body, elapsed);
    }

    world->has_lost_body = false;
    if (world->level) world->level_revision = mx_collision_world_revision(world->level);
    return true;
}
