// Fonts, and measuring text in them; draw_string.h draws it. Text is UTF-8: '\n' starts a line and '\r' is ignored.
// Fonts usually come from mx_device_default_font or from content/font_asset.h.
#ifndef MANX_GRAPHICS_SPRITE_FONT_H
#define MANX_GRAPHICS_SPRITE_FONT_H

#include <manx/core/text.h>
#include <manx/graphics/texture.h>
#include <manx/math/vec2.h>

MX_BEGIN_DECLS

typedef struct MxSpriteFont {
    uint64_t id;
} MxSpriteFont;

// The built-in font, which the device owns: a proportional pixel font with Latin-1, arrows and typographic marks. Its
// lines are 12 pixels apart, and it stays crisp at whole scales up to 8 with any sampler. A null handle on failure.
MX_API MxSpriteFont mx_device_default_font(MxDevice *device);

// One character of a font with a fixed atlas, as XNA describes it. Distances are in pixels.
typedef struct MxGlyph {
    uint32_t character;
    MxRect bounds;   // in the texture
    MxRect cropping; // x and y offset the picture; the height counts when text is measured
    float left_bearing, width, right_bearing;
} MxGlyph;

// One character from a glyph source. Distances are in pixels.
typedef struct MxGlyphBitmap {
    int width, height;
    int x, y; // of the bitmap's top left, from the pen at the top of the line
    int advance;
    const uint8_t *coverage; // a byte a pixel, top row first; it need last only until the next one is made
} MxGlyphBitmap;

// Makes glyphs when they are first used. A font remembers the answers, those of `kerning` too.
typedef struct MxGlyphSource {
    void *user;
    bool (*render)(void *user, uint32_t character, MxGlyphBitmap *bitmap); // false if there is no such glyph
    int (*kerning)(void *user, uint32_t first, uint32_t second);           // pixels to add between them; may be NULL
    void (*destroy)(void *user);                                           // may be NULL
} MxGlyphSource;

// Give either a texture and its glyphs, or a source. The font takes the texture or the source, even if creation fails.
// Beside a texture, a source with no `render` may give the kerning.
typedef struct MxSpriteFontDesc {
    MxTexture texture;
    const MxGlyph *glyphs; // in any order; they are copied
    int glyph_count;
    MxGlyphSource source;

    int line_spacing;
    int ascent;                 // from the top of a line to the baseline, for aligning fallbacks; 0 to work it out
    float spacing;              // extra pixels between characters
    uint32_t default_character; // drawn for one that the font lacks; 0 for none
} MxSpriteFontDesc;

// A font, which lasts until it or its device is destroyed. A null handle on failure.
MX_API MxSpriteFont mx_sprite_font_create(MxDevice *device, const MxSpriteFontDesc *desc);

// A null or stale handle is allowed.
MX_API void mx_sprite_font_destroy(MxSpriteFont font);

// Whether the handle refers to a font that still exists.
MX_API bool mx_sprite_font_is_valid(MxSpriteFont font);

// Puts all of `replacement` behind the handle `font`, which keeps its fallback and outline, and ends the handle
// `replacement`.
MX_API bool mx_sprite_font_replace(MxSpriteFont font, MxSpriteFont replacement);

// The pixels from one line to the next, and those added between characters.
MX_API int mx_sprite_font_line_spacing(MxSpriteFont font);
MX_API void mx_sprite_font_set_line_spacing(MxSpriteFont font, int line_spacing);
MX_API float mx_sprite_font_spacing(MxSpriteFont font);
MX_API void mx_sprite_font_set_spacing(MxSpriteFont font, float spacing);

// What is drawn for a character that neither the font nor its fallbacks have. With 0, such a character is left out and
// reported as misuse. The setter fails if the font lacks the character.
MX_API uint32_t mx_sprite_font_default_character(MxSpriteFont font);
MX_API bool mx_sprite_font_set_default_character(MxSpriteFont font, uint32_t character);

// The font that supplies characters which this one lacks, on the same baseline; it may have a fallback of its own. The
// setter takes a null handle for none, and fails if that would make a circle.
MX_API MxSpriteFont mx_sprite_font_fallback(MxSpriteFont font);
MX_API bool mx_sprite_font_set_fallback(MxSpriteFont font, MxSpriteFont fallback);

// The widest outline, in the font's pixels.
#define MX_FONT_MAX_OUTLINE_WIDTH 16

// An outline behind all that is drawn in this font from here on; a width of 0 for none. It scales and fades with the
// text, and is not counted in its size. The setter fails on a width that is out of range.
MX_API float mx_sprite_font_outline_width(MxSpriteFont font);
MX_API MxColor mx_sprite_font_outline_color(MxSpriteFont font);
MX_API bool mx_sprite_font_set_outline(MxSpriteFont font, float width, MxColor color);

// Whether the font itself has a character.
MX_API bool mx_sprite_font_has_character(MxSpriteFont font, uint32_t character);

// XNA's Characters, in rising order; 0 for an index out of range. A font with a source lists those made so far.
MX_API int mx_sprite_font_character_count(MxSpriteFont font);
MX_API uint32_t mx_sprite_font_character(MxSpriteFont font, int index);

// The size of a text in pixels, at a scale of 1. Zero for an empty one.
MX_API MxVec2 mx_sprite_font_measure_string(MxSpriteFont font, const char *string);
MX_API MxVec2 mx_sprite_font_measure_text(MxSpriteFont font, MxText text);

// Word wrap: takes the next line that fits in `width` pixels, at a scale of 1, off the front of `rest`. False when none
// is left. Lines end at '\n', at spaces (which are dropped), after hyphens and between CJK characters; a word that is
// too long is split. A width of 0 means no wrapping.
MX_API bool mx_sprite_font_next_line(MxSpriteFont font, MxText *rest, float width, MxText *line);

// The size of a text once it is wrapped: its longest line, and its lines times the line spacing.
MX_API MxVec2 mx_sprite_font_measure_wrapped(MxSpriteFont font, const char *string, float width);

MX_END_DECLS

#endif
