// The built-in font, made from the drawings in default_font.txt.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/text/font.h"

#include <string.h>

enum {
    LINE_SPACING = 12,
    ASCENT = 10,
    SPACE_WIDTH = 2,
    MAX_GLYPHS = 256,
    // Each pixel is a block of texels, so that even a linear filter lands inside the block at scales up to this.
    TEXELS_PER_PIXEL = 8,
    ATLAS_WIDTH = 1024,
};

static const unsigned char DRAWINGS[] = {
#include "default_font.txt.inc"
};

typedef struct Drawing {
    uint32_t character;
    int width;
    uint16_t rows[LINE_SPACING]; // bit 0 is the leftmost pixel
} Drawing;

typedef struct Drawings {
    Drawing items[MAX_GLYPHS];
    int count;
} Drawings;

static int top_row(const Drawing *drawing) {
    int row = 0;
    while (row < LINE_SPACING && !drawing->rows[row]) row++;
    return row;
}

static int end_row(const Drawing *drawing) {
    int row = LINE_SPACING;
    while (row > top_row(drawing) && !drawing->rows[row - 1]) row--;
    return row;
}

static Drawing take_drawing_of(const Drawings *drawings, MxText *text) {
    uint32_t character = 0;
    mx_text_next_codepoint(text, &character);
    for (int i = 0; i < drawings->count; i++) {
        if (drawings->items[i].character == character) return drawings->items[i];
    }
    return (Drawing){.character = character};
}

static void read_glyphs(Drawings *drawings, MxText header, MxText *rest) {
    MxText word, line;
    int row = 0, first = drawings->count;
    if (mx_text_next_word(&header, &word)) mx_text_parse_int(word, &row);
    while (drawings->count < MAX_GLYPHS && mx_text_next_word(&header, &word)) {
        mx_text_next_codepoint(&word, &drawings->items[drawings->count++].character);
    }
    for (; row < LINE_SPACING && mx_text_next_line(rest, &line) && line.size > 0; row++) {
        for (int i = first; i < drawings->count && mx_text_next_word(&line, &word); i++) {
            drawings->items[i].width = (int)word.size;
            for (size_t x = 0; x < word.size; x++)
                drawings->items[i].rows[row] |= (uint16_t)((word.data[x] == '#') << x);
        }
    }
}

static void read_accented(Drawings *drawings, MxText line) {
    MxText word = {0};
    mx_text_next_word(&line, &word);
    Drawing accent = take_drawing_of(drawings, &word);
    while (drawings->count < MAX_GLYPHS && mx_text_next_word(&line, &word)) {
        Drawing made = take_drawing_of(drawings, &word), letter = take_drawing_of(drawings, &word);
        made.width = letter.width > accent.width ? letter.width : accent.width;
        int lift = end_row(&accent) + 1 - top_row(&letter);
        for (int row = 0; row < LINE_SPACING; row++) {
            int accent_bits = row + lift >= 0 && row + lift < LINE_SPACING ? accent.rows[row + lift] : 0;
            made.rows[row] = (uint16_t)(letter.rows[row] << (made.width - letter.width) / 2 |
                                        accent_bits << (made.width - accent.width) / 2);
        }
        drawings->items[drawings->count++] = made;
    }
}

static void read_drawings(Drawings *drawings) {
    drawings->items[drawings->count++] = (Drawing){.character = ' ', .width = SPACE_WIDTH};
    for (MxText rest = mx_text((const char *)DRAWINGS), line, word; mx_text_next_line(&rest, &line);) {
        if (!mx_text_next_word(&line, &word)) continue;
        if (mx_text_equals(word, "glyphs")) read_glyphs(drawings, line, &rest);
        if (mx_text_equals(word, "accent")) read_accented(drawings, line);
    }
}

static MxGlyph place(const Drawing *drawing, MxGlyphShelf *shelf) {
    int top = top_row(drawing);
    MxGlyph glyph = {
        .character = drawing->character,
        .bounds = {0, 0, drawing->width * TEXELS_PER_PIXEL, (end_row(drawing) - top) * TEXELS_PER_PIXEL},
        .cropping = {0, top, drawing->width, 0},
        .width = (float)drawing->width,
    };
    if (!mx_glyph_shelf_place(shelf, &glyph.bounds)) glyph.bounds = MX_RECT_EMPTY;
    return glyph;
}

static void paint(const Drawing *drawing, const MxGlyph *glyph, MxColor *atlas) {
    for (int y = 0; y < glyph->bounds.height; y++) {
        MxColor *texels = atlas + (size_t)(glyph->bounds.y + y) * ATLAS_WIDTH + glyph->bounds.x;
        for (unsigned bits = drawing->rows[glyph->cropping.y + y / TEXELS_PER_PIXEL]; bits; bits >>= 1) {
            if (bits & 1) memset(texels, 0xFF, TEXELS_PER_PIXEL * sizeof *texels);
            texels += TEXELS_PER_PIXEL;
        }
    }
}

MxSpriteFont mx_device_default_font(MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxSpriteFont){0};
    MxSpriteFont font = mxi_font_find_built_in(device);
    if (font.id != 0) return font;

    Drawings drawings = {0};
    read_drawings(&drawings);
    MxGlyph glyphs[MAX_GLYPHS];
    MxGlyphShelf shelf = {.side = ATLAS_WIDTH};
    for (int i = 0; i < drawings.count; i++) glyphs[i] = place(&drawings.items[i], &shelf);
    // Its sides are powers of two, as other fonts' are, since llvmpipe compiles each shader again for any others.
    MxTextureDesc atlas = {.width = ATLAS_WIDTH, .height = 1};
    while (atlas.height <= shelf.y + shelf.height) atlas.height *= 2;
    MxColor *texels = mx_alloc((size_t)atlas.width * (size_t)atlas.height, sizeof *texels);
    if (!texels) return font;
    for (int i = 0; i < drawings.count; i++) paint(&drawings.items[i], &glyphs[i], texels);
    atlas.pixels = texels;
    MxTexture texture = mx_texture_create(device, &atlas);
    mx_free(texels);
    if (texture.id == 0) return font;

    font = mx_sprite_font_create(device, &(MxSpriteFontDesc){.texture = texture,
                                                             .glyphs = glyphs,
                                                             .glyph_count = drawings.count,
                                                             .line_spacing = LINE_SPACING,
                                                             .ascent = ASCENT,
                                                             .spacing = 1,
                                                             .default_character = MX_REPLACEMENT_CHARACTER});
    if (font.id == 0) return font;
    mxi_font(font)->texel_size = 1.0f / TEXELS_PER_PIXEL;
    mxi_font(font)->is_built_in = true;
    return font;
}
