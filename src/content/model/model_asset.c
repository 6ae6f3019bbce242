#include <manx/content/model_asset.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/path.h>

#include <string.h>

void mx_model_data_free(MxModelData *data) {
    if (!data) return;
    mx_xnb_destroy(data->xnb);
    mx_arena_free(&data->arena);
    *data = (MxModelData){0};
}

static bool decode(const MxAssetSource *source, void *data) {
    if (mx_xnb_is_recognized(source->bytes))
        return mx_model_data_decode_xnb(source->bytes, source->path, source->content, data);
    return mx_error_set_at(source->path, 0,
                           "not an XNB model; for glTF, FBX, X and OBJ, call mx_import_register first");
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

// The texture that an earlier material has made from the same embedded image, or a null handle.
static MxTexture find_twin(const MxModelData *data, int index) {
    const MxModelTextureSource *texture = &data->textures[index];
    for (int i = 0; i < index && texture->file.size > 0; i++) {
        const MxModelTextureSource *other = &data->textures[i];
        if (other->file.data == texture->file.data &&
            memcmp(&other->options, &texture->options, sizeof other->options) == 0) {
            return data->desc.materials[i / 2].textures[i % 2];
        }
    }
    return MX_NO_TEXTURE;
}

static bool load_textures(const MxAssetSource *source, MxModelData *data, MxModelMaterial *materials) {
    for (int i = 0; data->textures && i < 2 * data->desc.material_count; i++) {
        const MxModelTextureSource *texture = &data->textures[i];
        if (!texture->name) continue;
        MxModelMaterial *material = &materials[i / 2];
        MxTexture loaded = find_twin(data, i);
        if (loaded.id == 0) loaded = load_texture(source, texture);
        bool needs_cube = material->kind == MX_EFFECT_KIND_ENVIRONMENT_MAP && i % 2 == 1;
        if (loaded.id != 0 && mx_texture_kind(loaded) == (needs_cube ? MX_TEXTURE_KIND_CUBE : MX_TEXTURE_KIND_2D)) {
            material->textures[i % 2] = loaded;
            continue;
        }
        if (loaded.id != 0) mx_error_set("\"%s\" is not a %s texture", texture->name, needs_cube ? "cube" : "2D");
        if (!texture->is_optional) return false;
        mx_log(MX_LOG_LEVEL_WARNING, "%s: %s", source->path, mx_error());
    }
    return true;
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
    MxDevice *device = mx_content_device(source->content);
    if (device && load_textures(source, data, (MxModelMaterial *)desc.materials)) {
        asset->pointer = mx_model_create(device, &desc);
    }
    if (!asset->pointer) return mx_error_set_at(source->path, 0, "%s", mx_error());
    if (keeps_xnb) data->xnb = NULL;
    return true;
}

static void destroy(MxAsset asset) {
    mx_model_destroy(asset.pointer);
}

const MxAssetType MX_ASSET_MODEL = {
    .name = "model",
    .extensions = (const char *const[]){".xnb", NULL},
    .data_size = sizeof(MxModelData),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
};

MxModel *mx_content_load_model(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_MODEL, name, NULL).pointer;
}
