// What is behind an MxVertexBuffer, an MxIndexBuffer or an MxUniformBuffer.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_BUFFER_H
#define MANX_SRC_GRAPHICS_RESOURCES_BUFFER_H

#include "graphics/gpu.h"
#include "graphics/resources/resource.h"

#define MXI_MAX_BUFFER_BYTES ((size_t)1 << 30)

typedef struct MxiBuffer {
    MxiResource resource;
    MxiGpuBuffer *storage;
    int count;     // of vertices or indices
    size_t stride; // bytes in one
    MxBufferUsage usage;
    MxVertexDeclaration declaration;
    // An index buffer keeps its indices, and the largest in each block of them, so that a draw can be checked cheaply.
    MxIndexElementSize index_size;
    void *indices;
    uint32_t *block_maxima, maximum;
} MxiBuffer;

typedef struct MxiUniformBuffer {
    MxiResource resource;
    MxiGpuBuffer *storage;
    size_t size, padded_size;
} MxiUniformBuffer;

extern const MxiResourceType MXI_VERTEX_BUFFER, MXI_INDEX_BUFFER, MXI_UNIFORM_BUFFER;

// Checks the arguments that a write to any kind of buffer has.
bool mxi_buffer_check_write(const void *data, size_t size, MxSetDataOptions options);

// Validates a declaration, against the device's profile too.
bool mxi_device_check_declaration(const MxDevice *device, const MxVertexDeclaration *declaration);

// The largest of some indices in an array, and in an index buffer.
uint32_t mxi_largest_index(const void *indices, MxIndexElementSize size, int first, int count);
uint32_t mxi_index_buffer_largest(const MxiBuffer *buffer, int first, int count);

static inline size_t mxi_index_bytes(MxIndexElementSize size) {
    return size == MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS ? sizeof(uint32_t) : sizeof(uint16_t);
}

#endif
