// A stick and buttons on the screen, for a phone. They press keys and pad buttons, so the game needs no other change.
// They appear at the first touch, and go when a key or a pad's button is pressed.
#ifndef MANX_UI_TOUCH_CONTROLS_H
#define MANX_UI_TOUCH_CONTROLS_H

#include <manx/game/game.h>
#include <manx/input/action_map.h>

MX_BEGIN_DECLS

enum {
    MX_TOUCH_CONTROLS_MAX_BUTTONS = 4,
    MX_TOUCH_CONTROLS_MAX_SHORTCUTS = 10
};

// What a control presses is a key, mouse button or pad button, written as in MxActionDesc: "Space", "Pad A". With an
// action map it is an action's name instead, and follows the player's rebinding.
typedef struct MxTouchButton {
    const char *label;
    const char *presses; // NULL ends the list
} MxTouchButton;

// The strings must outlive the controls.
typedef struct MxTouchControlsDesc {
    const MxActionMap *actions;

    // What the stick at the bottom left presses; all NULL for no stick. Pad directions are analogue.
    const char *up, *down, *left, *right;

    MxTouchButton buttons[MX_TOUCH_CONTROLS_MAX_BUTTONS];     // under the right thumb; the first is the largest
    MxTouchButton shortcuts[MX_TOUCH_CONTROLS_MAX_SHORTCUTS]; // small ones along the top, such as for pausing

    bool disabled;
} MxTouchControlsDesc;

typedef struct MxTouchControls MxTouchControls;

// Adds the controls to a game, which owns them and draws them over all else. A finger that misses them is the game's,
// but while the mouse is relative it moves the mouse without clicking, as does one on a button. NULL on failure.
MX_API MxTouchControls *mx_touch_controls_create(MxGame *game, const MxTouchControlsDesc *desc);

// Removes them before the game ends. NULL is allowed.
MX_API void mx_touch_controls_destroy(MxTouchControls *controls);

// Disabled controls let go of what they hold, are hidden and take no fingers: for a menu.
MX_API void mx_touch_controls_set_enabled(MxTouchControls *controls, bool enabled);

// Whether they are on the screen.
MX_API bool mx_touch_controls_is_visible(const MxTouchControls *controls);

// The box around the shortcuts, in back-buffer pixels, for a HUD to keep clear of. Empty while none is on the screen.
MX_API MxRect mx_touch_controls_shortcut_bounds(const MxTouchControls *controls);

MX_END_DECLS

#endif
