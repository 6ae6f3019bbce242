// A game pad as one Update sees it, laid out as an Xbox controller. For rumble, see input.h.
#ifndef MANX_INPUT_GAME_PAD_H
#define MANX_INPUT_GAME_PAD_H

#include <manx/core/text.h>
#include <manx/math/vec2.h>

MX_BEGIN_DECLS

// A pad takes the first free slot and keeps it until it is unplugged.
typedef enum MxPlayerIndex {
    MX_PLAYER_INDEX_ONE,
    MX_PLAYER_INDEX_TWO,
    MX_PLAYER_INDEX_THREE,
    MX_PLAYER_INDEX_FOUR,
} MxPlayerIndex;

enum {
    MX_GAME_PAD_COUNT = 4
};

// Flags. The triggers and the sticks' directions count as held once they are past their dead zones.
typedef enum MxButton {
    MX_BUTTON_NONE = 0,
    MX_BUTTON_DPAD_UP = 0x1,
    MX_BUTTON_DPAD_DOWN = 0x2,
    MX_BUTTON_DPAD_LEFT = 0x4,
    MX_BUTTON_DPAD_RIGHT = 0x8,
    MX_BUTTON_START = 0x10,
    MX_BUTTON_BACK = 0x20,
    MX_BUTTON_LEFT_STICK = 0x40,
    MX_BUTTON_RIGHT_STICK = 0x80,
    MX_BUTTON_LEFT_SHOULDER = 0x100,
    MX_BUTTON_RIGHT_SHOULDER = 0x200,
    MX_BUTTON_BIG_BUTTON = 0x800,
    MX_BUTTON_A = 0x1000,
    MX_BUTTON_B = 0x2000,
    MX_BUTTON_X = 0x4000,
    MX_BUTTON_Y = 0x8000,
    MX_BUTTON_LEFT_THUMBSTICK_LEFT = 0x200000,
    MX_BUTTON_RIGHT_TRIGGER = 0x400000,
    MX_BUTTON_LEFT_TRIGGER = 0x800000,
    MX_BUTTON_RIGHT_THUMBSTICK_UP = 0x1000000,
    MX_BUTTON_RIGHT_THUMBSTICK_DOWN = 0x2000000,
    MX_BUTTON_RIGHT_THUMBSTICK_RIGHT = 0x4000000,
    MX_BUTTON_RIGHT_THUMBSTICK_LEFT = 0x8000000,
    MX_BUTTON_LEFT_THUMBSTICK_UP = 0x10000000,
    MX_BUTTON_LEFT_THUMBSTICK_DOWN = 0x20000000,
    MX_BUTTON_LEFT_THUMBSTICK_RIGHT = 0x40000000,
} MxButton;

// The sticks run from -1 to 1, with y upward; the triggers from 0 to 1.
typedef enum MxGamePadAxis {
    MX_GAME_PAD_AXIS_LEFT_X,
    MX_GAME_PAD_AXIS_LEFT_Y,
    MX_GAME_PAD_AXIS_RIGHT_X,
    MX_GAME_PAD_AXIS_RIGHT_Y,
    MX_GAME_PAD_AXIS_LEFT_TRIGGER,
    MX_GAME_PAD_AXIS_RIGHT_TRIGGER,
} MxGamePadAxis;

enum {
    MX_GAME_PAD_AXIS_COUNT = 6
};

typedef enum MxGamePadDeadZone {
    MX_GAME_PAD_DEAD_ZONE_NONE,
    MX_GAME_PAD_DEAD_ZONE_INDEPENDENT_AXES, // XNA's default: a nearly straight push is straight
    MX_GAME_PAD_DEAD_ZONE_CIRCULAR,         // keeps the direction: best for aiming and walking
} MxGamePadDeadZone;

typedef enum MxGamePadType {
    MX_GAME_PAD_TYPE_UNKNOWN,
    MX_GAME_PAD_TYPE_GAME_PAD,
    MX_GAME_PAD_TYPE_WHEEL,
    MX_GAME_PAD_TYPE_ARCADE_STICK,
    MX_GAME_PAD_TYPE_FLIGHT_STICK,
    MX_GAME_PAD_TYPE_DANCE_PAD,
    MX_GAME_PAD_TYPE_GUITAR,
    MX_GAME_PAD_TYPE_ALTERNATE_GUITAR,
    MX_GAME_PAD_TYPE_DRUM_KIT,
    MX_GAME_PAD_TYPE_BIG_BUTTON_PAD = 0x300,
} MxGamePadType;

typedef struct MxGamePadCapabilities {
    MxGamePadType type;
    uint32_t buttons; // the MxButton flags that the pad can report, which also say what sticks and triggers it has
    bool has_vibration;
} MxGamePadCapabilities;

// Zeroed while no pad is in the slot, but for `released` in the Update after it is unplugged.
typedef struct MxGamePadState {
    bool is_connected;
    uint32_t packet_number;            // changes whenever the rest does
    uint32_t down, pressed, released;  // MxButton flags: held; and gone down or up since the last Update
    MxVec2 left_stick, right_stick;    // with the independent-axes dead zone
    float left_trigger, right_trigger; // with their dead zone
    float raw_axes[MX_GAME_PAD_AXIS_COUNT];
    MxGamePadCapabilities capabilities;
} MxGamePadState;

// Whether all of `buttons`, one or more MxButton flags, are held; and the opposite.
MX_API bool mx_game_pad_is_button_down(const MxGamePadState *pad, uint32_t buttons);
MX_API bool mx_game_pad_is_button_up(const MxGamePadState *pad, uint32_t buttons);

// Whether any of `buttons` went down, or up, since the last Update.
MX_API bool mx_game_pad_was_button_pressed(const MxGamePadState *pad, uint32_t buttons);
MX_API bool mx_game_pad_was_button_released(const MxGamePadState *pad, uint32_t buttons);

// A stick, or one axis, with a dead zone of XNA's size. What is left of the range is stretched to reach 1.
MX_API MxVec2 mx_game_pad_left_stick(const MxGamePadState *pad, MxGamePadDeadZone dead_zone);
MX_API MxVec2 mx_game_pad_right_stick(const MxGamePadState *pad, MxGamePadDeadZone dead_zone);
MX_API float mx_game_pad_axis(const MxGamePadState *pad, MxGamePadAxis axis, MxGamePadDeadZone dead_zone);

// XNA's name for one button, such as "DPadUp"; NULL if the value is not one.
MX_API const char *mx_button_name(MxButton button);

// The button with this name, in any letter case; MX_BUTTON_NONE if there is none.
MX_API MxButton mx_button_from_name(MxText name);

// "LeftX", "LeftY", "RightX", "RightY", "LeftTrigger" or "RightTrigger"; NULL if the value is not an axis.
MX_API const char *mx_game_pad_axis_name(MxGamePadAxis axis);

// Finds the axis with this name, in any letter case. False, without setting mx_error(), if there is none.
MX_API bool mx_game_pad_axis_from_name(MxText name, MxGamePadAxis *axis);

MX_END_DECLS

#endif
