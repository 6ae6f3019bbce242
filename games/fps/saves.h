// What is kept between runs: the settings, and the start of the furthest level.
#ifndef FPS_SAVES_H
#define FPS_SAVES_H

#include <manx/input.h>
#include <manx/storage.h>

#include "sim/world.h"

#define MIN_SENSITIVITY 0.2f
#define MAX_SENSITIVITY 3.0f
#define MIN_FIELD_OF_VIEW 50.0f
#define MAX_FIELD_OF_VIEW 100.0f

typedef struct Settings {
    float sensitivity;
    bool invert;
    float field_of_view; // degrees, from top to bottom
    float effects_volume, music_volume;
    bool full_screen, antialiasing;
} Settings;

// The state of a game at the start of a level.
typedef struct Progress {
    char level[128]; // its name in the content
    Loadout loadout;
    int kills;
    float seconds;
} Progress;

// Whatever is missing or out of range gets its default. The bindings go straight into `actions`.
Settings settings_load(const MxStorageContainer *storage, MxActionMap *actions);
bool settings_save(MxStorageContainer *storage, const Settings *settings, const MxActionMap *actions);

// `progress` is set only if the result is MX_SAVE_STATUS_OK.
MxSaveStatus progress_load(const MxStorageContainer *storage, Progress *progress);
bool progress_save(MxStorageContainer *storage, const Progress *progress);

#endif
