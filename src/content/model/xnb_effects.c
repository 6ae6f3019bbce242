// The five stock effects, which a file holds as values rather than as shaders, and EffectMaterial, which names a custom
// effect and gives values for its parameters.
#include <manx/core/log.h>

#include "content/model/readers.h"

static MxModelMaterial *begin(MxXnbReader *reader, MxiXnbEffect *effect, MxEffectKind kind, int texture_count) {
    effect->material = mx_model_material_default(kind);
    for (int i = 0; i < texture_count; i++) effect->textures[i] = mx_xnb_read_external_reference(reader);
    return &effect->material;
}

static void read_lit_colors(MxXnbReader *reader, MxModelMaterial *material) {
    mx_xnb_read_raw(reader, &MX_XNB_VEC3, &material->diffuse_color);
    mx_xnb_read_raw(reader, &MX_XNB_VEC3, &material->emissive_color);
    if (material->kind != MX_EFFECT_KIND_ENVIRONMENT_MAP) {
        mx_xnb_read_raw(reader, &MX_XNB_VEC3, &material->specular_color);
        material->specular_power = mx_byte_reader_f32(&reader->bytes);
    }
    material->alpha = mx_byte_reader_f32(&reader->bytes);
}

static void read_unlit_colors(MxXnbReader *reader, MxModelMaterial *material) {
    mx_xnb_read_raw(reader, &MX_XNB_VEC3, &material->diffuse_color);
    material->alpha = mx_byte_reader_f32(&reader->bytes);
    material->vertex_color_enabled = mx_xnb_read_bool(reader);
}

static void read_basic(MxXnbReader *reader, void *value) {
    MxModelMaterial *material = begin(reader, value, MX_EFFECT_KIND_BASIC, 1);
    read_lit_colors(reader, material);
    material->vertex_color_enabled = mx_xnb_read_bool(reader);
}

static void read_alpha_test(MxXnbReader *reader, void *value) {
    MxModelMaterial *material = begin(reader, value, MX_EFFECT_KIND_ALPHA_TEST, 1);
    material->alpha_function = (MxCompareFunction)mx_byte_reader_i32(&reader->bytes);
    material->reference_alpha = mx_byte_reader_i32(&reader->bytes);
    read_unlit_colors(reader, material);
}

static void read_dual_texture(MxXnbReader *reader, void *value) {
    read_unlit_colors(reader, begin(reader, value, MX_EFFECT_KIND_DUAL_TEXTURE, 2));
}

static void read_environment_map(MxXnbReader *reader, void *value) {
    MxModelMaterial *material = begin(reader, value, MX_EFFECT_KIND_ENVIRONMENT_MAP, 2);
    material->environment_map_amount = mx_byte_reader_f32(&reader->bytes);
    mx_xnb_read_raw(reader, &MX_XNB_VEC3, &material->specular_color);
    material->fresnel_factor = mx_byte_reader_f32(&reader->bytes);
    read_lit_colors(reader, material);
}

static void read_skinned(MxXnbReader *reader, void *value) {
    MxModelMaterial *material = begin(reader, value, MX_EFFECT_KIND_SKINNED, 1);
    material->weights_per_vertex = mx_byte_reader_i32(&reader->bytes);
    read_lit_colors(reader, material);
}

// How many numbers a value of this type is; 0 if it is not numbers.
static size_t number_count(const MxXnbTypeReader *type) {
    static const MxXnbTypeReader *const FLOATS[] = {&MX_XNB_SINGLE, &MX_XNB_VEC2, &MX_XNB_VEC3,
                                                    &MX_XNB_VEC4,   &MX_XNB_QUAT, &MX_XNB_MATRIX};
    for (int i = 0; i < MX_COUNT_OF(FLOATS); i++) {
        if (type == FLOATS[i]) return type->size / sizeof(float);
    }
    return type == &MX_XNB_BOOLEAN || type == &MX_XNB_INT32;
}

static bool read_numbers(MxXnbReader *reader, MxXnbObject value, MxModelParameterSource *parameter) {
    MxXnbList list =
        value.type == &MX_XNB_LIST ? *(const MxXnbList *)value.value : (MxXnbList){value.type, 1, value.value};
    size_t count = (size_t)list.count * number_count(list.item_type);
    double *numbers = count > 0 ? mx_xnb_alloc(reader, count, sizeof *numbers) : NULL;
    for (size_t i = 0; numbers && i < count; i++) {
        numbers[i] = list.item_type == &MX_XNB_BOOLEAN ? (double)((const bool *)list.items)[i]
                     : list.item_type == &MX_XNB_INT32 ? (double)((const int32_t *)list.items)[i]
                                                       : (double)((const float *)list.items)[i];
    }
    parameter->numbers = numbers;
    parameter->number_count = numbers ? (int)count : 0;
    return numbers != NULL;
}

// A string reaches no shader, so it is no loss.
static void read_effect_material(MxXnbReader *reader, void *value) {
    MxiXnbEffect *effect = value;
    begin(reader, effect, MX_EFFECT_KIND_BASIC, 0);
    effect->custom.effect = mx_xnb_read_external_reference(reader);
    const MxXnbDictionary *values = mx_xnb_read_object_of(reader, &MX_XNB_DICTIONARY);
    MxModelParameterSource *parameters =
        values ? mx_xnb_alloc(reader, (size_t)values->keys.count, sizeof *parameters) : NULL;
    effect->custom.parameters = parameters;
    for (int i = 0; parameters && i < values->keys.count; i++) {
        MxXnbObject key = mx_xnb_list_at(&values->keys, i), item = mx_xnb_list_at(&values->values, i);
        if (key.type != &MX_XNB_STRING || !item.type || item.type == &MX_XNB_STRING) continue;
        MxModelParameterSource *parameter = &parameters[effect->custom.parameter_count++];
        parameter->name = *(const char **)key.value;
        if (item.type == &MX_XNB_EXTERNAL_REFERENCE) {
            parameter->texture.name = *(const char **)item.value;
        } else if (!read_numbers(reader, item, parameter) && !mx_xnb_failed(reader)) {
            mx_log(MX_LOG_LEVEL_WARNING,
                   "%s: a material's value for \"%s\" is dropped: it is neither numbers nor a texture",
                   reader->bytes.name, parameter->name);
        }
    }
}

#define STOCK_EFFECT(name, read) \
    { MXI_XNA_CONTENT name "EffectReader", NULL, false, sizeof(MxiXnbEffect), read }

const MxXnbTypeReader MXI_XNB_MODEL_EFFECTS[] = {
    STOCK_EFFECT("Basic", read_basic),
    STOCK_EFFECT("AlphaTest", read_alpha_test),
    STOCK_EFFECT("DualTexture", read_dual_texture),
    STOCK_EFFECT("EnvironmentMap", read_environment_map),
    STOCK_EFFECT("Skinned", read_skinned),
    {MXI_XNA_CONTENT "EffectMaterialReader", NULL, false, sizeof(MxiXnbEffect), read_effect_material},
};
