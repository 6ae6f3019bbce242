#include "content/font/font_description.h"
#include "content/font/pair_kerning.h"

#include "builder.h"
#include "damage.h"
#include "system_fonts.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <math.h>

static MxTypeface *open_font(const char *path, MxFontOptions options) {
    MxBytes file;
    assert_ok(mx_file_read(path, SIZE_MAX, &file));
    MxTypeface *typeface = mx_typeface_create(file, path, &options);
    mx_bytes_free(&file);
    return typeface;
}

typedef struct Shape {
    MxGlyphBitmap glyph;
    int ink, greys;
} Shape;

static Shape shape_of(uint32_t character, MxFontOptions options) {
    MxTypeface *typeface = open_font(LATIN_FONT, options);
    Shape shape = {0};
    assert_ok(mx_typeface_render(typeface, character, &shape.glyph));
    for (int i = 0; i < shape.glyph.width * shape.glyph.height; i++) {
        shape.ink += shape.glyph.coverage[i];
        shape.greys += shape.glyph.coverage[i] % 255 != 0;
    }
    mx_typeface_destroy(typeface);
    return shape;
}

// DejaVu Sans has 2048 units to the em, an ascent of 1901 and a descent of 483; its H is 1493 high and advances 1540.
static void glyphs_have_the_fonts_own_measurements(void **state) {
    MxTypeface *typeface = open_font(LATIN_FONT, (MxFontOptions){.pixel_size = 100});
    assert_int_equal(mx_typeface_info(typeface).line_spacing, 116);
    assert_int_equal(mx_typeface_info(typeface).ascent, 93);
    assert_false(mx_typeface_has_character(typeface, 0x65E5));
    assert_false(mx_typeface_render(typeface, 0x65E5, &(MxGlyphBitmap){0}));
    assert_error_contains("no glyph for U+65E5");
    mx_typeface_destroy(typeface);

    MxGlyphBitmap h = shape_of('H', (MxFontOptions){.pixel_size = 100}).glyph;
    assert_int_equal(h.advance, 75);
    assert_near(h.height, 73, 1);
    assert_int_equal(h.y + h.height, 93);
    assert_int_equal(shape_of(' ', (MxFontOptions){0}).ink, 0);
    assert_null(open_font(LATIN_FONT, (MxFontOptions){.pixel_size = NAN}));
    assert_null(open_font(LATIN_FONT, (MxFontOptions){.face_index = 3}));
}

static void styles_change_the_glyphs(void **state) {
    Shape plain = shape_of('l', (MxFontOptions){0});
    assert_true(plain.greys > 0);
    assert_true(shape_of('l', (MxFontOptions){.style = MX_FONT_STYLE_BOLD}).ink > plain.ink * 5 / 4);
    assert_true(shape_of('l', (MxFontOptions){.style = MX_FONT_STYLE_ITALIC}).glyph.width > plain.glyph.width + 2);
    Shape crisp = shape_of('l', (MxFontOptions){.style = MX_FONT_STYLE_NO_ANTIALIASING});
    assert_int_equal(crisp.greys, 0);
    assert_near(crisp.ink, plain.ink, plain.ink / 4.0);
}

// This font has the same pairs in both tables, and FreeType reads the old one.
static void gpos_kerning_agrees_with_the_kern_table(void **state) {
    MxTypeface *typeface = open_font(LATIN_FONT, (MxFontOptions){.pixel_size = 1024});
    FT_Library library;
    FT_Face face;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(FT_New_Face(library, LATIN_FONT, 0, &face), 0);
    for (uint32_t first = '!'; first <= '~'; first++) {
        for (uint32_t second = '!'; second <= '~'; second++) {
            FT_Vector units;
            FT_Get_Kerning(face, FT_Get_Char_Index(face, first), FT_Get_Char_Index(face, second), FT_KERNING_UNSCALED,
                           &units);
            assert_near(mx_typeface_kerning(typeface, first, second), units.x / 2.0, 0.5);
        }
    }
    assert_true(mx_typeface_kerning(typeface, 'A', 'V') < -50);
    FT_Done_FreeType(library);
    mx_typeface_destroy(typeface);
}

static bool attempt_kerning(MxBytes table) {
    MxiPairKerning kerning = mxi_pair_kerning(table);
    return mxi_pair_kerning_find(&kerning, 5, 9) == -40 || mx_error_set("damaged");
}

static void gpos_pairs_are_found_behind_an_extension(void **state) {
    static Builder table;
    // The header, a feature, a lookup, its extension, a list of pairs with a placement and an advance, and its
    // coverage.
    PUT16(&table, 1, 0, 0, 10, 24, /**/ 1, 0x6B65, 0x726E, 8, 0, 1, 0, /**/ 1, 4, 9, 0, 1, 8, /**/ 1, 2, 0, 8);
    PUT16(&table, 1, 28, 5, 0, 2, 0, 14, /**/ 2, 7, 1, 25, 9, 1, -40, /**/ 2, 1, 5, 5, 1);
    for (size_t i = 0; i < table.size; i += 2) {
        uint8_t low = table.data[i];
        table.data[i] = table.data[i + 1];
        table.data[i + 1] = low;
    }
    MxiPairKerning kerning = mxi_pair_kerning(built(&table));
    assert_int_equal(mxi_pair_kerning_find(&kerning, 5, 7), 25);
    assert_int_equal(mxi_pair_kerning_find(&kerning, 5, 9), -40);
    assert_int_equal(mxi_pair_kerning_find(&kerning, 5, 8), 0);
    assert_int_equal(mxi_pair_kerning_find(&kerning, 6, 9), 0);
    check_damage(attempt_kerning, built(&table), 500);
}

static bool attempt_font(MxBytes file) {
    MxTypeface *typeface = mx_typeface_create(file, "damaged", NULL);
    bool ok = typeface && mx_typeface_render(typeface, 'A', &(MxGlyphBitmap){0});
    if (typeface) mx_typeface_kerning(typeface, 'A', 'V');
    mx_typeface_destroy(typeface);
    return ok;
}

static void a_damaged_font_gives_an_error_or_a_result(void **state) {
    MxBytes file;
    assert_ok(mx_file_read(LATIN_FONT, SIZE_MAX, &file));
    check_damage(attempt_font, file, 40);
    check_failed_allocations(attempt_font, file);
    mx_bytes_free(&file);
}

static MxiFontDescription description;

static bool attempt_description(MxBytes file) {
    return mxi_font_description_parse(file, "damaged", &description);
}

static bool describe(const char *fields) {
    const char *xml =
        test_format("\xEF\xBB\xBF\r\n<?xml version=\"1.0\" encoding=\"utf-16\"?>\r\n<!-- a comment -->\r\n"
                    "<XnaContent xmlns:Graphics=\"Microsoft.Xna.Framework.Content.Pipeline.Graphics\">\r\n"
                    "<Asset Type=\"Graphics:FontDescription\">%s</Asset></XnaContent>",
                    fields);
    check_damage(attempt_description, mx_bytes(xml, strlen(xml)), 50);
    return mxi_font_description_parse(mx_bytes(xml, strlen(xml)), "a.spritefont", &description);
}

static void a_description_is_read_however_it_was_saved(void **state) {
    test_use_decimal_comma();
    assert_ok(describe(
        "<FontName> Señor &amp; Co </FontName><Size>10.5</Size><Spacing>-1.5</Spacing>"
        "<UseKerning>True</UseKerning><Style>Bold, Italic</Style><DefaultCharacter>&#xBF;</DefaultCharacter>"
        "<CharacterRegions><CharacterRegion><Start>&#32;</Start><End>~</End></CharacterRegion></CharacterRegions>"));
    assert_string_equal(description.font_name, "Señor & Co");
    assert_near(description.options.pixel_size, 14, 1e-5);
    assert_near(description.options.spacing, -1.5, 0);
    assert_int_equal(description.options.style, MX_FONT_STYLE_BOLD | MX_FONT_STYLE_ITALIC);
    assert_int_equal(description.options.default_character, 0xBF);
    assert_ok(describe(
        "<FontName>A</FontName><Size>9</Size><UseKerning>false</UseKerning><DefaultCharacter> </DefaultCharacter>"));
    assert_int_equal(description.options.style, MX_FONT_STYLE_NO_KERNING);
    assert_int_equal(description.options.default_character, ' ');
}

static void a_bad_description_names_the_line_and_cause(void **state) {
    const char *const cases[][2] = {
        {"\n<Size>10,5</Size>", "a.spritefont:6: <Size> must be a number"},
        {"<Size>9000</Size>", "a.spritefont:5: <Size> is out of range"},
        {"<Style>Heavy</Style>", "<Style> must be"},
        {"<Size>9</Font>", "a.spritefont:5: bad XML: mismatched tag"},
        {"<Size>9</Size>", "no <FontName>"},
        {"<FontName>A</FontName>", "no <Size>"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_false(describe(cases[i][0]));
        assert_error_contains(cases[i][1]);
    }
    const char *entities = "<!DOCTYPE a [<!ENTITY b \"c\">]><XnaContent>&b;</XnaContent>";
    assert_false(attempt_description(mx_bytes(entities, strlen(entities))));
    assert_error_contains("DOCTYPE");
}

TEST_MAIN(cmocka_unit_test(glyphs_have_the_fonts_own_measurements), cmocka_unit_test(styles_change_the_glyphs),
          cmocka_unit_test(gpos_kerning_agrees_with_the_kern_table),
          cmocka_unit_test(gpos_pairs_are_found_behind_an_extension),
          cmocka_unit_test(a_damaged_font_gives_an_error_or_a_result),
          cmocka_unit_test(a_description_is_read_however_it_was_saved),
          cmocka_unit_test(a_bad_description_names_the_line_and_cause))
