#ifndef MANX_KITS_COLLISION_MESH_H
#define MANX_KITS_COLLISION_MESH_H

#include <manx/collision/mesh.h>

#include "bvh.h"

struct MxCollisionMesh {
    Bvh bvh;
    MxVec3 *positions;
    uint32_t *indices;
    int vertex_count, triangle_count;
    int owner_count;
};

#endif
