// The state of turning one Assimp scene into an MxModelData.
#ifndef MANX_KITS_IMPORT_CONVERTER_H
#define MANX_KITS_IMPORT_CONVERTER_H

#include <manx/import/model_import.h>

#include <assimp/scene.h>

// What a mesh has, which decides which form of its material it needs. Flags.
typedef enum MxiMeshTraits {
    MXI_MESH_HAS_TEXTURE_COORDINATES = 1,
    MXI_MESH_HAS_COLORS = 2,
    MXI_MESH_IS_SKINNED = 4,
    MXI_MESH_TRAIT_COMBINATIONS = 8,
} MxiMeshTraits;

// An Assimp mesh, which several nodes may use. The buffers are places in the description + 1, or 0 until they are made.
typedef struct MxiMeshBuffers {
    int vertex_buffer;
    const uint32_t *places; // where each of Assimp's vertices is in that buffer
    int index_buffers[2];   // for a plain node, and for a mirrored one
} MxiMeshBuffers;

typedef struct MxiConverter {
    const struct aiScene *scene;
    const char *path;
    MxModelData *data;
    bool is_gltf, is_obj;

    MxModelBone *bones;
    const struct aiNode **nodes;    // for each bone
    MxMatrix *pose;                 // likewise
    const MxModelBone **name_order; // the bones, sorted by name

    MxiMeshBuffers *mesh_buffers;
    MxVertexBufferDesc *vertex_buffers;
    MxIndexBufferDesc *index_buffers;
    MxModelMaterial *materials;
    int *material_places; // + 1, for each Assimp material and combination of traits
} MxiConverter;

// Zeroed memory that lasts as long as the data. NULL on failure.
void *mxi_import_alloc(MxiConverter *converter, size_t count, size_t size);

MxMatrix mxi_import_matrix(const struct aiMatrix4x4 *matrix);

// The first bone with this name, or -1.
int mxi_import_find_bone(const MxiConverter *converter, const char *name);

// Assimp misreads the options and quotes of an MTL file's map statements. This gives the text with each statement's
// arguments disguised as one file name; release it with mx_free. NULL on failure.
char *mxi_import_hide_map_options(const char *mtl);

// Takes such a name apart, and fills in the map if it has options. Any other name is given back as it is.
MxText mxi_import_read_map_options(const MxiConverter *converter, const char *name, MxModelSurface *surface,
                                   MxModelMapKind kind);

// The text without the quotes around it, if it has them.
MxText mxi_import_unquote(MxText text);

// Assimp's scene for the file; release it with aiReleaseImport. NULL on failure.
const struct aiScene *mxi_import_read_scene(const MxAssetSource *source);

// Makes a mesh of the triangles that hang from a bone. It has no parts if there are none.
bool mxi_import_mesh(MxiConverter *converter, int bone, MxModelMeshDesc *mesh);

// The place of a material in the description, made now if need be. -1 on failure.
int mxi_import_material(MxiConverter *converter, unsigned index, unsigned traits);

// glTF's colours are linear, and the stock effects work on gamma-encoded ones.
MxVec3 mxi_import_color(const MxiConverter *converter, struct aiColor4D color);

bool mxi_import_clips(MxiConverter *converter);

#endif
