// SpriteFont in XNB files.
#include <manx/content/font_data.h>

#include "content/font/bitmap_font.h"
#include "content/xnb/xnb.h"

#include <math.h>

static bool is_distance(float value) {
    return fabsf(value) <= MXI_MAX_GLYPH_DISTANCE;
}

static bool is_sound(const MxSpriteFontData *font, int glyph) {
    MxRect bounds = font->bounds[glyph], cropping = font->cropping[glyph];
    MxVec3 kerning = font->kerning[glyph];
    bool is_in_atlas = bounds.x >= 0 && bounds.y >= 0 && bounds.width >= 0 && bounds.height >= 0 &&
                       bounds.width <= font->atlas->width - bounds.x && bounds.height <= font->atlas->height - bounds.y;
    return is_in_atlas && is_distance((float)cropping.x) && is_distance((float)cropping.y) &&
           is_distance((float)cropping.width) && is_distance((float)cropping.height) && is_distance(kerning.x) &&
           is_distance(kerning.y) && is_distance(kerning.z);
}

static const void *read_glyph_list(MxXnbReader *reader, const MxXnbTypeReader *type, int glyph_count) {
    int count;
    const void *items = mx_xnb_read_list_of(reader, type, &count);
    if (count != glyph_count) {
        mx_byte_reader_fail(&reader->bytes, "a font with %d glyphs has a list of %d", glyph_count, count);
    }
    return items;
}

static void read_font(MxXnbReader *reader, void *value) {
    MxSpriteFontData *font = value;
    font->atlas = mx_xnb_read_object_of(reader, &MX_XNB_TEXTURE_2D);
    font->bounds = mx_xnb_read_list_of(reader, &MX_XNB_RECT, &font->glyph_count);
    font->cropping = read_glyph_list(reader, &MX_XNB_RECT, font->glyph_count);
    font->characters = read_glyph_list(reader, &MX_XNB_CHAR, font->glyph_count);
    font->line_spacing = mx_byte_reader_i32(&reader->bytes);
    font->spacing = mx_byte_reader_f32(&reader->bytes);
    font->kerning = read_glyph_list(reader, &MX_XNB_VEC3, font->glyph_count);
    font->has_default_character = mx_xnb_read_bool(reader);
    if (font->has_default_character) font->default_character = mx_xnb_read_char(reader);

    if (!is_distance((float)font->line_spacing) || !is_distance(font->spacing)) {
        mx_byte_reader_fail(&reader->bytes, "the font's spacing is out of range");
    }
    for (int i = 0; i < font->glyph_count && !mx_xnb_failed(reader); i++) {
        if (is_sound(font, i)) continue;
        mx_byte_reader_fail(&reader->bytes, "the glyph for U+%04X is outside the atlas, or its spacing is out of range",
                            font->characters[i]);
    }
}

const MxXnbTypeReader MX_XNB_SPRITE_FONT = {MXI_XNA_CONTENT "SpriteFontReader",
                                            "Microsoft.Xna.Framework.Graphics.SpriteFont", false,
                                            sizeof(MxSpriteFontData), read_font};
