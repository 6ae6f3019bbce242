#include "glyph_cache.h"

#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

enum {
    SMALLEST_TABLE = 256,
    GLYPHS_ACROSS_PAGE = 4,
};

static bool is_same(GlyphKey a, GlyphKey b) {
    return a.glyph == b.glyph && a.size == b.size && a.outline == b.outline && a.phase == b.phase &&
           a.is_true == b.is_true;
}

// The key's entry, or the free one where it belongs.
static CachedGlyph *find(const GlyphCache *cache, GlyphKey key) {
    uint32_t mask = (uint32_t)cache->capacity - 1;
    uint32_t hash =
        (key.glyph * PHASES + (uint32_t)key.phase + (uint32_t)(key.size + key.outline) * 40503u) * 2654435761u;
    for (uint32_t i = hash ^ hash >> 16;; i++) {
        CachedGlyph *entry = &cache->table[i & mask];
        if (entry->key.size == 0 || is_same(entry->key, key)) return entry;
    }
}

static bool is_on_its_page(const GlyphCache *cache, const CachedGlyph *entry) {
    return entry->sprite.texture.id != 0 && cache->pages[entry->page].texture.id == entry->sprite.texture.id;
}

// Keeps only the glyphs whose pages are still there, in a table with room for as many again.
static bool rebuild_table(GlyphCache *cache) {
    CachedGlyph *old = cache->table, *end = old ? old + cache->capacity : NULL;
    int count = 0, capacity = SMALLEST_TABLE;
    for (const CachedGlyph *entry = old; entry != end; entry++) count += is_on_its_page(cache, entry);
    while (capacity < 4 * count) capacity *= 2;
    CachedGlyph *table = mx_alloc((size_t)capacity, sizeof *table);
    if (!table) return false;
    cache->table = table, cache->capacity = capacity, cache->count = count;
    for (const CachedGlyph *entry = old; entry != end; entry++) {
        if (is_on_its_page(cache, entry)) *find(cache, entry->key) = *entry;
    }
    mx_free(old);
    return true;
}

static void release_oldest_page(GlyphCache *cache) {
    GlyphPage *oldest = NULL;
    for (GlyphPage *page = cache->pages; page < cache->pages + MAX_PAGES; page++) {
        if (page->texture.id != 0 && (!oldest || page->last_use < oldest->last_use)) oldest = page;
    }
    if (!oldest) return;
    cache->texel_count -= oldest->shelf.side * oldest->shelf.side;
    mx_texture_destroy(oldest->texture);
    *oldest = (GlyphPage){0};
}

// Finds room for a rectangle, and gives its page; -1 on failure.
static int place(GlyphCache *cache, MxRect *rect) {
    int side = SMALLEST_PAGE, free_page = 0;
    while (side < MAX_GLYPH_SIDE && side < GLYPHS_ACROSS_PAGE * mx_max_int(rect->width, rect->height)) side *= 2;
    for (int i = 0; i < MAX_PAGES; i++) {
        if (cache->pages[i].shelf.side == side && mx_glyph_shelf_place(&cache->pages[i].shelf, rect)) return i;
    }
    while (cache->texel_count + side * side > MX_SCALABLE_FONT_MAX_TEXELS) release_oldest_page(cache);
    while (cache->pages[free_page].texture.id != 0) free_page++;
    GlyphPage *page = &cache->pages[free_page];
    page->texture = mx_texture_create(cache->device, &(MxTextureDesc){.width = side, .height = side});
    if (page->texture.id == 0) return -1;
    page->shelf = (MxGlyphShelf){.side = side};
    cache->texel_count += side * side;
    return mx_glyph_shelf_place(&page->shelf, rect) ? free_page : -1;
}

static bool store(GlyphCache *cache, Raster raster, CachedGlyph *entry) {
    if (raster.width == 0) return true;
    MxRect source = {0, 0, raster.width, raster.height};
    entry->page = place(cache, &source);
    if (entry->page < 0) return false;
    entry->sprite = (MxGlyphSprite){cache->pages[entry->page].texture, source, raster.area, raster.is_colored};
    MxTextureRegion region = {.x = source.x, .y = source.y, .width = source.width, .height = source.height};
    return mx_texture_set_data_region(entry->sprite.texture, &region, raster.pixels,
                                      (size_t)raster.width * (size_t)raster.height * sizeof(MxColor));
}

MxGlyphSprite mxi_glyph_cache_get(GlyphCache *cache, Face *face, GlyphKey key) {
    if (2 * cache->count >= cache->capacity && !rebuild_table(cache)) return (MxGlyphSprite){0};
    CachedGlyph *entry = find(cache, key);
    bool is_new = entry->key.size == 0;
    if (is_new || (entry->sprite.texture.id != 0 && !is_on_its_page(cache, entry))) {
        CachedGlyph made = {.key = key};
        if (!store(cache, mxi_face_raster(face, key), &made)) return (MxGlyphSprite){0};
        *entry = made;
        cache->count += is_new;
    }
    if (entry->sprite.texture.id != 0) cache->pages[entry->page].last_use = ++cache->clock;
    return entry->sprite;
}

void mxi_glyph_cache_free(GlyphCache *cache) {
    for (int i = 0; i < MAX_PAGES; i++) mx_texture_destroy(cache->pages[i].texture);
    mx_free(cache->table);
}
