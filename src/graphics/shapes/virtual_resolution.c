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

// However thin the window is, an expanded picture grows no larger than any driver can make.
enum {
    MAX_EXPANDED_SIZE = 2048
};

static MxPoint room_for(const MxVirtualResolution *resolution) {
    return (MxPoint){mx_device_back_buffer_width(resolution->device), mx_device_back_buffer_height(resolution->device)};
}

// The back buffer's pixels to one of the picture's, for the modes that keep its shape.
static double scale_of(const MxVirtualResolution *resolution) {
    const MxVirtualResolutionDesc *desc = &resolution->desc;
    MxPoint room = room_for(resolution);
    double scale = fmin((double)room.x / desc->width, (double)room.y / desc->height);
    return desc->scaling_mode != MX_SCALING_MODE_LETTERBOX && scale >= 1 ? floor(scale) : scale;
}

static int expand(int described, int room, double scale) {
    // Taking off half a pixel keeps a side that fits exactly from gaining a row by rounding.
    return (int)fmax(fmin(ceil((room - 0.5) / scale), MAX_EXPANDED_SIZE), described);
}

MxPoint mx_virtual_resolution_size(const MxVirtualResolution *resolution) {
    if (!MX_NOT_NULL(resolution)) return (MxPoint){0};
    const MxVirtualResolutionDesc *desc = &resolution->desc;
    if (desc->scaling_mode != MX_SCALING_MODE_EXPAND) return (MxPoint){desc->width, desc->height};
    MxPoint room = room_for(resolution);
    double scale = scale_of(resolution);
    return (MxPoint){expand(desc->width, room.x, scale), expand(desc->height, room.y, scale)};
}

static MxTexture create_target(const MxVirtualResolution *resolution) {
    const MxVirtualResolutionDesc *desc = &resolution->desc;
    MxPoint size = mx_virtual_resolution_size(resolution);
    return mx_render_target_create(
        resolution->device,
        &(MxRenderTargetDesc){
            .width = size.x,
            .height = size.y,
            .depth_format = desc->no_depth_buffer ? MX_DEPTH_FORMAT_NONE : MX_DEPTH_FORMAT_DEPTH24_STENCIL8,
            .multi_sample_count = desc->multi_sample_count,
            .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS,
        });
}

MxVirtualResolution *mx_virtual_resolution_create(MxDevice *device, const MxVirtualResolutionDesc *desc) {
    if (!MX_NOT_NULL(device)) return NULL;
    if (!desc || desc->width < 1 || desc->height < 1) {
        mx_error_misuse("a virtual resolution needs a width and a height of at least 1");
        return NULL;
    }
    MxVirtualResolution *resolution = mx_alloc(1, sizeof *resolution);
    if (!resolution) return NULL;
    *resolution = (MxVirtualResolution){.desc = *desc, .device = device};
    resolution->desc.bar_color.a = 255;
    resolution->target = create_target(resolution);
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
    MxPoint size = mx_virtual_resolution_size(resolution);
    MxTexture old = resolution->target;
    bool is_resized = size.x != mx_texture_width(old) || size.y != mx_texture_height(old);
    MxTexture target = is_resized ? create_target(resolution) : old;
    if (!mx_texture_is_valid(target)) return false;
    resolution->target = target;
    bool is_set = mx_device_set_render_target(resolution->device, target);
    if (is_resized) mx_texture_destroy(old);
    return is_set;
}

static bool show(MxVirtualResolution *resolution) {
    MxRect destination = mx_virtual_resolution_destination(resolution);
    MxPoint size = mx_virtual_resolution_size(resolution);
    bool is_whole = destination.width % size.x == 0 && destination.height % size.y == 0;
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
    MxDeviceStates states = mx_device_states(device);
    bool ok = mx_device_set_render_target(device, MX_NO_TEXTURE) && show(resolution);
    mx_device_set_texture(device, 0, MX_NO_TEXTURE);
    mx_device_set_states(device, &states);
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
    MxPoint room = room_for(resolution), size = mx_virtual_resolution_size(resolution);
    if (resolution->desc.scaling_mode == MX_SCALING_MODE_STRETCH) return mx_rect(0, 0, room.x, room.y);
    double scale = scale_of(resolution);
    int width = mx_max_int((int)lround(size.x * scale), 1), height = mx_max_int((int)lround(size.y * scale), 1);
    return mx_rect(mx_max_int((room.x - width) / 2, 0), mx_max_int((room.y - height) / 2, 0), width, height);
}

static MxRect picture_of(const MxVirtualResolution *resolution) {
    MxPoint size = mx_virtual_resolution_size(resolution);
    return mx_rect(0, 0, size.x, size.y);
}

// Carries a position from one rectangle to the same place in another.
static MxVec2 map(MxVec2 position, MxRect from, MxRect to) {
    return mx_vec2((float)(to.x + ((double)position.x - from.x) * to.width / from.width),
                   (float)(to.y + ((double)position.y - from.y) * to.height / from.height));
}

MxVec2 mx_virtual_resolution_to_virtual(const MxVirtualResolution *resolution, MxVec2 position) {
    if (!MX_NOT_NULL(resolution)) return (MxVec2){0};
    return map(position, mx_virtual_resolution_destination(resolution), picture_of(resolution));
}

MxVec2 mx_virtual_resolution_to_back_buffer(const MxVirtualResolution *resolution, MxVec2 position) {
    if (!MX_NOT_NULL(resolution)) return (MxVec2){0};
    return map(position, picture_of(resolution), mx_virtual_resolution_destination(resolution));
}
