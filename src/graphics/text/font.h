// A font's insides, and the pen that walks through text for measuring, wrapping and drawing alike.
#ifndef MANX_SRC_GRAPHICS_TEXT_FONT_H
#define MANX_SRC_GRAPHICS_TEXT_FONT_H

#include <manx/graphics/text_shaper.h>
#include <manx/math/math_helper.h>

#include "graphics/sprites/sprite.h"
#include "graphics/text/glyph_atlas.h"

enum {
    MXI_GLYPH_HINTS = 2048, // no two characters of one or two bytes share one
    MXI_REMEMBERED_GAPS = 256,
    MXI_KERNING_SLOTS = 256,
    MXI_KERNING_BIAS = 128,
    MXI_RUN_GLYPHS = 128,
};

#define MXI_NO_CHARACTER UINT32_MAX

// All but the metrics are worked out from them, in the form that text is laid out and drawn with.
typedef struct MxiGlyph {
    MxTexture texture;  // null for one with nothing to draw
    uint32_t shown_for; // its character, or MXI_NO_CHARACTER if text never shows that one
    int kerning_slot;   // its row and column in MxiFont.kerning; 0 if it has none
    float advance;      // from its left edge, after the bearing, to the end of its right bearing
    MxiSpriteSource source;
    MxVec2 offset, size; // of its picture, in pixels and in texels
    MxGlyph metrics;
} MxiGlyph;

typedef struct MxiFont {
    MxDevice *device;
    MxiGlyph *glyphs; // in the order of their making, so that an index lasts
    int *sorted;      // their indices, by character
    int glyph_count, glyph_capacity, sorted_capacity;
    uint16_t hints[MXI_GLYPH_HINTS]; // by a character's low bits: the index that its glyph probably has

    // What the source has said of pairs of the first glyphs to be used, + MXI_KERNING_BIAS; 0 for a pair that it must
    // be asked about. NULL if it has no kerning.
    uint8_t (*kerning)[MXI_KERNING_SLOTS];
    int kerning_slot_count;

    MxGlyphSource source;
    uint32_t gaps[MXI_REMEMBERED_GAPS]; // characters, + 1, that it is known to lack
    MxiGlyphAtlas atlas;                // a fixed atlas is its only page

    int line_spacing, ascent;
    float spacing;
    uint32_t default_character;
    MxSpriteFont fallback;
    float texel_size; // in pixels: 1, except in the built-in font
    bool is_built_in;
    float outline_width;
    MxColor outline_color;
    const MxTextShaper *shaper;
} MxiFont;

// NULL, reported as misuse, for an invalid handle. The pointer lasts until a font is created.
MxiFont *mxi_font(MxSpriteFont font);

// The device's built-in font if it has been made; otherwise a null handle.
MxSpriteFont mxi_font_find_built_in(const MxDevice *device);

// Makes the tables, with the glyphs of a fixed atlas in them.
bool mxi_font_set_glyphs(MxiFont *font, const MxSpriteFontDesc *desc);

// The font's own glyph, made now if need be; NULL if it has none. The pointer lasts until the next call.
MxiGlyph *mxi_font_glyph(MxiFont *font, uint32_t character);

// After mxi_font_glyph has given NULL: true if there is no such glyph, and false if making it failed.
bool mxi_font_is_known_to_lack(const MxiFont *font, uint32_t character);

// The pixels to add between two glyphs of a font that has kerning.
int mxi_font_kerning(MxiFont *font, MxiGlyph *first, MxiGlyph *second);

// Start one with only `font` set, at each line. Distances are in pixels from the start of the line.
typedef struct MxiPen {
    MxiFont *font;
    MxiFont *last_font; // that the last glyph came from; NULL at the start of a line
    size_t last_glyph;  // its index there
    float x;            // of the last glyph, after its left bearing
    int height;
} MxiPen;

static inline void mxi_pen_move(MxiPen *pen, const MxiGlyph *last, const MxiGlyph *next, int kerning) {
    pen->x = pen->x + (last->advance + pen->font->spacing + next->metrics.left_bearing) + (float)kerning;
    if (pen->height < next->metrics.cropping.height) pen->height = next->metrics.cropping.height;
}

// For a pen whose last glyph is from its own font: moves on to a character if that font has its glyph and its kerning
// at hand.
static inline bool mxi_pen_try_advance(MxiPen *pen, uint32_t character) {
    const MxiFont *font = pen->font;
    size_t index = font->hints[character % MXI_GLYPH_HINTS];
    const MxiGlyph *last = &font->glyphs[pen->last_glyph], *next = &font->glyphs[index];
    int kerning = font->kerning ? font->kerning[last->kerning_slot][next->kerning_slot] : MXI_KERNING_BIAS;
    if (next->shown_for != character || kerning == 0) return false;
    mxi_pen_move(pen, last, next, kerning - MXI_KERNING_BIAS);
    pen->last_glyph = index;
    return true;
}

// Moves on to any character. False if it takes no room.
bool mxi_pen_advance(MxiPen *pen, uint32_t character);

// The width of the line so far.
static inline float mxi_pen_width(const MxiPen *pen) {
    if (!pen->last_font) return 0;
    const MxGlyph *last = &pen->last_font->glyphs[pen->last_glyph].metrics;
    return pen->x + last->width + mx_max(last->right_bearing, 0);
}

typedef struct MxiPlacedGlyph {
    int index;
    float x;
} MxiPlacedGlyph;

// Glyphs that have something to draw, from one font and one line.
typedef struct MxiGlyphRun {
    int count;
    MxiPlacedGlyph glyphs[MXI_RUN_GLYPHS];
} MxiGlyphRun;

// Moves on through the front of `rest` for as long as mxi_pen_try_advance can and the run has room, and adds the glyphs
// to it.
void mxi_pen_advance_run(MxiPen *pen, MxText *rest, MxiGlyphRun *run);

// Joiners, direction marks, variation selectors and their like, which come along with pasted text.
bool mxi_is_invisible(uint32_t character);

#endif
