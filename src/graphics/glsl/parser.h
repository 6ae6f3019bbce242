// A place in a shader's tokens, and the names that are in scope there. The parser builds no tree: it works out each
// expression's type, and its value if that is constant, and edits the tokens where GLSL ES needs it to.
#ifndef MANX_SRC_GRAPHICS_GLSL_PARSER_H
#define MANX_SRC_GRAPHICS_GLSL_PARSER_H

#include "graphics/glsl/type.h"

typedef struct MxiGlslParser {
    MxiGlslUnit *unit;
    MxiGlslToken *next, *end;
    bool is_vertex_shader;
    MxiGlslSymbol *newest;         // symbol in scope
    const MxiGlslSymbol *function; // the one being read; NULL outside
    MxiGlslSymbol uniforms;        // has them as its members, the blocks too
    unsigned outputs;              // a bit for each location that a pixel shader's outputs have
    const char *startup;           // statements that give globals the values which are not constant
} MxiGlslParser;

// An expression that has been read.
typedef struct MxiGlslValue {
    MxiGlslType type;
    const double *numbers; // NULL unless it is constant; mxi_glsl_number_count of them, a matrix column by column
    MxiGlslToken *first, *last;
    MxiGlslSymbol *variable; // if it is only a name
} MxiGlslValue;

// Ends the list with a token that is never passed. Check the unit for failure before using the parser.
MxiGlslParser mxi_glsl_parser(MxiGlslUnit *unit, MxiGlslTokens *tokens);

// A token ahead of the parser: 0 for the next. It is the end once there has been a failure.
MxiGlslToken *mxi_glsl_peek(MxiGlslParser *parser, int distance);
MxiGlslToken *mxi_glsl_take(MxiGlslParser *parser);

// Whether the next token is that text; the second takes it if so.
bool mxi_glsl_sees(MxiGlslParser *parser, const char *text);
bool mxi_glsl_accept(MxiGlslParser *parser, const char *text);
bool mxi_glsl_is_at_end(MxiGlslParser *parser);

// A new symbol, not yet in any scope. NULL on failure.
MxiGlslSymbol *mxi_glsl_symbol(MxiGlslParser *parser, MxiGlslSymbolKind kind, MxiGlslToken *name, MxiGlslType type);
void mxi_glsl_declare(MxiGlslParser *parser, MxiGlslSymbol *symbol);
void mxi_glsl_add_member(MxiGlslSymbol *owner, MxiGlslSymbol *member);

// Forgets the symbols that were declared after `mark`, which is an earlier value of `newest`.
void mxi_glsl_leave_scope(MxiGlslParser *parser, const MxiGlslSymbol *mark);

// The type that a token names; otherwise an unknown one.
MxiGlslType mxi_glsl_named_type(const MxiGlslToken *token);

// Room for a constant of the type, zeroed. NULL on failure, or if the type is too large.
double *mxi_glsl_numbers(MxiGlslParser *parser, MxiGlslType type);

// Makes GLSL 3.30's one implicit conversion, from integers to floats, explicit if `wanted` calls for it.
void mxi_glsl_convert(MxiGlslParser *parser, MxiGlslValue *value, MxiGlslBase wanted);

// Converts those of the values that must become floats to go with the others.
void mxi_glsl_unify(MxiGlslParser *parser, MxiGlslValue *values, int count);

#endif
