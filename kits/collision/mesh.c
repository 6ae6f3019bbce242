#include "mesh.h"

#include <manx/collision/check.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

static int corner_count(const MxCollisionMeshDesc *desc) {
    return desc->indices || desc->indices_16 ? desc->index_count : desc->vertex_count;
}

static bool check_desc(const MxCollisionMeshDesc *desc) {
    if (desc->vertex_count < 0 || desc->index_count < 0) return mx_error_misuse("collision mesh: a count is negative");
    if (desc->vertex_count > 0 && !desc->positions) return mx_error_misuse("collision mesh: positions is NULL");
    if (desc->stride != 0 && desc->stride < sizeof(MxVec3)) {
        return mx_error_misuse("collision mesh: a stride of %zu bytes is less than one position", desc->stride);
    }
    if (desc->indices && desc->indices_16) return mx_error_misuse("collision mesh: give only one kind of indices");
    if (desc->index_count > 0 && !desc->indices && !desc->indices_16) {
        return mx_error_misuse("collision mesh: index_count is set, but indices is NULL");
    }
    int corners = corner_count(desc);
    if (corners % 3 != 0)
        return mx_error_set("collision mesh: %d corners are not a whole number of triangles", corners);
    if (corners / 3 > MX_COLLISION_MESH_MAX_TRIANGLES || desc->vertex_count / 3 > MX_COLLISION_MESH_MAX_TRIANGLES) {
        return mx_error_set("collision mesh: larger than the limit of %d triangles", MX_COLLISION_MESH_MAX_TRIANGLES);
    }
    return true;
}

static bool copy_geometry(MxCollisionMesh *mesh, const MxCollisionMeshDesc *desc) {
    mesh->vertex_count = desc->vertex_count;
    mesh->triangle_count = corner_count(desc) / 3;
    mesh->positions = mx_alloc((size_t)mesh->vertex_count, sizeof *mesh->positions);
    mesh->indices = mx_alloc((size_t)corner_count(desc), sizeof *mesh->indices);
    if (!mesh->positions || !mesh->indices) return false;
    size_t stride = desc->stride ? desc->stride : sizeof(MxVec3);
    for (int i = 0; i < mesh->vertex_count; i++) {
        memcpy(&mesh->positions[i], (const char *)desc->positions + (size_t)i * stride, sizeof(MxVec3));
        if (!mx_collision_check_vector(mesh->positions[i], "collision mesh: a position")) {
            return mx_error_set("%s, at vertex %d", mx_error(), i);
        }
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        mesh->indices[i] = desc->indices ? desc->indices[i] : desc->indices_16 ? desc->indices_16[i] : (uint32_t)i;
        if (mesh->indices[i] >= (uint32_t)mesh->vertex_count) {
            return mx_error_set("collision mesh: triangle %d uses vertex %u, but there are only %d", i / 3,
                                mesh->indices[i], mesh->vertex_count);
        }
    }
    return true;
}

MxCollisionMesh *mx_collision_mesh_create(const MxCollisionMeshDesc *desc) {
    static const MxCollisionMeshDesc empty = {0};
    if (!desc) desc = &empty;
    if (!check_desc(desc)) return NULL;
    MxCollisionMesh *mesh = mx_alloc(1, sizeof *mesh);
    if (!mesh) return NULL;
    mesh->owner_count = 1;
    if (!copy_geometry(mesh, desc) ||
        !mxi_bvh_build(&mesh->bvh, mesh->positions, mesh->indices, mesh->triangle_count)) {
        mx_collision_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

MxCollisionMesh *mx_collision_mesh_retain(MxCollisionMesh *mesh) {
    if (mesh) mesh->owner_count++;
    return mesh;
}

void mx_collision_mesh_destroy(MxCollisionMesh *mesh) {
    if (!mesh || --mesh->owner_count > 0) return;
    mxi_bvh_free(&mesh->bvh);
    mx_free(mesh->positions);
    mx_free(mesh->indices);
    mx_free(mesh);
}

MxBoundingBox mx_collision_mesh_bounds(const MxCollisionMesh *mesh) {
    return MX_NOT_NULL(mesh) ? mesh->bvh.bounds : (MxBoundingBox){0};
}

const MxVec3 *mx_collision_mesh_positions(const MxCollisionMesh *mesh) {
    return MX_NOT_NULL(mesh) ? mesh->positions : NULL;
}

int mx_collision_mesh_vertex_count(const MxCollisionMesh *mesh) {
    return MX_NOT_NULL(mesh) ? mesh->vertex_count : 0;
}

const uint32_t *mx_collision_mesh_indices(const MxCollisionMesh *mesh) {
    return MX_NOT_NULL(mesh) ? mesh->indices : NULL;
}

int mx_collision_mesh_triangle_count(const MxCollisionMesh *mesh) {
    return MX_NOT_NULL(mesh) ? mesh->triangle_count : 0;
}
