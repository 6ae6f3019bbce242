#include "graphics/resources/pixels.h"

#include <manx/math/packed_vector.h>

#include "graphics/resources/dxt.h"

#include <string.h>

typedef union Pixel {
    MxColor color;
    MxBgr565 bgr565;
    MxBgra5551 bgra5551;
    MxBgra4444 bgra4444;
    MxNormalizedByte2 normalized_byte2;
    MxNormalizedByte4 normalized_byte4;
    MxRgba1010102 rgba1010102;
    MxRg32 rg32;
    MxRgba64 rgba64;
    MxAlpha8 alpha8;
    MxHalfVec4 half_vec4;
    MxVec4 floats;
} Pixel;

// The formats that are packed vectors, each with the name of its type. The narrower half formats start as the widest.
#define PACKED_FORMATS(X)                 \
    X(BGR565, bgr565)                     \
    X(BGRA5551, bgra5551)                 \
    X(BGRA4444, bgra4444)                 \
    X(NORMALIZED_BYTE2, normalized_byte2) \
    X(NORMALIZED_BYTE4, normalized_byte4) \
    X(RGBA1010102, rgba1010102)           \
    X(RG32, rg32)                         \
    X(RGBA64, rgba64)                     \
    X(ALPHA8, alpha8)                     \
    X(HALF_VECTOR4, half_vec4)

static MxSurfaceFormat widest(MxSurfaceFormat format) {
    return format >= MX_SURFACE_FORMAT_HALF_SINGLE ? MX_SURFACE_FORMAT_HALF_VECTOR4 : format;
}

MxVec4 mxi_pixel_unpack(MxSurfaceFormat format, const void *bytes) {
    Pixel pixel = {.floats = {0}};
    memcpy(&pixel, bytes, mx_surface_format_size(format, 1, 1));
#define UNPACK(name, type) \
    case MX_SURFACE_FORMAT_##name: return mx_##type##_to_vec4(pixel.type);
    switch (widest(format)) {
        PACKED_FORMATS(UNPACK)
    case MX_SURFACE_FORMAT_COLOR: return mx_color_to_vec4(pixel.color);
    default: return pixel.floats;
    }
}

void mxi_pixel_pack(MxSurfaceFormat format, MxVec4 value, void *bytes) {
    Pixel pixel = {.floats = value};
#define PACK(name, type) \
    case MX_SURFACE_FORMAT_##name: pixel.type = mx_##type##_pack_from_vec4(value); break;
    switch (widest(format)) {
        PACKED_FORMATS(PACK)
    case MX_SURFACE_FORMAT_COLOR: pixel.color = mx_color_from_vec4(value); break;
    default: break;
    }
    memcpy(bytes, &pixel, mx_surface_format_size(format, 1, 1));
}

void mxi_pixels_convert(MxSurfaceFormat from_format, const void *from, MxSurfaceFormat to_format, void *to,
                        size_t count) {
    size_t from_size = mx_surface_format_size(from_format, 1, 1), to_size = mx_surface_format_size(to_format, 1, 1);
    for (size_t i = 0; i < count; i++)
        mxi_pixel_pack(to_format, mxi_pixel_unpack(from_format, (const char *)from + i * from_size),
                       (char *)to + i * to_size);
}

MxTextureRegion mxi_whole_level(const MxiGpuTextureDesc *desc, int level) {
    return (MxTextureRegion){.level = level,
                             .width = mx_mipmap_size(desc->width, level),
                             .height = mx_mipmap_size(desc->height, level),
                             .depth = mx_mipmap_size(desc->depth, desc->kind == MX_TEXTURE_KIND_3D ? level : 0)};
}

size_t mxi_region_size(MxSurfaceFormat format, const MxTextureRegion *region) {
    return mx_surface_format_size(format, region->width, region->height) * (size_t)region->depth;
}

static size_t offset_in_level(MxSurfaceFormat format, const MxTextureRegion *level, int x, int y, int z) {
    return (size_t)z * mx_surface_format_size(format, level->width, level->height) +
           mx_surface_format_size(format, level->width, y) + mx_surface_format_size(format, x, 1);
}

static void copy_rows(MxSurfaceFormat format, const MxTextureRegion *level, const MxTextureRegion *region,
                      const char *from, char *to, bool is_from_level) {
    int row_height = mx_surface_format_is_compressed(format) ? MXI_BLOCK_SIDE : 1;
    size_t row_size = mx_surface_format_size(format, region->width, 1), in_region = 0;
    for (int z = region->z; z < region->z + region->depth; z++) {
        for (int y = region->y; y < region->y + region->height; y += row_height, in_region += row_size) {
            size_t in_level = offset_in_level(format, level, region->x, y, z);
            memcpy(to + (is_from_level ? in_region : in_level), from + (is_from_level ? in_level : in_region),
                   row_size);
        }
    }
}

void mxi_region_extract(MxSurfaceFormat format, const MxTextureRegion *level, const void *level_pixels,
                        const MxTextureRegion *region, void *region_pixels) {
    copy_rows(format, level, region, level_pixels, region_pixels, true);
}

void mxi_region_insert(MxSurfaceFormat format, const MxTextureRegion *level, void *level_pixels,
                       const MxTextureRegion *region, const void *region_pixels) {
    copy_rows(format, level, region, region_pixels, level_pixels, false);
}

// The mean of the two pixels along each axis from (x, y, z), or of one where the level ends.
static MxVec4 average(const MxiGpuTextureDesc *desc, const MxTextureRegion *level, const char *pixels, int x, int y,
                      int z) {
    int count = desc->kind == MX_TEXTURE_KIND_3D ? 8 : 4;
    MxVec4 sum = {0};
    for (int i = 0; i < count; i++) {
        size_t offset = offset_in_level(desc->format, level, mx_clamp_int(x + (i & 1), 0, level->width - 1),
                                        mx_clamp_int(y + (i >> 1 & 1), 0, level->height - 1),
                                        mx_clamp_int(z + (i >> 2), 0, level->depth - 1));
        sum = mx_vec4_add(sum, mxi_pixel_unpack(desc->format, pixels + offset));
    }
    return mx_vec4_scale(sum, 1 / (float)count);
}

void mxi_level_shrink(const MxiGpuTextureDesc *desc, int level, const void *pixels, void *smaller) {
    MxTextureRegion from = mxi_whole_level(desc, level), to = mxi_whole_level(desc, level + 1);
    int z_step = desc->kind == MX_TEXTURE_KIND_3D ? 2 : 1;
    for (int z = 0; z < to.depth; z++)
        for (int y = 0; y < to.height; y++)
            for (int x = 0; x < to.width; x++)
                mxi_pixel_pack(desc->format, average(desc, &from, pixels, 2 * x, 2 * y, z_step * z),
                               (char *)smaller + offset_in_level(desc->format, &to, x, y, z));
}
