// manx-cameras, played by scripts.
#include "math/math_checks.h"

#include <sys/stat.h>

// Starts in the camera on a number key, with the mouse at the middle. Scripts go on from Update 2.
static TestPlay play(int key, const char *script) {
    return TEST_PLAY(test_format("0 mouse position 160 90\n0 key D%d down\n%s", key, script), "manx-cameras", "--size",
                     "320x180");
}

static MxVec3 vector(TestPlay played, const char *key) {
    return mx_vec3(test_json_element(played.state, key, 0), test_json_element(played.state, key, 1),
                   test_json_element(played.state, key, 2));
}

static void walking_picks_and_is_stopped_by_the_fountain(void **state) {
    TestPlay played = play(1, "2 mouse left down\n3 key W down\n180 end\n");
    assert_string_equal(test_json_string(played.state, "camera"), "Walk");
    assert_string_equal(test_json_string(played.state, "picked"), "fountain");
    assert_vec3_near(vector(played, "position"), mx_vec3(0, 1.7f, 3), 0.2);
}

static void flying_rises_and_culls_what_is_behind(void **state) {
    TestPlay start = play(2, "2 end\n"), played = play(2, "2 key E down\n62 key E up\n63 mouse move 0 -2000\n64 end\n");
    assert_vec3_near(mx_vec3_subtract(vector(played, "position"), vector(start, "position")), mx_vec3(0, 9, 0), 1e-3);
    assert_true(test_json_number(start.state, "models_in_view") > 20);
    assert_near(test_json_number(played.state, "models_in_view"), 0, 0);
    uint32_t sky = test_pixel(played.picture, 40, 90);
    assert_true((sky >> 8 & 255) > (sky >> 24) + 100);
}

static void orbit_drags_without_picking_and_clicks_to_pick(void **state) {
    const char *to_the_pole = "2 mouse left down\n3 mouse move 0 400\n4 mouse left up\n5 wheel 120\n";
    TestPlay dragged = play(3, test_format("%s9 end\n", to_the_pole));
    assert_vec3_near(vector(dragged, "position"), mx_vec3(0, 1.5f + 17 / 1.15f, 0), 1e-3);
    assert_string_equal(test_json_string(dragged.state, "picked"), "");
    TestPlay clicked =
        play(3, test_format("%s6 mouse position 160 90\n7 mouse left down\n8 mouse left up\n9 end\n", to_the_pole));
    assert_string_equal(test_json_string(clicked.state, "picked"), "orrery");
    assert_in_range(test_count_differences(dragged.picture, clicked.picture, 8), 300, 3000);
}

static void arc_ball_rolls_outside_the_ring(void **state) {
    TestPlay start = play(4, "2 end\n"),
             played = play(4, "2 mouse position 300 90\n3 mouse left down\n4 mouse move -140 -85\n5 end\n");
    assert_vec3_near(vector(played, "position"), vector(start, "position"), 1e-3);
    assert_near(mx_vec3_dot(vector(played, "up"), vector(start, "up")), 0, 1e-3);
}

static void follow_keeps_on_the_cats_side_of_a_wall(void **state) {
    TestPlay played = play(5, "2 key D down\n86 key D up\n86 key W down\n176 key W up\n177 mouse left down\n178 mouse "
                              "move -524 0\n240 end\n");
    assert_vec3_near(vector(played, "cat"), mx_vec3(8.8f, 0, -0.75f), 0.1);
    assert_near(vector(played, "position").x, 10.7 - 0.3, 0.02); // the wall's face, less the camera's radius
}

static void the_2d_camera_stops_at_the_edge_and_picks(void **state) {
    TestPlay played = play(6, "2 key D down\n400 end\n");
    assert_true(vector(played, "cat").x > 22);
    assert_near(vector(played, "position").x, 24 - 160.0 / 32, 0.05);
    played = play(6, "2 wheel -2400\n3 mouse position 160 60\n60 mouse left down\n61 mouse left up\n62 end\n");
    assert_string_not_equal(test_json_string(played.state, "picked"), "");
}

static void a_bad_scene_is_reported_by_line(void **state) {
    MxBytes program;
    assert_ok(mx_file_read(CAMERAS_PATH, 1 << 30, &program));
    const char *copy = test_write_bytes("copy/manx-cameras" TEST_PROGRAM_SUFFIX, program.data, program.size);
    mx_bytes_free(&program);
    assert_int_equal(chmod(copy, 0700), 0);
    const char *cases[][2] = {
        {"\xEF\xBB\xBFModel cat\r\nbox 1 2 3\r\n", "garden.txt:2: expected 11 numbers"},
        {"model cat\n\nplace dog 0 0 0 0 1\n", "garden.txt:3: there is no model \"dog\""},
        {"# empty\n", "garden.txt: there is no model \"cat\""},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        test_write_text("copy/content/garden.txt", cases[i][0]);
        TestRun run = TEST_RUN(copy, "--headless", "--size", "16x16", "--frames", "1");
        assert_int_equal(run.status, 1);
        assert_contains(run.errors, cases[i][1]);
    }
}

static void play_compiles_no_shader_and_a_steady_frame_allocates_nothing(void **state) {
    // Flying down through the plaza shows it as glass. Then come the other cameras.
    const char *script = "1 key D2 down\n2 key Q down\n2 frametime 1/3\n6 key D3 down\n7 key D4 down\n8 key D5 down\n"
                         "9 key D6 down\n13 end\n";
    TestRun run = TEST_RUN("manx-cameras", "--headless", "--size", "160x90", "--stats", "--input",
                           test_write_text("tour.input", script));
    assert_near(test_json_number(test_parse_json(run.output), "shaders_after_first_frame"), 0, 0);
    assert_string_equal(run.errors, "");
    assert_near(test_json_number(test_parse_json(run.output), "allocations_last_frame"), 0, 0);
}

TEST_MAIN(cmocka_unit_test(walking_picks_and_is_stopped_by_the_fountain),
          cmocka_unit_test(flying_rises_and_culls_what_is_behind),
          cmocka_unit_test(orbit_drags_without_picking_and_clicks_to_pick),
          cmocka_unit_test(arc_ball_rolls_outside_the_ring), cmocka_unit_test(follow_keeps_on_the_cats_side_of_a_wall),
          cmocka_unit_test(the_2d_camera_stops_at_the_edge_and_picks),
          cmocka_unit_test(a_bad_scene_is_reported_by_line),
          cmocka_unit_test(play_compiles_no_shader_and_a_steady_frame_allocates_nothing))
