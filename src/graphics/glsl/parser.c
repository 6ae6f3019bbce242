#include "graphics/glsl/parser.h"

MxiGlslParser mxi_glsl_parser(MxiGlslUnit *unit, MxiGlslTokens *tokens) {
    MxiGlslParser parser = {.unit = unit, .startup = ""};
    if (mxi_glsl_push(unit, tokens, (MxiGlslToken){.word = mxi_glsl_word(unit, mx_text("")), .line = unit->line})) {
        parser.next = tokens->items;
        parser.end = &tokens->items[tokens->count - 1];
    }
    return parser;
}

MxiGlslToken *mxi_glsl_peek(MxiGlslParser *parser, int distance) {
    if (parser->unit->has_failed) parser->next = parser->end;
    return parser->end - parser->next > distance ? parser->next + distance : parser->end;
}

MxiGlslToken *mxi_glsl_take(MxiGlslParser *parser) {
    MxiGlslToken *token = mxi_glsl_peek(parser, 0);
    if (token == parser->end) return token;
    parser->unit->line = token->line;
    return parser->next++;
}

bool mxi_glsl_sees(MxiGlslParser *parser, const char *text) {
    return mxi_glsl_is(mxi_glsl_peek(parser, 0), text);
}

bool mxi_glsl_accept(MxiGlslParser *parser, const char *text) {
    if (!mxi_glsl_sees(parser, text)) return false;
    mxi_glsl_take(parser);
    return true;
}

bool mxi_glsl_is_at_end(MxiGlslParser *parser) {
    return mxi_glsl_peek(parser, 0) == parser->end;
}

MxiGlslSymbol *mxi_glsl_symbol(MxiGlslParser *parser, MxiGlslSymbolKind kind, MxiGlslToken *name, MxiGlslType type) {
    MxiGlslSymbol *symbol = mxi_glsl_alloc(parser->unit, 1, sizeof *symbol);
    if (symbol) *symbol = (MxiGlslSymbol){.kind = kind, .name = name, .type = type};
    return symbol;
}

void mxi_glsl_declare(MxiGlslParser *parser, MxiGlslSymbol *symbol) {
    if (symbol->name->word->kind != MXI_GLSL_NAME) return;
    symbol->hidden = symbol->name->word->symbol;
    symbol->name->word->symbol = symbol;
    symbol->preceding = parser->newest;
    parser->newest = symbol;
}

void mxi_glsl_add_member(MxiGlslSymbol *owner, MxiGlslSymbol *member) {
    *(owner->last ? &owner->last->next : &owner->members) = member;
    owner->last = member;
    owner->number_count += mxi_glsl_number_count(member->type);
    if (owner->number_count > MXI_GLSL_MAX_NUMBERS) owner->number_count = MXI_GLSL_MAX_NUMBERS;
}

void mxi_glsl_leave_scope(MxiGlslParser *parser, const MxiGlslSymbol *mark) {
    for (; parser->newest != mark; parser->newest = parser->newest->preceding)
        parser->newest->name->word->symbol = parser->newest->hidden;
}

MxiGlslType mxi_glsl_named_type(const MxiGlslToken *token) {
    const MxiGlslSymbol *symbol = token->word->symbol;
    if (!symbol) return mxi_glsl_built_in_type(mx_text(token->word->text));
    return symbol->kind == MXI_GLSL_STRUCTURE ? symbol->type : (MxiGlslType){0};
}

double *mxi_glsl_numbers(MxiGlslParser *parser, MxiGlslType type) {
    int count = mxi_glsl_number_count(type);
    return count < MXI_GLSL_MAX_NUMBERS ? mxi_glsl_alloc(parser->unit, (size_t)count, sizeof(double)) : NULL;
}

void mxi_glsl_convert(MxiGlslParser *parser, MxiGlslValue *value, MxiGlslBase wanted) {
    static const char *const CONSTRUCTORS[] = {"float(", "vec2(", "vec3(", "vec4("};
    if (wanted != MXI_GLSL_FLOAT || !mxi_glsl_is_integer(value->type)) return;
    mxi_glsl_wrap(parser->unit, value->first, value->last, CONSTRUCTORS[value->type.rows - 1], ")");
    value->type.base = MXI_GLSL_FLOAT;
}

void mxi_glsl_unify(MxiGlslParser *parser, MxiGlslValue *values, int count) {
    bool has_float = false;
    for (int i = 0; i < count; i++) has_float |= values[i].type.base == MXI_GLSL_FLOAT;
    for (int i = 0; has_float && i < count; i++) mxi_glsl_convert(parser, &values[i], MXI_GLSL_FLOAT);
}
