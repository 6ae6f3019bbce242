// The seam between the graphics layer and a graphics API; gl/ implements it. Everything above has been validated, and
// keeps within the capabilities, so these calls trust their arguments. Conventions are XNA's: row 0 is the top, depth
// is 0 to 1, front faces are clockwise. A create gives NULL on failure, and a destroy accepts NULL.
#ifndef MANX_SRC_GRAPHICS_GPU_H
#define MANX_SRC_GRAPHICS_GPU_H

#include <manx/graphics/adapter.h>
#include <manx/graphics/draw.h>
#include <manx/platform/window.h>

#include "graphics/shader_type.h"

typedef struct MxiGpu MxiGpu;
typedef struct MxiGpuTexture MxiGpuTexture;
typedef struct MxiGpuBuffer MxiGpuBuffer;
typedef struct MxiGpuProgram MxiGpuProgram;
typedef struct MxiGpuQuery MxiGpuQuery;

// Flags for what can be done with a texture of some format.
enum {
    MXI_GPU_STORES = 1 << 0, // it can be made, written and sampled
    MXI_GPU_STORES_SRGB = 1 << 1,
    MXI_GPU_READS = 1 << 2,
    MXI_GPU_FILTERS = 1 << 3,
    MXI_GPU_MAKES_MIPMAPS = 1 << 4,
    MXI_GPU_DRAWS = 1 << 5,
    MXI_GPU_BLENDS = 1 << 6,
};

typedef struct MxiGpuCapabilities {
    MxGraphicsAdapter adapter; // all but its display
    const char *api_name;      // for messages about what it lacks
    unsigned formats[MX_SURFACE_FORMAT_COUNT];
    int max_vertex_stride;
    size_t max_records_size;
    bool has_partial_blocks;  // a compressed level may have sides that are not multiples of 4
    bool has_wire_frame;      // the fill mode
    bool has_sample_mask;     // MxBlendState.multi_sample_mask
    bool has_aliasing_switch; // MxRasterizerState.multi_sample_anti_alias
    bool has_separate_masks;  // each target can have its own colour write channels
    bool has_index_65535;     // otherwise that value of a 16-bit index ends the strip
    bool counts_samples;      // otherwise a query gives only 0 or 1
    bool waits_for_queries;   // otherwise a result can be had only once it is complete
} MxiGpuCapabilities;

// Makes a context for the window, which must outlive it.
MxiGpu *mxi_gpu_create(MxWindow *window);
void mxi_gpu_destroy(MxiGpu *gpu);
const MxiGpuCapabilities *mxi_gpu_capabilities(const MxiGpu *gpu);
void mxi_gpu_finish(MxiGpu *gpu);

// Whether the driver has taken the context away, with every object in it. Calls then do nothing, and creates fail.
bool mxi_gpu_is_lost(const MxiGpu *gpu);

// States. Setting one to the value that it has costs next to nothing.

void mxi_gpu_set_viewport(MxiGpu *gpu, MxViewport viewport);
void mxi_gpu_set_scissor(MxiGpu *gpu, MxRect rectangle);
void mxi_gpu_set_blend(MxiGpu *gpu, const MxBlendState *state);
void mxi_gpu_set_depth_stencil(MxiGpu *gpu, const MxDepthStencilState *state);
void mxi_gpu_set_rasterizer(MxiGpu *gpu, const MxRasterizerState *state);

// Textures and targets

typedef struct MxiGpuTextureDesc {
    MxTextureKind kind;
    MxSurfaceFormat format;
    int width, height, level_count;
    int depth; // the slices of a 3D texture, or the layers of an array
    bool is_srgb, is_target;
    bool is_uninitialized; // it need not start as zeros
    bool is_depth;         // a target with no colour, whose depth is what is sampled
    MxDepthFormat depth_format;
    int sample_count; // 0 unless multisampled
} MxiGpuTextureDesc;

typedef struct MxiGpuTarget {
    const MxiGpuTexture *texture;
    MxCubeMapFace face;
    int layer;
} MxiGpuTarget;

// Level 0 starts as `pixels` unless that is NULL; all else starts as zeros, and depth as 1.
MxiGpuTexture *mxi_gpu_texture_create(MxiGpu *gpu, const MxiGpuTextureDesc *desc, const void *pixels);
void mxi_gpu_texture_destroy(MxiGpu *gpu, MxiGpuTexture *texture);

// As mx_texture_reserve.
bool mxi_gpu_texture_reserve(MxiGpu *gpu, const MxiGpuTextureDesc *desc);

// Regions have no side left 0.
void mxi_gpu_texture_write(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, const void *data);
bool mxi_gpu_texture_read(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data);
void mxi_gpu_texture_generate_mipmaps(MxiGpu *gpu, const MxiGpuTexture *texture);

// Says what samplers of that type read from a slot, and how. With no texture they read opaque black.
void mxi_gpu_set_texture(MxiGpu *gpu, int slot, MxiShaderType sampler, const MxiGpuTexture *texture,
                         const MxSamplerState *state);

// The sample count that a target would get.
int mxi_gpu_sample_count(MxiGpu *gpu, MxSurfaceFormat format, int preferred);

// A depth texture, if there is one, is last, and stands in for the first target's depth buffer.
void mxi_gpu_set_targets(MxiGpu *gpu, const MxiGpuTarget *targets, int count);

// Brings a multisampled target's samples into its texture; does nothing for others.
void mxi_gpu_resolve(MxiGpu *gpu, MxiGpuTarget target);

// Copies what has been drawn to one target, with its samples resolved, into the texture of another of its size and
// format.
void mxi_gpu_copy_target(MxiGpu *gpu, MxiGpuTarget from, MxiGpuTarget to);

// Ignores the viewport, the scissor test and write masks.
void mxi_gpu_clear(MxiGpu *gpu, unsigned options, MxVec4 color, float depth, int stencil);

// Shows a target in the window, as large as fits.
void mxi_gpu_present(MxiGpu *gpu, const MxiGpuTexture *back_buffer);

// Buffers

// A buffer serves in one role for all its life.
typedef enum MxiGpuBufferRole {
    MXI_GPU_VERTICES,
    MXI_GPU_INDICES,
    MXI_GPU_UNIFORMS,
    MXI_GPU_RECORDS, // an array of uvec4, any of which a vertex shader can fetch with mx_record(index)
} MxiGpuBufferRole;

typedef struct MxiGpuBufferDesc {
    MxiGpuBufferRole role;
    size_t size;
    const void *data; // NULL leaves the contents undefined, as those of records always start
    bool is_dynamic;  // it is rewritten often
} MxiGpuBufferDesc;

MxiGpuBuffer *mxi_gpu_buffer_create(MxiGpu *gpu, const MxiGpuBufferDesc *desc);
void mxi_gpu_buffer_destroy(MxiGpu *gpu, MxiGpuBuffer *buffer);

// For every role but records.
bool mxi_gpu_buffer_write(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, MxBytes bytes,
                          MxSetDataOptions options);
bool mxi_gpu_buffer_read(MxiGpu *gpu, const MxiGpuBuffer *buffer, size_t offset, void *data, size_t size);

// Write-only memory for a part of the buffer, had without waiting: `options` is DISCARD or NO_OVERWRITE. NULL on
// failure. The unmap says how much of it, from its start, was written.
void *mxi_gpu_buffer_map(MxiGpu *gpu, MxiGpuBuffer *buffer, size_t offset, size_t size, MxSetDataOptions options);
void mxi_gpu_buffer_unmap(MxiGpu *gpu, MxiGpuBuffer *buffer, size_t size_written);

// Says that the last draw from a buffer of records has been made, and that it will next be mapped to discard them. If
// the GPU has finished by then, the same memory serves again.
void mxi_gpu_release_records(MxiGpu *gpu, MxiGpuBuffer *buffer);

// Copies all of one buffer of records to the start of another.
void mxi_gpu_copy_records(MxiGpu *gpu, const MxiGpuBuffer *from, MxiGpuBuffer *to);

void mxi_gpu_set_records(MxiGpu *gpu, const MxiGpuBuffer *buffer);
void mxi_gpu_set_uniform_buffer(MxiGpu *gpu, int slot, const MxiGpuBuffer *buffer);

// Programs

// A uniform, a sampler or a uniform block. Calls refer to it by its place in the program's description.
typedef struct MxiGpuUniform {
    const char *name;
    MxiShaderType type;
    int element_count;
    int slot; // of a sampler or a block
} MxiGpuUniform;

// Shaders are GLSL 3.30 with no #version, whatever the API, and write positions as for Direct3D. Each is compiled with
// VERTEX_SHADER or PIXEL_SHADER defined. Vertex inputs are named for their usage, and blocks are laid out as std140.
typedef struct MxiGpuProgramDesc {
    const char *vertex_source, *pixel_source;
    const char *defines;           // goes before each
    const MxiGpuUniform *uniforms; // all that they use, and perhaps more
    int uniform_count;
    bool reads_records;
} MxiGpuProgramDesc;

typedef struct MxiGpuInput {
    MxVertexElementUsage usage;
    int usage_index;
} MxiGpuInput;

// On failure mx_error() has the cause alone, and `error_line` its line in the source, or 0.
MxiGpuProgram *mxi_gpu_program_create(MxiGpu *gpu, const MxiGpuProgramDesc *desc, int *error_line);
void mxi_gpu_program_destroy(MxiGpu *gpu, MxiGpuProgram *program);

// Copies out the vertex inputs that the program really reads, and returns how many there are.
int mxi_gpu_program_inputs(const MxiGpuProgram *program, MxiGpuInput inputs[MX_MAX_VERTEX_ELEMENTS]);
bool mxi_gpu_program_uses(const MxiGpuProgram *program, int uniform);

// The bytes that a buffer must have to feed a block.
size_t mxi_gpu_program_block_size(const MxiGpuProgram *program, int uniform);

void mxi_gpu_set_program(MxiGpu *gpu, MxiGpuProgram *program);

// Sets the first elements of a numeric uniform that the current program uses, from floats or 32-bit ints. The program
// keeps them; until then their values are undefined.
void mxi_gpu_set_uniform(MxiGpu *gpu, int uniform, const void *values, int element_count);

// Moves what the current program draws by that much of clip space. The program keeps it.
void mxi_gpu_set_position_shift(MxiGpu *gpu, MxVec2 shift);

// Drawing

typedef struct MxiGpuAttribute {
    const MxiGpuBuffer *buffer;
    size_t offset;
    MxVertexElementFormat format;
    int stride, instance_frequency;
} MxiGpuAttribute;

typedef struct MxiGpuDraw {
    MxPrimitiveType type;
    const MxiGpuBuffer *indices; // NULL to take vertices in order
    MxIndexElementSize index_size;
    int first, count; // of indices or vertices
    int base_vertex;  // gl_VertexID may or may not include it
    int instance_count;
} MxiGpuDraw;

// Takes an attribute for each input of the current program.
void mxi_gpu_set_attributes(MxiGpu *gpu, const MxiGpuAttribute *attributes);
void mxi_gpu_draw(MxiGpu *gpu, const MxiGpuDraw *draw);

// Sets the driver to work on what has been drawn so far, and does not wait.
void mxi_gpu_flush(MxiGpu *gpu);

// Draws a list of primitives `part_size` vertices at a time, and sets the driver to work on each whole part at once.
void mxi_gpu_draw_in_parts(MxiGpu *gpu, const MxiGpuDraw *draw, int part_size);

// Occlusion queries

MxiGpuQuery *mxi_gpu_query_create(MxiGpu *gpu);
void mxi_gpu_query_destroy(MxiGpu *gpu, MxiGpuQuery *query);
void mxi_gpu_query_begin(MxiGpu *gpu, const MxiGpuQuery *query);
void mxi_gpu_query_end(MxiGpu *gpu);
bool mxi_gpu_query_is_complete(MxiGpu *gpu, const MxiGpuQuery *query);
uint32_t mxi_gpu_query_result(MxiGpu *gpu, const MxiGpuQuery *query);

#endif
