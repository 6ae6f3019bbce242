#include "kits/collision/level.h"

#include <manx/physics.h>
#include <manx/rigid.h>

#include <ode/memory.h>
#include <stdlib.h>

#define G 9.8

static Level level;
static MxRigidWorld *world;

static int end_scene(void **state) {
    mx_rigid_world_destroy(world);
    world = NULL;
    return 0;
}

#define ADD_BODY(...) add_body(&(MxRigidBodyDesc){.shape = __VA_ARGS__})
static MxRigidBody add_body(const MxRigidBodyDesc *desc) {
    MxRigidBody body = mx_rigid_body_create(world, desc);
    assert_ok(body.id);
    return body;
}

static MxCollisionShape cube(float x, float y, float z) {
    return mx_collision_shape_box(mx_vec3(x, y, z), MX_VEC3_ONE);
}

static void begin_scene(bool has_gravity) {
    end_scene(NULL);
    world = mx_rigid_world_create(has_gravity ? NULL : &(MxRigidWorldDesc){0});
    assert_ok(world);
}

// The floor is a mesh that faces up if `winding` is 1, and down if it is -1.
static void begin_on_floor(float winding) {
    begin_scene(true);
    level.count = 0;
    level_add_sheet(&level, mx_vec3(-30.3f * winding, 0, -30.2f), mx_vec3(0, 0, 60), mx_vec3(60 * winding, 0, 0), 6);
    level_add_triangle(&level, MX_VEC3_ZERO, MX_VEC3_RIGHT, MX_VEC3_RIGHT);
    MxCollisionMesh *mesh =
        mx_collision_mesh_create(&(MxCollisionMeshDesc){level.corners, .vertex_count = level.count});
    ADD_BODY(mx_collision_shape_mesh(mesh));
    mx_collision_mesh_destroy(mesh);
}

static void run(float seconds) {
    for (int i = 0; i < lroundf(seconds * 60); i++) assert_ok(mx_rigid_world_step(world, 1.0f / 60));
}

static MxVec3 position(MxRigidBody body) {
    return mx_rigid_body_position(world, body);
}

static void shapes_land_on_a_shared_mesh(void **state) {
    FOR_EACH(winding, 1, -1) {
        begin_on_floor(winding);
        MxCollisionShape tilted = cube(0, 3, 0), leaning = mx_collision_shape_capsule(mx_vec3(-9, 3, 0), 0.25f, 2);
        tilted.rotation = leaning.rotation = mx_quat_create_from_yaw_pitch_roll(0.3f, 0.5f, 0.2f);
        MxRigidBody box = ADD_BODY(tilted, .friction = 0.6f);
        MxRigidBody ball = ADD_BODY(mx_collision_shape_sphere(mx_vec3(9, 3, 0), 0.4f), .restitution = 0.5f);
        MxRigidBody log = ADD_BODY(leaning, .friction = 0.6f, .angular_drag = 0.9f);
        run(12);
        assert_near(position(box).y, 0.5, 0.005);
        assert_near(position(ball).y, 0.4, 0.005);
        assert_near(position(log).y, 0.25, 0.005);
        assert_near(mx_vec3_transform_normal(MX_VEC3_UP, mx_rigid_body_matrix(world, log)).y, 0, 0.01);
        assert_int_equal(mx_rigid_world_awake_count(world), 0);
    }
}

static MxVec3 knock_over_a_stack(void) {
    begin_on_floor(1);
    MxRigidBody stack[6];
    for (int i = 0; i < 6; i++) stack[i] = ADD_BODY(cube(0, 0.5f + i, 0), .friction = 0.7f);
    run(5);
    assert_vec3_near(position(stack[5]), 0, 5.5, 0, 0.03);
    assert_int_equal(mx_rigid_world_awake_count(world), 0);
    ADD_BODY(mx_collision_shape_sphere(mx_vec3(-4, 3, 0.1f), 0.5f), .mass = 4, .velocity = {10, 0, 0}, .drag = 0.5f);
    uint64_t allocations = mx_memory_allocation_count();
    run(5);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_true(position(stack[5]).y < 3);
    return position(stack[5]);
}

static void a_stack_stands_then_falls_the_same_way_twice(void **state) {
    MxVec3 first = knock_over_a_stack();
    assert_vec3_near(knock_over_a_stack(), first.x, first.y, first.z, 0);
}

static void sleepers_fall_when_their_support_goes(void **state) {
    begin_on_floor(1);
    MxRigidBody post = ADD_BODY(mx_collision_shape_capsule(mx_vec3(0, 1, 0), 0.5f, 2), .is_static = true);
    MxRigidBody box = ADD_BODY(cube(0, 2.5f, 0), .friction = 1);
    run(1);
    assert_true(mx_rigid_body_is_sleeping(world, box));
    assert_near(position(box).y, 2.5, 0.005);
    mx_rigid_body_destroy(world, post);
    run(2);
    assert_near(position(box).y, 0.5, 0.005);
}

static int ode_allocations;

static void *count_ode_allocation(size_t size) {
    ode_allocations++;
    return malloc(size);
}

static void steady_steps_do_not_allocate_in_ode(void **state) {
    dSetAllocHandler(count_ode_allocation);
    begin_on_floor(1);
    MxRigidBody top = {0};
    for (int i = 0; i < 4; i++) top = ADD_BODY(cube(0, 0.5f + i, 0), .friction = 0.7f);
    for (int step = 0; step < 120; step++) {
        if (step == 60) assert_true(ode_allocations > 0);
        if (step == 60) ode_allocations = 0;
        mx_rigid_body_add_force(world, top, MX_VEC3_DOWN);
        run(1.0f / 60);
    }
    assert_int_equal(ode_allocations, 0);
    dSetAllocHandler(NULL);
}

static void a_failed_allocation_leaks_nothing(void **state) {
    end_scene(NULL);
    const MxVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    MxCollisionMesh *mesh = mx_collision_mesh_create(&(MxCollisionMeshDesc){corners, .vertex_count = 3});
    MxRigidJoint joint = {0};
    for (int successes = 0; !joint.id; successes++) {
        int64_t live = mx_memory_live_count();
        mx_memory_fail_after(successes);
        world = mx_rigid_world_create(NULL);
        if (world && mx_rigid_body_create(world, &(MxRigidBodyDesc){.shape = mx_collision_shape_mesh(mesh)}).id) {
            MxRigidBody body = mx_rigid_body_create(world, &(MxRigidBodyDesc){.shape = cube(0, 0, 0)});
            joint = mx_rigid_joint_create(world, &(MxRigidJointDesc){.body = body});
        }
        mx_memory_fail_after(-1);
        if (world) run(0.1f);
        end_scene(NULL);
        assert_int_equal(mx_memory_live_count(), live);
    }
    mx_collision_mesh_destroy(mesh);
}

static void pushes_follow_newton(void **state) {
    begin_scene(false);
    MxRigidBody struck = ADD_BODY(mx_collision_shape_box(MX_VEC3_ZERO, mx_vec3(1, 2, 4)), .mass = 6);
    assert_ok(mx_rigid_body_set_rotation(world, struck, mx_quat_create_from_axis_angle(MX_VEC3_UP, MX_PI_OVER_2)));
    assert_ok(mx_rigid_body_add_impulse(world, struck, mx_vec3(0, 3, 0), mx_vec3(2, 0, 0)));
    assert_vec3_near(mx_rigid_body_velocity(world, struck), 0, 0.5, 0, 1e-6);
    assert_vec3_near(mx_rigid_body_angular_velocity(world, struck), 0, 0, 6 / 10.0, 1e-6);

    MxRigidBody pushed = ADD_BODY(cube(20, 0, 0), .mass = 6);
    MxRigidBody slowed = ADD_BODY(cube(40, 0, 0), .velocity = {10, 0, 0}, .drag = 0.1f);
    mx_rigid_body_add_force(world, pushed, mx_vec3(6, 0, 0));
    mx_rigid_body_add_force(world, pushed, mx_vec3(6, 0, 0));
    mx_rigid_body_add_torque(world, pushed, mx_vec3(0, 2, 0));
    assert_ok(mx_rigid_world_step(world, 0.5f));
    run(0.5f);
    assert_vec3_near(mx_rigid_body_velocity(world, pushed), 1, 0, 0, 1e-5);
    assert_vec3_near(mx_rigid_body_angular_velocity(world, pushed), 0, 1, 0, 1e-4);
    assert_near(mx_rigid_body_velocity(world, slowed).x, 9, 1e-3);
}

static void a_pendulum_keeps_its_period(void **state) {
    begin_scene(true);
    MxVec3 start = {2 * sinf(0.1f), -2 * cosf(0.1f), 0};
    MxRigidBody bob = ADD_BODY(mx_collision_shape_sphere(start, 0.5f));
    assert_ok(mx_rigid_joint_create(world, &(MxRigidJointDesc){.body = bob}).id);
    float length = 2 + 0.4f * 0.5f * 0.5f / 2; // of the simple pendulum that swings like this ball
    run(1.25f * MX_TWO_PI * sqrtf(length / G));
    assert_vec3_near(position(bob), 0, -2, 0, 0.005);
    assert_near(mx_rigid_body_velocity(world, bob).x, -0.2 * sqrt(G / length), 0.01);
}

static void joints_have_limits_and_motors(void **state) {
    begin_scene(true);
    MxRigidBody door = ADD_BODY(cube(1, 0, 0)), handle = ADD_BODY(cube(1.5f, 0, 0)), drawer = ADD_BODY(cube(9, 0, 0));
    MxRigidJoint hinge =
        mx_rigid_joint_create(world, &(MxRigidJointDesc){MX_RIGID_JOINT_TYPE_HINGE, door, .axis = {0, 2, 0},
                                                         .is_limited = true, .max = MX_PI_OVER_2});
    MxRigidJoint glue =
        mx_rigid_joint_create(world, &(MxRigidJointDesc){MX_RIGID_JOINT_TYPE_FIXED, door, .other = handle});
    MxRigidJoint slider =
        mx_rigid_joint_create(world, &(MxRigidJointDesc){MX_RIGID_JOINT_TYPE_SLIDER, drawer, .axis = {0, 1, 0},
                                                         .is_limited = true, .min = -2});
    assert_ok(mx_rigid_joint_set_motor(world, hinge, 1, 100));
    run(1);
    assert_near(mx_rigid_joint_position(world, hinge), 1, 0.03);
    run(2);
    assert_vec3_near(position(handle), 0, 0, -1.5, 0.03);
    assert_near(mx_rigid_joint_position(world, slider), -2, 0.01);
    assert_vec3_near(position(drawer), 9, -2, 0, 0.01);
    assert_false(mx_rigid_joint_set_motor(world, glue, 1, 1));

    mx_rigid_body_destroy(world, door);
    assert_false(mx_rigid_joint_is_valid(world, hinge) || mx_rigid_joint_is_valid(world, glue));
    mx_rigid_joint_destroy(world, slider);
    run(1);
    assert_near(position(handle).y, -G / 2, 0.1);
    assert_near(position(drawer).y, -2 - G / 2, 0.1);
}

static void refuses_bad_numbers(void **state) {
    begin_scene(true);
    MxRigidBody body = ADD_BODY(cube(0, 0, 0)), wall = ADD_BODY(cube(9, 0, 0), .is_static = true);
    const float bad[] = {NAN, INFINITY, -1};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        MxVec3 wild = {bad[i % 2], 0, 0};
        MxCollisionShape shape = cube(0, 0, 0);
        const MxRigidBodyDesc descs[] = {{shape, .mass = bad[i]},         {shape, .friction = bad[i]},
                                         {shape, .restitution = bad[i]},  {shape, .drag = bad[i]},
                                         {shape, .angular_drag = bad[i]}, {shape, .velocity = wild},
                                         {.shape.radius = bad[i]},        {.shape.radius = 0}};
        for (int j = 0; j < MX_COUNT_OF(descs); j++) {
            mx_error_clear();
            assert_int_equal(mx_rigid_body_create(world, &descs[j]).id, 0);
            assert_error_contains("must be");
        }
        const MxRigidJointDesc joints[] = {
            {.body = wall},
            {.body = body, .other = body},
            {.body = body, .anchor = wild},
            {MX_RIGID_JOINT_TYPE_HINGE, .body = body},
            {MX_RIGID_JOINT_TYPE_SLIDER, body, .axis = {1, 0, 0}, .is_limited = true, .max = bad[i]}};
        for (int j = 0; j < MX_COUNT_OF(joints); j++) assert_int_equal(mx_rigid_joint_create(world, &joints[j]).id, 0);
        assert_false(mx_rigid_world_step(world, bad[i]) || mx_rigid_world_set_gravity(world, wild) ||
                     mx_rigid_body_set_position(world, body, wild) || mx_rigid_body_set_velocity(world, body, wild) ||
                     mx_rigid_body_add_force(world, body, wild) || mx_rigid_body_add_force(world, wall, MX_VEC3_UP) ||
                     mx_rigid_body_add_impulse(world, body, MX_VEC3_UP, wild));
    }
    assert_int_equal(mx_rigid_world_body_count(world), 2);
    assert_vec3_near(position(body), 0, 0, 0, 0);
    assert_vec3_near(mx_rigid_body_velocity(world, body), 0, 0, 0, 0);
}

// ODE would abort, not fail, if any of this overflowed.
static void extreme_values_stay_finite(void **state) {
    MxRandom random = mx_random(1);
    for (int trial = 0; trial < 200; trial++) {
        begin_on_floor(1);
        MxRigidBody bodies[5];
        for (int i = 0; i < 5; i++) {
            float numbers[4];
            for (int j = 0; j < 4; j++) numbers[j] = powf(10, mx_random_float(&random, -2.9f, trial % 2 ? 5 : 1));
            MxCollisionShape shapes[] = {
                mx_collision_shape_box(MX_VEC3_ZERO, mx_vec3(numbers[0], numbers[1], numbers[2])),
                mx_collision_shape_capsule(MX_VEC3_ZERO, numbers[0], numbers[0] * (2 + trial % 3)),
                mx_collision_shape_sphere(MX_VEC3_ZERO, numbers[0])};
            bodies[i] = ADD_BODY(shapes[i % 3], .mass = numbers[3], .friction = numbers[2], .restitution = i % 2);
        }
        MxRigidJointDesc joint = {trial % 4, bodies[0], bodies[1], random_vec3(&random, 1e4f), .axis = {1, 1, 0}};
        assert_ok(mx_rigid_joint_create(world, &joint).id);
        for (int step = 0; step < 20; step++) {
            mx_rigid_body_add_torque(world, bodies[step % 5], random_vec3(&random, 1e9f));
            mx_rigid_body_add_impulse(world, bodies[step % 3], mx_vec3_splat(1e9f), random_vec3(&random, 1e9f));
            assert_ok(mx_rigid_world_step(world, powf(10, mx_random_float(&random, -6, -1))));
        }
        for (int i = 0; i < 5; i++) assert_true(mx_vec3_is_finite(position(bodies[i])));
    }
}

static void a_box_spins_steadily_until_it_is_destroyed(void **state) {
    begin_scene(false);
    assert_true(mx_vec3_equals(mx_rigid_world_gravity(world), MX_VEC3_ZERO));
    MxRigidBody top = ADD_BODY(cube(0, 0, 0), .user = &level);
    assert_ok(mx_rigid_body_set_angular_velocity(world, top, mx_vec3(0, MX_PI_OVER_2, 0)));
    for (int i = 0; i < 60; i++) assert_ok(mx_rigid_world_step(world, 1.0f / 60));
    assert_near(mx_matrix_forward(mx_rigid_body_matrix(world, top)).x, -1, 1e-3);
    assert_true(mx_rigid_body_is_valid(world, top) && mx_rigid_body_user(world, top) == &level);
    mx_rigid_body_destroy(world, top);
    assert_true(!mx_rigid_body_is_valid(world, top) && !mx_rigid_body_user(world, top));
}

static size_t largest_request;

static void *note_request(size_t size) {
    if (size > largest_request) largest_request = size;
    return malloc(size);
}

// ODE's working memory is in proportion to the contacts that it solves, so it measures the work without a clock.
static size_t memory_for_a_crowd(int count, MxRigidBody *bodies) {
    begin_scene(false);
    for (int i = 0; i < count; i++) bodies[i] = ADD_BODY(cube(0, 0, 0), .friction = 0.5f);
    largest_request = 0;
    dSetAllocHandler(note_request);
    run(0.7f);
    dSetAllocHandler(NULL);
    return largest_request;
}

static void a_crowd_at_one_point_costs_little_and_comes_apart(void **state) {
    MxRigidBody bodies[80];
    size_t for_few = memory_for_a_crowd(20, bodies), for_many = memory_for_a_crowd(80, bodies);
    assert_in_range(for_many, for_few, 6 * for_few); // every pair's contacts would take 16 times as much
    run(3);
    for (int i = 0; i < MX_COUNT_OF(bodies); i++) {
        for (int j = 0; j < i; j++) {
            MxContact contact = {0};
            mx_collision_shape_contact(mx_rigid_body_shape(world, bodies[i]), mx_rigid_body_shape(world, bodies[j]),
                                       &contact);
            assert_near(contact.depth, 0, 0.05);
        }
    }
}

#define assert_close(got, want, tolerance) assert_near(mx_vec3_distance(got, want), 0, tolerance)

static void impulses_mean_the_same_in_both_kits(void **state) {
    MxVec3 position = {1, 2, 3}, impulse = {3, -1, 2}, point = {1.2f, 2.5f, 2.9f};
    for (int height = 1; height < 4; height += 2) {
        begin_scene(false);
        MxPhysicsWorld *simple_world = mx_physics_world_create(NULL);
        MxCollisionShape shape = height == 1 ? mx_collision_shape_sphere(position, 0.5f)
                                             : mx_collision_shape_capsule(position, 0.5f, height);
        shape.rotation = mx_quat_create_from_yaw_pitch_roll(0.3f, 0.5f, 0.7f);
        MxRigidBody rigid = ADD_BODY(shape, .mass = 4);
        MxBody simple = mx_body_create(
            simple_world, &(MxBodyDesc){position, .rotation = shape.rotation, .mass = 4, .height = shape.height});

        assert_ok(mx_rigid_body_apply_impulse(world, rigid, impulse) &&
                  mx_body_apply_impulse(simple_world, simple, impulse));
        assert_close(mx_rigid_body_velocity(world, rigid), mx_vec3_scale(impulse, 0.25f), 1e-6);
        assert_close(mx_rigid_body_angular_velocity(world, rigid), MX_VEC3_ZERO, 0);
        assert_close(mx_body_angular_velocity(simple_world, simple), MX_VEC3_ZERO, 0);

        assert_ok(mx_rigid_body_apply_impulse_at(world, rigid, impulse, point));
        assert_ok(mx_body_apply_impulse_at(simple_world, simple, impulse, point));
        MxVec3 spin = mx_rigid_body_angular_velocity(world, rigid);
        assert_true(mx_vec3_length(spin) > 0.5f);
        assert_close(mx_body_angular_velocity(simple_world, simple), spin, 1e-5);
        assert_close(mx_body_velocity(simple_world, simple), mx_rigid_body_velocity(world, rigid), 1e-6);
        assert_false(mx_body_apply_impulse_at(simple_world, simple, impulse, mx_vec3_splat(NAN)));
        assert_close(mx_body_velocity(simple_world, simple), mx_vec3_scale(impulse, 0.5f), 1e-6);
        mx_physics_world_destroy(simple_world);
    }
}

TEST_MAIN_WITH(NULL, end_scene, cmocka_unit_test(shapes_land_on_a_shared_mesh),
               cmocka_unit_test(a_stack_stands_then_falls_the_same_way_twice),
               cmocka_unit_test(sleepers_fall_when_their_support_goes),
               cmocka_unit_test(steady_steps_do_not_allocate_in_ode),
               cmocka_unit_test(a_failed_allocation_leaks_nothing), cmocka_unit_test(pushes_follow_newton),
               cmocka_unit_test(a_pendulum_keeps_its_period), cmocka_unit_test(joints_have_limits_and_motors),
               cmocka_unit_test(refuses_bad_numbers), cmocka_unit_test(extreme_values_stay_finite),
               cmocka_unit_test(a_box_spins_steadily_until_it_is_destroyed),
               cmocka_unit_test(a_crowd_at_one_point_costs_little_and_comes_apart),
               cmocka_unit_test(impulses_mean_the_same_in_both_kits))
