// Where each glyph of a line goes, how large a text is, and where it wraps.
#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include "graphics/text/font.h"

#include <string.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    SOFT_HYPHEN = 0xAD,
    ZERO_WIDTH_SPACE = 0x200B,
    EN_DASH = 0x2013,
    EM_DASH = 0x2014,
    BYTE_ORDER_MARK = 0xFEFF,
};

// Joiners, direction marks, variation selectors and their like, which come along with pasted text.
static bool is_invisible(uint32_t c) {
    return c == '\r' || c == SOFT_HYPHEN || c == BYTE_ORDER_MARK || (c >= ZERO_WIDTH_SPACE && c <= 0x200F) ||
           (c >= 0xFE00 && c <= 0xFE0F);
}

static const MxiGlyph *find_in_chain(MxiFont *font, uint32_t character, const MxiFont **owner) {
    for (;; font = mxi_font(font->fallback)) {
        const MxiGlyph *glyph = mxi_font_glyph(font, character);
        *owner = font;
        if (glyph || !mx_sprite_font_is_valid(font->fallback)) return glyph;
    }
}

static const MxiGlyph *choose_glyph(MxiFont *font, uint32_t character, const MxiFont **owner) {
    if (is_invisible(character)) return NULL;
    const MxiGlyph *glyph = find_in_chain(font, character, owner);
    if (!glyph && (character == '\t' || character == NO_BREAK_SPACE)) glyph = find_in_chain(font, ' ', owner);
    if (!glyph && font->default_character) glyph = find_in_chain(font, font->default_character, owner);
    if (!glyph) mx_error_misuse("the font has no glyph for U+%04X, and no default character", character);
    return glyph;
}

bool mxi_pen_advance(MxiPen *pen, uint32_t character) {
    const MxiFont *owner = pen->font;
    const MxiGlyph *glyph = choose_glyph(pen->font, character, &owner);
    if (!glyph) return false;
    const MxGlyph *last = &pen->glyph.metrics, *next = &glyph->metrics;
    if (!pen->last_font) {
        pen->x = mx_max(next->left_bearing, 0); // as in XNA, a line never overhangs its start
    } else {
        pen->x += last->width + last->right_bearing + pen->font->spacing + next->left_bearing;
    }
    if (pen->last_font && owner == pen->last_font && owner->source.kerning) {
        pen->x += (float)owner->source.kerning(owner->source.user, last->character, next->character);
    }
    pen->drop = (float)pen->font->ascent - (float)owner->ascent;
    pen->height = mx_max(pen->height, (float)next->cropping.height);
    pen->last_font = owner;
    pen->glyph = *glyph;
    return true;
}

float mxi_pen_width(const MxiPen *pen) {
    return pen->x + pen->glyph.metrics.width + mx_max(pen->glyph.metrics.right_bearing, 0);
}

static MxVec2 measure_shaped(MxSpriteFont font, const MxiFont *shaped, MxText text) {
    MxVec2 size = {0};
    for (bool has_more = true; has_more; size.y += (float)shaped->line_spacing) {
        MxText line;
        has_more = mx_text_split(text, '\n', &line, &text);
        size.x = mx_max(size.x, shaped->shaper->measure(font, line));
    }
    return size;
}

MxVec2 mx_sprite_font_measure_text(MxSpriteFont font, MxText text) {
    MxiPen pen = {.font = mxi_font(font)};
    MxVec2 size = {0};
    if (!pen.font || text.size == 0) return size;
    if (pen.font->shaper) return measure_shaped(font, pen.font, text);
    float line_spacing = (float)pen.font->line_spacing;
    for (uint32_t character; mx_text_next_codepoint(&text, &character);) {
        if (character != '\n') {
            mxi_pen_advance(&pen, character);
            continue;
        }
        size = mx_vec2(mx_max(size.x, mxi_pen_width(&pen)), size.y + line_spacing);
        pen = (MxiPen){.font = pen.font};
    }
    return mx_vec2(mx_max(size.x, mxi_pen_width(&pen)), size.y + mx_max(line_spacing, pen.height));
}

MxVec2 mx_sprite_font_measure_string(MxSpriteFont font, const char *string) {
    if (!MX_NOT_NULL(string)) return (MxVec2){0};
    return mx_sprite_font_measure_text(font, mx_text(string));
}

static bool is_space(uint32_t c) {
    return c == ' ' || c == '\t' || c == '\r' || c == ZERO_WIDTH_SPACE;
}

// Chinese and Japanese, which have no spaces between words.
static bool is_ideographic(uint32_t c) {
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFF00 && c <= 0xFF9F) ||
           (c >= 0x20000 && c <= 0x3FFFF);
}

static bool is_among(uint32_t character, const char *characters) {
    char encoded[5] = "";
    mx_utf8_encode(character, encoded);
    return strstr(characters, encoded) != NULL;
}

static bool may_break_between(uint32_t before, uint32_t after) {
    if (is_space(before)) return true;
    if (before == '-' || before == EN_DASH || before == EM_DASH) return after >= 'A' && after != before;
    if (!is_ideographic(before) && !is_ideographic(after)) return false;
    return !is_among(after, ".,!?:;)]…”’、。，．！？：；）」』】〉》ー々・ぁぃぅぇぉっゃゅょァィゥェォッャュョ") &&
           !is_among(before, "([“‘（「『【〈《");
}

bool mx_sprite_font_next_line(MxSpriteFont font, MxText *rest, float width, MxText *line) {
    MxiPen pen = {.font = mxi_font(font)};
    if (!pen.font || !rest || !line || rest->size == 0) return false;
    const char *start = rest->data, *end = start + rest->size;
    const char *ink_end = start, *next_start = end;   // if the line were to end now
    const char *break_end = NULL, *break_next = NULL; // the same, at the last place where it may end
    const MxTextShaper *shaper = pen.font->shaper;
    const char *fitting_end = shaper && width > 0 ? start + shaper->fit(font, *rest, width) : end;
    MxText unread = *rest;
    for (uint32_t character, before = 0; unread.size > 0; before = character) {
        const char *at = unread.data;
        mx_text_next_codepoint(&unread, &character);
        if (character == '\n') {
            next_start = unread.data;
            break;
        }
        if (!shaper) mxi_pen_advance(&pen, character);
        if (is_space(character)) continue;
        if (ink_end > start && may_break_between(before, character)) break_end = ink_end, break_next = at;
        if (ink_end > start && width > 0 && (shaper ? at >= fitting_end : mxi_pen_width(&pen) > width)) {
            next_start = break_end ? break_next : at;
            if (break_end) ink_end = break_end;
            break;
        }
        ink_end = unread.data;
    }
    *line = (MxText){start, (size_t)(ink_end - start)};
    *rest = (MxText){next_start, (size_t)(end - next_start)};
    return true;
}

MxVec2 mx_sprite_font_measure_wrapped(MxSpriteFont font, const char *string, float width) {
    if (!MX_NOT_NULL(string)) return (MxVec2){0};
    MxVec2 size = {0};
    for (MxText rest = mx_text(string), line; mx_sprite_font_next_line(font, &rest, width, &line);) {
        size.x = mx_max(size.x, mx_sprite_font_measure_text(font, line).x);
        size.y += (float)mx_sprite_font_line_spacing(font);
    }
    return size;
}
