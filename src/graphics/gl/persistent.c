// Buffers of records that stay mapped, where the driver has GL_ARB_buffer_storage, so that a batch makes no call to map
// or unmap one. The driver cannot give such a buffer fresh storage when it is discarded, so that is done here: it has
// several stores, each of which is set aside with a fence and is written again only when the fence has been passed.
#include "graphics/gl/context.h"

#include <string.h>

#define ACCESS (GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT)
#define WAIT_NANOSECONDS 1000000000u

static void use_store(MxiGpu *gpu, MxiGpuBuffer *buffer, MxiGlStore store) {
    buffer->object = store.object;
    buffer->texture = store.texture;
    buffer->persistent = store.memory;
    if (gpu->records == buffer) gpu->records = NULL;
}

bool mxi_gl_persistent_create(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    gpu->GenBuffers(1, &buffer->object);
    gpu->BindBuffer(GL_ARRAY_BUFFER, buffer->object);
    gpu->BufferStorage(GL_ARRAY_BUFFER, (GLsizeiptr)buffer->size, NULL, ACCESS);
    buffer->persistent = gpu->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)buffer->size, ACCESS);
    if (buffer->persistent) return true;
    gpu->DeleteBuffers(1, &buffer->object);
    return false;
}

static bool add_store(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    use_store(gpu, buffer, (MxiGlStore){0});
    return mxi_gl_persistent_create(gpu, buffer) && mxi_gl_records_create(gpu, buffer);
}

// A wait that fails has no context left to wait for.
static bool is_pending(MxiGpu *gpu, GLsync fence, GLuint64 nanoseconds) {
    GLbitfield flags = nanoseconds > 0 ? GL_SYNC_FLUSH_COMMANDS_BIT : 0;
    return gpu->ClientWaitSync(fence, flags, nanoseconds) == GL_TIMEOUT_EXPIRED;
}

static void take_oldest_store(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    MxiGlStore oldest = buffer->retired[0];
    while (is_pending(gpu, oldest.fence, WAIT_NANOSECONDS)) continue;
    gpu->DeleteSync(oldest.fence);
    memmove(buffer->retired, buffer->retired + 1, (size_t)--buffer->retired_count * sizeof oldest);
    use_store(gpu, buffer, oldest);
}

void mxi_gpu_release_records(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    mxi_gl_enter(gpu);
    if (buffer->persistent && !buffer->fence) buffer->fence = gpu->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void mxi_gl_persistent_discard(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    bool was_released = buffer->fence != NULL;
    mxi_gpu_release_records(gpu, buffer);
    GLsync fence = buffer->fence;
    buffer->fence = NULL;
    if (was_released && !is_pending(gpu, fence, 0)) {
        gpu->DeleteSync(fence);
        return;
    }
    bool has_free_store = buffer->retired_count > 0 && !is_pending(gpu, buffer->retired[0].fence, 0);
    buffer->retired[buffer->retired_count++] = (MxiGlStore){buffer->object, buffer->texture, buffer->persistent, fence};
    if (has_free_store || buffer->retired_count == MXI_GL_MAX_STORES || !add_store(gpu, buffer))
        take_oldest_store(gpu, buffer);
}

void mxi_gl_persistent_destroy(MxiGpu *gpu, MxiGpuBuffer *buffer) {
    if (buffer->fence) gpu->DeleteSync(buffer->fence);
    for (int i = 0; i < buffer->retired_count; i++) {
        gpu->DeleteSync(buffer->retired[i].fence);
        gpu->DeleteTextures(1, &buffer->retired[i].texture);
        gpu->DeleteBuffers(1, &buffer->retired[i].object);
    }
}
