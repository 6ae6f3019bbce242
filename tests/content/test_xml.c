#include "support/test.h"

#include <manx/content/xml.h>

#include <string.h>

static bool on_start(const char *element, const char *const *attributes, int line, void *seen) {
    *(const char **)seen = test_format("%d %s %s", line, element, attributes[0] ? attributes[1] : "");
    return true;
}

// The last element's line, name and first value; or the error.
static const char *read_bytes(const char *file, size_t size) {
    const char *seen = "";
    bool ok = mx_xml_read(mx_bytes(file, size), "a.xml", &(MxXmlHandlers){.start = on_start, .user = &seen});
    return ok ? seen : mx_error();
}

static const char *read_declared(const char *before, const char *encoding, const char *value) {
    const char *file = test_format("%s<?xml version='1.0' encoding='%s'?>\n<a b='%s'/>", before, encoding, value);
    return read_bytes(file, strlen(file));
}

static void a_declared_code_page_is_believed(void **state) {
    assert_string_equal(read_declared("", "windows-1251", "\xCF\xF0\xE8"), "2 a При");
    assert_string_equal(read_declared("", "ISO-8859-2", "\xA3\xF3"), "2 a Łó");
    assert_string_equal(read_declared("", "iso-8859-1", "\xC3\xA9"), "2 a Ã©");
    assert_string_equal(test_log(), "");
    assert_string_equal(read_declared("", "klingon", "x"), "a.xml:1: bad XML: unknown encoding");
}

static void a_file_that_an_editor_saved_again_still_reads(void **state) {
    assert_string_equal(read_declared("\xEF\xBB\xBF", "windows-1252", "é"), "2 a é");
    assert_string_equal(read_declared("", "utf-16", "é"), "2 a é");
    assert_string_equal(read_declared("\r\n\n", "UTF-8", "é"), "4 a é");
    const char narrow[] = "<?xml version='1.0' encoding='utf-8'?><a b='\xE9'/>";
    char wide[2 * sizeof narrow] = "\xFF\xFE";
    for (size_t i = 0; narrow[i]; i++) wide[2 + 2 * i] = narrow[i];
    assert_string_equal(read_bytes(wide, sizeof wide), "1 a é");
    assert_string_equal(test_log(), "");
    assert_string_equal(read_declared("", "UTF-8", "\xE9"), "2 a é");
    assert_contains(test_log(), "a.xml:2: not UTF-8");
}

static void entities_and_empty_files_are_refused(void **state) {
    const char *file = "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>";
    assert_contains(read_bytes(file, strlen(file)), "a.xml:1: a DOCTYPE with declarations");
    assert_contains(read_bytes(NULL, 0), "a.xml:1: bad XML");
}

TEST_MAIN(cmocka_unit_test(a_declared_code_page_is_believed),
          cmocka_unit_test(a_file_that_an_editor_saved_again_still_reads),
          cmocka_unit_test(entities_and_empty_files_are_refused))
