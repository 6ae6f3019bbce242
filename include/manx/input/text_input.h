// Typed text as one Update sees it, after the layout, dead keys and input method. It arrives only between
// mx_text_input_start and mx_text_input_stop. Backspace, Enter and the arrows are keys: see mx_keyboard_was_key_typed.
#ifndef MANX_INPUT_TEXT_INPUT_H
#define MANX_INPUT_TEXT_INPUT_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// Bytes, with the closing zero. Longer text is cut between characters.
enum {
    MX_TEXT_INPUT_CAPACITY = 1024
};

typedef struct MxTextInputState {
    bool is_active;
    char text[MX_TEXT_INPUT_CAPACITY];        // UTF-8 typed since the last Update: append it to the field
    char composition[MX_TEXT_INPUT_CAPACITY]; // what the input method is still editing: draw it at the caret
    int composition_cursor;                   // characters from the start of the composition
    int composition_selection;                // characters selected after the cursor
} MxTextInputState;

MX_END_DECLS

#endif
