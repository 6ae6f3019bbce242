// Arrays that a vertex shader reads by index. On the desktop a shader reads the very memory that the caller wrote,
// through a buffer texture. OpenGL ES 3.0 has none, so there the array is copied to the rows of a 2D texture.
#include "graphics/gl/context.h"

#include <manx/core/memory.h>

#include <string.h>

enum {
    TEXEL_SIZE = sizeof(GLuint[4]),
    ROW_TEXELS = 2048, // the least that a texture's side may be limited to; the shader below has it too
    ROW_SIZE = ROW_TEXELS * TEXEL_SIZE,
    MAX_TEXELS = INT32_MAX / TEXEL_SIZE,
};

const char *mxi_gl_records_source(const MxiGpu *gpu) {
    if (gpu->is_es)
        return "uniform usampler2D mx_records;\n"
               "uvec4 mx_record(int i) { return texelFetch(mx_records, ivec2(i & 2047, i >> 11), 0); }\n";
    return "uniform usamplerBuffer mx_records;\nuvec4 mx_record(int i) { return texelFetch(mx_records, i); }\n";
}

size_t mxi_gl_max_records_size(MxiGpu *gpu) {
    int texels = gpu->is_es ? ROW_TEXELS * mxi_gl_integer(gpu, GL_MAX_TEXTURE_SIZE)
                            : mxi_gl_integer(gpu, GL_MAX_TEXTURE_BUFFER_SIZE);
    return (size_t)mx_clamp_int(texels, 0, MAX_TEXELS) * TEXEL_SIZE;
}

// Leaves the unit active, so that the texture can be edited.
static void bind(MxiGpu *gpu, const MxiGpuBuffer *buffer) {
    mxi_gl_enter(gpu);
    gpu->ActiveTexture(GL_TEXTURE0 + MXI_GL_RECORDS_UNIT);
    if (gpu->records != buffer) gpu->BindTexture(gpu->is_es ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER, buffer->texture);
    gpu->records = buffer;
}

void mxi_gpu_set_records(MxiGpu *gpu, const MxiGpuBuffer *buffer) {
    if (gpu->records != buffer) bind(gpu, buffer);
}

bool mxi_gl_records_create(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    gpu->GenTextures(1, &buffer->texture);
    bind(gpu, buffer);
    if (!gpu->is_es) {
        gpu->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer->object);
        return true;
    }
    size_t rows = (buffer->size + ROW_SIZE - 1) / ROW_SIZE;
    gpu->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gpu->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gpu->TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32UI, ROW_TEXELS, (GLsizei)rows);
    buffer->staging = mx_alloc(rows, ROW_SIZE);
    return buffer->staging != NULL;
}

// The bytes are the end of a row, some whole rows and the start of another; any of the three may be missing.
void mxi_gl_records_upload(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, size_t size) {
    bind(gpu, buffer);
    int next = (int)(offset / TEXEL_SIZE), end = (int)((offset + size) / TEXEL_SIZE);
    while (next < end) {
        int x = next % ROW_TEXELS, width = mx_clamp_int(end - next, 0, ROW_TEXELS - x);
        int height = width == ROW_TEXELS ? (end - next) / ROW_TEXELS : 1;
        gpu->TexSubImage2D(GL_TEXTURE_2D, 0, x, next / ROW_TEXELS, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                           buffer->staging + (size_t)next * TEXEL_SIZE);
        next += width * height;
    }
}

void mxi_gpu_copy_records(MxiGpu *gpu, const MxiGpuBuffer *from, MxiGpuBuffer *to) {
    if (gpu->is_es) {
        memcpy(to->staging, from->staging, from->size);
        mxi_gl_records_upload(gpu, to, 0, from->size);
        return;
    }
    mxi_gl_enter(gpu);
    to->is_written = true;
    gpu->BindBuffer(GL_COPY_READ_BUFFER, from->object);
    gpu->BindBuffer(GL_COPY_WRITE_BUFFER, to->object);
    gpu->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)from->size);
}
