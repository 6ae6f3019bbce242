#ifndef MANX_KITS_SPRITES_LIGHTING_H
#define MANX_KITS_SPRITES_LIGHTING_H

#include <manx/graphics/effect.h>
#include <manx/sprites/lighting.h>

// A shape's edges go clockwise around it, as seen with y down.
typedef struct Edge {
    MxVec2 from, to;
} Edge;

// In the light texture's pixels.
typedef struct LightVertex {
    MxVec2 position;
    MxVec2 from, to; // of the edge whose shadow this covers
} LightVertex;

struct MxLighting2D {
    MxDevice *device;
    MxEffect effect;
    MxTexture target;
    MxLight2D *lights;
    Edge *edges;
    int light_count, light_capacity, edge_count, edge_capacity;
    LightVertex vertices[6 * 256];
    int vertex_count;
};

#endif
