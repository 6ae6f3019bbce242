#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/resources/buffer.h"

#include <string.h>

enum {
    BLOCK_ALIGNMENT = 16 // drivers round a block's size up to this
};

static void release(void *resource) {
    MxiUniformBuffer *buffer = resource;
    buffer->resource.device->program_ready = false;
    mxi_gpu_buffer_destroy(buffer->resource.device->gpu, buffer->storage);
}

const MxiResourceType MXI_UNIFORM_BUFFER = {"uniform buffer", sizeof(MxiUniformBuffer), release};

static bool fill(MxiUniformBuffer *buffer, const MxUniformBufferDesc *desc) {
    if (!desc || desc->size < 1 || desc->size > MX_MAX_UNIFORM_BUFFER_SIZE)
        return mx_error_misuse("a uniform buffer needs a description with a size of 1 to %d bytes",
                               MX_MAX_UNIFORM_BUFFER_SIZE);
    buffer->size = desc->size;
    buffer->padded_size = (desc->size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    void *padded = mx_alloc(buffer->padded_size, 1);
    if (!padded) return false;
    if (desc->data) memcpy(padded, desc->data, desc->size);
    buffer->storage = mxi_gpu_buffer_create(buffer->resource.device->gpu,
                                            &(MxiGpuBufferDesc){MXI_GPU_UNIFORMS, buffer->padded_size, padded, true});
    mx_free(padded);
    return buffer->storage != NULL;
}

MxUniformBuffer mx_uniform_buffer_create(MxDevice *device, const MxUniformBufferDesc *desc) {
    MxiUniformBuffer *buffer = mxi_resource_create(&MXI_UNIFORM_BUFFER, device);
    if (buffer && fill(buffer, desc)) return (MxUniformBuffer){buffer->resource.id};
    mxi_resource_destroy(buffer);
    return (MxUniformBuffer){0};
}

void mx_uniform_buffer_destroy(MxUniformBuffer buffer) {
    mxi_resource_destroy(mxi_resource_find(&MXI_UNIFORM_BUFFER, buffer.id));
}

bool mx_uniform_buffer_is_valid(MxUniformBuffer buffer) {
    return mxi_resource_find(&MXI_UNIFORM_BUFFER, buffer.id) != NULL;
}

size_t mx_uniform_buffer_size(MxUniformBuffer buffer) {
    const MxiUniformBuffer *found = mxi_resource_find(&MXI_UNIFORM_BUFFER, buffer.id);
    return found ? found->size : 0;
}

bool mx_uniform_buffer_set_data(MxUniformBuffer buffer, size_t offset, const void *data, size_t size,
                                MxSetDataOptions options) {
    const MxiUniformBuffer *found = mxi_resource_use(&MXI_UNIFORM_BUFFER, buffer.id, NULL);
    if (!found) return false;
    if (offset > found->size || size > found->size - offset)
        return mx_error_misuse("the data must fit the uniform buffer: %zu bytes at %zu do not fit %zu", size, offset,
                               found->size);
    if (!mxi_buffer_check_write(data, size, options)) return false;
    return size == 0 ||
           mxi_gpu_buffer_write(found->resource.device->gpu, found->storage, offset, mx_bytes(data, size), options);
}
