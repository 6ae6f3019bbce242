// manx inspect against values that another program computed for Freedoom.
#include "support/conformance.h"

#include <manx/retro.h>

static void inspect_agrees_on_freedoom(void **state) {
    json_t *files = test_read_json(test_shared_path("conformance/wad/expected.json")), *expected, *value;
    const char *name, *key;
    int count = 0;
    json_object_foreach(files, name, expected) {
        char *path = mx_wad_find_installed(name);
        if (!path) test_skip_program("Freedoom is not installed");
        json_t *got = test_parse_json(TEST_RUN("manx", "inspect", path).output);
        mx_free(path);
        json_object_foreach(expected, key, value) {
            if (!json_equal(value, json_object_get(got, key))) fail_msg("%s: \"%s\" differs", name, key);
        }
        count++;
    }
    test_report_cases("wad", count);
}

TEST_MAIN(cmocka_unit_test(inspect_agrees_on_freedoom))
