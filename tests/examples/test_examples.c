#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RED 0xFF0000FFu
#define WHITE 0xFFFFFFFFu
#define SKY 0x6495EDFFu

#define assert_xy(play, key, x, y)                                  \
    (assert_near(test_json_element((play).state, key, 0), x, 0.02), \
     assert_near(test_json_element((play).state, key, 1), y, 0.02))
#define assert_xyz(play, key, x, y, z) \
    (assert_xy(play, key, x, y), assert_near(test_json_element((play).state, key, 2), z, 0.02))

static double number(TestPlay play, const char *key) {
    return test_json_number(play.state, key);
}

static double enemy(TestPlay play, int index, int axis) {
    return json_number_value(json_array_get(json_array_get(json_object_get(play.state, "enemies"), index), axis));
}

static void first_person_shows_its_scene(void **state) {
    TestPlay play = TEST_PLAY("0 end", "example-first-person");
    assert_xyz(play, "position", 0, 1.7, 0);
    assert_true(play.picture.width == 800 && play.picture.height == 600);
    assert_int_equal(test_pixel(play.picture, 100, 100), SKY);
    assert_int_equal(test_pixel(play.picture, 400, 300), WHITE);
    assert_true(test_count_pixels(play.picture, 0x7A7A7AFF, 8) > 150000);

    // The middle cube's near face is 8.5 away, and runs from 0.7 to 1.7 below the eye.
    double focal = 300 / tan(37.5 * 3.14159265 / 180);
    int half_width = (int)(focal * 0.5 / 8.5), y = 300 + (int)(focal * 1.2 / 8.5);
    assert_int_equal(test_pixel(play.picture, 400 + half_width - 1, y), 0xD61515FF);
    assert_int_not_equal(test_pixel(play.picture, 400 + half_width + 2, y), 0xD61515FF);

    // The minimap's middle is at (726, 74), and a unit is 6.4 pixels.
    assert_int_equal(test_pixel(play.picture, 726, 74), 0xFFFF00FF);
    assert_int_equal(test_pixel(play.picture, 726 + 19, 74 - 32), RED);
    assert_int_equal(test_count_pixels(play.picture, RED, 0), 3 * 36);
}

static void first_person_looks_and_walks(void **state) {
    TestPlay play = TEST_PLAY("0 mouse move 500 9000\n0 key W down\n60 key W up\n90 end", "example-first-person");
    assert_near(number(play, "yaw"), 1, 1e-5);
    assert_near(number(play, "pitch"), 89 * 3.14159265 / 180, 1e-5);
    assert_xyz(play, "position", 5 * sin(1), 1.7, -5 * cos(1));

    // On a French keyboard, at 25 frames a second.
    play = TEST_PLAY("0 layout A Q\n0 frametime 1/25\n0 key S down\n0 key A down\n24 key Escape down\n99 end",
                     "example-first-person");
    assert_xyz(play, "position", -5 / sqrt(2), 1.7, 5 / sqrt(2));
}

static void first_person_enemies_chase_and_are_shot(void **state) {
    assert_near(enemy(TEST_PLAY("59 mouse left down", "example-first-person"), 2, 2), -7.5, 0.01);
    TestPlay play = TEST_PLAY("1200 end", "example-first-person");
    assert_near(hypot(enemy(play, 1, 0), enemy(play, 1, 2)), 2, 0.01);

    play = TEST_PLAY("0 mouse move 0 66\n1 mouse left down\n1 mouse left up\n2 end", "example-first-person");
    assert_true(number(play, "enemies_alive") == 2 && enemy(play, 0, 0) > 2 && enemy(play, 1, 0) < -3);
    assert_int_equal(test_count_pixels(play.picture, RED, 0), 2 * 36);

    // One long step takes the player to (-6, -17), in line with the third cube and, behind it, the first. Then time
    // stops, and the player turns and shoots along that line. A held button fires once; a second click takes the other.
    const char *shot = "0 frametime 3.606\n0 mouse move -169.65 0\n0 key W down\n1 frametime 0\n"
                       "1 mouse move 1418.7 79\n2 mouse left down\n9 end\n";
    play = TEST_PLAY(shot, "example-first-person");
    assert_true(number(play, "enemies_alive") == 2);
    assert_near(enemy(play, 0, 2), -9.33, 0.02);
    play = TEST_PLAY(test_format("%s2 mouse left up\n2 mouse left down", shot), "example-first-person");
    assert_true(number(play, "enemies_alive") == 1);
}

static void camera_flies(void **state) {
    TestPlay play = TEST_PLAY("0 end", "example-camera");
    assert_xyz(play, "position", 0, 2, 5);
    // The x axis is 2 below the eye and 5 ahead.
    assert_int_equal(test_pixel(play.picture, 50, (int)lround(300 + 300 * sqrt(3) * 2 / 5)), 0xFF6347FF);

    play = TEST_PLAY("0 key E down\n0 key D down\n60 key E up\n60 key D up\n60 key Q down\n90 end", "example-camera");
    assert_xyz(play, "position", 8 / sqrt(2), 2 + 8 / sqrt(2) - 4, 5);

    play = TEST_PLAY("0 key Escape down\n1 key Escape up\n2 mouse move 300 300\n3 key Escape down\n"
                     "3 mouse position 9 9\n4 mouse move 0 -250\n5 key W down\n65 end",
                     "example-camera");
    assert_true(number(play, "yaw") == 0);
    assert_xyz(play, "position", 0, 2 + 8 * sin(0.5), 5 - 8 * cos(0.5));
}

static void top_down_walks_and_slides(void **state) {
    TestPlay play = TEST_PLAY("0 key Right down\n0 key D down\n0 key S down\n60 end", "example-top-down");
    assert_xy(play, "position", 144 + 120 / sqrt(2), 144 + 120 / sqrt(2));
    assert_xy(play, "camera", 0, 0);

    play = TEST_PLAY("0 key Up down\n0 key D down\n240 end", "example-top-down");
    assert_xy(play, "position", 144 + 480 / sqrt(2), 48);
    assert_xy(play, "camera", 144 + 480 / sqrt(2) + 12 - 400, 0);
    assert_int_equal(test_pixel(play.picture, 400, 48), 0x4169E1FF);
    assert_int_equal(test_pixel(play.picture, 400, 47), 0x3E4250FF);

    play = TEST_PLAY("0 frametime 3\n0 key Down down\n0 key D down\n9 end", "example-top-down");
    assert_xy(play, "position", 19 * 48 - 24, 14 * 48 - 28);
    assert_xy(play, "camera", 160, 120);
}

static void falling_body_falls_at_any_frame_rate(void **state) {
    double drag = -log(0.9), terminal = 9.8 / drag;
    const char *scripts[] = {"60 end", "0 frametime 0.1\n10 end"};
    for (int i = 0; i < 2; i++) {
        TestPlay play = TEST_PLAY(scripts[i], "example-falling-body");
        assert_xyz(play, "velocity", 0, -terminal * 0.1, 0);
        assert_xyz(play, "position", 0, 10 - terminal * (1 - 0.1 / drag), 0);
        assert_true(test_count_pixels(play.picture, 0xFF4500FF, 0) > 1000);
    }
}

static void falling_body_walks_jumps_and_turns(void **state) {
    TestPlay play =
        TEST_PLAY("120 key W down\n120 key D down\n180 key W up\n180 key D up\n200 end", "example-falling-body");
    assert_xyz(play, "position", 5 / sqrt(2), 0, -5 / sqrt(2));
    assert_xyz(play, "velocity", 0, 0, 0);

    play = TEST_PLAY("0 key Right down\n60 key Right up\n120 key W down\n150 key Space down\n180 end",
                     "example-falling-body");
    assert_near(test_json_element(play.state, "position", 0), 5, 0.01);
    assert_true(test_json_element(play.state, "position", 1) > 1.5);

    // A hundred whole turns about a slanted axis.
    play = TEST_PLAY("0 key Up down\n0 key Left down\n0 key Q down\n24000 end", "example-falling-body");
    for (int i = 0; i < 4; i++) assert_near(test_json_element(play.state, "rotation", i), i == 3, 1e-3);
}

// The colour at a point of the view, which must fill its whole square of 5x5 pixels.
static uint32_t map_pixel(TestPlay play, int x, int y) {
    uint32_t color = test_pixel(play.picture, 5 * (80 + x), 5 * (60 - y));
    assert_int_equal(test_pixel(play.picture, 5 * (80 + x) + 4, 5 * (60 - y) + 4), color);
    return color;
}

static void map_view_shows_the_world_or_the_players_view(void **state) {
    const char *walk = "0 key Right down\n30 key Right up\n30 key W down\n50 key W up\n";
    TestPlay play = TEST_PLAY(walk, "example-map-view");
    assert_xy(play, "position", 20, 0);
    assert_near(number(play, "angle"), 90, 0.01);
    assert_string_equal(test_json_string(play.state, "view"), "world");
    assert_true(map_pixel(play, -40, 30) == RED && map_pixel(play, 40, 30) == RED);
    assert_int_equal(test_count_pixels(play.picture, RED, 0), 81 * 25);
    assert_true(map_pixel(play, 20, 0) == WHITE && map_pixel(play, 25, 0) == 0x00FF00FF);

    play = TEST_PLAY(test_format("%s51 key Tab down", walk), "example-map-view");
    assert_string_equal(test_json_string(play.state, "view"), "player");
    assert_true(map_pixel(play, 0, 0) == WHITE && map_pixel(play, 0, 5) == 0x00FF00FF);
    assert_true(map_pixel(play, -30, 20) == RED && map_pixel(play, -30, -59) == RED && map_pixel(play, -30, 21) != RED);

    play = TEST_PLAY("0 key W down\n0 key A down\n60 key W up\n60 key A up\n60 key Left down\n70 end",
                     "example-map-view", "--size", "700x500");
    assert_xy(play, "position", -60 / sqrt(2), 60 / sqrt(2));
    assert_near(number(play, "angle"), 330, 0.01);
    assert_int_equal(test_count_pixels(play.picture, RED, 0), 81 * 16);
}

static void the_platformer_is_won_by_jumping_at_the_right_times(void **state) {
    TestPlay play =
        TEST_PLAY(test_read_text(test_source_path("tests/examples/platformer.input")), "example-platformer");
    assert_string_equal(test_json_string(play.state, "outcome"), "won");
    assert_true(number(play, "falls") == 0 && number(play, "coins") >= 2);

    // With only the first jump, the hero runs into the first pit and starts again.
    play = TEST_PLAY("0 pad 0 LeftX 1\n33 pad 0 A down\n300 end", "example-platformer");
    assert_true(number(play, "falls") == 1);
    assert_xy(play, "position", 8 * 16 - 10, 160 - 13);
}

static void a_resize_in_mid_game_draws_as_a_start_at_that_size(void **state) {
    const char *script = test_write_text("resize.input", "1 resize 1 1\n2 resize 500 700\n4 end");
    const char *png = test_temp_path("resized.png");
    assert_int_equal(TEST_RUN("example-first-person", "--headless", "--input", script, "--screenshot", png).status, 0);
    TestPlay fresh = TEST_PLAY("4 end", "example-first-person", "--size", "500x700");
    assert_int_equal(test_count_differences(test_read_png(png), fresh.picture, 0), 0);
}

static void stats_are_one_line_and_a_steady_frame_allocates_nothing(void **state) {
    const char *names[] = {"first-person", "camera", "top-down", "falling-body", "map-view", "platformer"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) {
        TestRun run = TEST_RUN(test_format("example-%s", names[i]), "--headless", "--frames", "4", "--stats");
        json_t *stats = test_parse_json(run.output);
        assert_string_equal(run.errors, "");
        assert_string_equal(strchr(run.output, '\n'), "\n");
        assert_true(test_json_number(stats, "frames") == 4 && test_json_number(stats, "draw_calls") >= 1);
        assert_true(test_json_number(stats, "frame_ms_p99") >= test_json_number(stats, "frame_ms_median"));
        assert_true(test_json_number(stats, "frame_ms_median") > 0);
        assert_true(test_json_number(stats, "allocations_last_frame") == 0);
    }
}

static void assert_fails(TestRun run, int status, const char *cause) {
    assert_int_equal(run.status, status);
    assert_contains(run.errors, cause);
    assert_string_equal(strchr(run.errors, '\n'), "\n");
}

static void failures_are_one_line_and_an_exit_status(void **state) {
    const char *camera = "example-camera";
    TestRun help = TEST_RUN(camera, "--help");
    assert_true(help.status == 0 && strstr(help.output, "Q sinks") && strstr(help.output, "--record FILE"));
    assert_fails(TEST_RUN(camera, "--fly"), 2, "\"--fly\"");
    assert_fails(TEST_RUN(camera, "--frames"), 2, "--frames needs");
    assert_fails(TEST_RUN(camera, "--frames", "-1"), 2, "--frames needs");
    assert_fails(TEST_RUN(camera, "--size", "0x5"), 2, "--size needs");
    assert_fails(TEST_RUN(camera, "--input", "absent.input"), 1, "absent.input");
    assert_fails(TEST_RUN(camera, "--input", test_write_text("bad.input", "\n1 key")), 1, "bad.input:2: ");
    assert_fails(TEST_RUN(camera, "--headless", "--frames", "0", "--state", "no/such.json"), 1, "no/such.json");

#ifndef _WIN32
    // With no vendor library, EGL has no driver.
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", test_temp_path("absent.json"), 1);
    TestRun run = TEST_RUN(camera, "--headless", "--frames", "0");
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    assert_fails(run, 1, "libgl1-mesa-dri");
#endif
}

TEST_MAIN(cmocka_unit_test(first_person_shows_its_scene), cmocka_unit_test(first_person_looks_and_walks),
          cmocka_unit_test(first_person_enemies_chase_and_are_shot), cmocka_unit_test(camera_flies),
          cmocka_unit_test(top_down_walks_and_slides), cmocka_unit_test(falling_body_falls_at_any_frame_rate),
          cmocka_unit_test(falling_body_walks_jumps_and_turns),
          cmocka_unit_test(map_view_shows_the_world_or_the_players_view),
          cmocka_unit_test(the_platformer_is_won_by_jumping_at_the_right_times),
          cmocka_unit_test(a_resize_in_mid_game_draws_as_a_start_at_that_size),
          cmocka_unit_test(stats_are_one_line_and_a_steady_frame_allocates_nothing),
          cmocka_unit_test(failures_are_one_line_and_an_exit_status))
