#include "graphics/gl/context.h"

static void set_enabled(MxiGpu *gl, GLenum capability, bool enabled) {
    (enabled ? gl->Enable : gl->Disable)(capability);
}

void mxi_gpu_set_viewport(MxiGpu *gl, MxViewport viewport) {
    mxi_gl_enter(gl);
    gl->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gl->DepthRange(viewport.min_depth, viewport.max_depth);
}

void mxi_gpu_set_scissor(MxiGpu *gl, MxRect rectangle) {
    mxi_gl_enter(gl);
    gl->Scissor(rectangle.x, rectangle.y, rectangle.width, rectangle.height);
}

static void apply_color_masks(MxiGpu *gl) {
    for (GLuint i = 0; i < MX_MAX_RENDER_TARGETS; i++) {
        unsigned mask = gl->blend.color_write_channels[i];
        gl->ColorMaski(i, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    }
    set_enabled(gl, GL_SAMPLE_MASK, gl->blend.multi_sample_mask != UINT32_MAX);
    gl->SampleMaski(0, gl->blend.multi_sample_mask);
}

static bool replaces(MxBlend source, MxBlend destination, MxBlendFunction function) {
    return source == MX_BLEND_ONE && destination == MX_BLEND_ZERO && function == MX_BLEND_FUNCTION_ADD;
}

void mxi_gpu_set_blend(MxiGpu *gl, const MxBlendState *state) {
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
    mxi_gl_enter(gl);
    gl->blend = *state;
    set_enabled(gl, GL_BLEND,
                !replaces(state->color_source_blend, state->color_destination_blend, state->color_blend_function) ||
                    !replaces(state->alpha_source_blend, state->alpha_destination_blend, state->alpha_blend_function));
    gl->BlendFuncSeparate(FACTORS[state->color_source_blend], FACTORS[state->color_destination_blend],
                          FACTORS[state->alpha_source_blend], FACTORS[state->alpha_destination_blend]);
    gl->BlendEquationSeparate(FUNCTIONS[state->color_blend_function], FUNCTIONS[state->alpha_blend_function]);
    MxVec4 factor = mx_color_to_vec4(state->blend_factor);
    gl->BlendColor(factor.x, factor.y, factor.z, factor.w);
    apply_color_masks(gl);
}

static const GLenum COMPARISONS[] = {GL_ALWAYS, GL_NEVER,  GL_LESS,    GL_LEQUAL,
                                     GL_EQUAL,  GL_GEQUAL, GL_GREATER, GL_NOTEQUAL};

static void set_stencil_side(MxiGpu *gl, GLenum side, MxCompareFunction function, MxStencilOperation fail,
                             MxStencilOperation depth_fail, MxStencilOperation pass) {
    static const GLenum OPERATIONS[] = {GL_KEEP,      GL_ZERO, GL_REPLACE, GL_INCR_WRAP,
                                        GL_DECR_WRAP, GL_INCR, GL_DECR,    GL_INVERT};
    // Direct3D keeps the reference's low bits, where OpenGL would clamp it.
    gl->StencilFuncSeparate(side, COMPARISONS[function], gl->depth_stencil.reference_stencil & UINT8_MAX,
                            gl->depth_stencil.stencil_mask);
    gl->StencilOpSeparate(side, OPERATIONS[fail], OPERATIONS[depth_fail], OPERATIONS[pass]);
}

void mxi_gpu_set_depth_stencil(MxiGpu *gl, const MxDepthStencilState *state) {
    mxi_gl_enter(gl);
    gl->depth_stencil = *state;
    set_enabled(gl, GL_DEPTH_TEST, state->depth_buffer_enable);
    gl->DepthMask(state->depth_buffer_write_enable);
    gl->DepthFunc(COMPARISONS[state->depth_buffer_function]);
    set_enabled(gl, GL_STENCIL_TEST, state->stencil_enable);
    if (!state->stencil_enable) return;
    gl->StencilMask(state->stencil_write_mask);
    set_stencil_side(gl, GL_FRONT_AND_BACK, state->stencil_function, state->stencil_fail,
                     state->stencil_depth_buffer_fail, state->stencil_pass);
    if (state->two_sided_stencil_mode)
        set_stencil_side(gl, GL_BACK, state->counter_clockwise_stencil_function, state->counter_clockwise_stencil_fail,
                         state->counter_clockwise_stencil_depth_buffer_fail, state->counter_clockwise_stencil_pass);
}

void mxi_gpu_set_rasterizer(MxiGpu *gl, const MxRasterizerState *state) {
    mxi_gl_enter(gl);
    gl->rasterizer = *state;
    set_enabled(gl, GL_CULL_FACE, state->cull_mode != MX_CULL_MODE_NONE);
    gl->CullFace(state->cull_mode == MX_CULL_MODE_CULL_CLOCKWISE_FACE ? GL_FRONT : GL_BACK);
    gl->PolygonMode(GL_FRONT_AND_BACK, state->fill_mode == MX_FILL_MODE_WIRE_FRAME ? GL_LINE : GL_FILL);
    set_enabled(gl, GL_SCISSOR_TEST, state->scissor_test_enable);
    set_enabled(gl, GL_MULTISAMPLE, state->multi_sample_anti_alias);
    bool biased = state->depth_bias != 0 || state->slope_scale_depth_bias != 0;
    set_enabled(gl, GL_POLYGON_OFFSET_FILL, biased);
    set_enabled(gl, GL_POLYGON_OFFSET_LINE, biased);
    // OpenGL counts the constant bias in steps of the depth buffer.
    float steps = gl->depth_format == MX_DEPTH_FORMAT_DEPTH16 ? 0xFFFF : 0xFFFFFF;
    gl->PolygonOffset(state->slope_scale_depth_bias, state->depth_bias * steps);
}

void mxi_gpu_set_sampler(MxiGpu *gl, int slot, const MxSamplerState *state) {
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
    mxi_gl_enter(gl);
    GLuint sampler = gl->samplers[slot];
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, FILTERS[state->filter].minify);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[state->filter].magnify);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, ADDRESSES[state->address_u]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, ADDRESSES[state->address_v]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_R, ADDRESSES[state->address_w]);
    gl->SamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, (float)state->max_mip_level);
    gl->SamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, state->mip_map_level_of_detail_bias);
    if (gl->max_anisotropy >= 1) {
        float wanted = state->filter == MX_TEXTURE_FILTER_ANISOTROPIC ? (float)state->max_anisotropy : 1;
        gl->SamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, mx_clamp(wanted, 1, gl->max_anisotropy));
    }
}

void mxi_gl_suspend_masks(MxiGpu *gl) {
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_SAMPLE_MASK);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->StencilMask(UINT32_MAX);
}

void mxi_gl_restore_masks(MxiGpu *gl) {
    set_enabled(gl, GL_SCISSOR_TEST, gl->rasterizer.scissor_test_enable);
    apply_color_masks(gl);
    gl->DepthMask(gl->depth_stencil.depth_buffer_write_enable);
    gl->StencilMask(gl->depth_stencil.stencil_write_mask);
}
