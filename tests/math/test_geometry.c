// Planes, rays and bounding volumes.
#include "math_checks.h"

#define DISJOINT MX_CONTAINMENT_TYPE_DISJOINT
#define CONTAINS MX_CONTAINMENT_TYPE_CONTAINS
#define INTERSECTS MX_CONTAINMENT_TYPE_INTERSECTS

// From the origin along -Z: |x| and |y| are at most -z, which is from 1 to `far_plane`.
static MxBoundingFrustum pyramid(float far_plane) {
    return mx_bounding_frustum(mx_matrix_create_perspective(2, 2, 1, far_plane));
}

static MxBoundingFrustum random_frustum(MxRandom *random) {
    MxMatrix move = mx_matrix_create_translation(random_vec3(random, -3, 3));
    MxMatrix view = mx_matrix_transform(move, random_rotation(random));
    MxVec3 shape = random_vec3(random, 0.3f, 2);
    return mx_bounding_frustum(
        mx_matrix_multiply(view, mx_matrix_create_perspective(shape.x, shape.y, 1, 3 + shape.z)));
}

// An independent test for two convex solids: they meet exactly when an edge of one enters the other.
static bool an_edge_enters(const MxVec3 corners[8], const MxPlane planes[6], double margin) {
    for (int a = 0; a < 8; a++) {
        for (int b = 0; b < a; b++) {
            double enter = 0, leave = 1;
            for (int p = 0; p < 6; p++) {
                double from = mx_plane_dot_coordinate(planes[p], corners[a]) - margin,
                       to = mx_plane_dot_coordinate(planes[p], corners[b]) - margin;
                if (from > 0) enter = to > 0 ? 2 : fmax(enter, from / (from - to));
                if (from <= 0 && to > 0) leave = fmin(leave, from / (from - to));
            }
            if (enter <= leave) return true;
        }
    }
    return false;
}

static bool solids_meet(MxBoundingFrustum a, MxBoundingFrustum b, double margin) {
    MxVec3 corners_a[8], corners_b[8];
    mx_bounding_frustum_get_corners(a, corners_a);
    mx_bounding_frustum_get_corners(b, corners_b);
    return an_edge_enters(corners_a, b.planes, margin) || an_edge_enters(corners_b, a.planes, margin);
}

static void frustums_meet_boxes_and_frustums_exactly(void **state) {
    MxRandom random = mx_random(1);
    int hits = 0, near_misses = 0;
    for (int i = 0; i < 4000; i++) {
        MxBoundingFrustum frustum = random_frustum(&random), other = random_frustum(&random);
        MxVec3 center = random_vec3(&random, -4, 4);
        MxBoundingBox box = mx_bounding_box_create_from_center(center, random_vec3(&random, 0.2f, 6));
        MxBoundingFrustum solid = mx_bounding_frustum(mx_matrix_create_orthographic_off_center(
            box.min.x, box.max.x, box.min.y, box.max.y, -box.max.z, -box.min.z));

        bool meets = mx_bounding_box_intersects_frustum(box, frustum), kept;
        assert_int_equal(solids_meet(frustum, solid, meets ? 1e-3 : -1e-3), meets);
        assert_int_equal(mx_bounding_box_contains_frustum(box, frustum) != DISJOINT, meets);
        mx_bounding_frustum_cull_boxes(frustum, &box, 1, &kept);
        hits += meets;
        near_misses += kept && !meets;

        meets = mx_bounding_frustum_intersects_frustum(frustum, other);
        assert_int_equal(solids_meet(frustum, other, meets ? 1e-3 : -1e-3), meets);
    }
    assert_true(hits > 400 && near_misses > 40);
}

// Dykstra's projections converge on the nearest point of an intersection of half-spaces.
static float distance_to_frustum(MxBoundingFrustum frustum, MxVec3 point) {
    MxVec3 at = point;
    float pushed[6] = {0};
    for (int i = 0; i < 6 * 400; i++) {
        MxPlane plane = frustum.planes[i % 6];
        float push = mx_max(mx_plane_dot_coordinate(plane, at) + pushed[i % 6], 0);
        at = mx_vec3_add_scaled(at, plane.normal, pushed[i % 6] - push);
        pushed[i % 6] = push;
    }
    return mx_vec3_distance(at, point);
}

static void frustums_meet_spheres_exactly(void **state) {
    MxRandom random = mx_random(2);
    for (int i = 0; i < 400; i++) {
        MxBoundingFrustum frustum = random_frustum(&random);
        MxVec3 center = random_vec3(&random, -6, 6);
        float distance = distance_to_frustum(frustum, center);
        assert_true(mx_bounding_sphere_intersects_frustum(mx_bounding_sphere(center, distance + 0.002f), frustum));
        if (distance < 0.01f) continue;
        assert_int_equal(mx_bounding_sphere_contains_frustum(mx_bounding_sphere(center, distance - 0.002f), frustum),
                         DISJOINT);
    }
}

static void containment_has_three_answers(void **state) {
    MxBoundingSphere small = mx_bounding_sphere(mx_vec3(0, 0, -5), 1), large = mx_bounding_sphere(MX_VEC3_ZERO, 30);
    MxBoundingBox inner = mx_bounding_box_create_from_sphere(small), outer = mx_bounding_box_create_from_sphere(large);
    MxBoundingFrustum frustum = pyramid(10);
    assert_int_equal(mx_bounding_sphere_contains_sphere(large, small), CONTAINS);
    assert_int_equal(mx_bounding_sphere_contains_sphere(small, large), INTERSECTS);
    assert_int_equal(mx_bounding_sphere_contains_sphere(small, mx_bounding_sphere(MX_VEC3_ZERO, 4)), INTERSECTS);
    assert_int_equal(mx_bounding_sphere_contains_sphere(small, mx_bounding_sphere(MX_VEC3_ZERO, 3.9f)), DISJOINT);
    assert_int_equal(mx_bounding_sphere_contains_point(small, mx_vec3(1, 0, -5)), CONTAINS);
    assert_int_equal(mx_bounding_sphere_contains_box(large, inner), CONTAINS);
    assert_int_equal(mx_bounding_sphere_contains_box(small, inner), INTERSECTS);
    assert_int_equal(mx_bounding_sphere_contains_frustum(large, frustum), CONTAINS);
    assert_int_equal(mx_bounding_sphere_contains_frustum(small, frustum), INTERSECTS);
    assert_int_equal(mx_bounding_box_contains_box(outer, inner), CONTAINS);
    assert_int_equal(mx_bounding_box_contains_box(inner, outer), INTERSECTS);
    assert_int_equal(mx_bounding_box_contains_sphere(inner, small), CONTAINS);
    assert_int_equal(mx_bounding_box_contains_sphere(inner, mx_bounding_sphere(mx_vec3(2, 2, -5), 1.3f)), DISJOINT);
    assert_int_equal(mx_bounding_box_contains_point(inner, mx_vec3(NAN, 0, -5)), DISJOINT);
    assert_int_equal(mx_bounding_box_contains_frustum(outer, frustum), CONTAINS);
    assert_int_equal(mx_bounding_box_contains_frustum(inner, frustum), INTERSECTS);
    assert_int_equal(mx_bounding_frustum_contains_box(frustum, inner), CONTAINS);
    assert_int_equal(mx_bounding_frustum_contains_box(frustum, outer), INTERSECTS);
    assert_int_equal(mx_bounding_frustum_contains_sphere(frustum, small), CONTAINS);
    assert_int_equal(mx_bounding_frustum_contains_frustum(frustum, frustum), CONTAINS);
    assert_int_equal(mx_bounding_frustum_contains_point(frustum, MX_VEC3_ZERO), DISJOINT);
    assert_int_equal(mx_bounding_box_intersects_plane(inner, mx_plane(MX_VEC3_UP, 2)),
                     MX_PLANE_INTERSECTION_TYPE_FRONT);
    assert_int_equal(mx_bounding_sphere_intersects_plane(small, mx_plane(MX_VEC3_UP, 1)),
                     MX_PLANE_INTERSECTION_TYPE_INTERSECTING);
    assert_int_equal(mx_bounding_frustum_intersects_plane(frustum, mx_plane(MX_VEC3_UP, -11)),
                     MX_PLANE_INTERSECTION_TYPE_BACK);
}

static void an_endless_frustum_culls(void **state) {
    MxBoundingFrustum frustum = pyramid(INFINITY);
    MxBoundingSphere far = mx_bounding_sphere(mx_vec3(0, 0, -1e6f), 1);
    assert_int_equal(mx_bounding_frustum_contains_sphere(frustum, far), CONTAINS);
    assert_int_equal(
        mx_bounding_frustum_contains_box(frustum, mx_bounding_box(mx_vec3(-99, -1, -6), mx_vec3(99, 1, -5))),
        INTERSECTS);
    assert_false(mx_bounding_frustum_intersects_box(frustum, mx_bounding_box(MX_VEC3_ZERO, MX_VEC3_ONE)));
    assert_true(mx_bounding_frustum_intersects_frustum(pyramid(10), frustum));
}

static void rays_meet_frustums(void **state) {
    MxBoundingFrustum frustum = pyramid(10);
    float distance = -1;
    assert_true(mx_bounding_frustum_intersects_ray(frustum, mx_ray(mx_vec3(0, 0, 2), MX_VEC3_FORWARD), &distance));
    assert_near(distance, 3, 1e-5);
    assert_true(mx_ray_intersects_frustum(mx_ray(mx_vec3(-9, 0, -4), MX_VEC3_RIGHT), frustum, &distance));
    assert_near(distance, 5, 1e-5);
    assert_true(mx_ray_intersects_frustum(mx_ray(mx_vec3(0, 0, -4), MX_VEC3_UP), frustum, &distance));
    assert_near(distance, 0, 0);
    assert_false(mx_ray_intersects_frustum(mx_ray(mx_vec3(-9, 0, -4), MX_VEC3_LEFT), frustum, NULL));
    assert_false(mx_ray_intersects_frustum(mx_ray(mx_vec3(-9, 5, -4), MX_VEC3_RIGHT), frustum, NULL));
    assert_false(mx_ray_intersects_frustum(mx_ray(mx_vec3(-9, 0, -11), MX_VEC3_RIGHT), frustum, NULL));
}

static void rays_meet_boxes_spheres_and_planes(void **state) {
    MxBoundingSphere sphere = mx_bounding_sphere(mx_vec3(0, 0, -5), 1);
    MxBoundingBox box = mx_bounding_box_create_from_sphere(sphere);
    MxPlane plane = mx_plane(MX_VEC3_BACKWARD, 4);
    float distances[3];
    MxRay doubled = mx_ray(MX_VEC3_ZERO, mx_vec3(0, 0, -2));
    assert_true(mx_bounding_box_intersects_ray(box, doubled, &distances[0]));
    assert_true(mx_bounding_sphere_intersects_ray(sphere, doubled, &distances[1]));
    assert_true(mx_ray_intersects_plane(doubled, plane, &distances[2]));
    for (int i = 0; i < 3; i++) assert_near(distances[i], 2, 1e-6);

    MxRay misses[] = {{MX_VEC3_ZERO, MX_VEC3_BACKWARD},
                      {MX_VEC3_ZERO, MX_VEC3_UP},
                      {MX_VEC3_ZERO, MX_VEC3_ZERO},
                      {mx_vec3(NAN, 0, 0), MX_VEC3_FORWARD},
                      {MX_VEC3_ZERO, mx_vec3(NAN, 0, -1)}};
    for (int i = 0; i < MX_COUNT_OF(misses); i++) {
        assert_false(mx_ray_intersects_box(misses[i], box, NULL));
        assert_false(mx_ray_intersects_sphere(misses[i], sphere, NULL));
        assert_false(mx_ray_intersects_plane(misses[i], plane, NULL));
    }
    assert_true(mx_ray_intersects_box(mx_ray(MX_VEC3_ONE, MX_VEC3_FORWARD), box, NULL)); // along an edge
    assert_false(mx_ray_intersects_sphere(doubled, mx_bounding_sphere(mx_vec3(0.11f, 0, -1e4f), 0.1f), NULL));
    assert_true(mx_ray_intersects_sphere(doubled, mx_bounding_sphere(mx_vec3(0.09f, 0, -1e4f), 0.1f), NULL));
}

static void volumes_hold_what_they_are_made_from(void **state) {
    MxRandom random = mx_random(3);
    MxVec3 points[20], corners[8];
    for (int round = 0; round < 200; round++) {
        int count = 1 + round % 20;
        for (int i = 0; i < count; i++) points[i] = random_vec3(&random, 90, 100);
        MxBoundingBox box = mx_bounding_box_create_from_points(points, count);
        MxBoundingSphere sphere = mx_bounding_sphere_create_from_points(points, count);
        for (int i = 0; i < count; i++) {
            assert_int_equal(mx_bounding_box_contains_point(box, points[i]), CONTAINS);
            assert_int_equal(mx_bounding_sphere_contains_point(sphere, points[i]), CONTAINS);
        }
        assert_true(sphere.radius <= 1.2f * mx_bounding_sphere_create_from_bounding_box(box).radius);

        MxMatrix m = mx_matrix_compose(mx_vec3(1, -2, 3), random_rotation(&random), MX_VEC3_ONE);
        mx_bounding_box_get_corners(box, corners);
        mx_vec3_transform_array(corners, 8, m, corners);
        assert_vec3_near(mx_bounding_box_transform(box, m).min, mx_bounding_box_create_from_points(corners, 8).min,
                         1e-3);
        assert_vec3_near(mx_bounding_box_transform(box, m).max, mx_bounding_box_create_from_points(corners, 8).max,
                         1e-3);
        assert_near(mx_bounding_sphere_transform(sphere, m).radius, 3 * sphere.radius, 1e-4);
    }
    assert_near(mx_bounding_sphere_create_from_points(points, 0).radius, 0, 0);
    assert_error_contains("at least one point");
}

static void planes_move_mirror_and_catch_shadows(void **state) {
    MxPlane floor = mx_plane_from_points(mx_vec3(0, 2, 0), mx_vec3(0, 2, 1), mx_vec3(1, 2, 0));
    assert_near(mx_plane_dot_coordinate(floor, mx_vec3(7, 5, 7)), 3, 0);
    assert_near(mx_plane_transform(floor, mx_matrix_create_translation(MX_VEC3_ONE)).d, -3, 0);
    assert_vec3_near(mx_vec3_transform(mx_vec3(1, 5, 0), mx_matrix_create_reflection(mx_plane(mx_vec3(0, 3, 0), -6))),
                     mx_vec3(1, -1, 0), 0);
    MxVec4 shadow = mx_vec4_transform_vec3(mx_vec3(0, 5, 0), mx_matrix_create_shadow(mx_vec3(2, 2, 0), floor));
    assert_vec3_near(mx_vec3_divide_scalar(mx_vec4_xyz(shadow), shadow.w), mx_vec3(-3, 2, 0), 0);
    assert_vec3_near(mx_plane_normalize(mx_plane_from_points(MX_VEC3_ONE, MX_VEC3_ONE, MX_VEC3_UP)).normal,
                     MX_VEC3_ZERO, 0);
}

TEST_MAIN(cmocka_unit_test(frustums_meet_boxes_and_frustums_exactly), cmocka_unit_test(frustums_meet_spheres_exactly),
          cmocka_unit_test(containment_has_three_answers), cmocka_unit_test(an_endless_frustum_culls),
          cmocka_unit_test(rays_meet_frustums), cmocka_unit_test(rays_meet_boxes_spheres_and_planes),
          cmocka_unit_test(volumes_hold_what_they_are_made_from),
          cmocka_unit_test(planes_move_mirror_and_catch_shadows))
