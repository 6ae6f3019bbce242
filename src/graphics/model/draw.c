#include <manx/core/error.h>
#include <manx/graphics/draw.h>

#include "graphics/model/model.h"

static bool draw_passes(MxDevice *device, const MxModelMeshPart *part) {
    bool ok =
        mx_device_set_vertex_buffer(device, part->vertex_buffer) && mx_device_set_indices(device, part->index_buffer);
    for (int pass = 0; ok && pass < mx_effect_pass_count(part->effect); pass++) {
        ok = mx_effect_apply_pass(part->effect, pass) &&
             mx_device_draw_indexed_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, part->vertex_offset,
                                               part->start_index, part->primitive_count);
    }
    return ok;
}

bool mx_model_mesh_part_draw(const MxModelMeshPart *part) {
    if (!part || !mx_effect_is_valid(part->effect))
        return mx_error_misuse("drawing a model: a mesh part has no effect");
    MxDevice *device = mx_effect_device(part->effect);
    if (!part->is_double_sided && !part->is_translucent) return draw_passes(device, part);

    MxRasterizerState rasterizer = mx_device_rasterizer_state(device), both_sides = rasterizer;
    MxBlendState blend = mx_device_blend_state(device);
    both_sides.cull_mode = MX_CULL_MODE_NONE;
    if (part->is_double_sided) mx_device_set_rasterizer_state(device, &both_sides);
    if (part->is_translucent) mx_device_set_blend_state(device, &MX_BLEND_STATE_ALPHA_BLEND);
    bool ok = draw_passes(device, part);
    mx_device_set_rasterizer_state(device, &rasterizer);
    mx_device_set_blend_state(device, &blend);
    return ok;
}

bool mx_model_mesh_draw(const MxModelMesh *mesh) {
    if (!mesh) return mx_error_misuse("mx_model_mesh_draw: the mesh is NULL");
    bool ok = true;
    for (int i = 0; i < mesh->part_count; i++) ok &= mx_model_mesh_part_draw(&mesh->parts[i]);
    return ok;
}

void mx_model_mesh_part_skin_transforms(const MxModelMeshPart *part, const MxMatrix *pose, MxMatrix *transforms) {
    for (int i = 0; part && pose && transforms && i < part->joint_count; i++) {
        transforms[i] = mx_matrix_multiply(part->joints[i].inverse_bind_pose, pose[part->joints[i].bone]);
    }
}

static void place(const MxModelMeshPart *part, const MxMatrix *pose, int parent_bone, MxMatrix world) {
    mx_effect_set_world(part->effect, part->joint_count > 0 ? world : mx_matrix_multiply(pose[parent_bone], world));
    if (part->joint_count > 0 && mx_effect_kind(part->effect) == MX_EFFECT_KIND_SKINNED) {
        MxMatrix transforms[MX_SKINNED_EFFECT_MAX_BONES];
        mx_model_mesh_part_skin_transforms(part, pose, transforms);
        mx_skinned_effect_set_bone_transforms(part->effect, transforms, part->joint_count);
    }
}

bool mx_model_draw_posed(const MxModel *model, const MxMatrix *pose, MxMatrix world, MxMatrix view,
                         MxMatrix projection) {
    if (!model || !pose) return mx_error_misuse("drawing a model: the model or its pose is NULL");
    bool ok = true;
    for (int is_translucent = 0; is_translucent <= 1; is_translucent++) {
        for (const MxModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
            for (const MxModelMeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
                if (part->is_translucent != is_translucent) continue;
                place(part, pose, mesh->parent_bone, world);
                mx_effect_set_view(part->effect, view);
                mx_effect_set_projection(part->effect, projection);
                ok &= mx_model_mesh_part_draw(part);
            }
        }
    }
    return ok;
}

bool mx_model_draw(const MxModel *model, MxMatrix world, MxMatrix view, MxMatrix projection) {
    return mx_model_draw_posed(model, mxi_model_pose(model), world, view, projection);
}
