// Draws a new particle's lot. Each random number is taken in a statement of its own, since C leaves the order of
// arguments and initialisers to the compiler.
#include "system.h"

#include <manx/math.h>

static float pick(Range range, MxRandom *random) {
    return range.min < range.max ? mx_random_float(random, range.min, range.max) : range.min;
}

int mxi_particle_pick_whole(Range range, MxRandom *random) {
    return mx_random_int(random, (int)range.min, (int)range.max + 1);
}

// Evenly from the fan or the cone about `axis`.
static MxVec3 pick_direction(const Emitter *emitter, MxVec3 axis, MxRandom *random) {
    if (emitter->spread == 0) return axis;
    float spread = mx_to_radians(emitter->spread);
    if (emitter->space == SPACE_2D) {
        float angle = mx_random_float(random, -spread, spread), cosine = mx_math_cos(angle), sine = mx_math_sin(angle);
        return mx_vec3(axis.x * cosine - axis.y * sine, axis.x * sine + axis.y * cosine, 0);
    }
    float along = mx_random_float(random, mx_math_cos(spread), 1);
    float turn = mx_random_float(random, 0, MX_TWO_PI), across = sqrtf(mx_max(0, 1 - along * along));
    MxVec3 right = mx_vec3_normalize(mx_vec3_cross(axis, fabsf(axis.y) < 0.9f ? MX_VEC3_UP : MX_VEC3_RIGHT));
    MxVec3 direction = mx_vec3_add_scaled(mx_vec3_scale(axis, along), right, across * mx_math_cos(turn));
    return mx_vec3_add_scaled(direction, mx_vec3_cross(axis, right), across * mx_math_sin(turn));
}

static MxVec3 pick_in_box(MxVec3 size, MxRandom *random) {
    float x = pick((Range){-size.x / 2, size.x / 2}, random);
    float y = pick((Range){-size.y / 2, size.y / 2}, random);
    return mx_vec3(x, y, pick((Range){-size.z / 2, size.z / 2}, random));
}

MxParticleSource mxi_particle_source_for(const Emitter *emitter, MxParticleSource source) {
    if (emitter->space == SPACE_2D) source.position.z = source.direction.z = source.velocity.z = 0;
    source.direction = mx_vec3_normalize_or(source.direction, emitter->direction);
    if (mx_color_packed_value(source.color) == 0) source.color = MX_COLOR_WHITE;
    if (source.scale == 0) source.scale = 1;
    return source;
}

static int16_t to_short(float value) {
    return (int16_t)(mx_clamp(value, -1, 1) * INT16_MAX);
}

Birth mxi_particle_birth(const Emitter *emitter, const MxParticleSource *source, float now, float age,
                         MxRandom *random) {
    MxVec3 axis = source->direction, direction = pick_direction(emitter, axis, random);
    MxVec3 offset = pick_in_box(emitter->box, random);
    offset = mx_vec3_add_scaled(offset, direction, pick(emitter->radius, random));
    Birth birth = {.normal = {to_short(axis.x), to_short(axis.y), to_short(axis.z)}, .tint = source->color};
    birth.position =
        mx_vec3_add_scaled(mx_vec3_add_scaled(source->position, source->velocity, -age), offset, source->scale);
    birth.velocity = mx_vec3_add_scaled(mx_vec3_scale(source->velocity, emitter->inherit), direction,
                                        pick(emitter->speed, random) * source->scale);
    birth.time = now - age + pick(emitter->delay, random);
    birth.life = source->life > 0 ? source->life : pick(emitter->life, random);
    birth.size = pick(emitter->size, random) * source->scale;
    birth.rotation = mx_to_radians(pick(emitter->rotation, random));
    birth.spin = mx_to_radians(pick(emitter->spin, random));
    birth.tile = (float)mxi_particle_pick_whole(emitter->tile, random);
    return birth;
}
