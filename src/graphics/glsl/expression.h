// Reads expressions. What is not one is left unread, and gives a value of unknown type.
#ifndef MANX_SRC_GRAPHICS_GLSL_EXPRESSION_H
#define MANX_SRC_GRAPHICS_GLSL_EXPRESSION_H

#include "graphics/glsl/parser.h"

// An expression with commas in it, and one without.
MxiGlslValue mxi_glsl_expression(MxiGlslParser *parser);
MxiGlslValue mxi_glsl_assignment(MxiGlslParser *parser);

// Reads an array's "[length]" or "[]" into the type, if one is next. For the second it returns the "["; otherwise NULL.
MxiGlslToken *mxi_glsl_array_suffix(MxiGlslParser *parser, MxiGlslType *type);

#endif
