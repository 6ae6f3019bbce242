// Draws that a driver cannot take as they are, which are made through a new list of 32-bit indices.
#include <manx/core/error.h>

#include "graphics/device/device.h"
#include "graphics/resources/buffer.h"

enum {
    EDGE_INDICES = 6 // of a triangle
};

static uint32_t index_at(const MxiGpuDraw *draw, const void *indices, int place) {
    if (!indices) return (uint32_t)(draw->first + place);
    bool is_wide = draw->index_size == MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS;
    return is_wide ? ((const uint32_t *)indices)[place] : ((const uint16_t *)indices)[place];
}

bool mxi_device_submit_rewritten(MxDevice *device, const MxiGpuDraw *draw, const void *indices) {
    bool is_list = draw->type == MX_PRIMITIVE_TYPE_TRIANGLE_LIST;
    bool is_outlined = device->outlines_triangles && (is_list || draw->type == MX_PRIMITIVE_TYPE_TRIANGLE_STRIP);
    int64_t count = is_outlined ? (int64_t)(is_list ? draw->count / 3 : draw->count - 2) * EDGE_INDICES : draw->count;
    if (count > (int64_t)(MXI_MAX_BUFFER_BYTES / sizeof(uint32_t)))
        return mx_error_misuse("the draw is too large for %s, which needs up to 1 GiB of new indices for it",
                               device->capabilities->api_name);
    size_t size = (size_t)count * sizeof(uint32_t), offset = 0;
    uint32_t *rewritten = mxi_ring_buffer_map(device->gpu, &device->user_indices, size, &offset);
    if (!rewritten) return false;
    for (int i = 0; i < count; i++) {
        int corner = (i % EDGE_INDICES + 1) / 2 % 3; // 0 1, 1 2, 2 0
        rewritten[i] = index_at(draw, indices, is_outlined ? i / EDGE_INDICES * (is_list ? 3 : 1) + corner : i);
    }
    mxi_gpu_buffer_unmap(device->gpu, device->user_indices.buffer, size);
    mxi_device_submit(device, &(MxiGpuDraw){.type = is_outlined ? MX_PRIMITIVE_TYPE_LINE_LIST : draw->type,
                                            .indices = device->user_indices.buffer,
                                            .index_size = MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
                                            .first = (int)(offset / sizeof *rewritten),
                                            .count = (int)count,
                                            .base_vertex = draw->base_vertex,
                                            .instance_count = draw->instance_count});
    return true;
}
