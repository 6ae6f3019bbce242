#include "support/test.h"

#include <manx/content.h>

#include <string.h>

static const char LEVEL[] =
    "{\"name\": \"Zo\\u00eb \\ud83d\\ude00\", \"gravity\": -9.5, \"lives\": 3.0, \"hard\": true,\n"
    " \"id\": 9007199254740993, \"none\": null, \"start\": [1, 2.5], \"empty\": {}, \"list\": [],\n"
    " \"waves\": [{\"count\": 4}, {\"count\": 1e40}]}\n";

static MxJson *decode(const char *text) {
    return mx_json_decode(mx_bytes(text, strlen(text)), "a.json");
}

static void values_are_read_or_give_the_fallback(void **state) {
    test_use_decimal_comma();
    MxJson *json = decode(LEVEL);
    assert_ok(json);
    assert_string_equal(mx_json_read_string(json, "name", NULL), "Zoë 😀");
    assert_true(mx_json_read_float(json, "gravity", 0) == -9.5f && mx_json_read_bool(json, "hard", false));
    assert_true(mx_json_read_int(json, "lives", 0) == 3 && mx_json_read_int(json, "gravity", 7) == 7);
    assert_true(mx_json_read_int64(json, "id", 0) == 9007199254740993 && mx_json_read_int(json, "id", 7) == 7);
    assert_null(mx_json_read_string(json, "lives", NULL));
    float start[2] = {0};
    assert_false(mx_json_read_floats(json, "waves", start, 2) || mx_json_read_floats(json, "start", start, 1));
    assert_true(start[0] == 0 && mx_json_read_floats(json, "start", start, 2) && start[1] == 2.5f);

    const MxJson *waves = mx_json_get(json, "waves");
    assert_int_equal(mx_json_read_int(mx_json_at(waves, 0), "count", 0), 4);
    assert_true(mx_json_read_float(mx_json_at(waves, 1), "count", 7) == 7);
    assert_int_equal(mx_json_read_int(mx_json_at(mx_json_get(mx_json_at(waves, 2), "x"), -1), NULL, 7), 7);
    assert_int_equal(mx_json_type(mx_json_get(json, "none")), MX_JSON_TYPE_NULL);
    assert_int_equal(mx_json_type(mx_json_get(mx_json_get(json, "empty"), "none")), MX_JSON_TYPE_MISSING);
    assert_int_equal(mx_json_count(json), 10);
    assert_string_equal(mx_json_key(mx_json_at(json, 1)), "gravity");
    assert_string_equal(test_log(), "");
    mx_json_destroy(json);
}

static void unusual_files_are_read(void **state) {
    MxJson *json = mx_json_decode(mx_bytes("\xFF\xFE\"\0\xE9\0\"\0\r\0\n\0", 12), "a.json");
    assert_string_equal(mx_json_read_string(json, NULL, ""), "é");
    mx_json_destroy(json);
    json = decode("\xEF\xBB\xBF{\"a\": 1,\r\n\"a\": 2, \"b\": 18446744073709551616, \"c\": \"[[\\\"\"}");
    assert_true(mx_json_read_int(json, "a", 0) == 2 && mx_json_read_double(json, "b", 0) == 0x1p64);
    assert_contains(test_log(), "a.json:2: duplicate");
    assert_contains(test_log(), "are rounded");
    mx_json_destroy(json);
}

static void bad_files_get_their_place(void **state) {
    assert_null(decode("{\n\"a\": 1,\n}"));
    assert_error_contains("a.json:3: bad JSON");
    assert_error_contains("remove the comma");
    assert_null(decode("[1, // one\n2]"));
    assert_error_contains("no comments");
    MxJson *quoted = decode("{\"lives\": \"3\"}");
    assert_int_equal(mx_json_read_int(quoted, "lives", 7), 7);
    assert_contains(test_log(), "\"lives\" is read as a number, but is in quotes");
    mx_json_destroy(quoted);
    assert_null(decode(""));
    assert_null(decode("1e999"));
    size_t size = 2 * (size_t)MX_JSON_MAX_VALUES;
    char *text = mx_alloc(size + 1, 1);
    memset(text, '[', MX_JSON_MAX_DEPTH + 1);
    assert_null(decode(text));
    assert_error_contains("256 deep");
    for (size_t i = 1; i < size; i++) text[i] = i % 2 ? '0' : ',';
    assert_null(decode(text));
    assert_error_contains("more values");
    mx_free(text);
}

static void a_failed_allocation_leaves_nothing(void **state) {
    MxJson *json = NULL;
    for (int successes = 0; !json; successes++) {
        mx_memory_fail_after(successes);
        json = decode(LEVEL);
        assert_true(json ? successes > 2 : strstr(mx_error(), "memory") != NULL);
    }
    mx_memory_fail_after(-1);
    mx_json_destroy(json);
}

static void a_reload_keeps_the_root(void **state) {
    MxJson *loose = mx_json_load(test_write_text("data/Level.json", LEVEL));
    assert_int_equal(mx_json_read_int(loose, "lives", 0), 3);
    mx_json_destroy(loose);
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("data")});
    const MxJson *json = mx_content_load_json(content, "level");
    assert_int_equal(mx_json_read_int(json, "lives", 0), 3);
    test_write_text("data/Level.json", "{\"lives\": 5}");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_int_equal(mx_json_read_int(json, "lives", 0), 5);
    mx_content_destroy(content);
}

TEST_MAIN(cmocka_unit_test(values_are_read_or_give_the_fallback), cmocka_unit_test(unusual_files_are_read),
          cmocka_unit_test(bad_files_get_their_place), cmocka_unit_test(a_failed_allocation_leaves_nothing),
          cmocka_unit_test(a_reload_keeps_the_root))
