// Draws a stage's sky, props, shadows and trails.
#ifndef MANX_GAMES_PHYSICS_PAINTER_H
#define MANX_GAMES_PHYSICS_PAINTER_H

#include <manx/content.h>
#include <manx/graphics.h>

#include "stage.h"

#define DETAIL_COUNT 3

typedef struct Painter {
    MxDevice *device;
    MxSpriteBatch *sprites;
    MxSamplerState sampler;
    MxEffect lit, unlit;
    MxMesh meshes[FORM_COUNT][DETAIL_COUNT]; // of size 1, coarsest first; a capsule is made of the others
    MxMeshData cube;
    MxTexture textures[SURFACE_COUNT], sky, space;
} Painter;

// Fills a zeroed painter. Unload it whether or not this succeeds.
bool painter_load(Painter *painter, MxDevice *device, MxContentManager *content);

void painter_unload(Painter *painter);
void painter_draw(const Painter *painter, const Stage *stage);

#endif
