#include "face.h"

#include <manx/core.h>

#include FT_ADVANCES_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <math.h>
#include <string.h>

enum {
    SYMBOL_PAGE = 0xF000 // where a symbol font keeps its 256 characters
};

static bool open_glyphs(Face *face, MxBytes file) {
    if (!face->library && FT_Init_FreeType(&face->library)) return false;
    if (face->glyphs) FT_Done_Face(face->glyphs);
    face->glyphs = NULL;
    if (FT_New_Memory_Face(face->library, file.data, (FT_Long)file.size, face->options.face_index, &face->glyphs))
        return false;
    if (!face->glyphs->charmap && face->glyphs->num_charmaps > 0)
        FT_Set_Charmap(face->glyphs, face->glyphs->charmaps[0]);
    return face->glyphs->charmap != NULL;
}

static void warn_of_unread_colors(const Face *face) {
    FT_Byte version[2] = {0};
    FT_ULong size = sizeof version, svg_size = 0;
    bool has_layers = FT_Load_Sfnt_Table(face->glyphs, FT_MAKE_TAG('C', 'O', 'L', 'R'), 0, version, &size) == 0;
    bool has_svg = FT_Load_Sfnt_Table(face->glyphs, FT_MAKE_TAG('S', 'V', 'G', ' '), 0, NULL, &svg_size) == 0;
    if (has_layers ? version[1] > 0 : has_svg) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: its %s pictures are not drawn; use a font with COLR version 0 or bitmaps",
               face->name, has_layers ? "COLR version 1" : "SVG");
    }
}

bool mxi_face_open_typeface(Face *face, MxTypeface *typeface, const char *name) {
    face->typeface = typeface;
    face->name = typeface ? mx_string_copy(name) : NULL;
    if (!face->name) return false;
    face->options = mx_typeface_options(typeface);
    face->line_spacing = mx_typeface_info(typeface).line_spacing;
    face->ascent = mx_typeface_info(typeface).ascent;
    if (!open_glyphs(face, mx_typeface_file(typeface))) return mx_error_set_at(name, 0, "out of memory");
    if (face->glyphs->style_flags & FT_STYLE_FLAG_BOLD) face->options.style &= ~(unsigned)MX_FONT_STYLE_BOLD;
    if (face->glyphs->style_flags & FT_STYLE_FLAG_ITALIC) face->options.style &= ~(unsigned)MX_FONT_STYLE_ITALIC;
    warn_of_unread_colors(face);
    return true;
}

static float to_pixels(const Face *face, FT_Long font_units) {
    const TT_Header *header = FT_Get_Sfnt_Table(face->glyphs, FT_SFNT_HEAD);
    return header && header->Units_Per_EM > 0 ? (float)font_units * face->options.pixel_size / header->Units_Per_EM : 0;
}

static bool has_only_color_bitmaps(Face *face, MxBytes file) {
    return face->options.pixel_size >= 1 && face->options.pixel_size <= MX_FONT_MAX_PIXEL_SIZE &&
           face->options.face_index >= 0 && mx_typeface_is_recognized(file) && open_glyphs(face, file) &&
           !FT_IS_SCALABLE(face->glyphs) && FT_HAS_COLOR(face->glyphs) && FT_HAS_FIXED_SIZES(face->glyphs);
}

bool mxi_face_open(Face *face, MxBytes file, const char *name, const MxFontOptions *options) {
    face->options = options ? *options : (MxFontOptions){0};
    if (face->options.pixel_size == 0) face->options.pixel_size = MX_FONT_DEFAULT_PIXEL_SIZE;
    if (!has_only_color_bitmaps(face, file))
        return mxi_face_open_typeface(face, mx_typeface_create(file, name, options), name);
    uint8_t *copy = mx_alloc(file.size, 1);
    if (!copy) return false;
    face->own_file = mx_bytes(memcpy(copy, file.data, file.size), file.size);
    face->options.style &= MX_FONT_STYLE_NO_KERNING;
    const TT_HoriHeader *line =
        open_glyphs(face, face->own_file) ? FT_Get_Sfnt_Table(face->glyphs, FT_SFNT_HHEA) : NULL;
    if (!line) return mx_error_set_at(name, 0, "damaged font");
    face->ascent = (int)lroundf(to_pixels(face, line->Ascender));
    face->line_spacing = (int)lroundf(fmaxf(to_pixels(face, line->Ascender - line->Descender + line->Line_Gap), 1));
    face->name = mx_string_copy(name);
    return face->name != NULL;
}

void mxi_face_close(Face *face) {
    if (face->library) FT_Done_FreeType(face->library);
    mx_typeface_destroy(face->typeface);
    mx_bytes_free(&face->own_file);
    mx_free(face->pixels);
    mx_free(face->name);
}

uint32_t mxi_face_glyph(const Face *face, uint32_t character) {
    uint32_t glyph = FT_Get_Char_Index(face->glyphs, character);
    bool may_be_symbol = glyph == 0 && character <= 0xFF && face->glyphs->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    return may_be_symbol ? FT_Get_Char_Index(face->glyphs, SYMBOL_PAGE + character) : glyph;
}

float mxi_face_advance(const Face *face, uint32_t glyph) {
    FT_Fixed advance = 0;
    return FT_Get_Advance(face->glyphs, glyph, FT_LOAD_NO_SCALE, &advance) ? 0 : to_pixels(face, advance);
}

float mxi_face_bold_advance(const Face *face) {
    return face->options.style & MX_FONT_STYLE_BOLD ? face->options.pixel_size * BOLD_STRENGTH : 0;
}
