// The cameras page's example: a follow camera that backs into a wall.
#include <manx/camera.h>
#include <manx/math.h>

#include <stdio.h>

static float cast_at_wall(MxRay ray, float radius, float max_distance, void *user) {
    const MxPlane *wall = user;
    float distance = max_distance;
    mx_ray_intersects_plane(ray, mx_plane(wall->normal, wall->d - radius), &distance);
    return distance;
}

int main(void) {
    MxPlane wall = mx_plane(MX_VEC3_FORWARD, 3);
    MxFollowCamera camera = mx_follow_camera();
    camera.cast = cast_at_wall;
    camera.user = &wall;

    // In each Update:
    mx_follow_camera_look(&camera, mx_vec2(40, 0));
    mx_follow_camera_update(&camera, mx_vec3(0, 1, 0), 1.0f / 60);

    // In each Draw, give view.view and view.projection to an effect:
    MxCameraView view = mx_follow_camera_view(&camera, mx_viewport(0, 0, 800, 600));
    MxRay aim = mx_camera_view_ray(&view, mx_vec2(400, 300));
    printf("the arm is %.2f long, and the aim falls by %.2f\n", camera.arm_length, -aim.direction.y);
    return 0;
}
