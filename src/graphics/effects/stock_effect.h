// The properties of the five stock effects, which share one shader.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_STOCK_EFFECT_H
#define MANX_SRC_GRAPHICS_EFFECTS_STOCK_EFFECT_H

#include <manx/graphics/stock_effects.h>

#include "graphics/device/program.h"

// For the base colour's map and the emissive one, the rows that give u and v from (u, v, 1).
typedef struct MxiSurfaceBlock {
    MxVec4 map_rows[2][2];
    MxVec4 alpha_cutoff; // in x
} MxiSurfaceBlock;

// What a model's authored surface asks of a BasicEffect or SkinnedEffect, beyond XNA's properties. Zeroed: nothing.
typedef struct MxiStockSurface {
    unsigned options; // of stock.glsl
    bool is_unlit;
    MxTexture emissive_map;
} MxiStockSurface;

// mx_block2 in stock.glsl.
typedef struct MxiMaterialBlock {
    MxVec4 diffuse, fog_color, extra, environment_specular, emissive, specular;
    struct {
        MxVec4 direction, diffuse, specular;
    } lights[MX_DIRECTIONAL_LIGHT_COUNT];
    MxiSurfaceBlock surface; // last, since only the variants with SURFACE have it
} MxiMaterialBlock;

typedef struct MxiBoneBlock {
    MxVec4 columns[MX_SKINNED_EFFECT_MAX_BONES][3]; // mx_block3: the first three of each bone
    int count;                                      // the bones from here on have never been set, and are identities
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
    MxiStockSurface surface;

    uint64_t material_stamp, bone_stamp; // as MxiEffect.matrix_stamp
    MxiMaterialBlock material;
    MxVec3 eye_position;
    MxiProgram *program;
} MxiStockEffect;

#endif
