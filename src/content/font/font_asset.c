#include <manx/content/font_asset.h>
#include <manx/content/font_data.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/font/font_description.h"
#include "content/font/installed_font.h"
#include "content/font/typeface.h"
#include "content/manager.h"

#include <string.h>

// Either an XNB font, with a copy of its atlas that is ready to upload, or a typeface.
typedef struct Decoded {
    MxXnb *xnb;
    MxImage atlas;
    MxTypeface *typeface;
    MxFontOptions options;
} Decoded;

// What a .spritefont's name may mean.
static const MxAssetType FONT_FILE = {.name = "font",
                                      .extensions = (const char *const[]){".ttf", ".otf", ".ttc", NULL}};

static bool decode_xnb(const MxAssetSource *source, Decoded *font) {
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D, NULL};
    font->xnb = mx_xnb_decode(source->bytes,
                              &(MxXnbDesc){.name = source->path, .expected = &MX_XNB_SPRITE_FONT, .readers = readers});
    const MxSpriteFontData *data = font->xnb ? mx_xnb_root(font->xnb).value : NULL;
    return data && mx_image_copy(data->atlas, &font->atlas) && mx_image_premultiply(&font->atlas);
}

// The name is a file beside the description, or else in the root, or else an installed family.
static char *find_described_font(const MxAssetSource *source, MxiFontDescription *description) {
    const char *name = description->font_name;
    char *path = mxi_content_find(source->content, &FONT_FILE, mx_text(source->content->root->path), name);
    char *beside = mxi_content_find(source->content, &FONT_FILE, mxi_directory_of(source->path), name);
    if (beside) {
        mx_free(path);
        return beside;
    }
    bool is_file_name = strpbrk(name, "/\\") != NULL;
    for (const char *const *extension = FONT_FILE.extensions; *extension; extension++) {
        is_file_name |= mx_text_equals_ignore_case(mx_text(mx_path_extension(name)), *extension);
    }
    if (!path && !is_file_name) {
        path = mxi_find_installed_font(name, description->options.style, &description->options.face_index);
    }
    if (!path) mx_error_set_at(source->path, description->font_name_line, "%s", mx_error());
    return path;
}

static bool decode_description(const MxAssetSource *source, Decoded *font) {
    MxiFontDescription description;
    if (!mxi_font_description_parse(source->bytes, source->path, &description)) return false;
    description.options.style |= font->options.style;
    char *found = find_described_font(source, &description);
    MxFontOptions *options = &font->options;
    options->style = description.options.style;
    if (options->pixel_size == 0) options->pixel_size = description.options.pixel_size;
    if (options->spacing == 0) options->spacing = description.options.spacing;
    if (options->default_character == 0) options->default_character = description.options.default_character;
    if (options->face_index == 0) options->face_index = description.options.face_index;
    MxBytes file;
    if (found && mxi_asset_source_read_path(source, found, &file))
        font->typeface = mxi_typeface_create_shared(mxi_asset_source_share(source, found, file), options);
    mx_free(found);
    return font->typeface != NULL;
}

static bool decode_typeface(const MxAssetSource *source, void *data) {
    Decoded *font = data;
    font->options = *(const MxFontOptions *)source->options;
    if (mx_text_equals_ignore_case(mx_text(mx_path_extension(source->path)), ".spritefont")) {
        return decode_description(source, font);
    }
    font->typeface =
        mxi_typeface_create_shared(mxi_asset_source_share(source, source->path, source->bytes), &font->options);
    return font->typeface != NULL;
}

static bool decode(const MxAssetSource *source, void *data) {
    return mx_xnb_is_recognized(source->bytes) ? decode_xnb(source, data) : decode_typeface(source, data);
}

static void free_data(void *data) {
    Decoded *font = data;
    mx_xnb_destroy(font->xnb);
    mx_image_free(&font->atlas);
    mx_typeface_destroy(font->typeface);
}

static MxSpriteFont create_from_xnb(MxDevice *device, const Decoded *font) {
    const MxSpriteFontData *data = mx_xnb_root(font->xnb).value;
    MxGlyph *glyphs = mx_alloc((size_t)data->glyph_count, sizeof *glyphs);
    if (!glyphs) return (MxSpriteFont){0};
    MxSpriteFontDesc desc = {.texture = mx_image_create_texture(&font->atlas, device, false),
                             .glyphs = glyphs,
                             .glyph_count = data->glyph_count,
                             .line_spacing = data->line_spacing,
                             .spacing = data->spacing};
    for (int i = 0; i < data->glyph_count; i++) {
        MxVec3 kerning = data->kerning[i];
        glyphs[i] = (MxGlyph){data->characters[i], data->bounds[i], data->cropping[i], kerning.x, kerning.y, kerning.z};
        if (data->has_default_character && data->characters[i] == data->default_character) {
            desc.default_character = data->default_character;
        }
    }
    MxSpriteFont created = desc.texture.id != 0 ? mx_sprite_font_create(device, &desc) : (MxSpriteFont){0};
    mx_free(glyphs);
    return created;
}

static bool render_glyph(void *typeface, uint32_t character, MxGlyphBitmap *bitmap) {
    return mx_typeface_has_character(typeface, character) && mx_typeface_render(typeface, character, bitmap);
}

static int kern_pair(void *typeface, uint32_t first, uint32_t second) {
    return mx_typeface_kerning(typeface, first, second);
}

static void destroy_source(void *typeface) {
    mx_typeface_destroy(typeface);
}

static MxSpriteFont create_from_typeface(MxDevice *device, Decoded *font) {
    MxTypefaceInfo info = mx_typeface_info(font->typeface);
    MxSpriteFontDesc desc = {.source = {font->typeface, render_glyph, kern_pair, destroy_source},
                             .line_spacing = info.line_spacing,
                             .ascent = info.ascent,
                             .spacing = font->options.spacing,
                             .default_character = font->options.default_character};
    if (desc.default_character == 0 && mx_typeface_has_character(font->typeface, '?')) desc.default_character = '?';
    // Only the typeface can say why a glyph cannot be made.
    if (desc.default_character && !mx_typeface_render(font->typeface, desc.default_character, &(MxGlyphBitmap){0})) {
        return (MxSpriteFont){0};
    }
    font->typeface = NULL;
    return mx_sprite_font_create(device, &desc);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    Decoded *font = data;
    MxDevice *device = mx_content_device(source->content);
    if (device) asset->id = (font->xnb ? create_from_xnb(device, font) : create_from_typeface(device, font)).id;
    bool names_file = strncmp(mx_error(), source->path, strlen(source->path)) == 0;
    return asset->id != 0 || (!names_file && mx_error_set_at(source->path, 0, "%s", mx_error()));
}

static void destroy(MxAsset asset) {
    mx_sprite_font_destroy((MxSpriteFont){asset.id});
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return mx_sprite_font_replace((MxSpriteFont){asset.id}, (MxSpriteFont){fresh.id});
}

static const char *const EXTENSIONS[] = {".xnb", ".spritefont", ".ttf", ".otf", ".ttc", NULL};

static bool is_alive(MxAsset asset) {
    return mx_sprite_font_is_valid((MxSpriteFont){asset.id});
}

static const char *remedy(const char *extension) {
    if (mxi_is_extension_among(extension, ".woff .woff2")) return "give its name with the extension";
    return mxi_is_extension_among(extension, ".fnt .fon .bdf") ? "use a TrueType or OpenType font" : NULL;
}

const MxAssetType MX_ASSET_SPRITE_FONT = {
    .name = "font",
    .extensions = EXTENSIONS,
    .options_size = sizeof(MxFontOptions),
    .data_size = sizeof(Decoded),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .is_alive = is_alive,
    .remedy = remedy,
};

static bool take_typeface(const MxAssetSource *source, void *data, MxAsset *asset) {
    (void)source;
    Decoded *font = data;
    asset->pointer = font->typeface;
    font->typeface = NULL;
    return true;
}

static void destroy_typeface(MxAsset asset) {
    mx_typeface_destroy(asset.pointer);
}

const MxAssetType MX_ASSET_TYPEFACE = {
    .name = "typeface",
    .extensions = EXTENSIONS + 1,
    .options_size = sizeof(MxFontOptions),
    .data_size = sizeof(Decoded),
    .decode = decode_typeface,
    .free_data = free_data,
    .create = take_typeface,
    .destroy = destroy_typeface,
};

MxSpriteFont mx_content_load_sprite_font(MxContentManager *content, const char *name) {
    return mx_content_load_font_with(content, name, NULL);
}

MxSpriteFont mx_content_load_font(MxContentManager *content, const char *name, float pixel_size) {
    return mx_content_load_font_with(content, name, &(MxFontOptions){.pixel_size = pixel_size});
}

MxSpriteFont mx_content_load_font_with(MxContentManager *content, const char *name, const MxFontOptions *options) {
    return (MxSpriteFont){mx_content_load(content, &MX_ASSET_SPRITE_FONT, name, options).id};
}
