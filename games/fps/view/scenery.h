// All of a level that never moves, as one mesh with its light baked in.
#ifndef FPS_VIEW_SCENERY_H
#define FPS_VIEW_SCENERY_H

#include "../sim/world.h"
#include "lighting.h"
#include "shape.h"

// A run of indices with one texture.
typedef struct Patch {
    int texture, first_index, index_count;
} Patch;

typedef struct SceneryCell {
    MxBoundingBox bounds;
    int first_patch, patch_count;
    int first_vertex, trim_end, vertex_end; // its faces and trims, and then its props
    LightSample probe;                      // lights whatever moves here
    bool is_shut, is_seen, is_shown;        // in this frame
} SceneryCell;

typedef struct Scenery {
    const Level *level;
    MxTexture textures[LEVEL_MAX_NAMES]; // the level's, and at 0 that of all models
    const Shape *models[LEVEL_MAX_NAMES], *door_frame;

    bool is_baked;
    SceneryCell cells[LEVEL_MAX_SIDE][LEVEL_MAX_SIDE];
    Patch *patches;
    uint32_t *indices;
    int patch_count, index_count;
    MxVertexBuffer vertex_buffer;

    // What is in view, nearest first.
    MxPoint shown[LEVEL_MAX_SIDE * LEVEL_MAX_SIDE];
    int shown_count;
    bool shows_sky;
    uint32_t *shown_indices;
    MxIndexBuffer index_buffer;
} Scenery;

// Loads the textures and models that a level names. NULL on failure, with the line that named the file.
Scenery *scenery_load(MxContentManager *content, const Level *level);
void scenery_destroy(Scenery *scenery);

// Builds and lights the mesh. It is slow, so it waits until the level is first drawn.
bool scenery_bake(Scenery *scenery, MxDevice *device);

// Finds the cells that can be seen past walls and shut doors.
void scenery_cull(Scenery *scenery, const World *world, const MxCameraView *view);

// Whether the last cull left the cell under a point in view.
bool scenery_shows(const Scenery *scenery, MxVec3 position);

// Draws those cells with the effect that is applied.
void scenery_draw(Scenery *scenery, MxDevice *device);

// The light on a figure.
LightSample scenery_light_at(const Scenery *scenery, MxVec3 position);

#endif
