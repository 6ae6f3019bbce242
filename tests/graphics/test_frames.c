// Every reference frame, drawn by xna-frame and compared within its own tolerance.
#include "support/conformance.h"

#include <stdlib.h>
#include <string.h>

typedef struct Tally {
    int cases, failures;
} Tally;

static bool is_within(const json_t *rectangles, int x, int y) {
    for (size_t i = 0; i < json_array_size(rectangles); i++) {
        json_int_t r[4];
        for (size_t k = 0; k < 4; k++) r[k] = json_integer_value(json_array_get(json_array_get(rectangles, i), k));
        if (x >= r[0] && y >= r[1] && x < r[0] + r[2] && y < r[1] + r[3]) return true;
    }
    return rectangles == NULL;
}

static bool matches(const json_t *root, TestPicture got, TestPicture want) {
    const json_t *tolerance = json_object_get(root, "tolerance");
    int channel = (int)test_json_number(tolerance, "channel"), different = 0;
    int compared = (int)strlen(test_json_string(root, "compare"));
    if (got.width != want.width || got.height != want.height) return false;
    for (int i = 0; i < got.width * got.height; i++) {
        bool differs = false;
        for (int c = 0; c < compared; c++) differs |= abs(got.rgba[4 * i + c] - want.rgba[4 * i + c]) > channel;
        if (differs && !is_within(json_object_get(tolerance, "within"), i % got.width, i / got.width)) return false;
        different += differs;
    }
    return different <= test_json_number(tolerance, "pixels");
}

static bool check_case(const char *name, void *user) {
    Tally *tally = user;
    if (strcmp(mx_path_extension(name), ".json") != 0) return true;
    const char *path = test_shared_path(test_format("conformance/frames/%s", name)),
               *output = test_temp_path("frame.png");
    const char *reference = test_format("%.*spng", (int)(strlen(path) - strlen("json")), path);
    TestRun run = TEST_RUN("xna-frame", path, output);
    tally->cases++;
    if (run.status != 0 || !matches(test_read_json(path), test_read_png(output), test_read_png(reference))) {
        print_error("%s does not match. %s\n", name, run.errors);
        tally->failures++;
    }
    return true;
}

static void every_case_matches(void **state) {
    Tally tally = {0};
    assert_ok(mx_directory_list(test_shared_path("conformance/frames"), check_case, &tally));
    test_report_cases("frames", tally.cases);
    assert_int_equal(tally.failures, 0);
}

TEST_MAIN(cmocka_unit_test(every_case_matches))
