// Materials, with their textures, samplers and images.
#include <manx/core/escape.h>

#include "content/image/image.h"
#include "content/model/gltf/meshes.h"

#include <stdio.h>

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

typedef struct MxiGltfMaterial {
    MxModelMaterial material;
    MxModelTextureSource textures[MX_MODEL_MAP_KIND_COUNT];
} MxiGltfMaterial;

// An image inside the file is named "*" and its number.
static MxModelTextureSource read_image(MxiGltf *gltf, int index) {
    MxModelTextureSource *source = &gltf->images[index];
    if (source->name) return *source;
    MxiGltfObject image = mxi_gltf_entry(gltf, MXI_GLTF_IMAGES, index);
    const char *uri = mxi_gltf_string(gltf, image, "uri", NULL);
    MxBytes bytes = {0};
    source->is_optional = true;
    if (uri && !mxi_gltf_data_uri(gltf, image, uri, &bytes)) {
        char *name = mxi_gltf_keep_string(gltf, uri);
        if (name) mx_percent_decode(name);
        source->name = name;
        return *source;
    }
    if (!uri) bytes = mxi_gltf_view(gltf, mxi_gltf_index(gltf, image, "bufferView", MXI_GLTF_BUFFER_VIEWS)).bytes;
    if (bytes.size == 0) {
        mxi_gltf_warn(gltf, image, "an image with no data is dropped");
        return *source;
    }
    char name[16];
    snprintf(name, sizeof name, "*%d", index);
    source->name = mxi_gltf_keep_string(gltf, name);
    source->file = mx_bytes(mxi_gltf_keep(gltf, bytes.data, bytes.size, 1), bytes.size);
    return *source;
}

static MxTextureAddressMode address_mode(int wrap) {
    if (wrap == CLAMP_TO_EDGE) return MX_TEXTURE_ADDRESS_MODE_CLAMP;
    return wrap == MIRRORED_REPEAT ? MX_TEXTURE_ADDRESS_MODE_MIRROR : MX_TEXTURE_ADDRESS_MODE_WRAP;
}

// Returns whether the filter uses mipmaps.
static bool read_sampler(MxiGltf *gltf, MxiGltfObject sampler, MxModelMap *map) {
    // By whether shrinking, enlarging and choosing a level are each linear.
    static const MxTextureFilter FILTERS[2][2][2] = {
        {{MX_TEXTURE_FILTER_POINT, MX_TEXTURE_FILTER_POINT_MIP_LINEAR},
         {MX_TEXTURE_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT, MX_TEXTURE_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR}},
        {{MX_TEXTURE_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT, MX_TEXTURE_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR},
         {MX_TEXTURE_FILTER_LINEAR_MIP_POINT, MX_TEXTURE_FILTER_LINEAR}},
    };
    int shrink = mxi_gltf_int(gltf, sampler, "minFilter", 0), enlarge = mxi_gltf_int(gltf, sampler, "magFilter", 0);
    bool shrinks_linearly = shrink != NEAREST && shrink != NEAREST_MIPMAP_NEAREST && shrink != NEAREST_MIPMAP_LINEAR;
    bool blends_levels = shrink != NEAREST && shrink != NEAREST_MIPMAP_NEAREST && shrink != LINEAR_MIPMAP_NEAREST;
    map->has_filter = shrink != 0 || enlarge != 0;
    map->sampler.filter = FILTERS[shrinks_linearly][enlarge != NEAREST][blends_levels];
    map->sampler.address_u = address_mode(mxi_gltf_int(gltf, sampler, "wrapS", 0));
    map->sampler.address_v = address_mode(mxi_gltf_int(gltf, sampler, "wrapT", 0));
    return shrink != NEAREST && shrink != LINEAR;
}

static int image_of(MxiGltf *gltf, MxiGltfObject texture) {
    MxiGltfObject webp = mxi_gltf_extension(gltf, texture, "EXT_texture_webp");
    int image = MXI_HAS_WEBP ? mxi_gltf_index(gltf, webp, "source", MXI_GLTF_IMAGES) : -1;
    if (image < 0) image = mxi_gltf_index(gltf, texture, "source", MXI_GLTF_IMAGES);
    if (image < 0) mxi_gltf_warn(gltf, texture, "a texture with no image that Manx reads is dropped");
    return image;
}

static MxModelTextureSource read_map(MxiGltf *gltf, MxiGltfObject info, unsigned traits, MxModelMap *map) {
    if (!info.json) return (MxModelTextureSource){0};
    MxiGltfObject transform = mxi_gltf_extension(gltf, info, "KHR_texture_transform");
    int set = mxi_gltf_int(gltf, transform, "texCoord", mxi_gltf_int(gltf, info, "texCoord", 0));
    if (set >= MXI_GLTF_COORDINATE_SETS || !(traits & (unsigned)MXI_GLTF_HAS_COORDINATES_0 << set)) {
        mxi_gltf_warn(gltf, info,
                      "a texture is dropped where a mesh lacks its coordinates, or they are not set 0 or 1");
        return (MxModelTextureSource){0};
    }
    map->coordinate_set = set;
    map->rotation = mxi_gltf_number(gltf, transform, "rotation", 0);
    mxi_gltf_numbers(gltf, transform, "offset", &map->offset, 2);
    mxi_gltf_numbers(gltf, transform, "scale", &map->scale, 2);
    MxiGltfObject texture =
        mxi_gltf_entry(gltf, MXI_GLTF_TEXTURES, mxi_gltf_required_index(gltf, info, "index", MXI_GLTF_TEXTURES));
    int sampler = mxi_gltf_index(gltf, texture, "sampler", MXI_GLTF_SAMPLERS), image = image_of(gltf, texture);
    if (image < 0) return (MxModelTextureSource){0};
    MxModelTextureSource source = read_image(gltf, image);
    source.options.mipmaps = read_sampler(gltf, mxi_gltf_entry(gltf, MXI_GLTF_SAMPLERS, sampler), map);
    source.options.straight_alpha = true;
    return source;
}

// Fills `maps` with each kind's texture reference.
static MxModelSurface read_surface(MxiGltf *gltf, MxiGltfObject material, MxiGltfObject *maps) {
    static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND", NULL};
    MxiGltfObject pbr = mxi_gltf_object(gltf, material, "pbrMetallicRoughness");
    maps[MX_MODEL_MAP_KIND_BASE_COLOR] = mxi_gltf_object(gltf, pbr, "baseColorTexture");
    maps[MX_MODEL_MAP_KIND_METALLIC_ROUGHNESS] = mxi_gltf_object(gltf, pbr, "metallicRoughnessTexture");
    maps[MX_MODEL_MAP_KIND_EMISSIVE] = mxi_gltf_object(gltf, material, "emissiveTexture");
    maps[MX_MODEL_MAP_KIND_NORMAL] = mxi_gltf_object(gltf, material, "normalTexture");
    maps[MX_MODEL_MAP_KIND_OCCLUSION] = mxi_gltf_object(gltf, material, "occlusionTexture");

    MxModelSurface surface = mx_model_surface_default();
    surface.name = mxi_gltf_name(gltf, material);
    mxi_gltf_numbers(gltf, pbr, "baseColorFactor", &surface.base_color, 4);
    mxi_gltf_numbers(gltf, material, "emissiveFactor", &surface.emissive, 3);
    MxiGltfObject strength = mxi_gltf_extension(gltf, material, "KHR_materials_emissive_strength");
    surface.emissive = mx_vec3_scale(surface.emissive, mxi_gltf_number(gltf, strength, "emissiveStrength", 1));
    surface.metallic = mxi_gltf_number(gltf, pbr, "metallicFactor", 1);
    surface.roughness = mxi_gltf_number(gltf, pbr, "roughnessFactor", 1);
    surface.normal_scale = mxi_gltf_number(gltf, maps[MX_MODEL_MAP_KIND_NORMAL], "scale", 1);
    surface.occlusion_strength = mxi_gltf_number(gltf, maps[MX_MODEL_MAP_KIND_OCCLUSION], "strength", 1);
    surface.alpha_mode = (MxAlphaMode)mxi_gltf_choice(gltf, material, "alphaMode", ALPHA_MODES);
    surface.alpha_cutoff = mxi_gltf_number(gltf, material, "alphaCutoff", surface.alpha_cutoff);
    surface.is_double_sided = mxi_gltf_bool(gltf, material, "doubleSided");
    surface.is_unlit = mxi_gltf_extension(gltf, material, "KHR_materials_unlit").json != NULL;

    // The older way of describing a material. Its colour is a better stand-in than white.
    MxiGltfObject older = mxi_gltf_extension(gltf, material, "KHR_materials_pbrSpecularGlossiness");
    if (older.json && !pbr.json) {
        maps[MX_MODEL_MAP_KIND_BASE_COLOR] = mxi_gltf_object(gltf, older, "diffuseTexture");
        mxi_gltf_numbers(gltf, older, "diffuseFactor", &surface.base_color, 4);
        surface.metallic = 0;
    }
    return surface;
}

int mxi_gltf_material(MxiGltfMeshReader *reader, int index, unsigned traits) {
    MxiGltf *gltf = reader->gltf;
    int *place = &reader->material_places[(size_t)(index + 1) * MXI_GLTF_TRAIT_COMBINATIONS + traits];
    if (*place > 0) return *place - 1;
    MxiGltfMaterial *own = MXI_GLTF_APPEND(gltf, reader->materials, gltf->data->desc.material_count);
    if (!own) return -1;
    *place = gltf->data->desc.material_count;
    MxiGltfObject maps[MX_MODEL_MAP_KIND_COUNT];
    MxModelSurface surface = read_surface(gltf, mxi_gltf_entry(gltf, MXI_GLTF_MATERIALS, index), maps);
    for (int i = 0; i < MX_MODEL_MAP_KIND_COUNT; i++)
        own->textures[i] = read_map(gltf, maps[i], traits, &surface.maps[i]);
    own->textures[MX_MODEL_MAP_KIND_BASE_COLOR].options.straight_alpha = surface.alpha_mode != MX_ALPHA_MODE_BLEND;
    // Without its map, the factor would make the whole surface glow.
    if (maps[MX_MODEL_MAP_KIND_EMISSIVE].json && !own->textures[MX_MODEL_MAP_KIND_EMISSIVE].name) {
        surface.emissive = MX_VEC3_ZERO;
    }
    surface.has_vertex_colors = traits & MXI_GLTF_HAS_COLORS;
    if (traits & MXI_GLTF_LACKS_NORMALS) surface.is_unlit = true;
    own->material = mx_model_material_from_surface(&surface, traits & MXI_GLTF_HAS_JOINTS);
    return gltf->failed ? -1 : *place - 1;
}

bool mxi_gltf_is_double_sided(const MxiGltfMeshReader *reader, int place) {
    return reader->materials[place].material.is_double_sided;
}

void mxi_gltf_keep_materials(MxiGltfMeshReader *reader) {
    MxModelData *data = reader->gltf->data;
    size_t count = (size_t)data->desc.material_count;
    MxModelMaterial *materials = mxi_gltf_alloc(reader->gltf, count, sizeof *materials);
    data->textures = mxi_gltf_alloc(reader->gltf, count, 2 * sizeof *data->textures);
    data->map_textures = mxi_gltf_alloc(reader->gltf, count, MX_MODEL_MAP_KIND_COUNT * sizeof *data->map_textures);
    data->desc.materials = materials;
    for (size_t i = 0; !reader->gltf->failed && i < count; i++) {
        const MxiGltfMaterial *own = &reader->materials[i];
        materials[i] = own->material;
        data->textures[2 * i] = own->textures[MX_MODEL_MAP_KIND_BASE_COLOR];
        for (size_t k = 0; k < MX_MODEL_MAP_KIND_COUNT; k++) {
            data->map_textures[MX_MODEL_MAP_KIND_COUNT * i + k] = own->textures[k];
        }
    }
}
