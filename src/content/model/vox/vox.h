// A MagicaVoxel file as its chunks have it.
#ifndef MANX_SRC_CONTENT_MODEL_VOX_VOX_H
#define MANX_SRC_CONTENT_MODEL_VOX_VOX_H

#include <manx/content/model_asset.h>
#include <manx/core.h>

enum {
    VOX_MAX_SIDE = 256,
    VOX_MAX_RECORDS = 65536, // shapes; and the ids of nodes
    VOX_MAX_LAYERS = 256,
    VOX_RECORD_SIZE = 4, // a voxel's x, y, z and colour
};

typedef struct VoxShape {
    int size[3];
    MxBytes voxels;
} VoxShape;

typedef enum VoxNodeKind {
    VOX_NODE_ABSENT,
    VOX_NODE_TRANSFORM,
    VOX_NODE_GROUP,
    VOX_NODE_SHAPE
} VoxNodeKind;

typedef struct VoxNode {
    VoxNodeKind kind;
    MxText name;
    bool is_hidden, is_visited;
    int layer, shape;
    MxBytes children; // their ids
    MxMatrix transform;
} VoxNode;

typedef struct VoxFile {
    VoxShape *shapes;
    VoxNode *nodes; // by id
    int shape_count, shape_capacity, node_capacity;
    MxColor palette[256];
    bool is_layer_hidden[VOX_MAX_LAYERS];
    bool has_frames, has_materials;
} VoxFile;

// Fills a zeroed VoxFile, which points into the bytes. Free its two arrays whatever happens.
bool mxi_vox_read(MxBytes bytes, const char *name, VoxFile *file);

#endif
