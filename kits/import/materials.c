// Any material becomes a BasicEffect, or a SkinnedEffect, that looks as much like it as it can.
#include <manx/core.h>
#include <manx/math/math_helper.h>

#include "converter.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>

#include <math.h>
#include <string.h>

MxVec3 mxi_import_color(const MxiConverter *converter, struct aiColor4D color) {
    MxVec3 rgb = {fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0)};
    return converter->is_gltf ? mx_srgb_from_linear(rgb) : rgb;
}

static struct aiColor4D get_color(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                                  float grey) {
    struct aiColor4D color = {grey, grey, grey, 1};
    aiGetMaterialColor(source, key, type, index, &color);
    return color;
}

static float get_number(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                        float otherwise) {
    float value = otherwise;
    aiGetMaterialFloatArray(source, key, type, index, &value, NULL);
    return isfinite(value) ? value : otherwise;
}

static void convert_highlight(const MxiConverter *converter, const struct aiMaterial *source,
                              MxModelMaterial *material) {
    if (converter->is_gltf) {
        MxModelSurface surface = mx_model_surface_default();
        surface.roughness = get_number(source, AI_MATKEY_ROUGHNESS_FACTOR, 1);
        MxModelMaterial likeness = mx_model_material_from_surface(&surface, false);
        material->specular_color = likeness.specular_color;
        material->specular_power = likeness.specular_power;
        return;
    }
    float power = get_number(source, AI_MATKEY_SHININESS, 0),
          strength = get_number(source, AI_MATKEY_SHININESS_STRENGTH, 1);
    MxVec3 color = mxi_import_color(converter, get_color(source, AI_MATKEY_COLOR_SPECULAR, 0));
    material->specular_color = mx_vec3_scale(color, power > 0 ? mx_clamp(strength, 0, 1) : 0);
    if (power > 0) material->specular_power = fmaxf(power, 1);
}

static void convert_opacity(const MxiConverter *converter, const struct aiMaterial *source, MxModelMaterial *material) {
    float opacity = mx_clamp(get_number(source, AI_MATKEY_OPACITY, 1), 0, 1);
    struct aiString mode;
    if (converter->is_gltf && aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS) {
        material->is_translucent = strcmp(mode.data, "OPAQUE") != 0;
    } else {
        if (opacity == 0) opacity = 1; // exporters disagree on whether this number is opacity or transparency
        material->is_translucent = opacity < 1 || aiGetMaterialTextureCount(source, aiTextureType_OPACITY) > 0;
    }
    if (material->is_translucent) material->alpha = opacity;
}

// Its name is "*" and its number, or else the name of the file that it once was.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    int number;
    if (name[0] == '*' && mx_text_parse_int(mx_text(name + 1), &number)) {
        return number >= 0 && (unsigned)number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(mx_path_file_name(scene->mTextures[i]->mFilename.data), mx_path_file_name(name)) == 0)
            return scene->mTextures[i];
    }
    return NULL;
}

// Materials that share an embedded image share its bytes, and so its texture.
static bool copy_embedded(MxiConverter *converter, const struct aiTexture *embedded, MxModelTextureSource *texture) {
    const MxModelData *data = converter->data;
    for (int m = 0; m < data->desc.material_count; m++) {
        for (int i = 0; i < data->material_sources[m].parameter_count; i++) {
            const MxModelTextureSource *other = &data->material_sources[m].parameters[i].texture;
            if (other->file.size > 0 && strcmp(other->name, texture->name) == 0) texture->file = other->file;
        }
    }
    if (texture->file.size > 0) return true;
    void *copy = mxi_import_alloc(converter, embedded->mWidth, 1);
    if (copy) texture->file = mx_bytes(memcpy(copy, embedded->pcData, embedded->mWidth), embedded->mWidth);
    return copy != NULL;
}

static bool convert_texture(MxiConverter *converter, const struct aiMaterial *source, enum aiTextureType type,
                            MxModelMapKind kind, MxModelMaterial *material, MxModelTextureSource *texture) {
    struct aiString path;
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS || !path.data[0])
        return true;
    if (converter->is_gltf) mx_percent_decode(path.data);
    MxText name = mxi_import_read_map_options(converter, path.data, &material->surface, kind);
    *texture = (MxModelTextureSource){
        .name = mx_arena_copy_text(&converter->data->arena, name),
        .options = {.mipmaps = true, .straight_alpha = converter->is_gltf && !material->is_translucent},
        .is_optional = true,
    };
    if (!texture->name) return false;
    // A height of 0 means that it holds a whole image file, as it always does in these formats.
    const struct aiTexture *embedded = find_embedded(converter->scene, texture->name);
    return !embedded || embedded->mHeight != 0 || !embedded->pcData || copy_embedded(converter, embedded, texture);
}

// An OBJ material whose maps have options, or which glows by a map, needs more than a stock effect's values.
static bool author_surface(MxiConverter *converter, const struct aiMaterial *source, int place) {
    MxModelMaterial *material = &converter->materials[place];
    MxModelTextureSource *base = &converter->data->textures[2 * (size_t)place];
    MxModelTextureSource *maps = &converter->data->map_textures[MX_MODEL_MAP_KIND_COUNT * (size_t)place];
    MxModelTextureSource *emissive = &maps[MX_MODEL_MAP_KIND_EMISSIVE];
    if (!convert_texture(converter, source, aiTextureType_EMISSIVE, MX_MODEL_MAP_KIND_EMISSIVE, material, emissive)) {
        return false;
    }
    if (!material->surface.is_authored && !emissive->name) return true;
    if (emissive->name) {
        MxVec3 color = mxi_import_color(converter, get_color(source, AI_MATKEY_COLOR_EMISSIVE, 1));
        material->emissive_color = mx_vec3_equals(color, MX_VEC3_ZERO) ? MX_VEC3_ONE : color;
    }
    MxModelSurface options = material->surface;
    material->surface.is_authored = false;
    material->surface = mx_model_material_surface(material);
    material->surface.is_authored = true;
    memcpy(material->surface.maps, options.maps, sizeof options.maps);
    base->options.straight_alpha = !material->is_translucent;
    maps[MX_MODEL_MAP_KIND_BASE_COLOR] = *base;
    return true;
}

// Every map of the material, by the name that the framework's own FBX reader gives it.
static bool name_maps(MxiConverter *converter, const struct aiMaterial *source, size_t place) {
    static const struct {
        const char *name;
        enum aiTextureType type;
    } KINDS[] = {
        {"Texture", aiTextureType_DIFFUSE},         {"Specular", aiTextureType_SPECULAR},
        {"SpecularPower", aiTextureType_SHININESS}, {"Bump", aiTextureType_HEIGHT},
        {"NormalMap", aiTextureType_NORMALS},       {"Emissive", aiTextureType_EMISSIVE},
        {"Ambient", aiTextureType_AMBIENT},         {"Transparency", aiTextureType_OPACITY},
        {"Reflection", aiTextureType_REFLECTION},
    };
    MxModelData *data = converter->data;
    MxModelMaterialSource *more = &data->material_sources[place];
    MxModelTextureSource *maps = &data->map_textures[MX_MODEL_MAP_KIND_COUNT * place];
    MxModelParameterSource *named = mxi_import_alloc(converter, MX_COUNT_OF(KINDS), sizeof *named);
    more->parameters = named;
    for (int i = 0; named && i < MX_COUNT_OF(KINDS); i++) {
        enum aiTextureType type = KINDS[i].type;
        MxModelTextureSource texture = type == aiTextureType_DIFFUSE    ? data->textures[2 * place]
                                       : type == aiTextureType_EMISSIVE ? maps[MX_MODEL_MAP_KIND_EMISSIVE]
                                                                        : (MxModelTextureSource){0};
        if (!texture.name) {
            if (!convert_texture(converter, source, type, MX_MODEL_MAP_KIND_NORMAL, &converter->materials[place],
                                 &texture))
                return false;
            texture.options.straight_alpha = true;
        }
        if (type == aiTextureType_NORMALS) maps[MX_MODEL_MAP_KIND_NORMAL] = texture;
        if (texture.name)
            named[more->parameter_count++] = (MxModelParameterSource){.name = KINDS[i].name, .texture = texture};
    }
    return named != NULL;
}

int mxi_import_material(MxiConverter *converter, unsigned index, unsigned traits) {
    if (index >= converter->scene->mNumMaterials) {
        mx_error_set("a mesh has no material");
        return -1;
    }
    int *place = &converter->material_places[index * MXI_MESH_TRAIT_COMBINATIONS + traits];
    if (*place > 0) return *place - 1;
    *place = ++converter->data->desc.material_count;
    const struct aiMaterial *source = converter->scene->mMaterials[index];
    MxModelMaterial *material = &converter->materials[*place - 1];
    MxModelTextureSource *texture = &converter->data->textures[2 * (*place - 1)];

    *material = mx_model_material_default(traits & MXI_MESH_IS_SKINNED ? MX_EFFECT_KIND_SKINNED : MX_EFFECT_KIND_BASIC);
    material->vertex_color_enabled = traits & MXI_MESH_HAS_COLORS;
    int is_double_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &is_double_sided, NULL);
    material->is_double_sided = is_double_sided;
    material->diffuse_color = mxi_import_color(converter, get_color(source, AI_MATKEY_COLOR_DIFFUSE, 1));
    if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE) == 0) {
        material->emissive_color = mxi_import_color(converter, get_color(source, AI_MATKEY_COLOR_EMISSIVE, 0));
    }
    convert_highlight(converter, source, material);
    convert_opacity(converter, source, material);
    if (traits & MXI_MESH_HAS_TEXTURE_COORDINATES &&
        !convert_texture(converter, source, aiTextureType_DIFFUSE, MX_MODEL_MAP_KIND_BASE_COLOR, material, texture)) {
        return -1;
    }
    // Outside glTF a texture often replaces the colour, which is then left black.
    if (texture->name && !converter->is_gltf && mx_vec3_equals(material->diffuse_color, MX_VEC3_ZERO)) {
        material->diffuse_color = MX_VEC3_ONE;
    }
    if (!(traits & MXI_MESH_HAS_TEXTURE_COORDINATES)) return *place - 1;
    bool ok = (!converter->is_obj || author_surface(converter, source, *place - 1)) &&
              name_maps(converter, source, (size_t)*place - 1);
    return ok ? *place - 1 : -1;
}
