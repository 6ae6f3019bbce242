// What is kept between runs: the start of the furthest level.
#ifndef FPS_SAVES_H
#define FPS_SAVES_H

#include <manx/storage.h>

#include "sim/world.h"

// The state of a game at the start of a level.
typedef struct Progress {
    char level[128]; // its name in the content
    Loadout loadout;
    int kills;
    float seconds;
} Progress;

// `progress` is set only if the result is MX_SAVE_STATUS_OK.
MxSaveStatus progress_load(const MxStorageContainer *storage, Progress *progress);
bool progress_save(MxStorageContainer *storage, const Progress *progress);

#endif
