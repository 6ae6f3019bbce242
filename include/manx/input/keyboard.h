// The keyboard as one Update sees it. The state is a plain value: copy it to keep it.
#ifndef MANX_INPUT_KEYBOARD_H
#define MANX_INPUT_KEYBOARD_H

#include <manx/input/keys.h>

MX_BEGIN_DECLS

// Read it through the functions below. A zeroed state has no key down.
typedef struct MxKeyboardState {
    uint8_t keys[MX_KEY_LIMIT];
    uint8_t physical_keys[MX_KEY_LIMIT];
    uint8_t layout[MX_KEY_LIMIT];
} MxKeyboardState;

// A state with these keys held, on a US layout.
MX_API MxKeyboardState mx_keyboard_state(const MxKey *keys, int count);

// Whether the key with this label is held. As in XNA, MX_KEY_W is wherever the user's layout puts W.
MX_API bool mx_keyboard_is_key_down(const MxKeyboardState *keyboard, MxKey key);
MX_API bool mx_keyboard_is_key_up(const MxKeyboardState *keyboard, MxKey key);

// Whether the key went down, or up, since the last Update. Both are true of a tap shorter than a frame.
MX_API bool mx_keyboard_was_key_pressed(const MxKeyboardState *keyboard, MxKey key);
MX_API bool mx_keyboard_was_key_released(const MxKeyboardState *keyboard, MxKey key);

// As mx_keyboard_was_key_pressed, and true again each time that a held key repeats: for menus and text fields.
MX_API bool mx_keyboard_was_key_typed(const MxKeyboardState *keyboard, MxKey key);

// The same for the key in the place where a US keyboard has `key`, whatever the layout: use these for WASD.
MX_API bool mx_keyboard_is_physical_key_down(const MxKeyboardState *keyboard, MxKey key);
MX_API bool mx_keyboard_was_physical_key_pressed(const MxKeyboardState *keyboard, MxKey key);
MX_API bool mx_keyboard_was_physical_key_released(const MxKeyboardState *keyboard, MxKey key);

// 1, -1 or 0, as the `positive` or `negative` physical key is held, or both or neither.
MX_API float mx_keyboard_physical_axis(const MxKeyboardState *keyboard, MxKey negative, MxKey positive);

// The label on a physical key, to show to the user: MX_KEY_Z for MX_KEY_W on a French keyboard.
MX_API MxKey mx_keyboard_key_label(const MxKeyboardState *keyboard, MxKey physical_key);

// Copies up to `capacity` of the held keys, in order of value, and returns how many are held.
MX_API int mx_keyboard_pressed_keys(const MxKeyboardState *keyboard, MxKey *keys, int capacity);

MX_END_DECLS

#endif
