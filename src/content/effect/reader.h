// What the readers of XNA's and MonoGame's compiled effects share.
#ifndef MANX_SRC_CONTENT_EFFECT_READER_H
#define MANX_SRC_CONTENT_EFFECT_READER_H

#include <manx/core/error.h>
#include <manx/graphics/effect_definition.h>
#include <manx/graphics/vertex.h>

enum {
    MXI_EFFECT_MAX_NESTING = 8, // of structs
    MXI_SHADER_FLOAT_REGISTERS = 256,
    MXI_SHADER_OTHER_REGISTERS = 16, // of ints, of bools, of samplers and of inputs
};

// A failure sticks: each later call does nothing, and gives zeros, "" or NULL.
typedef struct MxiEffectReader {
    MxByteReader bytes;
    MxArena *arena;
    size_t work; // offsets can name the same bytes many times over, so what is made of them is counted
    MxEffectDefinition *definition;
} MxiEffectReader;

// reader.c

#define MXI_EFFECT_FAIL(reader, ...) mx_byte_reader_fail(&(reader)->bytes, __VA_ARGS__)
#define MXI_EFFECT_ADD(reader, items, count) \
    mxi_effect_add(reader, &(items), &(count), sizeof *(items)) // NOLINT(bugprone-sizeof-expression)

static inline uint32_t mxi_effect_word(MxiEffectReader *reader) {
    return mx_byte_reader_u32(&reader->bytes);
}

bool mxi_effect_spend(MxiEffectReader *reader, size_t bytes);
void *mxi_effect_alloc(MxiEffectReader *reader, size_t count, size_t size);
void *mxi_effect_add(MxiEffectReader *reader, void *array, int *count, size_t size);
const char *mxi_effect_format(MxiEffectReader *reader, const char *format, ...) MX_PRINTF(2, 3);

// A copy that ends at the first zero byte, if there is one.
const char *mxi_effect_string(MxiEffectReader *reader, MxBytes bytes);

// The value as an int; 0, with a failure, if it is more than `most`.
int mxi_effect_limit(MxiEffectReader *reader, uint32_t value, int most, const char *what);

// The parameter's index, or -1.
int mxi_effect_find(MxiEffectReader *reader, const char *name);

// Adds a state with a constant value.
void mxi_effect_add_state(MxiEffectReader *reader, MxEffectStates *states, MxEffectStateKind kind, int slot,
                          double value);

// Adds a step or a load, and grows the registers to hold it.
void mxi_effect_add_step(MxiEffectReader *reader, MxEffectCalculation *calculation, MxEffectStep step);
void mxi_effect_add_load(MxiEffectReader *reader, MxEffectCalculation *calculation, MxEffectLoad load);

// The slot of a shader's sampler register.
static inline int mxi_effect_slot(bool is_vertex_shader, int sampler) {
    return is_vertex_shader ? MX_EFFECT_FIRST_VERTEX_SLOT + sampler : sampler;
}

// compiled_effect.c and mgfx.c: each fills in the definition, from the reader's position.
void mxi_read_compiled_effect(MxiEffectReader *reader);
void mxi_read_mgfx(MxiEffectReader *reader);

// mojo_glsl.c: both formats' shaders are GLSL that MojoShader wrote, which this rewrites as a definition needs it.

typedef struct MxiShaderInput {
    const char *name;
    MxVertexElementUsage usage;
    int usage_index;
} MxiShaderInput;

typedef struct MxiMojoShader {
    const char *text;
    bool is_vertex_shader;
    MxiShaderInput inputs[MXI_SHADER_OTHER_REGISTERS];
    int input_count;
    int first_int, first_bool; // where those kinds of register follow the floats
    bool is_direct3d;          // its registers keep their numbers, and VPOS has Direct3D 9's pixel centres
    bool clamps_colors;        // as a vertex shader before version 3 does
} MxiMojoShader;

const char *mxi_rewrite_mojo_glsl(MxiEffectReader *reader, const MxiMojoShader *shader);

#endif
