// xna-frame, and the graphics examples by their pixels.
#include "support/test.h"

#include <string.h>

static int channel(TestPicture picture, int x, int y, int index) {
    return picture.rgba[4 * (y * picture.width + x) + index];
}

static int count_bright(TestPicture picture, int left, int top, int width, int height, int threshold) {
    int count = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            count += channel(picture, x, y, 0) + channel(picture, x, y, 1) + channel(picture, x, y, 2) > threshold;
    return count;
}

static void lighting_shows_a_highlight_a_reflection_and_fog(void **state) {
    TestPicture picture = TEST_PLAY("30 end", "example-lighting").picture;
    assert_true(channel(picture, 110, 270, 0) > 3 * channel(picture, 110, 270, 2)); // the red ball, lit from the left
    assert_true(channel(picture, 110, 270, 0) > 3 * channel(picture, 230, 280, 0));
    assert_in_range(count_bright(picture, 362, 222, 30, 30, 700), 50, 400);          // the highlight
    assert_true(channel(picture, 590, 215, 2) > channel(picture, 590, 215, 0) + 50); // blue sky in the ring
    assert_int_equal(count_bright(picture, 240, 180, 80, 8, 130), 0);                // the far plinths are fogged
    TestPicture later = TEST_PLAY("240 end", "example-lighting").picture;
    assert_int_equal(count_bright(later, 362, 222, 30, 30, 700), 0); // the highlight has followed the light
}

static void bloom_spreads_light_and_space_turns_it_off(void **state) {
    TestPicture on = TEST_PLAY("30 end", "example-post-processing").picture;
    TestPicture off = TEST_PLAY("5 key Space down\n30 end", "example-post-processing").picture;
    assert_int_equal(test_pixel(off, 400, 30), 0x04030CFF); // just outside the purple ring
    assert_true(channel(on, 400, 30, 2) > 60 && channel(on, 400, 30, 2) > 2 * channel(on, 400, 30, 1));
    assert_true(count_bright(on, 0, 0, 800, 480, 120) > 3 * count_bright(off, 0, 0, 800, 480, 120));
    assert_int_equal(count_bright(on, 700, 0, 100, 480, 70), 0);
}

static void the_shadows_fall_away_from_the_sun(void **state) {
    TestPicture picture = TEST_PLAY("30 end", "example-shadow-map").picture;
    assert_true(channel(picture, 314, 196, 0) < 110);                          // the ball's
    assert_true(channel(picture, 380, 305, 0) < 110);                          // a pillar's
    assert_int_equal(count_bright(picture, 250, 400, 300, 60, 500), 300 * 60); // open ground, with no speckle
    TestPicture turned = TEST_PLAY("0 key Left down\n90 end", "example-shadow-map").picture;
    assert_true(channel(turned, 314, 196, 0) > 200);
}

static void the_columns_take_one_draw_call_and_ripple(void **state) {
    TestPlay play = TEST_PLAY("30 end", "example-instancing", "--stats");
    assert_int_equal(test_json_number(test_parse_json(play.run.output), "draw_calls"), 1);
    assert_in_range(test_count_pixels(play.picture, 0x0E0E1EFF, 0), 130000, 190000);
    assert_true(test_count_pixels(play.picture, 0xFF8078FF, 20) > 5000); // a crest
    assert_true(test_count_pixels(play.picture, 0x1E5AC8FF, 20) > 5000); // a trough
    assert_true(test_count_differences(play.picture, TEST_PLAY("90 end", "example-instancing").picture, 30) > 50000);
}

static TestRun draw_case(const char *steps) {
    const char *text =
        test_format("\xEF\xBB\xBF{\"width\": 4, \"height\": 2, \"clear\": [1, 2, 3, 4],\r\n\"resources\": {\"dot\": "
                    "{\"type\": \"Texture2D\", \"width\": 1, \"height\": 1, \"pixels\": [[9, 8, 7, 6]]}},\r\n"
                    "\"steps\": [%s]}",
                    steps);
    return TEST_RUN("xna-frame", test_write_text("case.json", text), "out.png");
}

#define BEGIN                                                                                                        \
    "{\"call\": \"Begin\", \"sortMode\": \"Deferred\", \"blendState\": \"Opaque\", \"depthStencilState\": \"None\"," \
    "\"samplerState\": {\"Filter\": \"Point\", \"AddressU\": \"Clamp\", \"AddressV\": \"Clamp\"},"                   \
    "\"rasterizerState\": {\"CullMode\": \"None\", \"ScissorTestEnable\": false},"                                   \
    "\"transformMatrix\": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}"
#define DRAW                                                                                                          \
    "{\"call\": \"Draw\", \"texture\": \"dot\", \"position\": [1, 0], \"scale\": [1, 1], \"sourceRectangle\": null,"  \
    "\"color\": [255, 255, 255, 255], \"rotation\": 0, \"origin\": [0, 0], \"effects\": \"None\", \"layerDepth\": 0," \
    "\"repeat\": {\"count\": [2, 1], \"step\": [2, 0]}}"

static void xna_frame_keeps_the_bytes_and_reports_a_bad_case_in_one_line(void **state) {
    assert_int_equal(draw_case(BEGIN "," DRAW ", {\"call\": \"End\"}").status, 0);
    TestPicture picture = test_read_png(test_temp_path("out.png"));
    assert_int_equal(test_pixel(picture, 3, 0), 0x09080706);
    assert_int_equal(test_count_pixels(picture, 0x01020304, 0), 6);

    const char *cases[][2] = {
        {DRAW, "case.json: step 1: a sprite batch must begin before sprites are drawn\n"},
        {BEGIN ", {\"call\": \"Paint\"}", "case.json: step 2: \"call\" is \"Paint\""},
        {"{\"call\": \"Viewport\", \"rectangle\": [0, 0, 1e30, 1]}", "\"rectangle\" must hold whole numbers"},
        {"{", "case.json:3: "},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        TestRun run = draw_case(cases[i][0]);
        assert_int_equal(run.status, 1);
        assert_contains(run.errors, cases[i][1]);
        assert_string_equal(strchr(run.errors, '\n'), "\n");
    }
    assert_int_equal(TEST_RUN("xna-frame", "absent.json", "out.png").status, 1);
    assert_int_equal(TEST_RUN("xna-frame").status, 2);
    assert_contains(TEST_RUN("xna-frame", "--help").output, "usage");
}

TEST_MAIN(cmocka_unit_test(lighting_shows_a_highlight_a_reflection_and_fog),
          cmocka_unit_test(bloom_spreads_light_and_space_turns_it_off),
          cmocka_unit_test(the_shadows_fall_away_from_the_sun),
          cmocka_unit_test(the_columns_take_one_draw_call_and_ripple),
          cmocka_unit_test(xna_frame_keeps_the_bytes_and_reports_a_bad_case_in_one_line))
