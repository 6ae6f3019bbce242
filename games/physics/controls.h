// The input that the scenes have in common.
#ifndef MANX_GAMES_PHYSICS_CONTROLS_H
#define MANX_GAMES_PHYSICS_CONTROLS_H

#include <manx/camera.h>
#include <manx/input.h>

// What the player is doing in one update.
typedef struct Controls {
    const MxKeyboardState *keyboard;
    const MxMouseState *mouse;
    MxViewport viewport;
    float elapsed;
} Controls;

// Right and forward, from WASD.
MxVec2 controls_move(const Controls *controls);

// Pixels to turn a camera by, from a drag with the right button or from the arrow keys.
MxVec2 controls_look(const Controls *controls);

// An orbit camera that stays above the ground and within sight of its target.
MxOrbitCamera yard_camera(MxVec3 target, float distance, float yaw_degrees, float pitch_degrees);

// A lens that loses nothing at the sides in a narrow window.
MxLens controls_fit_lens(const Controls *controls, MxLens lens);

// Turns and zooms an orbit camera, and gives its view.
MxCameraView controls_orbit(const Controls *controls, MxOrbitCamera *camera);

#endif
