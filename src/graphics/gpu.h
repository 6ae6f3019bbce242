// The seam between the graphics layer and a graphics API; gl/ implements it. Everything above has been validated, so
// these calls trust their arguments. Conventions are XNA's: row 0 is the top, depth is 0 to 1, front faces are
// clockwise.
#ifndef MANX_SRC_GRAPHICS_GPU_H
#define MANX_SRC_GRAPHICS_GPU_H

#include <manx/graphics/adapter.h>
#include <manx/graphics/draw.h>
#include <manx/graphics/effect.h>
#include <manx/platform/window.h>

typedef struct MxiGpu MxiGpu;

// Fills in all of `adapter` but its display. NULL on failure.
MxiGpu *mxi_gpu_create(MxWindow *window, MxGraphicsAdapter *adapter);
void mxi_gpu_destroy(MxiGpu *gpu);
void mxi_gpu_finish(MxiGpu *gpu);

// States

void mxi_gpu_set_viewport(MxiGpu *gpu, MxViewport viewport);
void mxi_gpu_set_scissor(MxiGpu *gpu, MxRect rectangle);
void mxi_gpu_set_blend(MxiGpu *gpu, const MxBlendState *state);
void mxi_gpu_set_depth_stencil(MxiGpu *gpu, const MxDepthStencilState *state);
void mxi_gpu_set_rasterizer(MxiGpu *gpu, const MxRasterizerState *state);
void mxi_gpu_set_sampler(MxiGpu *gpu, int slot, const MxSamplerState *state);

// Textures and targets

// The caller fills in the description, and create adds the API's objects.
typedef struct MxiGpuTexture {
    MxTextureKind kind;
    MxSurfaceFormat format;
    int width, height, depth, level_count;
    bool is_target;
    MxDepthFormat depth_format;
    int sample_count; // 0 unless multisampled
    uint32_t object, samples_object, depth_object;
} MxiGpuTexture;

typedef struct MxiGpuTarget {
    const MxiGpuTexture *texture;
    MxCubeMapFace face;
} MxiGpuTarget;

// Level 0 starts as `pixels` unless that is NULL; all else starts as zeros.
bool mxi_gpu_texture_create(MxiGpu *gpu, MxiGpuTexture *texture, const void *pixels);
void mxi_gpu_texture_destroy(MxiGpu *gpu, MxiGpuTexture *texture);

// Regions have no side left 0.
void mxi_gpu_texture_write(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, const void *data);
bool mxi_gpu_texture_read(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data);
void mxi_gpu_texture_generate_mipmaps(MxiGpu *gpu, const MxiGpuTexture *texture);

// A NULL texture empties the slot for samplers of that kind.
void mxi_gpu_set_texture(MxiGpu *gpu, int slot, MxTextureKind kind, const MxiGpuTexture *texture);

// The sample count that a target would get.
int mxi_gpu_sample_count(MxiGpu *gpu, MxSurfaceFormat format, int preferred);

void mxi_gpu_set_targets(MxiGpu *gpu, const MxiGpuTarget *targets, int count);

// Averages a multisampled target's samples into its texture; does nothing for others.
void mxi_gpu_resolve(MxiGpu *gpu, MxiGpuTarget target);

// Ignores the viewport, the scissor test and write masks.
void mxi_gpu_clear(MxiGpu *gpu, unsigned options, MxVec4 color, float depth, int stencil);

// Shows a target in the window, as large as fits.
void mxi_gpu_present(MxiGpu *gpu, const MxiGpuTexture *back_buffer);

// Buffers

typedef enum MxiGpuBufferKind {
    MXI_GPU_BUFFER_STATIC,
    MXI_GPU_BUFFER_DYNAMIC,
    MXI_GPU_BUFFER_RECORDS, // dynamic, and read by a vertex shader as an array of uvec4
} MxiGpuBufferKind;

typedef struct MxiGpuBuffer {
    uint32_t object, view_object;
    size_t size;
} MxiGpuBuffer;

// The contents are undefined if `data` is NULL.
bool mxi_gpu_buffer_create(MxiGpu *gpu, MxiGpuBuffer *buffer, MxiGpuBufferKind kind, const void *data, size_t size);
void mxi_gpu_buffer_destroy(MxiGpu *gpu, MxiGpuBuffer *buffer);
bool mxi_gpu_buffer_write(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, MxBytes bytes,
                          MxSetDataOptions options);
void mxi_gpu_buffer_read(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, void *data, size_t size);

// Copies all of `from` to the start of `to`.
void mxi_gpu_buffer_copy(MxiGpu *gpu, const MxiGpuBuffer *from, const MxiGpuBuffer *to);

// Write-only memory for a part of the buffer, had without waiting: `options` is DISCARD or NO_OVERWRITE. NULL on
// failure.
void *mxi_gpu_buffer_map(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, size_t size, MxSetDataOptions options);
void mxi_gpu_buffer_unmap(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t size_written);

// The buffer that shaders read through MXI_GPU_RECORDS_SLOT.
enum {
    MXI_GPU_RECORDS_SLOT = MX_MAX_TEXTURE_SLOTS
};
void mxi_gpu_set_records(MxiGpu *gpu, const MxiGpuBuffer *buffer);

// Programs

// Each source is compiled with VERTEX_SHADER or PIXEL_SHADER defined, after `defines`. The vertex stage gains the
// uniform vec2 MXI_GPU_PIXEL_SHIFT, which moves its output by that much of clip space.
typedef struct MxiGpuProgramDesc {
    const char *vertex_source, *pixel_source, *defines, *file_name;
} MxiGpuProgramDesc;

#define MXI_GPU_PIXEL_SHIFT "mx_pixel_shift"

enum {
    MXI_GPU_MAX_NAME = 128
};

typedef struct MxiGpuType {
    MxEffectParameterType base; // VOID for a type that effects cannot use
    int rows, columns;
} MxiGpuType;

// A uniform or a vertex input that a program really uses.
typedef struct MxiGpuVariable {
    char name[MXI_GPU_MAX_NAME]; // an array's has no "[0]"
    MxiGpuType type;
    int element_count, location;
} MxiGpuVariable;

// 0 on failure, with "file:line: cause".
uint32_t mxi_gpu_program_create(MxiGpu *gpu, const MxiGpuProgramDesc *desc);
void mxi_gpu_program_destroy(MxiGpu *gpu, uint32_t program);

// False once `index` is past the last.
bool mxi_gpu_program_input(MxiGpu *gpu, uint32_t program, int index, MxiGpuVariable *input);
bool mxi_gpu_program_uniform(MxiGpu *gpu, uint32_t program, int index, MxiGpuVariable *uniform);

// -1 if the program does not use it.
int mxi_gpu_program_location(MxiGpu *gpu, uint32_t program, const char *name);

// A uniform's elements, as floats or as 32-bit ints according to its type.
void mxi_gpu_program_read(MxiGpu *gpu, uint32_t program, const MxiGpuVariable *uniform, void *values);

// Makes a sampler read from a slot. False, with no error, if the program does not use it.
bool mxi_gpu_program_set_slot(MxiGpu *gpu, uint32_t program, const char *sampler, int slot);

void mxi_gpu_set_program(MxiGpu *gpu, uint32_t program);

// Set a uniform of the current program; they ignore location -1.
void mxi_gpu_set_uniform(MxiGpu *gpu, int location, MxiGpuType type, const void *values, int element_count);
void mxi_gpu_set_vec4s(MxiGpu *gpu, int location, const MxVec4 *values, int count);

// Drawing

typedef struct MxiGpuAttribute {
    const MxiGpuBuffer *buffer;
    size_t offset;
    MxVertexElementFormat format;
    int location, stride, instance_frequency;
} MxiGpuAttribute;

typedef struct MxiGpuDraw {
    MxPrimitiveType type;
    const MxiGpuBuffer *indices; // NULL to take vertices in order
    MxIndexElementSize index_size;
    int first, count; // of indices or vertices
    int base_vertex, instance_count;
} MxiGpuDraw;

void mxi_gpu_set_attributes(MxiGpu *gpu, const MxiGpuAttribute *attributes, int count);
void mxi_gpu_draw(MxiGpu *gpu, const MxiGpuDraw *draw);

// Occlusion queries

uint32_t mxi_gpu_query_create(MxiGpu *gpu);
void mxi_gpu_query_destroy(MxiGpu *gpu, uint32_t query);
void mxi_gpu_query_begin(MxiGpu *gpu, uint32_t query);
void mxi_gpu_query_end(MxiGpu *gpu);
bool mxi_gpu_query_is_complete(MxiGpu *gpu, uint32_t query);
uint32_t mxi_gpu_query_result(MxiGpu *gpu, uint32_t query);

#endif
