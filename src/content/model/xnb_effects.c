// The five stock effects, which a file holds as values rather than as shaders.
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

#define STOCK_EFFECT(name, read) \
    { MXI_XNA_CONTENT name "EffectReader", NULL, false, sizeof(MxiXnbEffect), read }

const MxXnbTypeReader MXI_XNB_STOCK_EFFECTS[] = {
    STOCK_EFFECT("Basic", read_basic),
    STOCK_EFFECT("AlphaTest", read_alpha_test),
    STOCK_EFFECT("DualTexture", read_dual_texture),
    STOCK_EFFECT("EnvironmentMap", read_environment_map),
    STOCK_EFFECT("Skinned", read_skinned),
};
