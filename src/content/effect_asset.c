#include <manx/content/effect_asset.h>
#include <manx/content/xnb.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>
#include <manx/graphics/resource.h>

#include "content/manager.h"
#include "graphics/effects/effect_data.h"

static bool read_include(const char *path, MxBytes *text, void *source) {
    return mx_asset_source_read_file(source, path, text, NULL);
}

static bool decode(const MxAssetSource *source, void *data) {
    if (mx_xnb_is_recognized(source->bytes)) {
        return mx_error_set_at(source->path, 0,
                               "an XNB effect is a compiled shader, which cannot be read; write it as .glsl");
    }
    char *text = mx_text_decode(source->bytes, source->path);
    bool decoded =
        text && mxi_effect_data_from_glsl(data, &(MxEffectDesc){text, source->path, read_include, (void *)source});
    mx_free(text);
    return decoded;
}

static void free_data(void *data) {
    mxi_effect_data_free(data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    MxDevice *device = mx_content_device(source->content);
    if (!device) return mx_error_set_at(source->path, 0, "%s", mx_error());
    asset->id = mxi_effect_create_from_data(device, data).id;
    if (asset->id != 0 && mx_graphics_resource_set_name(asset->id, source->path)) return true;
    mx_effect_destroy((MxEffect){asset->id});
    return false;
}

static void destroy(MxAsset asset) {
    mx_effect_destroy((MxEffect){asset.id});
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return mx_effect_replace((MxEffect){asset.id}, (MxEffect){fresh.id});
}

static bool is_alive(MxAsset asset) {
    return mx_effect_is_valid((MxEffect){asset.id});
}

static const char *remedy(const char *extension) {
    bool is_hlsl = mxi_is_extension_among(extension, ".fx .hlsl .fxb .fxo .mgfx .mgfxo");
    return is_hlsl ? "effects are GLSL, not HLSL; write it as .glsl" : NULL;
}

const MxAssetType MX_ASSET_EFFECT = {
    .name = "effect",
    // An XNB is looked for only to say why it cannot be used.
    .extensions = (const char *const[]){".glsl", ".xnb", NULL},
    .data_size = sizeof(MxiEffectData),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .is_alive = is_alive,
    .remedy = remedy,
};

MxEffect mx_content_load_effect(MxContentManager *content, const char *name) {
    return (MxEffect){mx_content_load(content, &MX_ASSET_EFFECT, name, NULL).id};
}
