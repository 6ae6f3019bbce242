// Globals that the game sets. Each member of a struct is a parameter of its own, and each row of a parameter has a
// register, or each column where those are fewer.
#include "compiler.h"

static bool is_by_columns(int rows, int columns) {
    return columns < rows;
}

static int register_count(MxiHlslType type) {
    int each = type.structure ? 0 : is_by_columns(type.rows, type.columns) ? type.columns : type.rows;
    for (int i = 0; type.structure && i < type.structure->member_count; i++)
        each += register_count(type.structure->members[i].type);
    return each * (type.length > 0 ? type.length : 1);
}

MxEffectVariable mxi_hlsl_variable(MxiHlslCompiler *c, const char *name, MxiHlslType type,
                                   const MxiHlslNumber *numbers) {
    static const MxEffectParameterType TYPES[] = {[MXI_HLSL_BOOL] = MX_EFFECT_PARAMETER_TYPE_BOOL,
                                                  [MXI_HLSL_INT] = MX_EFFECT_PARAMETER_TYPE_INT32,
                                                  [MXI_HLSL_FLOAT] = MX_EFFECT_PARAMETER_TYPE_SINGLE,
                                                  [MXI_HLSL_STRING] = MX_EFFECT_PARAMETER_TYPE_STRING,
                                                  [MXI_HLSL_SHADER] = MX_EFFECT_PARAMETER_TYPE_VOID};
    MxEffectVariable variable = {.name = name,
                                 .type = mxi_hlsl_is_object(type) ? type.kind : TYPES[type.base],
                                 .row_count = type.rows,
                                 .column_count = type.columns,
                                 .element_count = type.length > 0 ? type.length : 1};
    if (!numbers) return variable;
    variable.number_count = mxi_hlsl_number_count(type);
    double *values = mxi_hlsl_alloc(c, (size_t)variable.number_count, sizeof *values);
    for (int i = 0; i < variable.number_count; i++) values[i] = numbers[i].value;
    variable.numbers = values;
    return variable;
}

MxEffectVariable *mxi_hlsl_add_parameter(MxiHlslCompiler *c, MxiHlslSymbol *symbol) {
    MxEffectVariables *parameters = &c->definition.parameters;
    symbol->first_parameter = parameters->count;
    symbol->parameter_count = 1;
    MxEffectVariable *parameter = MXI_HLSL_APPEND(c, parameters->items, parameters->count);
    *parameter = mxi_hlsl_variable(c, symbol->name, symbol->value.type, NULL);
    return parameter;
}

static void add_parameters(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslNumber *numbers, MxEffectVariable like) {
    MxEffectVariables *parameters = &c->definition.parameters;
    if (!type.structure) {
        if (parameters->count >= MX_EFFECT_MAX_PARAMETERS)
            mxi_hlsl_fail(c, "an effect has at most %d parameters", MX_EFFECT_MAX_PARAMETERS);
        MxEffectVariable *parameter = MXI_HLSL_APPEND(c, parameters->items, parameters->count);
        *parameter = mxi_hlsl_variable(c, like.name, type, numbers);
        parameter->semantic = like.semantic;
        parameter->annotations = like.annotations;
        return;
    }
    for (int i = 0; i < mxi_hlsl_part_count(type); i++) {
        MxEffectVariable part = like;
        const MxiHlslField *member = type.length > 0 ? NULL : &type.structure->members[i];
        part.name = member ? mxi_hlsl_format(c, "%s.%s", like.name, member->name->text)
                           : mxi_hlsl_format(c, "%s[%d]", like.name, i);
        if (member) part.semantic = member->semantic;
        add_parameters(c, mxi_hlsl_part_type(type, i), numbers, part);
        if (numbers) numbers += mxi_hlsl_number_count(mxi_hlsl_part_type(type, i));
    }
}

// A value of the type, from the registers that start `*offset` after `first`. It moves the offset on.
static MxiHlslValue fetch(MxiHlslCompiler *c, MxiHlslType type, const char *first, int *offset) {
    if (mxi_hlsl_is_numeric(type) && type.rows == 1) {
        MxiHlslValue whole = {.type = mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 4),
                              .text = mxi_hlsl_format(c, "mx_registers[%s + %d]", first, (*offset)++)};
        return mxi_hlsl_convert(c, whole, type);
    }
    if (mxi_hlsl_is_numeric(type) && is_by_columns(type.rows, type.columns))
        return mxi_hlsl_transpose(c, fetch(c, mxi_hlsl_type(MXI_HLSL_FLOAT, type.columns, type.rows), first, offset));
    MxiHlslValue *parts = mxi_hlsl_alloc(c, (size_t)mxi_hlsl_part_count(type), sizeof *parts);
    for (int i = 0; i < mxi_hlsl_part_count(type); i++) parts[i] = fetch(c, mxi_hlsl_part_type(type, i), first, offset);
    return mxi_hlsl_assemble(c, type, parts);
}

// An array stays in the registers. Any other is copied to a variable, which a shader may then change.
void mxi_hlsl_add_uniform(MxiHlslCompiler *c, MxiHlslSymbol *symbol, const char *semantic,
                          MxEffectVariables annotations) {
    MxiHlslValue *value = &symbol->value;
    MxiHlslPiece *outer = c->piece, *piece = c->piece = symbol->piece = mxi_hlsl_new_piece(c);
    const char *name = value->text = mxi_hlsl_new_name(c, 'u'), *first = mxi_hlsl_format(c, "%s_at", name);
    const char *declaration = mxi_hlsl_glsl_declaration(c, value->type, name);
    symbol->first_parameter = c->definition.parameters.count;
    add_parameters(c, value->type, symbol->initial,
                   (MxEffectVariable){.name = symbol->name, .semantic = semantic, .annotations = annotations});
    symbol->parameter_count = c->definition.parameters.count - symbol->first_parameter;
    piece->uniform = symbol;
    if (value->type.length > 0) {
        MxiHlslType element = mxi_hlsl_part_type(value->type, 0);
        const char *place = mxi_hlsl_format(c, "%s + i * %d", first, register_count(element));
        piece->text = mxi_hlsl_format(c, "%s %s(int i) { return %s; }\n", mxi_hlsl_glsl_type(c, element), name,
                                      fetch(c, element, place, &(int){0}).text);
        value->is_fetched = true;
        value->is_assignable = false;
    } else {
        piece->text = mxi_hlsl_format(c, "%s;\n", declaration);
        piece->start = mxi_hlsl_format(c, "%s = %s;\n", name, fetch(c, value->type, first, &(int){0}).text);
    }
    c->piece = outer;
}

// Returns the first register.
static int add_load(MxiHlslCompiler *c, MxEffectCalculation *calculation, int index, bool by_columns) {
    const MxEffectVariable *parameter = &c->definition.parameters.items[index];
    MxEffectLoad load = {index, calculation->register_count,
                         parameter->element_count * (by_columns ? parameter->column_count : parameter->row_count),
                         by_columns};
    *(MxEffectLoad *)MXI_HLSL_APPEND(c, calculation->loads, calculation->load_count) = load;
    calculation->register_count += load.register_count;
    if (calculation->register_count > MX_EFFECT_MAX_REGISTERS)
        mxi_hlsl_fail(c, "the parameters that this uses take more than %d registers", MX_EFFECT_MAX_REGISTERS);
    return load.first_register;
}

const char *mxi_hlsl_place_uniform(MxiHlslCompiler *c, const MxiHlslSymbol *symbol, MxEffectShader *shader) {
    const char *declaration = mxi_hlsl_format(c, "const int %s_at = %d;\n", symbol->value.text, shader->uniform_count);
    for (int i = symbol->first_parameter; i < symbol->first_parameter + symbol->parameter_count; i++) {
        const MxEffectVariable *parameter = &c->definition.parameters.items[i];
        add_load(c, &shader->calculation, i, is_by_columns(parameter->row_count, parameter->column_count));
    }
    shader->uniform_count = shader->calculation.register_count;
    return declaration;
}

const MxiHlslNumber *mxi_hlsl_load_uniform(MxiHlslCompiler *c, const MxiHlslSymbol *symbol) {
    MxiHlslNumber *numbers = mxi_hlsl_alloc(c, (size_t)mxi_hlsl_number_count(symbol->value.type), sizeof *numbers),
                  *next = numbers;
    for (int i = symbol->first_parameter; i < symbol->first_parameter + symbol->parameter_count; i++) {
        const MxEffectVariable *parameter = &c->definition.parameters.items[i];
        int first = add_load(c, &c->calculation, i, false), columns = parameter->column_count;
        for (int k = 0; k < parameter->element_count * parameter->row_count * columns; k++)
            (next++)->place = 4 * (first + k / columns) + k % columns;
    }
    return numbers;
}
