// An obstacle course for the character controller. It runs along -Z.
#include <stdio.h>

#include "../stage.h"

#define WALK_SPEED 5.0f
#define JUMP_SPEED 7.5f
#define FALL_GRAVITY 20.0f // stronger than real gravity, which feels floaty in a game
#define STANDING 1.8f
#define CROUCHING 1.0f
#define EYE_DROP 0.35f // from the crown
#define FACING_LAG 0.07f
#define STAIRS 8
#define STAIR_RISE 0.25f
#define STAIR_RUN 0.5f
#define DECK (STAIRS * STAIR_RISE)
#define FERRY_Z (-23.5f)
#define FERRY_TRAVEL 2.5f
#define FERRY_PERIOD 5.0f
#define SWEEPER_Z (-32.0f)
#define SWEEPER_SPEED 1.2f // radians a second

typedef struct Block {
    MxVec3 low, high;
    const MxColor *color;
    const char *label;
} Block;

static const Block BLOCKS[] = {
    {{-7.5f, 0, -11}, {7.5f, DECK, -8}, &CHALK, NULL},
    {{-1.25f, 0, -15}, {1.25f, DECK, -12.5f}, &VIOLET, "jump"},
    {{-1.25f, 0, -19.5f}, {1.25f, DECK, -16.5f}, &VIOLET, NULL},
    {{-4, 0, -36.5f}, {4, DECK, -27.5f}, &CHALK, NULL},
    {{-2, 0, -47}, {2, DECK, -36.5f}, &CHALK, NULL},
    {{-2, DECK, -41}, {-1.25f, DECK + 1.25f, -38}, &TEAL, NULL},
    {{1.25f, DECK, -41}, {2, DECK + 1.25f, -38}, &TEAL, NULL},
    {{-2, DECK + 1.25f, -41}, {2, DECK + 2.25f, -38}, &TEAL, "crouch"},
};

typedef struct Course {
    MxCharacter *character;
    MxFollowCamera camera;
    Prop *runner, *ferry, *sweeper, *flag;
    bool has_finished;
    float finish_time;
} Course;

static Prop *add_block(Stage *stage, Block block) {
    return stage_add_solid(stage, (Prop){FORM_BOX, mx_vec3_lerp(block.low, block.high, 0.5f),
                                         mx_vec3_subtract(block.high, block.low), *block.color, SURFACE_TILES,
                                         .label = block.label});
}

// A slab from the ground up to the front edge of the first deck.
static void add_ramp(Stage *stage, float x, float degrees, MxColor color, const char *label) {
    const float thickness = 0.4f;
    float angle = mx_to_radians(degrees), length = DECK / mx_math_sin(angle) + 0.5f;
    MxQuat tilt = mx_quat_create_from_axis_angle(MX_VEC3_RIGHT, angle);
    MxVec3 center =
        mx_vec3_add(mx_vec3(x, DECK, -8), mx_vec3_transform_quat(mx_vec3(0, -thickness / 2, length / 2), tilt));
    stage_add_solid(stage,
                    (Prop){FORM_BOX, center, {3, thickness, length}, color, SURFACE_TILES, tilt, .label = label});
}

static void add_obstacles(Stage *stage) {
    Course *course = stage->state;
    for (int i = 0; i < MX_COUNT_OF(BLOCKS); i++) add_block(stage, BLOCKS[i]);
    for (int i = 0; i < STAIRS; i++) {
        float front = -8 + STAIR_RUN * (float)(STAIRS - i);
        add_block(stage, (Block){{-2, 0, front - STAIR_RUN}, {2, STAIR_RISE * (float)(i + 1), front}, &AMBER, NULL});
    }
    add_ramp(stage, -5, 25, LEAF, "25 degrees");
    add_ramp(stage, 5, 60, CORAL, "60 degrees");
    course->ferry = add_block(stage, (Block){{-1.5f, DECK - 0.4f, -1.5f}, {1.5f, DECK, 1.5f}, &AMBER, "ride"});
    course->sweeper =
        stage_add_solid(stage, (Prop){FORM_BOX, {0, DECK + 0.45f, SWEEPER_Z}, {7.6f, 0.5f, 0.3f}, .color = CORAL});
    stage_add_solid(stage, (Prop){FORM_CAPSULE, {0, DECK + 0.3f, SWEEPER_Z}, {0.7f, 1.8f, 0.7f}, .color = SLATE});
    stage_add(stage, (Prop){FORM_CYLINDER, {0, DECK + 2.5f, -45}, {0.12f, 5, 0.12f}, .color = SLATE});
    course->flag = stage_add(
        stage, (Prop){FORM_BOX, {0.85f, DECK + 4.4f, -45}, {1.6f, 1, 0.05f}, CORAL, .surface = SURFACE_MATTE});
    stage_add_trigger(stage, (Prop){FORM_BOX, {0, DECK + 1, -45}, {4, 1, 3}, .is_hidden = true});
    for (int i = 0; i < 3; i++) {
        stage_add_body(
            stage,
            (Prop){
                FORM_SPHERE, {2.5f + 1.2f * (float)i, 0.45f, -1 - (float)(i % 2)}, mx_vec3_splat(0.9f), .color = TEAL},
            (MxBodyDesc){.drag = 0.4f, .restitution = 0.6f, .friction = 0.1f});
    }
}

static float cast_camera(MxRay ray, float radius, float max_distance, void *collision) {
    MxHit hit;
    bool is_blocked = mx_collision_world_sweep(collision, mx_collision_shape_sphere(ray.position, radius),
                                               mx_vec3_scale(ray.direction, max_distance),
                                               &(MxCollisionFilter){.mask = LAYER_SCENERY}, &hit);
    return is_blocked ? hit.distance : max_distance;
}

static bool begin(Stage *stage) {
    Course *course = stage->state;
    stage_add_ground(stage, mx_vec3(0, 0, -21), 20, 60);
    add_obstacles(stage);
    course->camera = mx_follow_camera();
    course->camera.distance = 7.5f;
    course->camera.pitch = mx_to_radians(24);
    course->camera.cast = cast_camera;
    course->camera.user = stage->collision;

    MxCharacterDesc desc = mx_character_desc_default();
    course->runner =
        stage_add(stage, (Prop){FORM_CAPSULE, .size = {2 * desc.radius, STANDING, 2 * desc.radius}, CORAL});
    stage_dress_player(stage, course->runner);
    desc.gravity = FALL_GRAVITY;
    desc.layers = LAYER_PLAYER;
    desc.mask = LAYER_SCENERY; // balls do not block it; it pushes them
    desc.user = course->runner;
    course->character = mx_character_create(stage->collision, &desc);
    return course->character != NULL;
}

static void move_obstacles(Stage *stage) {
    Course *course = stage->state;
    course->ferry->position.z = FERRY_Z + FERRY_TRAVEL * mx_math_sin(MX_TWO_PI * stage->time / FERRY_PERIOD);
    course->sweeper->rotation = mx_quat_create_from_axis_angle(MX_VEC3_UP, SWEEPER_SPEED * stage->time);
    mx_collider_set_position(stage->collision, course->ferry->collider, course->ferry->position);
    mx_collider_set_rotation(stage->collision, course->sweeper->collider, course->sweeper->rotation);
}

static void run(Stage *stage, const Controls *controls) {
    Course *course = stage->state;
    bool crouches = mx_keyboard_is_physical_key_down(controls->keyboard, MX_KEY_C);
    mx_character_set_height(course->character, crouches ? CROUCHING : STANDING); // refused under a low roof
    if (mx_keyboard_was_key_pressed(controls->keyboard, MX_KEY_SPACE)) mx_character_jump(course->character, JUMP_SPEED);
    MxVec3 heading = mx_follow_camera_heading(&course->camera, controls_move(controls));
    mx_character_move(course->character, mx_vec3_scale(heading, WALK_SPEED), controls->elapsed);

    Prop *runner = course->runner;
    stage_resize_player(stage, mx_character_height(course->character));
    runner->position = mx_vec3_add(mx_character_position(course->character), mx_vec3(0, runner->size.y / 2, 0));
    if (mx_vec3_length(heading) > 0) {
        MxQuat facing = mx_quat_create_from_axis_angle(MX_VEC3_UP, mx_math_atan2(-heading.x, -heading.z));
        runner->rotation = mx_quat_slerp(runner->rotation, facing, 1 - mx_math_exp(-controls->elapsed / FACING_LAG));
    }
}

static void update(Stage *stage, const Controls *controls) {
    Course *course = stage->state;
    mx_follow_camera_look(&course->camera, controls_look(controls));
    move_obstacles(stage);
    run(stage, controls);
    stage_step(stage, controls->elapsed);
    if (!course->has_finished) course->finish_time = stage->time;
    if (stage_entered_trigger(stage, course->runner)) {
        course->has_finished = true;
        course->flag->color = LEAF;
    }
    MxVec3 eyes = mx_vec3_add(course->runner->position, mx_vec3(0, course->runner->size.y / 2 - EYE_DROP, 0));
    mx_follow_camera_update(&course->camera, eyes, controls->elapsed);
    course->camera.lens = controls_fit_lens(controls, MX_LENS_DEFAULT);
    stage->view = mx_follow_camera_view(&course->camera, controls->viewport);
    snprintf(stage->status, sizeof stage->status, course->has_finished ? "Finished in %d s!" : "Reach the flag: %d s",
             (int)course->finish_time);
}

static void write_state(const Stage *stage, MxJsonWriter *json) {
    const Course *course = stage->state;
    write_vec3(json, "position", mx_character_position(course->character));
    mx_json_write_bool(json, "grounded", mx_character_is_grounded(course->character));
    mx_json_write_bool(json, "finished", course->has_finished);
}

static void end(Stage *stage) {
    const Course *course = stage->state;
    mx_character_destroy(course->character);
}

const Scene COURSE_SCENE = {
    .name = "course",
    .title = "Obstacle course",
    .controls =
        (const char *const[]){"WASD", "run", "Space", "jump", "C", "crouch", "Arrows, right drag", "look round", NULL},
    .state_size = sizeof(Course),
    .begin = begin,
    .update = update,
    .write_state = write_state,
    .end = end,
};
