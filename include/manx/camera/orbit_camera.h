// A camera that circles a point and stays upright.
#ifndef MANX_CAMERA_ORBIT_CAMERA_H
#define MANX_CAMERA_ORBIT_CAMERA_H

#include <manx/camera/camera_view.h>

MX_BEGIN_DECLS

typedef struct MxOrbitCamera {
    MxVec3 target;
    float distance;                   // 0 is allowed
    float yaw, pitch;                 // of the view, as for a first-person camera: a positive pitch looks from above
    float min_pitch, max_pitch;       // the poles: -pi/2 and pi/2
    float min_distance, max_distance; // 0 and INFINITY
    float sensitivity;                // radians a pixel; 0.005
    float zoom_factor;                // how much one notch of the wheel divides the distance by; 1.15
    MxLens lens;
} MxOrbitCamera;

// A camera that looks along -Z at a target, with the defaults above.
MX_API MxOrbitCamera mx_orbit_camera(MxVec3 target, float distance);

// Circles the target, so that the scene turns with a mouse movement in pixels.
MX_API bool mx_orbit_camera_drag(MxOrbitCamera *camera, MxVec2 pixels);

// Moves in by a turn of the wheel, 120 to the notch; out if it is negative.
MX_API bool mx_orbit_camera_zoom(MxOrbitCamera *camera, float wheel);

// Slides the target, so that what is at its depth moves with a mouse movement in pixels.
MX_API bool mx_orbit_camera_pan(MxOrbitCamera *camera, MxVec2 pixels, MxViewport viewport);

// Its position, matrices and frustum.
MX_API MxCameraView mx_orbit_camera_view(const MxOrbitCamera *camera, MxViewport viewport);

MX_END_DECLS

#endif
