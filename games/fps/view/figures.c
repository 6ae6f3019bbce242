// Draws the solid things that move: the weapon, enemies, doors, pickups and barrels.
#include <math.h>

#include "renderer.h"

// The weapon is small and close, so that it fits inside the player's body and never meets a wall.
static const float WEAPON_SCALE = 0.24f;
static const MxVec3 WEAPON_OFFSET = {0.24f, -0.25f, -0.8f}; // before that scale
static const float WEAPON_LENS = 1.85f;                     // 1 / tan of half the field of view that it is seen with
static const float RECOIL_SECONDS = 0.22f, RECOIL_PUSH = 2.6f, RECOIL_TILT = 3;

static const float STRIDE_LENGTH[ENEMY_COUNT] = {[ENEMY_SKITTER] = 1.3f, [ENEMY_DRONE] = 1, [ENEMY_WARDEN] = 2.1f};
static const float HIT_FLASH_SECONDS = 0.1f, BLOW_SECONDS = 0.3f, FADE_OUT_SECONDS = 1.2f;
static const float FIGURE_RADIUS = 3;
static const float FIGURE_LEAST_LIGHT = 0.62f; // so that nothing that matters is lost in the dark

typedef struct Figure {
    const Shape *shape;
    MxMatrix place;
    Pose pose;
    MxVec3 highlight;
} Figure;

static void draw_figure(Renderer *r, const Scene *scene, const Figure *figure) {
    MxVec3 position = mx_matrix_translation(figure->place);
    if (!scenery_shows(scene->scenery, position) ||
        !mx_bounding_frustum_intersects_sphere(scene->view.frustum, mx_bounding_sphere(position, FIGURE_RADIUS))) {
        return;
    }
    LightSample light = scenery_light_at(scene->scenery, position);
    float power = mx_max(0, 1 - figure->pose.broken / FADE_OUT_SECONDS);
    MxVec3 color = mx_vec3_max(light.color, mx_vec3_splat(FIGURE_LEAST_LIGHT));
    mx_effect_parameter_set_vec3(r->surface, "ProbeLight", mx_vec3_scale(color, mx_lerp(0.55f, 1, power)));
    mx_effect_parameter_set_vec3(r->surface, "ProbeDirection", light.source);
    mx_effect_parameter_set_vec3(r->surface, "Highlight", figure->highlight);
    mx_effect_parameter_set_float(r->surface, "Power", mx_lerp(0.12f, 1, power));
    const Shape *shape = figure->shape;
    mx_device_set_vertex_buffer(r->device, shape->vertex_buffer);
    mx_device_set_indices(r->device, shape->index_buffer);
    for (int i = 0; i < shape->part_count; i++) {
        const Part *part = &shape->parts[i];
        if (part->motion == MOTION_HELD && !figure->pose.is_held) continue;
        mx_effect_set_world(r->surface, mx_matrix_multiply(part_matrix(shape, i, &figure->pose), figure->place));
        mx_effect_apply(r->surface);
        mx_device_draw_indexed_primitives(r->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, part->first_index,
                                          part->index_count / 3);
    }
}

MxMatrix weapon_placement(const Scene *scene) {
    const Player *player = &scene->world->player;
    const Feedback *feedback = scene->feedback;
    float pulse = feedback_pulse(feedback, EVENT_FIRE, RECOIL_SECONDS);
    float recoil = pulse * pulse * mx_min(WEAPONS[player->loadout.weapon].kick + 0.008f, 0.05f);
    float step = player->walked * 1.5f, lowered = player->raising * player->raising;
    MxVec3 offset = WEAPON_OFFSET;
    offset.x += mx_math_sin(step) * 0.012f * feedback->pace - feedback->sway.x * 0.3f;
    offset.y +=
        (mx_math_cos(step * 2) * 0.007f * feedback->pace + mx_math_sin(scene->time * 1.7f) * 0.002f) - lowered * 0.25f;
    offset.z += recoil * RECOIL_PUSH;
    MxQuat turn = mx_quat_create_from_yaw_pitch_roll(
        MX_PI + 0.06f + feedback->sway.x, lowered * 0.7f - recoil * RECOIL_TILT - feedback->sway.y - 0.03f, 0);
    MxMatrix held = mx_matrix_compose(MX_VEC3_ONE, turn, offset);

    // Squeezing it across the line of sight makes it look the same at any field of view.
    float squeeze = WEAPON_SCALE * WEAPON_LENS / scene->view.projection.m22;
    held = mx_matrix_multiply(held, mx_matrix_create_scale(mx_vec3(squeeze, squeeze, WEAPON_SCALE)));
    return mx_matrix_multiply(held, mx_matrix_create_world(scene->view.position, scene->view.forward, scene->view.up));
}

void figures_draw_weapon(Renderer *r, const Scene *scene) {
    const Player *player = &scene->world->player;
    float cycle = mx_min(1, player->cooldown / WEAPONS[player->loadout.weapon].interval);
    Pose pose = {.time = scene->time, .blows = {mx_math_sin(cycle * MX_PI)}, .is_held = true};
    draw_figure(r, scene, &(Figure){r->weapons[player->loadout.weapon], weapon_placement(scene), .pose = pose});
}

static void draw_enemy(Renderer *r, const Scene *scene, const Enemy *enemy, const Gait *gait) {
    float time = scene->time + (float)(enemy - scene->world->enemies);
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
    draw_figure(r, scene,
                &(Figure){r->enemies[enemy->kind], shape_placement(position, facing), pose,
                          mx_vec3_scale(mx_vec3(0.4f, 0.26f, 0.12f), flash)});
}

MxVec3 pickup_position(const Scene *scene, const Pickup *pickup) {
    float phase = scene->time * 2 + (float)(pickup - scene->world->pickups);
    return mx_vec3_add_scaled(pickup->thing->position, MX_VEC3_UP, 0.7f + mx_math_sin(phase) * 0.07f);
}

void figures_draw(Renderer *r, const Scene *scene) {
    const World *world = scene->world;
    for (int i = 0; i < world->enemy_count; i++) draw_enemy(r, scene, &world->enemies[i], &scene->feedback->gaits[i]);
    for (const Door *door = world->doors; door < world->doors + world->door_count; door++) {
        MxVec3 facing = direction_vector((Direction)door->thing->facing);
        for (int leaf = 0; leaf < 2; leaf++) {
            MxMatrix place = shape_placement(door_leaf_position(door, leaf), leaf ? facing : mx_vec3_negate(facing));
            draw_figure(r, scene, &(Figure){r->doors[door->thing->kind], .place = place});
        }
    }
    MxVec3 spun = {mx_math_sin(scene->time * 1.5f), 0, mx_math_cos(scene->time * 1.5f)};
    for (const Pickup *pickup = world->pickups; pickup < world->pickups + world->pickup_count; pickup++) {
        if (pickup->is_taken) continue;
        MxMatrix place = shape_placement(pickup_position(scene, pickup), spun);
        draw_figure(r, scene, &(Figure){r->pickups[pickup->thing->kind], .place = place});
    }
    for (const Barrel *barrel = world->barrels; barrel < world->barrels + world->barrel_count; barrel++) {
        if (barrel->is_gone) continue;
        draw_figure(r, scene, &(Figure){r->barrel, .place = mx_matrix_create_translation(barrel->position)});
    }
}
