// What the world's events leave behind for the eye: particles, flashes, and the timers of the weapon and the HUD.
// Nothing here changes the world.
#ifndef FPS_VIEW_FEEDBACK_H
#define FPS_VIEW_FEEDBACK_H

#include "../sim/world.h"

enum {
    MAX_PARTICLES = 512,
    MAX_FLASHES = 3
};

// The tiles of sparks.png.
typedef enum SparkShape {
    SPARK_GLOW,
    SPARK_DOT,
    SPARK_STAR,
    SPARK_SMOKE,
    SPARK_RING,
    SPARK_STREAK,
    SPARK_SHAFT,
    SPARK_TILES = 8,
} SparkShape;

typedef struct Particle {
    SparkShape shape;
    MxVec3 position, velocity, color;
    MxVec3 normal; // of the surface that it marks; zero for one that faces the eye
    float size, end_size, angle;
    float opacity; // 0 for one that adds light
    float gravity;
    float trail; // seconds of its path that it is stretched over
    float age, life;
} Particle;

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
    MxRandom random;
    Particle particles[MAX_PARTICLES];
    int next_particle;
    Flash flashes[MAX_FLASHES];
    Gait gaits[LEVEL_MAX_OF_A_TYPE];

    // Seconds since each kind of event, and the last of them.
    float since[EVENT_TYPE_COUNT];
    Event last[EVENT_TYPE_COUNT];

    MxVec2 sway; // radians that the weapon lags behind a turn
    float pace;  // the player's, from 0 to about 1.5
    float shake;
} Feedback;

void feedback_reset(Feedback *feedback, const World *world);

// Call it after each step of the world.
void feedback_update(Feedback *feedback, const World *world, MxVec2 turn, float seconds);

// From 1 when an event happens to 0 after `seconds`.
float feedback_pulse(const Feedback *feedback, EventType type, float seconds);

#endif
