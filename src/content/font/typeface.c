#include <manx/content/typeface.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "content/font/pair_kerning.h"
#include "content/font/typeface.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_SYNTHESIS_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 4,
    SUBPIXELS = 64, // FreeType's unit
    MAX_GLYPH_SIDE = 4 * MX_FONT_MAX_PIXEL_SIZE,
    REMEMBERED_PAIRS = 1024,
    SYMBOL_PAGE = 0xF000, // where a symbol font such as Wingdings keeps its 256 characters
};

typedef struct Pair {
    uint32_t first, second;
    int amount;
} Pair;

struct MxTypeface {
    FT_Library library; // one each, since a library may be used by only one thread at a time
    FT_Face face;
    MxiSharedFile *file;
    MxFontOptions options;
    unsigned style;
    MxTypefaceInfo info;
    uint8_t *coverage;
    int coverage_capacity;
    MxiPairKerning kerning;
    Pair pairs[REMEMBERED_PAIRS]; // text is measured and drawn every frame, and searching the font is slow
};

static bool fail(const MxTypeface *typeface, const char *what, FT_Error error) {
    if (error == FT_Err_Out_Of_Memory) return mx_error_set_at(typeface->file->path, 0, "out of memory");
    return mx_error_set_at(typeface->file->path, 0, "%s (FreeType error 0x%02X)", what, (unsigned)error);
}

bool mx_typeface_is_recognized(MxBytes file) {
    static const char *const signatures[] = {"\0\1\0\0", "OTTO", "true", "ttcf", "wOFF", "wOF2"};
    for (int i = 0; i < MX_COUNT_OF(signatures) && file.size >= SIGNATURE_SIZE; i++) {
        if (memcmp(file.data, signatures[i], SIGNATURE_SIZE) == 0) return true;
    }
    return false;
}

static int to_pixels(const MxTypeface *typeface, long font_units) {
    return (int)lround((double)font_units * (double)typeface->face->size->metrics.y_scale / 0x10000 / SUBPIXELS);
}

static bool load_pair_kerning(MxTypeface *typeface, size_t file_size) {
    enum {
        BEST_WOFF_RATIO = 1024
    };
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(typeface->face, TTAG_GPOS, 0, NULL, &size) || size / BEST_WOFF_RATIO > file_size)
        return true;
    uint8_t *table = mx_alloc(size, 1);
    if (!table) return false;
    if (FT_Load_Sfnt_Table(typeface->face, TTAG_GPOS, 0, table, &size)) size = 0;
    typeface->kerning = mxi_pair_kerning(mx_bytes(table, size));
    return true;
}

static bool open_face(MxTypeface *typeface, const MxFontOptions *options) {
    MxBytes file = typeface->file->bytes;
    FT_Error error = FT_Init_FreeType(&typeface->library);
    if (error) return fail(typeface, "FreeType did not start", error);
    error = FT_New_Memory_Face(typeface->library, file.data, (FT_Long)file.size, options->face_index, &typeface->face);
    if (error)
        return fail(typeface, options->face_index ? "damaged font, or it has no such face" : "damaged font", error);
    FT_Face face = typeface->face;
    if (!FT_IS_SCALABLE(face))
        return mx_error_set_at(typeface->file->path, 0, "the font has only bitmaps, and no outlines");
    if (!face->charmap && (face->num_charmaps == 0 || FT_Set_Charmap(face, face->charmaps[0]))) {
        return mx_error_set_at(typeface->file->path, 0, "the font has no character map");
    }
    error = FT_Set_Char_Size(face, 0, lroundf(options->pixel_size * SUBPIXELS), 72, 72);
    if (error) return fail(typeface, "the font cannot be set to that size", error);

    typeface->style = options->style;
    if (face->style_flags & FT_STYLE_FLAG_BOLD) typeface->style &= ~(unsigned)MX_FONT_STYLE_BOLD;
    if (face->style_flags & FT_STYLE_FLAG_ITALIC) typeface->style &= ~(unsigned)MX_FONT_STYLE_ITALIC;
    typeface->info = (MxTypefaceInfo){
        .family = face->family_name ? face->family_name : "",
        .style = face->style_name ? face->style_name : "",
        .glyph_count = (int)face->num_glyphs,
        .line_spacing = to_pixels(typeface, face->height),
        .ascent = to_pixels(typeface, face->ascender),
    };
    if (typeface->info.line_spacing < 1) typeface->info.line_spacing = 1;
    return options->style & MX_FONT_STYLE_NO_KERNING || load_pair_kerning(typeface, file.size);
}

static bool check(MxBytes file, const char *name, const MxFontOptions *options) {
    if (!(options->pixel_size >= 1 && options->pixel_size <= MX_FONT_MAX_PIXEL_SIZE) || options->face_index < 0) {
        return mx_error_misuse("%s: a font's pixel size must be from 1 to %d, and its face index at least 0", name,
                               MX_FONT_MAX_PIXEL_SIZE);
    }
    return mx_typeface_is_recognized(file) || mx_error_set_at(name, 0, "not a TrueType or OpenType font");
}

MxTypeface *mxi_typeface_create_shared(MxiSharedFile *file, const MxFontOptions *options) {
    MxFontOptions given = options ? *options : (MxFontOptions){0};
    if (given.pixel_size == 0) given.pixel_size = MX_FONT_DEFAULT_PIXEL_SIZE;
    MxTypeface *typeface = file && check(file->bytes, file->path, &given) ? mx_alloc(1, sizeof *typeface) : NULL;
    if (!typeface) {
        mxi_shared_file_release(file);
        return NULL;
    }
    typeface->file = file;
    typeface->options = given;
    if (open_face(typeface, &given)) return typeface;
    mx_typeface_destroy(typeface);
    return NULL;
}

MxTypeface *mx_typeface_create(MxBytes file, const char *name, const MxFontOptions *options) {
    return mxi_typeface_create_shared(mxi_shared_file_create(name ? name : "font", file), options);
}

void mx_typeface_destroy(MxTypeface *typeface) {
    if (!typeface) return;
    if (typeface->library) FT_Done_FreeType(typeface->library);
    mx_bytes_free(&typeface->kerning.table);
    mx_free(typeface->coverage);
    mxi_shared_file_release(typeface->file);
    mx_free(typeface);
}

MxTypefaceInfo mx_typeface_info(const MxTypeface *typeface) {
    return MX_NOT_NULL(typeface) ? typeface->info : (MxTypefaceInfo){.family = "", .style = ""};
}

MxBytes mx_typeface_file(const MxTypeface *typeface) {
    return MX_NOT_NULL(typeface) ? typeface->file->bytes : (MxBytes){0};
}

MxFontOptions mx_typeface_options(const MxTypeface *typeface) {
    return MX_NOT_NULL(typeface) ? typeface->options : (MxFontOptions){0};
}

static unsigned glyph_index(const MxTypeface *typeface, uint32_t character) {
    unsigned index = FT_Get_Char_Index(typeface->face, character);
    bool may_be_symbol = index == 0 && character <= 0xFF && typeface->face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    return may_be_symbol ? FT_Get_Char_Index(typeface->face, SYMBOL_PAGE + character) : index;
}

bool mx_typeface_has_character(const MxTypeface *typeface, uint32_t character) {
    return MX_NOT_NULL(typeface) && glyph_index(typeface, character) != 0;
}

static bool copy_coverage(MxTypeface *typeface, const FT_Bitmap *bitmap) {
    int width = (int)bitmap->width, height = (int)bitmap->rows;
    if (!MX_ARRAY_RESERVE(typeface->coverage, typeface->coverage_capacity, width * height + 1)) return false;
    bool is_packed = bitmap->pixel_mode == FT_PIXEL_MODE_MONO;
    for (int y = 0; y < height && width > 0; y++) {
        const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (int x = 0; x < width; x++) {
            typeface->coverage[y * width + x] = !is_packed ? row[x] : row[x / 8] << x % 8 & 0x80 ? 255 : 0;
        }
    }
    return true;
}

bool mx_typeface_render(MxTypeface *typeface, uint32_t character, MxGlyphBitmap *glyph) {
    if (!typeface || !glyph) return mx_error_misuse("mx_typeface_render: an argument is NULL");
    *glyph = (MxGlyphBitmap){0};
    unsigned index = glyph_index(typeface, character);
    if (index == 0) return mx_error_set_at(typeface->file->path, 0, "the font has no glyph for U+%04X", character);

    // Light hinting sharpens horizontal edges, and keeps the glyphs' shapes and widths.
    bool is_mono = typeface->style & MX_FONT_STYLE_NO_ANTIALIASING;
    FT_Int32 flags = FT_LOAD_NO_BITMAP | (is_mono ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT);
    FT_GlyphSlot slot = typeface->face->glyph;
    FT_Error error = FT_Load_Glyph(typeface->face, index, flags);
    if (error) return fail(typeface, "a glyph is damaged", error);
    const FT_Pos limit = MAX_GLYPH_SIDE * SUBPIXELS;
    if (slot->bitmap.width > MAX_GLYPH_SIDE || slot->bitmap.rows > MAX_GLYPH_SIDE || labs(slot->advance.x) > limit) {
        return mx_error_set_at(typeface->file->path, 0, "the glyph for U+%04X is beyond the limit of %d pixels",
                               character, MAX_GLYPH_SIDE);
    }
    if (typeface->style & MX_FONT_STYLE_BOLD) FT_GlyphSlot_Embolden(slot);
    if (typeface->style & MX_FONT_STYLE_ITALIC) FT_GlyphSlot_Oblique(slot);
    error = FT_Render_Glyph(slot, is_mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL);
    if (error) return fail(typeface, "a glyph is damaged", error);
    if (!copy_coverage(typeface, &slot->bitmap)) return false;
    *glyph = (MxGlyphBitmap){
        .width = (int)slot->bitmap.width,
        .height = (int)slot->bitmap.rows,
        .x = slot->bitmap_left,
        .y = typeface->info.ascent - slot->bitmap_top,
        .advance = (int)((slot->advance.x + SUBPIXELS / 2) / SUBPIXELS),
        .coverage = typeface->coverage,
    };
    return true;
}

static int look_up_kerning(const MxTypeface *typeface, uint32_t first, uint32_t second) {
    unsigned left = glyph_index(typeface, first), right = glyph_index(typeface, second);
    FT_Vector old_style = {0};
    if (left == 0 || right == 0) return 0;
    if (typeface->kerning.lookup_count > 0) {
        return to_pixels(typeface, mxi_pair_kerning_find(&typeface->kerning, left, right));
    }
    FT_Get_Kerning(typeface->face, left, right, FT_KERNING_UNSCALED, &old_style);
    return to_pixels(typeface, old_style.x);
}

int mx_typeface_kerning(MxTypeface *typeface, uint32_t first, uint32_t second) {
    if (!MX_NOT_NULL(typeface) || typeface->style & MX_FONT_STYLE_NO_KERNING) return 0;
    Pair *pair = &typeface->pairs[(first * 37 + second) % REMEMBERED_PAIRS];
    if (pair->first != first || pair->second != second) {
        *pair = (Pair){first, second, look_up_kerning(typeface, first, second)};
    }
    return pair->amount;
}
