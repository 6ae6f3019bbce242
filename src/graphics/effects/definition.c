// Makes an effect from a definition, and answers questions about its annotations.
#include "graphics/effects/definition.h"

#include <manx/core/error.h>

#include <string.h>

const MxEffectVariable *mx_effect_variables_find(MxEffectVariables variables, const char *name) {
    for (int i = 0; MX_NOT_NULL(name) && i < variables.count; i++)
        if (strcmp(variables.items[i].name, name) == 0) return &variables.items[i];
    return NULL;
}

static bool add_parameter(MxiEffectData *data, const MxEffectVariable *variable) {
    MxiParameterData *parameter = mxi_effect_data_add(data, mx_text(variable->name));
    if (!parameter) return false;
    parameter->type = (MxiShaderType){variable->type, variable->row_count, variable->column_count, false};
    parameter->element_count = variable->element_count;
    parameter->first_number = data->number_count;
    parameter->slot = -1;
    parameter->variable = variable;
    data->number_count += mxi_parameter_number_count(parameter);
    if (variable->number_count == 0) return true;
    MxiNumber *defaults = mx_arena_alloc(&data->arena, (size_t)variable->number_count, sizeof *defaults);
    for (int i = 0; defaults && i < variable->number_count; i++)
        defaults[i] = mxi_number(variable->type, variable->numbers[i]);
    parameter->defaults = defaults;
    return defaults != NULL;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// Gives each texture parameter the first slot that it is put in. Returns the most registers that a state needs.
static int note_states(MxiEffectData *data, MxEffectStates states) {
    int register_count = 0;
    mxi_effect_check_states(states, data->file_name);
    for (int i = 0; i < states.count; i++) {
        const MxEffectState *state = &states.items[i];
        register_count = larger(register_count, state->calculation.register_count);
        if (state->kind == MX_EFFECT_STATE_TEXTURE && data->parameters[(int)state->value].slot < 0)
            data->parameters[(int)state->value].slot = state->slot;
    }
    return register_count;
}

// Returns the most registers that a pass needs.
static int add_technique(MxiEffectData *data, const MxEffectTechnique *technique) {
    static const MxEffectShaderChoice NONE;
    const MxEffectShaderChoice *vertex_shader = &NONE, *pixel_shader = &NONE;
    int register_count = 0;
    data->techniques[data->technique_count++] =
        (MxiTechniqueData){technique->name, data->pass_count, technique->pass_count};
    for (int i = 0; i < technique->pass_count; i++) {
        const MxEffectPass *pass = &technique->passes[i];
        if (pass->vertex_shader.shader_count > 0) vertex_shader = &pass->vertex_shader;
        if (pass->pixel_shader.shader_count > 0) pixel_shader = &pass->pixel_shader;
        data->passes[data->pass_count++] = (MxiPassData){.name = pass->name,
                                                         .vertex_source = vertex_shader == &NONE ? NULL : "",
                                                         .defined = pass,
                                                         .choices = {vertex_shader, pixel_shader}};
        register_count = larger(larger(register_count, note_states(data, pass->states)),
                                larger(vertex_shader->index.register_count, pixel_shader->index.register_count));
    }
    return register_count;
}

bool mxi_effect_data_from_definition(MxiEffectData *data, const MxEffectDefinition *definition) {
    data->definition = definition;
    for (int i = 0; i < definition->parameters.count; i++)
        if (!add_parameter(data, &definition->parameters.items[i])) return false;
    int pass_count = 0, register_count = 0;
    for (int i = 0; i < definition->technique_count; i++) pass_count += definition->techniques[i].pass_count;
    data->techniques = mx_arena_alloc(&data->arena, (size_t)definition->technique_count, sizeof *data->techniques);
    data->passes = mx_arena_alloc(&data->arena, (size_t)pass_count, sizeof *data->passes);
    if (!data->techniques || !data->passes) return false;
    for (int i = 0; i < definition->shader_count; i++) {
        const MxEffectShader *shader = &definition->shaders[i];
        register_count =
            larger(register_count, larger(note_states(data, shader->states), shader->calculation.register_count));
    }
    for (int i = 0; i < definition->technique_count; i++)
        register_count = larger(register_count, add_technique(data, &definition->techniques[i]));
    data->workspace = mx_arena_alloc(&data->arena, (size_t)register_count, 4 * sizeof *data->workspace);
    return data->workspace != NULL;
}

MxEffect mx_effect_create_from_definition(MxDevice *device, const MxEffectDefinition *definition,
                                          const char *file_name) {
    if (!MX_NOT_NULL(device) || !MX_NOT_NULL(definition)) return (MxEffect){0};
    if (!file_name) file_name = "effect";
    // The stored form serves as a deep copy.
    MxBytes file = {0};
    if (!mx_effect_definition_encode(definition, &file)) {
        mx_error_set_at(file_name, 0, "%s", mx_error());
        return (MxEffect){0};
    }
    MxiEffectData data = {0};
    MxByteReader reader = mx_byte_reader(file, file_name);
    data.file_name = mx_arena_copy_text(&data.arena, mx_text(file_name));
    const MxEffectDefinition *copy = data.file_name ? mxi_effect_definition_read(&reader, &data.arena) : NULL;
    MxEffect effect = {0};
    if (copy && mxi_effect_data_from_definition(&data, copy)) effect = mxi_effect_create_from_data(device, &data);
    mxi_effect_data_free(&data);
    mx_bytes_free(&file);
    return effect;
}

// NULL unless the effect was made from a definition.
static const MxiCustomEffect *defined(MxEffect effect) {
    const MxiEffect *found = mxi_effect_use(effect);
    return found && found->custom && found->custom->shaders->data.definition ? found->custom : NULL;
}

bool mx_effect_link_all(MxEffect effect) {
    const MxiCustomEffect *custom = defined(effect);
    return custom ? mxi_defined_effect_link(mx_effect_device(effect), custom, true) : mx_effect_is_valid(effect);
}

MxEffectVariables mx_effect_parameter_annotations(MxEffect effect, int index) {
    const MxiCustomEffect *custom = defined(effect);
    if (!custom || index < 0 || index >= custom->shaders->data.parameter_count) return (MxEffectVariables){0};
    return custom->shaders->data.parameters[index].variable->annotations;
}

MxEffectVariables mx_effect_technique_annotations(MxEffect effect, int technique) {
    const MxiCustomEffect *custom = defined(effect);
    if (!custom || technique < 0 || technique >= custom->shaders->data.technique_count) return (MxEffectVariables){0};
    return custom->shaders->data.definition->techniques[technique].annotations;
}

MxEffectVariables mx_effect_pass_annotations(MxEffect effect, int pass) {
    const MxiCustomEffect *custom = defined(effect);
    if (!custom || pass < 0 || pass >= mx_effect_pass_count(effect)) return (MxEffectVariables){0};
    return custom->shaders->data.definition->techniques[custom->technique].passes[pass].annotations;
}
