#include "graphics/effects/glsl_effect.h"

#include <manx/core/error.h>

#include "graphics/glsl/glsl.h"

#include <stdio.h>

typedef struct Reader {
    MxiEffectData *data;
    bool is_declared[MXI_EFFECT_MAX_PARAMETERS]; // by some pass, and not only somewhere in the text
} Reader;

static bool set_defaults(MxiEffectData *data, MxiParameterData *parameter, const MxiGlslUniform *uniform) {
    if (!uniform->values) return true;
    MxiNumber *numbers = mx_arena_alloc(&data->arena, (size_t)mxi_parameter_number_count(parameter), sizeof *numbers);
    for (int i = 0; numbers && i < mxi_shader_type_number_count(uniform->type, uniform->element_count); i++) {
        if (uniform->type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE)
            numbers[i].real = (float)uniform->values[i];
        else // a struct's constructor may have been given a value of the wrong type, which the driver will report
            numbers[i].whole = fabs(uniform->values[i] + 0.5) < -(double)INT32_MIN ? (int32_t)uniform->values[i] : 0;
    }
    parameter->defaults = numbers;
    return numbers != NULL;
}

static bool add_uniform(const MxiGlslUniform *uniform, void *user) {
    Reader *reader = user;
    MxiParameterData *parameter = mxi_effect_data_add(reader->data, mx_text(uniform->name));
    if (!parameter) return false;
    if (uniform->element_count > MXI_EFFECT_MAX_ELEMENTS)
        return mx_error_set("an array of uniforms has at most %d elements", MXI_EFFECT_MAX_ELEMENTS);
    bool *is_declared = &reader->is_declared[parameter - reader->data->parameters];
    if (*is_declared && !mxi_shader_type_equals(parameter->type, uniform->type))
        return mx_error_set("the uniform \"%s\" has another type in another pass", uniform->name);
    if (!*is_declared || uniform->element_count > parameter->element_count)
        *parameter = (MxiParameterData){.name = parameter->name,
                                        .type = uniform->type,
                                        .element_count = uniform->element_count,
                                        .line = uniform->line};
    *is_declared = true;
    return set_defaults(reader->data, parameter, uniform);
}

static bool read_stage(Reader *reader, const MxiPassData *pass, bool is_vertex_shader) {
    const char *parts[] = {is_vertex_shader ? "#define VERTEX_SHADER 1" : "#define PIXEL_SHADER 1", pass->defines,
                           pass->pixel_source};
    int line = 0;
    return mxi_glsl_visit_uniforms(&(MxiGlslShader){parts, MX_COUNT_OF(parts), is_vertex_shader}, add_uniform, reader,
                                   &line) ||
           mxi_effect_data_fail(reader->data, line, "%s", mx_error());
}

static bool read_passes(MxiEffectData *data, const char *text, bool has_vertex_shader) {
    Reader reader = {.data = data};
    for (const MxiTechniqueData *technique = data->techniques; technique < data->techniques + data->technique_count;
         technique++) {
        for (int i = 0; i < technique->pass_count; i++) {
            MxiPassData *pass = &data->passes[technique->first_pass + i];
            char defines[3 * MXI_MAX_SHADER_NAME];
            snprintf(defines, sizeof defines, "#define TECHNIQUE_%s 1\n#define PASS_%s 1\n", technique->name,
                     pass->name);
            pass->defines = mx_arena_copy_text(&data->arena, mx_text(defines));
            pass->vertex_source = has_vertex_shader ? text : NULL;
            pass->pixel_source = text;
            if (!pass->defines || (has_vertex_shader && !read_stage(&reader, pass, true)) ||
                !read_stage(&reader, pass, false))
                return false;
        }
    }
    return true;
}

// Each parameter is the uniform of the same name, in every pass.
static bool bind_parameters(MxiEffectData *data) {
    MxiBindingData *bindings = mx_arena_alloc(&data->arena, (size_t)data->parameter_count, sizeof *bindings);
    if (!bindings) return false;
    for (int i = 0; i < data->parameter_count; i++) {
        const MxiParameterData *parameter = &data->parameters[i];
        bindings[i] =
            (MxiBindingData){.uniform = {parameter->name, parameter->type, parameter->element_count, parameter->slot},
                             .first_number = parameter->first_number,
                             .parameter = i};
    }
    for (int i = 0; i < data->pass_count; i++) {
        data->passes[i].bindings = bindings;
        data->passes[i].binding_count = data->parameter_count;
    }
    return true;
}

bool mxi_effect_data_from_glsl(MxiEffectData *data, const MxEffectDesc *desc) {
    data->file_name = mx_arena_copy_text(&data->arena, mx_text(desc->file_name ? desc->file_name : "effect"));
    char *text = data->file_name ? mxi_glsl_effect_text(data, desc) : NULL;
    bool has_vertex_shader = false;
    return text && mxi_glsl_effect_outline(data, text, &has_vertex_shader) &&
           read_passes(data, text, has_vertex_shader) && mxi_effect_data_lay_out(data) && bind_parameters(data);
}

MxEffect mx_effect_create(MxDevice *device, const MxEffectDesc *desc) {
    if (!MX_NOT_NULL(device)) return (MxEffect){0};
    if (!desc || !desc->source) {
        mx_error_misuse("a custom effect needs its source text");
        return (MxEffect){0};
    }
    MxiEffectData data = {0};
    MxEffect effect =
        mxi_effect_data_from_glsl(&data, desc) ? mxi_effect_create_from_data(device, &data) : (MxEffect){0};
    mxi_effect_data_free(&data);
    return effect;
}
