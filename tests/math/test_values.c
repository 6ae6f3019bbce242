// Rectangles, colours, curves, packed vectors, and the xna-math program.
#include "math_checks.h"

#include <limits.h>

#define assert_color(got, r, g, b, a) \
    assert_int_equal(mx_color_packed_value(got), mx_color_packed_value(mx_color(r, g, b, a)))

static void rectangles_are_half_open(void **state) {
    MxRect a = mx_rect(0, 50, 10, 10), b = mx_rect(4, 45, 20, 8);
    assert_true(mx_rect_equals(mx_rect_intersect(a, b), mx_rect(4, 50, 6, 3)));
    assert_true(mx_rect_equals(mx_rect_intersect(b, a), mx_rect(4, 50, 6, 3)));
    assert_true(mx_rect_equals(mx_rect_union(a, b), mx_rect(0, 45, 24, 15)));
    assert_true(mx_rect_contains(a, 0, 50) && !mx_rect_contains(a, 10, 50) && !mx_rect_contains(a, 0, 60));
    assert_false(mx_rect_intersects(a, mx_rect_offset(a, 10, 0)));
    assert_true(mx_rect_is_empty(mx_rect_intersect(a, mx_rect_offset(a, 10, 0))));
    assert_true(mx_rect_contains_rect(mx_rect_inflate(a, 1, 0), a) && !mx_rect_contains_rect(a, b));

    MxRect huge = mx_rect(5, 5, INT_MAX, INT_MAX);
    assert_true(mx_rect_contains(huge, INT_MAX, 5));
    assert_true(mx_rect_equals(mx_rect_intersect(huge, a), mx_rect(5, 50, 5, 10)));
    assert_int_equal(mx_rect_union(huge, a).width, INT_MAX);
}

static void float_rectangles_are_half_open_too(void **state) {
    MxRectF a = mx_rectf(0.5f, 1, 2, 3), beside = mx_rectf_offset(a, mx_vec2(2, 0));
    assert_true(mx_rectf_contains(a, mx_rectf_min(a)) && !mx_rectf_contains(a, mx_rectf_max(a)));
    assert_true(!mx_rectf_intersects(a, beside) && mx_rectf_intersects(mx_rectf_inflate(a, 0.1f, 0), beside));
    assert_vec2_near(mx_rectf_center(mx_rectf_union(a, beside)), mx_vec2(2.5f, 2.5f), 0);
}

static void colours_round_clamp_and_premultiply(void **state) {
    assert_int_equal(mx_color_packed_value(MX_COLOR_CORNFLOWER_BLUE), 0xFFED9564);
    assert_color(mx_color_from_packed_value(0x04030201), 1, 2, 3, 4);
    assert_color(mx_color(-5, 300, 7, 255), 0, 255, 7, 255);
    assert_color(mx_color_from_floats(0.5f, NAN, INFINITY, -1), 128, 0, 255, 0);
    assert_color(mx_color_multiply(MX_COLOR_WHITE, 0.5f), 127, 127, 127, 127);
    assert_color(mx_color_multiply(MX_COLOR_WHITE, NAN), 0, 0, 0, 0);
    assert_color(mx_color_lerp(MX_COLOR_RED, MX_COLOR_BLUE, 7), 0, 0, 255, 255);
    assert_color(mx_color_from_non_premultiplied(255, 100, INT_MAX, 51), 51, 20, 255, 51);
    for (int i = 0; i < 256; i++) assert_color(mx_color_from_vec4(mx_color_to_vec4(mx_color(i, i, i, i))), i, i, i, i);
}

static void every_half_survives_a_round_trip(void **state) {
    for (int bits = 0; bits < 0x7C00; bits++) {
        float value = mx_half_to_float(bits), next = bits == 0x7BFF ? 65536 : mx_half_to_float(bits + 1),
              tie = (value + next) / 2;
        assert_true(next > value);
        assert_int_equal(mx_float_to_half(value), bits);
        assert_int_equal(mx_float_to_half(-value), bits | 0x8000);
        assert_int_equal(mx_float_to_half(tie), bits + bits % 2);
        assert_int_equal(mx_float_to_half(nextafterf(tie, 0)), bits);
    }
    assert_near(mx_half_to_float(0x3C00), 1, 0);
    assert_near(mx_half_to_float(1), ldexp(1, -24), 0);
    assert_true(mx_half_to_float(mx_float_to_half(-1e9f)) == -INFINITY);
    assert_true(isnan(mx_half_to_float(mx_float_to_half(NAN))));
}

static void packing_rounds_and_clamps(void **state) {
    assert_int_equal(mx_bgr565_pack_from_vec4(mx_vec4(1, 0.2f, 0.06f, 1)).packed_value, 31 << 11 | 13 << 5 | 2);
    assert_int_equal(mx_bgra5551(0, 0, 2, 0.6f).packed_value, 0x801F);
    assert_int_equal(mx_byte4(0.5f, 1.5f, NAN, INFINITY).packed_value, 0xFF000200);
    assert_int_equal(mx_short2(-1e9f, -1).packed_value, 0xFFFF8000);
    assert_true(mx_rgba64(0, 0, 0, 1).packed_value == 0xFFFF000000000000);
    assert_true(mx_vec4_equals(mx_normalized_byte4_to_vec4((MxNormalizedByte4){0x007F8180}), mx_vec4(-1, -1, 1, 0)));
    assert_true(mx_vec4_equals(mx_normalized_byte2_to_vec4((MxNormalizedByte2){0x7F80}), mx_vec4(-1, 1, 0, 1)));
    assert_vec2_near(mx_normalized_short2_to_vec2((MxNormalizedShort2){0x7FFF8000}), mx_vec2(-1, 1), 0);
}

static void curves_loop_in_five_ways(void **state) {
    MxCurveKey keys[] = {{.position = 4, .value = 30, .tangent_in = 20, .tangent_out = 3},
                         {.position = 2, .value = 10, .tangent_in = 7, .tangent_out = 20}};
    MxCurve *curve = mx_curve_create(&(MxCurveDesc){.keys = keys, .key_count = 2});
    const float before[] = {10, 25, 5, 15, 6.5f}, after[] = {30, 15, 35, 25, 31.5f};
    for (MxCurveLoopType loop = 0; loop <= MX_CURVE_LOOP_TYPE_LINEAR; loop++) {
        mx_curve_set_pre_loop(curve, loop);
        mx_curve_set_post_loop(curve, loop);
        assert_near(mx_curve_evaluate(curve, 1.5f), before[loop], 1e-5);
        assert_near(mx_curve_evaluate(curve, 3), 20, 1e-5);
        assert_near(mx_curve_evaluate(curve, 4.5f), after[loop], 1e-5);
        assert_true(isfinite(mx_curve_evaluate(curve, 1e30f)));
    }
    keys[1].continuity = MX_CURVE_CONTINUITY_STEP;
    assert_ok(mx_curve_set_key(curve, 0, keys[1]));
    assert_near(mx_curve_evaluate(curve, 3.99f), 10, 0);
    assert_near(mx_curve_evaluate(curve, 4), 30, 0);
    mx_curve_destroy(curve);
}

static void curve_keys_stay_in_order(void **state) {
    MxRandom random = mx_random(1);
    MxCurveKey keys[37];
    MxCurve *added = mx_curve_create(NULL);
    assert_near(mx_curve_evaluate(added, 1), 0, 0);
    for (int i = 0; i < 37; i++) {
        keys[i] = mx_curve_key(mx_random_int(&random, 0, 9), i);
        assert_ok(mx_curve_add_key(added, keys[i]));
        MxCurve *sorted = mx_curve_create(&(MxCurveDesc){.keys = keys, .key_count = i + 1});
        assert_memory_equal(mx_curve_keys(sorted), mx_curve_keys(added), (i + 1) * sizeof *keys);
        mx_curve_destroy(sorted);
    }
    MxCurve *copy = mx_curve_clone(added);
    assert_ok(mx_curve_set_key(copy, 0, mx_curve_key(99, 0)));
    assert_int_equal(mx_curve_index_of_key(copy, mx_curve_key(99, 0)), 36);
    assert_int_equal(mx_curve_index_of_key(added, mx_curve_key(99, 0)), -1);
    assert_true(mx_curve_remove_key(added, keys[5]) && !mx_curve_remove_key(added, keys[5]));
    assert_false(mx_curve_remove_key_at(added, 36));
    assert_error_contains("no key 36");
    assert_false(mx_curve_set_key(added, 0, mx_curve_key(NAN, 0)));
    assert_int_equal(mx_curve_key_count(added), 36);
    for (int successes = 0; successes < 2; successes++) {
        mx_memory_fail_after(successes);
        assert_null(mx_curve_clone(added));
    }
    mx_curve_clear_keys(added);
    assert_true(mx_curve_is_constant(added));
    mx_curve_destroy(added);
    mx_curve_destroy(copy);
}

static void smooth_tangents_keep_a_line_straight(void **state) {
    MxCurveKey keys[] = {mx_curve_key(0, 0), mx_curve_key(1, 2), mx_curve_key(5, 10)};
    MxCurve *curve = mx_curve_create(&(MxCurveDesc){.keys = keys, .key_count = 3});
    assert_near(mx_curve_evaluate(curve, 2), 3.25, 1e-5);
    mx_curve_compute_tangents(curve, MX_CURVE_TANGENT_SMOOTH, MX_CURVE_TANGENT_SMOOTH);
    for (int i = 0; i <= 20; i++) assert_near(mx_curve_evaluate(curve, i / 4.0f), i / 2.0, 1e-5);
    mx_curve_destroy(curve);
}

static void xna_math_computes_the_third_column(void **state) {
    const char *path =
        test_write_text("cases.tsv", "\xEF\xBB\xBFVector2.Add(Vector2,Vector2)\t1 2 3 4.5\twrong\r\n\r\n"
                                     "Color.DarkRed()\t\t\r\nRay.Intersects(Plane)\t0 1 0 1 0 0 0 1 0 0\t5");
    TestRun run = TEST_RUN("xna-math", path);
    assert_int_equal(run.status, 0);
    assert_string_equal(run.output, "Vector2.Add(Vector2,Vector2)\t1 2 3 4.5\t4 6.5\nColor.DarkRed()\t\t139 0 0 255\n"
                                    "Ray.Intersects(Plane)\t0 1 0 1 0 0 0 1 0 0\tnone\n");
}

static void xna_math_names_a_bad_line(void **state) {
    const char *cases[][2] = {
        {"Vector9.Zero()\t\t", "unknown operation"},
        {"Vector2.Length()\t1\t", "too few inputs"},
        {"Vector2.Length()\t1 2 3\t", "too many inputs"},
        {"Vector2.Length()\t1 2,5\t", "\"2,5\" is not a number"},
        {"Curve.IsConstant()\t0 0 99999999\t", "\"99999999\" is not a whole number"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        TestRun run =
            TEST_RUN("xna-math", test_write_text("bad.tsv", test_format("Point.Zero()\t\t\n%s\n", cases[i][0])));
        assert_int_equal(run.status, 1);
        assert_contains(run.errors, test_format("bad.tsv:2: %s", cases[i][1]));
    }
    assert_int_equal(TEST_RUN("xna-math", "missing.tsv").status, 1);
    assert_int_equal(TEST_RUN("xna-math").status, 2);
    assert_int_equal(TEST_RUN("xna-math", "--help").status, 0);
}

TEST_MAIN(cmocka_unit_test(rectangles_are_half_open), cmocka_unit_test(float_rectangles_are_half_open_too),
          cmocka_unit_test(colours_round_clamp_and_premultiply), cmocka_unit_test(every_half_survives_a_round_trip),
          cmocka_unit_test(packing_rounds_and_clamps), cmocka_unit_test(curves_loop_in_five_ways),
          cmocka_unit_test(curve_keys_stay_in_order), cmocka_unit_test(smooth_tangents_keep_a_line_straight),
          cmocka_unit_test(xna_math_computes_the_third_column), cmocka_unit_test(xna_math_names_a_bad_line))
