// Each state is sent in parts, and a part only if it has changed: a driver may validate again all that it is sent.
#include "graphics/gl/context.h"

#include "graphics/state_equality.h"

// Whether a field of the `state` that is being set differs from that of the `old` one, which is NULL the first time.
#define CHANGED(field) (old ? old->field != state->field : true)

void mxi_gpu_set_viewport(MxiGpu *gpu, MxViewport viewport) {
    mxi_gl_enter(gpu);
    gpu->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    if (gpu->is_es)
        gpu->DepthRangef(viewport.min_depth, viewport.max_depth);
    else
        gpu->DepthRange(viewport.min_depth, viewport.max_depth);
}

void mxi_gpu_set_scissor(MxiGpu *gpu, MxRect rectangle) {
    mxi_gl_enter(gpu);
    gpu->Scissor(rectangle.x, rectangle.y, rectangle.width, rectangle.height);
}

static void apply_color_masks(MxiGpu *gpu) {
    unsigned first = gpu->blend.color_write_channels[0];
    gpu->ColorMask(first & 1, first >> 1 & 1, first >> 2 & 1, first >> 3 & 1);
    for (GLuint i = 1; gpu->ColorMaski && i < MX_MAX_RENDER_TARGETS; i++) {
        unsigned mask = gpu->blend.color_write_channels[i];
        if (mask != first) gpu->ColorMaski(i, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    }
    if (gpu->is_es) return;
    mxi_gl_set_enabled(gpu, GL_SAMPLE_MASK, gpu->blend.multi_sample_mask != UINT32_MAX);
    gpu->SampleMaski(0, gpu->blend.multi_sample_mask);
}

static bool replaces(MxBlend source, MxBlend destination, MxBlendFunction function) {
    return source == MX_BLEND_ONE && destination == MX_BLEND_ZERO && function == MX_BLEND_FUNCTION_ADD;
}

static bool blends(const MxBlendState *state) {
    return !replaces(state->color_source_blend, state->color_destination_blend, state->color_blend_function) ||
           !replaces(state->alpha_source_blend, state->alpha_destination_blend, state->alpha_blend_function);
}

static void apply_blend_equation(MxiGpu *gpu, const MxBlendState *old, const MxBlendState *state) {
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
    if (!old || blends(old) != blends(state)) mxi_gl_set_enabled(gpu, GL_BLEND, blends(state));
    if (CHANGED(color_source_blend) || CHANGED(color_destination_blend) || CHANGED(alpha_source_blend) ||
        CHANGED(alpha_destination_blend))
        gpu->BlendFuncSeparate(FACTORS[state->color_source_blend], FACTORS[state->color_destination_blend],
                               FACTORS[state->alpha_source_blend], FACTORS[state->alpha_destination_blend]);
    if (CHANGED(color_blend_function) || CHANGED(alpha_blend_function))
        gpu->BlendEquationSeparate(FUNCTIONS[state->color_blend_function], FUNCTIONS[state->alpha_blend_function]);
}

void mxi_gpu_set_blend(MxiGpu *gpu, const MxBlendState *state) {
    const MxBlendState *old = gpu->has_blend ? &gpu->blend : NULL;
    mxi_gl_enter(gpu);
    apply_blend_equation(gpu, old, state);
    if (!old || !mxi_same_words(&old->blend_factor, &state->blend_factor, sizeof state->blend_factor)) {
        MxVec4 factor = mx_color_to_vec4(state->blend_factor);
        gpu->BlendColor(factor.x, factor.y, factor.z, factor.w);
    }
    bool masks_changed =
        CHANGED(multi_sample_mask) ||
        !mxi_same_words(old->color_write_channels, state->color_write_channels, sizeof state->color_write_channels);
    gpu->has_blend = true;
    gpu->blend = *state;
    if (masks_changed) apply_color_masks(gpu);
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
    const MxDepthStencilState *old = gpu->has_depth_stencil ? &gpu->depth_stencil : NULL;
    if (old && mxi_same_depth_stencil(old, state)) return;
    mxi_gl_enter(gpu);
    if (CHANGED(depth_buffer_enable)) mxi_gl_set_enabled(gpu, GL_DEPTH_TEST, state->depth_buffer_enable);
    if (CHANGED(depth_buffer_write_enable)) gpu->DepthMask(state->depth_buffer_write_enable);
    if (CHANGED(depth_buffer_function)) gpu->DepthFunc(COMPARISONS[state->depth_buffer_function]);
    if (CHANGED(stencil_enable)) mxi_gl_set_enabled(gpu, GL_STENCIL_TEST, state->stencil_enable);
    gpu->has_depth_stencil = true;
    gpu->depth_stencil = *state;
    if (!state->stencil_enable) return;
    gpu->StencilMask(state->stencil_write_mask);
    set_stencil_side(gpu, GL_FRONT_AND_BACK, state->stencil_function, state->stencil_fail,
                     state->stencil_depth_buffer_fail, state->stencil_pass);
    if (state->two_sided_stencil_mode)
        set_stencil_side(gpu, GL_BACK, state->counter_clockwise_stencil_function, state->counter_clockwise_stencil_fail,
                         state->counter_clockwise_stencil_depth_buffer_fail, state->counter_clockwise_stencil_pass);
}

void mxi_gl_apply_depth_bias(MxiGpu *gpu) {
    const MxRasterizerState *state = &gpu->rasterizer;
    bool biased = state->depth_bias != 0 || state->slope_scale_depth_bias != 0;
    mxi_gl_set_enabled(gpu, GL_POLYGON_OFFSET_FILL, biased);
    if (!gpu->is_es) mxi_gl_set_enabled(gpu, GL_POLYGON_OFFSET_LINE, biased);
    // OpenGL counts the constant bias in steps of the depth buffer.
    float steps = gpu->depth_format == MX_DEPTH_FORMAT_DEPTH16 ? 0xFFFF : 0xFFFFFF;
    if (biased) gpu->PolygonOffset(state->slope_scale_depth_bias, state->depth_bias * steps);
}

void mxi_gpu_set_rasterizer(MxiGpu *gpu, const MxRasterizerState *state) {
    const MxRasterizerState *old = gpu->has_rasterizer ? &gpu->rasterizer : NULL;
    mxi_gl_enter(gpu);
    if (CHANGED(cull_mode)) {
        mxi_gl_set_enabled(gpu, GL_CULL_FACE, state->cull_mode != MX_CULL_MODE_NONE);
        if (state->cull_mode != MX_CULL_MODE_NONE)
            gpu->CullFace(state->cull_mode == MX_CULL_MODE_CULL_CLOCKWISE_FACE ? GL_FRONT : GL_BACK);
    }
    if (CHANGED(scissor_test_enable)) mxi_gl_set_enabled(gpu, GL_SCISSOR_TEST, state->scissor_test_enable);
    if (!gpu->is_es && CHANGED(fill_mode))
        gpu->PolygonMode(GL_FRONT_AND_BACK, state->fill_mode == MX_FILL_MODE_WIRE_FRAME ? GL_LINE : GL_FILL);
    if (!gpu->is_es && CHANGED(multi_sample_anti_alias))
        mxi_gl_set_enabled(gpu, GL_MULTISAMPLE, state->multi_sample_anti_alias);
    bool bias_changed = CHANGED(depth_bias) || CHANGED(slope_scale_depth_bias);
    gpu->has_rasterizer = true;
    gpu->rasterizer = *state;
    if (bias_changed) mxi_gl_apply_depth_bias(gpu);
}

void mxi_gl_suspend_masks(MxiGpu *gpu) {
    gpu->Disable(GL_SCISSOR_TEST);
    if (!gpu->is_es) gpu->Disable(GL_SAMPLE_MASK);
    gpu->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gpu->DepthMask(GL_TRUE);
    gpu->StencilMask(UINT32_MAX);
}

void mxi_gl_restore_masks(MxiGpu *gpu) {
    mxi_gl_set_enabled(gpu, GL_SCISSOR_TEST, gpu->rasterizer.scissor_test_enable);
    apply_color_masks(gpu);
    gpu->DepthMask(gpu->depth_stencil.depth_buffer_write_enable);
    gpu->StencilMask(gpu->depth_stencil.stencil_write_mask);
}
