// From text to tokens: lexer.c splits lines, preprocessor.c obeys directives, and macro.c expands macros.
#ifndef MANX_SRC_GRAPHICS_GLSL_PREPROCESSOR_H
#define MANX_SRC_GRAPHICS_GLSL_PREPROCESSOR_H

#include "graphics/glsl/unit.h"

// Takes a line off the front of `rest`, with its continuations, and appends its tokens. Counts `unit->line` on.
void mxi_glsl_read_line(MxiGlslUnit *unit, const char **rest, MxiGlslTokens *tokens);

// Defines a macro from the tokens after "#define".
void mxi_glsl_define(MxiGlslUnit *unit, const MxiGlslToken *tokens, int count);

// Appends the tokens to `output` with their macros expanded.
void mxi_glsl_expand(MxiGlslUnit *unit, const MxiGlslToken *tokens, int count, MxiGlslTokens *output);

// Appends the tokens of a text. Unless `is_strict`, #error and unmatched conditionals are left for a driver to report.
void mxi_glsl_preprocess(MxiGlslUnit *unit, const char *text, bool is_strict, MxiGlslTokens *output);

#endif
