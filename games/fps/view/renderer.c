#include "renderer.h"

static const float NEAR_PLANE = 0.04f, FAR_PLANE = 400, SHADOW_DISTANCE = 110;
static const float HEAD_BOB = 0.028f, BOB_RATE = 3; // metres, and radians a metre walked
static const float SHAKE_ANGLE = 0.014f, DEATH_ROLL = 0.5f, DEATH_SECONDS = 0.8f;
static const float BLOOM = 0.7f;
static const float EXPOSURE = 1.2f; // makes up for tone mapping, which the lowest quality lacks

bool renderer_load(Renderer *r, MxContentManager *content) {
    r->content = content;
    r->spark_texture = mx_content_load_texture_with(content, "textures/sparks", &(MxTextureOptions){.mipmaps = true});
    r->particles = mx_particle_renderer_create(mx_content_device(content));
    r->barrel = model_load(content, "", "barrel");
    r->trooper = model_load(content, "", "trooper");
    bool ok = r->particles && r->spark_texture.id && r->barrel && r->trooper;
    for (int i = 0; ok && i < WEAPON_COUNT; i++) ok = (r->weapons[i] = model_load(content, "", WEAPONS[i].name));
    for (int i = 0; ok && i < ENEMY_COUNT; i++) ok = (r->enemies[i] = model_load(content, "", ENEMIES[i].name));
    for (int i = 0; ok && i < PICKUP_COUNT; i++) ok = (r->pickups[i] = model_load(content, "", PICKUPS[i].name));
    for (int i = 0; ok && i < KEY_COUNT; i++) ok = (r->doors[i] = model_load(content, "door_", KEYS[i].name));
    return ok;
}

void renderer_unload(Renderer *r) {
    mx_particle_renderer_destroy(r->particles);
    mx_scene_destroy(r->scene);
}

bool renderer_is_ready(const Renderer *r, const Scenery *scenery, MxSceneQuality quality) {
    return r->scene && r->quality == quality && scenery->is_baked;
}

// At the lowest quality the sun is baked with the lamps, so that a pixel costs one texel and no shadow map.
bool renderer_prepare(Renderer *r, Scenery *scenery, MxSceneQuality quality) {
    MxDevice *device = mx_content_device(r->content);
    bool is_minimal = quality ? quality == MX_SCENE_QUALITY_MINIMAL : mx_device_adapter(device).is_software;
    if (!r->scene || r->quality != quality) {
        mx_scene_destroy(r->scene);
        r->scene = mx_scene_create(
            device, &(MxSceneDesc){is_minimal ? MX_SCENE_QUALITY_MINIMAL : quality, .no_shadows = is_minimal});
        r->quality = quality;
    }
    if (!r->scene || !scenery_bake(scenery, r->content, is_minimal)) return false;
    const Level *level = scenery->level;
    MxSceneLight sun = level_sun(level);
    *mx_scene_environment(r->scene) = (MxSceneEnvironment){
        .to_sun = level->sun_direction,
        .sun_color = sun.color,
        .sun_intensity = is_minimal ? 0 : sun.intensity,
        .shadow_distance = SHADOW_DISTANCE,
        .fog_color = mx_color_from_vec3(level->fog),
        .exposure = is_minimal ? 1 : EXPOSURE,
        .bloom = BLOOM,
    };
    // First with no sky, so that the levels which have none compile nothing more.
    if (!scenery_prepare(scenery, r->scene)) return false;
    mx_scene_environment(r->scene)->sky = scenery->sky;
    return scenery_prepare(scenery, r->scene) && figures_prepare(r);
}

MxCameraView renderer_view(MxFirstPersonCamera aim, const World *world, const Feedback *feedback, MxViewport viewport) {
    const Player *player = feedback_player(feedback, world);
    aim.position.y += mx_math_sin(player->walked * BOB_RATE) * HEAD_BOB * feedback->paces[feedback->viewer];
    float time = world->time + world->escape_time;
    float shake = feedback->shake * SHAKE_ANGLE, roll = mx_math_sin(time * 47) * shake;
    if (!player_is_alive(player)) roll += mx_smooth_step(0, DEATH_ROLL, feedback->since[EVENT_DEATH] / DEATH_SECONDS);
    MxQuat rotation = mx_quat_create_from_yaw_pitch_roll(-aim.yaw, mx_math_sin(time * 61) * shake - aim.pitch, roll);
    MxLens lens = mx_lens_fit((MxLens){aim.lens.field_of_view, NEAR_PLANE, FAR_PLANE}, NARROWEST_VIEW, viewport);
    return mx_camera_view(aim.position, rotation, lens, viewport);
}

void renderer_draw(const Renderer *r, const Frame *frame) {
    scenery_cull(frame->scenery, frame->world, &frame->view);
    MxSceneEnvironment *environment = mx_scene_environment(r->scene);
    // Even a sky that is all hidden costs a depth test at each pixel.
    environment->background = environment->sky && frame->scenery->shows_sky ? (MxColor){0} : environment->fog_color;
    // The air clears as the ship leaves, so that it can be followed.
    environment->fog_density = frame->world->level->fog_density / (1 + frame->world->escape_time);
    mx_scene_begin(r->scene, frame->view.view, frame->view.projection);
    scenery_draw(frame->scenery, r->scene, &frame->view);
    figures_draw(r, frame);
    sparks_draw(r, frame);
    for (const Flash *flash = frame->feedback->flashes; flash < frame->feedback->flashes + MAX_FLASHES; flash++)
        mx_scene_add_light(r->scene, lamp_at(flash->position, mx_vec3_scale(flash->color, flash->life), flash->range));
    mx_scene_end(r->scene);
    mx_particle_renderer_draw(r->particles, frame->feedback->particles, frame->view.view, frame->view.projection);
}
