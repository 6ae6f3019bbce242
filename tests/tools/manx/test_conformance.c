// manx inspect against values that other programs computed for real files.
#include "support/conformance.h"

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
        if (json_equal(value, json_object_get(printed, key))) continue;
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

TEST_MAIN(cmocka_unit_test(images_give_their_expected_values), cmocka_unit_test(xnb_files_give_their_expected_values),
          cmocka_unit_test(sounds_give_their_expected_values), cmocka_unit_test(other_xnb_files_are_refused_by_name))
