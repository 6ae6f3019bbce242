// GLSL's types, and the things that a shader declares.
#ifndef MANX_SRC_GRAPHICS_GLSL_TYPE_H
#define MANX_SRC_GRAPHICS_GLSL_TYPE_H

#include "graphics/glsl/unit.h"
#include "graphics/shader_type.h"

enum {
    MXI_GLSL_MAX_NUMBERS = 1 << 20, // in one value; a larger type counts as having this many
    MXI_GLSL_UNSIZED = -1,
};

typedef enum MxiGlslBase {
    MXI_GLSL_UNKNOWN, // also void, and whatever needs an extension
    MXI_GLSL_BOOL,
    MXI_GLSL_INT,
    MXI_GLSL_UINT,
    MXI_GLSL_FLOAT,
    MXI_GLSL_SAMPLER,
    MXI_GLSL_STRUCT,
} MxiGlslBase;

typedef struct MxiGlslSymbol MxiGlslSymbol;

typedef struct MxiGlslType {
    MxiGlslBase base;
    int rows, columns; // a vector is one column
    int length;        // of an array; otherwise 0
    int sampler;       // which of the sampler types
    const MxiGlslSymbol *structure;
} MxiGlslType;

typedef enum MxiGlslSymbolKind {
    MXI_GLSL_VARIABLE,
    MXI_GLSL_FUNCTION,
    MXI_GLSL_STRUCTURE, // or a block
} MxiGlslSymbolKind;

struct MxiGlslSymbol {
    MxiGlslSymbolKind kind;
    MxiGlslToken *name;
    const char *es_name;   // NULL if it keeps its own
    MxiGlslType type;      // a function's is that of its result
    const double *numbers; // a constant's, or a uniform's initialiser
    bool is_constant, is_used;
    bool is_output;           // a parameter that is only written
    MxiGlslToken *open_size;  // the "[" of an array whose length comes from the indices that are used on it
    MxiGlslSymbol *members;   // of a struct, or a function's parameters
    MxiGlslSymbol *last;      // of those
    int number_count;         // in all the members
    MxiGlslSymbol *next;      // member, or uniform
    MxiGlslSymbol *hidden;    // what the name meant before
    MxiGlslSymbol *preceding; // the symbol that was declared before it
};

static inline MxiGlslType mxi_glsl_vector(MxiGlslBase base, int rows) {
    return (MxiGlslType){.base = base, .rows = rows, .columns = 1};
}

// Whether it is a scalar, a vector or a matrix.
static inline bool mxi_glsl_is_numeric(MxiGlslType type) {
    return type.base >= MXI_GLSL_BOOL && type.base <= MXI_GLSL_FLOAT && type.length == 0;
}

static inline bool mxi_glsl_is_integer(MxiGlslType type) {
    return (type.base == MXI_GLSL_INT || type.base == MXI_GLSL_UINT) && type.length == 0;
}

static inline bool mxi_glsl_is_sampler(MxiGlslType type) {
    return type.base == MXI_GLSL_SAMPLER && type.length == 0;
}

// The built-in type of that name; otherwise an unknown one.
MxiGlslType mxi_glsl_built_in_type(MxText name);

bool mxi_glsl_type_equals(MxiGlslType a, MxiGlslType b);

// The numbers in a value of the type, at least 1.
int mxi_glsl_number_count(MxiGlslType type);

// One element of the type as effects describe it.
MxiShaderType mxi_glsl_shader_type(MxiGlslType type);

#endif
