// Draws the solid things that move: the weapon, enemies, rivals, doors, pickups and barrels.
#include <math.h>

#include "renderer.h"

// The weapon is small and close, so that it fits inside the player's body and never meets a wall.
static const float WEAPON_SCALE = 0.24f;
static const MxVec3 WEAPON_OFFSET = {0.24f, -0.25f, -0.8f}; // before that scale
static const float WEAPON_LENS = 1.85f;                     // 1 / tan of half the field of view that it is seen with
static const float RECOIL_SECONDS = 0.22f, RECOIL_PUSH = 2.6f, RECOIL_TILT = 3;

static const float STRIDE_LENGTH[ENEMY_COUNT] = {[ENEMY_SKITTER] = 1.3f, [ENEMY_DRONE] = 1, [ENEMY_WARDEN] = 2.1f};
static const float HIT_FLASH_SECONDS = 0.1f, BLOW_SECONDS = 0.3f, FADE_OUT_SECONDS = 1.2f;
static const float LEAST_LIGHT = 0.32f, MOST_LIGHT = 1.6f; // so that nothing that matters is lost in dark or glare
static const float GLOW = 2.2f, DEAD_GLOW = 0.02f, DEAD_LIGHT = 0.3f;
static const MxVec3 HIT_COLOR = {0.3f, 0.12f, 0.03f};

static const float RIVAL_STRIDE = 2.4f, RIVAL_WEAPON_SCALE = 0.85f, SHIELD_BLINK_RATE = 30;
static const MxVec3 RIVAL_GRIP = {0, 1.27f, 0.42f}; // right, up and forward of the feet

typedef struct Figure {
    const MxModel *model;
    MxMatrix place;
    Pose pose;
    float flash; // from 1 as it is hit
    MxColor tint;
} Figure;

static MxSceneMaterial material_of(const Figure *figure, MxBakedLight probe) {
    float power = mx_max(0, 1 - figure->pose.broken / FADE_OUT_SECONDS);
    MxVec3 light = mx_vec3_clamp(probe.light, mx_vec3_splat(LEAST_LIGHT), mx_vec3_splat(MOST_LIGHT));
    return (MxSceneMaterial){.color = figure->tint,
                             .ambient = mx_vec3_scale(light, mx_lerp(DEAD_LIGHT, 1, power)),
                             .ambient_direction = mx_vec3_lerp(probe.direction, MX_VEC3_UP, 0.45f),
                             .emissive = mx_vec3_scale(HIT_COLOR, figure->flash),
                             .glow = mx_lerp(DEAD_GLOW, GLOW, power * power),
                             .no_shadow = figure->pose.is_held};
}

// All the models have the same two materials, so any one stands for the rest.
bool figures_prepare(const Renderer *r) {
    MxSceneMaterial material = material_of(&(Figure){0}, (MxBakedLight){0});
    return mx_scene_prepare(r->scene, r->enemies[ENEMY_WARDEN], &material);
}

static void draw_figure(const Renderer *r, const Frame *frame, const Figure *figure) {
    MxVec3 position = mx_matrix_translation(figure->place);
    if (!scenery_shows(frame->scenery, position)) return;
    MxMatrix bones[MODEL_MAX_BONES];
    model_pose(figure->model, &figure->pose, bones);
    MxSceneMaterial material = material_of(figure, scenery_light_at(frame->scenery, position));
    mx_scene_draw_posed(r->scene, figure->model, bones, NULL, figure->place, &material);
}

// It is lit as on its pad, however far it flies.
static void draw_ship(const Renderer *r, const Frame *frame, const Thing *ship) {
    if (!ship->model || (frame->world->escape_time == 0 && !scenery_shows(frame->scenery, ship->position))) return;
    MxSceneMaterial material = material_of(&(Figure){0}, scenery_light_at(frame->scenery, ship->position));
    mx_scene_draw_model(r->scene, frame->scenery->models[ship->model], escape_ship_placement(frame->world), &material);
}

MxMatrix weapon_placement(const Frame *frame) {
    const Player *player = feedback_player(frame->feedback, frame->world);
    const Feedback *feedback = frame->feedback;
    float pulse = feedback_pulse(feedback, EVENT_FIRE, RECOIL_SECONDS);
    float recoil = pulse * pulse * mx_min(WEAPONS[player->loadout.weapon].kick + 0.008f, 0.05f);
    float step = player->walked * 1.5f, lowered = player->raising * player->raising;
    float pace = feedback->paces[feedback->viewer];
    MxVec3 offset = WEAPON_OFFSET;
    offset.x += mx_math_sin(step) * 0.012f * pace - feedback->sway.x * 0.3f;
    offset.y += (mx_math_cos(step * 2) * 0.007f * pace + mx_math_sin(frame->time * 1.7f) * 0.002f) - lowered * 0.25f;
    offset.z += recoil * RECOIL_PUSH;
    MxQuat turn = mx_quat_create_from_yaw_pitch_roll(
        MX_PI + 0.06f + feedback->sway.x, lowered * 0.7f - recoil * RECOIL_TILT - feedback->sway.y - 0.03f, 0);
    MxMatrix held = mx_matrix_compose(MX_VEC3_ONE, turn, offset);

    // Squeezing it across the line of sight makes it look the same at any field of view. In a narrow window it is
    // smaller, and sheared down to the bottom edge.
    MxMatrix projection = frame->view.projection;
    float size = mx_min(1, projection.m22 / projection.m11 / NARROWEST_VIEW);
    float squeeze = size * WEAPON_SCALE * WEAPON_LENS / projection.m22;
    MxMatrix fit = mx_matrix_create_scale(mx_vec3(squeeze, squeeze, WEAPON_SCALE));
    fit.m32 = (1 - size) * WEAPON_SCALE / projection.m22;
    held = mx_matrix_multiply(held, fit);
    return mx_matrix_multiply(held, mx_matrix_create_world(frame->view.position, frame->view.forward, frame->view.up));
}

static void draw_weapon(const Renderer *r, const Frame *frame) {
    const Player *player = feedback_player(frame->feedback, frame->world);
    float cycle = mx_min(1, player->cooldown / WEAPONS[player->loadout.weapon].interval);
    Pose pose = {.time = frame->time, .blows = {mx_math_sin(cycle * MX_PI)}, .is_held = true};
    draw_figure(r, frame, &(Figure){r->weapons[player->loadout.weapon], weapon_placement(frame), .pose = pose});
}

static void draw_enemy(const Renderer *r, const Frame *frame, const Enemy *enemy, const Gait *gait) {
    float time = frame->time + (float)(enemy - frame->world->enemies);
    Pose pose = {time, enemy->walked / STRIDE_LENGTH[enemy->kind], gait->pace, .aim = gait->aim};
    pose.blows[enemy->blows % 2] = mx_max(0, 1 - enemy->since_blow / BLOW_SECONDS);
    float flash = mx_max(0, 1 - enemy->since_hit / HIT_FLASH_SECONDS);
    MxVec3 position = enemy->mind.position, facing = mx_vec3_normalize_or(gait->facing, enemy->mind.facing);
    if (!enemy_is_alive(enemy)) {
        pose.broken = enemy->since_hit + 0.001f;
    } else if (ENEMIES[enemy->kind].hover > 0) {
        position.y += mx_math_sin(time * 2.6f) * 0.08f;
    }
    position = mx_vec3_add_scaled(position, facing, -0.06f * flash);
    draw_figure(r, frame, &(Figure){r->enemies[enemy->kind], model_placement(position, facing), pose, .flash = flash});
}

static void draw_rival(const Renderer *r, const Frame *frame, int number) {
    const Player *player = &frame->world->players[number];
    if (number == frame->feedback->viewer || player->has_left) return;
    MxVec3 feet = player_position(player);
    MxVec3 facing = {mx_math_sin(player->camera.yaw), 0, -mx_math_cos(player->camera.yaw)};
    Pose pose = {frame->time, player->walked / RIVAL_STRIDE, .pace = mx_min(1, frame->feedback->paces[number])};
    if (!player_is_alive(player)) pose.broken = player->since_death + 0.001f;
    float flash = mx_max(0, 1 - player->since_hit / HIT_FLASH_SECONDS);
    if (player->shield > 0) flash = mx_max(0, mx_math_sin(player->shield * SHIELD_BLINK_RATE));
    MxColor tint = mx_color_from_vec3(SUITS[number].color);
    draw_figure(r, frame, &(Figure){r->trooper, model_placement(feet, facing), pose, flash, tint});
    if (!player_is_alive(player)) return;
    MxFirstPersonCamera aim = player_aim(player);
    MxMatrix held = model_placement(point_on_body(feet, facing, RIVAL_GRIP), mx_first_person_camera_forward(&aim));
    held = mx_matrix_multiply(mx_matrix_create_uniform_scale(RIVAL_WEAPON_SCALE), held);
    draw_figure(r, frame, &(Figure){r->weapons[player->loadout.weapon], .place = held});
}

MxVec3 pickup_position(const Frame *frame, const Pickup *pickup) {
    float phase = frame->time * 2 + (float)(pickup - frame->world->pickups);
    return mx_vec3_add_scaled(pickup->thing->position, MX_VEC3_UP, 0.7f + mx_math_sin(phase) * 0.07f);
}

void figures_draw(const Renderer *r, const Frame *frame) {
    const World *world = frame->world;
    if (frame->shows_weapon) draw_weapon(r, frame);
    if (world->ship) draw_ship(r, frame, world->ship);
    for (int i = 0; i < world->enemy_count; i++) draw_enemy(r, frame, &world->enemies[i], &frame->feedback->gaits[i]);
    for (int i = 0; i < world->player_count; i++) draw_rival(r, frame, i);
    for (const Door *door = world->doors; door < world->doors + world->door_count; door++) {
        MxVec3 facing = direction_vector((Direction)door->thing->facing);
        for (int leaf = 0; leaf < 2; leaf++) {
            MxMatrix place = model_placement(door_leaf_position(door, leaf), leaf ? facing : mx_vec3_negate(facing));
            draw_figure(r, frame, &(Figure){r->doors[door->thing->kind], .place = place});
        }
    }
    MxVec3 spun = {mx_math_sin(frame->time * 1.5f), 0, mx_math_cos(frame->time * 1.5f)};
    for (const Pickup *pickup = world->pickups; pickup < world->pickups + world->pickup_count; pickup++) {
        if (pickup->is_taken) continue;
        MxMatrix place = model_placement(pickup_position(frame, pickup), spun);
        draw_figure(r, frame, &(Figure){r->pickups[pickup->thing->kind], .place = place});
    }
    for (const Barrel *barrel = world->barrels; barrel < world->barrels + world->barrel_count; barrel++) {
        if (barrel->is_gone) continue;
        draw_figure(r, frame, &(Figure){r->barrel, .place = mx_matrix_create_translation(barrel->position)});
    }
}
