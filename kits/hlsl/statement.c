// The statements of a function's body.
#include "compiler.h"

static void read_statement(MxiHlslCompiler *c, MxiHlslText *text);

// Such as [unroll(4)]. They are hints.
void mxi_hlsl_skip_attributes(MxiHlslCompiler *c) {
    while (mxi_hlsl_accept(c, "[")) mxi_hlsl_skip_past(c, "]");
}

// A variable with no initialiser starts as zeros. A texture or a sampler is only another name for one.
static void read_local(MxiHlslCompiler *c, MxiHlslText *text, MxiHlslType type, bool is_const) {
    MxiHlslField field = mxi_hlsl_read_field(c, type, NULL);
    MxiHlslValue value =
        mxi_hlsl_accept(c, "=") ? mxi_hlsl_read_initializer(c, field.type) : mxi_hlsl_zero(c, field.type);
    if (!value.object) {
        const char *name = mxi_hlsl_new_name(c, 'v');
        MXI_HLSL_PUT(c, text, "%s = %s;\n", mxi_hlsl_glsl_declaration(c, value.type, name), value.text);
        value = (MxiHlslValue){
            .type = value.type, .text = name, .numbers = is_const ? value.numbers : NULL, .is_assignable = !is_const};
    }
    mxi_hlsl_declare(c, field.name->text, MXI_HLSL_SYMBOL_VARIABLE, value);
}

// A declaration, an expression or nothing, and then its semicolon.
static void read_simple(MxiHlslCompiler *c, MxiHlslText *text) {
    if (mxi_hlsl_accept_typedef(c)) return;
    if (mxi_hlsl_starts_type(c, c->token) && !mxi_hlsl_is(c->token + 1, "(")) {
        MxiHlslModifiers modifiers = mxi_hlsl_read_modifiers(c);
        MxiHlslType type = mxi_hlsl_read_type(c);
        for (bool has_more = !mxi_hlsl_is(c->token, ";"); has_more; has_more = mxi_hlsl_accept(c, ","))
            read_local(c, text, type, modifiers.is_const);
    } else if (!mxi_hlsl_is(c->token, ";")) {
        MxiHlslValue value = mxi_hlsl_read_expression(c);
        if (!value.object && !value.is_fetched) MXI_HLSL_PUT(c, text, "%s;\n", value.text);
    }
    mxi_hlsl_expect(c, ";");
}

static const char *read_scalar(MxiHlslCompiler *c, MxiHlslBase base) {
    return mxi_hlsl_convert(c, mxi_hlsl_read_expression(c), mxi_hlsl_type(base, 1, 1)).text;
}

static const char *read_parenthesized(MxiHlslCompiler *c, MxiHlslBase base) {
    mxi_hlsl_expect(c, "(");
    const char *text = read_scalar(c, base);
    mxi_hlsl_expect(c, ")");
    return text;
}

// Braces go round it, since one statement of HLSL may be several of GLSL.
static void read_nested(MxiHlslCompiler *c, MxiHlslText *text, bool can_break) {
    MxiHlslSymbol *outer = c->symbols;
    c->loop_depth += can_break;
    mxi_hlsl_put(c, text, "{\n");
    read_statement(c, text);
    mxi_hlsl_put(c, text, "}\n");
    c->loop_depth -= can_break;
    c->symbols = outer;
}

// A chain of `else if` is read as a list, so that its length is not a depth.
static void read_if(MxiHlslCompiler *c, MxiHlslText *text) {
    do {
        MXI_HLSL_PUT(c, text, "if (%s) ", read_parenthesized(c, MXI_HLSL_BOOL));
        read_nested(c, text, false);
        if (!mxi_hlsl_accept(c, "else")) return;
        mxi_hlsl_put(c, text, "else ");
    } while (mxi_hlsl_accept(c, "if"));
    read_nested(c, text, false);
}

// In HLSL the loop's variable lasts to the end of the enclosing block.
static void read_for(MxiHlslCompiler *c, MxiHlslText *text) {
    mxi_hlsl_expect(c, "(");
    read_simple(c, text);
    const char *condition = mxi_hlsl_is(c->token, ";") ? "" : read_scalar(c, MXI_HLSL_BOOL);
    mxi_hlsl_expect(c, ";");
    const char *step = mxi_hlsl_is(c->token, ")") ? "" : mxi_hlsl_read_expression(c).text;
    mxi_hlsl_expect(c, ")");
    MXI_HLSL_PUT(c, text, "for (; %s; %s) ", condition, step);
    read_nested(c, text, true);
}

static void read_while(MxiHlslCompiler *c, MxiHlslText *text) {
    MXI_HLSL_PUT(c, text, "while (%s) ", read_parenthesized(c, MXI_HLSL_BOOL));
    read_nested(c, text, true);
}

static void read_do(MxiHlslCompiler *c, MxiHlslText *text) {
    mxi_hlsl_put(c, text, "do ");
    read_nested(c, text, true);
    mxi_hlsl_expect(c, "while");
    MXI_HLSL_PUT(c, text, "while (%s);\n", read_parenthesized(c, MXI_HLSL_BOOL));
    mxi_hlsl_expect(c, ";");
}

static void read_switch(MxiHlslCompiler *c, MxiHlslText *text) {
    MxiHlslSymbol *outer = c->symbols;
    MXI_HLSL_PUT(c, text, "switch (%s) {\n", read_parenthesized(c, MXI_HLSL_INT));
    mxi_hlsl_expect(c, "{");
    c->loop_depth++;
    while (!mxi_hlsl_accept(c, "}")) {
        if (mxi_hlsl_accept(c, "case")) {
            MXI_HLSL_PUT(
                c, text, "case %s:\n",
                mxi_hlsl_cast(c, mxi_hlsl_read_for(c, MXI_HLSL_FOR_SHADER), mxi_hlsl_type(MXI_HLSL_INT, 1, 1)).text);
            mxi_hlsl_expect(c, ":");
        } else if (mxi_hlsl_accept(c, "default")) {
            mxi_hlsl_put(c, text, "default:\n");
            mxi_hlsl_expect(c, ":");
        } else {
            read_statement(c, text);
        }
    }
    c->loop_depth--;
    c->symbols = outer;
    mxi_hlsl_put(c, text, "break;\n}\n");
}

static void read_return(MxiHlslCompiler *c, MxiHlslText *text) {
    MxiHlslType type = c->function->result.type;
    c->function->has_return = true;
    MXI_HLSL_PUT(c, text, "return %s;\n",
                 type.base == MXI_HLSL_VOID ? "" : mxi_hlsl_convert(c, mxi_hlsl_read_expression(c), type).text);
    mxi_hlsl_expect(c, ";");
}

static void read_jump(MxiHlslCompiler *c, MxiHlslText *text) {
    const MxShaderToken *word = c->token - 1;
    if (c->loop_depth == 0 && !mxi_hlsl_is(word, "discard")) mxi_hlsl_fail(c, "%s is outside any loop", word->text);
    MXI_HLSL_PUT(c, text, "%s;\n", word->text);
    mxi_hlsl_expect(c, ";");
}

static void read_statement(MxiHlslCompiler *c, MxiHlslText *text) {
    static const struct {
        const char *keyword;
        void (*read)(MxiHlslCompiler *c, MxiHlslText *text);
    } STATEMENTS[] = {{"if", read_if},      {"for", read_for},       {"while", read_while},
                      {"do", read_do},      {"switch", read_switch}, {"return", read_return},
                      {"break", read_jump}, {"continue", read_jump}, {"discard", read_jump}};
    mxi_hlsl_descend(c);
    mxi_hlsl_skip_attributes(c);
    int found = 0;
    while (found < MX_COUNT_OF(STATEMENTS) && !mxi_hlsl_accept(c, STATEMENTS[found].keyword)) found++;
    if (found < MX_COUNT_OF(STATEMENTS))
        STATEMENTS[found].read(c, text);
    else if (mxi_hlsl_is(c->token, "{"))
        mxi_hlsl_read_block(c, text);
    else
        read_simple(c, text);
    c->depth--;
}

void mxi_hlsl_read_block(MxiHlslCompiler *c, MxiHlslText *text) {
    MxiHlslSymbol *outer = c->symbols;
    mxi_hlsl_expect(c, "{");
    mxi_hlsl_put(c, text, "{\n");
    while (!mxi_hlsl_accept(c, "}")) read_statement(c, text);
    mxi_hlsl_put(c, text, "}\n");
    c->symbols = outer;
}
