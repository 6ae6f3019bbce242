#include "graphics/glsl/declaration.h"
#include "graphics/glsl/expression.h"

static void statement(MxiGlslParser *parser);

// Reads up to and past the closing brace.
static void block(MxiGlslParser *parser) {
    const MxiGlslSymbol *mark = parser->newest;
    while (!mxi_glsl_is_at_end(parser) && !mxi_glsl_accept(parser, "}")) statement(parser);
    mxi_glsl_leave_scope(parser, mark);
}

static void function_body(MxiGlslParser *parser, MxiGlslSymbol *function) {
    const MxiGlslSymbol *mark = parser->newest, *outer = parser->function;
    MxiGlslToken *brace = mxi_glsl_take(parser);
    if (mxi_glsl_is(function->name, "main")) brace->after = parser->startup;
    for (MxiGlslSymbol *parameter = function->members; parameter; parameter = parameter->next)
        mxi_glsl_declare(parser, parameter);
    parser->function = function;
    block(parser);
    parser->function = outer;
    mxi_glsl_leave_scope(parser, mark);
}

// Reads up to the end of a declaration or an expression. True if it was a whole function, which needs no semicolon.
static bool clause(MxiGlslParser *parser) {
    if (!mxi_glsl_sees_declaration(parser)) {
        mxi_glsl_expression(parser);
        return false;
    }
    MxiGlslSymbol *function = mxi_glsl_declaration(parser);
    if (!function || !mxi_glsl_sees(parser, "{")) return false;
    function_body(parser, function);
    return true;
}

// Reads the parentheses after if, for, while or switch, and the statement that they govern.
static void governed(MxiGlslParser *parser) {
    const MxiGlslSymbol *mark = parser->newest;
    for (bool more = mxi_glsl_accept(parser, "("); more; more = mxi_glsl_accept(parser, ";")) clause(parser);
    mxi_glsl_accept(parser, ")");
    statement(parser);
    mxi_glsl_leave_scope(parser, mark);
}

// A chain of else-ifs is read in a loop, so that its length does not count as depth.
static void conditional(MxiGlslParser *parser) {
    do {
        governed(parser);
        if (!mxi_glsl_accept(parser, "else")) return;
    } while (mxi_glsl_accept(parser, "if"));
    statement(parser);
}

// After a mistake this moves on by a token at a time, until what follows makes sense again.
static void simple_statement(MxiGlslParser *parser) {
    const MxiGlslToken *first = mxi_glsl_peek(parser, 0);
    if (mxi_glsl_accept(parser, "return")) {
        MxiGlslValue value = mxi_glsl_expression(parser);
        if (parser->function) mxi_glsl_convert(parser, &value, parser->function->type.base);
    } else if (mxi_glsl_accept(parser, "case") || mxi_glsl_accept(parser, "default")) {
        mxi_glsl_expression(parser);
        if (mxi_glsl_accept(parser, ":")) return;
    } else if (clause(parser)) {
        return;
    }
    if (!mxi_glsl_accept(parser, ";") && parser->next == first) mxi_glsl_take(parser);
}

static void statement(MxiGlslParser *parser) {
    if (!mxi_glsl_descend(parser->unit)) return;
    if (mxi_glsl_accept(parser, "{")) {
        block(parser);
    } else if (mxi_glsl_accept(parser, "if")) {
        conditional(parser);
    } else if (mxi_glsl_accept(parser, "for") || mxi_glsl_accept(parser, "while") ||
               mxi_glsl_accept(parser, "switch")) {
        governed(parser);
    } else if (mxi_glsl_accept(parser, "do")) {
        statement(parser);
        if (mxi_glsl_accept(parser, "while")) governed(parser); // whose statement is the semicolon
    } else {
        simple_statement(parser);
    }
    parser->unit->depth--;
}

void mxi_glsl_statements(MxiGlslParser *parser) {
    while (!mxi_glsl_is_at_end(parser)) statement(parser);
}
