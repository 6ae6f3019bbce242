// Turns what a window's devices report into input events.
#ifndef MANX_SRC_INPUT_LIVE_H
#define MANX_SRC_INPUT_LIVE_H

#include "platform/devices.h"

#include <manx/input/input.h>

// The last place to which the game moved the pointer.
typedef struct MxiWarp {
    MxVec2 wanted;    // in the back buffer
    MxVec2 in_window; // the same place
    MxVec2 landed;    // the system's whole position for it
} MxiWarp;

typedef struct MxiLiveInput {
    MxWindow *window;
    MxiDevices *devices; // NULL if there are none
    bool is_muted;       // a script is playing: only a request to close gets through
    bool is_paused;      // the pointer is free, even if it is relative
    bool (*take_key)(const MxInputEvent *event, void *user);
    void *take_key_user;
    bool is_relative;
    bool is_settling; // the pointer has just been captured, so motion that is on its way is stale
    bool knows_layout;
    MxKey labels[MX_KEY_LIMIT]; // as last reported; MX_KEY_NONE for a key's own name
    int back_buffer_width, back_buffer_height;
    bool has_mouse_finger; // a finger is working the mouse
    int mouse_finger;
    MxVec2 finger_position;
    MxiWarp warp;
    MxInputEvent motion; // a fast mouse's events are merged, to keep recordings small
} MxiLiveInput;

// As mx_input_poll.
bool mxi_live_poll(MxiLiveInput *live, MxInput *input);

// Moves the pointer to a place in back-buffer pixels.
void mxi_live_warp(MxiLiveInput *live, MxVec2 position);

// From back-buffer pixels to the window's.
MxVec2 mxi_live_to_window(const MxiLiveInput *live, MxVec2 position);

#endif
