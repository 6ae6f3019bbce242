#include "graphics/gl/context.h"

static void set_enabled(MxiGpu *gpu, GLenum capability, bool enabled) {
    (enabled ? gpu->Enable : gpu->Disable)(capability);
}

void mxi_gpu_set_viewport(MxiGpu *gpu, MxViewport viewport) {
    mxi_gl_enter(gpu);
    gpu->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gpu->DepthRange(viewport.min_depth, viewport.max_depth);
}

void mxi_gpu_set_scissor(MxiGpu *gpu, MxRect rectangle) {
    mxi_gl_enter(gpu);
    gpu->Scissor(rectangle.x, rectangle.y, rectangle.width, rectangle.height);
}

static void apply_color_masks(MxiGpu *gpu) {
    for (GLuint i = 0; i < MX_MAX_RENDER_TARGETS; i++) {
        unsigned mask = gpu->blend.color_write_channels[i];
        gpu->ColorMaski(i, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    }
    set_enabled(gpu, GL_SAMPLE_MASK, gpu->blend.multi_sample_mask != UINT32_MAX);
    gpu->SampleMaski(0, gpu->blend.multi_sample_mask);
}

static bool replaces(MxBlend source, MxBlend destination, MxBlendFunction function) {
    return source == MX_BLEND_ONE && destination == MX_BLEND_ZERO && function == MX_BLEND_FUNCTION_ADD;
}

void mxi_gpu_set_blend(MxiGpu *gpu, const MxBlendState *state) {
    static const GLenum FACTORS[] = {GL_ONE,
                                     GL_ZERO,
                                     GL_SRC_COLOR,
                                     GL_ONE_MINUS_SRC_COLOR,
                                     GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_COLOR,
                                     GL_ONE_MINUS_DST_COLOR,
                                     GL_DST_ALPHA,
                                     GL_ONE_MINUS_DST_ALPHA,
                                     GL_CONSTANT_COLOR,
                                     GL_ONE_MINUS_CONSTANT_COLOR,
                                     GL_SRC_ALPHA_SATURATE};
    static const GLenum FUNCTIONS[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    mxi_gl_enter(gpu);
    gpu->blend = *state;
    set_enabled(gpu, GL_BLEND,
                !replaces(state->color_source_blend, state->color_destination_blend, state->color_blend_function) ||
                    !replaces(state->alpha_source_blend, state->alpha_destination_blend, state->alpha_blend_function));
    gpu->BlendFuncSeparate(FACTORS[state->color_source_blend], FACTORS[state->color_destination_blend],
                           FACTORS[state->alpha_source_blend], FACTORS[state->alpha_destination_blend]);
    gpu->BlendEquationSeparate(FUNCTIONS[state->color_blend_function], FUNCTIONS[state->alpha_blend_function]);
    MxVec4 factor = mx_color_to_vec4(state->blend_factor);
    gpu->BlendColor(factor.x, factor.y, factor.z, factor.w);
    apply_color_masks(gpu);
}

static const GLenum COMPARISONS[] = {GL_ALWAYS, GL_NEVER,  GL_LESS,    GL_LEQUAL,
                                     GL_EQUAL,  GL_GEQUAL, GL_GREATER, GL_NOTEQUAL};

static void set_stencil_side(MxiGpu *gpu, GLenum side, MxCompareFunction function, MxStencilOperation fail,
                             MxStencilOperation depth_fail, MxStencilOperation pass) {
    static const GLenum OPERATIONS[] = {GL_KEEP,      GL_ZERO, GL_REPLACE, GL_INCR_WRAP,
                                        GL_DECR_WRAP, GL_INCR, GL_DECR,    GL_INVERT};
    // Direct3D keeps the reference's low bits, where OpenGL would clamp it.
    gpu->StencilFuncSeparate(side, COMPARISONS[function], gpu->depth_stencil.reference_stencil & UINT8_MAX,
                             gpu->depth_stencil.stencil_mask);
    gpu->StencilOpSeparate(side, OPERATIONS[fail], OPERATIONS[depth_fail], OPERATIONS[pass]);
}

void mxi_gpu_set_depth_stencil(MxiGpu *gpu, const MxDepthStencilState *state) {
    mxi_gl_enter(gpu);
    gpu->depth_stencil = *state;
    set_enabled(gpu, GL_DEPTH_TEST, state->depth_buffer_enable);
    gpu->DepthMask(state->depth_buffer_write_enable);
    gpu->DepthFunc(COMPARISONS[state->depth_buffer_function]);
    set_enabled(gpu, GL_STENCIL_TEST, state->stencil_enable);
    if (!state->stencil_enable) return;
    gpu->StencilMask(state->stencil_write_mask);
    set_stencil_side(gpu, GL_FRONT_AND_BACK, state->stencil_function, state->stencil_fail,
                     state->stencil_depth_buffer_fail, state->stencil_pass);
    if (state->two_sided_stencil_mode)
        set_stencil_side(gpu, GL_BACK, state->counter_clockwise_stencil_function, state->counter_clockwise_stencil_fail,
                         state->counter_clockwise_stencil_depth_buffer_fail, state->counter_clockwise_stencil_pass);
}

void mxi_gpu_set_rasterizer(MxiGpu *gpu, const MxRasterizerState *state) {
    mxi_gl_enter(gpu);
    gpu->rasterizer = *state;
    set_enabled(gpu, GL_CULL_FACE, state->cull_mode != MX_CULL_MODE_NONE);
    gpu->CullFace(state->cull_mode == MX_CULL_MODE_CULL_CLOCKWISE_FACE ? GL_FRONT : GL_BACK);
    gpu->PolygonMode(GL_FRONT_AND_BACK, state->fill_mode == MX_FILL_MODE_WIRE_FRAME ? GL_LINE : GL_FILL);
    set_enabled(gpu, GL_SCISSOR_TEST, state->scissor_test_enable);
    set_enabled(gpu, GL_MULTISAMPLE, state->multi_sample_anti_alias);
    bool biased = state->depth_bias != 0 || state->slope_scale_depth_bias != 0;
    set_enabled(gpu, GL_POLYGON_OFFSET_FILL, biased);
    set_enabled(gpu, GL_POLYGON_OFFSET_LINE, biased);
    // OpenGL counts the constant bias in steps of the depth buffer.
    float steps = gpu->depth_format == MX_DEPTH_FORMAT_DEPTH16 ? 0xFFFF : 0xFFFFFF;
    gpu->PolygonOffset(state->slope_scale_depth_bias, state->depth_bias * steps);
}

void mxi_gpu_set_sampler(MxiGpu *gpu, int slot, const MxSamplerState *state) {
    static const GLint ADDRESSES[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    static const struct {
        GLint minify, magnify;
    } FILTERS[] = {
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},   {GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST},
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},   {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
        {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST}, {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST},
        {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST}, {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR},
        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR},
    };
    mxi_gl_enter(gpu);
    GLuint sampler = gpu->samplers[slot];
    gpu->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, FILTERS[state->filter].minify);
    gpu->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[state->filter].magnify);
    gpu->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, ADDRESSES[state->address_u]);
    gpu->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, ADDRESSES[state->address_v]);
    gpu->SamplerParameteri(sampler, GL_TEXTURE_WRAP_R, ADDRESSES[state->address_w]);
    gpu->SamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, (float)state->max_mip_level);
    gpu->SamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, state->mip_map_level_of_detail_bias);
    if (gpu->max_anisotropy >= 1) {
        float wanted = state->filter == MX_TEXTURE_FILTER_ANISOTROPIC ? (float)state->max_anisotropy : 1;
        gpu->SamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, mx_clamp(wanted, 1, gpu->max_anisotropy));
    }
}

void mxi_gl_suspend_masks(MxiGpu *gpu) {
    gpu->Disable(GL_SCISSOR_TEST);
    gpu->Disable(GL_SAMPLE_MASK);
    gpu->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gpu->DepthMask(GL_TRUE);
    gpu->StencilMask(UINT32_MAX);
}

void mxi_gl_restore_masks(MxiGpu *gpu) {
    set_enabled(gpu, GL_SCISSOR_TEST, gpu->rasterizer.scissor_test_enable);
    apply_color_masks(gpu);
    gpu->DepthMask(gpu->depth_stencil.depth_buffer_write_enable);
    gpu->StencilMask(gpu->depth_stencil.stencil_write_mask);
}
