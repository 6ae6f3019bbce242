// Between whole materials and the stock effects' values.
#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include "graphics/model/model.h"

#include <math.h>

// The highlights of a perfectly smooth surface, and the tightness of a perfectly rough one's.
static const float SMOOTH_SPECULAR = 0.6f, SMOOTH_POWER = 96, ROUGH_POWER = 4;

static float to_linear(float value) {
    return value > 0.04045f ? powf((value + 0.055f) / 1.055f, 2.4f) : fmaxf(value, 0) / 12.92f;
}

static float from_linear(float value) {
    if (value == 1) return 1; // the formula rounds to just under it
    return value > 0.0031308f ? 1.055f * powf(value, 1 / 2.4f) - 0.055f : fmaxf(value, 0) * 12.92f;
}

MxVec3 mx_srgb_to_linear(MxVec3 color) {
    return mx_vec3(to_linear(color.x), to_linear(color.y), to_linear(color.z));
}

MxVec3 mx_srgb_from_linear(MxVec3 color) {
    return mx_vec3(from_linear(color.x), from_linear(color.y), from_linear(color.z));
}

MxMatrix mx_model_map_transform(const MxModelMap *map) {
    if (!MX_NOT_NULL(map)) return (MxMatrix){0};
    MxMatrix transform = mx_matrix_multiply(mx_matrix_create_scale(mx_vec3(map->scale.x, map->scale.y, 1)),
                                            mx_matrix_create_rotation_z(-map->rotation));
    mx_matrix_set_translation(&transform, mx_vec3(map->offset.x, map->offset.y, 0));
    return transform;
}

MxModelSurface mx_model_surface_default(void) {
    MxModelSurface surface = {
        .name = "",
        .base_color = {1, 1, 1, 1},
        .roughness = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
    };
    for (int i = 0; i < MX_MODEL_MAP_KIND_COUNT; i++) {
        surface.maps[i] = (MxModelMap){.sampler = MX_SAMPLER_STATE_LINEAR_WRAP, .scale = {1, 1}};
    }
    return surface;
}

MxModelMaterial mx_model_material_from_surface(const MxModelSurface *surface, bool is_skinned) {
    if (!MX_NOT_NULL(surface)) return (MxModelMaterial){0};
    MxModelMaterial material = mx_model_material_default(is_skinned ? MX_EFFECT_KIND_SKINNED : MX_EFFECT_KIND_BASIC);
    material.surface = *surface;
    material.surface.is_authored = true;
    material.textures[0] = surface->maps[MX_MODEL_MAP_KIND_BASE_COLOR].texture;
    material.diffuse_color = mx_srgb_from_linear(mx_vec4_xyz(surface->base_color));
    if (!surface->is_unlit) material.emissive_color = mx_srgb_from_linear(surface->emissive);
    float smoothness = 1 - mx_clamp(surface->roughness, 0, 1);
    material.specular_color = mx_vec3_scale(MX_VEC3_ONE, SMOOTH_SPECULAR * smoothness);
    material.specular_power = mx_lerp(ROUGH_POWER, SMOOTH_POWER, smoothness * smoothness);
    material.vertex_color_enabled = surface->has_vertex_colors;
    material.is_double_sided = surface->is_double_sided;
    material.is_translucent = surface->alpha_mode == MX_ALPHA_MODE_BLEND;
    if (material.is_translucent) material.alpha = mx_clamp(surface->base_color.w, 0, 1);
    return material;
}

MxModelSurface mx_model_material_surface(const MxModelMaterial *material) {
    if (!MX_NOT_NULL(material)) return (MxModelSurface){0};
    if (material->surface.is_authored) return material->surface;
    MxModelSurface surface = mx_model_surface_default();
    surface.base_color = mx_vec4_from_vec3(mx_srgb_to_linear(material->diffuse_color), material->alpha);
    surface.emissive = mx_srgb_to_linear(material->emissive_color);
    // The microfacet roughness whose lobe is as wide as a Blinn-Phong highlight of this power.
    if (!mx_vec3_equals(material->specular_color, MX_VEC3_ZERO)) {
        surface.roughness = sqrtf(sqrtf(2 / (fmaxf(material->specular_power, 0) + 2)));
    }
    if (material->kind == MX_EFFECT_KIND_ALPHA_TEST) {
        surface.alpha_mode = MX_ALPHA_MODE_MASK;
        surface.alpha_cutoff = ((float)material->reference_alpha + 0.5f) / UINT8_MAX;
    }
    if (material->is_translucent || material->alpha < 1) surface.alpha_mode = MX_ALPHA_MODE_BLEND;
    surface.is_double_sided = material->is_double_sided;
    surface.is_unlit = !mxi_effect_kind_is_lit(material->kind);
    surface.has_vertex_colors = material->vertex_color_enabled;
    if (material->surface.name) surface.name = material->surface.name;
    for (int i = 0; i < MX_MODEL_MAP_KIND_COUNT; i++) surface.maps[i].texture = material->surface.maps[i].texture;
    surface.maps[MX_MODEL_MAP_KIND_BASE_COLOR].texture = material->textures[0];
    if (surface.maps[MX_MODEL_MAP_KIND_EMISSIVE].texture.id != 0) surface.emissive = MX_VEC3_ONE;
    return surface;
}
