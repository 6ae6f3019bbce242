// Buffers, and drawing from them.
#include "graphics/gl/context.h"

#include <manx/core/error.h>

#include <string.h>

// Buffers are edited through this target, which no draw reads.
#define EDIT_TARGET GL_COPY_WRITE_BUFFER

static void edit(MxiGpu *gpu, const MxiGpuBuffer *buffer) {
    mxi_gl_enter(gpu);
    gpu->BindBuffer(EDIT_TARGET, buffer->object);
}

// OpenGL takes offsets into buffers as pointers.
static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

bool mxi_gpu_buffer_create(MxiGpu *gpu, MxiGpuBuffer *buffer, MxiGpuBufferKind kind, const void *data, size_t size) {
    *buffer = (MxiGpuBuffer){0};
    if (kind == MXI_GPU_BUFFER_RECORDS && size / sizeof(GLuint[4]) > (size_t)gpu->max_record_texels)
        return mx_error_set("the OpenGL driver cannot give a shader %zu bytes of sprites; end the batch sooner", size);
    buffer->size = size;
    mxi_gl_begin_checked(gpu);
    gpu->GenBuffers(1, &buffer->object);
    edit(gpu, buffer);
    gpu->BufferData(EDIT_TARGET, (GLsizeiptr)size, data,
                    kind == MXI_GPU_BUFFER_STATIC ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    if (kind == MXI_GPU_BUFFER_RECORDS) {
        gpu->GenTextures(1, &buffer->view_object);
        mxi_gpu_set_records(gpu, buffer);
        gpu->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer->object);
    }
    if (mxi_gl_end_checked(gpu, "a buffer")) return true;
    mxi_gpu_buffer_destroy(gpu, buffer);
    return false;
}

void mxi_gpu_buffer_destroy(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    mxi_gl_enter(gpu);
    if (gpu->indices == buffer->object) gpu->indices = 0;
    if (gpu->records == buffer->view_object) gpu->records = 0;
    for (int i = 0; i < MXI_GL_MAX_ATTRIBUTES; i++)
        if (gpu->attributes[i].buffer == buffer->object) gpu->attributes[i].buffer = 0;
    gpu->DeleteTextures(1, &buffer->view_object);
    gpu->DeleteBuffers(1, &buffer->object);
    *buffer = (MxiGpuBuffer){0};
}

void *mxi_gpu_buffer_map(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, size_t size,
                         MxSetDataOptions options) {
    GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
    access |= options == MX_SET_DATA_OPTIONS_DISCARD ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_UNSYNCHRONIZED_BIT;
    edit(gpu, buffer);
    void *memory = gpu->MapBufferRange(EDIT_TARGET, (GLintptr)offset, (GLsizeiptr)size, access);
    if (!memory) mx_error_set("the OpenGL driver cannot map %zu bytes of a buffer", size);
    return memory;
}

void mxi_gpu_buffer_unmap(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t size_written) {
    edit(gpu, buffer);
    gpu->FlushMappedBufferRange(EDIT_TARGET, 0, (GLsizeiptr)size_written);
    gpu->UnmapBuffer(EDIT_TARGET);
}

bool mxi_gpu_buffer_write(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, MxBytes bytes,
                          MxSetDataOptions options) {
    if (options == MX_SET_DATA_OPTIONS_NONE) {
        edit(gpu, buffer);
        gpu->BufferSubData(EDIT_TARGET, (GLintptr)offset, (GLsizeiptr)bytes.size, bytes.data);
        return true;
    }
    void *memory = mxi_gpu_buffer_map(gpu, buffer, offset, bytes.size, options);
    if (!memory) return false;
    memcpy(memory, bytes.data, bytes.size);
    mxi_gpu_buffer_unmap(gpu, buffer, bytes.size);
    return true;
}

void mxi_gpu_buffer_read(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, void *data, size_t size) {
    edit(gpu, buffer);
    gpu->GetBufferSubData(EDIT_TARGET, (GLintptr)offset, (GLsizeiptr)size, data);
}

void mxi_gpu_buffer_copy(MxiGpu *gpu, const MxiGpuBuffer *from, const MxiGpuBuffer *to) {
    edit(gpu, to);
    gpu->BindBuffer(GL_COPY_READ_BUFFER, from->object);
    gpu->CopyBufferSubData(GL_COPY_READ_BUFFER, EDIT_TARGET, 0, 0, (GLsizeiptr)from->size);
}

void mxi_gpu_set_records(MxiGpu *gpu, const MxiGpuBuffer *buffer) {
    if (gpu->records == buffer->view_object) return;
    mxi_gl_enter(gpu);
    gpu->records = buffer->view_object;
    gpu->ActiveTexture(GL_TEXTURE0 + MXI_GPU_RECORDS_SLOT);
    gpu->BindTexture(GL_TEXTURE_BUFFER, buffer->view_object);
}

static void point_attribute(MxiGpu *gpu, const MxiGpuAttribute *wanted) {
    static const struct {
        GLint size;
        GLenum type;
        GLboolean normalized;
    } FORMATS[] = {
        {1, GL_FLOAT, GL_FALSE}, {2, GL_FLOAT, GL_FALSE},        {3, GL_FLOAT, GL_FALSE},
        {4, GL_FLOAT, GL_FALSE}, {4, GL_UNSIGNED_BYTE, GL_TRUE}, {4, GL_UNSIGNED_BYTE, GL_FALSE},
        {2, GL_SHORT, GL_FALSE}, {4, GL_SHORT, GL_FALSE},        {2, GL_SHORT, GL_TRUE},
        {4, GL_SHORT, GL_TRUE},  {2, GL_HALF_FLOAT, GL_FALSE},   {4, GL_HALF_FLOAT, GL_FALSE},
    };
    GLuint location = (GLuint)wanted->location;
    MxiGlAttribute *now = &gpu->attributes[location];
    if (now->buffer != wanted->buffer->object || now->offset != wanted->offset || now->format != wanted->format ||
        now->stride != wanted->stride) {
        gpu->BindBuffer(GL_ARRAY_BUFFER, wanted->buffer->object);
        gpu->VertexAttribPointer(location, FORMATS[wanted->format].size, FORMATS[wanted->format].type,
                                 FORMATS[wanted->format].normalized, wanted->stride, as_pointer(wanted->offset));
    }
    if (now->divisor != wanted->instance_frequency)
        gpu->VertexAttribDivisor(location, (GLuint)wanted->instance_frequency);
    *now = (MxiGlAttribute){wanted->buffer->object, wanted->offset, wanted->format, wanted->stride,
                            wanted->instance_frequency};
}

void mxi_gpu_set_attributes(MxiGpu *gpu, const MxiGpuAttribute *attributes, int count) {
    mxi_gl_enter(gpu);
    unsigned enabled = 0;
    for (int i = 0; i < count; i++) {
        point_attribute(gpu, &attributes[i]);
        enabled |= 1u << attributes[i].location;
    }
    unsigned changed = enabled ^ gpu->enabled_attributes;
    for (GLuint location = 0; changed >> location; location++)
        if (changed >> location & 1)
            (enabled >> location & 1 ? gpu->EnableVertexAttribArray : gpu->DisableVertexAttribArray)(location);
    gpu->enabled_attributes = enabled;
}

void mxi_gpu_draw(MxiGpu *gpu, const MxiGpuDraw *draw) {
    static const GLenum MODES[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP};
    mxi_gl_enter(gpu);
    if (!draw->indices) {
        gpu->DrawArrays(MODES[draw->type], draw->first, draw->count);
        return;
    }
    if (gpu->indices != draw->indices->object) {
        gpu->indices = draw->indices->object;
        gpu->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->indices);
    }
    bool wide = draw->index_size == MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS;
    GLenum type = wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
    const void *start = as_pointer((size_t)draw->first * (wide ? sizeof(uint32_t) : sizeof(uint16_t)));
    if (draw->base_vertex == 0 && draw->instance_count == 1)
        gpu->DrawElements(MODES[draw->type], draw->count, type, start);
    else
        gpu->DrawElementsInstancedBaseVertex(MODES[draw->type], draw->count, type, start, draw->instance_count,
                                             draw->base_vertex);
}
