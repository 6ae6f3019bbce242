// A font's insides, and the pen that walks through text for measuring, wrapping and drawing alike.
#ifndef MANX_SRC_GRAPHICS_TEXT_FONT_H
#define MANX_SRC_GRAPHICS_TEXT_FONT_H

#include <manx/graphics/text_shaper.h>

#include "graphics/text/glyph_atlas.h"

enum {
    MXI_QUICK_CHARACTERS = 256,
    MXI_REMEMBERED_GAPS = 256
};

typedef struct MxiGlyph {
    MxGlyph metrics;
    MxTexture texture; // null for one with nothing to draw
} MxiGlyph;

typedef struct MxiFont {
    MxDevice *device;
    MxiGlyph *glyphs; // sorted by character
    int glyph_count, glyph_capacity;
    uint16_t quick[MXI_QUICK_CHARACTERS]; // for the commonest characters, the glyph's index + 1

    MxGlyphSource source;
    uint32_t gaps[MXI_REMEMBERED_GAPS]; // characters, + 1, that the source has said it lacks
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

// Sorts and copies the glyphs of a fixed atlas.
bool mxi_font_set_glyphs(MxiFont *font, const MxSpriteFontDesc *desc);

// The font's own glyph, made now if need be; NULL if it has none. The pointer lasts until the next call.
const MxiGlyph *mxi_font_glyph(MxiFont *font, uint32_t character);

// After mxi_font_glyph has given NULL: true if there is no such glyph, and false if making it failed.
bool mxi_font_is_known_to_lack(const MxiFont *font, uint32_t character);

// Start one with only `font` set, at each line. Distances are in pixels from the start of the line.
typedef struct MxiPen {
    MxiFont *font;
    const MxiFont *last_font; // that the last glyph came from; NULL at the start of a line
    MxiGlyph glyph;           // the last one
    float x;                  // of the last glyph, after its left bearing
    float drop;               // what puts the last glyph on the font's baseline
    float height;
} MxiPen;

// Moves on to a character. False if it takes no room.
bool mxi_pen_advance(MxiPen *pen, uint32_t character);

// The width of the line so far.
float mxi_pen_width(const MxiPen *pen);

#endif
