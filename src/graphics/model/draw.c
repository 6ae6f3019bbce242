#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/draw.h>
#include <manx/math/transform.h>

#include "graphics/device/device.h"
#include "graphics/effects/effect.h"
#include "graphics/model/model.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The stock effects sample the first two kinds of map, each from the slot of its own number.
enum {
    STOCK_MAP_COUNT = MX_MODEL_MAP_KIND_EMISSIVE + 1
};

// The device's states as the caller left them. Parts change them only when they differ from the part before.
typedef struct States {
    MxDevice *device; // NULL until the first part
    MxRasterizerState rasterizer;
    MxBlendState blend;
    MxSamplerState samplers[STOCK_MAP_COUNT];
    MxCullMode cull_mode;
    bool is_blending;
    const MxModelMap *maps[STOCK_MAP_COUNT]; // whose sampler is in each slot; NULL for the caller's
} States;

typedef struct Drawing {
    States states;
    const MxModel *model; // NULL when the caller sets the matrices
    const MxMatrix *pose;
    const float *morph_weights;
    bool has_own_pose; // the caller gave none, so a custom effect's bones are the caller's business
    MxMatrix world, view, projection;

    // The last skin that was worked out.
    const MxModelJoint *joints;
    int joint_count;
    MxMatrix skin[MX_SKINNED_EFFECT_MAX_BONES];
    MxEffect skin_holder; // a SkinnedEffect that has been given it
} Drawing;

static void save_states(States *states, MxDevice *device) {
    *states = (States){
        .device = device, .rasterizer = mx_device_rasterizer_state(device), .blend = mx_device_blend_state(device)};
    for (int i = 0; i < STOCK_MAP_COUNT; i++) states->samplers[i] = mx_device_sampler_state(device, i);
    states->cull_mode = states->rasterizer.cull_mode;
}

static void set_cull_mode(States *states, MxCullMode mode) {
    if (mode == states->cull_mode) return;
    MxRasterizerState rasterizer = states->rasterizer;
    rasterizer.cull_mode = states->cull_mode = mode;
    mx_device_set_rasterizer_state(states->device, &rasterizer);
}

static void set_blending(States *states, bool is_blending) {
    if (is_blending == states->is_blending) return;
    states->is_blending = is_blending;
    mx_device_set_blend_state(states->device, is_blending ? &MX_BLEND_STATE_ALPHA_BLEND : &states->blend);
}

static bool is_power_of_two(int side) {
    return (side & (side - 1)) == 0;
}

// The caller's sampler, with what the file says laid over it. Anisotropy is a finer way of being linear, so it stays.
static MxSamplerState sampler_for(const States *states, int slot, const MxModelMap *map) {
    MxSamplerState sampler = states->samplers[slot];
    bool stays_anisotropic =
        sampler.filter == MX_TEXTURE_FILTER_ANISOTROPIC && map->sampler.filter == MX_TEXTURE_FILTER_LINEAR;
    if (map->has_filter && !stays_anisotropic) sampler.filter = map->sampler.filter;
    bool can_wrap =
        mx_device_graphics_profile(states->device) != MX_GRAPHICS_PROFILE_REACH ||
        (is_power_of_two(mx_texture_width(map->texture)) && is_power_of_two(mx_texture_height(map->texture)));
    sampler.address_u = can_wrap ? map->sampler.address_u : MX_TEXTURE_ADDRESS_MODE_CLAMP;
    sampler.address_v = can_wrap ? map->sampler.address_v : MX_TEXTURE_ADDRESS_MODE_CLAMP;
    return sampler;
}

static void set_samplers(States *states, const MxModelSurface *surface) {
    for (int i = 0; i < STOCK_MAP_COUNT; i++) {
        const MxModelMap *map = surface && surface->maps[i].texture.id != 0 ? &surface->maps[i] : NULL;
        if (map == states->maps[i]) continue;
        states->maps[i] = map;
        MxSamplerState sampler = map ? sampler_for(states, i, map) : states->samplers[i];
        mx_device_set_sampler_state(states->device, i, &sampler);
    }
}

static void restore_states(States *states) {
    if (!states->device) return;
    set_cull_mode(states, states->rasterizer.cull_mode);
    set_blending(states, false);
    set_samplers(states, NULL);
}

static bool is_authored(const MxModelMeshPart *part) {
    return part->surface && part->surface->is_authored;
}

static MxCullMode cull_mode_for(const States *states, const MxModelMeshPart *part, bool is_inside_out) {
    MxCullMode mode = part->is_double_sided ? MX_CULL_MODE_NONE : states->rasterizer.cull_mode;
    if (!is_inside_out || mode == MX_CULL_MODE_NONE) return mode;
    return mode == MX_CULL_MODE_CULL_CLOCKWISE_FACE ? MX_CULL_MODE_CULL_COUNTER_CLOCKWISE_FACE
                                                    : MX_CULL_MODE_CULL_CLOCKWISE_FACE;
}

static bool applied_effect_skins(const MxDevice *device) {
    for (int i = 0; i < device->program->input_count; i++) {
        if (device->program->inputs[i].usage == MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES) return true;
    }
    return false;
}

static MxPrimitiveType primitive_type(const MxModelMeshPart *part) {
    return part->is_lines ? MX_PRIMITIVE_TYPE_LINE_LIST : MX_PRIMITIVE_TYPE_TRIANGLE_LIST;
}

static bool draw_deformed(const Drawing *drawing, const MxModelMeshPart *part, bool skins) {
    MxiModel *own = drawing->model->internal;
    const MxModelGeometry *geometry = &part->geometry;
    int64_t size = geometry->declaration ? (int64_t)part->vertex_count * geometry->declaration->vertex_stride : 0;
    if (!own || size == 0 || size > INT_MAX) {
        return mx_error_misuse("drawing a model: a part cannot be posed, since its effect does not skin it");
    }
    if (!MX_ARRAY_RESERVE(own->deformed, own->deformed_capacity, (int)size) ||
        !mx_model_mesh_part_deform(part, skins ? drawing->pose : NULL, drawing->morph_weights, own->deformed)) {
        return false;
    }
    MxDevice *device = drawing->states.device;
    if (geometry->index_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS) {
        return mx_device_draw_user_indexed_primitives(device, primitive_type(part), own->deformed, part->vertex_count,
                                                      geometry->indices, part->primitive_count, geometry->declaration);
    }
    return mx_device_draw_user_indexed_primitives_32(device, primitive_type(part), own->deformed, part->vertex_count,
                                                     geometry->indices, part->primitive_count, geometry->declaration);
}

static bool draw_pass(const Drawing *drawing, const MxModelMeshPart *part, int pass) {
    MxDevice *device = drawing->states.device;
    if (!mx_effect_apply_pass(part->effect, pass)) return false;
    bool needs_skinning = drawing->model && part->joint_count > 0 && !applied_effect_skins(device);
    if (needs_skinning || mx_model_mesh_part_is_morphed(part, drawing->morph_weights)) {
        return draw_deformed(drawing, part, needs_skinning);
    }
    return mx_device_set_vertex_buffer(device, part->vertex_buffer) &&
           mx_device_set_indices(device, part->index_buffer) &&
           mx_device_draw_indexed_primitives(device, primitive_type(part), part->vertex_offset, part->start_index,
                                             part->primitive_count);
}

static bool draw_part(Drawing *drawing, const MxModelMeshPart *part, bool is_inside_out) {
    States *states = &drawing->states;
    MxDevice *device = mx_effect_device(part->effect);
    if (!device) return mx_error_misuse("drawing a model: a mesh part has no effect");
    if (device != states->device) {
        restore_states(states);
        save_states(states, device);
    }
    set_cull_mode(states, cull_mode_for(states, part, is_inside_out));
    set_blending(states, part->is_translucent);
    bool is_stock = mx_effect_kind(part->effect) != MX_EFFECT_KIND_CUSTOM;
    set_samplers(states, is_stock && is_authored(part) ? part->surface : NULL);
    bool ok = true;
    int pass_count = is_stock ? 1 : mx_effect_pass_count(part->effect);
    for (int pass = 0; ok && pass < pass_count; pass++) ok = draw_pass(drawing, part, pass);
    return ok;
}

// A Drawing is large, and most of it is written before it is read.
static void begin(Drawing *drawing, const MxModel *model, const float *morph_weights) {
    drawing->states.device = NULL;
    drawing->model = model;
    drawing->morph_weights = morph_weights;
    drawing->joints = NULL;
    drawing->joint_count = 0;
    drawing->skin_holder = (MxEffect){0};
}

static bool draw_as_they_are(const MxModelMeshPart *parts, int count) {
    Drawing drawing;
    begin(&drawing, NULL, NULL);
    bool ok = true;
    for (int i = 0; i < count; i++) ok &= draw_part(&drawing, &parts[i], false);
    restore_states(&drawing.states);
    return ok;
}

bool mx_model_mesh_part_draw(const MxModelMeshPart *part) {
    return MX_NOT_NULL(part) && draw_as_they_are(part, 1);
}

bool mx_model_mesh_draw(const MxModelMesh *mesh) {
    return MX_NOT_NULL(mesh) && draw_as_they_are(mesh->parts, mxi_model_mesh_all_parts(mesh));
}

static bool takes_bones(MxEffect effect) {
    int index = mx_effect_find_parameter(effect, "Bones");
    if (index < 0) return false;
    MxEffectParameter bones = mx_effect_parameter(effect, index);
    return bones.row_count == 4 && bones.column_count >= 3;
}

static bool set_bones(Drawing *drawing, const MxModelMeshPart *part) {
    MxEffectKind kind = mx_effect_kind(part->effect);
    bool is_custom = kind == MX_EFFECT_KIND_CUSTOM && !drawing->has_own_pose && takes_bones(part->effect);
    if (kind != MX_EFFECT_KIND_SKINNED && !is_custom) return true;
    if (part->joints != drawing->joints || part->joint_count != drawing->joint_count) {
        drawing->joints = part->joints;
        drawing->joint_count = part->joint_count;
        drawing->skin_holder = (MxEffect){0};
        mx_model_mesh_part_skin_transforms(part, drawing->pose, drawing->skin);
    }
    if (is_custom) return mx_effect_parameter_set_matrices(part->effect, "Bones", drawing->skin, part->joint_count);
    if (drawing->skin_holder.id != 0) {
        mxi_skinned_effect_share_bones(part->effect, drawing->skin_holder);
        return true;
    }
    drawing->skin_holder = part->effect;
    return mx_skinned_effect_set_bone_transforms(part->effect, drawing->skin, part->joint_count);
}

static bool place_and_draw(Drawing *drawing, const MxModelMesh *mesh, const MxModelMeshPart *part) {
    if (!mx_effect_is_valid(part->effect)) return mx_error_misuse("drawing a model: a mesh part has no effect");
    mx_effect_set_view(part->effect, drawing->view);
    mx_effect_set_projection(part->effect, drawing->projection);
    bool ok = part->joint_count == 0 || set_bones(drawing, part);
    for (int i = 0; ok && i < mxi_model_mesh_copies(mesh); i++) {
        MxMatrix placed = mx_model_mesh_part_transform(mesh, part, drawing->pose, i);
        mx_effect_set_world(part->effect, mx_matrix_multiply(placed, drawing->world));
        // glTF turns a mirrored node's triangles round; XNA leaves that to the game.
        bool is_inside_out =
            is_authored(part) && mxi_matrix_mirrors(placed) != (part->is_mirrored && part->joint_count == 0);
        ok = draw_part(drawing, part, is_inside_out);
    }
    return ok;
}

static int compare_depths(const void *a, const void *b) {
    const MxiQueuedPart *first = a, *second = b;
    if (first->depth != second->depth) return first->depth < second->depth ? -1 : 1;
    return first->order - second->order;
}

// Authored surfaces are drawn from the farthest to the nearest; the others keep the model's order.
static MxiQueuedPart queued(const Drawing *drawing, const MxModelMesh *mesh, const MxModelMeshPart *part, int order) {
    if (!is_authored(part)) return (MxiQueuedPart){mesh, part, 0, order};
    MxVec3 center = mx_bounding_box_center(mx_model_mesh_part_bounding_box(mesh, part, drawing->pose, 0));
    float depth = mx_vec3_transform(mx_vec3_transform(center, drawing->world), drawing->view).z;
    return (MxiQueuedPart){mesh, part, isnan(depth) ? 0 : depth, order};
}

static bool draw_translucent(Drawing *drawing) {
    const MxModel *model = drawing->model;
    MxiModel *own = model->internal;
    int count = 0;
    bool ok = true;
    for (const MxModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (int p = 0; p < mxi_model_mesh_all_parts(mesh); p++) {
            if (!mesh->parts[p].is_translucent) continue;
            if (own && count < own->queue_capacity) {
                own->queue[count] = queued(drawing, mesh, &mesh->parts[p], count);
                count++;
            } else {
                ok &= place_and_draw(drawing, mesh, &mesh->parts[p]); // a model that the game has put together itself
            }
        }
    }
    if (count > 1) qsort(own->queue, (size_t)count, sizeof *own->queue, compare_depths);
    for (int i = 0; i < count; i++) ok &= place_and_draw(drawing, own->queue[i].mesh, own->queue[i].part);
    return ok;
}

bool mx_model_draw_morphed(const MxModel *model, const MxMatrix *pose, const float *morph_weights, MxMatrix world,
                           MxMatrix view, MxMatrix projection) {
    if (!MX_NOT_NULL(model)) return false;
    Drawing drawing;
    begin(&drawing, model, morph_weights ? morph_weights : model->morph_weights);
    drawing.has_own_pose = !pose;
    drawing.pose = pose ? pose : mx_model_pose(model);
    if (!drawing.pose) return false;
    if (model->internal && drawing.pose != model->internal->pose) mxi_model_note_posed(model);
    drawing.world = world;
    drawing.view = view;
    drawing.projection = projection;
    bool ok = true, has_translucent = false;
    for (int m = 0; m < model->mesh_count; m++) {
        const MxModelMesh *mesh = &model->meshes[m];
        for (int p = 0; p < mxi_model_mesh_all_parts(mesh); p++) {
            has_translucent |= mesh->parts[p].is_translucent;
            if (!mesh->parts[p].is_translucent) ok &= place_and_draw(&drawing, mesh, &mesh->parts[p]);
        }
    }
    if (has_translucent) ok &= draw_translucent(&drawing);
    restore_states(&drawing.states);
    return ok;
}

bool mx_model_draw_posed(const MxModel *model, const MxMatrix *pose, MxMatrix world, MxMatrix view,
                         MxMatrix projection) {
    return MX_NOT_NULL(model) && MX_NOT_NULL(pose) && mx_model_draw_morphed(model, pose, NULL, world, view, projection);
}

bool mx_model_draw(const MxModel *model, MxMatrix world, MxMatrix view, MxMatrix projection) {
    return MX_NOT_NULL(model) && mx_model_draw_morphed(model, NULL, NULL, world, view, projection);
}
