// A camera over a 2D world in which y grows downward.
#ifndef MANX_CAMERA_CAMERA_2D_H
#define MANX_CAMERA_CAMERA_2D_H

#include <manx/camera/camera_view.h>
#include <manx/math/rectf.h>

MX_BEGIN_DECLS

typedef struct MxCamera2D {
    MxVec2 position;             // the point of the world at the middle of the view
    float zoom;                  // pixels to a unit of the world; 1
    float min_zoom, max_zoom;    // for mx_camera_2d_zoom_at; 1/16 and 64
    float rotation;              // radians; as it grows the camera turns clockwise, and the world the other way
    MxVec2 dead_zone;            // the full size, in the world, of the middle part in which a subject moves freely
    float lag;                   // seconds to close 63% of the gap to the subject; 0 keeps up exactly
    MxVec2 world_min, world_max; // the view keeps inside; a world smaller than the view is centred; infinite
    bool snaps_to_pixels;        // the picture moves by whole pixels, so that pixel art does not shimmer
} MxCamera2D;

// A camera over an endless world, with the defaults above.
MX_API MxCamera2D mx_camera_2d(MxVec2 position);

// Moves toward a subject until that is inside the dead zone, and keeps inside the world.
MX_API bool mx_camera_2d_follow(MxCamera2D *camera, MxVec2 subject, MxViewport viewport, float seconds);

// Moves so that the world goes with a mouse movement, in pixels.
MX_API bool mx_camera_2d_pan(MxCamera2D *camera, MxVec2 pixels, MxViewport viewport);

// Multiplies the zoom by a positive factor, keeping what is at a position in pixels where it is.
MX_API bool mx_camera_2d_zoom_at(MxCamera2D *camera, float factor, MxVec2 screen, MxViewport viewport);

// From the world to the viewport's pixels: the transform for a sprite batch. A zoom that is not positive and finite is
// a misuse, and is taken as 1.
MX_API MxMatrix mx_camera_2d_transform(const MxCamera2D *camera, MxViewport viewport);

// Between the world and positions in pixels, such as the mouse's.
MX_API MxVec2 mx_camera_2d_to_screen(const MxCamera2D *camera, MxVec2 world, MxViewport viewport);
MX_API MxVec2 mx_camera_2d_to_world(const MxCamera2D *camera, MxVec2 screen, MxViewport viewport);

// The box around the part of the world that is in view.
MX_API MxRectF mx_camera_2d_visible_bounds(const MxCamera2D *camera, MxViewport viewport);

// That transform as the view, with a parallel projection in which z is the depth, 0..1. Rays point along +Z.
MX_API MxCameraView mx_camera_2d_view(const MxCamera2D *camera, MxViewport viewport);

MX_END_DECLS

#endif
