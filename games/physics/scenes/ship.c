// Six degrees of freedom: thrust along three axes and turn about three, through gates among asteroids.
#include <stdio.h>

#include "../stage.h"

#define THRUST 22.0f
#define ASSIST_DRAG 0.6f
#define TURN_SPEED 1.6f // radians a second
#define TURN_LAG 0.12f
#define TURN_PER_PIXEL 0.003f
#define CAMERA_LAG 0.12f
#define GATE_SIZE 11.0f
#define ASTEROIDS 70
#define FIELD_REACH 60.0f

static const MxVec3 GATES[] = {{0, 0, -30},  {9, 5, -62},   {34, 15, -84}, {64, 20, -72},
                               {74, 6, -38}, {58, -12, -6}, {26, -10, 16}};
#define GATE_COUNT MX_COUNT_OF(GATES)

// The ship's nose points along -Z, which is where a cone points after this turn.
#define NOSE_FORWARD \
    { -0.70710678f, 0, 0, 0.70710678f }

typedef struct Ship {
    Prop *hull, *flames[2], *gates[GATE_COUNT];
    MxVec3 turn; // pitch, yaw and roll, in radians a second
    MxQuat camera_rotation;
    int gates_passed;
    float finish_time;
} Ship;

static void add_ship(Stage *stage) {
    Ship *ship = stage->state;
    Prop *hull = stage_add_body(stage, (Prop){FORM_SPHERE, .size = mx_vec3_splat(3), .is_hidden = true},
                                (MxBodyDesc){.drag = ASSIST_DRAG, .restitution = 0.5f});
    ship->hull = hull;
    stage_add(stage, (Prop){FORM_SPHERE, {0, 0, -0.3f}, {1.1f, 0.75f, 3.8f}, CHALK, .parent = hull});
    stage_add(stage, (Prop){FORM_SPHERE, {0, 0.3f, -0.5f}, {0.62f, 0.5f, 1.5f}, TEAL, .parent = hull});
    stage_add(stage,
              (Prop){FORM_CONE, {0, 0, 0.05f}, {4.2f, 2.1f, 0.16f}, CORAL, .rotation = NOSE_FORWARD, .parent = hull});
    stage_add(stage, (Prop){FORM_CONE, {0, 0.65f, 1}, {0.12f, 1, 0.9f}, CORAL, .parent = hull});
    for (int i = 0; i < 2; i++) {
        float x = i ? 0.95f : -0.95f;
        stage_add(
            stage,
            (Prop){
                FORM_CAPSULE, {x, 0.05f, 0.6f}, {0.48f, 1.7f, 0.48f}, SLATE, .rotation = NOSE_FORWARD, .parent = hull});
        ship->flames[i] =
            stage_add(stage, (Prop){FORM_SPHERE, {x, 0.05f, 1.45f}, .color = AMBER, SURFACE_GLOW, .parent = hull});
    }
}

static bool is_clear_of_route(MxVec3 position, float clearance) {
    for (int i = 0; i < GATE_COUNT; i++) {
        MxVec3 from = i ? GATES[i - 1] : mx_vec3(0, 0, 10);
        MxCollisionShape probe = mx_collision_shape_sphere(from, clearance);
        MxCollisionShape point = mx_collision_shape_sphere(position, 0);
        if (mx_collision_shape_contact(probe, point, NULL)) return false;
        if (mx_collision_shape_sweep(probe, mx_vec3_subtract(GATES[i], from), point, NULL)) return false;
    }
    return true;
}

static bool begin(Stage *stage) {
    Ship *ship = stage->state;
    mx_physics_world_set_gravity(stage->physics, mx_gravity_uniform(MX_VEC3_ZERO));
    ship->camera_rotation = MX_QUAT_IDENTITY;
    add_ship(stage);
    for (int i = 0; i < GATE_COUNT; i++) {
        MxVec3 heading = mx_vec3_normalize(i ? mx_vec3_subtract(GATES[i], GATES[i - 1]) : GATES[0]);
        ship->gates[i] =
            stage_add_trigger(stage, (Prop){FORM_RING, GATES[i], mx_vec3_splat(GATE_SIZE), TEAL, SURFACE_GLOW,
                                            .rotation = mx_quat_create_from_to(MX_VEC3_UP, heading)});
    }
    for (int added = 0; added < ASTEROIDS && !stage->has_failed;) {
        MxVec3 position = mx_vec3_add(mx_vec3(20, 0, -45), stage_random_point(stage, FIELD_REACH));
        position.y /= 2;
        float size = mx_random_float(&stage->random, 1.5f, 8);
        if (!is_clear_of_route(position, (GATE_SIZE + size) / 2)) continue;
        Prop rock = {FORM_SPHERE, position, mx_vec3_splat(size), added % 3 ? CHALK : SAND, .surface = SURFACE_ROCK};
        MxBody body =
            stage_add_body(stage, rock, (MxBodyDesc){.mass = size * size * size / 30, .restitution = 0.5f})->body;
        if (body.id) mx_body_set_angular_velocity(stage->physics, body, stage_random_point(stage, 0.4f));
        added++;
    }
    stage_add_solid(stage,
                    (Prop){FORM_SPHERE, {-190, -70, -330}, mx_vec3_splat(230), CHALK, .surface = SURFACE_PLANET});
    return true;
}

static void steer(Stage *stage, const Controls *controls) {
    Ship *ship = stage->state;
    MxBody body = ship->hull->body;
    const MxKeyboardState *keys = controls->keyboard;
    MxVec3 wanted = {mx_keyboard_physical_axis(keys, MX_KEY_DOWN, MX_KEY_UP),
                     mx_keyboard_physical_axis(keys, MX_KEY_RIGHT, MX_KEY_LEFT),
                     mx_keyboard_physical_axis(keys, MX_KEY_E, MX_KEY_Q)};
    ship->turn =
        mx_vec3_lerp(ship->turn, mx_vec3_scale(wanted, TURN_SPEED), 1 - mx_math_exp(-controls->elapsed / TURN_LAG));
    MxVec2 drag =
        mx_mouse_is_button_down(controls->mouse, MX_MOUSE_BUTTON_RIGHT) ? controls->mouse->movement : MX_VEC2_ZERO;
    mx_body_pitch(stage->physics, body, ship->turn.x * controls->elapsed - drag.y * TURN_PER_PIXEL);
    mx_body_yaw(stage->physics, body, ship->turn.y * controls->elapsed - drag.x * TURN_PER_PIXEL);
    mx_body_roll(stage->physics, body, ship->turn.z * controls->elapsed);

    MxVec2 move = controls_move(controls);
    MxVec3 thrust = {move.x, mx_keyboard_physical_axis(keys, MX_KEY_C, MX_KEY_SPACE), -move.y};
    mx_body_add_local_force(stage->physics, body, mx_vec3_scale(thrust, THRUST));
    if (mx_keyboard_was_physical_key_pressed(keys, MX_KEY_X)) {
        mx_body_set_drag(stage->physics, body, mx_body_drag(stage->physics, body) > 0 ? 0 : ASSIST_DRAG);
    }
    float flame = move.y > 0 ? mx_random_float(&stage->random, 1.7f, 2.3f) : 0.3f;
    for (int i = 0; i < 2; i++) ship->flames[i]->size = mx_vec3(0.34f, 0.34f, flame);
}

static void mark_gates(Stage *stage) {
    Ship *ship = stage->state;
    const Prop *entered = stage_entered_trigger(stage, ship->hull);
    if (ship->gates_passed < GATE_COUNT) {
        ship->gates_passed += entered == ship->gates[ship->gates_passed];
        ship->finish_time = stage->time;
    }
    for (int i = 0; i < GATE_COUNT; i++) {
        ship->gates[i]->color = i < ship->gates_passed ? LEAF : i == ship->gates_passed ? AMBER : TEAL;
        ship->gates[i]->label = i == ship->gates_passed ? "next" : NULL;
    }
}

static void update(Stage *stage, const Controls *controls) {
    Ship *ship = stage->state;
    steer(stage, controls);
    stage_step(stage, controls->elapsed);
    mark_gates(stage);
    ship->camera_rotation =
        mx_quat_slerp(ship->camera_rotation, ship->hull->rotation, 1 - mx_math_exp(-controls->elapsed / CAMERA_LAG));
    MxVec3 eye =
        mx_vec3_add(ship->hull->position, mx_vec3_transform_quat(mx_vec3(0, 2.6f, 8.5f), ship->camera_rotation));
    MxQuat downward = mx_quat_create_from_axis_angle(MX_VEC3_LEFT, mx_to_radians(7));
    stage->view = mx_camera_view(eye, mx_quat_concatenate(downward, ship->camera_rotation),
                                 controls_fit_lens(controls, MX_LENS_DEFAULT), controls->viewport);
    snprintf(stage->status, sizeof stage->status, "Gates: %d of %d in %d s   Speed: %d   Drag: %s", ship->gates_passed,
             GATE_COUNT, (int)ship->finish_time,
             (int)mx_vec3_length(mx_body_velocity(stage->physics, ship->hull->body)),
             mx_body_drag(stage->physics, ship->hull->body) > 0 ? "on" : "off");
}

static void write_state(const Stage *stage, MxJsonWriter *json) {
    const Ship *ship = stage->state;
    write_vec3(json, "position", ship->hull->position);
    write_vec3(json, "velocity", mx_body_velocity(stage->physics, ship->hull->body));
    write_vec3(json, "forward", mx_body_forward(stage->physics, ship->hull->body));
    write_vec3(json, "up", mx_body_up(stage->physics, ship->hull->body));
    mx_json_write_int(json, "gates", ship->gates_passed);
}

const Scene SHIP_SCENE = {
    .name = "ship",
    .title = "Six degrees of freedom",
    .controls = (const char *const[]){"WASD", "thrust", "Space, C", "rise, sink", "Arrows", "pitch and yaw", "Q, E",
                                      "roll", "X", "drag on or off", NULL},
    .is_in_space = true,
    .state_size = sizeof(Ship),
    .begin = begin,
    .update = update,
    .write_state = write_state,
};
