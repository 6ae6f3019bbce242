// What XNA's ModelProcessor does, for a model from any decoder.
#include "content/model/process.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/math/math_helper.h>

#include "content/model/readers.h"
#include "graphics/model/model.h"
#include "graphics/resources/buffer.h"

#include <math.h>
#include <string.h>

static void *own_in(MxArena *arena, void *array, int count, size_t size) {
    void *items, *copy = mx_arena_alloc(arena, (size_t)count, size);
    memcpy(&items, array, sizeof items);
    if (copy && count > 0) memcpy(copy, items, (size_t)count * size);
    if (copy) memcpy(array, &copy, sizeof copy);
    return copy;
}

void *mxi_model_data_own(MxModelData *data, void *array, int count, size_t size) {
    return own_in(&data->arena, array, count, size);
}

MxArena *mxi_model_data_bulk_arena(MxModelData *data) {
    return data->bulk_arena.blocks ? &data->bulk_arena : &data->arena;
}

static bool own_geometry(MxModelData *data) {
    MxModelDesc *desc = &data->desc;
    MxModelMeshDesc *meshes = mxi_model_data_own(data, &desc->meshes, desc->mesh_count, sizeof *meshes);
    MxVertexBufferDesc *buffers =
        mxi_model_data_own(data, &desc->vertex_buffers, desc->vertex_buffer_count, sizeof *buffers);
    bool ok = meshes && buffers;
    for (int i = 0; ok && i < desc->mesh_count; i++) {
        ok = mxi_model_data_own(data, &meshes[i].parts, meshes[i].part_count + meshes[i].line_part_count,
                                sizeof(MxModelPartDesc));
    }
    for (int i = 0; ok && i < desc->vertex_buffer_count; i++) {
        ok = own_in(mxi_model_data_bulk_arena(data), &buffers[i].vertices, buffers[i].vertex_count,
                    (size_t)buffers[i].declaration->vertex_stride);
    }
    return ok;
}

// Parts may share triangles, so each is turned from the old indices to the new.
static bool swap_winding_order(MxModelData *data) {
    MxModelDesc *desc = &data->desc;
    const MxIndexBufferDesc *old = desc->index_buffers;
    MxIndexBufferDesc *buffers =
        mxi_model_data_own(data, &desc->index_buffers, desc->index_buffer_count, sizeof *buffers);
    bool ok = buffers != NULL;
    for (int i = 0; ok && i < desc->index_buffer_count; i++) {
        ok = mxi_model_data_own(data, &buffers[i].indices, buffers[i].index_count,
                                mxi_index_bytes(buffers[i].element_size));
    }
    for (const MxModelMeshDesc *mesh = desc->meshes; ok && mesh < desc->meshes + desc->mesh_count; mesh++) {
        for (const MxModelPartDesc *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
            size_t size = mxi_index_bytes(old[part->index_buffer].element_size),
                   start = (size_t)part->start_index * size;
            const uint8_t *from = (const uint8_t *)old[part->index_buffer].indices + start;
            uint8_t *to = (uint8_t *)buffers[part->index_buffer].indices + start;
            for (int i = 0; i < part->primitive_count; i++, from += 3 * size, to += 3 * size) {
                memcpy(to, from + 2 * size, size);
                memcpy(to + 2 * size, from, size);
            }
        }
    }
    return ok;
}

static void premultiply_colors(const MxVertexBufferDesc *buffer) {
    const MxVertexElement *element = mx_vertex_declaration_find(buffer->declaration, MX_VERTEX_ELEMENT_USAGE_COLOR, 0);
    if (!element || element->format != MX_VERTEX_ELEMENT_FORMAT_COLOR) return;
    uint8_t *bytes = (uint8_t *)buffer->vertices + element->offset;
    for (size_t i = 0; i < (size_t)buffer->vertex_count; i++) {
        MxColor *color = (MxColor *)(void *)(bytes + i * (size_t)buffer->declaration->vertex_stride);
        *color = mx_color_from_non_premultiplied(color->r, color->g, color->b, color->a);
    }
}

bool mxi_model_has_authored_surfaces(const MxModelDesc *desc) {
    for (int i = 0; i < desc->material_count; i++) {
        if (desc->materials[i].surface.is_authored) return true;
    }
    return false;
}

static bool process_geometry(MxModelData *data, const MxModelOptions *options) {
    float scale = options->scale == 0 ? 1 : options->scale;
    bool transforms = scale != 1 || !mx_vec3_equals(options->rotation, MX_VEC3_ZERO);
    // An authored surface promises straight alpha, and its effect multiplies by that itself.
    bool premultiplies = options->premultiply_vertex_colors && !mxi_model_has_authored_surfaces(&data->desc);
    if (options->swap_winding_order != (scale < 0) && !swap_winding_order(data)) return false;
    if (!transforms && !options->generate_tangents && !premultiplies) return true;
    if (!own_geometry(data)) return false;
    for (int i = 0; premultiplies && i < data->desc.vertex_buffer_count; i++)
        premultiply_colors(&data->desc.vertex_buffers[i]);
    MxVec3 radians = mx_vec3_scale(options->rotation, mx_to_radians(1));
    if (transforms && !(mxi_model_data_transform(
                            data, mx_matrix_create_from_yaw_pitch_roll(radians.y, radians.x, radians.z), scale) &&
                        mx_model_data_finish(data))) {
        return false;
    }
    return !options->generate_tangents || mxi_model_data_add_tangents(data, options->xna_pipeline);
}

static void add_texture_options(MxModelTextureSource *textures, int count, const MxTextureOptions *added) {
    for (int i = 0; textures && i < count; i++) {
        MxTextureOptions *own = &textures[i].options;
        own->mipmaps |= added->mipmaps;
        own->straight_alpha |= added->straight_alpha;
        own->power_of_two |= added->power_of_two;
        own->square |= added->square;
        if (added->has_color_key) own->has_color_key = true, own->color_key = added->color_key;
    }
}

static bool process_textures(MxModelData *data, const MxTextureOptions *options) {
    int count = data->desc.material_count;
    add_texture_options(data->textures, 2 * count, options);
    add_texture_options(data->map_textures, MX_MODEL_MAP_KIND_COUNT * count, options);
    for (int m = 0; data->material_sources && m < count; m++) {
        MxModelMaterialSource *material = &data->material_sources[m];
        MxModelParameterSource *parameters =
            mxi_model_data_own(data, &material->parameters, material->parameter_count, sizeof *parameters);
        if (!parameters) return false;
        for (int i = 0; i < material->parameter_count; i++) add_texture_options(&parameters[i].texture, 1, options);
    }
    return true;
}

// What a stock effect needs that a vertex lacks, or NULL.
static const char *lack_for(MxEffectKind kind, const MxVertexDeclaration *vertex) {
    bool is_lit = kind == MX_EFFECT_KIND_ENVIRONMENT_MAP || kind == MX_EFFECT_KIND_SKINNED;
    if (is_lit && !mx_vertex_declaration_find(vertex, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0)) return "normals";
    if (kind == MX_EFFECT_KIND_SKINNED && !mx_vertex_declaration_find(vertex, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, 0))
        return "skin";
    if (kind == MX_EFFECT_KIND_BASIC) return NULL;
    if (!mx_vertex_declaration_find(vertex, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 0))
        return "texture coordinates";
    bool has_second = mx_vertex_declaration_find(vertex, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 1) != NULL;
    return kind == MX_EFFECT_KIND_DUAL_TEXTURE && !has_second ? "second texture coordinates" : NULL;
}

static void change_effect(MxModelData *data, MxModelMaterial *material, size_t place, MxEffectKind kind) {
    material->kind = kind;
    if (kind == MX_EFFECT_KIND_ENVIRONMENT_MAP) material->specular_color = MX_VEC3_ZERO; // there it means another thing
    if (kind != MX_EFFECT_KIND_DUAL_TEXTURE || !data->material_sources || !data->textures) return;
    const MxModelTextureSource *second = mxi_model_find_map(&data->material_sources[place], "Texture2");
    if (second) data->textures[2 * place + 1] = *second;
}

// XNA refuses to build a mesh that the effect cannot draw. Here it keeps its own.
static bool use_default_effect(MxModelData *data, const char *path, MxEffectKind kind) {
    MxModelDesc *desc = &data->desc;
    MxModelMaterial *materials = mxi_model_data_own(data, &desc->materials, desc->material_count, sizeof *materials);
    bool *is_kept = mx_arena_alloc(&data->arena, (size_t)desc->material_count, sizeof *is_kept);
    if (!materials || !is_kept) return false;
    for (const MxModelMeshDesc *mesh = desc->meshes; mesh < desc->meshes + desc->mesh_count; mesh++) {
        for (int p = 0; p < mesh->part_count + mesh->line_part_count; p++) {
            int material = mesh->parts[p].material;
            const char *lack = lack_for(kind, desc->vertex_buffers[mesh->parts[p].vertex_buffer].declaration);
            if (!lack || material < 0 || is_kept[material]) continue;
            is_kept[material] = true;
            mx_log(MX_LOG_LEVEL_WARNING, "%s: the mesh \"%s\" has no %s, so it does not get the default effect", path,
                   mesh->name ? mesh->name : "", lack);
        }
    }
    for (int i = 0; i < desc->material_count; i++) {
        if (!is_kept[i]) change_effect(data, &materials[i], (size_t)i, kind);
    }
    return true;
}

static bool check_options(const MxModelOptions *options) {
    return (isfinite(options->scale) && mx_vec3_is_finite(options->rotation) &&
            (unsigned)options->default_effect <= MX_EFFECT_KIND_SKINNED) ||
           mx_error_misuse("a model's scale and rotation must be finite, and its default effect a stock one");
}

static bool is_plain(const MxModelOptions *options) {
    return !options || MX_ASSET_MODEL.options_equal(options, &(MxModelOptions){0});
}

bool mx_model_data_process(MxModelData *data, const char *path, const MxModelOptions *options) {
    if (!MX_NOT_NULL(data) || !MX_NOT_NULL(path)) return false;
    if (data->is_processed || data->xnb || is_plain(options)) return true;
    data->is_processed = true;
    return (check_options(options) && mx_model_desc_validate(&data->desc) && process_geometry(data, options) &&
            process_textures(data, &options->textures) &&
            (options->default_effect == MX_EFFECT_KIND_CUSTOM ||
             use_default_effect(data, path, options->default_effect))) ||
           mx_error_set_at(path, 0, "%s", mx_error());
}
