#include <manx/camera/follow_camera.h>

#include <manx/core/error.h>

#include "motion.h"

// The fraction of the radius by which the pivot stops short of a wall, so that the arm's cast does not start touching
// it.
#define PIVOT_MARGIN 0.05f

MxFollowCamera mx_follow_camera(void) {
    return (MxFollowCamera){
        .distance = 5,
        .pitch = mx_to_radians(20),
        .min_pitch = mx_to_radians(-60),
        .max_pitch = mx_to_radians(80),
        .sensitivity = 0.003f,
        .lag = 0.08f,
        .recovery = 0.25f,
        .radius = 0.3f,
        .lens = MX_LENS_DEFAULT,
    };
}

bool mx_follow_camera_look(MxFollowCamera *camera, MxVec2 pixels) {
    if (!MX_NOT_NULL(camera)) return false;
    return mxi_camera_turn(mx_vec2_scale(pixels, camera->sensitivity), camera->min_pitch, camera->max_pitch,
                           &camera->yaw, &camera->pitch);
}

static float free_distance(const MxFollowCamera *camera, MxRay ray, float wanted) {
    if (!camera->cast || wanted == 0) return wanted;
    return mx_max(mx_min(camera->cast(ray, camera->radius, wanted, camera->user), wanted), 0);
}

// The offset and the lag can each put the pivot beyond a wall, so it is cast to from the subject.
static MxVec3 reach_pivot(const MxFollowCamera *camera, MxVec3 subject, MxVec3 pivot) {
    MxRay ray = mx_ray(subject, mx_vec3_normalize_safe(mx_vec3_subtract(pivot, subject)));
    float wanted = mx_vec3_distance(subject, pivot), clear = free_distance(camera, ray, wanted);
    return clear < wanted ? mx_ray_point_at(ray, mx_max(clear - PIVOT_MARGIN * camera->radius, 0)) : pivot;
}

bool mx_follow_camera_update(MxFollowCamera *camera, MxVec3 subject, float seconds) {
    if (!MX_NOT_NULL(camera)) return false;
    MxVec3 pivot = mx_vec3_add(subject, mxi_camera_direction(camera->offset, camera->yaw, 0));
    if (!mxi_camera_check_seconds(seconds) || !mxi_camera_check_vec3(pivot, "subject, with its offset,") ||
        !mxi_camera_check_vec3(mx_vec3(camera->distance, camera->radius, camera->pitch),
                               "distance, radius and pitch")) {
        return false;
    }
    if (camera->distance < 0 || camera->radius < 0)
        return mx_error_misuse("a camera's distance and radius must not be negative");

    if (camera->is_placed) pivot = mx_vec3_lerp(camera->pivot, pivot, mxi_camera_easing(camera->lag, seconds));
    camera->pivot = reach_pivot(camera, subject, pivot);

    MxRay arm = mx_ray(camera->pivot, mxi_camera_direction(mx_vec3(0, 0, -1), camera->yaw, camera->pitch));
    float room = free_distance(camera, arm, camera->distance);
    bool is_growing = camera->is_placed && room > camera->arm_length;
    camera->arm_length =
        is_growing ? mx_lerp(camera->arm_length, room, mxi_camera_easing(camera->recovery, seconds)) : room;
    camera->position = mx_ray_point_at(arm, camera->arm_length);
    camera->is_placed = true;
    return true;
}

MxVec3 mx_follow_camera_heading(const MxFollowCamera *camera, MxVec2 input) {
    if (!MX_NOT_NULL(camera)) return MX_VEC3_ZERO;
    return mx_vec3_clamp_length(mxi_camera_direction(mx_vec3(input.x, 0, input.y), camera->yaw, 0), 1);
}

MxCameraView mx_follow_camera_view(const MxFollowCamera *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxCameraView){0};
    return mx_camera_view(camera->position, mxi_camera_rotation(camera->yaw, camera->pitch), camera->lens, viewport);
}
