#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "platform/window.h"

#include <string.h>

enum {
    MAX_PENDING_ERRORS = 16
};

MxiGpu *mxi_gl_current;

void mxi_gl_make_current(MxiGpu *gl) {
    mxi_gl_current = mxi_window_make_current(gl->window) ? gl : NULL;
}

void mxi_gl_begin_checked(MxiGpu *gl) {
    mxi_gl_make_current(gl);
    for (int i = 0; i < MAX_PENDING_ERRORS && gl->GetError() != GL_NO_ERROR; i++) continue;
}

bool mxi_gl_end_checked(MxiGpu *gl, const char *what) {
    GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY) return mx_error_set("out of graphics memory for %s", what);
    return error == GL_NO_ERROR || mx_error_set("the OpenGL driver refused %s (error 0x%X)", what, error);
}

static bool load_functions(MxiGpu *gl) {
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
        memcpy((char *)gl + FUNCTIONS[i].offset, &function, sizeof function);
    }
    return true;
}

static int get_integer(MxiGpu *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static const char *get_string(MxiGpu *gl, GLenum name) {
    const GLubyte *value = gl->GetString(name);
    return value ? (const char *)value : "";
}

static void find_extensions(MxiGpu *gl) {
    int count = get_integer(gl, GL_NUM_EXTENSIONS);
    for (int i = 0; i < count; i++) {
        const char *name = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (strcmp(name, "GL_EXT_texture_compression_s3tc") == 0) gl->has_dxt = true;
        if (strstr(name, "_texture_filter_anisotropic"))
            gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gl->max_anisotropy);
    }
}

static MxGraphicsAdapter describe_adapter(MxiGpu *gl) {
    const char *renderer = get_string(gl, GL_RENDERER);
    return (MxGraphicsAdapter){
        .description = renderer,
        .vendor = get_string(gl, GL_VENDOR),
        .driver_version = get_string(gl, GL_VERSION),
        .is_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "Software"),
        .max_texture_size = get_integer(gl, GL_MAX_TEXTURE_SIZE),
        .max_cube_size = get_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .max_volume_size = get_integer(gl, GL_MAX_3D_TEXTURE_SIZE),
        .max_multi_sample_count = gl->max_samples,
    };
}

MxiGpu *mxi_gpu_create(MxWindow *window, MxGraphicsAdapter *adapter) {
    MxiGpu *gl = mx_alloc(1, sizeof *gl);
    if (!gl) return NULL;
    gl->window = window;
    mxi_gl_make_current(gl);
    if (!mxi_gl_current || !load_functions(gl)) {
        mxi_gl_current = NULL;
        mx_free(gl);
        return NULL;
    }
    find_extensions(gl);
    gl->max_samples = get_integer(gl, GL_MAX_SAMPLES);
    gl->max_record_texels = get_integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE);
    *adapter = describe_adapter(gl);

    gl->GenVertexArrays(1, &gl->vertex_array);
    gl->BindVertexArray(gl->vertex_array);
    gl->GenFramebuffers(1, &gl->framebuffer);
    gl->GenFramebuffers(1, &gl->read_framebuffer);
    gl->GenFramebuffers(1, &gl->write_framebuffer);
    gl->GenSamplers(MX_MAX_TEXTURE_SLOTS, gl->samplers);
    for (GLuint slot = 0; slot < MX_MAX_TEXTURE_SLOTS; slot++) gl->BindSampler(slot, gl->samplers[slot]);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->Disable(GL_DITHER);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return gl;
}

void mxi_gpu_destroy(MxiGpu *gl) {
    if (!gl) return;
    mxi_gl_make_current(gl);
    gl->UseProgram(0);
    gl->DeleteSamplers(MX_MAX_TEXTURE_SLOTS, gl->samplers);
    gl->DeleteFramebuffers(3, (GLuint[]){gl->framebuffer, gl->read_framebuffer, gl->write_framebuffer});
    gl->DeleteVertexArrays(1, &gl->vertex_array);
    mxi_gl_current = NULL;
    mx_free(gl);
}

void mxi_gpu_finish(MxiGpu *gl) {
    mxi_gl_make_current(gl);
    gl->Finish();
}

uint32_t mxi_gpu_query_create(MxiGpu *gl) {
    mxi_gl_enter(gl);
    GLuint query = 0;
    gl->GenQueries(1, &query);
    return query;
}

void mxi_gpu_query_destroy(MxiGpu *gl, uint32_t query) {
    mxi_gl_enter(gl);
    gl->DeleteQueries(1, &query);
}

void mxi_gpu_query_begin(MxiGpu *gl, uint32_t query) {
    mxi_gl_enter(gl);
    gl->BeginQuery(GL_SAMPLES_PASSED, query);
}

void mxi_gpu_query_end(MxiGpu *gl) {
    mxi_gl_enter(gl);
    gl->EndQuery(GL_SAMPLES_PASSED);
}

static GLuint ask_query(MxiGpu *gl, GLuint query, GLenum question) {
    mxi_gl_enter(gl);
    GLuint answer = 0;
    gl->GetQueryObjectuiv(query, question, &answer);
    return answer;
}

bool mxi_gpu_query_is_complete(MxiGpu *gl, uint32_t query) {
    return ask_query(gl, query, GL_QUERY_RESULT_AVAILABLE) != 0;
}

uint32_t mxi_gpu_query_result(MxiGpu *gl, uint32_t query) {
    return ask_query(gl, query, GL_QUERY_RESULT);
}
