#include "math/math_checks.h"

#include <manx/camera.h>

static const MxViewport VIEWPORT = {40, 20, 800, 600, 0, 1};
static const MxVec2 MIDDLE = {440, 320};

static MxVec2 on_screen(MxCameraView view, MxVec3 point) {
    MxVec2 screen;
    assert_true(mx_camera_view_project(&view, point, &screen));
    return screen;
}

static void first_person_looks_right_and_down(void **state) {
    MxFirstPersonCamera camera = mx_first_person_camera(mx_vec3(1, 2, 3));
    assert_ok(mx_first_person_camera_look(&camera, mx_vec2(MX_PI_OVER_2 / 0.002f, 0)));
    assert_vec3_near(mx_first_person_camera_forward(&camera), MX_VEC3_RIGHT, 1e-6);
    assert_vec3_near(mx_first_person_camera_right(&camera), MX_VEC3_BACKWARD, 1e-6);
    assert_ok(mx_first_person_camera_look(&camera, mx_vec2(0, 1e6f)));
    assert_near(camera.pitch, mx_to_radians(89), 0);
    assert_true(mx_first_person_camera_forward(&camera).y < -0.99f);
    assert_vec3_near(mx_first_person_camera_view(&camera, VIEWPORT).forward, mx_first_person_camera_forward(&camera),
                     1e-6);
    assert_ok(mx_first_person_camera_look_at(&camera, mx_vec3(-4, 6, 9)));
    assert_ok(mx_first_person_camera_look_at(&camera, camera.position));
    assert_vec2_near(on_screen(mx_first_person_camera_view(&camera, VIEWPORT), mx_vec3(-4, 6, 9)), MIDDLE, 1e-2);
}

static void first_person_keeps_its_speed(void **state) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        MxFirstPersonCamera walker = mx_first_person_camera(MX_VEC3_ZERO);
        walker.pitch = MX_PI / 6;
        MxFirstPersonCamera flyer = walker;
        flyer.is_flying = true;
        for (int i = 0; i < rate; i++) {
            assert_ok(mx_first_person_camera_move(&walker, MX_VEC3_ONE, 1.0f / rate));
            assert_ok(mx_first_person_camera_move(&flyer, MX_VEC3_UNIT_Z, 1.0f / rate));
        }
        assert_vec3_near(walker.position, mx_vec3_scale(mx_vec3(1, 0, -1), 5 / sqrtf(2)), 1e-3);
        assert_vec3_near(flyer.position, mx_vec3(0, -2.5f, -2.5f * sqrtf(3)), 1e-3);
        assert_near(mx_vec3_length(mx_first_person_camera_velocity(&flyer, MX_VEC3_ONE)), 5, 1e-5);
        assert_vec3_near(mx_first_person_camera_velocity(&flyer, mx_vec3(0, 0.5f, 0)), mx_vec3(0, 2.5f, 0), 1e-5);
    }
}

static void views_pick_and_cull_at_any_aspect_ratio(void **state) {
    MxRandom random = mx_random(1);
    for (int i = 0; i < 200; i++) {
        MxVec3 size = random_vec3(&random, 50, 2000), at = random_vec3(&random, 0.01f, 0.99f);
        MxViewport viewport = mx_viewport(7, 9, (int)size.x, (int)size.y);
        MxVec3 position = random_vec3(&random, -20, 20);
        MxCameraView view = mx_camera_view(position, random_rotation(&random), MX_LENS_DEFAULT, viewport);
        assert_near(view.projection.m22 / view.projection.m11, mx_viewport_aspect_ratio(viewport), 1e-4);
        MxVec2 screen = mx_vec2(7 + at.x * viewport.width, 9 + at.y * viewport.height);
        MxRay ray = mx_camera_view_ray(&view, screen);
        assert_vec2_near(on_screen(view, mx_ray_point_at(ray, 50)), screen, 0.1);
        assert_int_equal(mx_bounding_frustum_contains_point(view.frustum, mx_ray_point_at(ray, 50)),
                         MX_CONTAINMENT_TYPE_CONTAINS);
        MxRay outside = mx_camera_view_ray(&view, mx_vec2(0, screen.y));
        assert_int_equal(mx_bounding_frustum_contains_point(view.frustum, mx_ray_point_at(outside, 50)),
                         MX_CONTAINMENT_TYPE_DISJOINT);
        assert_false(mx_camera_view_project(&view, mx_ray_point_at(ray, -50), &screen));
    }
    MxCameraView minimised = mx_camera_view(MX_VEC3_ZERO, MX_QUAT_IDENTITY, MX_LENS_DEFAULT, mx_viewport(0, 0, 0, 0));
    assert_vec3_near(mx_camera_view_ray(&minimised, MIDDLE).direction, MX_VEC3_FORWARD, 1e-6);
}

static void orbit_drags_zooms_and_pans(void **state) {
    MxVec3 target = mx_vec3(1, 2, 3), near_side = mx_vec3(1, 2, 4);
    MxOrbitCamera camera = mx_orbit_camera(target, 10);
    assert_ok(mx_orbit_camera_drag(&camera, mx_vec2(60, 40)));
    MxCameraView view = mx_orbit_camera_view(&camera, VIEWPORT);
    assert_vec2_near(on_screen(view, target), MIDDLE, 1e-2);
    assert_true(on_screen(view, near_side).x > MIDDLE.x + 5 && on_screen(view, near_side).y > MIDDLE.y + 5);
    assert_ok(mx_orbit_camera_zoom(&camera, 240));
    assert_near(mx_vec3_distance(mx_orbit_camera_view(&camera, VIEWPORT).position, target), 10 / (1.15 * 1.15), 1e-4);
    assert_ok(mx_orbit_camera_pan(&camera, mx_vec2(100, -30), VIEWPORT));
    assert_vec2_near(on_screen(mx_orbit_camera_view(&camera, VIEWPORT), target), mx_vec2(540, 290), 1e-2);
    camera.max_distance = 50;
    assert_ok(mx_orbit_camera_zoom(&camera, -1e9f));
    assert_near(camera.distance, 50, 0);
}

static void orbit_is_safe_at_the_poles_and_at_zero_distance(void **state) {
    for (int sign = -1; sign <= 1; sign += 2) {
        MxOrbitCamera camera = mx_orbit_camera(MX_VEC3_ONE, 10);
        assert_ok(mx_orbit_camera_drag(&camera, mx_vec2(100, sign * 1e5f)));
        MxCameraView pole = mx_orbit_camera_view(&camera, VIEWPORT);
        assert_vec3_near(pole.position, mx_vec3(1, 1 + sign * 10, 1), 1e-4);
        assert_ok(mx_orbit_camera_drag(&camera, mx_vec2(0, -sign)));
        assert_vec3_near(mx_orbit_camera_view(&camera, VIEWPORT).up, pole.up, 0.01);

        assert_ok(mx_orbit_camera_zoom(&camera, 1e9f));
        assert_near(camera.distance, 0, 0);
        assert_near(mx_matrix_determinant(mx_orbit_camera_view(&camera, VIEWPORT).view), 1, 1e-5);
        assert_ok(mx_orbit_camera_zoom(&camera, -120));
        assert_true(camera.distance > 0);
    }
}

static void arc_ball_keeps_the_grabbed_point_under_the_mouse(void **state) {
    MxArcBallCamera camera = mx_arc_ball_camera(MX_VEC3_ZERO, 10);
    MxRandom random = mx_random(2);
    for (int i = 0; i < 20000; i++) {
        MxVec2 from = mx_vec3_xy(random_vec3(&random, -0.7f, 0.7f)), to = mx_vec3_xy(random_vec3(&random, -0.7f, 0.7f));
        MxVec3 grabbed =
            mx_vec3_transform_quat(mx_vec3(from.x, -from.y, sqrtf(1 - mx_vec2_length_squared(from))), camera.rotation);
        assert_ok(mx_arc_ball_camera_drag(&camera, mx_vec2_add_scaled(MIDDLE, from, 300),
                                          mx_vec2_add_scaled(MIDDLE, to, 300), VIEWPORT));
        assert_vec2_near(mx_vec3_xy(mx_vec3_transform(grabbed, mx_arc_ball_camera_view(&camera, VIEWPORT).view)),
                         mx_vec2(to.x, -to.y), 1e-4);
    }
    assert_near(mx_quat_length(camera.rotation), 1, 1e-6);
    assert_ok(mx_arc_ball_camera_zoom(&camera, -120));
    assert_near(camera.distance, 11.5, 1e-4);
    assert_ok(mx_arc_ball_camera_pan(&camera, mx_vec2(10, 20), VIEWPORT));
    assert_vec2_near(on_screen(mx_arc_ball_camera_view(&camera, VIEWPORT), MX_VEC3_ZERO), mx_vec2(450, 340), 1e-2);
}

static void arc_ball_is_safe_for_still_and_outside_drags(void **state) {
    MxArcBallCamera camera = mx_arc_ball_camera(MX_VEC3_ZERO, 10);
    assert_ok(mx_arc_ball_camera_drag(&camera, mx_vec2(500, 100), mx_vec2(500, 100), VIEWPORT));
    assert_ok(mx_arc_ball_camera_drag(&camera, mx_vec2(900, 320), mx_vec2(1e30f, 320), VIEWPORT));
    assert_true(mx_quat_equals(camera.rotation, MX_QUAT_IDENTITY));
    assert_ok(mx_arc_ball_camera_drag(&camera, mx_vec2(900, 320), mx_vec2(440, -900), VIEWPORT));
    assert_vec3_near(mx_vec3_transform(MX_VEC3_RIGHT, mx_arc_ball_camera_view(&camera, VIEWPORT).view),
                     mx_vec3(0, 1, -10), 1e-5);
    assert_ok(mx_arc_ball_camera_drag(&camera, mx_vec2(900, 320), mx_vec2(-900, 320), VIEWPORT));
    assert_ok(mx_arc_ball_camera_drag(&camera, MIDDLE, MX_VEC2_ZERO, mx_viewport(0, 0, 0, 0)));
    assert_near(mx_quat_length(camera.rotation), 1, 1e-6);
}

static float cast_at_wall(MxRay ray, float radius, float max_distance, void *user) {
    MxBoundingBox wall = *(MxBoundingBox *)user;
    wall = mx_bounding_box(mx_vec3_subtract(wall.min, mx_vec3_splat(radius)),
                           mx_vec3_add(wall.max, mx_vec3_splat(radius)));
    float distance = INFINITY;
    mx_ray_intersects_box(ray, wall, &distance);
    return distance;
}

static void follow_ducks_in_at_once_and_eases_out(void **state) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        MxBoundingBox wall = {{-9, -9, 2}, {9, 9, 2.1f}};
        MxFollowCamera camera = mx_follow_camera();
        camera.pitch = 0;
        assert_ok(mx_follow_camera_update(&camera, MX_VEC3_ZERO, 0));
        assert_vec3_near(camera.position, mx_vec3(0, 0, 5), 1e-6);
        camera.cast = cast_at_wall;
        camera.user = &wall;
        assert_ok(mx_follow_camera_update(&camera, MX_VEC3_ZERO, 1.0f / rate));
        assert_vec3_near(camera.position, mx_vec3(0, 0, 1.7f), 1e-6);
        camera.cast = NULL;
        for (int i = 0; i < rate / 2; i++) assert_ok(mx_follow_camera_update(&camera, MX_VEC3_ZERO, 1.0f / rate));
        assert_near(camera.position.z, 5 - 3.3 * exp(-2), 1e-4);
        assert_vec2_near(on_screen(mx_follow_camera_view(&camera, VIEWPORT), MX_VEC3_ZERO), MIDDLE, 1e-2);
        camera.yaw = MX_PI_OVER_2;
        assert_vec3_near(mx_follow_camera_heading(&camera, mx_vec2(3, 4)), mx_vec3(0.8f, 0, 0.6f), 1e-6);
    }
}

static void follow_never_enters_a_wall(void **state) {
    MxBoundingBox wall = {{-2, -9, -0.1f}, {2, 9, 0.1f}};
    MxFollowCamera camera = mx_follow_camera();
    camera.offset = mx_vec3(0.8f, 0.5f, 0);
    camera.lag = 0.5f;
    camera.cast = cast_at_wall;
    camera.user = &wall;
    MxRandom random = mx_random(3);
    for (int i = 0; i < 20000; i++) {
        MxVec3 subject = random_vec3(&random, -3, 3);
        if (fabsf(subject.z) < 0.45f) continue;
        assert_ok(mx_follow_camera_look(&camera, mx_vec3_xy(random_vec3(&random, -300, 300))));
        assert_ok(mx_follow_camera_update(&camera, subject, 1.0f / 60));
        assert_false(mx_bounding_box_intersects_sphere(wall, mx_bounding_sphere(camera.position, 0.299f)));
    }
}

static MxVec2 top_left(const MxCamera2D *camera) {
    return mx_rectf_min(mx_camera_2d_visible_bounds(camera, VIEWPORT));
}

static void camera_2d_follows_with_a_dead_zone_and_lag(void **state) {
    MxCamera2D camera = mx_camera_2d(MX_VEC2_ZERO);
    camera.dead_zone = mx_vec2(100, 60);
    assert_ok(mx_camera_2d_follow(&camera, mx_vec2(80, -29), VIEWPORT, 0));
    assert_vec2_near(camera.position, mx_vec2(30, 0), 0);
    for (int rate = 30; rate <= 240; rate *= 2) {
        camera = mx_camera_2d(MX_VEC2_ZERO);
        camera.lag = 1;
        for (int i = 0; i < rate; i++) assert_ok(mx_camera_2d_follow(&camera, mx_vec2(100, 0), VIEWPORT, 1.0f / rate));
        assert_near(camera.position.x, 100 * (1 - exp(-1)), 1e-2);
    }
}

static void camera_2d_keeps_inside_the_world_and_centres_a_small_one(void **state) {
    MxCamera2D camera = mx_camera_2d(MX_VEC2_ZERO);
    camera.world_min = MX_VEC2_ZERO;
    camera.world_max = mx_vec2(1000, 400);
    assert_vec2_near(top_left(&camera), mx_vec2(0, -100), 0);
    assert_ok(mx_camera_2d_follow(&camera, mx_vec2(5000, 5000), VIEWPORT, 0));
    assert_vec2_near(top_left(&camera), mx_vec2(200, -100), 0);
    camera.zoom = 2;
    assert_ok(mx_camera_2d_follow(&camera, mx_vec2(5000, 5000), VIEWPORT, 0));
    assert_vec2_near(top_left(&camera), mx_vec2(600, 100), 0);
    camera.rotation = MX_PI_OVER_2;
    assert_ok(mx_camera_2d_follow(&camera, mx_vec2(5000, 5000), VIEWPORT, 0));
    assert_vec2_near(top_left(&camera), mx_vec2(700, 0), 1e-3);
}

static void camera_2d_zooms_pans_and_picks(void **state) {
    MxCamera2D camera = mx_camera_2d(mx_vec2(30, 70));
    camera.rotation = 0.5f;
    MxVec2 mouse = mx_vec2(100, 500), under = mx_camera_2d_to_world(&camera, mouse, VIEWPORT);
    assert_ok(mx_camera_2d_zoom_at(&camera, 3, mouse, VIEWPORT));
    assert_vec2_near(mx_camera_2d_to_screen(&camera, under, VIEWPORT), mouse, 1e-3);
    assert_ok(mx_camera_2d_pan(&camera, mx_vec2(20, -10), VIEWPORT));
    MxCameraView view = mx_camera_2d_view(&camera, VIEWPORT);
    assert_vec2_near(on_screen(view, mx_vec3_from_vec2(under, 0)), mx_vec2(120, 490), 1e-3);
    MxRay ray = mx_camera_view_ray(&view, mx_vec2(120, 490));
    assert_vec3_near(mx_ray_point_at(ray, 1), mx_vec3_from_vec2(under, 1), 1e-3);
    assert_int_equal(mx_bounding_frustum_contains_point(view.frustum, mx_vec3_from_vec2(under, 0.5f)),
                     MX_CONTAINMENT_TYPE_CONTAINS);
    assert_int_equal(mx_bounding_frustum_contains_point(view.frustum, mx_vec3(900, 0, 0.5f)),
                     MX_CONTAINMENT_TYPE_DISJOINT);
}

static void camera_2d_snaps_the_picture_but_not_its_position(void **state) {
    MxCamera2D camera = mx_camera_2d(MX_VEC2_ZERO);
    camera.snaps_to_pixels = true;
    camera.zoom = 2;
    MxViewport odd = mx_viewport(0, 0, 801, 601);
    for (int i = 1; i <= 1000; i++) {
        assert_ok(mx_camera_2d_pan(&camera, mx_vec2(-1, -0.125f), odd));
        MxMatrix transform = mx_camera_2d_transform(&camera, odd);
        assert_near(transform.m41, 400 - i, 0);
        assert_near(transform.m42, roundf(transform.m42), 0);
    }
    assert_near(camera.position.y, 62.5, 0);
}

static void bad_numbers_are_refused_and_change_nothing(void **state) {
    struct {
        MxFirstPersonCamera first;
        MxOrbitCamera orbit;
        MxArcBallCamera ball;
        MxFollowCamera follow;
        MxCamera2D flat;
    } c = {mx_first_person_camera(MX_VEC3_ONE), mx_orbit_camera(MX_VEC3_ONE, 3), mx_arc_ball_camera(MX_VEC3_ONE, 3),
           mx_follow_camera(), mx_camera_2d(MX_VEC2_ONE)};
    char before[sizeof c];
    memcpy(before, &c, sizeof c);
    const float bad[] = {NAN, INFINITY, -INFINITY, -1};
    for (int i = 0; i < 4; i++) {
        assert_false(mx_first_person_camera_move(&c.first, MX_VEC3_ONE, bad[i]));
        assert_false(mx_follow_camera_update(&c.follow, MX_VEC3_ONE, bad[i]));
        assert_false(mx_camera_2d_follow(&c.flat, MIDDLE, VIEWPORT, bad[i]));
        assert_error_contains("time step");
        assert_false(mx_camera_2d_zoom_at(&c.flat, bad[i], MIDDLE, VIEWPORT));
        if (isfinite(bad[i])) continue;
        MxVec2 v = mx_vec2(1, bad[i]);
        MxVec3 point = mx_vec3_from_vec2(v, 1);
        assert_false(mx_first_person_camera_look(&c.first, v) || mx_first_person_camera_look_at(&c.first, point) ||
                     mx_first_person_camera_move(&c.first, point, 1));
        assert_false(mx_orbit_camera_drag(&c.orbit, v) || mx_orbit_camera_zoom(&c.orbit, v.y) ||
                     mx_orbit_camera_pan(&c.orbit, v, VIEWPORT));
        assert_false(mx_arc_ball_camera_drag(&c.ball, MIDDLE, v, VIEWPORT) || mx_arc_ball_camera_zoom(&c.ball, v.y) ||
                     mx_arc_ball_camera_pan(&c.ball, v, VIEWPORT));
        assert_false(mx_follow_camera_look(&c.follow, v) || mx_follow_camera_update(&c.follow, point, 1));
        assert_false(mx_camera_2d_follow(&c.flat, v, VIEWPORT, 1) || mx_camera_2d_pan(&c.flat, v, VIEWPORT) ||
                     mx_camera_2d_zoom_at(&c.flat, 2, v, VIEWPORT));
        assert_error_contains("finite");
    }
    assert_memory_equal(&c, before, sizeof c);
    c.follow.radius = -1;
    assert_false(mx_follow_camera_update(&c.follow, MX_VEC3_ONE, 1));
    c.flat.dead_zone.x = -1;
    assert_false(mx_camera_2d_follow(&c.flat, MIDDLE, VIEWPORT, 1));
}

static void a_fitted_lens_keeps_the_sides_in_a_narrow_window(void **state) {
    MxVec3 edge = {tanf(MX_PI / 6) * 4 / 3, 0, -1}; // of what the default lens shows at 4:3
    for (int width = 100; width <= 800; width += 100) {
        MxViewport narrow = mx_viewport(0, 0, width, 600);
        MxLens lens = mx_lens_fit(MX_LENS_DEFAULT, 4.0f / 3, narrow);
        assert_near(on_screen(mx_camera_view(MX_VEC3_ZERO, MX_QUAT_IDENTITY, lens, narrow), edge).x, width, 0.01);
    }
    assert_true(mx_lens_fit(MX_LENS_DEFAULT, 4.0f / 3, mx_viewport(0, 0, 2100, 900)).field_of_view == MX_PI / 3);
    assert_true(mx_lens_fit(MX_LENS_DEFAULT, NAN, VIEWPORT).field_of_view == MX_PI / 3);
    assert_true(mx_lens_fit(MX_LENS_DEFAULT, 1e9f, mx_viewport(0, 0, 1, 9000)).field_of_view < MX_PI);
}

TEST_MAIN(cmocka_unit_test(a_fitted_lens_keeps_the_sides_in_a_narrow_window),
          cmocka_unit_test(first_person_looks_right_and_down), cmocka_unit_test(first_person_keeps_its_speed),
          cmocka_unit_test(views_pick_and_cull_at_any_aspect_ratio), cmocka_unit_test(orbit_drags_zooms_and_pans),
          cmocka_unit_test(orbit_is_safe_at_the_poles_and_at_zero_distance),
          cmocka_unit_test(arc_ball_keeps_the_grabbed_point_under_the_mouse),
          cmocka_unit_test(arc_ball_is_safe_for_still_and_outside_drags),
          cmocka_unit_test(follow_ducks_in_at_once_and_eases_out), cmocka_unit_test(follow_never_enters_a_wall),
          cmocka_unit_test(camera_2d_follows_with_a_dead_zone_and_lag),
          cmocka_unit_test(camera_2d_keeps_inside_the_world_and_centres_a_small_one),
          cmocka_unit_test(camera_2d_zooms_pans_and_picks),
          cmocka_unit_test(camera_2d_snaps_the_picture_but_not_its_position),
          cmocka_unit_test(bad_numbers_are_refused_and_change_nothing))
