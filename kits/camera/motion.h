// The turning, zooming, panning and easing that the cameras share, and their checks of input.
#ifndef MANX_KITS_CAMERA_MOTION_H
#define MANX_KITS_CAMERA_MOTION_H

#include <manx/camera/camera_view.h>

#define MXI_CAMERA_ZOOM_FACTOR 1.15f

// Report a misuse, naming `what`, unless it is finite.
bool mxi_camera_check_vec2(MxVec2 value, const char *what);
bool mxi_camera_check_vec3(MxVec3 value, const char *what);

// Reports a misuse unless a time step is finite and not negative.
bool mxi_camera_check_seconds(float seconds);

// The rotation for a yaw that grows to the right and a pitch that grows downward.
MxQuat mxi_camera_rotation(float yaw, float pitch);

// An input of (right, up, forward) as a direction in the world.
MxVec3 mxi_camera_direction(MxVec3 input, float yaw, float pitch);

// Adds (yaw, pitch) to a camera's angles.
bool mxi_camera_turn(MxVec2 angles, float min_pitch, float max_pitch, float *yaw, float *pitch);

// Scales a distance by a turn of the wheel.
bool mxi_camera_zoom(float wheel, float factor, float min, float max, float *distance);

// Slides the point that a view looks at by a mouse movement.
bool mxi_camera_pan(const MxCameraView *view, MxVec2 pixels, MxVec3 *target);

// The view of a target from a distance.
MxCameraView mxi_camera_view_of(MxVec3 target, float distance, MxQuat rotation, MxLens lens, MxViewport viewport);

// The fraction of a gap that closes in a time step, the same overall at any frame rate.
float mxi_camera_easing(float lag, float seconds);

#endif
