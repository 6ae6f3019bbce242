// A dynamic buffer that is appended to, and discarded when full.
#ifndef MANX_SRC_GRAPHICS_DEVICE_RING_BUFFER_H
#define MANX_SRC_GRAPHICS_DEVICE_RING_BUFFER_H

#include "graphics/gpu.h"

// Starts zeroed but for its role. It grows when it must, so read `buffer` only after appending.
typedef struct MxiRingBuffer {
    MxiGpuBufferRole role;
    MxiGpuBuffer *buffer;
    size_t size, used;
} MxiRingBuffer;

// Append some bytes, or map the room for them, and give their offset.
bool mxi_ring_buffer_write(MxiGpu *gpu, MxiRingBuffer *ring, MxBytes bytes, size_t *offset);
void *mxi_ring_buffer_map(MxiGpu *gpu, MxiRingBuffer *ring, size_t size, size_t *offset);

#endif
