// A model as a modelling program saves it: a tree of nodes, with polygons whose corners each have their own values. The
// X and FBX readers fill one, and mxi_source_finish makes a model's data of it.
#ifndef MANX_SRC_CONTENT_MODEL_SOURCE_SOURCE_H
#define MANX_SRC_CONTENT_MODEL_SOURCE_SOURCE_H

#include <manx/content/model_asset.h>

enum {
    MXI_SOURCE_COORDINATE_SETS = 4,
    MXI_SOURCE_NO_MATERIAL = -1,
};

typedef struct MxiSourceCorner {
    int position;
    MxVec3 normal; // zero if it is to be made
    MxVec3 tangent, binormal;
    MxVec2 coordinates[MXI_SOURCE_COORDINATE_SETS];
    MxColor color;
} MxiSourceCorner;

typedef struct MxiSourceFace {
    int first_corner, corner_count;
    int material; // among the source's
    int order;    // of its part, among the mesh's
} MxiSourceFace;

typedef struct MxiSourceJoint {
    int node;
    MxMatrix inverse_bind_pose;
    const double *positions, *weights; // which of the mesh's positions it moves, and how much
    int count;
} MxiSourceJoint;

typedef struct MxiSourceMesh {
    MxVec3 *positions;
    MxiSourceCorner *corners;
    MxiSourceFace *faces;
    MxiSourceJoint *joints;
    int position_count, corner_count, face_count, joint_count;
    int coordinate_set_count;
    bool has_colors, has_tangents;

    // Once they are made: its parts as they are, and turned inside out for a mirrored node.
    struct MxiSourceParts {
        const MxModelPartDesc *items;
        int count;
    } parts[2];
} MxiSourceMesh;

typedef struct MxiSourcePlacement {
    MxiSourceMesh *mesh;
    struct MxiSourcePlacement *next;
} MxiSourcePlacement;

typedef struct MxiSourceNode {
    const char *name;
    int parent;
    MxMatrix transform;
    MxiSourcePlacement *meshes, *last_mesh;
    int bone; // its place in the finished model
} MxiSourceNode;

// What a mesh has, which decides which form of a material it needs. Flags.
enum {
    MXI_SOURCE_HAS_COORDINATES = 1,
    MXI_SOURCE_HAS_COLORS = 2,
    MXI_SOURCE_IS_SKINNED = 4,
    MXI_SOURCE_FORMS = 8,
};

typedef struct MxiSourceMaterial {
    const char *name;
    MxVec3 diffuse, emissive, specular;
    float power, alpha;
    MxVec2 coordinate_scale, coordinate_offset; // for the first set
    MxModelMaterialSource more;
    int places[MXI_SOURCE_FORMS]; // in the description + 1, once each is made
} MxiSourceMaterial;

// After the first failure nothing more is allocated and no step is granted, so a reader checks only what it
// dereferences, and every loop ends soon.
typedef struct MxiSource {
    const char *path;
    MxModelData *data;
    MxModelOptions options;
    bool is_text, failed;
    bool is_counterclockwise;  // its faces' corners are, seen from the front
    bool turns_mirrored_faces; // those under a node that mirrors them still face outward
    MxArena scratch;
    uint64_t bytes_left, steps_left;

    MxiSourceNode *nodes; // depth first, from the one root
    MxiSourceMaterial *materials;
    MxAnimationClip *clips; // their channels name nodes, not bones
    int node_count, node_capacity, material_count, material_capacity, clip_count, clip_capacity;
    MxiSourceMaterial plain_material; // for faces that have none

    // The description's arrays, while they grow.
    MxVertexBufferDesc *vertex_buffers;
    MxIndexBufferDesc *index_buffers;
    int buffer_count, vertex_buffer_capacity, index_buffer_capacity;
    struct MxiSourceForm {
        const MxiSourceMaterial *material;
        unsigned traits;
    } * forms;
    int form_count, form_capacity;
} MxiSource;

MxiSource mxi_source_begin(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data);

// Makes the data, unless the source has failed, and releases the source.
bool mxi_source_finish(MxiSource *source);

// `place` is a line of a text file, or a byte of another; 0 for none. Only the first failure is reported.
bool mxi_source_fail(MxiSource *source, size_t place, const char *format, ...) MX_PRINTF(3, 4);

// Counts work that the file's size does not bound, such as searching. False once there has been too much.
bool mxi_source_spend(MxiSource *source, size_t steps);

// Zeroed memory that lasts until the source is finished, and as long as the data. NULL on failure.
void *mxi_source_scratch(MxiSource *source, size_t count, size_t size);
void *mxi_source_alloc(MxiSource *source, size_t count, size_t size);

// A lasting copy of an array, or of a name in UTF-8. On failure, NULL and "".
void *mxi_source_copy(MxiSource *source, const void *items, int count, size_t size);
const char *mxi_source_copy_name(MxiSource *source, MxText name);

// mx_array_reserve, within the source's limit.
bool mxi_source_reserve(MxiSource *source, void *array, int *capacity, int needed, size_t size);
#define MXI_SOURCE_RESERVE(source, items, capacity, needed) \
    mxi_source_reserve(source, &(items), &(capacity), needed, sizeof *(items)) // NOLINT(bugprone-sizeof-expression)

// Each gives the new one's place, or -1.
int mxi_source_add_node(MxiSource *source, MxText name, int parent, MxMatrix transform);
int mxi_source_add_material(MxiSource *source, const MxiSourceMaterial *material);

void mxi_source_place_mesh(MxiSource *source, int node, MxiSourceMesh *mesh);
void mxi_source_add_clip(MxiSource *source, MxAnimationClip clip);

// Outside XNA's pipeline a vertex has only the two texture coordinates that stock effects can use.
static inline bool mxi_source_has_room_for_coordinates(const MxiSource *source, const MxiSourceMesh *mesh) {
    return mesh->coordinate_set_count < (source->options.xna_pipeline ? MXI_SOURCE_COORDINATE_SETS : 2);
}

// As a new BasicEffect is.
MxiSourceMaterial mxi_source_default_material(void);

// A texture that the material names. `file` is the image itself, or empty.
MxModelParameterSource mxi_source_texture(MxiSource *source, const char *name, MxText path, MxBytes file);

// The place in the description of a material's form for a mesh with these traits, or -1.
int mxi_source_use_material(MxiSource *source, int material, unsigned traits);
void mxi_source_make_materials(MxiSource *source);

// Gives a normal to each corner that has none.
void mxi_source_make_normals(MxiSource *source, MxiSourceMesh *mesh);

// Fills in three of the mesh's corners for each of the face's `corner_count` - 2 triangles, wound as the face is.
void mxi_source_triangulate(MxiSource *source, const MxiSourceMesh *mesh, const MxiSourceFace *face, int *corners);

// Makes the mesh's parts, if they are not made yet. `node` moves any vertex that its skin leaves out.
const struct MxiSourceParts *mxi_source_make_parts(MxiSource *source, MxiSourceMesh *mesh, int node, bool is_mirrored);

#endif
