// A linked pair of shaders, with what a draw must supply to it.
#ifndef MANX_SRC_GRAPHICS_DEVICE_PROGRAM_H
#define MANX_SRC_GRAPHICS_DEVICE_PROGRAM_H

#include <manx/graphics/uniform_buffer.h>

#include "graphics/gpu.h"

// Manx's own shaders take their values in their first few uniforms, each an array of vec4, so that one call uploads it.
enum {
    MXI_PROGRAM_STAMPS = 8,
    MXI_PROGRAM_SPRITE_VECTORS = 12,
};

typedef struct MxiProgramBlock {
    const char *name;
    size_t size;
} MxiProgramBlock;

// One of Manx's own shaders. Bit n of a variant defines options[n].
typedef struct MxiBuiltInShader {
    const char *file_name;
    const unsigned char *source;
    const char *const *options;
    const MxiGpuUniform *uniforms;
    int uniform_count;
    bool reads_records;
} MxiBuiltInShader;

typedef struct MxiProgram {
    MxiGpuProgram *object;
    bool expands_sprites; // its vertex shader reads records, and has no inputs
    int input_count;
    MxiGpuInput inputs[MX_MAX_VERTEX_ELEMENTS];
    unsigned sampled_slots, block_slots; // a bit for each that it uses
    MxiShaderType samplers[MX_MAX_TEXTURE_SLOTS];
    MxiProgramBlock blocks[MX_MAX_UNIFORM_BLOCKS];
    unsigned used_uniforms;                            // a bit for each of those that have a stamp
    uint64_t stamps[MXI_PROGRAM_STAMPS];               // say whose values each holds
    MxVec4 sprite_uniform[MXI_PROGRAM_SPRITE_VECTORS]; // if it expands sprites, the MxiSpriteUniform that it holds

    const MxiBuiltInShader *built_in; // with the variant, tells built-in programs apart
    unsigned variant;
    struct MxiProgram *next;
} MxiProgram;

// The names of the blocks must outlive it. NULL on failure, reported as by mxi_gpu_program_create.
MxiProgram *mxi_program_create(MxDevice *device, const MxiGpuProgramDesc *desc, int *error_line);
void mxi_program_destroy(MxDevice *device, MxiProgram *program);

// Makes the program, or with NULL none, the one that draws.
void mxi_program_use(MxDevice *device, MxiProgram *program);

// The device's program for a variant, compiled when first asked for. NULL on failure.
MxiProgram *mxi_program_built_in(MxDevice *device, const MxiBuiltInShader *shader, unsigned variant);
void mxi_program_destroy_built_ins(MxDevice *device);

// Entries for MxiBuiltInShader.uniforms.
#define MXI_VEC4_ARRAY(name, count) \
    { name, {MX_EFFECT_PARAMETER_TYPE_SINGLE, 1, 4, false}, count, 0 }
#define MXI_SAMPLER(name, kind, slot) \
    { name, {MX_EFFECT_PARAMETER_TYPE_TEXTURE_##kind, 1, 1, false}, 1, slot }

#endif
