// XNA's preset states.
#include <manx/graphics/states.h>

#define ALL_CHANNELS MX_COLOR_WRITE_CHANNELS_ALL

#define BLEND(source, destination)                                                                                \
    {                                                                                                             \
        .color_source_blend = (source), .alpha_source_blend = (source), .color_destination_blend = (destination), \
        .alpha_destination_blend = (destination),                                                                 \
        .color_write_channels = {ALL_CHANNELS, ALL_CHANNELS, ALL_CHANNELS, ALL_CHANNELS},                         \
        .blend_factor = {255, 255, 255, 255}, .multi_sample_mask = UINT32_MAX                                     \
    }

const MxBlendState MX_BLEND_STATE_OPAQUE = BLEND(MX_BLEND_ONE, MX_BLEND_ZERO);
const MxBlendState MX_BLEND_STATE_ALPHA_BLEND = BLEND(MX_BLEND_ONE, MX_BLEND_INVERSE_SOURCE_ALPHA);
const MxBlendState MX_BLEND_STATE_ADDITIVE = BLEND(MX_BLEND_SOURCE_ALPHA, MX_BLEND_ONE);
const MxBlendState MX_BLEND_STATE_NON_PREMULTIPLIED = BLEND(MX_BLEND_SOURCE_ALPHA, MX_BLEND_INVERSE_SOURCE_ALPHA);

#define DEPTH(test, write)                                                                   \
    {                                                                                        \
        .depth_buffer_enable = (test), .depth_buffer_write_enable = (write),                 \
        .depth_buffer_function = MX_COMPARE_FUNCTION_LESS_EQUAL, .stencil_mask = UINT32_MAX, \
        .stencil_write_mask = UINT32_MAX                                                     \
    }

const MxDepthStencilState MX_DEPTH_STENCIL_STATE_DEFAULT = DEPTH(true, true);
const MxDepthStencilState MX_DEPTH_STENCIL_STATE_DEPTH_READ = DEPTH(true, false);
const MxDepthStencilState MX_DEPTH_STENCIL_STATE_NONE = DEPTH(false, false);

#define CULL(mode) \
    { .cull_mode = (mode), .multi_sample_anti_alias = true }

const MxRasterizerState MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE = CULL(MX_CULL_MODE_CULL_COUNTER_CLOCKWISE_FACE);
const MxRasterizerState MX_RASTERIZER_STATE_CULL_CLOCKWISE = CULL(MX_CULL_MODE_CULL_CLOCKWISE_FACE);
const MxRasterizerState MX_RASTERIZER_STATE_CULL_NONE = CULL(MX_CULL_MODE_NONE);

#define SAMPLER(texture_filter, address)                                                                    \
    {                                                                                                       \
        .filter = (texture_filter), .address_u = (address), .address_v = (address), .address_w = (address), \
        .max_anisotropy = 4                                                                                 \
    }

const MxSamplerState MX_SAMPLER_STATE_LINEAR_WRAP = SAMPLER(MX_TEXTURE_FILTER_LINEAR, MX_TEXTURE_ADDRESS_MODE_WRAP);
const MxSamplerState MX_SAMPLER_STATE_LINEAR_CLAMP = SAMPLER(MX_TEXTURE_FILTER_LINEAR, MX_TEXTURE_ADDRESS_MODE_CLAMP);
const MxSamplerState MX_SAMPLER_STATE_POINT_WRAP = SAMPLER(MX_TEXTURE_FILTER_POINT, MX_TEXTURE_ADDRESS_MODE_WRAP);
const MxSamplerState MX_SAMPLER_STATE_POINT_CLAMP = SAMPLER(MX_TEXTURE_FILTER_POINT, MX_TEXTURE_ADDRESS_MODE_CLAMP);
const MxSamplerState MX_SAMPLER_STATE_ANISOTROPIC_WRAP =
    SAMPLER(MX_TEXTURE_FILTER_ANISOTROPIC, MX_TEXTURE_ADDRESS_MODE_WRAP);
const MxSamplerState MX_SAMPLER_STATE_ANISOTROPIC_CLAMP =
    SAMPLER(MX_TEXTURE_FILTER_ANISOTROPIC, MX_TEXTURE_ADDRESS_MODE_CLAMP);
