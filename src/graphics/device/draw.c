// Checks each draw against the applied program, the buffers and the profile, and binds what has changed.
#include <manx/core/error.h>

#include "graphics/device/device.h"
#include "graphics/resources/buffer.h"

enum {
    REACH_MAX_PRIMITIVES = 65535
};

typedef struct Stream {
    const MxiGpuBuffer *buffer;
    const MxVertexDeclaration *declaration;
    size_t offset;
    int vertex_count, instance_frequency;
} Stream;

// An element whose usage and index an earlier stream has taken moves to the next free index.
static const MxVertexElement *find_element(const Stream *streams, int count, MxiGpuInput input, const Stream **holder) {
    uint64_t taken = 0;
    for (const Stream *stream = streams; stream < streams + count; stream++) {
        for (int i = 0; i < stream->declaration->element_count; i++) {
            const MxVertexElement *element = &stream->declaration->elements[i];
            if (element->usage != input.usage) continue;
            int index = element->usage_index;
            while (index < 63 && taken >> index & 1) index++;
            taken |= (uint64_t)1 << index;
            *holder = stream;
            if (index == input.usage_index) return element;
        }
    }
    return NULL;
}

static bool bind_streams(MxDevice *device, const Stream *streams, int count) {
    const MxiProgram *program = device->program;
    if (program->expands_sprites)
        return mx_error_misuse(
            "the applied shader draws only sprites; apply an effect with a vertex shader after a sprite batch ends");
    MxiGpuAttribute attributes[MX_MAX_VERTEX_ELEMENTS];
    device->vertex_limit = device->instance_limit = INT32_MAX;
    for (int i = 0; i < program->input_count; i++) {
        MxiGpuInput input = program->inputs[i];
        const Stream *stream = NULL;
        const MxVertexElement *element = find_element(streams, count, input, &stream);
        if (!element)
            return mx_error_misuse("the vertex declaration lacks %s%d, which the effect needs",
                                   mx_vertex_element_usage_name(input.usage), input.usage_index);
        attributes[i] = (MxiGpuAttribute){stream->buffer, stream->offset + (size_t)element->offset, element->format,
                                          stream->declaration->vertex_stride, stream->instance_frequency};
        int64_t *limit = stream->instance_frequency ? &device->instance_limit : &device->vertex_limit;
        int64_t available =
            (int64_t)stream->vertex_count * (stream->instance_frequency ? stream->instance_frequency : 1);
        if (available < *limit) *limit = available;
    }
    mxi_gpu_set_attributes(device->gpu, attributes);
    return true;
}

static bool prepare_buffers(MxDevice *device) {
    if (device->program_ready && device->streams_ready) return true;
    if (!mxi_device_prepare_program(device)) return false;
    if (device->streams_ready) return true;
    if (device->stream_count == 0) return mx_error_misuse("a draw needs a vertex buffer to be set first");
    Stream streams[MX_MAX_VERTEX_STREAMS];
    for (int i = 0; i < device->stream_count; i++) {
        MxVertexBufferBinding binding = device->streams[i];
        const MxiBuffer *buffer = mxi_resource_use(&MXI_VERTEX_BUFFER, binding.vertex_buffer.id, device);
        if (!buffer) return false;
        streams[i] = (Stream){buffer->storage, &buffer->declaration, (size_t)binding.vertex_offset * buffer->stride,
                              buffer->count - binding.vertex_offset, binding.instance_frequency};
    }
    device->streams_ready = bind_streams(device, streams, device->stream_count);
    return device->streams_ready;
}

// Works out how many vertices or indices the draw takes.
static bool measure(const MxDevice *device, MxiGpuDraw *draw, int primitive_count) {
    static const struct { int each, extra; } TYPES[] = {{3, 0}, {1, 2}, {2, 0}, {1, 1}, {1, 0}};
    if ((unsigned)draw->type > MX_PRIMITIVE_TYPE_POINT_LIST)
        return mx_error_misuse("%d is not a primitive type", (int)draw->type);
    if (primitive_count < 0 || primitive_count > INT32_MAX / 3 || draw->first < 0 || draw->base_vertex < 0 ||
        draw->instance_count < 0)
        return mx_error_misuse("a draw's counts and offsets cannot be negative, nor its vertices more than 2^31");
    bool is_empty = primitive_count == 0 || draw->instance_count == 0;
    draw->count = is_empty ? 0 : primitive_count * TYPES[draw->type].each + TYPES[draw->type].extra;
    return primitive_count <= REACH_MAX_PRIMITIVES ||
           mxi_device_check_reach(device, true, "draws at most 65535 primitives in one call");
}

static bool past_the_end(const char *what, int64_t needed, int64_t available) {
    return mx_error_misuse("a draw cannot read past the end of a buffer: it needs %lld %s, and there are %lld",
                           (long long)needed, what, (long long)available);
}

// `indices` are those of the draw, from its first, or NULL; none of them is above `largest`.
static inline bool submit(MxDevice *device, const MxiGpuDraw *draw, const void *indices, uint32_t largest) {
    bool restarts = largest == UINT16_MAX && draw->index_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS &&
                    !device->capabilities->has_index_65535;
    if (restarts || device->outlines_triangles) return mxi_device_submit_rewritten(device, draw, indices);
    mxi_device_submit(device, draw);
    return true;
}

bool mx_device_draw_primitives(MxDevice *device, MxPrimitiveType type, int start_vertex, int primitive_count) {
    if (!MXI_CAN_USE(device)) return false;
    MxiGpuDraw draw = {.type = type, .first = start_vertex, .instance_count = 1};
    if (!measure(device, &draw, primitive_count)) return false;
    if (draw.count == 0) return true;
    if (!prepare_buffers(device)) return false;
    int64_t end = (int64_t)start_vertex + draw.count;
    if (end > device->vertex_limit) return past_the_end("vertices", end, device->vertex_limit);
    return submit(device, &draw, NULL, 0);
}

static bool draw_indexed(MxDevice *device, MxiGpuDraw *draw, int primitive_count) {
    if (!measure(device, draw, primitive_count)) return false;
    if (draw->count == 0) return true;
    if (device->indices.id == 0) return mx_error_misuse("an indexed draw needs an index buffer to be set first");
    const MxiBuffer *indices = mxi_resource_use(&MXI_INDEX_BUFFER, device->indices.id, device);
    if (!indices || !prepare_buffers(device)) return false;
    int64_t end = (int64_t)draw->first + draw->count;
    if (end > indices->count) return past_the_end("indices", end, indices->count);
    if ((int64_t)draw->base_vertex + indices->maximum >= device->vertex_limit) {
        int64_t last = (int64_t)draw->base_vertex + mxi_index_buffer_largest(indices, draw->first, draw->count);
        if (last >= device->vertex_limit) return past_the_end("vertices", last + 1, device->vertex_limit);
    }
    if (draw->instance_count > device->instance_limit)
        return past_the_end("instances", draw->instance_count, device->instance_limit);
    draw->indices = indices->storage;
    draw->index_size = indices->index_size;
    return submit(device, draw, (const char *)indices->indices + (size_t)draw->first * indices->stride,
                  indices->maximum);
}

bool mx_device_draw_indexed_primitives(MxDevice *device, MxPrimitiveType type, int base_vertex, int start_index,
                                       int primitive_count) {
    if (!MXI_CAN_USE(device)) return false;
    MxiGpuDraw draw = {.type = type, .first = start_index, .base_vertex = base_vertex, .instance_count = 1};
    return draw_indexed(device, &draw, primitive_count);
}

bool mx_device_draw_instanced_primitives(MxDevice *device, MxPrimitiveType type, int base_vertex, int start_index,
                                         int primitive_count, int instance_count) {
    if (!MXI_CAN_USE(device)) return false;
    MxiGpuDraw draw = {
        .type = type, .first = start_index, .base_vertex = base_vertex, .instance_count = instance_count};
    return mxi_device_check_reach(device, true, "has no instancing") && draw_indexed(device, &draw, primitive_count);
}

static bool append(MxDevice *device, MxiRingBuffer *ring, const void *data, int count, size_t stride, size_t *offset) {
    if (!data || (size_t)count > MXI_MAX_BUFFER_BYTES / stride)
        return mx_error_misuse("user primitives need arrays that are not NULL, of at most 1 GiB");
    return mxi_ring_buffer_write(device->gpu, ring, mx_bytes(data, (size_t)count * stride), offset);
}

static bool prepare_user_vertices(MxDevice *device, const void *vertices, int count,
                                  const MxVertexDeclaration *declaration) {
    size_t offset = 0;
    device->streams_ready = false;
    return mxi_device_check_declaration(device, declaration) && mxi_device_prepare_program(device) &&
           append(device, &device->user_vertices, vertices, count, (size_t)declaration->vertex_stride, &offset) &&
           bind_streams(device, &(Stream){device->user_vertices.buffer, declaration, offset, count, 0}, 1);
}

bool mx_device_draw_user_primitives(MxDevice *device, MxPrimitiveType type, const void *vertices, int primitive_count,
                                    const MxVertexDeclaration *declaration) {
    if (!MXI_CAN_USE(device)) return false;
    MxiGpuDraw draw = {.type = type, .instance_count = 1};
    if (!measure(device, &draw, primitive_count)) return false;
    if (draw.count == 0) return true;
    if (!prepare_user_vertices(device, vertices, draw.count, declaration)) return false;
    return submit(device, &draw, NULL, 0);
}

static bool draw_user_indexed(MxDevice *device, MxiGpuDraw draw, const void *vertices, int vertex_count,
                              const void *indices, int primitive_count, const MxVertexDeclaration *declaration) {
    draw.instance_count = 1;
    if (!measure(device, &draw, primitive_count)) return false;
    if (draw.count == 0) return true;
    size_t stride = mxi_index_bytes(draw.index_size), offset = 0;
    if (!append(device, &device->user_indices, indices, draw.count, stride, &offset)) return false;
    int64_t needed = (int64_t)mxi_largest_index(indices, draw.index_size, 0, draw.count) + 1;
    if (needed > vertex_count) return past_the_end("vertices", needed, vertex_count);
    if (!prepare_user_vertices(device, vertices, (int)needed, declaration)) return false;
    draw.indices = device->user_indices.buffer;
    draw.first = (int)(offset / stride);
    return submit(device, &draw, indices, (uint32_t)(needed - 1));
}

bool mx_device_draw_user_indexed_primitives(MxDevice *device, MxPrimitiveType type, const void *vertices,
                                            int vertex_count, const uint16_t *indices, int primitive_count,
                                            const MxVertexDeclaration *declaration) {
    if (!MXI_CAN_USE(device)) return false;
    MxiGpuDraw draw = {.type = type, .index_size = MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS};
    return draw_user_indexed(device, draw, vertices, vertex_count, indices, primitive_count, declaration);
}

bool mx_device_draw_user_indexed_primitives_32(MxDevice *device, MxPrimitiveType type, const void *vertices,
                                               int vertex_count, const uint32_t *indices, int primitive_count,
                                               const MxVertexDeclaration *declaration) {
    if (!MXI_CAN_USE(device)) return false;
    MxiGpuDraw draw = {.type = type, .index_size = MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS};
    return mxi_device_check_reach(device, true, "has no 32-bit indices") &&
           draw_user_indexed(device, draw, vertices, vertex_count, indices, primitive_count, declaration);
}
