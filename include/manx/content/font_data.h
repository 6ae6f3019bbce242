// An XNB SpriteFont as plain data.
#ifndef MANX_CONTENT_FONT_DATA_H
#define MANX_CONTENT_FONT_DATA_H

#include <manx/content/image.h>
#include <manx/math/rect.h>
#include <manx/math/vec3.h>

MX_BEGIN_DECLS

// Each array has an element for each glyph. Distances are in pixels.
typedef struct MxSpriteFontData {
    const MxImage *atlas;
    int glyph_count;
    const uint32_t *characters;
    const MxRect *bounds;   // in the atlas
    const MxRect *cropping; // x and y: where the glyph is drawn from the pen
    const MxVec3 *kerning;  // left bearing, width, right bearing
    int line_spacing;
    float spacing;
    bool has_default_character;
    uint32_t default_character;
} MxSpriteFontData;

// The XNB reader whose value is an MxSpriteFontData. It needs MX_XNB_TEXTURE_2D among the readers.
MX_API extern const MxXnbTypeReader MX_XNB_SPRITE_FONT;

MX_END_DECLS

#endif
