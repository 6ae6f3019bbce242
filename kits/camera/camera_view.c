#include <manx/camera/camera_view.h>
#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

// A sliver of a window would otherwise ask for a field of view that rounds to pi, which has no projection.
static const float WIDEST_FIT = 3;

static float aspect_ratio_of(MxViewport viewport) {
    return viewport.width > 0 && viewport.height > 0 ? mx_viewport_aspect_ratio(viewport) : 1;
}

MxLens mx_lens_fit(MxLens lens, float aspect_ratio, MxViewport viewport) {
    float narrowing = aspect_ratio / aspect_ratio_of(viewport);
    if (!(narrowing > 1)) return lens;
    float widened = 2 * mx_math_atan2(mx_math_tan(lens.field_of_view / 2) * narrowing, 1);
    lens.field_of_view = mx_max(lens.field_of_view, mx_min(widened, WIDEST_FIT));
    return lens;
}

MxCameraView mx_camera_view(MxVec3 position, MxQuat rotation, MxLens lens, MxViewport viewport) {
    MxMatrix turn = mx_matrix_create_from_quat(mx_quat_normalize_safe(rotation));
    float aspect_ratio = aspect_ratio_of(viewport);
    MxCameraView view = {
        .view = mx_matrix_multiply(mx_matrix_create_translation(mx_vec3_negate(position)), mx_matrix_transpose(turn)),
        .projection = mx_matrix_create_perspective_field_of_view(lens.field_of_view, aspect_ratio, lens.near_plane,
                                                                 lens.far_plane),
        .viewport = viewport,
        .position = position,
        .forward = mx_matrix_forward(turn),
        .up = mx_matrix_up(turn),
    };
    view.frustum = mx_bounding_frustum(mx_matrix_multiply(view.view, view.projection));
    return view;
}

MxRay mx_camera_view_ray(const MxCameraView *view, MxVec2 screen) {
    if (!MX_NOT_NULL(view)) return (MxRay){0};
    return mx_viewport_ray(view->viewport, screen, view->projection, view->view);
}

bool mx_camera_view_project(const MxCameraView *view, MxVec3 point, MxVec2 *screen) {
    if (!MX_NOT_NULL(view)) return false;
    if (!(mx_vec4_transform_vec3(mx_vec3_transform(point, view->view), view->projection).w > 0)) return false;
    *screen = mx_vec3_xy(mx_viewport_project(view->viewport, point, view->projection, view->view, MX_MATRIX_IDENTITY));
    return true;
}
