#include <manx/core/error.h>

#include "state.h"

#define EARTH_GRAVITY 9.8f

MxGravity mx_gravity_uniform(MxVec3 acceleration) {
    return (MxGravity){.type = MX_GRAVITY_TYPE_UNIFORM, .acceleration = acceleration};
}

MxGravity mx_gravity_point(MxVec3 center, float strength, float radius) {
    return (MxGravity){.type = MX_GRAVITY_TYPE_POINT, .center = center, .strength = strength, .radius = radius};
}

MxVec3 mx_gravity_at(MxGravity gravity, MxVec3 position) {
    if (gravity.type == MX_GRAVITY_TYPE_UNIFORM) return gravity.acceleration;
    if (gravity.type != MX_GRAVITY_TYPE_POINT) return (MxVec3){0, -EARTH_GRAVITY, 0};
    MxVec3 inward = mx_vec3_subtract(gravity.center, position);
    float distance_squared = mx_vec3_length_squared(inward), radius_squared = gravity.radius * gravity.radius;
    float falloff = radius_squared > 0 && distance_squared > radius_squared ? radius_squared / distance_squared : 1;
    return mx_vec3_scale(mx_vec3_normalize_safe(inward), gravity.strength * falloff);
}

bool mxi_gravity_check(MxGravity gravity) {
    switch (gravity.type) {
    case MX_GRAVITY_TYPE_DEFAULT: return true;
    case MX_GRAVITY_TYPE_UNIFORM: return mx_collision_check_vector(gravity.acceleration, "gravity");
    case MX_GRAVITY_TYPE_POINT:
        return mx_collision_check_vector(gravity.center, "gravity's centre") &&
               mx_collision_check_size(gravity.strength, "gravity's strength") &&
               mx_collision_check_size(gravity.radius, "gravity's radius");
    }
    return mx_error_misuse("%d is not a type of gravity", (int)gravity.type);
}

MxVec3 mxi_body_gravity(const MxPhysicsWorld *world, const Body *body) {
    return mx_gravity_at(body->gravity.type == MX_GRAVITY_TYPE_DEFAULT ? world->gravity : body->gravity,
                         body->position);
}
