// Triangles that are prepared once for collision, then shared by any number of colliders and worlds.
#ifndef MANX_COLLISION_MESH_H
#define MANX_COLLISION_MESH_H

#include <manx/math/bounds.h>

MX_BEGIN_DECLS

#define MX_COLLISION_MESH_MAX_TRIANGLES 16000000

// A surface, not a solid: each triangle blocks from both sides, so winding does not matter.
typedef struct MxCollisionMesh MxCollisionMesh;

typedef struct MxCollisionMeshDesc {
    const MxVec3 *positions; // the first vertex's position; copied
    size_t stride;           // bytes from one position to the next; 0: sizeof(MxVec3)
    int vertex_count;
    const uint32_t *indices;    // three a triangle; copied. With neither kind, the vertices are taken in threes
    const uint16_t *indices_16; // the same, as 16-bit numbers
    int index_count;
} MxCollisionMeshDesc;

// Builds the mesh and its bounding-volume hierarchy. Triangles with no area are never hit, and a NULL `desc`
// gives an empty mesh. NULL on failure.
MX_API MxCollisionMesh *mx_collision_mesh_create(const MxCollisionMeshDesc *desc);

// Adds an owner, who must also call mx_collision_mesh_destroy. Returns the mesh. NULL is allowed.
MX_API MxCollisionMesh *mx_collision_mesh_retain(MxCollisionMesh *mesh);

// Gives up one owner's share. Colliders are owners too, so a mesh may be destroyed as soon as they are made.
// NULL is allowed.
MX_API void mx_collision_mesh_destroy(MxCollisionMesh *mesh);

// The box around the triangles.
MX_API MxBoundingBox mx_collision_mesh_bounds(const MxCollisionMesh *mesh);

// The vertices, and three indices for each triangle, in the order given. The mesh owns them.
MX_API const MxVec3 *mx_collision_mesh_positions(const MxCollisionMesh *mesh);
MX_API int mx_collision_mesh_vertex_count(const MxCollisionMesh *mesh);
MX_API const uint32_t *mx_collision_mesh_indices(const MxCollisionMesh *mesh);
MX_API int mx_collision_mesh_triangle_count(const MxCollisionMesh *mesh);

MX_END_DECLS

#endif
