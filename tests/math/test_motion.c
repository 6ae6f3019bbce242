// Easings, tweens, timers, splines, noise, hues and the tests in the plane.
#include "support/test.h"

#include <manx/math.h>

#include <stdlib.h>
#include <string.h>

#define assert_at(got, want_x, want_y) assert_near(mx_vec2_distance(got, mx_vec2(want_x, want_y)), 0, 1e-4)

static void easings_run_unbroken_from_0_to_1(void **state) {
    for (MxEasing easing = 0; (int)easing < MX_EASING_COUNT; easing++) {
        assert_true(mx_ease(easing, -1) == 0 && mx_ease(easing, NAN) == 0 && mx_ease(easing, 2) == 1);
        const char *name = mx_easing_name(easing);
        bool may_turn = strstr(name, "Back") || strstr(name, "Elastic") || strstr(name, "Bounce");
        for (int i = 0; i < 2000; i++) {
            float step = mx_ease(easing, (float)(i + 1) / 2000) - mx_ease(easing, (float)i / 2000);
            assert_near(step, 0, strstr(name, "Circ") ? 0.04 : 0.008);
            assert_true(may_turn || step > -1e-6);
        }
    }
    assert_string_equal(mx_easing_name(MX_EASING_ELASTIC_IN_OUT), "ElasticInOut");
    assert_null(mx_easing_name((MxEasing)MX_EASING_COUNT));
    assert_near(mx_ease(MX_EASING_CUBIC_OUT, 0.5f), 0.875, 0);
    assert_near(mx_ease(MX_EASING_QUAD_IN_OUT, 0.75f), 0.875, 0);
    assert_near(mx_ease(MX_EASING_BACK_IN, 0.42f), -0.1, 1e-4);
    assert_near(mx_ease(MX_EASING_BOUNCE_OUT, 1.5f / 2.75f), 0.75, 1e-6);
    assert_near(mx_ease((MxEasing)99, 0.25f), 0.25, 0);
    assert_error_contains("not an easing");
}

static void a_tween_waits_moves_and_repeats(void **state) {
    MxTween tween = mx_tween(10, 20, 1, MX_EASING_QUAD_IN);
    tween.delay = 0.5f;
    assert_near(mx_tween_update(&tween, 0.25f), 10, 0);
    assert_near(mx_tween_update(&tween, 0.75f), 12.5, 0);
    assert_near(mx_tween_update(&tween, NAN), 12.5, 0);
    mx_tween_retarget(&tween, 20);
    assert_near(tween.elapsed, 1, 0);
    mx_tween_retarget(&tween, 0.1f);
    assert_near(mx_tween_value(&tween), 12.5, 0);
    for (int i = 0; i < 49; i++) mx_tween_update(&tween, 1 / 50.0f);
    assert_false(mx_tween_is_finished(&tween));
    assert_true(mx_tween_update(&tween, 1 / 50.0f) == 0.1f && mx_tween_is_finished(&tween));

    tween = (MxTween){.to = 8, .duration = 2, .repeat = MX_TWEEN_REPEAT_PING_PONG};
    assert_near(mx_tween_update(&tween, 6.5f), 6, 0);
    tween.repeat = MX_TWEEN_REPEAT_LOOP;
    assert_near(mx_tween_value(&tween), 2, 0);
    assert_false(mx_tween_is_finished(&tween));
    assert_true(mx_tween_is_finished(&(MxTween){0}));
}

static void timers_run_out_on_the_right_step(void **state) {
    for (int rate = 20; rate <= 240; rate++) {
        MxTimer once = mx_timer(1), again = mx_timer_repeating(1);
        for (int step = 1; step <= 20 * rate; step++) {
            assert_int_equal(mx_timer_update(&once, 1 / (float)rate), step == rate);
            assert_int_equal(mx_timer_update(&again, 1 / (float)rate), step % rate == 0);
        }
    }
    MxTimer timer = mx_timer_repeating(2);
    assert_int_equal(mx_timer_update(&timer, 6.5f), 3);
    assert_true(mx_timer_remaining(&timer) == 1.5f && mx_timer_progress(&timer) == 0.25f);
    assert_int_equal(mx_timer_update(&(MxTimer){0}, 1), 0);
}

static const MxVec2 SQUARE[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}};

static void each_kind_of_spline_has_its_shape(void **state) {
    MxSpline2D spline = {SQUARE, 4};
    for (int i = 0; i < 4; i++) assert_at(mx_spline_2d_point(spline, (float)i / 3), SQUARE[i].x, SQUARE[i].y);
    MxVec2 xna = mx_vec2_catmull_rom(SQUARE[0], SQUARE[1], SQUARE[2], SQUARE[3], 0.2f);
    assert_at(mx_spline_2d_point(spline, 0.4f), xna.x, xna.y);
    assert_at(mx_spline_2d_point(spline, 7), 0, 6);
    spline.kind = MX_SPLINE_KIND_BASIS;
    assert_at(mx_spline_2d_point(spline, 0), 0, 0);
    assert_at(mx_spline_2d_point(spline, 1 / 3.0f), 5, 1);
    spline.kind = MX_SPLINE_KIND_CUBIC_BEZIER;
    assert_at(mx_spline_2d_point(spline, 0.5f), 4.5f, 3);
    spline.kind = MX_SPLINE_KIND_QUADRATIC_BEZIER;
    assert_at(mx_spline_2d_point(spline, 0.5f), 4.5f, 1.5f);
    spline = (MxSpline2D){SQUARE, 4, MX_SPLINE_KIND_LINEAR, true};
    assert_near(mx_spline_2d_length(spline), 24, 1e-4);
    assert_at(mx_spline_2d_point(spline, mx_spline_2d_amount_at(spline, -26)), 0, 2);
    assert_at(mx_spline_2d_point((MxSpline2D){SQUARE + 1, 1}, 0.5f), 6, 0);
    assert_at(mx_spline_2d_point((MxSpline2D){NULL, 3}, 0.5f), 0, 0);
    assert_error_contains("does not give them");
}

static void tangents_and_lengths_agree_with_the_points(void **state) {
    MxRandom random = mx_random(5);
    for (int trial = 0; trial < 40; trial++) {
        MxVec3 points[7];
        for (int i = 0; i < 7; i++)
            points[i] = mx_vec3(mx_random_float(&random, 0, 9), mx_random_float(&random, 0, 9), (float)i);
        MxSpline3D spline = {points, 4 + trial % 4, (MxSplineKind)(trial % 5), trial >= 20};
        double walked = 0;
        for (int i = 1; i <= 2100; i++) {
            MxVec3 step = mx_vec3_subtract(mx_spline_3d_point(spline, (float)i / 2100),
                                           mx_spline_3d_point(spline, (float)(i - 1) / 2100));
            walked += mx_vec3_length(step);
            if (i != 800) continue;
            assert_near(mx_spline_3d_amount_at(spline, (float)walked), 800 / 2100.0, 1e-3);
            assert_near(mx_vec3_distance(mx_vec3_scale(step, 2100), mx_spline_3d_tangent(spline, 799.5f / 2100)), 0,
                        0.02);
        }
        assert_near(mx_spline_3d_length(spline) / walked, 1, 1e-3);
    }
}

static void noise_is_smooth_varied_and_tiles(void **state) {
    for (MxNoiseKind kind = 0; kind <= MX_NOISE_KIND_WHITE; kind++) {
        MxNoise noise = {.seed = 3, .kind = kind, .cell_size = 4, .octaves = 2, .period = 64};
        float least = 1, most = -1;
        for (int i = 0; i < 4096; i++) {
            float x = (float)(i % 64 * 4), y = floorf((float)i / 64) * 4, value = mx_noise_2d(noise, x, y);
            least = mx_min(least, value), most = mx_max(most, value);
            assert_near(mx_noise_2d(noise, x - 256, y + 512), value, 1e-5);
            if (kind == MX_NOISE_KIND_WHITE) continue;
            assert_near(mx_noise_2d(noise, x - 0.01f, y), value, 0.02);
            assert_near(mx_noise_3d(noise, x, y, -0.01f), mx_noise_3d(noise, x, y, 0), 0.02);
            assert_near(mx_noise_1d(noise, x - 0.01f), mx_noise_1d(noise, x), 0.02);
        }
        assert_true(least < -0.5f && most > 0.5f);
        assert_true(mx_noise_2d(noise, NAN, 0) == 0 && fabsf(mx_noise_2d(noise, 3e38f, -3e38f)) <= 1);
    }
    assert_true(mx_noise_1d((MxNoise){.seed = 1}, 5) != mx_noise_1d((MxNoise){.seed = 2}, 5));
    assert_true(mx_noise_1d((MxNoise){.octaves = 99}, 5) == 0);
    assert_error_contains("octaves");
}

// A saved seed must make the same world in every release and on every platform.
static void noise_never_changes(void **state) {
    uint32_t hash = 0;
    for (int i = 0; i < 400; i++) {
        MxNoise noise = {.seed = (uint64_t)i, .kind = (MxNoiseKind)(i % 4), .cell_size = 3, .octaves = i % 5};
        float at = (float)(i - 200) / 8;
        const float values[] = {mx_noise_1d(noise, at), mx_noise_2d(noise, 1, at), mx_noise_3d(noise, at, 2, -at)};
        uint32_t bits[3];
        memcpy(bits, values, sizeof bits);
        for (int j = 0; j < 3; j++) hash = hash * 31 + bits[j];
    }
    assert_int_equal(hash, 0xFB0A0669);
}

static void hues_make_a_round_trip(void **state) {
    assert_true(mx_color_equals(mx_color_from_hsv(-240, 1, 1), mx_color(0, 255, 0, 255)));
    assert_true(mx_color_equals(mx_color_from_hsv(330, 1, 0.8f), mx_color(204, 0, 102, 255)));
    for (int i = 0; i < 1 << 24; i += 997) {
        MxColor color = mx_color_from_rgb(i & 255, i >> 8 & 255, i >> 16);
        MxVec3 hsv = mx_color_to_hsv(color);
        assert_true(hsv.x >= 0 && hsv.x < 360 && mx_color_equals(mx_color_from_hsv(hsv.x, hsv.y, hsv.z), color));
    }
}

static void shapes_in_the_plane_meet(void **state) {
    assert_at(mx_vec2_rotate(mx_vec2(2, 1), MX_PI_OVER_2), -1, 2);
    assert_near(mx_vec2_angle(mx_vec2_from_angle(-2)), -2, 1e-6);
    assert_at(mx_rectf_max(mx_rectf_intersect(mx_rectf(0, 0, 4, 4), mx_rectf(3, -1, 5, 2))), 4, 1);
    assert_true(mx_circle_intersects_rectf(mx_vec2(7, 8), 5, mx_rectf(0, 0, 4, 4)));
    assert_false(mx_circle_intersects_rectf(mx_vec2(8, 8), 5, mx_rectf(0, 0, 4, 4)));
    assert_true(mx_circle_intersects_circle(SQUARE[0], 2, SQUARE[1], 4));
    assert_at(mx_segment_closest_point(SQUARE[0], SQUARE[2], SQUARE[1]), 3, 3);
    MxVec2 point;
    assert_true(mx_segment_intersects_segment(SQUARE[0], SQUARE[2], SQUARE[1], SQUARE[3], &point));
    assert_at(point, 3, 3);
    assert_true(mx_segment_intersects_segment(SQUARE[0], SQUARE[2], mx_vec2(9, 9), mx_vec2(4, 4), &point));
    assert_at(point, 4, 4);
    assert_false(mx_segment_intersects_segment(SQUARE[0], SQUARE[2], mx_vec2(9, 9), mx_vec2(7, 7), NULL));
    assert_false(mx_segment_intersects_segment(SQUARE[0], SQUARE[1], SQUARE[2], SQUARE[3], NULL));
    const MxVec2 other_half[] = {SQUARE[0], SQUARE[2], SQUARE[3]};
    assert_true(mx_polygon_contains(SQUARE, 3, mx_vec2(4, 1)) && !mx_polygon_contains(SQUARE, 3, mx_vec2(1, 4)));
    assert_true(mx_polygon_contains(SQUARE, 3, mx_vec2(2, 2)) != mx_polygon_contains(other_half, 3, mx_vec2(2, 2)));
}

static void a_shuffle_gives_each_order_its_share(void **state) {
    MxRandom random = mx_random(1);
    int counts[3][3] = {{0}};
    for (int i = 0; i < 6000; i++) {
        int order[] = {0, 1, 2};
        mx_random_shuffle(&random, order, 3, sizeof *order);
        assert_int_equal(1 << order[0] | 1 << order[1] | 1 << order[2], 7);
        counts[order[0]][order[1]]++;
    }
    for (int i = 0; i < 9; i++) assert_true(i % 4 == 0 || abs(counts[i / 3][i % 3] - 1000) < 90);
}

TEST_MAIN(cmocka_unit_test(easings_run_unbroken_from_0_to_1), cmocka_unit_test(a_tween_waits_moves_and_repeats),
          cmocka_unit_test(timers_run_out_on_the_right_step), cmocka_unit_test(each_kind_of_spline_has_its_shape),
          cmocka_unit_test(tangents_and_lengths_agree_with_the_points),
          cmocka_unit_test(noise_is_smooth_varied_and_tiles), cmocka_unit_test(noise_never_changes),
          cmocka_unit_test(hues_make_a_round_trip), cmocka_unit_test(shapes_in_the_plane_meet),
          cmocka_unit_test(a_shuffle_gives_each_order_its_share))
