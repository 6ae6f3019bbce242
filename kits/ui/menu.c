#include "menu.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

// In the theme's units.
enum {
    BUTTONS_WIDTH = 150,
    CONTROLS_WIDTH = 300,
    ROW_INSET = 6,
    TITLE_GAP = 4,
    SLIDER_TEXT_WIDTH = 32
};

enum {
    MAX_SIZE = 4096,
    MAX_SCALE = 256,
    CONTROL_PERCENT = 56
};

static const char *missing_part(const MxMenu *menu, const MxMenuItem *item) {
    switch (item->type) {
    case MX_MENU_ITEM_TYPE_BUTTON:
    case MX_MENU_ITEM_TYPE_LABEL: return NULL;
    case MX_MENU_ITEM_TYPE_TOGGLE: return item->is_on ? NULL : "`is_on`";
    case MX_MENU_ITEM_TYPE_SLIDER:
        if (!item->value) return "`value`";
        if (!isfinite(item->step) || item->step < 0) return "a `step` of 0 or more";
        return item->min < item->max && isfinite(item->max - item->min) ? NULL : "a `min` below its `max`";
    case MX_MENU_ITEM_TYPE_CHOICE:
        return item->choice && item->choices && item->choice_count > 0 ? NULL
                                                                       : "`choice`, `choices` and `choice_count`";
    case MX_MENU_ITEM_TYPE_BINDING:
        if (!menu->actions) return "the menu to have an action map";
        return mx_action_map_has_action(menu->actions, item->action) ? NULL : "an `action` that is in the action map";
    default: return "a known type";
    }
}

bool mx_menu_set_items(MxMenu *menu, const MxMenuItem *items, int item_count) {
    if (!MX_NOT_NULL(menu)) return false;
    if (item_count < 0 || (item_count > 0 && !items)) return mx_error_misuse("a menu's count must match its items");
    for (int i = 0; i < item_count; i++) {
        const char *missing = missing_part(menu, &items[i]);
        if (missing) return mx_error_misuse("menu item %d (\"%s\") needs %s", i, mx_text(items[i].label).data, missing);
    }
    if (!MX_ARRAY_RESERVE(menu->items, menu->item_capacity, item_count)) return false;
    if (item_count > 0) memmove(menu->items, items, (size_t)item_count * sizeof *items);
    menu->item_count = item_count;
    menu->selected = mxi_menu_next_selectable(menu, menu->selected < item_count ? menu->selected : item_count - 1, 1);
    return true;
}

bool mxi_menu_check_theme(const MxUiTheme *theme) {
    return (theme->row_height > 0 && theme->row_height <= MAX_SIZE && theme->padding >= 0 &&
            theme->padding <= MAX_SIZE && theme->font_scale > 0) ||
           mx_error_misuse("a menu's theme has a size out of range; start from mx_ui_theme_default()");
}

static bool is_sized(const MxMenu *menu) {
    if (menu->width < 0 || menu->width > MAX_SIZE) return mx_error_misuse("a menu's width is out of range");
    return mxi_menu_check_theme(&menu->theme);
}

MxMenu *mx_menu_create(const MxMenuDesc *desc) {
    const MxMenuDesc empty = {0};
    if (!desc) desc = &empty;
    MxMenu *menu = mx_alloc(1, sizeof *menu);
    if (!menu) return NULL;
    menu->title = desc->title;
    menu->actions = desc->actions;
    menu->theme = desc->theme ? *desc->theme : mx_ui_theme_default();
    menu->width = desc->width;
    if (is_sized(menu) && mx_menu_set_items(menu, desc->items, desc->item_count)) return menu;
    mx_menu_destroy(menu);
    return NULL;
}

void mx_menu_destroy(MxMenu *menu) {
    if (menu) mx_free(menu->items);
    mx_free(menu);
}

MxMenuItem *mx_menu_item(MxMenu *menu, int index) {
    if (!MX_NOT_NULL(menu)) return NULL;
    if (index >= 0 && index < menu->item_count) return &menu->items[index];
    mx_error_misuse("a menu of %d items has no item %d", menu->item_count, index);
    return NULL;
}

bool mxi_menu_can_select(const MxMenu *menu, int index) {
    return index >= 0 && index < menu->item_count && menu->items[index].type != MX_MENU_ITEM_TYPE_LABEL &&
           !menu->items[index].is_disabled;
}

int mxi_menu_next_selectable(const MxMenu *menu, int index, int step) {
    if (index < 0 && step > 0) index = 0;
    for (int tried = 0; tried < menu->item_count; tried++, index += step) {
        index = (index % menu->item_count + menu->item_count) % menu->item_count;
        if (mxi_menu_can_select(menu, index)) return index;
    }
    return -1;
}

int mx_menu_selected(const MxMenu *menu) {
    if (!MX_NOT_NULL(menu)) return -1;
    return menu->selected;
}

void mx_menu_select(MxMenu *menu, int index) {
    if (!MX_NOT_NULL(menu)) return;
    menu->selected = mxi_menu_next_selectable(menu, index, 1);
    menu->navigator = (MxNavigator){0};
    menu->has_pointer = menu->is_dragging = false;
    menu->rebind_time_left = 0;
}

bool mx_menu_is_rebinding(const MxMenu *menu) {
    if (!MX_NOT_NULL(menu)) return false;
    return menu->rebind_time_left > 0;
}

static int width_in_units(const MxMenu *menu) {
    if (menu->width > 0) return menu->width;
    for (int i = 0; i < menu->item_count; i++) {
        if (menu->items[i].type > MX_MENU_ITEM_TYPE_LABEL || menu->items[i].detail) return CONTROLS_WIDTH;
    }
    return BUTTONS_WIDTH;
}

// The scroll position nearest to the last one that shows the selected item.
static int first_visible(const MxMenu *menu, int visible_count) {
    int first = menu->first_visible, selected = menu->selected;
    if (selected >= 0) {
        if (selected == mxi_menu_next_selectable(menu, 0, 1)) first = 0; // with any heading above it
        first = mx_clamp_int(first, selected - visible_count + 1, selected);
    }
    return mx_clamp_int(first, 0, menu->item_count - visible_count);
}

MxiMenuLayout mxi_menu_layout(const MxMenu *menu, MxRect area, int scale) {
    scale = mx_clamp_int(scale, 1, MAX_SCALE);
    int row_height = menu->theme.row_height * scale, padding = menu->theme.padding * scale;
    int title_height = menu->title ? row_height + TITLE_GAP * scale : 0;
    int room = (area.height - 2 * padding - title_height) / row_height;
    int visible_count = menu->item_count > 0 ? mx_clamp_int(room, 1, menu->item_count) : 0;
    int width = mx_clamp_int(area.width, 0, width_in_units(menu) * scale);
    int height = 2 * padding + title_height + visible_count * row_height;

    MxRect panel = {area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height};
    MxRect title = {panel.x + padding, panel.y + padding, width - 2 * padding, row_height};
    return (MxiMenuLayout){
        .panel = panel,
        .title = title,
        .first_row = mx_rect_offset(title, 0, title_height),
        .first_visible = first_visible(menu, visible_count),
        .visible_count = visible_count,
        .scale = scale,
        .inset = ROW_INSET * scale,
    };
}

MxRect mxi_menu_row(const MxiMenuLayout *layout, int index) {
    if (index < layout->first_visible || index - layout->first_visible >= layout->visible_count) return MX_RECT_EMPTY;
    return mx_rect_offset(layout->first_row, 0, (index - layout->first_visible) * layout->first_row.height);
}

MxRect mxi_menu_control(const MxiMenuLayout *layout, MxRect row) {
    int width = row.width * CONTROL_PERCENT / 100;
    return mx_rect(mx_rect_right(row) - layout->inset - width, row.y, width, row.height);
}

MxRect mxi_menu_track(const MxiMenuLayout *layout, MxRect row) {
    MxRect track = mxi_menu_control(layout, row);
    track.width -= SLIDER_TEXT_WIDTH * layout->scale;
    return track;
}

MxRect mx_menu_item_bounds(const MxMenu *menu, int index, MxRect area, int scale) {
    if (!MX_NOT_NULL(menu)) return MX_RECT_EMPTY;
    MxiMenuLayout layout = mxi_menu_layout(menu, area, scale);
    return mxi_menu_row(&layout, index);
}

bool mx_menu_snapshot(MxMenu *menu, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(menu) || !MX_NOT_NULL(snapshot)) return false;
    MX_SNAPSHOT_ARRAY(snapshot, menu->items, menu->item_count, menu->item_capacity);
    mx_snapshot_skip_comparison(snapshot); // they are mostly addresses
    MX_SNAPSHOT_FIELD(snapshot, menu->selected);
    MX_SNAPSHOT_FIELD(snapshot, menu->first_visible);
    MX_CLEAR_PADDING(menu->navigator, has_begun, held);
    MX_SNAPSHOT_FIELD(snapshot, menu->navigator);
    MX_SNAPSHOT_FIELD(snapshot, menu->has_pointer);
    MX_SNAPSHOT_FIELD(snapshot, menu->pointer);
    MX_SNAPSHOT_FIELD(snapshot, menu->is_dragging);
    return MX_SNAPSHOT_FIELD(snapshot, menu->rebind_time_left);
}
