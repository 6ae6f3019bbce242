// A dynamic buffer that is appended to, and discarded when full.
#ifndef MANX_SRC_GRAPHICS_DEVICE_RING_BUFFER_H
#define MANX_SRC_GRAPHICS_DEVICE_RING_BUFFER_H

#include "graphics/gpu.h"

typedef struct MxiRingBuffer {
    MxiGpuBuffer buffer;
    size_t used;
} MxiRingBuffer;

// Maps the next `size` bytes, growing the buffer if it must, and gives their offset. NULL on failure.
void *mxi_ring_buffer_map(MxiGpu *gpu, MxiRingBuffer *ring, size_t size, size_t *offset);

#endif
