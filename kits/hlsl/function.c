// The author's functions: defining them, choosing among overloads, and calling them.
#include "compiler.h"

static void read_parameter(MxiHlslCompiler *c, MxiHlslFunction *function) {
    if (function->parameter_count == MXI_HLSL_MAX_ARGUMENTS)
        mxi_hlsl_fail(c, "a function has at most %d parameters", MXI_HLSL_MAX_ARGUMENTS);
    MxiHlslModifiers modifiers = mxi_hlsl_read_modifiers(c);
    MxiHlslField parameter = mxi_hlsl_read_field(c, mxi_hlsl_read_type(c), NULL);
    parameter.is_output = modifiers.is_output;
    parameter.is_input = modifiers.is_input || !modifiers.is_output;
    parameter.is_uniform = modifiers.is_uniform || mxi_hlsl_is_object(parameter.type);
    parameter.variable = (MxiHlslValue){.type = parameter.type, .text = mxi_hlsl_new_name(c, 'p')};
    if (mxi_hlsl_is_object(parameter.type)) {
        parameter.variable.object = mxi_hlsl_new_object(c, parameter.type, false);
    } else {
        mxi_hlsl_glsl_declaration(c, parameter.type, ""); // which refuses what a parameter cannot be
        parameter.variable.is_assignable = true;
    }
    if (mxi_hlsl_accept(c, "=")) {
        parameter.initial = mxi_hlsl_read_initializer(c, parameter.type);
        if (!parameter.initial.numbers || !mxi_hlsl_is_numeric(parameter.type))
            mxi_hlsl_fail(c, "a default must be a constant number, vector or matrix");
    }
    *(MxiHlslField *)MXI_HLSL_APPEND(c, function->parameters, function->parameter_count) = parameter;
}

static bool is_function_named(MxiHlslCompiler *c, const MxiHlslSymbol *symbol, const char *name) {
    mxi_hlsl_spend(c, 1);
    return symbol->kind == MXI_HLSL_SYMBOL_FUNCTION && strcmp(symbol->name, name) == 0;
}

static MxiHlslFunction *find_prototype(MxiHlslCompiler *c, const MxiHlslFunction *function) {
    for (const MxiHlslSymbol *symbol = c->symbols; symbol; symbol = symbol->previous) {
        if (!is_function_named(c, symbol, function->result.name->text)) continue;
        MxiHlslFunction *other = symbol->function;
        bool is_same = !other->piece->text && other->parameter_count == function->parameter_count &&
                       mxi_hlsl_types_equal(other->result.type, function->result.type);
        for (int i = 0; is_same && i < function->parameter_count; i++)
            is_same = mxi_hlsl_types_equal(other->parameters[i].type, function->parameters[i].type) &&
                      other->parameters[i].is_output == function->parameters[i].is_output;
        if (is_same) return other;
    }
    return NULL;
}

// A texture or a sampler that the function does not sample is left out, here and in each call.
static const char *write_heading(MxiHlslCompiler *c, const MxiHlslFunction *function) {
    MxiHlslText list = {0};
    for (int i = 0; i < function->parameter_count; i++) {
        const MxiHlslField *parameter = &function->parameters[i];
        const MxiHlslObject *object = parameter->variable.object;
        const char *direction = !parameter->is_output ? "" : parameter->is_input ? "inout " : "out ";
        if (!object)
            mxi_hlsl_put_item(c, &list,
                              mxi_hlsl_format(c, "%s%s", direction,
                                              mxi_hlsl_glsl_declaration(c, parameter->type, parameter->variable.text)));
        else if (object->is_sampled)
            mxi_hlsl_put_item(c, &list, mxi_hlsl_object_declaration(c, object));
    }
    MxiHlslType result = function->result.type;
    return mxi_hlsl_format(c, "%s %s(%s)", result.base == MXI_HLSL_VOID ? "void" : mxi_hlsl_glsl_type(c, result),
                           function->glsl_name, mxi_hlsl_text(list));
}

static void read_body(MxiHlslCompiler *c, MxiHlslFunction *function) {
    MxiHlslSymbol *globals = c->symbols;
    MxiHlslPiece *outer = c->piece;
    c->piece = function->piece;
    c->function = function;
    for (int i = 0; i < function->parameter_count; i++)
        mxi_hlsl_declare(c, function->parameters[i].name->text, MXI_HLSL_SYMBOL_VARIABLE,
                         function->parameters[i].variable);
    MxiHlslText body = {0};
    mxi_hlsl_read_block(c, &body);
    if (function->result.type.base != MXI_HLSL_VOID && !function->has_return)
        mxi_hlsl_fail(c, "%s must return a value", function->result.name->text);
    function->piece->text = mxi_hlsl_format(c, "%s %s", write_heading(c, function), mxi_hlsl_text(body));
    c->symbols = globals;
    c->piece = outer;
}

// Calls may come before the body shows what is sampled, so a prototype's samplers are taken to be 2D.
static void declare_prototype(MxiHlslCompiler *c, MxiHlslFunction *function) {
    for (int i = 0; i < function->parameter_count; i++) {
        MxiHlslObject *object = function->parameters[i].variable.object;
        if (object) mxi_hlsl_use_object(c, object, object->kind, false);
    }
}

static void complete_prototype(MxiHlslFunction *prototype, const MxiHlslFunction *function) {
    prototype->result = function->result;
    for (int i = 0; i < function->parameter_count; i++) {
        prototype->parameters[i].name = function->parameters[i].name;
        prototype->parameters[i].semantic = function->parameters[i].semantic;
    }
}

void mxi_hlsl_read_function(MxiHlslCompiler *c, MxiHlslType result) {
    MxiHlslFunction *function = mxi_hlsl_alloc(c, 1, sizeof *function);
    function->result = (MxiHlslField){.name = mxi_hlsl_take_name(c), .type = result};
    function->glsl_name = mxi_hlsl_new_name(c, 'f');
    function->piece = mxi_hlsl_new_piece(c);
    if (result.base != MXI_HLSL_VOID) mxi_hlsl_glsl_type(c, result); // which refuses what a result cannot be
    mxi_hlsl_expect(c, "(");
    if (mxi_hlsl_is(c->token, "void") && mxi_hlsl_is(c->token + 1, ")")) c->token++;
    while (!mxi_hlsl_accept(c, ")")) {
        if (function->parameter_count > 0) mxi_hlsl_expect(c, ",");
        read_parameter(c, function);
    }
    function->result.semantic = mxi_hlsl_read_semantic(c, NULL);
    MxiHlslFunction *prototype = find_prototype(c, function);
    if (prototype) {
        complete_prototype(prototype, function);
        function = prototype;
    } else {
        mxi_hlsl_declare(c, function->result.name->text, MXI_HLSL_SYMBOL_FUNCTION, (MxiHlslValue){0})->function =
            function;
    }
    if (mxi_hlsl_accept(c, ";"))
        declare_prototype(c, function);
    else
        read_body(c, function);
}

// How poorly the arguments fit, or -1 if they do not.
static int cost_of(const MxiHlslFunction *function, const MxiHlslValue *arguments, int count) {
    int total = count <= function->parameter_count ? 0 : -1;
    for (int i = 0; total >= 0 && i < function->parameter_count; i++) {
        const MxiHlslField *parameter = &function->parameters[i];
        int cost = i >= count            ? (parameter->initial.text ? 0 : -1)
                   : parameter->is_input ? mxi_hlsl_conversion_cost(arguments[i].type, parameter->type)
                                         : mxi_hlsl_conversion_cost(parameter->type, arguments[i].type);
        total = cost < 0 ? -1 : total + cost;
    }
    return total;
}

static const char *pass_object(MxiHlslCompiler *c, const MxiHlslFunction *function, int index,
                               const MxiHlslValue *arguments) {
    const MxiHlslObject *parameter = function->parameters[index].variable.object;
    MxiHlslObject *object = arguments[index].object, *partner = parameter->partner;
    for (int i = 0; partner && i < function->parameter_count; i++)
        if (function->parameters[i].variable.object == parameter->partner) partner = arguments[i].object;
    if (arguments[index].type.base == MXI_HLSL_TEXTURE) object = mxi_hlsl_combine(c, object, partner);
    return mxi_hlsl_use_object(c, object, parameter->kind, parameter->compares);
}

// An output of another type than its argument goes by way of a temporary.
MxiHlslValue mxi_hlsl_call_function(MxiHlslCompiler *c, const MxiHlslFunction *function, const MxiHlslValue *arguments,
                                    int count) {
    MxiHlslText list = {0}, before = {0}, after = {0};
    for (int i = 0; i < function->parameter_count; i++) {
        const MxiHlslField *parameter = &function->parameters[i];
        MxiHlslValue argument = i < count ? arguments[i] : parameter->initial;
        if (parameter->variable.object) {
            mxi_hlsl_convert(c, argument, parameter->type);
            if (parameter->variable.object->is_sampled)
                mxi_hlsl_put_item(c, &list, pass_object(c, function, i, arguments));
            continue;
        }
        if (parameter->is_output && (!argument.is_assignable || argument.first_index ||
                                     !mxi_hlsl_types_equal(argument.type, parameter->type))) {
            MxiHlslValue temporary = mxi_hlsl_temporary(c, parameter->type);
            if (parameter->is_input) MXI_HLSL_PUT(c, &before, "%s, ", mxi_hlsl_assign(c, temporary, argument).text);
            MXI_HLSL_PUT(c, &after, ", %s", mxi_hlsl_assign(c, argument, temporary).text);
            argument = temporary;
        }
        mxi_hlsl_put_item(c, &list, mxi_hlsl_convert(c, argument, parameter->type).text);
    }
    mxi_hlsl_use(c, function->piece);
    MxiHlslValue result = {.type = function->result.type,
                           .text = mxi_hlsl_format(c, "%s(%s)", function->glsl_name, mxi_hlsl_text(list))};
    if (!after.data) return result;
    if (result.type.base != MXI_HLSL_VOID) {
        MxiHlslValue kept = mxi_hlsl_temporary(c, result.type);
        result.text = mxi_hlsl_assign(c, kept, result).text;
        MXI_HLSL_PUT(c, &after, ", %s", kept.text);
    }
    result.text = mxi_hlsl_format(c, "(%s%s%s)", mxi_hlsl_text(before), result.text, mxi_hlsl_text(after));
    return result;
}

MxiHlslValue mxi_hlsl_call(MxiHlslCompiler *c, const char *name, const MxiHlslValue *arguments, int count) {
    const MxiHlslFunction *best = NULL;
    bool is_declared = false;
    int best_cost = 0;
    for (const MxiHlslSymbol *symbol = c->symbols; symbol; symbol = symbol->previous) {
        if (!is_function_named(c, symbol, name)) continue;
        int cost = cost_of(symbol->function, arguments, count);
        is_declared = true;
        if (cost < 0 || (best && cost >= best_cost)) continue;
        best = symbol->function;
        best_cost = cost;
    }
    // A function may have an intrinsic's name, and call that.
    if (mxi_hlsl_is_intrinsic(name) && (!best || best == c->function))
        return mxi_hlsl_intrinsic(c, name, arguments, count);
    if (best) return mxi_hlsl_call_function(c, best, arguments, count);
    MxiHlslText types = {0};
    for (int i = 0; i < count; i++) mxi_hlsl_put_item(c, &types, mxi_hlsl_type_name(c, arguments[i].type));
    if (is_declared) mxi_hlsl_fail(c, "no function %s takes (%s)", name, mxi_hlsl_text(types));
    mxi_hlsl_fail(c, "there is no function \"%s\"", name);
}
