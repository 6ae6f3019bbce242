// From a character to a font's glyph, asking the font's source for those that it has not made yet.
#include <manx/core/memory.h>

#include "graphics/text/font.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPARE_GLYPHS = 256 // so that a new character in the middle of a game seldom costs an allocation
};

static bool reserve_glyphs(MxiFont *font, int count) {
    return MX_ARRAY_RESERVE(font->glyphs, font->glyph_capacity, count) &&
           MX_ARRAY_RESERVE(font->sorted, font->sorted_capacity, count);
}

static MxiGlyph describe_glyph(const MxGlyph *metrics, MxTexture texture) {
    uint32_t character = metrics->character;
    return (MxiGlyph){
        .texture = metrics->bounds.width > 0 && metrics->bounds.height > 0 ? texture : MX_NO_TEXTURE,
        .shown_for = character == '\n' || mxi_is_invisible(character) ? MXI_NO_CHARACTER : character,
        .advance = metrics->width + metrics->right_bearing,
        .source = mxi_sprite_pack_source(metrics->bounds, 0),
        .offset = {(float)metrics->cropping.x, (float)metrics->cropping.y},
        .size = {(float)metrics->bounds.width, (float)metrics->bounds.height},
        .metrics = *metrics,
    };
}

static int compare_glyphs(const void *a, const void *b) {
    uint32_t first = ((const MxiGlyph *)a)->metrics.character, second = ((const MxiGlyph *)b)->metrics.character;
    return (first > second) - (first < second);
}

bool mxi_font_set_glyphs(MxiFont *font, const MxSpriteFontDesc *desc) {
    if (!reserve_glyphs(font, desc->glyph_count + SPARE_GLYPHS)) return false;
    if (font->source.kerning) font->kerning = mx_alloc(MXI_KERNING_SLOTS, sizeof *font->kerning);
    if (font->source.kerning && !font->kerning) return false;
    for (int i = 0; i < desc->glyph_count; i++) font->glyphs[i] = describe_glyph(&desc->glyphs[i], desc->texture);
    qsort(font->glyphs, (size_t)desc->glyph_count, sizeof *font->glyphs, compare_glyphs);
    for (int i = 0; i < desc->glyph_count; i++) {
        bool is_repeat =
            font->glyph_count > 0 && compare_glyphs(&font->glyphs[i], &font->glyphs[font->glyph_count - 1]) == 0;
        if (!is_repeat) font->glyphs[font->glyph_count++] = font->glyphs[i];
    }
    for (int i = 0; i < font->glyph_count; i++) font->sorted[i] = i;
    return true;
}

static bool is_gap(const MxiFont *font, uint32_t character) {
    return font->gaps[character % MXI_REMEMBERED_GAPS] == (uint64_t)character + 1;
}

// `place` is where it belongs among the sorted ones.
static bool make_glyph(MxiFont *font, uint32_t character, int place) {
    MxGlyphBitmap bitmap = {0};
    if (!font->source.render || !font->source.render(font->source.user, character, &bitmap)) {
        font->gaps[character % MXI_REMEMBERED_GAPS] = character + 1;
        return false;
    }
    MxGlyph metrics = {
        .character = character,
        .cropping = {0, bitmap.y, bitmap.width, 0},
        .left_bearing = (float)bitmap.x,
        .width = (float)bitmap.width,
        .right_bearing = (float)bitmap.advance - (float)bitmap.x - (float)bitmap.width,
    };
    MxTexture page = MX_NO_TEXTURE;
    if (!reserve_glyphs(font, font->glyph_count + 1)) return false;
    if (bitmap.width > 0 && bitmap.height > 0 &&
        !mxi_glyph_atlas_add(&font->atlas, font->device, &bitmap, font->line_spacing, &page, &metrics.bounds)) {
        return false;
    }
    memmove(font->sorted + place + 1, font->sorted + place, (size_t)(font->glyph_count - place) * sizeof *font->sorted);
    font->sorted[place] = font->glyph_count;
    font->glyphs[font->glyph_count++] = describe_glyph(&metrics, page);
    return true;
}

bool mxi_font_is_known_to_lack(const MxiFont *font, uint32_t character) {
    return !font->source.render || character == MXI_NO_CHARACTER || is_gap(font, character);
}

MX_NOINLINE static MxiGlyph *search(MxiFont *font, uint32_t character) {
    int low = 0;
    for (int high = font->glyph_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (font->glyphs[font->sorted[middle]].metrics.character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_made = low < font->glyph_count && font->glyphs[font->sorted[low]].metrics.character == character;
    if (!is_made && !make_glyph(font, character, low)) return NULL;
    font->hints[character % MXI_GLYPH_HINTS] = (uint16_t)font->sorted[low];
    return &font->glyphs[font->sorted[low]];
}

MxiGlyph *mxi_font_glyph(MxiFont *font, uint32_t character) {
    MxiGlyph *glyph = &font->glyphs[font->hints[character % MXI_GLYPH_HINTS]];
    if (font->glyph_count > 0 && glyph->metrics.character == character) return glyph;
    return is_gap(font, character) ? NULL : search(font, character);
}

static int take_kerning_slot(MxiFont *font, MxiGlyph *glyph) {
    if (glyph->kerning_slot == 0 && font->kerning_slot_count < MXI_KERNING_SLOTS - 1)
        glyph->kerning_slot = ++font->kerning_slot_count;
    return glyph->kerning_slot;
}

int mxi_font_kerning(MxiFont *font, MxiGlyph *first, MxiGlyph *second) {
    int row = take_kerning_slot(font, first), column = take_kerning_slot(font, second);
    uint8_t *known = &font->kerning[row][column];
    if (*known) return *known - MXI_KERNING_BIAS;
    int amount = font->source.kerning(font->source.user, first->metrics.character, second->metrics.character);
    if (row > 0 && column > 0 && amount > -MXI_KERNING_BIAS && amount < MXI_KERNING_BIAS)
        *known = (uint8_t)(amount + MXI_KERNING_BIAS);
    return amount;
}
