// The pictures of a face's glyphs, in textures. A glyph never moves, so sprites that wait in a batch stay right.
#ifndef MANX_KITS_TEXT_GLYPH_CACHE_H
#define MANX_KITS_TEXT_GLYPH_CACHE_H

#include "face.h"

#include <manx/graphics/text_shaper.h>
#include <manx/text/scalable_font.h>

enum {
    SMALLEST_PAGE = 512,
    MAX_PAGES = MX_SCALABLE_FONT_MAX_TEXELS / (SMALLEST_PAGE * SMALLEST_PAGE),
};

typedef struct GlyphPage {
    MxTexture texture; // null if this one is free
    MxGlyphShelf shelf;
    uint64_t last_use;
} GlyphPage;

typedef struct CachedGlyph {
    GlyphKey key; // whose size is 0 in a free entry
    MxGlyphSprite sprite;
    int page;
} CachedGlyph;

// A zeroed one, given a device, is empty.
typedef struct GlyphCache {
    MxDevice *device;
    GlyphPage pages[MAX_PAGES];
    int texel_count;
    uint64_t clock;
    CachedGlyph *table;
    int count, capacity; // the capacity is a power of two
} GlyphCache;

// Its area is from the pen. It has no texture if there is nothing to draw, or on failure.
MxGlyphSprite mxi_glyph_cache_get(GlyphCache *cache, Face *face, GlyphKey key);

void mxi_glyph_cache_free(GlyphCache *cache);

#endif
