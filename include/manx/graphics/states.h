// The blend, depth-stencil, rasterizer and sampler states. They are plain values: copy a preset and change the copy.
// Zero is a real value in most fields, so a zeroed state is not a useful one.
#ifndef MANX_GRAPHICS_STATES_H
#define MANX_GRAPHICS_STATES_H

#include <manx/math/color.h>

MX_BEGIN_DECLS

typedef enum MxBlend {
    MX_BLEND_ONE,
    MX_BLEND_ZERO,
    MX_BLEND_SOURCE_COLOR,
    MX_BLEND_INVERSE_SOURCE_COLOR,
    MX_BLEND_SOURCE_ALPHA,
    MX_BLEND_INVERSE_SOURCE_ALPHA,
    MX_BLEND_DESTINATION_COLOR,
    MX_BLEND_INVERSE_DESTINATION_COLOR,
    MX_BLEND_DESTINATION_ALPHA,
    MX_BLEND_INVERSE_DESTINATION_ALPHA,
    MX_BLEND_BLEND_FACTOR,
    MX_BLEND_INVERSE_BLEND_FACTOR,
    MX_BLEND_SOURCE_ALPHA_SATURATION,
} MxBlend;

typedef enum MxBlendFunction {
    MX_BLEND_FUNCTION_ADD,
    MX_BLEND_FUNCTION_SUBTRACT,
    MX_BLEND_FUNCTION_REVERSE_SUBTRACT,
    MX_BLEND_FUNCTION_MIN,
    MX_BLEND_FUNCTION_MAX,
} MxBlendFunction;

// Flags.
typedef enum MxColorWriteChannels {
    MX_COLOR_WRITE_CHANNELS_NONE = 0,
    MX_COLOR_WRITE_CHANNELS_RED = 1,
    MX_COLOR_WRITE_CHANNELS_GREEN = 2,
    MX_COLOR_WRITE_CHANNELS_BLUE = 4,
    MX_COLOR_WRITE_CHANNELS_ALPHA = 8,
    MX_COLOR_WRITE_CHANNELS_ALL = 15,
} MxColorWriteChannels;

// The most render targets that can be set at once.
#define MX_MAX_RENDER_TARGETS 4

typedef struct MxBlendState {
    MxBlend color_source_blend, color_destination_blend;
    MxBlendFunction color_blend_function;
    MxBlend alpha_source_blend, alpha_destination_blend;
    MxBlendFunction alpha_blend_function;
    unsigned color_write_channels[MX_MAX_RENDER_TARGETS]; // MxColorWriteChannels, for each render target
    MxColor blend_factor;
    uint32_t multi_sample_mask; // a bit for each sample that may be written
} MxBlendState;

// XNA's presets. OPAQUE is a new device's; ALPHA_BLEND is for premultiplied alpha.
MX_API extern const MxBlendState MX_BLEND_STATE_OPAQUE;
MX_API extern const MxBlendState MX_BLEND_STATE_ALPHA_BLEND;
MX_API extern const MxBlendState MX_BLEND_STATE_ADDITIVE;
MX_API extern const MxBlendState MX_BLEND_STATE_NON_PREMULTIPLIED;

typedef enum MxCompareFunction {
    MX_COMPARE_FUNCTION_ALWAYS,
    MX_COMPARE_FUNCTION_NEVER,
    MX_COMPARE_FUNCTION_LESS,
    MX_COMPARE_FUNCTION_LESS_EQUAL,
    MX_COMPARE_FUNCTION_EQUAL,
    MX_COMPARE_FUNCTION_GREATER_EQUAL,
    MX_COMPARE_FUNCTION_GREATER,
    MX_COMPARE_FUNCTION_NOT_EQUAL,
} MxCompareFunction;

typedef enum MxStencilOperation {
    MX_STENCIL_OPERATION_KEEP,
    MX_STENCIL_OPERATION_ZERO,
    MX_STENCIL_OPERATION_REPLACE,
    MX_STENCIL_OPERATION_INCREMENT,
    MX_STENCIL_OPERATION_DECREMENT,
    MX_STENCIL_OPERATION_INCREMENT_SATURATION,
    MX_STENCIL_OPERATION_DECREMENT_SATURATION,
    MX_STENCIL_OPERATION_INVERT,
} MxStencilOperation;

typedef struct MxDepthStencilState {
    bool depth_buffer_enable, depth_buffer_write_enable;
    bool stencil_enable;
    bool two_sided_stencil_mode; // counter-clockwise triangles use the counter_clockwise_ fields
    MxCompareFunction depth_buffer_function;
    MxCompareFunction stencil_function;
    MxStencilOperation stencil_pass, stencil_fail, stencil_depth_buffer_fail;
    MxCompareFunction counter_clockwise_stencil_function;
    MxStencilOperation counter_clockwise_stencil_pass, counter_clockwise_stencil_fail;
    MxStencilOperation counter_clockwise_stencil_depth_buffer_fail;
    uint32_t stencil_mask, stencil_write_mask;
    int reference_stencil;
} MxDepthStencilState;

// XNA's presets. DEFAULT, a new device's, tests and writes depth; DEPTH_READ only tests it.
MX_API extern const MxDepthStencilState MX_DEPTH_STENCIL_STATE_DEFAULT;
MX_API extern const MxDepthStencilState MX_DEPTH_STENCIL_STATE_DEPTH_READ;
MX_API extern const MxDepthStencilState MX_DEPTH_STENCIL_STATE_NONE;

typedef enum MxCullMode {
    MX_CULL_MODE_NONE,
    MX_CULL_MODE_CULL_CLOCKWISE_FACE,
    MX_CULL_MODE_CULL_COUNTER_CLOCKWISE_FACE,
} MxCullMode;

typedef enum MxFillMode {
    MX_FILL_MODE_SOLID,
    MX_FILL_MODE_WIRE_FRAME,
} MxFillMode;

typedef struct MxRasterizerState {
    MxCullMode cull_mode;
    MxFillMode fill_mode;
    float depth_bias; // added to depth, which runs from 0 to 1
    float slope_scale_depth_bias;
    bool scissor_test_enable;
    bool multi_sample_anti_alias;
} MxRasterizerState;

// XNA's presets. CULL_COUNTER_CLOCKWISE is a new device's: front faces are clockwise.
MX_API extern const MxRasterizerState MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE;
MX_API extern const MxRasterizerState MX_RASTERIZER_STATE_CULL_CLOCKWISE;
MX_API extern const MxRasterizerState MX_RASTERIZER_STATE_CULL_NONE;

typedef enum MxTextureFilter {
    MX_TEXTURE_FILTER_LINEAR,
    MX_TEXTURE_FILTER_POINT,
    MX_TEXTURE_FILTER_ANISOTROPIC,
    MX_TEXTURE_FILTER_LINEAR_MIP_POINT,
    MX_TEXTURE_FILTER_POINT_MIP_LINEAR,
    MX_TEXTURE_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR,
    MX_TEXTURE_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT,
    MX_TEXTURE_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR,
    MX_TEXTURE_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT,
} MxTextureFilter;

typedef enum MxTextureAddressMode {
    MX_TEXTURE_ADDRESS_MODE_WRAP,
    MX_TEXTURE_ADDRESS_MODE_CLAMP,
    MX_TEXTURE_ADDRESS_MODE_MIRROR,
} MxTextureAddressMode;

typedef struct MxSamplerState {
    MxTextureFilter filter;
    MxTextureAddressMode address_u, address_v, address_w;
    int max_anisotropy; // for the ANISOTROPIC filter
    int max_mip_level;  // the largest level that is sampled; 0 is the full size
    float mip_map_level_of_detail_bias;
} MxSamplerState;

// XNA's presets. LINEAR_WRAP is a new device's.
MX_API extern const MxSamplerState MX_SAMPLER_STATE_LINEAR_WRAP;
MX_API extern const MxSamplerState MX_SAMPLER_STATE_LINEAR_CLAMP;
MX_API extern const MxSamplerState MX_SAMPLER_STATE_POINT_WRAP;
MX_API extern const MxSamplerState MX_SAMPLER_STATE_POINT_CLAMP;
MX_API extern const MxSamplerState MX_SAMPLER_STATE_ANISOTROPIC_WRAP;
MX_API extern const MxSamplerState MX_SAMPLER_STATE_ANISOTROPIC_CLAMP;

MX_END_DECLS

#endif
