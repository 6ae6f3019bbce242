// Ready meshes: a cube, a sphere and the like, with normals and texture coordinates.
#ifndef MANX_GRAPHICS_MESH_H
#define MANX_GRAPHICS_MESH_H

#include <manx/graphics/buffer.h>
#include <manx/graphics/effect.h>
#include <manx/math/bounds.h>
#include <manx/math/spline.h>

MX_BEGIN_DECLS

// Each is centred on the origin, with Y as its axis, and has clockwise front faces.
typedef enum MxMeshShape {
    MX_MESH_SHAPE_CUBE, // each face shows the whole texture
    MX_MESH_SHAPE_SPHERE,
    MX_MESH_SHAPE_CAPSULE,
    MX_MESH_SHAPE_PLANE, // faces +Y, with the top of the texture toward -Z
    MX_MESH_SHAPE_CYLINDER,
    MX_MESH_SHAPE_CONE,       // points along +Y
    MX_MESH_SHAPE_TORUS,      // lies flat; its height is the thickness of its tube
    MX_MESH_SHAPE_HEMISPHERE, // a dome on a flat base
    MX_MESH_SHAPE_DISC,       // faces +Y; with few segments, a regular polygon
} MxMeshShape;

#define MX_MESH_MAX_SEGMENTS 256

typedef struct MxMeshDesc {
    MxMeshShape shape;
    // The full width, height and depth. A width of 0 is 1. A depth or height of 0 is the width, but for the height of a
    // capsule (twice that, and never less than it), a hemisphere (half) and a torus (a quarter, and never over half).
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

// A tube along a spline, with open ends: a pipe, a rope or a knot. It is `rings` pieces long and `segments` round, and
// may have 65,536 vertices: (rings + 1) * (segments + 1).
MX_API bool mx_mesh_data_generate_tube(MxSpline3D path, float radius, int rings, int segments, MxMeshData *data);

// A grid of unit cubes, from the origin to (width, height, depth).
typedef struct MxBlocksDesc {
    const uint8_t *cells; // [(y * depth + z) * width + x]: 0 is empty, and n is a cube that shows the atlas's nth tile
    int width, height, depth;      // each up to 1,024
    int atlas_columns, atlas_rows; // each up to 256; default 1. Numbers beyond the last tile start again
} MxBlocksDesc;

// The faces of those cubes that no neighbour hides, of which there may be 16,384.
MX_API bool mx_mesh_data_generate_blocks(const MxBlocksDesc *desc, MxMeshData *data);

// Land from a grid of heights, in rows from -Z to +Z, centred on the origin with the whole texture over it. `size` is
// its width, what each height is multiplied by, and its depth. The grid is at least 2x2, and has up to 65,536 points.
MX_API bool mx_mesh_data_generate_terrain(const float *heights, int columns, int rows, MxVec3 size, MxMeshData *data);

// Releases and zeroes what those made.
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
