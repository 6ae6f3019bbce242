// What the files of the simulation call in one another.
#ifndef FPS_SIM_RULES_H
#define FPS_SIM_RULES_H

#include "world.h"

// Drops the event if the step already has too many.
void world_emit(World *world, Event event);

int player_number(const World *world, const Player *player);
bool player_spawn(World *world, Player *player, const Thing *start);

// Stands a player at a start, at rest.
void player_place(Player *player, const Thing *start);
void player_step(World *world, Player *player, Command command, float seconds);
void player_hurt(World *world, Player *player, float damage, MxVec3 from, int attacker);

// Gives the player a pickup. False if it would be of no use.
bool player_take(World *world, Player *player, const PickupKind *pickup);

bool enemy_spawn(World *world, const Thing *thing);
void enemies_step(World *world, float seconds);
void enemies_hear(World *world, MxVec3 noise);
void enemy_hurt(World *world, Enemy *enemy, float damage, MxVec3 point);

// Doors, pickups, barrels, exits and solid props.
bool fixture_spawn(World *world, const Thing *thing);
void fixtures_step(World *world, float seconds);

// Fires all of a shot's pellets along a unit ray.
void shot_fire(World *world, const Shot *shot, MxRay ray, int owner);
void shot_explode(World *world, const Shot *shot, MxVec3 center, int owner);
void bolts_step(World *world, float seconds);

// Puts a deathmatch's players at their starts.
bool deathmatch_start(World *world);
void deathmatch_score(World *world, Player *victim, int killer);

void escape_step(World *world, float seconds);

#endif
