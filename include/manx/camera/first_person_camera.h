// A camera that looks with the mouse, and walks or flies.
#ifndef MANX_CAMERA_FIRST_PERSON_CAMERA_H
#define MANX_CAMERA_FIRST_PERSON_CAMERA_H

#include <manx/camera/camera_view.h>

MX_BEGIN_DECLS

typedef struct MxFirstPersonCamera {
    MxVec3 position;   // the eye
    float yaw;         // radians: 0 faces -Z, and it grows to the right
    float pitch;       // radians: it grows downward
    float max_pitch;   // either way; 89 degrees
    float sensitivity; // radians a pixel; 0.002
    float speed;       // units a second; 5
    bool is_flying;    // forward follows the pitch, and it can rise; otherwise it keeps its height
    MxLens lens;
} MxFirstPersonCamera;

// A walking camera that faces -Z, with the defaults above.
MX_API MxFirstPersonCamera mx_first_person_camera(MxVec3 position);

// Turns by a mouse movement, in pixels.
MX_API bool mx_first_person_camera_look(MxFirstPersonCamera *camera, MxVec2 pixels);

// Turns by angles, in radians.
MX_API bool mx_first_person_camera_turn(MxFirstPersonCamera *camera, float yaw, float pitch);

// Faces a point. One at the eye changes nothing.
MX_API bool mx_first_person_camera_look_at(MxFirstPersonCamera *camera, MxVec3 point);

// The velocity that `input` asks for: x is to the right, y up and z forward, each -1..1. It is never faster than
// `speed`, even diagonally. Give it to a character controller, or let mx_first_person_camera_move apply it.
MX_API MxVec3 mx_first_person_camera_velocity(const MxFirstPersonCamera *camera, MxVec3 input);

// Moves at that velocity.
MX_API bool mx_first_person_camera_move(MxFirstPersonCamera *camera, MxVec3 input, float seconds);

// The unit direction that it looks in, and the level one to its right.
MX_API MxVec3 mx_first_person_camera_forward(const MxFirstPersonCamera *camera);
MX_API MxVec3 mx_first_person_camera_right(const MxFirstPersonCamera *camera);

// Its matrices and frustum.
MX_API MxCameraView mx_first_person_camera_view(const MxFirstPersonCamera *camera, MxViewport viewport);

MX_END_DECLS

#endif
