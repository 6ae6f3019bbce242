// Hands a world to the scene kit. It reads the simulation and never changes it.
#ifndef FPS_VIEW_RENDERER_H
#define FPS_VIEW_RENDERER_H

#include "feedback.h"
#include "scenery.h"

typedef struct Renderer {
    MxContentManager *content;
    MxScene *scene;
    MxSceneQuality quality; // that the scene was asked for
    MxTexture spark_texture;
    MxParticleRenderer *particles;
    const MxModel *weapons[WEAPON_COUNT], *enemies[ENEMY_COUNT], *pickups[PICKUP_COUNT], *doors[KEY_COUNT];
    const MxModel *barrel, *trooper;
} Renderer;

// One frame's subject.
typedef struct Frame {
    const World *world;
    Scenery *scenery;
    const Feedback *feedback;
    MxCameraView view;
    float time; // seconds, for what spins and flickers
    bool shows_weapon;
} Frame;

// Fills a zeroed one. Unload it whether or not this succeeds.
bool renderer_load(Renderer *renderer, MxContentManager *content);
void renderer_unload(Renderer *renderer);

// Whether a level can be drawn at a quality as it is. If not, renderer_prepare bakes its light and compiles its
// shaders.
bool renderer_is_ready(const Renderer *renderer, const Scenery *scenery, MxSceneQuality quality);
bool renderer_prepare(Renderer *renderer, Scenery *scenery, MxSceneQuality quality);

// The view from a camera, with the bob of walking, the shake of a blast and the fall at death.
MxCameraView renderer_view(MxFirstPersonCamera aim, const World *world, const Feedback *feedback, MxViewport viewport);

void renderer_draw(const Renderer *renderer, const Frame *frame);

// The parts of those, for the renderer's own files.
bool figures_prepare(const Renderer *renderer);
void figures_draw(const Renderer *renderer, const Frame *frame);
void sparks_draw(const Renderer *renderer, const Frame *frame);
MxMatrix weapon_placement(const Frame *frame);
MxVec3 pickup_position(const Frame *frame, const Pickup *pickup);

#define NARROWEST_VIEW (4.0f / 3) // a narrower window shows as much from side to side as this

#endif
