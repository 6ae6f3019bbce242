// The controls that choose one of several items.
#include "state.h"

enum {
    DROP_DOWN_ROWS = 8,
    MAX_ROWS = 256,
    WHEEL_A_ROW = MX_MOUSE_WHEEL_NOTCH / 2
};

typedef struct Items {
    const char *const *names;
    int count;
} Items;

static Id enter(MxDebugUi *ui, const char *label, const int *index, Items items) {
    if (!MX_NOT_NULL(ui) || !MX_NOT_NULL(label) || !MX_NOT_NULL(index)) return 0;
    if (items.count == 0 || (items.count > 0 && items.names)) return mxi_debug_enter(ui, label);
    mx_error_misuse("\"%s\" counts %d items but does not give them", label, items.count);
    return 0;
}

static const char *name_of(Items items, int index) {
    return index >= 0 && index < items.count && items.names[index] ? items.names[index] : "";
}

bool mx_debug_ui_choice(MxDebugUi *ui, const char *label, int *index, const char *const *items, int count) {
    Id id = enter(ui, label, index, (Items){items, count});
    if (!id) return false;
    int old = *index;
    MxRect rect = mxi_debug_labelled_place(ui, label, ROW_HEIGHT);
    for (int i = 0; i < count; i++) {
        const char *name = name_of((Items){items, count}, i);
        if (mxi_debug_push_button(ui, mxi_debug_part(id, i), mxi_debug_column(rect, i, count, 1), name, i == *index))
            *index = i;
    }
    return *index != old;
}

// Moves a list by the wheel and by its bar, which it draws. Returns the room that is left for the items.
static MxRect scroll(MxDebugUi *ui, Memory *memory, MxRect rect, int rows, int count) {
    MxRect track = {mx_rect_right(rect) - MARGIN, rect.y, MARGIN, rect.height};
    memory->wheel += mxi_debug_wheel(ui, memory->id, ui->window, rect);
    memory->scroll = mx_clamp_int(memory->scroll - memory->wheel / WHEEL_A_ROW, 0, count - rows);
    memory->wheel %= WHEEL_A_ROW;
    if (mxi_debug_touch(ui, mxi_debug_part(memory->id, -1), track).is_held)
        memory->scroll = mxi_debug_scroll_to(track, mxi_debug_to_units(ui, ui->devices.pointer).y, rows, count);
    mxi_debug_fill(ui, mxi_debug_thumb(track, memory->scroll, rows, count), FAINT_COLOR);
    return mx_rect(rect.x, rect.y, rect.width - MARGIN, rect.height);
}

// True if an item is clicked, even the one that was selected.
static bool show_list(MxDebugUi *ui, Memory *memory, MxRect rect, int *index, Items items) {
    int rows = rect.height / ROW_HEIGHT;
    // A selection that the game has made is brought into view.
    if (*index != memory->index && *index >= 0 && *index < items.count)
        memory->scroll = mx_clamp_int(memory->scroll, *index - rows + 1, *index);
    mxi_debug_fill(ui, rect, WELL_COLOR);
    if (items.count > rows)
        rect = scroll(ui, memory, rect, rows, items.count);
    else
        memory->scroll = 0;
    bool was_clicked = false;
    for (int row = 0; row < rows && row < items.count; row++) {
        int item = memory->scroll + row;
        MxRect place = {rect.x, rect.y + row * ROW_HEIGHT, rect.width, ROW_HEIGHT};
        Touch touch = mxi_debug_touch(ui, mxi_debug_part(memory->id, item), place);
        if (touch.was_clicked) *index = item;
        was_clicked |= touch.was_clicked;
        if (item == *index || touch.is_hot) mxi_debug_fill(ui, place, item == *index ? ACCENT_COLOR : HOT_COLOR);
        mxi_debug_write(ui, mx_rect_inflate(place, -TEXT_INSET, 0), mx_text(name_of(items, item)), MX_TEXT_ALIGN_LEFT);
    }
    memory->index = *index;
    return was_clicked;
}

bool mx_debug_ui_list(MxDebugUi *ui, const char *label, int *index, const char *const *items, int count, int rows) {
    Id id = enter(ui, label, index, (Items){items, count});
    if (!id) return false;
    int old = *index;
    MxRect rect = mxi_debug_labelled_place(ui, label, mx_clamp_int(rows, 1, MAX_ROWS) * ROW_HEIGHT);
    show_list(ui, mxi_debug_memory(ui, id), rect, index, (Items){items, count});
    return *index != old;
}

bool mx_debug_ui_drop_down(MxDebugUi *ui, const char *label, int *index, const char *const *items, int count) {
    Id id = enter(ui, label, index, (Items){items, count});
    if (!id) return false;
    int old = *index;
    Memory *memory = mxi_debug_memory(ui, id);
    MxRect rect = mxi_debug_labelled_place(ui, label, ROW_HEIGHT);
    Touch touch = mxi_debug_touch(ui, id, rect);
    memory->is_toggled ^= touch.was_clicked;
    if (memory->is_toggled && count > 0) {
        mxi_debug_end_row(ui->window);
        MxRect below = mxi_debug_place(ui, mx_min_int(count, DROP_DOWN_ROWS) * ROW_HEIGHT);
        below = mx_rect(rect.x, below.y, rect.width, below.height);
        memory->is_toggled = !show_list(ui, memory, below, index, (Items){items, count});
    }
    mxi_debug_well(ui, rect, touch);
    mxi_debug_write(ui, mxi_debug_arrow(ui, rect, memory->is_toggled), mx_text(name_of((Items){items, count}, *index)),
                    MX_TEXT_ALIGN_LEFT);
    return *index != old;
}
