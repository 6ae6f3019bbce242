#include "graphics/glsl/expression.h"

#include "graphics/glsl/built_in.h"
#include "graphics/glsl/operator.h"

#include <stdlib.h>

// The value, as that of the tokens from `first` to the one just taken.
static MxiGlslValue spanning(const MxiGlslParser *parser, MxiGlslToken *first, MxiGlslValue value) {
    value.first = first;
    value.last = parser->next > first ? parser->next - 1 : first;
    return value;
}

static MxiGlslValue constant(MxiGlslParser *parser, MxiGlslBase base, double number) {
    MxiGlslType type = mxi_glsl_vector(base, 1);
    double *numbers = mxi_glsl_numbers(parser, type);
    if (numbers) *numbers = mxi_glsl_fit(base, number);
    return (MxiGlslValue){.type = type, .numbers = numbers};
}

static MxiGlslValue literal(MxiGlslParser *parser, const char *text) {
    char *end = NULL;
    double number = (double)(uint32_t)strtoull(text, &end, 0);
    if (*end == '\0') return constant(parser, MXI_GLSL_INT, number);
    if ((*end == 'u' || *end == 'U') && end[1] == '\0') return constant(parser, MXI_GLSL_UINT, number);
    if (mx_text_parse_double((MxText){text, strcspn(text, "fF")}, &number))
        return constant(parser, MXI_GLSL_FLOAT, number);
    return (MxiGlslValue){.type = mxi_glsl_vector(MXI_GLSL_FLOAT, 1)};
}

// A constant that can be an index or a length; otherwise -1.
static int to_count(const MxiGlslValue *value) {
    bool fits = value->numbers && value->numbers[0] >= 0 && value->numbers[0] <= MXI_GLSL_MAX_NUMBERS;
    return fits ? (int)value->numbers[0] : -1;
}

MxiGlslToken *mxi_glsl_array_suffix(MxiGlslParser *parser, MxiGlslType *type) {
    MxiGlslToken *bracket = mxi_glsl_peek(parser, 0);
    if (!mxi_glsl_accept(parser, "[")) return NULL;
    type->length = MXI_GLSL_UNSIZED;
    if (mxi_glsl_accept(parser, "]")) return bracket;
    MxiGlslValue length = mxi_glsl_assignment(parser);
    if (to_count(&length) > 0) type->length = to_count(&length);
    mxi_glsl_accept(parser, "]");
    return NULL;
}

// Reads up to and past the closing parenthesis.
static MxiGlslValue *read_arguments(MxiGlslParser *parser, int *count) {
    MxiGlslValue *arguments = NULL;
    mxi_glsl_accept(parser, "void");
    for (int capacity = 0; !mxi_glsl_sees(parser, ")") && (*count == 0 || mxi_glsl_accept(parser, ","));) {
        if (!arguments || *count == capacity) {
            capacity = capacity ? 2 * capacity : 4;
            MxiGlslValue *more = mxi_glsl_alloc(parser->unit, (size_t)capacity, sizeof *more);
            if (!more) break;
            arguments = arguments ? memcpy(more, arguments, (size_t)*count * sizeof *more) : more;
        }
        arguments[(*count)++] = mxi_glsl_assignment(parser);
    }
    mxi_glsl_accept(parser, ")");
    return arguments;
}

static MxiGlslValue named(MxiGlslParser *parser, MxiGlslToken *name) {
    if (mxi_glsl_is(name, "true") || mxi_glsl_is(name, "false"))
        return constant(parser, MXI_GLSL_BOOL, mxi_glsl_is(name, "true"));
    MxiGlslType type = mxi_glsl_named_type(name);
    if (type.base != MXI_GLSL_UNKNOWN) mxi_glsl_array_suffix(parser, &type);
    if (mxi_glsl_accept(parser, "(")) {
        int count = 0;
        MxiGlslValue *arguments = read_arguments(parser, &count);
        return type.base == MXI_GLSL_UNKNOWN ? mxi_glsl_call(parser, name, arguments, count)
                                             : mxi_glsl_construct(parser, type, arguments, count);
    }
    MxiGlslSymbol *symbol = name->word->symbol;
    if (!symbol || symbol->kind != MXI_GLSL_VARIABLE) return (MxiGlslValue){0};
    symbol->is_used = true;
    name->instead = symbol->es_name;
    return (MxiGlslValue){
        .type = symbol->type, .numbers = symbol->is_constant ? symbol->numbers : NULL, .variable = symbol};
}

static MxiGlslValue primary(MxiGlslParser *parser) {
    MxiGlslWordKind kind = mxi_glsl_peek(parser, 0)->word->kind;
    if (kind == MXI_GLSL_NUMBER) return literal(parser, mxi_glsl_take(parser)->word->text);
    if (kind == MXI_GLSL_NAME) return named(parser, mxi_glsl_take(parser));
    if (!mxi_glsl_accept(parser, "(")) return (MxiGlslValue){0};
    MxiGlslValue value = mxi_glsl_expression(parser);
    mxi_glsl_accept(parser, ")");
    return value;
}

// The part of a value that has that type and starts at that number.
static MxiGlslValue part(const MxiGlslValue *whole, MxiGlslType type, int64_t start) {
    bool is_inside = start >= 0 && start + mxi_glsl_number_count(type) <= mxi_glsl_number_count(whole->type);
    return (MxiGlslValue){.type = type, .numbers = whole->numbers && is_inside ? whole->numbers + start : NULL};
}

static MxiGlslValue element(MxiGlslParser *parser, const MxiGlslValue *whole) {
    MxiGlslValue subscript = mxi_glsl_expression(parser);
    mxi_glsl_accept(parser, "]");
    int index = to_count(&subscript);
    MxiGlslSymbol *array = whole->variable;
    if (array && array->open_size && index >= 0 && index >= array->type.length) {
        array->type.length = index + 1;
        array->name->instead = NULL;
        array->open_size->after = mxi_glsl_format(parser->unit, "%d", index + 1);
    }
    MxiGlslType type = whole->type;
    if (type.length != 0)
        type.length = 0;
    else if (mxi_glsl_is_numeric(type))
        type = mxi_glsl_vector(type.base, type.columns > 1 ? type.rows : 1);
    return part(whole, type, (int64_t)index * mxi_glsl_number_count(type));
}

static MxiGlslValue swizzle(MxiGlslParser *parser, const MxiGlslValue *whole, const char *letters) {
    static const char COMPONENTS[] = "xyzwrgbastpq";
    size_t count = strlen(letters);
    if (count < 1 || count > 4 || strspn(letters, COMPONENTS) != count) return (MxiGlslValue){0};
    MxiGlslType type = mxi_glsl_vector(whole->type.base, (int)count);
    double *numbers = whole->numbers ? mxi_glsl_numbers(parser, type) : NULL;
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = mxi_glsl_component(whole, (int)(strchr(COMPONENTS, letters[i]) - COMPONENTS) % 4);
    return (MxiGlslValue){.type = type, .numbers = numbers};
}

static MxiGlslValue field(MxiGlslParser *parser, const MxiGlslValue *whole) {
    MxiGlslToken *dot = parser->next - 1, *name = mxi_glsl_take(parser);
    if (mxi_glsl_is(name, "length") && mxi_glsl_accept(parser, "(") && mxi_glsl_accept(parser, ")"))
        return constant(parser, MXI_GLSL_INT, whole->type.length);
    if (mxi_glsl_is_numeric(whole->type)) return swizzle(parser, whole, name->word->text);
    int64_t start = 0;
    const MxiGlslSymbol *member = whole->type.structure ? whole->type.structure->members : NULL;
    for (; member && member->name->word != name->word && mxi_glsl_spend(parser->unit, 1); member = member->next)
        start += mxi_glsl_number_count(member->type);
    if (!member) return (MxiGlslValue){0};
    if (member->es_name) { // its block has been taken apart
        whole->first->instead = dot->instead = "";
        name->instead = member->es_name;
    }
    return part(whole, member->type, start);
}

static MxiGlslValue postfix(MxiGlslParser *parser) {
    MxiGlslToken *first = mxi_glsl_peek(parser, 0);
    MxiGlslValue value = primary(parser);
    for (;;) {
        value = spanning(parser, first, value);
        if (mxi_glsl_accept(parser, "["))
            value = element(parser, &value);
        else if (mxi_glsl_accept(parser, "."))
            value = field(parser, &value);
        else if (!mxi_glsl_accept(parser, "++") && !mxi_glsl_accept(parser, "--"))
            return value;
    }
}

static MxiGlslValue unary(MxiGlslParser *parser) {
    static const char *const SIGNS[] = {"-", "+", "!", "~", "++", "--", NULL};
    MxiGlslToken *sign = mxi_glsl_peek(parser, 0);
    if (!mxi_glsl_is_any(sign, SIGNS) || !mxi_glsl_descend(parser->unit)) return postfix(parser);
    mxi_glsl_take(parser);
    MxiGlslValue operand = unary(parser);
    parser->unit->depth--;
    return spanning(parser, sign, mxi_glsl_unary(parser, sign, &operand));
}

// From 1 for the loosest binary operator; 0 for any other token.
static int precedence(const MxiGlslToken *token) {
    static const char *const LEVELS[][5] = {
        {"||"},       {"^^"},     {"&&"},          {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="},
        {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"},
    };
    for (int level = 0; level < MX_COUNT_OF(LEVELS); level++)
        if (mxi_glsl_is_any(token, LEVELS[level])) return level + 1;
    return 0;
}

// Reads the operators that bind more tightly than `floor`.
static MxiGlslValue binary(MxiGlslParser *parser, int floor) {
    MxiGlslValue operands[2] = {unary(parser)};
    while (precedence(mxi_glsl_peek(parser, 0)) > floor && mxi_glsl_descend(parser->unit)) {
        const MxiGlslToken *sign = mxi_glsl_take(parser);
        operands[1] = binary(parser, precedence(sign));
        operands[0] = spanning(parser, operands[0].first, mxi_glsl_binary(parser, sign, operands));
        parser->unit->depth--;
    }
    return operands[0];
}

static MxiGlslValue choice(MxiGlslParser *parser, const MxiGlslValue *condition) {
    MxiGlslValue branches[2] = {mxi_glsl_expression(parser)};
    mxi_glsl_accept(parser, ":");
    branches[1] = mxi_glsl_assignment(parser);
    mxi_glsl_unify(parser, branches, 2);
    if (!condition->numbers) return (MxiGlslValue){.type = branches[0].type};
    const MxiGlslValue *chosen = &branches[condition->numbers[0] == 0];
    return (MxiGlslValue){.type = chosen->type, .numbers = chosen->numbers};
}

MxiGlslValue mxi_glsl_assignment(MxiGlslParser *parser) {
    static const char *const SIGNS[] = {"=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=", NULL};
    MxiGlslToken *first = mxi_glsl_peek(parser, 0);
    if (!mxi_glsl_descend(parser->unit)) return spanning(parser, first, (MxiGlslValue){0});
    MxiGlslValue value = binary(parser, 0);
    if (mxi_glsl_accept(parser, "?")) {
        value = choice(parser, &value);
    } else if (mxi_glsl_is_any(mxi_glsl_peek(parser, 0), SIGNS)) {
        mxi_glsl_take(parser);
        MxiGlslValue assigned = mxi_glsl_assignment(parser);
        mxi_glsl_convert(parser, &assigned, value.type.base);
        value = (MxiGlslValue){.type = value.type};
    }
    parser->unit->depth--;
    return spanning(parser, first, value);
}

MxiGlslValue mxi_glsl_expression(MxiGlslParser *parser) {
    MxiGlslValue value = mxi_glsl_assignment(parser);
    while (mxi_glsl_accept(parser, ",")) value = mxi_glsl_assignment(parser);
    return value;
}
