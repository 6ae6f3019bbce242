#include "drawing.h"
#include "menu.h"

#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include <math.h>
#include <stdio.h>

// In the theme's units.
enum {
    TRACK_HEIGHT = 2,
    KNOB_WIDTH = 4,
    KNOB_HEIGHT = 8,
    SWITCH_WIDTH = 18,
    MARKER_WIDTH = 2
};

// One row being drawn.
typedef struct Row {
    MxSpriteBatch *batch;
    const MxMenu *menu;
    const MxiMenuLayout *layout;
    const MxMenuItem *item;
    MxRect bounds, control;
    MxColor text, accent;
} Row;

static void draw_text(const Row *row, const char *text, MxRect bounds, unsigned alignment, MxColor color) {
    mx_ui_draw_text(row->batch, &row->menu->theme, text, bounds, alignment, color, row->layout->scale);
}

// A bar of `height` units, centred in the row from top to bottom.
static void draw_bar(const Row *row, int x, int width, int height, MxColor color) {
    height *= row->layout->scale;
    mxi_ui_fill(row->batch, mx_rect(x, row->bounds.y + (row->bounds.height - height) / 2, width, height), color);
}

static void draw_toggle(const Row *row) {
    int scale = row->layout->scale, width = SWITCH_WIDTH * scale, knob = (KNOB_HEIGHT - 2) * scale, x = row->control.x;
    bool is_on = *row->item->is_on;
    draw_bar(row, x, width, KNOB_HEIGHT, is_on ? row->accent : row->menu->theme.track);
    draw_bar(row, is_on ? x + width - scale - knob : x + scale, knob, KNOB_HEIGHT - 2,
             is_on ? row->menu->theme.highlight : row->text);
    draw_text(row, is_on ? "On" : "Off", row->control, MX_TEXT_ALIGN_RIGHT, row->text);
}

static void draw_slider(const Row *row) {
    const MxMenuItem *item = row->item;
    MxRect track = mxi_menu_track(row->layout, row->bounds);
    float fraction = fminf(fmaxf((*item->value - item->min) / (item->max - item->min), 0), 1);
    int knob = KNOB_WIDTH * row->layout->scale, filled = (int)(fraction * (float)(track.width - knob));
    draw_bar(row, track.x, track.width, TRACK_HEIGHT, row->menu->theme.track);
    draw_bar(row, track.x, filled, TRACK_HEIGHT, row->accent);
    draw_bar(row, track.x + filled, knob, KNOB_HEIGHT, row->text);

    char text[32];
    snprintf(text, sizeof text, item->is_percentage ? "%.0f%%" : "%.4g",
             *item->value * (item->is_percentage ? 100 : 1));
    MxRect rest = {mx_rect_right(track), track.y, row->control.width - track.width, track.height};
    draw_text(row, text, rest, MX_TEXT_ALIGN_RIGHT, row->text);
}

static void draw_choice(const Row *row) {
    const MxMenuItem *item = row->item;
    const char *chosen = item->choices[mx_clamp_int(*item->choice, 0, item->choice_count - 1)];
    draw_text(row, "<", row->control, MX_TEXT_ALIGN_LEFT, row->accent);
    draw_text(row, ">", row->control, MX_TEXT_ALIGN_RIGHT, row->accent);
    draw_text(row, chosen, mx_rect_inflate(row->control, -2 * row->layout->inset, 0), MX_TEXT_ALIGN_CENTER, row->text);
}

// The keyboard or mouse binding on the left, and the pad's on the right.
static void draw_binding(const Row *row, bool is_selected) {
    if (is_selected && mx_menu_is_rebinding(row->menu)) {
        draw_text(row, "Press a key or button...", row->control, MX_TEXT_ALIGN_LEFT, row->accent);
        return;
    }
    MxRect half = row->control;
    half.width /= 2;
    for (int on_pad = 0; on_pad < 2; on_pad++, half.x += half.width) {
        MxBinding binding = mx_action_map_primary_binding(row->menu->actions, row->item->action, on_pad);
        MxBindingName label = mx_binding_label(binding, &row->menu->keyboard);
        draw_text(row, binding.type ? label.string : "-", half, on_pad ? MX_TEXT_ALIGN_RIGHT : MX_TEXT_ALIGN_LEFT,
                  binding.type ? row->text : row->menu->theme.disabled_text);
    }
}

static void draw_row(MxSpriteBatch *batch, const MxMenu *menu, const MxiMenuLayout *layout, int index) {
    const MxUiTheme *theme = &menu->theme;
    const MxMenuItem *item = &menu->items[index];
    bool is_selected = index == menu->selected && !item->is_disabled;
    Row row = {batch, menu, layout, item, mxi_menu_row(layout, index), .text = theme->text, .accent = theme->accent};
    row.control = mxi_menu_control(layout, row.bounds);
    if (item->is_disabled) row.text = row.accent = theme->disabled_text;
    if (is_selected) {
        row.text = theme->selected_text;
        mxi_ui_fill(batch, row.bounds, theme->highlight);
        draw_bar(&row, row.bounds.x, MARKER_WIDTH * layout->scale, theme->row_height, theme->accent);
    }

    MxRect label = mx_rect_inflate(row.bounds, -layout->inset, 0);
    bool has_control = item->type > MX_MENU_ITEM_TYPE_LABEL;
    if (has_control) label.width -= row.control.width + layout->inset;
    MxColor label_color = item->type == MX_MENU_ITEM_TYPE_LABEL ? row.accent : row.text;
    bool is_centred = !has_control && !item->detail;
    draw_text(&row, item->label, label, is_centred ? MX_TEXT_ALIGN_CENTER : MX_TEXT_ALIGN_LEFT, label_color);

    switch (item->type) {
    case MX_MENU_ITEM_TYPE_TOGGLE: draw_toggle(&row); break;
    case MX_MENU_ITEM_TYPE_SLIDER: draw_slider(&row); break;
    case MX_MENU_ITEM_TYPE_CHOICE: draw_choice(&row); break;
    case MX_MENU_ITEM_TYPE_BINDING: draw_binding(&row, is_selected); break;
    default: draw_text(&row, item->detail, row.control, MX_TEXT_ALIGN_RIGHT, row.accent); break;
    }
}

static void draw_scroll_bar(MxSpriteBatch *batch, const MxMenu *menu, const MxiMenuLayout *layout) {
    int width = MARKER_WIDTH * layout->scale;
    int64_t height = (int64_t)layout->visible_count * layout->first_row.height;
    MxRect bar = {mx_rect_right(layout->first_row) + width, layout->first_row.y, width, (int)height};
    mxi_ui_fill(batch, bar, menu->theme.highlight);
    bar.y += (int)(height * layout->first_visible / menu->item_count);
    bar.height = (int)((height * layout->visible_count + menu->item_count - 1) / menu->item_count);
    mxi_ui_fill(batch, bar, menu->theme.text);
}

void mx_menu_draw(const MxMenu *menu, MxSpriteBatch *batch, MxRect area, int scale) {
    if (!MX_NOT_NULL(menu) || !MX_NOT_NULL(batch)) return;
    const MxUiTheme *theme = &menu->theme;
    MxiMenuLayout layout = mxi_menu_layout(menu, area, scale);
    mx_ui_draw_panel(batch, theme, layout.panel, layout.scale);
    if (menu->title) {
        MxRect title = layout.title;
        mx_ui_draw_text(batch, theme, menu->title, title, MX_TEXT_ALIGN_CENTER, theme->accent, layout.scale);
        mxi_ui_fill(batch, mx_rect(title.x, mx_rect_bottom(title), title.width, layout.scale), theme->border);
    }
    for (int i = 0; i < layout.visible_count; i++) draw_row(batch, menu, &layout, layout.first_visible + i);
    if (layout.visible_count < menu->item_count) draw_scroll_bar(batch, menu, &layout);
}
