// Text, buttons, sliders and the other simple controls.
#include "state.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    TEXT_CAPACITY = 1024,
    LEAST_SLIDER_STEPS = 200
};

void mx_debug_ui_text(MxDebugUi *ui, const char *format, ...) {
    if (!MX_NOT_NULL(ui) || !MX_NOT_NULL(format) || !mxi_debug_enter(ui, format)) return;
    char text[TEXT_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    float width = (float)mxi_debug_next_width(ui->window);
    int lines = 0;
    for (MxText rest = mx_text(text), line; mx_sprite_font_next_line(ui->font, &rest, width, &line);) lines++;
    MxRect place = mxi_debug_place(ui, ROW_HEIGHT + mx_max_int(lines - 1, 0) * TEXT_HEIGHT);
    for (MxText rest = mx_text(text), line; mx_sprite_font_next_line(ui->font, &rest, width, &line);) {
        mxi_debug_write(ui, place, line, MX_TEXT_ALIGN_LEFT);
        place.y += TEXT_HEIGHT;
    }
}

bool mx_debug_ui_section(MxDebugUi *ui, const char *label) {
    Id id = MX_NOT_NULL(ui) && MX_NOT_NULL(label) ? mxi_debug_enter(ui, label) : 0;
    if (!id) return false;
    mxi_debug_end_row(ui->window);
    MxRect place = mxi_debug_place(ui, ROW_HEIGHT);
    Touch touch = mxi_debug_touch(ui, id, place);
    Memory *memory = mxi_debug_memory(ui, id);
    memory->is_toggled ^= touch.was_clicked;
    mxi_debug_fill(ui, place, touch.is_hot ? ACCENT_COLOR : TITLE_COLOR);
    mxi_debug_write(ui, mxi_debug_arrow(ui, place, !memory->is_toggled), mx_text(label), MX_TEXT_ALIGN_LEFT);
    return !memory->is_toggled;
}

bool mxi_debug_push_button(MxDebugUi *ui, Id id, MxRect rect, const char *label, bool is_lit) {
    Touch touch = mxi_debug_touch(ui, id, rect);
    MxColor color = is_lit || touch.is_held ? ACCENT_COLOR : BUTTON_COLOR;
    mxi_debug_fill(ui, rect, touch.is_hot ? mx_color_lerp(color, BRIGHT_COLOR, 0.2f) : color);
    mxi_debug_write(ui, rect, mx_text(label), MX_TEXT_ALIGN_CENTER);
    return touch.was_clicked;
}

bool mx_debug_ui_button(MxDebugUi *ui, const char *label) {
    Id id = MX_NOT_NULL(ui) && MX_NOT_NULL(label) ? mxi_debug_enter(ui, label) : 0;
    return id && mxi_debug_push_button(ui, id, mxi_debug_place(ui, ROW_HEIGHT), label, false);
}

bool mx_debug_ui_check_box(MxDebugUi *ui, const char *label, bool *value) {
    Id id = MX_NOT_NULL(ui) && MX_NOT_NULL(label) && MX_NOT_NULL(value) ? mxi_debug_enter(ui, label) : 0;
    if (!id) return false;
    MxRect place = mxi_debug_place(ui, ROW_HEIGHT), box = {place.x, place.y, ROW_HEIGHT, ROW_HEIGHT};
    Touch touch = mxi_debug_touch(ui, id, place);
    if (touch.was_clicked) *value = !*value;
    mxi_debug_well(ui, box, touch);
    if (*value) mxi_debug_fill(ui, mx_rect_inflate(box, -TEXT_INSET, -TEXT_INSET), BRIGHT_COLOR);
    int indent = ROW_HEIGHT + TEXT_INSET;
    mxi_debug_write(ui, mx_rect(place.x + indent, place.y, place.width - indent, ROW_HEIGHT), mx_text(label),
                    MX_TEXT_ALIGN_LEFT);
    return touch.was_clicked;
}

static void draw_bar(MxDebugUi *ui, MxRect rect, Touch touch, double fraction, const char *text) {
    mxi_debug_well(ui, rect, touch);
    int width = fraction > 0 ? (int)round(fmin(fraction, 1) * rect.width) : 0;
    mxi_debug_fill(ui, mx_rect(rect.x, rect.y, width, rect.height), ACCENT_COLOR);
    mxi_debug_write(ui, rect, mx_text(text), MX_TEXT_ALIGN_CENTER);
}

void mx_debug_ui_progress(MxDebugUi *ui, const char *label, float fraction) {
    if (!MX_NOT_NULL(ui) || !MX_NOT_NULL(label) || !mxi_debug_enter(ui, label)) return;
    char text[TEXT_CAPACITY];
    snprintf(text, sizeof text, "%.0f%%", fraction * 100);
    draw_bar(ui, mxi_debug_labelled_place(ui, label, ROW_HEIGHT), (Touch){0}, fraction, text);
}

typedef struct Range {
    double min, max;
    bool is_whole;
} Range;

// Dragging gives round numbers, which are fit to be copied into the code.
static double dragged_value(Range range, float along) {
    if (along <= 0 || along >= 1) return along <= 0 ? range.min : range.max;
    double span = range.max - range.min, per_unit = 1;
    while (!range.is_whole && span > 0 && span * per_unit < LEAST_SLIDER_STEPS) per_unit *= 10;
    return round((range.min + span * along) * per_unit) / per_unit;
}

static MxNumberString format_number(Range range, double value) {
    MxNumberString number = {""};
    if (!range.is_whole) return mx_format_float((float)value);
    snprintf(number.string, sizeof number.string, "%d", (int)value);
    return number;
}

// Returns the value, which is in the range if it has been edited.
static double slide(MxDebugUi *ui, Id id, MxRect rect, double value, Range range) {
    if (!(range.min <= range.max) || !isfinite(range.max - range.min)) {
        mx_error_misuse("a slider needs a finite range, with its least value first");
        return value;
    }
    double wanted = value;
    bool is_edited;
    if (ui->editor.id == id) {
        char *typed = ui->editor.number.string;
        is_edited = mxi_debug_edit(ui, id, rect, typed, sizeof ui->editor.number.string) &&
                    mx_text_parse_double(mx_text_trim(mx_text(typed)), &wanted);
    } else {
        Touch touch = mxi_debug_touch(ui, id, rect);
        is_edited = touch.is_held;
        if (is_edited) wanted = fmin(fmax(dragged_value(range, touch.at.x), range.min), range.max);
        MxNumberString shown = format_number(range, wanted);
        draw_bar(ui, rect, touch, (wanted - range.min) / (range.max - range.min), shown.string);
        if (touch.was_right_pressed) {
            mxi_debug_start_editing(ui, id, rect);
            ui->editor.number = shown;
        }
    }
    return is_edited ? fmin(fmax(range.is_whole ? round(wanted) : wanted, range.min), range.max) : value;
}

bool mx_debug_ui_slider(MxDebugUi *ui, const char *label, float *value, float min, float max) {
    Id id = MX_NOT_NULL(ui) && MX_NOT_NULL(label) && MX_NOT_NULL(value) ? mxi_debug_enter(ui, label) : 0;
    if (!id) return false;
    float old = *value;
    *value = (float)slide(ui, id, mxi_debug_labelled_place(ui, label, ROW_HEIGHT), old, (Range){min, max, false});
    return *value != old && !isnan(*value);
}

static bool edit_int(MxDebugUi *ui, const char *label, int *value, Range range, bool has_buttons) {
    Id id = mxi_debug_enter(ui, label);
    if (!id) return false;
    int old = *value;
    MxRect rect = mxi_debug_labelled_place(ui, label, ROW_HEIGHT);
    for (int step = -1; has_buttons && step <= 1; step += 2) {
        MxRect button = {step < 0 ? rect.x : mx_rect_right(rect) - ROW_HEIGHT, rect.y, ROW_HEIGHT, ROW_HEIGHT};
        if (mxi_debug_push_button(ui, mxi_debug_part(id, step), button, step < 0 ? "-" : "+", false))
            *value = (int)fmin(fmax((double)old + step, range.min), range.max);
    }
    *value = (int)slide(ui, id, mx_rect_inflate(rect, has_buttons ? -ROW_HEIGHT - 1 : 0, 0), *value, range);
    return *value != old;
}

bool mx_debug_ui_int_slider(MxDebugUi *ui, const char *label, int *value, int min, int max) {
    return MX_NOT_NULL(ui) && MX_NOT_NULL(label) && MX_NOT_NULL(value) &&
           edit_int(ui, label, value, (Range){min, max, true}, false);
}

bool mx_debug_ui_stepper(MxDebugUi *ui, const char *label, int *value, int min, int max) {
    return MX_NOT_NULL(ui) && MX_NOT_NULL(label) && MX_NOT_NULL(value) &&
           edit_int(ui, label, value, (Range){min, max, true}, true);
}

void mx_debug_ui_image(MxDebugUi *ui, MxTexture texture, int height) {
    if (!MX_NOT_NULL(ui)) return;
    if (!mx_texture_is_valid(texture) || mx_texture_kind(texture) != MX_TEXTURE_KIND_2D) {
        mx_error_misuse("debug_ui can show only a 2D texture that exists");
        return;
    }
    if (!mxi_debug_enter(ui, "")) return;
    float shape = (float)mx_texture_width(texture) / (float)mx_texture_height(texture);
    float fitting =
        mx_min((float)mx_clamp_int(height, 1, MX_WINDOW_MAX_SIZE), (float)mxi_debug_next_width(ui->window) / shape);
    MxRectF rect = mxi_debug_rectf(mxi_debug_place(ui, (int)ceilf(fitting)));
    rect.width = ceilf(fitting * shape);
    mxi_debug_add(ui, (Command){.kind = COMMAND_IMAGE, .rect = rect, .texture = texture});
}
