// The parts of the reader of Direct3D 9's compiled effects (fx_2_0), which is what XNA's pipeline makes. All of the
// file is read here but the shaders' instructions, which are checked here and then given to MojoShader.
#ifndef MANX_SRC_CONTENT_EFFECT_COMPILED_H
#define MANX_SRC_CONTENT_EFFECT_COMPILED_H

#include "content/effect/reader.h"

// D3DXPARAMETER_CLASS and D3DXPARAMETER_TYPE. The types up to the last texture are those of MxEffectParameterType.
enum {
    MXI_D3D_CLASS_VECTOR = 1,
    MXI_D3D_CLASS_MATRIX_COLUMNS = 3,
    MXI_D3D_CLASS_OBJECT = 4,
    MXI_D3D_CLASS_STRUCT = 5,
    MXI_D3D_TYPE_FIRST_SAMPLER = 10,
    MXI_D3D_TYPE_SAMPLER_3D = 13,
    MXI_D3D_TYPE_LAST_SAMPLER = 14, // the cube's
    MXI_D3D_TYPE_PIXEL_SHADER = 15,
    MXI_D3D_TYPE_VERTEX_SHADER = 16,
};

// A run of the file's bytes.
typedef struct MxiSpan {
    size_t start, size;
} MxiSpan;

// How the file gives a state's value, if it is not a constant.
typedef enum MxiResourceUsage {
    MXI_RESOURCE_CODE,      // a shader, or an expression
    MXI_RESOURCE_NAME,      // of a parameter
    MXI_RESOURCE_SELECTION, // the name of an array, and then an expression for the index
} MxiResourceUsage;

typedef struct MxiFxState {
    uint32_t operation, index;
    struct MxiFxValue *value;
    MxiResourceUsage usage;
    MxiSpan resource; // empty if there is none
} MxiFxState;

// A parameter, an annotation or a state's value; or one element or member of those.
typedef struct MxiFxValue {
    MxEffectVariable variable; // its type may be one of Direct3D's beyond the enum
    int *objects;              // for each element of a string, a texture or a shader
    MxiFxState *states;        // of a sampler
    int state_count;
} MxiFxValue;

typedef struct MxiFxValues {
    MxiFxValue *items;
    int count;
} MxiFxValues;

typedef struct MxiFxObject {
    MxiSpan data;
    int shader; // one more than its place in the definition, once it is there
} MxiFxObject;

typedef struct MxiFxFile {
    MxiEffectReader *reader;
    size_t base; // what offsets count from
    MxiFxObject *objects;
    int object_count;
    MxiFxValues parameters; // samplers and shaders among them
} MxiFxFile;

// compiled_values.c

// Reads the two offsets of a type and a value, and adds a value for each member and each element of a struct or
// a sampler.
void mxi_fx_read_values(MxiFxFile *file, MxiFxValues *values);
MxiFxState *mxi_fx_read_states(MxiFxFile *file, int count);
const char *mxi_fx_read_name(MxiFxFile *file);
const MxiFxValue *mxi_fx_find(MxiFxFile *file, const char *name); // NULL, with a failure, if there is none

static inline bool mxi_fx_is_sampler(const MxiFxValue *value) {
    return (int)value->variable.type >= MXI_D3D_TYPE_FIRST_SAMPLER &&
           (int)value->variable.type <= MXI_D3D_TYPE_LAST_SAMPLER;
}

// compiled_effect.c. Adds a sampler parameter's states, for a slot.
void mxi_fx_add_sampler_states(MxiFxFile *file, const MxiFxValue *sampler, int slot, MxEffectStates *states);

// compiled_shader.c. Adds a shader to the definition, and returns its place.
int mxi_fx_add_shader(MxiFxFile *file, MxiSpan code);

// constant_table.c

typedef enum MxiRegisterSet {
    MXI_REGISTER_SET_BOOL,
    MXI_REGISTER_SET_INT,
    MXI_REGISTER_SET_FLOAT,
    MXI_REGISTER_SET_SAMPLER,
} MxiRegisterSet;

// The registers of a parameter, or of one member of a struct.
typedef struct MxiConstant {
    const char *name;
    MxiRegisterSet set;
    int first_register, register_count;
    bool by_columns;
    int type; // D3DXPARAMETER_TYPE
} MxiConstant;

typedef struct MxiConstants {
    MxiConstant *items;
    int count;
} MxiConstants;

// The rest of the comment that has this tag, among those that follow the code's version. Empty if there is none.
MxiSpan mxi_fx_find_comment(MxiEffectReader *reader, MxiSpan code, const char *tag);
MxiConstants mxi_fx_read_constants(MxiEffectReader *reader, MxiSpan code);

// Loads a constant's parameter, with register 0 of its set at `first_register`.
void mxi_fx_load_constant(MxiEffectReader *reader, const MxiConstant *constant, int first_register,
                          MxEffectCalculation *calculation);

// preshader.c. Adds the preshader's steps, which write each set of registers from that place in `outputs`, and work in
// the registers after those that the calculation has.
void mxi_fx_read_preshader(MxiEffectReader *reader, MxiSpan code, const int outputs[MXI_REGISTER_SET_SAMPLER],
                           MxEffectCalculation *calculation);

// bytecode.c

// A shader's instructions, rebuilt from only what has been checked.
typedef struct MxiBytecode {
    uint32_t *words;
    int word_count;
    bool is_vertex_shader;
    int major_version;
    bool is_indexed;                      // it addresses float registers relatively
    int counts[MXI_REGISTER_SET_SAMPLER]; // of the registers that it names, in each set
    MxEffectCalculation defined;          // the constants that an indexed shader defines, which are taken out of it
} MxiBytecode;

MxiBytecode mxi_fx_check_bytecode(MxiEffectReader *reader, MxiSpan code, const MxiConstants *constants);

// mojoshader.c. Fills in the GLSL's text and inputs, and the shader's samplers.
void mxi_fx_translate(MxiEffectReader *reader, const MxiBytecode *bytecode, const MxiConstants *constants,
                      MxiMojoShader *glsl, MxEffectShader *shader);

#endif
