#include <manx/content/model_asset.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "graphics/model/model.h"

#include <string.h>

void mx_model_data_free(MxModelData *data) {
    if (!data) return;
    mx_xnb_destroy(data->xnb);
    mx_arena_free(&data->arena);
    mx_arena_free(&data->bulk_arena);
    *data = (MxModelData){0};
}

bool mx_model_data_finish(MxModelData *data) {
    return MX_NOT_NULL(data) && mx_model_desc_validate(&data->desc) && mxi_model_desc_measure(&data->desc);
}

static bool looks_like_gltf(const MxAssetSource *source) {
    MxText extension = mx_text(mx_path_extension(source->path));
    MxText start = mx_text_trim((MxText){(const char *)source->bytes.data, source->bytes.size});
    return mx_text_equals_ignore_case(extension, ".gltf") || mx_text_equals_ignore_case(extension, ".glb") ||
           (start.size >= 4 && (start.data[0] == '{' || memcmp(start.data, "glTF", 4) == 0));
}

static bool decode(const MxAssetSource *source, void *data) {
    if (mx_xnb_is_recognized(source->bytes))
        return mx_model_data_decode_xnb(source->bytes, source->path, source->content, data);
    if (looks_like_gltf(source)) return mx_model_data_decode_gltf(source, data);
    return mx_error_set_at(
        source->path, 0, "not a glTF or XNB model; for FBX, X and OBJ, link manx::import and call mx_import_register");
}

static void free_data(void *data) {
    mx_model_data_free(data);
}

// Modelling programs often save a path on the artist's own machine, so the bare file name is tried too.
static MxTexture load_texture(const MxAssetSource *source, const MxModelTextureSource *texture) {
    if (texture->file.size > 0) {
        return (MxTexture){
            mx_content_load_memory(source->content, &MX_ASSET_TEXTURE, texture->name, texture->file, &texture->options)
                .id};
    }
    MxTexture loaded = mx_content_load_texture_beside(source->content, source->path, texture->name, &texture->options);
    const char *bare_name = mx_path_file_name(texture->name);
    if (loaded.id != 0 || !texture->is_optional || bare_name == texture->name || !bare_name[0]) return loaded;
    return mx_content_load_texture_beside(source->content, source->path, bare_name, &texture->options);
}

// Each different texture that has been asked for, so that it is loaded, or warned of, once.
typedef struct TextureLoader {
    const MxAssetSource *source;
    struct Loaded {
        const MxModelTextureSource *source;
        MxTexture texture;
    } * loaded;
    int count, capacity;
} TextureLoader;

static bool is_same_texture(const MxModelTextureSource *a, const MxModelTextureSource *b) {
    return a->file.data == b->file.data && (a->file.size > 0 || a->name == b->name) &&
           MX_ASSET_TEXTURE.options_equal(&a->options, &b->options);
}

static bool provide_texture(TextureLoader *loader, const MxModelTextureSource *wanted, MxTextureKind kind,
                            MxTexture *texture) {
    if (!wanted->name) return true;
    // Only optional textures are remembered, since XNB's required ones are cached by their names.
    for (int i = 0; wanted->is_optional && i < loader->count; i++) {
        if (!is_same_texture(loader->loaded[i].source, wanted)) continue;
        *texture = loader->loaded[i].texture;
        return true;
    }
    *texture = load_texture(loader->source, wanted);
    if (texture->id != 0 && mx_texture_kind(*texture) != kind) {
        mx_error_set("\"%s\" is not a %s texture", wanted->name, kind == MX_TEXTURE_KIND_CUBE ? "cube" : "2D");
        *texture = MX_NO_TEXTURE;
    }
    if (!wanted->is_optional) return texture->id != 0;
    if (texture->id == 0) mx_log(MX_LOG_LEVEL_WARNING, "%s: %s", loader->source->path, mx_error());
    if (!MX_ARRAY_RESERVE(loader->loaded, loader->capacity, loader->count + 1)) return false;
    loader->loaded[loader->count++] = (struct Loaded){wanted, *texture};
    return true;
}

static bool load_maps(TextureLoader *loader, const MxModelTextureSource *sources, MxModelMaterial *material) {
    MxModelMap *maps = material->surface.maps;
    for (int i = 0; i < MX_MODEL_MAP_KIND_COUNT; i++) {
        if (!provide_texture(loader, &sources[i], MX_TEXTURE_KIND_2D, &maps[i].texture)) return false;
    }
    // Without its map, the factor would make the whole surface glow.
    if (sources[MX_MODEL_MAP_KIND_EMISSIVE].name && maps[MX_MODEL_MAP_KIND_EMISSIVE].texture.id == 0) {
        material->surface.emissive = material->emissive_color = MX_VEC3_ZERO;
    }
    return true;
}

static bool load_textures(const MxAssetSource *source, MxModelData *data) {
    TextureLoader loader = {.source = source};
    bool ok = true;
    for (size_t i = 0; ok && i < (size_t)data->desc.material_count; i++) {
        MxModelMaterial *material = (MxModelMaterial *)&data->desc.materials[i];
        for (size_t slot = 0; ok && data->textures && slot < 2; slot++) {
            bool needs_cube = material->kind == MX_EFFECT_KIND_ENVIRONMENT_MAP && slot == 1;
            ok = provide_texture(&loader, &data->textures[2 * i + slot],
                                 needs_cube ? MX_TEXTURE_KIND_CUBE : MX_TEXTURE_KIND_2D, &material->textures[slot]);
        }
        if (ok && data->map_textures)
            ok = load_maps(&loader, &data->map_textures[MX_MODEL_MAP_KIND_COUNT * i], material);
    }
    mx_free(loader.loaded);
    return ok;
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
    MxModelDesc desc = data->desc;
    bool keeps_xnb = data->xnb && has_tags(&desc);
    if (keeps_xnb) desc.release = release_xnb, desc.user = data->xnb;
    MxDevice *device = source->content->desc.device;
    if (device && !mx_content_device(source->content)) return mx_error_set_at(source->path, 0, "%s", mx_error());
    if (!device || load_textures(source, data)) asset->pointer = mxi_model_create(device, &desc, &data->bulk_arena);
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
    if (mxi_is_extension_among(extension, ".fbx .x .obj"))
        return "link the import kit, and call mx_import_register first";
    return mxi_is_extension_among(extension, ".blend .dae .3ds .max .stl .ply .usdz") ? "export it as glTF" : NULL;
}

const MxAssetType MX_ASSET_MODEL = {
    .name = "model",
    .extensions = (const char *const[]){".xnb", ".glb", ".gltf", NULL},
    .options_size = sizeof(MxModelOptions),
    .data_size = sizeof(MxModelData),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .options_equal = options_equal,
    .remedy = remedy,
};

MxModel *mx_content_load_model(MxContentManager *content, const char *name) {
    return mx_content_load_model_with(content, name, NULL);
}

MxModel *mx_content_load_model_with(MxContentManager *content, const char *name, const MxModelOptions *options) {
    return mx_content_load(content, &MX_ASSET_MODEL, name, options).pointer;
}
