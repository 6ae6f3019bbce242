// Values: constants, conversions and constructors.
#include "compiler.h"

#include <float.h>
#include <math.h>

static const MxiHlslNumber ZERO, ONE = {.value = 1};

static int add_step(MxiHlslCompiler *c, MxEffectStep step) {
    MxEffectCalculation *calculation = &c->calculation;
    if (c->next_place % 4 == 0) c->next_place = 4 * calculation->register_count++;
    step.result = c->next_place++;
    *(MxEffectStep *)MXI_HLSL_APPEND(c, calculation->steps, calculation->step_count) = step;
    return step.result;
}

MxiHlslNumber mxi_hlsl_operate(MxiHlslCompiler *c, MxEffectOperation operation, MxiHlslNumber a, MxiHlslNumber b,
                               MxiHlslNumber third) {
    if (!a.place && !b.place && !third.place)
        return (MxiHlslNumber){.value = mx_effect_operation_result(operation, a.value, b.value, third.value)};
    const MxiHlslNumber operands[] = {a, b, third};
    MxEffectStep step = {.operation = operation};
    // Place 0 holds zero until the result is put there.
    for (int i = 0; i < MX_COUNT_OF(operands); i++)
        step.operands[i] =
            operands[i].value != 0 ? add_step(c, (MxEffectStep){.value = operands[i].value}) : operands[i].place;
    return (MxiHlslNumber){.place = add_step(c, step)};
}

// GLSL has no literal for infinity.
static const char *literal(MxiHlslCompiler *c, MxiHlslBase base, double number) {
    if (base == MXI_HLSL_BOOL) return number != 0 ? "true" : "false";
    if (isnan(number)) number = 0;
    const char *text;
    if (base == MXI_HLSL_INT) {
        int64_t whole = (int64_t)fmin(fmax(number, -INT32_MAX), UINT32_MAX);
        text = mxi_hlsl_format(c, "%d", (int)(whole > INT32_MAX ? whole - UINT32_MAX - 1 : whole));
    } else {
        MxNumberString digits = mx_format_float((float)fmin(fmax(number, -FLT_MAX), FLT_MAX));
        text = mxi_hlsl_format(c, "%s%s", digits.string, strpbrk(digits.string, ".e") ? "" : ".0");
    }
    return *text == '-' ? mxi_hlsl_format(c, "(%s)", text) : text;
}

bool mxi_hlsl_is_constant(MxiHlslValue value) {
    for (int i = 0; value.numbers && i < mxi_hlsl_number_count(value.type); i++)
        if (value.numbers[i].place) return false;
    return value.numbers != NULL;
}

MxiHlslValue mxi_hlsl_value(MxiHlslCompiler *c, MxiHlslType type, const char *text, const MxiHlslNumber *numbers) {
    MxiHlslValue value = {.type = type, .text = text, .numbers = numbers};
    if (!numbers || !mxi_hlsl_is_numeric(type) || !mxi_hlsl_is_constant(value)) return value;
    MxiHlslText list = {0};
    for (int i = 0; i < mxi_hlsl_number_count(type); i++)
        mxi_hlsl_put_item(c, &list, literal(c, type.base, numbers[i].value));
    value.text = mxi_hlsl_is_scalar(type)
                     ? list.data
                     : mxi_hlsl_format(c, "%s(%s)", mxi_hlsl_glsl_type(c, type), mxi_hlsl_text(list));
    return value;
}

MxiHlslValue mxi_hlsl_constant(MxiHlslCompiler *c, MxiHlslBase base, double number) {
    MxiHlslNumber *numbers = mxi_hlsl_alloc(c, 1, sizeof *numbers);
    numbers->value = number;
    return mxi_hlsl_value(c, mxi_hlsl_type(base, 1, 1), "", numbers);
}

// It is a global, which is safe since there is no recursion.
MxiHlslValue mxi_hlsl_temporary(MxiHlslCompiler *c, MxiHlslType type) {
    const char *name = mxi_hlsl_new_name(c, 't');
    MxiHlslPiece *outer = c->piece, *piece = c->piece = mxi_hlsl_new_piece(c);
    piece->text = mxi_hlsl_format(c, "%s;\n", mxi_hlsl_glsl_declaration(c, type, name));
    c->piece = outer;
    mxi_hlsl_use(c, piece);
    return (MxiHlslValue){.type = type, .text = name, .is_assignable = true};
}

// One GLSL constructor, whose arguments have exactly the components of the type.
static MxiHlslValue join(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslValue *items, int count) {
    bool is_known = true;
    MxiHlslText list = {0};
    for (int i = 0; i < count; i++) {
        is_known &= items[i].numbers != NULL;
        mxi_hlsl_put_item(c, &list, items[i].text);
    }
    MxiHlslNumber *numbers = is_known ? mxi_hlsl_alloc(c, (size_t)mxi_hlsl_number_count(type), sizeof *numbers) : NULL;
    for (int i = 0, next = 0; numbers && i < count; i++)
        for (int k = 0; k < mxi_hlsl_number_count(items[i].type); k++) numbers[next++] = items[i].numbers[k];
    return mxi_hlsl_value(
        c, type, mxi_hlsl_format(c, "%s(%s)", mxi_hlsl_glsl_type(c, type), count > 0 ? list.data : "0"), numbers);
}

MxiHlslValue mxi_hlsl_assemble(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslValue *parts) {
    return join(c, type, parts, mxi_hlsl_part_count(type));
}

// Every component gets the scalar.
static MxiHlslValue spread(MxiHlslCompiler *c, MxiHlslValue scalar, MxiHlslType type) {
    if (mxi_hlsl_is_numeric(type) && type.rows == 1) return mxi_hlsl_convert(c, scalar, type);
    mxi_hlsl_glsl_declaration(c, type, ""); // which refuses a type that has no components
    MxiHlslValue *parts = mxi_hlsl_alloc(c, (size_t)mxi_hlsl_part_count(type), sizeof *parts);
    for (int i = 0; i < mxi_hlsl_part_count(type); i++)
        parts[i] = i > 0 && type.length ? parts[0] : spread(c, scalar, mxi_hlsl_part_type(type, i));
    return mxi_hlsl_assemble(c, type, parts);
}

MxiHlslValue mxi_hlsl_zero(MxiHlslCompiler *c, MxiHlslType type) {
    return spread(c, mxi_hlsl_constant(c, MXI_HLSL_INT, 0), type);
}

int mxi_hlsl_conversion_cost(MxiHlslType from, MxiHlslType to) {
    enum {
        BASE = 1,
        SPREAD = MXI_HLSL_MAX_ARGUMENTS,
        TRUNCATION = MXI_HLSL_MAX_ARGUMENTS * SPREAD
    };
    if (mxi_hlsl_types_equal(from, to)) return from.base == MXI_HLSL_VOID ? -1 : 0;
    if (!mxi_hlsl_is_numeric(from) || !mxi_hlsl_is_numeric(to)) return -1;
    int cost = from.base == to.base ? 0 : BASE;
    if (from.rows == to.rows && from.columns == to.columns) return cost;
    if (mxi_hlsl_is_scalar(from)) return cost + SPREAD;
    bool fits = (from.rows > 1) == (to.rows > 1)
                    ? to.rows <= from.rows && to.columns <= from.columns
                    : mxi_hlsl_is_scalar(to) || mxi_hlsl_number_count(from) == mxi_hlsl_number_count(to);
    return fits ? cost + TRUNCATION : -1;
}

static MxiHlslValue convert_numeric(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslType type) {
    MxiHlslType from = value.type;
    if (mxi_hlsl_is_scalar(from) && type.rows > 1) return spread(c, value, type);
    MxiHlslNumber *numbers =
        value.numbers ? mxi_hlsl_alloc(c, (size_t)mxi_hlsl_number_count(type), sizeof *numbers) : NULL;
    for (int i = 0; numbers && i < mxi_hlsl_number_count(type); i++) {
        int source = from.rows > 1 && type.rows > 1 ? i / type.columns * from.columns + i % type.columns : i;
        numbers[i] = value.numbers[mxi_hlsl_is_scalar(from) ? 0 : source];
        if (type.base < from.base)
            numbers[i] = mxi_hlsl_operate(
                c, type.base == MXI_HLSL_BOOL ? MX_EFFECT_OPERATION_SELECT : MX_EFFECT_OPERATION_TRUNCATE, numbers[i],
                ONE, ZERO);
    }
    return mxi_hlsl_value(c, type, mxi_hlsl_format(c, "%s(%s)", mxi_hlsl_glsl_type(c, type), value.text), numbers);
}

static _Noreturn void refuse(MxiHlslCompiler *c, MxiHlslType from, MxiHlslType to) {
    mxi_hlsl_fail(c, "cannot convert from %s to %s", mxi_hlsl_type_name(c, from), mxi_hlsl_type_name(c, to));
}

// The components of some values, to be dealt out among the parts of another.
typedef struct Supply {
    MxiHlslValue *items; // the next one last
    int count, capacity;
} Supply;

static void push(MxiHlslCompiler *c, Supply *supply, MxiHlslValue value) {
    if (supply->count == supply->capacity) MXI_HLSL_APPEND(c, supply->items, supply->capacity);
    if (mxi_hlsl_number_count(value.type) > 0) supply->items[supply->count++] = value;
}

// The supply must hold enough.
static MxiHlslValue draw(MxiHlslCompiler *c, Supply *supply, MxiHlslType type) {
    while (mxi_hlsl_number_count(type) > 0) {
        MxiHlslValue next = supply->items[supply->count - 1];
        bool fits = mxi_hlsl_is_numeric(next.type) && mxi_hlsl_is_numeric(type) &&
                    mxi_hlsl_number_count(next.type) == mxi_hlsl_number_count(type) && next.type.rows == type.rows;
        if (!fits && !mxi_hlsl_is_scalar(type) && mxi_hlsl_number_count(next.type) <= mxi_hlsl_number_count(type))
            break;
        supply->count--;
        if (fits) return mxi_hlsl_convert(c, next, type);
        for (int i = mxi_hlsl_part_count(next.type) - 1; i >= 0; i--) push(c, supply, mxi_hlsl_part(c, next, i));
    }
    MxiHlslValue *parts = mxi_hlsl_alloc(c, (size_t)mxi_hlsl_part_count(type), sizeof *parts);
    for (int i = 0; i < mxi_hlsl_part_count(type); i++) parts[i] = draw(c, supply, mxi_hlsl_part_type(type, i));
    return mxi_hlsl_assemble(c, type, parts);
}

static MxiHlslValue deal(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslValue *items, int count) {
    Supply supply = {0};
    for (int i = count - 1; i >= 0; i--) push(c, &supply, items[i]);
    return draw(c, &supply, type);
}

MxiHlslValue mxi_hlsl_convert(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslType type) {
    bool is_recut = (value.type.length > 0 || type.length > 0) && mxi_hlsl_number_count(type) > 0 &&
                    mxi_hlsl_number_count(value.type) == mxi_hlsl_number_count(type);
    if (mxi_hlsl_conversion_cost(value.type, type) < 0 && !is_recut) refuse(c, value.type, type);
    if (!mxi_hlsl_types_equal(value.type, type))
        return is_recut ? deal(c, type, &value, 1) : convert_numeric(c, value, type);
    if (value.is_fetched || value.first_index) return deal(c, type, &value, 1);
    value.type = type;
    return value;
}

MxiHlslValue mxi_hlsl_cast(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslType type) {
    if (mxi_hlsl_conversion_cost(value.type, type) >= 0) return mxi_hlsl_convert(c, value, type);
    if (mxi_hlsl_is_scalar(value.type)) return spread(c, value, type);
    if (mxi_hlsl_number_count(type) == 0 || type.length < 0 ||
        mxi_hlsl_number_count(value.type) < mxi_hlsl_number_count(type))
        refuse(c, value.type, type);
    return deal(c, type, &value, 1);
}

MxiHlslValue mxi_hlsl_construct(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslValue *items, int count) {
    int64_t given = 0;
    bool is_plain = mxi_hlsl_is_numeric(type);
    for (int i = 0; i < count; i++) {
        if (mxi_hlsl_number_count(items[i].type) == 0) refuse(c, items[i].type, type);
        given += mxi_hlsl_number_count(items[i].type);
        is_plain &= mxi_hlsl_is_numeric(items[i].type) && items[i].type.rows == 1 && items[i].type.base <= type.base;
    }
    int wanted = mxi_hlsl_number_count(type);
    if (wanted == 0) mxi_hlsl_fail(c, "the type %s cannot be made of numbers", mxi_hlsl_type_name(c, type));
    if (type.length == MXI_HLSL_UNSIZED) {
        int row = type.inner_length > 0 ? type.inner_length : 1;
        if (given > (int64_t)wanted * MX_EFFECT_MAX_ELEMENTS)
            mxi_hlsl_fail(c, "an array has at most %d elements", MX_EFFECT_MAX_ELEMENTS);
        type.length = given >= wanted * row ? (int)(given / wanted / row) * row : row;
        wanted *= type.length;
    }
    if (given != wanted)
        mxi_hlsl_fail(c, "the type %s has %d components, and is given %d", mxi_hlsl_type_name(c, type), wanted,
                      (int)given);
    return is_plain ? join(c, type, items, count) : deal(c, type, items, count);
}
