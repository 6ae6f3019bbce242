// Draws the garden.
#ifndef CAMERAS_PAINTER_H
#define CAMERAS_PAINTER_H

#include "tour.h"

// The device owns all of it.
typedef struct Painter {
    MxDevice *device;
    MxEffect lit, unlit;
    MxMesh shapes[SHAPE_COUNT];
    MxMesh lawn, plaza, sky;
    MxTexture grass, paving, gradient;
    int drawn_count; // of the props that were in view
} Painter;

bool painter_load(Painter *painter, MxDevice *device, const Scene *scene);
void painter_draw(Painter *painter, const Tour *tour, const MxCameraView *view);

#endif
