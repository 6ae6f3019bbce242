// The stock effects' properties.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/effects/effect.h"

#include <string.h>

// Sets of effects.
enum {
    BASIC = 1 << MX_EFFECT_KIND_BASIC,
    ALPHA_TEST = 1 << MX_EFFECT_KIND_ALPHA_TEST,
    DUAL_TEXTURE = 1 << MX_EFFECT_KIND_DUAL_TEXTURE,
    ENVIRONMENT_MAP = 1 << MX_EFFECT_KIND_ENVIRONMENT_MAP,
    SKINNED = 1 << MX_EFFECT_KIND_SKINNED,
    TINTED = BASIC | ALPHA_TEST | DUAL_TEXTURE,
    SHINY = BASIC | SKINNED,
    LIT = SHINY | ENVIRONMENT_MAP,
    ALL = TINTED | LIT,
};

static void store_bone(MxiBoneBlock *bones, int index, MxMatrix m) {
    bones->columns[index][0] = mx_vec4(m.m11, m.m21, m.m31, m.m41);
    bones->columns[index][1] = mx_vec4(m.m12, m.m22, m.m32, m.m42);
    bones->columns[index][2] = mx_vec4(m.m13, m.m23, m.m33, m.m43);
}

static MxEffect create(MxDevice *device, MxEffectKind kind) {
    MxiEffect *effect = mxi_effect_create(device, kind);
    if (!effect) return (MxEffect){0};
    MxiStockEffect *stock = &effect->stock;
    *stock = (MxiStockEffect){
        .diffuse_color = MX_VEC3_ONE,
        .specular_color = MX_VEC3_ONE,
        .alpha = 1,
        .specular_power = 16,
        .fog_end = 1,
        .environment_amount = 1,
        .fresnel_factor = 1,
        .alpha_function = MX_COMPARE_FUNCTION_GREATER,
        .weights_per_vertex = 4,
        .lighting_enabled = kind == MX_EFFECT_KIND_ENVIRONMENT_MAP || kind == MX_EFFECT_KIND_SKINNED,
        .texture_enabled = kind != MX_EFFECT_KIND_BASIC,
    };
    for (int i = 0; i < MX_DIRECTIONAL_LIGHT_COUNT; i++)
        stock->lights[i] =
            (MxDirectionalLight){.enabled = i == 0, .direction = MX_VEC3_DOWN, .diffuse_color = MX_VEC3_ONE};
    if (kind == MX_EFFECT_KIND_SKINNED) {
        stock->bones = mx_alloc(1, sizeof *stock->bones);
        if (!stock->bones) {
            mxi_resource_destroy(effect);
            return (MxEffect){0};
        }
        for (int i = 0; i < MX_SKINNED_EFFECT_MAX_BONES; i++) store_bone(stock->bones, i, MX_MATRIX_IDENTITY);
    }
    return (MxEffect){effect->resource.id};
}

MxEffect mx_basic_effect_create(MxDevice *device) {
    return create(device, MX_EFFECT_KIND_BASIC);
}

MxEffect mx_alpha_test_effect_create(MxDevice *device) {
    return create(device, MX_EFFECT_KIND_ALPHA_TEST);
}

MxEffect mx_dual_texture_effect_create(MxDevice *device) {
    return create(device, MX_EFFECT_KIND_DUAL_TEXTURE);
}

MxEffect mx_environment_map_effect_create(MxDevice *device) {
    return create(device, MX_EFFECT_KIND_ENVIRONMENT_MAP);
}

MxEffect mx_skinned_effect_create(MxDevice *device) {
    return create(device, MX_EFFECT_KIND_SKINNED);
}

// The effect, if it is one of `kinds`.
static MxiEffect *find(MxEffect effect, int kinds, const char *function) {
    static const char *const NAMES[] = {"a custom effect",   "BasicEffect",          "AlphaTestEffect",
                                        "DualTextureEffect", "EnvironmentMapEffect", "SkinnedEffect"};
    MxiEffect *found = mxi_resource_use(&MXI_EFFECT, effect.id, NULL);
    if (!found || kinds >> found->kind & 1) return found;
    mx_error_misuse("%s: %s does not have this property", function, NAMES[found->kind]);
    return NULL;
}

// The properties to read; all zero after misuse.
static const MxiStockEffect *view(MxEffect effect, int kinds, const char *function) {
    static const MxiStockEffect NONE;
    const MxiEffect *found = find(effect, kinds, function);
    return found ? &found->stock : &NONE;
}

// The properties to change; after misuse, ones that nothing reads.
static MxiStockEffect *edit(MxEffect effect, int kinds, const char *function) {
    static MxiStockEffect ignored;
    MxiEffect *found = find(effect, kinds, function);
    if (!found) return &ignored;
    found->stock.material_stamp = 0;
    return &found->stock;
}

#define VIEW(kinds) view(effect, kinds, __func__)
#define EDIT(kinds) edit(effect, kinds, __func__)

MxVec3 mx_effect_diffuse_color(MxEffect effect) {
    return VIEW(ALL)->diffuse_color;
}

void mx_effect_set_diffuse_color(MxEffect effect, MxVec3 color) {
    EDIT(ALL)->diffuse_color = color;
}

float mx_effect_alpha(MxEffect effect) {
    return VIEW(ALL)->alpha;
}

void mx_effect_set_alpha(MxEffect effect, float alpha) {
    EDIT(ALL)->alpha = alpha;
}

MxTexture mx_effect_texture(MxEffect effect) {
    return VIEW(ALL)->texture;
}

void mx_effect_set_texture(MxEffect effect, MxTexture texture) {
    EDIT(ALL)->texture = texture;
}

bool mx_effect_is_fog_enabled(MxEffect effect) {
    return VIEW(ALL)->fog_enabled;
}

void mx_effect_set_fog_enabled(MxEffect effect, bool enabled) {
    EDIT(ALL)->fog_enabled = enabled;
}

MxVec3 mx_effect_fog_color(MxEffect effect) {
    return VIEW(ALL)->fog_color;
}

void mx_effect_set_fog_color(MxEffect effect, MxVec3 color) {
    EDIT(ALL)->fog_color = color;
}

float mx_effect_fog_start(MxEffect effect) {
    return VIEW(ALL)->fog_start;
}

void mx_effect_set_fog_start(MxEffect effect, float distance) {
    EDIT(ALL)->fog_start = distance;
}

float mx_effect_fog_end(MxEffect effect) {
    return VIEW(ALL)->fog_end;
}

void mx_effect_set_fog_end(MxEffect effect, float distance) {
    EDIT(ALL)->fog_end = distance;
}

bool mx_effect_is_vertex_color_enabled(MxEffect effect) {
    return VIEW(TINTED)->vertex_color_enabled;
}

void mx_effect_set_vertex_color_enabled(MxEffect effect, bool enabled) {
    EDIT(TINTED)->vertex_color_enabled = enabled;
}

MxVec3 mx_effect_ambient_light_color(MxEffect effect) {
    return VIEW(LIT)->ambient_light_color;
}

void mx_effect_set_ambient_light_color(MxEffect effect, MxVec3 color) {
    EDIT(LIT)->ambient_light_color = color;
}

MxVec3 mx_effect_emissive_color(MxEffect effect) {
    return VIEW(LIT)->emissive_color;
}

void mx_effect_set_emissive_color(MxEffect effect, MxVec3 color) {
    EDIT(LIT)->emissive_color = color;
}

MxVec3 mx_effect_specular_color(MxEffect effect) {
    return VIEW(SHINY)->specular_color;
}

void mx_effect_set_specular_color(MxEffect effect, MxVec3 color) {
    EDIT(SHINY)->specular_color = color;
}

float mx_effect_specular_power(MxEffect effect) {
    return VIEW(SHINY)->specular_power;
}

void mx_effect_set_specular_power(MxEffect effect, float power) {
    EDIT(SHINY)->specular_power = power;
}

bool mx_effect_prefers_per_pixel_lighting(MxEffect effect) {
    return VIEW(SHINY)->per_pixel;
}

void mx_effect_set_prefer_per_pixel_lighting(MxEffect effect, bool prefer) {
    EDIT(SHINY)->per_pixel = prefer;
}

bool mx_basic_effect_is_texture_enabled(MxEffect effect) {
    return VIEW(BASIC)->texture_enabled;
}

void mx_basic_effect_set_texture_enabled(MxEffect effect, bool enabled) {
    EDIT(BASIC)->texture_enabled = enabled;
}

int mx_alpha_test_effect_reference_alpha(MxEffect effect) {
    return VIEW(ALPHA_TEST)->reference_alpha;
}

void mx_alpha_test_effect_set_reference_alpha(MxEffect effect, int alpha) {
    EDIT(ALPHA_TEST)->reference_alpha = alpha;
}

MxTexture mx_dual_texture_effect_texture2(MxEffect effect) {
    return VIEW(DUAL_TEXTURE)->second_texture;
}

void mx_dual_texture_effect_set_texture2(MxEffect effect, MxTexture texture) {
    EDIT(DUAL_TEXTURE)->second_texture = texture;
}

MxTexture mx_environment_map_effect_environment_map(MxEffect effect) {
    return VIEW(ENVIRONMENT_MAP)->second_texture;
}

void mx_environment_map_effect_set_environment_map(MxEffect effect, MxTexture cube) {
    EDIT(ENVIRONMENT_MAP)->second_texture = cube;
}

float mx_environment_map_effect_amount(MxEffect effect) {
    return VIEW(ENVIRONMENT_MAP)->environment_amount;
}

void mx_environment_map_effect_set_amount(MxEffect effect, float amount) {
    EDIT(ENVIRONMENT_MAP)->environment_amount = amount;
}

MxVec3 mx_environment_map_effect_specular(MxEffect effect) {
    return VIEW(ENVIRONMENT_MAP)->environment_specular;
}

void mx_environment_map_effect_set_specular(MxEffect effect, MxVec3 color) {
    EDIT(ENVIRONMENT_MAP)->environment_specular = color;
}

float mx_environment_map_effect_fresnel_factor(MxEffect effect) {
    return VIEW(ENVIRONMENT_MAP)->fresnel_factor;
}

void mx_environment_map_effect_set_fresnel_factor(MxEffect effect, float factor) {
    EDIT(ENVIRONMENT_MAP)->fresnel_factor = factor;
}

bool mx_effect_is_lighting_enabled(MxEffect effect) {
    return VIEW(LIT)->lighting_enabled;
}

void mx_effect_set_lighting_enabled(MxEffect effect, bool enabled) {
    EDIT(enabled ? LIT : BASIC)->lighting_enabled = enabled;
}

void mx_effect_enable_default_lighting(MxEffect effect) {
    const MxVec3 key = {1, 0.9607844f, 0.8078432f}, fill = {0.9647059f, 0.7607844f, 0.4078432f};
    const MxVec3 back = {0.3231373f, 0.3607844f, 0.3937255f};
    MxiStockEffect *stock = EDIT(LIT);
    stock->lighting_enabled = true;
    stock->ambient_light_color = mx_vec3(0.05333332f, 0.09882354f, 0.1819608f);
    stock->lights[0] = (MxDirectionalLight){true, {-0.5265408f, -0.5735765f, -0.6275069f}, key, key};
    stock->lights[1] = (MxDirectionalLight){true, {0.7198464f, 0.3420201f, 0.6040227f}, fill, MX_VEC3_ZERO};
    stock->lights[2] = (MxDirectionalLight){true, {0.4545195f, -0.7660444f, 0.4545195f}, back, back};
}

static bool check_light(int index) {
    return (unsigned)index < MX_DIRECTIONAL_LIGHT_COUNT ||
           mx_error_misuse("the directional lights are 0, 1 and 2, not %d", index);
}

MxDirectionalLight mx_effect_directional_light(MxEffect effect, int index) {
    return check_light(index) ? VIEW(LIT)->lights[index] : (MxDirectionalLight){0};
}

void mx_effect_set_directional_light(MxEffect effect, int index, MxDirectionalLight light) {
    if (check_light(index)) EDIT(LIT)->lights[index] = light;
}

MxCompareFunction mx_alpha_test_effect_alpha_function(MxEffect effect) {
    return VIEW(ALPHA_TEST)->alpha_function;
}

void mx_alpha_test_effect_set_alpha_function(MxEffect effect, MxCompareFunction function) {
    if ((unsigned)function <= MX_COMPARE_FUNCTION_NOT_EQUAL)
        EDIT(ALPHA_TEST)->alpha_function = function;
    else
        mx_error_misuse("%d is not a compare function", (int)function);
}

int mx_skinned_effect_weights_per_vertex(MxEffect effect) {
    return VIEW(SKINNED)->weights_per_vertex;
}

void mx_skinned_effect_set_weights_per_vertex(MxEffect effect, int count) {
    if (count == 1 || count == 2 || count == 4)
        EDIT(SKINNED)->weights_per_vertex = count;
    else
        mx_error_misuse("SkinnedEffect takes 1, 2 or 4 weights a vertex, not %d", count);
}

static bool check_bones(const MxMatrix *bones, int count) {
    return (bones && count >= 1 && count <= MX_SKINNED_EFFECT_MAX_BONES) ||
           mx_error_misuse("SkinnedEffect takes an array of 1 to %d bones, not %d", MX_SKINNED_EFFECT_MAX_BONES, count);
}

bool mx_skinned_effect_get_bone_transforms(MxEffect effect, MxMatrix *bones, int count) {
    const MxiEffect *found = find(effect, SKINNED, __func__);
    if (!found || !check_bones(bones, count)) return false;
    for (int i = 0; i < count; i++) {
        const MxVec4 *columns = found->stock.bones->columns[i];
        bones[i] = mx_matrix_transpose(mx_matrix_from_rows(columns[0], columns[1], columns[2], mx_vec4(0, 0, 0, 1)));
    }
    return true;
}

bool mx_skinned_effect_set_bone_transforms(MxEffect effect, const MxMatrix *bones, int count) {
    MxiEffect *found = find(effect, SKINNED, __func__);
    if (!found || !check_bones(bones, count)) return false;
    for (int i = 0; i < count; i++) store_bone(found->stock.bones, i, bones[i]);
    if (count > found->stock.bones->count) found->stock.bones->count = count;
    found->stock.bone_stamp = 0;
    return true;
}

void mxi_skinned_effect_share_bones(MxiEffect *effect, const MxiEffect *source) {
    uint64_t stamp = source->stock.bone_stamp;
    if (effect == source || (stamp != 0 && effect->stock.bone_stamp == stamp)) return;
    MxiBoneBlock *to = effect->stock.bones;
    const MxiBoneBlock *from = source->stock.bones;
    memcpy(to->columns, from->columns, (size_t)mx_max_int(to->count, from->count) * sizeof *to->columns);
    to->count = from->count;
    effect->stock.bone_stamp = stamp;
}

static bool has_same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

void mxi_stock_effect_set_camera(MxiEffect *effect, const MxMatrix *view, const MxMatrix *projection) {
    if (has_same_bits(&effect->view, view, sizeof *view) &&
        has_same_bits(&effect->projection, projection, sizeof *projection))
        return;
    effect->view = *view;
    effect->projection = *projection;
    effect->camera_changed = true;
    effect->matrix_stamp = 0;
}

void mxi_stock_effect_share_matrices(MxiEffect *effect, const MxiEffect *source) {
    if (source->matrix_stamp != 0 && effect->matrix_stamp == source->matrix_stamp) return;
    effect->world = source->world;
    effect->view = source->view;
    effect->projection = source->projection;
    effect->view_projection = source->view_projection;
    effect->stock.eye_position = source->stock.eye_position;
    effect->camera_changed = source->camera_changed;
    effect->matrix_stamp = source->matrix_stamp;
}
