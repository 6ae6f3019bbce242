#include "kits/collision/level.h"

#include <manx/physics.h>

#define TICK (1.0f / 60)
#define G 9.8

static const int RATES[] = {30, 60, 240};
static const MxGravity WEIGHTLESS = {.type = MX_GRAVITY_TYPE_UNIFORM};

static Level level;
static MxCollisionWorld *walls;
static MxPhysicsWorld *world;

static int end_scene(void **state) {
    mx_physics_world_destroy(world);
    mx_collision_world_destroy(walls);
    world = NULL;
    walls = NULL;
    return 0;
}

static void begin_scene(MxGravity gravity) {
    end_scene(NULL);
    walls = mx_collision_world_create(NULL);
    level_finish(&level, walls);
    world = mx_physics_world_create(&(MxPhysicsWorldDesc){gravity, .level = walls});
    assert_ok(world);
}

static void begin_on_floor(void) {
    level_add_sheet(&level, mx_vec3(-60, 0, -60), mx_vec3(120, 0, 0), mx_vec3(0, 0, 120), 30);
    begin_scene((MxGravity){0});
}

#define ADD_BODY(...) add_body(&(MxBodyDesc){__VA_ARGS__})
static MxBody add_body(const MxBodyDesc *desc) {
    MxBody body = mx_body_create(world, desc);
    assert_ok(body.id);
    return body;
}

static void run(float seconds, int rate) {
    for (int i = 0; i < lroundf(seconds * rate); i++) assert_ok(mx_physics_world_step(world, 1.0f / rate));
}

static MxVec3 position(MxBody body) {
    return mx_body_position(world, body);
}

static MxVec3 velocity(MxBody body) {
    return mx_body_velocity(world, body);
}

static void free_fall_in_any_direction(void **state) {
    for (int i = 0; i < MX_COUNT_OF(RATES); i++) {
        begin_scene((MxGravity){0});
        MxBody plain = ADD_BODY(.position = {0, 100, 0}, .mass = 7);
        MxBody sideways = ADD_BODY(.position = {9, 0, 0}, .gravity = mx_gravity_uniform(mx_vec3(2, 0, -4)));
        run(3, RATES[i]);
        assert_vec3_near(position(plain), 0, 100 - G * 9 / 2, 0, 1e-3);
        assert_vec3_near(velocity(plain), 0, -G * 3, 0, 1e-3);
        assert_vec3_near(position(sideways), 18, 0, -18, 1e-3);
    }
}

static void projectile_range(void **state) {
    for (int degrees = 15; degrees < 90; degrees += 15) {
        begin_on_floor();
        float angle = mx_to_radians(degrees);
        MxBody shot =
            ADD_BODY(.position = {0, 0.5f, 0}, .velocity = {20 * cosf(angle), 20 * sinf(angle), 0}, .friction = 99);
        run(5, 30);
        assert_vec3_near(position(shot), 400 * sinf(2 * angle) / G, 0.5, 0, 0.02);
    }
}

static void drag_gives_a_terminal_velocity(void **state) {
    for (int i = 0; i < MX_COUNT_OF(RATES); i++) {
        begin_scene((MxGravity){0});
        MxBody coasting = ADD_BODY(.position = {9, 0, 0}, .velocity = {10, 0, 0}, .drag = 0.1f, .gravity = WEIGHTLESS);
        MxBody falling = ADD_BODY(.drag = 0.5f);
        run(1, RATES[i]);
        assert_near(velocity(coasting).x, 9, 1e-4);
        assert_near(position(coasting).x, 9 - 1 / log(0.9), 1e-3);
        run(29, RATES[i]);
        assert_near(velocity(falling).y, G / log(0.5), 1e-3);
    }
}

static void forces_and_impulses_add_up(void **state) {
    begin_scene(WEIGHTLESS);
    MxBody body = ADD_BODY(.mass = 2);
    mx_body_add_impulse(world, body, mx_vec3(2, 0, 0));
    mx_body_add_impulse(world, body, mx_vec3(4, 0, 0));
    mx_body_add_force(world, body, mx_vec3(0, 3, 0));
    mx_body_add_force(world, body, mx_vec3(0, 5, 0));
    mx_body_yaw(world, body, MX_PI);
    mx_body_add_local_force(world, body, mx_vec3_scale(MX_VEC3_FORWARD, 4));
    assert_ok(mx_physics_world_step(world, 0));
    run(1, 1);
    assert_vec3_near(position(body), 3, 2, 1, 1e-5);
    run(1, 1);
    assert_vec3_near(velocity(body), 3, 4, 2, 1e-5);
}

static void collisions_conserve_momentum(void **state) {
    for (int i = 0; i < 3 * MX_COUNT_OF(RATES); i++) {
        float e = (float)(i % 3) / 2;
        begin_scene(WEIGHTLESS);
        MxBody a = ADD_BODY(.position = {-3.03f, 0, 0}, .velocity = {4, 0, 0}, .mass = 3, .restitution = e);
        MxBody b = ADD_BODY(.position = {3, 0, 0}, .velocity = {-1, 0, 0}, .height = i % 2 ? 3 : 0);
        run(2, RATES[i / 3]);
        double a_after = (11 - 5 * e) / 4, b_after = (11 + 15 * e) / 4, met_at = 5.03 / 5;
        assert_vec3_near(velocity(a), a_after, 0, 0, 1e-5);
        assert_vec3_near(velocity(b), b_after, 0, 0, 1e-5);
        assert_near(position(b).x, 3 - met_at + b_after * (2 - met_at), 1e-3);
    }
}

static void a_gas_keeps_its_momentum_and_energy(void **state) {
    MxRandom random = mx_random(1);
    begin_scene(WEIGHTLESS);
    MxBody bodies[216];
    for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
        int row = i / 6 % 6, layer = i / 36;
        MxVec3 at = {3 * (i % 6 - 2.5f), 3 * (row - 2.5f), 3 * (layer - 2.5f)};
        MxBodyDesc desc = {at, mx_vec3_subtract(random_vec3(&random, 3), at), .restitution = 1};
        desc.rotation = random_rotation(&random);
        desc.mass = mx_random_float(&random, 1, 5);
        desc.radius = mx_random_float(&random, 0.1f, 0.6f);
        desc.height = i % 3 ? 0 : 3 * desc.radius;
        bodies[i] = add_body(&desc);
    }
    MxVec3 momenta[2] = {0}, first = velocity(bodies[0]);
    double energies[2] = {0};
    for (int when = 0; when < 2; when++) {
        run(3 * when, 60);
        for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
            momenta[when] = mx_vec3_add_scaled(momenta[when], velocity(bodies[i]), mx_body_mass(world, bodies[i]));
            energies[when] += mx_body_mass(world, bodies[i]) * mx_vec3_length_squared(velocity(bodies[i]));
        }
    }
    assert_true(mx_vec3_distance(first, velocity(bodies[0])) > 1);
    assert_near(mx_vec3_distance(momenta[0], momenta[1]), 0, 0.01);
    assert_near(energies[1] / energies[0], 1, 1e-3);
}

static void every_pair_is_found_whatever_its_size(void **state) {
    MxRandom random = mx_random(2);
    begin_scene(WEIGHTLESS);
    MxBody bodies[300][2];
    for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
        MxVec3 at =
            mx_vec3_add(mx_vec3(60 * (i % 17 - 8), 60 * (i - 150) / 17.0f, 60 * (i % 5)), random_vec3(&random, 9));
        MxVec3 direction = mx_vec3_normalize(random_vec3(&random, 1));
        for (int j = 0; j < 2; j++) {
            float radius = powf(2, mx_random_float(&random, -4, 3));
            bodies[i][j] = ADD_BODY(mx_vec3_add_scaled(at, direction, 0.98f * radius * (j ? 1 : -1)), .radius = radius);
        }
    }
    run(TICK, 60);
    for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
        float reach = mx_body_shape(world, bodies[i][0]).radius + mx_body_shape(world, bodies[i][1]).radius;
        assert_near(mx_vec3_distance(position(bodies[i][0]), position(bodies[i][1])), reach, 2e-4);
        assert_vec3_near(velocity(bodies[i][0]), 0, 0, 0, 0);
    }
}

static void an_orbit_stays_closed_for_100_turns(void **state) {
    const float radius = 10, period = 10, speed = MX_TWO_PI * radius / period;
    begin_scene(mx_gravity_point(mx_vec3(1, 2, 3), 4 * speed * speed / radius, radius / 2));
    MxBody moon = ADD_BODY(.position = {11, 2, 3}, .velocity = {0, 0.6f * speed, 0.8f * speed});
    for (int turn = 0; turn < 100; turn++) {
        for (int part = 0; part < 10; part++) {
            run(period / 10, 60);
            assert_near(mx_vec3_distance(position(moon), mx_vec3(1, 2, 3)), radius, 2e-4 * radius);
        }
    }
    assert_near(mx_vec3_distance(position(moon), mx_vec3(11, 2, 3)), 0, 0.01 * MX_TWO_PI * radius);
}

static void the_path_is_the_same_at_any_rate(void **state) {
    MxVec3 paths[3][3][12];
    for (int i = 0; i < MX_COUNT_OF(RATES); i++) {
        level_add_slope(&level, 12, 0, 70, 20);
        begin_on_floor();
        MxBody bodies[] = {ADD_BODY(.position = {0, 6, 0}, .velocity = {9, 3, 2}, .drag = 0.1f, .restitution = 0.7f,
                                    .friction = 0.05f),
                           ADD_BODY(.position = {0, 3, -9}, .velocity = {-8, 0, 0}, .height = 2, .friction = 0.2f),
                           ADD_BODY(.position = {-20, 30, 0}, .velocity = {0, 0, 7}, .drag = 0.05f,
                                    .gravity = mx_gravity_point(mx_vec3(-30, 30, 0), 30, 5))};
        for (int sample = 0; sample < 12; sample++) {
            run(0.5f, RATES[i]);
            for (int j = 0; j < 3; j++) paths[i][j][sample] = position(bodies[j]);
        }
    }
    for (int j = 0; j < 3; j++) {
        float length = 0;
        for (int sample = 1; sample < 12; sample++) {
            length += mx_vec3_distance(paths[2][j][sample], paths[2][j][sample - 1]);
            for (int i = 0; i < 2; i++) {
                assert_near(mx_vec3_distance(paths[i][j][sample], paths[2][j][sample]), 0, 0.01 * length);
            }
        }
    }
}

static void bounces_by_its_restitution_then_sleeps(void **state) {
    for (int i = 0; i < MX_COUNT_OF(RATES); i++) {
        begin_on_floor();
        MxBody ball = ADD_BODY(.position = {0.3f, 5.4f, 0.1f}, .restitution = 0.5f);
        run(1.5f, RATES[i]);
        assert_near(position(ball).y, 0.5 + 4.9 / 4, 2e-3);
        assert_false(mx_body_is_sleeping(world, ball) || mx_body_is_grounded(world, ball));
        run(2.5f, RATES[i]);
        assert_true(mx_body_is_sleeping(world, ball) && mx_body_is_grounded(world, ball));
        assert_vec3_near(position(ball), 0.3, 0.5, 0.1, 1e-5);
        assert_int_equal(mx_physics_world_awake_count(world), 0);
    }
}

static void friction_follows_coulomb(void **state) {
    for (int i = 0; i < MX_COUNT_OF(RATES); i++) {
        begin_on_floor();
        MxBody puck = ADD_BODY(.position = {0, 0.5f, 0}, .velocity = {6, 0, 8}, .friction = 0.25f, .restitution = 0.9f);
        MxBody skater = ADD_BODY(.position = {-50, 1, 9}, .velocity = {7, 0, -1}, .height = 2, .restitution = 0.9f);
        run(5, RATES[i]);
        double distance = 100 / (2 * 0.25 * G);
        assert_vec3_near(position(puck), 0.6 * distance, 0.5, 0.8 * distance, 5e-3);
        assert_vec3_near(position(skater), -15, 1, 4, 5e-3);

        level_add_slope(&level, -30 * sqrtf(0.75f), -15, 30, 60);
        begin_scene((MxGravity){0});
        MxBody sliding = ADD_BODY(.position = {-0.25f, sqrtf(0.1875f), 3}, .friction = 0.3f);
        MxBody held = ADD_BODY(.position = {-0.25f, sqrtf(0.1875f), -3}, .friction = 0.6f);
        run(2, RATES[i]);
        assert_near(mx_vec3_length(velocity(sliding)), 2 * G * (0.5 - 0.3 * sqrt(0.75)), 1e-3);
        assert_near(position(held).x, -0.25, 1e-4);
        assert_true(mx_body_is_sleeping(world, held));
    }
}

static void fast_bodies_never_tunnel(void **state) {
    MxRandom random = mx_random(3);
    level_add_box(&level, mx_vec3_splat(-3), mx_vec3_splat(3));
    begin_scene((MxGravity){0});
    MxBody bodies[30];
    for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
        bodies[i] = ADD_BODY(random_vec3(&random, 2), .radius = 0.05f + i * 0.02f, .height = i % 4 ? 0 : 1.4f,
                             .mass = 1 + i * i, .restitution = i % 3 * 0.5f, .friction = i % 2);
    }
    for (int step = 0; step < 1500; step++) {
        float speed = powf(10, mx_random_float(&random, 0, 6));
        mx_body_set_velocity(world, bodies[step % 30], random_vec3(&random, speed));
        run(TICK, 60);
        for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
            MxVec3 at = position(bodies[i]);
            assert_true(fabsf(at.x) < 3 && fabsf(at.y) < 3 && fabsf(at.z) < 3);
        }
    }
    assert_string_equal(mx_error(), "");
}

static void a_bullet_strikes_the_nearest_unless_a_wall_is_between(void **state) {
    level_add_sheet(&level, mx_vec3(5, -1, 8), mx_vec3(0, 2, 0), mx_vec3(0, 0, 2), 1);
    begin_scene(WEIGHTLESS);
    MxBody far = ADD_BODY(.position = {14, 0, 0}), near = ADD_BODY(.position = {8, 0, 0});
    MxBody hidden = ADD_BODY(.position = {8, 0, 9});
    run(1, 60);
    assert_int_equal(mx_physics_world_awake_count(world), 0);
    ADD_BODY(.velocity = {1000, 0, 0}, .radius = 0.01f, .mass = 0.001f);
    ADD_BODY(.position = {0, 0, 9}, .velocity = {1000, 0, 0}, .radius = 0.01f);
    run(0.1f, 60);
    assert_near(velocity(near).x, 1 / 1.001, 1e-3);
    assert_true(mx_body_is_sleeping(world, far) && mx_body_is_sleeping(world, hidden));
}

static void a_knock_passes_down_a_row(void **state) {
    begin_on_floor();
    MxBody row[5];
    for (int i = 0; i < 5; i++) row[i] = ADD_BODY(.position = {i ? i : -3.1f, 0.5f, 0}, .restitution = 1);
    run(1, 60);
    mx_body_set_velocity(world, row[0], mx_vec3(5, 0, 0));
    run(1, 60);
    for (int i = 0; i < 5; i++) assert_vec3_near(velocity(row[i]), i == 4 ? 5 : 0, 0, 0, 1e-3);
}

static void a_pile_settles_and_wakes(void **state) {
    MxRandom random = mx_random(4);
    level_add_box(&level, mx_vec3(-2.6f, -9, -2.6f), mx_vec3(2.6f, 99, 2.6f));
    begin_scene((MxGravity){0});
    MxCollider shelf = add_shape(walls, mx_collision_shape_box(mx_vec3(0, -0.5f, 0), mx_vec3(9, 1, 9)));
    MxBody pile[120];
    for (int i = 0; i < MX_COUNT_OF(pile); i++) {
        MxVec3 at = random_vec3(&random, 2);
        pile[i] =
            ADD_BODY({at.x, 1 + 0.2f * i, at.z}, .restitution = 0.4f, .friction = 0.5f, .height = i % 9 ? 0 : 1.5f);
    }
    uint64_t allocations = mx_memory_allocation_count();
    run(20, 60);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_int_equal(mx_physics_world_awake_count(world), 0);
    for (int i = 0; i < MX_COUNT_OF(pile); i++) {
        assert_true(position(pile[i]).y > 0.49f);
        for (int j = 0; j < i; j++) assert_true(mx_vec3_distance(position(pile[i]), position(pile[j])) > 0.95f);
    }
    add_shape(walls, mx_collision_shape_sphere(mx_vec3(50, 0, 0), 1));
    run(TICK, 60);
    assert_int_equal(mx_physics_world_awake_count(world), 0);
    mx_collider_destroy(walls, shelf);
    run(2, 60);
    for (int i = 0; i < MX_COUNT_OF(pile); i++) assert_true(position(pile[i]).y < 0);
}

static void sleepers_notice_what_they_rest_on(void **state) {
    for (int how = 0; how < 3; how++) {
        begin_on_floor();
        MxBody lower = ADD_BODY(.position = {0, 0.5f, 0}), upper = ADD_BODY(.position = {0, 1.5f, 0});
        run(1, 60);
        assert_true(mx_body_is_sleeping(world, upper) && mx_body_is_grounded(world, upper));
        if (how == 0) mx_body_destroy(world, lower);
        if (how == 1) mx_body_set_position(world, lower, mx_vec3(9, 0.5f, 0));
        if (how == 2) mx_physics_world_set_gravity(world, mx_gravity_uniform(MX_VEC3_UP));
        run(2, 60);
        assert_near(position(upper).y, how == 2 ? 3.5 : 0.5, 1e-3);
    }
    begin_scene(WEIGHTLESS);
    MxBody drifting = ADD_BODY(.velocity = {0.001f, 0, 0});
    run(10, 60);
    assert_near(position(drifting).x, 0.01, 1e-6);
}

static void walks_and_turns_along_its_own_axes(void **state) {
    level_add_slope(&level, -4, 0, 90, 9);
    begin_on_floor();
    MxBody body = ADD_BODY(.position = {0, 1, 0}, .height = 2);
    mx_body_yaw(world, body, MX_PI_OVER_2);
    for (int i = 0; i < 60; i++) {
        mx_body_walk(world, body, 5);
        mx_body_strafe(world, body, 2);
        run(TICK, 60);
    }
    assert_vec3_near(position(body), -3.5, 1, -2, 1e-3);
    assert_true(mx_body_jump(world, body, 4.9f));
    assert_false(mx_body_jump(world, body, 4.9f));
    run(0.5f, 60);
    assert_near(position(body).y, 1 + 4.9 * 4.9 / (2 * G), 1e-3);

    mx_body_set_rotation(world, body, MX_QUAT_IDENTITY);
    mx_body_pitch(world, body, MX_PI_OVER_2);
    assert_vec3_near(mx_body_forward(world, body), 0, 1, 0, 1e-6);
    mx_body_yaw_world(world, body, MX_PI_OVER_2);
    assert_vec3_near(mx_body_forward(world, body), 0, 1, 0, 1e-6);
    assert_vec3_near(mx_body_up(world, body), 1, 0, 0, 1e-6);
    mx_body_yaw(world, body, MX_PI_OVER_2);
    assert_vec3_near(mx_body_forward(world, body), 0, 0, 1, 1e-6);
    mx_body_roll(world, body, MX_PI_OVER_2);
    assert_vec3_near(mx_body_right(world, body), 1, 0, 0, 1e-6);
    assert_vec3_near(mx_vec3_transform(MX_VEC3_RIGHT, mx_body_matrix(world, body)), -2.5, position(body).y, -2, 1e-3);
}

static void rotations_do_not_drift(void **state) {
    begin_scene(WEIGHTLESS);
    MxBody walker = ADD_BODY(.is_ghost = true), top = ADD_BODY(.is_ghost = true);
    mx_body_set_angular_velocity(world, top, mx_vec3(0, MX_PI_OVER_2, 0));
    run(5, 60);
    assert_vec3_near(mx_body_forward(world, top), -1, 0, 0, 1e-4);
    assert_vec3_near(position(top), 0, 0, 0, 0);
    for (int i = 0; i < 100000; i++) {
        mx_body_pitch(world, walker, 0.02f * sinf(i * 0.1f));
        mx_body_yaw_world(world, walker, 0.03f);
    }
    assert_near(mx_quat_length(mx_body_rotation(world, walker)), 1, 1e-6);
    assert_near(mx_body_right(world, walker).y, 0, 1e-3);
}

static void walks_round_a_planet(void **state) {
    begin_scene(mx_gravity_point(MX_VEC3_ZERO, 9.8f, 5));
    add_shape(walls, mx_collision_shape_sphere(MX_VEC3_ZERO, 5));
    MxBody walker = ADD_BODY(.position = {0, 6, 0}, .height = 2, .is_upright = true, .friction = 1);
    for (int i = 1; i <= 600; i++) {
        mx_body_walk(world, walker, MX_TWO_PI * 6 / 10);
        run(TICK, 60);
        float angle = MX_TWO_PI * i / 600;
        assert_vec3_near(position(walker), 0, 6 * cosf(angle), -6 * sinf(angle), 0.03);
        assert_near(mx_vec3_dot(mx_body_up(world, walker), position(walker)), 6, 2e-3);
        assert_true(mx_body_is_grounded(world, walker));
    }
}

static void rays_see_bodies_and_masks_are_obeyed(void **state) {
    begin_on_floor();
    mx_physics_world_destroy(world);
    world = mx_physics_world_create(&(MxPhysicsWorldDesc){.level = walls, .body_layers = 8});
    MxBody ball = ADD_BODY(.position = {0, 3, 0}, .user = &level), sinker = ADD_BODY(.position = {5, 0, 0}, .mask = 2);
    run(2, 60);
    MxHit hit;
    assert_true(mx_collision_world_ray_cast(walls, mx_ray(mx_vec3(0, 9, 0), MX_VEC3_DOWN), 99, NULL, &hit));
    assert_true(hit.user == &level && hit.collider.id == mx_body_collider(world, ball).id);
    assert_near(hit.point.y, 1, 1e-5);
    assert_near(position(sinker).y, -2 * G, 1e-3);
    mx_body_destroy(world, ball);
    assert_int_equal(mx_collision_world_collider_count(walls), 2);
}

static void refuses_bad_numbers(void **state) {
    begin_on_floor();
    MxBody body = ADD_BODY(.position = {0, 0.5f, 0}), stale = add_body(NULL);
    mx_body_destroy(world, stale);
    run(1, 60);
    const float bad[] = {NAN, INFINITY, -INFINITY, -1};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        MxVec3 wild = {0, bad[i % 3], 0};
        const MxBodyDesc descs[] = {
            {.mass = bad[i]},       {.radius = bad[i]},   {.height = bad[i]},
            {.drag = bad[i]},       {.friction = bad[i]}, {.restitution = bad[i]},
            {.position = wild},     {.velocity = wild},   {.drag = 1},
            {.rotation.x = wild.y}, {.height = 0.9f},     {.gravity = mx_gravity_point(MX_VEC3_ZERO, bad[i], 1)}};
        for (int j = 0; j < MX_COUNT_OF(descs); j++) {
            mx_error_clear();
            assert_int_equal(mx_body_create(world, &descs[j]).id, 0);
            assert_error_contains("must be");
        }
        assert_false(mx_physics_world_step(world, bad[i]));
        assert_error_contains("time step");
        assert_false(mx_physics_world_set_gravity(world, mx_gravity_uniform(wild)));
        assert_false(mx_body_set_mass(world, body, bad[i]) || mx_body_set_drag(world, body, bad[i]) ||
                     mx_body_jump(world, body, bad[i]) || mx_body_set_position(world, body, wild) ||
                     mx_body_set_velocity(world, body, wild) || mx_body_set_angular_velocity(world, body, wild) ||
                     mx_body_add_force(world, body, wild) || mx_body_add_local_force(world, body, wild) ||
                     mx_body_add_impulse(world, body, wild) || mx_body_walk(world, body, wild.y) ||
                     mx_body_pitch(world, body, wild.y) || mx_body_set_mass(world, body, 0));
    }
    assert_false(mx_body_add_local_force(world, stale, MX_VEC3_UP));
    assert_error_contains("destroyed");
    assert_int_equal(mx_physics_world_body_count(world), 1);
    assert_true(mx_body_is_sleeping(world, body));
    assert_vec3_near(position(body), 0, 0.5, 0, 1e-6);
}

static void extreme_values_stay_finite(void **state) {
    MxRandom random = mx_random(5);
    for (int trial = 0; trial < 200; trial++) {
        level_add_box(&level, mx_vec3_splat(-3), mx_vec3_splat(3));
        begin_scene(trial % 2 ? (MxGravity){0} : mx_gravity_point(MX_VEC3_ZERO, 1e9f, 1));
        MxBody bodies[6];
        for (int i = 0; i < 6; i++) {
            MxBodyDesc desc = {.restitution = i % 2, .drag = i % 3 * 0.4999999f};
            desc.mass = powf(10, mx_random_float(&random, -8, 9));
            desc.radius = powf(10, mx_random_float(&random, -30, 8));
            desc.friction = powf(10, mx_random_float(&random, -9, 9));
            bodies[i] = add_body(&desc);
        }
        for (int step = 0; step < 12; step++) {
            mx_body_add_force(world, bodies[step % 6], random_vec3(&random, 1e9f));
            mx_body_walk(world, bodies[step % 5], 1e9f);
            assert_ok(mx_physics_world_step(world, powf(10, mx_random_float(&random, -44, 3.5f))));
            assert_ok(mx_physics_world_step(world, powf(10, mx_random_float(&random, -3, 3.5f))));
        }
        for (int i = 0; i < 6; i++)
            assert_true(mx_vec3_is_finite(mx_vec3_add(position(bodies[i]), velocity(bodies[i]))));
        assert_string_equal(mx_error(), "");
    }
}

static void a_failed_allocation_leaks_nothing(void **state) {
    end_scene(NULL);
    for (int successes = 0, made = 0; made < 2; successes++) {
        int64_t live = mx_memory_live_count();
        walls = mx_collision_world_create(NULL);
        mx_memory_fail_after(successes);
        world = mx_physics_world_create(&(MxPhysicsWorldDesc){.level = walls, .body_layers = 2});
        for (made = 0; world && made < 2 && mx_body_create(world, NULL).id;) made++;
        mx_memory_fail_after(-1);
        assert_int_equal(mx_collision_world_collider_count(walls), made);
        if (world) run(0.1f, 60);
        end_scene(NULL);
        assert_int_equal(mx_memory_live_count(), live);
    }
}

static void a_body_spins_steadily_until_it_is_destroyed(void **state) {
    begin_scene(WEIGHTLESS);
    assert_int_equal(mx_physics_world_gravity(world).type, MX_GRAVITY_TYPE_UNIFORM);
    MxBody top = ADD_BODY(.user = &level);
    assert_ok(mx_body_set_angular_velocity(world, top, mx_vec3(0, MX_PI_OVER_2, 0)));
    run(1, 60);
    assert_near(mx_body_forward(world, top).x, -1, 1e-4);
    assert_near(mx_body_angular_velocity(world, top).y, MX_PI_OVER_2, 1e-6);
    assert_true(mx_body_is_valid(world, top) && mx_body_user(world, top) == &level);
    mx_body_destroy(world, top);
    assert_true(!mx_body_is_valid(world, top) && !mx_body_user(world, top));
}

TEST_MAIN_WITH(NULL, end_scene, cmocka_unit_test(free_fall_in_any_direction), cmocka_unit_test(projectile_range),
               cmocka_unit_test(drag_gives_a_terminal_velocity), cmocka_unit_test(forces_and_impulses_add_up),
               cmocka_unit_test(collisions_conserve_momentum), cmocka_unit_test(a_gas_keeps_its_momentum_and_energy),
               cmocka_unit_test(every_pair_is_found_whatever_its_size),
               cmocka_unit_test(an_orbit_stays_closed_for_100_turns),
               cmocka_unit_test(the_path_is_the_same_at_any_rate),
               cmocka_unit_test(bounces_by_its_restitution_then_sleeps), cmocka_unit_test(friction_follows_coulomb),
               cmocka_unit_test(fast_bodies_never_tunnel),
               cmocka_unit_test(a_bullet_strikes_the_nearest_unless_a_wall_is_between),
               cmocka_unit_test(a_knock_passes_down_a_row), cmocka_unit_test(a_pile_settles_and_wakes),
               cmocka_unit_test(sleepers_notice_what_they_rest_on),
               cmocka_unit_test(walks_and_turns_along_its_own_axes), cmocka_unit_test(rotations_do_not_drift),
               cmocka_unit_test(walks_round_a_planet), cmocka_unit_test(rays_see_bodies_and_masks_are_obeyed),
               cmocka_unit_test(refuses_bad_numbers), cmocka_unit_test(extreme_values_stay_finite),
               cmocka_unit_test(a_failed_allocation_leaks_nothing),
               cmocka_unit_test(a_body_spins_steadily_until_it_is_destroyed))
