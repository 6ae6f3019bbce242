#include "level.h"

#define TICK (1.0f / 60)
#define RADIUS 0.35f
#define HEIGHT 1.8f
#define SKIN 0.004f // how far the character may be from where geometry puts it

static Level level;
static MxCollisionWorld *world;
static MxCharacter *hero;

static void add_floor(void) {
    level_add_sheet(&level, mx_vec3(-40, 0, -40), mx_vec3(80, 0, 0), mx_vec3(0, 0, 80), 16);
}

static MxCharacter *spawn(MxVec3 position) {
    MxCharacterDesc desc = mx_character_desc_default();
    desc.position = position;
    MxCharacter *character = mx_character_create(world, &desc);
    assert_ok(character);
    return character;
}

static int end_scene(void **state) {
    mx_character_destroy(hero);
    mx_collision_world_destroy(world);
    hero = NULL;
    world = NULL;
    return 0;
}

static void begin_scene(MxVec3 position) {
    end_scene(NULL);
    world = mx_collision_world_create(NULL);
    level_finish(&level, world);
    hero = spawn(position);
    assert_ok(mx_character_move(hero, MX_VEC3_ZERO, TICK));
}

static MxVec3 feet(void) {
    return mx_character_position(hero);
}

// Returns the number of ticks that ended in the air.
static int walk(MxVec3 velocity, int ticks) {
    int airborne = 0;
    for (int i = 0; i < ticks; i++) {
        assert_ok(mx_character_move(hero, velocity, TICK));
        airborne += !mx_character_is_grounded(hero);
    }
    return airborne;
}

static void assert_rests(MxVec3 velocity) {
    MxVec3 start = feet();
    for (int i = 0; i < 30; i++) {
        assert_int_equal(walk(i < 20 ? velocity : MX_VEC3_ZERO, 1), 0);
        assert_near(mx_vec3_distance(feet(), start), 0, 2e-5);
        assert_false(mx_character_is_crushed(hero));
    }
}

static void crosses_seams_without_a_bump(void **state) {
    add_floor();
    begin_scene(mx_vec3(-15, 0, -10));
    for (int i = 1; i <= 300; i++) {
        assert_int_equal(walk(mx_vec3(5, 0, 3), 1), 0);
        assert_vec3_near(feet(), -15 + 5 * TICK * i, 0, -10 + 3 * TICK * i, 1e-3);
        assert_false(mx_character_is_blocked(hero));
    }
    assert_vec3_near(mx_character_velocity(hero), 5, 0, 3, 1e-3);
}

static void slides_along_walls_at_any_angle(void **state) {
    for (int degrees = 0; degrees < 360; degrees += 23) {
        float angle = mx_to_radians(degrees);
        MxVec3 along = {cosf(angle), 0, sinf(angle)}, into = {-along.z, 0, along.x};
        FOR_EACH(push, 0.01f, 0.1f, 1, 10) {
            add_floor();
            level_add_sheet(&level, mx_vec3_scale(along, -20), mx_vec3_scale(along, 40), mx_vec3(0, 4, 0), 8);
            begin_scene(mx_vec3_add_scaled(mx_vec3_scale(along, -5), into, -RADIUS));
            assert_int_equal(walk(mx_vec3_add_scaled(mx_vec3_scale(along, 5), into, push), 120), 0);
            assert_near(mx_vec3_dot(feet(), along), 5, 0.02);
            assert_near(mx_vec3_dot(feet(), into), -RADIUS, SKIN);
        }
    }
}

static void climbs_steps_up_to_its_step_height(void **state) {
    const float heights[] = {0.05f, 0.15f, 0.25f, 0.33f, 0.35f, 0.37f, 0.5f, 0.69f, 1};
    for (int i = 0; i < 2 * MX_COUNT_OF(heights); i++) {
        float height = heights[i / 2];
        FOR_EACH(speed, 0.2f, 0.62f, 1.92f, 5.96f, 18.5f) {
            FOR_EACH(sideways, 0, 1.5f, 3) {
                add_floor();
                if (i % 2) level_add_box(&level, mx_vec3(0, 0, -30), mx_vec3(30, height, 30));
                begin_scene(mx_vec3(-0.5f, 0, 0));
                if (i % 2 == 0)
                    add_shape(world, mx_collision_shape_box(mx_vec3(15, 0, 0), mx_vec3(30, 2 * height, 60)));
                assert_int_equal(walk(mx_vec3(speed, 0, speed * sideways), (int)(1.2f / speed / TICK) + 2), 0);
                assert_near(feet().y, height <= 0.35f ? height : 0, SKIN);
                assert_true(height <= 0.35f ? feet().x > 0.5f : feet().x < -0.34f);
            }
        }
    }
}

static void keeps_to_stairs_both_ways(void **state) {
    const MxVec2 stairs[] = {{0.3f, 0.18f}, {0.25f, 0.25f}, {0.5f, 0.35f}, {0.15f, 0.2f}, {1, 0.3f}, {0.25f, 0.33f}};
    for (int i = 0; i < MX_COUNT_OF(stairs); i++) {
        float run = stairs[i].x, rise = stairs[i].y;
        FOR_EACH(speed, 0.5f, 0.85f, 1.44f, 2.46f, 4.18f, 7.1f, 12.1f) {
            add_floor();
            for (int step = 0; step < 10; step++) {
                level_add_box(&level, mx_vec3(step * run, step * rise, -9), mx_vec3(30, (step + 1) * rise, 9));
            }
            begin_scene(mx_vec3(-1, 0, 0));
            float length = 10 * run + 2;
            int ticks = (int)(length / speed / TICK) + 1;
            assert_int_equal(walk(mx_vec3(speed, 0, 0), ticks), 0);
            // Stairs that can be built do not slow it; on the steepest it may need longer.
            if (rise <= run && speed < 10) assert_near(feet().x, ticks * speed * TICK - 1, 0.03 * length);
            assert_int_equal(walk(mx_vec3(speed, 0, 0), ticks), 0);
            assert_near(feet().y, 10 * rise, SKIN);
            assert_int_equal(walk(mx_vec3(-speed, 0, 0), 2 * ticks), 0);
            assert_near(feet().y, 0, SKIN);
        }
    }
}

static void rests_anywhere_on_stairs(void **state) {
    add_floor();
    for (int step = 0; step < 10; step++) {
        level_add_box(&level, mx_vec3(step * 0.4f, 0, -9), mx_vec3(30, (step + 1) * 0.3f, 9));
    }
    begin_scene(mx_vec3(-0.5f, 0, 0));
    for (int i = 0; i < 100; i++) {
        walk(mx_vec3(1.3f, 0, 0), 1);
        assert_rests(MX_VEC3_ZERO);
    }
    assert_true(feet().y > 1);
}

static void climbs_a_bevelled_kerb(void **state) {
    add_floor();
    level_add_slope(&level, 0, 0, 60, 0.3f / sinf(mx_to_radians(60)));
    level_add_slope(&level, 0.3f / tanf(mx_to_radians(60)), 0.3f, 0, 10);
    begin_scene(mx_vec3(-1, 0, 0));
    assert_int_equal(walk(mx_vec3(1, 0, 0), 120), 0);
    assert_vec3_near(feet(), 1, 0.3, 0, 0.02);
}

static void obeys_its_slope_limit(void **state) {
    const float slopes[] = {5, 30, 45, 50, 51, 60, 75, 89};
    for (int i = 0; i < MX_COUNT_OF(slopes); i++) {
        FOR_EACH(speed, 1, 3, 9, 27) {
            add_floor();
            level_add_slope(&level, 0, 0, slopes[i], 30);
            begin_scene(mx_vec3(-1, 0, 0));
            int ticks = (int)(9 / speed / TICK + 0.5f);
            assert_int_equal(walk(mx_vec3(speed, 0, 0), ticks), 0);
            if (slopes[i] > 50) {
                assert_near(feet().y, 0, SKIN);
                assert_rests(mx_vec3(speed, 0, 0));
                continue;
            }
            assert_near(feet().x, 8, 0.01);
            assert_near(mx_character_ground_normal(hero).y, cosf(mx_to_radians(slopes[i])), 1e-4);
            assert_rests(MX_VEC3_ZERO);
            assert_int_equal(walk(mx_vec3(-speed, 0, 0), ticks), 0);
            assert_vec3_near(feet(), -1, 0, 0, 0.01);
        }
    }
}

static void cannot_jump_its_way_up_a_steep_slope(void **state) {
    add_floor();
    level_add_slope(&level, 0, 0, 56, 30);
    begin_scene(mx_vec3(2, 6, 0));
    walk(MX_VEC3_ZERO, 180);
    assert_near(feet().y, 0, SKIN);
    for (int i = 0; i < 600; i++) {
        mx_character_jump(hero, 4);
        walk(mx_vec3(6, 0, 1), 1);
        assert_true(feet().y < 4 * 4 / (2 * 9.8f) + SKIN);
    }
}

static void falls_off_a_cliff_but_keeps_to_a_crest(void **state) {
    add_floor();
    level_add_box(&level, mx_vec3(-9, 0, -9), mx_vec3(0, 2, 9));
    begin_scene(mx_vec3(-1, 2, 0));
    assert_in_range(walk(mx_vec3(3, 0, 0), 120), 33, 39); // a fall of nearly 2 takes 0.6 s
    assert_near(feet().y, 0, SKIN);

    level_add_slope(&level, -10, -10, 45, 10 * sqrtf(2));
    level_add_slope(&level, 0, 0, -45, 20);
    begin_scene(mx_vec3(-5, -4.8f, 0));
    walk(MX_VEC3_ZERO, 20);
    assert_int_equal(walk(mx_vec3(20, 0, 0), 30), 0);
    assert_near(feet().x, 5, 0.01);
}

static void jumps_as_high_at_any_rate(void **state) {
    for (int rate = 30; rate <= 480; rate *= 2) {
        add_floor();
        begin_scene(MX_VEC3_ZERO);
        assert_true(mx_character_jump(hero, 4.9f));
        assert_false(mx_character_jump(hero, 4.9f));
        for (int i = 0; i < rate / 2; i++) mx_character_move(hero, mx_vec3(2, 0, 0), 1.0f / rate);
        assert_vec3_near(feet(), 1, 4.9 * 4.9 / (2 * 9.8), 0, 1e-3);
        assert_in_range(walk(MX_VEC3_ZERO, 60), 29, 30);
    }
}

static void bumps_ceilings_and_crouches_under_them(void **state) {
    add_floor();
    level_add_slope(&level, -5, 2, 0, 10);
    level_add_box(&level, mx_vec3(6, 1.2f, -9), mx_vec3(9, 3, 9));
    begin_scene(MX_VEC3_ZERO);
    assert_true(mx_character_jump(hero, 20));
    walk(MX_VEC3_ZERO, 1);
    assert_true(mx_character_has_hit_ceiling(hero));
    assert_near(feet().y, 2 - HEIGHT, SKIN);
    assert_near(mx_character_velocity(hero).y, 0, 0);
    assert_in_range(walk(MX_VEC3_ZERO, 30), 11, 13);

    walk(mx_vec3(6, 0, 0), 70);
    assert_near(feet().x, 6 - RADIUS, SKIN);
    assert_true(mx_character_is_blocked(hero));
    assert_ok(mx_character_set_height(hero, 1));
    walk(mx_vec3(6, 0, 0), 15);
    assert_false(mx_character_set_height(hero, HEIGHT));
    assert_near(mx_character_height(hero), 1, 0);
    walk(mx_vec3(6, 0, 0), 30);
    assert_ok(mx_character_set_height(hero, HEIGHT));
}

static void rests_in_acute_and_obtuse_corners(void **state) {
    const float corners[] = {10, 25, 60, 90, 110, 135, 170};
    MxRandom random = mx_random(3);
    for (int i = 0; i < 24 * MX_COUNT_OF(corners); i++) {
        float half = mx_to_radians(corners[i % MX_COUNT_OF(corners)]) / 2, heading = mx_random_float(&random, 0, 7);
        float lean = i % 3 == 0 ? 0 : mx_random_float(&random, -0.3f, 0.3f) * sinf(half);
        add_floor();
        for (int side = -1; side <= 1; side += 2) {
            MxVec3 wall = {-20 * cosf(heading + side * half), 0, -20 * sinf(heading + side * half)};
            level_add_sheet(&level, MX_VEC3_ZERO, wall, mx_vec3(4 * lean * cosf(heading), 4, 4 * lean * sinf(heading)),
                            3);
        }
        float start = RADIUS / sinf(half) + 0.8f;
        begin_scene(mx_vec3(-start * cosf(heading), 0, -start * sinf(heading)));
        // Any direction in this range is held by both walls.
        float push = heading + mx_random_float(&random, -0.5f, 0.5f) * (MX_PI_OVER_2 - half);
        float speed = 2 * powf(10, mx_random_float(&random, 0, 2));
        MxVec3 velocity = {speed * cosf(push), 0, speed * sinf(push)};
        assert_int_equal(walk(velocity, 240 / (int)speed + 20), 0);
        assert_rests(velocity);
        if (lean == 0) assert_near(mx_vec3_length(feet()), RADIUS / sinf(half), SKIN / sinf(half));
        MxVec3 corner = feet();
        walk(mx_vec3(-3 * cosf(heading), 0, -3 * sinf(heading)), 20);
        assert_near(mx_vec3_distance(feet(), corner), 1, 0.01);
    }
}

static void rests_on_a_slope_under_a_ceiling(void **state) {
    FOR_EACH(degrees, 5, 12, 19, 26, 33, 40, 47) {
        FOR_EACH(tilt, -24, -12, 0) {
            FOR_EACH(speed, 1.5f, 6, 24, 96) {
                add_floor();
                level_add_slope(&level, 0, 0, degrees, 30);
                level_add_slope(&level, -1, 2.8f, tilt, 30);
                begin_scene(mx_vec3(-0.6f, 0, 0));
                assert_int_equal(walk(mx_vec3(speed, 0, 0), (int)(14 / speed / TICK)), 0);
                assert_rests(mx_vec3(speed, 0, 0));
                MxVec3 wedged = feet();
                assert_true(wedged.x > 0);
                assert_int_equal(walk(mx_vec3(2, 0, 2), 30), 0);
                assert_vec3_near(feet(), wedged.x, wedged.y, wedged.z + 1, 0.05);
                walk(mx_vec3(-1, 0, 0), 30);
                assert_near(feet().x, wedged.x - 0.5, 0.05);
            }
        }
    }
}

static void rests_in_a_steep_gully_and_jumps_out(void **state) {
    FOR_EACH(degrees, 55, 62, 69, 76, 83) {
        level_add_slope(&level, 0, 0, degrees, 10);
        level_add_slope(&level, 0, 0, 115, 10);
        begin_scene(mx_vec3(-0.3f, 4, 0));
        walk(MX_VEC3_ZERO, 120);
        assert_rests(MX_VEC3_ZERO);
        assert_rests(mx_vec3(3, 0, 0));
        assert_int_equal(walk(mx_vec3(0, 0, 2), 30), 0);
        assert_near(feet().z, 1, 0.01);
        assert_true(mx_character_jump(hero, 5));
    }
}

static void never_tunnels(void **state) {
    FOR_EACH(speed, 10, 100, 1e3f, 1e4f, 1e5f, 1e6f, 1e7f, 1e8f, 1e9f) {
        add_floor();
        level_add_slope(&level, 5, 0, 90, 9);
        level_add_slope(&level, -9, 8, 0, 20);
        begin_scene(MX_VEC3_ZERO);
        walk(mx_vec3(speed, 0, 0), 40);
        assert_vec3_near(feet(), 5 - RADIUS, 0, 0, SKIN);
        assert_ok(mx_character_jump(hero, speed));
        assert_ok(mx_character_move(hero, MX_VEC3_ZERO, 0.5f));
        assert_in_range(100 * feet().y, 300, 100 * (8 - HEIGHT + SKIN));
        assert_ok(mx_character_set_vertical_speed(hero, -speed));
        assert_ok(mx_character_move(hero, MX_VEC3_ZERO, speed));
        assert_near(feet().y, 0, SKIN);
    }
}

static void characters_block_each_other(void **state) {
    add_floor();
    begin_scene(MX_VEC3_ZERO);
    MxCharacter *other = spawn(mx_vec3(2, 0, 0));
    walk(mx_vec3(5, 0, 0), 60);
    assert_vec3_near(feet(), 2 - 2 * RADIUS, 0, 0, SKIN);
    assert_rests(mx_vec3(5, 0, 0));
    assert_ok(mx_character_move(other, MX_VEC3_ZERO, TICK));
    assert_vec3_near(mx_character_position(other), 2, 0, 0, 1e-5);

    assert_ok(mx_character_set_position(hero, mx_vec3(2, 0, 0)));
    walk(MX_VEC3_ZERO, 1);
    assert_near(mx_vec3_distance(feet(), mx_vec3(2, 0, 0)), 2 * RADIUS, SKIN);
    assert_near(feet().y, 0, SKIN);

    assert_ok(mx_character_set_position(hero, MX_VEC3_ZERO));
    assert_ok(mx_collider_set_layers(world, mx_character_collider(other), 0));
    walk(mx_vec3(4, 0, 0), 60);
    assert_near(feet().x, 4, 1e-3);
    mx_character_destroy(other);
}

static void rides_lifts_and_turntables(void **state) {
    begin_scene(mx_vec3(1, 0, 0));
    MxCollider lift = add_shape(world, mx_collision_shape_box(mx_vec3(0, -0.1f, 0), mx_vec3(4, 0.2f, 4)));
    walk(MX_VEC3_ZERO, 2);
    for (int i = 1; i <= 200; i++) {
        float angle = i * 0.02f, height = 10 * sinf(i * 0.1f);
        mx_collider_set_position(world, lift, mx_vec3(i * 0.1f, height - 0.1f, 0));
        mx_collider_set_rotation(world, lift, mx_quat_create_from_axis_angle(MX_VEC3_UP, angle));
        assert_int_equal(walk(MX_VEC3_ZERO, 1), 0);
        assert_vec3_near(feet(), i * 0.1f + cosf(angle), height, -sinf(angle), SKIN);
    }
    assert_int_equal(mx_character_ground(hero).id, lift.id);
    mx_collider_destroy(world, lift);
    assert_int_equal(walk(MX_VEC3_ZERO, 5), 5);
    assert_string_equal(mx_error(), "");
}

static void doors_push_it_but_never_through_the_level(void **state) {
    const MxVec3 starts[] = {{-2, 1.5f, 0}, {1, 4, 0}};
    const MxVec3 motions[] = {{0.05f, 0, 0}, {0, -0.05f, 0}};
    for (int door = 0; door < 2; door++) {
        level_add_box(&level, mx_vec3(-9, 0, -1), mx_vec3(3, 9, 1));
        begin_scene(mx_vec3(1, 0, 0));
        MxCollider box = add_shape(world, mx_collision_shape_box(starts[door], mx_vec3(3, 3, 3)));
        bool crushed = false;
        for (int i = 1; i < 120; i++) {
            mx_collider_set_position(world, box, mx_vec3_add_scaled(starts[door], motions[door], i));
            walk(MX_VEC3_ZERO, 1);
            if (door == 0 && i == 50) assert_near(feet().x, 2 + RADIUS, SKIN);
            if (i == 10) assert_false(crushed);
            crushed |= mx_character_is_crushed(hero);
            assert_true(feet().x < 3 - RADIUS + SKIN && fabsf(feet().z) < 1 - RADIUS + SKIN && feet().y > -SKIN);
        }
        assert_true(crushed);
    }
}

static void a_slanting_push_is_not_a_crush(void **state) {
    add_floor();
    begin_scene(MX_VEC3_ZERO);
    MxCollider boulder = add_shape(world, mx_collision_shape_sphere(mx_vec3(-3, 2.6f, 0), 1));
    for (int i = 0; i < 60; i++) {
        mx_collider_set_position(world, boulder, mx_vec3(-3 + i * 0.2f, 2.6f, 0));
        walk(MX_VEC3_ZERO, 1);
        assert_false(mx_character_is_crushed(hero));
    }
    assert_true(feet().x > 9);
}

static void climbs_out_of_the_floor_and_flies_without_gravity(void **state) {
    add_floor();
    begin_scene(mx_vec3(0, -0.6f, 0));
    assert_vec3_near(feet(), 0, 0, 0, SKIN);
    MxCharacter *drone = mx_character_create(world, &(MxCharacterDesc){.position = {5, 1, 0}});
    assert_ok(mx_character_move(drone, mx_vec3(0, 2, 0), 1));
    assert_ok(mx_character_move(drone, MX_VEC3_ZERO, 1));
    assert_vec3_near(mx_character_position(drone), 5, 3, 0, 1e-5);
    assert_ok(mx_character_move(drone, mx_vec3(1, -9, 0), 1));
    assert_vec3_near(mx_character_position(drone), 6, 0, 0, SKIN);
    mx_character_destroy(drone);
}

static void refuses_bad_numbers(void **state) {
    add_floor();
    begin_scene(MX_VEC3_ZERO);
    const float bad[] = {NAN, INFINITY, -INFINITY, -1};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        const MxCharacterDesc descs[] = {{.radius = bad[i]},    {.height = bad[i]},  {.step_height = bad[i]},
                                         {.max_slope = bad[i]}, {.gravity = bad[i]}, {.max_fall_speed = bad[i]}};
        for (int j = 0; j < MX_COUNT_OF(descs); j++) assert_null(mx_character_create(world, &descs[j]));
        assert_false(mx_character_move(hero, MX_VEC3_ONE, bad[i]));
        assert_error_contains("time step");
        assert_false(mx_character_jump(hero, bad[i]));
        assert_false(mx_character_set_height(hero, bad[i]));
        if (isfinite(bad[i])) continue;
        assert_false(mx_character_move(hero, mx_vec3(bad[i], 0, 0), TICK));
        assert_false(mx_character_set_position(hero, mx_vec3(0, bad[i], 0)));
        assert_false(mx_character_set_vertical_speed(hero, bad[i]));
    }
    assert_null(mx_character_create(world, &(MxCharacterDesc){.radius = 1, .height = 1.9f}));
    assert_error_contains("twice its radius");
    assert_int_equal(mx_collision_world_collider_count(world), 2);
    assert_vec3_near(feet(), 0, 0, 0, 1e-6);
    assert_rests(MX_VEC3_ZERO);
}

static void its_collider_can_be_read_and_given_a_user(void **state) {
    MxCollisionWorld *empty = mx_collision_world_create(NULL);
    MxCharacter *person = mx_character_create(empty, NULL);
    MxCollider collider = mx_character_collider(person);
    assert_near(mx_character_radius(person), 0.35, 1e-6);
    assert_true(mx_quat_equals(mx_collider_rotation(empty, collider), MX_QUAT_IDENTITY));
    assert_false(mx_collider_is_trigger(empty, collider));
    assert_ok(mx_collider_set_user(empty, collider, person));
    MxHit hit;
    assert_true(mx_collision_world_ray_cast(empty, (MxRay){{0, 5, 0}, MX_VEC3_DOWN}, INFINITY, NULL, &hit));
    assert_true(hit.user == person && mx_collider_user(empty, collider) == person);
    mx_character_destroy(person);
    mx_collision_world_destroy(empty);
}

TEST_MAIN_WITH(NULL, end_scene, cmocka_unit_test(crosses_seams_without_a_bump),
               cmocka_unit_test(slides_along_walls_at_any_angle), cmocka_unit_test(climbs_steps_up_to_its_step_height),
               cmocka_unit_test(keeps_to_stairs_both_ways), cmocka_unit_test(rests_anywhere_on_stairs),
               cmocka_unit_test(climbs_a_bevelled_kerb), cmocka_unit_test(obeys_its_slope_limit),
               cmocka_unit_test(cannot_jump_its_way_up_a_steep_slope),
               cmocka_unit_test(falls_off_a_cliff_but_keeps_to_a_crest), cmocka_unit_test(jumps_as_high_at_any_rate),
               cmocka_unit_test(bumps_ceilings_and_crouches_under_them),
               cmocka_unit_test(rests_in_acute_and_obtuse_corners), cmocka_unit_test(rests_on_a_slope_under_a_ceiling),
               cmocka_unit_test(rests_in_a_steep_gully_and_jumps_out), cmocka_unit_test(never_tunnels),
               cmocka_unit_test(characters_block_each_other), cmocka_unit_test(rides_lifts_and_turntables),
               cmocka_unit_test(doors_push_it_but_never_through_the_level),
               cmocka_unit_test(a_slanting_push_is_not_a_crush),
               cmocka_unit_test(climbs_out_of_the_floor_and_flies_without_gravity),
               cmocka_unit_test(refuses_bad_numbers), cmocka_unit_test(its_collider_can_be_read_and_given_a_user))
