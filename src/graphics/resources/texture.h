// What is behind an MxTexture.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_TEXTURE_H
#define MANX_SRC_GRAPHICS_RESOURCES_TEXTURE_H

#include <manx/graphics/render_target.h>

#include "graphics/resources/image.h"
#include "graphics/resources/resource.h"

typedef struct MxiTexture {
    MxiResource resource;
    MxiImage image;
    MxRenderTargetUsage usage;
} MxiTexture;

extern const MxiResourceType MXI_TEXTURE;

// Check a description against the driver's limits, and work out the image that it asks for.
bool mxi_texture_describe(const MxDevice *device, const MxTextureDesc *desc, MxiGpuTextureDesc *image);
bool mxi_target_describe(MxDevice *device, const MxRenderTargetDesc *desc, MxiGpuTextureDesc *image);

// Makes a described image, if the profile allows it. NULL on failure.
MxiTexture *mxi_texture_create(MxDevice *device, const MxiGpuTextureDesc *image, const void *pixels);

// Fills in the region's sides that are 0, and checks it and the size of the caller's memory.
bool mxi_texture_check_transfer(const MxiGpuTextureDesc *image, MxTextureRegion *region, const void *data, size_t size);

// Level 0 of a 2D image as colours; release it with mx_free. NULL on failure.
MxColor *mxi_texture_read_colors(MxDevice *device, const MxiImage *image);

// The same, for a texture that may be saved as an image file.
MxColor *mxi_texture_read_for_saving(MxTexture texture);

static inline bool mxi_texture_is_power_of_two(const MxiGpuTextureDesc *image) {
    return (image->width & (image->width - 1)) == 0 && (image->height & (image->height - 1)) == 0;
}

#endif
