// All the devices together: the snapshot that an Update reads, and the object that gathers events into it.
// A game has one already: see mx_game_input.
#ifndef MANX_INPUT_INPUT_H
#define MANX_INPUT_INPUT_H

#include <manx/input/event.h>
#include <manx/input/keyboard.h>
#include <manx/input/text_input.h>
#include <manx/input/touch.h>
#include <manx/math/rect.h>
#include <manx/platform/window.h>

MX_BEGIN_DECLS

// Bytes for the paths that are dropped on the window in one Update. Any that do not fit are left out, with a warning.
enum {
    MX_DROPPED_FILES_CAPACITY = 8192
};

// A plain value that does not change during an Update, except through the setters below.
typedef struct MxInputState {
    MxKeyboardState keyboard;
    MxMouseState mouse;
    MxGamePadState pads[MX_GAME_PAD_COUNT];
    MxTouchPanelState touch;
    MxTextInputState text;
    bool has_focus;
    char dropped_files[MX_DROPPED_FILES_CAPACITY]; // read them through mx_input_dropped_file
    bool was_close_requested;                      // since the last Update: see mx_input_intercept_close
} MxInputState;

// The path of a file or folder that has been dropped on the window since the last Update, or NULL after the last.
MX_API const char *mx_input_dropped_file(const MxInputState *state, int index);

typedef struct MxInput MxInput;

// Input from the devices of `window`, which must outlive it. With a NULL or headless window there are only the events
// that are pushed, as a test wants. NULL on failure.
MX_API MxInput *mx_input_create(MxWindow *window);

// Stops any rumble and releases the devices. NULL is allowed.
MX_API void mx_input_destroy(MxInput *input);

// Pushes what the devices have done, with positions scaled to a back buffer of this size. False if the user has asked
// to close the window. A game does this itself.
MX_API bool mx_input_poll(MxInput *input, int back_buffer_width, int back_buffer_height);

// Adds an event for the next snapshot; --record writes it like any other. False if a field is out of range.
MX_API bool mx_input_push(MxInput *input, MxInputEvent event);

// Pushes one event written as in an input script, without the frame number: "key W down". False if it is not one.
MX_API bool mx_input_push_line(MxInput *input, const char *line);

// An event as mx_input_push_line takes it, for a game that keeps replays of its own. Release it with mx_free. NULL if a
// field is out of range.
MX_API char *mx_input_event_line(MxInputEvent event);

// With true, the user's request to close the window sets `was_close_requested` and does not end the game, which can ask
// before it exits. A browser makes no such request.
MX_API void mx_input_intercept_close(MxInput *input, bool intercept);

// Sees each event after --record has written it, and returns false to keep it from the game. Events that it pushes are
// neither recorded nor filtered, since a replay makes them again.
typedef bool MxInputFilter(MxInput *input, const MxInputEvent *event, void *user);

enum {
    MX_INPUT_MAX_FILTERS = 8
};

// The filter added last sees an event first. False if there are too many. Neither call may be made from a filter.
MX_API bool mx_input_add_filter(MxInput *input, MxInputFilter *filter, void *user);
MX_API void mx_input_remove_filter(MxInput *input, MxInputFilter *filter, void *user);

// Takes the next snapshot, `elapsed` seconds after the last. A game does this itself before each Update.
MX_API void mx_input_update(MxInput *input, float elapsed);

// The current snapshot. The pointer stays the same for the input's life.
MX_API const MxInputState *mx_input_state(const MxInput *input);

// Moves the pointer to a place in back-buffer pixels. The jump does not count as movement.
MX_API void mx_mouse_set_position(MxInput *input, MxVec2 position);

// Hides the pointer and keeps it in the window, so that movement has no limit: for mouse look. Capturing it causes no
// movement. The pointer is free while the window lacks focus.
MX_API void mx_mouse_set_relative(MxInput *input, bool relative);

// Whether the pointer is drawn over the window while it is not relative.
MX_API bool mx_mouse_is_visible(const MxInput *input);
MX_API void mx_mouse_set_visible(MxInput *input, bool visible);

typedef enum MxMouseCursor {
    MX_MOUSE_CURSOR_ARROW,
    MX_MOUSE_CURSOR_I_BEAM,
    MX_MOUSE_CURSOR_WAIT,
    MX_MOUSE_CURSOR_CROSSHAIR,
    MX_MOUSE_CURSOR_HAND,
    MX_MOUSE_CURSOR_SIZE_WE, // left and right
    MX_MOUSE_CURSOR_SIZE_NS,
    MX_MOUSE_CURSOR_SIZE_NWSE,
    MX_MOUSE_CURSOR_SIZE_NESW,
    MX_MOUSE_CURSOR_SIZE_ALL,
    MX_MOUSE_CURSOR_NO,
} MxMouseCursor;

// The pointer's shape, among the system's own. Setting the same one again costs nothing.
MX_API MxMouseCursor mx_mouse_cursor(const MxInput *input);
MX_API void mx_mouse_set_cursor(MxInput *input, MxMouseCursor cursor);

// What the pad in a slot calls itself, to show to the user; "" if there is none. It lasts until the next call. It is
// not recorded, and is "" in a replay.
MX_API const char *mx_game_pad_name(MxInput *input, MxPlayerIndex player);

// Runs the heavy left and light right motors, from 0 to 1, until the next call. False if the slot has no pad that can.
MX_API bool mx_game_pad_set_vibration(MxInput *input, MxPlayerIndex player, float left_motor, float right_motor);

// The MxGestureType flags of the gestures to recognise. As in XNA, there are none at first.
MX_API uint32_t mx_touch_panel_enabled_gestures(const MxInput *input);
MX_API void mx_touch_panel_set_enabled_gestures(MxInput *input, uint32_t gestures);

// Takes the next of this Update's gestures. False when none is left.
MX_API bool mx_touch_panel_read_gesture(MxInput *input, MxGestureSample *gesture);

// Starts taking text, or moves the field. The input method puts its candidates beside `field`, in back-buffer pixels.
MX_API void mx_text_input_start(MxInput *input, MxRect field);

// Stops taking text, and drops any composition.
MX_API void mx_text_input_stop(MxInput *input);

MX_END_DECLS

#endif
