// An FBX file's materials and textures.
#include <manx/core/error.h>
#include <manx/core/escape.h>
#include <manx/core/log.h>

#include "content/model/fbx/fbx.h"

#include <string.h>

enum {
    FIRST_COLOR_MAP,
    SECOND_COLOR_MAP
};

const MxiFbxMapKind MXI_FBX_MAP_KINDS[] = {
    [FIRST_COLOR_MAP] = {"Texture", "LayerElementTexture", {"DiffuseColor", "DiffuseFactor"}},
    [SECOND_COLOR_MAP] = {"Texture2", "LayerElementTexture", {"", ""}},
    {"Specular", "LayerElementSpecularTextures", {"SpecularColor", ""}},
    {"SpecularFactor", "LayerElementSpecularFactorTextures", {"SpecularFactor", ""}},
    {"SpecularPower", "LayerElementShininessTextures", {"ShininessExponent", ""}},
    {"Bump", "LayerElementBumpTextures", {"Bump", ""}},
    {"NormalMap", "LayerElementNormalMapTextures", {"NormalMap", ""}},
    {"Emissive", "LayerElementEmissiveTextures", {"EmissiveColor", "EmissiveFactor"}},
    {"Ambient", "LayerElementAmbientTextures", {"AmbientColor", "AmbientFactor"}},
    {"Transparency", "LayerElementTransparentTextures", {"TransparentColor", "TransparencyFactor"}},
    {"Reflection", "LayerElementReflectionTextures", {"ReflectionColor", "ReflectionFactor"}},
};

enum {
    MAX_MAPS = 32
};

typedef struct MxiFbxMaterial {
    MxiFbxMaps maps;
    int place;
    struct MxiFbxMaterial *next;
} MxiFbxMaterial;

// An ASCII file holds an image in base64, cut into strings that are each padded.
static MxBytes decode_image(MxiSource *source, const MxiSourceRecord *content) {
    size_t capacity = 0, size = 0;
    for (int i = 0; i < content->string_count; i++) capacity += mx_base64_max_size(content->strings[i].size);
    uint8_t *bytes = mxi_source_alloc(source, source->is_text ? capacity : content->strings[0].size, 1);
    if (!bytes) return (MxBytes){0};
    if (!source->is_text)
        return mx_bytes(memcpy(bytes, content->strings[0].data, content->strings[0].size), content->strings[0].size);
    for (int i = 0; i < content->string_count; i++) {
        size_t added = 0;
        if (!mx_base64_decode(content->strings[i], bytes + size, &added)) {
            mx_log(MX_LOG_LEVEL_WARNING, "%s:%zu: an image in the file is dropped: %s", source->path, content->place,
                   mx_error());
            return mx_bytes(bytes, 0);
        }
        size += added;
    }
    return mx_bytes(bytes, size);
}

static MxText file_name(const MxiFbx *fbx, const MxiFbxObject *object) {
    MxText relative = mxi_fbx_string(fbx, object->record, "RelativeFilename");
    return relative.size > 0 ? relative : mxi_fbx_string(fbx, object->record, "FileName");
}

static const MxiSourceRecord *content_of(const MxiFbx *fbx, const MxiFbxObject *video) {
    const MxiSourceRecord *content = mxi_record_child(fbx->source, video->record, "Content");
    return mxi_record_string(content, 0).size > 0 ? content : NULL;
}

// An image that several textures use is held by only one of their Videos.
static MxBytes embedded_image(const MxiFbx *fbx, MxiFbxObject *video) {
    if (!video || video->image.data) return video ? video->image : (MxBytes){0};
    MxText name = file_name(fbx, video);
    MxiFbxObject *holder = content_of(fbx, video) ? video : NULL;
    for (int i = 0; !holder && i < fbx->object_count && mxi_source_spend(fbx->source, 1); i++) {
        MxiFbxObject *other = &fbx->objects[i];
        if (!mxi_record_is(other->record, "Video") || !content_of(fbx, other)) continue;
        MxText its = file_name(fbx, other);
        if (its.size == name.size && memcmp(its.data, name.data, name.size) == 0) holder = other;
    }
    const MxiSourceRecord *content = holder && !holder->image.data ? content_of(fbx, holder) : NULL;
    if (content) holder->image = decode_image(fbx->source, content);
    return video->image = holder ? holder->image : mx_bytes("", 0);
}

typedef struct Maps {
    MxModelParameterSource items[MAX_MAPS];
    int count;
} Maps;

static void add_map(const MxiFbx *fbx, Maps *maps, const char *name, const MxiFbxObject *texture) {
    MxiFbxObject *video = mxi_fbx_member(fbx, texture, "Video");
    MxText path = file_name(fbx, texture);
    if (path.size == 0 && video) path = file_name(fbx, video);
    if (path.size == 0) return; // a procedural texture
    if (maps->count == MAX_MAPS) {
        mxi_source_fail(fbx->source, texture->record->place, "a material has more maps than the limit of %d", MAX_MAPS);
        return;
    }
    maps->items[maps->count++] = mxi_source_texture(fbx->source, name, path, embedded_image(fbx, video));
}

bool mxi_fbx_add_map(MxiFbxMaps *maps, int kind, MxiFbxObject *texture) {
    if (kind == FIRST_COLOR_MAP && maps->textures[kind] && maps->textures[kind] != texture) kind = SECOND_COLOR_MAP;
    if (!maps->textures[kind]) maps->textures[kind] = texture;
    return maps->textures[kind] == texture;
}

// Gives a texture to the kind of map that its property means. False if that is none, or has one already.
static bool assign(MxiFbxMaps *maps, MxText property, MxiFbxObject *texture) {
    for (int k = 0; property.size > 0 && k < MXI_FBX_MAP_KIND_COUNT; k++) {
        const char *const *names = MXI_FBX_MAP_KINDS[k].properties;
        if (!mx_text_equals(property, names[0]) && !mx_text_equals(property, names[1])) continue;
        return mxi_fbx_add_map(maps, k, texture);
    }
    return false;
}

// A map of no standard kind, such as those of Maya's and 3ds Max's own shaders, goes by its property's name.
static void gather_maps(const MxiFbx *fbx, const MxiFbxObject *material, MxiFbxMaps *standard, Maps *others) {
    for (const MxiFbxLink *link = material->members.first; link && mxi_source_spend(fbx->source, 1);
         link = link->next) {
        bool is_layered = mxi_record_is(link->object->record, "LayeredTexture");
        if (!is_layered && !mxi_record_is(link->object->record, "Texture")) continue;
        const MxiFbxLink *layer = is_layered ? mxi_fbx_link(fbx, link->object->members.first, "Texture") : link;
        for (; layer; layer = is_layered ? mxi_fbx_link(fbx, layer->next, "Texture") : NULL) {
            if (assign(standard, link->property, layer->object)) continue;
            MxText name = link->property;
            for (MxText rest; mx_text_split(name, '|', NULL, &rest);) name = rest;
            add_map(fbx, others, mxi_source_copy_name(fbx->source, name), layer->object);
        }
    }
}

// Version 6.0 has a colour alone; later ones have a colour and a factor.
static MxVec3 read_color(const MxiFbx *fbx, const MxiFbxObject *material, const char *const names[3],
                         MxVec3 otherwise) {
    if (!mxi_fbx_property(fbx, material, names[1])) return mxi_fbx_vector(fbx, material, names[0], otherwise);
    return mx_vec3_scale(mxi_fbx_vector(fbx, material, names[1], otherwise),
                         mxi_number_to_float(mxi_fbx_number(fbx, material, names[2], 1)));
}

static void read_values(const MxiFbx *fbx, const MxiFbxObject *object, MxiSourceMaterial *material) {
    material->name = mxi_source_copy_name(fbx->source, object->name);
    material->diffuse =
        read_color(fbx, object, (const char *const[]){"Diffuse", "DiffuseColor", "DiffuseFactor"}, mx_vec3_splat(0.8f));
    material->emissive =
        read_color(fbx, object, (const char *const[]){"Emissive", "EmissiveColor", "EmissiveFactor"}, MX_VEC3_ZERO);
    material->specular = MX_VEC3_ZERO;
    if (!mx_text_equals_ignore_case(mxi_fbx_string(fbx, object->record, "ShadingModel"), "lambert")) {
        material->specular =
            read_color(fbx, object, (const char *const[]){"Specular", "SpecularColor", "SpecularFactor"}, MX_VEC3_ZERO);
        double power = mxi_fbx_number(fbx, object, "Shininess", material->power);
        material->power = mxi_number_to_float(mxi_fbx_number(fbx, object, "ShininessExponent", power));
    }
    MxVec3 clear =
        read_color(fbx, object, (const char *const[]){"", "TransparentColor", "TransparencyFactor"}, MX_VEC3_ZERO);
    material->alpha =
        mxi_number_to_float(mxi_fbx_number(fbx, object, "Opacity", 1 - (clear.x + clear.y + clear.z) / 3));
}

// XNA ignores where a texture is put on its coordinates.
static void read_texture_placing(const MxiFbx *fbx, const MxiFbxObject *texture, MxiSourceMaterial *material) {
    if (!texture || fbx->source->options.xna_pipeline) return;
    MxVec3 scale = mxi_fbx_vector(fbx, texture, "Scaling", MX_VEC3_ONE),
           offset = mxi_fbx_vector(fbx, texture, "Translation", MX_VEC3_ZERO);
    if (scale.x == 0 || scale.y == 0) return;
    material->coordinate_scale = mx_vec3_xy(scale);
    material->coordinate_offset = mx_vec2(offset.x, 1 - offset.y - scale.y);
}

static int add_material(const MxiFbx *fbx, const MxiFbxObject *object, MxiFbxMaps standard) {
    MxiSourceMaterial material = mxi_source_default_material();
    if (object->record) read_values(fbx, object, &material);
    Maps maps = {.count = 0}, others = {.count = 0};
    gather_maps(fbx, object, &standard, &others);
    read_texture_placing(fbx, standard.textures[FIRST_COLOR_MAP], &material);
    for (int k = 0; k < MXI_FBX_MAP_KIND_COUNT; k++) {
        if (standard.textures[k]) add_map(fbx, &maps, MXI_FBX_MAP_KINDS[k].name, standard.textures[k]);
    }
    if (!object->record && maps.count == 0) return MXI_SOURCE_NO_MATERIAL;
    MxModelParameterSource *all = mxi_source_alloc(fbx->source, (size_t)maps.count + (size_t)others.count, sizeof *all);
    if (!all) return MXI_SOURCE_NO_MATERIAL;
    memcpy(all, maps.items, (size_t)maps.count * sizeof *all);
    memcpy(all + maps.count, others.items, (size_t)others.count * sizeof *all);
    material.more = (MxModelMaterialSource){.parameters = all, .parameter_count = maps.count + others.count};
    return mxi_source_add_material(fbx->source, &material);
}

int mxi_fbx_material(MxiFbx *fbx, MxiFbxObject *material, const MxiFbxMaps *maps) {
    if (!material) material = &fbx->no_material;
    for (const MxiFbxMaterial *made = material->materials; made && mxi_source_spend(fbx->source, 1);
         made = made->next) {
        if (memcmp(made->maps.textures, maps->textures, sizeof maps->textures) == 0) return made->place;
    }
    MxiFbxMaterial *made = mxi_source_scratch(fbx->source, 1, sizeof *made);
    if (!made) return MXI_SOURCE_NO_MATERIAL;
    *made = (MxiFbxMaterial){*maps, add_material(fbx, material, *maps), material->materials};
    material->materials = made;
    return made->place;
}
