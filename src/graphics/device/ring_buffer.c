#include "graphics/device/ring_buffer.h"

enum {
    MIN_BYTES = 512 * 1024,
    ALIGNMENT = 16,
};

void *mxi_ring_buffer_map(MxiGpu *gpu, MxiRingBuffer *ring, size_t size, size_t *offset) {
    if (size > ring->buffer.size) {
        size_t capacity = MIN_BYTES;
        while (capacity < size) capacity *= 2;
        mxi_gpu_buffer_destroy(gpu, &ring->buffer);
        ring->used = 0;
        if (!mxi_gpu_buffer_create(gpu, &ring->buffer, MXI_GPU_BUFFER_DYNAMIC, NULL, capacity)) return NULL;
    }
    if (size > ring->buffer.size - ring->used) ring->used = 0;
    *offset = ring->used;
    ring->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return mxi_gpu_buffer_map(gpu, &ring->buffer, *offset, size,
                              *offset == 0 ? MX_SET_DATA_OPTIONS_DISCARD : MX_SET_DATA_OPTIONS_NO_OVERWRITE);
}
