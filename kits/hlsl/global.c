// The top level of a file, and the variables that are declared there.
#include "compiler.h"

// Strings that follow each other are one.
static const char *read_string(MxiHlslCompiler *c) {
    static const char ESCAPES[] = "ntr", MEANINGS[] = "\n\t\r";
    MxiHlslText text = {0};
    if (*c->token->text != '"') mxi_hlsl_fail_expecting(c, "a string");
    while (*c->token->text == '"') {
        for (const char *at = mxi_hlsl_take(c)->text + 1; *at != '"'; at++) {
            bool is_escaped = *at == '\\';
            at += is_escaped;
            if (!*at) mxi_hlsl_fail(c, "the string does not end on its line");
            const char *escape = is_escaped ? strchr(ESCAPES, *at) : NULL;
            mxi_hlsl_put(c, &text, (char[]){*(escape ? &MEANINGS[escape - ESCAPES] : at), '\0'});
        }
    }
    return mxi_hlsl_text(text);
}

static MxiHlslValue read_constant(MxiHlslCompiler *c, MxiHlslType type) {
    c->purpose = MXI_HLSL_FOR_CONSTANT;
    MxiHlslValue value = mxi_hlsl_read_initializer(c, type);
    c->purpose = MXI_HLSL_FOR_SHADER;
    if (!value.numbers)
        mxi_hlsl_fail(c, "this value must be made of constants, operators and simple intrinsic functions");
    return value;
}

static MxEffectVariable read_annotation(MxiHlslCompiler *c) {
    mxi_hlsl_read_modifiers(c);
    MxiHlslField field = mxi_hlsl_read_field(c, mxi_hlsl_read_type(c), NULL);
    mxi_hlsl_expect(c, "=");
    MxEffectVariable annotation;
    if (field.type.base == MXI_HLSL_STRING) {
        annotation = mxi_hlsl_variable(c, field.name->text, mxi_hlsl_type(MXI_HLSL_STRING, 1, 1), NULL);
        annotation.text = read_string(c);
    } else {
        if (field.type.structure) mxi_hlsl_fail(c, "an annotation cannot be a struct");
        MxiHlslValue value = read_constant(c, field.type);
        annotation = mxi_hlsl_variable(c, field.name->text, value.type, value.numbers);
    }
    annotation.semantic = field.semantic;
    mxi_hlsl_expect(c, ";");
    return annotation;
}

MxEffectVariables mxi_hlsl_read_annotations(MxiHlslCompiler *c, bool *has_equals) {
    MxEffectVariables annotations = {0};
    if (!mxi_hlsl_accept(c, "<")) return annotations;
    while (!mxi_hlsl_accept(c, ">") && !(has_equals && (*has_equals = mxi_hlsl_accept(c, ">=")))) {
        if (mxi_hlsl_accept(c, ";")) continue;
        MxEffectVariable annotation = read_annotation(c);
        *(MxEffectVariable *)MXI_HLSL_APPEND(c, annotations.items, annotations.count) = annotation;
    }
    return annotations;
}

typedef struct Global {
    MxiHlslField field;
    MxiHlslModifiers modifiers;
    MxEffectVariables annotations;
    int slot;
    bool has_initializer;
} Global;

static MxiHlslSymbol *declare(MxiHlslCompiler *c, const Global *global, MxiHlslValue value) {
    const char *name = global->field.name->text;
    const MxiHlslSymbol *earlier = mxi_hlsl_find(c, name);
    if (earlier && earlier->kind == MXI_HLSL_SYMBOL_VARIABLE)
        mxi_hlsl_fail_at(c, global->field.name, "\"%s\" is declared twice", name);
    return mxi_hlsl_declare(c, name, MXI_HLSL_SYMBOL_VARIABLE, value);
}

static MxEffectVariable *add_parameter(MxiHlslCompiler *c, const Global *global, MxiHlslSymbol *symbol) {
    MxEffectVariable *parameter = mxi_hlsl_add_parameter(c, symbol);
    parameter->semantic = global->field.semantic;
    parameter->annotations = global->annotations;
    return parameter;
}

// As in MonoGame, a sampler that names no other texture is itself a texture parameter.
static void read_object(MxiHlslCompiler *c, const Global *global) {
    MxiHlslType type = global->field.type;
    MxiHlslObject *object = mxi_hlsl_new_object(c, type, true);
    MxiHlslSymbol *symbol = declare(c, global, (MxiHlslValue){.type = type, .text = object->name, .object = object});
    object->slot = global->slot;
    if (object->slot >= MX_MAX_TEXTURE_SLOTS) mxi_hlsl_fail(c, "the last texture slot is %d", MX_MAX_TEXTURE_SLOTS - 1);
    if (type.base == MXI_HLSL_SAMPLER) {
        if (object->slot >= 0) c->reserved_slots |= 1u << object->slot;
        if (global->has_initializer && !mxi_hlsl_accept(c, "sampler_state"))
            mxi_hlsl_fail_expecting(c, "sampler_state");
        if (global->has_initializer || mxi_hlsl_is(c->token, "{")) mxi_hlsl_read_sampler_states(c, object);
    } else if (global->has_initializer && mxi_hlsl_read_reference(c)) {
        mxi_hlsl_fail(c, "a texture cannot have an initialiser");
    }
    if (object->texture && !mxi_hlsl_is(object->texture, symbol->name)) return;
    object->texture = global->field.name;
    add_parameter(c, global, symbol);
}

static void read_shader_variable(MxiHlslCompiler *c, const Global *global) {
    MxEffectShaderChoice choice = {0};
    if (global->has_initializer && mxi_hlsl_accept(c, "{")) {
        while (!mxi_hlsl_accept(c, "}")) {
            mxi_hlsl_read_shaders(c, &choice);
            if (!mxi_hlsl_is(c->token, "}")) mxi_hlsl_expect(c, ",");
        }
    } else if (global->has_initializer) {
        mxi_hlsl_read_shaders(c, &choice);
    }
    if (choice.index.register_count > 0) mxi_hlsl_fail(c, "only a pass can choose a shader by a parameter");
    declare(c, global, (MxiHlslValue){.type = global->field.type, .text = ""})->shaders = choice;
}

// One that is not a constant is given its value at the start of each shader that uses it.
static void read_static(MxiHlslCompiler *c, const Global *global) {
    MxiHlslPiece *outer = c->piece, *piece = c->piece = mxi_hlsl_new_piece(c);
    MxiHlslValue value = global->has_initializer ? mxi_hlsl_read_initializer(c, global->field.type)
                                                 : mxi_hlsl_zero(c, global->field.type);
    const char *name = mxi_hlsl_new_name(c, 'g'), *declaration = mxi_hlsl_glsl_declaration(c, value.type, name);
    bool is_constant = global->modifiers.is_const && value.numbers;
    piece->text = is_constant ? mxi_hlsl_format(c, "const %s = %s;\n", declaration, value.text)
                              : mxi_hlsl_format(c, "%s;\n", declaration);
    if (!is_constant) piece->start = mxi_hlsl_format(c, "%s = %s;\n", name, value.text);
    c->piece = outer;
    MxiHlslSymbol *symbol = declare(c, global,
                                    (MxiHlslValue){.type = value.type,
                                                   .text = name,
                                                   .numbers = is_constant ? value.numbers : NULL,
                                                   .is_assignable = !global->modifiers.is_const});
    symbol->initial = value.numbers;
    symbol->piece = piece;
}

static void read_uniform(MxiHlslCompiler *c, const Global *global) {
    MxiHlslValue initial =
        global->has_initializer ? read_constant(c, global->field.type) : (MxiHlslValue){.type = global->field.type};
    MxiHlslSymbol *symbol =
        declare(c, global, (MxiHlslValue){.type = initial.type, .is_assignable = !global->modifiers.is_const});
    symbol->initial = initial.numbers;
    mxi_hlsl_add_uniform(c, symbol, global->field.semantic, global->annotations);
}

static void read_variable(MxiHlslCompiler *c, MxiHlslModifiers modifiers, MxiHlslType type) {
    Global global = {.modifiers = modifiers, .slot = -1};
    global.field = mxi_hlsl_read_field(c, type, &global.slot);
    global.annotations = mxi_hlsl_read_annotations(c, &global.has_initializer);
    if (!global.has_initializer) global.has_initializer = mxi_hlsl_accept(c, "=");
    if (mxi_hlsl_is_object(type)) {
        read_object(c, &global);
    } else if (type.base == MXI_HLSL_SHADER) {
        read_shader_variable(c, &global);
    } else if (type.base == MXI_HLSL_STRING) {
        if (global.field.type.length) mxi_hlsl_fail(c, "arrays of strings are not supported");
        const char *text = global.has_initializer ? read_string(c) : "";
        add_parameter(c, &global, declare(c, &global, (MxiHlslValue){.type = type, .text = ""}))->text = text;
    } else if (modifiers.is_static) {
        read_static(c, &global);
    } else {
        read_uniform(c, &global);
    }
}

static void read_declaration(MxiHlslCompiler *c) {
    if (mxi_hlsl_accept(c, ";") || mxi_hlsl_accept_typedef(c)) return;
    mxi_hlsl_skip_attributes(c);
    MxiHlslModifiers modifiers = mxi_hlsl_read_modifiers(c);
    MxiHlslType type = mxi_hlsl_read_type(c);
    if (mxi_hlsl_is_name(c->token) && mxi_hlsl_is(c->token + 1, "(")) {
        mxi_hlsl_read_function(c, type);
        return;
    }
    for (bool has_more = !mxi_hlsl_is(c->token, ";"); has_more; has_more = mxi_hlsl_accept(c, ","))
        read_variable(c, modifiers, type);
    mxi_hlsl_expect(c, ";");
}

// Its variables are parameters like any others.
static void read_buffer(MxiHlslCompiler *c) {
    mxi_hlsl_take_name(c);
    mxi_hlsl_read_semantic(c, NULL);
    mxi_hlsl_expect(c, "{");
    while (!mxi_hlsl_accept(c, "}")) read_declaration(c);
}

void mxi_hlsl_read_effect(MxiHlslCompiler *c) {
    c->piece = mxi_hlsl_new_piece(c); // for what is used outside any shader
    while (*c->token->text) {
        if (mxi_hlsl_is_among(c->token->text, "technique technique10 technique11"))
            mxi_hlsl_read_technique(c);
        else if (mxi_hlsl_accept(c, "cbuffer"))
            read_buffer(c);
        else
            read_declaration(c);
    }
    if (c->definition.technique_count == 0) mxi_hlsl_fail(c, "the effect has no technique");
}
