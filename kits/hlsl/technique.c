// Techniques, their passes, and the shaders that those choose.
#include "compiler.h"

static void add_choice(MxiHlslCompiler *c, MxEffectShaderChoice *choice, int shader) {
    *(int *)MXI_HLSL_APPEND(c, choice->shaders, choice->shader_count) = shader;
}

// A shader variable, or an element of an array of them.
static void read_named(MxiHlslCompiler *c, MxEffectShaderChoice *choice) {
    const char *name = mxi_hlsl_take_name(c)->text;
    if (mxi_hlsl_equals_any_case(name, "NULL")) return;
    if (mxi_hlsl_equals_any_case(name, "asm"))
        mxi_hlsl_fail(c, "shaders in assembly language are not supported; use the compiled effect");
    const MxiHlslSymbol *symbol = mxi_hlsl_find(c, name);
    if (!symbol || symbol->value.type.base != MXI_HLSL_SHADER)
        mxi_hlsl_fail(c, "\"%s\" is not a shader; a function needs `compile` before it", name);
    int first = 0, end = symbol->shaders.shader_count;
    if (mxi_hlsl_accept(c, "[")) {
        MxEffectState index = mxi_hlsl_read_state_value(c, NULL, false);
        mxi_hlsl_expect(c, "]");
        if (!(index.value >= 0 && index.value < end)) mxi_hlsl_fail(c, "the index is outside %s", name);
        choice->index = index.calculation;
        first = (int)index.value;
        if (index.calculation.register_count == 0) end = first + 1;
    }
    for (int i = first; i < end; i++) add_choice(c, choice, symbol->shaders.shaders[i]);
}

void mxi_hlsl_read_shaders(MxiHlslCompiler *c, MxEffectShaderChoice *choice) {
    const char *closing = mxi_hlsl_accept(c, "<") ? ">" : mxi_hlsl_accept(c, "(") ? ")" : NULL;
    if (mxi_hlsl_accept(c, "compile"))
        add_choice(c, choice, mxi_hlsl_read_compile(c));
    else
        read_named(c, choice);
    if (closing) mxi_hlsl_expect(c, closing);
}

static MxEffectShaderChoice read_stage(MxiHlslCompiler *c, bool is_vertex_shader) {
    MxEffectShaderChoice choice = {0};
    mxi_hlsl_read_shaders(c, &choice);
    for (int i = 0; i < choice.shader_count; i++)
        if (c->definition.shaders[choice.shaders[i]].is_vertex_shader != is_vertex_shader)
            mxi_hlsl_fail(c, "this is not a %s shader", is_vertex_shader ? "vertex" : "pixel");
    return choice;
}

static int read_slot(MxiHlslCompiler *c) {
    if (!mxi_hlsl_accept(c, "[")) return 0;
    double slot = mxi_hlsl_convert(c, mxi_hlsl_read_for(c, MXI_HLSL_FOR_CONSTANT), mxi_hlsl_type(MXI_HLSL_INT, 1, 1))
                      .numbers->value;
    if (!(slot >= 0 && slot < MX_MAX_TEXTURE_SLOTS))
        mxi_hlsl_fail(c, "the last texture slot is %d", MX_MAX_TEXTURE_SLOTS - 1);
    mxi_hlsl_expect(c, "]");
    return (int)slot;
}

static void read_pass_sampler(MxiHlslCompiler *c, int slot, MxEffectStates *states) {
    MxiHlslObject sampler = {0};
    if (mxi_hlsl_accept(c, "sampler_state")) {
        mxi_hlsl_read_sampler_states(c, &sampler);
    } else {
        const MxShaderToken *name = mxi_hlsl_read_reference(c);
        const MxiHlslSymbol *symbol = name ? mxi_hlsl_find(c, name->text) : NULL;
        if (name && (!symbol || !symbol->value.object)) mxi_hlsl_fail(c, "\"%s\" is not a sampler", name->text);
        if (symbol) sampler = *symbol->value.object;
    }
    mxi_hlsl_add_sampler_states(c, &sampler, slot, states);
}

static void read_assignment(MxiHlslCompiler *c, MxEffectPass *pass) {
    const MxShaderToken *name = mxi_hlsl_take_name(c);
    int slot = read_slot(c);
    mxi_hlsl_expect(c, "=");
    if (mxi_hlsl_equals_any_case(name->text, "VertexShader"))
        pass->vertex_shader = read_stage(c, true);
    else if (mxi_hlsl_equals_any_case(name->text, "PixelShader"))
        pass->pixel_shader = read_stage(c, false);
    else if (mxi_hlsl_equals_any_case(name->text, "Sampler"))
        read_pass_sampler(c, slot, &pass->states);
    else
        mxi_hlsl_read_state(c, name, slot, &pass->states);
    mxi_hlsl_expect(c, ";");
}

// The name, which may be left out, and the annotations, up to the opening brace.
static const char *read_heading(MxiHlslCompiler *c, MxEffectVariables *annotations) {
    c->token++;
    const char *name = mxi_hlsl_is_name(c->token) ? mxi_hlsl_take(c)->text : "";
    *annotations = mxi_hlsl_read_annotations(c, NULL);
    mxi_hlsl_expect(c, "{");
    return name;
}

static MxEffectPass read_pass(MxiHlslCompiler *c) {
    MxEffectPass pass = {0};
    if (!mxi_hlsl_equals_any_case(c->token->text, "pass")) mxi_hlsl_fail_expecting(c, "a pass");
    pass.name = read_heading(c, &pass.annotations);
    while (!mxi_hlsl_accept(c, "}"))
        if (!mxi_hlsl_accept(c, ";")) read_assignment(c, &pass);
    return pass;
}

void mxi_hlsl_read_technique(MxiHlslCompiler *c) {
    MxEffectTechnique technique = {0};
    technique.name = read_heading(c, &technique.annotations);
    while (!mxi_hlsl_accept(c, "}")) {
        if (mxi_hlsl_accept(c, ";")) continue;
        MxEffectPass pass = read_pass(c);
        *(MxEffectPass *)MXI_HLSL_APPEND(c, technique.passes, technique.pass_count) = pass;
    }
    *(MxEffectTechnique *)MXI_HLSL_APPEND(c, c->definition.techniques, c->definition.technique_count) = technique;
}
