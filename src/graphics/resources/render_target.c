#include <manx/core/error.h>

#include "graphics/device/device.h"
#include "graphics/resources/texture.h"

// What XNA fills a target with when its contents are discarded.
static const MxColor DISCARDED = {68, 34, 136, 255};

static bool profile_draws_to(const MxDevice *device, MxSurfaceFormat format) {
    if ((unsigned)format <= MX_SURFACE_FORMAT_BGRA4444) return true;
    return !device->desc.reach_profile && format >= MX_SURFACE_FORMAT_RGBA1010102 &&
           format <= MX_SURFACE_FORMAT_HDR_BLENDABLE && format != MX_SURFACE_FORMAT_ALPHA8;
}

static bool can_draw_to(const MxDevice *device, MxSurfaceFormat format) {
    return profile_draws_to(device, format) && mxi_format_abilities(device->gpu, format) & MXI_GPU_DRAWS;
}

bool mx_device_query_render_target_format(const MxDevice *device, MxSurfaceFormat *format, int *multi_sample_count) {
    if (!MX_NOT_NULL(device)) return false;
    if (!mxi_device_check_thread(device) || !MX_NOT_NULL(format) || !MX_NOT_NULL(multi_sample_count)) return false;
    MxSurfaceFormat preferred_format = *format;
    int preferred_count = *multi_sample_count;
    if (!can_draw_to(device, *format)) *format = MX_SURFACE_FORMAT_COLOR;
    *multi_sample_count = mxi_gpu_sample_count(device->gpu, mxi_stored_format(device->gpu, *format), preferred_count);
    return *format == preferred_format && *multi_sample_count == preferred_count;
}

static bool check_desc(const MxDevice *device, const MxRenderTargetDesc *desc) {
    if (!device || !desc)
        return mx_error_misuse("a render target needs a device, and a description that gives its size");
    if (desc->kind == MX_TEXTURE_KIND_3D || (unsigned)desc->depth_format > MX_DEPTH_FORMAT_DEPTH24_STENCIL8 ||
        (unsigned)desc->usage > MX_RENDER_TARGET_USAGE_PLATFORM_CONTENTS)
        return mx_error_misuse(
            "a render target is 2D or a cube or an array, with a depth format and usage that are in range");
    if (desc->depth_only && (desc->mipmap || desc->srgb))
        return mx_error_misuse("a depth_only target cannot have mipmaps or be sRGB");
    return mxi_device_check_thread(device) && mxi_device_check_reach(device, desc->depth_only, "cannot sample depth");
}

bool mxi_target_describe(MxDevice *device, const MxRenderTargetDesc *desc, MxiGpuTextureDesc *image) {
    *image = (MxiGpuTextureDesc){0};
    if (!check_desc(device, desc)) return false;
    MxTextureDesc texture = {.kind = desc->kind,
                             .width = desc->width,
                             .height = desc->height,
                             .depth = desc->layer_count,
                             .format = desc->depth_only ? MX_SURFACE_FORMAT_COLOR : desc->format,
                             .mipmap = desc->mipmap,
                             .srgb = desc->srgb};
    if (profile_draws_to(device, texture.format) && !can_draw_to(device, texture.format))
        mxi_device_warn_once(device, MXI_WARNED_OF_TARGET, "cannot draw to %s targets, so they are Color",
                             mx_surface_format_name(texture.format));
    int sample_count = desc->multi_sample_count;
    mx_device_query_render_target_format(device, &texture.format, &sample_count);
    if (desc->depth_only) texture.format = MX_SURFACE_FORMAT_SINGLE;
    if (!mxi_texture_describe(device, &texture, image)) return false;
    image->is_target = true;
    image->is_depth = desc->depth_only;
    image->depth_format = desc->depth_format;
    if (desc->depth_only && desc->depth_format == MX_DEPTH_FORMAT_NONE) image->depth_format = MX_DEPTH_FORMAT_DEPTH24;
    image->sample_count = sample_count;
    return true;
}

MxTexture mx_render_target_create(MxDevice *device, const MxRenderTargetDesc *desc) {
    MxiGpuTextureDesc image;
    MxiTexture *texture = mxi_target_describe(device, desc, &image) ? mxi_texture_create(device, &image, NULL) : NULL;
    if (!texture) return MX_NO_TEXTURE;
    texture->usage = desc->usage;
    return (MxTexture){texture->resource.id};
}

bool mxi_device_is_target(const MxDevice *device, MxTexture texture) {
    for (int i = 0; i < device->target_count; i++)
        if (device->targets[i].render_target.id == texture.id) return true;
    return false;
}

// A current target is always alive: destroying one unsets it first.
static const MxiImage *current_image(const MxDevice *device, int index) {
    if (device->target_count == 0) return &device->back_buffer;
    const MxiTexture *texture = mxi_resource_find(&MXI_TEXTURE, device->targets[index].render_target.id);
    return &texture->image;
}

static MxiGpuTarget current_target(const MxDevice *device, int index) {
    MxRenderTargetBinding binding = device->target_count ? device->targets[index] : (MxRenderTargetBinding){0};
    return (MxiGpuTarget){current_image(device, index)->object, binding.cube_map_face, binding.layer};
}

void mxi_device_attach_targets(MxDevice *device) {
    MxiGpuTarget targets[MX_MAX_RENDER_TARGETS];
    int count = device->target_count ? device->target_count : 1;
    const MxiGpuTextureDesc *first = &current_image(device, 0)->desc;
    MxiTargetSummary summary = {.width = first->width, .height = first->height, .sample_count = first->sample_count};
    MxDepthFormat depth_format = first->depth_format;
    for (int i = 0; i < count; i++) {
        const MxiImage *image = current_image(device, i);
        targets[i] = current_target(device, i);
        summary.color_count += !image->desc.is_depth;
        if (image->desc.is_depth)
            depth_format = image->desc.depth_format;
        else if (!(image->abilities & MXI_GPU_BLENDS))
            summary.unblendable_format = mx_surface_format_name(image->desc.format);
    }
    if (summary.color_count > 0) summary.buffers |= MX_CLEAR_OPTIONS_TARGET;
    if (depth_format != MX_DEPTH_FORMAT_NONE) summary.buffers |= MX_CLEAR_OPTIONS_DEPTH_BUFFER;
    if (depth_format == MX_DEPTH_FORMAT_DEPTH24_STENCIL8) summary.buffers |= MX_CLEAR_OPTIONS_STENCIL;
    device->target = summary;
    mxi_gpu_set_targets(device->gpu, targets, count);
}

void mxi_device_bind_targets(MxDevice *device) {
    mxi_device_attach_targets(device);
    MxRect all = {0, 0, device->target.width, device->target.height};
    mx_device_set_viewport(device, mx_viewport_from_rect(all));
    mx_device_set_scissor_rectangle(device, all);
}

// A program that fills in a binding field by field need not know of layers.
static int layer_of(MxRenderTargetBinding binding) {
    return mx_texture_kind(binding.render_target) == MX_TEXTURE_KIND_2D_ARRAY ? binding.layer : 0;
}

static bool check_binding(const MxDevice *device, const MxRenderTargetBinding *bindings, int index) {
    MxRenderTargetBinding binding = bindings[index];
    const MxiTexture *texture = mxi_resource_use(&MXI_TEXTURE, binding.render_target.id, device);
    if (!texture) return false;
    if (!texture->image.desc.is_target)
        return mx_error_misuse("only a texture from mx_render_target_create can be drawn to");
    if ((unsigned)binding.cube_map_face >
        (texture->image.desc.kind == MX_TEXTURE_KIND_CUBE ? MX_CUBE_MAP_FACE_NEGATIVE_Z : 0))
        return mx_error_misuse("the render target has no face %d", (int)binding.cube_map_face);
    int layer = layer_of(binding);
    if (layer < 0 || layer >= texture->image.desc.depth)
        return mx_error_misuse("the render target has no layer %d", layer);
    for (int i = 0; i < index; i++) {
        MxTexture other = bindings[i].render_target;
        if (mx_render_target_is_depth_only(other))
            return mx_error_misuse("a depth_only target must be the last of those that are set together");
        if (other.id == binding.render_target.id) return mx_error_misuse("a render target cannot be set twice at once");
        if (mx_texture_width(other) != texture->image.desc.width ||
            mx_texture_height(other) != texture->image.desc.height ||
            mx_render_target_multi_sample_count(other) != texture->image.desc.sample_count)
            return mx_error_misuse("render targets that are set together must have one size and sample count");
    }
    return true;
}

static bool are_current(const MxDevice *device, const MxRenderTargetBinding *bindings, int count) {
    if (count != device->target_count) return false;
    for (int i = 0; i < count; i++)
        if (bindings[i].render_target.id != device->targets[i].render_target.id ||
            bindings[i].cube_map_face != device->targets[i].cube_map_face ||
            layer_of(bindings[i]) != device->targets[i].layer)
            return false;
    return true;
}

bool mx_device_set_render_targets(MxDevice *device, const MxRenderTargetBinding *bindings, int count) {
    if (!MXI_CAN_USE(device)) return false;
    if (count < 0 || count > MX_MAX_RENDER_TARGETS || (count > 0 && !bindings))
        return mx_error_misuse("0 to %d render targets can be set at once, not %d", MX_MAX_RENDER_TARGETS, count);
    if (!mxi_device_check_reach(device, count > 1, "draws to one render target at a time")) return false;
    for (int i = 0; i < count; i++)
        if (!check_binding(device, bindings, i)) return false;
    if (are_current(device, bindings, count)) return true;

    bool has_mipmaps = true;
    for (int i = 0; i < device->target_count; i++) {
        mxi_gpu_resolve(device->gpu, current_target(device, i));
        has_mipmaps &= mxi_image_generate_mipmaps(device->gpu, current_image(device, i));
    }
    for (int i = 0; i < count; i++)
        device->targets[i] =
            (MxRenderTargetBinding){bindings[i].render_target, bindings[i].cube_map_face, layer_of(bindings[i])};
    device->target_count = count;
    mxi_device_bind_targets(device);
    MxRenderTargetUsage usage = count ? mx_render_target_usage(bindings[0].render_target) : device->desc.usage;
    if (usage == MX_RENDER_TARGET_USAGE_DISCARD_CONTENTS) mx_device_clear(device, DISCARDED);
    return has_mipmaps;
}

bool mx_device_set_render_target_cube(MxDevice *device, MxTexture target, MxCubeMapFace face) {
    if (!MXI_CAN_USE(device)) return false;
    return mx_device_set_render_targets(device, &(MxRenderTargetBinding){target, face, 0}, target.id != 0);
}

bool mx_device_set_render_target_layer(MxDevice *device, MxTexture target, int layer) {
    if (!MXI_CAN_USE(device)) return false;
    if (layer != 0 && mx_texture_kind(target) != MX_TEXTURE_KIND_2D_ARRAY)
        return mx_error_misuse("the render target has no layer %d", layer);
    return mx_device_set_render_targets(device, &(MxRenderTargetBinding){.render_target = target, .layer = layer},
                                        target.id != 0);
}

bool mx_device_set_render_target(MxDevice *device, MxTexture target) {
    if (!MXI_CAN_USE(device)) return false;
    return mx_device_set_render_target_cube(device, target, MX_CUBE_MAP_FACE_POSITIVE_X);
}

bool mx_device_copy_target(MxDevice *device, MxTexture destination) {
    const MxiTexture *texture = MXI_CAN_USE(device) ? mxi_resource_use(&MXI_TEXTURE, destination.id, device) : NULL;
    if (!texture) return false;
    const MxiGpuTextureDesc *from = &current_image(device, 0)->desc, *to = &texture->image.desc;
    if (!to->is_target || to->kind != MX_TEXTURE_KIND_2D || mxi_device_is_target(device, destination))
        return mx_error_misuse("a target can be copied only to a 2D render target that is not set");
    if (to->width != from->width || to->height != from->height || to->format != from->format ||
        to->is_srgb != from->is_srgb || to->is_depth != from->is_depth ||
        (to->is_depth && to->depth_format != from->depth_format))
        return mx_error_misuse("a target can be copied only to one of its size and format: %dx%d %s", from->width,
                               from->height, mx_surface_format_name(from->format));
    mxi_gpu_copy_target(device->gpu, current_target(device, 0), (MxiGpuTarget){.texture = texture->image.object});
    return mxi_image_generate_mipmaps(device->gpu, &texture->image);
}

int mx_device_get_render_targets(const MxDevice *device, MxRenderTargetBinding bindings[MX_MAX_RENDER_TARGETS]) {
    if (!MX_NOT_NULL(device)) return 0;
    for (int i = 0; i < device->target_count; i++) bindings[i] = device->targets[i];
    return device->target_count;
}
