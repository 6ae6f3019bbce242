#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>
#endif

enum {
    MAX_PENDING_ERRORS = 16,
    MAX_REASON = 512,
};

MxiGpu *mxi_gl_current;

void mxi_gl_make_current(MxiGpu *gpu) {
    mxi_gl_current = mxi_gl_context_make_current(gpu->context) ? gpu : NULL;
}

bool mxi_gpu_is_lost(const MxiGpu *gpu) {
#ifdef __EMSCRIPTEN__
    // Asking for errors each frame would wait for the browser's GPU process.
    if (emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())) return true;
#endif
    return gpu->is_lost;
}

static GLenum take_error(MxiGpu *gpu) {
    GLenum error = gpu->GetError();
    gpu->is_lost |= error == GL_CONTEXT_LOST;
    return error;
}

void mxi_gl_begin_checked(MxiGpu *gpu) {
    mxi_gl_make_current(gpu);
    for (int i = 0; i < MAX_PENDING_ERRORS && take_error(gpu) != GL_NO_ERROR; i++) continue;
}

bool mxi_gl_end_checked(MxiGpu *gpu, const char *what) {
    GLenum error = take_error(gpu);
    if (mxi_gpu_is_lost(gpu)) return mx_error_set("cannot make %s: the graphics device has been lost", what);
    if (error == GL_OUT_OF_MEMORY) return mx_error_set("out of graphics memory for %s", what);
    return error == GL_NO_ERROR ||
           mx_error_set("the %s driver refused %s (error 0x%X)", gpu->capabilities.api_name, what, error);
}

#ifdef __EMSCRIPTEN__

// Looking functions up by name would put all of OpenGL in the page, so those that WebGL has are linked.
#define ON_WEB_ALL(code) code
#define ON_WEB_ES(code) code
#define ON_WEB_READ_BACK(code) code
#define ON_WEB_NATIVE(code)
#define ON_WEB_CORE(code)
#define GL_FUNCTION(apis, result, name, parameters) ON_WEB_##apis(result gl##name parameters;)
#include "graphics/gl/functions.inc"
#undef GL_FUNCTION

static bool load_functions(MxiGpu *gpu) {
#define GL_FUNCTION(apis, result, name, parameters) ON_WEB_##apis(gpu->name = gl##name;)
#include "graphics/gl/functions.inc"
#undef GL_FUNCTION
    return true;
}

#else

static bool load_functions(MxiGpu *gpu) {
    enum {
        CORE = 1,
        ES = 2,
        ALL = CORE | ES,
        NATIVE = ALL,
        READ_BACK = CORE,
    };
    static const struct {
        const char *name;
        size_t offset;
        int apis;
    } FUNCTIONS[] = {
#define GL_FUNCTION(apis, result, name, parameters) {"gl" #name, offsetof(MxiGpu, name), apis},
#include "graphics/gl/functions.inc"
#undef GL_FUNCTION
    };
    for (int i = 0; i < MX_COUNT_OF(FUNCTIONS); i++) {
        if (!(FUNCTIONS[i].apis & (gpu->is_es ? ES : CORE))) continue;
        MxiGlFunction function = mxi_gl_context_function(gpu->context, FUNCTIONS[i].name);
        if (!function)
            return mx_error_set("the driver lacks %s; Manx needs OpenGL 3.3 or OpenGL ES 3.0", FUNCTIONS[i].name);
        memcpy((char *)gpu + FUNCTIONS[i].offset, &function, sizeof function);
    }
    return true;
}

#endif

static bool open_api(MxiGpu *gpu, MxiGlApi api) {
    gpu->is_es = api == MXI_GL_API_ES_30;
    gpu->context = mxi_gl_context_create(gpu->window, api);
    if (gpu->context && load_functions(gpu)) return true;
    mxi_gl_context_destroy(gpu->context);
    return false;
}

static bool open_context(MxiGpu *gpu) {
    const char *wanted = MXI_GL_IS_WEB ? "es" : getenv("MANX_GL");
    if (wanted && strcmp(wanted, "es") == 0) return open_api(gpu, MXI_GL_API_ES_30);
    if (wanted && strcmp(wanted, "core") == 0) return open_api(gpu, MXI_GL_API_CORE_33);
    if (wanted && *wanted) return mx_error_set("MANX_GL must be \"core\" or \"es\", not \"%s\"", wanted);
    if (open_api(gpu, MXI_GL_API_CORE_33)) return true;
    // If neither opens, it is the first failure that says what to install.
    char reason[MAX_REASON];
    snprintf(reason, sizeof reason, "%s", mx_error());
    return open_api(gpu, MXI_GL_API_ES_30) || mx_error_set("%s", reason);
}

MxiGpu *mxi_gpu_create(MxWindow *window) {
    MxiGpu *gpu = mx_alloc(1, sizeof *gpu);
    if (!gpu) return NULL;
    gpu->window = window;
    bool is_open = open_context(gpu);
    mxi_gl_current = is_open ? gpu : NULL;
    if (!is_open) {
        mx_free(gpu);
        return NULL;
    }
    mxi_gl_find_capabilities(gpu);
    gpu->GenVertexArrays(1, &gpu->vertex_array);
    gpu->BindVertexArray(gpu->vertex_array);
    mxi_gl_framebuffers_create(gpu);
    gpu->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gpu->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gpu->Disable(GL_DITHER);
    // WebGL always has both.
    if (!MXI_GL_IS_WEB) gpu->Enable(gpu->is_es ? GL_PRIMITIVE_RESTART_FIXED_INDEX : GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return gpu;
}

void mxi_gpu_destroy(MxiGpu *gpu) {
    if (!gpu) return;
    mxi_gl_make_current(gpu);
    mxi_gl_reserve_destroy(gpu);
    gpu->UseProgram(0);
    mxi_gl_samplers_destroy(gpu);
    gpu->DeleteFramebuffers(3, (GLuint[]){gpu->framebuffer, gpu->read_framebuffer, gpu->write_framebuffer});
    gpu->DeleteVertexArrays(1, &gpu->vertex_array);
    mxi_gl_context_destroy(gpu->context);
    mxi_gl_current = NULL;
    mx_free(gpu);
}

const MxiGpuCapabilities *mxi_gpu_capabilities(const MxiGpu *gpu) {
    return &gpu->capabilities;
}

void mxi_gpu_finish(MxiGpu *gpu) {
    mxi_gl_make_current(gpu);
    gpu->Finish();
}
