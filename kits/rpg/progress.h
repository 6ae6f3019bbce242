// The inside of MxRpgState, for the scripts that change it.
#ifndef MANX_KITS_RPG_PROGRESS_H
#define MANX_KITS_RPG_PROGRESS_H

#include "name.h"

#include <manx/rpg/state.h>

typedef struct Flag {
    Name name;
    int value; // never 0
} Flag;

struct MxRpgState {
    const MxRpgData *data;
    MxInventory inventory;
    Flag *flags; // in order of name
    int flag_count, flag_capacity;
    MxQuestProgress *quests; // with room for every quest
    int quest_count;
    MxRpgEvent events[MX_RPG_MAX_EVENTS];
    int first_event, event_count;
};

// Queues an event, cutting its texts to fit.
void mxi_rpg_state_post(MxRpgState *state, MxRpgEventType type, const char *name, MxText text, int number);

// The quest's line in the log, or NULL if it has not begun.
MxQuestProgress *mxi_rpg_state_progress(const MxRpgState *state, const MxQuest *quest);

// The step with this id; NULL, with mx_error() set, if there is none.
const MxQuestStep *mxi_quest_step(const MxQuest *quest, MxText id);

// A new state like `model` with the progress in a save, or NULL; and putting one in the place of another, which
// releases it.
MxRpgState *mxi_rpg_state_from_save(const MxRpgState *model, const MxSaveData *save);
void mxi_rpg_state_replace(MxRpgState *state, MxRpgState *replacement);

#endif
