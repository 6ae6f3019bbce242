// An OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 context: its functions, its objects, and what is known to be bound.
// Everything is drawn upside down into framebuffer objects, so that row 0 is the top as in Direct3D. That also makes
// Direct3D's clockwise front faces OpenGL's default counter-clockwise ones.
// OpenGL ES is held to what WebGL allows, so that testing the one natively tests the other.
#ifndef MANX_SRC_GRAPHICS_GL_CONTEXT_H
#define MANX_SRC_GRAPHICS_GL_CONTEXT_H

#include "graphics/gl/opengl.h"
#include "graphics/gpu.h"
#include "platform/gl_context.h"

#ifdef __EMSCRIPTEN__
#define MXI_GL_IS_WEB true
#else
#define MXI_GL_IS_WEB false
#endif

enum {
    MXI_GL_RECORDS_UNIT = MX_MAX_TEXTURE_SLOTS,
    MXI_GL_EDIT_UNIT, // textures are edited in this one, so that editing disturbs no slot
    MXI_GL_MAX_ATTRIBUTES = MX_MAX_VERTEX_ELEMENTS,
    MXI_GL_MAX_STORES = 8, // of a persistent buffer; once the GPU is that far behind, it is waited for
    MXI_GL_SAMPLERS = 2 * MX_MAX_TEXTURE_SLOTS,
};

struct MxiGpuTexture {
    MxiGpuTextureDesc desc;
    GLuint object;
    GLuint samples, depth; // renderbuffers, or 0
};

// Storage that a persistent buffer has left, and that the GPU may be reading until it passes the fence.
typedef struct MxiGlStore {
    GLuint object, texture;
    char *memory;
    GLsync fence;
} MxiGlStore;

struct MxiGpuBuffer {
    MxiGpuBufferRole role;
    size_t size;
    GLenum usage;
    GLuint object;  // records on OpenGL ES have none
    GLuint texture; // through which records are read

    // WebGL cannot map a buffer, so on OpenGL ES the caller writes to this copy, and the unmap uploads from it.
    char *staging;
    size_t mapped_offset;
    MxSetDataOptions mapped_options;

    char *persistent; // all of `object`, if it stays mapped
    bool is_written;
    GLsync fence; // follows the last draw from `object`, once that has been released
    int retired_count;
    MxiGlStore retired[]; // oldest first; a buffer of records has room for MXI_GL_MAX_STORES
};

typedef struct MxiGlUniform {
    bool is_used;
    GLint location;
    size_t block_size;
    // One of these sets a numeric uniform.
    void(GL_CALL *set_floats)(GLint, GLsizei, const GLfloat *);
    void(GL_CALL *set_ints)(GLint, GLsizei, const GLint *);
    void(GL_CALL *set_matrices)(GLint, GLsizei, GLboolean, const GLfloat *);
} MxiGlUniform;

// The uniform through which a shader for OpenGL ES applies a slot's bias and swizzle.
typedef struct MxiGlSampling {
    int slot;
    GLint location;
    MxVec4 value;
} MxiGlSampling;

struct MxiGpuProgram {
    GLuint object;
    int input_count;
    MxiGpuInput inputs[MXI_GL_MAX_ATTRIBUTES];
    GLuint input_locations[MXI_GL_MAX_ATTRIBUTES];
    GLint shift_location;
    MxVec2 shift;
    unsigned outputs; // on OpenGL ES, a bit for each target that it writes
    int sampling_count;
    MxiGlSampling samplings[MX_MAX_TEXTURE_SLOTS];
    MxiGlUniform uniforms[];
};

typedef struct MxiGlSampler {
    GLuint object; // 0 until it is needed
    MxSamplerState state;
    bool compares;
    int slot_count; // of those that it is bound to
} MxiGlSampler;

typedef struct MxiGlSlot {
    const MxiGpuTexture *texture;
    MxiGlSampler *sampler; // NULL until the slot is used
    MxVec4 sampling;       // for MxiGlSampling
} MxiGlSlot;

typedef struct MxiGlReserve MxiGlReserve;

struct MxiGpu {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define GL_FUNCTION(apis, result, name, parameters) result(GL_CALL *name) parameters;
#include "graphics/gl/functions.inc"
#undef GL_FUNCTION
    void(GL_CALL *BufferStorage)(GLenum, GLsizeiptr, const void *, GLbitfield); // NULL without the extension
    MxWindow *window;
    MxiGlContext *context;
    MxiGlReserve *reserve; // NULL until it is needed
    bool is_es, is_lost;
    MxiGpuCapabilities capabilities;
    float max_anisotropy; // 0 without the extension

    GLuint vertex_array;
    GLuint framebuffer;                         // holds the current targets
    GLuint read_framebuffer, write_framebuffer; // have attachments only during a copy
    unsigned color_targets, draw_buffers;       // a bit for each that is attached, and for each that is drawn to
    MxDepthFormat depth_format;
    bool is_srgb; // some current target is

    bool has_blend, has_depth_stencil, has_rasterizer; // whether each has been set
    MxBlendState blend;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    MxiGpuProgram *program;
    const MxiGpuBuffer *indices, *records;
    MxiGlSlot slots[MX_MAX_TEXTURE_SLOTS];
    MxiGlSampler samplers[MXI_GL_SAMPLERS];
    int next_sampler;                                  // to be given a state that none has
    MxiGpuAttribute attributes[MXI_GL_MAX_ATTRIBUTES]; // by location
    unsigned enabled_attributes;
    int base_vertex; // that the attributes' pointers include, on OpenGL ES
};

extern MxiGpu *mxi_gl_current;

void mxi_gl_make_current(MxiGpu *gpu);

// Each call through the seam starts with this, as a process may have several devices.
static inline void mxi_gl_enter(MxiGpu *gpu) {
    if (mxi_gl_current != gpu) mxi_gl_make_current(gpu);
}

// Brackets calls that allocate. The second is false, with an error about `what`, if one of them failed.
void mxi_gl_begin_checked(MxiGpu *gpu);
bool mxi_gl_end_checked(MxiGpu *gpu, const char *what);

static inline void mxi_gl_set_enabled(MxiGpu *gpu, GLenum capability, bool enabled) {
    (enabled ? gpu->Enable : gpu->Disable)(capability);
}

// capabilities.c
void mxi_gl_find_capabilities(MxiGpu *gpu);

// state.c. Lift the scissor test and write masks for a clear or a copy, and put them back.
void mxi_gl_suspend_masks(MxiGpu *gpu);
void mxi_gl_restore_masks(MxiGpu *gpu);
void mxi_gl_apply_depth_bias(MxiGpu *gpu);

// format.c

typedef struct MxiGlFormat {
    GLenum internal, layout, type;
} MxiGlFormat;

MxiGlFormat mxi_gl_format(const MxiGpu *gpu, const MxiGpuTextureDesc *desc);
MxiGlFormat mxi_gl_depth_format(MxDepthFormat format);

// The target that a kind of texture is bound to, and the one that names a 2D texture or one face of a cube.
GLenum mxi_gl_binding_target(MxTextureKind kind);
GLenum mxi_gl_image_target(MxTextureKind kind, MxCubeMapFace face);

static inline bool mxi_gl_has_slices(MxTextureKind kind) {
    return kind == MX_TEXTURE_KIND_3D || kind == MX_TEXTURE_KIND_2D_ARRAY;
}

// reserve.c. The texture object that was reserved for this description, with its storage; or 0.
GLuint mxi_gl_take_reserved(MxiGpu *gpu, const MxiGpuTextureDesc *desc);
void mxi_gl_reserve_destroy(MxiGpu *gpu);

// sampler.c
void mxi_gl_samplers_destroy(MxiGpu *gpu);
void mxi_gl_set_swizzle(MxiGpu *gpu, const MxiGpuTextureDesc *desc);
void mxi_gl_update_samplings(MxiGpu *gpu);

// framebuffer.c
void mxi_gl_framebuffers_create(MxiGpu *gpu);

// Adds the depth and multisample buffers to a new target, and clears it.
bool mxi_gl_target_create(MxiGpu *gpu, MxiGpuTexture *texture);

// Reads a region through a framebuffer, in that layout and type, and so with `slice_size` bytes a slice.
void mxi_gl_read_pixels(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, MxiGlFormat format,
                        size_t slice_size, void *data);

// Makes those of the current targets the ones that are written.
void mxi_gl_set_draw_buffers(MxiGpu *gpu, unsigned targets);

// buffer.c
void mxi_gl_bind_indices(MxiGpu *gpu, const MxiGpuBuffer *buffer);

// persistent.c. The create makes `object` and maps it; if that fails it reports nothing, and leaves no object.
bool mxi_gl_persistent_create(MxiGpu *gpu, MxiGpuBuffer *buffer);
void mxi_gl_persistent_discard(MxiGpu *gpu, MxiGpuBuffer *buffer);
void mxi_gl_persistent_destroy(MxiGpu *gpu, MxiGpuBuffer *buffer);

// records.c
size_t mxi_gl_max_records_size(MxiGpu *gpu);
const char *mxi_gl_records_source(const MxiGpu *gpu);
bool mxi_gl_records_create(MxiGpu *gpu, MxiGpuBuffer *buffer);

// Brings the texture up to date with those bytes of the staging copy.
void mxi_gl_records_upload(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, size_t size);

// shader.c. Compiles both stages and links them, reporting as mxi_gpu_program_create does.
bool mxi_gl_build_program(MxiGpu *gpu, MxiGpuProgram *program, const MxiGpuProgramDesc *desc, int *error_line);

static inline int mxi_gl_integer(MxiGpu *gpu, GLenum name) {
    GLint value = 0;
    gpu->GetIntegerv(name, &value);
    return value;
}

static inline int mxi_gl_program_integer(MxiGpu *gpu, const MxiGpuProgram *program, GLenum name) {
    GLint value = 0;
    gpu->GetProgramiv(program->object, name, &value);
    return value;
}

#endif
