// Works out the light at points of a level, with shadows and ambient occlusion, for baking.
#ifndef FPS_VIEW_LIGHTING_H
#define FPS_VIEW_LIGHTING_H

#include <manx/collision.h>

#include "../sim/level.h"

typedef struct LightSample {
    MxVec3 color;  // from 0 to 2, to multiply a texture by
    MxVec3 source; // toward where most of it comes from; shorter the more even it is
} LightSample;

typedef struct Lamp {
    MxVec3 position, color;
    float range;
} Lamp;

typedef struct Lighting {
    const Level *level;
    MxCollisionShape casters;
    Lamp *lamps; // the first `near_count` reach the cell in focus
    int lamp_count, lamp_capacity, near_count;
    bool is_outdoors;
} Lighting;

// Where a thing's light comes from.
MxVec3 thing_bulb(const Thing *thing);

// `casters` throws the shadows, and must outlive the lighting. Free it even after a failure.
bool lighting_init(Lighting *lighting, const Level *level, MxCollisionMesh *casters);
void lighting_free(Lighting *lighting);

// Prepares for samples within `reach` of the upright line through an open cell.
void lighting_focus(Lighting *lighting, MxPoint cell, float reach);

// The light on a surface, or with a zero normal on a body in the air.
LightSample lighting_sample(const Lighting *lighting, MxVec3 position, MxVec3 normal);

#endif
