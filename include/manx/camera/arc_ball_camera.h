// A camera that tumbles freely about a point, as if the scene were inside a ball that the mouse rolls.
#ifndef MANX_CAMERA_ARC_BALL_CAMERA_H
#define MANX_CAMERA_ARC_BALL_CAMERA_H

#include <manx/camera/camera_view.h>

MX_BEGIN_DECLS

typedef struct MxArcBallCamera {
    MxVec3 target;
    float distance;                   // 0 is allowed
    MxQuat rotation;                  // the camera's; the identity looks along -Z
    float min_distance, max_distance; // 0 and INFINITY
    float ball_size;                  // the ball's diameter over the viewport's shorter side; 1
    float zoom_factor;                // how much one notch of the wheel divides the distance by; 1.15
    MxLens lens;
} MxArcBallCamera;

// A camera that looks along -Z at a target, with the defaults above.
MX_API MxArcBallCamera mx_arc_ball_camera(MxVec3 target, float distance);

// Rolls the ball's point under one position in pixels to another. Positions outside the ball are taken to its rim, so
// a drag there spins the scene about the line of sight.
MX_API bool mx_arc_ball_camera_drag(MxArcBallCamera *camera, MxVec2 from, MxVec2 to, MxViewport viewport);

// Moves in by a turn of the wheel, 120 to the notch; out if it is negative.
MX_API bool mx_arc_ball_camera_zoom(MxArcBallCamera *camera, float wheel);

// Slides the target, so that what is at its depth moves with a mouse movement in pixels.
MX_API bool mx_arc_ball_camera_pan(MxArcBallCamera *camera, MxVec2 pixels, MxViewport viewport);

// Its position, matrices and frustum.
MX_API MxCameraView mx_arc_ball_camera_view(const MxArcBallCamera *camera, MxViewport viewport);

MX_END_DECLS

#endif
