// The geometry of a character's moves. Nothing here has a speed or a clock, and every move is a sweep.
//
// The capsule that is swept is a skin thinner than the character's, and backs off to leave that skin clear, so
// sliding along a surface never catches on its seams. No move has any part against the direction that was asked for,
// which is why a character that is pushed into a corner comes to rest and does not jitter.
#ifndef MANX_KITS_COLLISION_MOVER_H
#define MANX_KITS_COLLISION_MOVER_H

#include <manx/collision/world.h>

typedef struct Mover {
    const MxCollisionWorld *world;
    MxCollisionFilter filter;
    float radius, height, skin, step_height;
    float level_cosine; // a surface whose normal has at least this Y can be stood on
    float max_gradient; // the same slope, as rise over run
} Mover;

typedef struct Ground {
    MxCollider collider; // null in the air
    MxVec3 normal;
    float height; // of the point that carries the character; on the edge of a step this is above the feet
} Ground;

typedef struct Stance {
    MxVec3 feet;
    Ground ground;
} Stance;

// Moves, sliding along whatever is in the way. Returns whether anything was.
bool mxi_mover_slide(const Mover *mover, MxVec3 *feet, MxVec3 motion);

// Moves level by `motion`, following slopes and steps if it is on the ground, and leaving the ground where that falls
// away. Returns whether a wall held it back.
bool mxi_mover_walk(const Mover *mover, Stance *stance, MxVec3 motion);

// Moves up. Returns whether a ceiling stopped it.
bool mxi_mover_rise(const Mover *mover, MxVec3 *feet, float distance);

// Moves down, sliding off what is too steep, and sets the ground if it lands.
void mxi_mover_fall(const Mover *mover, Stance *stance, float distance);

// Whether the capsule overlaps nothing there.
bool mxi_mover_fits(const Mover *mover, MxVec3 feet);

// Pushes the capsule out of what it overlaps, but never through anything else. False if it cannot get free.
bool mxi_mover_escape(const Mover *mover, MxVec3 *feet);

#endif
