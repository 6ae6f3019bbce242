// What the world's events leave behind for the eye: particles, flashes, and the timers of the weapon and the HUD.
// Nothing here changes the world.
#ifndef FPS_VIEW_FEEDBACK_H
#define FPS_VIEW_FEEDBACK_H

#include <manx/particles.h>

#include "../sim/world.h"

enum {
    MAX_FLASHES = 3
};

// A brief light on everything near.
typedef struct Flash {
    MxVec3 position, color;
    float range, life;
} Flash;

// An enemy's movement, smoothed.
typedef struct Gait {
    MxVec3 facing;
    float pace, aim;
} Gait;

typedef struct Feedback {
    MxParticleSystem *particles;
    int viewer; // the player whose eyes these are
    Flash flashes[MAX_FLASHES];
    float paces[WORLD_MAX_PLAYERS]; // from 0 to about 1.5

    // Seconds since each kind of the viewer's events, and the last of them.
    float since[EVENT_TYPE_COUNT];
    Event last[EVENT_TYPE_COUNT];

    MxVec2 sway; // radians that the weapon lags behind a turn
    float shake;
    Gait gaits[LEVEL_MAX_OF_A_TYPE]; // last, so that a snapshot can leave out those not in use
} Feedback;

// Fills a zeroed one. Unload it whether or not this succeeds.
bool feedback_load(Feedback *feedback, MxContentManager *content);
void feedback_unload(Feedback *feedback);

void feedback_reset(Feedback *feedback, const World *world, int viewer);
const Player *feedback_player(const Feedback *feedback, const World *world);

// Call it after each step of the world.
void feedback_update(Feedback *feedback, const World *world, MxVec2 turn, float seconds);

// From 1 when an event happens to 0 after `seconds`.
float feedback_pulse(const Feedback *feedback, EventType type, float seconds);

#endif
