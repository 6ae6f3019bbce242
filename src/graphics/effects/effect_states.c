// Direct3D 9's render and sampler states, as changes to XNA's state objects.
#include <manx/core/log.h>

#include "graphics/device/device.h"
#include "graphics/effects/definition.h"

#include <string.h>

enum {
    D3D_FILTER_POINT = 1,
    D3D_FILTER_LINEAR = 2,
    D3D_FILTER_ANISOTROPIC = 3,
    D3D_ADDRESS_BORDER = 4,
    D3D_ADDRESS_MIRROR_ONCE = 5,
};

// What a list of states is changing.
typedef struct Changed {
    MxBlendState blend;
    MxDepthStencilState depth;
    MxRasterizerState rasterizer;
    bool blends, separates_alpha;
    MxSamplerState sampler;
} Changed;

typedef enum Form {
    TRUTH,
    WHOLE,
    REAL,
    COLOR,
    CHOICE,
    FILTER,
    TEXTURE,
} Form;

typedef struct Rule {
    const char *name;
    Form form;
    size_t offset;          // in Changed
    const uint8_t *choices; // Direct3D's value for each of XNA's, in order, and then 0
} Rule;

static const uint8_t BLENDS[] = {2, 1, 3, 4, 5, 6, 9, 10, 7, 8, 14, 15, 11, 0}, FUNCTIONS[] = {1, 2, 3, 4, 5, 0};
static const uint8_t COMPARISONS[] = {8, 1, 2, 4, 3, 7, 5, 6, 0}, STENCILS[] = {1, 2, 3, 7, 8, 4, 5, 6, 0};
static const uint8_t CULLS[] = {1, 2, 3, 0}, FILLS[] = {3, 2, 0}, ADDRESSES[] = {1, 3, 2, 0};
// For each MxTextureFilter, the filter of each kind.
static const uint8_t MINIFY[] = {2, 1, 3, 2, 1, 2, 2, 1, 1, 0}, MAGNIFY[] = {2, 1, 2, 2, 1, 1, 1, 2, 2, 0};
static const uint8_t MIPS[] = {2, 1, 2, 1, 2, 2, 1, 2, 1, 0};

#define RULE(kind, name, form, field, choices) \
    [MX_EFFECT_STATE_##kind] = {name, form, offsetof(Changed, field), choices}

static const Rule RULES[MX_EFFECT_STATE_COUNT] = {
    RULE(ALPHA_BLEND_ENABLE, "AlphaBlendEnable", TRUTH, blends, NULL),
    RULE(SEPARATE_ALPHA_BLEND_ENABLE, "SeparateAlphaBlendEnable", TRUTH, separates_alpha, NULL),
    RULE(SRC_BLEND, "SrcBlend", CHOICE, blend.color_source_blend, BLENDS),
    RULE(DEST_BLEND, "DestBlend", CHOICE, blend.color_destination_blend, BLENDS),
    RULE(BLEND_OP, "BlendOp", CHOICE, blend.color_blend_function, FUNCTIONS),
    RULE(SRC_BLEND_ALPHA, "SrcBlendAlpha", CHOICE, blend.alpha_source_blend, BLENDS),
    RULE(DEST_BLEND_ALPHA, "DestBlendAlpha", CHOICE, blend.alpha_destination_blend, BLENDS),
    RULE(BLEND_OP_ALPHA, "BlendOpAlpha", CHOICE, blend.alpha_blend_function, FUNCTIONS),
    RULE(COLOR_WRITE_ENABLE, "ColorWriteEnable", WHOLE, blend.color_write_channels[0], NULL),
    RULE(COLOR_WRITE_ENABLE1, "ColorWriteEnable1", WHOLE, blend.color_write_channels[1], NULL),
    RULE(COLOR_WRITE_ENABLE2, "ColorWriteEnable2", WHOLE, blend.color_write_channels[2], NULL),
    RULE(COLOR_WRITE_ENABLE3, "ColorWriteEnable3", WHOLE, blend.color_write_channels[3], NULL),
    RULE(BLEND_FACTOR, "BlendFactor", COLOR, blend.blend_factor, NULL),
    RULE(MULTI_SAMPLE_MASK, "MultiSampleMask", WHOLE, blend.multi_sample_mask, NULL),
    RULE(Z_ENABLE, "ZEnable", TRUTH, depth.depth_buffer_enable, NULL),
    RULE(Z_WRITE_ENABLE, "ZWriteEnable", TRUTH, depth.depth_buffer_write_enable, NULL),
    RULE(Z_FUNC, "ZFunc", CHOICE, depth.depth_buffer_function, COMPARISONS),
    RULE(STENCIL_ENABLE, "StencilEnable", TRUTH, depth.stencil_enable, NULL),
    RULE(STENCIL_FAIL, "StencilFail", CHOICE, depth.stencil_fail, STENCILS),
    RULE(STENCIL_Z_FAIL, "StencilZFail", CHOICE, depth.stencil_depth_buffer_fail, STENCILS),
    RULE(STENCIL_PASS, "StencilPass", CHOICE, depth.stencil_pass, STENCILS),
    RULE(STENCIL_FUNC, "StencilFunc", CHOICE, depth.stencil_function, COMPARISONS),
    RULE(STENCIL_REF, "StencilRef", WHOLE, depth.reference_stencil, NULL),
    RULE(STENCIL_MASK, "StencilMask", WHOLE, depth.stencil_mask, NULL),
    RULE(STENCIL_WRITE_MASK, "StencilWriteMask", WHOLE, depth.stencil_write_mask, NULL),
    RULE(TWO_SIDED_STENCIL_MODE, "TwoSidedStencilMode", TRUTH, depth.two_sided_stencil_mode, NULL),
    RULE(CCW_STENCIL_FAIL, "CCW_StencilFail", CHOICE, depth.counter_clockwise_stencil_fail, STENCILS),
    RULE(CCW_STENCIL_Z_FAIL, "CCW_StencilZFail", CHOICE, depth.counter_clockwise_stencil_depth_buffer_fail, STENCILS),
    RULE(CCW_STENCIL_PASS, "CCW_StencilPass", CHOICE, depth.counter_clockwise_stencil_pass, STENCILS),
    RULE(CCW_STENCIL_FUNC, "CCW_StencilFunc", CHOICE, depth.counter_clockwise_stencil_function, COMPARISONS),
    RULE(CULL_MODE, "CullMode", CHOICE, rasterizer.cull_mode, CULLS),
    RULE(FILL_MODE, "FillMode", CHOICE, rasterizer.fill_mode, FILLS),
    RULE(DEPTH_BIAS, "DepthBias", REAL, rasterizer.depth_bias, NULL),
    RULE(SLOPE_SCALE_DEPTH_BIAS, "SlopeScaleDepthBias", REAL, rasterizer.slope_scale_depth_bias, NULL),
    RULE(SCISSOR_TEST_ENABLE, "ScissorTestEnable", TRUTH, rasterizer.scissor_test_enable, NULL),
    RULE(MULTI_SAMPLE_ANTIALIAS, "MultiSampleAntialias", TRUTH, rasterizer.multi_sample_anti_alias, NULL),
    RULE(TEXTURE, "Texture", TEXTURE, sampler, NULL),
    RULE(ADDRESS_U, "AddressU", CHOICE, sampler.address_u, ADDRESSES),
    RULE(ADDRESS_V, "AddressV", CHOICE, sampler.address_v, ADDRESSES),
    RULE(ADDRESS_W, "AddressW", CHOICE, sampler.address_w, ADDRESSES),
    RULE(MIN_FILTER, "MinFilter", FILTER, sampler.filter, MINIFY),
    RULE(MAG_FILTER, "MagFilter", FILTER, sampler.filter, MAGNIFY),
    RULE(MIP_FILTER, "MipFilter", FILTER, sampler.filter, MIPS),
    RULE(MIP_MAP_LOD_BIAS, "MipMapLodBias", REAL, sampler.mip_map_level_of_detail_bias, NULL),
    RULE(MAX_MIP_LEVEL, "MaxMipLevel", WHOLE, sampler.max_mip_level, NULL),
    RULE(MAX_ANISOTROPY, "MaxAnisotropy", WHOLE, sampler.max_anisotropy, NULL),
};

const char *mx_effect_state_name(MxEffectStateKind kind) {
    return (unsigned)kind < MX_EFFECT_STATE_COUNT ? RULES[kind].name : NULL;
}

double mxi_effect_state_value(MxEffectStateKind kind, double value) {
    const uint8_t *choices = RULES[kind].choices;
    if (!choices) return value;
    if (value >= 0 && value < (double)strlen((const char *)choices)) return choices[(int)value];
    return choices == ADDRESSES ? D3D_ADDRESS_BORDER : 0; // MonoGame has added that one
}

// XNA's value, or -1.
static int find_choice(const Rule *rule, double value) {
    for (int i = 0; rule->choices[i]; i++)
        if (rule->choices[i] == value) return i;
    return -1;
}

void mxi_effect_check_states(MxEffectStates states, const char *file_name) {
    for (int i = 0; i < states.count; i++) {
        const MxEffectState *state = &states.items[i];
        const Rule *rule = &RULES[state->kind];
        if (rule->form != CHOICE || state->calculation.register_count > 0 || find_choice(rule, state->value) >= 0)
            continue;
        if (rule->choices == ADDRESSES && state->value == D3D_ADDRESS_BORDER)
            mx_log(MX_LOG_LEVEL_WARNING, "%s: %s = Border is taken as Clamp", file_name, rule->name);
        else
            mx_log(MX_LOG_LEVEL_WARNING, "%s: XNA 4.0 has no %s of %g", file_name, rule->name, state->value);
    }
}

// XNA has one value for the three filters together. None is taken as Point.
static MxTextureFilter change_filter(MxTextureFilter filter, const uint8_t *changed, double value) {
    if (changed == MINIFY ? value == D3D_FILTER_ANISOTROPIC : filter == MX_TEXTURE_FILTER_ANISOTROPIC)
        return MX_TEXTURE_FILTER_ANISOTROPIC;
    int wanted = value > D3D_FILTER_POINT ? D3D_FILTER_LINEAR : D3D_FILTER_POINT;
    int minify = changed == MINIFY ? wanted : MINIFY[filter], magnify = changed == MAGNIFY ? wanted : MAGNIFY[filter],
        mip = changed == MIPS ? wanted : MIPS[filter];
    for (int i = 0; MINIFY[i]; i++)
        if (MINIFY[i] == minify && MAGNIFY[i] == magnify && MIPS[i] == mip) return (MxTextureFilter)i;
    return filter;
}

static void change(Changed *changed, const Rule *rule, double value) {
    void *field = (char *)changed + rule->offset;
    uint32_t bits = fabs(value) <= UINT32_MAX ? (uint32_t)(int64_t)value : 0;
    if (rule->choices == ADDRESSES && bits == D3D_ADDRESS_BORDER) bits = ADDRESSES[MX_TEXTURE_ADDRESS_MODE_CLAMP];
    if (rule->choices == ADDRESSES && bits == D3D_ADDRESS_MIRROR_ONCE) bits = ADDRESSES[MX_TEXTURE_ADDRESS_MODE_MIRROR];
    int choice = rule->form == CHOICE ? find_choice(rule, bits) : -1;
    if (choice >= 0) memcpy(field, &choice, sizeof choice);
    if (rule->form == TRUTH) *(bool *)field = value != 0;
    if (rule->form == WHOLE) memcpy(field, &bits, sizeof bits);
    if (rule->form == REAL) *(float *)field = fabs(value) <= UINT32_MAX ? (float)value : 0;
    if (rule->form == FILTER) changed->sampler.filter = change_filter(changed->sampler.filter, rule->choices, value);
    if (rule->form == COLOR)
        *(MxColor *)field =
            (MxColor){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, (uint8_t)(bits >> 24)};
}

// As in XNA, alpha has factors of its own only where they differ from those of the colour.
static bool separates_alpha(const MxBlendState *blend) {
    return blend->alpha_source_blend != blend->color_source_blend ||
           blend->alpha_destination_blend != blend->color_destination_blend ||
           blend->alpha_blend_function != blend->color_blend_function;
}

static bool set_blend(MxDevice *device, Changed *changed) {
    MxBlendState *blend = &changed->blend;
    if (!changed->blends) {
        blend->color_source_blend = MX_BLEND_ONE;
        blend->color_destination_blend = MX_BLEND_ZERO;
        blend->color_blend_function = MX_BLEND_FUNCTION_ADD;
    }
    if (!changed->blends || !changed->separates_alpha) {
        blend->alpha_source_blend = blend->color_source_blend;
        blend->alpha_destination_blend = blend->color_destination_blend;
        blend->alpha_blend_function = blend->color_blend_function;
    }
    return mx_device_set_blend_state(device, blend);
}

// A sampler state that the game has given a texture parameter comes after the effect's own.
static bool set_textures(MxDevice *device, const MxiCustomEffect *custom, MxEffectStates states) {
    for (int i = 0; i < states.count; i++) {
        const MxEffectState *state = &states.items[i];
        if (state->kind != MX_EFFECT_STATE_TEXTURE) continue;
        const MxiSetting *setting = &custom->settings[(int)state->value];
        if (setting->resource) mxi_device_put_texture(device, state->slot, (MxTexture){setting->resource});
        if (setting->has_sampler && !mx_device_set_sampler_state(device, state->slot, &setting->sampler)) return false;
    }
    return true;
}

bool mxi_effect_apply_states(MxDevice *device, const MxiCustomEffect *custom, MxEffectStates states) {
    if (states.count == 0) return true;
    Changed changed = {device->blend, device->depth_stencil,           device->rasterizer,
                       true,          separates_alpha(&device->blend), device->samplers[0]};
    bool has_render_state = false;
    for (const MxEffectState *state = states.items; state < states.items + states.count; state++) {
        if (state->kind == MX_EFFECT_STATE_TEXTURE) continue;
        bool is_of_slot = state->kind > MX_EFFECT_STATE_TEXTURE;
        has_render_state |= !is_of_slot;
        if (is_of_slot) changed.sampler = device->samplers[state->slot];
        change(&changed, &RULES[state->kind], mxi_effect_calculate_number(custom, &state->calculation, state->value));
        if (is_of_slot && !mx_device_set_sampler_state(device, state->slot, &changed.sampler)) return false;
    }
    if (!set_textures(device, custom, states)) return false;
    return !has_render_state ||
           (set_blend(device, &changed) && mx_device_set_depth_stencil_state(device, &changed.depth) &&
            mx_device_set_rasterizer_state(device, &changed.rasterizer));
}
