#include "graphics/resources/buffer.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"

#include <string.h>

enum {
    INDEX_BLOCK = 128
};

static void release(void *resource) {
    MxiBuffer *buffer = resource;
    buffer->resource.device->streams_ready = false;
    mxi_gpu_buffer_destroy(buffer->resource.device->gpu, buffer->storage);
    mx_free(buffer->indices);
    mx_free(buffer->block_maxima);
}

const MxiResourceType MXI_VERTEX_BUFFER = {"vertex buffer", sizeof(MxiBuffer), release};
const MxiResourceType MXI_INDEX_BUFFER = {"index buffer", sizeof(MxiBuffer), release};

bool mxi_device_check_declaration(const MxDevice *device, const MxVertexDeclaration *declaration) {
    if (!mx_vertex_declaration_validate(declaration)) return false;
    if (declaration->vertex_stride > device->capabilities->max_vertex_stride)
        return mx_error_misuse("%s limits a vertex to %d bytes", device->capabilities->api_name,
                               device->capabilities->max_vertex_stride);
    bool has_halves = false;
    for (int i = 0; i < declaration->element_count; i++)
        has_halves |= declaration->elements[i].format >= MX_VERTEX_ELEMENT_FORMAT_HALF_VECTOR2;
    return mxi_device_check_reach(device, has_halves, "has no half-precision vertex elements") &&
           mxi_device_check_reach(device, declaration->vertex_stride > UINT8_MAX, "limits a vertex to 255 bytes");
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// Comparing in 16 bits lets the compiler take eight at a time.
static uint16_t largest_short(const uint16_t *indices, int first, int count) {
    uint16_t largest = 0;
    for (int i = first; i < first + count; i++) largest = indices[i] > largest ? indices[i] : largest;
    return largest;
}

uint32_t mxi_largest_index(const void *indices, MxIndexElementSize size, int first, int count) {
    if (size != MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS) return largest_short(indices, first, count);
    uint32_t largest = 0;
    for (int i = first; i < first + count; i++) largest = larger(largest, ((const uint32_t *)indices)[i]);
    return largest;
}

uint32_t mxi_index_buffer_largest(const MxiBuffer *buffer, int first, int count) {
    uint32_t largest = 0;
    while (count > 0) {
        int run = mx_clamp_int(INDEX_BLOCK - first % INDEX_BLOCK, 0, count);
        largest =
            larger(largest, run == INDEX_BLOCK ? buffer->block_maxima[first / INDEX_BLOCK]
                                               : mxi_largest_index(buffer->indices, buffer->index_size, first, run));
        first += run;
        count -= run;
    }
    return largest;
}

static void keep_indices(MxiBuffer *buffer, int first, const void *indices, size_t size) {
    memcpy((char *)buffer->indices + (size_t)first * buffer->stride, indices, size);
    int end = first + (int)(size / buffer->stride);
    for (int start = first - first % INDEX_BLOCK; start < end; start += INDEX_BLOCK) {
        uint32_t largest = mxi_largest_index(buffer->indices, buffer->index_size, start,
                                             mx_clamp_int(buffer->count - start, 0, INDEX_BLOCK));
        buffer->block_maxima[start / INDEX_BLOCK] = largest;
        buffer->maximum = larger(buffer->maximum, largest); // only an upper bound, once indices are overwritten
    }
}

static bool create_storage(MxiBuffer *buffer, int count, size_t stride, const void *data, bool dynamic) {
    if (count < 1 || (size_t)count > MXI_MAX_BUFFER_BYTES / stride)
        return mx_error_misuse("a buffer holds from one element up to 1 GiB, not %d of %zu bytes", count, stride);
    buffer->count = count;
    buffer->stride = stride;
    void *zeros = data ? NULL : mx_alloc((size_t)count, stride);
    MxiGpuBufferDesc desc = {.role = buffer->resource.type == &MXI_INDEX_BUFFER ? MXI_GPU_INDICES : MXI_GPU_VERTICES,
                             .size = (size_t)count * stride,
                             .data = data ? data : zeros,
                             .is_dynamic = dynamic};
    if (desc.data) buffer->storage = mxi_gpu_buffer_create(buffer->resource.device->gpu, &desc);
    mx_free(zeros);
    return buffer->storage != NULL;
}

static bool fill_vertex_buffer(MxiBuffer *buffer, const MxVertexBufferDesc *desc) {
    if (!desc) return mx_error_misuse("a vertex buffer needs a description");
    if (!mxi_device_check_declaration(buffer->resource.device, desc->declaration)) return false;
    buffer->declaration = *desc->declaration;
    buffer->usage = desc->usage;
    return create_storage(buffer, desc->vertex_count, (size_t)desc->declaration->vertex_stride, desc->vertices,
                          desc->dynamic);
}

static bool fill_index_buffer(MxiBuffer *buffer, const MxIndexBufferDesc *desc) {
    if (!desc || (unsigned)desc->element_size > MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS)
        return mx_error_misuse("an index buffer needs a description with an element size that is in range");
    buffer->index_size = desc->element_size;
    buffer->usage = desc->usage;
    if (!mxi_device_check_reach(buffer->resource.device, desc->element_size == MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
                                "has no 32-bit indices") ||
        !create_storage(buffer, desc->index_count, mxi_index_bytes(desc->element_size), desc->indices, desc->dynamic))
        return false;
    buffer->indices = mx_alloc((size_t)buffer->count, buffer->stride);
    buffer->block_maxima = mx_alloc((size_t)buffer->count / INDEX_BLOCK + 1, sizeof *buffer->block_maxima);
    if (!buffer->indices || !buffer->block_maxima) return false;
    if (desc->indices) keep_indices(buffer, 0, desc->indices, (size_t)buffer->count * buffer->stride);
    return true;
}

MxVertexBuffer mx_vertex_buffer_create(MxDevice *device, const MxVertexBufferDesc *desc) {
    MxiBuffer *buffer = mxi_resource_create(&MXI_VERTEX_BUFFER, device);
    if (buffer && fill_vertex_buffer(buffer, desc)) return (MxVertexBuffer){buffer->resource.id};
    mxi_resource_destroy(buffer);
    return (MxVertexBuffer){0};
}

MxIndexBuffer mx_index_buffer_create(MxDevice *device, const MxIndexBufferDesc *desc) {
    MxiBuffer *buffer = mxi_resource_create(&MXI_INDEX_BUFFER, device);
    if (buffer && fill_index_buffer(buffer, desc)) return (MxIndexBuffer){buffer->resource.id};
    mxi_resource_destroy(buffer);
    return (MxIndexBuffer){0};
}

void mx_vertex_buffer_destroy(MxVertexBuffer buffer) {
    mxi_resource_destroy(mxi_resource_find(&MXI_VERTEX_BUFFER, buffer.id));
}

void mx_index_buffer_destroy(MxIndexBuffer buffer) {
    mxi_resource_destroy(mxi_resource_find(&MXI_INDEX_BUFFER, buffer.id));
}

bool mx_vertex_buffer_is_valid(MxVertexBuffer buffer) {
    return mxi_resource_find(&MXI_VERTEX_BUFFER, buffer.id) != NULL;
}

bool mx_index_buffer_is_valid(MxIndexBuffer buffer) {
    return mxi_resource_find(&MXI_INDEX_BUFFER, buffer.id) != NULL;
}

static const MxiBuffer *properties(const MxiResourceType *type, uint64_t id) {
    static const MxiBuffer NONE;
    const MxiBuffer *found = mxi_resource_find(type, id);
    return found ? found : &NONE;
}

int mx_vertex_buffer_vertex_count(MxVertexBuffer buffer) {
    return properties(&MXI_VERTEX_BUFFER, buffer.id)->count;
}

MxVertexDeclaration mx_vertex_buffer_vertex_declaration(MxVertexBuffer buffer) {
    return properties(&MXI_VERTEX_BUFFER, buffer.id)->declaration;
}

MxBufferUsage mx_vertex_buffer_usage(MxVertexBuffer buffer) {
    return properties(&MXI_VERTEX_BUFFER, buffer.id)->usage;
}

int mx_index_buffer_index_count(MxIndexBuffer buffer) {
    return properties(&MXI_INDEX_BUFFER, buffer.id)->count;
}

MxIndexElementSize mx_index_buffer_element_size(MxIndexBuffer buffer) {
    return properties(&MXI_INDEX_BUFFER, buffer.id)->index_size;
}

MxBufferUsage mx_index_buffer_usage(MxIndexBuffer buffer) {
    return properties(&MXI_INDEX_BUFFER, buffer.id)->usage;
}

static bool check_data(const void *data, size_t size) {
    return data || size == 0 || mx_error_misuse("the data for a buffer cannot be NULL");
}

static bool check_transfer(const MxiBuffer *buffer, int first, const void *data, size_t size) {
    if (first < 0 || first > buffer->count || size % buffer->stride != 0 ||
        size / buffer->stride > (size_t)(buffer->count - first))
        return mx_error_misuse(
            "the data must be whole elements that fit the %s: %zu bytes at element %d do not suit %d of %zu bytes",
            buffer->resource.type->name, size, first, buffer->count, buffer->stride);
    return check_data(data, size);
}

bool mxi_buffer_check_write(const void *data, size_t size, MxSetDataOptions options) {
    if ((unsigned)options > MX_SET_DATA_OPTIONS_NO_OVERWRITE) return mx_error_misuse("give one MxSetDataOptions value");
    return check_data(data, size);
}

static bool set_data(MxiBuffer *buffer, int first, const void *data, size_t size, MxSetDataOptions options) {
    if (!buffer || !check_transfer(buffer, first, data, size) || !mxi_buffer_check_write(data, size, options))
        return false;
    if (size == 0) return true;
    size_t offset = (size_t)first * buffer->stride;
    if (buffer->indices) keep_indices(buffer, first, data, size);
    return mxi_gpu_buffer_write(buffer->resource.device->gpu, buffer->storage, offset, mx_bytes(data, size), options);
}

static bool get_data(const MxiBuffer *buffer, int first, void *data, size_t size) {
    if (!buffer || !check_transfer(buffer, first, data, size)) return false;
    if (buffer->usage == MX_BUFFER_USAGE_WRITE_ONLY) return mx_error_misuse("a WRITE_ONLY buffer cannot be read");
    size_t offset = (size_t)first * buffer->stride;
    if (size == 0) return true;
    if (!buffer->indices) return mxi_gpu_buffer_read(buffer->resource.device->gpu, buffer->storage, offset, data, size);
    memcpy(data, (const char *)buffer->indices + offset, size);
    return true;
}

bool mx_vertex_buffer_set_data(MxVertexBuffer buffer, int start_vertex, const void *data, size_t size,
                               MxSetDataOptions options) {
    return set_data(mxi_resource_use(&MXI_VERTEX_BUFFER, buffer.id, NULL), start_vertex, data, size, options);
}

bool mx_index_buffer_set_data(MxIndexBuffer buffer, int start_index, const void *data, size_t size,
                              MxSetDataOptions options) {
    return set_data(mxi_resource_use(&MXI_INDEX_BUFFER, buffer.id, NULL), start_index, data, size, options);
}

bool mx_vertex_buffer_get_data(MxVertexBuffer buffer, int start_vertex, void *data, size_t size) {
    return get_data(mxi_resource_use(&MXI_VERTEX_BUFFER, buffer.id, NULL), start_vertex, data, size);
}

bool mx_index_buffer_get_data(MxIndexBuffer buffer, int start_index, void *data, size_t size) {
    return get_data(mxi_resource_use(&MXI_INDEX_BUFFER, buffer.id, NULL), start_index, data, size);
}

static bool check_stream(const MxDevice *device, MxVertexBufferBinding binding) {
    const MxiBuffer *buffer = mxi_resource_use(&MXI_VERTEX_BUFFER, binding.vertex_buffer.id, device);
    if (!buffer) return false;
    if (binding.vertex_offset < 0 || binding.vertex_offset >= buffer->count || binding.instance_frequency < 0)
        return mx_error_misuse(
            "a stream's vertex offset must be inside its buffer, and its instance frequency not negative");
    return mxi_device_check_reach(device, binding.instance_frequency > 0, "has no instancing");
}

bool mx_device_set_vertex_buffers(MxDevice *device, const MxVertexBufferBinding *bindings, int count) {
    if (!MXI_CAN_USE(device)) return false;
    bool accepted = count >= 0 && count <= MX_MAX_VERTEX_STREAMS && (bindings || count == 0);
    if (!accepted)
        mx_error_misuse("an array of 0 to %d vertex buffers can be set at once, not %d", MX_MAX_VERTEX_STREAMS, count);
    for (int i = 0; accepted && i < count; i++) accepted = check_stream(device, bindings[i]);
    if (!accepted) count = 0; // so that the next draw is dropped, and not made from the last buffers
    if (count != device->stream_count) device->streams_ready = false;
    device->stream_count = count;
    for (int i = 0; i < count; i++) {
        if (memcmp(&device->streams[i], &bindings[i], sizeof *bindings) != 0) device->streams_ready = false;
        device->streams[i] = bindings[i];
    }
    return accepted;
}

bool mx_device_set_vertex_buffer(MxDevice *device, MxVertexBuffer buffer) {
    if (!MXI_CAN_USE(device)) return false;
    return mx_device_set_vertex_buffers(device, &(MxVertexBufferBinding){.vertex_buffer = buffer}, buffer.id != 0);
}

int mx_device_get_vertex_buffers(const MxDevice *device, MxVertexBufferBinding bindings[MX_MAX_VERTEX_STREAMS]) {
    if (!MX_NOT_NULL(device)) return 0;
    for (int i = 0; i < device->stream_count; i++) bindings[i] = device->streams[i];
    return device->stream_count;
}

MxIndexBuffer mx_device_indices(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxIndexBuffer){0};
    return device->indices;
}

bool mx_device_set_indices(MxDevice *device, MxIndexBuffer buffer) {
    if (!MXI_CAN_USE(device)) return false;
    bool accepted = buffer.id == 0 || mxi_resource_use(&MXI_INDEX_BUFFER, buffer.id, device);
    device->indices = accepted ? buffer : (MxIndexBuffer){0};
    return accepted;
}
