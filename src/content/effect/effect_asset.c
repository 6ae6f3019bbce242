#include <manx/content/content_project.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/core/text.h>
#include <manx/graphics/resource.h>

#include "content/manager.h"
#include "graphics/effects/definition.h"

#include <string.h>

static bool read_include(const char *path, MxBytes *text, void *source) {
    return mx_asset_source_read_file(source, path, text, NULL);
}

// An XNB that is for another platform often has its source beside it. If not, the error stays as it is.
static bool decode_source_beside(const MxAssetSource *source, MxiEffectData *data) {
    const char *file_name = mx_path_file_name(source->path), *extension = mx_path_extension(file_name), *path;
    if (!source->content || !mxi_is_extension_among(extension, ".xnb") || strstr(mx_error(), "out of memory"))
        return false;
    char *refusal = mx_string_copy(mx_error());
    char *name = refusal ? mx_string_format("%.*s.fx", (int)(strlen(file_name) - strlen(extension)), file_name) : NULL;
    MxBytes bytes;
    bool is_found = name && mx_asset_source_read_file(source, name, &bytes, &path);
    if (is_found) mx_log(MX_LOG_LEVEL_WARNING, "%s; using %s", refusal, name);
    if (!is_found && !strstr(mx_error(), "out of memory")) mx_error_set("%s", refusal);
    mx_free(name);
    mx_free(refusal);
    return is_found && mxi_asset_source_decode_instead(source, path, bytes, data);
}

static bool decode_compiled(const MxAssetSource *source, MxiEffectData *data) {
    data->file_name = mx_arena_copy_text(&data->arena, mx_text(source->path));
    const MxEffectDefinition *definition =
        data->file_name ? mx_effect_definition_decode(source->bytes, source->path, &data->arena) : NULL;
    const MxEffectOptions *options = source->options;
    if (definition && definition->defines && options &&
        strncmp(definition->defines, options->defines, sizeof options->defines) != 0)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: this effect was translated with the defines \"%s\", and cannot take others",
               source->path, definition->defines);
    return definition ? mxi_effect_data_from_definition(data, definition) : decode_source_beside(source, data);
}

// The bytes are asked first, since packing leaves a translated effect under its source's name.
static bool decode(const MxAssetSource *source, void *data) {
    const char *extension = mx_path_extension(source->path);
    if (mx_xnb_is_recognized(source->bytes) || mx_effect_is_compiled(source->bytes) ||
        mxi_is_extension_among(extension, ".xnb .fxb .fxo .mgfxo .mgfx"))
        return decode_compiled(source, data);
    if (mxi_is_extension_among(extension, ".fx"))
        return mx_error_set_at(source->path, 0,
                               "this is HLSL source: link the hlsl kit, and call mx_hlsl_register first");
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
    return mxi_is_extension_among(extension, ".hlsl") ? "an effect in HLSL is a .fx file, with a technique" : NULL;
}

static const void *project_options(const MxContentItem *item) {
    return &item->effect;
}

const MxAssetType MX_ASSET_EFFECT = {
    .name = "effect",
    .extensions = (const char *const[]){".glsl", ".xnb", ".fx", ".fxb", ".fxo", ".mgfxo", ".mgfx", NULL},
    .options_size = sizeof(MxEffectOptions),
    .data_size = sizeof(MxiEffectData),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .is_alive = is_alive,
    .remedy = remedy,
    .project_options = project_options,
};

MxEffect mx_content_load_effect(MxContentManager *content, const char *name) {
    return (MxEffect){mx_content_load(content, &MX_ASSET_EFFECT, name, NULL).id};
}
