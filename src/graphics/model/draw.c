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

static const MxMatrix MODEL_SPACE = {.m11 = 1, .m22 = 1, .m33 = 1, .m44 = 1}; // where a skin leaves its vertices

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
    const MxMatrix *world, *view, *projection;

    // What the part before left, so that a run of parts pays once for what they share.
    MxVertexBuffer vertex_buffer;
    MxIndexBuffer index_buffer;
    const MxiEffect *matrix_holder; // a stock effect that has the view, the projection and the world of `placement`
    const MxMatrix *placement;      // a bone of the pose, or MODEL_SPACE; NULL if its world is anything else
    bool placement_mirrors;

    // The last skin that was worked out.
    const MxModelJoint *joints;
    int joint_count;
    MxMatrix skin[MX_SKINNED_EFFECT_MAX_BONES];
    const MxiEffect *skin_holder; // a SkinnedEffect that has been given it
} Drawing;

static void save_states(States *states, MxDevice *device) {
    states->device = device;
    states->rasterizer = device->rasterizer;
    states->blend = device->blend;
    states->cull_mode = states->rasterizer.cull_mode;
    states->is_blending = false;
    for (int i = 0; i < STOCK_MAP_COUNT; i++) {
        states->samplers[i] = device->samplers[i];
        states->maps[i] = NULL;
    }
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

static bool is_same_sampler(const MxSamplerState *a, const MxSamplerState *b) {
    return a->filter == b->filter && a->address_u == b->address_u && a->address_v == b->address_v &&
           a->address_w == b->address_w && a->max_anisotropy == b->max_anisotropy &&
           a->max_mip_level == b->max_mip_level && a->mip_map_level_of_detail_bias == b->mip_map_level_of_detail_bias;
}

// Most maps ask for the sampler that is there, and setting it would have the next draw check its textures again.
static void set_map(States *states, int slot, const MxModelMap *map) {
    states->maps[slot] = map;
    MxSamplerState sampler = map ? sampler_for(states, slot, map) : states->samplers[slot];
    if (!is_same_sampler(&sampler, &states->device->samplers[slot]))
        mx_device_set_sampler_state(states->device, slot, &sampler);
}

static inline void set_samplers(States *states, const MxModelSurface *surface) {
    for (int i = 0; i < STOCK_MAP_COUNT; i++) {
        const MxModelMap *map = surface && surface->maps[i].texture.id != 0 ? &surface->maps[i] : NULL;
        if (map != states->maps[i]) set_map(states, i, map);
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

static bool set_buffers(Drawing *drawing, const MxModelMeshPart *part) {
    MxDevice *device = drawing->states.device;
    bool has_vertices = part->vertex_buffer.id != 0 && part->vertex_buffer.id == drawing->vertex_buffer.id;
    bool has_indices = part->index_buffer.id != 0 && part->index_buffer.id == drawing->index_buffer.id;
    bool ok = (has_vertices || mx_device_set_vertex_buffer(device, part->vertex_buffer)) &&
              (has_indices || mx_device_set_indices(device, part->index_buffer));
    drawing->vertex_buffer.id = ok ? part->vertex_buffer.id : 0;
    drawing->index_buffer.id = ok ? part->index_buffer.id : 0;
    return ok;
}

static bool draw_pass(Drawing *drawing, const MxModelMeshPart *part, const MxiEffect *effect, int pass) {
    MxDevice *device = drawing->states.device;
    if (!mx_effect_apply_pass(part->effect, pass)) return false;
    bool needs_skinning = drawing->model && part->joint_count > 0 && effect->kind != MX_EFFECT_KIND_SKINNED &&
                          !applied_effect_skins(device);
    if (needs_skinning ||
        (part->morph_target_count > 0 && mx_model_mesh_part_is_morphed(part, drawing->morph_weights))) {
        return draw_deformed(drawing, part, needs_skinning);
    }
    return set_buffers(drawing, part) &&
           mx_device_draw_indexed_primitives(device, primitive_type(part), part->vertex_offset, part->start_index,
                                             part->primitive_count);
}

// The part's effect, with the drawing moved to its device. NULL after misuse.
static MxiEffect *use_effect(Drawing *drawing, const MxModelMeshPart *part) {
    MxiEffect *effect = mxi_resource_find(&MXI_EFFECT, part->effect.id);
    if (!effect) {
        mx_error_misuse("drawing a model: a mesh part has no effect");
        return NULL;
    }
    MxDevice *device = effect->resource.device;
    if (device == drawing->states.device) return effect;
    if (!mxi_device_check_thread(device)) return NULL;
    restore_states(&drawing->states);
    save_states(&drawing->states, device);
    drawing->vertex_buffer.id = drawing->index_buffer.id = 0;
    return effect;
}

static bool draw_part(Drawing *drawing, const MxModelMeshPart *part, const MxiEffect *effect, bool is_inside_out) {
    States *states = &drawing->states;
    set_cull_mode(states, cull_mode_for(states, part, is_inside_out));
    set_blending(states, part->is_translucent);
    set_samplers(states, !effect->custom && is_authored(part) ? part->surface : NULL);
    bool ok = true;
    int pass_count = effect->custom ? mx_effect_pass_count(part->effect) : 1;
    for (int pass = 0; ok && pass < pass_count; pass++) ok = draw_pass(drawing, part, effect, pass);
    return ok;
}

// A Drawing is large, and most of it is written before it is read.
static void begin(Drawing *drawing, const MxModel *model, const float *morph_weights) {
    drawing->states.device = NULL;
    drawing->model = model;
    drawing->morph_weights = morph_weights;
    drawing->matrix_holder = drawing->skin_holder = NULL;
    drawing->placement = NULL;
    drawing->joints = NULL;
    drawing->joint_count = 0;
}

static bool draw_as_they_are(const MxModelMeshPart *parts, int count) {
    Drawing drawing;
    begin(&drawing, NULL, NULL);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const MxiEffect *effect = use_effect(&drawing, &parts[i]);
        ok &= effect && draw_part(&drawing, &parts[i], effect, false);
    }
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

static bool set_bones(Drawing *drawing, const MxModelMeshPart *part, MxiEffect *effect) {
    bool is_custom = effect->custom && !drawing->has_own_pose && takes_bones(part->effect);
    if (effect->kind != MX_EFFECT_KIND_SKINNED && !is_custom) return true;
    if (part->joints != drawing->joints || part->joint_count != drawing->joint_count) {
        drawing->joints = part->joints;
        drawing->joint_count = part->joint_count;
        drawing->skin_holder = NULL;
        mx_model_mesh_part_skin_transforms(part, drawing->pose, drawing->skin);
    }
    if (is_custom) return mx_effect_parameter_set_matrices(part->effect, "Bones", drawing->skin, part->joint_count);
    if (drawing->skin_holder) {
        mxi_skinned_effect_share_bones(effect, drawing->skin_holder);
        return true;
    }
    drawing->skin_holder = effect;
    return mx_skinned_effect_set_bone_transforms(part->effect, drawing->skin, part->joint_count);
}

static void set_camera(Drawing *drawing, const MxModelMeshPart *part, MxiEffect *effect) {
    if (effect->custom) {
        mx_effect_set_view(part->effect, *drawing->view);
        mx_effect_set_projection(part->effect, *drawing->projection);
        return;
    }
    if (drawing->matrix_holder) {
        mxi_stock_effect_share_matrices(effect, drawing->matrix_holder);
    } else {
        mxi_stock_effect_set_camera(effect, drawing->view, drawing->projection);
    }
    drawing->matrix_holder = effect;
}

// Returns whether the part's place in the model mirrors it.
static bool set_world(Drawing *drawing, const MxModelMesh *mesh, const MxModelMeshPart *part, MxiEffect *effect,
                      int instance) {
    const MxMatrix *bone = part->joint_count > 0 ? &MODEL_SPACE : &drawing->pose[mesh->parent_bone];
    if (effect->custom || mesh->instance_count > 0) {
        MxMatrix placed = mx_model_mesh_part_transform(mesh, part, drawing->pose, instance);
        mx_effect_set_world(part->effect, mx_matrix_multiply(placed, *drawing->world));
        drawing->placement = NULL;
        return mxi_matrix_mirrors(placed);
    }
    if (bone != drawing->placement) {
        drawing->placement = bone;
        drawing->placement_mirrors = mxi_matrix_mirrors(*bone);
        effect->world = mx_matrix_multiply(*bone, *drawing->world);
        effect->matrix_stamp = 0;
    }
    return drawing->placement_mirrors;
}

static bool place_and_draw(Drawing *drawing, const MxModelMesh *mesh, const MxModelMeshPart *part) {
    MxiEffect *effect = use_effect(drawing, part);
    if (!effect) return false;
    set_camera(drawing, part, effect);
    bool ok = part->joint_count == 0 || set_bones(drawing, part, effect);
    for (int i = 0; ok && i < mxi_model_mesh_copies(mesh); i++) {
        bool mirrors = set_world(drawing, mesh, part, effect, i);
        // glTF turns a mirrored node's triangles round; XNA leaves that to the game.
        bool is_inside_out = is_authored(part) && mirrors != (part->is_mirrored && part->joint_count == 0);
        ok = draw_part(drawing, part, effect, is_inside_out);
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
    float depth = mx_vec3_transform(mx_vec3_transform(center, *drawing->world), *drawing->view).z;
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

static bool draw_model(const MxModel *model, const MxMatrix *pose, const float *morph_weights, const MxMatrix *world,
                       const MxMatrix *view, const MxMatrix *projection) {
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

bool mx_model_draw_morphed(const MxModel *model, const MxMatrix *pose, const float *morph_weights, MxMatrix world,
                           MxMatrix view, MxMatrix projection) {
    return MX_NOT_NULL(model) && draw_model(model, pose, morph_weights, &world, &view, &projection);
}

bool mx_model_draw_posed(const MxModel *model, const MxMatrix *pose, MxMatrix world, MxMatrix view,
                         MxMatrix projection) {
    return MX_NOT_NULL(model) && MX_NOT_NULL(pose) && draw_model(model, pose, NULL, &world, &view, &projection);
}

bool mx_model_draw(const MxModel *model, MxMatrix world, MxMatrix view, MxMatrix projection) {
    return MX_NOT_NULL(model) && draw_model(model, NULL, NULL, &world, &view, &projection);
}
