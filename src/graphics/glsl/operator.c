#include "graphics/glsl/operator.h"

#include <math.h>

#define TWO_TO_THE_32 4294967296.0

static uint32_t low_bits(double number) {
    return isfinite(number) ? (uint32_t)(int64_t)fmod(number, TWO_TO_THE_32) : 0;
}

double mxi_glsl_fit(MxiGlslBase base, double number) {
    switch (base) {
    case MXI_GLSL_BOOL: return number != 0;
    case MXI_GLSL_INT: return (int32_t)low_bits(number);
    case MXI_GLSL_UINT: return low_bits(number);
    default: return (float)number;
    }
}

double mxi_glsl_component(const MxiGlslValue *value, int index) {
    return value->numbers[index % mxi_glsl_number_count(value->type)];
}

MxiGlslValue mxi_glsl_unary(MxiGlslParser *parser, const MxiGlslToken *sign, const MxiGlslValue *operand) {
    MxiGlslValue result = {.type = operand->type};
    bool is_constant = operand->numbers && mxi_glsl_is_numeric(operand->type) && sign->word->text[1] == '\0';
    double *numbers = is_constant ? mxi_glsl_numbers(parser, result.type) : NULL;
    for (int i = 0; numbers && i < mxi_glsl_number_count(result.type); i++) {
        double x = operand->numbers[i];
        if (mxi_glsl_is(sign, "-")) x = -x;
        if (mxi_glsl_is(sign, "!")) x = x == 0;
        if (mxi_glsl_is(sign, "~")) x = ~low_bits(x);
        numbers[i] = mxi_glsl_fit(result.type.base, x);
    }
    result.numbers = numbers;
    return result;
}

static double combine(const char *sign, MxiGlslBase base, double a, double b) {
    bool is_float = base == MXI_GLSL_FLOAT;
    switch (sign[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return is_float ? a * b : (double)(low_bits(a) * low_bits(b));
    case '/': return a / b;
    case '%': return fmod(a, b);
    case '&': return low_bits(a) & low_bits(b);
    case '|': return low_bits(a) | low_bits(b);
    case '^': return low_bits(a) ^ low_bits(b);
    case '<': return low_bits(a) << (low_bits(b) & 31);
    default: return floor(ldexp(a, -(int)(low_bits(b) & 31)));
    }
}

static bool test(const MxiGlslToken *sign, const MxiGlslValue *left, const MxiGlslValue *right) {
    double a = left->numbers[0], b = right->numbers[0];
    const char *text = sign->word->text;
    bool are_equal = true;
    for (int i = 0; i < mxi_glsl_number_count(left->type); i++)
        are_equal &= left->numbers[i] == mxi_glsl_component(right, i);
    switch (text[0]) {
    case '=': return are_equal;
    case '!': return !are_equal;
    case '<': return text[1] ? a <= b : a < b;
    case '>': return text[1] ? a >= b : a > b;
    case '&': return a != 0 && b != 0;
    case '|': return a != 0 || b != 0;
    default: return (a != 0) != (b != 0);
    }
}

static MxiGlslValue compare(MxiGlslParser *parser, const MxiGlslToken *sign, const MxiGlslValue operands[2]) {
    MxiGlslType type = mxi_glsl_vector(MXI_GLSL_BOOL, 1);
    bool is_constant = operands[0].numbers && operands[1].numbers &&
                       mxi_glsl_spend(parser->unit, (size_t)mxi_glsl_number_count(operands[0].type) / 8);
    double *truth = is_constant ? mxi_glsl_numbers(parser, type) : NULL;
    if (truth) *truth = test(sign, &operands[0], &operands[1]);
    return (MxiGlslValue){.type = type, .numbers = truth};
}

// The product of linear algebra, in which a vector on the left is a row.
static MxiGlslValue transform(MxiGlslParser *parser, const MxiGlslValue *left, const MxiGlslValue *right) {
    int rows = left->type.columns == 1 ? 1 : left->type.rows, inner = right->type.rows, columns = right->type.columns;
    MxiGlslType type = {.base = MXI_GLSL_FLOAT, .rows = rows, .columns = columns};
    if (rows == 1) type = mxi_glsl_vector(MXI_GLSL_FLOAT, columns);
    double *numbers = left->numbers && right->numbers ? mxi_glsl_numbers(parser, type) : NULL;
    for (int i = 0; numbers && i < rows * columns; i++) {
        double sum = 0;
        for (int k = 0; k < inner; k++)
            sum += mxi_glsl_component(left, k * rows + i % rows) * right->numbers[i / rows * inner + k];
        numbers[i] = mxi_glsl_fit(MXI_GLSL_FLOAT, sum);
    }
    return (MxiGlslValue){.type = type, .numbers = numbers};
}

MxiGlslValue mxi_glsl_binary(MxiGlslParser *parser, const MxiGlslToken *sign, MxiGlslValue operands[2]) {
    static const char *const TESTS[] = {"==", "!=", "<", ">", "<=", ">=", "&&", "||", "^^", NULL};
    const MxiGlslValue *left = &operands[0], *right = &operands[1];
    mxi_glsl_unify(parser, operands, 2);
    if (mxi_glsl_is_any(sign, TESTS)) return compare(parser, sign, operands);
    if (!mxi_glsl_is_numeric(left->type) || !mxi_glsl_is_numeric(right->type)) return (MxiGlslValue){0};
    bool has_scalar = left->type.rows == 1 || right->type.rows == 1;
    if (mxi_glsl_is(sign, "*") && !has_scalar && (left->type.columns > 1 || right->type.columns > 1))
        return transform(parser, left, right);
    MxiGlslType type = left->type.rows == 1 ? right->type : left->type;
    // Only the preprocessor's expressions do arithmetic on truths.
    type.base = left->type.base == MXI_GLSL_BOOL ? right->type.base : left->type.base;
    if (type.base == MXI_GLSL_BOOL) type.base = MXI_GLSL_INT;
    double *numbers = left->numbers && right->numbers ? mxi_glsl_numbers(parser, type) : NULL;
    for (int i = 0; numbers && i < mxi_glsl_number_count(type); i++)
        numbers[i] = mxi_glsl_fit(
            type.base, combine(sign->word->text, type.base, mxi_glsl_component(left, i), mxi_glsl_component(right, i)));
    return (MxiGlslValue){.type = type, .numbers = numbers};
}

// A matrix from a scalar has it along the diagonal. One from another matrix is that, cut or padded with the identity.
static void fill_matrix(double *numbers, MxiGlslType type, const MxiGlslValue *source) {
    for (int column = 0; column < type.columns; column++) {
        for (int row = 0; row < type.rows; row++) {
            double *number = &numbers[column * type.rows + row];
            if (source->type.rows == 1)
                *number = row == column ? source->numbers[0] : 0;
            else if (column < source->type.columns && row < source->type.rows)
                *number = source->numbers[column * source->type.rows + row];
            else
                *number = row == column;
        }
    }
}

static void fill(double *numbers, MxiGlslType type, const MxiGlslValue *arguments, int count) {
    int wanted = mxi_glsl_number_count(type), filled = 0;
    MxiGlslType first = arguments[0].type;
    if (mxi_glsl_is_numeric(type) && count == 1 && mxi_glsl_is_numeric(first)) {
        if (type.columns > 1 && (first.rows == 1 || first.columns > 1)) {
            fill_matrix(numbers, type, arguments);
            return;
        }
        for (; filled < wanted; filled++) numbers[filled] = mxi_glsl_component(arguments, filled);
    }
    for (int i = 0; i < count; i++)
        for (int k = 0; k < mxi_glsl_number_count(arguments[i].type) && filled < wanted; k++)
            numbers[filled++] = arguments[i].numbers[k];
    for (int i = 0; !type.structure && i < wanted; i++) numbers[i] = mxi_glsl_fit(type.base, numbers[i]);
}

MxiGlslValue mxi_glsl_construct(MxiGlslParser *parser, MxiGlslType type, MxiGlslValue *arguments, int count) {
    if (type.length == MXI_GLSL_UNSIZED) type.length = count;
    const MxiGlslSymbol *member = type.structure && type.length == 0 ? type.structure->members : NULL;
    bool is_constant = count > 0;
    for (int i = 0; i < count; i++) {
        // Only the constructors of arrays and structs need their arguments to have the right type already.
        if (member || type.length > 0) mxi_glsl_convert(parser, &arguments[i], member ? member->type.base : type.base);
        if (member) member = member->next;
        is_constant &= arguments[i].numbers != NULL;
    }
    double *numbers = is_constant ? mxi_glsl_numbers(parser, type) : NULL;
    if (numbers) fill(numbers, type, arguments, count);
    return (MxiGlslValue){.type = type, .numbers = numbers};
}
