#include <manx/camera/camera_2d.h>

#include <manx/core/error.h>
#include <manx/math/portable.h>

#include "motion.h"

MxCamera2D mx_camera_2d(MxVec2 position) {
    return (MxCamera2D){
        .position = position,
        .zoom = 1,
        .min_zoom = 1.0f / 16,
        .max_zoom = 64,
        .world_min = {-INFINITY, -INFINITY},
        .world_max = {INFINITY, INFINITY},
    };
}

static bool check_zoom(float zoom) {
    return (zoom > 0 && isfinite(zoom)) || mx_error_misuse("a camera's zoom must be positive and finite, not %g", zoom);
}

static MxVec2 half_size(MxViewport viewport) {
    return mx_vec2((float)viewport.width / 2, (float)viewport.height / 2);
}

static MxVec2 corner(MxViewport viewport) {
    return mx_vec2((float)viewport.x, (float)viewport.y);
}

static float confine_axis(float position, float reach, float min, float max) {
    return max - min <= 2 * reach ? (min + max) / 2 : mx_clamp(position, min + reach, max - reach);
}

// The nearest position at which the view keeps inside the world.
static MxVec2 confine(const MxCamera2D *camera, MxVec2 position, float zoom, MxViewport viewport) {
    MxVec2 half = mx_vec2_divide_scalar(half_size(viewport), zoom);
    float cosine = fabsf(mx_math_cos(camera->rotation)), sine = fabsf(mx_math_sin(camera->rotation));
    return mx_vec2(confine_axis(position.x, half.x * cosine + half.y * sine, camera->world_min.x, camera->world_max.x),
                   confine_axis(position.y, half.x * sine + half.y * cosine, camera->world_min.y, camera->world_max.y));
}

static bool place(MxCamera2D *camera, MxVec2 position, float zoom, MxViewport viewport) {
    if (!check_zoom(zoom) || !mxi_camera_check_vec2(position, "position")) return false;
    camera->position = confine(camera, position, zoom, viewport);
    camera->zoom = zoom;
    return true;
}

// A movement on the screen as one in the world, at a zoom of 1.
static MxVec2 unturn(const MxCamera2D *camera, MxVec2 pixels) {
    return mx_vec2_transform_normal(pixels, mx_matrix_create_rotation_z(camera->rotation));
}

bool mx_camera_2d_follow(MxCamera2D *camera, MxVec2 subject, MxViewport viewport, float seconds) {
    if (!MX_NOT_NULL(camera)) return false;
    if (!mxi_camera_check_seconds(seconds) || !mxi_camera_check_vec2(subject, "subject") ||
        !mxi_camera_check_vec2(camera->dead_zone, "dead zone")) {
        return false;
    }
    if (camera->dead_zone.x < 0 || camera->dead_zone.y < 0)
        return mx_error_misuse("a camera's dead zone must not be negative");
    MxVec2 slack = mx_vec2_scale(camera->dead_zone, 0.5f);
    MxVec2 goal = mx_vec2_clamp(camera->position, mx_vec2_subtract(subject, slack), mx_vec2_add(subject, slack));
    return place(camera, mx_vec2_lerp(goal, camera->position, 1 - mxi_camera_easing(camera->lag, seconds)),
                 camera->zoom, viewport);
}

bool mx_camera_2d_pan(MxCamera2D *camera, MxVec2 pixels, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return false;
    return place(camera, mx_vec2_add_scaled(camera->position, unturn(camera, pixels), -1 / camera->zoom), camera->zoom,
                 viewport);
}

bool mx_camera_2d_zoom_at(MxCamera2D *camera, float factor, MxVec2 screen, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return false;
    if (!check_zoom(factor) || !check_zoom(camera->zoom)) return false;
    float zoom = mx_clamp(camera->zoom * factor, camera->min_zoom, camera->max_zoom);
    MxVec2 offset = unturn(camera, mx_vec2_subtract(screen, mx_vec2_add(corner(viewport), half_size(viewport))));
    MxVec2 position = confine(camera, camera->position, camera->zoom, viewport);
    return place(camera, mx_vec2_add_scaled(position, offset, 1 / camera->zoom - 1 / zoom), zoom, viewport);
}

MxMatrix mx_camera_2d_transform(const MxCamera2D *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxMatrix){0};
    float zoom = check_zoom(camera->zoom) ? camera->zoom : 1;
    MxMatrix transform = mx_matrix_multiply(mx_matrix_create_rotation_z(-camera->rotation),
                                            mx_matrix_create_scale(mx_vec3(zoom, zoom, 1)));
    MxVec2 middle = mx_vec2_transform_normal(confine(camera, camera->position, zoom, viewport), transform);
    MxVec2 shift = mx_vec2_subtract(half_size(viewport), middle);
    // Halves always round the same way, or a steady scroll would take uneven steps.
    if (camera->snaps_to_pixels) shift = mx_vec2(ceilf(shift.x - 0.5f), ceilf(shift.y - 0.5f));
    mx_matrix_set_translation(&transform, mx_vec3_from_vec2(shift, 0));
    return transform;
}

MxVec2 mx_camera_2d_to_screen(const MxCamera2D *camera, MxVec2 world, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return MX_VEC2_ZERO;
    return mx_vec2_add(mx_vec2_transform(world, mx_camera_2d_transform(camera, viewport)), corner(viewport));
}

MxVec2 mx_camera_2d_to_world(const MxCamera2D *camera, MxVec2 screen, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return MX_VEC2_ZERO;
    return mx_vec2_transform(mx_vec2_subtract(screen, corner(viewport)),
                             mx_matrix_invert(mx_camera_2d_transform(camera, viewport)));
}

MxRectF mx_camera_2d_visible_bounds(const MxCamera2D *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxRectF){0};
    MxBoundingBox pixels = mx_bounding_box(MX_VEC3_ZERO, mx_vec3((float)viewport.width, (float)viewport.height, 1));
    MxBoundingBox seen = mx_bounding_box_transform(pixels, mx_matrix_invert(mx_camera_2d_transform(camera, viewport)));
    return mx_rectf(seen.min.x, seen.min.y, seen.max.x - seen.min.x, seen.max.y - seen.min.y);
}

MxCameraView mx_camera_2d_view(const MxCamera2D *camera, MxViewport viewport) {
    if (!MX_NOT_NULL(camera)) return (MxCameraView){0};
    float width = (float)mx_max_int(viewport.width, 1), height = (float)mx_max_int(viewport.height, 1);
    MxCameraView view = {
        .view = mx_camera_2d_transform(camera, viewport),
        .projection = mx_matrix_create_orthographic_off_center(0, width, height, 0, 0, -1),
        .viewport = viewport,
        .forward = MX_VEC3_UNIT_Z,
        .up = mx_vec3_from_vec2(unturn(camera, mx_vec2(0, -1)), 0),
    };
    view.position = mx_vec3_transform(mx_vec3_from_vec2(half_size(viewport), 0), mx_matrix_invert(view.view));
    view.frustum = mx_bounding_frustum(mx_matrix_multiply(view.view, view.projection));
    return view;
}
