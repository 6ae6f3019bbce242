// Divides a line into runs of one font, script and direction, and puts those in the order in which they are seen.
#include "layout.h"

#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    JOINER = 0x200D,
    AS_TEXT = 0xFE0E,
    AS_EMOJI = 0xFE0F,
    FIRST_EMOJI = 0x1F000,
    LAST_EMOJI = 0x1FAFF,
    MAX_LINE_CHARACTERS = 1 << 20,
};

// Joiners, direction controls, variation selectors and tags, which no font needs to have.
static bool is_invisible(uint32_t c) {
    return c == 0xAD || c == 0x34F || c == 0x61C || (c >= 0x180B && c <= 0x180F) || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) ||
           c == 0xFEFF || (c >= 0xE0000 && c <= 0xE0FFF);
}

static bool is_emoji(uint32_t c) {
    return c >= FIRST_EMOJI && c <= LAST_EMOJI;
}

static bool continues_cluster(uint32_t before, uint32_t c) {
    bool is_skin_tone = c >= 0x1F3FB && c <= 0x1F3FF, is_symbol = is_emoji(c) || (c >= 0x2190 && c <= 0x2BFF);
    return is_invisible(c) || is_skin_tone || (before == JOINER && is_symbol) || mxi_is_mark(c);
}

static bool decode(Layout *layout, MxText line) {
    const char *start = line.data, *at = start;
    layout->count = 0;
    for (uint32_t code; layout->count < MAX_LINE_CHARACTERS && mx_text_next_codepoint(&line, &code); at = line.data) {
        if (code == '\r') continue;
        int i = layout->count;
        if (!MX_ARRAY_RESERVE(layout->codes, layout->code_capacity, i + 1) ||
            !MX_ARRAY_RESERVE(layout->characters, layout->character_capacity, i + 1)) {
            return false;
        }
        bool continues = i > 0 && continues_cluster(layout->codes[i - 1], code);
        layout->codes[i] = code == '\t' || code == NO_BREAK_SPACE ? ' ' : code;
        layout->characters[i] =
            (Character){(size_t)(at - start), .cluster = continues ? layout->characters[i - 1].cluster : i};
        layout->count++;
    }
    return true;
}

// The first font of a chain that has all of these characters; a null handle if none has.
static MxSpriteFont find_font(MxSpriteFont handle, const uint32_t *codes, int count, bool needs_color) {
    for (; handle.id != 0; handle = mx_sprite_font_fallback(handle)) {
        const Font *font = mxi_scalable_font(handle);
        bool has_all = !needs_color || (font && FT_HAS_COLOR(font->face.glyphs));
        for (int i = 0; has_all && i < count; i++) {
            has_all = is_invisible(codes[i]) || (font ? mxi_face_glyph(&font->face, codes[i]) != 0
                                                      : mx_sprite_font_has_character(handle, codes[i]));
        }
        if (has_all) break;
    }
    return handle;
}

// A cluster that no font has becomes the default character.
static MxSpriteFont choose_font(MxSpriteFont first, uint32_t *codes, int count) {
    uint32_t next = count > 1 ? codes[1] : 0;
    bool wants_color = next != AS_TEXT && (is_emoji(codes[0]) || next == AS_EMOJI || is_emoji(next));
    MxSpriteFont handle = wants_color ? find_font(first, codes, count, true) : (MxSpriteFont){0};
    if (handle.id == 0) handle = find_font(first, codes, count, false);
    if (handle.id == 0) handle = find_font(first, codes, 1, false);
    if (handle.id != 0) return handle;
    for (int i = 0; i < count; i++) codes[i] = i == 0 ? mx_sprite_font_default_character(first) : AS_TEXT;
    return first;
}

static void choose_fonts(Layout *layout, MxSpriteFont first) {
    for (int start = 0, end = 0; start < layout->count; start = end) {
        while (end < layout->count && layout->characters[end].cluster == start) end++;
        MxSpriteFont handle = choose_font(first, layout->codes + start, end - start);
        for (int i = start; i < end; i++) layout->characters[i].handle = handle;
    }
}

static bool find_runs(Layout *layout) {
    layout->run_count = 0;
    for (int start = 0, end = 0; start < layout->count; start = end) {
        const Character *first = &layout->characters[start];
        for (const Character *c = first; end < layout->count; c++, end++) {
            if (c->handle.id != first->handle.id || c->script != first->script || c->level != first->level) break;
        }
        if (!MX_ARRAY_RESERVE(layout->runs, layout->run_capacity, layout->run_count + 1)) return false;
        layout->runs[layout->run_count++] = (Run){start, end, first->level};
    }
    return true;
}

// Rule L2 of Unicode's bidirectional algorithm.
static void reorder_runs(Run *runs, int count) {
    int highest = 0;
    for (int i = 0; i < count; i++) highest = mx_max_int(highest, runs[i].level);
    for (int level = highest; level > 0; level--) {
        for (int start = 0, end = 0; start < count; start = ++end) {
            while (end < count && runs[end].level >= level) end++;
            for (int left = start, right = end - 1; left < right; left++, right--) {
                Run held = runs[left];
                runs[left] = runs[right];
                runs[right] = held;
            }
        }
    }
}

bool mxi_layout_add_glyph(Layout *layout, int character, uint32_t index, MxVec2 offset, float advance) {
    if (!MX_ARRAY_RESERVE(layout->glyphs, layout->glyph_capacity, layout->glyph_count + 1)) return false;
    Character *source = &layout->characters[character];
    if (layout->glyph_count > 0 && !source->starts_glyph) layout->width += layout->spacing;
    layout->glyphs[layout->glyph_count++] =
        (Glyph){source->handle, index, character, {layout->width + offset.x, offset.y}};
    source->starts_glyph = true;
    source->advance += advance;
    layout->width += advance;
    return true;
}

bool mxi_layout_add_plain_run(Layout *layout, Run run) {
    MxSpriteFont handle = layout->characters[run.start].handle;
    const Font *font = mxi_scalable_font(handle);
    bool ok = true;
    for (int step = run.start; ok && step < run.end; step++) {
        int i = run.level % 2 ? run.start + run.end - 1 - step : step;
        uint32_t code = layout->codes[i], index = font ? mxi_face_glyph(&font->face, code) : code;
        float advance = font ? mxi_face_advance(&font->face, index) : 0;
        if (is_invisible(code) || (!font && !mx_sprite_font_glyph_sprite(handle, code, &(MxGlyphSprite){0}, &advance)))
            continue;
        if (font && font->face.typeface && advance > 0) {
            advance += mxi_face_bold_advance(&font->face);
            if (i + 1 < run.end) advance += (float)mx_typeface_kerning(font->face.typeface, code, layout->codes[i + 1]);
        }
        ok = mxi_layout_add_glyph(layout, layout->characters[i].cluster, index, MX_VEC2_ZERO, advance);
    }
    return ok;
}

bool mxi_lay_out(Layout *layout, MxSpriteFont handle, MxText line, bool is_right_to_left) {
    layout->glyph_count = 0;
    layout->width = 0;
    layout->spacing = mx_sprite_font_spacing(handle);
    if (!decode(layout, line) || !mxi_classify(layout, is_right_to_left)) return false;
    choose_fonts(layout, handle);
    bool ok = find_runs(layout);
    if (ok) reorder_runs(layout->runs, layout->run_count);
    for (int i = 0; ok && i < layout->run_count; i++) {
        Run run = layout->runs[i];
        Font *font = mxi_scalable_font(layout->characters[run.start].handle);
        ok = font ? mxi_shape(layout, &font->face, run) : mxi_layout_add_plain_run(layout, run);
    }
    return ok;
}

void mxi_layout_free(Layout *layout) {
    void *const blocks[] = {layout->codes, layout->characters, layout->runs, layout->glyphs, layout->scratch};
    for (int i = 0; i < MX_COUNT_OF(blocks); i++) mx_free(blocks[i]);
}
