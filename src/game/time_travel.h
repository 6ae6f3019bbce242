// Pausing, stepping and scrubbing through a run's history, by keys or by a script's `rewind`.
#ifndef MANX_SRC_GAME_TIME_TRAVEL_H
#define MANX_SRC_GAME_TIME_TRAVEL_H

#include "game/history.h"

typedef struct MxiTimeTravel {
    MxiHistory *history; // NULL unless there is time travel
    bool is_paused;
    bool waits_at_end; // of the script, instead of exiting
    char *title;       // the window's own, while it is paused

    // What the keys have asked for.
    bool wants_switch, wants_take_over;
    bool is_left_shift_down, is_right_shift_down;
    int taps;              // forward, less those back
    int held, held_frames; // the direction of the key that is held, or 0
} MxiTimeTravel;

// Makes the history if the game, its flags or its script ask for one, and takes the keys unless only the script does.
bool mxi_time_travel_open(MxGame *game);
void mxi_time_travel_free(MxiTimeTravel *travel);

// Hears of a key's event before anything else does. True if it is one of time travel's.
bool mxi_time_travel_take_key(const MxInputEvent *event, void *game);

// Does what the keys ask, before a frame. True if that stands in for the frame's Updates.
bool mxi_time_travel_run_frame(MxGame *game);

// Goes back, and forgets what came after.
bool mxi_time_travel_rewind(MxGame *game, int updates);

// Makes the present moment the last, as a recording is told.
void mxi_time_travel_drop_future(MxGame *game);

// Returns to the last moment, where a replay of the run would end.
void mxi_time_travel_return(MxGame *game);

#endif
