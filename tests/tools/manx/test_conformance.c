// manx inspect against values that other programs computed for real files.
#include "support/conformance.h"

#include <math.h>

// An object in a list may have more keys than are expected of it.
static bool holds_expected(json_t *expected, const json_t *printed) {
    if (!json_is_object(json_array_get(expected, 0))) return json_equal(expected, printed);
    bool is_same = json_array_size(expected) == json_array_size(printed);
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const char *key;
        json_t *value;
        json_object_foreach(json_array_get(expected, i), key, value) {
            is_same &= json_equal(value, json_object_get(json_array_get(printed, i), key));
        }
    }
    return is_same;
}

static int count_mismatches(const char *path, json_t *expected) {
    TestRun run = TEST_RUN("manx", "inspect", path);
    if (run.status != 0) {
        print_error("%s", run.errors);
        return 1;
    }
    json_t *printed = test_parse_json(run.output), *value;
    const char *key;
    int mismatches = 0;
    json_object_foreach(expected, key, value) {
        if (holds_expected(value, json_object_get(printed, key))) continue;
        print_error("%s: wrong %s in %s", path, key, run.output);
        mismatches++;
    }
    return mismatches;
}

static void check_folder(const char *name) {
    const char *folder = test_shared_path(test_format("conformance/%s", name)), *file;
    json_t *files = test_read_json(test_format("%s/expected.json", folder)), *expected;
    int mismatches = 0, count = 0;
    json_object_foreach(files, file, expected) {
        mismatches += count_mismatches(test_format("%s/%s", folder, file), expected);
        count++;
    }
    test_report_cases(name, count);
    assert_int_equal(mismatches, 0);
}

static void images_give_their_expected_values(void **state) {
    check_folder("images");
}

static void xnb_files_give_their_expected_values(void **state) {
    check_folder("xnb");
}

static void sounds_give_their_expected_values(void **state) {
    check_folder("sounds");
}

static void xml_content_gives_its_expected_outline(void **state) {
    check_folder("xml");
}

// The numbers of "bounds" and then "center".
static double pose_number(const json_t *pose, int index) {
    const json_t *point = index < 6 ? json_array_get(json_object_get(pose, "bounds"), (size_t)index / 3)
                                    : json_object_get(pose, "center");
    const json_t *number = json_array_get(point, (size_t)index % 3);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

static bool pose_agrees(const char *path, const json_t *expected) {
    const char *arguments[8] = {"manx", "inspect", path}, **next = arguments + 3;
    if (json_object_get(expected, "clip")) *next++ = test_format("--clip=%s", test_json_string(expected, "clip"));
    if (json_object_get(expected, "time")) *next++ = test_format("--time=%.9g", test_json_number(expected, "time"));
    TestRun run = test_run(arguments);
    const json_t *printed = run.status == 0 ? test_parse_json(run.output) : NULL;
    double diagonal = 0;
    for (int i = 0; i < 3; i++) diagonal = hypot(diagonal, pose_number(expected, i + 3) - pose_number(expected, i));
    bool agrees = true;
    for (int i = 0; i < 9; i++) agrees &= fabs(pose_number(printed, i) - pose_number(expected, i)) <= 0.001 * diagonal;
    if (!agrees) print_error("%s %s: wrong pose in %s%s", path, next[-1], run.output, run.errors);
    return agrees;
}

static void gltf_models_take_their_expected_poses(void **state) {
    const char *folder = test_shared_path("conformance/gltf"), *file;
    json_t *files = test_read_json(test_format("%s/expected.json", folder)), *poses;
    int mismatches = 0, count = 0;
    json_object_foreach(files, file, poses) {
        for (size_t i = 0; i < json_array_size(poses); i++, count++) {
            mismatches += !pose_agrees(test_format("%s/%s", folder, file), json_array_get(poses, i));
        }
    }
    test_report_cases("gltf poses", count);
    assert_int_equal(mismatches, 0);
}

static void xact_files_give_their_expected_values(void **state) {
    check_folder("xact");
}

static void other_xnb_files_are_refused_by_name(void **state) {
    const char *const cases[][2] = {
        {"custom-reader", "unknown type reader CocosSharp.PlistDocument+PlistDocumentReader"},
        {"reflective-lz4", "no type reader is registered for CocosSharp.CCBMFontConfiguration"},
        {"font-pvrtc-lz4", "PVRTC"},
        {"font-short-dxt5", "Dxt5 texture needs"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        TestRun run =
            TEST_RUN("manx", "inspect", test_shared_path(test_format("conformance/xnb/other/%s.xnb", cases[i][0])));
        assert_int_equal(run.status, 1);
        assert_contains(run.errors, cases[i][0]);
        assert_contains(run.errors, cases[i][1]);
    }
}

TEST_MAIN(cmocka_unit_test(xml_content_gives_its_expected_outline), cmocka_unit_test(images_give_their_expected_values),
          cmocka_unit_test(xnb_files_give_their_expected_values), cmocka_unit_test(sounds_give_their_expected_values),
          cmocka_unit_test(gltf_models_take_their_expected_poses),
          cmocka_unit_test(xact_files_give_their_expected_values),
          cmocka_unit_test(other_xnb_files_are_refused_by_name))
