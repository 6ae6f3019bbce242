// Numbers, vectors, quaternions and matrices.
#include "math_checks.h"
#include "scalar_path.h"

#include <float.h>

static MxMatrix random_matrix(MxRandom *random) {
    float elements[16];
    for (int i = 0; i < 16; i++) elements[i] = mx_random_float(random, -2, 2);
    MxMatrix m;
    memcpy(&m, elements, sizeof m);
    return m;
}

static void interpolation_meets_its_ends(void **state) {
    assert_near(mx_lerp(2, 6, 1.5f), 8, 0);
    assert_near(mx_smooth_step(2, 6, 1.5f), 6, 0);
    assert_near(mx_smooth_step(0, 32, 0.25f), 5, 0);
    assert_near(mx_hermite(0, 0, 1, 3, 0.5f), 0.125, 0);    // x cubed
    assert_near(mx_catmull_rom(1, 0, 1, 4, 0.5f), 0.25, 0); // x squared
    assert_near(mx_barycentric(1, 3, 9, 0.5f, 0.25f), 4, 0);
    assert_near(mx_move_toward(1, -4, 2), -1, 0);
    assert_near(mx_move_toward(1, 2, 5), 2, 0);
    assert_near(mx_clamp(5, 3, 1), 3, 0);
    assert_true(isnan(mx_clamp(NAN, 0, 1)));
}

static void angles_wrap_to_a_half_open_range(void **state) {
    assert_near(mx_wrap_angle(MX_PI), MX_PI, 0);
    assert_near(mx_wrap_angle(-MX_PI), MX_PI, 0);
    assert_near(mx_wrap_angle(mx_to_radians(-710)), mx_to_radians(10), 1e-5);
    assert_true(fabsf(mx_wrap_angle(1e30f)) <= MX_PI);
    assert_near(mx_to_degrees(MX_PI_OVER_4), 45, 1e-5);
}

static void normalising_is_safe_on_request(void **state) {
    assert_false(mx_vec3_is_finite(mx_vec3_normalize(MX_VEC3_ZERO)));
    assert_vec2_near(mx_vec2_normalize_safe(MX_VEC2_ZERO), MX_VEC2_ZERO, 0);
    assert_vec3_near(mx_vec3_normalize_safe(MX_VEC3_ZERO), MX_VEC3_ZERO, 0);
    assert_true(mx_vec4_equals(mx_vec4_normalize_safe(MX_VEC4_ZERO), MX_VEC4_ZERO));
    assert_true(mx_quat_equals(mx_quat_normalize_safe(mx_quat(0, 0, 0, 0)), MX_QUAT_IDENTITY));
    assert_vec3_near(mx_vec3_normalize_or(mx_vec3(NAN, 1, 0), MX_VEC3_UP), MX_VEC3_UP, 0);
    assert_vec3_near(mx_vec3_normalize_or(mx_vec3(INFINITY, 1, 0), MX_VEC3_UP), MX_VEC3_UP, 0);
    assert_vec3_near(mx_vec3_normalize_safe(mx_vec3(3e-30f, 0, 4e-30f)), mx_vec3(0.6f, 0, 0.8f), 1e-6);
    assert_vec3_near(mx_vec3_normalize_safe(mx_vec3(0, -FLT_MAX, 0)), MX_VEC3_DOWN, 0);
    assert_vec2_near(mx_vec2_clamp_length(mx_vec2(6, 8), 5), mx_vec2(3, 4), 1e-6);
    assert_vec2_near(mx_vec2_clamp_length(mx_vec2(1, 2), 5), mx_vec2(1, 2), 0);
}

static void conventions_are_xnas(void **state) {
    assert_vec3_near(mx_vec3_cross(MX_VEC3_RIGHT, MX_VEC3_UP), MX_VEC3_BACKWARD, 0);
    assert_vec3_near(mx_vec3_reflect(mx_vec3(1, -2, 0), MX_VEC3_UP), mx_vec3(1, 2, 0), 0);
    MxMatrix turn = mx_matrix_create_rotation_y(MX_PI_OVER_2);
    assert_vec3_near(mx_matrix_forward(turn), MX_VEC3_LEFT, 1e-6);
    MxMatrix turn_then_move = mx_matrix_multiply(turn, mx_matrix_create_translation(mx_vec3(0, 0, 5)));
    assert_vec3_near(mx_vec3_transform(MX_VEC3_RIGHT, turn_then_move), mx_vec3(0, 0, 4), 1e-6);
    assert_vec3_near(mx_vec3_transform_normal(MX_VEC3_RIGHT, turn_then_move), MX_VEC3_FORWARD, 1e-6);
    MxMatrix roll_pitch = mx_matrix_multiply(mx_matrix_create_rotation_z(0.3f), mx_matrix_create_rotation_x(0.2f));
    assert_matrix_near(mx_matrix_create_from_yaw_pitch_roll(MX_PI_OVER_2, 0.2f, 0.3f),
                       mx_matrix_multiply(roll_pitch, turn), 1e-6);

    MxMatrix m = MX_MATRIX_IDENTITY;
    mx_matrix_set_left(&m, mx_vec3(1, 2, 3));
    mx_matrix_set_down(&m, mx_vec3(4, 5, 6));
    mx_matrix_set_forward(&m, mx_vec3(7, 8, 9));
    mx_matrix_set_translation(&m, mx_vec3(10, 11, 12));
    assert_true(mx_matrix_equals(m, (MxMatrix){-1, -2, -3, 0, -4, -5, -6, 0, -7, -8, -9, 0, 10, 11, 12, 1}));
}

static void quaternions_and_matrices_agree(void **state) {
    MxRandom random = mx_random(1);
    for (int i = 0; i < 500; i++) {
        MxQuat a = random_rotation(&random), b = random_rotation(&random);
        MxVec3 v = random_vec3(&random, -1, 1), axis = mx_vec3_normalize(v);
        MxMatrix both = mx_matrix_transform(mx_matrix_create_from_quat(a), b);
        assert_vec3_near(mx_vec3_transform_quat(v, mx_quat_concatenate(a, b)), mx_vec3_transform(v, both), 1e-5);
        assert_near(fabsf(mx_quat_dot(mx_quat_create_from_rotation_matrix(both), mx_quat_multiply(b, a))), 1, 1e-5);
        assert_matrix_near(mx_matrix_create_from_axis_angle(axis, i),
                           mx_matrix_create_from_quat(mx_quat_create_from_axis_angle(axis, i)), 1e-5);
    }
}

static void blends_take_the_short_way(void **state) {
    MxQuat end = mx_quat_negate(mx_quat_create_from_axis_angle(MX_VEC3_UP, 2));
    assert_matrix_near(mx_matrix_create_from_quat(mx_quat_slerp(MX_QUAT_IDENTITY, end, 0.25f)),
                       mx_matrix_create_rotation_y(0.5f), 1e-5);
    assert_matrix_near(mx_matrix_create_from_quat(mx_quat_lerp(MX_QUAT_IDENTITY, end, 0.5f)),
                       mx_matrix_create_rotation_y(1), 1e-5);
    assert_near(mx_quat_dot(mx_quat_slerp(end, end, 0.3f), end), 1, 1e-6);
}

static void from_to_turns_even_opposites(void **state) {
    MxRandom random = mx_random(2);
    for (int i = 0; i < 900; i++) {
        MxVec3 from = mx_vec3_normalize(random_vec3(&random, -1, 1));
        float spread = powf(10, -(i % 9));
        MxVec3 to =
            mx_vec3_normalize(mx_vec3_add(mx_vec3_scale(from, i % 2 ? 1 : -1), random_vec3(&random, -spread, spread)));
        assert_vec3_near(mx_vec3_transform_quat(from, mx_quat_create_from_to(from, to)), to, 1e-5);
    }
    assert_true(mx_quat_equals(mx_quat_create_from_to(MX_VEC3_ZERO, MX_VEC3_UP), MX_QUAT_IDENTITY));
}

static void inverses_undo(void **state) {
    MxRandom random = mx_random(3);
    for (int i = 0; i < 500; i++) {
        MxMatrix m = random_matrix(&random), inverse;
        if (fabsf(mx_matrix_determinant(m)) < 1) continue;
        assert_true(mx_matrix_try_invert(m, &inverse));
        assert_matrix_near(mx_matrix_multiply(m, inverse), MX_MATRIX_IDENTITY, 1e-4);
        assert_near(mx_matrix_determinant(m) * mx_matrix_determinant(inverse), 1, 1e-4);
    }
    MxMatrix singular_blocks = {.m11 = 1, .m23 = 1, .m32 = 1, .m44 = 1}, untouched = MX_MATRIX_IDENTITY;
    assert_matrix_near(mx_matrix_invert(singular_blocks), singular_blocks, 0);
    assert_false(mx_matrix_try_invert(mx_matrix_create_scale(mx_vec3(1, 0, 1)), &untouched));
    assert_true(mx_matrix_equals(untouched, MX_MATRIX_IDENTITY));
}

static void mirrored_and_flattened_matrices_recompose(void **state) {
    MxRandom random = mx_random(4);
    MxVec3 scale, translation;
    MxQuat rotation;
    for (int i = 0; i < 27 * 20; i++) {
        MxVec3 signs = mx_vec3(i % 3 - 1, i / 3 % 3 - 1, i / 9 % 3 - 1), sizes = random_vec3(&random, 0.1f, 4);
        MxMatrix m = mx_matrix_compose(mx_vec3_multiply(signs, sizes), random_rotation(&random), mx_vec3(1, 2, 3));
        assert_true(mx_matrix_decompose(m, &scale, &rotation, &translation));
        assert_matrix_near(mx_matrix_compose(scale, rotation, translation), m, 1e-5);
        assert_true((scale.x < 0) + (scale.y < 0) + (scale.z < 0) <= 1);
    }
    assert_true(mx_matrix_decompose(mx_matrix_create_scale(mx_vec3(2, -3, 4)), &scale, &rotation, &translation));
    assert_vec3_near(scale, mx_vec3(2, -3, 4), 0);
    assert_near(rotation.w, 1, 0);

    MxMatrix bad = MX_MATRIX_IDENTITY;
    bad.m21 = 0.5f;
    assert_false(mx_matrix_decompose(bad, &scale, &rotation, &translation));
    bad.m21 = NAN;
    assert_false(mx_matrix_decompose(bad, &scale, &rotation, &translation));
    assert_true(mx_quat_equals(rotation, MX_QUAT_IDENTITY));
}

static void views_survive_degenerate_directions(void **state) {
    MxVec3 eye = mx_vec3(1, 2, 3);
    MxVec3 offsets[] = {MX_VEC3_DOWN, MX_VEC3_UP, MX_VEC3_ZERO, mx_vec3(3, 0, 4)};
    for (int i = 0; i < MX_COUNT_OF(offsets); i++) {
        MxVec3 target = mx_vec3_add(eye, offsets[i]);
        MxMatrix view = mx_matrix_create_look_at(eye, target, MX_VEC3_UP);
        assert_near(mx_matrix_determinant(view), 1, 1e-6);
        assert_vec3_near(mx_vec3_transform(target, view), mx_vec3(0, 0, -mx_vec3_length(offsets[i])), 1e-6);
        assert_near(mx_matrix_determinant(mx_matrix_create_billboard(eye, target, MX_VEC3_UP, NULL)), 1, 1e-6);
        assert_vec3_near(mx_matrix_up(mx_matrix_create_constrained_billboard(eye, target, MX_VEC3_UP, NULL, NULL)),
                         MX_VEC3_UP, 0);
        assert_near(mx_matrix_determinant(mx_matrix_create_constrained_billboard(eye, target, MX_VEC3_UP, NULL, NULL)),
                    1, 1e-6);
    }
}

static void projections_map_depth_to_zero_and_one(void **state) {
    MxViewport viewport = mx_viewport(10, 20, 200, 100);
    MxMatrix one = MX_MATRIX_IDENTITY;
    MxMatrix projections[] = {
        mx_matrix_create_perspective_field_of_view(MX_PI_OVER_2, 2, 1, 9), mx_matrix_create_perspective(4, 2, 1, 9),
        mx_matrix_create_perspective_off_center(-2, 2, -1, 1, 1, 9), mx_matrix_create_orthographic(4, 2, 1, 9)};
    for (int i = 0; i < MX_COUNT_OF(projections); i++) {
        assert_vec3_near(mx_viewport_project(viewport, mx_vec3(-2, 1, -1), projections[i], one, one),
                         mx_vec3(10, 20, 0), 1e-4);
        assert_vec3_near(mx_viewport_unproject(viewport, mx_vec3(110, 70, 1), projections[i], one, one),
                         mx_vec3(0, 0, -9), 1e-4);
    }
    assert_true(mx_matrix_equals(mx_matrix_create_perspective_field_of_view(75, 1, 1, 9), one));
    assert_error_contains("radians");
    assert_true(mx_matrix_equals(mx_matrix_create_perspective(1, 1, 0, 9), one));
    assert_error_contains("near plane");
}

static void picking_is_accurate_far_from_the_origin(void **state) {
    MxVec3 eye = mx_vec3(5000, 20, -7000);
    MxMatrix view = mx_matrix_create_look_at(eye, mx_vec3_add(eye, MX_VEC3_RIGHT), MX_VEC3_UP);
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(MX_PI_OVER_2, 1, 0.1f, INFINITY);
    MxRay ray = mx_viewport_ray(mx_viewport(0, 0, 100, 100), mx_vec2(50, 0), projection, view);
    assert_vec3_near(ray.direction, mx_vec3_normalize(mx_vec3(1, 1, 0)), 1e-6);
    assert_vec3_near(ray.position, mx_vec3_add(eye, mx_vec3(0.1f, 0.1f, 0)), 1e-3);
}

static void the_scalar_path_agrees_to_the_bit(void **state) {
    MxRandom random = mx_random(5);
    for (int i = 0; i < 1000; i++) {
        MxMatrix a = random_matrix(&random), b = random_matrix(&random);
        MxMatrix fast[] = {mx_matrix_multiply(a, b), mx_matrix_invert(a)},
                 plain[] = {scalar_multiply(a, b), scalar_invert(a)};
        assert_memory_equal(fast, plain, sizeof fast);
    }
}

// The arrays are exactly as long as the count, so that the sanitizer sees any overrun.
#define CHECK_ARRAY(Type, array_call, single_call, by)                                                        \
    do {                                                                                                      \
        Type *vectors = mx_alloc(count, sizeof(Type)), *results = mx_alloc(count, sizeof(Type)); /* NOLINT */ \
        memcpy(vectors, source, count * sizeof(Type));                                                        \
        array_call(vectors, count, by, results);                                                              \
        for (int i = 0; i < count; i++) {                                                                     \
            Type single = single_call(vectors[i], by);                                                        \
            assert_memory_equal(&results[i], &single, sizeof single);                                         \
        }                                                                                                     \
        array_call(vectors, count, by, vectors);                                                              \
        assert_memory_equal(vectors, results, count * sizeof(Type));                                          \
        mx_free(vectors);                                                                                     \
        mx_free(results);                                                                                     \
    } while (0)

static void arrays_match_single_transforms(void **state) {
    MxRandom random = mx_random(6);
    for (int count = 0; count <= 12; count++) {
        MxMatrix source[] = {random_matrix(&random), random_matrix(&random), random_matrix(&random)};
        MxMatrix m = random_matrix(&random);
        MxQuat q = random_rotation(&random);
        CHECK_ARRAY(MxVec2, mx_vec2_transform_array, mx_vec2_transform, m);
        CHECK_ARRAY(MxVec3, mx_vec3_transform_array, mx_vec3_transform, m);
        CHECK_ARRAY(MxVec4, mx_vec4_transform_array, mx_vec4_transform, m);
        CHECK_ARRAY(MxVec2, scalar_vec2_transform_array, mx_vec2_transform, m);
        CHECK_ARRAY(MxVec3, scalar_vec3_transform_array, mx_vec3_transform, m);
        CHECK_ARRAY(MxVec4, scalar_vec4_transform_array, mx_vec4_transform, m);
        CHECK_ARRAY(MxVec2, mx_vec2_transform_normal_array, mx_vec2_transform_normal, m);
        CHECK_ARRAY(MxVec3, mx_vec3_transform_normal_array, mx_vec3_transform_normal, m);
        CHECK_ARRAY(MxVec2, mx_vec2_transform_quat_array, mx_vec2_transform_quat, q);
        CHECK_ARRAY(MxVec3, mx_vec3_transform_quat_array, mx_vec3_transform_quat, q);
        CHECK_ARRAY(MxVec4, mx_vec4_transform_quat_array, mx_vec4_transform_quat, q);
    }
}

static void culling_matches_the_scalar_path_and_hides_nothing_seen(void **state) {
    MxRandom random = mx_random(7);
    int seen = 0, tested = 0;
    for (int count = 0; count < 100; count++) {
        MxMatrix view = mx_matrix_create_from_quat(random_rotation(&random));
        MxBoundingFrustum frustum =
            mx_bounding_frustum(mx_matrix_multiply(view, mx_matrix_create_perspective(2, 2, 1, 9)));
        MxBoundingBox *boxes = mx_alloc(count, sizeof *boxes);
        bool *fast = mx_alloc(count, 1), *plain = mx_alloc(count, 1);
        for (int i = 0; i < count; i++) {
            MxVec3 center = random_vec3(&random, -10, 10);
            boxes[i] = mx_bounding_box_create_from_center(center, random_vec3(&random, 0, 4));
        }
        int total = mx_bounding_frustum_cull_boxes(frustum, boxes, count, fast);
        assert_int_equal(total, scalar_cull_boxes(frustum, boxes, count, plain));
        assert_memory_equal(fast, plain, count);
        for (int i = 0; i < count; i++) assert_true(fast[i] || !mx_bounding_frustum_intersects_box(frustum, boxes[i]));
        seen += total;
        tested += count;
        mx_free(boxes);
        mx_free(fast);
        mx_free(plain);
    }
    assert_in_range(seen, tested / 10, tested / 2);
}

TEST_MAIN(cmocka_unit_test(interpolation_meets_its_ends), cmocka_unit_test(angles_wrap_to_a_half_open_range),
          cmocka_unit_test(normalising_is_safe_on_request), cmocka_unit_test(conventions_are_xnas),
          cmocka_unit_test(quaternions_and_matrices_agree), cmocka_unit_test(blends_take_the_short_way),
          cmocka_unit_test(from_to_turns_even_opposites), cmocka_unit_test(inverses_undo),
          cmocka_unit_test(mirrored_and_flattened_matrices_recompose),
          cmocka_unit_test(views_survive_degenerate_directions),
          cmocka_unit_test(projections_map_depth_to_zero_and_one),
          cmocka_unit_test(picking_is_accurate_far_from_the_origin),
          cmocka_unit_test(the_scalar_path_agrees_to_the_bit), cmocka_unit_test(arrays_match_single_transforms),
          cmocka_unit_test(culling_matches_the_scalar_path_and_hides_nothing_seen))
