// The textures that a font's glyphs are put in as they are made. A glyph never moves, so sprites that are waiting in a
// batch stay right.
#ifndef MANX_SRC_GRAPHICS_TEXT_GLYPH_ATLAS_H
#define MANX_SRC_GRAPHICS_TEXT_GLYPH_ATLAS_H

#include <manx/graphics/text_shaper.h>

enum {
    MXI_MAX_ATLAS_PAGES = 64
};

// A zeroed one is empty.
typedef struct MxiGlyphAtlas {
    MxTexture pages[MXI_MAX_ATLAS_PAGES];
    int page_count;
    MxGlyphShelf shelf; // of the last page
} MxiGlyphAtlas;

// Copies a bitmap into a page as premultiplied white. `line_spacing` suggests how large a page should be.
bool mxi_glyph_atlas_add(MxiGlyphAtlas *atlas, MxDevice *device, const MxGlyphBitmap *bitmap, int line_spacing,
                         MxTexture *page, MxRect *bounds);

void mxi_glyph_atlas_free(MxiGlyphAtlas *atlas);

#endif
