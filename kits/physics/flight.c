// One body's path through a step, and its bounces off the level.
#include "state.h"

#include <manx/math/portable.h>

#define MAX_BOUNCES 6
#define SERIES_LIMIT 1e-4 // below this decay the closed forms lose their digits to cancellation
#define LEAST_CLOSING 1e-6f

Flight mxi_flight(float decay, float time) {
    double t = time, x = decay * t;
    if (x < SERIES_LIMIT) return (Flight){(float)(1 - x), (float)(t * (1 - x / 2)), (float)(t * t * (0.5 - x / 6))};
    double lost = -mx_math_expm1_double(-x), gain = lost / decay;
    return (Flight){(float)(1 - lost), (float)gain, (float)((t - gain) / decay)};
}

// Sweeping a slightly thinner shape, then backing off, lets a body slide over the seams in a surface.
float mxi_level_clearance(const MxPhysicsWorld *world, const Body *body, MxVec3 motion, MxVec3 *normal) {
    MxCollisionFilter filter;
    MxHit hit;
    float skin = SKIN * body->radius;
    if (!mxi_level_filter(world, body, &filter)) return 1;
    if (!mx_collision_world_sweep(world->level, mxi_body_shape(body, -skin), motion, &filter, &hit)) return 1;
    *normal = hit.normal;
    float closing = mx_max(-mx_vec3_dot(mx_vec3_normalize_safe(motion), hit.normal), LEAST_CLOSING);
    float distance = hit.distance - skin / closing;
    return distance > 0 ? mx_min(distance / mx_vec3_length(motion), nextafterf(1, 0)) : 0;
}

// When the body has come `depth` closer to a plane. The sweep was straight, but the path is a parabola.
static float time_to_plane(const Body *body, MxVec3 normal, float depth, float otherwise) {
    float speed = -mx_vec3_dot(body->velocity, normal), gain = -mx_vec3_dot(body->acceleration, normal);
    float root = sqrtf(mx_max(speed * speed + 2 * gain * mx_max(depth, 0), 0));
    if (speed > 0) return 2 * depth / (speed + root);
    return gain > 0 ? (root - speed) / gain : otherwise;
}

static MxVec3 without_part_into(MxVec3 v, MxVec3 normal) {
    return mx_vec3_add_scaled(v, normal, -mx_min(mx_vec3_dot(v, normal), 0));
}

static void meet_level(Body *body, MxVec3 normal, float time_left, float elapsed) {
    float approach = mx_max(-mx_vec3_dot(body->velocity, normal), 0);
    float rebound = mxi_rebound_speed(body, NULL, normal, approach, elapsed), push = approach + rebound;
    MxVec3 change = mxi_push_with_friction(body->velocity, normal, push, push * body->friction);
    body->velocity = mx_vec3_add(body->velocity, change);
    float weight = -mx_vec3_dot(body->acceleration, normal);
    if (rebound > 0 || weight <= 0 || time_left <= 0) return;
    // It stays on the surface for the rest of the step, sliding against friction.
    mxi_body_support(body, normal);
    MxVec3 to_stop = mx_vec3_add(body->acceleration, keep_in_range(mx_vec3_divide_scalar(body->velocity, time_left)));
    body->acceleration =
        mx_vec3_add(body->acceleration, mxi_push_with_friction(to_stop, normal, weight, weight * body->friction));
}

void mxi_body_fly(const MxPhysicsWorld *world, Body *body, float elapsed) {
    MxVec3 extra = mx_vec3_add(body->shift, body->rewind), normal;
    Flight flight = body->flight;
    float time_left = elapsed;
    for (int bounce = 0; bounce < MAX_BOUNCES; bounce++) {
        MxVec3 carried = flight_motion(flight, body->velocity, body->acceleration);
        MxVec3 motion = keep_in_range(mx_vec3_add(carried, extra));
        float made = mxi_level_clearance(world, body, motion, &normal);
        body->position = keep_in_range(mx_vec3_add_scaled(body->position, motion, made));
        if (made >= 1) {
            body->velocity = flight_velocity(flight, body->velocity, body->acceleration);
            return;
        }
        float time = time_to_plane(body, normal, -made * mx_vec3_dot(carried, normal), made * time_left);
        time = mx_clamp(time, 0, time_left);
        flight = mxi_flight(body->decay, time);
        // Where the parabola meets the plane is a little way along it from where the sweep did.
        MxVec3 behind = mx_vec3_add_scaled(flight_motion(flight, body->velocity, body->acceleration), carried, -made);
        behind = mx_vec3_add_scaled(behind, normal, -mx_vec3_dot(behind, normal));
        extra = without_part_into(mx_vec3_add_scaled(behind, extra, 1 - made), normal);
        body->velocity = flight_velocity(flight, body->velocity, body->acceleration);
        time_left -= time;
        meet_level(body, normal, time_left, elapsed);
        flight = mxi_flight(body->decay, time_left);
    }
}
