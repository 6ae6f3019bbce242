// A texture's pixels on the GPU. This is where what a driver lacks is made up for: a format that it cannot store is
// kept as another, one that it cannot read back is also kept in memory, and mipmaps that it cannot make are made here.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_IMAGE_H
#define MANX_SRC_GRAPHICS_RESOURCES_IMAGE_H

#include "graphics/gpu.h"

typedef struct MxiImage {
    MxiGpuTextureDesc desc;
    MxSurfaceFormat stored_format;
    unsigned abilities; // of the stored format: MXI_GPU_FILTERS and so on
    MxiGpuTexture *object;
    uint8_t *copy; // every level in turn, each with all its faces; usually NULL
} MxiImage;

// The format that a target of that format would be stored in, and the abilities that it would have.
MxSurfaceFormat mxi_stored_format(const MxiGpu *gpu, MxSurfaceFormat format);
unsigned mxi_format_abilities(const MxiGpu *gpu, MxSurfaceFormat format);

// These are as the seam's. An image that is zeroed, or that could not be created, may be destroyed.
bool mxi_image_create(MxiGpu *gpu, MxiImage *image, const MxiGpuTextureDesc *desc, const void *pixels);
void mxi_image_destroy(MxiGpu *gpu, MxiImage *image);
bool mxi_image_write(MxiGpu *gpu, const MxiImage *image, const MxTextureRegion *region, const void *data);
bool mxi_image_read(MxiGpu *gpu, const MxiImage *image, const MxTextureRegion *region, void *data);
bool mxi_image_generate_mipmaps(MxiGpu *gpu, const MxiImage *image);

#endif
