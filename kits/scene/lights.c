// The frame's sky, sun and fog, and which lamps reach each part of the view.
#include "state.h"

#include <math.h>
#include <string.h>

enum {
    MAX_VERTEX_LAMPS = 4 // as in surface.glsl
};

static const float DIMMEST_LIGHT = 0.01f; // lux, at the edge of a lamp's default range
static const float FIRST_SLICE = 0.25f, LAST_SLICE = 1024;
static const float NARROWEST_PENUMBRA = 0.001f;

MxSceneEnvironment mx_scene_environment_default(void) {
    return (MxSceneEnvironment){
        .zenith = {108, 154, 216, 255},
        .horizon = {208, 222, 236, 255},
        .ground = {132, 124, 114, 255},
        .sky_light = 0.9f,
        .to_sun = {-0.55f, 0.7f, 0.45f},
        .sun_color = {255, 241, 218, 255},
        .sun_intensity = 3,
        .shadow_distance = 60,
        .exposure = 1,
        .bloom = 0.5f,
    };
}

// The same as frame.glsl's, for the one colour that is needed before any pixel is.
static MxVec3 shown_color(MxVec3 light, const MxSceneEnvironment *environment) {
    light = mx_vec3_scale(light, environment->exposure);
    if (environment->tone_mapping == MX_TONE_MAPPING_NEUTRAL) {
        float toe = mx_min(mx_min(light.x, light.y), mx_min(light.z, 0.08f));
        light = mx_vec3_subtract(light, mx_vec3_splat(toe - 6.25f * toe * toe));
        float peak = mx_max(mx_max(light.x, light.y), mx_max(light.z, 0.76f));
        light = mx_vec3_scale(light, (1 - 0.0576f / (peak - 0.52f)) / peak);
    }
    return mx_srgb_from_linear(mx_vec3_min(light, MX_VEC3_ONE));
}

MxToneMapping mxi_scene_tone_mapping(const MxScene *scene, const MxSceneEnvironment *environment) {
    if (scene->quality == MX_SCENE_QUALITY_MINIMAL) return MX_TONE_MAPPING_NONE;
    return (MxToneMapping)mx_clamp_int((int)environment->tone_mapping, 0, MX_TONE_MAPPING_NONE);
}

void mxi_scene_set_environment(MxScene *scene) {
    MxSceneEnvironment *e = &scene->shown;
    *e = scene->environment;
    if (!mx_vec3_is_finite(e->to_sun) ||
        !isfinite(e->sky_light + e->sun_intensity + e->shadow_distance + e->fog_start + e->fog_density + e->exposure +
                  e->bloom + e->time + e->floor_height)) {
        mxi_scene_note(scene, mx_error_misuse("a scene's environment is not finite, so the default is used"));
        *e = mx_scene_environment_default();
    }
    e->tone_mapping = mxi_scene_tone_mapping(scene, e);
    e->to_sun = mx_vec3_normalize_or(e->to_sun, MX_VEC3_UP);
    e->exposure = mx_max(e->exposure, 1e-9f);
    MxVec3 zenith = mxi_scene_linear(e->zenith), horizon = mxi_scene_linear(e->horizon);
    MxVec3 ground = mxi_scene_linear(e->ground);
    MxVec3 fog = mx_color_packed_value(e->fog_color) ? mxi_scene_linear(e->fog_color) : horizon;
    SceneUniforms *u = &scene->uniforms;
    u->to_sun = mx_vec4_from_vec3(e->to_sun, e->time);
    u->sun_color = mx_vec4_from_vec3(mx_vec3_scale(mxi_scene_linear(e->sun_color), e->sun_intensity), e->exposure);
    u->fog_color = mx_vec4_from_vec3(fog, mx_max(e->fog_density, 0) * MX_LOG2_E);
    u->fog_shown = mx_vec4_from_vec3(shown_color(fog, e), e->fog_start);
    u->zenith = mx_vec4_from_vec3(zenith, e->sky_light);
    u->horizon = mx_vec4_from_vec3(horizon, powf(e->exposure, 1 / SCENE_GAMMA));
    u->ground = mx_vec4_from_vec3(ground, e->sky ? (float)mx_texture_level_count(e->sky->reflections) - 1 : 0);
    if (e->sky)
        memcpy(u->harmonics, e->sky->harmonics, sizeof u->harmonics);
    else
        mxi_scene_gradient_harmonics(zenith, horizon, ground, u->harmonics);
    for (int i = 0; i < SCENE_HARMONICS; i++) u->harmonics[i] = mx_vec4_scale(u->harmonics[i], e->sky_light);
}

bool mxi_scene_make_lamp(MxSceneLight light, MxVec3 color, float exposure, SceneLamp *lamp) {
    *lamp = (SceneLamp){0};
    if (!mx_vec3_is_finite(light.position) || !mx_vec3_is_finite(light.direction) || isnan(light.range) ||
        !isfinite(light.intensity + light.inner_cone_angle + light.outer_cone_angle + light.radius))
        return mx_error_misuse("a light has a number that is not finite, and is left out");
    if ((unsigned)light.kind > MX_SCENE_LIGHT_KIND_DIRECTIONAL)
        return mx_error_misuse("%d is not a kind of light", (int)light.kind);
    if (light.range <= 0 || isinf(light.range))
        light.range = sqrtf(mx_max(light.intensity, 0) * exposure / DIMMEST_LIGHT);
    light.direction = mx_vec3_normalize_or(light.direction, MX_VEC3_DOWN);
    light.outer_cone_angle = light.outer_cone_angle > 0 ? mx_min(light.outer_cone_angle, MX_PI_OVER_2) : MX_PI_OVER_4;
    *lamp = (SceneLamp){light, mx_vec3_scale(color, light.intensity), .cone = {0, 1}, .distance = -1};
    if (light.kind != MX_SCENE_LIGHT_KIND_SPOT) return true;
    float edge = cosf(light.outer_cone_angle);
    lamp->cone.x = 1 / mx_max(cosf(light.inner_cone_angle) - edge, NARROWEST_PENUMBRA);
    lamp->cone.y = -edge * lamp->cone.x;
    return true;
}

static bool add_lamp(MxScene *scene, MxSceneLight light, MxVec3 color) {
    SceneLamp lamp;
    if (!mxi_scene_note(scene, mxi_scene_make_lamp(light, color, scene->shown.exposure, &lamp))) return false;
    if (light.intensity <= 0) return true;
    if (light.kind != MX_SCENE_LIGHT_KIND_DIRECTIONAL) {
        if (!mxi_scene_planes_hold(scene->frustum, (MxBoundingSphere){light.position, lamp.light.range})) return true;
        lamp.distance = mx_vec3_distance(light.position, mx_matrix_translation(scene->camera_world));
    }
    if (!mxi_scene_note(scene, SCENE_RESERVE(scene->lamps, 1))) return false;
    scene->lamps.items[scene->lamps.count++] = lamp;
    return true;
}

bool mx_scene_add_light(MxScene *scene, MxSceneLight light) {
    return SCENE_IS_OPEN(scene) && add_lamp(scene, light, mxi_scene_light_color(light.color));
}

bool mx_scene_add_model_lights(MxScene *scene, const MxModel *model, MxMatrix world, float scale) {
    static const MxSceneLightKind KINDS[] = {[MX_MODEL_LIGHT_KIND_DIRECTIONAL] = MX_SCENE_LIGHT_KIND_DIRECTIONAL,
                                             [MX_MODEL_LIGHT_KIND_POINT] = MX_SCENE_LIGHT_KIND_POINT,
                                             [MX_MODEL_LIGHT_KIND_SPOT] = MX_SCENE_LIGHT_KIND_SPOT};
    if (!MX_NOT_NULL(model) || !SCENE_IS_OPEN(scene)) return false;
    const MxMatrix *pose = mx_model_pose(model);
    bool ok = pose != NULL;
    for (int i = 0; pose && i < model->light_count; i++) {
        const MxModelLight *own = &model->lights[i];
        MxMatrix place = mx_matrix_multiply(pose[own->bone], world);
        MxSceneLight light = {.kind = KINDS[own->kind],
                              .position = mx_matrix_translation(place),
                              .direction = mx_matrix_forward(place),
                              .intensity = own->intensity * scale,
                              .range = own->range,
                              .inner_cone_angle = own->inner_cone_angle,
                              .outer_cone_angle = own->outer_cone_angle};
        ok &= add_lamp(scene, light, own->color);
    }
    return ok;
}

static int compare_distances(const void *a, const void *b) {
    float first = ((const SceneLamp *)a)->distance, second = ((const SceneLamp *)b)->distance;
    return (first > second) - (first < second);
}

static void pack_lamp(const SceneLamp *lamp, MxVec4 packed[4]) {
    const MxSceneLight *light = &lamp->light;
    bool is_directional = light->kind == MX_SCENE_LIGHT_KIND_DIRECTIONAL;
    packed[0] = mx_vec4_from_vec3(light->position, is_directional ? 0 : 1 / (light->range * light->range));
    packed[1] = mx_vec4_from_vec3(lamp->radiance, SCENE_NONE);
    packed[2] = mx_vec4_from_vec3(light->direction, is_directional ? 1 : -light->radius * light->radius);
    packed[3] = mx_vec4(lamp->cone.x, lamp->cone.y, light->kind == MX_SCENE_LIGHT_KIND_POINT, 0);
}

// How far a point is past the plane on which one coordinate of the screen, from -1 to 1, has a value.
static float past_plane(const MxMatrix *m, int axis, float value, MxVec3 point) {
    MxVec4 along = axis == 0 ? mx_vec4(m->m11, m->m21, m->m31, m->m41) : mx_vec4(m->m12, m->m22, m->m32, m->m42);
    MxVec4 plane = mx_vec4_add_scaled(along, mx_vec4(m->m14, m->m24, m->m34, m->m44), -value);
    return (mx_vec3_dot(mx_vec4_xyz(plane), point) + plane.w) / mx_vec3_length(mx_vec4_xyz(plane));
}

static int slice_at(const SceneUniforms *u, float depth) {
    return (int)mx_clamp(log2f(mx_max(depth, FIRST_SLICE)) * u->clusters.x + u->clusters.y, 0, SCENE_SLICES - 1);
}

// A pixel is lit by the lamps that reach its column, its row and its slice.
static void mark_lamp(MxScene *scene, int index) {
    SceneUniforms *u = &scene->uniforms;
    const MxSceneLight *light = &scene->lamps.items[index].light;
    float range = light->kind == MX_SCENE_LIGHT_KIND_DIRECTIONAL ? INFINITY : light->range;
    uint32_t bit = 1u << index % 32;
    for (int axis = 0; axis < 2; axis++) {
        float before = past_plane(&u->camera, axis, -1, light->position);
        for (int tile = 0; tile < SCENE_SCREEN_TILES; tile++) {
            float after =
                past_plane(&u->camera, axis, 2.0f * (float)(tile + 1) / SCENE_SCREEN_TILES - 1, light->position);
            if (before > -range && after < range) u->lamp_masks[axis * SCENE_SCREEN_TILES + tile][index / 32] |= bit;
            before = after;
        }
    }
    float depth = mxi_scene_depth(scene, light->position);
    for (int slice = slice_at(u, depth - range), last = slice_at(u, depth + range); slice <= last; slice++)
        u->lamp_masks[2 * SCENE_SCREEN_TILES + slice][index / 32] |= bit;
}

void mxi_scene_gather_lamps(MxScene *scene) {
    if (scene->lamps.count > 1) mx_sort(scene->lamps.items, scene->lamps.count, sizeof(SceneLamp), compare_distances);
    if (scene->lamps.count > MX_SCENE_MAX_LIGHTS) {
        mxi_scene_note(scene, mx_error_misuse("a scene has %d lights in view, and shows only the nearest %d",
                                              scene->lamps.count, MX_SCENE_MAX_LIGHTS));
        scene->lamps.count = MX_SCENE_MAX_LIGHTS;
    }
    SceneUniforms *u = &scene->uniforms;
    u->clusters.x = SCENE_SLICES / log2f(LAST_SLICE / FIRST_SLICE);
    u->clusters.y = -log2f(FIRST_SLICE) * u->clusters.x;
    memset(u->lamps, 0, MAX_VERTEX_LAMPS * sizeof u->lamps[0]); // vertices are lit by that many, used or not
    memset(u->lamp_masks, 0, sizeof u->lamp_masks);
    scene->lamp_tile_count = 0;
    for (int i = 0; i < scene->lamps.count; i++) {
        pack_lamp(&scene->lamps.items[i], u->lamps[i]);
        mark_lamp(scene, i);
        mxi_scene_give_lamp_shadows(scene, i);
    }
}
