#include <manx/core/error.h>

#include "graphics/device/device.h"
#include "graphics/resources/texture.h"

// What XNA fills a target with when its contents are discarded.
static const MxColor DISCARDED = {68, 34, 136, 255};

static bool can_draw_to(const MxDevice *device, MxSurfaceFormat format) {
    if ((unsigned)format <= MX_SURFACE_FORMAT_BGRA4444) return true;
    return !device->desc.reach_profile && format >= MX_SURFACE_FORMAT_RGBA1010102 &&
           format <= MX_SURFACE_FORMAT_HDR_BLENDABLE && format != MX_SURFACE_FORMAT_ALPHA8;
}

bool mx_device_query_render_target_format(const MxDevice *device, MxSurfaceFormat *format, int *multi_sample_count) {
    MxSurfaceFormat preferred_format = *format;
    int preferred_count = *multi_sample_count;
    if (!can_draw_to(device, *format)) *format = MX_SURFACE_FORMAT_COLOR;
    *multi_sample_count = mxi_gpu_sample_count(device->gpu, *format, preferred_count);
    return *format == preferred_format && *multi_sample_count == preferred_count;
}

bool mxi_target_describe(const MxDevice *device, const MxRenderTargetDesc *desc, MxiGpuTexture *image) {
    *image = (MxiGpuTexture){0};
    if (!device || !desc)
        return mx_error_misuse("a render target needs a device, and a description that gives its size");
    if (desc->kind == MX_TEXTURE_KIND_3D || (unsigned)desc->depth_format > MX_DEPTH_FORMAT_DEPTH24_STENCIL8 ||
        (unsigned)desc->usage > MX_RENDER_TARGET_USAGE_PLATFORM_CONTENTS)
        return mx_error_misuse("a render target is 2D or a cube, with a depth format and usage that are in range");
    MxTextureDesc texture = {.kind = desc->kind,
                             .width = desc->width,
                             .height = desc->height,
                             .format = desc->format,
                             .mipmap = desc->mipmap};
    int sample_count = desc->multi_sample_count;
    mx_device_query_render_target_format(device, &texture.format, &sample_count);
    if (!mxi_texture_describe(device, &texture, image)) return false;
    image->is_target = true;
    image->depth_format = desc->depth_format;
    image->sample_count = sample_count;
    return true;
}

MxTexture mx_render_target_create(MxDevice *device, const MxRenderTargetDesc *desc) {
    MxiGpuTexture image;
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
static MxiGpuTarget current_target(const MxDevice *device, int index) {
    const MxiTexture *texture = mxi_resource_find(&MXI_TEXTURE, device->targets[index].render_target.id);
    return (MxiGpuTarget){&texture->image, device->targets[index].cube_map_face};
}

void mxi_device_bind_targets(MxDevice *device) {
    MxiGpuTarget targets[MX_MAX_RENDER_TARGETS] = {{.texture = &device->back_buffer}};
    for (int i = 0; i < device->target_count; i++) targets[i] = current_target(device, i);
    mxi_gpu_set_targets(device->gpu, targets, device->target_count ? device->target_count : 1);
    device->first_target = targets[0].texture;
    MxRect all = {0, 0, device->first_target->width, device->first_target->height};
    mx_device_set_viewport(device, mx_viewport_from_rect(all));
    mx_device_set_scissor_rectangle(device, all);
}

static bool check_binding(const MxDevice *device, const MxRenderTargetBinding *bindings, int index) {
    MxRenderTargetBinding binding = bindings[index];
    const MxiTexture *texture = mxi_resource_use(&MXI_TEXTURE, binding.render_target.id, device);
    if (!texture) return false;
    if (!texture->image.is_target)
        return mx_error_misuse("only a texture from mx_render_target_create can be drawn to");
    if ((unsigned)binding.cube_map_face >
        (texture->image.kind == MX_TEXTURE_KIND_CUBE ? MX_CUBE_MAP_FACE_NEGATIVE_Z : 0))
        return mx_error_misuse("the render target has no face %d", (int)binding.cube_map_face);
    for (int i = 0; i < index; i++) {
        MxTexture other = bindings[i].render_target;
        if (other.id == binding.render_target.id) return mx_error_misuse("a render target cannot be set twice at once");
        if (mx_texture_width(other) != texture->image.width || mx_texture_height(other) != texture->image.height ||
            mx_render_target_multi_sample_count(other) != texture->image.sample_count)
            return mx_error_misuse("render targets that are set together must have one size and sample count");
    }
    return true;
}

static bool are_current(const MxDevice *device, const MxRenderTargetBinding *bindings, int count) {
    if (count != device->target_count) return false;
    for (int i = 0; i < count; i++)
        if (bindings[i].render_target.id != device->targets[i].render_target.id ||
            bindings[i].cube_map_face != device->targets[i].cube_map_face)
            return false;
    return true;
}

bool mx_device_set_render_targets(MxDevice *device, const MxRenderTargetBinding *bindings, int count) {
    if (count < 0 || count > MX_MAX_RENDER_TARGETS || (count > 0 && !bindings))
        return mx_error_misuse("0 to %d render targets can be set at once, not %d", MX_MAX_RENDER_TARGETS, count);
    if (!mxi_device_check_reach(device, count > 1, "draws to one render target at a time")) return false;
    for (int i = 0; i < count; i++)
        if (!check_binding(device, bindings, i)) return false;
    if (are_current(device, bindings, count)) return true;

    for (int i = 0; i < device->target_count; i++) {
        MxiGpuTarget finished = current_target(device, i);
        mxi_gpu_resolve(device->gpu, finished);
        mxi_gpu_texture_generate_mipmaps(device->gpu, finished.texture);
    }
    for (int i = 0; i < count; i++) device->targets[i] = bindings[i];
    device->target_count = count;
    mxi_device_bind_targets(device);
    MxRenderTargetUsage usage = count ? mx_render_target_usage(bindings[0].render_target) : device->desc.usage;
    if (usage == MX_RENDER_TARGET_USAGE_DISCARD_CONTENTS) mx_device_clear(device, DISCARDED);
    return true;
}

bool mx_device_set_render_target_cube(MxDevice *device, MxTexture target, MxCubeMapFace face) {
    return mx_device_set_render_targets(device, &(MxRenderTargetBinding){target, face}, target.id != 0);
}

bool mx_device_set_render_target(MxDevice *device, MxTexture target) {
    return mx_device_set_render_target_cube(device, target, MX_CUBE_MAP_FACE_POSITIVE_X);
}

int mx_device_get_render_targets(const MxDevice *device, MxRenderTargetBinding bindings[MX_MAX_RENDER_TARGETS]) {
    for (int i = 0; i < device->target_count; i++) bindings[i] = device->targets[i];
    return device->target_count;
}
