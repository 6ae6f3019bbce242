#include "graphics/resources/texture.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/image_encoder.h>

#include "graphics/device/device.h"
#include "graphics/resources/dxt.h"
#include "graphics/resources/pixels.h"

// One image must have a size that drivers can hold in 32 bits.
#define MAX_IMAGE_BYTES ((size_t)1 << 30)

static void release(void *resource) {
    MxiTexture *texture = resource;
    MxDevice *device = texture->resource.device;
    if (mxi_device_is_target(device, (MxTexture){texture->resource.id})) {
        mx_error_misuse("a render target was destroyed while it was set; drawing now goes to the back buffer");
        mx_device_set_render_targets(device, NULL, 0);
    }
    device->program_ready = false;
    device->multi_sampled_textures -= texture->image.desc.sample_count > 0;
    mxi_image_destroy(device->gpu, &texture->image);
}

const MxiResourceType MXI_TEXTURE = {"texture", sizeof(MxiTexture), release};

static int size_limit(const MxGraphicsAdapter *adapter, MxTextureKind kind) {
    if (kind == MX_TEXTURE_KIND_3D) return adapter->max_volume_size;
    return kind == MX_TEXTURE_KIND_CUBE ? adapter->max_cube_size : adapter->max_texture_size;
}

bool mxi_texture_describe(const MxDevice *device, const MxTextureDesc *desc, MxiGpuTextureDesc *image) {
    *image = (MxiGpuTextureDesc){0};
    if (!device || !desc) return mx_error_misuse("a texture needs a device, and a description that gives its size");
    if ((unsigned)desc->kind > MX_TEXTURE_KIND_2D_ARRAY || !mx_surface_format_name(desc->format))
        return mx_error_misuse("a texture's kind or surface format is out of range");
    bool is_cube = desc->kind == MX_TEXTURE_KIND_CUBE, is_volume = desc->kind == MX_TEXTURE_KIND_3D;
    int width = desc->width, height = is_cube && desc->height == 0 ? width : desc->height;
    int depth = is_volume ? desc->depth : 1, limit = size_limit(&device->capabilities->adapter, desc->kind);
    if (width < 1 || height < 1 || depth < 1 || width > limit || height > limit || depth > limit)
        return mx_error_misuse("a texture of this kind must be 1 to %d pixels a side, not %dx%dx%d", limit, width,
                               height, depth);
    if (desc->kind == MX_TEXTURE_KIND_2D_ARRAY) depth = desc->depth;
    int max_layer_count = device->capabilities->adapter.max_layer_count;
    if (!is_volume && (depth < 1 || depth > max_layer_count))
        return mx_error_misuse("a texture array has 1 to %d layers, not %d", max_layer_count, depth);
    if (desc->srgb && desc->format != MX_SURFACE_FORMAT_COLOR && !mx_surface_format_is_compressed(desc->format))
        return mx_error_misuse("only Color and the DXT formats can be sRGB, not %s",
                               mx_surface_format_name(desc->format));
    if (mx_surface_format_size(desc->format, width, height) > MAX_IMAGE_BYTES / (size_t)(is_cube ? 6 : depth))
        return mx_error_misuse("a texture can hold at most 1 GiB; %dx%dx%d is more", width, height, depth);
    if (is_cube && width != height) return mx_error_misuse("a cube's faces must be square, not %dx%d", width, height);
    if (is_volume && mx_surface_format_is_compressed(desc->format))
        return mx_error_misuse("a 3D texture cannot have a compressed format");
    int full_chain = mx_mipmap_level_count(width, is_volume && depth > height ? depth : height);
    if (desc->level_count < 0 || desc->level_count > full_chain)
        return mx_error_misuse("a %dx%d texture has 1 to %d levels, not %d", width, height, full_chain,
                               desc->level_count);
    *image = (MxiGpuTextureDesc){.kind = desc->kind,
                                 .format = desc->format,
                                 .width = width,
                                 .height = height,
                                 .depth = depth,
                                 .level_count = desc->mipmap ? full_chain : 1,
                                 .is_srgb = desc->srgb,
                                 .is_uninitialized = desc->uninitialized};
    if (desc->level_count > 0) image->level_count = desc->level_count;
    return true;
}

static bool check_profile(const MxDevice *device, const MxiGpuTextureDesc *image) {
    if (!device->desc.reach_profile) return true;
    if (!mxi_device_check_reach(device, image->kind == MX_TEXTURE_KIND_3D, "has no 3D textures") ||
        !mxi_device_check_reach(device, image->kind == MX_TEXTURE_KIND_2D_ARRAY, "has no texture arrays"))
        return false;
    bool is_cube = image->kind == MX_TEXTURE_KIND_CUBE, is_odd = !mxi_texture_is_power_of_two(image);
    MxGraphicsAdapter adapter = mx_device_adapter(device);
    int limit = size_limit(&adapter, image->kind);
    if (image->width > limit || image->height > limit)
        return mx_error_misuse("the Reach profile limits a %s to %d pixels a side, not %dx%d; use HiDef",
                               is_cube ? "cube map" : "texture", limit, image->width, image->height);
    if (image->format > (is_cube ? MX_SURFACE_FORMAT_DXT5 : MX_SURFACE_FORMAT_NORMALIZED_BYTE4))
        return mx_error_misuse("the Reach profile lacks the surface format %s; use HiDef",
                               mx_surface_format_name(image->format));
    return mxi_device_check_reach(
        device, is_odd && (is_cube || image->level_count > 1 || mx_surface_format_is_compressed(image->format)),
        "needs sides that are powers of two for mipmaps, cube maps and DXT");
}

MxiTexture *mxi_texture_create(MxDevice *device, const MxiGpuTextureDesc *image, const void *pixels) {
    MxiTexture *texture = check_profile(device, image) ? mxi_resource_create(&MXI_TEXTURE, device) : NULL;
    if (!texture) return NULL;
    device->multi_sampled_textures += image->sample_count > 0;
    if (mxi_image_create(device->gpu, &texture->image, image, pixels)) return texture;
    mxi_resource_destroy(texture);
    return NULL;
}

MxTexture mx_texture_create(MxDevice *device, const MxTextureDesc *desc) {
    MxiGpuTextureDesc image;
    MxiTexture *texture =
        mxi_texture_describe(device, desc, &image) ? mxi_texture_create(device, &image, desc->pixels) : NULL;
    if (!texture) return MX_NO_TEXTURE;
    bool makes_levels = desc->pixels && !mx_surface_format_is_compressed(desc->format);
    if (!makes_levels || mxi_image_generate_mipmaps(device->gpu, &texture->image))
        return (MxTexture){texture->resource.id};
    mxi_resource_destroy(texture);
    return MX_NO_TEXTURE;
}

// A description that is wrong is left for mx_texture_create to refuse, so that a caller's loop ends.
bool mx_texture_reserve(MxDevice *device, const MxTextureDesc *desc) {
    MxiGpuTextureDesc image;
    return !mxi_texture_describe(device, desc, &image) || image.format != MX_SURFACE_FORMAT_COLOR ||
           mxi_gpu_texture_reserve(device->gpu, &image);
}

void mx_texture_destroy(MxTexture texture) {
    MxiTexture *found = mxi_resource_find(&MXI_TEXTURE, texture.id);
    if (found && found->resource.device->white_texture.id != texture.id) mxi_resource_destroy(found);
}

bool mx_texture_is_valid(MxTexture texture) {
    return mxi_resource_find(&MXI_TEXTURE, texture.id) != NULL;
}

// The texture, if its pixels may be touched now.
static MxiTexture *use_pixels(MxTexture texture, const MxDevice *device) {
    MxiTexture *found = mxi_resource_use(&MXI_TEXTURE, texture.id, device);
    if (!found || !mxi_device_is_target(found->resource.device, texture)) return found;
    mx_error_misuse("a texture cannot be read, written or sampled while it is the current render target, as %s is",
                    mxi_resource_label(&found->resource));
    return NULL;
}

bool mx_texture_replace(MxTexture texture, MxTexture replacement) {
    MxiTexture *kept = use_pixels(texture, NULL);
    MxiTexture *ended = kept ? use_pixels(replacement, kept->resource.device) : NULL;
    if (!ended) return false;
    uint64_t white = kept->resource.device->white_texture.id;
    if (kept == ended || kept->image.desc.kind != ended->image.desc.kind || texture.id == white ||
        replacement.id == white)
        return mx_error_misuse(
            "a texture can be replaced only by another of the same kind, and neither may be the device's");
    MxiImage old = kept->image;
    kept->image = ended->image;
    kept->usage = ended->usage;
    ended->image = old;
    mxi_resource_destroy(ended);
    return true;
}

static const MxiTexture *properties(MxTexture texture) {
    static const MxiTexture NONE;
    const MxiTexture *found = mxi_resource_find(&MXI_TEXTURE, texture.id);
    return found ? found : &NONE;
}

MxDevice *mx_texture_device(MxTexture texture) {
    return properties(texture)->resource.device;
}

MxTextureKind mx_texture_kind(MxTexture texture) {
    return properties(texture)->image.desc.kind;
}

MxSurfaceFormat mx_texture_format(MxTexture texture) {
    return properties(texture)->image.desc.format;
}

int mx_texture_width(MxTexture texture) {
    return properties(texture)->image.desc.width;
}

int mx_texture_height(MxTexture texture) {
    return properties(texture)->image.desc.height;
}

int mx_texture_depth(MxTexture texture) {
    return properties(texture)->image.desc.depth;
}

int mx_texture_level_count(MxTexture texture) {
    return properties(texture)->image.desc.level_count;
}

MxRect mx_texture_bounds(MxTexture texture) {
    return mx_rect(0, 0, mx_texture_width(texture), mx_texture_height(texture));
}

bool mx_texture_is_srgb(MxTexture texture) {
    return properties(texture)->image.desc.is_srgb;
}

bool mx_render_target_is_depth_only(MxTexture target) {
    return properties(target)->image.desc.is_depth;
}

bool mx_texture_is_render_target(MxTexture texture) {
    return properties(texture)->image.desc.is_target;
}

MxDepthFormat mx_render_target_depth_stencil_format(MxTexture target) {
    return properties(target)->image.desc.depth_format;
}

int mx_render_target_multi_sample_count(MxTexture target) {
    return properties(target)->image.desc.sample_count;
}

MxRenderTargetUsage mx_render_target_usage(MxTexture target) {
    return properties(target)->usage;
}

// Completes one side of a region, and tells whether it is inside the level.
static bool fit_side(int start, int *length, int level_size) {
    if (start < 0 || start >= level_size) return false;
    if (*length == 0) *length = level_size - start;
    return *length > 0 && *length <= level_size - start;
}

static bool is_on_blocks(int start, int length, int level_size) {
    return start % MXI_BLOCK_SIDE == 0 && (length % MXI_BLOCK_SIDE == 0 || start + length == level_size);
}

bool mxi_texture_check_transfer(const MxiGpuTextureDesc *image, MxTextureRegion *region, const void *data,
                                size_t size) {
    if (image->is_depth) return mx_error_misuse("a depth_only target can be sampled, but not read or written");
    if (region->level < 0 || region->level >= image->level_count)
        return mx_error_misuse("the texture has levels 0 to %d, not %d", image->level_count - 1, region->level);
    if ((unsigned)region->face > (image->kind == MX_TEXTURE_KIND_CUBE ? MX_CUBE_MAP_FACE_NEGATIVE_Z : 0))
        return mx_error_misuse("the texture has no face %d", (int)region->face);
    int width = mx_mipmap_size(image->width, region->level), height = mx_mipmap_size(image->height, region->level);
    if (!fit_side(region->x, &region->width, width) || !fit_side(region->y, &region->height, height) ||
        !fit_side(region->z, &region->depth, mxi_whole_level(image, region->level).depth))
        return mx_error_misuse("a region must be inside its level: %dx%d at (%d, %d, %d) is not inside %dx%d",
                               region->width, region->height, region->x, region->y, region->z, width, height);
    if (mx_surface_format_is_compressed(image->format) &&
        !(is_on_blocks(region->x, region->width, width) && is_on_blocks(region->y, region->height, height)))
        return mx_error_misuse("a region of a compressed texture must be made of whole 4x4 blocks");
    size_t needed = mx_surface_format_size(image->format, region->width, region->height) * (size_t)region->depth;
    if (size != needed || !data)
        return mx_error_misuse("the data must be the size of the region: %dx%dx%d of %s is %zu bytes, not %zu",
                               region->width, region->height, region->depth, mx_surface_format_name(image->format),
                               needed, data ? size : 0);
    return true;
}

bool mx_texture_set_data_region(MxTexture texture, const MxTextureRegion *region, const void *data, size_t size) {
    const MxiTexture *found = use_pixels(texture, NULL);
    MxTextureRegion box = region ? *region : (MxTextureRegion){0};
    if (!found || !mxi_texture_check_transfer(&found->image.desc, &box, data, size)) return false;
    return mxi_image_write(found->resource.device->gpu, &found->image, &box, data);
}

bool mx_texture_get_data_region(MxTexture texture, const MxTextureRegion *region, void *data, size_t size) {
    const MxiTexture *found = use_pixels(texture, NULL);
    MxTextureRegion box = region ? *region : (MxTextureRegion){0};
    return found && mxi_texture_check_transfer(&found->image.desc, &box, data, size) &&
           mxi_image_read(found->resource.device->gpu, &found->image, &box, data);
}

bool mx_texture_set_data(MxTexture texture, const void *data, size_t size) {
    return mx_texture_set_data_region(texture, NULL, data, size);
}

bool mx_texture_get_data(MxTexture texture, void *data, size_t size) {
    return mx_texture_get_data_region(texture, NULL, data, size);
}

bool mx_texture_generate_mipmaps(MxTexture texture) {
    const MxiTexture *found = use_pixels(texture, NULL);
    if (!found) return false;
    if (mx_surface_format_is_compressed(found->image.desc.format))
        return mx_error_misuse("mipmaps cannot be generated for a compressed texture");
    return mxi_image_generate_mipmaps(found->resource.device->gpu, &found->image);
}

MxColor *mxi_texture_read_colors(MxDevice *device, const MxiImage *image) {
    const MxiGpuTextureDesc *desc = &image->desc;
    MxTextureRegion all = {.width = desc->width, .height = desc->height, .depth = 1};
    size_t size = mx_surface_format_size(desc->format, desc->width, desc->height);
    void *stored = mx_alloc(size, 1);
    MxColor *colors = stored ? mx_alloc((size_t)desc->width * (size_t)desc->height, sizeof *colors) : NULL;
    if (colors && !(mxi_image_read(device->gpu, image, &all, stored) &&
                    mx_surface_format_to_rgba(desc->format, mx_bytes(stored, size), desc->width, desc->height,
                                              (uint8_t *)colors))) {
        mx_free(colors);
        colors = NULL;
    }
    mx_free(stored);
    return colors;
}

MxColor *mxi_texture_read_for_saving(MxTexture texture) {
    const MxiTexture *found = use_pixels(texture, NULL);
    if (!found) return NULL;
    if (found->image.desc.kind == MX_TEXTURE_KIND_2D && !found->image.desc.is_depth)
        return mxi_texture_read_colors(found->resource.device, &found->image);
    mx_error_misuse("only a 2D texture with colour can be saved as an image");
    return NULL;
}

bool mx_texture_save_as_png(MxTexture texture, const char *path) {
    if (!MX_NOT_NULL(path)) return false;
    MxColor *colors = mxi_texture_read_for_saving(texture);
    bool saved = colors && mx_png_save(path, colors, mx_texture_width(texture), mx_texture_height(texture));
    mx_free(colors);
    return saved;
}

MxTexture mx_device_texture(const MxDevice *device, int slot) {
    if (!MX_NOT_NULL(device)) return (MxTexture){0};
    return mxi_device_check_slot(slot) ? device->textures[slot] : MX_NO_TEXTURE;
}

bool mx_device_set_texture(MxDevice *device, int slot, MxTexture texture) {
    if (!MXI_CAN_USE(device)) return false;
    if (!mxi_device_check_slot(slot)) return false;
    mxi_device_put_texture(device, slot, texture); // even a bad one, so that no draw is made with the one before it
    return texture.id == 0 || use_pixels(texture, device);
}

MxTexture mx_device_white_texture(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxTexture){0};
    return device->white_texture;
}
