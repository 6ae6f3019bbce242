#include "lighting.h"

#include <math.h>

static const float GLOW_LIFT = 0.7f, GLOW_RANGE = 7; // of the lamp that stands for a glowing floor
static const float SUN_DISTANCE = 60;
static const float BOUNCE = 0.07f;          // the share of a lamp's light that gets round corners and behind it
static const float FAINTEST_SHADOW = 0.01f; // of light that is worth a ray
static const float OCCLUSION_RANGE = 1.6f, OCCLUSION_DEPTH = 0.85f;
static const float BRIGHTEST = 3.2f; // light levels off toward this
static const float AIRBORNE_FACING = 0.6f;

// Around the normal, which is +Z.
static const MxVec3 OCCLUSION_RAYS[] = {{0.85f, 0.2f, 0.49f},  {-0.2f, 0.85f, 0.49f}, {-0.85f, -0.2f, 0.49f},
                                        {0.2f, -0.85f, 0.49f}, {0.4f, 0.4f, 0.82f},   {-0.4f, -0.4f, 0.82f}};

MxVec3 thing_bulb(const Thing *thing) {
    return point_on_body(thing->position, direction_vector((Direction)thing->facing), thing->bulb);
}

static bool add_lamp(Lighting *lighting, Lamp lamp) {
    if (mx_vec3_equals(lamp.color, MX_VEC3_ZERO)) return true;
    if (!MX_ARRAY_RESERVE(lighting->lamps, lighting->lamp_capacity, lighting->lamp_count + 1)) return false;
    lighting->lamps[lighting->lamp_count++] = lamp;
    return true;
}

bool lighting_init(Lighting *lighting, const Level *level, MxCollisionMesh *casters) {
    *lighting = (Lighting){.level = level, .casters = mx_collision_shape_mesh(casters)};
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        if (!add_lamp(lighting, (Lamp){thing_bulb(thing), thing->light, thing->range})) return false;
    }
    for (int i = 0; i < level->width * level->height; i++) {
        MxPoint cell = {i % level->width, i / level->width};
        const Area *area = level_area(level, cell);
        if (area &&
            !add_lamp(lighting, (Lamp){level_cell_center(cell, area->floor + GLOW_LIFT), area->glow, GLOW_RANGE})) {
            return false;
        }
    }
    return true;
}

void lighting_free(Lighting *lighting) {
    mx_free(lighting->lamps);
}

void lighting_focus(Lighting *lighting, MxPoint cell, float reach) {
    lighting->is_outdoors = !level_area(lighting->level, cell)->roof.count;
    lighting->near_count = 0;
    for (int i = 0; i < lighting->lamp_count; i++) {
        Lamp lamp = lighting->lamps[i];
        if (mx_vec3_distance(lamp.position, level_cell_center(cell, lamp.position.y)) > lamp.range + reach) continue;
        lighting->lamps[i] = lighting->lamps[lighting->near_count];
        lighting->lamps[lighting->near_count++] = lamp;
    }
}

static float openness(const Lighting *lighting, MxVec3 position, MxVec3 normal) {
    MxVec3 across = mx_vec3_normalize_or(mx_vec3_cross(normal, MX_VEC3_UP), MX_VEC3_RIGHT);
    MxVec3 along = mx_vec3_cross(normal, across);
    const int count = MX_COUNT_OF(OCCLUSION_RAYS);
    float blocked = 0;
    for (const MxVec3 *ray = OCCLUSION_RAYS; ray < OCCLUSION_RAYS + count; ray++) {
        MxVec3 direction = mx_vec3_add_scaled(mx_vec3_scale(normal, ray->z), across, ray->x);
        MxHit hit;
        if (mx_collision_shape_ray_cast(lighting->casters,
                                        mx_ray(position, mx_vec3_add_scaled(direction, along, ray->y)), OCCLUSION_RANGE,
                                        &hit)) {
            blocked += 1 - hit.distance / OCCLUSION_RANGE;
        }
    }
    return mx_max(0.1f, 1 - OCCLUSION_DEPTH * 1.5f * blocked / (float)count);
}

static float brightness(MxVec3 color) {
    return (color.x + color.y + color.z) / 3;
}

// Adds light that comes from `distance` along the ray, unless something is in the way.
static void add_direct(const Lighting *lighting, LightSample *sum, MxRay ray, float distance, MxVec3 normal,
                       MxVec3 color) {
    float facing = mx_vec3_equals(normal, MX_VEC3_ZERO) ? AIRBORNE_FACING : mx_vec3_dot(normal, ray.direction);
    color = mx_vec3_scale(color, facing);
    if (brightness(color) <= 0) return;
    if (brightness(color) > FAINTEST_SHADOW && mx_collision_shape_ray_cast(lighting->casters, ray, distance, NULL))
        return;
    sum->color = mx_vec3_add(sum->color, color);
    sum->source = mx_vec3_add_scaled(sum->source, ray.direction, brightness(color));
}

// From linear light to a factor for texels, which are gamma encoded.
static float expose(float light) {
    return sqrtf(light / (1 + light / BRIGHTEST));
}

LightSample lighting_sample(const Lighting *lighting, MxVec3 position, MxVec3 normal) {
    const Level *level = lighting->level;
    LightSample sum = {level->ambient, MX_VEC3_ZERO};
    if (lighting->is_outdoors) {
        sum.color = mx_vec3_add_scaled(sum.color, level->daylight, 0.7f + 0.3f * normal.y);
        MxRay sunward = {position, mx_vec3_normalize_or(level->sun_direction, MX_VEC3_UP)};
        add_direct(lighting, &sum, sunward, SUN_DISTANCE, normal, level->sun);
    }
    for (const Lamp *lamp = lighting->lamps; lamp < lighting->lamps + lighting->near_count; lamp++) {
        MxVec3 toward = mx_vec3_subtract(lamp->position, position);
        float distance = mx_vec3_length(toward), reach = 1 - distance / lamp->range;
        if (reach <= 0 || distance == 0) continue;
        MxVec3 color = mx_vec3_scale(lamp->color, reach * reach);
        sum.color = mx_vec3_add_scaled(sum.color, color, BOUNCE * reach);
        add_direct(lighting, &sum, mx_ray(position, mx_vec3_scale(toward, 1 / distance)), distance, normal, color);
    }
    sum.source = mx_vec3_scale(sum.source, 1 / mx_max(brightness(sum.color), FAINTEST_SHADOW));
    if (!mx_vec3_equals(normal, MX_VEC3_ZERO))
        sum.color = mx_vec3_scale(sum.color, openness(lighting, position, normal));
    sum.color = mx_vec3(expose(sum.color.x), expose(sum.color.y), expose(sum.color.z));
    return sum;
}
