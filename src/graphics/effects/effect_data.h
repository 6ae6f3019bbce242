// An effect as plain data. A front end fills it in from some kind of file, with no device, and custom_effect.c runs it.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_EFFECT_DATA_H
#define MANX_SRC_GRAPHICS_EFFECTS_EFFECT_DATA_H

#include <manx/graphics/effect_definition.h>

#include "graphics/gpu.h"

enum {
    MXI_EFFECT_MAX_PASSES = 64, // in all techniques of a GLSL file together
    MXI_EFFECT_MAX_PARAMETERS = MX_EFFECT_MAX_PARAMETERS,
    MXI_EFFECT_MAX_ELEMENTS = MX_EFFECT_MAX_ELEMENTS,
    MXI_EFFECT_MAX_NUMBERS = MXI_EFFECT_MAX_ELEMENTS * 16,
};

typedef union MxiNumber {
    float real;
    int32_t whole; // of an int or a bool
} MxiNumber;

// The nearest number of that type. A double holds any float or int exactly.
MxiNumber mxi_number(MxEffectParameterType type, double value);

// What a game sets by name. An effect keeps all its numbers in one array, in which each parameter has a run.
typedef struct MxiParameterData {
    const char *name;
    MxiShaderType type;
    int element_count;
    const MxiNumber *defaults; // NULL for zeros
    int first_number;
    int slot;                         // of a texture or a block; otherwise -1
    int line;                         // 0 if it is not known
    const MxEffectVariable *variable; // in the definition; NULL for a GLSL uniform
} MxiParameterData;

// Where a uniform of a pass's shaders gets its value.
typedef struct MxiBindingData {
    MxiGpuUniform uniform;
    int first_number; // of a numeric one
    int parameter;    // of a sampler or a block
} MxiBindingData;

typedef struct MxiPassData {
    const char *name;
    // As the seam takes them. With no vertex shader it draws only sprites, and gets Color, TextureCoordinate and
    // SourceBounds.
    const char *vertex_source, *pixel_source, *defines;
    const MxiBindingData *bindings;
    int binding_count;
    // A definition's pass has these instead. Its vertex source is only "" or NULL, to say whether it has that stage.
    const MxEffectPass *defined;
    const MxEffectShaderChoice *choices[2]; // its vertex and pixel shaders, which may be an earlier pass's
} MxiPassData;

typedef struct MxiTechniqueData {
    const char *name;
    int first_pass, pass_count;
} MxiTechniqueData;

// From that line of the shaders' text on, the lines are those of a file.
typedef struct MxiSourceSpan {
    int first_line;
    const char *file_name;
    int file_line;
    const struct MxiSourceSpan *previous;
} MxiSourceSpan;

// Starts zeroed. All that it points to is in its arena, but for the array of parameters.
typedef struct MxiEffectData {
    MxArena arena;
    const char *file_name;
    const MxiSourceSpan *last_span; // NULL if the lines are the file's own
    MxiParameterData *parameters;
    int parameter_count, parameter_capacity;
    int number_count;
    MxiTechniqueData *techniques;
    MxiPassData *passes;
    int technique_count, pass_count;
    const MxEffectDefinition *definition; // NULL for a GLSL file
    double *workspace;                    // for its calculations
} MxiEffectData;

// Leaves it zeroed. It may be partly filled in.
void mxi_effect_data_free(MxiEffectData *data);

// The parameter's index, or -1.
int mxi_effect_data_find(const MxiEffectData *data, const char *name);

// The parameter of that name, added zeroed if it is new. NULL on failure.
MxiParameterData *mxi_effect_data_add(MxiEffectData *data, MxText name);

// Gives the parameters their numbers and slots, in order, and checks them against the limits.
bool mxi_effect_data_lay_out(MxiEffectData *data);

// Sets the error to "file:line: cause", for a line of the shaders' text or 0. Returns false.
bool mxi_effect_data_fail(const MxiEffectData *data, int line, const char *format, ...) MX_PRINTF(3, 4);

static inline int mxi_parameter_number_count(const MxiParameterData *parameter) {
    return mxi_shader_type_number_count(parameter->type, parameter->element_count);
}

// The front end for GLSL files. Free the data afterwards, even if it fails.
bool mxi_effect_data_from_glsl(MxiEffectData *data, const MxEffectDesc *desc);

// Compiles the effect, which takes over the data and leaves it zeroed. On failure the data may be left as it was.
MxEffect mxi_effect_create_from_data(MxDevice *device, MxiEffectData *data);

#endif
