// Vertex and index buffers, static and dynamic.
#ifndef MANX_GRAPHICS_BUFFER_H
#define MANX_GRAPHICS_BUFFER_H

#include <manx/graphics/device.h>
#include <manx/graphics/vertex.h>

MX_BEGIN_DECLS

typedef struct MxVertexBuffer {
    uint64_t id;
} MxVertexBuffer;

typedef struct MxIndexBuffer {
    uint64_t id;
} MxIndexBuffer;

typedef enum MxBufferUsage {
    MX_BUFFER_USAGE_NONE,
    MX_BUFFER_USAGE_WRITE_ONLY, // it cannot be read back
} MxBufferUsage;

// How a write to a dynamic buffer avoids waiting for draws that still use it.
typedef enum MxSetDataOptions {
    MX_SET_DATA_OPTIONS_NONE,
    MX_SET_DATA_OPTIONS_DISCARD,      // the rest of the buffer becomes undefined
    MX_SET_DATA_OPTIONS_NO_OVERWRITE, // a promise that no draw since the last discard used the part written
} MxSetDataOptions;

typedef enum MxIndexElementSize {
    MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS,    // uint16_t
    MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS, // uint32_t
} MxIndexElementSize;

typedef struct MxVertexBufferDesc {
    const MxVertexDeclaration *declaration;
    int vertex_count;
    const void *vertices; // copied; NULL for zeros
    MxBufferUsage usage;
    bool dynamic; // it will be rewritten often: XNA's DynamicVertexBuffer
} MxVertexBufferDesc;

typedef struct MxIndexBufferDesc {
    MxIndexElementSize element_size;
    int index_count;
    const void *indices; // copied; NULL for zeros
    MxBufferUsage usage;
    bool dynamic; // it will be rewritten often: XNA's DynamicIndexBuffer
} MxIndexBufferDesc;

// A buffer of up to 1 GiB, which lasts until it or its device is destroyed. A null handle on failure.
MX_API MxVertexBuffer mx_vertex_buffer_create(MxDevice *device, const MxVertexBufferDesc *desc);
MX_API MxIndexBuffer mx_index_buffer_create(MxDevice *device, const MxIndexBufferDesc *desc);

// Destroy a buffer. A null or stale handle is allowed.
MX_API void mx_vertex_buffer_destroy(MxVertexBuffer buffer);
MX_API void mx_index_buffer_destroy(MxIndexBuffer buffer);

// Whether the handle refers to a buffer that still exists.
MX_API bool mx_vertex_buffer_is_valid(MxVertexBuffer buffer);
MX_API bool mx_index_buffer_is_valid(MxIndexBuffer buffer);

// A buffer's properties; zeroed for an invalid handle.
MX_API int mx_vertex_buffer_vertex_count(MxVertexBuffer buffer);
MX_API MxVertexDeclaration mx_vertex_buffer_vertex_declaration(MxVertexBuffer buffer);
MX_API MxBufferUsage mx_vertex_buffer_usage(MxVertexBuffer buffer);
MX_API int mx_index_buffer_index_count(MxIndexBuffer buffer);
MX_API MxIndexElementSize mx_index_buffer_element_size(MxIndexBuffer buffer);
MX_API MxBufferUsage mx_index_buffer_usage(MxIndexBuffer buffer);

// Write `size` bytes, which must be whole vertices or indices that fit, starting at the given vertex or index.
MX_API bool mx_vertex_buffer_set_data(MxVertexBuffer buffer, int start_vertex, const void *data, size_t size,
                                      MxSetDataOptions options);
MX_API bool mx_index_buffer_set_data(MxIndexBuffer buffer, int start_index, const void *data, size_t size,
                                     MxSetDataOptions options);

// Read likewise. They fail on a WRITE_ONLY buffer.
MX_API bool mx_vertex_buffer_get_data(MxVertexBuffer buffer, int start_vertex, void *data, size_t size);
MX_API bool mx_index_buffer_get_data(MxIndexBuffer buffer, int start_index, void *data, size_t size);

#define MX_MAX_VERTEX_STREAMS 16

typedef struct MxVertexBufferBinding {
    MxVertexBuffer vertex_buffer;
    int vertex_offset;      // vertices to skip
    int instance_frequency; // 0: a vertex for each vertex; n: a vertex for each n instances
} MxVertexBufferBinding;

// The vertex buffer to draw from, or a null handle for none.
MX_API bool mx_device_set_vertex_buffer(MxDevice *device, MxVertexBuffer buffer);

// Several streams at once. Where two declare the same usage and index, the later one takes the next free index.
MX_API bool mx_device_set_vertex_buffers(MxDevice *device, const MxVertexBufferBinding *bindings, int count);

// Copies out the current streams and returns how many there are.
MX_API int mx_device_get_vertex_buffers(const MxDevice *device, MxVertexBufferBinding bindings[MX_MAX_VERTEX_STREAMS]);

// The index buffer to draw from, or a null handle for none.
MX_API MxIndexBuffer mx_device_indices(const MxDevice *device);
MX_API bool mx_device_set_indices(MxDevice *device, MxIndexBuffer buffer);

MX_END_DECLS

#endif
