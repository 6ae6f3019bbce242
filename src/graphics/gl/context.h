// An OpenGL 3.3 context: its functions, and what is known to be bound.
// Everything is drawn upside down into framebuffer objects, so that row 0 is the top as in Direct3D. That also gives
// Direct3D's fill rule, and makes its clockwise front faces OpenGL's default counter-clockwise ones.
#ifndef MANX_SRC_GRAPHICS_GL_CONTEXT_H
#define MANX_SRC_GRAPHICS_GL_CONTEXT_H

#include "graphics/gpu.h"

#include <GL/glcorearb.h>

enum {
    // Textures are edited in this unit, so that editing disturbs no slot. The records share it, under another target.
    MXI_GL_EDIT_UNIT = MXI_GPU_RECORDS_SLOT,
    MXI_GL_MAX_ATTRIBUTES = 16,
};

typedef struct MxiGlAttribute {
    GLuint buffer;
    size_t offset;
    MxVertexElementFormat format;
    int stride, divisor;
} MxiGlAttribute;

struct MxiGpu {
#define GL_FUNCTION(type, name) type name;
#include "graphics/gl/functions.inc"
#undef GL_FUNCTION
    MxWindow *window;
    bool has_dxt;
    float max_anisotropy; // 0 without the extension
    int max_samples, max_record_texels;

    GLuint vertex_array, samplers[MX_MAX_TEXTURE_SLOTS];
    GLuint framebuffer;                         // holds the current targets
    GLuint read_framebuffer, write_framebuffer; // have attachments only during a copy

    MxBlendState blend;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    MxDepthFormat depth_format;
    GLuint program, indices, records, textures[MX_MAX_TEXTURE_SLOTS];
    MxiGlAttribute attributes[MXI_GL_MAX_ATTRIBUTES];
    unsigned enabled_attributes;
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

// Lifts the scissor test and write masks for a clear or a copy, and puts them back.
void mxi_gl_suspend_masks(MxiGpu *gpu);
void mxi_gl_restore_masks(MxiGpu *gpu);

typedef struct MxiGlFormat {
    GLenum internal, layout, type;
} MxiGlFormat;

MxiGlFormat mxi_gl_format(MxSurfaceFormat format);

// The target that names a 2D texture or one face of a cube.
GLenum mxi_gl_image_target(const MxiGpuTexture *texture, MxCubeMapFace face);

// Adds the depth and multisample buffers to a new target, and clears it.
bool mxi_gl_target_create(MxiGpu *gpu, MxiGpuTexture *texture);
void mxi_gl_target_read(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data);

#endif
