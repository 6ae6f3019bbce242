#include "worlds.h"

static bool describe(MxSnapshot *snapshot, void *world) {
    return world_snapshot(world, snapshot);
}

static World *add(Worlds *worlds, const Level *level, WorldKey key) {
    if (!MX_ARRAY_RESERVE(worlds->items, worlds->capacity, worlds->count + 1)) return NULL;
    Loadout loadout = FIRST_LOADOUT;
    loadout.difficulty = key.difficulty;
    World *world =
        key.players > 1 ? world_create_match(level, key.players, key.seed) : world_create(level, loadout, key.seed);
    MxSnapshot *start = world ? mx_snapshot_create() : NULL;
    if (start && mx_snapshot_save(start, describe, world)) {
        worlds->items[worlds->count++] = (KeptWorld){key, world, start};
        return world;
    }
    mx_snapshot_destroy(start);
    world_destroy(world);
    return NULL;
}

World *worlds_start(Worlds *worlds, const Level *level, WorldKey key) {
    for (int i = 0; i < worlds->count; i++) {
        const KeptWorld *kept = &worlds->items[i];
        if (kept->world->level == level && kept->key.players == key.players && kept->key.difficulty == key.difficulty &&
            kept->key.seed == key.seed) {
            return mx_snapshot_restore(kept->start, describe, kept->world) ? kept->world : NULL;
        }
    }
    return add(worlds, level, key);
}

void worlds_unload(Worlds *worlds) {
    for (int i = 0; i < worlds->count; i++) {
        mx_snapshot_destroy(worlds->items[i].start);
        world_destroy(worlds->items[i].world);
    }
    mx_free(worlds->items);
}
