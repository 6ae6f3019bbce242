#include "graphics/device/ring_buffer.h"

enum {
    MIN_BYTES = 512 * 1024,
    ALIGNMENT = 16,
};

static bool reserve(MxiGpu *gpu, MxiRingBuffer *ring, size_t size, size_t *offset) {
    if (size > ring->size) {
        size_t capacity = MIN_BYTES;
        while (capacity < size) capacity *= 2;
        mxi_gpu_buffer_destroy(gpu, ring->buffer);
        ring->buffer = mxi_gpu_buffer_create(gpu, &(MxiGpuBufferDesc){ring->role, capacity, NULL, true});
        ring->size = ring->buffer ? capacity : 0;
        ring->used = 0;
        if (!ring->buffer) return false;
    }
    if (size > ring->size - ring->used) ring->used = 0;
    *offset = ring->used;
    ring->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return true;
}

static MxSetDataOptions options_at(size_t offset) {
    return offset == 0 ? MX_SET_DATA_OPTIONS_DISCARD : MX_SET_DATA_OPTIONS_NO_OVERWRITE;
}

bool mxi_ring_buffer_write(MxiGpu *gpu, MxiRingBuffer *ring, MxBytes bytes, size_t *offset) {
    return reserve(gpu, ring, bytes.size, offset) &&
           mxi_gpu_buffer_write(gpu, ring->buffer, *offset, bytes, options_at(*offset));
}

void *mxi_ring_buffer_map(MxiGpu *gpu, MxiRingBuffer *ring, size_t size, size_t *offset) {
    if (!reserve(gpu, ring, size, offset)) return NULL;
    return mxi_gpu_buffer_map(gpu, ring->buffer, *offset, size, options_at(*offset));
}
