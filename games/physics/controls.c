#include "controls.h"

#define KEY_LOOK_SPEED 500  // pixels a second
#define NARROWEST_VIEW 1.6f // the aspect ratio that the scenes are framed for
#define YARD_FIELD_OF_VIEW mx_to_radians(45)

MxVec2 controls_move(const Controls *controls) {
    return mx_vec2(mx_keyboard_physical_axis(controls->keyboard, MX_KEY_A, MX_KEY_D),
                   mx_keyboard_physical_axis(controls->keyboard, MX_KEY_S, MX_KEY_W));
}

MxVec2 controls_look(const Controls *controls) {
    if (mx_mouse_is_button_down(controls->mouse, MX_MOUSE_BUTTON_RIGHT)) return controls->mouse->movement;
    MxVec2 keys = {mx_keyboard_physical_axis(controls->keyboard, MX_KEY_LEFT, MX_KEY_RIGHT),
                   mx_keyboard_physical_axis(controls->keyboard, MX_KEY_UP, MX_KEY_DOWN)};
    return mx_vec2_scale(keys, KEY_LOOK_SPEED * controls->elapsed);
}

MxLens controls_fit_lens(const Controls *controls, MxLens lens) {
    return mx_lens_fit(lens, NARROWEST_VIEW, controls->viewport);
}

MxCameraView controls_orbit(const Controls *controls, MxOrbitCamera *camera) {
    camera->lens.field_of_view = YARD_FIELD_OF_VIEW;
    camera->lens = controls_fit_lens(controls, camera->lens);
    mx_orbit_camera_drag(camera, controls_look(controls));
    mx_orbit_camera_zoom(camera, (float)controls->mouse->wheel_delta);
    return mx_orbit_camera_view(camera, controls->viewport);
}

MxOrbitCamera yard_camera(MxVec3 target, float distance, float yaw_degrees, float pitch_degrees) {
    MxOrbitCamera camera = mx_orbit_camera(target, distance);
    camera.yaw = mx_to_radians(yaw_degrees);
    camera.pitch = mx_to_radians(pitch_degrees);
    camera.min_pitch = mx_to_radians(2);
    camera.min_distance = distance / 4;
    camera.max_distance = distance * 2;
    return camera;
}
