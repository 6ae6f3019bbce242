// manx-bench's command line and output. No figure is judged here.
#include "support/test.h"

#include <stdlib.h>

static void json_has_the_costs(void **state) {
    TestRun run = TEST_RUN("manx-bench", "frustum-boxes", "--json");
    assert_int_equal(run.status, 0);
    json_t *result = test_parse_json(run.output);
    assert_string_equal(test_json_string(result, "name"), "frustum-boxes");
    assert_string_equal(test_json_string(result, "unit"), "ns/box");
    assert_true(test_json_number(result, "manx") > 0);
    assert_null(json_object_get(result, "floor"));
}

static void contenders_draw_the_same_picture(void **state) {
    TestRun run = TEST_RUN("manx-bench", "cubes", "--check");
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    assert_contains(run.output, "cubes: ");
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

TEST_MAIN(cmocka_unit_test(json_has_the_costs), cmocka_unit_test(contenders_draw_the_same_picture),
          cmocka_unit_test(missing_data_and_wrong_usage_are_reported))
