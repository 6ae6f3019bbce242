#include <manx/camera/orbit_camera.h>
#include <manx/core/error.h>

#include "motion.h"

MxOrbitCamera mx_orbit_camera(MxVec3 target, float distance) {
    return (MxOrbitCamera){
        .target = target,
        .distance = distance,
        .min_pitch = -MX_PI_OVER_2,
        .max_pitch = MX_PI_OVER_2,
        .max_distance = INFINITY,
        .sensitivity = 0.005f,
        .zoom_factor = MXI_CAMERA_ZOOM_FACTOR,
        .lens = MX_LENS_DEFAULT,
    };
}

bool mx_orbit_camera_drag(MxOrbitCamera *camera, MxVec2 pixels) {
    if (!MX_NOT_NULL(camera)) return false;
    return mxi_camera_turn(mx_vec2_scale(pixels, camera->sensitivity), camera->min_pitch, camera->max_pitch,
                           &camera->yaw, &camera->pitch);
}

bool mx_orbit_camera_zoom(MxOrbitCamera *camera, float wheel) {
    return MX_NOT_NULL(camera) &&
           mxi_camera_zoom(wheel, camera->zoom_factor, camera->min_distance, camera->max_distance, &camera->distance);
}

bool mx_orbit_camera_pan(MxOrbitCamera *camera, MxVec2 pixels, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return false;
    MxCameraView view = mx_orbit_camera_view(camera, viewport);
    return mxi_camera_pan(&view, pixels, &camera->target);
}

// The rotation comes from the angles, not from looking at the target, so the poles and zero distance are not special.
MxCameraView mx_orbit_camera_view(const MxOrbitCamera *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxCameraView){0};
    return mxi_camera_view_of(camera->target, camera->distance, mxi_camera_rotation(camera->yaw, camera->pitch),
                              camera->lens, viewport);
}
