// The garden as plain data: models made of simple shapes, the places where they stand, and their collision.
#ifndef CAMERAS_SCENE_H
#define CAMERAS_SCENE_H

#include <manx/collision.h>
#include <manx/manx.h>

#define MAX_PARTS 256
#define MAX_MODELS 32
#define MAX_PROPS 128

// The ground reaches this far each way from the origin; walkers and the 2D camera keep to it.
#define GARDEN_REACH 24.0f

// Collision layers.
enum {
    LAYER_PROPS = 1,
    LAYER_GROUND = 2,
    LAYER_BODIES = 4,
};

#define SHAPE_COUNT (MX_MESH_SHAPE_TORUS + 1)

typedef struct Part {
    MxMeshShape shape;
    MxMatrix transform; // from the unit shape to its model
    MxVec3 color;
} Part;

typedef struct Model {
    char name[32];
    const Part *parts;
    int part_count;
    MxBoundingBox bounds;
} Model;

typedef struct Prop {
    const Model *model;
    MxMatrix transform;
} Prop;

typedef struct Scene {
    MxMeshData shapes[SHAPE_COUNT];
    Part parts[MAX_PARTS];
    Model models[MAX_MODELS];
    Prop props[MAX_PROPS];
    MxBoundingBox bounds[MAX_PROPS]; // of each prop
    int part_count, model_count, prop_count;
    const Model *cat;
    MxCollisionWorld *world; // a prop's colliders have the prop as their user
} Scene;

// Fills a zeroed scene from a file. Unload it even after a failure.
bool scene_load(Scene *scene, const char *path);
void scene_unload(Scene *scene);

#endif
