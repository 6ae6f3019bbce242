// A game's options: display, volumes, sensitivity, rebinding and any rows of its own. The screen loads them, applies
// them and saves them. Updating it needs no graphics device.
#ifndef MANX_UI_OPTIONS_SCREEN_H
#define MANX_UI_OPTIONS_SCREEN_H

#include <manx/game/game.h>
#include <manx/storage/save_file.h>
#include <manx/ui/menu.h>

MX_BEGIN_DECLS

enum {
    MX_OPTIONS_SCREEN_MAX_ITEMS = 16,
    MX_OPTIONS_SCREEN_MAX_BINDINGS = 48
};

// Each field is saved under its own name. The screen applies the first four itself.
typedef struct MxOptions {
    bool full_screen, vsync;            // at first as the window is
    float effects_volume, music_volume; // from 0 to 1; at first 0.8 and 0.5
    float sensitivity;                  // a factor for looking around, from 0.2 to 3; at first 1
    bool invert;                        // of looking up and down
} MxOptions;

// A toggle, slider or choice of the game's own, saved under `key`. Its variable holds the default beforehand.
typedef struct MxOptionsItem {
    const char *key;
    MxMenuItem item;
} MxOptionsItem;

// An action that the player may rebind.
typedef struct MxOptionsBinding {
    const char *label, *action;
} MxOptionsBinding;

// The description and its arrays are copied; all else that it points to must outlive the screen.
typedef struct MxOptionsScreenDesc {
    MxStorageContainer *container; // with NULL, nothing is loaded or saved
    const char *path;              // default "settings.json"
    const MxSaveFormat *format;    // default: version 1, editable

    bool has_look; // shows sensitivity and inversion
    bool no_music; // leaves out its volume
    const MxOptionsItem *items;
    int item_count;

    MxActionMap *actions; // all its bindings are saved under "bindings"
    const MxOptionsBinding *bindings;
    int binding_count; // with none, there is no page of controls

    const MxUiTheme *theme; // copied; default mx_ui_theme_default()
} MxOptionsScreenDesc;

typedef struct MxOptionsScreen MxOptionsScreen;

// Loads the options and applies them; a value that is missing or out of range keeps its default. The game owns the
// screen. Changes are saved by themselves, as is a switch to full screen that is made elsewhere, such as by F11.
// NULL on failure.
MX_API MxOptionsScreen *mx_options_screen_create(MxGame *game, const MxOptionsScreenDesc *desc);

// Removes it before the game ends. NULL is allowed.
MX_API void mx_options_screen_destroy(MxOptionsScreen *screen);

// The options as they are.
MX_API MxOptions mx_options_screen_options(const MxOptionsScreen *screen);

// Whether the last attempt to save failed; the cause is logged.
MX_API bool mx_options_screen_has_failed_to_save(const MxOptionsScreen *screen);

// Changes the look, as for a font of another size. False if the theme is out of range.
MX_API bool mx_options_screen_set_theme(MxOptionsScreen *screen, const MxUiTheme *theme);

// Goes to the first row of the first page. Call it when showing the screen.
MX_API void mx_options_screen_open(MxOptionsScreen *screen);

// As mx_menu_update. The result is CANCELLED when the player has left, CHANGED when a value has, ACTIVATED when the
// page has turned, and SELECTED when the highlight has moved.
MX_API MxMenuEventType mx_options_screen_update(MxOptionsScreen *screen, MxRect area, int scale, float elapsed);

// As mx_menu_draw.
MX_API void mx_options_screen_draw(const MxOptionsScreen *screen, MxSpriteBatch *batch, MxRect area, int scale);

// Saves or restores the pages, the bindings, and every value but full_screen and vsync, which stay the window's.
MX_API bool mx_options_screen_snapshot(MxOptionsScreen *screen, MxSnapshot *snapshot);

MX_END_DECLS

#endif
