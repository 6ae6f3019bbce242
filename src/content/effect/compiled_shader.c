// One compiled shader: its GLSL, how its registers are filled, and its samplers' states.
#include "content/effect/compiled.h"

static void add_sampler(MxiFxFile *file, const MxiConstant *constant, MxEffectShader *shader) {
    mxi_fx_add_sampler_states(file, mxi_fx_find(file, constant->name),
                              mxi_effect_slot(shader->is_vertex_shader, constant->first_register), &shader->states);
}

// The floats keep their numbers, and the ints and the bools follow them. Gives where each set starts.
static void lay_out(const MxiBytecode *bytecode, MxEffectShader *shader, int firsts[MXI_REGISTER_SET_SAMPLER]) {
    for (int set = MXI_REGISTER_SET_FLOAT; set >= 0; set--) {
        firsts[set] = shader->uniform_count;
        shader->uniform_count += bytecode->counts[set];
    }
    shader->calculation.register_count = shader->uniform_count;
}

int mxi_fx_add_shader(MxiFxFile *file, MxiSpan code) {
    MxiEffectReader *reader = file->reader;
    MxEffectDefinition *definition = reader->definition;
    mxi_effect_limit(reader, (uint32_t)definition->shader_count + 1, MX_EFFECT_MAX_SHADERS, "the count of shaders");
    MxiConstants constants = mxi_fx_read_constants(reader, code);
    MxiBytecode bytecode = mxi_fx_check_bytecode(reader, code, &constants);
    MxEffectShader shader = {.is_vertex_shader = bytecode.is_vertex_shader};
    int firsts[MXI_REGISTER_SET_SAMPLER];
    lay_out(&bytecode, &shader, firsts);
    for (int i = 0; i < constants.count; i++) {
        const MxiConstant *constant = &constants.items[i];
        if (constant->set == MXI_REGISTER_SET_SAMPLER)
            add_sampler(file, constant, &shader);
        else
            mxi_fx_load_constant(reader, constant, firsts[constant->set], &shader.calculation);
    }
    MxiSpan preshader = mxi_fx_find_comment(reader, code, "PRES");
    if (preshader.size > 0) mxi_fx_read_preshader(reader, preshader, firsts, &shader.calculation);
    for (int i = 0; i < bytecode.defined.step_count; i++)
        mxi_effect_add_step(reader, &shader.calculation, bytecode.defined.steps[i]);

    MxiMojoShader glsl = {.is_vertex_shader = shader.is_vertex_shader,
                          .first_int = firsts[MXI_REGISTER_SET_INT],
                          .first_bool = firsts[MXI_REGISTER_SET_BOOL],
                          .is_direct3d = true,
                          .clamps_colors = shader.is_vertex_shader && bytecode.major_version < 3};
    if (mx_byte_reader_seek(&reader->bytes, code.start))
        mxi_fx_translate(reader, &bytecode, &constants, &glsl, &shader);
    shader.source = mxi_rewrite_mojo_glsl(reader, &glsl);
    MxEffectShader *added = MXI_EFFECT_ADD(reader, definition->shaders, definition->shader_count);
    if (added) *added = shader;
    return definition->shader_count - 1;
}
