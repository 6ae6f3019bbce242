#include <manx/collision/model.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/model_geometry.h>

#include <string.h>

static bool append_corners(const MxModelTriangle *triangle, void *user) {
    MxVec3 **next = user;
    memcpy(*next, triangle->corners, sizeof triangle->corners);
    *next += MX_COUNT_OF(triangle->corners);
    return true;
}

MxCollisionMesh *mx_collision_mesh_create_from_model(const MxModel *model, MxMatrix transform) {
    if (!MX_NOT_NULL(model)) return NULL;
    int64_t count = mx_model_triangle_count(model);
    if (count < 1 || count > MX_COLLISION_MESH_MAX_TRIANGLES) {
        mx_error_set("the model has %lld triangles; collision needs from 1 to the limit of %d", (long long)count,
                     MX_COLLISION_MESH_MAX_TRIANGLES);
        return NULL;
    }
    MxVec3 *corners = mx_alloc((size_t)count, 3 * sizeof *corners), *next = corners;
    MxCollisionMesh *mesh = NULL;
    if (corners && mx_model_visit_triangles(model, NULL, NULL, transform, append_corners, &next)) {
        mesh = mx_collision_mesh_create(
            &(MxCollisionMeshDesc){.positions = corners, .vertex_count = (int)(next - corners)});
    }
    mx_free(corners);
    return mesh;
}

MxCollisionMesh *mx_collision_mesh_create_from_model_mesh(const MxModel *model, const MxModelMesh *mesh,
                                                          MxMatrix transform) {
    if (!MX_NOT_NULL(model) || !MX_NOT_NULL(mesh)) return NULL;
    for (int i = 0; i < model->mesh_count; i++) {
        if (mesh != &model->meshes[i]) continue;
        MxModel alone = *model;
        alone.meshes = &model->meshes[i];
        alone.mesh_count = 1;
        return mx_collision_mesh_create_from_model(&alone, transform);
    }
    mx_error_misuse("mx_collision_mesh_create_from_model_mesh: the mesh is not one of the model's");
    return NULL;
}

MxCollider mx_collider_create_from_model(MxCollisionWorld *world, const MxModel *model, MxMatrix transform) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(model)) return (MxCollider){0};
    MxCollisionMesh *mesh = mx_collision_mesh_create_from_model(model, transform);
    if (!mesh) return (MxCollider){0};
    MxCollider collider = mx_collider_create(world, &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh)});
    mx_collision_mesh_destroy(mesh);
    return collider;
}
