// manx-bench's command line and output. No figure is judged here.
#include "support/test.h"

#include <stdlib.h>
#include <sys/stat.h>

static void json_has_the_costs(void **state) {
    TestRun run = TEST_RUN("manx-bench", "frustum-boxes", "--json");
    assert_int_equal(run.status, 0);
    json_t *result = test_parse_json(run.output);
    assert_string_equal(test_json_string(result, "name"), "frustum-boxes");
    assert_string_equal(test_json_string(result, "unit"), "ns/box");
    assert_true(test_json_number(result, "manx") > 0);
    assert_null(json_object_get(result, "floor"));
}

static bool has_sdl_peers(void) {
    return mx_file_exists(test_program_path("manx-bench-sdl"), NULL);
}

static void assert_agrees(const char *name, int contender_count) {
    TestRun run = TEST_RUN("manx-bench", name, "--check");
    assert_string_equal(run.errors, "");
    assert_string_equal(run.output, test_format("%s: agrees with %d\n", name, contender_count));
    assert_int_equal(run.status, 0);
}

static void manx_draws_the_same_picture_by_another_route(void **state) {
    const char *const names[] = {"sprites-sorted", "sprites-textures", "characters", "scene", "particles", "tilemap"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) assert_agrees(names[i], 1);
}

static void sdl_and_raw_opengl_draw_the_same_picture(void **state) {
    if (!has_sdl_peers()) skip();
    assert_agrees("sprites", 3);
    assert_agrees("sprites-rotated", 3);
    assert_agrees("sprites-full", 2);
    assert_agrees("small-batches", 2);
    assert_agrees("glyphs", 2);
    assert_agrees("circles", 1);
    assert_agrees("cubes", 1);
}

// A copy of manx-bench finds beside it a peer that does another job than the one asked for.
static void a_peer_that_draws_something_else_is_not_timed(void **state) {
    if (!has_sdl_peers()) skip();
    MxBytes program;
    assert_ok(mx_file_read(test_program_path("manx-bench"), INT32_MAX, &program));
    const char *copy = test_write_bytes("manx-bench", program.data, program.size);
    mx_bytes_free(&program);
    const char *peer = test_write_text("manx-bench-sdl", "#!/bin/sh\nexec \"$PEER\" --worker sdl-geometry-glyphs\n");
    assert_int_equal(chmod(copy, S_IRWXU) | chmod(peer, S_IRWXU), 0);
    setenv("PEER", test_program_path("manx-bench-sdl"), 1);
    TestRun run = TEST_RUN(copy, "circles", "--json");
    assert_int_equal(run.status, 1);
    assert_string_equal(run.output, "");
    assert_contains(run.errors, "circles: Manx and sdl-geometry-circles differ in ");
}

static void missing_data_and_wrong_usage_are_reported(void **state) {
    setenv("MANX_BENCH_DATA", test_temp_path("nowhere"), 1);
    TestRun run = TEST_RUN("manx-bench", "retro", "--json");
    assert_int_equal(run.status, 1);
    assert_string_equal(run.output, "");
    assert_contains(run.errors, "retro: ");
    assert_int_equal(TEST_RUN("manx-bench", "sprite").status, 2);
    assert_int_equal(TEST_RUN("manx-bench", "--json", "--check").status, 2);
    assert_contains(TEST_RUN("manx-bench", "--help").output, "sprites-rotated");
}

TEST_MAIN(cmocka_unit_test(json_has_the_costs), cmocka_unit_test(manx_draws_the_same_picture_by_another_route),
          cmocka_unit_test(sdl_and_raw_opengl_draw_the_same_picture),
          cmocka_unit_test(a_peer_that_draws_something_else_is_not_timed),
          cmocka_unit_test(missing_data_and_wrong_usage_are_reported))
