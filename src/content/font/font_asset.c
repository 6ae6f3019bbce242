#include <manx/content/font_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/font/bitmap_font.h"
#include "content/font/font_description.h"
#include "content/font/installed_font.h"
#include "content/font/typeface.h"
#include "content/manager.h"

#include <string.h>

// Either a font with a fixed atlas, or a typeface.
typedef struct Decoded {
    MxiBitmapFont bitmap;
    MxTypeface *typeface;
    MxFontOptions options;
} Decoded;

// What a .spritefont's name may mean.
static const MxAssetType FONT_FILE = {.name = "font",
                                      .extensions = (const char *const[]){".ttf", ".otf", ".ttc", NULL}};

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
        path = mxi_find_installed_font(name, &description->options);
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
    Decoded *font = data;
    return mxi_is_bitmap_font(source) ? mxi_bitmap_font_decode(source, &font->bitmap) : decode_typeface(source, font);
}

static void free_data(void *data) {
    Decoded *font = data;
    mxi_bitmap_font_free(&font->bitmap);
    mx_typeface_destroy(font->typeface);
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
    if (device)
        asset->id =
            (font->typeface ? create_from_typeface(device, font) : mxi_bitmap_font_create(&font->bitmap, device)).id;
    bool names_file = strncmp(mx_error(), source->path, strlen(source->path)) == 0;
    return asset->id != 0 || (!names_file && mx_error_set_at(source->path, 0, "%s", mx_error()));
}

static void destroy(MxAsset asset) {
    mx_sprite_font_destroy((MxSpriteFont){asset.id});
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return mx_sprite_font_replace((MxSpriteFont){asset.id}, (MxSpriteFont){fresh.id});
}

#define TYPEFACE_EXTENSIONS ".spritefont", ".ttf", ".otf", ".ttc"

static bool is_alive(MxAsset asset) {
    return mx_sprite_font_is_valid((MxSpriteFont){asset.id});
}

static const char *remedy(const char *extension) {
    if (mxi_is_extension_among(extension, ".woff .woff2")) return "give its name with the extension";
    return mxi_is_extension_among(extension, ".fon .bdf") ? "use a TrueType or OpenType font" : NULL;
}

const MxAssetType MX_ASSET_SPRITE_FONT = {
    .name = "font",
    .extensions = (const char *const[]){".xnb", TYPEFACE_EXTENSIONS, MXI_BITMAP_FONT_EXTENSIONS, NULL},
    .options_size = sizeof(MxFontOptions),
    .data_size = sizeof(Decoded),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .options_equal = mxi_font_options_equal,
    .is_alive = is_alive,
    .remedy = remedy,
    .project_options = mxi_font_project_options,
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
    .extensions = (const char *const[]){TYPEFACE_EXTENSIONS, NULL},
    .options_size = sizeof(MxFontOptions),
    .data_size = sizeof(Decoded),
    .decode = decode_typeface,
    .free_data = free_data,
    .create = take_typeface,
    .destroy = destroy_typeface,
    .options_equal = mxi_font_options_equal,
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
