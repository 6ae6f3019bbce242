// Reading and writing a custom effect's parameters by name.
#include <manx/core/error.h>

#include "graphics/effects/custom_effect.h"

#include <string.h>

// What a call passes: the columns of a scalar or vector, or one of these.
enum {
    ANY_NUMBERS = 0,
    MATRICES = -1,
    TEXTURE = -2,
    BLOCK = -3,
    STRING = -4,
};

typedef struct Parameter {
    const MxiParameterData *uniform;
    MxiNumber *numbers;
    MxiSetting *setting;
} Parameter;

static const MxiEffectData *data_of(MxEffect effect) {
    static const MxiEffectData NONE;
    const MxiEffect *found = mxi_resource_find(&MXI_EFFECT, effect.id);
    return found && found->custom ? &found->custom->shaders->data : &NONE;
}

int mx_effect_parameter_count(MxEffect effect) {
    return data_of(effect)->parameter_count;
}

int mx_effect_find_parameter(MxEffect effect, const char *name) {
    return MX_NOT_NULL(name) ? mxi_effect_data_find(data_of(effect), name) : -1;
}

int mx_effect_find_parameter_by_semantic(MxEffect effect, const char *semantic) {
    if (!MX_NOT_NULL(semantic)) return -1;
    for (int i = 0; i < mx_effect_parameter_count(effect); i++) {
        const char *own = mx_effect_parameter(effect, i).semantic;
        if (own && mx_text_equals_ignore_case(mx_text(own), semantic)) return i;
    }
    return -1;
}

static MxEffectParameterClass class_of(const MxiParameterData *uniform) {
    if (!mxi_shader_type_is_numeric(uniform->type)) return MX_EFFECT_PARAMETER_CLASS_OBJECT;
    if (uniform->type.rows > 1) return MX_EFFECT_PARAMETER_CLASS_MATRIX;
    return uniform->type.columns > 1 ? MX_EFFECT_PARAMETER_CLASS_VECTOR : MX_EFFECT_PARAMETER_CLASS_SCALAR;
}

MxEffectParameter mx_effect_parameter(MxEffect effect, int index) {
    const MxiEffectData *data = data_of(effect);
    if (index < 0 || index >= data->parameter_count) return (MxEffectParameter){0};
    const MxiParameterData *uniform = &data->parameters[index];
    return (MxEffectParameter){uniform->name,
                               class_of(uniform),
                               uniform->type.base,
                               uniform->type.rows,
                               uniform->type.columns,
                               uniform->element_count,
                               mxi_shader_type_is_texture(uniform->type) ? uniform->slot : -1,
                               uniform->variable ? uniform->variable->semantic : NULL};
}

// `count` is of numbers, or of matrices.
static bool fits(const MxiParameterData *uniform, int shape, int count) {
    if (shape == TEXTURE) return mxi_shader_type_is_texture(uniform->type);
    if (shape == STRING) return uniform->type.base == MX_EFFECT_PARAMETER_TYPE_STRING;
    if (shape == BLOCK) return mxi_shader_type_is_block(uniform->type);
    if (!mxi_shader_type_is_numeric(uniform->type)) return false;
    if (shape == MATRICES)
        return uniform->type.rows > 1 && uniform->type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE && count >= 0 &&
               count <= uniform->element_count;
    if (shape != ANY_NUMBERS) return uniform->type.rows == 1 && uniform->type.columns == shape;
    return count >= 0 && count <= mxi_parameter_number_count(uniform) &&
           count % (uniform->type.rows * uniform->type.columns) == 0;
}

static const char *class_name(const MxiParameterData *uniform) {
    static const char *const CLASSES[] = {"scalar", "vector", "matrix", "texture"};
    return fits(uniform, BLOCK, 1) ? "block" : fits(uniform, STRING, 1) ? "string" : CLASSES[class_of(uniform)];
}

// After misuse, the parameter has no uniform.
static Parameter find(MxEffect effect, const char *name, int shape, int count) {
    MxiEffect *found = MX_NOT_NULL(name) ? mxi_effect_use(effect) : NULL;
    if (!found) return (Parameter){0};
    if (!found->custom) {
        mx_error_misuse("a stock effect has properties (stock_effects.h), and no parameters by name");
        return (Parameter){0};
    }
    const MxiEffectData *data = &found->custom->shaders->data;
    int index = mxi_effect_data_find(data, name);
    if (index < 0) {
        mx_error_misuse("%s: the effect has no parameter \"%s\"", data->file_name, name);
        return (Parameter){0};
    }
    const MxiParameterData *uniform = &data->parameters[index];
    if (!fits(uniform, shape, count)) {
        mx_error_misuse("%s: the value does not fit the parameter \"%s\", a %s of %dx%d with %d element(s)",
                        data->file_name, name, class_name(uniform), uniform->type.rows, uniform->type.columns,
                        uniform->element_count);
        return (Parameter){0};
    }
    if (uniform->type.rows > 2) mxi_custom_effect_sync_matrices(found);
    return (Parameter){uniform, found->custom->numbers + uniform->first_number, &found->custom->settings[index]};
}

static void store(Parameter parameter, int index, double value) {
    parameter.numbers[index] = mxi_number(parameter.uniform->type.base, value);
    parameter.setting->is_set = true;
}

static double load(Parameter parameter, int index) {
    if (parameter.uniform->type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE) return parameter.numbers[index].real;
    return parameter.numbers[index].whole;
}

static bool set_floats(MxEffect effect, const char *name, int shape, const void *values, int count) {
    Parameter parameter = find(effect, name, shape, count);
    for (int i = 0; parameter.uniform && i < count; i++) store(parameter, i, ((const float *)values)[i]);
    return parameter.uniform != NULL;
}

static bool get_floats(MxEffect effect, const char *name, int shape, void *values, int count) {
    Parameter parameter = find(effect, name, shape, count);
    for (int i = 0; parameter.uniform && i < count; i++) ((float *)values)[i] = (float)load(parameter, i);
    return parameter.uniform != NULL;
}

static bool set_ints(MxEffect effect, const char *name, int shape, const int *values, int count) {
    Parameter parameter = find(effect, name, shape, count);
    for (int i = 0; parameter.uniform && i < count; i++) store(parameter, i, values[i]);
    return parameter.uniform != NULL;
}

static bool get_ints(MxEffect effect, const char *name, int shape, int *values, int count) {
    Parameter parameter = find(effect, name, shape, count);
    for (int i = 0; parameter.uniform && i < count; i++)
        values[i] = mxi_number(MX_EFFECT_PARAMETER_TYPE_INT32, load(parameter, i)).whole;
    return parameter.uniform != NULL;
}

bool mx_effect_parameter_set_bool(MxEffect effect, const char *name, bool value) {
    return mx_effect_parameter_set_int(effect, name, value);
}

bool mx_effect_parameter_get_bool(MxEffect effect, const char *name) {
    return mx_effect_parameter_get_float(effect, name) != 0;
}

bool mx_effect_parameter_set_int(MxEffect effect, const char *name, int value) {
    return set_ints(effect, name, 1, &value, 1);
}

int mx_effect_parameter_get_int(MxEffect effect, const char *name) {
    int value = 0;
    get_ints(effect, name, 1, &value, 1);
    return value;
}

bool mx_effect_parameter_set_float(MxEffect effect, const char *name, float value) {
    return set_floats(effect, name, 1, &value, 1);
}

float mx_effect_parameter_get_float(MxEffect effect, const char *name) {
    float value = 0;
    get_floats(effect, name, 1, &value, 1);
    return value;
}

bool mx_effect_parameter_set_vec2(MxEffect effect, const char *name, MxVec2 value) {
    return set_floats(effect, name, 2, &value, 2);
}

MxVec2 mx_effect_parameter_get_vec2(MxEffect effect, const char *name) {
    MxVec2 value = {0};
    get_floats(effect, name, 2, &value, 2);
    return value;
}

bool mx_effect_parameter_set_vec3(MxEffect effect, const char *name, MxVec3 value) {
    return set_floats(effect, name, 3, &value, 3);
}

MxVec3 mx_effect_parameter_get_vec3(MxEffect effect, const char *name) {
    MxVec3 value = {0};
    get_floats(effect, name, 3, &value, 3);
    return value;
}

bool mx_effect_parameter_set_vec4(MxEffect effect, const char *name, MxVec4 value) {
    return set_floats(effect, name, 4, &value, 4);
}

MxVec4 mx_effect_parameter_get_vec4(MxEffect effect, const char *name) {
    MxVec4 value = {0};
    get_floats(effect, name, 4, &value, 4);
    return value;
}

bool mx_effect_parameter_set_quat(MxEffect effect, const char *name, MxQuat value) {
    return set_floats(effect, name, 4, &value, 4);
}

MxQuat mx_effect_parameter_get_quat(MxEffect effect, const char *name) {
    MxQuat value = {0};
    get_floats(effect, name, 4, &value, 4);
    return value;
}

bool mx_effect_parameter_set_floats(MxEffect effect, const char *name, const float *values, int count) {
    return set_floats(effect, name, ANY_NUMBERS, values, count);
}

bool mx_effect_parameter_get_floats(MxEffect effect, const char *name, float *values, int count) {
    return get_floats(effect, name, ANY_NUMBERS, values, count);
}

bool mx_effect_parameter_set_ints(MxEffect effect, const char *name, const int *values, int count) {
    return set_ints(effect, name, ANY_NUMBERS, values, count);
}

bool mx_effect_parameter_get_ints(MxEffect effect, const char *name, int *values, int count) {
    return get_ints(effect, name, ANY_NUMBERS, values, count);
}

void mxi_copy_matrix(MxiNumber *numbers, MxiShaderType type, const MxMatrix *matrix) {
    for (size_t row = 0; row < (size_t)type.rows; row++)
        memcpy(numbers + row * (size_t)type.columns, (const char *)matrix + row * sizeof(MxVec4),
               (size_t)type.columns * sizeof(float));
}

bool mx_effect_parameter_set_matrices(MxEffect effect, const char *name, const MxMatrix *values, int count) {
    Parameter parameter = find(effect, name, MATRICES, count);
    if (!parameter.uniform) return false;
    MxiShaderType type = parameter.uniform->type;
    for (int i = 0; i < count; i++) mxi_copy_matrix(parameter.numbers + i * type.rows * type.columns, type, &values[i]);
    parameter.setting->is_set = true;
    return true;
}

bool mx_effect_parameter_get_matrices(MxEffect effect, const char *name, MxMatrix *values, int count) {
    Parameter parameter = find(effect, name, MATRICES, count);
    if (!parameter.uniform) return false;
    size_t rows = (size_t)parameter.uniform->type.rows, columns = (size_t)parameter.uniform->type.columns;
    for (int i = 0; i < count; i++) values[i] = MX_MATRIX_IDENTITY;
    for (size_t row = 0; row < rows * (size_t)count; row++)
        memcpy((char *)&values[row / rows] + row % rows * sizeof(MxVec4), parameter.numbers + row * columns,
               columns * sizeof(float));
    return true;
}

const char *mx_effect_parameter_get_string(MxEffect effect, const char *name) {
    Parameter parameter = find(effect, name, STRING, 1);
    if (!parameter.uniform) return NULL;
    return parameter.uniform->variable->text ? parameter.uniform->variable->text : "";
}

bool mx_effect_parameter_set_matrix(MxEffect effect, const char *name, MxMatrix value) {
    return mx_effect_parameter_set_matrices(effect, name, &value, 1);
}

MxMatrix mx_effect_parameter_get_matrix(MxEffect effect, const char *name) {
    MxMatrix value = {0};
    mx_effect_parameter_get_matrices(effect, name, &value, 1);
    return value;
}

static bool set_resource(MxEffect effect, const char *name, int shape, uint64_t id) {
    Parameter parameter = find(effect, name, shape, 1);
    if (!parameter.uniform) return false;
    parameter.setting->resource = id;
    parameter.setting->is_set = true;
    return true;
}

static uint64_t get_resource(MxEffect effect, const char *name, int shape) {
    Parameter parameter = find(effect, name, shape, 1);
    return parameter.uniform ? parameter.setting->resource : 0;
}

bool mx_effect_parameter_set_texture(MxEffect effect, const char *name, MxTexture value) {
    return set_resource(effect, name, TEXTURE, value.id);
}

MxTexture mx_effect_parameter_get_texture(MxEffect effect, const char *name) {
    return (MxTexture){get_resource(effect, name, TEXTURE)};
}

bool mx_effect_parameter_set_uniform_buffer(MxEffect effect, const char *name, MxUniformBuffer value) {
    return set_resource(effect, name, BLOCK, value.id);
}

MxUniformBuffer mx_effect_parameter_get_uniform_buffer(MxEffect effect, const char *name) {
    return (MxUniformBuffer){get_resource(effect, name, BLOCK)};
}

bool mx_effect_parameter_set_sampler_state(MxEffect effect, const char *name, const MxSamplerState *state) {
    Parameter parameter = find(effect, name, TEXTURE, 1);
    if (!parameter.uniform) return false;
    parameter.setting->has_sampler = state != NULL;
    if (state) parameter.setting->sampler = *state;
    return true;
}
