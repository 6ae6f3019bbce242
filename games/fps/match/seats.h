// Shares the keyboard, the mouse and the pads among the players at one screen. All use the same bindings.
#ifndef FPS_MATCH_SEATS_H
#define FPS_MATCH_SEATS_H

#include "../controls.h"

typedef struct Seats {
    MxInputState input;   // one player's share
    MxActionMap *actions; // reads that
} Seats;

// Takes up the player's bindings. The first call fills a zeroed one.
bool seats_bind(Seats *seats, const MxActionMap *actions);
void seats_unload(Seats *seats);

// The pad of the first of `count` players, who also has the keyboard and mouse; the others have the pads that follow.
// It is -1 if there are too few for them to have one.
int seats_first_pad(const MxInputState *input, int count);

// Makes `seats->actions` read one player's devices.
void seats_select(Seats *seats, const MxInputState *input, int first_pad, int seat);

#endif
