// How events change each device's state. Every device gathers events in the state that the next Update will see; its
// `settle` function then clears what lasts for one Update only.
#ifndef MANX_SRC_INPUT_STATE_H
#define MANX_SRC_INPUT_STATE_H

#include <manx/input/event.h>
#include <manx/input/keyboard.h>
#include <manx/input/text_input.h>

// The flags of a key or mouse button.
enum {
    MXI_DOWN = 1,
    MXI_PRESSED = 2,
    MXI_RELEASED = 4,
    MXI_TYPED = 8
};

static inline void mxi_set_down(uint8_t *flags, bool down) {
    if (down == ((*flags & MXI_DOWN) != 0)) return;
    *flags = (uint8_t)(down ? *flags | MXI_DOWN | MXI_PRESSED | MXI_TYPED : (*flags & ~MXI_DOWN) | MXI_RELEASED);
}

// The label that each held physical key had when it went down, since the layout may change before it comes up.
typedef struct MxiHeldLabels {
    uint8_t labels[MX_KEY_LIMIT];
} MxiHeldLabels;

void mxi_keyboard_set_key(MxKeyboardState *keyboard, MxiHeldLabels *held, MxKey physical_key, bool down);
void mxi_keyboard_repeat_key(MxKeyboardState *keyboard, const MxiHeldLabels *held, MxKey physical_key);
void mxi_keyboard_settle(MxKeyboardState *keyboard);

void mxi_mouse_apply(MxMouseState *mouse, const MxInputEvent *event);
void mxi_mouse_settle(MxMouseState *mouse);

void mxi_game_pad_apply(MxGamePadState *pad, const MxInputEvent *event);
void mxi_game_pad_settle(MxGamePadState *pad);

// The MxButton flags that an axis can set.
uint32_t mxi_game_pad_axis_buttons(MxGamePadAxis axis);

void mxi_text_input_apply(MxTextInputState *text, const MxInputEvent *event);
void mxi_text_input_drop_composition(MxTextInputState *text);

#endif
