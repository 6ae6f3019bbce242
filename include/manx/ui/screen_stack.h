// A stack of screens (title, game, pause, options), of which the top one has the input.
#ifndef MANX_UI_SCREEN_STACK_H
#define MANX_UI_SCREEN_STACK_H

#include <manx/core/snapshot.h>
#include <manx/game/game.h>

MX_BEGIN_DECLS

enum {
    MX_SCREEN_STACK_MAX_COUNT = 16
};

// Any callback may be NULL.
typedef struct MxScreen {
    const char *name;                              // for mx_screen_stack_top, as in a state file; not copied
    void *user;                                    // passed to every callback
    bool is_overlay;                               // the screen below is drawn too, as under a pause menu
    void (*activated)(MxGame *game, void *user);   // it has come to the top: pushed, or uncovered
    void (*deactivated)(MxGame *game, void *user); // it has left the top: covered, or removed
    void (*update)(MxGame *game, MxGameTime time, void *user);
    void (*draw)(MxGame *game, MxGameTime time, void *user);
} MxScreen;

typedef struct MxScreenStack MxScreenStack;

// An empty stack, which allocates nothing more. `game` is only passed to the screens, and may be NULL. NULL on failure.
MX_API MxScreenStack *mx_screen_stack_create(MxGame *game);

// Releases the stack without calling any screen. NULL is allowed.
MX_API void mx_screen_stack_destroy(MxScreenStack *stack);

// These may be called from any callback. A new top screen is first updated in the next Update, so the key press that
// opened it does not also act on it. Screens are copied.

// Puts a screen on top. False if the stack is full.
MX_API bool mx_screen_stack_push(MxScreenStack *stack, const MxScreen *screen);

// Removes the top screen. False if the stack is empty.
MX_API bool mx_screen_stack_pop(MxScreenStack *stack);

// Puts a screen in the place of the top one.
MX_API void mx_screen_stack_replace(MxScreenStack *stack, const MxScreen *screen);

// Removes every screen, and leaves only this one; or none, if it is NULL.
MX_API void mx_screen_stack_reset(MxScreenStack *stack, const MxScreen *screen);

// The number of screens, and the top one, which is NULL when there are none.
MX_API int mx_screen_stack_count(const MxScreenStack *stack);
MX_API const MxScreen *mx_screen_stack_top(const MxScreenStack *stack);

// Updates the top screen.
MX_API void mx_screen_stack_update(MxScreenStack *stack, MxGameTime time);

// Draws the highest screen that is not an overlay, and then those above it.
MX_API void mx_screen_stack_draw(MxScreenStack *stack, MxGameTime time);

// Saves or restores which screens there are, without calling any.
MX_API bool mx_screen_stack_snapshot(MxScreenStack *stack, MxSnapshot *snapshot);

MX_END_DECLS

#endif
