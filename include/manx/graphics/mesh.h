// Ready meshes: a cube, a sphere and the like, with normals and texture coordinates.
#ifndef MANX_GRAPHICS_MESH_H
#define MANX_GRAPHICS_MESH_H

#include <manx/graphics/buffer.h>
#include <manx/graphics/effect.h>
#include <manx/math/bounds.h>

MX_BEGIN_DECLS

// Each is centred on the origin, with Y as its axis, and has clockwise front faces.
typedef enum MxMeshShape {
    MX_MESH_SHAPE_CUBE, // each face shows the whole texture
    MX_MESH_SHAPE_SPHERE,
    MX_MESH_SHAPE_CAPSULE,
    MX_MESH_SHAPE_PLANE, // faces +Y, with the top of the texture toward -Z
    MX_MESH_SHAPE_CYLINDER,
    MX_MESH_SHAPE_CONE,  // points along +Y
    MX_MESH_SHAPE_TORUS, // lies flat; its height is the thickness of its tube
} MxMeshShape;

#define MX_MESH_MAX_SEGMENTS 256

typedef struct MxMeshDesc {
    MxMeshShape shape;
    // The full width, height and depth. A width of 0 is 1. A depth or height of 0 is the width, but for the height of a
    // capsule (twice that, and never less than it) and of a torus (a quarter of it, and never more than half).
    MxVec3 size;
    int segments;          // round a curved shape, from 3 to MX_MESH_MAX_SEGMENTS; default 32
    MxVec2 texture_repeat; // how often the texture fits across and down; default 1
} MxMeshDesc;

// Triangles as plain data: to change, to join, or to make a collision mesh from.
typedef struct MxMeshData {
    MxVertexPositionNormalTexture *vertices;
    uint16_t *indices; // three a triangle
    int vertex_count, index_count;
} MxMeshData;

// Makes a shape's triangles, with no graphics device. NULL means a unit cube. On failure `data` is zeroed.
MX_API bool mx_mesh_data_generate(const MxMeshDesc *desc, MxMeshData *data);

// Releases and zeroes what mx_mesh_data_generate made.
MX_API void mx_mesh_data_free(MxMeshData *data);

// Triangles on a device. Like the buffers that it is made of, it lasts until it or the device is destroyed.
typedef struct MxMesh {
    MxDevice *device;
    MxVertexBuffer vertex_buffer;
    MxIndexBuffer index_buffer;
    int triangle_count;
    MxBoundingBox bounds;
} MxMesh;

// A ready shape, or a copy of your own triangles. Not valid on failure.
MX_API MxMesh mx_mesh_create(MxDevice *device, const MxMeshDesc *desc);
MX_API MxMesh mx_mesh_create_from_data(MxDevice *device, const MxMeshData *data);

// Destroys a mesh. One that is not valid is allowed.
MX_API void mx_mesh_destroy(MxMesh mesh);

// Whether the mesh was made and still exists.
MX_API bool mx_mesh_is_valid(MxMesh mesh);

// Sets the effect's world matrix, applies it and draws, with the device's states as they are.
MX_API bool mx_mesh_draw(MxMesh mesh, MxEffect effect, MxMatrix world);

MX_END_DECLS

#endif
