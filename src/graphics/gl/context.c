#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "platform/window.h"

#include <string.h>

enum {
    MAX_PENDING_ERRORS = 16
};

MxiGpu *mxi_gl_current;

void mxi_gl_make_current(MxiGpu *gpu) {
    mxi_gl_current = mxi_window_make_current(gpu->window) ? gpu : NULL;
}

void mxi_gl_begin_checked(MxiGpu *gpu) {
    mxi_gl_make_current(gpu);
    for (int i = 0; i < MAX_PENDING_ERRORS && gpu->GetError() != GL_NO_ERROR; i++) continue;
}

bool mxi_gl_end_checked(MxiGpu *gpu, const char *what) {
    GLenum error = gpu->GetError();
    if (error == GL_OUT_OF_MEMORY) return mx_error_set("out of graphics memory for %s", what);
    return error == GL_NO_ERROR || mx_error_set("the OpenGL driver refused %s (error 0x%X)", what, error);
}

static bool load_functions(MxiGpu *gpu) {
    static const struct {
        const char *name;
        size_t offset;
    } FUNCTIONS[] = {
#define GL_FUNCTION(type, name) {"gl" #name, offsetof(MxiGpu, name)},
#include "graphics/gl/functions.inc"
#undef GL_FUNCTION
    };
    for (int i = 0; i < MX_COUNT_OF(FUNCTIONS); i++) {
        MxiGlFunction function = mxi_window_gl_function(FUNCTIONS[i].name);
        if (!function) return mx_error_set("the OpenGL driver lacks %s; Manx needs OpenGL 3.3", FUNCTIONS[i].name);
        memcpy((char *)gpu + FUNCTIONS[i].offset, &function, sizeof function);
    }
    return true;
}

static int get_integer(MxiGpu *gpu, GLenum name) {
    GLint value = 0;
    gpu->GetIntegerv(name, &value);
    return value;
}

static const char *get_string(MxiGpu *gpu, GLenum name) {
    const GLubyte *value = gpu->GetString(name);
    return value ? (const char *)value : "";
}

static void find_extensions(MxiGpu *gpu) {
    int count = get_integer(gpu, GL_NUM_EXTENSIONS);
    for (int i = 0; i < count; i++) {
        const char *name = (const char *)gpu->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (strcmp(name, "GL_EXT_texture_compression_s3tc") == 0) gpu->has_dxt = true;
        if (strstr(name, "_texture_filter_anisotropic"))
            gpu->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gpu->max_anisotropy);
    }
}

static MxGraphicsAdapter describe_adapter(MxiGpu *gpu) {
    const char *renderer = get_string(gpu, GL_RENDERER);
    return (MxGraphicsAdapter){
        .description = renderer,
        .vendor = get_string(gpu, GL_VENDOR),
        .driver_version = get_string(gpu, GL_VERSION),
        .is_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "Software"),
        .max_texture_size = get_integer(gpu, GL_MAX_TEXTURE_SIZE),
        .max_cube_size = get_integer(gpu, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .max_volume_size = get_integer(gpu, GL_MAX_3D_TEXTURE_SIZE),
        .max_multi_sample_count = gpu->max_samples,
    };
}

MxiGpu *mxi_gpu_create(MxWindow *window, MxGraphicsAdapter *adapter) {
    MxiGpu *gpu = mx_alloc(1, sizeof *gpu);
    if (!gpu) return NULL;
    gpu->window = window;
    mxi_gl_make_current(gpu);
    if (!mxi_gl_current || !load_functions(gpu)) {
        mxi_gl_current = NULL;
        mx_free(gpu);
        return NULL;
    }
    find_extensions(gpu);
    gpu->max_samples = get_integer(gpu, GL_MAX_SAMPLES);
    gpu->max_record_texels = get_integer(gpu, GL_MAX_TEXTURE_BUFFER_SIZE);
    *adapter = describe_adapter(gpu);

    gpu->GenVertexArrays(1, &gpu->vertex_array);
    gpu->BindVertexArray(gpu->vertex_array);
    gpu->GenFramebuffers(1, &gpu->framebuffer);
    gpu->GenFramebuffers(1, &gpu->read_framebuffer);
    gpu->GenFramebuffers(1, &gpu->write_framebuffer);
    gpu->GenSamplers(MX_MAX_TEXTURE_SLOTS, gpu->samplers);
    for (GLuint slot = 0; slot < MX_MAX_TEXTURE_SLOTS; slot++) gpu->BindSampler(slot, gpu->samplers[slot]);
    gpu->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gpu->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gpu->Disable(GL_DITHER);
    gpu->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return gpu;
}

void mxi_gpu_destroy(MxiGpu *gpu) {
    if (!gpu) return;
    mxi_gl_make_current(gpu);
    gpu->UseProgram(0);
    gpu->DeleteSamplers(MX_MAX_TEXTURE_SLOTS, gpu->samplers);
    gpu->DeleteFramebuffers(3, (GLuint[]){gpu->framebuffer, gpu->read_framebuffer, gpu->write_framebuffer});
    gpu->DeleteVertexArrays(1, &gpu->vertex_array);
    mxi_gl_current = NULL;
    mx_free(gpu);
}

void mxi_gpu_finish(MxiGpu *gpu) {
    mxi_gl_make_current(gpu);
    gpu->Finish();
}

uint32_t mxi_gpu_query_create(MxiGpu *gpu) {
    mxi_gl_enter(gpu);
    GLuint query = 0;
    gpu->GenQueries(1, &query);
    return query;
}

void mxi_gpu_query_destroy(MxiGpu *gpu, uint32_t query) {
    mxi_gl_enter(gpu);
    gpu->DeleteQueries(1, &query);
}

void mxi_gpu_query_begin(MxiGpu *gpu, uint32_t query) {
    mxi_gl_enter(gpu);
    gpu->BeginQuery(GL_SAMPLES_PASSED, query);
}

void mxi_gpu_query_end(MxiGpu *gpu) {
    mxi_gl_enter(gpu);
    gpu->EndQuery(GL_SAMPLES_PASSED);
}

static GLuint ask_query(MxiGpu *gpu, GLuint query, GLenum question) {
    mxi_gl_enter(gpu);
    GLuint answer = 0;
    gpu->GetQueryObjectuiv(query, question, &answer);
    return answer;
}

bool mxi_gpu_query_is_complete(MxiGpu *gpu, uint32_t query) {
    return ask_query(gpu, query, GL_QUERY_RESULT_AVAILABLE) != 0;
}

uint32_t mxi_gpu_query_result(MxiGpu *gpu, uint32_t query) {
    return ask_query(gpu, query, GL_QUERY_RESULT);
}
