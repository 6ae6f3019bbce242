// Light at points, by rays against a mesh.
#include "state.h"

#include <manx/collision.h>

#include <math.h>

static const float BRIGHTEST = 4.6f;        // what a colour of 255 stands for, as in surface.glsl
static const float FAINTEST_SHADOW = 0.01f; // of light that is worth a ray
static const float AIRBORNE_FACING = 0.6f;  // how squarely a body in the air faces any light
static const float SKY_LEAN = 0.35f;        // toward the normal, so that a wall's own top does not hide the sky
static const float OCCLUSION_DEPTH = 1.25f, LEAST_OPENNESS = 0.1f;
static const float FOCUS_SHARE = 0.4f; // of the shortest range

// Around the normal, which is +Z.
static const MxVec3 OCCLUSION_RAYS[] = {{0.85f, 0.2f, 0.49f},  {-0.2f, 0.85f, 0.49f}, {-0.85f, -0.2f, 0.49f},
                                        {0.2f, -0.85f, 0.49f}, {0.4f, 0.4f, 0.82f},   {-0.4f, -0.4f, 0.82f}};

struct MxLightBaker {
    MxLightBakerDesc desc;
    SceneLamp *lamps; // the first `near_count` reach into the focus
    int lamp_count, near_count;
    MxBoundingSphere focus;
};

static void focus_on(MxLightBaker *baker, MxVec3 position) {
    baker->focus.center = position;
    baker->near_count = 0;
    for (int i = 0; i < baker->lamp_count; i++) {
        SceneLamp lamp = baker->lamps[i];
        if (lamp.light.kind != MX_SCENE_LIGHT_KIND_DIRECTIONAL &&
            mx_vec3_distance(lamp.light.position, position) > lamp.light.range + baker->focus.radius)
            continue;
        baker->lamps[i] = baker->lamps[baker->near_count];
        baker->lamps[baker->near_count++] = lamp;
    }
}

MxLightBaker *mx_light_baker_create(const MxLightBakerDesc *desc) {
    if (!MX_NOT_NULL(desc)) return NULL;
    if (desc->light_count < 0 || (desc->light_count > 0 && !desc->lights) || !mx_vec3_is_finite(desc->ambient) ||
        !mx_vec3_is_finite(desc->sky) || !isfinite(desc->bounce + desc->occlusion_range)) {
        mx_error_misuse("a light baker's lights are missing, or one of its numbers is not finite");
        return NULL;
    }
    MxLightBaker *baker = mx_alloc(1, sizeof *baker);
    if (!baker) return NULL;
    *baker =
        (MxLightBaker){*desc, mx_alloc((size_t)desc->light_count + 1, sizeof(SceneLamp)), .focus.radius = INFINITY};
    bool ok = baker->lamps != NULL;
    for (int i = 0; ok && i < desc->light_count; i++) {
        SceneLamp *lamp = &baker->lamps[baker->lamp_count];
        ok = mxi_scene_make_lamp(desc->lights[i], mxi_scene_light_color(desc->lights[i].color), 1, lamp);
        if (!ok || lamp->light.intensity <= 0) continue;
        baker->focus.radius = mx_min(baker->focus.radius, lamp->light.range * FOCUS_SHARE);
        baker->lamp_count++;
    }
    if (!ok) {
        mx_light_baker_destroy(baker);
        return NULL;
    }
    focus_on(baker, MX_VEC3_ZERO);
    return baker;
}

void mx_light_baker_destroy(MxLightBaker *baker) {
    if (!baker) return;
    mx_free(baker->lamps);
    mx_free(baker);
}

static bool cast(const MxLightBaker *baker, MxRay ray, float distance, MxHit *hit) {
    return baker->desc.casters &&
           mx_collision_shape_ray_cast(mx_collision_shape_mesh(baker->desc.casters), ray, distance, hit);
}

static float openness(const MxLightBaker *baker, MxVec3 position, MxVec3 normal) {
    MxVec3 across = mx_vec3_normalize_or(mx_vec3_cross(normal, MX_VEC3_UP), MX_VEC3_RIGHT);
    MxVec3 along = mx_vec3_cross(normal, across);
    const int count = MX_COUNT_OF(OCCLUSION_RAYS);
    float blocked = 0, range = baker->desc.occlusion_range;
    for (const MxVec3 *ray = OCCLUSION_RAYS; range > 0 && ray < OCCLUSION_RAYS + count; ray++) {
        MxVec3 direction = mx_vec3_add_scaled(mx_vec3_scale(normal, ray->z), across, ray->x);
        MxHit hit;
        if (cast(baker, mx_ray(position, mx_vec3_add_scaled(direction, along, ray->y)), range, &hit))
            blocked += 1 - hit.distance / range;
    }
    return mx_max(LEAST_OPENNESS, 1 - OCCLUSION_DEPTH * blocked / (float)count);
}

static float brightness(MxVec3 color) {
    return (color.x + color.y + color.z) / 3;
}

// The share of a lamp's radiance that goes back along a ray to it, as in lamp_light of lighting.glsl.
static float falloff(const SceneLamp *lamp, MxVec3 toward, float distance) {
    const MxSceneLight *light = &lamp->light;
    float squared = distance * distance, reach = squared / (light->range * light->range);
    float fade = mx_max(1 - reach * reach, 0);
    float inside = mx_clamp(lamp->cone.y - mx_vec3_dot(toward, light->direction) * lamp->cone.x, 0, 1);
    return fade * fade * inside * inside / mx_max(squared + light->radius * light->radius, 0.01f);
}

static void add_lamp(const MxLightBaker *baker, const SceneLamp *lamp, MxVec3 position, MxVec3 normal,
                     MxBakedLight *sum) {
    MxRay ray = {position, mx_vec3_negate(lamp->light.direction)};
    MxVec3 light = mx_vec3_scale(lamp->radiance, 1 / MX_PI);
    float distance = INFINITY;
    if (lamp->light.kind != MX_SCENE_LIGHT_KIND_DIRECTIONAL) {
        distance = mx_vec3_distance(lamp->light.position, position);
        if (distance >= lamp->light.range || distance == 0) return;
        ray.direction = mx_vec3_divide_scalar(mx_vec3_subtract(lamp->light.position, position), distance);
        light = mx_vec3_scale(light, falloff(lamp, ray.direction, distance));
        sum->light = mx_vec3_add_scaled(sum->light, light, baker->desc.bounce * (1 - distance / lamp->light.range));
    }
    bool is_airborne = mx_vec3_equals(normal, MX_VEC3_ZERO);
    light = mx_vec3_scale(light, is_airborne ? AIRBORNE_FACING : mx_vec3_dot(normal, ray.direction));
    if (brightness(light) <= 0 || (brightness(light) > FAINTEST_SHADOW && cast(baker, ray, distance, NULL))) return;
    sum->light = mx_vec3_add(sum->light, light);
    sum->direction = mx_vec3_add_scaled(sum->direction, ray.direction, brightness(light));
}

MxBakedLight mx_light_baker_sample(MxLightBaker *baker, MxVec3 position, MxVec3 normal) {
    if (!MX_NOT_NULL(baker)) return (MxBakedLight){0};
    if (!mx_vec3_is_finite(position) || !mx_vec3_is_finite(normal)) {
        mx_error_misuse("light cannot be baked at a place, or for a normal, that is not finite");
        return (MxBakedLight){0};
    }
    normal = mx_vec3_normalize_safe(normal);
    if (mx_vec3_distance(position, baker->focus.center) > baker->focus.radius) focus_on(baker, position);
    MxBakedLight sum = {baker->desc.ambient, MX_VEC3_ZERO};
    if (brightness(baker->desc.sky) > 0 &&
        !cast(baker, mx_ray(position, mx_vec3_add_scaled(MX_VEC3_UP, normal, SKY_LEAN)), INFINITY, NULL))
        sum.light = mx_vec3_add_scaled(sum.light, baker->desc.sky, 0.7f + 0.3f * normal.y);
    for (int i = 0; i < baker->near_count; i++) add_lamp(baker, &baker->lamps[i], position, normal, &sum);
    sum.direction = mx_vec3_divide_scalar(sum.direction, mx_max(brightness(sum.light), FAINTEST_SHADOW));
    if (!mx_vec3_equals(normal, MX_VEC3_ZERO)) sum.light = mx_vec3_scale(sum.light, openness(baker, position, normal));
    return sum;
}

static float level_off(float light) {
    float over = mx_max(light - 1, 0);
    return (light - over + over / (1 + over / (BRIGHTEST - 1))) / BRIGHTEST;
}

MxColor mx_baked_light_color(MxBakedLight baked) {
    return mx_color_from_vec3(
        mx_srgb_from_linear(mx_vec3(level_off(baked.light.x), level_off(baked.light.y), level_off(baked.light.z))));
}

MxColor mx_baked_light_direction_color(MxBakedLight baked) {
    return mx_color_from_vec3(mx_vec3_lerp(baked.direction, MX_VEC3_ONE, 0.5f));
}
