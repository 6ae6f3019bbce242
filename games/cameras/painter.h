// Hands the garden to the scene kit.
#ifndef CAMERAS_PAINTER_H
#define CAMERAS_PAINTER_H

#include <manx/scene.h>

#include "tour.h"

typedef struct Painter {
    MxScene *scene;
    MxMesh shapes[SHAPE_COUNT], lawn;
    MxSceneMaterial grass, paving;
    int drawn_count; // of the props that were in view
} Painter;

// Unload it whether or not this succeeds.
bool painter_load(Painter *painter, MxDevice *device, const Scene *garden);

void painter_unload(Painter *painter);
void painter_draw(Painter *painter, const Tour *tour, const MxCameraView *view);

#endif
