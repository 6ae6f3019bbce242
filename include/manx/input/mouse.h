// The mouse as one Update sees it. To move, hide or capture it, see input.h.
#ifndef MANX_INPUT_MOUSE_H
#define MANX_INPUT_MOUSE_H

#include <manx/core/text.h>
#include <manx/math/vec2.h>

MX_BEGIN_DECLS

typedef enum MxMouseButton {
    MX_MOUSE_BUTTON_LEFT,
    MX_MOUSE_BUTTON_MIDDLE,
    MX_MOUSE_BUTTON_RIGHT,
    MX_MOUSE_BUTTON_X1,
    MX_MOUSE_BUTTON_X2,
} MxMouseButton;

enum {
    MX_MOUSE_BUTTON_COUNT = 5,
    MX_MOUSE_WHEEL_NOTCH = 120,
};

typedef struct MxMouseState {
    MxVec2 position;            // back-buffer pixels from the top left; it stays still while the mouse is relative
    MxVec2 movement;            // pixels since the last Update; y grows downward
    int scroll_wheel_value;     // the total since the game began: MX_MOUSE_WHEEL_NOTCH a notch, away from the user
    int wheel_delta;            // since the last Update
    int horizontal_wheel_delta; // since the last Update; positive is to the right
    bool is_relative;
    uint8_t buttons[MX_MOUSE_BUTTON_COUNT]; // read these two through the functions below
    uint8_t presses[MX_MOUSE_BUTTON_COUNT];
} MxMouseState;

// Whether the button is held.
MX_API bool mx_mouse_is_button_down(const MxMouseState *mouse, MxMouseButton button);

// Whether the button went down, or up, since the last Update. Both are true of a click shorter than a frame.
MX_API bool mx_mouse_was_button_pressed(const MxMouseState *mouse, MxMouseButton button);
MX_API bool mx_mouse_was_button_released(const MxMouseState *mouse, MxMouseButton button);

// How many times the button went down since the last Update.
MX_API int mx_mouse_press_count(const MxMouseState *mouse, MxMouseButton button);

// "Left", "Middle", "Right", "X1" or "X2"; NULL if the value is not a button.
MX_API const char *mx_mouse_button_name(MxMouseButton button);

// Finds the button with this name, in any letter case. False, without setting mx_error(), if there is none.
MX_API bool mx_mouse_button_from_name(MxText name, MxMouseButton *button);

MX_END_DECLS

#endif
