#include <manx/math/viewport.h>

#include <manx/math/transform.h>

static MxVec3 divide_by_w(MxVec4 v) {
    return mx_vec3_divide_scalar(mx_vec4_xyz(v), v.w);
}

MxVec3 mx_viewport_project(MxViewport viewport, MxVec3 source, MxMatrix projection, MxMatrix view, MxMatrix world) {
    MxVec4 seen = mx_vec4_transform(mx_vec4_transform_vec3(source, world), view);
    MxVec3 clip = divide_by_w(mx_vec4_transform(seen, projection));
    return mx_vec3((float)viewport.x + (clip.x + 1) * 0.5f * (float)viewport.width,
                   (float)viewport.y + (1 - clip.y) * 0.5f * (float)viewport.height,
                   mx_lerp(viewport.min_depth, viewport.max_depth, clip.z));
}

static MxVec2 to_clip(MxViewport viewport, MxVec2 position) {
    return mx_vec2((position.x - (float)viewport.x) / (float)viewport.width * 2 - 1,
                   1 - (position.y - (float)viewport.y) / (float)viewport.height * 2);
}

// Here and below the matrices are inverted apart: their product loses most of its digits far from the origin.
MxVec3 mx_viewport_unproject(MxViewport viewport, MxVec3 source, MxMatrix projection, MxMatrix view, MxMatrix world) {
    float depth = (source.z - viewport.min_depth) / (viewport.max_depth - viewport.min_depth);
    MxVec4 clip = mx_vec4_from_vec2(to_clip(viewport, mx_vec3_xy(source)), depth, 1);
    MxVec4 seen = mx_vec4_transform(clip, mx_matrix_invert(projection));
    return divide_by_w(mx_vec4_transform(seen, mx_matrix_invert(mx_matrix_multiply(world, view))));
}

MxRay mx_viewport_ray(MxViewport viewport, MxVec2 position, MxMatrix projection, MxMatrix view) {
    MxVec2 clip = viewport.width && viewport.height ? to_clip(viewport, position) : MX_VEC2_ZERO;
    MxMatrix to_view = mx_matrix_invert(projection), to_world = mx_matrix_invert(view);
    // Depth 1 would do for the second point, but for a far plane at infinity.
    MxVec3 start = divide_by_w(mx_vec4_transform(mx_vec4_from_vec2(clip, 0, 1), to_view));
    MxVec3 further = divide_by_w(mx_vec4_transform(mx_vec4_from_vec2(clip, 0.5f, 1), to_view));
    MxVec3 direction = mx_vec3_transform_normal(mx_vec3_subtract(further, start), to_world);
    return mx_ray(mx_vec3_transform(start, to_world), mx_vec3_normalize_or(direction, MX_VEC3_FORWARD));
}
