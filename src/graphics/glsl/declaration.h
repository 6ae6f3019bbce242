// Reads declarations, and the statements that hold them.
#ifndef MANX_SRC_GRAPHICS_GLSL_DECLARATION_H
#define MANX_SRC_GRAPHICS_GLSL_DECLARATION_H

#include "graphics/glsl/parser.h"

bool mxi_glsl_sees_declaration(MxiGlslParser *parser);

// Reads up to the semicolon. For a function it reads only the heading, and returns it; otherwise NULL.
MxiGlslSymbol *mxi_glsl_declaration(MxiGlslParser *parser);

// Reads all that is left.
void mxi_glsl_statements(MxiGlslParser *parser);

#endif
