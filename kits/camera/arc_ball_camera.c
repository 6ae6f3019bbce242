#include <manx/camera/arc_ball_camera.h>
#include <manx/core/error.h>

#include "motion.h"

MxArcBallCamera mx_arc_ball_camera(MxVec3 target, float distance) {
    return (MxArcBallCamera){
        .target = target,
        .distance = distance,
        .rotation = MX_QUAT_IDENTITY,
        .max_distance = INFINITY,
        .ball_size = 1,
        .zoom_factor = MXI_CAMERA_ZOOM_FACTOR,
        .lens = MX_LENS_DEFAULT,
    };
}

// The direction from the ball's centre to its point under a pixel, in the camera's own space.
static MxVec3 point_on_ball(MxVec2 screen, float ball_size, MxViewport viewport) {
    float radius = mx_max(ball_size * (float)mx_min_int(viewport.width, viewport.height) / 2, 1);
    MxVec2 flat = mx_vec2(screen.x - (float)viewport.x - (float)viewport.width / 2,
                          (float)viewport.y + (float)viewport.height / 2 - screen.y);
    return mx_vec3_from_vec2(flat, sqrtf(mx_max(radius * radius - mx_vec2_length_squared(flat), 0)));
}

bool mx_arc_ball_camera_drag(MxArcBallCamera *camera, MxVec2 from, MxVec2 to, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return false;
    if (!mxi_camera_check_vec2(from, "drag") || !mxi_camera_check_vec2(to, "drag")) return false;
    if (mx_vec2_equals(from, to)) return true;
    // The camera makes the opposite turn to the one that the scene seems to.
    MxQuat turn = mx_quat_create_from_to(point_on_ball(to, camera->ball_size, viewport),
                                         point_on_ball(from, camera->ball_size, viewport));
    camera->rotation = mx_quat_normalize_safe(mx_quat_concatenate(turn, camera->rotation));
    return true;
}

bool mx_arc_ball_camera_zoom(MxArcBallCamera *camera, float wheel) {
    return MX_NOT_NULL(camera) &&
           mxi_camera_zoom(wheel, camera->zoom_factor, camera->min_distance, camera->max_distance, &camera->distance);
}

bool mx_arc_ball_camera_pan(MxArcBallCamera *camera, MxVec2 pixels, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return false;
    MxCameraView view = mx_arc_ball_camera_view(camera, viewport);
    return mxi_camera_pan(&view, pixels, &camera->target);
}

MxCameraView mx_arc_ball_camera_view(const MxArcBallCamera *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxCameraView){0};
    return mxi_camera_view_of(camera->target, camera->distance, camera->rotation, camera->lens, viewport);
}
