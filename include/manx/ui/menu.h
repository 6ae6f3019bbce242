// A menu of buttons, sliders, toggles, choices and key bindings, worked by mouse, touch, keyboard or pad.
// Updating it needs no graphics device.
#ifndef MANX_UI_MENU_H
#define MANX_UI_MENU_H

#include <manx/input/action_map.h>
#include <manx/ui/theme.h>

MX_BEGIN_DECLS

typedef enum MxMenuItemType {
    MX_MENU_ITEM_TYPE_BUTTON,
    MX_MENU_ITEM_TYPE_LABEL, // text that cannot be selected: a heading, or with no label a gap
    MX_MENU_ITEM_TYPE_TOGGLE,
    MX_MENU_ITEM_TYPE_SLIDER,
    MX_MENU_ITEM_TYPE_CHOICE,
    MX_MENU_ITEM_TYPE_BINDING,
} MxMenuItemType;

// The menu reads and writes the variables that an item points to. They and its strings must outlive the menu.
typedef struct MxMenuItem {
    MxMenuItemType type;
    const char *label;
    int id;             // any number, given back in events
    bool is_disabled;   // dimmed and passed over
    const char *detail; // button: text at its right, such as a price

    bool *is_on; // toggle

    float *value; // slider
    float min, max;
    float step;         // default a twentieth of the range
    bool is_percentage; // shows 0.5 as 50%

    int *choice; // choice: an index into `choices`
    const char *const *choices;
    int choice_count;

    const char *action; // binding: the name of an action in the menu's action map
} MxMenuItem;

typedef struct MxMenuDesc {
    const char *title;       // not copied
    const MxMenuItem *items; // copied
    int item_count;
    MxActionMap *actions;   // for binding items
    const MxUiTheme *theme; // copied; default mx_ui_theme_default()
    int width;              // in the theme's units; default 150 for plain buttons, otherwise 300
} MxMenuDesc;

typedef enum MxMenuEventType {
    MX_MENU_EVENT_TYPE_NONE,
    MX_MENU_EVENT_TYPE_SELECTED,  // the highlight moved to the item
    MX_MENU_EVENT_TYPE_ACTIVATED, // a button was pressed
    MX_MENU_EVENT_TYPE_CHANGED,   // a toggle, slider, choice or binding has a new value
    MX_MENU_EVENT_TYPE_CANCELLED, // the player wants to go back
} MxMenuEventType;

typedef struct MxMenuEvent {
    MxMenuEventType type;
    int id, index; // of the selected item; index is -1 if there is none
} MxMenuEvent;

typedef struct MxMenu MxMenu;

// A NULL description makes an empty menu. NULL on failure, such as an item that lacks its variable.
MX_API MxMenu *mx_menu_create(const MxMenuDesc *desc);

// NULL is allowed.
MX_API void mx_menu_destroy(MxMenu *menu);

// The menu's copy of an item, to change its label, detail or is_disabled. NULL for an index out of range.
MX_API MxMenuItem *mx_menu_item(MxMenu *menu, int index);

// Replaces the items, for a list that changes. Allocates only if there are more than ever before.
MX_API bool mx_menu_set_items(MxMenu *menu, const MxMenuItem *items, int item_count);

// The index of the highlighted item, or -1 if none can be selected.
MX_API int mx_menu_selected(const MxMenu *menu);

// Highlights an item, or the next that can be selected, and ends any drag or rebinding. Call it when showing the menu.
MX_API void mx_menu_select(MxMenu *menu, int index);

// Whether it is waiting for the player to press a new binding. Escape, or five seconds, ends the wait.
MX_API bool mx_menu_is_rebinding(const MxMenu *menu);

// Saves or restores the items, the highlight, and any drag, repeat or rebinding; not what the items point to.
MX_API bool mx_menu_snapshot(MxMenu *menu, MxSnapshot *snapshot);

// In the three below, the menu is centred in `area`, in back-buffer pixels, and scrolls if it does not fit. `scale` is
// the number of pixels to a unit of the theme: see mx_ui_scale.

// Acts on one Update's input.
MX_API MxMenuEvent mx_menu_update(MxMenu *menu, const MxInputState *input, MxRect area, int scale, float elapsed);

// Where an item's row is; empty if it is scrolled out of view.
MX_API MxRect mx_menu_item_bounds(const MxMenu *menu, int index, MxRect area, int scale);

// Draws the menu in a batch that has begun. Point sampling keeps a pixel font crisp.
MX_API void mx_menu_draw(const MxMenu *menu, MxSpriteBatch *batch, MxRect area, int scale);

MX_END_DECLS

#endif
