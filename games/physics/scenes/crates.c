// A stack of crates to knock over, with balls or with a wrecking ball on a joint.
#include <manx/rigid.h>

#include <stdio.h>

#include "../stage.h"

#define ROWS 7
#define CRATES (ROWS * (ROWS + 1) / 2)
#define CRATE_SIZE 1.2f
#define BALLS 12
#define THROW_SPEED 30.0f
#define YARD 26.0f
#define GANTRY_HEIGHT 11.0f
#define GANTRY_Z (-1.8f)
#define ROPE_LENGTH 8.4f
#define ROPE_ANGLE 1.0f // radians back from hanging, where the wrecking ball is held

// A prop, and the rigid body that it follows.
typedef struct Piece {
    Prop *prop;
    MxRigidBody body;
    MxVec3 home;
} Piece;

typedef struct Crates {
    MxRigidWorld *world;
    MxOrbitCamera camera;
    Piece crates[CRATES], balls[BALLS], wrecker;
    MxRigidJoint latch; // holds the wrecking ball up until it is let go
    int throw_count;
} Crates;

static Piece add_piece(Stage *stage, Prop prop, MxRigidBodyDesc desc) {
    Crates *crates = stage->state;
    // A crate also has a collider, for the ray that aims a throw.
    Piece piece = {(prop.form == FORM_BOX ? stage_add_solid : stage_add)(stage, prop), .home = prop.position};
    desc.shape = prop_shape(piece.prop);
    piece.body = mx_rigid_body_create(crates->world, &desc);
    stage->has_failed |= !piece.body.id;
    return piece;
}

static void add_wrecking_ball(Stage *stage) {
    Crates *crates = stage->state;
    MxVec3 pivot = {0, GANTRY_HEIGHT, GANTRY_Z};
    for (int side = -1; side <= 1; side += 2) {
        MxVec3 foot = {7.0f * (float)side, 0.3f, GANTRY_Z};
        stage_add_solid(
            stage, (Prop){FORM_BOX, {foot.x, GANTRY_HEIGHT / 2, foot.z}, {0.5f, GANTRY_HEIGHT, 0.5f}, .color = TEAL});
        stage_add_solid(stage, (Prop){FORM_BOX, foot, {1.4f, 0.6f, 1.4f}, SLATE, .surface = SURFACE_MATTE});
    }
    stage_add_solid(stage, (Prop){FORM_BOX, pivot, {15.4f, 0.6f, 0.6f}, .color = TEAL});
    MxQuat held = mx_quat_create_from_axis_angle(MX_VEC3_RIGHT, ROPE_ANGLE);
    MxVec3 center = mx_vec3_add(pivot, mx_vec3_transform_quat(mx_vec3(0, -ROPE_LENGTH, 0), held));
    crates->wrecker = add_piece(stage, (Prop){FORM_SPHERE, center, mx_vec3_splat(2.6f), CORAL, .rotation = held},
                                (MxRigidBodyDesc){.mass = 150, .friction = 0.2f, .drag = 0.05f});
    stage_add(stage, (Prop){FORM_CYLINDER,
                            {0, ROPE_LENGTH / 2, 0},
                            {0.14f, ROPE_LENGTH, 0.14f},
                            SLATE,
                            .parent = crates->wrecker.prop});
    MxRigidJointDesc hinge = {MX_RIGID_JOINT_TYPE_HINGE, crates->wrecker.body, .anchor = pivot, .axis = MX_VEC3_RIGHT};
    stage->has_failed |= !mx_rigid_joint_create(crates->world, &hinge).id;
    crates->latch =
        mx_rigid_joint_create(crates->world, &(MxRigidJointDesc){MX_RIGID_JOINT_TYPE_FIXED, .body = hinge.body});
    stage->has_failed |= !crates->latch.id;
}

static bool begin(Stage *stage) {
    Crates *crates = stage->state;
    crates->camera = yard_camera(mx_vec3(0, 5, -1.5f), 24, -38, 12);
    crates->world = mx_rigid_world_create(NULL);
    if (!crates->world) return false;
    stage_add_ground(stage, MX_VEC3_ZERO, YARD, YARD);
    add_wrecking_ball(stage);
    // Whatever is solid for rays is solid for the rigid bodies too.
    for (const Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        MxRigidBodyDesc solid = {prop_shape(prop), .is_static = true};
        if (prop->collider.id && !mx_rigid_body_create(crates->world, &solid).id) return false;
    }
    for (int row = 0, count = 0; row < ROWS; row++) {
        for (int i = 0; i < ROWS - row; i++) {
            MxVec3 position = {1.08f * CRATE_SIZE * ((float)i - (float)(ROWS - row - 1) / 2),
                               CRATE_SIZE * ((float)row + 0.5f), 0};
            MxQuat askew = mx_quat_create_from_axis_angle(MX_VEC3_UP, mx_random_float(&stage->random, -0.06f, 0.06f));
            MxColor tint = mx_color_lerp(CHALK, SAND, mx_random_float(&stage->random, 0, 1));
            crates->crates[count++] = add_piece(
                stage, (Prop){FORM_BOX, position, mx_vec3_splat(CRATE_SIZE), tint, SURFACE_CRATE, .rotation = askew},
                (MxRigidBodyDesc){.mass = 4, .friction = 0.6f, .restitution = 0.1f});
        }
    }
    // They wait out of sight, at rest on the lawn far away, so that a throw allocates nothing.
    for (int i = 0; i < BALLS; i++) {
        crates->balls[i] = add_piece(
            stage, (Prop){FORM_SPHERE, {200 + 2 * (float)i, 0.45f, 200}, MX_VEC3_ONE, VIOLET, .is_hidden = true},
            (MxRigidBodyDesc){.mass = 10, .friction = 0.6f, .restitution = 0.3f, .drag = 0.1f, .angular_drag = 0.9f});
    }
    return true;
}

static void throw_ball(Stage *stage, MxRay ray) {
    Crates *crates = stage->state;
    Piece *ball = &crates->balls[crates->throw_count++ % BALLS];
    ball->prop->is_hidden = false;
    mx_rigid_body_set_position(crates->world, ball->body, mx_ray_point_at(ray, THROW_START));
    mx_rigid_body_set_velocity(crates->world, ball->body, stage_throw_velocity(stage, ray, THROW_SPEED));
}

static void follow_bodies(Stage *stage, const Piece *pieces, int count) {
    const Crates *crates = stage->state;
    for (int i = 0; i < count; i++) {
        pieces[i].prop->position = mx_rigid_body_position(crates->world, pieces[i].body);
        pieces[i].prop->rotation = mx_rigid_body_rotation(crates->world, pieces[i].body);
        MxCollider collider = pieces[i].prop->collider;
        if (collider.id) mx_collider_set_shape(stage->collision, collider, prop_shape(pieces[i].prop));
    }
}

static int count_toppled(const Crates *crates) {
    int count = 0;
    for (int i = 0; i < CRATES; i++) {
        count += mx_vec3_distance(crates->crates[i].prop->position, crates->crates[i].home) > CRATE_SIZE / 2;
    }
    return count;
}

static void update(Stage *stage, const Controls *controls) {
    Crates *crates = stage->state;
    stage->view = controls_orbit(controls, &crates->camera);
    if (mx_mouse_was_button_pressed(controls->mouse, MX_MOUSE_BUTTON_LEFT)) {
        throw_ball(stage, mx_camera_view_ray(&stage->view, controls->mouse->position));
    }
    if (mx_keyboard_was_key_pressed(controls->keyboard, MX_KEY_SPACE)) {
        mx_rigid_joint_destroy(crates->world, crates->latch);
        crates->latch = (MxRigidJoint){0};
    }
    mx_rigid_world_step(crates->world, controls->elapsed);
    follow_bodies(stage, crates->crates, CRATES);
    follow_bodies(stage, crates->balls, BALLS);
    follow_bodies(stage, &crates->wrecker, 1);
    snprintf(stage->status, sizeof stage->status, "Knocked over: %d of %d", count_toppled(crates), CRATES);
}

static void write_state(const Stage *stage, MxJsonWriter *json) {
    const Crates *crates = stage->state;
    write_vec3(json, "position", crates->crates[CRATES - 1].prop->position);
    mx_json_write_int(json, "toppled", count_toppled(crates));
    mx_json_write_int(json, "awake", mx_rigid_world_awake_count(crates->world));
}

static void end(Stage *stage) {
    const Crates *crates = stage->state;
    mx_rigid_world_destroy(crates->world);
}

const Scene CRATES_SCENE = {
    .name = "crates",
    .title = "Crates",
    .controls = (const char *const[]){"Click", "throw a ball", "Space", "let the wrecking ball go", "Right drag",
                                      "look round", "Wheel", "zoom", NULL},
    .state_size = sizeof(Crates),
    .begin = begin,
    .update = update,
    .write_state = write_state,
    .end = end,
};
