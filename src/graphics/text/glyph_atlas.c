#include <manx/core/error.h>

#include "graphics/text/glyph_atlas.h"

enum {
    SMALLEST_PAGE = 256,
    LARGEST_USUAL_PAGE = 2048, // only a glyph that would not fit makes a larger one
    LARGEST_GLYPH = 4096,
    LINES_PER_FIRST_PAGE = 8,
};

bool mx_glyph_shelf_place(MxGlyphShelf *shelf, MxRect *rectangle) {
    if (!MX_NOT_NULL(shelf) || !MX_NOT_NULL(rectangle)) return false;
    MxGlyphShelf next = *shelf;
    if (next.x + rectangle->width + 2 > next.side) next = (MxGlyphShelf){.side = next.side, .y = next.y + next.height};
    if (next.x + rectangle->width + 2 > next.side || next.y + rectangle->height + 2 > next.side) return false;
    rectangle->x = next.x + 1;
    rectangle->y = next.y + 1;
    next.x += rectangle->width + 1;
    if (next.height < rectangle->height + 1) next.height = rectangle->height + 1;
    *shelf = next;
    return true;
}

static bool add_page(MxiGlyphAtlas *atlas, MxDevice *device, const MxGlyphBitmap *bitmap, int line_spacing) {
    if (atlas->page_count == MXI_MAX_ATLAS_PAGES) {
        return mx_error_misuse("a font's glyphs have filled the limit of %d textures", MXI_MAX_ATLAS_PAGES);
    }
    int side = SMALLEST_PAGE;
    while (side < LARGEST_USUAL_PAGE && (side <= atlas->shelf.side || side / LINES_PER_FIRST_PAGE < line_spacing))
        side *= 2;
    while (side < bitmap->width + 2 || side < bitmap->height + 2) side *= 2;
    MxTexture page = mx_texture_create(device, &(MxTextureDesc){.width = side, .height = side});
    if (!mx_texture_is_valid(page)) return false;
    atlas->pages[atlas->page_count++] = page;
    atlas->shelf = (MxGlyphShelf){.side = side};
    return true;
}

// In bands that fit on the stack, so that a new character in the middle of a game costs no allocation.
static bool upload(MxTexture page, MxRect bounds, const uint8_t *coverage) {
    MxColor band[LARGEST_GLYPH];
    int band_rows = LARGEST_GLYPH / bounds.width;
    for (int y = 0; y < bounds.height; y += band_rows) {
        int rows = bounds.height - y < band_rows ? bounds.height - y : band_rows, count = rows * bounds.width;
        for (int i = 0; i < count; i++, coverage++) band[i] = (MxColor){*coverage, *coverage, *coverage, *coverage};
        MxTextureRegion region = {.x = bounds.x, .y = bounds.y + y, .width = bounds.width, .height = rows};
        if (!mx_texture_set_data_region(page, &region, band, (size_t)count * sizeof band[0])) return false;
    }
    return true;
}

bool mxi_glyph_atlas_add(MxiGlyphAtlas *atlas, MxDevice *device, const MxGlyphBitmap *bitmap, int line_spacing,
                         MxTexture *page, MxRect *bounds) {
    if (bitmap->width > LARGEST_GLYPH || bitmap->height > LARGEST_GLYPH || !bitmap->coverage) {
        return mx_error_misuse("a glyph needs its coverage, and sides of at most %d pixels", LARGEST_GLYPH);
    }
    *bounds = mx_rect(0, 0, bitmap->width, bitmap->height);
    while (!mx_glyph_shelf_place(&atlas->shelf, bounds)) {
        if (!add_page(atlas, device, bitmap, line_spacing)) return false;
    }
    *page = atlas->pages[atlas->page_count - 1];
    return upload(*page, *bounds, bitmap->coverage);
}

void mxi_glyph_atlas_free(MxiGlyphAtlas *atlas) {
    for (int i = 0; i < atlas->page_count; i++) mx_texture_destroy(atlas->pages[i]);
    *atlas = (MxiGlyphAtlas){0};
}
