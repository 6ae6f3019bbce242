// A player that looks at the world and decides what a person would press.
#ifndef FPS_BOT_BOT_H
#define FPS_BOT_BOT_H

#include "../sim/world.h"

// A zeroed bot is ready to play.
typedef struct Bot {
    int player;
    int foe; // from 1: an enemy's number, or in a deathmatch a rival's; 0 for none
    MxVec3 goal;
    int steps;
} Bot;

// Its `move` is whole numbers, as keys give, and its `turn` is no more than a hand could make in a step.
Command bot_decide(Bot *bot, const World *world);

#endif
