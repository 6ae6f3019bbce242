// A menu's state and layout, which its input and its drawing share.
#ifndef MANX_KITS_UI_MENU_H
#define MANX_KITS_UI_MENU_H

#include <manx/ui/menu.h>
#include <manx/ui/navigator.h>

struct MxMenu {
    const char *title;
    MxMenuItem *items;
    int item_count, item_capacity;
    MxActionMap *actions;
    MxUiTheme theme;
    int width;

    int selected, first_visible;
    MxNavigator navigator;
    bool has_pointer; // `pointer` is where the mouse was in the last update
    MxVec2 pointer;
    bool is_dragging;
    float rebind_time_left;
    MxKeyboardState keyboard; // from the last update, for the labels on the keys
};

typedef struct MxiMenuLayout {
    MxRect panel, title, first_row;
    int first_visible, visible_count;
    int scale, inset;
} MxiMenuLayout;

MxiMenuLayout mxi_menu_layout(const MxMenu *menu, MxRect area, int scale);

// Empty if the item is out of view.
MxRect mxi_menu_row(const MxiMenuLayout *layout, int index);

// The right-hand part of a row, where its value is; and within that a slider's track.
MxRect mxi_menu_control(const MxiMenuLayout *layout, MxRect row);
MxRect mxi_menu_track(const MxiMenuLayout *layout, MxRect row);

// False, as misuse, if a size is out of range.
bool mxi_menu_check_theme(const MxUiTheme *theme);

bool mxi_menu_can_select(const MxMenu *menu, int index);

// The first item that can be selected, going round from `index` in steps of 1 or -1; or -1.
int mxi_menu_next_selectable(const MxMenu *menu, int index, int step);

#endif
