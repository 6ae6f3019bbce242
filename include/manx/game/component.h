// Parts of a game that the loop updates and draws by themselves, after the game's own callbacks.
#ifndef MANX_GAME_COMPONENT_H
#define MANX_GAME_COMPONENT_H

#include <manx/game/game.h>

MX_BEGIN_DECLS

typedef struct MxGameComponent MxGameComponent;

// The callbacks are as in MxGameDesc, and any may be NULL. One with `draw` is XNA's DrawableGameComponent.
typedef struct MxGameComponentDesc {
    void *user;
    bool (*initialize)(MxGame *game, void *user);
    bool (*load_content)(MxGame *game, void *user);
    void (*update)(MxGame *game, MxGameTime time, void *user);
    void (*draw)(MxGame *game, MxGameTime time, void *user);
    void (*unload_content)(MxGame *game, void *user);
    int update_order, draw_order; // lower goes first; equals go in the order of their creation
    bool disabled, hidden;
} MxGameComponentDesc;

// Adds a component to the game, which owns it. One made in the game's `initialize` is initialised and loaded when that
// returns; any other, at once. One that another component makes joins in from the next pass. NULL on failure.
MX_API MxGameComponent *mx_game_component_create(MxGame *game, const MxGameComponentDesc *desc);

// Unloads and removes a component, at any time: even from its own callback. NULL is allowed.
MX_API void mx_game_component_destroy(MxGameComponent *component);

// The game's components, in the order of their creation. NULL for an index out of range.
MX_API int mx_game_component_count(const MxGame *game);
MX_API MxGameComponent *mx_game_component_at(const MxGame *game, int index);

// What the component was made with.
MX_API MxGame *mx_game_component_game(const MxGameComponent *component);
MX_API void *mx_game_component_user(const MxGameComponent *component);

// Whether it is updated.
MX_API bool mx_game_component_is_enabled(const MxGameComponent *component);
MX_API void mx_game_component_set_enabled(MxGameComponent *component, bool enabled);

// Whether it is drawn.
MX_API bool mx_game_component_is_visible(const MxGameComponent *component);
MX_API void mx_game_component_set_visible(MxGameComponent *component, bool visible);

// Its place among the components. A change counts from the next Update or Draw.
MX_API int mx_game_component_update_order(const MxGameComponent *component);
MX_API void mx_game_component_set_update_order(MxGameComponent *component, int order);
MX_API int mx_game_component_draw_order(const MxGameComponent *component);
MX_API void mx_game_component_set_draw_order(MxGameComponent *component, int order);

MX_END_DECLS

#endif
