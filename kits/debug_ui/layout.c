// What every control does: takes a name and a place, and asks what the pointer is doing to it.
#include "state.h"

#include <manx/core/fnv.h>

#include <string.h>

// The share of a control's width that its label takes.
static const float LABEL_SHARE = 0.42f;

Id mxi_debug_hash(Id seed, const void *data, size_t size) {
    Id hash = mx_fnv_add_bytes(seed ^ MX_FNV_START, data, size);
    return hash ? hash : 1;
}

// The window that controls go in; NULL if they are not to be shown.
static Window *open_window(MxDebugUi *ui) {
    mxi_debug_start_frame(ui);
    if (!ui->window) mx_debug_ui_begin(ui, "Tweaks");
    return ui->window && !ui->window->is_folded && !ui->is_hidden ? ui->window : NULL;
}

Id mxi_debug_enter(MxDebugUi *ui, const char *label) {
    const Window *window = open_window(ui);
    if (!window) return 0;
    if (ui->name_count == MX_DEBUG_UI_MAX_CONTROLS) {
        mx_error_misuse("debug_ui has at most %d controls in an Update", MX_DEBUG_UI_MAX_CONTROLS);
        return 0;
    }
    Id name = mxi_debug_hash(window->id, label, strlen(label) + 1);
    int namesakes = 0;
    for (int i = 0; i < ui->name_count; i++) namesakes += ui->names[i] == name;
    ui->names[ui->name_count++] = name;
    return mxi_debug_part(name, namesakes);
}

void mxi_debug_end_row(Window *window) {
    if (window->column > 0) window->top += window->row_height + GAP;
    window->columns = window->column = window->row_height = 0;
}

void mx_debug_ui_row(MxDebugUi *ui, int columns) {
    Window *window = MX_NOT_NULL(ui) ? open_window(ui) : NULL;
    if (!window) return;
    mxi_debug_end_row(window);
    window->columns = mx_clamp_int(columns, 1, MX_DEBUG_UI_MAX_CONTROLS);
}

void mx_debug_ui_set_enabled(MxDebugUi *ui, bool enabled) {
    if (MX_NOT_NULL(ui) && open_window(ui)) ui->is_disabled = !enabled;
}

MxRect mxi_debug_column(MxRect rect, int index, int count, int gap) {
    int left = (int)((int64_t)(rect.width + gap) * index / count);
    int right = (int)((int64_t)(rect.width + gap) * (index + 1) / count) - gap;
    return mx_rect(rect.x + left, rect.y, mx_max_int(right - left, 1), rect.height);
}

static MxRect next_place(const Window *window, int height) {
    MxRect body = mxi_debug_body(window);
    MxRect row = {body.x + MARGIN, body.y + MARGIN + window->top - window->scroll, body.width - 2 * MARGIN, height};
    return mxi_debug_column(row, window->column, mx_max_int(window->columns, 1), GAP);
}

int mxi_debug_next_width(const Window *window) {
    return next_place(window, 0).width;
}

MxRect mxi_debug_place(MxDebugUi *ui, int height) {
    Window *window = ui->window;
    MxRect place = next_place(window, height);
    window->row_height = mx_max_int(window->row_height, height);
    if (++window->column >= window->columns) mxi_debug_end_row(window);
    return place;
}

// A label that is too long loses its start, since what tells `game->player.speed` from its neighbours is its end.
MxRect mxi_debug_labelled_place(MxDebugUi *ui, const char *label, int height) {
    MxRect place = mxi_debug_place(ui, height);
    if (!label[0]) return place;
    int width = (int)((float)place.width * LABEL_SHARE);
    MxText text = mx_text(label);
    for (uint32_t skipped; mxi_debug_fit(ui->font, text, (float)(width - GAP)).size < text.size;)
        mx_text_next_codepoint(&text, &skipped);
    mxi_debug_write(ui, mx_rect(place.x, place.y, width, height), text, MX_TEXT_ALIGN_LEFT);
    return mx_rect(place.x + width, place.y, place.width - width, height);
}

Touch mxi_debug_touch(MxDebugUi *ui, Id id, MxRect rect) {
    if (ui->is_disabled) return (Touch){0};
    const Events *events = &ui->events;
    MxRect seen = mx_rect_intersect(rect, mxi_debug_body(ui->window));
    bool is_hit = events->pressed_window == ui->window && !ui->held && mxi_debug_is_in(ui, seen, events->pressed_at);
    if (is_hit && !events->is_right_press) ui->held = id;
    bool is_over = ui->hot_window == ui->window && mxi_debug_is_in(ui, seen, ui->devices.pointer);
    MxRectF area = mxi_debug_rectf(rect);
    MxVec2 inside = mx_vec2_subtract(mxi_debug_to_units(ui, ui->devices.pointer), mx_rectf_min(area));
    MxVec2 size = mx_vec2_max(mx_vec2(area.width - 1, area.height - 1), MX_VEC2_ONE);
    return (Touch){
        .is_hot = ui->held ? ui->held == id : is_over,
        .is_held = ui->held == id,
        .was_pressed = is_hit && !events->is_right_press,
        .was_clicked = ui->held == id && !ui->devices.is_down && mxi_debug_is_in(ui, seen, ui->devices.pointer),
        .was_right_pressed = is_hit && events->is_right_press,
        .at = mx_vec2_clamp(mx_vec2_divide(inside, size), MX_VEC2_ZERO, MX_VEC2_ONE),
    };
}

int mxi_debug_wheel(MxDebugUi *ui, Id id, const Window *window, MxRect rect) {
    if (ui->scroller_count < MAX_SCROLLERS) ui->scrollers[ui->scroller_count++] = (Scroller){id, window, rect};
    return ui->events.wheel_target == id ? ui->events.wheel : 0;
}
