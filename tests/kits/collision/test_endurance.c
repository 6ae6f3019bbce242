// Random input in a closed level that is full of awkward geometry.
#include "level.h"

#define HALF_WIDTH 12.0f
#define ROOF 6.0f

static Level level;

static void build_level(MxCollisionWorld *world, MxRandom *random, MxVec3 origin) {
    level_add_box(&level, mx_vec3(-HALF_WIDTH, 0, -HALF_WIDTH), mx_vec3(HALF_WIDTH, ROOF, HALF_WIDTH));
    for (int step = 0; step < 8; step++) {
        level_add_box(&level, mx_vec3(-12, 0, 6 + 0.4f * step), mx_vec3(-8, 0.3f * (step + 1), 6.4f + 0.4f * step));
    }
    level_add_sheet(&level, mx_vec3(2, 0, 9), mx_vec3(10, 6, 0), mx_vec3(0, 0, 3), 1);     // a ramp into the roof
    level_add_sheet(&level, mx_vec3(4, 0, -12), mx_vec3(8, 0, 0), mx_vec3(0, 3, 1.5f), 1); // an overhang
    level_add_sheet(&level, mx_vec3(-12, 0, -12), mx_vec3(7, 0, 2), mx_vec3(0, 6, 0), 1);  // an acute corner
    level_add_sheet(&level, mx_vec3(10, 0, -4), mx_vec3(2, 5, 0), mx_vec3(0, 0, 6), 1);    // too steep to climb
    for (int i = 0; i < 14; i++) {
        MxVec3 center = mx_vec3_multiply(random_vec3(random, 10), mx_vec3(1, 0.1f, 1));
        if (mx_vec3_length(center) < 4) continue;
        MxVec3 a = mx_vec3_add(center, random_vec3(random, 1.7f)), b = mx_vec3_add(center, random_vec3(random, 1.7f));
        level_add_triangle(&level, a, b, mx_vec3_add(center, random_vec3(random, 1.7f)));
        if (i % 3) continue;
        MxCollisionShape shapes[] = {mx_collision_shape_box(center, mx_vec3(2, 0.4f, 1)),
                                     mx_collision_shape_capsule(center, 0.3f, 3)};
        shapes[i % 2].rotation = random_rotation(random);
        shapes[i % 2].position = mx_vec3_add(center, origin);
        add_shape(world, shapes[i % 2]);
    }
    mx_collider_set_position(world, level_finish(&level, world), origin);
}

static void wander(uint64_t seed, MxVec3 origin, int steps) {
    MxRandom random = mx_random(seed);
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    build_level(world, &random, origin);
    MxCharacterDesc desc = mx_character_desc_default();
    desc.position = origin;
    MxCharacter *hero = mx_character_create(world, &desc);
    uint64_t allocations = mx_memory_allocation_count();
    bool visited[8][8] = {0};
    int visited_count = 0;
    MxVec3 velocity = {0};
    for (int step = 0; step < steps; step++) {
        if (mx_random_int(&random, 0, 30) == 0) velocity = random_vec3(&random, 8);
        if (mx_random_int(&random, 0, 90) == 0) mx_character_jump(hero, mx_random_float(&random, 0, 9));
        float elapsed = mx_random_float(&random, 0.002f, 0.03f), boost = 1;
        if (mx_random_int(&random, 0, 200) == 0) boost = powf(10, mx_random_float(&random, 0, 7));
        if (mx_random_int(&random, 0, 2000) == 0) mx_character_set_vertical_speed(hero, 1e4f * velocity.y);
        assert_ok(mx_character_move(hero, mx_vec3_scale(velocity, boost), elapsed));
        MxVec3 feet = mx_vec3_subtract(mx_character_position(hero), origin);
        float limit = HALF_WIDTH - desc.radius + 0.005f;
        bool inside =
            fabsf(feet.x) < limit && fabsf(feet.z) < limit && feet.y > -0.005f && feet.y < ROOF - desc.height + 0.005f;
        if (!inside || mx_character_is_crushed(hero)) {
            fail_msg("seed %d, step %d: at %g %g %g", (int)seed, step, feet.x, feet.y, feet.z);
        }
        bool *cell = &visited[(int)((feet.x + HALF_WIDTH) / 3)][(int)((feet.z + HALF_WIDTH) / 3)];
        visited_count += !*cell;
        *cell = true;
    }
    assert_in_range(visited_count, 56, 64); // staying inside by being stuck does not count
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_string_equal(mx_error(), "");
    mx_character_destroy(hero);
    mx_collision_world_destroy(world);
}

static void a_million_random_steps_stay_inside(void **state) {
    for (int seed = 0; seed < 10; seed++) wander(seed, seed < 8 ? MX_VEC3_ZERO : mx_vec3(2000, -500, 1000), 100000);
}

// Wherever a steady push ends up wedging it, it must stop dead there or go on, and never shake.
static void a_steady_push_never_jitters(void **state) {
    int rests = 0;
    for (int seed = 0; seed < 6; seed++) {
        MxRandom random = mx_random(100 + seed);
        MxCollisionWorld *world = mx_collision_world_create(NULL);
        build_level(world, &random, MX_VEC3_ZERO);
        MxCharacter *hero = mx_character_create(world, NULL);
        for (int push = 0; push < 60; push++) {
            MxVec3 velocity = random_vec3(&random, 8);
            if (push % 3 == 0) mx_character_jump(hero, 6);
            for (int step = 0; step < 150; step++) mx_character_move(hero, velocity, 1.0f / 60);
            MxVec3 start = mx_character_position(hero), last = start;
            float path = 0;
            for (int step = 0; step < 20; step++) {
                mx_character_move(hero, velocity, 1.0f / 60);
                path += mx_vec3_distance(mx_character_position(hero), last);
                last = mx_character_position(hero);
            }
            if (path > 1e-4f + 3 * mx_vec3_distance(start, last))
                fail_msg("seed %d, push %d shakes by %g at %g %g %g", seed, push, path, last.x, last.y, last.z);
            if (path == 0) assert_true(mx_character_is_grounded(hero));
            rests += path < 1e-4f;
        }
        mx_character_destroy(hero);
        mx_collision_world_destroy(world);
    }
    assert_in_range(rests, 30, 360);
}

static void a_crowd_neither_overlaps_nor_escapes(void **state) {
    MxRandom random = mx_random(5);
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    level_add_box(&level, mx_vec3(-2.5f, 0, -2.5f), mx_vec3(2.5f, 5, 2.5f));
    level_finish(&level, world);
    MxCharacter *crowd[16];
    for (int i = 0; i < MX_COUNT_OF(crowd); i++) {
        MxCharacterDesc desc = mx_character_desc_default();
        int row = i / 4;
        desc.position = mx_vec3(i % 4 - 1.5f, 0, row - 1.5f);
        crowd[i] = mx_character_create(world, &desc);
    }
    MxVec3 goal = {0};
    for (int step = 0; step < 1000; step++) {
        if (step % 100 == 0) goal = random_vec3(&random, 4);
        for (int i = 0; i < MX_COUNT_OF(crowd); i++) {
            MxVec3 heading = mx_vec3_normalize_safe(mx_vec3_subtract(goal, mx_character_position(crowd[i])));
            assert_ok(mx_character_move(crowd[i], mx_vec3_scale(heading, 6), 1.0f / 60));
            MxVec3 feet = mx_character_position(crowd[i]);
            assert_true(fabsf(feet.x) < 2.155f && fabsf(feet.z) < 2.155f && fabsf(feet.y) < 0.004f);
            for (int j = 0; j < i; j++) assert_true(mx_vec3_distance(feet, mx_character_position(crowd[j])) > 0.695f);
        }
    }
    for (int i = 0; i < MX_COUNT_OF(crowd); i++) mx_character_destroy(crowd[i]);
    mx_collision_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(a_million_random_steps_stay_inside), cmocka_unit_test(a_steady_push_never_jitters),
          cmocka_unit_test(a_crowd_neither_overlaps_nor_escapes))
