// The properties of the five stock effects, which share one shader.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_STOCK_EFFECT_H
#define MANX_SRC_GRAPHICS_EFFECTS_STOCK_EFFECT_H

#include <manx/graphics/stock_effects.h>

#include "graphics/device/program.h"

// mx_block2 in stock.glsl.
typedef struct MxiMaterialBlock {
    MxVec4 diffuse, fog_color, extra, environment_specular, emissive, specular;
    struct {
        MxVec4 direction, diffuse, specular;
    } lights[MX_DIRECTIONAL_LIGHT_COUNT];
} MxiMaterialBlock;

// mx_block3: the first three columns of each bone.
typedef struct MxiBoneBlock {
    MxVec4 columns[MX_SKINNED_EFFECT_MAX_BONES][3];
} MxiBoneBlock;

typedef struct MxiStockEffect {
    MxVec3 diffuse_color, emissive_color, specular_color, ambient_light_color, fog_color, environment_specular;
    float alpha, specular_power, fog_start, fog_end, environment_amount, fresnel_factor;
    bool fog_enabled, vertex_color_enabled, lighting_enabled, per_pixel, texture_enabled;
    MxDirectionalLight lights[MX_DIRECTIONAL_LIGHT_COUNT];
    MxTexture texture, second_texture;
    MxCompareFunction alpha_function;
    int reference_alpha, weights_per_vertex;
    MxiBoneBlock *bones; // of a skinned effect

    uint64_t material_stamp, bone_stamp; // as MxiEffect.matrix_stamp
    MxiMaterialBlock material;
    MxVec3 eye_position;
    MxiProgram *program;
} MxiStockEffect;

#endif
