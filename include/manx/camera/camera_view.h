// What every camera gives for a frame: matrices, a frustum and picking.
#ifndef MANX_CAMERA_CAMERA_VIEW_H
#define MANX_CAMERA_CAMERA_VIEW_H

#include <manx/math/bounds.h>
#include <manx/math/viewport.h>

MX_BEGIN_DECLS

// The perspective of a 3D camera. The aspect ratio comes from the viewport.
typedef struct MxLens {
    float field_of_view; // vertical, in radians
    float near_plane, far_plane;
} MxLens;

// 60 degrees, from 0.1 to 1000.
#define MX_LENS_DEFAULT (MX_LITERAL(MxLens){MX_PI / 3, 0.1f, 1000})

// The lens, widened if need be so that the viewport shows all that it shows at `aspect_ratio`. A narrower window then
// gains at the top and bottom instead of losing at the sides; a wider one gains at the sides, as with any lens.
MX_API MxLens mx_lens_fit(MxLens lens, float aspect_ratio, MxViewport viewport);

// A camera as it is now, for one viewport.
typedef struct MxCameraView {
    MxMatrix view, projection;
    MxBoundingFrustum frustum;
    MxViewport viewport;
    MxVec3 position, forward, up;
} MxCameraView;

// The view from a position; the identity rotation looks along -Z. An empty viewport counts as square.
MX_API MxCameraView mx_camera_view(MxVec3 position, MxQuat rotation, MxLens lens, MxViewport viewport);

// The unit ray from the near plane through a position in pixels, such as the mouse's.
MX_API MxRay mx_camera_view_ray(const MxCameraView *view, MxVec2 screen);

// Where a point appears, in pixels, which may be outside the viewport. False if it is behind the camera.
MX_API bool mx_camera_view_project(const MxCameraView *view, MxVec3 point, MxVec2 *screen);

MX_END_DECLS

#endif
