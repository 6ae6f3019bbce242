#include "graphics/resources/image.h"

#include <manx/core/memory.h>

#include "graphics/resources/dxt.h"
#include "graphics/resources/pixels.h"

// The nearest format that every driver has, and that loses nothing.
static MxSurfaceFormat stand_in(MxSurfaceFormat format) {
    if (format == MX_SURFACE_FORMAT_RG32) return MX_SURFACE_FORMAT_VECTOR2;
    return format == MX_SURFACE_FORMAT_RGBA64 ? MX_SURFACE_FORMAT_VECTOR4 : MX_SURFACE_FORMAT_COLOR;
}

MxSurfaceFormat mxi_stored_format(const MxiGpu *gpu, MxSurfaceFormat format) {
    return mxi_gpu_capabilities(gpu)->formats[format] & MXI_GPU_STORES ? format : stand_in(format);
}

unsigned mxi_format_abilities(const MxiGpu *gpu, MxSurfaceFormat format) {
    return mxi_gpu_capabilities(gpu)->formats[mxi_stored_format(gpu, format)];
}

// The smallest levels of a chain are taken for whole blocks.
static bool has_partial_blocks(const MxiGpuTextureDesc *desc) {
    for (int level = 0; level < desc->level_count; level++) {
        int sides[] = {mx_mipmap_size(desc->width, level), mx_mipmap_size(desc->height, level)};
        for (int i = 0; i < MX_COUNT_OF(sides); i++)
            if (sides[i] % MXI_BLOCK_SIDE != 0 && (level == 0 || sides[i] > 2)) return true;
    }
    return false;
}

static bool can_store(const MxiGpuCapabilities *capabilities, const MxiGpuTextureDesc *desc) {
    if (!(capabilities->formats[desc->format] & (desc->is_srgb ? MXI_GPU_STORES_SRGB : MXI_GPU_STORES))) return false;
    return capabilities->has_partial_blocks || !mx_surface_format_is_compressed(desc->format) ||
           !has_partial_blocks(desc);
}

// Where a face of a level starts in the copy.
static size_t offset_in_copy(const MxiGpuTextureDesc *desc, int level, MxCubeMapFace face) {
    size_t offset = 0;
    for (int i = 0; i <= level; i++) {
        MxTextureRegion whole = mxi_whole_level(desc, i);
        offset += mxi_region_size(desc->format, &whole) * (size_t)(i < level ? mxi_face_count(desc) : (int)face);
    }
    return offset;
}

static bool write_faces(MxiGpu *gpu, const MxiImage *image, const uint8_t *pixels) {
    MxTextureRegion region = mxi_whole_level(&image->desc, 0);
    for (; (int)region.face < mxi_face_count(&image->desc); region.face++)
        if (!mxi_image_write(gpu, image, &region, pixels + offset_in_copy(&image->desc, 0, region.face))) return false;
    return true;
}

bool mxi_image_create(MxiGpu *gpu, MxiImage *image, const MxiGpuTextureDesc *desc, const void *pixels) {
    const MxiGpuCapabilities *capabilities = mxi_gpu_capabilities(gpu);
    MxiGpuTextureDesc stored = *desc;
    if (!can_store(capabilities, desc)) stored.format = stand_in(desc->format);
    *image = (MxiImage){*desc, stored.format, capabilities->formats[stored.format], NULL, NULL};
    bool is_converted = stored.format != desc->format;
    bool keeps_copy = !desc->is_target && (!(image->abilities & MXI_GPU_READS) ||
                                           (is_converted && mx_surface_format_is_compressed(desc->format)));
    if (keeps_copy) image->copy = mx_alloc(offset_in_copy(desc, desc->level_count, 0), 1);
    if (keeps_copy && !image->copy) return false;
    bool is_direct = !is_converted && !keeps_copy;
    image->object = mxi_gpu_texture_create(gpu, &stored, is_direct ? pixels : NULL);
    if (image->object && (is_direct || !pixels || write_faces(gpu, image, pixels)) &&
        (!desc->is_target || mxi_image_generate_mipmaps(gpu, image)))
        return true;
    mxi_image_destroy(gpu, image);
    return false;
}

void mxi_image_destroy(MxiGpu *gpu, MxiImage *image) {
    mxi_gpu_texture_destroy(gpu, image->object);
    mx_free(image->copy);
    image->object = NULL;
    image->copy = NULL;
}

static size_t count_pixels(const MxTextureRegion *region) {
    return (size_t)region->width * (size_t)region->height * (size_t)region->depth;
}

static bool write_converted(MxiGpu *gpu, const MxiImage *image, const MxTextureRegion *region, const uint8_t *data) {
    MxSurfaceFormat format = image->desc.format;
    uint8_t *converted = mx_alloc(mxi_region_size(image->stored_format, region), 1);
    if (!converted) return false;
    if (mx_surface_format_is_compressed(format)) {
        size_t from_step = mx_surface_format_size(format, region->width, region->height);
        size_t to_step = mx_surface_format_size(image->stored_format, region->width, region->height);
        for (size_t z = 0; z < (size_t)region->depth; z++)
            mxi_dxt_decode(format, data + z * from_step, region->width, region->height, converted + z * to_step);
    } else {
        mxi_pixels_convert(format, data, image->stored_format, converted, count_pixels(region));
    }
    mxi_gpu_texture_write(gpu, image->object, region, converted);
    mx_free(converted);
    return true;
}

bool mxi_image_write(MxiGpu *gpu, const MxiImage *image, const MxTextureRegion *region, const void *data) {
    const MxiGpuTextureDesc *desc = &image->desc;
    if (image->stored_format == desc->format)
        mxi_gpu_texture_write(gpu, image->object, region, data);
    else if (!write_converted(gpu, image, region, data))
        return false;
    if (!image->copy) return true;
    MxTextureRegion level = mxi_whole_level(desc, region->level);
    mxi_region_insert(desc->format, &level, image->copy + offset_in_copy(desc, region->level, region->face), region,
                      data);
    return true;
}

bool mxi_image_read(MxiGpu *gpu, const MxiImage *image, const MxTextureRegion *region, void *data) {
    const MxiGpuTextureDesc *desc = &image->desc;
    if (image->copy) {
        MxTextureRegion level = mxi_whole_level(desc, region->level);
        mxi_region_extract(desc->format, &level, image->copy + offset_in_copy(desc, region->level, region->face),
                           region, data);
        return true;
    }
    if (image->stored_format == desc->format) return mxi_gpu_texture_read(gpu, image->object, region, data);
    void *stored = mx_alloc(mxi_region_size(image->stored_format, region), 1);
    bool read = stored && mxi_gpu_texture_read(gpu, image->object, region, stored);
    if (read) mxi_pixels_convert(image->stored_format, stored, desc->format, data, count_pixels(region));
    mx_free(stored);
    return read;
}

static bool make_next_level(MxiGpu *gpu, const MxiImage *image, int level, MxCubeMapFace face) {
    MxTextureRegion from = mxi_whole_level(&image->desc, level), to = mxi_whole_level(&image->desc, level + 1);
    from.face = to.face = face;
    size_t from_size = mxi_region_size(image->desc.format, &from);
    uint8_t *pixels = mx_alloc(from_size + mxi_region_size(image->desc.format, &to), 1);
    bool made = pixels && mxi_image_read(gpu, image, &from, pixels);
    if (made) mxi_level_shrink(&image->desc, level, pixels, pixels + from_size);
    made = made && mxi_image_write(gpu, image, &to, pixels + from_size);
    mx_free(pixels);
    return made;
}

bool mxi_image_generate_mipmaps(MxiGpu *gpu, const MxiImage *image) {
    if (image->desc.level_count == 1) return true;
    if (image->abilities & MXI_GPU_MAKES_MIPMAPS) {
        mxi_gpu_texture_generate_mipmaps(gpu, image->object);
        return true;
    }
    for (int level = 0; level + 1 < image->desc.level_count; level++)
        for (int face = 0; face < mxi_face_count(&image->desc); face++)
            if (!make_next_level(gpu, image, level, (MxCubeMapFace)face)) return false;
    return true;
}
