// Makes one atlas of a BMFont's pages. Each page, or in a packed font each channel of one, is a layer in a grid.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/core/sort.h>
#include <manx/math/math_helper.h>

#include "content/font/bitmap_font.h"
#include "content/font/bmfont.h"
#include "content/image/image.h"

#include <string.h>

enum {
    WHOLE_PAGE = 4, // after the four channels, in the order of an MxColor
    LAYERS_PER_PAGE,
    GLYPH_AND_OUTLINE = 2,
};

typedef struct Assembly {
    const MxAssetSource *source;
    MxiBmFont file;
    MxImage pages[MXI_MAX_BMFONT_PAGES];
    size_t page_bytes;
    uint16_t layers[MXI_MAX_BMFONT_PAGES][LAYERS_PER_PAGE]; // the place in the grid, from 1; 0 if it is not used
    int layer_count, columns;
    int layer_width, layer_height;
} Assembly;

static int layer_of(const MxiBmFont *file, const MxiBmChar *character) {
    static const int channel_bits[] = {4, 2, 1, 8};
    for (int i = 0; file->is_packed && i < MX_COUNT_OF(channel_bits); i++) {
        if (character->channel == channel_bits[i]) return i;
    }
    return WHOLE_PAGE;
}

// Some programs save the path that the page had on the artist's machine.
static bool load_page(Assembly *assembly, int index) {
    const MxAssetSource *source = assembly->source;
    const char *name = assembly->file.pages[index], *bare_name = mx_path_file_name(name), *path;
    MxImage *page = &assembly->pages[index];
    MxBytes bytes;
    if (!mx_asset_source_read_file(source, name, &bytes, &path) &&
        (bare_name == name || !bare_name[0] || !mx_asset_source_read_file(source, bare_name, &bytes, &path))) {
        return false;
    }
    if (!mx_image_decode(bytes, path, page) || !mx_image_convert_to_color(page))
        return mx_error_set_at(source->path, 0, "%s", mx_error());
    assembly->page_bytes += page->size;
    assembly->layer_width = mx_max_int(assembly->layer_width, page->width);
    assembly->layer_height = mx_max_int(assembly->layer_height, page->height);
    return assembly->page_bytes <= MX_IMAGE_MAX_SIZE ||
           mx_error_set_at(source->path, 0, "the pages need more than the limit of %zu bytes", MX_IMAGE_MAX_SIZE);
}

static bool is_blank(const MxiBmChar *character) {
    return character->width == 0 || character->height == 0;
}

// Loads the character's page if it is the first to need it.
static bool place_character(Assembly *assembly, const MxiBmChar *at) {
    const MxiBmFont *file = &assembly->file;
    if (is_blank(at)) return true;
    if (at->page < 0 || at->page >= MXI_MAX_BMFONT_PAGES || !file->pages[at->page])
        return mx_error_set_at(file->name, at->line, "character %d is on page %d, which is not listed", at->id,
                               at->page);
    const MxImage *page = &assembly->pages[at->page];
    if (!page->pixels && !load_page(assembly, at->page)) return false;
    if (at->x < 0 || at->y < 0 || at->width < 0 || at->height < 0 || at->x + at->width > page->width ||
        at->y + at->height > page->height) {
        return mx_error_set_at(file->name, at->line, "character %d is outside %s, which is %dx%d", at->id,
                               file->pages[at->page], page->width, page->height);
    }
    uint16_t *layer = &assembly->layers[at->page][layer_of(file, at)];
    if (*layer == 0) *layer = (uint16_t)++assembly->layer_count;
    return true;
}

static MxPoint layer_corner(const Assembly *assembly, int page, int layer) {
    int place = assembly->layers[page][layer] - 1;
    return mx_point(place % assembly->columns * assembly->layer_width,
                    place / assembly->columns * assembly->layer_height);
}

// An 8-bit page decodes as opaque grey, and its brightness is how much of each pixel is covered.
static bool is_opaque_grey(const MxImage *page) {
    const MxColor *pixels = (const MxColor *)page->pixels;
    for (size_t i = 0; i < mxi_image_pixel_count(page, 0); i++) {
        if (pixels[i].a != 255 || pixels[i].r != pixels[i].g || pixels[i].r != pixels[i].b) return false;
    }
    return true;
}

// Where one channel holds both, the lower half of its range is the black outline, and the upper half the character.
static MxColor color_of_coverage(const MxiBmFont *file, int value) {
    if (file->alpha_content != GLYPH_AND_OUTLINE || file->outline == 0) return (MxColor){255, 255, 255, (uint8_t)value};
    uint8_t brightness = (uint8_t)mx_max_int(2 * value - 255, 0);
    return (MxColor){brightness, brightness, brightness, (uint8_t)mx_min_int(2 * value, 255)};
}

static void copy_layer(const Assembly *assembly, int index, int layer, MxImage *atlas) {
    const MxImage *page = &assembly->pages[index];
    MxPoint corner = layer_corner(assembly, index, layer);
    int channel = layer == WHOLE_PAGE && is_opaque_grey(page) ? 0 : layer;
    size_t width = (size_t)page->width;
    for (int y = 0; y < page->height; y++) {
        const uint8_t *from = page->pixels + (size_t)y * width * sizeof(MxColor);
        MxColor *to = (MxColor *)atlas->pixels + (size_t)(corner.y + y) * (size_t)atlas->width + (size_t)corner.x;
        if (channel == WHOLE_PAGE) memcpy(to, from, width * sizeof *to);
        for (size_t x = 0; channel != WHOLE_PAGE && x < width; x++)
            to[x] = color_of_coverage(&assembly->file, from[x * sizeof *to + (size_t)channel]);
    }
    atlas->is_premultiplied = page->is_premultiplied && channel == WHOLE_PAGE;
}

static bool make_atlas(Assembly *assembly, MxImage *atlas) {
    assembly->columns = 1;
    while (assembly->columns * assembly->columns < assembly->layer_count) assembly->columns++;
    int rows = (assembly->layer_count + assembly->columns - 1) / assembly->columns;
    MxByteReader errors = mx_byte_reader((MxBytes){0}, assembly->source->path);
    if (!mxi_image_allocate_color(atlas, &errors, mx_max_int(assembly->columns * assembly->layer_width, 1),
                                  mx_max_int(rows * assembly->layer_height, 1), 0)) {
        return false;
    }
    for (int page = 0; page < MXI_MAX_BMFONT_PAGES; page++) {
        for (int layer = 0; layer < LAYERS_PER_PAGE; layer++) {
            if (assembly->layers[page][layer]) copy_layer(assembly, page, layer, atlas);
        }
    }
    return true;
}

static MxGlyph make_glyph(const Assembly *assembly, const MxiBmChar *at) {
    MxGlyph glyph = {.character = at->id < 0 ? MX_REPLACEMENT_CHARACTER : (uint32_t)at->id,
                     .cropping = {at->x_offset, at->y_offset, at->advance, assembly->file.line_height},
                     .width = (float)at->advance};
    if (is_blank(at)) return glyph;
    MxPoint corner = layer_corner(assembly, at->page, layer_of(&assembly->file, at));
    glyph.bounds = mx_rect(corner.x + at->x, corner.y + at->y, at->width, at->height);
    return glyph;
}

static bool describe(const Assembly *assembly, MxiBitmapFont *font) {
    const MxiBmFont *file = &assembly->file;
    MxKerningPair *pairs = mx_arena_alloc(&font->arena, (size_t)file->pair_count, sizeof *pairs);
    MxGlyph *glyphs = pairs ? mx_alloc((size_t)file->char_count, sizeof *glyphs) : NULL;
    if (!glyphs) return false;
    for (int i = 0; i < file->pair_count; i++) pairs[i] = file->pairs[i];
    mx_sort(pairs, file->pair_count, sizeof *pairs, mxi_compare_kerning_pairs);
    for (int i = 0; i < file->char_count; i++) glyphs[i] = make_glyph(assembly, &file->chars[i]);
    font->data = (MxSpriteFontData){.line_spacing = file->line_height,
                                    .ascent = file->base,
                                    .kerning_pairs = pairs,
                                    .kerning_pair_count = file->pair_count};
    bool ok = mxi_bitmap_font_finish(font, glyphs, file->char_count, assembly->source->options);
    mx_free(glyphs);
    return ok || mx_error_set_at(file->name, 0, "%s", mx_error());
}

bool mxi_decode_bmfont(const MxAssetSource *source, MxiBitmapFont *font) {
    Assembly *assembly = mx_alloc(1, sizeof *assembly);
    if (!assembly) return false;
    assembly->source = source;
    bool ok = mxi_bmfont_parse(source->bytes, source->path, &assembly->file);
    for (int i = 0; ok && i < assembly->file.char_count; i++) ok = place_character(assembly, &assembly->file.chars[i]);
    ok = ok && make_atlas(assembly, &font->atlas) && describe(assembly, font);
    for (int i = 0; i < MXI_MAX_BMFONT_PAGES; i++) mx_image_free(&assembly->pages[i]);
    mxi_bmfont_free(&assembly->file);
    mx_free(assembly);
    return ok;
}
