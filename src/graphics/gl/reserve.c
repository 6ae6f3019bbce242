// A software renderer clears a texture's memory when the texture is made, which for a large one takes several frames.
// So that is done on another thread, in a context that shares the device's objects. A real driver needs no such help.
#include "graphics/gl/context.h"

#include <manx/core/memory.h>
#include <manx/platform/thread.h>

#include <stdatomic.h>

// Unlike glTexImage2D, it does not hold the lock that Mesa takes for each draw call.
typedef void(GL_CALL *TexStorage)(GLenum, GLsizei, GLenum, GLsizei, GLsizei);

struct MxiGlReserve {
    MxiGlContext *context; // NULL where a second one cannot be had
    TexStorage storage;
    MxThread *thread; // NULL unless a texture is being made, or waits to be taken
    atomic_bool is_made;
    MxiGpuTextureDesc desc;
    GLenum format;
    GLuint object; // 0 if it could not be made
};

static void make(void *user) {
    const MxiGpu *gpu = user;
    MxiGlReserve *reserve = gpu->reserve;
    const MxiGpuTextureDesc *desc = &reserve->desc;
    if (mxi_gl_side_context_use(reserve->context, true)) {
        gpu->GenTextures(1, &reserve->object);
        gpu->BindTexture(GL_TEXTURE_2D, reserve->object);
        reserve->storage(GL_TEXTURE_2D, desc->level_count, reserve->format, desc->width, desc->height);
        gpu->BindTexture(GL_TEXTURE_2D, 0);
        if (gpu->GetError() != GL_NO_ERROR) {
            gpu->DeleteTextures(1, &reserve->object);
            reserve->object = 0;
        }
        mxi_gl_side_context_use(reserve->context, false);
    }
    atomic_store(&reserve->is_made, true);
}

static bool is_reserved(const MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
    const MxiGlReserve *reserve = gpu->reserve;
    return reserve && reserve->thread && desc->kind == MX_TEXTURE_KIND_2D && desc->is_uninitialized &&
           desc->width == reserve->desc.width && desc->height == reserve->desc.height &&
           desc->level_count == reserve->desc.level_count && mxi_gl_format(gpu, desc).internal == reserve->format;
}

static GLuint take(MxiGlReserve *reserve) {
    if (reserve->thread) mx_thread_join(reserve->thread);
    GLuint object = reserve->object;
    reserve->thread = NULL;
    reserve->object = 0;
    return object;
}

static bool open_reserve(MxiGpu *gpu) {
    gpu->reserve = mx_alloc(1, sizeof *gpu->reserve);
    if (!gpu->reserve) return false;
    mxi_gl_enter(gpu);
    gpu->reserve->storage = (TexStorage)mxi_gl_context_function(gpu->context, "glTexStorage2D");
    if (gpu->reserve->storage) gpu->reserve->context = mxi_gl_side_context_create(gpu->context);
    return true;
}

bool mxi_gpu_texture_reserve(MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
    bool helps = gpu->capabilities.adapter.is_software && desc->kind == MX_TEXTURE_KIND_2D && desc->is_uninitialized;
    if (!helps || !mx_thread_is_supported() || (!gpu->reserve && !open_reserve(gpu))) return true;
    MxiGlReserve *reserve = gpu->reserve;
    if (!reserve->context) return true;
    if (reserve->thread && !atomic_load(&reserve->is_made)) return false;
    if (is_reserved(gpu, desc)) return true;
    if (reserve->thread) {
        // It was for another load. This one goes ahead unaided, or two could undo each other's work for ever.
        mxi_gl_enter(gpu);
        gpu->DeleteTextures(1, &(GLuint){take(reserve)});
        return true;
    }
    reserve->desc = *desc;
    reserve->format = mxi_gl_format(gpu, desc).internal;
    atomic_store(&reserve->is_made, false);
    reserve->thread = mx_thread_create("texture", make, gpu);
    return reserve->thread == NULL;
}

GLuint mxi_gl_take_reserved(MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
    return is_reserved(gpu, desc) ? take(gpu->reserve) : 0;
}

void mxi_gl_reserve_destroy(MxiGpu *gpu) {
    if (!gpu->reserve) return;
    gpu->DeleteTextures(1, &(GLuint){take(gpu->reserve)});
    mxi_gl_side_context_destroy(gpu->reserve->context);
    mx_free(gpu->reserve);
}
