#include <manx/content/content_project.h>
#include <manx/content/model_asset.h>
#include <manx/core/error.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "content/model/readers.h"
#include "graphics/model/model.h"

#include <string.h>

static bool has_extension(const MxAssetSource *source, const char *extension) {
    return mx_text_equals_ignore_case(mx_text(mx_path_extension(source->path)), extension);
}

static bool looks_like_gltf(const MxAssetSource *source) {
    MxText start = mx_text_trim((MxText){(const char *)source->bytes.data, source->bytes.size});
    return has_extension(source, ".gltf") || has_extension(source, ".glb") ||
           (start.size >= 4 && (start.data[0] == '{' || memcmp(start.data, "glTF", 4) == 0));
}

static bool decode(const MxAssetSource *source, void *data) {
    if (mx_xnb_is_recognized(source->bytes))
        return mx_model_data_decode_xnb(source->bytes, source->path, source->content, data);
    if (looks_like_gltf(source))
        return mx_model_data_decode_gltf(source, data) && mx_model_data_process(data, source->path, source->options);
    if (has_extension(source, ".x") || mx_bytes_starts_with(source->bytes, "xof ")) {
        return mx_model_data_decode_x(source, source->options, data);
    }
    if (has_extension(source, ".fbx") || mx_model_fbx_version(source->bytes) > 0)
        return mx_model_data_decode_fbx(source, source->options, data);
    if (has_extension(source, ".vox"))
        return mx_model_data_decode_vox(source->bytes, source->path, data) &&
               mx_model_data_process(data, source->path, source->options);
    return mx_error_set_at(
        source->path, 0,
        "not a glTF, FBX, X, VOX or XNB model; for OBJ, link manx::import and call mx_import_register");
}

static void free_data(void *data) {
    mx_model_data_free(data);
}

static bool has_tags(const MxModelDesc *desc) {
    bool found = desc->tag != NULL;
    for (int m = 0; m < desc->mesh_count; m++) {
        found |= desc->meshes[m].tag != NULL;
        for (int p = 0; p < desc->meshes[m].part_count; p++) found |= desc->meshes[m].parts[p].tag != NULL;
    }
    return found;
}

static void release_xnb(void *xnb) {
    mx_xnb_destroy(xnb);
}

static bool create(const MxAssetSource *source, void *decoded, MxAsset *asset) {
    MxModelData *data = decoded;
    if (!mx_model_data_process(data, source->path, source->options)) return false; // an added format's decoder need not
    MxModelDesc desc = data->desc;
    bool keeps_xnb = data->xnb && has_tags(&desc);
    if (keeps_xnb) desc.release = release_xnb, desc.user = data->xnb;
    MxDevice *device = source->content->desc.device;
    if (device && !mx_content_device(source->content)) return mx_error_set_at(source->path, 0, "%s", mx_error());
    if (!device || mxi_model_data_load_materials(source, data))
        asset->pointer = mxi_model_create(device, &desc, &data->bulk_arena);
    mxi_model_data_release_effects(data);
    if (!asset->pointer) return mx_error_set_at(source->path, 0, "%s", mx_error());
    if (keeps_xnb) data->xnb = NULL;
    return true;
}

static void destroy(MxAsset asset) {
    mx_model_destroy(asset.pointer);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return mxi_model_replace(asset.pointer, fresh.pointer);
}

static bool options_equal(const void *left, const void *right) {
    const MxModelOptions *a = left, *b = right;
    return a->xna_pipeline == b->xna_pipeline && (a->scale == 0 ? 1 : a->scale) == (b->scale == 0 ? 1 : b->scale) &&
           mx_vec3_equals(a->rotation, b->rotation) && a->swap_winding_order == b->swap_winding_order &&
           a->generate_tangents == b->generate_tangents &&
           a->premultiply_vertex_colors == b->premultiply_vertex_colors && a->default_effect == b->default_effect &&
           MX_ASSET_TEXTURE.options_equal(&a->textures, &b->textures);
}

static const char *remedy(const char *extension) {
    if (mxi_is_extension_among(extension, ".obj")) return "link the import kit, and call mx_import_register first";
    return mxi_is_extension_among(extension, ".blend .dae .3ds .max .stl .ply .usdz") ? "export it as glTF" : NULL;
}

static const void *project_options(const MxContentItem *item) {
    return &item->model;
}

const MxAssetType MX_ASSET_MODEL = {
    .name = "model",
    .extensions = (const char *const[]){".xnb", ".glb", ".gltf", ".fbx", ".x", ".vox", NULL},
    .options_size = sizeof(MxModelOptions),
    .data_size = sizeof(MxModelData),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .options_equal = options_equal,
    .remedy = remedy,
    .project_options = project_options,
};

MxModel *mx_content_load_model(MxContentManager *content, const char *name) {
    return mx_content_load_model_with(content, name, NULL);
}

MxModel *mx_content_load_model_with(MxContentManager *content, const char *name, const MxModelOptions *options) {
    return mx_content_load(content, &MX_ASSET_MODEL, name, options).pointer;
}
