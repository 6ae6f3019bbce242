// One thing that a player can press or push, on any device. Actions are bound to these.
#ifndef MANX_INPUT_BINDING_H
#define MANX_INPUT_BINDING_H

#include <manx/input/input.h>

MX_BEGIN_DECLS

// Each comment says what `code` is, and how the binding is written.
typedef enum MxBindingType {
    MX_BINDING_TYPE_NONE,
    MX_BINDING_TYPE_KEY,          // a physical MxKey: "W", "LeftShift"
    MX_BINDING_TYPE_MOUSE_BUTTON, // an MxMouseButton: "Mouse Left"
    MX_BINDING_TYPE_MOUSE_WHEEL,  // an MxBindingDirection: "Wheel Up"
    MX_BINDING_TYPE_MOUSE_MOTION, // an MxBindingDirection: "Motion Right"
    MX_BINDING_TYPE_PAD,          // one MxButton; triggers and stick directions are analogue: "Pad LeftThumbstickUp"
} MxBindingType;

typedef enum MxBindingDirection {
    MX_BINDING_DIRECTION_UP,
    MX_BINDING_DIRECTION_DOWN,
    MX_BINDING_DIRECTION_LEFT,
    MX_BINDING_DIRECTION_RIGHT,
} MxBindingDirection;

// A zeroed binding is no binding.
typedef struct MxBinding {
    MxBindingType type;
    int code;
} MxBinding;

// A binding's written form, returned by value.
typedef struct MxBindingName {
    char string[32];
} MxBindingName;

// Whether the two are the same.
static inline bool mx_binding_equals(MxBinding a, MxBinding b) {
    return a.type == b.type && a.code == b.code;
}

// The written form, which mx_binding_parse reads. Empty if the binding is none, or is not valid.
MX_API MxBindingName mx_binding_name(MxBinding binding);

// The form to show to a player: a key has the label that their keyboard layout gives it.
MX_API MxBindingName mx_binding_label(MxBinding binding, const MxKeyboardState *keyboard);

// Reads a written binding, in any letter case. False, without setting mx_error(), if it is not one.
MX_API bool mx_binding_parse(MxText text, MxBinding *binding);

// A key, mouse button, wheel turn or button on the player's pad that went down in this Update, for rebinding.
// A zeroed binding if there was none.
MX_API MxBinding mx_binding_pressed(const MxInputState *input, MxPlayerIndex player);

MX_END_DECLS

#endif
