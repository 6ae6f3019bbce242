// The device's viewport, scissor rectangle and four states.
#include <manx/core/error.h>

#include "graphics/device/device.h"
#include "graphics/state_equality.h"

void mxi_device_set_default_states(MxDevice *device) {
    mx_device_set_blend_state(device, NULL);
    mx_device_set_depth_stencil_state(device, NULL);
    mx_device_set_rasterizer_state(device, NULL);
    for (int slot = 0; slot < MX_MAX_TEXTURE_SLOTS; slot++) mx_device_set_sampler_state(device, slot, NULL);
}

MxViewport mx_device_viewport(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxViewport){0};
    return device->viewport;
}

bool mx_device_set_viewport(MxDevice *device, MxViewport viewport) {
    if (!MXI_CAN_USE(device)) return false;
    int width = device->target.width, height = device->target.height;
    if (viewport.x < 0 || viewport.y < 0 || viewport.width < 1 || viewport.height < 1 ||
        viewport.width > width - viewport.x || viewport.height > height - viewport.y)
        return mx_error_misuse("a viewport must be inside the target: %dx%d at (%d, %d) is not inside %dx%d",
                               viewport.width, viewport.height, viewport.x, viewport.y, width, height);
    if (!(viewport.min_depth >= 0 && viewport.min_depth <= viewport.max_depth && viewport.max_depth <= 1))
        return mx_error_misuse("a viewport's depths must be in order, from 0 to 1");
    device->viewport = viewport;
    device->program_ready = false;
    mxi_gpu_set_viewport(device->gpu, viewport);
    return true;
}

MxRect mx_device_scissor_rectangle(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxRect){0};
    return device->scissor;
}

bool mx_device_set_scissor_rectangle(MxDevice *device, MxRect rectangle) {
    if (!MXI_CAN_USE(device)) return false;
    if (rectangle.width < 0 || rectangle.height < 0)
        return mx_error_misuse("a scissor rectangle cannot have the negative size %dx%d", rectangle.width,
                               rectangle.height);
    device->scissor = rectangle;
    MxRect target = {0, 0, device->target.width, device->target.height};
    mxi_gpu_set_scissor(device->gpu, mx_rect_intersect(rectangle, target));
    return true;
}

static bool out_of_range(const char *state) {
    return mx_error_misuse("a %s state has a field that is out of range; start from a copy of a preset", state);
}

static bool is_blend(MxBlend source, MxBlend destination, MxBlendFunction function) {
    return (unsigned)source <= MX_BLEND_SOURCE_ALPHA_SATURATION &&
           (unsigned)destination <= MX_BLEND_SOURCE_ALPHA_SATURATION && (unsigned)function <= MX_BLEND_FUNCTION_MAX;
}

// The factor that gives alpha what `blend` gives it.
static MxBlend for_alpha(MxBlend blend) {
    switch (blend) {
    case MX_BLEND_SOURCE_COLOR: return MX_BLEND_SOURCE_ALPHA;
    case MX_BLEND_INVERSE_SOURCE_COLOR: return MX_BLEND_INVERSE_SOURCE_ALPHA;
    case MX_BLEND_DESTINATION_COLOR: return MX_BLEND_DESTINATION_ALPHA;
    case MX_BLEND_INVERSE_DESTINATION_COLOR: return MX_BLEND_INVERSE_DESTINATION_ALPHA;
    default: return blend;
    }
}

static bool blends_alpha_separately(const MxBlendState *state) {
    return for_alpha(state->color_source_blend) != for_alpha(state->alpha_source_blend) ||
           for_alpha(state->color_destination_blend) != for_alpha(state->alpha_destination_blend) ||
           state->color_blend_function != state->alpha_blend_function;
}

static bool check_reach_blend(const MxDevice *device, const MxBlendState *state) {
    return mxi_device_check_reach(device, blends_alpha_separately(state),
                                  "cannot blend alpha differently from colour") &&
           mxi_device_check_reach(device, state->color_destination_blend == MX_BLEND_SOURCE_ALPHA_SATURATION,
                                  "allows SourceAlphaSaturation only as a source blend");
}

MxBlendState mx_device_blend_state(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxBlendState){0};
    return device->blend;
}

static void apply_blend(MxDevice *device) {
    device->program_ready &= !mxi_target_limits_states(&device->target);
    mxi_gpu_set_blend(device->gpu, &device->blend);
}

bool mx_device_set_blend_state(MxDevice *device, const MxBlendState *state) {
    if (!MXI_CAN_USE(device)) return false;
    if (!state) state = &MX_BLEND_STATE_OPAQUE;
    if (mxi_same_blend(state, &device->blend)) return true;
    if (!is_blend(state->color_source_blend, state->color_destination_blend, state->color_blend_function) ||
        !is_blend(state->alpha_source_blend, state->alpha_destination_blend, state->alpha_blend_function))
        return out_of_range("blend");
    if (device->desc.reach_profile && !check_reach_blend(device, state)) return false;
    device->blend = *state;
    apply_blend(device);
    return true;
}

static bool is_stencil_side(MxCompareFunction function, MxStencilOperation a, MxStencilOperation b,
                            MxStencilOperation c) {
    return (unsigned)function <= MX_COMPARE_FUNCTION_NOT_EQUAL && (unsigned)a <= MX_STENCIL_OPERATION_INVERT &&
           (unsigned)b <= MX_STENCIL_OPERATION_INVERT && (unsigned)c <= MX_STENCIL_OPERATION_INVERT;
}

MxDepthStencilState mx_device_depth_stencil_state(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxDepthStencilState){0};
    return device->depth_stencil;
}

bool mx_device_set_depth_stencil_state(MxDevice *device, const MxDepthStencilState *state) {
    if (!MXI_CAN_USE(device)) return false;
    if (!state) state = &MX_DEPTH_STENCIL_STATE_DEFAULT;
    if (mxi_same_depth_stencil(state, &device->depth_stencil)) return true;
    if ((unsigned)state->depth_buffer_function > MX_COMPARE_FUNCTION_NOT_EQUAL ||
        !is_stencil_side(state->stencil_function, state->stencil_pass, state->stencil_fail,
                         state->stencil_depth_buffer_fail) ||
        !is_stencil_side(state->counter_clockwise_stencil_function, state->counter_clockwise_stencil_pass,
                         state->counter_clockwise_stencil_fail, state->counter_clockwise_stencil_depth_buffer_fail))
        return out_of_range("depth-stencil");
    device->depth_stencil = *state;
    mxi_gpu_set_depth_stencil(device->gpu, state);
    return true;
}

MxRasterizerState mx_device_rasterizer_state(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxRasterizerState){0};
    return device->rasterizer;
}

bool mx_device_set_rasterizer_state(MxDevice *device, const MxRasterizerState *state) {
    if (!MXI_CAN_USE(device)) return false;
    if (!state) state = &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE;
    if (mxi_same_rasterizer(state, &device->rasterizer)) return true;
    if ((unsigned)state->cull_mode > MX_CULL_MODE_CULL_COUNTER_CLOCKWISE_FACE ||
        (unsigned)state->fill_mode > MX_FILL_MODE_WIRE_FRAME || !isfinite(state->depth_bias) ||
        !isfinite(state->slope_scale_depth_bias))
        return out_of_range("rasterizer");
    device->rasterizer = *state;
    device->outlines_triangles = state->fill_mode == MX_FILL_MODE_WIRE_FRAME && !device->capabilities->has_wire_frame;
    device->program_ready &= !mxi_target_limits_states(&device->target);
    mxi_gpu_set_rasterizer(device->gpu, state);
    return true;
}

bool mxi_device_check_slot(int slot) {
    return (unsigned)slot < MX_MAX_TEXTURE_SLOTS ||
           mx_error_misuse("texture slots are numbered 0 to %d, not %d", MX_MAX_TEXTURE_SLOTS - 1, slot);
}

MxSamplerState mx_device_sampler_state(const MxDevice *device, int slot) {
    if (!MX_NOT_NULL(device)) return (MxSamplerState){0};
    return mxi_device_check_slot(slot) ? device->samplers[slot] : (MxSamplerState){0};
}

bool mx_device_set_sampler_state(MxDevice *device, int slot, const MxSamplerState *state) {
    if (!MXI_CAN_USE(device)) return false;
    if (!mxi_device_check_slot(slot)) return false;
    if (!state) state = &MX_SAMPLER_STATE_LINEAR_WRAP;
    if (mxi_same_sampler(state, &device->samplers[slot])) return true;
    if ((unsigned)state->filter > MX_TEXTURE_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT ||
        (unsigned)state->address_u > MX_TEXTURE_ADDRESS_MODE_MIRROR ||
        (unsigned)state->address_v > MX_TEXTURE_ADDRESS_MODE_MIRROR ||
        (unsigned)state->address_w > MX_TEXTURE_ADDRESS_MODE_MIRROR || state->max_mip_level < 0 ||
        !isfinite(state->mip_map_level_of_detail_bias))
        return out_of_range("sampler");
    device->samplers[slot] = *state;
    device->program_ready = false;
    return true;
}

MxColor mx_device_blend_factor(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxColor){0};
    return device->blend.blend_factor;
}

void mx_device_set_blend_factor(MxDevice *device, MxColor factor) {
    if (!MXI_CAN_USE(device)) return;
    device->blend.blend_factor = factor;
    apply_blend(device);
}

uint32_t mx_device_multi_sample_mask(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return 0;
    return device->blend.multi_sample_mask;
}

void mx_device_set_multi_sample_mask(MxDevice *device, uint32_t mask) {
    if (!MXI_CAN_USE(device)) return;
    device->blend.multi_sample_mask = mask;
    apply_blend(device);
}

int mx_device_reference_stencil(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return 0;
    return device->depth_stencil.reference_stencil;
}

void mx_device_set_reference_stencil(MxDevice *device, int reference) {
    if (!MXI_CAN_USE(device)) return;
    device->depth_stencil.reference_stencil = reference;
    mxi_gpu_set_depth_stencil(device->gpu, &device->depth_stencil);
}
