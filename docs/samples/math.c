// The math page's example: culling and picking among boxes.
#include <manx/math.h>

#include <stdio.h>

int main(void) {
    MxViewport viewport = mx_viewport(0, 0, 800, 600);
    MxMatrix view = mx_matrix_create_look_at(mx_vec3(0, 2, 8), MX_VEC3_ZERO, MX_VEC3_UP);
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(MX_PI_OVER_4, 800.0f / 600, 0.1f, 100);
    MxBoundingBox boxes[] = {
        mx_bounding_box_create_from_center(MX_VEC3_ZERO, MX_VEC3_ONE),
        mx_bounding_box_create_from_center(mx_vec3(50, 0, 0), MX_VEC3_ONE),
    };

    bool visible[MX_COUNT_OF(boxes)];
    MxBoundingFrustum frustum = mx_bounding_frustum(mx_matrix_multiply(view, projection));
    printf("%d in view\n", mx_bounding_frustum_cull_boxes(frustum, boxes, MX_COUNT_OF(boxes), visible));

    float distance;
    MxRay ray = mx_viewport_ray(viewport, mx_vec2(400, 300), projection, view);
    if (mx_ray_intersects_box(ray, boxes[0], &distance)) printf("picked, %.1f away\n", distance);
    return 0;
}
