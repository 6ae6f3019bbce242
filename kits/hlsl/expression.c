// The grammar of expressions.
#include "compiler.h"

typedef struct MxiHlslFormula {
    const char *text;
    const MxShaderToken *tokens;
    struct MxiHlslFormula *next;
} MxiHlslFormula;

// From the loosest to the tightest.
static const char *const BINARY_OPERATORS[] = {"||",    "&&",        "|",     "^",   "&",
                                               "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static MxiHlslValue read_unary(MxiHlslCompiler *c);

static double parse_whole(MxText digits, int radix, bool *is_valid) {
    double value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = mx_hex_digit_value(digits.data[i]);
        *is_valid &= digit >= 0 && digit < radix;
        if (digit >= 0) value = value * radix + digit;
    }
    return value;
}

static MxiHlslValue read_number(MxiHlslCompiler *c) {
    const char *text = mxi_hlsl_take(c)->text;
    bool is_hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X'), is_valid = true;
    size_t start = is_hexadecimal ? 2 : 0;
    MxText digits = {text + start, strspn(text + start, is_hexadecimal ? "0123456789abcdefABCDEF" : "0123456789")};
    const char *rest = digits.data + digits.size;
    // The lexer takes in the swizzle of `1.xxx` or `0.5.rr`.
    bool is_swizzled = rest[0] == '.' && (rest[1] == 'x' || rest[1] == 'r');
    bool is_real = !is_hexadecimal && !is_swizzled && *rest && strchr(".eEfFhH", *rest);
    double number = 0;
    if (is_real) {
        if (*rest == '.') rest += 1 + strspn(rest + 1, "0123456789");
        if (*rest == 'e' || *rest == 'E') rest += 1 + strspn(rest + 1, "+-0123456789");
        is_valid = mx_text_parse_double((MxText){text, (size_t)(rest - text)}, &number);
    } else {
        number = parse_whole(digits, is_hexadecimal ? 16 : text[0] == '0' ? 8 : 10, &is_valid);
    }
    rest += strspn(rest, is_real ? "fFhHlL" : "uUlL");
    if (!is_valid || (*rest && *rest != '.')) mxi_hlsl_fail(c, "\"%s\" is not a number", text);
    MxiHlslValue value = mxi_hlsl_constant(c, is_real ? MXI_HLSL_FLOAT : MXI_HLSL_INT, number);
    for (int length; *rest; rest += 1 + length) {
        length = (int)strcspn(rest + 1, ".");
        if (length == 0) mxi_hlsl_fail(c, "\"%s\" is not a number", text);
        value = mxi_hlsl_member(c, value, mxi_hlsl_format(c, "%.*s", length, rest + 1));
    }
    return value;
}

static MxiHlslValue read_variable(MxiHlslCompiler *c) {
    const char *name = mxi_hlsl_take(c)->text;
    int enumerator = 0;
    if (c->enumerators && !c->formula_site && mxi_hlsl_find_enumerator(c->enumerators, name, &enumerator))
        return mxi_hlsl_constant(c, MXI_HLSL_INT, enumerator);
    const MxiHlslSymbol *symbol = mxi_hlsl_find(c, name);
    if (!symbol && mxi_hlsl_is_among(name, "true false"))
        return mxi_hlsl_constant(c, MXI_HLSL_BOOL, mxi_hlsl_equals_any_case(name, "true"));
    if (!symbol) mxi_hlsl_fail(c, "\"%s\" is not declared", name);
    MxiHlslValue value = symbol->value;
    if (c->purpose == MXI_HLSL_FOR_CALCULATION && symbol->parameter_count > 0 && mxi_hlsl_number_count(value.type) > 0)
        value.numbers = mxi_hlsl_load_uniform(c, symbol);
    else if (c->purpose != MXI_HLSL_FOR_SHADER && symbol->initial)
        value.numbers = symbol->initial;
    mxi_hlsl_use(c, symbol->piece);
    return value;
}

// Inside brackets a '>' is an operator again.
static MxiHlslValue read_enclosed(MxiHlslCompiler *c, MxiHlslValue (*read)(MxiHlslCompiler *)) {
    bool ends_at_angle = c->ends_at_angle;
    c->ends_at_angle = false;
    MxiHlslValue value = read(c);
    c->ends_at_angle = ends_at_angle;
    return value;
}

int mxi_hlsl_read_arguments(MxiHlslCompiler *c, MxiHlslValue arguments[MXI_HLSL_MAX_ARGUMENTS]) {
    int count = 0;
    mxi_hlsl_expect(c, "(");
    if (mxi_hlsl_accept(c, ")")) return 0;
    do {
        if (count == MXI_HLSL_MAX_ARGUMENTS)
            mxi_hlsl_fail(c, "a call has at most %d arguments", MXI_HLSL_MAX_ARGUMENTS);
        arguments[count++] = read_enclosed(c, mxi_hlsl_read_assignment);
    } while (mxi_hlsl_accept(c, ","));
    mxi_hlsl_expect(c, ")");
    return count;
}

static MxiHlslValue *new_arguments(MxiHlslCompiler *c) {
    return mxi_hlsl_alloc(c, MXI_HLSL_MAX_ARGUMENTS, sizeof(MxiHlslValue));
}

static MxiHlslValue read_primary(MxiHlslCompiler *c) {
    const char *text = c->token->text;
    if (mxi_hlsl_accept(c, "(")) {
        MxiHlslValue value = read_enclosed(c, mxi_hlsl_read_expression);
        mxi_hlsl_expect(c, ")");
        return value;
    }
    if ((*text >= '0' && *text <= '9') || (*text == '.' && text[1])) return read_number(c);
    if (!mxi_hlsl_is_name(c->token)) mxi_hlsl_fail_expecting(c, "an expression");
    bool is_type = mxi_hlsl_starts_type(c, c->token);
    if (!is_type && !mxi_hlsl_is(c->token + 1, "(")) return read_variable(c);
    MxiHlslType type = {0};
    if (is_type)
        type = mxi_hlsl_read_type(c);
    else
        c->token++;
    MxiHlslValue *arguments = new_arguments(c);
    int count = mxi_hlsl_read_arguments(c, arguments);
    if (!is_type) return mxi_hlsl_call(c, text, arguments, count);
    return count == 1 ? mxi_hlsl_cast(c, arguments[0], type) : mxi_hlsl_construct(c, type, arguments, count);
}

static void check_assignable(MxiHlslCompiler *c, MxiHlslValue value) {
    if (!value.is_assignable || value.first_index) mxi_hlsl_fail(c, "this cannot be assigned to");
}

static MxiHlslValue step_by_one(MxiHlslCompiler *c, MxiHlslValue value, const char *before, const char *after) {
    check_assignable(c, value);
    if (!mxi_hlsl_is_numeric(value.type) || value.type.base == MXI_HLSL_BOOL)
        mxi_hlsl_fail(c, "%s%s does not apply to the type %s", before, after, mxi_hlsl_type_name(c, value.type));
    return mxi_hlsl_value(c, value.type, mxi_hlsl_format(c, "(%s%s%s)", before, value.text, after), NULL);
}

static MxiHlslValue read_member(MxiHlslCompiler *c, MxiHlslValue value) {
    const char *name = mxi_hlsl_take_name(c)->text;
    if (value.type.base != MXI_HLSL_TEXTURE) return mxi_hlsl_member(c, value, name);
    MxiHlslValue *arguments = new_arguments(c);
    int count = mxi_hlsl_read_arguments(c, arguments);
    return mxi_hlsl_sample_method(c, value, name, arguments, count);
}

static MxiHlslValue read_postfix(MxiHlslCompiler *c) {
    MxiHlslValue value = read_primary(c);
    for (;;) {
        if (mxi_hlsl_accept(c, ".")) {
            value = read_member(c, value);
        } else if (mxi_hlsl_accept(c, "[")) {
            value = mxi_hlsl_index(c, value, read_enclosed(c, mxi_hlsl_read_expression));
            mxi_hlsl_expect(c, "]");
        } else if (mxi_hlsl_is_among(c->token->text, "++ --")) {
            value = step_by_one(c, value, "", mxi_hlsl_take(c)->text);
        } else {
            return value;
        }
    }
}

// A cast that only drops components can still be assigned to.
static MxiHlslValue read_cast(MxiHlslCompiler *c) {
    mxi_hlsl_read_modifiers(c);
    MxiHlslType type = mxi_hlsl_read_dimensions(c, mxi_hlsl_read_type(c));
    mxi_hlsl_expect(c, ")");
    MxiHlslValue value = read_unary(c);
    bool shortens = mxi_hlsl_is_numeric(type) && mxi_hlsl_is_numeric(value.type) && value.type.rows == 1 &&
                    type.rows == 1 && type.base == value.type.base && type.columns < value.type.columns;
    return shortens ? mxi_hlsl_member(c, value, mxi_hlsl_format(c, "%.*s", type.columns, "xyz"))
                    : mxi_hlsl_cast(c, value, type);
}

static MxiHlslValue read_unary(MxiHlslCompiler *c) {
    const MxShaderToken *token = c->token;
    MxiHlslValue value;
    mxi_hlsl_descend(c);
    if (mxi_hlsl_is_among(token->text, "- + ! ~ ++ --")) {
        c->token++;
        value = read_unary(c);
        value = token->text[1] ? step_by_one(c, value, token->text, "") : mxi_hlsl_intrinsic(c, token->text, &value, 1);
    } else if (mxi_hlsl_is(token, "(") && mxi_hlsl_starts_type(c, token + 1) && !mxi_hlsl_is(token + 2, "(")) {
        c->token++;
        value = read_cast(c);
    } else {
        value = read_postfix(c);
    }
    c->depth--;
    return value;
}

// The next token's place in BINARY_OPERATORS, or -1.
static int precedence(const MxiHlslCompiler *c) {
    if (c->ends_at_angle && mxi_hlsl_is(c->token, ">")) return -1;
    int level = strchr(",;)", *c->token->text) ? -1 : MX_COUNT_OF(BINARY_OPERATORS) - 1;
    while (level >= 0 && !mxi_hlsl_is_among(c->token->text, BINARY_OPERATORS[level])) level--;
    return level;
}

static MxiHlslValue read_binary(MxiHlslCompiler *c, int loosest) {
    MxiHlslValue operands[2] = {read_unary(c)};
    for (int level; (level = precedence(c)) >= loosest;) {
        const char *sign = mxi_hlsl_take(c)->text;
        mxi_hlsl_descend(c);
        operands[1] = read_binary(c, level + 1);
        c->depth--;
        operands[0] = mxi_hlsl_intrinsic(c, sign, operands, 2);
    }
    return operands[0];
}

static MxiHlslValue assign_each(MxiHlslCompiler *c, MxiHlslValue target, MxiHlslValue value) {
    MxiHlslValue kept = mxi_hlsl_temporary(c, target.type);
    MxiHlslText list = {0};
    mxi_hlsl_put_item(c, &list, mxi_hlsl_assign(c, kept, value).text);
    for (int i = 0; i < target.type.columns; i++)
        mxi_hlsl_put_item(c, &list, mxi_hlsl_assign(c, target.targets[i], mxi_hlsl_part(c, kept, i)).text);
    return mxi_hlsl_value(c, target.type, mxi_hlsl_format(c, "(%s, %s)", mxi_hlsl_text(list), kept.text), NULL);
}

MxiHlslValue mxi_hlsl_assign(MxiHlslCompiler *c, MxiHlslValue target, MxiHlslValue value) {
    if (target.targets) return assign_each(c, target, value);
    check_assignable(c, target);
    return mxi_hlsl_value(c, target.type,
                          mxi_hlsl_format(c, "(%s = %s)", target.text, mxi_hlsl_convert(c, value, target.type).text),
                          NULL);
}

// GLSL's own operator is used where it means the same, so that the target is evaluated once.
static MxiHlslValue assign_with(MxiHlslCompiler *c, const char *sign, MxiHlslValue target, MxiHlslValue value) {
    MxiHlslType type = target.type;
    if (strchr("+-*/", *sign) && !target.targets && mxi_hlsl_is_numeric(type) && type.rows == 1 &&
        type.base > MXI_HLSL_BOOL && value.type.base <= type.base) {
        check_assignable(c, target);
        return mxi_hlsl_value(
            c, type, mxi_hlsl_format(c, "(%s %s %s)", target.text, sign, mxi_hlsl_convert(c, value, type).text), NULL);
    }
    const char *operation = mxi_hlsl_format(c, "%.*s", (int)strlen(sign) - 1, sign);
    return mxi_hlsl_assign(c, target, mxi_hlsl_intrinsic(c, operation, (MxiHlslValue[]){target, value}, 2));
}

MxiHlslValue mxi_hlsl_read_assignment(MxiHlslCompiler *c) {
    MxiHlslValue value = read_binary(c, 0);
    const char *sign = c->token->text;
    mxi_hlsl_descend(c);
    if (mxi_hlsl_accept(c, "?")) {
        MxiHlslValue operands[3] = {value, read_enclosed(c, mxi_hlsl_read_expression)};
        mxi_hlsl_expect(c, ":");
        operands[2] = mxi_hlsl_read_assignment(c);
        value = mxi_hlsl_intrinsic(c, "?", operands, MX_COUNT_OF(operands));
    } else if (mxi_hlsl_is_among(sign, "= += -= *= /= %= &= |= ^= <<= >>=")) {
        c->token++;
        MxiHlslValue assigned = mxi_hlsl_read_assignment(c);
        value = sign[1] ? assign_with(c, sign, value, assigned) : mxi_hlsl_assign(c, value, assigned);
    }
    c->depth--;
    return value;
}

MxiHlslValue mxi_hlsl_read_expression(MxiHlslCompiler *c) {
    MxiHlslValue value = mxi_hlsl_read_assignment(c);
    while (mxi_hlsl_accept(c, ",")) {
        MxiHlslValue next = mxi_hlsl_read_assignment(c);
        if (next.type.length > 0 || next.object)
            mxi_hlsl_fail(c, "the type %s cannot follow a comma", mxi_hlsl_type_name(c, next.type));
        value = mxi_hlsl_value(c, next.type, mxi_hlsl_format(c, "(%s, %s)", value.text, next.text),
                               value.numbers ? next.numbers : NULL);
    }
    return value;
}

MxiHlslValue mxi_hlsl_read_for(MxiHlslCompiler *c, MxiHlslPurpose purpose) {
    MxiHlslPurpose outer = c->purpose;
    c->purpose = purpose;
    MxiHlslValue value = mxi_hlsl_read_assignment(c);
    c->purpose = outer;
    if (!value.numbers)
        mxi_hlsl_fail(c, "this must be made of constants%s, operators and simple intrinsic functions",
                      purpose == MXI_HLSL_FOR_CALCULATION ? ", parameters" : "");
    return value;
}

int mxi_hlsl_read_count(MxiHlslCompiler *c, int most) {
    double count = mxi_hlsl_convert(c, mxi_hlsl_read_for(c, MXI_HLSL_FOR_CONSTANT), mxi_hlsl_type(MXI_HLSL_INT, 1, 1))
                       .numbers->value;
    if (!(count >= 1 && count <= most)) mxi_hlsl_fail(c, "the size must be from 1 to %d", most);
    return (int)count;
}

static const MxShaderToken *tokens_of(MxiHlslCompiler *c, const char *text) {
    for (const MxiHlslFormula *formula = c->formulas; formula; formula = formula->next)
        if (formula->text == text) return formula->tokens;
    MxiHlslFormula *formula = mxi_hlsl_alloc(c, 1, sizeof *formula);
    *formula =
        (MxiHlslFormula){text, mx_shader_preprocess(&(MxEffectDesc){.source = text}, NULL, c->arena), c->formulas};
    if (!formula->tokens) mxi_hlsl_fail(c, "%s", mx_error());
    c->formulas = formula;
    return formula->tokens;
}

MxiHlslValue mxi_hlsl_evaluate(MxiHlslCompiler *c, const char *formula, const MxiHlslValue *arguments, int count) {
    static const char *const NAMES[] = {"a", "b", "c"};
    const MxShaderToken *token = c->token, *site = c->formula_site;
    MxiHlslSymbol *symbols = c->symbols;
    if (!site) c->formula_site = token - 1;
    c->token = tokens_of(c, formula);
    c->symbols = NULL;
    for (int i = 0; i < count && i < MX_COUNT_OF(NAMES); i++)
        mxi_hlsl_declare(c, NAMES[i], MXI_HLSL_SYMBOL_VARIABLE, arguments[i]);
    MxiHlslValue value = read_enclosed(c, mxi_hlsl_read_expression);
    c->token = token;
    c->formula_site = site;
    c->symbols = symbols;
    return value;
}
