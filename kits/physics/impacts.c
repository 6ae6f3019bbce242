// Bodies that meet part of the way through a step. Each bounce is applied as of its own moment, earliest first, so
// fast bodies do not pass through each other and the result depends little on the length of the step.
#include "state.h"

#define MAX_ROUNDS 8 // bounces of one body, or links in a chain of them, in one step

static MxVec3 motion_until(const Body *body, float time, float elapsed) {
    return mx_vec3_add_scaled(body->rewind, body_motion(body), time / elapsed);
}

static MxCollisionShape shape_at(const Body *body, float time, float elapsed) {
    MxCollisionShape shape = mxi_body_shape(body, 0);
    shape.position = keep_in_range(mx_vec3_add(shape.position, motion_until(body, time, elapsed)));
    return shape;
}

// Works out when the pair meets, after the last impact of either body.
static void predict(Pair *pair, float elapsed) {
    float from = mx_max(pair->a->struck_at, pair->b->struck_at);
    pair->impact_at = -1;
    if (from < 0 && pair->is_touching) return; // the solver has dealt with it
    from = mx_max(from, 0);
    float left = elapsed - from;
    MxVec3 motion = mx_vec3_scale(mx_vec3_subtract(body_motion(pair->a), body_motion(pair->b)), left / elapsed);
    MxHit hit;
    if (mx_collision_shape_sweep(shape_at(pair->a, from, elapsed), motion, shape_at(pair->b, from, elapsed), &hit)) {
        pair->impact_at = from + left * mx_min(hit.distance / mx_vec3_length(motion), 1);
        pair->normal = hit.normal;
    }
}

static MxVec3 velocity_at(const Body *body, float time) {
    return body->is_sleeping ? MX_VEC3_ZERO : mx_vec3_add_scaled(body->velocity, body->acceleration, time);
}

static bool gets_there(const MxPhysicsWorld *world, const Body *body, float time, float elapsed) {
    MxVec3 normal;
    return mxi_level_clearance(world, body, motion_until(body, time, elapsed), &normal) >= 1;
}

static void strike(MxPhysicsWorld *world, Body *body, MxVec3 change, float time, float elapsed) {
    if (body->is_sleeping) body->acceleration = MX_VEC3_ZERO; // whatever it was resting on still holds it up
    mxi_body_wake(world, body);
    body->velocity = keep_in_range(mx_vec3_add(body->velocity, change));
    body->rewind = mx_vec3_add_scaled(body->rewind, change, -body->flight.gain * time / elapsed);
    body->struck_at = time;
    body->was_just_struck = true;
}

static void bounce(MxPhysicsWorld *world, Pair *pair, float elapsed) {
    Body *a = pair->a, *b = pair->b;
    float time = pair->impact_at;
    MxVec3 relative = mx_vec3_subtract(velocity_at(a, time), velocity_at(b, time));
    float approach = -mx_vec3_dot(relative, pair->normal);
    if (approach <= 0 || !gets_there(world, a, time, elapsed) || !gets_there(world, b, time, elapsed)) return;
    float push = approach + mxi_rebound_speed(a, b, pair->normal, approach, elapsed);
    MxVec3 change = mxi_push_with_friction(relative, pair->normal, push, push * sqrtf(a->friction * b->friction));
    strike(world, a, mx_vec3_scale(change, b->mass / (a->mass + b->mass)), time, elapsed);
    strike(world, b, mx_vec3_scale(change, -a->mass / (a->mass + b->mass)), time, elapsed);
}

static void offer(Body *body, const Pair *pair) {
    if (!body->next_impact || pair->impact_at < body->next_impact->impact_at) body->next_impact = pair;
}

// Bounces each pair whose impact is the earliest for both bodies. False if there was none.
static bool bounce_earliest(MxPhysicsWorld *world, bool is_first_round, float elapsed) {
    Pair *pairs = world->pairs, *end = pairs + world->pair_count;
    bool any = false;
    for (Pair *pair = pairs; pair != end; pair++) {
        if (is_first_round || pair->a->was_just_struck || pair->b->was_just_struck) predict(pair, elapsed);
        if (pair->impact_at < 0) continue;
        offer(pair->a, pair);
        offer(pair->b, pair);
        any = true;
    }
    if (!any) return false;
    for (Pair *pair = pairs; pair != end; pair++) {
        pair->is_due = pair->a->next_impact == pair && pair->b->next_impact == pair;
        pair->a->was_just_struck = pair->b->was_just_struck = false;
    }
    for (Pair *pair = pairs; pair != end; pair++) {
        if (pair->impact_at < 0) continue;
        pair->a->next_impact = pair->b->next_impact = NULL;
        if (!pair->is_due) continue;
        bounce(world, pair, elapsed);
        pair->impact_at = -1;
    }
    return true;
}

void mxi_resolve_impacts(MxPhysicsWorld *world, float elapsed) {
    if (world->pair_count == 0) return;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!bounce_earliest(world, round == 0, elapsed)) return;
    }
}
