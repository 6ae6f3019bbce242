// How an enemy chooses its velocity.
#ifndef MANX_KITS_AI_STEERING_H
#define MANX_KITS_AI_STEERING_H

#include <manx/ai/enemy.h>

// The level part of the way from one point to another.
static inline MxVec3 mxi_level_offset(MxVec3 from, MxVec3 to) {
    return mx_vec3(to.x - from.x, 0, to.z - from.z);
}

// Tells the grid that an enemy is being stepped. A grid has no clock, so it knows that a new Update has begun when an
// enemy that has been stepped in this one is stepped again.
void mxi_enemy_check_in(MxEnemy *enemy, MxNavGrid *grid);

// The velocity that takes a chasing enemy toward the target, round walls. Keeps its route up to date.
MxVec3 mxi_enemy_pursue(MxEnemy *enemy, const MxEnemyWorld *world, float seconds);

// A velocity, changed so that the enemy keeps apart from the crowd.
MxVec3 mxi_enemy_separate(const MxEnemy *enemy, const MxEnemyWorld *world, MxVec3 velocity, float seconds);

#endif
