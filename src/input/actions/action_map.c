#include "input/actions/actions.h"

#include <manx/core/error.h>

#include <math.h>
#include <string.h>

MxiAction *mxi_action_map_find(const MxActionMap *map, MxText name) {
    for (int i = 0; i < map->action_count; i++) {
        if (mx_text_equals_ignore_case(name, map->actions[i].name)) return &map->actions[i];
    }
    return NULL;
}

static MxiAction *find_action(const MxActionMap *map, const char *name) {
    MxiAction *action = mxi_action_map_find(map, mx_text(name));
    if (!action) mx_error_misuse("the action map has no action \"%s\"", mx_text(name).data);
    return action;
}

static const MxiActionAxis *find_axis(const MxActionMap *map, const char *name) {
    for (int i = 0; i < map->axis_count; i++) {
        if (mx_text_equals_ignore_case(mx_text(name), map->axes[i].name)) return &map->axes[i];
    }
    mx_error_misuse("the action map has no axis \"%s\"", mx_text(name).data);
    return NULL;
}

static bool add_action(MxActionMap *map, const MxActionDesc *desc) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    MxText name = mx_text(desc->name);
    if (name.size == 0 || strspn(name.data, allowed) != name.size) {
        return mx_error_misuse("the action name \"%s\" must be letters, digits, '_', '-' and '.'", name.data);
    }
    if (mxi_action_map_find(map, name)) return mx_error_misuse("there are two actions named \"%s\"", name.data);
    MxiAction *action = &map->actions[map->action_count];
    if (!mxi_binding_list_parse(mx_text(desc->bindings), &action->defaults)) {
        return mx_error_misuse("action \"%s\": %s", name.data, mx_error());
    }
    action->bindings = action->defaults;
    action->name = mx_arena_copy_text(&map->arena, name);
    map->action_count++;
    return action->name != NULL;
}

static bool add_axis(MxActionMap *map, const MxActionAxisDesc *desc) {
    MxiActionAxis *axis = &map->axes[map->axis_count++];
    axis->name = mx_arena_copy_text(&map->arena, mx_text(desc->name));
    axis->negative = find_action(map, desc->negative);
    axis->positive = find_action(map, desc->positive);
    return axis->name && axis->negative && axis->positive;
}

static bool fill(MxActionMap *map, const MxActionMapDesc *desc) {
    if (!map->input) return mx_error_misuse("an action map needs an input state to read");
    if ((unsigned)desc->player >= MX_GAME_PAD_COUNT) return mx_error_misuse("there is no player %d", (int)desc->player);
    if (desc->action_count < 0 || desc->axis_count < 0 || (desc->action_count > 0 && !desc->actions) ||
        (desc->axis_count > 0 && !desc->axes)) {
        return mx_error_misuse("an action map's counts must match its arrays");
    }
    map->actions = mx_arena_alloc(&map->arena, (size_t)desc->action_count, sizeof *map->actions);
    map->axes = mx_arena_alloc(&map->arena, (size_t)desc->axis_count, sizeof *map->axes);
    bool ok = map->actions && map->axes;
    for (int i = 0; ok && i < desc->action_count; i++) ok = add_action(map, &desc->actions[i]);
    for (int i = 0; ok && i < desc->axis_count; i++) ok = add_axis(map, &desc->axes[i]);
    return ok;
}

MxActionMap *mx_action_map_create(const MxInputState *input, const MxActionMapDesc *desc) {
    if (!MX_NOT_NULL(input)) return NULL;
    const MxActionMapDesc empty = {0};
    if (!desc) desc = &empty;
    MxArena arena = {0};
    MxActionMap *map = mx_arena_alloc(&arena, 1, sizeof *map);
    if (!map) return NULL;
    *map = (MxActionMap){.arena = arena, .input = input, .player = desc->player};
    if (fill(map, desc)) return map;
    mx_action_map_destroy(map);
    return NULL;
}

void mx_action_map_destroy(MxActionMap *map) {
    if (map) mx_arena_free(&map->arena);
}

MxPlayerIndex mx_action_map_player(const MxActionMap *map) {
    if (!MX_NOT_NULL(map)) return MX_PLAYER_INDEX_ONE;
    return map->player;
}

bool mx_action_map_has_action(const MxActionMap *map, const char *action) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return false;
    return mxi_action_map_find(map, mx_text(action)) != NULL;
}

static MxiBindingState read_action(const MxActionMap *map, const MxiAction *action) {
    MxiBindingState total = {0};
    bool held_throughout = false;
    for (int i = 0; action && i < action->bindings.count; i++) {
        MxiBindingState state = mxi_binding_read(action->bindings.items[i], map->input, map->player);
        held_throughout |= state.down && !state.pressed;
        total.down |= state.down;
        total.pressed |= state.pressed;
        total.released |= state.released;
        total.value = fmaxf(total.value, state.value);
        total.motion += state.motion;
    }
    if (held_throughout) total.pressed = total.released = false;
    return total;
}

static MxiBindingState read_axis(const MxActionMap *map, const char *name) {
    const MxiActionAxis *axis = find_axis(map, name);
    if (!axis) return (MxiBindingState){0};
    MxiBindingState positive = read_action(map, axis->positive), negative = read_action(map, axis->negative);
    return (MxiBindingState){.value = positive.value - negative.value, .motion = positive.motion - negative.motion};
}

bool mx_action_map_is_down(const MxActionMap *map, const char *action) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return false;
    return read_action(map, find_action(map, action)).down;
}

bool mx_action_map_was_pressed(const MxActionMap *map, const char *action) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return false;
    return read_action(map, find_action(map, action)).pressed;
}

bool mx_action_map_was_released(const MxActionMap *map, const char *action) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return false;
    return read_action(map, find_action(map, action)).released;
}

float mx_action_map_value(const MxActionMap *map, const char *action) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return 0;
    return read_action(map, find_action(map, action)).value;
}

float mx_action_map_axis(const MxActionMap *map, const char *axis) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(axis)) return 0;
    return read_axis(map, axis).value;
}

float mx_action_map_motion(const MxActionMap *map, const char *axis) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(axis)) return 0;
    return read_axis(map, axis).motion;
}

MxVec2 mx_action_map_vector(const MxActionMap *map, const char *x_axis, const char *y_axis) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(x_axis) || !MX_NOT_NULL(y_axis)) return (MxVec2){0};
    MxVec2 vector = mx_vec2(mx_action_map_axis(map, x_axis), mx_action_map_axis(map, y_axis));
    return mx_vec2_length_squared(vector) > 1 ? mx_vec2_normalize(vector) : vector;
}

static int index_of(const MxiBindingList *list, MxBinding binding) {
    for (int i = 0; i < list->count; i++) {
        if (mx_binding_equals(list->items[i], binding)) return i;
    }
    return -1;
}

// The list's count if it has no binding on that device.
static int primary_index(const MxiBindingList *list, bool on_pad) {
    int i = 0;
    while (i < list->count && (list->items[i].type == MX_BINDING_TYPE_PAD) != on_pad) i++;
    return i;
}

static MxBinding binding_at(const MxiBindingList *list, int index) {
    return index >= 0 && index < list->count ? list->items[index] : (MxBinding){0};
}

// Puts `heir` in the place of `binding`, or just removes that if there is no heir or the list has it already.
static void give_up(MxiBindingList *list, MxBinding binding, MxBinding heir) {
    int index = index_of(list, binding);
    if (index < 0) return;
    if (heir.type && index_of(list, heir) < 0) {
        list->items[index] = heir;
        return;
    }
    list->count--;
    for (int i = index; i < list->count; i++) list->items[i] = list->items[i + 1];
}

MxBinding mx_action_map_binding(const MxActionMap *map, const char *action, int index) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return (MxBinding){0};
    const MxiAction *found = find_action(map, action);
    return found ? binding_at(&found->bindings, index) : (MxBinding){0};
}

MxBinding mx_action_map_primary_binding(const MxActionMap *map, const char *action, bool on_pad) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return (MxBinding){0};
    const MxiAction *found = find_action(map, action);
    return found ? binding_at(&found->bindings, primary_index(&found->bindings, on_pad)) : (MxBinding){0};
}

bool mx_action_map_rebind(MxActionMap *map, const char *action, MxBinding binding) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return false;
    MxiAction *found = find_action(map, action);
    if (!found) return false;
    if (!mx_binding_name(binding).string[0]) return mx_error_misuse("action \"%s\": the binding is not valid", action);
    MxiBindingList *list = &found->bindings;
    int primary = primary_index(list, binding.type == MX_BINDING_TYPE_PAD);
    if (primary == MX_ACTION_MAX_BINDINGS) {
        return mx_error_set("action \"%s\" already has %d bindings", action, MX_ACTION_MAX_BINDINGS);
    }
    MxBinding replaced = binding_at(list, primary);
    int own = index_of(list, binding);
    if (own >= 0) {
        list->items[own] = replaced;
    } else {
        for (int i = 0; i < map->action_count; i++) give_up(&map->actions[i].bindings, binding, replaced);
    }
    if (primary == list->count) list->count++;
    list->items[primary] = binding;
    return true;
}

bool mx_action_map_set_bindings(MxActionMap *map, const char *action, const char *bindings) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(action)) return false;
    MxiAction *found = find_action(map, action);
    if (!found) return false;
    return mxi_binding_list_parse(mx_text(bindings), &found->bindings) ||
           mx_error_set("action \"%s\": %s", action, mx_error());
}

void mx_action_map_reset(MxActionMap *map) {
    if (!MX_NOT_NULL(map)) return;
    for (int i = 0; i < map->action_count; i++) map->actions[i].bindings = map->actions[i].defaults;
}

bool mx_action_map_snapshot(MxActionMap *map, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(snapshot)) return false;
    bool ok = true;
    for (int i = 0; ok && i < map->action_count; i++) {
        MxiBindingList *bindings = &map->actions[i].bindings;
        ok = MX_SNAPSHOT_FIELD(snapshot, bindings->count) &&
             mx_snapshot_field(snapshot, "bindings->items", bindings->items,
                               (size_t)bindings->count * sizeof(MxBinding));
    }
    return ok;
}
