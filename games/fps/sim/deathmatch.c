// The rules of a deathmatch: where players arrive, what scores, and when a round ends.
#include "rules.h"

static const float RESPAWN_SECONDS = 2, SHIELD_SECONDS = 1.5f, INTERMISSION_SECONDS = 7;
static const float LEAST_LUCK = 0.6f; // a start's distance from rivals counts for between this share and all of it
static const float LONG_AGO = 100;

static bool is_start(const Thing *thing) {
    return thing->type == THING_START || thing->type == THING_SPAWN;
}

// One that is far from every living rival.
static const Thing *choose_start(World *world) {
    const Level *level = world->level;
    const Thing *best = world->start;
    float most_room = 0;
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        if (!is_start(thing)) continue;
        float room = LEVEL_MAX_SIDE * CELL_SIZE;
        for (const Player *rival = world->players; rival < world->players + world->player_count; rival++) {
            if (player_is_alive(rival)) room = mx_min(room, mx_vec3_distance(thing->position, player_position(rival)));
        }
        room *= mx_random_float(&world->random, LEAST_LUCK, 1);
        if (room <= most_room) continue;
        best = thing;
        most_room = room;
    }
    return best;
}

static void set_solid(World *world, const Player *player, bool is_solid) {
    mx_collider_set_enabled(world->collision, mx_character_collider(player->body), is_solid);
}

static void respawn(World *world, Player *player) {
    player_place(player, choose_start(world));
    player->loadout = FIRST_LOADOUT;
    player->shield = SHIELD_SECONDS;
    set_solid(world, player, true);
    world_emit(world,
               (Event){EVENT_SPAWN, 0, player_chest(player), MX_VEC3_UP, .player = player_number(world, player)});
}

static void start_round(World *world) {
    world->winner = NOBODY;
    world->bolt_count = 0;
    for (int i = 0; i < world->pickup_count; i++) world->pickups[i].is_taken = false;
    for (int i = 0; i < world->player_count; i++) world->players[i].loadout.health = 0;
    for (Player *player = world->players; player < world->players + world->player_count; player++) {
        player->frags = player->deaths = 0;
        if (!player->has_left) respawn(world, player);
    }
}

bool deathmatch_start(World *world) {
    int starts = 0;
    for (int i = 0; i < world->level->thing_count; i++) starts += is_start(&world->level->things[i]);
    if (starts < world->player_count) {
        return mx_error_set("%d players need a start and %d spawns, and the map has %d", world->player_count,
                            world->player_count - 1, starts - 1);
    }
    for (Player *player = world->players; player < world->players + world->player_count; player++) {
        if (!player_spawn(world, player, world->start)) return false;
        for (int key = 0; key < KEY_COUNT; key++) player->has_key[key] = true;
        player->since_death = player->since_hit = LONG_AGO;
    }
    start_round(world);
    return true;
}

// A death that no rival caused costs a frag.
void deathmatch_score(World *world, Player *victim, int killer) {
    int number = player_number(world, victim);
    victim->deaths++;
    victim->since_death = 0;
    victim->killer = killer == number ? NOBODY : killer;
    set_solid(world, victim, false);
    world_emit(world, (Event){EVENT_FRAG, number, player_chest(victim), MX_VEC3_UP, .player = victim->killer});
    if (victim->killer == NOBODY) {
        victim->frags--;
    } else if (++world->players[killer].frags == WINNING_FRAGS) {
        world->players[killer].rounds_won++;
        world->winner = killer;
        world->intermission = INTERMISSION_SECONDS;
    }
}

void world_remove_player(World *world, int number) {
    Player *player = &world->players[number];
    if (player->has_left) return;
    player->has_left = true;
    player->loadout.health = 0;
    player->since_death = LONG_AGO;
    set_solid(world, player, false);
}

static void step_player(World *world, Player *player, Command command, float seconds) {
    if (player->has_left) return;
    player->since_death += seconds;
    player->since_hit += seconds;
    player->shield = mx_max(0, player->shield - seconds);
    if (!player_is_alive(player) && player->since_death >= RESPAWN_SECONDS) respawn(world, player);
    command.fire &= world->winner == NOBODY;
    player_step(world, player, player_is_alive(player) ? command : (Command){0}, seconds);
}

void world_step_match(World *world, const Command *commands, float seconds) {
    world->event_count = 0;
    world->time += seconds;
    fixtures_step(world, seconds);
    // Whoever moves first wins a tie, so they take turns at that.
    for (int turn = 0; turn < world->player_count; turn++) {
        int i = (world->steps + turn) % world->player_count;
        step_player(world, &world->players[i], commands[i], seconds);
    }
    bolts_step(world, seconds);
    world->steps++;
    if (world->winner == NOBODY) return;
    world->intermission -= seconds;
    if (world->intermission <= 0) start_round(world);
}
