// A walk through a small level, and the pictures along the way.
#include "golden.h"

#include <manx/retro.h>

enum {
    DOOR_LINE_TYPE = 1,
    FLICKERING_SECTOR_TYPE = 1,
    GUARD = 9000
};

static const MxRetroThingKind GUARD_KIND = {.type = GUARD,
                                            .sprite = "GUYS",
                                            .frames = "A",
                                            .radius = 16,
                                            .height = 56,
                                            .flags = MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_SHOOTABLE};

static void add_noise(MxRetroArt *art, MxRetroPictureKind kind, const char *name, int width, int height) {
    MxColor pixels[64 * 72];
    for (int i = 0; i < width * height; i++) {
        MxVec3 tint = any_vec3(0.5f);
        pixels[i] = mx_color_from_floats(tint.x + 0.5f, tint.y + 0.5f, tint.z + 0.5f, 1);
    }
    require(mx_retro_art_add_pixels(art, kind, name, width, height, pixels));
}

static void add_sector(MxRetroLevel *level, const MxVec2 corners[4], float floor, float ceiling, int light,
                       int special) {
    MxRetroSectorDesc desc = {.corners = corners,
                              .corner_count = 4,
                              .floor = floor,
                              .ceiling = ceiling,
                              .light = light,
                              .floor_texture = "FLOOR",
                              .ceiling_texture = "ROOF",
                              .wall_texture = "WALL",
                              .special = special};
    require(mx_retro_level_add_sector(level, &desc) >= 0);
}

static MxRetroLevel *create_level(void) {
    MxRetroLevel *level = mx_retro_level_create("golden");
    require(level);
    add_sector(level, (const MxVec2[]){{-300, -200}, {128, -150}, {128, 150}, {-250, 300}}, 0, 160, 200, 0);
    add_sector(level, (const MxVec2[]){{-150, -60}, {-60, -90}, {-40, 30}, {-120, 50}}, 16, 120, 255, 0);
    add_sector(level, (const MxVec2[]){{128, -64}, {144, -64}, {144, 64}, {128, 64}}, 0, 0, 160, 0);
    add_sector(level, (const MxVec2[]){{144, -100}, {900, -300}, {700, 200}, {144, 100}}, -16, 100, 130,
               FLICKERING_SECTOR_TYPE);
    mx_retro_level_nearest_line(level, mx_vec2(127, 0))->special = DOOR_LINE_TYPE;
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {80, 0}, .type = MX_RETRO_PLAYER_START});
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {0, 90}, .angle = 1, .type = GUARD});
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {300, 20}, .angle = 2, .type = GUARD});
    require(mx_retro_level_finish(level));
    return level;
}

static void play_step(MxRetroWorld *world, int step) {
    MxRetroActor player = mx_retro_world_player(world);
    MxRetroActorState *state = mx_retro_actor_state(world, player);
    if (step % 150 == 0) mx_retro_actor_use(world, player);
    if (step > 90) state->angle += any_float(-0.1f, 0.14f);
    state->velocity = mx_vec3(200 * mx_math_cos(state->angle), 200 * mx_math_sin(state->angle), state->velocity.z);
    mx_retro_world_step(world, STEP);
}

static void hash_world(MxRetroWorld *world, const MxRetroLevel *level) {
    MxRetroActor player = mx_retro_world_player(world);
    MxVec3 eye = mx_retro_world_camera(world, player).position;
    MxRetroHit hit = {0};
    mx_retro_world_shoot(world, mx_ray(eye, any_vec3(1)), INFINITY, player, &hit);
    HASH(MxVec3, eye, hit.point, hit.normal);
    HASH(MxRetroActor, player, hit.actor);
    for (int i = 0; i < level->sector_count; i++)
        HASH(float, level->sectors[i].ceiling, (float)level->sectors[i].light);
}

static void hash_picture(MxRetroRenderer *renderer, MxRetroWorld *world) {
    MxRetroScene scene = mx_retro_world_scene(world);
    MxRetroCamera camera = mx_retro_world_camera(world, mx_retro_world_player(world));
    camera.pitch = any_float(-0.8f, 0.8f);
    const MxRetroFrame *frame = mx_retro_renderer_draw(renderer, &scene, &camera);
    require(frame);
    for (int x = 0; x < frame->width; x++) hash_bytes(frame->pixels + x * frame->stride, (size_t)frame->height);
}

// Hashes the world's state, or with a renderer, its pictures.
static void play(MxRetroRenderer *renderer) {
    MxRetroArt *art = mx_retro_art_create(NULL);
    add_noise(art, MX_RETRO_PICTURE_KIND_TEXTURE, "WALL", 64, 72);
    add_noise(art, MX_RETRO_PICTURE_KIND_FLAT, "FLOOR", 64, 64);
    add_noise(art, MX_RETRO_PICTURE_KIND_FLAT, "ROOF", 32, 16);
    add_noise(art, MX_RETRO_PICTURE_KIND_SPRITE, "GUYSA0", 30, 56);
    MxRetroLevel *level = create_level();
    MxRetroWorld *world = mx_retro_world_create(
        &(MxRetroWorldDesc){.level = level, .art = art, .thing_kinds = &GUARD_KIND, .thing_kind_count = 1});
    require(world);
    for (int step = 0; step < 900; step++) {
        play_step(world, step);
        if (!renderer) hash_world(world, level);
        if (renderer && step % 20 == 0) hash_picture(renderer, world);
    }
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
    mx_retro_art_destroy(art);
}

static void draw(bool is_scalar) {
    // The height is no multiple of a vector's width, and has room for a span of more than one batch.
    MxRetroRendererDesc desc = {.width = 200, .height = 411, .thread_count = is_scalar ? 1 : 3, .scalar = is_scalar};
    MxRetroRenderer *renderer = mx_retro_renderer_create(&desc);
    require(renderer);
    play(renderer);
    mx_retro_renderer_destroy(renderer);
}

void simulate_retro_world(void) {
    play(NULL);
}

void draw_retro_scalar(void) {
    draw(true);
}

void draw_retro_vector(void) {
    draw(false);
}
