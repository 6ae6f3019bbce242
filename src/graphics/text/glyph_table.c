// From a character to a font's glyph, asking the font's source for those that it has not made yet.
#include <manx/core/memory.h>

#include "graphics/text/font.h"

#include <stdlib.h>
#include <string.h>

static void index_quick_characters(MxiFont *font) {
    for (int i = 0; i < font->glyph_count && font->glyphs[i].metrics.character < MXI_QUICK_CHARACTERS; i++) {
        font->quick[font->glyphs[i].metrics.character] = (uint16_t)(i + 1);
    }
}

static int compare_glyphs(const void *a, const void *b) {
    uint32_t first = ((const MxiGlyph *)a)->metrics.character, second = ((const MxiGlyph *)b)->metrics.character;
    return (first > second) - (first < second);
}

bool mxi_font_set_glyphs(MxiFont *font, const MxSpriteFontDesc *desc) {
    if (!MX_ARRAY_RESERVE(font->glyphs, font->glyph_capacity, desc->glyph_count + MXI_QUICK_CHARACTERS)) return false;
    for (int i = 0; i < desc->glyph_count; i++) {
        bool is_blank = desc->glyphs[i].bounds.width <= 0 || desc->glyphs[i].bounds.height <= 0;
        font->glyphs[i] = (MxiGlyph){desc->glyphs[i], is_blank ? MX_NO_TEXTURE : desc->texture};
    }
    qsort(font->glyphs, (size_t)desc->glyph_count, sizeof *font->glyphs, compare_glyphs);
    for (int i = 0; i < desc->glyph_count; i++) {
        bool is_repeat =
            font->glyph_count > 0 && compare_glyphs(&font->glyphs[i], &font->glyphs[font->glyph_count - 1]) == 0;
        if (!is_repeat) font->glyphs[font->glyph_count++] = font->glyphs[i];
    }
    index_quick_characters(font);
    return true;
}

static const MxiGlyph *make_glyph(MxiFont *font, uint32_t character, int index) {
    MxGlyphBitmap bitmap = {0};
    if (!font->source.render(font->source.user, character, &bitmap)) {
        font->gaps[character % MXI_REMEMBERED_GAPS] = character + 1;
        return NULL;
    }
    MxiGlyph glyph = {.metrics = {
                          .character = character,
                          .cropping = {0, bitmap.y, bitmap.width, 0},
                          .left_bearing = (float)bitmap.x,
                          .width = (float)bitmap.width,
                          .right_bearing = (float)bitmap.advance - (float)bitmap.x - (float)bitmap.width,
                      }};
    if (!MX_ARRAY_RESERVE(font->glyphs, font->glyph_capacity, font->glyph_count + 1)) return NULL;
    if (bitmap.width > 0 && bitmap.height > 0 &&
        !mxi_glyph_atlas_add(&font->atlas, font->device, &bitmap, font->line_spacing, &glyph.texture,
                             &glyph.metrics.bounds)) {
        return NULL;
    }
    memmove(font->glyphs + index + 1, font->glyphs + index, (size_t)(font->glyph_count++ - index) * sizeof glyph);
    font->glyphs[index] = glyph;
    if (character < MXI_QUICK_CHARACTERS) index_quick_characters(font);
    return &font->glyphs[index];
}

bool mxi_font_is_known_to_lack(const MxiFont *font, uint32_t character) {
    return !font->source.render || font->gaps[character % MXI_REMEMBERED_GAPS] == character + 1;
}

const MxiGlyph *mxi_font_glyph(MxiFont *font, uint32_t character) {
    if (character < MXI_QUICK_CHARACTERS && font->quick[character]) return &font->glyphs[font->quick[character] - 1];
    int low = 0;
    for (int high = font->glyph_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (font->glyphs[middle].metrics.character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < font->glyph_count && font->glyphs[low].metrics.character == character) return &font->glyphs[low];
    return mxi_font_is_known_to_lack(font, character) ? NULL : make_glyph(font, character, low);
}
