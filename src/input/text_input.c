#include <manx/input/text_input.h>

#include "input/state.h"

#include <string.h>

// Appends as many whole characters as fit.
static void append(char buffer[MX_TEXT_INPUT_CAPACITY], const char *string) {
    size_t used = strlen(buffer);
    size_t size = strlen(string);
    if (size > MX_TEXT_INPUT_CAPACITY - 1 - used) {
        size = MX_TEXT_INPUT_CAPACITY - 1 - used;
        while (size > 0 && (string[size] & 0xC0) == 0x80) size--;
    }
    memcpy(buffer + used, string, size);
    buffer[used + size] = '\0';
}

void mxi_text_input_drop_composition(MxTextInputState *text) {
    text->composition[0] = '\0';
    text->composition_cursor = text->composition_selection = 0;
}

void mxi_text_input_apply(MxTextInputState *text, const MxInputEvent *event) {
    if (!text->is_active) return;
    mxi_text_input_drop_composition(text);
    if (event->type == MX_INPUT_EVENT_TYPE_TEXT) {
        append(text->text, event->text.string);
        return;
    }
    append(text->composition, event->text.string);
    int length = 0;
    uint32_t codepoint;
    for (MxText rest = mx_text(text->composition); mx_text_next_codepoint(&rest, &codepoint);) length++;
    text->composition_cursor = event->text.cursor < length ? event->text.cursor : length;
    int after_cursor = length - text->composition_cursor;
    text->composition_selection = event->text.selection < after_cursor ? event->text.selection : after_cursor;
}
