// Checks and binds all that a draw needs but its vertices: textures, uniform buffers, and states that a driver may
// lack.
#include <manx/core/error.h>

#include "graphics/device/device.h"
#include "graphics/resources/buffer.h"
#include "graphics/resources/texture.h"

static bool check_texture(const MxDevice *device, int slot, MxiShaderType sampler, const MxiTexture *texture) {
    static const char *const KINDS[] = {"2D", "3D", "cube", "2D array"};
    const MxiGpuTextureDesc *desc = &texture->image.desc;
    const char *label = mxi_resource_label(&texture->resource);
    MxTextureKind kind = mxi_shader_type_texture_kind(sampler);
    if (mxi_device_is_target(device, (MxTexture){texture->resource.id}))
        return mx_error_misuse("a draw cannot sample the current render target: %s is in slot %d", label, slot);
    if (desc->kind != kind)
        return mx_error_misuse("the effect samples a %s texture in slot %d, which holds a %s one (%s)", KINDS[kind],
                               slot, KINDS[desc->kind], label);
    const MxSamplerState *state = &device->samplers[slot];
    bool wraps = state->address_u != MX_TEXTURE_ADDRESS_MODE_CLAMP || state->address_v != MX_TEXTURE_ADDRESS_MODE_CLAMP;
    return mxi_device_check_reach(device, wraps && !mxi_texture_is_power_of_two(desc),
                                  "needs the Clamp address mode for a texture whose sides are not powers of two");
}

// A driver samples black from a texture that it is asked to filter and cannot.
static bool can_filter(MxDevice *device, const MxiImage *image, MxiShaderType sampler) {
    if (image->desc.is_depth) return sampler.compares;
    if (image->abilities & MXI_GPU_FILTERS) return true;
    mxi_device_warn_once(device, MXI_WARNED_OF_FILTER, "cannot filter %s textures, so they are point sampled",
                         mx_surface_format_name(image->desc.format));
    return false;
}

static bool prepare_slot(MxDevice *device, int slot, MxiShaderType sampler) {
    uint64_t id = device->textures[slot].id;
    const MxiTexture *texture = id ? mxi_resource_use(&MXI_TEXTURE, id, device) : NULL;
    if (id && !(texture && check_texture(device, slot, sampler, texture))) return false;
    if (sampler.compares && !(texture && texture->image.desc.is_depth))
        return mx_error_misuse("the effect has a shadow sampler in slot %d, which needs a depth_only render target",
                               slot);
    MxSamplerState state = device->samplers[slot];
    if (texture && state.filter != MX_TEXTURE_FILTER_POINT && !can_filter(device, &texture->image, sampler))
        state.filter = MX_TEXTURE_FILTER_POINT;
    mxi_gpu_set_texture(device->gpu, slot, sampler, texture ? texture->image.object : NULL, &state);
    return true;
}

static bool prepare_block(MxDevice *device, int slot, MxiProgramBlock block) {
    uint64_t id = device->uniform_buffers[slot];
    if (id == 0) return mx_error_misuse("the uniform block \"%s\" has not been given a buffer", block.name);
    const MxiUniformBuffer *buffer = mxi_resource_use(&MXI_UNIFORM_BUFFER, id, device);
    if (!buffer) return false;
    if (buffer->padded_size < block.size)
        return mx_error_misuse("the uniform block \"%s\" takes %zu bytes, and its buffer has %zu", block.name,
                               block.size, buffer->size);
    mxi_gpu_set_uniform_buffer(device->gpu, slot, buffer->storage);
    return true;
}

static bool is_opaque(const MxBlendState *state) {
    return state->color_source_blend == MX_BLEND_ONE && state->color_destination_blend == MX_BLEND_ZERO &&
           state->alpha_source_blend == MX_BLEND_ONE && state->alpha_destination_blend == MX_BLEND_ZERO &&
           state->color_blend_function == MX_BLEND_FUNCTION_ADD && state->alpha_blend_function == MX_BLEND_FUNCTION_ADD;
}

static bool check_states(MxDevice *device) {
    const MxiGpuCapabilities *capabilities = device->capabilities;
    const MxiTargetSummary *target = &device->target;
    const MxBlendState *blend = &device->blend;
    const char *api = capabilities->api_name;
    if (target->unblendable_format && !is_opaque(blend))
        return mx_error_misuse("this %s driver cannot blend into a %s target; use a half-precision format", api,
                               target->unblendable_format);
    for (int i = 1; i < target->color_count && !capabilities->has_separate_masks; i++)
        if (blend->color_write_channels[i] != blend->color_write_channels[0])
            return mx_error_misuse("this %s driver needs the same color_write_channels for every target", api);
    if (target->sample_count == 0) return true;
    if (!capabilities->has_sample_mask && ~blend->multi_sample_mask & ((UINT64_C(1) << target->sample_count) - 1))
        return mx_error_misuse("%s has no multi_sample_mask", api);
    if (!capabilities->has_aliasing_switch && !device->rasterizer.multi_sample_anti_alias)
        mxi_device_warn_once(device, MXI_WARNED_OF_ALIASING, "cannot turn multi_sample_anti_alias off");
    return true;
}

bool mxi_device_prepare_program(MxDevice *device) {
    if (device->program_ready) return true;
    const MxiProgram *program = device->program;
    if (!program)
        return mx_error_misuse(
            "a draw needs an effect to be applied first; the last apply failed, or its effect was destroyed");
    for (int slot = 0; program->sampled_slots >> slot; slot++)
        if (program->sampled_slots >> slot & 1 && !prepare_slot(device, slot, program->samplers[slot])) return false;
    for (int slot = 0; program->block_slots >> slot; slot++)
        if (program->block_slots >> slot & 1 && !prepare_block(device, slot, program->blocks[slot])) return false;
    if (mxi_target_limits_states(&device->target) && !check_states(device)) return false;
    // Sprites are placed by pixel edges, as XNA's are by an opposite shift of their own.
    float half = program->expands_sprites || device->desc.no_half_pixel_shift ? 0 : 0.5f;
    mxi_gpu_set_position_shift(device->gpu,
                               mx_vec2(2 * (half + device->tie_nudge.x) / (float)device->viewport.width,
                                       -2 * (half + device->tie_nudge.y) / (float)device->viewport.height));
    device->program_ready = true;
    return true;
}
