// The worlds that have been played. Each is kept, and put back as new when it is played again, so that a snapshot from
// an earlier level still has its world to go back into.
#ifndef FPS_WORLDS_H
#define FPS_WORLDS_H

#include "sim/world.h"

// With its level, all that a world is made from.
typedef struct WorldKey {
    int players;
    DifficultyId difficulty;
    uint64_t seed;
} WorldKey;

typedef struct KeptWorld {
    WorldKey key;
    World *world;
    MxSnapshot *start;
} KeptWorld;

// Zeroed, there are none.
typedef struct Worlds {
    KeptWorld *items;
    int count, capacity;
} Worlds;

// A world at its start, which the list owns. NULL on failure.
World *worlds_start(Worlds *worlds, const Level *level, WorldKey key);
void worlds_unload(Worlds *worlds);

#endif
