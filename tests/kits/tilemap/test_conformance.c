// Outside maps, against the counts of another reader and Tiled's own pictures.
#include "support/conformance.h"

#include <stdlib.h>
#include <string.h>

enum {
    TOLERANCE = 2,
    TURNED_EDGE_PIXELS = 8
};

static void every_map_gives_its_values(void **state) {
    json_t *all = test_read_json(test_shared_path("conformance/tiled/expected.json")), *expected, *value;
    const char *name, *key;
    int count = 0;
    json_object_foreach(all, name, expected) {
        TestRun run = TEST_RUN("manx", "inspect", test_shared_path(test_format("conformance/tiled/%s", name)));
        if (run.status != 0) fail_msg("%s", run.errors);
        json_t *got = test_parse_json(run.output);
        json_object_foreach(expected, key, value) {
            if (!json_equal(value, json_object_get(got, key))) fail_msg("%s: wrong %s in %s", name, key, run.output);
        }
        count++;
    }
    test_report_cases("tiled", count);
}

static int count_premultiplied_differences(TestPicture a, TestPicture b) {
    int count = 0;
    for (size_t i = 0; i < (size_t)a.width * a.height * 4; i += 4) {
        const uint8_t *p = a.rgba + i, *q = b.rgba + i;
        if (memcmp(p, q, 4) == 0) continue;
        bool differs = abs(p[3] - q[3]) > TOLERANCE;
        for (int c = 0; c < 3; c++) differs |= abs((p[c] * p[3] + 127) / 255 - (q[c] * q[3] + 127) / 255) > TOLERANCE;
        count += differs;
    }
    return count;
}

static void every_picture_matches(void **state) {
    json_t *all = test_read_json(test_shared_path("conformance/tiled/expected.json")), *expected;
    const char *name;
    int compared = 0, wrong = 0;
    json_object_foreach(all, name, expected) {
        const char *map = test_shared_path(test_format("conformance/tiled/%s", name)),
                   *picture = test_format("%s.png", map);
        if (!mx_file_exists(picture, NULL)) continue;
        TestRun run = TEST_RUN("manx", "render", map, test_temp_path("map.png"));
        if (run.status != 0) fail_msg("%s", run.errors);
        TestPicture got = test_read_png(test_temp_path("map.png")), want = test_read_png(picture);
        bool same_size = got.width == want.width && got.height == want.height;
        int differences = same_size ? count_premultiplied_differences(got, want) : -1;
        if (differences)
            print_error("%s: %dx%d for %dx%d, %d pixels differ\n", name, got.width, got.height, want.width, want.height,
                        differences);
        // Where the edges of a tile turned by 60 degrees fall depends on the rasteriser.
        int allowed = strstr(name, "test_hexagonal_tile_60x60x30") ? TURNED_EDGE_PIXELS : 0;
        wrong += differences < 0 || differences > allowed;
        compared++;
    }
    test_report_cases("tiled pictures", compared);
    assert_int_equal(wrong, 0);
}

TEST_MAIN(cmocka_unit_test(every_map_gives_its_values), cmocka_unit_test(every_picture_matches))
