// Text, numbers, encodings, JSON output and error messages.
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define assert_text(text, want) assert_string_equal(test_format("%.*s", MX_TEXT_ARGS(text)), want)

static void lines_end_in_any_convention(void **state) {
    MxText rest = mx_text("a\r\nb\rc\n\nd"), line;
    const char *want[] = {"a", "b", "c", "", "d"};
    for (int i = 0; i < MX_COUNT_OF(want); i++) {
        assert_true(mx_text_next_line(&rest, &line));
        assert_text(line, want[i]);
    }
    assert_false(mx_text_next_line(&rest, &line));
}

static void words_are_split_by_any_space(void **state) {
    MxText rest = mx_text(" \tkey\xC2\xA0W  voil\xC3\xA0 "), word, before, after;
    assert_text(mx_text_trim(rest), "key\xC2\xA0W  voil\xC3\xA0");
    assert_true(mx_text_next_word(&rest, &word) && mx_text_equals_ignore_case(word, "KEY"));
    assert_true(mx_text_next_word(&rest, &word) && mx_text_equals(word, "W") && !mx_text_equals(word, "w"));
    assert_true(mx_text_next_word(&rest, &word) && !mx_text_equals_ignore_case(word, "voil"));
    assert_false(mx_text_next_word(&rest, &word));

    assert_true(mx_text_split(mx_text("a=b=c"), '=', &before, &after));
    assert_text(before, "a");
    assert_text(after, "b=c");
    assert_false(mx_text_split(mx_text("abc"), '=', &before, &after));
    assert_true(before.size == 3 && after.size == 0);
}

static void a_prefix_must_lie_within_the_view(void **state) {
    assert_true(mx_text_starts_with(mx_text("MAP01"), "MAP") && mx_text_starts_with(mx_text("MAP"), "MAP"));
    assert_false(mx_text_starts_with(mx_text("map01"), "MAP"));
    assert_false(mx_text_starts_with((MxText){"MAP01", 2}, "MAP"));
    assert_true(mx_bytes_starts_with((MxBytes){0}, ""));
    assert_false(mx_bytes_starts_with((MxBytes){0}, "PK"));
}

static void only_hexadecimal_digits_have_a_value(void **state) {
    for (int code = 0; code < 256; code++) {
        const char digit[] = {(char)code, '\0'};
        bool is_digit = strspn(digit, "0123456789abcdefABCDEF") == 1;
        assert_int_equal(mx_hex_digit_value(digit[0]), is_digit ? strtol(digit, NULL, 16) : -1);
    }
}

static void fnv_gives_the_published_hashes(void **state) {
    assert_true(mx_fnv_add(MX_FNV_START, 'a') == UINT64_C(0xAF63DC4C8601EC8C));
    assert_true(mx_fnv_add_bytes(mx_fnv_add_bytes(MX_FNV_START, "foo", 3), "bar", 3) == UINT64_C(0x85944171F73967E8));
}

static void integers_are_whole_and_in_range(void **state) {
    int value = 7;
    int64_t wide;
    uint64_t positive;
    const char *bad[] = {"", "-", "+-1", "1 ", "1.0", "0x10", "2147483648", "-2147483649", "99999999999999999999"};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) assert_false(mx_text_parse_int(mx_text(bad[i]), &value));
    assert_int_equal(value, 7);
    assert_true(mx_text_parse_int(mx_text("-2147483648"), &value) && value == INT32_MIN);
    assert_true(mx_text_parse_int64(mx_text("-9223372036854775808"), &wide) && wide == INT64_MIN);
    assert_false(mx_text_parse_int64(mx_text("9223372036854775808"), &wide));
    assert_true(mx_text_parse_uint64(mx_text("18446744073709551615"), &positive) && positive == UINT64_MAX);
    assert_false(mx_text_parse_uint64(mx_text("-1"), &positive));
}

static void check_fractions(void) {
    double value;
    float single;
    const char *bad[] = {"", ".", "e5", "1e", "1,5", "1.2.3", "nan", "inf", "1e999", "0x1p3", " 1"};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) assert_false(mx_text_parse_double(mx_text(bad[i]), &value));
    assert_true(mx_text_parse_double(mx_text("-12.5e3"), &value) && value == -12500);
    assert_true(mx_text_parse_double(mx_text(".001"), &value) && value == 0.001);
    assert_true(mx_text_parse_double(mx_text(test_format("1%0120d", 0)), &value) && value == 1e120);
    assert_false(mx_text_parse_float(mx_text("1e39"), &single));
    MxNumberString tenth = mx_format_float(0.1f), half = mx_format_double(-2.5);
    assert_string_equal(tenth.string, "0.1");
    assert_string_equal(half.string, "-2.5");

    MxRandom random = mx_random(1);
    for (int i = 0; i < 2000; i++) {
        float want = ldexpf(mx_random_float(&random, -1, 1), mx_random_int(&random, -140, 127));
        MxNumberString text = mx_format_float(want), long_text = mx_format_double(want / 3.0);
        assert_true(mx_text_parse_float(mx_text(text.string), &single) && single == want);
        assert_true(mx_text_parse_double(mx_text(long_text.string), &value) && value == want / 3.0);
    }
}

static void fractions_round_trip(void **state) {
    check_fractions();
}

static void fractions_ignore_a_decimal_comma_locale(void **state) {
    if (!test_use_decimal_comma()) skip();
    assert_string_equal(test_format("%.1f", 1.5), "1,5");
    check_fractions();
}

static void utf8_round_trips_and_survives_damage(void **state) {
    const uint32_t characters[] = {'a', 0xE9, 0x732B, 0x1F408};
    uint32_t got;
    for (int i = 0; i < MX_COUNT_OF(characters); i++) {
        char bytes[4];
        MxText text = {bytes, (size_t)mx_utf8_encode(characters[i], bytes)};
        assert_int_equal(text.size, i + 1);
        assert_true(mx_text_next_codepoint(&text, &got) && got == characters[i] && text.size == 0);
    }
    const char *bad[] = {"\x80",     "\xC0\xAF",     "\xE7\x8C",         "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF",
                         "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xF0\x9F\x90", "\xE7\x8C!"};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        MxText text = mx_text(bad[i]);
        assert_false(mx_text_is_utf8(text));
        assert_true(mx_text_next_codepoint(&text, &got) && got == MX_REPLACEMENT_CHARACTER);
    }
}

static void check_decodes(MxBytes bytes, const char *want) {
    char *text = mx_text_decode(bytes, "t.txt");
    assert_ok(text);
    assert_string_equal(text, want);
    mx_free(text);
}

static void every_saved_encoding_reads_the_same(void **state) {
    check_decodes(mx_bytes("\xEF\xBB\xBF\xC3\xA9\xE2\x82\xAC", 8), "é€");
    check_decodes(mx_bytes("\xFF\xFE\xE9\x00\xAC\x20", 6), "é€");
    check_decodes(mx_bytes("\xFE\xFF\x00\xE9\xD8\x3D\xDC\x08", 8), "é\xF0\x9F\x90\x88");
    check_decodes(mx_bytes("\xE9\x80\x1A", 3), "é€");
    check_decodes((MxBytes){0}, "");
    assert_null(mx_text_decode(mx_bytes("a\0b", 3), "t.txt"));
    assert_error_contains("t.txt: not a text file");
    assert_null(mx_text_decode(mx_bytes("\xFF\xFE\x3D\xD8", 4), "t.txt"));
    assert_error_contains("truncated");
}

static void text_that_is_not_unicode_is_never_read_in_silence(void **state) {
    check_decodes(mx_bytes("\xFF\xFE\xE9\x00", 4), "é");
    check_decodes(mx_bytes("é", 2), "é");
    assert_string_equal(test_log(), "");
    check_decodes(mx_bytes("a\r\nb\rit\x92s", 9), "a\r\nb\rit’s");
    assert_contains(test_log(), "t.txt:3: not UTF-8, so all of it is read as Windows-1252");
    check_decodes(mx_bytes("\xEF\xBB\xBFé\n\x92", 7), "é\n\xEF\xBF\xBD");
    assert_contains(test_log(), "t.txt:2: not UTF-8, so the stray bytes");
}

static const char *lines_of(const char *file, MxLineComments comments) {
    const char *all = "";
    MxLineReader lines = mx_line_reader_open(mx_bytes(file, strlen(file)), "t.txt", 100, comments);
    for (MxText line; mx_line_reader_next(&lines, &line);)
        all = test_format("%s%d[%.*s]", all, lines.number, MX_TEXT_ARGS(line));
    assert_ok(mx_line_reader_close(&lines));
    return all;
}

static void a_line_reader_numbers_lines_and_leaves_out_comments(void **state) {
    const char *file = "\xEF\xBB\xBF a #1\r\n\r\n  # b\rc";
    assert_string_equal(lines_of(file, MX_LINE_COMMENTS_NONE), "1[ a #1]2[]3[  # b]4[c]");
    assert_string_equal(lines_of(file, MX_LINE_COMMENTS_WHOLE_LINE), "1[a #1]4[c]");
    assert_string_equal(lines_of(file, MX_LINE_COMMENTS_ANYWHERE), "1[a]4[c]");
}

static void a_line_reader_keeps_its_first_failure(void **state) {
    MxText line;
    MxLineReader lines = mx_line_reader(mx_text("\na\nb"), "t.txt", MX_LINE_COMMENTS_ANYWHERE);
    assert_true(mx_line_reader_next(&lines, &line));
    mx_line_reader_fail(&lines, "bad %s", "word");
    mx_line_reader_fail(&lines, "another");
    assert_false(mx_line_reader_next(&lines, &line) || mx_line_reader_close(&lines));
    assert_string_equal(mx_error(), "t.txt:2: bad word");
    lines = mx_line_reader_open(mx_bytes("abc", 3), "t.txt", 2, MX_LINE_COMMENTS_NONE);
    assert_false(mx_line_reader_next(&lines, &line) || mx_line_reader_close(&lines));
    assert_string_equal(mx_error(), "t.txt: larger than the limit of 2 bytes");
}

static void json_keeps_text_as_text(void **state) {
    const char *awkward = "\"}, \\ \n\x01 é";
    MxJsonWriter *writer = mx_json_writer_create();
    mx_json_write_string(writer, awkward, awkward);
    mx_json_write_string(writer, "damaged", "\xFF");
    mx_json_write_floats(writer, "v", (float[]){1.5f, NAN}, 2);
    mx_json_begin_array(writer, "list");
    mx_json_begin_object(writer, NULL);
    mx_json_write_int(writer, "n", INT64_MIN);
    mx_json_write_bool(writer, "b", true);
    mx_json_end(writer);
    mx_json_end(writer);
    const char *text = mx_json_writer_finish(writer);
    assert_contains(text, "\"v\": [1.5, null], \"list\": [{\"n\": -9223372036854775808, \"b\": true}]}\n");
    assert_string_equal(test_json_string(test_parse_json(text), awkward), awkward);
    mx_json_writer_destroy(writer);
}

static void json_misuse_is_reported_at_the_end(void **state) {
    MxJsonWriter *writer = mx_json_writer_create();
    mx_json_write_int(writer, NULL, 1);
    mx_json_begin_array(writer, "open");
    assert_null(mx_json_writer_finish(writer));
    assert_error_contains("needs a key");
    mx_json_writer_destroy(writer);
}

static void errors_are_one_line_and_can_gain_context(void **state) {
    assert_false(mx_error_set("bad\nname \xFF"));
    mx_error_set_at("town.tmx", 14, "tileset: %s", mx_error());
    assert_string_equal(mx_error(), "town.tmx:14: tileset: bad name \xEF\xBF\xBD");
    mx_error_set("%05000d", 1);
    assert_in_range(strlen(mx_error()), 2000, 2047);
}

static void misuse_is_logged_once(void **state) {
    for (int i = 0; i < 3; i++) mx_error_misuse("broken %d times", i);
    assert_string_equal(mx_error(), "broken 2 times");
    for (int i = 0; i < 4; i++) mx_error_misuse("%s is %g", i % 2 ? "width" : "mass", -1e9 * i);
    assert_string_equal(test_log(), "broken 0 times\nmass is -0\nwidth is -1e+09\n");
}

static void text_changes_its_case(void **state) {
    const char *const cases[][6] = {
        {"max speed", "max speed", "MAX SPEED", "max_speed", "maxSpeed", "MaxSpeed"},
        {"_XMLFile--2d", "_xmlfile--2d", "_XMLFILE--2D", "xml_file_2d", "xmlFile2d", "XmlFile2d"},
        {"großŁódź×ÿ", "großłódź×ÿ", "GROSSŁÓDŹ×Ÿ", "groß_łódź×ÿ", "großŁódź×ÿ", "GroßŁódź×ÿ"},
        {"ΣΟΦΌΣ ёж猫", "σοφός ёж猫", "ΣΟΦΌΣ ЁЖ猫", "σοφός_ёж猫", "σοφόςЁж猫", "ΣοφόςЁж猫"},
        {"", "", "", "", "", ""},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        for (int kind = MX_LETTER_CASE_LOWER; kind <= MX_LETTER_CASE_PASCAL; kind++) {
            char *text = mx_text_convert_case(mx_text(cases[i][0]), (MxLetterCase)kind);
            assert_string_equal(text, cases[i][1 + kind]);
            mx_free(text);
        }
    }
}

TEST_MAIN(cmocka_unit_test(a_prefix_must_lie_within_the_view), cmocka_unit_test(only_hexadecimal_digits_have_a_value),
          cmocka_unit_test(fnv_gives_the_published_hashes), cmocka_unit_test(text_changes_its_case),
          cmocka_unit_test(lines_end_in_any_convention), cmocka_unit_test(words_are_split_by_any_space),
          cmocka_unit_test(integers_are_whole_and_in_range), cmocka_unit_test(fractions_round_trip),
          cmocka_unit_test(fractions_ignore_a_decimal_comma_locale),
          cmocka_unit_test(utf8_round_trips_and_survives_damage), cmocka_unit_test(every_saved_encoding_reads_the_same),
          cmocka_unit_test(text_that_is_not_unicode_is_never_read_in_silence),
          cmocka_unit_test(a_line_reader_numbers_lines_and_leaves_out_comments),
          cmocka_unit_test(a_line_reader_keeps_its_first_failure), cmocka_unit_test(json_keeps_text_as_text),
          cmocka_unit_test(json_misuse_is_reported_at_the_end),
          cmocka_unit_test(errors_are_one_line_and_can_gain_context), cmocka_unit_test(misuse_is_logged_once))
