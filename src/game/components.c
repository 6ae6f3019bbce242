#include "game/components.h"

#include "game/game.h"

#include <manx/core/memory.h>

#include <manx/core/error.h>

#include <string.h>

struct MxGameComponent {
    MxGame *game;
    MxGameComponentDesc desc;
    bool is_started;
};

static int find(const MxiComponentList *list, const MxGameComponent *component) {
    for (int i = list->count - 1; i >= 0; i--)
        if (list->items[i] == component) return i;
    return -1;
}

// False if it failed. `component` is gone if `is_left` comes back false: its callbacks may destroy it.
static bool start(MxiComponents *components, MxGameComponent *component, bool *is_left) {
    MxGame *game = component->game;
    MxGameComponentDesc desc = component->desc;
    component->is_started = true;
    bool started = !desc.initialize || desc.initialize(game, desc.user);
    if (started && desc.load_content && find(&components->all, component) >= 0)
        started = desc.load_content(game, desc.user);
    *is_left = find(&components->all, component) >= 0;
    return started;
}

bool mxi_components_start(MxiComponents *components) {
    components->has_started = true;
    int index = 0;
    while (index < components->all.count) {
        MxGameComponent *component = components->all.items[index++];
        if (component->is_started) continue;
        bool is_left;
        if (!start(components, component, &is_left)) return false;
        if (!is_left || find(&components->all, component) != index - 1) index = 0; // the list has shifted
    }
    return true;
}

static bool reserve(MxiComponentList *list, int count) {
    return MX_ARRAY_RESERVE(list->items, list->capacity, count);
}

MxGameComponent *mx_game_component_create(MxGame *game, const MxGameComponentDesc *desc) {
    if (!MX_NOT_NULL(game)) return NULL;
    MxiComponents *components = &game->components;
    int count = components->all.count + 1;
    if (!reserve(&components->all, count) || !reserve(&components->updates, count) ||
        !reserve(&components->draws, count))
        return NULL;
    MxGameComponent *component = mx_alloc(1, sizeof *component);
    if (!component) return NULL;
    component->game = game;
    if (desc) component->desc = *desc;
    components->all.items[components->all.count++] = component;
    components->updates_are_stale = components->draws_are_stale = true;
    if (!components->has_started) return component;

    bool is_left;
    bool started = start(components, component, &is_left);
    if (!started && is_left) mx_game_component_destroy(component);
    return started && is_left ? component : NULL;
}

static void leave_gap(MxiComponentList *list, const MxGameComponent *component) {
    int index = find(list, component);
    if (index >= 0) list->items[index] = NULL;
}

void mx_game_component_destroy(MxGameComponent *component) {
    if (!component) return;
    MxiComponents *components = &component->game->components;
    MxiComponentList *all = &components->all;
    int index = find(all, component);
    if (index < 0) return; // called from its own unload_content
    all->count--;
    memmove(all->items + index, all->items + index + 1, (size_t)(all->count - index) * sizeof(MxGameComponent *));
    leave_gap(&components->updates, component);
    leave_gap(&components->draws, component);
    if (component->is_started && component->desc.unload_content)
        component->desc.unload_content(component->game, component->desc.user);
    mx_free(component);
}

void mxi_components_free(MxiComponents *components) {
    while (components->all.count > 0) mx_game_component_destroy(components->all.items[components->all.count - 1]);
    mx_free(components->all.items);
    mx_free(components->updates.items);
    mx_free(components->draws.items);
    *components = (MxiComponents){0};
}

// An insertion sort: stable, free of allocation, and linear for the usual case of equal orders.
static void sort(MxiComponentList *list, const MxiComponentList *all, int (*order)(const MxGameComponent *)) {
    for (list->count = 0; list->count < all->count; list->count++) {
        MxGameComponent *component = all->items[list->count];
        int place = list->count;
        for (; place > 0 && order(list->items[place - 1]) > order(component); place--)
            list->items[place] = list->items[place - 1];
        list->items[place] = component;
    }
}

void mxi_components_update(MxiComponents *components, MxGameTime time) {
    if (components->updates_are_stale) sort(&components->updates, &components->all, mx_game_component_update_order);
    components->updates_are_stale = false;
    for (int i = 0; i < components->updates.count; i++) {
        MxGameComponent *component = components->updates.items[i];
        if (component && !component->desc.disabled && component->desc.update)
            component->desc.update(component->game, time, component->desc.user);
    }
}

void mxi_components_draw(MxiComponents *components, MxGameTime time) {
    if (components->draws_are_stale) sort(&components->draws, &components->all, mx_game_component_draw_order);
    components->draws_are_stale = false;
    for (int i = 0; i < components->draws.count; i++) {
        MxGameComponent *component = components->draws.items[i];
        if (component && !component->desc.hidden && component->desc.draw)
            component->desc.draw(component->game, time, component->desc.user);
    }
}

bool mxi_components_snapshot(MxiComponents *components, MxSnapshot *snapshot) {
    bool is_restoring = mx_snapshot_is_restoring(snapshot);
    int count = components->all.count;
    bool ok = mx_snapshot_field(snapshot, "number of components", &count, sizeof count);
    for (int i = 0; ok && i < count; i++) {
        struct {
            MxGameComponent *component;
            int disabled, hidden, update_order, draw_order;
        } kept = {0};
        if (!is_restoring) {
            kept.component = components->all.items[i];
            kept.disabled = kept.component->desc.disabled;
            kept.hidden = kept.component->desc.hidden;
            kept.update_order = kept.component->desc.update_order;
            kept.draw_order = kept.component->desc.draw_order;
        }
        ok = mx_snapshot_field(snapshot, "component", &kept, sizeof kept);
        if (!ok || !is_restoring || find(&components->all, kept.component) < 0) continue;
        mx_game_component_set_enabled(kept.component, !kept.disabled);
        mx_game_component_set_visible(kept.component, !kept.hidden);
        mx_game_component_set_update_order(kept.component, kept.update_order);
        mx_game_component_set_draw_order(kept.component, kept.draw_order);
    }
    return ok;
}

int mx_game_component_count(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->components.all.count;
}

MxGameComponent *mx_game_component_at(const MxGame *game, int index) {
    if (!MX_NOT_NULL(game)) return NULL;
    return index >= 0 && index < game->components.all.count ? game->components.all.items[index] : NULL;
}

MxGame *mx_game_component_game(const MxGameComponent *component) {
    if (!MX_NOT_NULL(component)) return NULL;
    return component->game;
}

void *mx_game_component_user(const MxGameComponent *component) {
    if (!MX_NOT_NULL(component)) return NULL;
    return component->desc.user;
}

bool mx_game_component_is_enabled(const MxGameComponent *component) {
    if (!MX_NOT_NULL(component)) return false;
    return !component->desc.disabled;
}

void mx_game_component_set_enabled(MxGameComponent *component, bool enabled) {
    if (!MX_NOT_NULL(component)) return;
    component->desc.disabled = !enabled;
}

bool mx_game_component_is_visible(const MxGameComponent *component) {
    if (!MX_NOT_NULL(component)) return false;
    return !component->desc.hidden;
}

void mx_game_component_set_visible(MxGameComponent *component, bool visible) {
    if (!MX_NOT_NULL(component)) return;
    component->desc.hidden = !visible;
}

int mx_game_component_update_order(const MxGameComponent *component) {
    if (!MX_NOT_NULL(component)) return 0;
    return component->desc.update_order;
}

void mx_game_component_set_update_order(MxGameComponent *component, int order) {
    if (!MX_NOT_NULL(component)) return;
    component->desc.update_order = order;
    component->game->components.updates_are_stale = true;
}

int mx_game_component_draw_order(const MxGameComponent *component) {
    if (!MX_NOT_NULL(component)) return 0;
    return component->desc.draw_order;
}

void mx_game_component_set_draw_order(MxGameComponent *component, int order) {
    if (!MX_NOT_NULL(component)) return;
    component->desc.draw_order = order;
    component->game->components.draws_are_stale = true;
}
