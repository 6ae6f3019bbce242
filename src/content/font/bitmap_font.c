// What all fonts with a fixed atlas share: choosing the decoder, and making the MxSpriteFont.
#include <manx/content/font_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/font/bitmap_font.h"
#include "content/font/bmfont.h"
#include "content/manager.h"

#include <stdlib.h>
#include <string.h>

void mxi_bitmap_font_free(MxiBitmapFont *font) {
    mx_xnb_destroy(font->xnb);
    mx_image_free(&font->atlas);
    mx_arena_free(&font->arena);
}

static bool has_character(const MxSpriteFontData *data, uint32_t character) {
    for (int i = 0; i < data->glyph_count; i++) {
        if (data->characters[i] == character) return true;
    }
    return false;
}

static bool choose_default_character(MxSpriteFontData *data, uint32_t wanted) {
    if (wanted && !has_character(data, wanted))
        return mx_error_set("U+%04X cannot be the default character: the font lacks it", wanted);
    if (!wanted) wanted = has_character(data, MX_REPLACEMENT_CHARACTER) ? MX_REPLACEMENT_CHARACTER : '?';
    data->has_default_character = has_character(data, wanted);
    data->default_character = data->has_default_character ? wanted : 0;
    return true;
}

bool mxi_bitmap_font_finish(MxiBitmapFont *font, const MxGlyph *glyphs, int count, const MxFontOptions *options) {
    uint32_t *characters = mx_arena_alloc(&font->arena, (size_t)count, sizeof *characters);
    MxRect *bounds = mx_arena_alloc(&font->arena, (size_t)count, sizeof *bounds);
    MxRect *cropping = mx_arena_alloc(&font->arena, (size_t)count, sizeof *cropping);
    MxVec3 *kerning = mx_arena_alloc(&font->arena, (size_t)count, sizeof *kerning);
    if (!characters || !bounds || !cropping || !kerning) return false;
    for (int i = 0; i < count; i++) {
        characters[i] = glyphs[i].character;
        bounds[i] = glyphs[i].bounds;
        cropping[i] = glyphs[i].cropping;
        kerning[i] = mx_vec3(glyphs[i].left_bearing, glyphs[i].width, glyphs[i].right_bearing);
    }
    MxSpriteFontData *data = &font->data;
    data->atlas = &font->atlas;
    data->glyph_count = count;
    data->characters = characters, data->bounds = bounds, data->cropping = cropping, data->kerning = kerning;
    data->spacing = options->spacing;
    if (options->style & MX_FONT_STYLE_NO_KERNING) data->kerning_pair_count = 0;
    return choose_default_character(data, options->default_character) &&
           (options->straight_alpha || mx_image_premultiply(&font->atlas));
}

static bool decode_xnb(const MxAssetSource *source, MxiBitmapFont *font) {
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D, NULL};
    font->xnb = mx_xnb_decode(source->bytes,
                              &(MxXnbDesc){.name = source->path, .expected = &MX_XNB_SPRITE_FONT, .readers = readers});
    const MxSpriteFontData *data = font->xnb ? mx_xnb_root(font->xnb).value : NULL;
    if (!data || !mx_image_copy(data->atlas, &font->atlas)) return false;
    font->data = *data;
    font->data.atlas = &font->atlas;
    return mx_image_premultiply(&font->atlas);
}

static bool is_bmfont(const MxAssetSource *source) {
    return mxi_is_binary_bmfont(source->bytes) || mxi_is_extension_among(mx_path_extension(source->path), ".fnt .xml");
}

bool mxi_is_bitmap_font(const MxAssetSource *source) {
    if (mx_xnb_is_recognized(source->bytes)) return true;
    if (mx_typeface_is_recognized(source->bytes)) return false;
    return is_bmfont(source) || mxi_is_extension_among(mx_path_extension(source->path), ".png .bmp .tga .dds .gif");
}

bool mxi_bitmap_font_decode(const MxAssetSource *source, void *data) {
    if (mx_xnb_is_recognized(source->bytes)) return decode_xnb(source, data);
    return is_bmfont(source) ? mxi_decode_bmfont(source, data) : mxi_decode_bordered_font(source, data);
}

// A font's own copy of its kerning pairs.
typedef struct KerningTable {
    size_t count;
    MxKerningPair pairs[];
} KerningTable;

static int find_kerning(void *user, uint32_t first, uint32_t second) {
    const KerningTable *table = user;
    const MxKerningPair *pair = bsearch(&(MxKerningPair){first, second, 0}, table->pairs, table->count,
                                        sizeof *table->pairs, mxi_compare_kerning_pairs);
    return pair ? pair->amount : 0;
}

static bool copy_kerning(const MxSpriteFontData *data, MxGlyphSource *source) {
    size_t count = (size_t)data->kerning_pair_count;
    if (count == 0) return true;
    KerningTable *table = mx_alloc(1, sizeof *table + count * sizeof *table->pairs);
    if (!table) return false;
    table->count = count;
    memcpy(table->pairs, data->kerning_pairs, count * sizeof *table->pairs);
    *source = (MxGlyphSource){.user = table, .kerning = find_kerning, .destroy = mx_free};
    return true;
}

MxSpriteFont mxi_bitmap_font_create(const MxiBitmapFont *font, MxDevice *device) {
    const MxSpriteFontData *data = &font->data;
    MxGlyph *glyphs = mx_alloc((size_t)data->glyph_count, sizeof *glyphs);
    if (!glyphs) return (MxSpriteFont){0};
    for (int i = 0; i < data->glyph_count; i++) {
        MxVec3 kerning = data->kerning[i];
        glyphs[i] = (MxGlyph){data->characters[i], data->bounds[i], data->cropping[i], kerning.x, kerning.y, kerning.z};
    }
    MxSpriteFontDesc desc = {.glyphs = glyphs,
                             .glyph_count = data->glyph_count,
                             .line_spacing = data->line_spacing,
                             .ascent = data->ascent,
                             .spacing = data->spacing};
    if (data->has_default_character && has_character(data, data->default_character))
        desc.default_character = data->default_character;
    if (copy_kerning(data, &desc.source)) desc.texture = mx_image_create_texture(&font->atlas, device, false);
    if (desc.texture.id == 0) mx_free(desc.source.user);
    MxSpriteFont created = desc.texture.id != 0 ? mx_sprite_font_create(device, &desc) : (MxSpriteFont){0};
    mx_free(glyphs);
    return created;
}

static void free_data(void *data) {
    mxi_bitmap_font_free(data);
}

const MxAssetType MX_ASSET_SPRITE_FONT_DATA = {
    .name = "bitmap font",
    .extensions = (const char *const[]){".xnb", MXI_BITMAP_FONT_EXTENSIONS, NULL},
    .options_size = sizeof(MxFontOptions),
    .data_size = sizeof(MxiBitmapFont),
    .decode = mxi_bitmap_font_decode,
    .free_data = free_data,
    .options_equal = mxi_font_options_equal,
    .project_options = mxi_font_project_options,
};

bool mxi_font_options_equal(const void *left, const void *right) {
    const MxFontOptions *a = left, *b = right;
    return a->pixel_size == b->pixel_size && a->style == b->style && a->spacing == b->spacing &&
           a->default_character == b->default_character && a->face_index == b->face_index &&
           a->first_character == b->first_character && a->straight_alpha == b->straight_alpha;
}

const void *mxi_font_project_options(const MxContentItem *item) {
    return &item->font;
}
