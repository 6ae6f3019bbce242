// Where each glyph of a line goes.
#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include "core/utf8.h"
#include "graphics/text/font.h"

enum {
    NO_BREAK_SPACE = 0xA0,
    SOFT_HYPHEN = 0xAD,
    ZERO_WIDTH_SPACE = 0x200B,
    BYTE_ORDER_MARK = 0xFEFF,
};

bool mxi_is_invisible(uint32_t c) {
    return c == '\r' || c == SOFT_HYPHEN || c == BYTE_ORDER_MARK || (c >= ZERO_WIDTH_SPACE && c <= 0x200F) ||
           (c >= 0xFE00 && c <= 0xFE0F);
}

static MxiGlyph *find_in_chain(MxiFont *font, uint32_t character, MxiFont **owner) {
    for (;; font = mxi_font(font->fallback)) {
        MxiGlyph *glyph = mxi_font_glyph(font, character);
        *owner = font;
        if (glyph || !mx_sprite_font_is_valid(font->fallback)) return glyph;
    }
}

static MxiGlyph *choose_glyph(MxiFont *font, uint32_t character, MxiFont **owner) {
    if (mxi_is_invisible(character)) return NULL;
    MxiGlyph *glyph = find_in_chain(font, character, owner);
    if (!glyph && (character == '\t' || character == NO_BREAK_SPACE)) glyph = find_in_chain(font, ' ', owner);
    if (!glyph && font->default_character) glyph = find_in_chain(font, font->default_character, owner);
    if (!glyph) mx_error_misuse("the font has no glyph for U+%04X, and no default character", character);
    return glyph;
}

bool mxi_pen_advance(MxiPen *pen, uint32_t character) {
    MxiFont *owner = pen->font;
    MxiGlyph *next = choose_glyph(pen->font, character, &owner);
    if (!next) return false;
    if (pen->last_font) {
        MxiGlyph *last = &pen->last_font->glyphs[pen->last_glyph];
        mxi_pen_move(pen, last, next,
                     owner == pen->last_font && owner->kerning ? mxi_font_kerning(owner, last, next) : 0);
    } else {
        pen->x = mx_max(next->metrics.left_bearing, 0); // as in XNA, a line never overhangs its start
        pen->height = next->metrics.cropping.height > 0 ? next->metrics.cropping.height : 0;
    }
    pen->last_font = owner;
    pen->last_glyph = (size_t)(next - owner->glyphs);
    return true;
}

void mxi_pen_advance_run(MxiPen *pen, MxText *rest, MxiGlyphRun *restrict run) {
    if (pen->last_font != pen->font) return;
    MxiPen moved = *pen; // a copy, which can be kept in registers
    MxiPlacedGlyph *placed = &run->glyphs[run->count];
    const char *at = rest->data, *end = at + rest->size;
    while (at < end && placed < run->glyphs + MXI_RUN_GLYPHS) {
        uint32_t character;
        size_t length = mxi_utf8_decode((MxText){at, (size_t)(end - at)}, &character);
        if (length == 0 || !mxi_pen_try_advance(&moved, character)) break;
        *placed = (MxiPlacedGlyph){(int)moved.last_glyph, moved.x};
        placed += moved.font->glyphs[moved.last_glyph].texture.id != 0; // a branch could not foresee the spaces
        at += length;
    }
    *pen = moved;
    run->count = (int)(placed - run->glyphs);
    *rest = (MxText){at, (size_t)(end - at)};
}
