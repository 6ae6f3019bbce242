#include "graphics/effects/effect_data.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/uniform_buffer.h>

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_CAUSE = 1024
};

MxiNumber mxi_number(MxEffectParameterType type, double value) {
    if (type == MX_EFFECT_PARAMETER_TYPE_SINGLE)
        return (MxiNumber){.real = (float)(fabs(value) > FLT_MAX ? value * INFINITY : value)};
    if (type == MX_EFFECT_PARAMETER_TYPE_BOOL) return (MxiNumber){.whole = value != 0};
    return (MxiNumber){.whole = isnan(value) ? 0 : (int32_t)fmax(INT32_MIN, fmin(value, INT32_MAX))};
}

void mxi_effect_data_free(MxiEffectData *data) {
    mx_free(data->parameters);
    mx_arena_free(&data->arena);
    *data = (MxiEffectData){0};
}

int mxi_effect_data_find(const MxiEffectData *data, const char *name) {
    for (int i = 0; i < data->parameter_count; i++)
        if (data->parameters[i].name[0] == name[0] && strcmp(data->parameters[i].name, name) == 0) return i;
    return -1;
}

MxiParameterData *mxi_effect_data_add(MxiEffectData *data, MxText name) {
    for (int i = 0; i < data->parameter_count; i++)
        if (mx_text_equals(name, data->parameters[i].name)) return &data->parameters[i];
    if (data->parameter_count == MXI_EFFECT_MAX_PARAMETERS) {
        mx_error_set("an effect has at most %d parameters", MXI_EFFECT_MAX_PARAMETERS);
        return NULL;
    }
    const char *copy = mx_arena_copy_text(&data->arena, name);
    if (!copy || !MX_ARRAY_RESERVE(data->parameters, data->parameter_capacity, data->parameter_count + 1)) return NULL;
    data->parameters[data->parameter_count].name = copy;
    return &data->parameters[data->parameter_count++];
}

bool mxi_effect_data_lay_out(MxiEffectData *data) {
    int sampler_count = 0, block_count = 0;
    for (int i = 0; i < data->parameter_count; i++) {
        MxiParameterData *parameter = &data->parameters[i];
        bool is_sampler = mxi_shader_type_is_sampler(parameter->type);
        parameter->first_number = data->number_count;
        data->number_count += mxi_parameter_number_count(parameter);
        parameter->slot = is_sampler ? sampler_count++ : -1;
        if (mxi_shader_type_is_block(parameter->type)) parameter->slot = block_count++;
        if (sampler_count > MX_MAX_TEXTURE_SLOTS || (is_sampler && parameter->element_count > 1))
            return mxi_effect_data_fail(data, parameter->line,
                                        "an effect has at most %d samplers, and no arrays of them",
                                        MX_MAX_TEXTURE_SLOTS);
        if (block_count > MX_MAX_UNIFORM_BLOCKS)
            return mxi_effect_data_fail(data, parameter->line, "an effect has at most %d uniform blocks",
                                        MX_MAX_UNIFORM_BLOCKS);
        if (data->number_count > MXI_EFFECT_MAX_NUMBERS)
            return mxi_effect_data_fail(data, parameter->line, "an effect's uniforms hold at most %d numbers",
                                        MXI_EFFECT_MAX_NUMBERS);
    }
    return true;
}

bool mxi_effect_data_fail(const MxiEffectData *data, int line, const char *format, ...) {
    char cause[MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const MxiSourceSpan *span = data->last_span;
    while (span && span->first_line > line) span = span->previous;
    if (!span) return mx_error_set_at(data->file_name, line, "%s", cause);
    return mx_error_set_at(span->file_name, line - span->first_line + span->file_line, "%s", cause);
}
