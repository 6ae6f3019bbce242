// Looking things up in a model, and its bones' transforms.
#include <manx/core/error.h>

#include "graphics/model/model.h"

#include <math.h>

int mx_model_find_bone(const MxModel *model, const char *name) {
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(name)) return -1;
    for (int i = 0; i < model->bone_count; i++) {
        if (mx_text_equals(mx_text(name), model->bones[i].name)) return i;
    }
    mx_error_set("the model has no bone \"%s\"", name);
    return -1;
}

MxModelMesh *mx_model_find_mesh(const MxModel *model, const char *name) {
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(name)) return NULL;
    for (int i = 0; i < model->mesh_count; i++) {
        if (mx_text_equals(mx_text(name), model->meshes[i].name)) return &model->meshes[i];
    }
    mx_error_set("the model has no mesh \"%s\"", name);
    return NULL;
}

const MxAnimationClip *mx_model_find_clip(const MxModel *model, const char *name) {
    enum {
        NAMES_LISTED = 12
    };
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(name)) return NULL;
    for (int i = 0; i < model->clip_count; i++) {
        if (mx_text_equals(mx_text(name), model->clips[i].name)) return &model->clips[i];
    }
    mx_error_set("the model has no clip \"%s\"", name);
    for (int i = 0; i < model->clip_count && i < NAMES_LISTED; i++) {
        mx_error_set("%s%s \"%s\"", mx_error(), i == 0 ? "; it has" : ",", model->clips[i].name);
    }
    return NULL;
}

MxTexture mx_model_mesh_part_find_texture(const MxModelMeshPart *part, const char *name) {
    if (!MX_NOT_NULL(part) || !MX_NOT_NULL(name)) return MX_NO_TEXTURE;
    for (int i = 0; i < part->named_texture_count; i++) {
        if (mx_text_equals(mx_text(name), part->named_textures[i].name)) return part->named_textures[i].texture;
    }
    mx_error_set("the part has no texture \"%s\"", name);
    return MX_NO_TEXTURE;
}

int mx_model_find_morph_weight(const MxModel *model, const char *name) {
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(name)) return -1;
    for (int i = 0; i < model->morph_weight_count; i++) {
        if (mx_text_equals(mx_text(name), model->morph_weight_names[i])) return i;
    }
    mx_error_set("the model has no morph target \"%s\"", name);
    return -1;
}

static bool check_room(const MxModel *model, const MxMatrix *transforms, int count) {
    if (!model || !transforms || count < model->bone_count) {
        return mx_error_misuse("copying bone transforms needs a model, and a matrix for each of its bones");
    }
    mxi_model_note_posed(model);
    return true;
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

void mxi_model_compose_bones(const MxModelBone *bones, int count, MxMatrix *pose) {
    for (int i = 0; i < count; i++) {
        int parent = bones[i].parent;
        pose[i] = parent < 0 ? bones[i].transform : mx_matrix_multiply(bones[i].transform, pose[parent]);
    }
}

bool mx_model_copy_absolute_bone_transforms_to(const MxModel *model, MxMatrix *transforms, int count) {
    if (!check_room(model, transforms, count)) return false;
    mxi_model_compose_bones(model->bones, model->bone_count, transforms);
    return true;
}

const MxMatrix *mx_model_pose(const MxModel *model) {
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(model->internal)) return NULL;
    mxi_model_compose_bones(model->bones, model->bone_count, model->internal->pose);
    return model->internal->pose;
}

MxMatrix mx_model_camera_view(MxMatrix bone_world) {
    // The bone's scale must not stretch the picture.
    MxVec3 position = mx_matrix_translation(bone_world);
    return mx_matrix_invert(mx_matrix_create_world(position, mx_matrix_forward(bone_world), mx_matrix_up(bone_world)));
}

MxMatrix mx_model_camera_projection(const MxModelCamera *camera, float aspect_ratio) {
    if (!MX_NOT_NULL(camera)) return (MxMatrix){0};
    float near_plane = camera->near_plane, far_plane = camera->far_plane;
    if (camera->is_orthographic) {
        float width = aspect_ratio > 0 ? camera->height * aspect_ratio : camera->width;
        return mx_matrix_create_orthographic(width, camera->height, near_plane, far_plane);
    }
    if (!(aspect_ratio > 0)) aspect_ratio = camera->aspect_ratio > 0 ? camera->aspect_ratio : 1;
    bool is_endless = isinf(far_plane);
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(camera->field_of_view, aspect_ratio, near_plane,
                                                                     is_endless ? 2 * near_plane : far_plane);
    if (is_endless) {
        projection.m33 = -1;
        projection.m43 = -near_plane;
    }
    return projection;
}

MxBoundingSphere mx_model_bounding_sphere(const MxModel *model) {
    const MxMatrix *pose = mx_model_pose(model);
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
    if (!MX_NOT_NULL(mesh)) return 0;
    int count = 0;
    for (int i = 0; i < mxi_model_mesh_all_parts(mesh); i++) count += has_new_effect(mesh, i);
    return count;
}

MxEffect mx_model_mesh_effect(const MxModelMesh *mesh, int index) {
    if (!MX_NOT_NULL(mesh)) return (MxEffect){0};
    for (int i = 0; i < mxi_model_mesh_all_parts(mesh); i++) {
        if (has_new_effect(mesh, i) && index-- == 0) return mesh->parts[i].effect;
    }
    return (MxEffect){0};
}

void mx_model_enable_default_lighting(MxModel *model) {
    if (!MX_NOT_NULL(model)) return;
    for (int m = 0; m < model->mesh_count; m++) {
        for (int p = 0; p < mxi_model_mesh_all_parts(&model->meshes[m]); p++) {
            const MxModelMeshPart *part = &model->meshes[m].parts[p];
            MxVertexDeclaration declaration = mx_vertex_buffer_vertex_declaration(part->vertex_buffer);
            if (mx_effect_is_valid(part->effect) && mxi_effect_kind_is_lit(mx_effect_kind(part->effect)) &&
                mx_vertex_declaration_find(&declaration, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0)) {
                mx_effect_enable_default_lighting(part->effect);
            }
        }
    }
}
