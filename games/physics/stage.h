// The simulation that every scene runs on: its worlds, and the props that say what is to be seen. It needs no
// graphics device.
#ifndef MANX_GAMES_PHYSICS_STAGE_H
#define MANX_GAMES_PHYSICS_STAGE_H

#include <manx/camera.h>
#include <manx/collision.h>
#include <manx/core.h>
#include <manx/math.h>
#include <manx/physics.h>

#include "controls.h"

#define MAX_PROPS 256
#define MAX_TRAILS 5
#define TRAIL_LENGTH 64
#define GRAVITY 9.8f
#define THROW_START 3.0f // how far from the camera a thrown ball appears

// Bodies and the character are on layers of their own, so that cameras and shadows can ignore them.
enum {
    LAYER_SCENERY = 1,
    LAYER_BODIES = 2,
    LAYER_PLAYER = 4,
};

typedef enum Form {
    FORM_BOX,
    FORM_SPHERE,
    FORM_CAPSULE,
    FORM_CYLINDER,
    FORM_CONE,
    FORM_RING, // round its own Y axis
    FORM_COUNT,
} Form;

typedef enum Surface {
    SURFACE_GLOSS,
    SURFACE_MATTE,
    SURFACE_GLOW,
    SURFACE_TILES,
    SURFACE_CRATE,
    SURFACE_PLANET,
    SURFACE_ROCK,
    SURFACE_COUNT,
} Surface;

typedef struct Prop {
    Form form;
    MxVec3 position, size;
    MxColor color;
    Surface surface;
    MxQuat rotation;           // all zeros: none
    const struct Prop *parent; // which it moves with; its own place is then relative to that
    const char *label;         // shown above it
    bool is_hidden;
    MxBody body; // which it follows
    MxCollider collider;
} Prop;

// Dots along the recent path of a prop.
typedef struct Trail {
    MxVec3 dots[TRAIL_LENGTH];
    int count; // ever added; the oldest are overwritten
    MxColor color;
} Trail;

typedef struct Stage Stage;

typedef struct Scene {
    const char *name, *title;
    const char *const *controls; // a key, then what it does, and so on; NULL at the end
    bool is_in_space;            // otherwise the ground is the plane y = 0, under a blue sky
    size_t state_size;
    bool (*begin)(Stage *stage); // false, with mx_error() set, on failure
    void (*update)(Stage *stage, const Controls *controls);
    void (*write_state)(const Stage *stage, MxJsonWriter *json);
    void (*end)(Stage *stage); // may be NULL; also called after a failed `begin`
} Scene;

struct Stage {
    const Scene *scene;
    void *state; // the scene's own, zeroed at first
    MxCollisionWorld *collision;
    MxPhysicsWorld *physics;
    MxRandom random;
    float time;
    bool has_failed; // a prop, collider or body could not be added

    Prop props[MAX_PROPS];
    int prop_count;
    Trail trails[MAX_TRAILS];
    Prop *player, *visor; // the player gets a shadow straight below, to judge jumps by
    MxCameraView view;
    char status[96];
};

extern const Scene BALLS_SCENE, PLANET_SCENE, SHIP_SCENE, COURSE_SCENE, CRATES_SCENE;

// The colours of all the scenes.
extern const MxColor CORAL, AMBER, LEAF, TEAL, VIOLET, CHALK, SAND, SLATE, MEADOW;

// Ends the scene that is on, if any, and begins another. False on failure.
bool stage_begin(Stage *stage, const Scene *scene, uint64_t seed);

void stage_end(Stage *stage);

// Each of these adds a prop: only to be seen, or with a collider, a trigger or a body of its form and size. They never
// return NULL: a failure is kept in `has_failed`, so that a scene can be built with no checks.
Prop *stage_add(Stage *stage, Prop prop);
Prop *stage_add_solid(Stage *stage, Prop prop);
Prop *stage_add_trigger(Stage *stage, Prop prop);
Prop *stage_add_body(Stage *stage, Prop prop, MxBodyDesc desc);

// Adds the lawn that reaches the horizon, and a tiled yard on it.
void stage_add_ground(Stage *stage, MxVec3 center, float width, float depth);

// Adds a tree that grows along `up` from `root`.
void stage_add_tree(Stage *stage, MxVec3 root, MxVec3 up, float height);

// Makes a capsule the player, and gives it a visor and a pack.
void stage_dress_player(Stage *stage, Prop *capsule);

void stage_resize_player(Stage *stage, float height);

// The velocity that takes a ball from THROW_START along a ray to the scenery that the ray points at.
MxVec3 stage_throw_velocity(const Stage *stage, MxRay ray, float speed);

// Steps the bodies, and brings their props to them.
void stage_step(Stage *stage, float elapsed);

// The first trigger's prop that `visitor` has entered since the last call, or NULL.
Prop *stage_entered_trigger(Stage *stage, const Prop *visitor);

// A point in the cube that reaches this far from the origin each way.
MxVec3 stage_random_point(Stage *stage, float reach);

MxCollisionShape prop_shape(const Prop *prop);

// Its rotation and position in the world, without its size.
MxMatrix prop_place(const Prop *prop);

// Adds a dot if `position` is far enough from the last.
void trail_extend(Trail *trail, MxVec3 position, float spacing);

void write_vec3(MxJsonWriter *json, const char *key, MxVec3 value);

#endif
