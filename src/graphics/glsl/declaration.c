#include "graphics/glsl/declaration.h"

#include <manx/core/error.h>

#include "graphics/glsl/built_in.h"
#include "graphics/glsl/expression.h"
#include "graphics/glsl/glsl.h"

enum {
    NO_LOCATION = -1
};

static const char *const QUALIFIERS[] = {"const",         "uniform",   "in",       "out",  "inout",
                                         "attribute",     "varying",   "centroid", "flat", "smooth",
                                         "noperspective", "invariant", "layout",   NULL};

// All that comes before the names in a declaration.
typedef struct Heading {
    MxiGlslToken *first, *type_name;
    bool is_constant, is_uniform, is_input, is_output;
    int location;
    MxiGlslType type;
    MxiGlslToken *open_size;
} Heading;

static void read_members(MxiGlslParser *parser, MxiGlslSymbol *owner, const Heading *block);

bool mxi_glsl_sees_declaration(MxiGlslParser *parser) {
    const MxiGlslToken *first = mxi_glsl_peek(parser, 0), *second = mxi_glsl_peek(parser, 1);
    if (first->word->kind != MXI_GLSL_NAME) return false;
    if (mxi_glsl_is_any(first, QUALIFIERS) || mxi_glsl_is(first, "struct") || second->word->kind == MXI_GLSL_NAME)
        return true;
    return mxi_glsl_is(second, "[") && mxi_glsl_named_type(first).base != MXI_GLSL_UNKNOWN;
}

static void read_layout(MxiGlslParser *parser, Heading *heading) {
    if (!mxi_glsl_accept(parser, "(")) return;
    do {
        bool is_location = mxi_glsl_is(mxi_glsl_take(parser), "location");
        const double *value = mxi_glsl_accept(parser, "=") ? mxi_glsl_assignment(parser).numbers : NULL;
        if (is_location && value && *value >= 0 && *value <= UINT8_MAX) heading->location = (int)*value;
    } while (mxi_glsl_accept(parser, ","));
    mxi_glsl_accept(parser, ")");
}

static Heading read_qualifiers(MxiGlslParser *parser) {
    Heading heading = {.first = mxi_glsl_peek(parser, 0), .location = NO_LOCATION};
    while (mxi_glsl_is_any(mxi_glsl_peek(parser, 0), QUALIFIERS)) {
        const MxiGlslToken *token = mxi_glsl_take(parser);
        heading.is_constant |= mxi_glsl_is(token, "const");
        heading.is_uniform |= mxi_glsl_is(token, "uniform");
        heading.is_input |= mxi_glsl_is(token, "in");
        heading.is_output |= mxi_glsl_is(token, "out");
        if (mxi_glsl_is(token, "layout")) read_layout(parser, &heading);
    }
    heading.type_name = mxi_glsl_peek(parser, 0);
    return heading;
}

// Reads the optional name of a struct or a block, and its members. NULL on failure.
static MxiGlslSymbol *read_structure(MxiGlslParser *parser, const Heading *block) {
    MxiGlslToken *name = mxi_glsl_sees(parser, "{") ? mxi_glsl_peek(parser, 0) : mxi_glsl_take(parser);
    MxiGlslSymbol *structure = mxi_glsl_symbol(parser, MXI_GLSL_STRUCTURE, name, (MxiGlslType){0});
    if (!structure || !mxi_glsl_descend(parser->unit)) return NULL;
    structure->type = (MxiGlslType){.base = MXI_GLSL_STRUCT, .structure = structure};
    if (mxi_glsl_accept(parser, "{")) read_members(parser, structure, block);
    parser->unit->depth--;
    return structure;
}

static void read_type(MxiGlslParser *parser, Heading *heading) {
    if (mxi_glsl_accept(parser, "struct")) {
        MxiGlslSymbol *structure = read_structure(parser, NULL);
        if (!structure) return;
        mxi_glsl_declare(parser, structure);
        heading->type = structure->type;
    } else if (heading->type_name->word->kind == MXI_GLSL_NAME) {
        heading->type = mxi_glsl_named_type(mxi_glsl_take(parser));
    }
    heading->open_size = mxi_glsl_array_suffix(parser, &heading->type);
}

// Reads a name, which may be absent, and its array length. NULL on failure.
static MxiGlslSymbol *read_declarator(MxiGlslParser *parser, const Heading *heading) {
    MxiGlslToken *name = mxi_glsl_peek(parser, 0);
    if (name->word->kind == MXI_GLSL_NAME) mxi_glsl_take(parser);
    MxiGlslSymbol *symbol = mxi_glsl_symbol(parser, MXI_GLSL_VARIABLE, name, heading->type);
    if (!symbol) return NULL;
    MxiGlslToken *open_size = mxi_glsl_array_suffix(parser, &symbol->type);
    symbol->open_size = open_size ? open_size : heading->open_size;
    symbol->is_output = heading->is_output;
    return symbol;
}

// GLSL ES 3.00 has no blocks of inputs or outputs, so each member of one becomes a variable named for its block.
static void read_members(MxiGlslParser *parser, MxiGlslSymbol *owner, const Heading *block) {
    bool is_taken_apart = block && !block->is_uniform;
    while (mxi_glsl_sees_declaration(parser)) {
        Heading heading = read_qualifiers(parser);
        if (is_taken_apart && !heading.is_input && !heading.is_output)
            heading.type_name->before = block->is_input ? "in " : "out ";
        read_type(parser, &heading);
        do {
            MxiGlslSymbol *member = read_declarator(parser, &heading);
            if (!member) return;
            if (is_taken_apart)
                member->name->instead = member->es_name =
                    mxi_glsl_format(parser->unit, "mx_in%s_%s", owner->name->word->text, member->name->word->text);
            mxi_glsl_add_member(owner, member);
        } while (mxi_glsl_accept(parser, ","));
        mxi_glsl_accept(parser, ";");
    }
    mxi_glsl_accept(parser, "}");
}

static void read_block(MxiGlslParser *parser, Heading *heading) {
    MxiGlslToken *brace = mxi_glsl_peek(parser, 1);
    MxiGlslSymbol *block = read_structure(parser, heading);
    if (!block) return;
    MxiGlslToken *closing_brace = parser->next - 1;
    heading->type = block->type;
    MxiGlslSymbol *instance = read_declarator(parser, heading);
    if (!instance) return;
    if (instance->name->word->kind == MXI_GLSL_NAME)
        mxi_glsl_declare(parser, instance);
    else
        for (MxiGlslSymbol *member = block->members; member; member = member->next) mxi_glsl_declare(parser, member);
    if (heading->is_uniform) {
        mxi_glsl_add_member(&parser->uniforms, block);
    } else {
        mxi_glsl_omit(heading->first, brace);
        mxi_glsl_omit(closing_brace, mxi_glsl_peek(parser, 0));
    }
}

static void read_parameter(MxiGlslParser *parser, MxiGlslSymbol *function) {
    Heading heading = read_qualifiers(parser);
    read_type(parser, &heading);
    MxiGlslSymbol *parameter = read_declarator(parser, &heading);
    if (!parameter) return;
    mxi_glsl_add_member(function, parameter);
    if (!mxi_glsl_is_sampler(parameter->type)) return;
    const MxiGlslWord *name = parameter->name->word;
    parser->next[-1].after = name->kind == MXI_GLSL_NAME
                                 ? mxi_glsl_format(parser->unit, ", vec4 " MXI_GLSL_SAMPLING_PREFIX "%s", name->text)
                                 : ", vec4";
}

static MxiGlslSymbol *read_function(MxiGlslParser *parser, const Heading *heading) {
    MxiGlslToken *name = mxi_glsl_take(parser);
    MxiGlslSymbol *function = mxi_glsl_symbol(parser, MXI_GLSL_FUNCTION, name, heading->type);
    if (!function) return NULL;
    // GLSL ES does not let a shader overload or replace a built-in function.
    if (mxi_glsl_find_built_in(name->word))
        name->instead = function->es_name = mxi_glsl_format(parser->unit, "mx_own_%s", name->word->text);
    mxi_glsl_accept(parser, "(");
    mxi_glsl_accept(parser, "void");
    for (bool more = !mxi_glsl_sees(parser, ")"); more; more = mxi_glsl_accept(parser, ","))
        read_parameter(parser, function);
    mxi_glsl_accept(parser, ")");
    mxi_glsl_declare(parser, function);
    return function;
}

// GLSL ES has no initialisers for uniforms, and only constant ones for other globals.
static void read_initializer(MxiGlslParser *parser, const Heading *heading, MxiGlslSymbol *variable) {
    MxiGlslUnit *unit = parser->unit;
    MxiGlslToken *sign = mxi_glsl_take(parser);
    MxiGlslValue value = mxi_glsl_assignment(parser);
    mxi_glsl_convert(parser, &value, variable->type.base);
    if (variable->type.length == MXI_GLSL_UNSIZED && value.type.length > 0) {
        variable->type.length = value.type.length;
        if (variable->open_size && variable->open_size != heading->open_size)
            variable->open_size->after = mxi_glsl_format(unit, "%d", value.type.length);
        else if (variable->open_size && heading->is_uniform)
            heading->open_size->after = mxi_glsl_format(unit, "%d", value.type.length);
    }
    variable->open_size = NULL;
    if (mxi_glsl_type_equals(value.type, variable->type)) variable->numbers = value.numbers;
    variable->is_constant = heading->is_constant;
    if (heading->is_uniform && !variable->numbers && variable->type.base != MXI_GLSL_UNKNOWN && !unit->has_failed) {
        mx_error_set("the initialiser of the uniform \"%s\" must be a constant of its type",
                     variable->name->word->text);
        mxi_glsl_fail(unit);
    }
    bool is_deferred = !parser->function && !heading->is_constant && !value.numbers;
    if (is_deferred)
        parser->startup = mxi_glsl_format(unit, "%s%s%s;", parser->startup,
                                          mxi_glsl_print(unit, variable->name, variable->name, false),
                                          mxi_glsl_print(unit, sign, value.last, false));
    if (is_deferred || heading->is_uniform) mxi_glsl_omit(sign, value.last);
}

// GLSL ES needs each of several outputs to have a location. Those that lack one take the first that is free.
static void place_output(MxiGlslParser *parser, const Heading *heading, const MxiGlslSymbol *output) {
    int location = heading->location;
    if (location == NO_LOCATION) {
        for (location = 0; parser->outputs >> location & 1;) location++;
        const char *layout = mxi_glsl_format(parser->unit, "layout(location = %d) ", location);
        MxiGlslToken *previous = output->name - 1;
        if (mxi_glsl_is(previous, ","))
            previous->instead = mxi_glsl_format(parser->unit, "; %sout %s", layout, heading->type_name->word->text);
        else
            heading->first->before = layout;
    }
    for (int i = 0; (i == 0 || i < output->type.length) && location + i < MX_MAX_RENDER_TARGETS; i++)
        parser->outputs |= 1u << (location + i);
}

// Until an index gives it a length, it must not clash with the same array in the other stage, which may have one.
static void hide_open_array(MxiGlslParser *parser, const MxiGlslSymbol *array) {
    array->open_size->after = "1";
    array->name->instead = mxi_glsl_format(parser->unit, "mx_idle%s", array->name->word->text);
}

static void read_variables(MxiGlslParser *parser, const Heading *heading) {
    const char *samplings = "";
    do {
        MxiGlslSymbol *variable = read_declarator(parser, heading);
        if (!variable || variable->name->word->kind != MXI_GLSL_NAME) return;
        if (mxi_glsl_sees(parser, "=")) read_initializer(parser, heading, variable);
        if (variable->open_size && heading->is_uniform) hide_open_array(parser, variable);
        mxi_glsl_declare(parser, variable);
        if (heading->is_output && !parser->is_vertex_shader) place_output(parser, heading, variable);
        if (heading->is_uniform) mxi_glsl_add_member(&parser->uniforms, variable);
        if (heading->is_uniform && mxi_glsl_is_sampler(variable->type))
            samplings = mxi_glsl_format(parser->unit, "%s uniform vec4 " MXI_GLSL_SAMPLING_PREFIX "%s;", samplings,
                                        variable->name->word->text);
    } while (mxi_glsl_accept(parser, ","));
    if (mxi_glsl_sees(parser, ";")) parser->next->after = samplings;
}

MxiGlslSymbol *mxi_glsl_declaration(MxiGlslParser *parser) {
    Heading heading = read_qualifiers(parser);
    bool is_interface = heading.is_uniform || heading.is_input || heading.is_output;
    if (is_interface && !mxi_glsl_sees(parser, "struct") && mxi_glsl_is(mxi_glsl_peek(parser, 1), "{")) {
        read_block(parser, &heading);
        return NULL;
    }
    read_type(parser, &heading);
    if (mxi_glsl_is(mxi_glsl_peek(parser, 1), "(")) return read_function(parser, &heading);
    read_variables(parser, &heading);
    return NULL;
}
