// What the action map's files share.
#ifndef MANX_SRC_INPUT_ACTIONS_ACTIONS_H
#define MANX_SRC_INPUT_ACTIONS_ACTIONS_H

#include <manx/core/arena.h>
#include <manx/input/action_map.h>

typedef struct MxiBindingState {
    bool down, pressed, released;
    float value, motion;
} MxiBindingState;

typedef struct MxiBindingList {
    MxBinding items[MX_ACTION_MAX_BINDINGS];
    int count;
} MxiBindingList;

typedef struct MxiAction {
    const char *name;
    MxiBindingList bindings, defaults;
} MxiAction;

typedef struct MxiActionAxis {
    const char *name;
    const MxiAction *negative, *positive;
} MxiActionAxis;

struct MxActionMap {
    MxArena arena; // holds the map itself too
    const MxInputState *input;
    MxPlayerIndex player;
    MxiAction *actions;
    MxiActionAxis *axes;
    int action_count, axis_count;
};

// The binding and the player must be valid.
MxiBindingState mxi_binding_read(MxBinding binding, const MxInputState *input, MxPlayerIndex player);

// Reads bindings between commas. On failure the error has the cause but no place.
bool mxi_binding_list_parse(MxText text, MxiBindingList *list);

// NULL, with no error, if there is no such action. Letter case is ignored.
MxiAction *mxi_action_map_find(const MxActionMap *map, MxText name);

#endif
