// The player's actions, and how they become the simulation's commands.
#ifndef FPS_CONTROLS_H
#define FPS_CONTROLS_H

#include <manx/input.h>

#include <manx/ui.h>

#include "sim/world.h"

// The action map with its default bindings. NULL on failure.
MxActionMap *controls_create(const MxInputState *input);
MxTouchControls *controls_create_touch(MxGame *game, const MxActionMap *actions);

Command controls_read(const MxActionMap *actions, MxOptions options, float seconds);

// Radians that a pixel of mouse movement turns the view.
float controls_mouse_scale(MxOptions options);

#endif
