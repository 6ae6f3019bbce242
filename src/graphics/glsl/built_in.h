// GLSL's built-in functions: what each takes and gives, and how to work it out for constants.
#ifndef MANX_SRC_GRAPHICS_GLSL_BUILT_IN_H
#define MANX_SRC_GRAPHICS_GLSL_BUILT_IN_H

#include "graphics/glsl/parser.h"

typedef enum MxiGlslResult {
    MXI_GLSL_GIVES_WIDEST, // the type of the first argument that is not a scalar, with the base of the first of all
    MXI_GLSL_GIVES_BOOLS,  // as many of these as that has components
    MXI_GLSL_GIVES_INTS,
    MXI_GLSL_GIVES_UINTS,
    MXI_GLSL_GIVES_FLOATS,
    MXI_GLSL_GIVES_BOOL,
    MXI_GLSL_GIVES_FLOAT,
    MXI_GLSL_GIVES_TRANSPOSE,
    MXI_GLSL_GIVES_OUTER_PRODUCT,
    MXI_GLSL_GIVES_TEXEL,
    MXI_GLSL_GIVES_TEXTURE_SIZE,
} MxiGlslResult;

// The arguments are constants. Those past `count` repeat the last, so that a wrong call reads nothing that is not
// there.
typedef struct MxiGlslCall {
    const MxiGlslValue *arguments[3];
    int count;
    MxiGlslType result;
} MxiGlslCall;

// Gives one component of the result.
typedef double MxiGlslFolder(const MxiGlslCall *call, int index);

typedef struct MxiGlslBuiltIn {
    const char *name;
    // A letter for each parameter, the last standing for any more: f takes floats, - is never converted, = takes floats
    // if any argument has them, b is an optional bias, which only a pixel shader may give, and l is a level of detail.
    const char *parameters;
    MxiGlslResult result;
    double (*of_component)(double); // works it out for constants, a component at a time
    MxiGlslFolder *fold;            // or this does; with neither, its result is never constant
} MxiGlslBuiltIn;

// NULL if there is none of that name.
const MxiGlslBuiltIn *mxi_glsl_find_built_in(const MxiGlslWord *name);

// Types a call of a function, the shader's own or a built-in one, and converts its arguments.
MxiGlslValue mxi_glsl_call(MxiGlslParser *parser, MxiGlslToken *name, MxiGlslValue *arguments, int count);

#endif
