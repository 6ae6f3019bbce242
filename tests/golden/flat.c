// The kits that work on grids: ai, tilemap and rpg.
#include "golden.h"

#include <manx/ai.h>
#include <manx/rpg.h>
#include <manx/tilemap.h>

enum {
    SIDE = 32,
    ENEMY_COUNT = 16
};

void simulate_ai(void) {
    MxNavGrid *grid =
        mx_nav_grid_create(&(MxNavGridDesc){.width = SIDE, .height = SIDE, .origin = {-16, -16}, .search_budget = 200});
    require(grid);
    for (int i = 0; i < SIDE * SIDE; i++) {
        float luck = any_float(0, 1);
        MxNavCell cell = {.type = luck < 0.15f ? MX_NAV_CELL_TYPE_WALL : MX_NAV_CELL_TYPE_OPEN, .extra_cost = luck};
        mx_nav_grid_set_cell(grid, mx_point(i % SIDE, i / SIDE), cell);
    }
    MxEnemy enemies[ENEMY_COUNT];
    for (int i = 0; i < ENEMY_COUNT; i++) {
        // Two start at each place, which makes them choose a direction to part in.
        enemies[i] = mx_enemy(i % 2 ? enemies[i - 1].position : mx_vec3_multiply(any_vec3(14), mx_vec3(1, 0, 1)), NULL);
        enemies[i].tuning.field_of_view = 2;
        if (i % 4 < 3) mx_enemy_alert(&enemies[i]);
    }
    MxEnemyWorld world = {.grid = grid, .crowd = enemies, .crowd_count = ENEMY_COUNT};
    for (int step = 0; step < 600; step++) {
        world.target = mx_vec3(8 * mx_math_cos((float)step / 100), 0, 8 * mx_math_sin((float)step / 70));
        for (MxEnemy *enemy = enemies; enemy < enemies + ENEMY_COUNT; enemy++) {
            mx_enemy_update(enemy, &world, STEP);
            HASH(MxVec3, enemy->position, enemy->facing);
            HASH(int, (int)enemy->state, enemy->blows);
        }
    }
    mx_nav_grid_destroy(grid);
}

static MxTilemap *create_map(void) {
    int tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) tiles[i] = any_float(0, 1) < 0.15f;
    MxTilemap *map = mx_tilemap_create(&(MxTilemapDesc){.width = SIDE,
                                                        .height = SIDE,
                                                        .tile_width = 16,
                                                        .tile_height = 16,
                                                        .tiles = tiles,
                                                        .solid_tiles = (const int[]){1},
                                                        .solid_tile_count = 1});
    require(map);
    return map;
}

static const MxRectF CRATE = {200.3f, 210.7f, 30, 20};
static const MxTileObstacles OBSTACLES = {.boxes = &CRATE, .box_count = 1, .map_edges = true};

void simulate_tilemap(void) {
    MxTilemap *map = create_map();
    MxTileMove slid = {.position = {250, 250}}, walked = slid;
    for (int i = 0; i < 3000; i++) {
        MxVec2 motion = mx_vec3_xy(any_vec3(30));
        MxRectF box = mx_rectf(slid.position.x, slid.position.y, 9.5f, 13);
        MxTileMove swept = mx_tilemap_sweep_box(map, box, mx_vec2_scale(motion, 9), &OBSTACLES);
        slid = mx_tilemap_move_box(map, box, motion, &OBSTACLES);
        box = mx_rectf(walked.position.x, walked.position.y, 10, 14);
        walked = mx_tilemap_walk_box(map, box, mx_vec2(motion.x, motion.y + 3), walked.bottom, 4, &OBSTACLES);
        HASH(MxVec2, swept.position, slid.position, slid.normal, walked.position);
    }
    mx_tilemap_destroy(map);
}

void simulate_rpg(void) {
    MxTilemap *map = create_map();
    MxWalker walker = {.position = {250, 250}, .size = {10, 8}, .speed = 80, .corner_slide = 4};
    MxSpriteClip clip = {
        .name = "walk", .facing = -1, .frames = (const int[]){0, 1, 2}, .frame_count = 3, .frames_per_second = 7};
    MxSpriteSheet sheet = {.clips = &clip, .clip_count = 1};
    MxSpriteAnimator animator = {.sheet = &sheet};
    MxVec2 direction = MX_VEC2_ZERO;
    for (int i = 0; i < 3000; i++) {
        if (i % 30 == 0) direction = mx_vec3_xy(any_vec3(1.5f));
        if (i % 90 == 0) direction.y = 0;
        if (i % 200 == 0) mx_walker_push(&walker, mx_vec3_xy(any_vec3(20)), map, &OBSTACLES);
        mx_walker_step(&walker, direction, STEP, map, &OBSTACLES);
        mx_sprite_animator_play(&animator, "walk", walker.facing);
        mx_sprite_animator_update(&animator, STEP);
        HASH(MxVec2, walker.position);
        HASH(int, (int)walker.facing, mx_sprite_animator_frame(&animator));
    }
    mx_tilemap_destroy(map);
}
