// Loads the textures and effects that a decoded model's materials name.
#include <manx/content/effect_asset.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/model/readers.h"
#include "content/model/source/records.h"

#include <string.h>

// Modelling programs often save a path on the artist's own machine, so the bare file name is tried too.
static MxAsset load_named(const MxAssetSource *source, const MxAssetType *type, const char *name, const void *options,
                          bool is_optional) {
    MxAsset loaded = mx_content_load_beside(source->content, type, source->path, name, options);
    const char *bare_name = mx_path_file_name(name);
    if (loaded.id != 0 || !is_optional || bare_name == name || !bare_name[0]) return loaded;
    char *first_error = strstr(mx_error(), "not found") ? NULL : mx_string_copy(mx_error());
    loaded = mx_content_load_beside(source->content, type, source->path, bare_name, options);
    if (loaded.id == 0 && first_error) mx_error_set("%s", first_error); // the file was there, and this is its fault
    mx_free(first_error);
    return loaded;
}

static MxTexture load_texture(const MxAssetSource *source, const MxModelTextureSource *texture) {
    if (texture->file.size > 0) {
        return (MxTexture){
            mx_content_load_memory(source->content, &MX_ASSET_TEXTURE, texture->name, texture->file, &texture->options)
                .id};
    }
    return (MxTexture){
        load_named(source, &MX_ASSET_TEXTURE, texture->name, &texture->options, texture->is_optional).id};
}

// Each different texture that has been asked for, so that it is loaded, or warned of, once.
typedef struct Loader {
    const MxAssetSource *source;
    MxModelData *data;
    struct Loaded {
        const MxModelTextureSource *source;
        MxTexture texture;
    } * loaded;
    int count, capacity;
    const char *failed_effect; // the last one that was warned of
} Loader;

static bool is_same_texture(const MxModelTextureSource *a, const MxModelTextureSource *b) {
    bool is_same_image =
        a->file.size > 0 ? a->file.data == b->file.data : b->file.size == 0 && strcmp(a->name, b->name) == 0;
    return is_same_image && MX_ASSET_TEXTURE.options_equal(&a->options, &b->options);
}

// A texture that is not optional may be null only after a failure.
static bool forgive(const Loader *loader, const MxModelTextureSource *wanted) {
    if (wanted->is_optional) mx_log(MX_LOG_LEVEL_WARNING, "%s: %s", loader->source->path, mx_error());
    return wanted->is_optional;
}

static bool provide_any_texture(Loader *loader, const MxModelTextureSource *wanted, MxTexture *texture) {
    // Only optional textures are remembered, since XNB's required ones are cached by their names.
    for (int i = 0; wanted->is_optional && i < loader->count; i++) {
        if (!is_same_texture(loader->loaded[i].source, wanted)) continue;
        *texture = loader->loaded[i].texture;
        return true;
    }
    *texture = load_texture(loader->source, wanted);
    if (texture->id == 0 && !forgive(loader, wanted)) return false;
    if (!wanted->is_optional) return true;
    if (!MX_ARRAY_RESERVE(loader->loaded, loader->capacity, loader->count + 1)) return false;
    loader->loaded[loader->count++] = (struct Loaded){wanted, *texture};
    return true;
}

static bool provide_texture(Loader *loader, const MxModelTextureSource *wanted, MxTextureKind kind,
                            MxTexture *texture) {
    if (!wanted->name) return true;
    if (!provide_any_texture(loader, wanted, texture)) return false;
    if (texture->id == 0 || mx_texture_kind(*texture) == kind) return true;
    *texture = MX_NO_TEXTURE;
    mx_error_set("\"%s\" is not a %s texture", wanted->name, kind == MX_TEXTURE_KIND_CUBE ? "cube" : "2D");
    return forgive(loader, wanted);
}

static bool load_maps(Loader *loader, const MxModelTextureSource *sources, MxModelMaterial *material) {
    MxModelMap *maps = material->surface.maps;
    for (int i = 0; i < MX_MODEL_MAP_KIND_COUNT; i++) {
        if (!provide_texture(loader, &sources[i], MX_TEXTURE_KIND_2D, &maps[i].texture)) return false;
    }
    // Without its map, the factor would make the whole surface glow.
    if (material->surface.is_authored && sources[MX_MODEL_MAP_KIND_EMISSIVE].name &&
        maps[MX_MODEL_MAP_KIND_EMISSIVE].texture.id == 0) {
        material->surface.emissive = material->emissive_color = MX_VEC3_ZERO;
    }
    return true;
}

static bool load_named_textures(Loader *loader, const MxModelMaterialSource *from, MxModelMaterial *material) {
    MxModelNamedTexture *textures =
        mx_arena_alloc(&loader->data->arena, (size_t)from->parameter_count, sizeof *textures);
    material->named_textures = textures;
    for (int i = 0; textures && i < from->parameter_count; i++) {
        MxModelNamedTexture named = {.name = from->parameters[i].name};
        if (from->parameters[i].texture.name &&
            !provide_any_texture(loader, &from->parameters[i].texture, &named.texture))
            return false;
        if (named.texture.id != 0) textures[material->named_texture_count++] = named;
    }
    return textures != NULL;
}

// As in XNA, a vector is cut or padded with zeros to fit its parameter.
static bool set_numbers(MxEffect effect, MxEffectParameter to, const MxModelParameterSource *from) {
    enum {
        MATRIX_SIZE = 16
    };
    bool is_matrix = to.parameter_class == MX_EFFECT_PARAMETER_CLASS_MATRIX && from->number_count % MATRIX_SIZE == 0;
    int width = is_matrix ? MATRIX_SIZE : to.row_count * to.column_count;
    if (to.parameter_class == MX_EFFECT_PARAMETER_CLASS_OBJECT || width < 1) return mx_error_set("it takes no numbers");
    int elements = (from->number_count + width - 1) / width;
    if (elements > to.element_count) elements = to.element_count;
    float *floats = mx_alloc((size_t)elements, (size_t)width * sizeof *floats);
    if (!floats) return false;
    for (int i = 0; i < elements * width && i < from->number_count; i++)
        floats[i] = mxi_number_to_float(from->numbers[i]);
    bool ok = is_matrix
                  ? mx_effect_parameter_set_matrices(effect, from->name, (const MxMatrix *)(void *)floats, elements)
                  : mx_effect_parameter_set_floats(effect, from->name, floats, elements * width);
    mx_free(floats);
    return ok;
}

static void warn_of_parameter(const Loader *loader, const char *name) {
    mx_log(MX_LOG_LEVEL_WARNING, "%s: a material's value for \"%s\" is dropped: %s", loader->source->path, name,
           mx_error());
}

// A value for a parameter that the effect lacks is no fault: exporters write every one that the artist's copy had.
static void set_parameters(const Loader *loader, const MxModelMaterialSource *from, const MxModelMaterial *material) {
    MxEffect effect = material->custom_effect;
    for (int i = 0; i < from->parameter_count; i++) {
        const MxModelParameterSource *value = &from->parameters[i];
        int index = value->number_count > 0 ? mx_effect_find_parameter(effect, value->name) : -1;
        if (index >= 0 && !set_numbers(effect, mx_effect_parameter(effect, index), value))
            warn_of_parameter(loader, value->name);
    }
    for (int i = 0; i < material->named_texture_count; i++) {
        MxModelNamedTexture named = material->named_textures[i];
        if (mx_effect_find_parameter(effect, named.name) < 0) continue;
        if (!mx_effect_parameter_set_texture(effect, named.name, named.texture)) warn_of_parameter(loader, named.name);
    }
}

static bool load_effect(Loader *loader, const MxModelMaterialSource *from, MxModelMaterial *material) {
    if (from->is_effect_optional && loader->failed_effect && strcmp(loader->failed_effect, from->effect) == 0)
        return true;
    MxEffect shared = {load_named(loader->source, &MX_ASSET_EFFECT, from->effect, NULL, from->is_effect_optional).id};
    if (shared.id == 0 && from->is_effect_optional) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: a stock effect stands in for a material's own: %s", loader->source->path,
               mx_error());
        loader->failed_effect = from->effect;
        return true;
    }
    if (shared.id != 0) material->custom_effect = mx_effect_clone(shared);
    if (material->custom_effect.id != 0) set_parameters(loader, from, material);
    return material->custom_effect.id != 0;
}

static bool load_material(Loader *loader, size_t place) {
    const MxModelData *data = loader->data;
    MxModelMaterial *material = (MxModelMaterial *)&data->desc.materials[place];
    const MxModelMaterialSource *more = data->material_sources ? &data->material_sources[place] : NULL;
    if (more &&
        !(load_named_textures(loader, more, material) && (!more->effect || load_effect(loader, more, material))))
        return false;
    for (size_t slot = 0; data->textures && slot < 2; slot++) {
        bool needs_cube = material->kind == MX_EFFECT_KIND_ENVIRONMENT_MAP && slot == 1;
        if (!provide_texture(loader, &data->textures[2 * place + slot],
                             needs_cube ? MX_TEXTURE_KIND_CUBE : MX_TEXTURE_KIND_2D, &material->textures[slot])) {
            return false;
        }
    }
    return !data->map_textures || load_maps(loader, &data->map_textures[MX_MODEL_MAP_KIND_COUNT * place], material);
}

bool mxi_model_data_load_materials(const MxAssetSource *source, MxModelData *data) {
    Loader loader = {.source = source, .data = data};
    bool ok = true;
    for (size_t i = 0; ok && i < (size_t)data->desc.material_count; i++) ok = load_material(&loader, i);
    mx_free(loader.loaded);
    return ok;
}

void mxi_model_data_release_effects(MxModelData *data) {
    for (int i = 0; data->material_sources && i < data->desc.material_count; i++) {
        if (data->material_sources[i].effect) mx_effect_destroy(data->desc.materials[i].custom_effect);
    }
}
