// Named buttons and axes over keyboard, mouse and pad, which the player can rebind.
#ifndef MANX_INPUT_ACTION_MAP_H
#define MANX_INPUT_ACTION_MAP_H

#include <manx/core/snapshot.h>
#include <manx/input/binding.h>

MX_BEGIN_DECLS

enum {
    MX_ACTION_MAX_BINDINGS = 8
};

typedef struct MxActionDesc {
    const char *name;     // letters, digits, '_', '-' and '.'
    const char *bindings; // the defaults, between commas: "Space, Mouse Right, Pad A"
} MxActionDesc;

// An axis is two actions that pull opposite ways, so each way is rebound as a button is.
typedef struct MxActionAxisDesc {
    const char *name;
    const char *negative, *positive; // names of actions
} MxActionAxisDesc;

// The arrays and their strings are copied.
typedef struct MxActionMapDesc {
    const MxActionDesc *actions;
    int action_count;
    const MxActionAxisDesc *axes;
    int axis_count;
    MxPlayerIndex player; // whose pad it reads
} MxActionMapDesc;

typedef struct MxActionMap MxActionMap;

// A map that reads `input`, which must outlive it: mx_game_input_state(game). It needs no update call. NULL on failure.
MX_API MxActionMap *mx_action_map_create(const MxInputState *input, const MxActionMapDesc *desc);

// NULL is allowed.
MX_API void mx_action_map_destroy(MxActionMap *map);

// Whose pad the map reads.
MX_API MxPlayerIndex mx_action_map_player(const MxActionMap *map);

// Whether there is such an action. Letter case is ignored in all names.
MX_API bool mx_action_map_has_action(const MxActionMap *map, const char *action);

// Reading. An unknown name is misuse, and reads as false or 0.

// Whether any of the action's bindings is held.
MX_API bool mx_action_map_is_down(const MxActionMap *map, const char *action);

// Whether the action began, or ended, since the last Update. A second binding pressed while one is held does neither.
MX_API bool mx_action_map_was_pressed(const MxActionMap *map, const char *action);
MX_API bool mx_action_map_was_released(const MxActionMap *map, const char *action);

// How hard the action is pushed, from 0 to 1, past a circular dead zone.
MX_API float mx_action_map_value(const MxActionMap *map, const char *action);

// An axis, from -1 to 1.
MX_API float mx_action_map_axis(const MxActionMap *map, const char *axis);

// Two axes as a vector no longer than 1, so that a diagonal is no faster than a straight line.
MX_API MxVec2 mx_action_map_vector(const MxActionMap *map, const char *x_axis, const char *y_axis);

// The pixels that the mouse moved along an axis's "Motion" bindings since the last Update. It is a distance, where the
// others are rates, so it is kept apart: turn = motion * sensitivity + axis * speed * elapsed.
MX_API float mx_action_map_motion(const MxActionMap *map, const char *axis);

// Rebinding

// The action's bindings, in order; a zeroed one past the last.
MX_API MxBinding mx_action_map_binding(const MxActionMap *map, const char *action, int index);

// The action's first binding on the pad, or its first on the keyboard or mouse; a zeroed one if it has none.
MX_API MxBinding mx_action_map_primary_binding(const MxActionMap *map, const char *action, bool on_pad);

// Makes `binding` the action's primary one on its device. Any other action that had it gets the replaced one instead,
// so nothing is left unbound or bound twice. False, changing nothing, if it is not valid or there is no room.
MX_API bool mx_action_map_rebind(MxActionMap *map, const char *action, MxBinding binding);

// Replaces all of an action's bindings with a list written as in MxActionDesc. False, changing nothing, if it is bad.
MX_API bool mx_action_map_set_bindings(MxActionMap *map, const char *action, const char *bindings);

// Restores the defaults.
MX_API void mx_action_map_reset(MxActionMap *map);

// All the bindings as versioned text, to keep with the game's settings; release it with mx_free. NULL on failure.
MX_API char *mx_action_map_save(const MxActionMap *map);

// Takes bindings from such text. Actions that it lacks keep theirs, and those that the map lacks are passed over with a
// warning. False, changing nothing, if a line is bad; `file_name` is for the error.
MX_API bool mx_action_map_load(MxActionMap *map, const char *text, const char *file_name);

// Saves or restores the bindings, which are all the state that a map has.
MX_API bool mx_action_map_snapshot(MxActionMap *map, MxSnapshot *snapshot);

MX_END_DECLS

#endif
