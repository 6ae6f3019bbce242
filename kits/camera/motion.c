#include "motion.h"

#include <manx/core/error.h>
#include <manx/math/portable.h>

#include <float.h>

#define WHEEL_NOTCH 120.0f

// Zooming and panning are in proportion to the distance, so nearer than this they act as they do here.
#define CLOSE_DISTANCE 0.05f

// A yaw is left to count whole turns, so that it can be blended, until it is large enough to lose precision.
#define MAX_YAW (16 * MX_TWO_PI)

bool mxi_camera_check_vec3(MxVec3 value, const char *what) {
    return mx_vec3_is_finite(value) || mx_error_misuse("a camera's %s must be finite", what);
}

bool mxi_camera_check_vec2(MxVec2 value, const char *what) {
    return mxi_camera_check_vec3(mx_vec3_from_vec2(value, 0), what);
}

bool mxi_camera_check_seconds(float seconds) {
    return (isfinite(seconds) && seconds >= 0) ||
           mx_error_misuse("a camera's time step must be finite and not negative, not %g", seconds);
}

MxQuat mxi_camera_rotation(float yaw, float pitch) {
    return mx_quat_create_from_yaw_pitch_roll(-yaw, -pitch, 0);
}

MxVec3 mxi_camera_direction(MxVec3 input, float yaw, float pitch) {
    float ahead = input.z * mx_math_cos(pitch), sine = mx_math_sin(yaw), cosine = mx_math_cos(yaw);
    return mx_vec3(input.x * cosine + ahead * sine, input.y - input.z * mx_math_sin(pitch),
                   input.x * sine - ahead * cosine);
}

bool mxi_camera_turn(MxVec2 angles, float min_pitch, float max_pitch, float *yaw, float *pitch) {
    MxVec2 turned = mx_vec2_add(mx_vec2(*yaw, *pitch), angles);
    if (!mxi_camera_check_vec2(turned, "turn")) return false;
    *yaw = fabsf(turned.x) > MAX_YAW ? mx_wrap_angle(turned.x) : turned.x;
    *pitch = mx_clamp(turned.y, min_pitch, max_pitch);
    return true;
}

bool mxi_camera_zoom(float wheel, float factor, float min, float max, float *distance) {
    float from = wheel < 0 ? mx_max(CLOSE_DISTANCE, *distance) : *distance;
    float zoomed = mx_clamp(from * mx_min(FLT_MAX, mx_math_pow(factor, -wheel / WHEEL_NOTCH)), min, max);
    if (!mxi_camera_check_vec2(mx_vec2(wheel, zoomed), "zoom")) return false;
    *distance = zoomed;
    return true;
}

bool mxi_camera_pan(const MxCameraView *view, MxVec2 pixels, MxVec3 *target) {
    float depth = mx_max(mx_vec3_distance(view->position, *target), CLOSE_DISTANCE);
    float pixel_size = 2 * depth / (view->projection.m22 * (float)mx_max_int(view->viewport.height, 1));
    MxVec3 moved = mx_vec3_add_scaled(*target, mx_vec3_cross(view->up, view->forward), pixels.x * pixel_size);
    moved = mx_vec3_add_scaled(moved, view->up, pixels.y * pixel_size);
    if (!mxi_camera_check_vec3(moved, "pan")) return false;
    *target = moved;
    return true;
}

MxCameraView mxi_camera_view_of(MxVec3 target, float distance, MxQuat rotation, MxLens lens, MxViewport viewport) {
    MxVec3 backward = mx_vec3_transform_quat(MX_VEC3_BACKWARD, mx_quat_normalize_safe(rotation));
    return mx_camera_view(mx_vec3_add_scaled(target, backward, distance), rotation, lens, viewport);
}

float mxi_camera_easing(float lag, float seconds) {
    return lag > 0 ? -mx_math_expm1(-seconds / lag) : 1;
}
