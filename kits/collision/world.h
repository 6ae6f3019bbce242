#ifndef MANX_KITS_COLLISION_WORLD_H
#define MANX_KITS_COLLISION_WORLD_H

#include <manx/collision/character.h>
#include <manx/core/pool.h>

#include "tree.h"

typedef struct Collider {
    MxCollider handle;
    MxCollisionShape shape;
    uint32_t layers, trigger_mask;
    bool is_trigger, is_enabled;
    int leaf;
    void *user;
} Collider;

// The layers on which the tree lists a collider.
static inline uint32_t live_layers(const Collider *collider) {
    return collider->is_enabled ? collider->layers : 0;
}

// The overlaps that the last update found, and room for the next update's. Each is kept as the event that began it.
typedef struct Triggers {
    MxTriggerEvent *overlaps, *next_overlaps, *events;
    int overlap_count, capacity;
} Triggers;

// Characters' memory stays until the world goes, so that a snapshot can bring one back at the same address.
typedef struct Characters {
    MxCharacter **slots;
    int count, capacity;
    int used_count; // the slots after these are as good as new
    int first_free; // among the used: index + 1, or 0
} Characters;

struct MxCollisionWorld {
    MxPool colliders;
    Tree tree; // its items are slots in the pool
    Triggers triggers;
    uint64_t revision;
    Characters characters;
};

// Makes sure of `count` slots.
bool mxi_characters_reserve(MxCollisionWorld *world, int count);

// Describes the slots that are used, and empties the rest.
bool mxi_characters_snapshot(MxCollisionWorld *world, MxSnapshot *snapshot);

#endif
