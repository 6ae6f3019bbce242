// Calls of functions: choosing among overloads, converting arguments, and the sampling that the shader does on WebGL.
#include "graphics/glsl/built_in.h"
#include "graphics/glsl/glsl.h"
#include "graphics/glsl/operator.h"

enum {
    NO_MATCH = INT32_MAX
};

// The uniform or parameter that goes with a sampler. One inside a struct has none, and samples as the driver does.
static const char *sampling_of(MxiGlslParser *parser, const MxiGlslValue *sampler) {
    if (!sampler->variable) return "vec4(0.0)";
    return mxi_glsl_format(parser->unit, MXI_GLSL_SAMPLING_PREFIX "%s", sampler->variable->name->word->text);
}

// How many of the arguments the function needs converted.
static int count_conversions(MxiGlslParser *parser, const MxiGlslSymbol *function, const MxiGlslValue *arguments,
                             int count) {
    const MxiGlslSymbol *parameter = function->members;
    int conversions = 0, i = 0;
    for (; parameter && i < count && mxi_glsl_spend(parser->unit, 1); parameter = parameter->next, i++) {
        MxiGlslType given = arguments[i].type;
        if (given.base == MXI_GLSL_UNKNOWN || mxi_glsl_type_equals(given, parameter->type)) continue;
        bool converts = mxi_glsl_is_integer(given) && !parameter->is_output &&
                        mxi_glsl_type_equals(mxi_glsl_vector(MXI_GLSL_FLOAT, given.rows), parameter->type);
        if (!converts) return NO_MATCH;
        conversions++;
    }
    return parameter || i < count ? NO_MATCH : conversions;
}

static const MxiGlslSymbol *choose_overload(MxiGlslParser *parser, const MxiGlslWord *name,
                                            const MxiGlslValue *arguments, int count) {
    const MxiGlslSymbol *best = NULL;
    int fewest = NO_MATCH;
    for (const MxiGlslSymbol *symbol = name->symbol;
         symbol && symbol->kind == MXI_GLSL_FUNCTION && mxi_glsl_spend(parser->unit, 1); symbol = symbol->hidden) {
        int conversions = count_conversions(parser, symbol, arguments, count);
        if (conversions >= fewest) continue;
        fewest = conversions;
        best = symbol;
    }
    return best;
}

static MxiGlslValue call_own(MxiGlslParser *parser, const MxiGlslSymbol *function, MxiGlslValue *argument) {
    for (const MxiGlslSymbol *parameter = function->members; parameter; parameter = parameter->next, argument++) {
        mxi_glsl_convert(parser, argument, parameter->type.base);
        if (mxi_glsl_is_sampler(parameter->type))
            mxi_glsl_wrap(parser->unit, argument->first, argument->last, "",
                          mxi_glsl_format(parser->unit, ", %s", sampling_of(parser, argument)));
    }
    return (MxiGlslValue){.type = function->type};
}

static MxiGlslType type_of_sampling(MxiGlslResult result, MxiGlslType sampler) {
    if (!mxi_glsl_is_sampler(sampler)) return (MxiGlslType){0};
    MxiShaderType type = mxi_glsl_shader_type(sampler);
    if (result == MXI_GLSL_GIVES_TEXEL) return mxi_glsl_vector(MXI_GLSL_FLOAT, type.compares ? 1 : 4);
    MxTextureKind kind = mxi_shader_type_texture_kind(type);
    return mxi_glsl_vector(MXI_GLSL_INT, kind == MX_TEXTURE_KIND_3D || kind == MX_TEXTURE_KIND_2D_ARRAY ? 3 : 2);
}

static MxiGlslType type_of_result(MxiGlslResult result, const MxiGlslValue *arguments, int count) {
    MxiGlslType first = arguments[0].type, widest = first;
    if (result >= MXI_GLSL_GIVES_TEXEL) return type_of_sampling(result, first);
    if (result == MXI_GLSL_GIVES_BOOL) return mxi_glsl_vector(MXI_GLSL_BOOL, 1);
    if (result == MXI_GLSL_GIVES_FLOAT) return mxi_glsl_vector(MXI_GLSL_FLOAT, 1);
    for (int i = 0; i < count; i++) {
        if (!mxi_glsl_is_numeric(arguments[i].type)) return (MxiGlslType){0};
        if (widest.rows == 1) widest = arguments[i].type;
    }
    if (result == MXI_GLSL_GIVES_TRANSPOSE)
        return (MxiGlslType){.base = MXI_GLSL_FLOAT, .rows = first.columns, .columns = first.rows};
    if (result == MXI_GLSL_GIVES_OUTER_PRODUCT)
        return (MxiGlslType){.base = MXI_GLSL_FLOAT, .rows = first.rows, .columns = arguments[count - 1].type.rows};
    widest.base = first.base;
    if (result != MXI_GLSL_GIVES_WIDEST)
        widest.base = (MxiGlslBase)(MXI_GLSL_BOOL + (int)(result - MXI_GLSL_GIVES_BOOLS));
    return widest;
}

static const double *fold(MxiGlslParser *parser, const MxiGlslBuiltIn *function, MxiGlslType type,
                          const MxiGlslValue *arguments, int count) {
    if ((!function->of_component && !function->fold) || !mxi_glsl_is_numeric(type)) return NULL;
    MxiGlslCall call = {.count = count, .result = type};
    for (int i = 0; i < MX_COUNT_OF(call.arguments); i++) {
        call.arguments[i] = &arguments[i < count ? i : count - 1];
        if (!call.arguments[i]->numbers) return NULL;
    }
    double *numbers = mxi_glsl_numbers(parser, type);
    for (int i = 0; numbers && i < mxi_glsl_number_count(type); i++)
        numbers[i] = mxi_glsl_fit(type.base, function->fold ? function->fold(&call, i)
                                                            : function->of_component(mxi_glsl_component(arguments, i)));
    return numbers;
}

// Applies the sampler's bias to the call, and its swizzle to the result. The parser has just passed the call's end.
static void adjust_sampling(MxiGlslParser *parser, const MxiGlslBuiltIn *function, MxiGlslToken *name,
                            MxiGlslValue *arguments, int count) {
    MxiGlslUnit *unit = parser->unit;
    const char *sampling = sampling_of(parser, arguments);
    int level = (int)strcspn(function->parameters, "bl");
    char letter = function->parameters[level];
    if (letter && level < count)
        mxi_glsl_wrap(unit, arguments[level].first, arguments[level].last, "(",
                      mxi_glsl_format(unit, ") + %s.x", sampling));
    else if (letter == 'b' && level == count && !parser->is_vertex_shader)
        mxi_glsl_wrap(unit, name, arguments[count - 1].last, "", mxi_glsl_format(unit, ", %s.x", sampling));
    mxi_glsl_wrap(unit, name, parser->next - 1, "mx_swizzle(", mxi_glsl_format(unit, ", %s)", sampling));
}

static MxiGlslValue call_built_in(MxiGlslParser *parser, const MxiGlslBuiltIn *function, MxiGlslToken *name,
                                  MxiGlslValue *arguments, int count) {
    const char *letter = function->parameters;
    if (*letter == '=') mxi_glsl_unify(parser, arguments, count);
    for (int i = 0; i < count; i++, letter += letter[1] != '\0')
        if (*letter != '-' && *letter != '=') mxi_glsl_convert(parser, &arguments[i], MXI_GLSL_FLOAT);
    MxiGlslType type = type_of_result(function->result, arguments, count);
    if (function->result == MXI_GLSL_GIVES_TEXEL && type.rows == 4)
        adjust_sampling(parser, function, name, arguments, count);
    return (MxiGlslValue){.type = type, .numbers = fold(parser, function, type, arguments, count)};
}

MxiGlslValue mxi_glsl_call(MxiGlslParser *parser, MxiGlslToken *name, MxiGlslValue *arguments, int count) {
    const MxiGlslSymbol *own = choose_overload(parser, name->word, arguments, count);
    if (own) {
        name->instead = own->es_name;
        return call_own(parser, own, arguments);
    }
    const MxiGlslBuiltIn *built_in = count > 0 ? mxi_glsl_find_built_in(name->word) : NULL;
    return built_in ? call_built_in(parser, built_in, name, arguments, count) : (MxiGlslValue){0};
}
