// Five cannons fire alike, and only drag tells their balls apart.
#include <stdio.h>

#include "../stage.h"

#define LANES 5
#define LANE_WIDTH 2.6f
#define YARD_LENGTH 36.0f
#define YARD_WIDTH 18.0f
#define CANNON_X (-15.0f)
#define MUZZLE_SPEED 16.5f
#define RACK_ROWS 4
#define THROWN_BALLS 24
#define THROW_SPEED 32.0f
#define TILT 5.0f // sideways gravity while a key is held

static const float DRAGS[LANES] = {0, 0.2f, 0.4f, 0.6f, 0.8f};
static const char *const LABELS[LANES] = {"no drag", "20%", "40%", "60%", "80% a second"};
static const MxColor *const COLORS[LANES] = {&CORAL, &AMBER, &LEAF, &TEAL, &VIOLET};
static const MxVec3 AIM = {0.6f, 0.8f, 0};

typedef struct Balls {
    MxOrbitCamera camera;
    Prop *shots[LANES], *thrown[THROWN_BALLS];
    int throw_count;
    MxVec2 tilt;
} Balls;

static MxVec3 cannon_position(int lane) {
    return mx_vec3(CANNON_X, 1, LANE_WIDTH * ((float)lane - (LANES - 1) / 2.0f));
}

static void fire(Stage *stage) {
    Balls *balls = stage->state;
    for (int lane = 0; lane < LANES; lane++) {
        mx_body_set_position(stage->physics, balls->shots[lane]->body, mx_vec3_add(cannon_position(lane), AIM));
        mx_body_set_velocity(stage->physics, balls->shots[lane]->body, mx_vec3_scale(AIM, MUZZLE_SPEED));
        stage->trails[lane] = (Trail){.color = *COLORS[lane]};
    }
}

static void add_walls(Stage *stage) {
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        stage_add_solid(stage, (Prop){FORM_BOX,
                                      {0, 0.5f, sign * (YARD_WIDTH + 1) / 2},
                                      {YARD_LENGTH + 2, 1.5f, 1},
                                      CHALK,
                                      .surface = SURFACE_TILES});
        float height = side > 0 ? 7.5f : 1.5f;
        stage_add_solid(stage, (Prop){FORM_BOX,
                                      {sign * (YARD_LENGTH + 1) / 2, height / 2 - 0.25f, 0},
                                      {1, height, YARD_WIDTH},
                                      CHALK,
                                      .surface = SURFACE_TILES});
    }
}

static bool begin(Stage *stage) {
    Balls *balls = stage->state;
    balls->camera = yard_camera(mx_vec3(-1, 3, 0), 33, 14, 19);
    stage_add_ground(stage, MX_VEC3_ZERO, YARD_LENGTH, YARD_WIDTH);
    add_walls(stage);
    for (int lane = 0; lane < LANES; lane++) {
        MxVec3 pivot = cannon_position(lane);
        MxQuat aim = mx_quat_create_from_to(MX_VEC3_UP, AIM);
        stage_add(
            stage,
            (Prop){FORM_BOX, {pivot.x, 0.35f, pivot.z}, {1.9f, 0.7f, 1.6f}, *COLORS[lane], .surface = SURFACE_MATTE});
        stage_add(stage, (Prop){FORM_SPHERE, pivot, mx_vec3_splat(1.4f), .color = SLATE});
        stage_add(stage, (Prop){FORM_CYLINDER, mx_vec3_add(pivot, AIM), {1.15f, 2, 1.15f}, SLATE, .rotation = aim});
        balls->shots[lane] =
            stage_add_body(stage, (Prop){FORM_SPHERE, pivot, MX_VEC3_ONE, *COLORS[lane], .label = LABELS[lane]},
                           (MxBodyDesc){.mass = 3, .drag = DRAGS[lane], .restitution = 0.65f, .friction = 0.08f});
    }
    const MxBodyDesc loose = {.drag = 0.1f, .restitution = 0.7f, .friction = 0.05f};
    for (int row = 0; row < RACK_ROWS; row++) {
        for (int i = 0; i <= row; i++) {
            MxVec3 position = {8 + 1.1f * (float)row, 0.6f, 1.25f * ((float)i - (float)row / 2)};
            stage_add_body(stage, (Prop){FORM_SPHERE, position, mx_vec3_splat(1.2f), .color = CHALK}, loose);
        }
    }
    // They wait out of sight, at rest on the lawn far away, so that a throw allocates nothing.
    for (int i = 0; i < THROWN_BALLS; i++) {
        Prop ball = {FORM_SPHERE, {200 + 2 * (float)i, 0.45f, 200}, MX_VEC3_ONE, *COLORS[i % LANES], .is_hidden = true};
        balls->thrown[i] = stage_add_body(stage, ball, loose);
    }
    if (!stage->has_failed) fire(stage);
    return true;
}

static void throw_ball(Stage *stage, MxRay ray) {
    Balls *balls = stage->state;
    Prop *ball = balls->thrown[balls->throw_count++ % THROWN_BALLS];
    ball->is_hidden = false;
    mx_body_set_position(stage->physics, ball->body, mx_ray_point_at(ray, THROW_START));
    mx_body_set_velocity(stage->physics, ball->body, stage_throw_velocity(stage, ray, THROW_SPEED));
}

static void update(Stage *stage, const Controls *controls) {
    Balls *balls = stage->state;
    stage->view = controls_orbit(controls, &balls->camera);
    if (mx_keyboard_was_key_pressed(controls->keyboard, MX_KEY_SPACE)) fire(stage);
    if (mx_mouse_was_button_pressed(controls->mouse, MX_MOUSE_BUTTON_LEFT)) {
        throw_ball(stage, mx_camera_view_ray(&stage->view, controls->mouse->position));
    }
    MxVec2 tilt = controls_move(controls);
    if (!mx_vec2_equals(tilt, balls->tilt)) {
        MxVec3 sideways = mx_vec3_add_scaled(mx_vec3_scale(mx_vec3_cross(stage->view.forward, MX_VEC3_UP), tilt.x),
                                             mx_vec3(stage->view.forward.x, 0, stage->view.forward.z), tilt.y);
        MxVec3 gravity = mx_vec3_add_scaled(mx_vec3(0, -GRAVITY, 0), mx_vec3_normalize_safe(sideways), TILT);
        mx_physics_world_set_gravity(stage->physics, mx_gravity_uniform(gravity));
        balls->tilt = tilt;
    }
    stage_step(stage, controls->elapsed);
    for (int lane = 0; lane < LANES; lane++) trail_extend(&stage->trails[lane], balls->shots[lane]->position, 0.7f);
    snprintf(stage->status, sizeof stage->status, "Balls in motion: %d", mx_physics_world_awake_count(stage->physics));
}

static void write_state(const Stage *stage, MxJsonWriter *json) {
    const Balls *balls = stage->state;
    float distances[LANES];
    for (int lane = 0; lane < LANES; lane++) distances[lane] = balls->shots[lane]->position.x - CANNON_X;
    write_vec3(json, "position", balls->shots[0]->position);
    mx_json_write_floats(json, "distances", distances, LANES);
    mx_json_write_int(json, "thrown", balls->throw_count);
    mx_json_write_int(json, "awake", mx_physics_world_awake_count(stage->physics));
}

const Scene BALLS_SCENE = {
    .name = "balls",
    .title = "Balls and drag",
    .controls = (const char *const[]){"Space", "fire", "Click", "throw a ball", "WASD", "tilt gravity", "Right drag",
                                      "look round", "Wheel", "zoom", NULL},
    .state_size = sizeof(Balls),
    .begin = begin,
    .update = update,
    .write_state = write_state,
};
