// Looking things up in a model, and its bones' transforms.
#include <manx/core/error.h>

#include "graphics/model/model.h"

int mx_model_find_bone(const MxModel *model, const char *name) {
    for (int i = 0; model && i < model->bone_count; i++) {
        if (mx_text_equals(mx_text(name), model->bones[i].name)) return i;
    }
    mx_error_set("the model has no bone \"%s\"", name ? name : "");
    return -1;
}

MxModelMesh *mx_model_find_mesh(const MxModel *model, const char *name) {
    for (int i = 0; model && i < model->mesh_count; i++) {
        if (mx_text_equals(mx_text(name), model->meshes[i].name)) return &model->meshes[i];
    }
    mx_error_set("the model has no mesh \"%s\"", name ? name : "");
    return NULL;
}

const MxAnimationClip *mx_model_find_clip(const MxModel *model, const char *name) {
    enum {
        NAMES_LISTED = 12
    };
    for (int i = 0; model && i < model->clip_count; i++) {
        if (mx_text_equals(mx_text(name), model->clips[i].name)) return &model->clips[i];
    }
    mx_error_set("the model has no clip \"%s\"", name ? name : "");
    for (int i = 0; model && i < model->clip_count && i < NAMES_LISTED; i++) {
        mx_error_set("%s%s \"%s\"", mx_error(), i == 0 ? "; it has" : ",", model->clips[i].name);
    }
    return NULL;
}

static bool check_room(const MxModel *model, const MxMatrix *transforms, int count) {
    return (model && transforms && count >= model->bone_count) ||
           mx_error_misuse("copying bone transforms needs a model, and a matrix for each of its bones");
}

bool mx_model_copy_bone_transforms_to(const MxModel *model, MxMatrix *transforms, int count) {
    if (!check_room(model, transforms, count)) return false;
    for (int i = 0; i < model->bone_count; i++) transforms[i] = model->bones[i].transform;
    return true;
}

bool mx_model_copy_bone_transforms_from(MxModel *model, const MxMatrix *transforms, int count) {
    if (!check_room(model, transforms, count)) return false;
    for (int i = 0; i < model->bone_count; i++) model->bones[i].transform = transforms[i];
    return true;
}

bool mx_model_copy_absolute_bone_transforms_to(const MxModel *model, MxMatrix *transforms, int count) {
    if (!check_room(model, transforms, count)) return false;
    for (int i = 0; i < model->bone_count; i++) {
        const MxModelBone *bone = &model->bones[i];
        transforms[i] =
            bone->parent < 0 ? bone->transform : mx_matrix_multiply(bone->transform, transforms[bone->parent]);
    }
    return true;
}

const MxMatrix *mxi_model_pose(const MxModel *model) {
    if (!model) return NULL;
    MxMatrix *pose = ((const MxiModel *)model)->pose;
    mx_model_copy_absolute_bone_transforms_to(model, pose, model->bone_count);
    return pose;
}

MxBoundingSphere mx_model_bounding_sphere(const MxModel *model) {
    const MxMatrix *pose = mxi_model_pose(model);
    MxBoundingSphere all = {0};
    for (int i = 0; pose && i < model->mesh_count; i++) {
        const MxModelMesh *mesh = &model->meshes[i];
        MxBoundingSphere sphere = mx_bounding_sphere_transform(mesh->bounding_sphere, pose[mesh->parent_bone]);
        all = i == 0 ? sphere : mx_bounding_sphere_create_merged(all, sphere);
    }
    return all;
}

static bool has_new_effect(const MxModelMesh *mesh, int part) {
    for (int i = 0; i < part; i++) {
        if (mesh->parts[i].effect.id == mesh->parts[part].effect.id) return false;
    }
    return mesh->parts[part].effect.id != 0;
}

int mx_model_mesh_effect_count(const MxModelMesh *mesh) {
    int count = 0;
    for (int i = 0; mesh && i < mesh->part_count; i++) count += has_new_effect(mesh, i);
    return count;
}

MxEffect mx_model_mesh_effect(const MxModelMesh *mesh, int index) {
    for (int i = 0; mesh && i < mesh->part_count; i++) {
        if (has_new_effect(mesh, i) && index-- == 0) return mesh->parts[i].effect;
    }
    return (MxEffect){0};
}

void mx_model_enable_default_lighting(MxModel *model) {
    for (int m = 0; model && m < model->mesh_count; m++) {
        for (int p = 0; p < model->meshes[m].part_count; p++) {
            const MxModelMeshPart *part = &model->meshes[m].parts[p];
            MxVertexDeclaration declaration = mx_vertex_buffer_vertex_declaration(part->vertex_buffer);
            if (mx_effect_is_valid(part->effect) && mxi_effect_kind_is_lit(mx_effect_kind(part->effect)) &&
                mx_vertex_declaration_find(&declaration, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0)) {
                mx_effect_enable_default_lighting(part->effect);
            }
        }
    }
}
