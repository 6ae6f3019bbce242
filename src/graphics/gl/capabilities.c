// Asks the driver what it is and what it can do.
#include "graphics/gl/context.h"

#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>
#include <emscripten/html5.h>
#endif

enum {
    WEBGL_MAX_VERTEX_STRIDE = 255
};

// Flags.
enum {
    DXT = 1 << 0,
    SRGB_DXT = 1 << 1,
    ANISOTROPY = 1 << 2,
    FLOAT_TARGETS = 1 << 3,
    HALF_TARGETS = 1 << 4,
    FLOAT_FILTERING = 1 << 5,
    FLOAT_BLENDING = 1 << 6,
    SEPARATE_MASKS = 1 << 7,
    BUFFER_STORAGE = 1 << 8,
};

static const char *get_string(MxiGpu *gpu, GLenum name) {
    const GLubyte *value = gpu->GetString(name);
    return value ? (const char *)value : "";
}

// The same extension has a different prefix in each API, so they are known by how their names end.
static unsigned find_extensions(MxiGpu *gpu) {
    static const struct {
        const char *ending;
        unsigned flags;
    } KNOWN[] = {
        {"EXT_texture_compression_s3tc", DXT},
        {"WEBGL_compressed_texture_s3tc", DXT},
        {"_s3tc_srgb", SRGB_DXT},
        {"EXT_texture_sRGB", SRGB_DXT},
        {"_texture_filter_anisotropic", ANISOTROPY},
        {"EXT_color_buffer_float", FLOAT_TARGETS | HALF_TARGETS},
        {"EXT_color_buffer_half_float", HALF_TARGETS},
        {"OES_texture_float_linear", FLOAT_FILTERING},
        {"EXT_float_blend", FLOAT_BLENDING},
        {"OES_draw_buffers_indexed", SEPARATE_MASKS},
        {"ARB_buffer_storage", BUFFER_STORAGE},
    };
    unsigned flags = 0;
    for (int i = 0, count = mxi_gl_integer(gpu, GL_NUM_EXTENSIONS); i < count; i++) {
        const char *name = (const char *)gpu->GetStringi(GL_EXTENSIONS, (GLuint)i);
        for (int k = 0; name && k < MX_COUNT_OF(KNOWN); k++) {
            const char *ending = strstr(name, KNOWN[k].ending);
            if (ending && strcmp(ending, KNOWN[k].ending) == 0) flags |= KNOWN[k].flags;
        }
    }
    return flags;
}

// OpenGL ES reads a texture only through a framebuffer, and makes mipmaps only by drawing with a filter.
static unsigned es_format_flags(MxSurfaceFormat format, unsigned extensions) {
    bool is_float = format >= MX_SURFACE_FORMAT_SINGLE && format <= MX_SURFACE_FORMAT_VECTOR4;
    bool draws = format != MX_SURFACE_FORMAT_NORMALIZED_BYTE2 && format != MX_SURFACE_FORMAT_NORMALIZED_BYTE4;
    if (format >= MX_SURFACE_FORMAT_SINGLE) draws = extensions & (is_float ? FLOAT_TARGETS : HALF_TARGETS);
    bool filters = !is_float || extensions & FLOAT_FILTERING;
    unsigned flags = MXI_GPU_STORES;
    if (filters) flags |= MXI_GPU_FILTERS;
    if (draws) flags |= MXI_GPU_DRAWS | MXI_GPU_READS;
    if (draws && filters) flags |= MXI_GPU_MAKES_MIPMAPS;
    if (draws && (!is_float || extensions & FLOAT_BLENDING)) flags |= MXI_GPU_BLENDS;
    return flags;
}

static unsigned format_flags(const MxiGpu *gpu, MxSurfaceFormat format, unsigned extensions) {
    const unsigned sampled = MXI_GPU_STORES | MXI_GPU_FILTERS;
    const unsigned all = sampled | MXI_GPU_READS | MXI_GPU_MAKES_MIPMAPS | MXI_GPU_DRAWS | MXI_GPU_BLENDS;
    if (mx_surface_format_is_compressed(format)) {
        if (!(extensions & DXT)) return 0;
        return sampled | (gpu->is_es ? 0u : MXI_GPU_READS) | (extensions & SRGB_DXT ? MXI_GPU_STORES_SRGB : 0u);
    }
    if (format == MX_SURFACE_FORMAT_COLOR) return all | MXI_GPU_STORES_SRGB;
    if (!gpu->is_es) return all;
    bool is_absent = format == MX_SURFACE_FORMAT_BGRA5551 || format == MX_SURFACE_FORMAT_BGRA4444 ||
                     format == MX_SURFACE_FORMAT_RG32 || format == MX_SURFACE_FORMAT_RGBA64;
    return is_absent ? 0 : es_format_flags(format, extensions);
}

static bool is_software(const char *renderer) {
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "Software", "SwiftShader", "Basic Render"};
    for (int i = 0; i < MX_COUNT_OF(NAMES); i++)
        if (strstr(renderer, NAMES[i])) return true;
    return false;
}

static MxGraphicsAdapter describe_adapter(MxiGpu *gpu) {
    bool is_masked = false; // a browser names only itself, unless it is asked for the driver
#ifdef __EMSCRIPTEN__
    is_masked = emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), "WEBGL_debug_renderer_info");
#endif
    const char *renderer = get_string(gpu, is_masked ? GL_UNMASKED_RENDERER_WEBGL : GL_RENDERER);
    return (MxGraphicsAdapter){
        .description = renderer,
        .vendor = get_string(gpu, is_masked ? GL_UNMASKED_VENDOR_WEBGL : GL_VENDOR),
        .driver_version = get_string(gpu, GL_VERSION),
        .is_software = is_software(renderer),
        .max_texture_size = mxi_gl_integer(gpu, GL_MAX_TEXTURE_SIZE),
        .max_cube_size = mxi_gl_integer(gpu, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .max_volume_size = mxi_gl_integer(gpu, GL_MAX_3D_TEXTURE_SIZE),
        .max_multi_sample_count = mxi_gl_integer(gpu, GL_MAX_SAMPLES),
        .max_layer_count = mxi_gl_integer(gpu, GL_MAX_ARRAY_TEXTURE_LAYERS),
        .is_opengl_es = gpu->is_es,
    };
}

#ifdef __EMSCRIPTEN__

// Emscripten has no binding for this extension, which a lost context does not give.
// clang-format off
EM_JS(void, mxi_webgl_color_mask, (GLuint target, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha), {
    const extension = GLctx.getExtension("OES_draw_buffers_indexed");
    if (extension) extension.colorMaskiOES(target, red, green, blue, alpha);
})
// clang-format on

static void load_separate_masks(MxiGpu *gpu) {
    gpu->ColorMaski = mxi_webgl_color_mask;
}

static void load_buffer_storage(MxiGpu *gpu) {
    (void)gpu;
}

#else

static void load_separate_masks(MxiGpu *gpu) {
    MxiGlFunction function = mxi_gl_context_function(gpu->context, "glColorMaskiOES");
    memcpy(&gpu->ColorMaski, &function, sizeof function);
}

static void load_buffer_storage(MxiGpu *gpu) {
    MxiGlFunction function = mxi_gl_context_function(gpu->context, "glBufferStorage");
    memcpy(&gpu->BufferStorage, &function, sizeof function);
}

#endif

void mxi_gl_find_capabilities(MxiGpu *gpu) {
    unsigned extensions = find_extensions(gpu);
    if (extensions & ANISOTROPY) gpu->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gpu->max_anisotropy);
    if (gpu->is_es && extensions & SEPARATE_MASKS) load_separate_masks(gpu);
    bool is_core = !gpu->is_es;
    if (is_core && extensions & BUFFER_STORAGE) load_buffer_storage(gpu);
    const char *es_name = MXI_GL_IS_WEB ? "WebGL" : "OpenGL ES";
    gpu->capabilities = (MxiGpuCapabilities){
        .adapter = describe_adapter(gpu),
        .api_name = is_core ? "OpenGL" : es_name,
        .max_vertex_stride = MXI_GL_IS_WEB ? WEBGL_MAX_VERTEX_STRIDE : MX_MAX_VERTEX_STRIDE,
        .max_records_size = mxi_gl_max_records_size(gpu),
        .has_partial_blocks = is_core,
        .has_wire_frame = is_core,
        .has_sample_mask = is_core,
        .has_aliasing_switch = is_core,
        .has_separate_masks = gpu->ColorMaski != NULL,
        .has_index_65535 = is_core,
        .counts_samples = is_core,
        .waits_for_queries = !MXI_GL_IS_WEB,
    };
    for (int format = 0; format < MX_SURFACE_FORMAT_COUNT; format++)
        gpu->capabilities.formats[format] = format_flags(gpu, (MxSurfaceFormat)format, extensions);
}
