// A font with a fixed atlas, as plain data: from an XNB file, a BMFont file, or an image with magenta borders.
#ifndef MANX_CONTENT_FONT_DATA_H
#define MANX_CONTENT_FONT_DATA_H

#include <manx/content/image.h>
#include <manx/math/rect.h>
#include <manx/math/vec3.h>

MX_BEGIN_DECLS

typedef struct MxKerningPair {
    uint32_t first, second; // characters
    int amount;             // pixels to add between them
} MxKerningPair;

// Each array but the last has an element for each glyph. Distances are in pixels.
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
    int ascent;                         // from the top of a line to the baseline; 0 if the file does not say
    const MxKerningPair *kerning_pairs; // in the order of their first characters, and then of their second
    int kerning_pair_count;
} MxSpriteFontData;

// Such a font with no device. Its options are MxFontOptions, and MxAsset.pointer is an MxSpriteFontData.
MX_API extern const MxAssetType MX_ASSET_SPRITE_FONT_DATA;

// The XNB reader whose value is an MxSpriteFontData. It needs MX_XNB_TEXTURE_2D among the readers.
MX_API extern const MxXnbTypeReader MX_XNB_SPRITE_FONT;

MX_END_DECLS

#endif
