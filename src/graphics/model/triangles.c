// Going through a posed model's triangles, and picking one with a ray.
#include <manx/core/error.h>
#include <manx/math/intersection.h>
#include <manx/math/transform.h>

#include "graphics/model/deform.h"

#include <math.h>

typedef struct Walk {
    const MxMatrix *pose;
    const float *morph_weights;
    MxMatrix world;
    const MxRay *ray; // if there is one, the parts that it misses are left out
    bool (*visit)(const MxModelTriangle *triangle, void *user);
    void *user;
} Walk;

int64_t mx_model_triangle_count(const MxModel *model) {
    if (!MX_NOT_NULL(model)) return 0;
    int64_t count = 0;
    for (int m = 0; m < model->mesh_count; m++) {
        const MxModelMesh *mesh = &model->meshes[m];
        for (int p = 0; p < mesh->part_count; p++) {
            count += (int64_t)mesh->parts[p].primitive_count * mxi_model_mesh_copies(mesh);
        }
    }
    return count;
}

static int index_at(const MxModelGeometry *geometry, int place) {
    if (geometry->index_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS) return ((const uint16_t *)geometry->indices)[place];
    return (int)((const uint32_t *)geometry->indices)[place];
}

static bool can_meet(const Walk *walk, const MxiDeformer *deformer, const MxModelTriangle *where) {
    // The boxes do not allow for every morph weight.
    if (!walk->ray || deformer->weights) return true;
    const float margin = 1e-4f; // for rounding, since a flat part's box has no thickness
    MxBoundingBox box = mx_model_mesh_part_bounding_box(where->mesh, where->part, walk->pose, where->instance);
    box = mx_bounding_box_transform(box, walk->world);
    MxVec3 slack = mx_vec3_scale(MX_VEC3_ONE, margin * (mx_vec3_length(box.min) + mx_vec3_length(box.max)));
    float distance;
    return mx_ray_intersects_box(
        *walk->ray, mx_bounding_box(mx_vec3_subtract(box.min, slack), mx_vec3_add(box.max, slack)), &distance);
}

static bool walk_instance(const Walk *walk, const MxiDeformer *deformer, MxModelTriangle triangle) {
    const MxModelMeshPart *part = triangle.part;
    MxMatrix placed = mx_model_mesh_part_transform(triangle.mesh, part, walk->pose, triangle.instance);
    MxMatrix transform = mx_matrix_multiply(placed, walk->world);
    bool is_reversed = mxi_matrix_mirrors(transform) != (part->is_mirrored && part->joint_count == 0);
    for (; triangle.index < part->primitive_count; triangle.index++) {
        for (int corner = 0; corner < 3; corner++) {
            int vertex = index_at(&part->geometry, 3 * triangle.index + (is_reversed ? 2 - corner : corner));
            MxVec3 position;
            mxi_deformer_positions(deformer, vertex, 1, &position);
            triangle.corners[corner] = mx_vec3_transform(position, transform);
        }
        if (!walk->visit(&triangle, walk->user)) return false;
    }
    return true;
}

static bool walk_model(const MxModel *model, Walk walk) {
    if (!walk.pose) walk.pose = mx_model_pose(model);
    if (!walk.morph_weights) walk.morph_weights = model->morph_weights;
    for (int m = 0; walk.pose && m < model->mesh_count; m++) {
        const MxModelMesh *mesh = &model->meshes[m];
        for (int p = 0; p < mesh->part_count; p++) {
            MxiDeformer deformer;
            if (!mxi_deformer_begin(&deformer, &mesh->parts[p], walk.pose, walk.morph_weights)) continue;
            for (int i = 0; i < mxi_model_mesh_copies(mesh); i++) {
                MxModelTriangle first = {.mesh = mesh, .part = &mesh->parts[p], .instance = i};
                if (can_meet(&walk, &deformer, &first) && !walk_instance(&walk, &deformer, first)) return false;
            }
        }
    }
    return walk.pose != NULL;
}

bool mx_model_visit_triangles(const MxModel *model, const MxMatrix *pose, const float *morph_weights, MxMatrix world,
                              bool (*visit)(const MxModelTriangle *triangle, void *user), void *user) {
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(visit)) return false;
    return walk_model(model, (Walk){pose, morph_weights, world, NULL, visit, user});
}

typedef struct Pick {
    MxRay ray; // with a direction of unit length
    MxModelHit nearest;
} Pick;

// Six times the volume between the ray and an edge. It is exactly negated for the triangle on the edge's other side,
// so no ray slips between the two.
static float side_of_edge(MxRay ray, MxVec3 from, MxVec3 to) {
    MxVec3 start = mx_vec3_subtract(from, ray.position), end = mx_vec3_subtract(to, ray.position);
    double x = (double)start.y * end.z - (double)start.z * end.y;
    double y = (double)start.z * end.x - (double)start.x * end.z;
    double z = (double)start.x * end.y - (double)start.y * end.x;
    return (float)(x * ray.direction.x + y * ray.direction.y + z * ray.direction.z);
}

static bool keep_if_nearer(const MxModelTriangle *triangle, void *user) {
    Pick *pick = user;
    MxVec3 a = triangle->corners[0], b = triangle->corners[1], c = triangle->corners[2];
    float u = side_of_edge(pick->ray, a, b), v = side_of_edge(pick->ray, b, c), w = side_of_edge(pick->ray, c, a);
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return true;
    MxVec3 normal = mx_vec3_normalize_safe(mx_vec3_cross(mx_vec3_subtract(c, a), mx_vec3_subtract(b, a)));
    float approach = mx_vec3_dot(normal, pick->ray.direction);
    if (approach == 0) return true;
    float distance = mx_vec3_dot(normal, mx_vec3_subtract(a, pick->ray.position)) / approach;
    if (distance >= 0 && distance < pick->nearest.distance) {
        MxVec3 facing = approach < 0 ? normal : mx_vec3_negate(normal);
        pick->nearest = (MxModelHit){mx_ray_point_at(pick->ray, distance), facing, distance, *triangle};
    }
    return true;
}

bool mx_model_ray_cast(const MxModel *model, const MxMatrix *pose, const float *morph_weights, MxMatrix world,
                       MxRay ray, MxModelHit *hit) {
    if (!MX_NOT_NULL(model)) return false;
    Pick pick = {mx_ray(ray.position, mx_vec3_normalize_safe(ray.direction)), {.distance = INFINITY}};
    if (!mx_vec3_is_finite(ray.position) || !(mx_vec3_length(pick.ray.direction) > 0)) {
        return mx_error_misuse("mx_model_ray_cast: the ray is not finite, or has no direction");
    }
    walk_model(model, (Walk){pose, morph_weights, world, &pick.ray, keep_if_nearer, &pick});
    if (!pick.nearest.triangle.part) return false;
    if (hit) *hit = pick.nearest;
    return true;
}
