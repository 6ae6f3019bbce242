// The past of a run: snapshots at some Updates, and what each Update was given, from which any state between them can
// be simulated again. A moment is named by the number of Updates that have finished.
#ifndef MANX_SRC_GAME_HISTORY_H
#define MANX_SRC_GAME_HISTORY_H

#include <manx/game/game.h>

typedef struct MxiKeyframe {
    MxSnapshot *snapshot;
    int moment;
    bool is_pinned; // the Update before it is never run again
} MxiKeyframe;

// Four bytes of the MxInputState that differ from what the Update before left there.
typedef struct MxiInputChange {
    uint32_t offset, word;
} MxiInputChange;

typedef struct MxiStep {
    double elapsed;
    int change_end; // its changes follow the last step's, up to this one
    bool is_slow;
} MxiStep;

typedef struct MxiHistory {
    int interval;      // Updates from one keyframe to the next
    int max_keyframes; // beyond this, old ones are thinned out until they are
    int max_gap;       // this far apart, and then the oldest are dropped
    MxiKeyframe *keyframes;
    int keyframe_count, keyframe_capacity;
    MxiStep *steps; // from the first keyframe on
    int step_count, step_capacity;
    MxiInputChange *changes;
    int change_count, change_capacity;
    MxSnapshot *spare;
    MxInputState input; // as the last Update left it
} MxiHistory;

// An empty one. NULL on failure.
MxiHistory *mxi_history_create(int interval, int max_keyframes, int max_gap);
void mxi_history_destroy(MxiHistory *history);

// Forgets everything, and begins at the game's present state.
bool mxi_history_restart(MxiHistory *history, MxGame *game);

int mxi_history_first(const MxiHistory *history);
int mxi_history_last(const MxiHistory *history);

// Either side of an Update that runs for the first time, from the last moment.
bool mxi_history_begin_update(MxiHistory *history, MxGame *game, double elapsed);
bool mxi_history_end_update(MxiHistory *history, MxGame *game, bool is_unrepeatable);

// Forgets what came after the game's present moment.
void mxi_history_truncate(MxiHistory *history, MxGame *game);

// The loop must be resimulating for these three.
bool mxi_history_restore(MxGame *game, const MxiKeyframe *keyframe);
void mxi_history_repeat_update(const MxiHistory *history, MxGame *game);
bool mxi_history_seek(const MxiHistory *history, MxGame *game, int moment);

#endif
