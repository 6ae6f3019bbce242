// A model's whole material, in glTF's metallic-roughness terms. The stock effects draw what they can of it; the rest is
// for a renderer of your own.
#ifndef MANX_GRAPHICS_MODEL_SURFACE_H
#define MANX_GRAPHICS_MODEL_SURFACE_H

#include <manx/graphics/texture.h>
#include <manx/math/matrix.h>
#include <manx/math/vec4.h>

MX_BEGIN_DECLS

// Every map is a texture of the format COLOR, holding the file's own numbers.
typedef enum MxModelMapKind {
    MX_MODEL_MAP_KIND_BASE_COLOR,         // sRGB; premultiplied by alpha if the surface is blended
    MX_MODEL_MAP_KIND_EMISSIVE,           // sRGB
    MX_MODEL_MAP_KIND_METALLIC_ROUGHNESS, // linear: roughness in green, metalness in blue
    MX_MODEL_MAP_KIND_NORMAL,             // linear, in tangent space, with green pointing up the image
    MX_MODEL_MAP_KIND_OCCLUSION,          // linear, in red
    MX_MODEL_MAP_KIND_COUNT,
} MxModelMapKind;

typedef struct MxModelMap {
    MxTexture texture; // a null handle for none
    MxSamplerState sampler;
    bool has_filter;    // false if the file leaves the filter to the renderer; `sampler` is then LINEAR
    int coordinate_set; // the usage index of the vertices' TextureCoordinate: 0 or 1

    // Coordinates are scaled, turned anticlockwise on the image by `rotation` radians, and then offset.
    MxVec2 offset, scale;
    float rotation;
} MxModelMap;

// Those three as one matrix, for mx_vec2_transform or a shader's `matrix * vec4(uv, 0, 1)`.
MX_API MxMatrix mx_model_map_transform(const MxModelMap *map);

typedef enum MxAlphaMode {
    MX_ALPHA_MODE_OPAQUE, // alpha is ignored
    MX_ALPHA_MODE_MASK,   // pixels whose alpha is under the cutoff are dropped, and the rest are opaque
    MX_ALPHA_MODE_BLEND,
} MxAlphaMode;

// Each number multiplies its map. The vertices' Color, which is sRGB with straight alpha, multiplies the base colour.
typedef struct MxModelSurface {
    const char *name;  // "" if it has none
    MxVec4 base_color; // linear, with straight alpha
    MxVec3 emissive;   // linear, and may exceed 1
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    MxAlphaMode alpha_mode;
    float alpha_cutoff;
    bool is_double_sided, is_unlit;
    bool has_vertex_colors;

    // The file gave this surface. Otherwise it is a likeness of a stock effect's values, and drawing ignores it.
    bool is_authored;

    MxModelMap maps[MX_MODEL_MAP_KIND_COUNT];
} MxModelSurface;

// White, rough and not metal, with no maps.
MX_API MxModelSurface mx_model_surface_default(void);

// Between linear light and sRGB, which is what textures, MxColor and the stock effects hold. Negative values give 0.
MX_API MxVec3 mx_srgb_to_linear(MxVec3 color);
MX_API MxVec3 mx_srgb_from_linear(MxVec3 color);

MX_END_DECLS

#endif
