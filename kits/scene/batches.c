// Finds the objects that can share a draw call, and works out once a frame what that call needs.
#include "state.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    FIRST_TABLE_SIZE = 256,
    ANISOTROPY = 8,
};

static const float SHARPENING = -0.5f; // of a mipmap level, since a floor with no anisotropy is blurred

static_assert(sizeof(SceneLook) % sizeof(uint64_t) == 0 && sizeof(SceneBatchKey) % sizeof(uint64_t) == 0,
              "keys are hashed a word at a time");

// Records that each begin with a key.
typedef struct Records {
    const void *first;
    size_t stride, key_size;
    int count;
} Records;

// The slot that holds a key, or the empty one where it belongs.
static inline int *find_slot(const SceneTable *table, Records records, const void *key) {
    uint64_t hash = 0;
    for (size_t at = 0; at < records.key_size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)key + at, sizeof word);
        hash = (hash << 7 | hash >> 57) + word;
    }
    hash = (hash ^ hash >> 31) * 0x9E3779B97F4A7C15u;
    for (unsigned at = (unsigned)(hash >> 36);; at++) {
        int *slot = &table->slots[at & (unsigned)(table->size - 1)];
        if (*slot == 0) return slot;
        if (memcmp((const char *)records.first + (size_t)(*slot - 1) * records.stride, key, records.key_size) == 0)
            return slot;
    }
}

static bool grow_table(SceneTable *table, Records records) {
    int size = table->size ? 2 * table->size : FIRST_TABLE_SIZE;
    SceneTable grown = {mx_alloc((size_t)size, sizeof *grown.slots), size};
    if (!grown.slots) return false;
    for (int i = 0; i < records.count; i++)
        *find_slot(&grown, records, (const char *)records.first + (size_t)i * records.stride) = i + 1;
    mx_free(table->slots);
    *table = grown;
    return true;
}

// As find_slot, in a table that has room for one more. NULL on failure.
static inline int *find_room(SceneTable *table, Records records, const void *key) {
    return records.count < table->size / 2 || grow_table(table, records) ? find_slot(table, records, key) : NULL;
}

void mxi_scene_clear_batches(MxScene *scene) {
    scene->looks.count = scene->batches.count = 0;
    SceneTable *tables[] = {&scene->look_table, &scene->batch_table};
    for (int i = 0; i < MX_COUNT_OF(tables); i++)
        if (tables[i]->slots) memset(tables[i]->slots, 0, (size_t)tables[i]->size * sizeof(int));
}

bool mxi_scene_make_look(const MxSceneMaterial *material, bool is_decal, SceneLook *look) {
    *look = (SceneLook){
        .texture = material->texture,
        .light_map = material->light_map,
        .custom_map = material->custom_map,
        .surface = material->surface,
        .shader = material->shader,
        .custom = material->custom,
        .ambient = material->ambient,
        .ambient_direction = material->ambient_direction,
        .glow = material->glow,
        .texture_repeat = material->texture_repeat,
        .tile_size = material->tile_size,
        .metallic = material->metallic,
        .smoothness = material->smoothness,
        .alpha_mode = (uint8_t)material->alpha_mode,
        .shading = (uint8_t)material->shading,
        .is_double_sided = material->is_double_sided,
        .has_vertex_light = material->has_vertex_light,
        .is_decal = is_decal,
    };
    return ((unsigned)material->shading <= MX_SCENE_SHADING_UNLIT &&
            (unsigned)material->alpha_mode <= MX_ALPHA_MODE_BLEND) ||
           mx_error_misuse("a scene's material has a shading or an alpha mode that is out of range");
}

// Look 0 is the zeroed one, which is not stored, so that it costs no search.
int mxi_scene_find_look(MxScene *scene, const MxSceneMaterial *material, bool is_decal) {
    if (!material) return 0;
    SceneLook look;
    if (!mxi_scene_make_look(material, is_decal, &look)) return SCENE_NONE;
    int *slot = find_room(&scene->look_table,
                          (Records){scene->looks.items, sizeof look, sizeof look, scene->looks.count}, &look);
    if (slot && *slot) return *slot;
    if (!slot || !SCENE_RESERVE(scene->looks, 1)) return SCENE_NONE;
    scene->looks.items[scene->looks.count++] = look;
    return *slot = scene->looks.count;
}

int mxi_scene_find_batch(MxScene *scene, const SceneBatchKey *key) {
    static const SceneLook PLAIN;
    int *slot = find_room(&scene->batch_table,
                          (Records){scene->batches.items, sizeof(SceneBatch), sizeof *key, scene->batches.count}, key);
    if (slot && *slot) return *slot - 1;
    if (!slot || !SCENE_RESERVE(scene->batches, 1)) return SCENE_NONE;
    if (!mx_vertex_buffer_is_valid(key->vertex_buffer) || !mx_index_buffer_is_valid(key->index_buffer)) {
        mx_error_misuse("something in a scene has no buffers, or they have been destroyed, and is left out");
        return SCENE_NONE;
    }
    mxi_scene_describe_batch(scene, key, key->look ? &scene->looks.items[key->look - 1] : &PLAIN,
                             &scene->batches.items[scene->batches.count]);
    *slot = ++scene->batches.count;
    return *slot - 1;
}

static MxModelSurface surface_of(const SceneLook *look) {
    MxModelSurface surface = mx_model_surface_default();
    surface.metallic = mx_clamp(look->metallic, 0, 1);
    surface.roughness = 1 - mx_clamp(look->smoothness, 0, 1);
    surface.alpha_mode = (MxAlphaMode)look->alpha_mode;
    surface.alpha_cutoff = 0.5f;
    MxModelMap *map = &surface.maps[MX_MODEL_MAP_KIND_BASE_COLOR];
    *map = (MxModelMap){
        .texture = look->texture,
        .sampler = look->is_decal ? MX_SAMPLER_STATE_LINEAR_CLAMP : MX_SAMPLER_STATE_LINEAR_WRAP,
        .scale = {look->texture_repeat.x != 0 ? look->texture_repeat.x : 1,
                  look->texture_repeat.y != 0 ? look->texture_repeat.y : 1},
    };
    return surface;
}

MxSamplerState mxi_scene_choose_sampler(const MxScene *scene, MxSamplerState sampler) {
    if (sampler.filter != MX_TEXTURE_FILTER_LINEAR) return sampler;
    // A CPU is several times slower with anisotropy, and reads half the texels with one level.
    if (scene->quality <= MX_SCENE_QUALITY_LOW) {
        sampler.filter = MX_TEXTURE_FILTER_LINEAR_MIP_POINT;
        sampler.mip_map_level_of_detail_bias += SHARPENING;
    } else if (!scene->is_software) {
        sampler.filter = MX_TEXTURE_FILTER_ANISOTROPIC;
        sampler.max_anisotropy = ANISOTROPY;
    }
    return sampler;
}

static bool blends_magnified(MxTextureFilter filter) {
    return filter != MX_TEXTURE_FILTER_POINT && filter != MX_TEXTURE_FILTER_POINT_MIP_LINEAR &&
           filter != MX_TEXTURE_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR &&
           filter != MX_TEXTURE_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT;
}

static void describe_maps(MxScene *scene, const MxModelSurface *surface, const SceneLook *look, SceneBatch *batch) {
    for (int kind = 0; kind < MX_MODEL_MAP_KIND_COUNT; kind++) {
        const MxModelMap *map = &surface->maps[kind];
        if (!map->texture.id && kind != MX_MODEL_MAP_KIND_BASE_COLOR) continue;
        MxMatrix m = mx_model_map_transform(map);
        batch->values.map_rows[kind][0] = mx_vec4(m.m11, m.m21, m.m41, map->coordinate_set == 1);
        batch->values.map_rows[kind][1] = mx_vec4(m.m12, m.m22, m.m42, blends_magnified(map->sampler.filter));
        if (!map->texture.id) continue;
        batch->maps[kind] = mxi_scene_texture_or_white(scene, map->texture);
        batch->samplers[kind] = mxi_scene_choose_sampler(scene, map->sampler);
        batch->options |= 1u << kind;
    }
    if (look->light_map.id) {
        batch->maps[SCENE_SLOT_LIGHT_MAP] = mxi_scene_texture_or_white(scene, look->light_map);
        batch->options |= SCENE_OPTION_LIGHT_MAP;
    }
    if (look->shader) batch->maps[SCENE_SLOT_CUSTOM] = mxi_scene_texture_or_white(scene, look->custom_map);
    MxTexture base = batch->maps[MX_MODEL_MAP_KIND_BASE_COLOR];
    MxTexture emissive = batch->maps[MX_MODEL_MAP_KIND_EMISSIVE];
    batch->values.is_base_srgb = base.id && !mx_texture_is_srgb(base);
    batch->values.is_emissive_srgb = emissive.id && !mx_texture_is_srgb(emissive);
}

// A game's own pixel functions need the whole surface, so they are never lit at the vertices.
static unsigned choose_options(const MxScene *scene, const SceneLook *look, unsigned options, unsigned shading) {
    const unsigned color_maps = SCENE_OPTION_BASE_MAP | SCENE_OPTION_EMISSIVE_MAP;
    const unsigned finish_maps = (SCENE_OPTION_LIGHT_MAP - 1) & ~color_maps;
    bool needs_pixels = look->shader && (look->shader->hooks_surface || look->shader->hooks_pixel);
    if (scene->quality == MX_SCENE_QUALITY_MINIMAL && !needs_pixels) {
        options = (options & ~(finish_maps | SCENE_OPTION_DOUBLE_SIDED)) | SCENE_OPTION_VERTEX_LIT;
        if (shading != MX_SCENE_SHADING_UNLIT) shading = MX_SCENE_SHADING_PLAIN;
    } else {
        options &= ~(unsigned)(SCENE_OPTION_BLENDED | SCENE_OPTION_FADED);
    }
    if (shading == MX_SCENE_SHADING_UNLIT)
        options &= ~(finish_maps | SCENE_OPTION_LIGHT_MAP | SCENE_OPTION_BAKED | SCENE_OPTION_GLOWING);
    return options | shading << SCENE_SHADING_SHIFT;
}

void mxi_scene_describe_batch(MxScene *scene, const SceneBatchKey *key, const SceneLook *look, SceneBatch *batch) {
    const MxModelSurface *given = look->surface ? look->surface : key->surface;
    MxModelSurface surface = given ? *given : surface_of(look);
    MxVertexDeclaration layout = mx_vertex_buffer_vertex_declaration(key->vertex_buffer);
    bool is_blended = surface.alpha_mode == MX_ALPHA_MODE_BLEND, is_masked = surface.alpha_mode == MX_ALPHA_MODE_MASK;
    bool is_faded = key->flags & SCENE_BATCH_FADED;
    *batch = (SceneBatch){
        .key = *key,
        .shader = look->shader,
        .is_translucent = is_blended || is_faded,
        .is_decal = look->is_decal,
        .is_double_sided = surface.is_double_sided || look->is_double_sided,
        .depth = INFINITY,
        .values = {.base_color = surface.base_color,
                   .emissive = surface.emissive,
                   .alpha_cutoff = surface.alpha_cutoff,
                   .metallic = surface.metallic,
                   .roughness = look->shading == MX_SCENE_SHADING_PLAIN ? 1 : surface.roughness,
                   .normal_scale = surface.normal_scale,
                   .occlusion_strength = surface.occlusion_strength,
                   .ambient = look->ambient,
                   .ambient_direction = mx_vec3_clamp_length(look->ambient_direction, 1),
                   .glow = look->glow > 0 ? look->glow : 1,
                   .shown_glow = look->glow > 0 ? powf(look->glow * scene->shown.exposure, 1 / SCENE_GAMMA) : 0,
                   .has_vertex_color = !key->surface || key->surface->has_vertex_colors,
                   .has_vertex_light = look->has_vertex_light,
                   .light_map_set =
                       mx_vertex_declaration_find(&layout, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 1) != NULL,
                   .tiles_per_unit = look->tile_size > 0 ? 1 / look->tile_size : 0,
                   .is_blended = is_blended || (is_masked && is_faded),
                   .is_premultiplied = is_blended || (is_masked && !surface.is_authored),
                   .custom = look->custom},
    };
    describe_maps(scene, &surface, look, batch);
    if (look->light_map.id || look->has_vertex_light || !mx_vec3_equals(look->ambient, MX_VEC3_ZERO))
        batch->options |= SCENE_OPTION_BAKED;
    if (look->glow > 0 && !is_blended && !is_masked) batch->options |= SCENE_OPTION_GLOWING;
    if (key->joint_count > 0) batch->options |= SCENE_OPTION_SKINNED;
    if (is_masked && !is_faded) batch->options |= SCENE_OPTION_MASKED;
    if (batch->values.is_blended > 0) batch->options |= SCENE_OPTION_BLENDED;
    if (is_faded && batch->values.is_blended == 0) batch->options |= SCENE_OPTION_FADED;
    if (batch->is_double_sided) batch->options |= SCENE_OPTION_DOUBLE_SIDED;
    bool is_unlit = surface.is_unlit || (key->flags & SCENE_BATCH_LINES) ||
                    !mx_vertex_declaration_find(&layout, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0);
    batch->options = choose_options(scene, look, batch->options, is_unlit ? MX_SCENE_SHADING_UNLIT : look->shading);
}
