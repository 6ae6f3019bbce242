// How something in a scene looks. A zeroed material is white and rough, and leaves a model as it was authored.
#ifndef MANX_SCENE_MATERIAL_H
#define MANX_SCENE_MATERIAL_H

#include <manx/graphics/model_surface.h>

MX_BEGIN_DECLS

typedef struct MxSceneShader MxSceneShader;

typedef enum MxSceneShading {
    MX_SCENE_SHADING_PBR,   // glTF's metallic-roughness
    MX_SCENE_SHADING_PLAIN, // no highlights or reflections, which is quicker
    MX_SCENE_SHADING_TOON,  // bands of light, a hard highlight and a rim
    MX_SCENE_SHADING_UNLIT,
} MxSceneShading;

typedef struct MxSceneMaterial {
    // These may differ among things that are drawn in one call.
    MxColor color;      // multiplies the surface; its alpha is ignored. Zeroed: white
    float transparency; // from 0 to 1
    MxVec3 emissive;    // linear light that is added; above 1 it blooms

    // The surface of a shape, mesh or geometry. A model's parts have their own.
    MxTexture texture;     // sRGB and premultiplied, as the content manager loads it
    MxVec2 texture_repeat; // default 1
    float tile_size;       // if not 0, the texture is laid along the object's axes, and repeats after this distance
    float metallic, smoothness; // from 0 to 1; glTF's roughness is 1 - smoothness
    MxAlphaMode alpha_mode;     // what the texture's alpha does; a mask cuts at a half
    bool is_double_sided;

    // A whole glTF material, with normal and other maps, in place of those or of a model's own. It must last until
    // mx_scene_end.
    const MxModelSurface *surface;

    MxSceneShading shading;
    bool no_shadow; // it casts none

    // Baked light, in place of the sky's. In the first two it is sRGB at half strength: 128 leaves a colour as it is.
    MxTexture light_map;   // placed by TextureCoordinate1, or with none by TextureCoordinate
    bool has_vertex_light; // in the vertices' Color1; a Color2 says where it comes from, for highlights
    MxVec3 ambient;        // if not zero: linear, and even, as for a figure that walks through a baked level

    const MxSceneShader *shader; // see mx_scene_shader_create
    MxVec4 custom;               // its `Custom`
    MxTexture custom_map;        // its `CustomMap`

    // Toward where most of `ambient` comes from, up to 1 long. It shades the figure, and gives it highlights.
    MxVec3 ambient_direction;

    // If not 0, what glows is this many times as bright as its colour. That is any unlit surface, and an opaque one's
    // texels whose alpha is under 1: fully at a half, so that one texture does the work of an emissive map too.
    float glow;

    bool only_shadow; // it casts one, and is not seen
} MxSceneMaterial;

MX_END_DECLS

#endif
