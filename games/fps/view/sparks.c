// Draws the shadows, halos, shafts of light, bolts and the muzzle flash.
#include <math.h>

#include "renderer.h"

static const float DECAL_GAP = 0.02f;
static const float SHADOW_OPACITY = 0.6f, SHIP_SHADOW = 5, SHIP_SHADOW_SECONDS = 6;
static const float HALO_STRENGTH = 0.85f, SHAFT_STRENGTH = 0.26f;
static const float SHAFT_TOP = 0.25f; // of its tile's width; the rest is clear, and would cost as much to draw
static const float FADE_NEAR = 3.5f, FADE_FAR = 6.5f; // in its own radii: a spark that fills the view would be slow
static const float MUZZLE_FLASH_SECONDS = 0.06f;

// How far in front of each enemy's middle, and how far above, its eye shines.
static const MxVec3 ENEMY_EYES[ENEMY_COUNT] = {
    [ENEMY_SKITTER] = {0, 0, 0.6f}, [ENEMY_DRONE] = {0, 0, 0.55f}, [ENEMY_WARDEN] = {0, 1.04f, 0.62f}};
static const MxVec3 EYE_COLOR = {1, 0.2f, 0.1f};

static const MxVec3 NOZZLE = {2.5f, 1.85f, -4.2f}, EXHAUST_COLOR = {0.35f, 0.75f, 1}; // on the ship's model

// The tiles of sparks.png.
typedef enum SparkShape {
    SPARK_GLOW,
    SPARK_DOT,
    SPARK_STAR,
    SPARK_SMOKE,
    SPARK_RING,
    SPARK_STREAK,
    SPARK_SHAFT,
    SPARK_TILES = 8,
} SparkShape;

typedef struct Sparks {
    MxScene *scene;
    MxTexture texture;
    const Frame *frame;
} Sparks;

static MxColor light_of(MxVec3 color, float strength) {
    return mx_color_from_vec4(mx_vec4_from_vec3(mx_vec3_scale(color, strength), 0));
}

static void add_quad(const Sparks *s, SparkShape shape, MxVec3 center, MxVec3 right, MxVec3 up, MxColor color) {
    static const MxVec2 CORNERS[] = {{-1, 1}, {1, 1}, {1, -1}, {-1, 1}, {1, -1}, {-1, -1}};
    if (!mx_color_packed_value(color)) return;
    MxVertexPositionColorTexture vertices[6];
    for (int i = 0; i < 6; i++) {
        MxVec2 corner = CORNERS[i];
        if (shape == SPARK_SHAFT && corner.y > 0) corner.x *= SHAFT_TOP;
        MxVec3 position = mx_vec3_add_scaled(mx_vec3_add_scaled(center, right, corner.x), up, corner.y);
        MxVec2 texel = {((float)shape + 0.5f + corner.x * 0.49f) / SPARK_TILES, 0.5f - corner.y * 0.49f};
        vertices[i] = (MxVertexPositionColorTexture){position, color, texel};
    }
    mx_scene_draw_triangles(s->scene, s->texture, vertices, 2);
}

static void add_billboard(const Sparks *s, SparkShape shape, MxVec3 center, float size, float angle, MxColor color) {
    int side = mx_texture_height(s->texture);
    if (!mx_color_packed_value(color)) return;
    mx_scene_draw_billboard_transformed(s->scene, s->texture, center, mx_vec2_splat(2 * size),
                                        &(MxRect){(int)shape * side + 1, 1, side - 2, side - 2}, color, angle);
}

static void add_decal(const Sparks *s, SparkShape shape, MxVec3 center, MxVec3 normal, float size, MxColor color) {
    MxVec3 right = mx_vec3_scale(mx_vec3_normalize_or(mx_vec3_cross(normal, MX_VEC3_UP), MX_VEC3_RIGHT), size);
    add_quad(s, shape, mx_vec3_add_scaled(center, normal, DECAL_GAP), right, mx_vec3_cross(normal, right), color);
}

// A shape with its top at `head`, turned about its length to face the eye.
static void add_streak(const Sparks *s, SparkShape shape, MxVec3 head, MxVec3 tail, float width, MxColor color) {
    MxVec3 center = mx_vec3_lerp(head, tail, 0.5f), along = mx_vec3_subtract(head, center);
    MxVec3 across = mx_vec3_cross(along, mx_vec3_subtract(center, s->frame->view.position));
    add_quad(s, shape, center, mx_vec3_scale(mx_vec3_normalize_or(across, MX_VEC3_RIGHT), width), along, color);
}

static float near_fade(const Sparks *s, MxVec3 position, float radius) {
    float radii = mx_vec3_distance(position, s->frame->view.position) / radius;
    return mx_clamp((radii - FADE_NEAR) / (FADE_FAR - FADE_NEAR), 0, 1);
}

// It is brought toward the eye, so that the wall behind does not cut it.
static void add_halo(const Sparks *s, MxVec3 position, float size, MxVec3 color, float strength) {
    MxVec3 toward = mx_vec3_normalize_safe(mx_vec3_subtract(s->frame->view.position, position));
    MxColor light = light_of(color, strength * near_fade(s, position, size));
    add_billboard(s, SPARK_GLOW, mx_vec3_add_scaled(position, toward, size * 0.5f), size, 0, light);
}

static void add_shadow(const Sparks *s, MxVec3 position, float radius) {
    position.y = level_floor_at(s->frame->world->level, position);
    add_decal(s, SPARK_DOT, position, MX_VEC3_UP, radius, mx_color_from_floats(0, 0, 0, SHADOW_OPACITY));
}

static void add_lamps(const Sparks *s) {
    const Level *level = s->frame->world->level;
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        float brightest = mx_max(thing->light.x, mx_max(thing->light.y, thing->light.z));
        if (brightest == 0 || !scenery_shows(s->frame->scenery, level_cell_center(thing->cell, 0))) continue;
        MxVec3 bulb = thing_bulb(thing), color = mx_vec3_scale(thing->light, 1 / brightest);
        if (thing->halo > 0) add_halo(s, bulb, thing->halo, color, HALO_STRENGTH);
        if (thing->shaft == 0) continue;
        MxVec3 level_with_eye = {bulb.x, s->frame->view.position.y, bulb.z}, head = {bulb.x, thing->position.y, bulb.z};
        MxVec3 tail = mx_vec3_add_scaled(head, MX_VEC3_UP, thing->mount == MOUNT_FLOOR ? thing->shaft : -thing->shaft);
        add_streak(s, SPARK_SHAFT, head, tail, thing->shaft * 0.42f,
                   light_of(color, SHAFT_STRENGTH * near_fade(s, level_with_eye, thing->shaft / 2)));
    }
}

static void add_figures(const Sparks *s) {
    const World *world = s->frame->world;
    for (int i = 0; i < world->enemy_count; i++) {
        const Enemy *enemy = &world->enemies[i];
        if (!enemy_is_alive(enemy) || !scenery_shows(s->frame->scenery, enemy->mind.position)) continue;
        const Gait *gait = &s->frame->feedback->gaits[i];
        add_shadow(s, enemy->mind.position, ENEMIES[enemy->kind].radius * 1.7f);
        MxVec3 eye = point_on_body(enemy_center(enemy), gait->facing, ENEMY_EYES[enemy->kind]);
        add_billboard(s, SPARK_GLOW, eye, 0.45f, 0, light_of(EYE_COLOR, 0.6f + 0.4f * gait->aim));
        add_billboard(s, SPARK_STREAK, eye, 0.5f, 0, light_of(EYE_COLOR, 0.5f * gait->aim));
    }
    if (world->ship && world->escape_time < SHIP_SHADOW_SECONDS &&
        scenery_shows(s->frame->scenery, world->ship->position))
        add_shadow(s, world->ship->position, SHIP_SHADOW * (1 - world->escape_time / SHIP_SHADOW_SECONDS));
    for (const Barrel *barrel = world->barrels; barrel < world->barrels + world->barrel_count; barrel++) {
        if (!barrel->is_gone && scenery_shows(s->frame->scenery, barrel->position))
            add_shadow(s, barrel->position, 0.8f);
    }
    for (const Pickup *pickup = world->pickups; pickup < world->pickups + world->pickup_count; pickup++) {
        if (pickup->is_taken || !scenery_shows(s->frame->scenery, pickup->thing->position)) continue;
        MxVec3 color = PICKUPS[pickup->thing->kind].color;
        add_decal(s, SPARK_RING, pickup->thing->position, MX_VEC3_UP, 0.55f, light_of(color, 0.55f));
        add_halo(s, pickup_position(s->frame, pickup), 0.7f, color, 0.3f);
    }
    for (const Bolt *bolt = world->bolts; bolt < world->bolts + world->bolt_count; bolt++) {
        float size = bolt->shot->blast > 0 ? 0.22f : 0.13f, fade = near_fade(s, bolt->position, size * 2);
        MxVec3 color = bolt->shot->color, tail = mx_vec3_add_scaled(bolt->position, bolt->direction, -1.6f);
        add_streak(s, SPARK_DOT, bolt->position, tail, size * 0.7f, light_of(color, fade));
        add_billboard(s, SPARK_GLOW, bolt->position, size * 5, 0, light_of(color, fade));
        add_billboard(s, SPARK_DOT, bolt->position, size, 0, light_of(mx_vec3_lerp(color, MX_VEC3_ONE, 0.6f), fade));
    }
}

static void add_rivals(const Sparks *s) {
    const World *world = s->frame->world;
    for (int i = 0; i < world->player_count; i++) {
        const Player *rival = &world->players[i];
        if (i != s->frame->feedback->viewer && player_is_alive(rival)) add_shadow(s, player_position(rival), 0.75f);
    }
}

static void add_muzzle_flash(const Sparks *s) {
    const Feedback *feedback = s->frame->feedback;
    float pulse = feedback_pulse(feedback, EVENT_FIRE, MUZZLE_FLASH_SECONDS);
    if (pulse == 0) return;
    MxMatrix weapon = weapon_placement(s->frame);
    MxVec3 muzzle = mx_vec3_transform(mx_vec3(0, 0.02f, 0.62f), weapon), color = feedback->last[EVENT_FIRE].color;
    float size = mx_vec3_length(mx_matrix_up(weapon)) * 0.24f, angle = s->frame->time * 97;
    add_billboard(s, SPARK_GLOW, muzzle, size * 1.2f, 0, light_of(color, pulse));
    add_billboard(s, SPARK_STAR, muzzle, size, angle, light_of(color, pulse));
    add_billboard(s, SPARK_STAR, muzzle, size * 0.55f, angle + 0.6f, light_of(MX_VEC3_ONE, pulse));
}

static void add_exhaust(const Sparks *s) {
    float power = mx_min(1, s->frame->world->escape_time), flicker = 1 + 0.12f * mx_math_sin(s->frame->time * 53);
    MxMatrix ship = escape_ship_placement(s->frame->world);
    for (int side = -1; side <= 1; side += 2) {
        MxVec3 nozzle = mx_vec3_transform(mx_vec3(NOZZLE.x * (float)side, NOZZLE.y, NOZZLE.z), ship);
        add_billboard(s, SPARK_GLOW, nozzle, 2.6f * flicker, 0, light_of(EXHAUST_COLOR, power));
        add_streak(s, SPARK_DOT, mx_vec3_add_scaled(nozzle, mx_matrix_forward(ship), -2.5f),
                   mx_vec3_add_scaled(nozzle, mx_matrix_forward(ship), 5 * flicker), 0.5f,
                   light_of(EXHAUST_COLOR, power));
    }
}

void sparks_draw(const Renderer *r, const Frame *frame) {
    Sparks sparks = {r->scene, r->spark_texture, frame};
    add_figures(&sparks);
    add_rivals(&sparks);
    add_lamps(&sparks);
    if (frame->shows_weapon) add_muzzle_flash(&sparks);
    if (frame->world->escape_time > 0) add_exhaust(&sparks);
}
