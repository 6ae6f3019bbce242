// Turns a stock effect's properties into a variant of stock.glsl and its uniforms, uploading only what has changed.
#include "graphics/device/device.h"
#include "graphics/effects/effect.h"

#include <string.h>

enum {
    VERTEX_COLOR = 1 << 0,
    TEXTURE = 1 << 1,
    FOG = 1 << 2,
    LIGHTING = 1 << 3,
    THREE_LIGHTS = 1 << 4,
    SPECULAR = 1 << 5,
    PER_PIXEL = 1 << 6,
    ALPHA_TEST = 1 << 7,
    DUAL_TEXTURE = 1 << 8,
    ENVIRONMENT_MAP = 1 << 9,
    SKINNED = 1 << 10,
    SECOND_BONE = 1 << 11,
    FOUR_BONES = 1 << 12,

    // For a model's authored surface.
    SURFACE = 1 << 13, // texture coordinates are transformed
    BASE_SET_1 = 1 << 14,
    EMISSIVE_SET_1 = 1 << 15,
    ADDED_EMISSION = 1 << 16,
    EMISSIVE_MAP = 1 << 17,
    SOLID = 1 << 18, // the alpha of the texture and the vertices does not reach the pixel
    MASKED = 1 << 19,
    TWO_SIDED = 1 << 20,
};

static const char *const OPTIONS[] = {
    "VERTEX_COLOR", "TEXTURE",    "FOG",          "LIGHTING",        "THREE_LIGHTS",   "SPECULAR",
    "PER_PIXEL",    "ALPHA_TEST", "DUAL_TEXTURE", "ENVIRONMENT_MAP", "SKINNED",        "SECOND_BONE",
    "FOUR_BONES",   "SURFACE",    "BASE_SET_1",   "EMISSIVE_SET_1",  "ADDED_EMISSION", "EMISSIVE_MAP",
    "SOLID",        "MASKED",     "TWO_SIDED"};

static const unsigned char SOURCE[] = {
#include "stock.glsl.inc"
};

enum {
    TRANSFORM_BLOCK,
    WORLD_BLOCK,
    MATERIAL_BLOCK,
    BONE_BLOCK,

    // What else a program's stamps record.
    FOG_RANGE,      // the bits of the start and end that its world block was made with
    IDENTITY_BONES, // how many of its last bones are identities
};

// mx_block1.
typedef struct WorldBlock {
    MxVec4 fog_vector, eye_position;
    MxMatrix world;
    MxVec4 normal_rows[3];
} WorldBlock;

static const MxiGpuUniform UNIFORMS[] = {
    [TRANSFORM_BLOCK] = MXI_VEC4_ARRAY("mx_block0", sizeof(MxMatrix) / sizeof(MxVec4)),
    [WORLD_BLOCK] = MXI_VEC4_ARRAY("mx_block1", sizeof(WorldBlock) / sizeof(MxVec4)),
    [MATERIAL_BLOCK] = MXI_VEC4_ARRAY("mx_block2", sizeof(MxiMaterialBlock) / sizeof(MxVec4)),
    [BONE_BLOCK] = MXI_VEC4_ARRAY("mx_block3", 3 * MX_SKINNED_EFFECT_MAX_BONES),
    MXI_SAMPLER("mx_texture0", 2D, 0),
    MXI_SAMPLER("mx_texture1", 2D, 1),
    MXI_SAMPLER("mx_cube1", CUBE, 1),
};

static const MxiBuiltInShader SHADER = {"stock.glsl", SOURCE, OPTIONS, UNIFORMS, MX_COUNT_OF(UNIFORMS), false};

static uint64_t next_stamp(void) {
    static uint64_t last;
    return ++last;
}

static MxVec4 widen(MxVec3 v, float w) {
    return mx_vec4(v.x, v.y, v.z, w);
}

void mxi_stock_effect_set_surface(MxEffect effect, const MxModelSurface *surface, const MxMatrix transforms[2]) {
    MxiEffect *found = mxi_resource_use(&MXI_EFFECT, effect.id, NULL);
    if (!found) return;
    MxiStockEffect *stock = &found->stock;
    const MxModelMap *base = &surface->maps[MX_MODEL_MAP_KIND_BASE_COLOR];
    const MxModelMap *emissive = &surface->maps[MX_MODEL_MAP_KIND_EMISSIVE];
    bool glows = !surface->is_unlit && !mx_vec3_equals(surface->emissive, MX_VEC3_ZERO);
    unsigned options = SURFACE;
    if (base->coordinate_set == 1) options |= BASE_SET_1;
    if (glows) options |= ADDED_EMISSION;
    if (glows && emissive->texture.id != 0)
        options |= EMISSIVE_MAP | (emissive->coordinate_set == 1 ? EMISSIVE_SET_1 : 0);
    if (surface->alpha_mode != MX_ALPHA_MODE_BLEND) options |= SOLID;
    if (surface->alpha_mode == MX_ALPHA_MODE_MASK) options |= MASKED;
    if (surface->is_double_sided) options |= TWO_SIDED;
    stock->surface = (MxiStockSurface){options, surface->is_unlit, emissive->texture};
    stock->vertex_color_enabled = surface->has_vertex_colors;
    stock->material_stamp = 0;

    MxiSurfaceBlock *block = &stock->material.surface;
    for (int i = 0; i < MX_COUNT_OF(block->map_rows); i++) {
        MxMatrix m = transforms[i];
        block->map_rows[i][0] = mx_vec4(m.m11, m.m21, m.m41, 0);
        block->map_rows[i][1] = mx_vec4(m.m12, m.m22, m.m42, 0);
    }
    // The base colour's alpha is folded into the cutoff, which leaves the effect's own alpha free for fading.
    const float least_alpha = 1e-6f;
    block->alpha_cutoff.x = surface->alpha_cutoff / fmaxf(surface->base_color.w, least_alpha);
}

static bool is_lit(const MxiStockEffect *stock) {
    return stock->lighting_enabled && !stock->surface.is_unlit;
}

static unsigned lighting_options(const MxiEffect *effect) {
    const MxiStockEffect *stock = &effect->stock;
    unsigned variant = LIGHTING;
    if (stock->lights[1].enabled || stock->lights[2].enabled) variant |= THREE_LIGHTS;
    if (effect->kind == MX_EFFECT_KIND_ENVIRONMENT_MAP) return variant | ENVIRONMENT_MAP;
    if (stock->per_pixel) variant |= PER_PIXEL;
    if (mx_vec3_equals(stock->specular_color, MX_VEC3_ZERO)) return variant;
    for (int i = 0; i < MX_DIRECTIONAL_LIGHT_COUNT; i++)
        if (stock->lights[i].enabled && !mx_vec3_equals(stock->lights[i].specular_color, MX_VEC3_ZERO))
            variant |= SPECULAR;
    return variant;
}

static unsigned choose_variant(const MxiEffect *effect) {
    const MxiStockEffect *stock = &effect->stock;
    unsigned variant = stock->surface.options | (is_lit(stock) ? lighting_options(effect) : 0);
    if (stock->vertex_color_enabled) variant |= VERTEX_COLOR;
    if (stock->texture_enabled) variant |= TEXTURE;
    if (stock->fog_enabled) variant |= FOG;
    if (effect->kind == MX_EFFECT_KIND_ALPHA_TEST) variant |= ALPHA_TEST;
    if (effect->kind == MX_EFFECT_KIND_DUAL_TEXTURE) variant |= DUAL_TEXTURE;
    if (effect->kind == MX_EFFECT_KIND_SKINNED) {
        variant |= SKINNED;
        if (stock->weights_per_vertex >= 2) variant |= SECOND_BONE;
        if (stock->weights_per_vertex == 4) variant |= FOUR_BONES;
    }
    return variant;
}

// Every comparison is a range of alpha, and whether it is the inside or the outside that passes.
static MxVec4 alpha_range(MxCompareFunction function, int reference) {
    const float endless = 1e30f, below = ((float)reference - 0.5f) / 255, above = ((float)reference + 0.5f) / 255;
    const MxVec4 ranges[] = {
        [MX_COMPARE_FUNCTION_ALWAYS] = {0, 0, 0, 0},
        [MX_COMPARE_FUNCTION_NEVER] = {0, 0, 1, 0},
        [MX_COMPARE_FUNCTION_LESS] = {-endless, below, 1, 0},
        [MX_COMPARE_FUNCTION_LESS_EQUAL] = {-endless, above, 1, 0},
        [MX_COMPARE_FUNCTION_EQUAL] = {below, above, 1, 0},
        [MX_COMPARE_FUNCTION_GREATER_EQUAL] = {below, endless, 1, 0},
        [MX_COMPARE_FUNCTION_GREATER] = {above, endless, 1, 0},
        [MX_COMPARE_FUNCTION_NOT_EQUAL] = {below, above, 0, 0},
    };
    return ranges[function];
}

static void compute_material(MxiEffect *effect) {
    MxiStockEffect *stock = &effect->stock;
    MxiMaterialBlock *block = &stock->material;
    // XNA tints emitted light by the texture, but a surface adds it afterward.
    bool adds_emission = stock->surface.options & ADDED_EMISSION;
    MxVec3 emissive = adds_emission ? MX_VEC3_ZERO : stock->emissive_color;
    if (adds_emission) block->environment_specular = widen(stock->emissive_color, 0);
    MxVec3 diffuse = is_lit(stock) ? stock->diffuse_color : mx_vec3_add(stock->diffuse_color, emissive);
    block->diffuse = widen(mx_vec3_scale(diffuse, stock->alpha), stock->alpha);
    block->fog_color = widen(stock->fog_color, 0);
    if (effect->kind == MX_EFFECT_KIND_ALPHA_TEST)
        block->extra = alpha_range(stock->alpha_function, stock->reference_alpha);
    if (!is_lit(stock)) return;
    MxVec3 ambient = mx_vec3_multiply(stock->ambient_light_color, stock->diffuse_color);
    block->emissive = widen(mx_vec3_scale(mx_vec3_add(emissive, ambient), stock->alpha), 0);
    block->specular = widen(stock->specular_color, stock->specular_power);
    block->extra = mx_vec4(stock->environment_amount, stock->fresnel_factor, 0, 0);
    if (!adds_emission) block->environment_specular = widen(stock->environment_specular, 0);
    for (int i = 0; i < MX_DIRECTIONAL_LIGHT_COUNT; i++) {
        MxDirectionalLight light = stock->lights[i].enabled ? stock->lights[i] : (MxDirectionalLight){0};
        block->lights[i].direction = widen(light.direction, 0);
        block->lights[i].diffuse = widen(light.diffuse_color, 0);
        block->lights[i].specular = widen(light.specular_color, 0);
    }
}

// Its dot product with a position in model space is the amount of fog there.
static MxVec4 fog_vector(const MxiEffect *effect) {
    float start = effect->stock.fog_start, end = effect->stock.fog_end;
    if (start == end) return mx_vec4(0, 0, 0, 1);
    MxMatrix m = mx_matrix_multiply(effect->world, effect->view);
    return mx_vec4_scale(mx_vec4(m.m13, m.m23, m.m33, m.m43 + start), 1 / (start - end));
}

// The inverse transpose but for a positive factor, which the shader normalises away; it needs no division, so a
// flattened model still has normals. Each row ends in -1 if the matrix mirrors, and otherwise in 1.
static void compute_normal_rows(MxMatrix world, MxVec4 rows[3]) {
    MxVec3 axes[3] = {mx_matrix_right(world), mx_matrix_up(world), mx_matrix_backward(world)};
    float sign = mx_vec3_dot(axes[0], mx_vec3_cross(axes[1], axes[2])) < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++)
        rows[i] = widen(mx_vec3_scale(mx_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), sign), sign);
}

// Whether the program needs the values with this stamp; if so, it is taken to have them from now on.
static bool lacks(MxiProgram *program, int block, uint64_t stamp) {
    if (program->stamps[block] == stamp || !(program->used_uniforms >> block & 1)) return false;
    program->stamps[block] = stamp;
    return true;
}

static void upload(MxiGpu *gpu, int block, const void *values, size_t size) {
    mxi_gpu_set_uniform(gpu, block, values, (int)(size / sizeof(MxVec4)));
}

// Effects that share their matrices may differ in the fog's range, which the world block also depends on.
static void note_fog_range(MxiProgram *program, const MxiStockEffect *stock) {
    const float range[2] = {stock->fog_start, stock->fog_end};
    uint64_t bits;
    memcpy(&bits, range, sizeof bits);
    if (program->stamps[FOG_RANGE] != bits) program->stamps[WORLD_BLOCK] = 0;
    program->stamps[FOG_RANGE] = bits;
}

// Most skins have far fewer bones than the block. The rest are sent only if the program holds other values there.
static void upload_bones(MxiGpu *gpu, MxiProgram *program, const MxiBoneBlock *bones) {
    int count = mx_max_int(bones->count, MX_SKINNED_EFFECT_MAX_BONES - (int)program->stamps[IDENTITY_BONES]);
    if (count > 0) upload(gpu, BONE_BLOCK, bones->columns, (size_t)count * sizeof *bones->columns);
    program->stamps[IDENTITY_BONES] = (uint64_t)(MX_SKINNED_EFFECT_MAX_BONES - bones->count);
}

static void upload_changes(MxiEffect *effect, MxiGpu *gpu) {
    const MxiStockEffect *stock = &effect->stock;
    MxiProgram *program = stock->program;
    if (lacks(program, TRANSFORM_BLOCK, effect->matrix_stamp)) {
        MxMatrix transform = mx_matrix_multiply(effect->world, effect->view_projection);
        upload(gpu, TRANSFORM_BLOCK, &transform, sizeof transform);
    }
    if (stock->fog_enabled) note_fog_range(program, stock);
    if (lacks(program, WORLD_BLOCK, effect->matrix_stamp)) {
        WorldBlock block = {.eye_position = widen(stock->eye_position, 1), .world = effect->world};
        if (stock->fog_enabled) block.fog_vector = fog_vector(effect);
        if (stock->lighting_enabled) compute_normal_rows(effect->world, block.normal_rows);
        upload(gpu, WORLD_BLOCK, &block, sizeof block);
    }
    if (lacks(program, MATERIAL_BLOCK, stock->material_stamp))
        upload(gpu, MATERIAL_BLOCK, &stock->material,
               stock->surface.options ? sizeof stock->material : offsetof(MxiMaterialBlock, surface));
    if (lacks(program, BONE_BLOCK, stock->bone_stamp)) upload_bones(gpu, program, stock->bones);
}

static void set_textures(const MxiEffect *effect, MxDevice *device) {
    const MxiStockEffect *stock = &effect->stock;
    if (stock->texture_enabled)
        mxi_device_put_texture(device, 0, stock->texture.id ? stock->texture : device->white_texture);
    if (effect->kind == MX_EFFECT_KIND_DUAL_TEXTURE)
        mxi_device_put_texture(device, 1, stock->second_texture.id ? stock->second_texture : device->white_texture);
    if (stock->surface.options & EMISSIVE_MAP) mxi_device_put_texture(device, 1, stock->surface.emissive_map);
    if (effect->kind == MX_EFFECT_KIND_ENVIRONMENT_MAP) mxi_device_put_texture(device, 1, stock->second_texture);
}

bool mxi_stock_effect_apply(MxiEffect *effect) {
    MxiStockEffect *stock = &effect->stock;
    MxDevice *device = effect->resource.device;
    if (stock->material_stamp == 0) {
        unsigned variant = choose_variant(effect);
        if (!stock->program || stock->program->variant != variant)
            stock->program = mxi_program_built_in(device, &SHADER, variant);
        if (!stock->program) return false;
        compute_material(effect);
        stock->material_stamp = next_stamp();
    }
    if (effect->camera_changed) {
        effect->camera_changed = false;
        effect->view_projection = mx_matrix_multiply(effect->view, effect->projection);
        stock->eye_position = mx_matrix_translation(mx_matrix_invert(effect->view));
    }
    if (effect->matrix_stamp == 0) effect->matrix_stamp = next_stamp();
    if (stock->bone_stamp == 0) stock->bone_stamp = next_stamp();
    mxi_program_use(device, stock->program);
    upload_changes(effect, device->gpu);
    set_textures(effect, device);
    return true;
}
