#include <manx/camera/first_person_camera.h>

#include <manx/core/error.h>
#include <manx/math/portable.h>

#include "motion.h"

MxFirstPersonCamera mx_first_person_camera(MxVec3 position) {
    return (MxFirstPersonCamera){
        .position = position,
        .max_pitch = mx_to_radians(89),
        .sensitivity = 0.002f,
        .speed = 5,
        .lens = MX_LENS_DEFAULT,
    };
}

bool mx_first_person_camera_look(MxFirstPersonCamera *camera, MxVec2 pixels) {
    return MX_NOT_NULL(camera) &&
           mx_first_person_camera_turn(camera, pixels.x * camera->sensitivity, pixels.y * camera->sensitivity);
}

bool mx_first_person_camera_turn(MxFirstPersonCamera *camera, float yaw, float pitch) {
    return MX_NOT_NULL(camera) &&
           mxi_camera_turn(mx_vec2(yaw, pitch), -camera->max_pitch, camera->max_pitch, &camera->yaw, &camera->pitch);
}

bool mx_first_person_camera_look_at(MxFirstPersonCamera *camera, MxVec3 point) {
    if (!MX_NOT_NULL(camera)) return false;
    MxVec3 offset = mx_vec3_subtract(point, camera->position);
    if (!mxi_camera_check_vec3(offset, "point to look at")) return false;
    if (mx_vec3_equals(offset, MX_VEC3_ZERO)) return true;
    float level = mx_math_hypot(offset.x, offset.z);
    float yaw = level > 0 ? mx_wrap_angle(mx_math_atan2(offset.x, -offset.z) - camera->yaw) : 0;
    return mx_first_person_camera_turn(camera, yaw, mx_math_atan2(-offset.y, level) - camera->pitch);
}

MxVec3 mx_first_person_camera_velocity(const MxFirstPersonCamera *camera, MxVec3 input) {
    if (!MX_NOT_NULL(camera)) return MX_VEC3_ZERO;
    if (!camera->is_flying) input.y = 0;
    MxVec3 direction = mxi_camera_direction(input, camera->yaw, camera->is_flying ? camera->pitch : 0);
    return mx_vec3_scale(mx_vec3_clamp_length(direction, 1), camera->speed);
}

bool mx_first_person_camera_move(MxFirstPersonCamera *camera, MxVec3 input, float seconds) {
    if (!MX_NOT_NULL(camera)) return false;
    if (!mxi_camera_check_seconds(seconds) || !mxi_camera_check_vec3(input, "input")) return false;
    if (camera->speed < 0) return mx_error_misuse("a camera's speed must not be negative");
    MxVec3 moved = mx_vec3_add_scaled(camera->position, mx_first_person_camera_velocity(camera, input), seconds);
    if (!mxi_camera_check_vec3(moved, "position")) return false;
    camera->position = moved;
    return true;
}

MxVec3 mx_first_person_camera_forward(const MxFirstPersonCamera *camera) {
    if (!MX_NOT_NULL(camera)) return MX_VEC3_ZERO;
    return mxi_camera_direction(MX_VEC3_UNIT_Z, camera->yaw, camera->pitch);
}

MxVec3 mx_first_person_camera_right(const MxFirstPersonCamera *camera) {
    if (!MX_NOT_NULL(camera)) return MX_VEC3_ZERO;
    return mxi_camera_direction(MX_VEC3_UNIT_X, camera->yaw, 0);
}

MxCameraView mx_first_person_camera_view(const MxFirstPersonCamera *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxCameraView){0};
    return mx_camera_view(camera->position, mxi_camera_rotation(camera->yaw, camera->pitch), camera->lens, viewport);
}
