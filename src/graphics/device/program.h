// A linked pair of shaders, with what a draw must supply to it.
#ifndef MANX_SRC_GRAPHICS_DEVICE_PROGRAM_H
#define MANX_SRC_GRAPHICS_DEVICE_PROGRAM_H

#include "graphics/gpu.h"

typedef struct MxiProgramInput {
    MxVertexElementUsage usage;
    int usage_index, location;
} MxiProgramInput;

// Manx's own shaders take their values in up to this many vec4 arrays, named mx_block0 and so on, so that one call
// uploads each.
enum {
    MXI_PROGRAM_BLOCKS = 4
};

typedef struct MxiProgram {
    uint32_t object;
    bool expands_sprites; // its vertex shader is sprite.glsl, which reads records and has no inputs
    int input_count;
    MxiProgramInput inputs[MX_MAX_VERTEX_ELEMENTS];
    unsigned sampled_slots; // a bit for each
    MxTextureKind slot_kinds[MX_MAX_TEXTURE_SLOTS];
    int pixel_shift_location;
    MxVec2 pixel_shift;
    int block_locations[MXI_PROGRAM_BLOCKS];
    uint64_t block_stamps[MXI_PROGRAM_BLOCKS]; // say whose values each holds

    const unsigned char *built_in_source; // with the variant, tells built-in programs apart
    unsigned variant;
    struct MxiProgram *next;
} MxiProgram;

// A NULL vertex source stands for the sprite vertex shader. NULL on failure.
MxiProgram *mxi_program_create(MxDevice *device, MxiGpuProgramDesc desc);
void mxi_program_destroy(MxDevice *device, MxiProgram *program);

// Makes a sampler, if the program uses it, read from a slot.
void mxi_program_set_slot(MxDevice *device, MxiProgram *program, const char *sampler, int slot, MxTextureKind kind);

// Makes the program, or with NULL none, the one that draws.
void mxi_program_use(MxDevice *device, MxiProgram *program);

// One of Manx's own shaders. Bit n of a variant defines options[n]. Its samplers are mx_texture0 and so on, and
// mx_cube1.
typedef struct MxiBuiltInShader {
    const char *file_name;
    const unsigned char *source;
    const char *const *options;
} MxiBuiltInShader;

extern const MxiBuiltInShader MXI_SPRITE_SHADER;

// The device's program for a variant, compiled when first asked for. NULL on failure.
MxiProgram *mxi_program_built_in(MxDevice *device, const MxiBuiltInShader *shader, unsigned variant);
void mxi_program_destroy_built_ins(MxDevice *device);

#endif
