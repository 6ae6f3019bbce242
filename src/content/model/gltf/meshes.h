// What the files that read meshes share.
#ifndef MANX_SRC_CONTENT_MODEL_GLTF_MESHES_H
#define MANX_SRC_CONTENT_MODEL_GLTF_MESHES_H

#include "content/model/gltf/reader.h"

enum {
    MXI_GLTF_COORDINATE_SETS = 2,
    MXI_GLTF_JOINT_SETS = 4,
    MXI_GLTF_WEIGHTS_PER_VERTEX = 4,
};

// What a part's vertices have, which decides which form of its material it needs. Flags.
typedef enum MxiGltfTraits {
    MXI_GLTF_HAS_COORDINATES_0 = 1,
    MXI_GLTF_HAS_COORDINATES_1 = 2,
    MXI_GLTF_HAS_COLORS = 4,
    MXI_GLTF_HAS_JOINTS = 8,
    MXI_GLTF_LACKS_NORMALS = 16,
    MXI_GLTF_TRAIT_COMBINATIONS = 32,
} MxiGltfTraits;

// A primitive's accessors, each with `vertex_count` elements or no data.
typedef struct MxiGltfPrimitive {
    MxiGltfObject object, targets;
    MxiGltfAccessor positions, normals, tangents, colors, coordinates[MXI_GLTF_COORDINATE_SETS];
    MxiGltfAccessor joints[MXI_GLTF_JOINT_SETS], weights[MXI_GLTF_JOINT_SETS];
    int vertex_count;
    bool is_lines;
} MxiGltfPrimitive;

// A primitive, or as much of it as one SkinnedEffect has joints for. Each node that places the mesh makes a part of it.
typedef struct MxiGltfPiece {
    int vertex_buffer;
    int index_buffers[2]; // for a plain node, and for a mirrored one; -1 until one is needed
    int primitive_count, material;
    unsigned traits;
    bool is_lines;
    const MxModelMorphTarget *morph_targets;
    int morph_target_count;
    const int *palette; // the skin's joint for each blend index; NULL if they are the same
    int joint_count;    // that the vertices use
} MxiGltfPiece;

typedef struct MxiGltfMesh {
    bool is_read;
    MxiGltfPiece *pieces;
    int piece_count, morph_target_count;
} MxiGltfMesh;

// The arrays of the description, while they grow in scratch memory.
typedef struct MxiGltfMeshReader {
    MxiGltf *gltf;
    MxVertexBufferDesc *vertex_buffers;
    MxIndexBufferDesc *index_buffers;
    struct MxiGltfMaterial *materials;
    int *material_places; // + 1, for each of the file's materials and the default one, and each combination of traits

    // For renumbering a primitive's vertices: each one's new number + 1. All zeros between uses.
    uint32_t *vertex_places;
    int vertex_place_count;
} MxiGltfMeshReader;

// A vertex's heaviest joints, heaviest first, with weights that add up to 1.
typedef struct MxiGltfInfluences {
    int joints[MXI_GLTF_WEIGHTS_PER_VERTEX];
    float weights[MXI_GLTF_WEIGHTS_PER_VERTEX];
} MxiGltfInfluences;

// primitive.c

// Adds a primitive's pieces to its mesh.
void mxi_gltf_read_primitive(MxiGltfMeshReader *reader, MxiGltfObject object, MxiGltfMesh *mesh);

// The attribute `key`, which must have an element for each of the primitive's vertices.
MxiGltfAccessor mxi_gltf_attribute(MxiGltf *gltf, const MxiGltfPrimitive *primitive, MxiGltfObject attributes,
                                   const char *key, int narrowest, int widest);

// vertices.c

MxiGltfInfluences mxi_gltf_influences(MxiGltf *gltf, const MxiGltfPrimitive *primitive, int vertex);

// Makes the piece's vertex buffer and morph targets from the primitive's vertices that `picks` lists. If its triangles
// have no normals, each three picks must be one triangle.
void mxi_gltf_make_vertices(MxiGltfMeshReader *reader, const MxiGltfPrimitive *primitive, const uint32_t *picks,
                            int count, MxiGltfPiece *piece);

// materials.c

// The place in the description of a material, or with -1 of the default one, made now if need be. -1 on failure.
int mxi_gltf_material(MxiGltfMeshReader *reader, int index, unsigned traits);

bool mxi_gltf_is_double_sided(const MxiGltfMeshReader *reader, int place);

// Moves the materials and their textures' sources into the data.
void mxi_gltf_keep_materials(MxiGltfMeshReader *reader);

#endif
