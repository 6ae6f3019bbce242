// How large a text is, and where it wraps.
#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include "core/utf8.h"
#include "graphics/text/font.h"

#include <string.h>

enum {
    ZERO_WIDTH_SPACE = 0x200B,
    EN_DASH = 0x2013,
    EM_DASH = 0x2014,
};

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
    MxiGlyphRun unused;
    while (text.size > 0) {
        uint32_t character = mxi_utf8_take(&text);
        if (character != '\n') {
            mxi_pen_advance(&pen, character);
            unused.count = 0;
            mxi_pen_advance_run(&pen, &text, &unused);
            continue;
        }
        size = mx_vec2(mx_max(size.x, mxi_pen_width(&pen)), size.y + line_spacing);
        pen = (MxiPen){.font = pen.font};
    }
    return mx_vec2(mx_max(size.x, mxi_pen_width(&pen)), size.y + mx_max(line_spacing, (float)pen.height));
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
        character = mxi_utf8_take(&unread);
        if (character == '\n') {
            next_start = unread.data;
            break;
        }
        if (!shaper && !(pen.last_font == pen.font && mxi_pen_try_advance(&pen, character)))
            mxi_pen_advance(&pen, character);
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
