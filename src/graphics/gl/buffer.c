#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

void mxi_gl_bind_indices(MxiGpu *gpu, const MxiGpuBuffer *buffer) {
    gpu->indices = buffer;
    gpu->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->object);
}

// Binds a buffer for editing, and returns where. WebGL lets indices be bound nowhere but where draws read them.
static GLenum edit(MxiGpu *gpu, const MxiGpuBuffer *buffer) {
    mxi_gl_enter(gpu);
    if (buffer->role == MXI_GPU_INDICES) {
        if (gpu->indices != buffer) mxi_gl_bind_indices(gpu, buffer);
        return GL_ELEMENT_ARRAY_BUFFER;
    }
    GLenum target = buffer->role == MXI_GPU_UNIFORMS ? GL_UNIFORM_BUFFER : GL_ARRAY_BUFFER;
    gpu->BindBuffer(target, buffer->object);
    return target;
}

MxiGpuBuffer *mxi_gpu_buffer_create(MxiGpu *gpu, const MxiGpuBufferDesc *desc) {
    bool is_records = desc->role == MXI_GPU_RECORDS;
    MxiGpuBuffer *buffer = mx_alloc(1, sizeof *buffer + (is_records ? MXI_GL_MAX_STORES * sizeof(MxiGlStore) : 0));
    if (!buffer) return NULL;
    *buffer = (MxiGpuBuffer){
        .role = desc->role, .size = desc->size, .usage = desc->is_dynamic ? GL_STREAM_DRAW : GL_STATIC_DRAW};
    mxi_gl_make_current(gpu);
    bool is_persistent = is_records && gpu->BufferStorage && mxi_gl_persistent_create(gpu, buffer);
    mxi_gl_begin_checked(gpu);
    if (!is_persistent && (!is_records || !gpu->is_es)) {
        gpu->GenBuffers(1, &buffer->object);
        gpu->BufferData(edit(gpu, buffer), (GLsizeiptr)desc->size, desc->data, buffer->usage);
    }
    if ((!is_records || mxi_gl_records_create(gpu, buffer)) && mxi_gl_end_checked(gpu, "a buffer")) return buffer;
    mxi_gpu_buffer_destroy(gpu, buffer);
    return NULL;
}

void mxi_gpu_buffer_destroy(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    if (!buffer) return;
    mxi_gl_enter(gpu);
    if (gpu->indices == buffer) gpu->indices = NULL;
    if (gpu->records == buffer) gpu->records = NULL;
    for (int i = 0; i < MXI_GL_MAX_ATTRIBUTES; i++)
        if (gpu->attributes[i].buffer == buffer) gpu->attributes[i].buffer = NULL;
    mxi_gl_persistent_destroy(gpu, buffer);
    gpu->DeleteTextures(1, &buffer->texture);
    gpu->DeleteBuffers(1, &buffer->object);
    mx_free(buffer->staging);
    mx_free(buffer);
}

static void *map(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, size_t size, GLbitfield access) {
    void *memory = gpu->MapBufferRange(edit(gpu, buffer), (GLintptr)offset, (GLsizeiptr)size, access);
    if (!memory) mx_error_set("the %s driver cannot map %zu bytes of a buffer", gpu->capabilities.api_name, size);
    return memory;
}

static GLbitfield write_access(MxSetDataOptions options) {
    return GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT |
           (options == MX_SET_DATA_OPTIONS_DISCARD ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_UNSYNCHRONIZED_BIT);
}

static void end_writing(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t size_written) {
    GLenum target = edit(gpu, buffer);
    gpu->FlushMappedBufferRange(target, 0, (GLsizeiptr)size_written);
    gpu->UnmapBuffer(target);
}

bool mxi_gpu_buffer_write(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, MxBytes bytes,
                          MxSetDataOptions options) {
    if (gpu->is_es || options == MX_SET_DATA_OPTIONS_NONE) {
        GLenum target = edit(gpu, buffer);
        // A browser would have to zero the new storage, and avoids waiting by its own means.
        if (options == MX_SET_DATA_OPTIONS_DISCARD && !MXI_GL_IS_WEB)
            gpu->BufferData(target, (GLsizeiptr)buffer->size, NULL, buffer->usage);
        gpu->BufferSubData(target, (GLintptr)offset, (GLsizeiptr)bytes.size, bytes.data);
        return true;
    }
    void *memory = map(gpu, buffer, offset, bytes.size, write_access(options));
    if (!memory) return false;
    memcpy(memory, bytes.data, bytes.size);
    end_writing(gpu, buffer, bytes.size);
    return true;
}

bool mxi_gpu_buffer_read(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, void *data, size_t size) {
    if (gpu->GetBufferSubData) {
        gpu->GetBufferSubData(edit(gpu, buffer), (GLintptr)offset, (GLsizeiptr)size, data);
        return true;
    }
    const void *memory = map(gpu, buffer, offset, size, GL_MAP_READ_BIT);
    if (!memory) return false;
    memcpy(data, memory, size);
    gpu->UnmapBuffer(edit(gpu, buffer));
    return true;
}

void *mxi_gpu_buffer_map(MxiGpu *gpu, MxiGpuBuffer *buffer, size_t offset, size_t size, MxSetDataOptions options) {
    if (buffer->persistent) {
        if (options == MX_SET_DATA_OPTIONS_DISCARD && buffer->is_written) mxi_gl_persistent_discard(gpu, buffer);
        buffer->is_written = true;
        return buffer->persistent + offset;
    }
    if (!gpu->is_es) return map(gpu, buffer, offset, size, write_access(options));
    if (!buffer->staging) buffer->staging = mx_alloc(buffer->size, 1);
    buffer->mapped_offset = offset;
    buffer->mapped_options = options;
    return buffer->staging ? buffer->staging + offset : NULL;
}

void mxi_gpu_buffer_unmap(MxiGpu *gpu, MxiGpuBuffer *buffer, size_t size_written) {
    if (buffer->persistent) return;
    size_t offset = buffer->mapped_offset;
    if (!gpu->is_es)
        end_writing(gpu, buffer, size_written);
    else if (size_written > 0 && buffer->role == MXI_GPU_RECORDS)
        mxi_gl_records_upload(gpu, buffer, offset, size_written);
    else if (size_written > 0)
        mxi_gpu_buffer_write(gpu, buffer, offset, mx_bytes(buffer->staging + offset, size_written),
                             buffer->mapped_options);
}

void mxi_gpu_set_uniform_buffer(MxiGpu *gpu, int slot, const MxiGpuBuffer *buffer) {
    mxi_gl_enter(gpu);
    gpu->BindBufferBase(GL_UNIFORM_BUFFER, (GLuint)slot, buffer->object);
}
