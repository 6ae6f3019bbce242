// A player's progress: flags, inventory and quests. Also the conditions and effects that text files change it with.
//
// Conditions:  met_elder | kills >= 3 | has potion [2] | room potion [2] | quest herbs new|active|done|STEP,
//              with `not`, `and` and `or` (which binds loosest).
// Effects:     set FLAG [N] | clear FLAG | add FLAG N | give ITEM [N] | take ITEM [N] | quest ID STEP|done | shop ID |
//              emit NAME [TEXT], separated by semicolons.
#ifndef MANX_RPG_STATE_H
#define MANX_RPG_STATE_H

#include <manx/core/snapshot.h>
#include <manx/rpg/inventory.h>
#include <manx/storage/save_data.h>

MX_BEGIN_DECLS

#define MX_RPG_MAX_FLAGS 16384
#define MX_RPG_MAX_EFFECTS 32 // in one list
#define MX_RPG_MAX_EVENTS 64  // waiting; beyond that the oldest is dropped

typedef struct MxRpgState MxRpgState;

typedef struct MxQuestStep {
    const char *id, *text;
} MxQuestStep;

// A [quest id] record.
typedef struct MxQuest {
    const char *id, *title;
    const MxQuestStep *steps; // its step.ID keys
    int step_count;
    const char *done_text;
    const MxRpgRecord *record;
} MxQuest;

// A line of the quest log.
typedef struct MxQuestProgress {
    const MxQuest *quest;
    const MxQuestStep *step; // NULL once it is done
} MxQuestProgress;

typedef enum MxRpgEventType {
    MX_RPG_EVENT_TYPE_GIVE,    // `number` of the item `name` were given
    MX_RPG_EVENT_TYPE_TAKE,    // or taken
    MX_RPG_EVENT_TYPE_QUEST,   // the quest `name` reached the step `text`, or "done"
    MX_RPG_EVENT_TYPE_SHOP,    // the shop `name` is to be opened
    MX_RPG_EVENT_TYPE_EMIT,    // emit NAME TEXT; `number` is the text's value if it is a whole number
    MX_RPG_EVENT_TYPE_REFUSED, // a dialogue's or an object's effects could not be done; `text` says why
    MX_RPG_EVENT_TYPE_OBJECT,  // the object with id `number`, class `name` and name `text` was activated
    MX_RPG_EVENT_TYPE_LOCKED,  // or was not, because of its condition
    MX_RPG_EVENT_TYPE_MAP,     // the map `name` was entered or loaded; earlier entities are gone
} MxRpgEventType;

// Something for the game to show, sound or do.
typedef struct MxRpgEvent {
    MxRpgEventType type;
    char name[MX_RPG_NAME_SIZE], text[MX_RPG_NAME_SIZE];
    int number;
} MxRpgEvent;

// The quest with this id, or NULL.
MX_API const MxQuest *mx_rpg_data_quest(const MxRpgData *data, const char *id);

// A new game. `data` must outlive it. A `slot_count` of 0 means 24. NULL on failure.
MX_API MxRpgState *mx_rpg_state_create(const MxRpgData *data, int slot_count);

// NULL is allowed.
MX_API void mx_rpg_state_destroy(MxRpgState *state);

// Makes it a new game again.
MX_API void mx_rpg_state_reset(MxRpgState *state);

// Its definitions, and its inventory, which the game may change.
MX_API const MxRpgData *mx_rpg_state_data(const MxRpgState *state);
MX_API MxInventory *mx_rpg_state_inventory(MxRpgState *state);

// A flag is a named whole number, 0 until it is set: a game can keep its hit points in one, and have them saved.
MX_API int mx_rpg_state_flag(const MxRpgState *state, const char *name);
MX_API bool mx_rpg_state_set_flag(MxRpgState *state, const char *name, int value);

// The quests that have begun, in the order that they did; NULL beyond the end.
MX_API int mx_rpg_state_quest_count(const MxRpgState *state);
MX_API const MxQuestProgress *mx_rpg_state_quest_at(const MxRpgState *state, int index);

// Whether a condition holds. NULL and "" do; a malformed one does not, and is logged.
MX_API bool mx_rpg_state_test(const MxRpgState *state, const char *condition);

// Does all of the effects or, if one cannot be done (no room, too few to take), none, with mx_error() set. NULL and ""
// have none.
MX_API bool mx_rpg_state_apply(MxRpgState *state, const char *effects);

// Whether mx_rpg_state_apply would succeed.
MX_API bool mx_rpg_state_can_apply(const MxRpgState *state, const char *effects);

// Applies the `use` of an item that is held, if its `use_if` holds. It is used up only if its effects take it.
MX_API bool mx_rpg_state_use_item(MxRpgState *state, const MxItem *item);

// Takes the oldest event. False if there is none.
MX_API bool mx_rpg_state_next_event(MxRpgState *state, MxRpgEvent *event);

// Check spelling, and that the items, quests and shops exist; for conditions and effects in a game's own records.
MX_API bool mx_rpg_check_condition(const MxRpgData *data, const char *condition);
MX_API bool mx_rpg_check_effects(const MxRpgData *data, const char *effects);

// Writes the progress into an object, under "rpg", or replaces it with that. A failed read changes nothing.
MX_API bool mx_rpg_state_write(const MxRpgState *state, MxSaveData *save);
MX_API bool mx_rpg_state_read(MxRpgState *state, const MxSaveData *save);

// Saves or restores the flags, the inventory, the quests and the waiting events.
MX_API bool mx_rpg_state_snapshot(MxRpgState *state, MxSnapshot *snapshot);

MX_END_DECLS

#endif
