// The parts of a value: elements, members and swizzles.
#include "compiler.h"

static const char COMPONENTS[] = "xyzw", COLORS[] = "rgba";

// The part whose place a piece of GLSL gives. It is not for structs.
static MxiHlslValue part_at(MxiHlslCompiler *c, MxiHlslValue value, const char *index, const MxiHlslNumber *numbers) {
    if (value.first_index) index = mxi_hlsl_format(c, "%s + %s", value.first_index, index);
    const char *text = value.is_fetched ? mxi_hlsl_format(c, "%s(%s)", value.text, index)
                                        : mxi_hlsl_format(c, "%s[%s]", value.text, index);
    MxiHlslValue part = mxi_hlsl_value(c, mxi_hlsl_part_type(value.type, 0), text, numbers);
    part.is_assignable = value.is_assignable;
    return part;
}

MxiHlslValue mxi_hlsl_part(MxiHlslCompiler *c, MxiHlslValue value, int index) {
    MxiHlslType type = mxi_hlsl_part_type(value.type, index);
    if (mxi_hlsl_is_scalar(value.type)) return value;
    if (value.type.length > 0 || !value.type.structure)
        return part_at(c, value, mxi_hlsl_format(c, "%d", index),
                       value.numbers ? value.numbers + index * mxi_hlsl_number_count(type) : NULL);
    const MxiHlslNumber *numbers = value.numbers;
    mxi_hlsl_spend(c, (size_t)index);
    for (int i = 0; numbers && i < index; i++) numbers += mxi_hlsl_number_count(mxi_hlsl_part_type(value.type, i));
    MxiHlslValue member = mxi_hlsl_value(c, type, mxi_hlsl_format(c, "%s.m%d", value.text, index), numbers);
    member.is_assignable = value.is_assignable;
    return member;
}

// The run of `size` numbers that the index chooses among `count` runs.
static const MxiHlslNumber *choose(MxiHlslCompiler *c, const MxiHlslNumber *numbers, int size, int count,
                                   MxiHlslNumber index) {
    if (!index.place) return numbers + (int)index.value * size;
    MxiHlslNumber *chosen =
        memcpy(mxi_hlsl_alloc(c, (size_t)size, sizeof *chosen), numbers, (size_t)size * sizeof *chosen);
    for (int i = 1; i < count; i++) {
        MxiHlslNumber distance =
            mxi_hlsl_operate(c, MX_EFFECT_OPERATION_ADD, index, (MxiHlslNumber){.value = -i}, (MxiHlslNumber){0});
        for (int k = 0; k < size; k++)
            chosen[k] = mxi_hlsl_operate(c, MX_EFFECT_OPERATION_SELECT, distance, chosen[k], numbers[i * size + k]);
    }
    return chosen;
}

MxiHlslValue mxi_hlsl_index(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslValue index) {
    if (mxi_hlsl_number_count(value.type) == 0 || (value.type.length == 0 && !mxi_hlsl_is_numeric(value.type)))
        mxi_hlsl_fail(c, "the type %s cannot be indexed", mxi_hlsl_type_name(c, value.type));
    index = mxi_hlsl_convert(c, index, mxi_hlsl_type(MXI_HLSL_INT, 1, 1));
    int row = value.type.inner_length, count = mxi_hlsl_part_count(value.type) / (row > 0 ? row : 1);
    if (mxi_hlsl_is_constant(index) && !(index.numbers->value >= 0 && index.numbers->value < count))
        mxi_hlsl_fail(c, "the index %s is outside the type %s", index.text, mxi_hlsl_type_name(c, value.type));
    if (mxi_hlsl_is_scalar(value.type)) return value;
    const MxiHlslNumber *numbers =
        value.numbers && index.numbers
            ? choose(c, value.numbers, mxi_hlsl_number_count(value.type) / count, count, *index.numbers)
            : NULL;
    if (row == 0) return part_at(c, value, index.text, numbers);
    value.type.length = row;
    value.type.inner_length = 0;
    value.first_index = mxi_hlsl_format(c, "%s * %d", index.text, row);
    value.numbers = numbers;
    return value;
}

// Takes "x", or of a matrix "_m01" or "_12". The place among the type's components, or -1.
static int take_component(MxiHlslType type, const char **name) {
    const char *text = *name;
    if (*text != '_') {
        const char *set = strchr(COMPONENTS, *text) ? COMPONENTS : COLORS, *found = strchr(set, *text);
        ++*name;
        return found && type.rows == 1 && found - set < type.columns ? (int)(found - set) : -1;
    }
    char first = text[1] == 'm' ? '0' : '1';
    text += text[1] == 'm' ? 2 : 1;
    if (!text[0] || !text[1]) return -1;
    *name = text + 2;
    int row = text[0] - first, column = text[1] - first;
    return row >= 0 && row < type.rows && column >= 0 && column < type.columns ? row * type.columns + column : -1;
}

// The places are all in one row.
static MxiHlslValue swizzle_row(MxiHlslCompiler *c, MxiHlslValue row, const int *places, int count) {
    if (mxi_hlsl_is_scalar(row.type)) return mxi_hlsl_convert(c, row, mxi_hlsl_type(row.type.base, 1, count));
    MxiHlslNumber *numbers = row.numbers ? mxi_hlsl_alloc(c, (size_t)count, sizeof *numbers) : NULL;
    char letters[sizeof COMPONENTS] = "";
    for (int i = 0; i < count; i++) {
        int column = places[i] % row.type.columns;
        row.is_assignable &= !strchr(letters, COMPONENTS[column]);
        letters[i] = COMPONENTS[column];
        if (numbers) numbers[i] = row.numbers[column];
    }
    MxiHlslValue result = mxi_hlsl_value(c, mxi_hlsl_type(row.type.base, 1, count),
                                         mxi_hlsl_format(c, "%s.%s", row.text, letters), numbers);
    result.is_assignable = row.is_assignable;
    return result;
}

static MxiHlslValue swizzle(MxiHlslCompiler *c, MxiHlslValue value, const char *name) {
    int places[4] = {0}, count = 0, columns = value.type.columns;
    bool is_one_row = true;
    for (const char *rest = name; *rest; count++) {
        if (count == MX_COUNT_OF(places) || (places[count] = take_component(value.type, &rest)) < 0)
            mxi_hlsl_fail(c, "the type %s has no component \"%s\"", mxi_hlsl_type_name(c, value.type), name);
        is_one_row &= places[count] / columns == places[0] / columns;
    }
    if (is_one_row)
        return swizzle_row(c, value.type.rows > 1 ? mxi_hlsl_part(c, value, places[0] / columns) : value, places,
                           count);
    MxiHlslValue *parts = mxi_hlsl_alloc(c, (size_t)count, sizeof *parts);
    for (int i = 0; i < count; i++)
        parts[i] = mxi_hlsl_part(c, mxi_hlsl_part(c, value, places[i] / columns), places[i] % columns);
    MxiHlslValue result = mxi_hlsl_assemble(c, mxi_hlsl_type(value.type.base, 1, count), parts);
    result.targets = parts;
    return result;
}

MxiHlslValue mxi_hlsl_member(MxiHlslCompiler *c, MxiHlslValue value, const char *name) {
    if (mxi_hlsl_is_numeric(value.type)) return swizzle(c, value, name);
    const MxiHlslStruct *structure = value.type.length == 0 ? value.type.structure : NULL;
    for (int i = 0; structure && i < structure->member_count; i++)
        if (mxi_hlsl_is(structure->members[i].name, name)) return mxi_hlsl_part(c, value, i);
    mxi_hlsl_fail(c, "the type %s has no member \"%s\"", mxi_hlsl_type_name(c, value.type), name);
}
