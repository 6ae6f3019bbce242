// Ground from a height map. It is a model, in pieces that are culled separately, so it is drawn, picked and collided
// with as any other is.
#ifndef MANX_SCENE_TERRAIN_H
#define MANX_SCENE_TERRAIN_H

#include <manx/content/image.h>
#include <manx/graphics/model.h>

MX_BEGIN_DECLS

#define MX_TERRAIN_MAX_SIDE 2049

typedef struct MxTerrain MxTerrain;

typedef struct MxTerrainDesc {
    // Heights from 0 to 1, in rows from -Z, each from -X: an image's red, or an array. From 2 to the most a side.
    const MxImage *image;
    const float *heights;
    int columns, rows; // of the array

    MxVec3 size; // it is centred on the origin, and rises from 0 to y. Default: 1 between heights, and 1 high

    MxColor color, steep_color; // of level ground and of cliffs; the defaults are white, and the same
    MxTexture texture;          // multiplies them
    float tile_size;            // the distance after which it repeats; default, it covers the whole
} MxTerrainDesc;

// `device` may be NULL, for a simulation. NULL on failure.
MX_API MxTerrain *mx_terrain_create(MxDevice *device, const MxTerrainDesc *desc);

// NULL is allowed.
MX_API void mx_terrain_destroy(MxTerrain *terrain);

// Its model, which it owns.
MX_API const MxModel *mx_terrain_model(const MxTerrain *terrain);

// The height and the unit normal of the triangle at a place. Beyond an edge they are the edge's.
MX_API float mx_terrain_height(const MxTerrain *terrain, float x, float z);
MX_API MxVec3 mx_terrain_normal(const MxTerrain *terrain, float x, float z);

MX_END_DECLS

#endif
