// DirectX's X files. They are left-handed, so everything that is read from one has its Z reversed.
#ifndef MANX_SRC_CONTENT_MODEL_X_X_H
#define MANX_SRC_CONTENT_MODEL_X_X_H

#include "content/model/source/records.h"

// A record that has a name, and what has been made of it.
typedef struct MxiXNamed {
    const MxiSourceRecord *record;
    int place; // a frame's node or a material, + 1
    MxiSourceMesh *mesh;
    bool is_referred_to;
} MxiXNamed;

// A mesh whose skin waits for all of the frames to be read.
typedef struct MxiXSkin {
    const MxiSourceRecord *record;
    MxiSourceMesh *mesh;
    int node;
    struct MxiXSkin *next;
} MxiXSkin;

typedef struct MxiX {
    MxiSource *source;
    const MxiSourceRecord *root;
    MxiXNamed *named; // in order of name
    int named_count, named_capacity;
    MxiXSkin *skins;
    bool is_animated;
} MxiX;

// The tree of the file's data objects, without its templates. NULL on failure.
const MxiSourceRecord *mxi_x_parse(MxiSource *source, MxBytes file);

// The first record of this type and name, or NULL.
MxiXNamed *mxi_x_find(const MxiX *x, MxText name, const char *type);

// The entry of the record itself or, for a reference, of the one of this type that it names. May be NULL.
MxiXNamed *mxi_x_resolve(const MxiX *x, const MxiSourceRecord *record, const char *type);

// Takes a record's numbers in turn. Running out of them fails the source, and gives NULL or 0.
typedef struct MxiXNumbers {
    MxiSource *source;
    const MxiSourceRecord *record;
    int taken;
} MxiXNumbers;

const double *mxi_x_take(MxiXNumbers *numbers, int count, int width);

// A count of items that each take at least `width` of the numbers that are left.
int mxi_x_take_count(MxiXNumbers *numbers, int width);

MxVec3 mxi_x_vector(const double *numbers);
MxMatrix mxi_x_matrix(const double *numbers);

// NULL on failure.
MxiSourceMesh *mxi_x_read_mesh(MxiX *x, const MxiSourceRecord *record, int node);
void mxi_x_read_skin(const MxiX *x, const MxiXSkin *skin);

// A DeclData or FVFData record, which holds further values for each position.
void mxi_x_read_vertex_data(MxiSource *source, const MxiSourceRecord *record, MxiSourceMesh *mesh);

// A MeshMaterialList.
void mxi_x_read_materials(const MxiX *x, const MxiSourceRecord *list, MxiSourceMesh *mesh);

void mxi_x_read_clips(const MxiX *x);

#endif
