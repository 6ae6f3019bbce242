// XNA's five stock effects. A property that several share is mx_effect_NAME; one that a single effect has carries that
// effect's name. Using a property that the effect lacks is reported as misuse, and its getter gives zero.
// Colours are red, green and blue from 0 to 1. Matrices, apply, clone and destroy are in effect.h.
#ifndef MANX_GRAPHICS_STOCK_EFFECTS_H
#define MANX_GRAPHICS_STOCK_EFFECTS_H

#include <manx/graphics/effect.h>

MX_BEGIN_DECLS

// Each makes an effect with XNA's defaults; a null handle on failure. Vertices need a Position, and also:
// Basic: a Color, TextureCoordinate or Normal if vertex colour, texture or lighting is enabled.
MX_API MxEffect mx_basic_effect_create(MxDevice *device);
// AlphaTest: a TextureCoordinate. It drops pixels by their alpha.
MX_API MxEffect mx_alpha_test_effect_create(MxDevice *device);
// DualTexture: TextureCoordinate 0 and 1. It gives twice the product of two textures, as for a light map.
MX_API MxEffect mx_dual_texture_effect_create(MxDevice *device);
// EnvironmentMap: a Normal and a TextureCoordinate. It reflects a cube map.
MX_API MxEffect mx_environment_map_effect_create(MxDevice *device);
// Skinned: a Normal, a TextureCoordinate, BlendIndices and a BlendWeight.
MX_API MxEffect mx_skinned_effect_create(MxDevice *device);

// All five

// The material's colour, at first white, and its opacity, at first 1.
MX_API MxVec3 mx_effect_diffuse_color(MxEffect effect);
MX_API void mx_effect_set_diffuse_color(MxEffect effect, MxVec3 color);
MX_API float mx_effect_alpha(MxEffect effect);
MX_API void mx_effect_set_alpha(MxEffect effect, float alpha);

// The 2D texture, sampled in slot 0; a null handle samples as white. BasicEffect also needs texture_enabled.
MX_API MxTexture mx_effect_texture(MxEffect effect);
MX_API void mx_effect_set_texture(MxEffect effect, MxTexture texture);

// Linear fog, by distance in front of the camera: none at the start (at first 0), full at the end (at first 1).
MX_API bool mx_effect_is_fog_enabled(MxEffect effect);
MX_API void mx_effect_set_fog_enabled(MxEffect effect, bool enabled);
MX_API MxVec3 mx_effect_fog_color(MxEffect effect);
MX_API void mx_effect_set_fog_color(MxEffect effect, MxVec3 color);
MX_API float mx_effect_fog_start(MxEffect effect);
MX_API void mx_effect_set_fog_start(MxEffect effect, float distance);
MX_API float mx_effect_fog_end(MxEffect effect);
MX_API void mx_effect_set_fog_end(MxEffect effect, float distance);

// Basic, AlphaTest and DualTexture

// Whether the vertices' Color tints them.
MX_API bool mx_effect_is_vertex_color_enabled(MxEffect effect);
MX_API void mx_effect_set_vertex_color_enabled(MxEffect effect, bool enabled);

// Basic, EnvironmentMap and Skinned

#define MX_DIRECTIONAL_LIGHT_COUNT 3

typedef struct MxDirectionalLight {
    bool enabled;
    MxVec3 direction; // in which the light travels, in world space; of unit length
    MxVec3 diffuse_color, specular_color;
} MxDirectionalLight;

// Whether lights are used. Only BasicEffect, where it starts off, can be without them.
MX_API bool mx_effect_is_lighting_enabled(MxEffect effect);
MX_API void mx_effect_set_lighting_enabled(MxEffect effect, bool enabled);

// Enables lighting, with XNA's key, fill and back lights and its ambient colour.
MX_API void mx_effect_enable_default_lighting(MxEffect effect);

// Light 0, 1 or 2. At first each is white, points down and has no highlight, and only light 0 is enabled.
MX_API MxDirectionalLight mx_effect_directional_light(MxEffect effect, int index);
MX_API void mx_effect_set_directional_light(MxEffect effect, int index, MxDirectionalLight light);

// Light from every side, and the light that the material gives off. Both are at first black.
MX_API MxVec3 mx_effect_ambient_light_color(MxEffect effect);
MX_API void mx_effect_set_ambient_light_color(MxEffect effect, MxVec3 color);
MX_API MxVec3 mx_effect_emissive_color(MxEffect effect);
MX_API void mx_effect_set_emissive_color(MxEffect effect, MxVec3 color);

// Basic and Skinned

// The colour of highlights, at first white, and their tightness, at first 16.
MX_API MxVec3 mx_effect_specular_color(MxEffect effect);
MX_API void mx_effect_set_specular_color(MxEffect effect, MxVec3 color);
MX_API float mx_effect_specular_power(MxEffect effect);
MX_API void mx_effect_set_specular_power(MxEffect effect, float power);

// Whether light is worked out at each pixel instead of each vertex.
MX_API bool mx_effect_prefers_per_pixel_lighting(MxEffect effect);
MX_API void mx_effect_set_prefer_per_pixel_lighting(MxEffect effect, bool prefer);

// One effect only

// Whether the texture is used.
MX_API bool mx_basic_effect_is_texture_enabled(MxEffect effect);
MX_API void mx_basic_effect_set_texture_enabled(MxEffect effect, bool enabled);

// A pixel is drawn if its alpha, from 0 to 255, compares so (at first GREATER) with the reference (at first 0).
MX_API MxCompareFunction mx_alpha_test_effect_alpha_function(MxEffect effect);
MX_API void mx_alpha_test_effect_set_alpha_function(MxEffect effect, MxCompareFunction function);
MX_API int mx_alpha_test_effect_reference_alpha(MxEffect effect);
MX_API void mx_alpha_test_effect_set_reference_alpha(MxEffect effect, int alpha);

// The second texture, sampled in slot 1.
MX_API MxTexture mx_dual_texture_effect_texture2(MxEffect effect);
MX_API void mx_dual_texture_effect_set_texture2(MxEffect effect, MxTexture texture);

// The cube map, sampled in slot 1, and how much of it is seen (at first 1).
MX_API MxTexture mx_environment_map_effect_environment_map(MxEffect effect);
MX_API void mx_environment_map_effect_set_environment_map(MxEffect effect, MxTexture cube);
MX_API float mx_environment_map_effect_amount(MxEffect effect);
MX_API void mx_environment_map_effect_set_amount(MxEffect effect, float amount);

// A colour added in proportion to the cube map's alpha; at first black.
MX_API MxVec3 mx_environment_map_effect_specular(MxEffect effect);
MX_API void mx_environment_map_effect_set_specular(MxEffect effect, MxVec3 color);

// Higher values keep the reflection to the silhouette; 0 spreads it evenly. At first 1.
MX_API float mx_environment_map_effect_fresnel_factor(MxEffect effect);
MX_API void mx_environment_map_effect_set_fresnel_factor(MxEffect effect, float factor);

#define MX_SKINNED_EFFECT_MAX_BONES 72

// The first `count` bones, from 1 to MX_SKINNED_EFFECT_MAX_BONES; at first the identity.
MX_API bool mx_skinned_effect_get_bone_transforms(MxEffect effect, MxMatrix *bones, int count);
MX_API bool mx_skinned_effect_set_bone_transforms(MxEffect effect, const MxMatrix *bones, int count);

// How many bones move each vertex: 1, 2 or, as at first, 4.
MX_API int mx_skinned_effect_weights_per_vertex(MxEffect effect);
MX_API void mx_skinned_effect_set_weights_per_vertex(MxEffect effect, int count);

MX_END_DECLS

#endif
