// Hands a stage's props and trails to the scene kit.
#ifndef MANX_GAMES_PHYSICS_PAINTER_H
#define MANX_GAMES_PHYSICS_PAINTER_H

#include <manx/content.h>
#include <manx/graphics.h>
#include <manx/scene.h>

#include "stage.h"

typedef struct Painter {
    MxScene *scene;
    MxSpriteBatch *sprites;
    MxMesh ring; // thinner than the kit's torus
    MxSceneMaterial materials[SURFACE_COUNT];
    MxSceneEnvironment day, space;
} Painter;

// Fills a zeroed painter. Unload it whether or not this succeeds.
bool painter_load(Painter *painter, MxDevice *device, MxContentManager *content);

void painter_unload(Painter *painter);
void painter_draw(const Painter *painter, const Stage *stage);

#endif
