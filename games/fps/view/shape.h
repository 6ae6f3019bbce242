// The game's models: glTF files with vertex colours, whose parts turn about joints.
#ifndef FPS_VIEW_SHAPE_H
#define FPS_VIEW_SHAPE_H

#include <manx/content.h>
#include <manx/graphics.h>

enum {
    SHAPE_MAX_PARTS = 32
};

typedef struct Vertex {
    MxVec3 position, normal;
    MxVec2 texel;
    MxColor tint;          // with no alpha on a face that glows
    MxColor light, source; // baked, in scenery
} Vertex;

extern const MxVertexDeclaration VERTEX_DECLARATION;

// How a part moves: see part_matrix.
typedef enum Motion {
    MOTION_FIXED,
    MOTION_HELD,
    MOTION_BOB,
    MOTION_SWING,
    MOTION_SCUTTLE,
    MOTION_STRIKE,
    MOTION_SPIN,
    MOTION_ROLL,
    MOTION_AIM,
    MOTION_RECOIL,
    MOTION_COUNT,
} Motion;

typedef struct Part {
    Motion motion;
    MxVec3 pivot;
    float amount, phase;
    int parent; // the part that it moves with, or -1
    int first_index, index_count;
} Part;

typedef struct Shape {
    Vertex *vertices;
    uint32_t *indices;
    int vertex_count, index_count, vertex_capacity, index_capacity;
    Part parts[SHAPE_MAX_PARTS];
    int part_count;
    MxVertexBuffer vertex_buffer;
    MxIndexBuffer index_buffer;
} Shape;

// Loads models/NAME.glb or .gltf, which the manager owns. NULL on failure.
const Shape *shape_load(MxContentManager *content, const char *name);

// Stands a shape, whose front is +Z, at a place.
MxMatrix shape_placement(MxVec3 position, MxVec3 facing);

// What a figure is doing.
typedef struct Pose {
    float time;     // seconds
    float stride;   // whole walk cycles so far
    float pace;     // from 0, standing, to 1
    float aim;      // from 0, at ease, to 1
    float blows[2]; // for each side, from 1 as it strikes to 0
    float broken;   // seconds since it fell apart, or 0
    bool is_held;   // shows the hand that holds it
} Pose;

// Moves a part from its place in the model to its place in the pose.
MxMatrix part_matrix(const Shape *shape, int index, const Pose *pose);

#endif
