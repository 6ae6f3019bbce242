// The elementary functions, the math types and the cameras.
#include "golden.h"

#include <manx/camera.h>

void simulate_functions(void) {
    for (int i = 0; i < 4000; i++) {
        float x = any_float(-10, 10), y = any_float(-10, 10), unit = x / 10;
        float vast = ldexpf(x, i % 270 - 150);
        double vaster = ldexp(y, i % 2090 - 1070);
        HASH(float, mx_math_sin(x), mx_math_cos(x), mx_math_tan(x), mx_math_sin(vast), mx_math_cos(vast),
             mx_math_tan(vast));
        HASH(float, mx_math_asin(unit), mx_math_acos(unit), mx_math_asin(x), mx_math_atan(vast), mx_math_atan2(y, x));
        HASH(float, mx_math_exp(x * y), mx_math_exp2(x * y), mx_math_expm1(x), mx_math_expm1(vast));
        HASH(float, mx_math_log(vast), mx_math_log2(x), mx_math_log10(x), mx_math_log1p(unit), mx_math_log1p(vast));
        HASH(float, mx_math_pow(x, y), mx_math_pow(x, floorf(y)), mx_math_hypot(x, vast));
        HASH(double, mx_math_sin_double(x), mx_math_cos_double(x), mx_math_sin_double(vaster),
             mx_math_atan2_double(y, x));
        HASH(double, mx_math_exp_double(x * 75), mx_math_expm1_double(y), mx_math_log_double(vaster),
             mx_math_hypot_double(vaster, vaster / 3));
        HASH(float, mx_math_fmin(0, x * 0), mx_math_fmax(y * 0, 0));
        // The header promises that these of the C library's are exact.
        HASH(float, sqrtf(fabsf(vast)), roundf(x), ceilf(y), fmodf(vast, y), mx_wrap_angle(x * y));
    }
}

static void transform_and_cull(MxMatrix world, MxMatrix view_projection) {
    enum {
        COUNT = 15 // leaves some over from every width of vector
    };
    MxVec3 points[COUNT];
    MxVec4 wide[COUNT];
    MxBoundingBox boxes[COUNT];
    bool visible[COUNT];
    for (int i = 0; i < COUNT; i++) points[i] = any_vec3(20);
    mx_vec3_transform_array(points, COUNT, world, points);
    for (int i = 0; i < COUNT; i++) {
        wide[i] = mx_vec4_transform_vec3(points[i], world);
        boxes[i] = mx_bounding_box_create_from_center(points[i], MX_VEC3_ONE);
    }
    mx_vec4_transform_array(wide, COUNT, view_projection, wide);
    HASH(int, mx_bounding_frustum_cull_boxes(mx_bounding_frustum(view_projection), boxes, COUNT, visible));
    hash_bytes(wide, sizeof wide);
    hash_bytes(visible, sizeof visible);
}

void simulate_math(void) {
    MxQuat rotation = MX_QUAT_IDENTITY;
    for (int i = 0; i < 500; i++) {
        MxVec3 angles = any_vec3(4), eye = any_vec3(10);
        MxQuat wanted = mx_quat_create_from_yaw_pitch_roll(angles.x, angles.y, angles.z);
        rotation = mx_quat_normalize(mx_quat_slerp(rotation, wanted, 0.3f));
        MxMatrix world =
            mx_matrix_multiply(mx_matrix_create_from_quat(rotation), mx_matrix_create_rotation_y(angles.x));
        world = mx_matrix_multiply(world, mx_matrix_create_from_axis_angle(mx_vec3_normalize(eye), angles.y));
        MxMatrix projection = mx_matrix_create_perspective_field_of_view(any_float(0.5f, 2), 1.5f, 0.1f, 100);
        MxMatrix view_projection = mx_matrix_multiply(mx_matrix_create_look_at(eye, angles, MX_VEC3_UP), projection);
        HASH(MxMatrix, world, mx_matrix_invert(view_projection));
        transform_and_cull(world, view_projection);
    }
}

void simulate_cameras(void) {
    MxViewport viewport = mx_viewport(0, 0, 800, 600);
    MxFirstPersonCamera first = mx_first_person_camera(MX_VEC3_ZERO);
    MxFollowCamera follow = mx_follow_camera();
    MxOrbitCamera orbit = mx_orbit_camera(MX_VEC3_ZERO, 10);
    MxArcBallCamera ball = mx_arc_ball_camera(MX_VEC3_ZERO, 10);
    MxCamera2D flat = mx_camera_2d(MX_VEC2_ZERO);
    flat.lag = 0.2f;
    for (int i = 0; i < 500; i++) {
        MxVec3 input = any_vec3(60);
        MxVec2 mouse = mx_vec3_xy(input), middle = {400, 300};
        if (i % 50 == 0) mx_first_person_camera_look_at(&first, input);
        mx_first_person_camera_look(&first, mouse);
        mx_first_person_camera_move(&first, input, STEP);
        mx_follow_camera_look(&follow, mouse);
        mx_follow_camera_update(&follow, first.position, STEP);
        mx_orbit_camera_drag(&orbit, mouse);
        mx_orbit_camera_zoom(&orbit, input.z);
        mx_orbit_camera_pan(&orbit, mouse, viewport);
        mx_arc_ball_camera_drag(&ball, middle, mx_vec2_add(middle, mouse), viewport);
        flat.rotation += input.z / 100;
        mx_camera_2d_follow(&flat, mouse, viewport, STEP);
        HASH(MxMatrix, mx_first_person_camera_view(&first, viewport).view,
             mx_follow_camera_view(&follow, viewport).view, mx_orbit_camera_view(&orbit, viewport).view,
             mx_arc_ball_camera_view(&ball, viewport).view, mx_camera_2d_transform(&flat, viewport));
    }
}
