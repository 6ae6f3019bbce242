#include <manx/graphics/virtual_resolution.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/sprite_batch.h>

struct MxVirtualResolution {
    MxVirtualResolutionDesc desc;
    MxDevice *device;
    MxTexture target;
    MxSpriteBatch *batch;
};

MxVirtualResolution *mx_virtual_resolution_create(MxDevice *device, const MxVirtualResolutionDesc *desc) {
    if (!desc || desc->width < 1 || desc->height < 1) {
        mx_error_misuse("a virtual resolution needs a width and a height of at least 1");
        return NULL;
    }
    MxVirtualResolution *resolution = mx_alloc(1, sizeof *resolution);
    if (!resolution) return NULL;
    *resolution = (MxVirtualResolution){.desc = *desc, .device = device};
    resolution->desc.bar_color.a = 255;
    resolution->target = mx_render_target_create(
        device, &(MxRenderTargetDesc){
                    .width = desc->width,
                    .height = desc->height,
                    .depth_format = desc->no_depth_buffer ? MX_DEPTH_FORMAT_NONE : MX_DEPTH_FORMAT_DEPTH24_STENCIL8,
                    .multi_sample_count = desc->multi_sample_count,
                    .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS,
                });
    resolution->batch = mx_texture_is_valid(resolution->target) ? mx_sprite_batch_create(device) : NULL;
    if (resolution->batch) return resolution;
    mx_virtual_resolution_destroy(resolution);
    return NULL;
}

void mx_virtual_resolution_destroy(MxVirtualResolution *resolution) {
    if (!resolution) return;
    mx_sprite_batch_destroy(resolution->batch);
    mx_texture_destroy(resolution->target);
    mx_free(resolution);
}

bool mx_virtual_resolution_begin(MxVirtualResolution *resolution) {
    if (!MX_NOT_NULL(resolution)) return false;
    return mx_device_set_render_target(resolution->device, resolution->target);
}

static bool show(MxVirtualResolution *resolution) {
    MxRect destination = mx_virtual_resolution_destination(resolution);
    bool is_whole =
        destination.width % resolution->desc.width == 0 && destination.height % resolution->desc.height == 0;
    MxSpriteBatchDesc desc = {
        .blend_state = &MX_BLEND_STATE_OPAQUE,
        .sampler_state = is_whole || resolution->desc.point_sampling ? &MX_SAMPLER_STATE_POINT_CLAMP
                                                                     : &MX_SAMPLER_STATE_LINEAR_CLAMP,
    };
    mx_device_clear(resolution->device, resolution->desc.bar_color);
    if (!mx_sprite_batch_begin(resolution->batch, &desc)) return false;
    mx_sprite_batch_draw_rect(resolution->batch, resolution->target, destination, NULL, MX_COLOR_WHITE);
    return mx_sprite_batch_end(resolution->batch);
}

bool mx_virtual_resolution_end(MxVirtualResolution *resolution) {
    if (!MX_NOT_NULL(resolution)) return false;
    MxDevice *device = resolution->device;
    MxBlendState blend = mx_device_blend_state(device);
    MxDepthStencilState depth = mx_device_depth_stencil_state(device);
    MxRasterizerState rasterizer = mx_device_rasterizer_state(device);
    MxSamplerState sampler = mx_device_sampler_state(device, 0);
    bool ok = mx_device_set_render_target(device, MX_NO_TEXTURE) && show(resolution);
    mx_device_set_texture(device, 0, MX_NO_TEXTURE);
    mx_device_set_blend_state(device, &blend);
    mx_device_set_depth_stencil_state(device, &depth);
    mx_device_set_rasterizer_state(device, &rasterizer);
    mx_device_set_sampler_state(device, 0, &sampler);
    return ok;
}

MxTexture mx_virtual_resolution_target(const MxVirtualResolution *resolution) {
    if (!MX_NOT_NULL(resolution)) return (MxTexture){0};
    return resolution->target;
}

MxScalingMode mx_virtual_resolution_scaling_mode(const MxVirtualResolution *resolution) {
    if (!MX_NOT_NULL(resolution)) return (MxScalingMode){0};
    return resolution->desc.scaling_mode;
}

void mx_virtual_resolution_set_scaling_mode(MxVirtualResolution *resolution, MxScalingMode mode) {
    if (!MX_NOT_NULL(resolution)) return;
    resolution->desc.scaling_mode = mode;
}

MxRect mx_virtual_resolution_destination(const MxVirtualResolution *resolution) {
    if (!MX_NOT_NULL(resolution)) return (MxRect){0};
    const MxVirtualResolutionDesc *desc = &resolution->desc;
    int room_x = mx_device_back_buffer_width(resolution->device),
        room_y = mx_device_back_buffer_height(resolution->device);
    if (desc->scaling_mode == MX_SCALING_MODE_STRETCH) return mx_rect(0, 0, room_x, room_y);
    double scale = fmin((double)room_x / desc->width, (double)room_y / desc->height);
    if (desc->scaling_mode == MX_SCALING_MODE_WHOLE_PIXELS && scale >= 1) scale = floor(scale);
    int width = mx_max_int((int)lround(desc->width * scale), 1),
        height = mx_max_int((int)lround(desc->height * scale), 1);
    return mx_rect((room_x - width) / 2, (room_y - height) / 2, width, height);
}

// Carries a position from one rectangle to the same place in another.
static MxVec2 map(MxVec2 position, MxRect from, MxRect to) {
    return mx_vec2((float)(to.x + ((double)position.x - from.x) * to.width / from.width),
                   (float)(to.y + ((double)position.y - from.y) * to.height / from.height));
}

MxVec2 mx_virtual_resolution_to_virtual(const MxVirtualResolution *resolution, MxVec2 position) {
    if (!MX_NOT_NULL(resolution)) return (MxVec2){0};
    return map(position, mx_virtual_resolution_destination(resolution),
               mx_rect(0, 0, resolution->desc.width, resolution->desc.height));
}

MxVec2 mx_virtual_resolution_to_back_buffer(const MxVirtualResolution *resolution, MxVec2 position) {
    if (!MX_NOT_NULL(resolution)) return (MxVec2){0};
    return map(position, mx_rect(0, 0, resolution->desc.width, resolution->desc.height),
               mx_virtual_resolution_destination(resolution));
}
