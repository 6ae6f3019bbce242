// Draws a world. It reads the simulation and never changes it.
#ifndef FPS_VIEW_RENDERER_H
#define FPS_VIEW_RENDERER_H

#include "feedback.h"
#include "scenery.h"

enum {
    MAX_SPARKS = 1024
};

typedef struct Renderer {
    MxDevice *device;
    MxEffect surface, unlit;
    MxTexture spark_texture;
    MxParticleRenderer *particles;
    const Shape *weapons[WEAPON_COUNT], *enemies[ENEMY_COUNT], *pickups[PICKUP_COUNT], *doors[KEY_COUNT];
    const Shape *barrel, *sky;
    MxVertexPositionColorTexture sparks[MAX_SPARKS * 6];
    int spark_count;
} Renderer;

// One frame's subject.
typedef struct Scene {
    const World *world;
    Scenery *scenery; // baked
    const Feedback *feedback;
    MxCameraView view;
    float time; // seconds, for what spins and flickers
    bool shows_weapon;
    bool is_smooth; // blends between mipmaps, which a software renderer has no time for
} Scene;

// Fills a zeroed one. Unload it whether or not this succeeds.
bool renderer_load(Renderer *renderer, MxContentManager *content);
void renderer_unload(Renderer *renderer);

// The view from the player's camera, with the bob of walking, the shake of a blast and the fall at death.
MxCameraView renderer_view(MxFirstPersonCamera aim, const World *world, const Feedback *feedback, MxViewport viewport);

void renderer_draw(Renderer *renderer, const Scene *scene);

// The parts of renderer_draw, for its own files.
void figures_draw_weapon(Renderer *renderer, const Scene *scene);
void figures_draw(Renderer *renderer, const Scene *scene);
void sparks_draw(Renderer *renderer, const Scene *scene);
MxMatrix weapon_placement(const Scene *scene);
MxVec3 pickup_position(const Scene *scene, const Pickup *pickup);

#endif
