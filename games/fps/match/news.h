// The events that are still to be seen and heard. A rival's shot is often known only when the step in which it was
// fired is simulated again. It must be shown then, and what was shown the first time must not.
#ifndef FPS_MATCH_NEWS_H
#define FPS_MATCH_NEWS_H

#include "../sim/world.h"

enum {
    NEWS_STEPS = 64 // more than are ever simulated again
};

// Zeroed, there is none.
typedef struct News {
    uint32_t told[NEWS_STEPS][WORLD_MAX_PLAYERS + 1]; // for a step and a player, or nobody: a bit for each EventType
    int newest_step;
    Event events[WORLD_MAX_EVENTS];
    int event_count;
} News;

// Call it after each step of the world.
void news_gather(News *news, const World *world, bool is_again);

// Moves the events that have been gathered into the world, in place of its last step's.
void news_publish(News *news, World *world);

#endif
