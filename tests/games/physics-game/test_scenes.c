// Plays each scene of manx-physics by scripted input.
#include "support/test.h"

#include <math.h>

#define PLAY(script) TEST_PLAY(script, "manx-physics", "--size", "480x300")
#define AMBER 0xFFBA30FF

static double length(TestPlay play, const char *key) {
    return hypot(hypot(test_json_element(play.state, key, 0), test_json_element(play.state, key, 1)),
                 test_json_element(play.state, key, 2));
}

static void assert_shows(TestPlay play, const char *scene, uint32_t color, int tolerance, int pixels) {
    assert_string_equal(test_json_string(play.state, "scene"), scene);
    assert_string_equal(play.run.errors, "");
    assert_true(test_count_pixels(play.picture, color, tolerance) > pixels);
    TestPicture controls = {play.picture.width, 24,
                            play.picture.rgba + 4 * play.picture.width * (play.picture.height - 24)};
    assert_true(test_count_pixels(controls, AMBER, 0) > 80);
}

static void drag_shortens_a_flight(void **state) {
    TestPlay play = PLAY("600 key Space down\n660 mouse position 400 120\n661 mouse left down\n690 end");
    assert_shows(play, "balls", 0xE0D0B0FF, 24, 10000);
    for (int lane = 0; lane < 5; lane++) {
        double decay = -log(1 - 0.2 * lane), reach = lane ? (1 - exp(-1.5 * decay)) / decay : 1.5;
        assert_near(test_json_element(play.state, "distances", lane), 0.6 + 9.9 * reach, 0.01);
    }
    assert_near(test_json_number(play.state, "thrown"), 1, 0);
}

static void balls_sleep_and_a_tilt_wakes_them(void **state) {
    assert_near(test_json_number(PLAY("3000 end").state, "awake"), 0, 0);
    TestPlay play = PLAY("3000 key D down\n3500 end");
    assert_true(test_json_element(play.state, "distances", 4) > 15);
}

static void the_walker_goes_round_the_planet(void **state) {
    TestPlay play = PLAY("0 key D2 down\n0 key W down\n200 key F down\n320 end");
    assert_shows(play, "planet", 0x48904CFF, 40, 3000);
    assert_near(length(play, "position"), 7.75, 0.01);
    assert_near(test_json_element(play.state, "up", 1), -1, 0.01);
    assert_near(length(play, "moon"), 11, 0.01);
    assert_near(length(play, "satellite"), 9.55, 0.01);
    assert_true(test_json_number(play.state, "rings") >= 1);
}

static void the_ship_thrusts_and_turns_about_its_own_axes(void **state) {
    TestPlay play = PLAY("0 key D3 down\n0 key W down\n150 end");
    assert_shows(play, "ship", 0x101430FF, 30, 30000);
    assert_near(test_json_number(play.state, "gates"), 1, 0);

    // Rolled on to its left side, pitching up turns it left; its own up then points backward.
    play = PLAY("0 key D3 down\n1 key X down\n1 key Q down\n60 key Q up\n120 key Up down\n179 key Up up\n"
                "240 key Space down\n255 key Space up\n280 end");
    assert_near(test_json_element(play.state, "forward", 0), -1, 0.01);
    assert_near(test_json_element(play.state, "velocity", 2), 22 * 0.25, 0.05);
}

static void the_course_can_be_finished_but_not_by_the_steep_ramp(void **state) {
    TestPlay play = PLAY("0 key D4 down\n0 key W down\n"
                         "128 key Space down\n129 key Space up\n178 key Space down\n179 key Space up\n222 key W up\n"
                         "358 key W down\n388 key W up\n"                                 // on to the ferry
                         "510 key W down\n540 key W up\n545 key D down\n559 key D up\n"   // off it, beside the post
                         "610 key W down\n690 key A down\n690 key C down\n722 key A up\n" // into the tunnel
                         "830 key W up\n830 key C up\n840 end");
    assert_shows(play, "course", 0x80B068FF, 30, 5000);
    assert_true(json_is_true(json_object_get(play.state, "finished")));

    play = PLAY("0 key D4 down\n0 key D down\n60 key D up\n60 key W down\n300 end");
    assert_near(test_json_element(play.state, "position", 1), 0, 0.01);
    assert_near(test_json_element(play.state, "position", 2), -6.6, 0.1);
}

static void the_crates_stand_until_they_are_hit(void **state) {
    TestPlay play = PLAY("0 key D5 down\n1 key Space down\n200 key R down\n400 end");
    assert_shows(play, "crates", 0x906030FF, 40, 1500);
#ifdef HAS_RIGID_KIT
    assert_near(test_json_number(play.state, "toppled"), 0, 0);
    assert_near(test_json_number(play.state, "awake"), 0, 0);
    assert_true(test_json_number(PLAY("0 key D5 down\n1 key Space down\n240 end").state, "toppled") >= 10);
    play = PLAY("0 key D5 down\n5 mouse position 225 190\n6 mouse left down\n200 end");
    assert_true(test_json_number(play.state, "toppled") >= 3);
#else
    assert_contains(test_json_string(play.state, "unavailable"), "Crates is missing");
#endif
}

static void play_compiles_no_shader_and_a_steady_frame_allocates_nothing(void **state) {
    for (int scene = 1; scene <= 5; scene++) {
        const char *script = test_write_text(
            "steady.input", test_format("1 key D%d down\n1 key W down\n3 key F down\n3 mouse left down\n4 end", scene));
        TestRun run = TEST_RUN("manx-physics", "--headless", "--size", "160x100", "--input", script, "--stats");
        assert_near(test_json_number(test_parse_json(run.output), "allocations_last_frame"), 0, 0);
        assert_near(test_json_number(test_parse_json(run.output), "shaders_after_first_frame"), 0, 0);
    }
}

TEST_MAIN(cmocka_unit_test(drag_shortens_a_flight), cmocka_unit_test(balls_sleep_and_a_tilt_wakes_them),
          cmocka_unit_test(the_walker_goes_round_the_planet),
          cmocka_unit_test(the_ship_thrusts_and_turns_about_its_own_axes),
          cmocka_unit_test(the_course_can_be_finished_but_not_by_the_steep_ramp),
          cmocka_unit_test(the_crates_stand_until_they_are_hit),
          cmocka_unit_test(play_compiles_no_shader_and_a_steady_frame_allocates_nothing))
