// Boxes and spheres around a model's parts.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/model/deform.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_VERTICES = 128 // that are measured at a time
};

static const MxBoundingBox NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bool is_empty(MxBoundingBox box) {
    return !(box.min.x <= box.max.x);
}

static MxBoundingBox or_origin(MxBoundingBox box) {
    return is_empty(box) ? (MxBoundingBox){0} : box;
}

// Where each of some vertices can be, with each morph weight anywhere from 0 to 1.
typedef struct Reaches {
    int first, count;
    MxVec3 least[BLOCK_VERTICES], most[BLOCK_VERTICES];
} Reaches;

static void find_reaches(const MxiDeformer *deformer, Reaches *reaches) {
    mxi_deformer_positions(deformer, reaches->first, reaches->count, reaches->least);
    memcpy(reaches->most, reaches->least, (size_t)reaches->count * sizeof *reaches->most);
    for (int target = 0; target < deformer->part->morph_target_count; target++) {
        const MxVec3 *deltas = deformer->part->morph_targets[target].positions;
        for (int i = 0; deltas && i < reaches->count; i++) {
            MxVec3 delta = deltas[reaches->first + i];
            reaches->least[i] = mx_vec3_add(reaches->least[i], mx_vec3_min(delta, MX_VEC3_ZERO));
            reaches->most[i] = mx_vec3_add(reaches->most[i], mx_vec3_max(delta, MX_VEC3_ZERO));
        }
    }
}

static inline bool is_finite_reach(const Reaches *reaches, int i) {
    return mx_vec3_is_finite(reaches->least[i]) && mx_vec3_is_finite(reaches->most[i]);
}

static MxBoundingBox grow_bounds(MxBoundingBox box, const Reaches *reaches) {
    for (int i = 0; i < reaches->count; i++) {
        if (is_finite_reach(reaches, i))
            box = mx_bounding_box_create_merged(box, mx_bounding_box(reaches->least[i], reaches->most[i]));
    }
    return box;
}

static void grow_joint_bounds(const MxiDeformer *deformer, const Reaches *reaches, MxBoundingBox *joint_bounds) {
    for (int i = 0; i < reaches->count; i++) {
        if (!is_finite_reach(reaches, i)) continue;
        MxiInfluences influences = mxi_deformer_influences(deformer, reaches->first + i);
        for (int k = 0; k < MXI_WEIGHTS_PER_VERTEX; k++) {
            MxBoundingBox *box = &joint_bounds[influences.joints[k]];
            if (influences.weights[k] != 0)
                *box = mx_bounding_box_create_merged(*box, mx_bounding_box(reaches->least[i], reaches->most[i]));
        }
    }
}

void mxi_model_part_measure(MxModelMeshPart *part, MxBoundingBox *joint_bounds) {
    MxiDeformer deformer;
    if (!mxi_deformer_begin(&deformer, part, NULL, NULL)) return;
    bool has_skin = part->joint_count > 0 && deformer.blend_indices && deformer.blend_weights;
    for (int i = 0; i < part->joint_count; i++) joint_bounds[i] = NOTHING;
    MxBoundingBox all = NOTHING;
    Reaches reaches;
    for (reaches.first = 0; reaches.first < part->geometry.vertex_count; reaches.first += reaches.count) {
        reaches.count = mx_min_int(part->geometry.vertex_count - reaches.first, BLOCK_VERTICES);
        find_reaches(&deformer, &reaches);
        all = grow_bounds(all, &reaches);
        if (has_skin) grow_joint_bounds(&deformer, &reaches, joint_bounds);
    }
    part->geometry.bounds = or_origin(all);
    part->geometry.joint_bounds = has_skin ? joint_bounds : NULL;
}

MxMatrix mx_model_mesh_part_transform(const MxModelMesh *mesh, const MxModelMeshPart *part, const MxMatrix *pose,
                                      int instance) {
    if (!MX_NOT_NULL(mesh) || !MX_NOT_NULL(part) || !MX_NOT_NULL(pose)) return (MxMatrix){0};
    if (instance < 0 || instance >= mxi_model_mesh_copies(mesh)) {
        mx_error_misuse("the mesh has no instance %d", instance);
        return (MxMatrix){0};
    }
    MxMatrix bone = part->joint_count > 0 ? MX_MATRIX_IDENTITY : pose[mesh->parent_bone];
    return mesh->instance_count > 0 ? mx_matrix_multiply(mesh->instances[instance], bone) : bone;
}

// A skinned vertex is a weighted mean of points, each inside the box that its joint carries.
static MxBoundingBox skinned_bounds(const MxModelMeshPart *part, const MxMatrix *pose) {
    MxBoundingBox all = NOTHING;
    for (int i = 0; i < part->joint_count; i++) {
        MxBoundingBox box = part->geometry.joint_bounds[i];
        if (is_empty(box)) continue;
        MxMatrix skin = mx_matrix_multiply(part->joints[i].inverse_bind_pose, pose[part->joints[i].bone]);
        all = mx_bounding_box_create_merged(all, mx_bounding_box_transform(box, skin));
    }
    return or_origin(all);
}

MxBoundingBox mx_model_mesh_part_bounding_box(const MxModelMesh *mesh, const MxModelMeshPart *part,
                                              const MxMatrix *pose, int instance) {
    if (!MX_NOT_NULL(mesh) || !MX_NOT_NULL(part) || !MX_NOT_NULL(pose)) return (MxBoundingBox){0};
    MxBoundingBox box = part->geometry.joint_bounds ? skinned_bounds(part, pose) : part->geometry.bounds;
    return mx_bounding_box_transform(box, mx_model_mesh_part_transform(mesh, part, pose, instance));
}

MxBoundingBox mx_model_bounding_box(const MxModel *model, const MxMatrix *pose) {
    if (!MX_NOT_NULL(model)) return (MxBoundingBox){0};
    if (!pose) pose = mx_model_pose(model);
    MxBoundingBox all = NOTHING;
    for (int m = 0; pose && m < model->mesh_count; m++) {
        const MxModelMesh *mesh = &model->meshes[m];
        for (int p = 0; p < mxi_model_mesh_all_parts(mesh); p++) {
            for (int i = 0; i < mxi_model_mesh_copies(mesh); i++) {
                MxBoundingBox box = mx_model_mesh_part_bounding_box(mesh, &mesh->parts[p], pose, i);
                all = mx_bounding_box_create_merged(all, box);
            }
        }
    }
    return or_origin(all);
}

typedef struct Measurer {
    const MxModelDesc *desc;
    MxMatrix *pose;
    const MxModelMeshDesc **measured; // for each vertex buffer, the last mesh that began with it
    MxVec3 *points;
    int point_capacity;
} Measurer;

static bool is_rigid_twin(const MxModelMeshDesc *a, const MxModelMeshDesc *b) {
    int count = a->part_count + a->line_part_count;
    if (!b || b->part_count + b->line_part_count != count || b->instance_count > 0) return false;
    for (const MxModelPartDesc *x = a->parts, *y = b->parts; x < a->parts + count; x++, y++) {
        bool is_rigid = x->joint_count + y->joint_count + x->morph_target_count + y->morph_target_count == 0;
        if (!is_rigid || x->vertex_buffer != y->vertex_buffer || x->vertex_offset != y->vertex_offset ||
            x->vertex_count != y->vertex_count) {
            return false;
        }
    }
    return true;
}

// Around one instance, in its bone's space, with the skin and the morph weights as the file has them.
static bool measure_vertices(Measurer *measurer, MxModelMeshDesc *mesh) {
    MxMatrix to_bone;
    if (!mx_matrix_try_invert(measurer->pose[mesh->parent_bone], &to_bone)) to_bone = MX_MATRIX_IDENTITY;
    int count = 0;
    for (int p = 0; p < mesh->part_count + mesh->line_part_count; p++) {
        MxModelMeshPart part = mxi_model_part_view(measurer->desc, &mesh->parts[p], p >= mesh->part_count);
        MxiDeformer deformer;
        if (!mxi_deformer_begin(&deformer, &part, measurer->pose, measurer->desc->morph_weights)) continue;
        if (!MX_ARRAY_RESERVE(measurer->points, measurer->point_capacity, count + part.vertex_count)) return false;
        for (int i = 0; deformer.skins && i < part.joint_count; i++) {
            deformer.skin[i] = mx_matrix_multiply(deformer.skin[i], to_bone);
        }
        if (part.vertex_count == 0) continue;
        MxVec3 *added = measurer->points + count;
        mxi_deformer_positions(&deformer, 0, part.vertex_count, added);
        for (int v = 0; v < part.vertex_count; v++)
            if (mx_vec3_is_finite(added[v])) measurer->points[count++] = added[v];
    }
    if (count > 0) mesh->bounding_sphere = mx_bounding_sphere_create_from_points(measurer->points, count);
    return true;
}

static MxBoundingSphere around_instances(const MxModelMeshDesc *mesh, MxBoundingSphere one) {
    MxBoundingBox centers = NOTHING;
    for (int i = 0; i < mesh->instance_count; i++) {
        MxVec3 center = mx_bounding_sphere_transform(one, mesh->instances[i]).center;
        centers = mx_bounding_box_create_merged(centers, mx_bounding_box(center, center));
    }
    MxBoundingSphere all = {mx_bounding_box_center(centers), 0};
    for (int i = 0; i < mesh->instance_count; i++) {
        MxBoundingSphere placed = mx_bounding_sphere_transform(one, mesh->instances[i]);
        all.radius = fmaxf(all.radius, mx_vec3_distance(all.center, placed.center) + placed.radius);
    }
    return all;
}

static bool measure_mesh(Measurer *measurer, MxModelMeshDesc *mesh) {
    if (mesh->part_count + mesh->line_part_count == 0) return true;
    // A level may place one mesh thousands of times.
    const MxModelMeshDesc **earlier = &measurer->measured[mesh->parts[0].vertex_buffer];
    if (is_rigid_twin(mesh, *earlier)) {
        mesh->bounding_sphere = (*earlier)->bounding_sphere;
    } else if (!measure_vertices(measurer, mesh)) {
        return false;
    }
    *earlier = mesh;
    if (mesh->instance_count > 0) mesh->bounding_sphere = around_instances(mesh, mesh->bounding_sphere);
    return true;
}

bool mxi_model_desc_measure(const MxModelDesc *desc) {
    Measurer measurer = {
        .desc = desc,
        .pose = mx_alloc((size_t)desc->bone_count, sizeof(MxMatrix)),
        .measured = mx_alloc((size_t)desc->vertex_buffer_count, sizeof(MxModelMeshDesc *)),
    };
    bool ok = measurer.pose && measurer.measured;
    if (ok) mxi_model_compose_bones(desc->bones, desc->bone_count, measurer.pose);
    for (int i = 0; ok && i < desc->mesh_count; i++) ok = measure_mesh(&measurer, (MxModelMeshDesc *)&desc->meshes[i]);
    mx_free(measurer.pose);
    mx_free(measurer.measured);
    mx_free(measurer.points);
    return ok;
}
