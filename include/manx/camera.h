// The camera kit (manx::camera): first-person, orbit, arc-ball, follow and 2D cameras. Each is a plain struct whose
// fields may be set freely. A call given NaN, an infinity or a negative time fails and leaves the camera as it was.
#ifndef MANX_CAMERA_H
#define MANX_CAMERA_H

#include <manx/camera/arc_ball_camera.h>
#include <manx/camera/camera_2d.h>
#include <manx/camera/camera_view.h>
#include <manx/camera/first_person_camera.h>
#include <manx/camera/follow_camera.h>
#include <manx/camera/orbit_camera.h>

#endif
