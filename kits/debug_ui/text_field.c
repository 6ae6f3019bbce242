// Editing one line of text in the caller's own buffer.
#include "state.h"

#include <manx/input/clipboard.h>

#include <string.h>

typedef struct Field {
    Editor *editor;
    char *text;
    size_t length, size;
    bool has_changed;
} Field;

void mxi_debug_start_editing(MxDebugUi *ui, Id id, MxRect rect) {
    bool owns_text_input = ui->editor.owns_text_input || !mx_game_text_input(ui->game)->is_active;
    ui->editor = (Editor){.id = id, .caret = SIZE_MAX, .is_used = true, .owns_text_input = owns_text_input};
    int scale = ui->scale;
    mx_text_input_start(ui->input, mx_rect(rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale));
}

void mxi_debug_stop_editing(MxDebugUi *ui) {
    if (ui->editor.owns_text_input) mx_text_input_stop(ui->input);
    ui->editor.id = 0;
    ui->editor.owns_text_input = false;
}

// The start of the character at a place, which may be beyond the end: the game can change the text between Updates.
static size_t snap(const Field *field, size_t place) {
    if (place > field->length) place = field->length;
    while (place > 0 && (field->text[place] & 0xC0) == 0x80) place--;
    return place;
}

static size_t before(const Field *field, size_t place) {
    return place > 0 ? snap(field, place - 1) : 0;
}

static size_t after(const Field *field, size_t place) {
    if (place < field->length) place++;
    while ((field->text[place] & 0xC0) == 0x80) place++;
    return place;
}

static MxText between(const Field *field, size_t a, size_t b) {
    return a < b ? (MxText){field->text + a, b - a} : (MxText){field->text + b, a - b};
}

static MxText selection(const Field *field) {
    return between(field, field->editor->caret, field->editor->anchor);
}

// Replaces the selection with as many whole characters as fit.
static void replace(Field *field, MxText with) {
    MxText old = selection(field);
    size_t start = (size_t)(old.data - field->text), room = field->size - 1 - (field->length - old.size);
    if (with.size > room) {
        with.size = room;
        while (with.size > 0 && (with.data[with.size] & 0xC0) == 0x80) with.size--;
    }
    memmove(field->text + start + with.size, old.data + old.size, field->length - start - old.size + 1);
    memcpy(field->text + start, with.data, with.size);
    field->length = field->length - old.size + with.size;
    field->editor->caret = field->editor->anchor = start + with.size;
    field->has_changed |= old.size > 0 || with.size > 0;
}

static void copy(MxInput *input, const Field *field) {
    MxText text = selection(field);
    char *string = text.size > 0 ? mx_string_format("%.*s", MX_TEXT_ARGS(text)) : NULL;
    if (string) mx_clipboard_set_text(input, string);
    mx_free(string);
}

static void use_shortcut(MxInput *input, Field *field, MxKey key) {
    if (key == MX_KEY_A) {
        field->editor->anchor = 0;
        field->editor->caret = field->length;
    }
    if (key == MX_KEY_C || key == MX_KEY_X) copy(input, field);
    if (key == MX_KEY_X) replace(field, mx_text(""));
    MxText rest = mx_text(key == MX_KEY_V ? mx_clipboard_text(input) : ""), first_line;
    if (mx_text_next_line(&rest, &first_line)) replace(field, first_line);
}

static void use_key(Field *field, Keystroke stroke) {
    Editor *editor = field->editor;
    MxText chosen = selection(field);
    size_t start = (size_t)(chosen.data - field->text);
    bool keeps_selection = stroke.shift || chosen.size == 0;
    switch (stroke.key) {
    case MX_KEY_BACK:
    case MX_KEY_DELETE:
        if (chosen.size == 0) editor->anchor = stroke.key == MX_KEY_BACK ? before(field, start) : after(field, start);
        replace(field, mx_text(""));
        return;
    case MX_KEY_LEFT: editor->caret = keeps_selection ? before(field, editor->caret) : start; break;
    case MX_KEY_RIGHT: editor->caret = keeps_selection ? after(field, editor->caret) : start + chosen.size; break;
    case MX_KEY_HOME: editor->caret = 0; break;
    case MX_KEY_END: editor->caret = field->length; break;
    default: return;
    }
    if (!stroke.shift) editor->anchor = editor->caret;
}

// False once the keyboard is to be given back.
static bool type(MxDebugUi *ui, Field *field) {
    for (int i = 0; i < ui->events.keystroke_count; i++) {
        Keystroke stroke = ui->events.keystrokes[i];
        if (stroke.key == MX_KEY_ENTER || stroke.key == MX_KEY_ESCAPE) return false;
        char bytes[4];
        if (stroke.character) replace(field, (MxText){bytes, (size_t)mx_utf8_encode(stroke.character, bytes)});
        if (stroke.control) use_shortcut(ui->input, field, stroke.key);
        if (stroke.key == MX_KEY_INSERT && stroke.shift) use_shortcut(ui->input, field, MX_KEY_V);
        use_key(field, stroke);
    }
    return true;
}

// The distance from the first character shown, held within the room that there is.
static int offset_of(const MxDebugUi *ui, const Field *field, size_t place, int room) {
    if (place <= field->editor->first_shown) return 0;
    return (int)mx_min(mx_sprite_font_measure_text(ui->font, between(field, field->editor->first_shown, place)).x,
                       (float)room);
}

// The gap between characters that is nearest to the pointer. Beyond the left edge it is one further back, to scroll.
static size_t place_at_pointer(const MxDebugUi *ui, const Field *field, MxRect inside) {
    float x = mxi_debug_to_units(ui, ui->devices.pointer).x - (float)inside.x;
    size_t first = field->editor->first_shown;
    if (x < -TEXT_INSET) return before(field, first);
    size_t place = first + mxi_debug_fit(ui->font, between(field, first, field->length), x).size;
    int middle = offset_of(ui, field, place, INT16_MAX) + offset_of(ui, field, after(field, place), INT16_MAX);
    return 2 * x > (float)middle ? after(field, place) : place;
}

static void draw_editing(MxDebugUi *ui, const Field *field, MxRect inside) {
    Editor *editor = field->editor;
    size_t earliest = editor->caret;
    while (earliest > 0 &&
           mx_sprite_font_measure_text(ui->font, between(field, before(field, earliest), editor->caret)).x <
               (float)inside.width)
        earliest = before(field, earliest);
    if (editor->first_shown < earliest || editor->first_shown >= editor->caret) editor->first_shown = earliest;

    int caret = offset_of(ui, field, editor->caret, inside.width),
        anchor = offset_of(ui, field, editor->anchor, inside.width);
    int left = mx_min_int(caret, anchor);
    mxi_debug_fill(ui, mx_rect(inside.x + left, inside.y + 1, caret + anchor - 2 * left, inside.height - 2),
                   ACCENT_COLOR);
    mxi_debug_write(ui, inside, between(field, editor->first_shown, field->length), MX_TEXT_ALIGN_LEFT);
    const char *composition = mx_game_text_input(ui->game)->composition;
    if (composition[0]) {
        MxRect rest = {inside.x + caret, inside.y, inside.width - caret, inside.height};
        mxi_debug_fill(ui, rest, TITLE_COLOR);
        mxi_debug_write(ui, rest, mx_text(composition), MX_TEXT_ALIGN_LEFT);
    }
    mxi_debug_fill(ui, mx_rect(inside.x + caret - 1, inside.y + 2, 1, inside.height - 4), TEXT_COLOR);
}

bool mxi_debug_edit(MxDebugUi *ui, Id id, MxRect rect, char *text, size_t size) {
    Editor *editor = &ui->editor;
    Field field = {editor, text, strlen(text), size, false};
    Touch touch = mxi_debug_touch(ui, id, rect);
    if (editor->id == id) {
        editor->caret = snap(&field, editor->caret);
        editor->anchor = snap(&field, editor->anchor);
        bool is_left = ui->events.was_pressed_outside || (ui->events.pressed_window && !touch.was_pressed);
        if (ui->is_disabled || !type(ui, &field) || is_left) mxi_debug_stop_editing(ui);
    }
    if (touch.was_pressed && editor->id != id) mxi_debug_start_editing(ui, id, rect);
    MxRect inside = mx_rect_inflate(rect, -TEXT_INSET, 0);
    if (editor->id != id) {
        mxi_debug_well(ui, rect, touch);
        mxi_debug_write(ui, inside, mx_text(text), MX_TEXT_ALIGN_LEFT);
        return field.has_changed;
    }
    editor->is_used = true;
    editor->first_shown = snap(&field, editor->first_shown);
    if (touch.is_held) editor->caret = place_at_pointer(ui, &field, inside);
    if (touch.was_pressed) editor->anchor = editor->caret;
    mxi_debug_fill(ui, rect, BRIGHT_COLOR);
    mxi_debug_fill(ui, mx_rect_inflate(rect, -1, -1), WELL_COLOR);
    draw_editing(ui, &field, inside);
    return field.has_changed;
}

bool mx_debug_ui_text_field(MxDebugUi *ui, const char *label, char *text, size_t size) {
    if (!MX_NOT_NULL(ui) || !MX_NOT_NULL(label) || !MX_NOT_NULL(text)) return false;
    if (!memchr(text, '\0', size)) return mx_error_misuse("the text of \"%s\" does not end within its buffer", label);
    Id id = mxi_debug_enter(ui, label);
    return id && mxi_debug_edit(ui, id, mxi_debug_labelled_place(ui, label, ROW_HEIGHT), text, size);
}
