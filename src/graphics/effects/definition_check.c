// Whether a definition can be run. The code that runs one trusts whatever has passed.
#include <manx/core/error.h>

#include "graphics/effects/definition.h"

#include <string.h>

static bool is_between(int value, int least, int most) {
    return value >= least && value <= most;
}

static bool check_list(const void *items, int count, int most, const char *what) {
    if (count > most) return mx_error_set("an effect has at most %d %s", most, what);
    return count == 0 || (count > 0 && items) || mx_error_set("the list of %s is missing", what);
}

static bool check_variables(MxEffectVariables variables, bool are_parameters);

static bool check_variable(const MxEffectVariable *variable, bool is_parameter) {
    if (!variable->name) return mx_error_set("a variable has no name");
    if (variable->element_count > MX_EFFECT_MAX_ELEMENTS)
        return mx_error_set("\"%s\": an array has at most %d elements", variable->name, MX_EFFECT_MAX_ELEMENTS);
    MxiShaderType type = {variable->type, variable->row_count, variable->column_count, false};
    if (!is_between((int)type.base, MX_EFFECT_PARAMETER_TYPE_BOOL, MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY) ||
        !is_between(type.rows, 1, 4) || !is_between(type.columns, 1, 4) || variable->element_count < 1)
        return mx_error_set("\"%s\" has a type or a shape that is out of range", variable->name);
    bool is_whole = variable->number_count == mxi_shader_type_number_count(type, variable->element_count);
    if (variable->number_count == 0 ? !is_whole && !is_parameter : !is_whole || !variable->numbers)
        return mx_error_set("\"%s\" has the wrong count of numbers", variable->name);
    if (is_parameter) return check_variables(variable->annotations, false);
    return variable->annotations.count == 0 || mx_error_set("the annotation \"%s\" has annotations", variable->name);
}

static bool check_variables(MxEffectVariables variables, bool are_parameters) {
    if (!check_list(variables.items, variables.count, MX_EFFECT_MAX_PARAMETERS,
                    are_parameters ? "parameters" : "annotations in one place"))
        return false;
    for (int i = 0; i < variables.count; i++)
        if (!check_variable(&variables.items[i], are_parameters)) return false;
    return true;
}

static MxiShaderType parameter_type(const MxEffectDefinition *definition, double index) {
    bool exists = index >= 0 && index < definition->parameters.count;
    return (MxiShaderType){.base =
                               exists ? definition->parameters.items[(int)index].type : MX_EFFECT_PARAMETER_TYPE_VOID};
}

static bool check_calculation(const MxEffectDefinition *definition, const MxEffectCalculation *calculation) {
    int registers = calculation->register_count;
    if (!is_between(registers, 0, MX_EFFECT_MAX_REGISTERS))
        return mx_error_set("a calculation has at most %d registers", MX_EFFECT_MAX_REGISTERS);
    if (!check_list(calculation->loads, calculation->load_count, MX_EFFECT_MAX_REGISTERS, "loads in a calculation") ||
        !check_list(calculation->steps, calculation->step_count, 4 * MX_EFFECT_MAX_REGISTERS, "steps in a calculation"))
        return false;
    for (int i = 0; i < calculation->load_count; i++) {
        const MxEffectLoad *load = &calculation->loads[i];
        if (!mxi_shader_type_is_numeric(parameter_type(definition, load->parameter)) ||
            !is_between(load->first_register, 0, registers) ||
            !is_between(load->register_count, 0, registers - load->first_register))
            return mx_error_set("a load's parameter or registers are out of range");
    }
    for (int i = 0; i < calculation->step_count; i++) {
        const MxEffectStep *step = &calculation->steps[i];
        bool fits =
            (unsigned)step->operation < MX_EFFECT_OPERATION_COUNT && is_between(step->result, 0, 4 * registers - 1);
        for (int k = 0; k < MX_COUNT_OF(step->operands); k++)
            fits &= is_between(step->operands[k], 0, 4 * registers - 1);
        if (!fits) return mx_error_set("a step's operation or operands are out of range");
    }
    return true;
}

static bool check_slot(int slot) {
    return is_between(slot, 0, MX_MAX_TEXTURE_SLOTS - 1) ||
           mx_error_set("there is no texture slot %d; the last is %d", slot, MX_MAX_TEXTURE_SLOTS - 1);
}

static bool check_states(const MxEffectDefinition *definition, MxEffectStates states) {
    if (!check_list(states.items, states.count, MX_EFFECT_MAX_PARAMETERS, "states in one place")) return false;
    for (int i = 0; i < states.count; i++) {
        const MxEffectState *state = &states.items[i];
        if (!mx_effect_state_name(state->kind)) return mx_error_set("there is no state %d", (int)state->kind);
        if (state->kind == MX_EFFECT_STATE_TEXTURE &&
            !mxi_shader_type_is_texture(parameter_type(definition, state->value)))
            return mx_error_set("a Texture state names no texture parameter");
        if (!check_slot(state->slot) || !check_calculation(definition, &state->calculation)) return false;
    }
    return true;
}

static bool check_shader(const MxEffectDefinition *definition, const MxEffectShader *shader) {
    if (!shader->source) return mx_error_set("a shader has no source");
    if (!is_between(shader->uniform_count, 0, shader->calculation.register_count))
        return mx_error_set("a shader has more uniforms than registers");
    if (!check_list(shader->samplers, shader->sampler_count, MX_MAX_TEXTURE_SLOTS, "samplers in a shader"))
        return false;
    for (int i = 0; i < shader->sampler_count; i++) {
        const MxEffectSampler *sampler = &shader->samplers[i];
        if (!sampler->name || strlen(sampler->name) >= MXI_MAX_SHADER_NAME ||
            !mxi_shader_type_is_sampler((MxiShaderType){.base = sampler->type}))
            return mx_error_set("a sampler's name or type is out of range");
        if (!check_slot(sampler->slot)) return false;
    }
    return check_calculation(definition, &shader->calculation) && check_states(definition, shader->states);
}

static bool check_choice(const MxEffectDefinition *definition, const MxEffectShaderChoice *choice, bool is_vertex) {
    if (!check_list(choice->shaders, choice->shader_count, MX_EFFECT_MAX_SHADERS, "shaders in an array")) return false;
    for (int i = 0; i < choice->shader_count; i++)
        if (!is_between(choice->shaders[i], 0, definition->shader_count - 1) ||
            definition->shaders[choice->shaders[i]].is_vertex_shader != is_vertex)
            return mx_error_set("a pass's %s shader is missing, or of the other stage", is_vertex ? "vertex" : "pixel");
    return check_calculation(definition, &choice->index);
}

static bool check_technique(const MxEffectDefinition *definition, const MxEffectTechnique *technique) {
    if (!technique->name) return mx_error_set("a technique has no name");
    if (!check_list(technique->passes, technique->pass_count, MX_EFFECT_MAX_SHADERS, "passes")) return false;
    for (int i = 0; i < technique->pass_count; i++) {
        const MxEffectPass *pass = &technique->passes[i];
        if (!pass->name) return mx_error_set("a pass has no name");
        if (!check_variables(pass->annotations, false) || !check_states(definition, pass->states) ||
            !check_choice(definition, &pass->vertex_shader, true) ||
            !check_choice(definition, &pass->pixel_shader, false))
            return false;
    }
    return check_variables(technique->annotations, false);
}

static bool check_parameters(MxEffectVariables parameters) {
    if (!check_variables(parameters, true)) return false;
    int number_count = 0;
    for (int i = 0; i < parameters.count; i++) {
        const MxEffectVariable *parameter = &parameters.items[i];
        if (mx_effect_variables_find(parameters, parameter->name) != parameter)
            return mx_error_set("two parameters are named \"%s\"", parameter->name);
        number_count += parameter->row_count * parameter->column_count * parameter->element_count;
    }
    return number_count <= MXI_EFFECT_MAX_NUMBERS ||
           mx_error_set("an effect's parameters hold at most %d numbers", MXI_EFFECT_MAX_NUMBERS);
}

bool mx_effect_definition_validate(const MxEffectDefinition *definition) {
    if (!MX_NOT_NULL(definition) || !check_parameters(definition->parameters) ||
        !check_list(definition->shaders, definition->shader_count, MX_EFFECT_MAX_SHADERS, "shaders") ||
        !check_list(definition->techniques, definition->technique_count, MX_EFFECT_MAX_SHADERS, "techniques"))
        return false;
    if (definition->technique_count == 0) return mx_error_set("the effect has no technique");
    for (int i = 0; i < definition->shader_count; i++)
        if (!check_shader(definition, &definition->shaders[i])) return false;
    int pass_count = 0;
    for (int i = 0; i < definition->technique_count; i++) {
        if (!check_technique(definition, &definition->techniques[i])) return false;
        pass_count += definition->techniques[i].pass_count;
    }
    return check_list(definition->techniques, pass_count, MX_EFFECT_MAX_SHADERS, "passes");
}
