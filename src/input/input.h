// What the game loop needs from the input beyond its public header.
#ifndef MANX_SRC_INPUT_INPUT_H
#define MANX_SRC_INPUT_INPUT_H

#include <manx/core/snapshot.h>
#include <manx/input/input.h>

// Has `listener` called with each valid event that is pushed.
void mxi_input_set_listener(MxInput *input, void (*listener)(const MxInputEvent *event, void *user), void *user);

// For a script: ignores the devices from now on, and leaves the user's pointer and pads alone.
void mxi_input_mute_devices(MxInput *input);

// As mx_input_push, but also false if a filter keeps the event from the game.
bool mxi_input_offer(MxInput *input, MxInputEvent event);

// What an Update sees and sets. What the devices have gathered for the next one is not part of it.
bool mxi_input_snapshot(MxInput *input, MxSnapshot *snapshot);

// While it is set, pushed events are dropped, and the setters change only what this Update sees.
void mxi_input_set_resimulating(MxInput *input, bool resimulating);

// Brings the devices in line with modes that were restored, or set while resimulating. Not while it still is.
void mxi_input_apply_modes(MxInput *input);

// In place of mx_input_update, for an Update that runs again: the state, for the caller to make what it was.
MxInputState *mxi_input_begin_repeat(MxInput *input);

// While no Updates run, a captured pointer is free, and its movement is dropped.
void mxi_input_set_paused(MxInput *input, bool paused);

// `take` hears of the real keyboard's keys first, even while it is muted, and returns true for those that are its own.
void mxi_input_set_key_taker(MxInput *input, bool (*take)(const MxInputEvent *event, void *user), void *user);

// Lets go of all that a script holds, and takes input from the devices again.
void mxi_input_unmute_devices(MxInput *input);

#endif
