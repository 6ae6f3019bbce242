// FBX 6 and 7. Both are a list of objects and the connections between them. Version 6 knows objects by name, keeps a
// mesh inside its node and animation in takes; version 7 has ids, and objects for all of those.
#ifndef MANX_SRC_CONTENT_MODEL_FBX_FBX_H
#define MANX_SRC_CONTENT_MODEL_FBX_FBX_H

#include "content/model/source/records.h"

enum {
    MXI_FBX_VERSION_6 = 6000,
    MXI_FBX_VERSION_7 = 7000,
};

typedef struct MxiFbxObject MxiFbxObject;

typedef struct MxiFbxLink {
    MxiFbxObject *object; // at its other end
    MxText property;      // of the owner, to which the member is connected; may be empty
    struct MxiFbxLink *next;
} MxiFbxLink;

typedef struct MxiFbxLinks {
    MxiFbxLink *first, *last;
} MxiFbxLinks;

// A node's translation, rotation and scaling: the values that are animated.
enum {
    MXI_FBX_TRANSLATION,
    MXI_FBX_ROTATION,
    MXI_FBX_SCALING,
    MXI_FBX_VECTOR_COUNT,
};

extern const char *const MXI_FBX_VECTOR_NAMES[MXI_FBX_VECTOR_COUNT];

typedef struct MxiFbxPose {
    MxVec3 vectors[MXI_FBX_VECTOR_COUNT];
} MxiFbxPose;

typedef struct MxiFbxNode {
    MxiFbxObject *object;
    const struct MxiFbxNode *parent; // NULL at the top
    int index;                       // among the source's nodes
    MxiFbxPose rest;
    MxVec3 inherited_scale; // of the nodes above it
    MxVec3 scaling_pivot, scaling_offset, rotation_pivot, rotation_offset;
    MxMatrix pre_rotation, inverse_post_rotation;
    int rotation_order, inherit_type;

    // Its geometry's offset, which children do not inherit. It moves the vertices or, in XNA, the bone, and is then
    // undone in each child's. The other is the identity.
    MxMatrix vertex_offset, bone_offset, inverse_bone_offset;
    MxMatrix to_parent_bone; // from the space of its parent in the file

    struct MxiFbxMotion *motion; // in the clip that is being read
    struct MxiFbxNode *next;
} MxiFbxNode;

struct MxiFbxObject {
    uint64_t id;
    const MxiSourceRecord *record, *properties, *defaults;
    MxText name, subtype;
    MxiFbxLinks members, owners;

    MxiFbxNode *node;                 // a Model's
    struct MxiFbxMaterial *materials; // a Material's, one for each set of textures that it is used with
    struct MxiFbxInstance *last_mesh; // a Geometry's
    MxBytes image;                    // a Video's, once it is decoded
};

typedef struct MxiFbx {
    MxiSource *source;
    const MxiSourceRecord *root;
    int version;
    MxiFbxObject *objects; // in order of id
    int object_count;
    MxiFbxObject scene;       // what the top nodes are connected to
    MxiFbxObject no_material; // for faces that have only textures
    MxiFbxNode *nodes;
    bool has_warned_of_layers;
} MxiFbx;

// Each gives the tree of the file's records, or NULL.
const MxiSourceRecord *mxi_fbx_parse_ascii(MxiSource *source, MxBytes file);
const MxiSourceRecord *mxi_fbx_parse_binary(MxiSource *source, MxBytes file);
bool mxi_fbx_is_binary(MxBytes file);

// The object with this id or, in version 6, this name as the file writes it. May be NULL.
MxiFbxObject *mxi_fbx_find_id(const MxiFbx *fbx, uint64_t id);
MxiFbxObject *mxi_fbx_find(const MxiFbx *fbx, MxText name);

// The first link from this one on whose object is of this type, or NULL.
const MxiFbxLink *mxi_fbx_link(const MxiFbx *fbx, const MxiFbxLink *from, const char *type);
MxiFbxObject *mxi_fbx_member(const MxiFbx *fbx, const MxiFbxObject *owner, const char *type);

// A property of an object, or else of its type's template, or else NULL.
const MxiSourceRecord *mxi_fbx_property(const MxiFbx *fbx, const MxiFbxObject *object, const char *name);
double mxi_fbx_number(const MxiFbx *fbx, const MxiFbxObject *object, const char *name, double otherwise);
MxVec3 mxi_fbx_vector(const MxiFbx *fbx, const MxiFbxObject *object, const char *name, MxVec3 otherwise);

// The first string of a record's child.
MxText mxi_fbx_string(const MxiFbx *fbx, const MxiSourceRecord *record, const char *child);

void mxi_fbx_read_nodes(MxiFbx *fbx, const MxiFbxObject *settings);

// A node's transform in a pose, under a parent that has this scaling of its own.
MxMatrix mxi_fbx_transform(const MxiFbxNode *node, const MxiFbxPose *pose, MxVec3 parent_scaling);

// Whether that scaling can change the transform.
bool mxi_fbx_follows_parent_scale(const MxiFbxNode *node);

void mxi_fbx_read_mesh(MxiFbx *fbx, const MxiFbxNode *node);

// The kinds of map. Version 6 gives a mesh's faces a texture of each kind apart from their material.
typedef struct MxiFbxMapKind {
    const char *name; // XNA's
    const char *layer, *properties[2];
} MxiFbxMapKind;

enum {
    MXI_FBX_MAP_KIND_COUNT = 11
};

extern const MxiFbxMapKind MXI_FBX_MAP_KINDS[MXI_FBX_MAP_KIND_COUNT];

typedef struct MxiFbxMaps {
    MxiFbxObject *textures[MXI_FBX_MAP_KIND_COUNT];
} MxiFbxMaps;

// False if the place is another texture's. There are two places for colour.
bool mxi_fbx_add_map(MxiFbxMaps *maps, int kind, MxiFbxObject *texture);

// The source's material for a Material, which may be NULL, with these textures in place of its own.
int mxi_fbx_material(MxiFbx *fbx, MxiFbxObject *material, const MxiFbxMaps *maps);

typedef struct MxiFbxKey {
    double time; // in seconds
    float value;
    enum MxiFbxInterpolation {
        MXI_FBX_HOLD,
        MXI_FBX_JUMP, // to the next key's value
        MXI_FBX_LINEAR,
        MXI_FBX_CUBIC,
    } interpolation;
    bool has_automatic_slope;
    float slopes[2], weights[2]; // at the start and the end of the span that it begins
} MxiFbxKey;

typedef struct MxiFbxCurve {
    const MxiFbxKey *keys;
    int count;
} MxiFbxCurve;

// A Channel of a take in version 6, or an AnimationCurve in version 7.
MxiFbxCurve mxi_fbx_read_curve(const MxiFbx *fbx, const MxiSourceRecord *record, double ticks_per_second);
float mxi_fbx_curve_value(MxiFbxCurve curve, double time);

void mxi_fbx_read_clips(MxiFbx *fbx);

#endif
