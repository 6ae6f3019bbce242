// A game's components, and the loop's passes over them.
#ifndef MANX_SRC_GAME_COMPONENTS_H
#define MANX_SRC_GAME_COMPONENTS_H

#include <manx/game/component.h>

typedef struct MxiComponentList {
    MxGameComponent **items;
    int count, capacity;
} MxiComponentList;

// A zeroed one is empty.
typedef struct MxiComponents {
    MxiComponentList all;
    // The order of each pass. It is remade only as the pass begins; meanwhile a destroyed component leaves a NULL.
    MxiComponentList updates, draws;
    bool updates_are_stale, draws_are_stale;
    bool has_started;
} MxiComponents;

// Initialises and loads those made so far; later ones do that as they are made.
bool mxi_components_start(MxiComponents *components);
void mxi_components_update(MxiComponents *components, MxGameTime time);
void mxi_components_draw(MxiComponents *components, MxGameTime time);

// Their switches and orders. A restore neither makes nor destroys any.
bool mxi_components_snapshot(MxiComponents *components, MxSnapshot *snapshot);

// Destroys those that are left, the newest first.
void mxi_components_free(MxiComponents *components);

#endif
