// All of a level that never moves, as one mesh with its light baked in.
#ifndef FPS_VIEW_SCENERY_H
#define FPS_VIEW_SCENERY_H

#include <manx/scene.h>

#include "../sim/world.h"
#include "pose.h"

// A run of indices with one texture.
typedef struct Patch {
    int texture, first_index, index_count;
} Patch;

typedef struct SceneryCell {
    MxBoundingBox bounds;
    int first_patch, patch_count;
    int first_vertex, trim_end, vertex_end; // its faces and trims, and then its props
    MxBakedLight probe;                     // lights whatever moves here
    bool is_shut, is_seen, is_shown;        // in this frame
} SceneryCell;

typedef struct Scenery {
    const Level *level;
    MxTexture textures[LEVEL_MAX_NAMES]; // the level's, and at 0 that of all models
    const MxModel *models[LEVEL_MAX_NAMES], *door_frame;

    bool is_baked, has_baked_sun;
    const MxSky *sky;
    SceneryCell cells[LEVEL_MAX_SIDE][LEVEL_MAX_SIDE];
    Patch *patches;
    uint32_t *indices;
    MxPlane *planes; // of each triangle, facing its front
    int patch_count, index_count;
    MxSceneGeometry whole;

    // What is in view, nearest first.
    MxPoint shown[LEVEL_MAX_SIDE * LEVEL_MAX_SIDE];
    int shown_count;
    bool shows_sky; // or may do
    uint32_t *shown_indices;
    MxIndexBuffer index_buffer;
} Scenery;

// Loads the textures and models that a level names. NULL on failure, with the line that named the file.
Scenery *scenery_load(MxContentManager *content, const Level *level);
void scenery_destroy(Scenery *scenery);

// Builds and lights the mesh, and loads the sky. It is slow, so it waits until the level is first drawn. With no
// `has_baked_sun`, the sun is left to the scene.
bool scenery_bake(Scenery *scenery, MxContentManager *content, bool has_baked_sun);
void scenery_forget_bake(Scenery *scenery);

bool scenery_prepare(const Scenery *scenery, MxScene *scene);

// Finds the cells that can be seen past walls and shut doors, and draws them.
void scenery_cull(Scenery *scenery, const World *world, const MxCameraView *view);
void scenery_draw(Scenery *scenery, MxScene *scene, const MxCameraView *view);

// Whether the cell under a point was among those.
bool scenery_shows(const Scenery *scenery, MxVec3 position);

// The light on a figure.
MxBakedLight scenery_light_at(const Scenery *scenery, MxVec3 position);

// A light of a level file's colour and range, in the scene kit's terms.
MxSceneLight lamp_at(MxVec3 position, MxVec3 color, float range);
MxSceneLight level_sun(const Level *level);

// Where a thing's light comes from.
MxVec3 thing_bulb(const Thing *thing);

#endif
