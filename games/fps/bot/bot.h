// A player that looks at the world and decides what a person would press.
#ifndef FPS_BOT_BOT_H
#define FPS_BOT_BOT_H

#include "../sim/world.h"

// A zeroed bot is ready to play.
typedef struct Bot {
    const Enemy *foe;
    MxVec3 goal;
    int steps;
} Bot;

// Its `move` is whole numbers, as keys give, and its `turn` is no more than a hand could make in a step.
Command bot_decide(Bot *bot, const World *world);

#endif
