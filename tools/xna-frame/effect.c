#include "frame.h"

static void read_common(Frame *frame, const json_t *object, MxEffect effect) {
    mx_effect_set_world(effect, read_matrix(frame, object, "World"));
    mx_effect_set_view(effect, read_matrix(frame, object, "View"));
    mx_effect_set_projection(effect, read_matrix(frame, object, "Projection"));
    mx_effect_set_diffuse_color(effect, read_vec3(frame, object, "DiffuseColor"));
    mx_effect_set_alpha(effect, read_float(frame, object, "Alpha"));
    mx_effect_set_texture(effect, read_resource(frame, object, "Texture").texture);
    mx_effect_set_fog_enabled(effect, read_bool(frame, object, "FogEnabled"));
    mx_effect_set_fog_color(effect, read_vec3(frame, object, "FogColor"));
    mx_effect_set_fog_start(effect, read_float(frame, object, "FogStart"));
    mx_effect_set_fog_end(effect, read_float(frame, object, "FogEnd"));
}

static void read_lights(Frame *frame, const json_t *object, MxEffect effect) {
    static const char *const KEYS[] = {"DirectionalLight0", "DirectionalLight1", "DirectionalLight2"};
    mx_effect_set_emissive_color(effect, read_vec3(frame, object, "EmissiveColor"));
    mx_effect_set_ambient_light_color(effect, read_vec3(frame, object, "AmbientLightColor"));
    for (int i = 0; i < MX_COUNT_OF(KEYS); i++) {
        const json_t *light = json_object_get(object, KEYS[i]);
        mx_effect_set_directional_light(
            effect, i,
            (MxDirectionalLight){read_bool(frame, light, "Enabled"), read_vec3(frame, light, "Direction"),
                                 read_vec3(frame, light, "DiffuseColor"), read_vec3(frame, light, "SpecularColor")});
    }
}

static void read_shiny(Frame *frame, const json_t *object, MxEffect effect) {
    read_lights(frame, object, effect);
    mx_effect_set_prefer_per_pixel_lighting(effect, read_bool(frame, object, "PreferPerPixelLighting"));
    mx_effect_set_specular_color(effect, read_vec3(frame, object, "SpecularColor"));
    mx_effect_set_specular_power(effect, read_float(frame, object, "SpecularPower"));
}

static void read_basic(Frame *frame, const json_t *object, MxEffect effect) {
    read_shiny(frame, object, effect);
    mx_effect_set_lighting_enabled(effect, read_bool(frame, object, "LightingEnabled"));
    mx_effect_set_vertex_color_enabled(effect, read_bool(frame, object, "VertexColorEnabled"));
    mx_basic_effect_set_texture_enabled(effect, read_bool(frame, object, "TextureEnabled"));
}

static void read_alpha_test(Frame *frame, const json_t *object, MxEffect effect) {
    int function =
        read_choice(frame, object, "AlphaFunction", "Always|Never|Less|LessEqual|Equal|GreaterEqual|Greater|NotEqual");
    mx_alpha_test_effect_set_alpha_function(effect, (MxCompareFunction)function);
    mx_alpha_test_effect_set_reference_alpha(effect, read_int(frame, object, "ReferenceAlpha"));
    mx_effect_set_vertex_color_enabled(effect, read_bool(frame, object, "VertexColorEnabled"));
}

static void read_dual_texture(Frame *frame, const json_t *object, MxEffect effect) {
    mx_dual_texture_effect_set_texture2(effect, read_resource(frame, object, "Texture2").texture);
    mx_effect_set_vertex_color_enabled(effect, read_bool(frame, object, "VertexColorEnabled"));
}

static void read_environment_map(Frame *frame, const json_t *object, MxEffect effect) {
    read_lights(frame, object, effect);
    mx_environment_map_effect_set_environment_map(effect, read_resource(frame, object, "EnvironmentMap").texture);
    mx_environment_map_effect_set_amount(effect, read_float(frame, object, "EnvironmentMapAmount"));
    mx_environment_map_effect_set_specular(effect, read_vec3(frame, object, "EnvironmentMapSpecular"));
    mx_environment_map_effect_set_fresnel_factor(effect, read_float(frame, object, "FresnelFactor"));
}

static void read_skinned(Frame *frame, const json_t *object, MxEffect effect) {
    read_shiny(frame, object, effect);
    int weights = read_int(frame, object, "WeightsPerVertex");
    if (!frame->failed) mx_skinned_effect_set_weights_per_vertex(effect, weights);
    frame_check(frame, mx_skinned_effect_weights_per_vertex(effect) == weights);
    const json_t *list = read_array(frame, object, "BoneTransforms");
    MxMatrix bones[MX_SKINNED_EFFECT_MAX_BONES];
    for (size_t i = 0; i < json_array_size(list) && i < MX_SKINNED_EFFECT_MAX_BONES; i++)
        to_floats(frame, json_array_get(list, i), "BoneTransforms", (float *)&bones[i], 16);
    if (!frame->failed)
        frame_check(frame, mx_skinned_effect_set_bone_transforms(effect, bones, (int)json_array_size(list)));
}

MxEffect read_effect(Frame *frame, const json_t *object) {
    static const struct {
        MxEffect (*create)(MxDevice *device);
        void (*read)(Frame *frame, const json_t *object, MxEffect effect);
    } TYPES[] = {
        {mx_basic_effect_create, read_basic},
        {mx_alpha_test_effect_create, read_alpha_test},
        {mx_dual_texture_effect_create, read_dual_texture},
        {mx_environment_map_effect_create, read_environment_map},
        {mx_skinned_effect_create, read_skinned},
    };
    int type = read_choice(frame, object, "type",
                           "BasicEffect|AlphaTestEffect|DualTextureEffect|EnvironmentMapEffect|SkinnedEffect");
    MxEffect effect = TYPES[type].create(frame->device);
    if (frame_check(frame, mx_effect_is_valid(effect))) {
        read_common(frame, object, effect);
        TYPES[type].read(frame, object, effect);
    }
    return effect;
}
