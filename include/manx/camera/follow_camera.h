// A third-person camera on an arm behind its subject, which shortens to keep out of walls.
#ifndef MANX_CAMERA_FOLLOW_CAMERA_H
#define MANX_CAMERA_FOLLOW_CAMERA_H

#include <manx/camera/camera_view.h>

MX_BEGIN_DECLS

// How far a sphere gets along a unit ray before it touches a wall; `max_distance` or more if it touches none.
typedef float MxCameraCast(MxRay ray, float radius, float max_distance, void *user);

typedef struct MxFollowCamera {
    float distance;             // the arm's full length; 5
    MxVec3 offset;              // from the subject to the arm's pivot: to the right, up and forward; zero
    float yaw, pitch;           // of the view, as for a first-person camera; 0 and 20 degrees
    float min_pitch, max_pitch; // -60 and 80 degrees
    float sensitivity;          // radians a pixel; 0.003
    float lag;                  // seconds for the pivot to close 63% of its gap to the subject; 0.08
    float recovery;             // the same for the arm to grow back; it shortens at once; 0.25
    float radius;               // kept clear of walls, which should cover the near plane's corners; 0.3
    MxCameraCast *cast;         // NULL if there are no walls
    void *user;                 // for `cast`
    MxLens lens;

    // Kept by mx_follow_camera_update.
    MxVec3 pivot, position;
    float arm_length;
    bool is_placed; // set it false to jump, with no lag, at the next update
} MxFollowCamera;

// A camera with the defaults above. Update it before asking for its view.
MX_API MxFollowCamera mx_follow_camera(void);

// Swings the arm by a mouse movement, in pixels. The camera moves at the next update.
MX_API bool mx_follow_camera_look(MxFollowCamera *camera, MxVec2 pixels);

// Follows `subject`, a point that is at least `radius` from every wall, such as a character's chest.
MX_API bool mx_follow_camera_update(MxFollowCamera *camera, MxVec3 subject, float seconds);

// The level direction in which to move the subject for `input`: x is to the camera's right and y away from it.
// It is at most 1 long.
MX_API MxVec3 mx_follow_camera_heading(const MxFollowCamera *camera, MxVec2 input);

// Its matrices and frustum.
MX_API MxCameraView mx_follow_camera_view(const MxFollowCamera *camera, MxViewport viewport);

MX_END_DECLS

#endif
