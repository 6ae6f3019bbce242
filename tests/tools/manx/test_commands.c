#include <manx/graphics/image_encoder.h>

#include "content/builder.h"
#include "content/system_fonts.h"

static Builder file;

static const char *write_built(const char *name) {
    return test_write_bytes(name, file.data, end_xnb(&file).size);
}

static json_t *inspect(const char *path) {
    TestRun run = TEST_RUN("manx", "inspect", path);
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    return test_parse_json(run.output);
}

static TestPicture rendered(TestRun run) {
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    return test_read_png(test_temp_path("out.png"));
}

static void check_failure(TestRun run, int status, const char *cause) {
    assert_int_equal(run.status, status);
    assert_string_equal(run.output, "");
    assert_contains(run.errors, cause);
    assert_string_equal(strchr(run.errors, '\n'), "\n");
}

static void wrong_usage_is_status_2(void **state) {
    TestRun help = TEST_RUN("manx", "render", "--help");
    assert_int_equal(help.status, 0);
    assert_contains(help.output, "--level N");
    assert_ok(mx_png_save(test_temp_path("a.png"), "RGBA", 1, 1));
    check_failure(TEST_RUN("manx"), 2, "no command");
    check_failure(TEST_RUN("manx", "look", "a.png"), 2, "unknown command \"look\"");
    check_failure(TEST_RUN("manx", "inspect", "a.png", "b.png"), 2, "one file");
    check_failure(TEST_RUN("manx", "render", "a.png"), 2, "the PNG to write");
    check_failure(TEST_RUN("manx", "render", "a.png", "./a.png"), 2, "overwrite its input");
    check_failure(TEST_RUN("manx", "inspect", "a.png", "--fast"), 2, "unknown option --fast");
    check_failure(TEST_RUN("manx", "render", "a.png", "out.png", "--level"), 2, "needs a value");
    check_failure(TEST_RUN("manx", "render", "a.png", "out.png", "--level=1"), 2, "from 0 to 0");
    check_failure(TEST_RUN("manx", "render", "a.png", "out.png", "--text", "hi"), 2, "--text does not apply to a.png");
}

static void a_bad_file_is_one_line_and_status_1(void **state) {
    check_failure(TEST_RUN("manx", "inspect", "absent.png"), 1, "absent.png: ");
    check_failure(TEST_RUN("manx", "inspect", test_write_text("empty.png", "")), 1, "empty.png: the file is empty");
    check_failure(TEST_RUN("manx", "inspect", test_write_text("a.doc", "words")), 1, "a.doc: not a kind of file");
    check_failure(TEST_RUN("manx", "inspect", test_write_text("b.png", "words")), 1, "b.png: not a PNG");
    check_failure(TEST_RUN("manx", "render", test_write_text("c.xnb", "XNBw\5"), "none.png"), 1, "c.xnb: byte 5");
    assert_false(mx_file_exists(test_temp_path("none.png"), NULL));
    assert_ok(mx_png_save(test_temp_path("a.png"), "RGBA", 1, 1));
    check_failure(TEST_RUN("manx", "render", "a.png", "no/such/folder.png"), 1, "no/such/folder.png");
}

#ifdef _WIN32
#define AWKWARD_NAME "-é Кот 'x'.jpg" // no name there has a double quote
#else
#define AWKWARD_NAME "-é \"x\".jpg"
#endif

static void an_image_is_known_by_its_contents_and_drawn_as_it_is(void **state) {
    const uint8_t pixels[] = {10, 20, 30, 255, 255, 0, 255, 51};
    assert_ok(mx_png_save(test_temp_path(AWKWARD_NAME), pixels, 1, 2));
    json_t *json = inspect(test_temp_path(AWKWARD_NAME));
    assert_string_equal(test_json_string(json, "kind"), "texture");
    assert_near(test_json_number(json, "height"), 2, 0);
    TestPicture picture = rendered(TEST_RUN("manx", "render", "--", AWKWARD_NAME, "out.png"));
    assert_int_equal(test_count_differences(picture, (TestPicture){1, 2, pixels}, 0), 0);
}

static void a_cube_is_drawn_as_a_cross(void **state) {
    BEGIN_XNB(&file, 0, XNA "TextureCubeReader");
    PUT32(&file, 0, 2, 2);
    for (int face = 0; face < 6; face++) PUT32(&file, 16, -1, -1, -1, -1, 4, 0xFF000000 + face);
    const char *path = write_built("sky.xnb");
    assert_string_equal(test_json_string(inspect(path), "kind"), "texture_cube");
    TestPicture picture = rendered(TEST_RUN("manx", "render", path, "out.png", "--level", "1"));
    assert_int_equal(picture.width, 4);
    assert_int_equal(test_pixel(picture, 0, 0), 0);
    assert_int_equal(test_pixel(picture, 1, 0), 0x020000FF);
    assert_int_equal(test_pixel(picture, 3, 1), 0x050000FF);
}

static void plain_xnb_data_is_printed(void **state) {
    BEGIN_XNB(&file, 0, XNA "DictionaryReader`2[[System.String],[System.Object]]", XNA "StringReader",
              XNA "Vector2Reader", XNA "ColorReader", XNA "Int16Reader");
    PUT32(&file, 3);
    PUT8(&file, 2), put_string(&file, "a\"b"), PUT8(&file, 3), PUT_FLOATS(&file, 0.5f, -2);
    PUT8(&file, 2), put_string(&file, "tint"), PUT8(&file, 4, 1, 2, 3, 255);
    PUT8(&file, 2), put_string(&file, "n"), PUT8(&file, 5), PUT16(&file, -7);
    const char *path = write_built("data.xnb");
    json_t *expected = test_parse_json("[[\"a\\\"b\", [0.5, -2]], [\"tint\", [1, 2, 3, 255]], [\"n\", -7]]");
    assert_true(json_equal(json_object_get(inspect(path), "value"), expected));
    check_failure(TEST_RUN("manx", "render", path, "out.png"), 1, "no picture");
}

static void an_xnb_font_is_inspected_and_sampled(void **state) {
    build_xnb_font(&file);
    const char *path = write_built("font.xnb");
    json_t *json = inspect(path);
    assert_string_equal(test_json_string(json, "kind"), "font");
    assert_near(test_json_number(json, "glyphs"), 2, 0);
    assert_near(test_json_number(json, "line_spacing"), 5, 0);
    TestPicture picture = rendered(TEST_RUN("manx", "render", path, "out.png", "--text", "AéA"));
    assert_int_equal(test_count_pixels(picture, 0xFFFFFFFF, 0), 8);
    assert_int_equal(test_count_pixels(picture, 0xFF0000FF, 0), 4);
}

static void a_true_type_font_is_inspected_and_sampled(void **state) {
    json_t *json = inspect(LATIN_FONT);
    assert_string_equal(test_json_string(json, "family"), "DejaVu Sans");
    assert_true(test_json_number(json, "glyphs") > 5000);
    TestPicture small = rendered(TEST_RUN("manx", "render", LATIN_FONT, "out.png", "--pixel-size", "16"));
    TestPicture large = rendered(TEST_RUN("manx", "render", LATIN_FONT, "out.png", "--pixel-size", "48"));
    assert_true(test_count_pixels(large, 0xFFFFFFFF, 99) > 4 * test_count_pixels(small, 0xFFFFFFFF, 99));
}

TEST_MAIN(cmocka_unit_test(wrong_usage_is_status_2), cmocka_unit_test(a_bad_file_is_one_line_and_status_1),
          cmocka_unit_test(an_image_is_known_by_its_contents_and_drawn_as_it_is),
          cmocka_unit_test(a_cube_is_drawn_as_a_cross), cmocka_unit_test(plain_xnb_data_is_printed),
          cmocka_unit_test(an_xnb_font_is_inspected_and_sampled),
          cmocka_unit_test(a_true_type_font_is_inspected_and_sampled))
