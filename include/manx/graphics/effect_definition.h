// A Direct3D 9 effect as plain data, with its shaders already in GLSL. The readers of compiled effects and the hlsl kit
// each make one, and packing stores it.
// Advanced: for reading annotations, or for a front end of your own.
#ifndef MANX_GRAPHICS_EFFECT_DEFINITION_H
#define MANX_GRAPHICS_EFFECT_DEFINITION_H

#include <manx/core/arena.h>
#include <manx/graphics/effect.h>

MX_BEGIN_DECLS

// Limits. A definition beyond one is refused.
#define MX_EFFECT_MAX_PARAMETERS 1024
#define MX_EFFECT_MAX_ELEMENTS 4096
#define MX_EFFECT_MAX_REGISTERS 4096 // in a calculation
#define MX_EFFECT_MAX_SHADERS 1024   // and as many passes
#define MX_EFFECT_MAX_FILE_SIZE ((size_t)1 << 24)

// The texture slot of a vertex shader's first sampler, of four. A pixel shader's sampler sN has slot N.
#define MX_EFFECT_FIRST_VERTEX_SLOT 11

// Variables

typedef struct MxEffectVariables {
    const struct MxEffectVariable *items;
    int count;
} MxEffectVariables;

// A parameter with its default, or an annotation with its value. A struct is a variable for each member.
typedef struct MxEffectVariable {
    const char *name;
    const char *semantic; // may be NULL
    MxEffectParameterType type;
    int row_count, column_count, element_count; // each at least 1
    const double *numbers;                      // element by element, and row by row
    int number_count;                           // all of them; or, for a parameter, 0 to start as zeros
    const char *text;                           // of a string; otherwise NULL
    MxEffectVariables annotations;              // of a parameter
} MxEffectVariable;

// The one with this name, or NULL. Does not set mx_error().
MX_API const MxEffectVariable *mx_effect_variables_find(MxEffectVariables variables, const char *name);

// The annotations of a parameter, a technique, or a pass of the current technique. They last as long as the effect's
// shaders. There are none if the index is out of range, or the effect is a stock or a GLSL one.
MX_API MxEffectVariables mx_effect_parameter_annotations(MxEffect effect, int index);
MX_API MxEffectVariables mx_effect_technique_annotations(MxEffect effect, int technique);
MX_API MxEffectVariables mx_effect_pass_annotations(MxEffect effect, int pass);

// Calculations: what the CPU works out from the parameters at each apply, preshaders included

// Copies a parameter into registers, with each row or column of each element at the start of a register of its own.
typedef struct MxEffectLoad {
    int parameter;
    int first_register, register_count; // what does not fit is left out
    bool by_columns;
} MxEffectLoad;

// With the operands a, b and c.
typedef enum MxEffectOperation {
    MX_EFFECT_OPERATION_CONSTANT, // the step's value
    MX_EFFECT_OPERATION_FETCH,    // the number that is b places after a; 0 outside the registers
    MX_EFFECT_OPERATION_MOVE,
    MX_EFFECT_OPERATION_NEGATE,
    MX_EFFECT_OPERATION_RECIPROCAL,
    MX_EFFECT_OPERATION_RECIPROCAL_ROOT, // of |a|
    MX_EFFECT_OPERATION_FRACTION,
    MX_EFFECT_OPERATION_TRUNCATE,
    MX_EFFECT_OPERATION_EXP2,
    MX_EFFECT_OPERATION_LOG2, // of |a|
    MX_EFFECT_OPERATION_SIN,
    MX_EFFECT_OPERATION_COS,
    MX_EFFECT_OPERATION_ASIN,
    MX_EFFECT_OPERATION_ACOS,
    MX_EFFECT_OPERATION_ATAN,
    MX_EFFECT_OPERATION_ATAN2,
    MX_EFFECT_OPERATION_ADD,
    MX_EFFECT_OPERATION_MULTIPLY,
    MX_EFFECT_OPERATION_DIVIDE,
    MX_EFFECT_OPERATION_POWER, // of |a|
    MX_EFFECT_OPERATION_MIN,
    MX_EFFECT_OPERATION_MAX,
    MX_EFFECT_OPERATION_LESS, // 1 or 0, as is the next
    MX_EFFECT_OPERATION_GREATER_EQUAL,
    MX_EFFECT_OPERATION_MULTIPLY_ADD,   // a * b + c
    MX_EFFECT_OPERATION_SELECT,         // a != 0 ? b : c
    MX_EFFECT_OPERATION_SELECT_BY_SIGN, // a >= 0 ? b : c
    MX_EFFECT_OPERATION_COUNT,
} MxEffectOperation;

// The result of an operation; 0 for CONSTANT and FETCH, which need a step.
MX_API double mx_effect_operation_result(MxEffectOperation operation, double a, double b, double c);

// The result and the operands are places among the numbers: 4 * register + component.
typedef struct MxEffectStep {
    MxEffectOperation operation;
    int result, operands[3];
    double value;
} MxEffectStep;

// The registers, of four numbers each, start as zeros. Then come the loads, and then the steps.
typedef struct MxEffectCalculation {
    int register_count;
    const MxEffectLoad *loads;
    const MxEffectStep *steps;
    int load_count, step_count;
} MxEffectCalculation;

// States

// Numbered as in a compiled effect. Their values are Direct3D 9's: a CULL_MODE of 1 is D3DCULL_NONE.
typedef enum MxEffectStateKind {
    MX_EFFECT_STATE_Z_ENABLE = 0,
    MX_EFFECT_STATE_FILL_MODE = 1,
    MX_EFFECT_STATE_Z_WRITE_ENABLE = 3,
    MX_EFFECT_STATE_SRC_BLEND = 6,
    MX_EFFECT_STATE_DEST_BLEND = 7,
    MX_EFFECT_STATE_CULL_MODE = 8,
    MX_EFFECT_STATE_Z_FUNC = 9,
    MX_EFFECT_STATE_ALPHA_BLEND_ENABLE = 13,
    MX_EFFECT_STATE_STENCIL_ENABLE = 22,
    MX_EFFECT_STATE_STENCIL_FAIL = 23,
    MX_EFFECT_STATE_STENCIL_Z_FAIL = 24,
    MX_EFFECT_STATE_STENCIL_PASS = 25,
    MX_EFFECT_STATE_STENCIL_FUNC = 26,
    MX_EFFECT_STATE_STENCIL_REF = 27,
    MX_EFFECT_STATE_STENCIL_MASK = 28,
    MX_EFFECT_STATE_STENCIL_WRITE_MASK = 29,
    MX_EFFECT_STATE_MULTI_SAMPLE_ANTIALIAS = 67,
    MX_EFFECT_STATE_MULTI_SAMPLE_MASK = 68,
    MX_EFFECT_STATE_COLOR_WRITE_ENABLE = 73,
    MX_EFFECT_STATE_BLEND_OP = 75,
    MX_EFFECT_STATE_SCISSOR_TEST_ENABLE = 78,
    MX_EFFECT_STATE_SLOPE_SCALE_DEPTH_BIAS = 79,
    MX_EFFECT_STATE_TWO_SIDED_STENCIL_MODE = 88,
    MX_EFFECT_STATE_CCW_STENCIL_FAIL = 89,
    MX_EFFECT_STATE_CCW_STENCIL_Z_FAIL = 90,
    MX_EFFECT_STATE_CCW_STENCIL_PASS = 91,
    MX_EFFECT_STATE_CCW_STENCIL_FUNC = 92,
    MX_EFFECT_STATE_COLOR_WRITE_ENABLE1 = 93,
    MX_EFFECT_STATE_COLOR_WRITE_ENABLE2 = 94,
    MX_EFFECT_STATE_COLOR_WRITE_ENABLE3 = 95,
    MX_EFFECT_STATE_BLEND_FACTOR = 96,
    MX_EFFECT_STATE_DEPTH_BIAS = 98,
    MX_EFFECT_STATE_SEPARATE_ALPHA_BLEND_ENABLE = 99,
    MX_EFFECT_STATE_SRC_BLEND_ALPHA = 100,
    MX_EFFECT_STATE_DEST_BLEND_ALPHA = 101,
    MX_EFFECT_STATE_BLEND_OP_ALPHA = 102,
    // From here on, each is of one texture slot.
    MX_EFFECT_STATE_TEXTURE = 164, // its value is the index of a parameter
    MX_EFFECT_STATE_ADDRESS_U = 165,
    MX_EFFECT_STATE_ADDRESS_V = 166,
    MX_EFFECT_STATE_ADDRESS_W = 167,
    MX_EFFECT_STATE_MAG_FILTER = 169,
    MX_EFFECT_STATE_MIN_FILTER = 170,
    MX_EFFECT_STATE_MIP_FILTER = 171,
    MX_EFFECT_STATE_MIP_MAP_LOD_BIAS = 172,
    MX_EFFECT_STATE_MAX_MIP_LEVEL = 173,
    MX_EFFECT_STATE_MAX_ANISOTROPY = 174,
    MX_EFFECT_STATE_COUNT,
} MxEffectStateKind;

// Its name in an .fx file, such as "CullMode"; NULL for a number that is not listed above.
MX_API const char *mx_effect_state_name(MxEffectStateKind kind);

typedef struct MxEffectState {
    MxEffectStateKind kind;
    int slot;
    double value;
    MxEffectCalculation calculation; // if it has registers, its first number is the value instead
} MxEffectState;

// As in XNA, states that are not listed stay as the device has them.
typedef struct MxEffectStates {
    const MxEffectState *items;
    int count;
} MxEffectStates;

// Shaders and passes

typedef struct MxEffectSampler {
    const char *name;           // of the uniform
    MxEffectParameterType type; // TEXTURE_2D, _3D, _CUBE or _2D_ARRAY
    bool compares;              // it is a shadow sampler
    int slot;
} MxEffectSampler;

// The source is one stage, written as for a GLSL effect but for two kinds of name, which it uses without declaring:
// - `mx_registers`, an array of vec4, holds the first `uniform_count` registers of the calculation.
// - A name such as `mx_io_TEXCOORD0` is a vec4 that goes from one stage to the next. A pixel shader reads (0, 0, 0, 1)
//   from one that the vertex shader does not mention. A sprite batch gives COLOR0 and TEXCOORD0.
typedef struct MxEffectShader {
    bool is_vertex_shader;
    const char *source;
    const char *file_name; // of the author's function, for errors; NULL for the effect's own
    int line;              // 0 if it is not known
    int uniform_count;
    MxEffectCalculation calculation;
    const MxEffectSampler *samplers;
    int sampler_count;
    MxEffectStates states; // of its samplers
} MxEffectShader;

// With no shaders, a pass keeps that of the technique's pass before, or else a sprite batch's.
typedef struct MxEffectShaderChoice {
    const int *shaders; // places in the definition's array
    int shader_count;
    MxEffectCalculation index; // its first number chooses among them; with no registers, the first is taken
} MxEffectShaderChoice;

typedef struct MxEffectPass {
    const char *name;
    MxEffectVariables annotations;
    MxEffectShaderChoice vertex_shader, pixel_shader;
    MxEffectStates states;
} MxEffectPass;

typedef struct MxEffectTechnique {
    const char *name;
    MxEffectVariables annotations;
    const MxEffectPass *passes;
    int pass_count;
} MxEffectTechnique;

typedef struct MxEffectDefinition {
    MxEffectVariables parameters;
    const MxEffectShader *shaders;
    const MxEffectTechnique *techniques;
    int shader_count, technique_count;
    const char *defines; // the macros that its source was compiled with; NULL if it is not from source
} MxEffectDefinition;

// Whether every index, count and name in it is sound; if not, mx_error() says which. It needs no device.
MX_API bool mx_effect_definition_validate(const MxEffectDefinition *definition);

// Validates it, and gives it as a file that every later release reads, on every platform, with no kit and no library.
// Release the bytes with mx_bytes_free.
MX_API bool mx_effect_definition_encode(const MxEffectDefinition *definition, MxBytes *file);

// Whether the bytes begin as such a file does.
MX_API bool mx_effect_definition_is_encoded(MxBytes file);

// Compiles an effect from a copy of the definition. `file_name`, for errors, may be NULL. A null handle on failure.
MX_API MxEffect mx_effect_create_from_definition(MxDevice *device, const MxEffectDefinition *definition,
                                                 const char *file_name);

// A pass that chooses its shaders by a parameter links each pair when it is first applied. This links them all, to find
// a fault or to avoid a pause in play. It has nothing to do for other effects.
MX_API bool mx_effect_link_all(MxEffect effect);

MX_END_DECLS

#endif
