#include <manx/core/error.h>

#include "graphics/effects/effect.h"
#include "graphics/model/model.h"

MxModelMaterial mx_model_material_default(MxEffectKind kind) {
    return (MxModelMaterial){
        .kind = kind,
        .diffuse_color = MX_VEC3_ONE,
        .specular_color = kind == MX_EFFECT_KIND_ENVIRONMENT_MAP ? MX_VEC3_ZERO : MX_VEC3_ONE,
        .specular_power = 16,
        .alpha = 1,
        .alpha_function = MX_COMPARE_FUNCTION_GREATER,
        .environment_map_amount = 1,
        .fresnel_factor = 1,
        .weights_per_vertex = 4,
        .surface = mx_model_surface_default(),
    };
}

bool mxi_effect_kind_is_lit(MxEffectKind kind) {
    return kind == MX_EFFECT_KIND_BASIC || kind == MX_EFFECT_KIND_ENVIRONMENT_MAP || kind == MX_EFFECT_KIND_SKINNED;
}

static MxEffect create_stock_effect(MxEffectKind kind, MxDevice *device) {
    switch (kind) {
    case MX_EFFECT_KIND_BASIC: return mx_basic_effect_create(device);
    case MX_EFFECT_KIND_ALPHA_TEST: return mx_alpha_test_effect_create(device);
    case MX_EFFECT_KIND_DUAL_TEXTURE: return mx_dual_texture_effect_create(device);
    case MX_EFFECT_KIND_ENVIRONMENT_MAP: return mx_environment_map_effect_create(device);
    case MX_EFFECT_KIND_SKINNED: return mx_skinned_effect_create(device);
    default: mx_error_misuse("a material must be one of the stock effects"); return (MxEffect){0};
    }
}

static void set_own_values(MxEffect effect, const MxModelMaterial *material) {
    switch (material->kind) {
    case MX_EFFECT_KIND_BASIC: mx_basic_effect_set_texture_enabled(effect, material->textures[0].id != 0); break;
    case MX_EFFECT_KIND_ALPHA_TEST:
        mx_alpha_test_effect_set_alpha_function(effect, material->alpha_function);
        mx_alpha_test_effect_set_reference_alpha(effect, material->reference_alpha);
        break;
    case MX_EFFECT_KIND_DUAL_TEXTURE: mx_dual_texture_effect_set_texture2(effect, material->textures[1]); break;
    case MX_EFFECT_KIND_ENVIRONMENT_MAP:
        mx_environment_map_effect_set_environment_map(effect, material->textures[1]);
        mx_environment_map_effect_set_amount(effect, material->environment_map_amount);
        mx_environment_map_effect_set_specular(effect, material->specular_color);
        mx_environment_map_effect_set_fresnel_factor(effect, material->fresnel_factor);
        break;
    default: mx_skinned_effect_set_weights_per_vertex(effect, material->weights_per_vertex); break;
    }
}

MxEffect mx_model_material_create_effect(const MxModelMaterial *material, MxDevice *device) {
    if (!MX_NOT_NULL(material) || !MX_NOT_NULL(device)) return (MxEffect){0};
    if (material->custom_effect.id != 0) return mx_effect_clone(material->custom_effect);
    MxEffectKind kind = material->kind;
    MxEffect effect = create_stock_effect(kind, device);
    if (effect.id == 0) return effect;
    mx_effect_set_texture(effect, material->textures[0]);
    mx_effect_set_diffuse_color(effect, material->diffuse_color);
    mx_effect_set_alpha(effect, material->alpha);
    if (mxi_effect_kind_is_lit(kind)) mx_effect_set_emissive_color(effect, material->emissive_color);
    if (kind == MX_EFFECT_KIND_BASIC || kind == MX_EFFECT_KIND_SKINNED) {
        mx_effect_set_specular_color(effect, material->specular_color);
        mx_effect_set_specular_power(effect, material->specular_power);
    }
    if (kind != MX_EFFECT_KIND_ENVIRONMENT_MAP && kind != MX_EFFECT_KIND_SKINNED) {
        mx_effect_set_vertex_color_enabled(effect, material->vertex_color_enabled);
    }
    set_own_values(effect, material);
    if (material->surface.is_authored && (kind == MX_EFFECT_KIND_BASIC || kind == MX_EFFECT_KIND_SKINNED)) {
        const MxModelMap *maps = material->surface.maps;
        const MxMatrix transforms[] = {mx_model_map_transform(&maps[MX_MODEL_MAP_KIND_BASE_COLOR]),
                                       mx_model_map_transform(&maps[MX_MODEL_MAP_KIND_EMISSIVE])};
        mxi_stock_effect_set_surface(effect, &material->surface, transforms);
    }
    return effect;
}
