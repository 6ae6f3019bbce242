#include "layout.h"

#include <manx/content/font_asset.h>
#include <manx/core.h>

// The framework finds the font that a description names.
static MxTypeface *read_description(const MxAssetSource *source) {
    const MxAssetType *type = &MX_ASSET_TYPEFACE;
    void *data = mx_alloc(1, type->data_size);
    if (!data) return NULL;
    MxAsset asset = {0};
    if (type->decode(source, data)) type->create(source, data, &asset);
    type->free_data(data);
    mx_free(data);
    return asset.pointer;
}

static bool decode(const MxAssetSource *source, void *data) {
    Font *font = *(Font **)data = mx_alloc(1, sizeof *font);
    if (!font) return false;
    if (mx_text_equals_ignore_case(mx_text(mx_path_extension(source->path)), ".spritefont"))
        return mxi_face_open_typeface(&font->face, read_description(source), source->path);
    return mxi_face_open(&font->face, source->bytes, source->path, source->options);
}

static void free_data(void *data) {
    mxi_scalable_font_destroy(*(Font **)data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    Font **font = data;
    MxDevice *device = mx_content_device(source->content);
    if (device) {
        asset->id = mxi_scalable_font_publish(*font, device).id;
        *font = NULL;
    }
    return asset->id != 0 || mx_error_set_at(source->path, 0, "%s", mx_error());
}

static void destroy(MxAsset asset) {
    MX_ASSET_SPRITE_FONT.destroy(asset);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return MX_ASSET_SPRITE_FONT.swap(asset, fresh);
}

static bool is_alive(MxAsset asset) {
    return MX_ASSET_SPRITE_FONT.is_alive(asset);
}

const MxAssetType MX_ASSET_SCALABLE_FONT = {
    .name = "font",
    .extensions = (const char *const[]){".spritefont", ".ttf", ".otf", ".ttc", NULL},
    .options_size = sizeof(MxFontOptions),
    .data_size = sizeof(Font *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .is_alive = is_alive,
};

MxSpriteFont mx_content_load_scalable_font(MxContentManager *content, const char *name, float pixel_size) {
    MxFontOptions options = {.pixel_size = pixel_size};
    return (MxSpriteFont){mx_content_load(content, &MX_ASSET_SCALABLE_FONT, name, &options).id};
}
