// An immediate-mode interface: in each Update, call a function for each window and control that should be there. It
// draws itself over the game, and takes only the input that it uses. Sizes are in units: a line of text is 12 high.
#ifndef MANX_DEBUG_UI_UI_H
#define MANX_DEBUG_UI_UI_H

#include <manx/game/game.h>

MX_BEGIN_DECLS

enum {
    MX_DEBUG_UI_MAX_WINDOWS = 32,   // shown at once
    MX_DEBUG_UI_MAX_CONTROLS = 4096 // in an Update; any more are left out, as misuse
};

typedef struct MxDebugUi MxDebugUi;

// The game's interface, which the game owns and the first call makes. NULL on failure.
MX_API MxDebugUi *mx_debug_ui(MxGame *game);

// Puts the controls that follow in the window with this title, until the next begin or end. It first appears at the
// top right, and the user can move, resize and fold it. Controls that are in no window go in one called "Tweaks".
MX_API void mx_debug_ui_begin(MxDebugUi *ui, const char *title);
MX_API void mx_debug_ui_end(MxDebugUi *ui);

// As mx_debug_ui_begin, with the place where it first appears. A width of 0 is the usual one, and with a height of 0 it
// follows its contents.
MX_API void mx_debug_ui_begin_at(MxDebugUi *ui, const char *title, MxRect place);

// Puts the next `columns` controls side by side.
MX_API void mx_debug_ui_row(MxDebugUi *ui, int columns);

// With false, the controls that follow are grey and do nothing, until the next call or the next window.
MX_API void mx_debug_ui_set_enabled(MxDebugUi *ui, bool enabled);

// Whether the windows are shown, as they are at first. Hidden ones take no input and change nothing.
MX_API bool mx_debug_ui_is_visible(const MxDebugUi *ui);
MX_API void mx_debug_ui_set_visible(MxDebugUi *ui, bool visible);

// The pixels to a unit, from 1 to 8. With 0, as at first, it is 1 for each 400 of the back buffer's shorter side.
MX_API void mx_debug_ui_set_scale(MxDebugUi *ui, int scale);

// Whether the pointer is over a window or is dragging a control; and whether a field has the keyboard. A game needs
// neither to ignore clicks and keys, which never reach it then.
MX_API bool mx_debug_ui_has_pointer(const MxDebugUi *ui);
MX_API bool mx_debug_ui_has_keyboard(const MxDebugUi *ui);

MX_END_DECLS

#endif
