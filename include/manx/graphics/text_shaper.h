// How a font takes over the placing of its glyphs, so that every call that measures, wraps or draws text uses its
// layout.
// Advanced: for a text engine such as the text kit.
#ifndef MANX_GRAPHICS_TEXT_SHAPER_H
#define MANX_GRAPHICS_TEXT_SHAPER_H

#include <manx/graphics/sprite_font.h>
#include <manx/math/rectf.h>

MX_BEGIN_DECLS

// A glyph's picture, and where it goes.
typedef struct MxGlyphSprite {
    MxTexture texture; // null if there is nothing to draw
    MxRect source;
    MxRectF area;    // in the font's pixels
    bool is_colored; // it takes only the alpha of the text's colour
} MxGlyphSprite;

// A line to draw.
typedef struct MxShaperLine {
    MxText text;         // it has no '\n'
    MxText paragraph;    // what it was wrapped from, of which `text` is a part
    float scale;         // screen pixels to one of the font's, with the batch's transform
    float outline_width; // above 0, the glyphs' outlines are wanted in place of the glyphs
    void (*draw)(const MxGlyphSprite *sprite, void *user); // `area` is from the line's top left
    void *user;
} MxShaperLine;

// Distances are in the font's pixels. None of the functions may be NULL, or may create a font.
typedef struct MxTextShaper {
    float (*measure)(MxSpriteFont font, MxText line);
    // How many bytes at the start of `text`, up to its first '\n', fit in a width: whole clusters, and at least one.
    size_t (*fit)(MxSpriteFont font, MxText text, float width);
    void (*draw)(MxSpriteFont font, const MxShaperLine *line);
    bool (*is_right_to_left)(MxSpriteFont font, MxText paragraph);
} MxTextShaper;

// Gives a font a shaper, which must outlast it; NULL takes it away. The font's own glyphs then serve only the fonts
// that fall back on it.
MX_API bool mx_sprite_font_set_shaper(MxSpriteFont font, const MxTextShaper *shaper);

// The `user` of the font's glyph source if it has this shaper, and otherwise NULL.
MX_API void *mx_sprite_font_shaper_data(MxSpriteFont font, const MxTextShaper *shaper);

// One of the font's own glyphs, with `area` from a pen on the baseline, and how far it moves the pen. False, with no
// error, if the font lacks it.
MX_API bool mx_sprite_font_glyph_sprite(MxSpriteFont font, uint32_t character, MxGlyphSprite *sprite, float *advance);

// Fills a square row by row. A row is as high as its tallest rectangle. To start, give only its side.
typedef struct MxGlyphShelf {
    int side, x, y, height;
} MxGlyphShelf;

// Finds a place for a rectangle of the given size, with an empty pixel all round it. False if there is no room.
MX_API bool mx_glyph_shelf_place(MxGlyphShelf *shelf, MxRect *rectangle);

MX_END_DECLS

#endif
