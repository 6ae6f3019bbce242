#include <manx/input/keyboard.h>

#include "input/state.h"

#include <manx/core/error.h>

#include <string.h>

static bool has_flag(const uint8_t flags[MX_KEY_LIMIT], MxKey key, int flag) {
    return (unsigned)key < MX_KEY_LIMIT && (flags[key] & flag);
}

MxKeyboardState mx_keyboard_state(const MxKey *keys, int count) {
    MxKeyboardState keyboard = {0};
    for (int i = 0; i < count; i++)
        if (keys[i] != MX_KEY_NONE && mx_key_name(keys[i]))
            keyboard.keys[keys[i]] = keyboard.physical_keys[keys[i]] = MXI_DOWN;
    return keyboard;
}

bool mx_keyboard_is_key_down(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->keys, key, MXI_DOWN);
}

bool mx_keyboard_is_key_up(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return !mx_keyboard_is_key_down(keyboard, key);
}

bool mx_keyboard_was_key_pressed(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->keys, key, MXI_PRESSED);
}

bool mx_keyboard_was_key_released(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->keys, key, MXI_RELEASED);
}

bool mx_keyboard_was_key_typed(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->keys, key, MXI_TYPED);
}

bool mx_keyboard_is_physical_key_down(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->physical_keys, key, MXI_DOWN);
}

bool mx_keyboard_was_physical_key_pressed(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->physical_keys, key, MXI_PRESSED);
}

bool mx_keyboard_was_physical_key_released(const MxKeyboardState *keyboard, MxKey key) {
    if (!MX_NOT_NULL(keyboard)) return false;
    return has_flag(keyboard->physical_keys, key, MXI_RELEASED);
}

float mx_keyboard_physical_axis(const MxKeyboardState *keyboard, MxKey negative, MxKey positive) {
    if (!MX_NOT_NULL(keyboard)) return 0;
    return (float)(mx_keyboard_is_physical_key_down(keyboard, positive) -
                   mx_keyboard_is_physical_key_down(keyboard, negative));
}

MxKey mx_keyboard_key_label(const MxKeyboardState *keyboard, MxKey physical_key) {
    if (!MX_NOT_NULL(keyboard)) return MX_KEY_NONE;
    bool is_moved = (unsigned)physical_key < MX_KEY_LIMIT && keyboard->layout[physical_key];
    return is_moved ? (MxKey)keyboard->layout[physical_key] : physical_key;
}

int mx_keyboard_pressed_keys(const MxKeyboardState *keyboard, MxKey *keys, int capacity) {
    if (!MX_NOT_NULL(keyboard)) return 0;
    int count = 0;
    for (int key = 0; key < MX_KEY_LIMIT; key++) {
        if (!(keyboard->keys[key] & MXI_DOWN)) continue;
        if (count < capacity) keys[count] = (MxKey)key;
        count++;
    }
    return count;
}

void mxi_keyboard_set_key(MxKeyboardState *keyboard, MxiHeldLabels *held, MxKey physical_key, bool down) {
    if (down == mx_keyboard_is_physical_key_down(keyboard, physical_key)) return;
    uint8_t label = down ? (uint8_t)mx_keyboard_key_label(keyboard, physical_key) : held->labels[physical_key];
    held->labels[physical_key] = down ? label : 0;
    mxi_set_down(&keyboard->physical_keys[physical_key], down);
    // Two keys may have one label, which is down while either is.
    mxi_set_down(&keyboard->keys[label], memchr(held->labels, label, sizeof held->labels) != NULL);
}

void mxi_keyboard_repeat_key(MxKeyboardState *keyboard, const MxiHeldLabels *held, MxKey physical_key) {
    if (held->labels[physical_key]) keyboard->keys[held->labels[physical_key]] |= MXI_TYPED;
}

void mxi_keyboard_settle(MxKeyboardState *keyboard) {
    for (int key = 0; key < MX_KEY_LIMIT; key++) {
        keyboard->keys[key] &= MXI_DOWN;
        keyboard->physical_keys[key] &= MXI_DOWN;
    }
}
