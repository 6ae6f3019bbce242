// Pixels in memory: single ones as numbers, and boxes of them.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_PIXELS_H
#define MANX_SRC_GRAPHICS_RESOURCES_PIXELS_H

#include "graphics/gpu.h"

// For formats that are not compressed. What the channels that a format lacks unpack as is not defined.
MxVec4 mxi_pixel_unpack(MxSurfaceFormat format, const void *bytes);
void mxi_pixel_pack(MxSurfaceFormat format, MxVec4 value, void *bytes);
void mxi_pixels_convert(MxSurfaceFormat from_format, const void *from, MxSurfaceFormat to_format, void *to,
                        size_t count);

static inline int mxi_face_count(const MxiGpuTextureDesc *desc) {
    return desc->kind == MX_TEXTURE_KIND_CUBE ? 6 : 1;
}

// All of a level's first face.
MxTextureRegion mxi_whole_level(const MxiGpuTextureDesc *desc, int level);

size_t mxi_region_size(MxSurfaceFormat format, const MxTextureRegion *region);

// Copy a region out of the pixels of a whole level, and into them.
void mxi_region_extract(MxSurfaceFormat format, const MxTextureRegion *level, const void *level_pixels,
                        const MxTextureRegion *region, void *region_pixels);
void mxi_region_insert(MxSurfaceFormat format, const MxTextureRegion *level, void *level_pixels,
                       const MxTextureRegion *region, const void *region_pixels);

// Averages a level's pixels into those of the next.
void mxi_level_shrink(const MxiGpuTextureDesc *desc, int level, const void *pixels, void *smaller);

#endif
