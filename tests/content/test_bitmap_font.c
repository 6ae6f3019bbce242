// Fonts with a fixed atlas, and the stand-ins for families that are not installed.
#include <manx/content.h>
#include <manx/graphics/draw_string.h>

#include "content/builder.h"
#include "content/screen.h"
#include "content/system_fonts.h"

static Builder file;

// m is magenta, # white, . black, r half-transparent red, and a space transparent.
static void write_picture(const char *name, int width, const char *picture) {
    MxColor pixels[128] = {0};
    int count = (int)strlen(picture);
    for (int i = 0; i < count; i++) {
        if (picture[i] == 'm') pixels[i] = MX_COLOR_MAGENTA;
        if (picture[i] == '#') pixels[i] = MX_COLOR_WHITE;
        if (picture[i] == '.') pixels[i] = MX_COLOR_BLACK;
        if (picture[i] == 'r') pixels[i] = (MxColor){255, 0, 0, 128};
    }
    write_png(name, pixels, width, count / width);
}

static TestPicture draw(MxSpriteFont font, const char *text) {
    assert_ok(mx_sprite_font_is_valid(font));
    mx_device_clear(device, MX_COLOR_BLUE);
    assert_ok(mx_sprite_batch_begin(batch, NULL));
    mx_sprite_batch_draw_string(batch, font, text, MX_VEC2_ZERO, MX_COLOR_WHITE);
    return end_sprites();
}

static void cells_between_magenta_are_characters_in_reading_order(void **state) {
    write_picture("cells.png", 8,
                  "mmmmmmmm"
                  "m  m   m"
                  "m  m r m"
                  "m  m # m"
                  "mmmmmmmm"
                  "m####mmm");
    MxSpriteFont font = mx_content_load_sprite_font(content, "cells");
    TestPicture picture = draw(font, " !\"");
    assert_int_equal(mx_sprite_font_character_count(font), 3);
    assert_int_equal(mx_sprite_font_line_spacing(font), 2);
    assert_true(mx_vec2_equals(mx_sprite_font_measure_string(font, " !\""), mx_vec2(9, 3)));
    assert_int_equal(test_pixel(picture, 3, 1), 0x80007FFF);
    assert_int_equal(test_pixel(picture, 3, 2), 0xFFFFFFFF);
    assert_int_equal(test_pixel(picture, 8, 0), 0xFFFFFFFF);
    assert_int_equal(test_count_pixels(picture, 0x0000FFFF, 0), WIDTH * HEIGHT - 6);

    font = mx_content_load_font_with(content, "cells", &(MxFontOptions){.first_character = 'A', .spacing = 1});
    assert_near(mx_sprite_font_measure_string(font, "AC").x, 7, 0);
}

static void an_opaque_sheet_is_white_on_transparent(void **state) {
    write_picture("opaque.png", 4, "mmmmm#.mmmmm");
    TestPicture picture = draw(mx_content_load_sprite_font(content, "opaque"), " ");
    assert_true(test_pixel(picture, 0, 0) == 0xFFFFFFFF && test_pixel(picture, 1, 0) == 0x0000FFFF);
    write_picture("plain.png", 2, "#..#");
    assert_false(mx_sprite_font_is_valid(mx_content_load_sprite_font(content, "plain")));
    assert_error_contains("plain.png: not a bitmap font");
}

static void the_three_forms_of_a_bmfont_draw_alike(void **state) {
    write_png("page.tga",
              (MxColor[]){MX_COLOR_WHITE, MX_COLOR_BLACK, MX_COLOR_WHITE, MX_COLOR_WHITE, MX_COLOR_BLACK,
                          MX_COLOR_WHITE, MX_COLOR_BLACK, MX_COLOR_BLACK},
              4, 2);
    const char *const forms[] = {"text", "xml", "binary"};
    for (int i = 0; i < MX_COUNT_OF(forms); i++) {
        MxBytes bytes;
        assert_ok(
            mx_file_read(test_source_path(test_format("fuzz/inputs/bmfont/good-%s", forms[i])), SIZE_MAX, &bytes));
        write_asset(test_format("%s.fnt", forms[i]), bytes);
        mx_bytes_free(&bytes);
        MxSpriteFont font = mx_content_load_sprite_font(content, forms[i]);
        TestPicture picture = draw(font, "\"AA\nA");
        const int lit[][2] = {{0, 0}, {1, 0}, {5, 2}, {6, 3}, {7, 2}, {8, 3}, {1, 8}, {2, 9}};
        for (int k = 0; k < MX_COUNT_OF(lit); k++)
            assert_int_equal(test_pixel(picture, lit[k][0], lit[k][1]), 0xFFFFFFFF);
        assert_int_equal(test_count_pixels(picture, 0x0000FFFF, 0), WIDTH * HEIGHT - MX_COUNT_OF(lit));
        assert_near(mx_sprite_font_measure_string(font, "Z").x, 5, 0);
        font = mx_content_load_font_with(content, forms[i], &(MxFontOptions){.style = MX_FONT_STYLE_NO_KERNING});
        assert_near(mx_sprite_font_measure_string(font, "AA").x, 8, 0);
    }
}

static MxSpriteFont load_bmfont(const char *text) {
    mx_content_unload(content);
    test_write_text("assets/own.fnt", text);
    return mx_content_load_sprite_font(content, "own");
}

#define CHAR "x=0 y=0 width=1 height=1 xadvance=1"

static void pages_and_packed_channels_share_one_atlas(void **state) {
    write_png("p0.png", &(MxColor){255, 0, 128, 0}, 1, 1);
    write_png("p1.png", &(MxColor){0, 255, 0, 255}, 1, 1);
    const char *rest = "page id=0 file=p0.png\npage id=1 file=\"p1.png\"\nchar id=65 " CHAR " chnl=4\nchar id=66 " CHAR
                       " chnl=2\nchar id=67 " CHAR " chnl=1\nchar id=68 " CHAR " page=1 chnl=15";
    TestPicture picture = draw(load_bmfont(test_format("common lineHeight=1 packed=1\n%s", rest)), "ABCD");
    const uint32_t expected[] = {0xFFFFFFFF, 0x0000FFFF, 0x8080FFFF, 0x00FF00FF};
    for (int x = 0; x < 4; x++) assert_int_equal(test_pixel(picture, x, 0), expected[x]);
    picture = draw(load_bmfont(test_format("info outline=1\ncommon lineHeight=1 packed=1 alphaChnl=2\n%s", rest)), "C");
    assert_int_equal(test_pixel(picture, 0, 0), 0x010101FF);
}

static void refuse(const char *text, const char *cause) {
    assert_false(mx_sprite_font_is_valid(load_bmfont(text)));
    assert_error_contains(cause);
}

static void a_bad_bmfont_gives_its_line_and_cause(void **state) {
    write_png("p0.png", &MX_COLOR_WHITE, 1, 1);
    refuse("words", "own.fnt: not a BMFont file");
    refuse("common lineHeight=tall", "own.fnt:1: lineHeight must be a number");
    refuse("common lineHeight=1\nchar id=65 x=0", "own.fnt:2: char has no y");
    refuse("common lineHeight=1\nchar id=65 " CHAR, "own.fnt:2: character 65 is on page 0, which is not listed");
    refuse("common lineHeight=1\npage id=256 file=a", "own.fnt:2: a page's number must be from 0 to 255");
    refuse("common lineHeight=1\npage id=0 file=gone.png\nchar id=65 " CHAR, "\"gone.png\" not found");
    refuse("common lineHeight=1\npage id=0 file=p0.png\nchar id=65 x=1 " CHAR,
           "own.fnt:3: character 65 is outside p0.png");
    refuse("BMF\2", "binary version 2 is not supported");
}

// XNA 3 numbered its formats differently, stored blue first, and did not premultiply.
static void an_xnb_of_version_3_is_read(void **state) {
    BEGIN_XNB(&file, 0, XNA "Texture2DReader");
    PUT32(&file, 1, 1, 1, 1, 4), PUT8(&file, 0, 0, 255, 128);
    file.data[XNB_VERSION_OFFSET] = 3;
    write_asset("old.xnb", end_xnb(&file));
    MxColor pixel;
    assert_ok(mx_texture_get_data(mx_content_load_texture(content, "old"), &pixel, sizeof pixel));
    assert_true(mx_color_equals(pixel, (MxColor){128, 0, 0, 128}));

    build_xnb_font(&file);
    file.data[XNB_VERSION_OFFSET] = 3;
    static const uint8_t texture[] = {2, 0, 0, 0, 0, 4, 0, 0, 0};
    size_t at = 0;
    while (memcmp(file.data + at, texture, sizeof texture) != 0) at++;
    set32(&file, at + 1, 1);
    write_asset("old-font.xnb", built(&file));
    assert_int_equal(test_count_pixels(draw(mx_content_load_sprite_font(content, "old-font"), "A"), 0xFFFFFFFF, 0), 4);
}

static MxTypeface *load_family(const char *name) {
    const char *path = test_format("%s.spritefont", name);
    test_write_text(
        test_format("assets/%s", path),
        test_format("<XnaContent><Asset><FontName>%s</FontName><Size>30</Size></Asset></XnaContent>", name));
    MxTypeface *typeface = mx_content_load(content, &MX_ASSET_TYPEFACE, path, NULL).pointer;
    assert_ok(typeface);
    return typeface;
}

static int advance(MxTypeface *typeface, uint32_t character) {
    MxGlyphBitmap glyph;
    assert_ok(mx_typeface_render(typeface, character, &glyph));
    return glyph.advance;
}

static void a_missing_family_keeps_its_pitch_and_weight(void **state) {
    (void)LATIN_FONT;
    assert_string_equal(mx_typeface_info(load_family("DejaVu Sans Bold")).style, "Bold");
    assert_string_equal(test_log(), "");
    MxTypeface *fixed = load_family("Absent UI Mono"), *proportional = load_family("Monotype Absent");
    assert_int_equal(advance(fixed, 'i'), advance(fixed, 'W'));
    assert_true(advance(proportional, 'i') < advance(proportional, 'W'));
    assert_contains(mx_typeface_info(load_family("Absent ExtraBold")).style, "Bold");
    assert_contains(test_log(), "\"Absent UI Mono\" is not installed");
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(cells_between_magenta_are_characters_in_reading_order),
               cmocka_unit_test(an_opaque_sheet_is_white_on_transparent),
               cmocka_unit_test(the_three_forms_of_a_bmfont_draw_alike),
               cmocka_unit_test(pages_and_packed_channels_share_one_atlas),
               cmocka_unit_test(a_bad_bmfont_gives_its_line_and_cause), cmocka_unit_test(an_xnb_of_version_3_is_read),
               cmocka_unit_test(a_missing_family_keeps_its_pitch_and_weight))
