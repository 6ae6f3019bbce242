// The types and the constant values that operators and constructors give. The caller fills in a result's tokens.
#ifndef MANX_SRC_GRAPHICS_GLSL_OPERATOR_H
#define MANX_SRC_GRAPHICS_GLSL_OPERATOR_H

#include "graphics/glsl/parser.h"

// A number as a variable of that base would hold it.
double mxi_glsl_fit(MxiGlslBase base, double number);

// A component of a constant; a scalar serves for all of them.
double mxi_glsl_component(const MxiGlslValue *value, int index);

MxiGlslValue mxi_glsl_unary(MxiGlslParser *parser, const MxiGlslToken *sign, const MxiGlslValue *operand);
MxiGlslValue mxi_glsl_binary(MxiGlslParser *parser, const MxiGlslToken *sign, MxiGlslValue operands[2]);
MxiGlslValue mxi_glsl_construct(MxiGlslParser *parser, MxiGlslType type, MxiGlslValue *arguments, int count);

#endif
