// A world's state, for going back in time and for comparing one machine's with another's.
#include <string.h>

#include "world.h"

#include <manx/core/fnv.h>

#define FIELD_RANGE(snapshot, name, first, end) \
    mx_snapshot_field(snapshot, name, &(first), (size_t)((char *)&(end) - (char *)&(first)))
#define USED_ITEMS(snapshot, items, count) mx_snapshot_field(snapshot, #items, items, (size_t)(count) * sizeof *(items))

bool world_snapshot(World *world, MxSnapshot *snapshot) {
    for (int i = 0; i < world->player_count; i++) {
        MX_CLEAR_PADDING(world->players[i].camera, is_flying, lens);
        MX_CLEAR_PADDING(world->players[i].loadout, has_weapon, ammo);
    }
    MX_SNAPSHOT_FIELD(snapshot, world->random);
    FIELD_RANGE(snapshot, "world's clocks and scores", world->outcome, world->players);
    MX_SNAPSHOT_FIELD(snapshot, world->bolt_count);
    USED_ITEMS(snapshot, world->bolts, world->bolt_count);
    USED_ITEMS(snapshot, world->players, world->player_count);
    USED_ITEMS(snapshot, world->enemies, world->enemy_count);
    USED_ITEMS(snapshot, world->doors, world->door_count);
    USED_ITEMS(snapshot, world->pickups, world->pickup_count);
    USED_ITEMS(snapshot, world->barrels, world->barrel_count);
    if (mx_snapshot_is_restoring(snapshot)) world->event_count = 0;
    return mx_collision_world_snapshot(world->collision, snapshot) && mx_nav_grid_snapshot(world->grid, snapshot);
}

// Hashes a number at a time. Whole numbers in the game are small enough for a float to hold.
static uint64_t mix(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = mx_fnv_add(hash, bits);
    }
    return hash;
}

#define MIX(hash, ...) ((hash) = mix(hash, (const float[]){__VA_ARGS__}, MX_COUNT_OF(((const float[]){__VA_ARGS__}))))
#define XYZ(vector) (vector).x, (vector).y, (vector).z

static uint64_t mix_player(uint64_t hash, const Player *player) {
    const Loadout *loadout = &player->loadout;
    MxVec3 feet = player_position(player);
    MIX(hash, XYZ(feet), XYZ(player->velocity), player->camera.position.y, player->camera.yaw, player->camera.pitch);
    MIX(hash, loadout->health, (float)loadout->weapon, player->kick, player->cooldown, player->raising, player->shield);
    MIX(hash, (float)player->frags, (float)player->deaths, (float)player->rounds_won, player->has_left);
    for (int i = 0; i < WEAPON_COUNT; i++) MIX(hash, loadout->has_weapon[i], (float)loadout->ammo[i]);
    return hash;
}

uint64_t world_checksum(const World *world) {
    uint64_t hash = MX_FNV_START;
    MxRandom random = world->random;
    float next = mx_random_float(&random, 0, 1);
    MIX(hash, next, (float)world->steps, (float)world->winner, world->intermission);
    for (int i = 0; i < world->player_count; i++) hash = mix_player(hash, &world->players[i]);
    for (int i = 0; i < world->bolt_count; i++) MIX(hash, XYZ(world->bolts[i].position), (float)world->bolts[i].owner);
    for (int i = 0; i < world->door_count; i++) MIX(hash, world->doors[i].open);
    for (int i = 0; i < world->pickup_count; i++) MIX(hash, world->pickups[i].is_taken, world->pickups[i].absence);
    for (int i = 0; i < world->barrel_count; i++) MIX(hash, world->barrels[i].health, world->barrels[i].absence);
    return hash;
}

uint64_t rules_checksum(const Level *level) {
    uint64_t hash = MX_FNV_START;
    MIX(hash, (float)level->width, (float)level->height);
    for (int i = 0; i < level->width * level->height; i++) {
        const Area *area = level_area(level, mx_point(i % level->width, i / level->width));
        if (area) MIX(hash, (float)i, area->floor, area->ceiling, area->rise, (float)area->uphill, area->hurt);
    }
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++)
        MIX(hash, (float)thing->type, (float)thing->kind, (float)thing->facing, XYZ(thing->position),
            XYZ(thing->solid));
    for (const WeaponKind *weapon = WEAPONS; weapon < WEAPONS + WEAPON_COUNT; weapon++) {
        const Shot *shot = &weapon->shot;
        MIX(hash, weapon->interval, weapon->kick, (float)weapon->max_ammo);
        MIX(hash, shot->damage, (float)shot->pellets, shot->spread, shot->speed, shot->blast);
    }
    for (int i = 0; i < PICKUP_COUNT; i++) MIX(hash, PICKUPS[i].health, (float)PICKUPS[i].ammo);
    return hash;
}
