// Manx's triangles block from both sides, and ODE's only from the front. So ODE is given each triangle both ways
// round, and is told to use whichever faces the body.
#include <manx/core/memory.h>

#include "state.h"

static int faces_body(dGeomID mesh, dGeomID body, int triangle) {
    dVector3 a, b, c, normal, offset;
    dGeomTriMeshGetTriangle(mesh, triangle, &a, &b, &c);
    dSubtractVectors3(b, b, a);
    dSubtractVectors3(c, c, a);
    dCalcVectorCross3(normal, b, c);
    dSubtractVectors3(offset, dGeomGetPosition(body), a);
    return dCalcVectorDot3(normal, offset) > 0;
}

dGeomID mxi_rigid_surface_create(RigidSurface *surface, const MxCollisionMesh *mesh) {
    int count = 3 * mx_collision_mesh_triangle_count(mesh);
    surface->indices = mx_alloc(2 * (size_t)count, sizeof *surface->indices);
    if (!surface->indices) return NULL;
    const uint32_t *indices = mx_collision_mesh_indices(mesh);
    for (int i = 0; i < count; i++) surface->indices[i] = surface->indices[2 * count - 1 - i] = indices[i];
    surface->data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(surface->data, mx_collision_mesh_positions(mesh), sizeof(MxVec3),
                                mx_collision_mesh_vertex_count(mesh), surface->indices, 2 * count, 3 * sizeof *indices);
    return dCreateTriMesh(NULL, surface->data, faces_body, NULL, NULL);
}

void mxi_rigid_surface_free(RigidSurface *surface) {
    if (surface->data) dGeomTriMeshDataDestroy(surface->data);
    mx_free(surface->indices);
}
