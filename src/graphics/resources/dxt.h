// Decodes the DXT block formats.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_DXT_H
#define MANX_SRC_GRAPHICS_RESOURCES_DXT_H

#include <manx/graphics/surface_format.h>

// The pixels along each side of a block.
enum {
    MXI_BLOCK_SIDE = 4
};

// `blocks` must hold the whole image, and `rgba` have room for it.
void mxi_dxt_decode(MxSurfaceFormat format, const uint8_t *blocks, int width, int height, uint8_t *rgba);

#endif
