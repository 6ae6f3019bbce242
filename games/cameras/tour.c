#include "tour.h"

#define EYE_HEIGHT 1.7f
#define FLYING_SPEED 9.0f
#define GRAVITY 18.0f
#define JUMP_SPEED 7.0f
#define CAT_SPEED 4.5f
#define CAT_TURN_SPEED 12.0f // radians a second
#define CAT_STRIDE 3.0f      // radians of its bounce for each unit run
#define CAT_BOUNCE 0.09f
#define CAT_SHOULDER 0.6f // the height that the follow camera looks at
#define MIN_ARM 1.5f
#define MAX_ARM 14.0f
#define NARROWEST_VIEW (4.0f / 3)
#define CLICK_SLOP 4.0f // pixels that a click may move before it is a drag

// The 2D camera's world is the ground; what stands on it leans up the screen by this much of its height.
#define MAP_LEAN 0.7f
#define MAP_DEPTH_RANGE 80.0f

static const MxCollisionFilter SCENERY = {.mask = LAYER_PROPS | LAYER_GROUND}, PROPS = {.mask = LAYER_PROPS};

const ModeText MODE_TEXTS[MODE_COUNT] = {
    [MODE_WALK] = {"Walk", "Mouse: look     WASD: walk     Space: jump"},
    [MODE_FLY] = {"Fly", "Mouse: look     WASD: fly     Q, E: down, up"},
    [MODE_ORBIT] = {"Orbit", "Drag: orbit     Right drag: pan     Wheel: zoom"},
    [MODE_ARC_BALL] = {"Arc-ball", "Drag: tumble     Right drag: pan     Wheel: zoom"},
    [MODE_FOLLOW] = {"Follow", "WASD: run     Space: jump     Drag: swing     Wheel: zoom"},
    [MODE_2D] = {"2D", "WASD: run     Space: jump     Wheel: zoom"},
};

static float cast_at_scenery(MxRay ray, float radius, float max_distance, void *user) {
    MxHit hit;
    bool is_hit = mx_collision_world_sweep(user, mx_collision_shape_sphere(ray.position, radius),
                                           mx_vec3_scale(ray.direction, max_distance), &SCENERY, &hit);
    return is_hit ? hit.distance : max_distance;
}

static MxCharacter *make_body(const Scene *scene, MxVec3 position, float height) {
    MxCharacterDesc desc = mx_character_desc_default();
    desc.position = position;
    desc.radius = 0.45f;
    desc.height = height;
    desc.gravity = GRAVITY;
    desc.layers = LAYER_BODIES;
    desc.mask = SCENERY.mask;
    return mx_character_create(scene->world, &desc);
}

static MxVec3 above(const MxCharacter *body, float height) {
    return mx_vec3_add_scaled(mx_character_position(body), MX_VEC3_UP, height);
}

static MxVec2 on_map(const MxCharacter *body) {
    return mx_vec2(mx_character_position(body).x, mx_character_position(body).z);
}

bool tour_begin(Tour *tour, const Scene *scene) {
    tour->scene = scene;
    tour->mode = MODE_ORBIT;
    tour->visitor = make_body(scene, mx_vec3(0, 0, 12), 1.8f);
    tour->cat = make_body(scene, mx_vec3(2.5f, 0, 6), 1.1f);
    if (!tour->visitor || !tour->cat) return false;
    tour->cat_yaw = 2.2f;

    MxVec3 middle = mx_vec3(0, 1.5f, 0);
    tour->walker = mx_first_person_camera(above(tour->visitor, EYE_HEIGHT));
    tour->flyer = mx_first_person_camera(mx_vec3(-10, 9, 13));
    tour->flyer.is_flying = true;
    tour->flyer.speed = FLYING_SPEED;
    mx_first_person_camera_look_at(&tour->flyer, middle);

    tour->orbit = mx_orbit_camera(middle, 17);
    tour->orbit.yaw = -0.3f;
    tour->orbit.pitch = 0.3f;
    tour->orbit.min_pitch = 0;
    tour->arc_ball = mx_arc_ball_camera(middle, 22);
    tour->arc_ball.rotation = mx_quat_create_from_yaw_pitch_roll(-0.5f, -0.6f, 0);
    tour->arc_ball.ball_size = 0.8f;
    tour->orbit.max_distance = tour->arc_ball.max_distance = 2 * GARDEN_REACH;

    tour->follow = mx_follow_camera();
    tour->follow.offset.y = 0.5f;
    tour->follow.cast = cast_at_scenery;
    tour->follow.user = scene->world;

    tour->map = mx_camera_2d(MX_VEC2_ZERO);
    tour->map.zoom = 32;
    tour->map.min_zoom = 10;
    tour->map.max_zoom = 96;
    tour->map.dead_zone = mx_vec2(8, 6);
    tour->map.lag = 0.15f;
    tour->map.world_min = mx_vec2_splat(-GARDEN_REACH);
    tour->map.world_max = mx_vec2_splat(GARDEN_REACH);
    tour->map.snaps_to_pixels = true;
    return true;
}

void tour_end(Tour *tour) {
    mx_character_destroy(tour->visitor);
    mx_character_destroy(tour->cat);
}

// What the player asks for in one Update.
typedef struct Controls {
    MxVec3 move; // right, up, forward
    bool jumps;
    MxVec2 pointer, look, drag, pan;
    float wheel;
} Controls;

static Controls read_controls(const MxKeyboardState *keyboard, const MxMouseState *mouse) {
    bool pans =
        mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_RIGHT) || mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_MIDDLE);
    // Movement in the Update that a button goes down was made on the way to the click.
    bool drags = mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_LEFT) &&
                 !mx_mouse_was_button_pressed(mouse, MX_MOUSE_BUTTON_LEFT);
    return (Controls){
        .move = {mx_keyboard_physical_axis(keyboard, MX_KEY_A, MX_KEY_D),
                 mx_keyboard_physical_axis(keyboard, MX_KEY_Q, MX_KEY_E),
                 mx_keyboard_physical_axis(keyboard, MX_KEY_S, MX_KEY_W)},
        .jumps = mx_keyboard_was_key_pressed(keyboard, MX_KEY_SPACE),
        .pointer = mouse->position,
        .look = mouse->is_relative ? mouse->movement : MX_VEC2_ZERO,
        .drag = drags ? mouse->movement : MX_VEC2_ZERO,
        .pan = pans ? mouse->movement : MX_VEC2_ZERO,
        .wheel = (float)mouse->wheel_delta,
    };
}

static void move_body(MxCharacter *body, MxVec3 velocity, bool jumps, float seconds) {
    MxVec2 at = on_map(body);
    if (at.x * velocity.x > 0 && fabsf(at.x) > GARDEN_REACH - 1) velocity.x = 0;
    if (at.y * velocity.z > 0 && fabsf(at.y) > GARDEN_REACH - 1) velocity.z = 0;
    if (jumps) mx_character_jump(body, JUMP_SPEED);
    mx_character_move(body, velocity, seconds);
}

static void run_cat(Tour *tour, MxVec3 heading, bool jumps, float seconds) {
    move_body(tour->cat, mx_vec3_scale(heading, CAT_SPEED), jumps, seconds);
    if (mx_vec3_equals(heading, MX_VEC3_ZERO)) {
        tour->cat_stride = mx_move_toward(tour->cat_stride, MX_PI, CAT_STRIDE * CAT_SPEED * seconds);
        return;
    }
    float turn = mx_wrap_angle(mx_math_atan2(-heading.x, -heading.z) - tour->cat_yaw);
    tour->cat_yaw = mx_wrap_angle(tour->cat_yaw + mx_move_toward(0, turn, CAT_TURN_SPEED * seconds));
    tour->cat_stride = fmodf(tour->cat_stride + CAT_STRIDE * CAT_SPEED * seconds, MX_PI);
}

static void drive_camera(Tour *tour, Controls controls, MxViewport viewport, float seconds) {
    MxVec2 stick = mx_vec2(controls.move.x, controls.move.z);
    float zoom = mx_math_pow(tour->orbit.zoom_factor, mx_clamp(controls.wheel / MX_MOUSE_WHEEL_NOTCH, -100, 100));
    switch (tour->mode) {
    case MODE_WALK:
        mx_first_person_camera_look(&tour->walker, controls.look);
        move_body(tour->visitor, mx_first_person_camera_velocity(&tour->walker, controls.move), controls.jumps,
                  seconds);
        tour->walker.position = above(tour->visitor, EYE_HEIGHT);
        break;
    case MODE_FLY:
        mx_first_person_camera_look(&tour->flyer, controls.look);
        mx_first_person_camera_move(&tour->flyer, controls.move, seconds);
        break;
    case MODE_ORBIT:
        mx_orbit_camera_drag(&tour->orbit, controls.drag);
        mx_orbit_camera_pan(&tour->orbit, controls.pan, viewport);
        mx_orbit_camera_zoom(&tour->orbit, controls.wheel);
        break;
    case MODE_ARC_BALL:
        mx_arc_ball_camera_drag(&tour->arc_ball, mx_vec2_subtract(controls.pointer, controls.drag), controls.pointer,
                                viewport);
        mx_arc_ball_camera_pan(&tour->arc_ball, controls.pan, viewport);
        mx_arc_ball_camera_zoom(&tour->arc_ball, controls.wheel);
        break;
    case MODE_FOLLOW:
        mx_follow_camera_look(&tour->follow, mx_vec2_add(controls.drag, controls.pan));
        tour->follow.distance = mx_clamp(tour->follow.distance / zoom, MIN_ARM, MAX_ARM);
        run_cat(tour, mx_follow_camera_heading(&tour->follow, stick), controls.jumps, seconds);
        mx_follow_camera_update(&tour->follow, above(tour->cat, CAT_SHOULDER), seconds);
        break;
    default:
        run_cat(tour, mx_vec3_clamp_length(mx_vec3(stick.x, 0, -stick.y), 1), controls.jumps, seconds);
        mx_camera_2d_zoom_at(&tour->map, zoom, mx_camera_2d_to_screen(&tour->map, on_map(tour->cat), viewport),
                             viewport);
        mx_camera_2d_follow(&tour->map, on_map(tour->cat), viewport, seconds);
        break;
    }
}

static void pick(Tour *tour, MxVec2 screen, MxViewport viewport) {
    MxCameraView view = tour_view(tour, viewport);
    MxHit hit = {0};
    bool is_hit =
        mx_collision_world_ray_cast(tour->scene->world, mx_camera_view_ray(&view, screen), INFINITY, &PROPS, &hit);
    tour->picked = is_hit ? hit.user : NULL;
    tour->picked_point = hit.point;
}

void tour_update(Tour *tour, const MxKeyboardState *keyboard, const MxMouseState *mouse, MxViewport viewport,
                 float seconds) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (!mx_keyboard_was_physical_key_pressed(keyboard, (MxKey)(MX_KEY_D1 + (int)mode))) continue;
        tour->mode = mode;
        tour->follow.is_placed = false;
    }
    MxLens lens = mx_lens_fit(MX_LENS_DEFAULT, NARROWEST_VIEW, viewport);
    tour->walker.lens = tour->flyer.lens = tour->orbit.lens = tour->arc_ball.lens = tour->follow.lens = lens;
    Controls controls = read_controls(keyboard, mouse);
    drive_camera(tour, controls, viewport, seconds);

    bool is_pressed = mx_mouse_was_button_pressed(mouse, MX_MOUSE_BUTTON_LEFT);
    tour->dragged = is_pressed ? 0 : tour->dragged + mx_vec2_length(controls.drag);
    if (tour_captures_mouse(tour)) {
        if (is_pressed) pick(tour, mx_point_to_vec2(mx_rect_center(mx_viewport_bounds(viewport))), viewport);
    } else if (mx_mouse_was_button_released(mouse, MX_MOUSE_BUTTON_LEFT) && tour->dragged <= CLICK_SLOP) {
        pick(tour, controls.pointer, viewport);
    }
}

bool tour_captures_mouse(const Tour *tour) {
    return tour->mode == MODE_WALK || tour->mode == MODE_FLY;
}

// The 2D camera's view, after a matrix that lays the garden flat and turns nearness into depth.
static MxCameraView map_view(const MxCamera2D *map, MxViewport viewport) {
    MxMatrix flatten = {.m11 = 1,
                        .m22 = -MAP_LEAN,
                        .m23 = -1 / MAP_DEPTH_RANGE,
                        .m32 = 1,
                        .m33 = -MAP_LEAN / MAP_DEPTH_RANGE,
                        .m43 = 0.5f,
                        .m44 = 1};
    MxCameraView view = mx_camera_2d_view(map, viewport);
    MxMatrix whole = mx_matrix_multiply(mx_matrix_multiply(flatten, view.view), view.projection);
    view.frustum = mx_bounding_frustum(whole);
    // Highlights and shadows need a view that only turns the world, so the rest goes into the projection.
    view.view = mx_matrix_create_look_at(MX_VEC3_ZERO, mx_vec3(0, -1, -MAP_LEAN), MX_VEC3_FORWARD);
    view.projection = mx_matrix_multiply(mx_matrix_transpose(view.view), whole);
    return view;
}

MxCameraView tour_view(const Tour *tour, MxViewport viewport) {
    switch (tour->mode) {
    case MODE_WALK: return mx_first_person_camera_view(&tour->walker, viewport);
    case MODE_FLY: return mx_first_person_camera_view(&tour->flyer, viewport);
    case MODE_ORBIT: return mx_orbit_camera_view(&tour->orbit, viewport);
    case MODE_ARC_BALL: return mx_arc_ball_camera_view(&tour->arc_ball, viewport);
    case MODE_FOLLOW: return mx_follow_camera_view(&tour->follow, viewport);
    default: return map_view(&tour->map, viewport);
    }
}

MxMatrix tour_cat_transform(const Tour *tour) {
    return mx_matrix_compose(MX_VEC3_ONE, mx_quat_create_from_axis_angle(MX_VEC3_UP, tour->cat_yaw),
                             above(tour->cat, CAT_BOUNCE * mx_math_sin(tour->cat_stride)));
}
