#include "renderer.h"

#include <math.h>
#include <stdio.h>

static const float NEAR_PLANE = 0.04f, FAR_PLANE = 400, SKY_RADIUS = 380;
static const float HEAD_BOB = 0.028f, BOB_RATE = 3; // metres, and radians a metre walked
static const float SHAKE_ANGLE = 0.014f, DEATH_ROLL = 0.5f, DEATH_SECONDS = 0.8f;

static bool load_shape(MxContentManager *content, const char *prefix, const char *name, const Shape **shape) {
    char path[64];
    snprintf(path, sizeof path, "%s%s", prefix, name);
    *shape = shape_load(content, path);
    return *shape != NULL;
}

bool renderer_load(Renderer *r, MxContentManager *content) {
    r->device = mx_content_device(content);
    r->surface = mx_content_load_effect(content, "effects/surface");
    r->unlit = mx_content_load_effect(content, "effects/unlit");
    r->spark_texture = mx_content_load_texture_with(content, "textures/sparks", &(MxTextureOptions){.mipmaps = true});
    r->particles = mx_particle_renderer_create(r->device);
    bool ok = r->particles && r->surface.id && r->unlit.id && r->spark_texture.id &&
              load_shape(content, "", "barrel", &r->barrel) && load_shape(content, "", "sky", &r->sky);
    for (int i = 0; ok && i < WEAPON_COUNT; i++) ok = load_shape(content, "", WEAPONS[i].name, &r->weapons[i]);
    for (int i = 0; ok && i < ENEMY_COUNT; i++) ok = load_shape(content, "", ENEMIES[i].name, &r->enemies[i]);
    for (int i = 0; ok && i < PICKUP_COUNT; i++) ok = load_shape(content, "", PICKUPS[i].name, &r->pickups[i]);
    for (int i = 0; ok && i < KEY_COUNT; i++) ok = load_shape(content, "door_", KEYS[i].name, &r->doors[i]);
    return ok;
}

void renderer_unload(Renderer *r) {
    mx_particle_renderer_destroy(r->particles);
}

MxCameraView renderer_view(MxFirstPersonCamera aim, const World *world, const Feedback *feedback, MxViewport viewport) {
    aim.position.y += mx_math_sin(world->player.walked * BOB_RATE) * HEAD_BOB * feedback->pace;
    float shake = feedback->shake * SHAKE_ANGLE, roll = mx_math_sin(world->time * 47) * shake;
    if (world->outcome == OUTCOME_LOST)
        roll += mx_smooth_step(0, DEATH_ROLL, feedback->since[EVENT_DEATH] / DEATH_SECONDS);
    MxQuat rotation =
        mx_quat_create_from_yaw_pitch_roll(-aim.yaw, mx_math_sin(world->time * 61) * shake - aim.pitch, roll);
    return mx_camera_view(aim.position, rotation, (MxLens){aim.lens.field_of_view, NEAR_PLANE, FAR_PLANE}, viewport);
}

static void set_frame_parameters(MxEffect effect, const Scene *scene) {
    const Level *level = scene->world->level;
    mx_effect_set_view(effect, scene->view.view);
    mx_effect_set_projection(effect, scene->view.projection);
    mx_effect_parameter_set_vec3(effect, "Eye", scene->view.position);
    mx_effect_parameter_set_vec3(effect, "FogColor", level->fog);
    mx_effect_parameter_set_float(effect, "FogDensity", level->fog_density);
    MxVec4 places[MAX_FLASHES];
    MxVec3 colors[MAX_FLASHES];
    for (int i = 0; i < MAX_FLASHES; i++) {
        const Flash *flash = &scene->feedback->flashes[i];
        places[i] = mx_vec4_from_vec3(flash->position, flash->life > 0 ? 1 / (flash->range * flash->range) : 1);
        colors[i] = mx_vec3_scale(flash->color, flash->life);
    }
    mx_effect_parameter_set_floats(effect, "FlashPlaces", (const float *)places, MAX_FLASHES * 4);
    mx_effect_parameter_set_floats(effect, "FlashColors", (const float *)colors, MAX_FLASHES * 3);
}

static void draw_scenery(Renderer *r, const Scene *scene) {
    mx_effect_set_world(r->surface, MX_MATRIX_IDENTITY);
    mx_effect_parameter_set_float(r->surface, "IsFigure", 0);
    mx_effect_parameter_set_float(r->surface, "Power", 1);
    mx_effect_parameter_set_vec3(r->surface, "Highlight", MX_VEC3_ZERO);
    mx_effect_apply(r->surface);
    scenery_draw(scene->scenery, r->device);
}

static void draw_sky(Renderer *r, const Scene *scene) {
    MxMatrix place = mx_matrix_create_uniform_scale(SKY_RADIUS);
    mx_matrix_set_translation(&place, scene->view.position);
    mx_effect_set_world(r->unlit, place);
    mx_effect_apply(r->unlit);
    mx_device_set_texture(r->device, 0, scene->scenery->textures[scene->world->level->sky]);
    mx_device_set_vertex_buffer(r->device, r->sky->vertex_buffer);
    mx_device_set_indices(r->device, r->sky->index_buffer);
    mx_device_draw_indexed_primitives(r->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 0, r->sky->index_count / 3);
}

void renderer_draw(Renderer *r, const Scene *scene) {
    MxDevice *device = r->device;
    scenery_cull(scene->scenery, scene->world, &scene->view);
    mx_device_clear(device, mx_color_from_vec3(scene->world->level->fog));
    mx_device_set_blend_state(device, &MX_BLEND_STATE_OPAQUE);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEFAULT);
    mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE);
    MxSamplerState sampler = MX_SAMPLER_STATE_LINEAR_WRAP;
    if (!scene->is_smooth) sampler.filter = MX_TEXTURE_FILTER_LINEAR_MIP_POINT; // half the texels of LINEAR
    sampler.mip_map_level_of_detail_bias = -0.5f;
    mx_device_set_sampler_state(device, 0, &sampler);
    set_frame_parameters(r->surface, scene);
    mx_effect_set_view(r->unlit, scene->view.view);
    mx_effect_set_projection(r->unlit, scene->view.projection);

    // Near things first: what they hide costs nothing.
    mx_device_set_texture(device, 0, scene->scenery->textures[0]);
    mx_effect_parameter_set_float(r->surface, "IsFigure", 1);
    if (scene->shows_weapon) figures_draw_weapon(r, scene);
    figures_draw(r, scene);
    draw_scenery(r, scene);
    if (scene->scenery->shows_sky && scene->world->level->sky) draw_sky(r, scene);

    mx_device_set_blend_state(device, &MX_BLEND_STATE_ALPHA_BLEND);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEPTH_READ);
    mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_NONE);
    sparks_draw(r, scene);
    mx_particle_renderer_draw(r->particles, scene->feedback->particles, scene->view.view, scene->view.projection);
}
