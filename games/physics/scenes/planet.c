// Gravity toward a point: a walk round a small planet, under its moons.
#include <stdio.h>

#include "../stage.h"

#define PLANET_RADIUS 7.0f
#define WALKER_HEIGHT 1.5f
#define WALK_SPEED 4.5f
#define JUMP_SPEED 6.0f
#define TURN_PER_PIXEL 0.005f
#define TREES 26
#define ROCKS 12
#define RINGS 8
#define MOONS 2
#define SATELLITES 3
#define GOLDEN_ANGLE 2.39996f
#define CAMERA_DISTANCE 15.0f
#define CAMERA_LAG 0.15f

typedef struct Planet {
    Prop *walker, *orbiters[MOONS + SATELLITES];
    MxQuat camera_rotation;
    float camera_pitch;
    int rings_found, launches;
} Planet;

// The `index`th of `count` directions that are spread evenly, leaving a clearing at +Y.
static MxVec3 spread(int index, int count, float twist) {
    float y = 0.86f - 1.86f * ((float)index + 0.5f) / (float)count, angle = GOLDEN_ANGLE * (float)index + twist;
    return mx_vec3(sqrtf(1 - y * y) * mx_math_cos(angle), y, sqrtf(1 - y * y) * mx_math_sin(angle));
}

static float orbital_speed(float radius) {
    return PLANET_RADIUS * sqrtf(GRAVITY / radius);
}

static void add_scenery(Stage *stage) {
    stage_add_solid(stage,
                    (Prop){FORM_SPHERE, {0, 0, 0}, mx_vec3_splat(2 * PLANET_RADIUS), CHALK, .surface = SURFACE_PLANET});
    for (int i = 0; i < TREES; i++) {
        MxVec3 up = spread(i, TREES, 0.4f);
        stage_add_tree(stage, mx_vec3_scale(up, PLANET_RADIUS), up, mx_random_float(&stage->random, 1.5f, 2.4f));
    }
    for (int i = 0; i < ROCKS; i++) {
        MxVec3 size = mx_vec3_splat(mx_random_float(&stage->random, 0.6f, 1.3f));
        stage_add_solid(stage, (Prop){FORM_SPHERE, mx_vec3_scale(spread(i, ROCKS, 2.6f), PLANET_RADIUS), size, CHALK,
                                      .surface = SURFACE_ROCK});
    }
    for (int i = 0; i < RINGS; i++) {
        MxVec3 up = spread(i, RINGS, -MX_PI_OVER_2);
        stage_add_trigger(stage, (Prop){FORM_RING, mx_vec3_scale(up, PLANET_RADIUS + 0.9f), MX_VEC3_ONE, AMBER,
                                        .surface = SURFACE_GLOW});
    }
}

static bool begin(Stage *stage) {
    Planet *planet = stage->state;
    mx_physics_world_set_gravity(stage->physics, mx_gravity_point(MX_VEC3_ZERO, GRAVITY, PLANET_RADIUS));
    add_scenery(stage);
    planet->camera_rotation = MX_QUAT_IDENTITY;
    planet->camera_pitch = mx_to_radians(42);
    planet->walker = stage_add_body(
        stage,
        (Prop){FORM_CAPSULE, {0, PLANET_RADIUS + WALKER_HEIGHT / 2, 0}, {0.8f, WALKER_HEIGHT, 0.8f}, .color = CORAL},
        (MxBodyDesc){.mass = 20, .friction = 2, .is_upright = true});
    stage_dress_player(stage, planet->walker);
    for (int i = 0; i < MOONS; i++) {
        float radius = PLANET_RADIUS + 4 + 2.5f * (float)i, speed = orbital_speed(radius);
        MxVec3 outward = i ? MX_VEC3_RIGHT : MX_VEC3_LEFT,
               heading = i ? mx_vec3(0, 0.28f, -0.96f) : mx_vec3(0, 0.6f, -0.8f);
        Prop moon = {FORM_SPHERE, mx_vec3_scale(outward, radius), mx_vec3_splat(1.8f), i ? SAND : CHALK,
                     .surface = SURFACE_ROCK};
        planet->orbiters[i] =
            stage_add_body(stage, moon, (MxBodyDesc){.velocity = mx_vec3_scale(heading, speed), .mass = 500});
        stage->trails[i].color = i ? SAND : TEAL;
    }
    // They wait out of sight and weightless, so that a launch allocates nothing.
    for (int i = MOONS; i < MOONS + SATELLITES; i++) {
        planet->orbiters[i] = stage_add_body(
            stage, (Prop){FORM_SPHERE, {(float)i, 0, 500}, mx_vec3_splat(0.5f), VIOLET, .is_hidden = true},
            (MxBodyDesc){.restitution = 0.7f, .friction = 0.1f, .gravity = mx_gravity_uniform(MX_VEC3_ZERO)});
    }
    return true;
}

// Sends a ball off from above the trees, at the speed of a circular orbit.
static void launch(Stage *stage) {
    Planet *planet = stage->state;
    int index = MOONS + planet->launches++ % SATELLITES;
    MxBody walker = planet->walker->body, ball = planet->orbiters[index]->body;
    MxVec3 position = mx_vec3_add_scaled(planet->walker->position, mx_body_up(stage->physics, walker), 1.8f);
    mx_body_set_position(stage->physics, ball, position);
    mx_body_set_velocity(
        stage->physics, ball,
        mx_vec3_scale(mx_body_forward(stage->physics, walker), orbital_speed(mx_vec3_length(position))));
    mx_body_set_gravity(stage->physics, ball, (MxGravity){0});
    planet->orbiters[index]->is_hidden = false;
    stage->trails[index] = (Trail){.color = VIOLET};
}

// The camera kit's cameras keep +Y up, so this one is built from the walker's own rotation.
static void follow(Stage *stage, const Controls *controls) {
    Planet *planet = stage->state;
    planet->camera_pitch = mx_clamp(planet->camera_pitch + controls_look(controls).y * TURN_PER_PIXEL, 0.1f, 1.4f);
    planet->camera_rotation = mx_quat_slerp(planet->camera_rotation, planet->walker->rotation,
                                            1 - mx_math_exp(-controls->elapsed / CAMERA_LAG));
    MxQuat rotation = mx_quat_concatenate(mx_quat_create_from_axis_angle(MX_VEC3_LEFT, planet->camera_pitch),
                                          planet->camera_rotation);
    MxVec3 arm = mx_vec3_transform_quat(mx_vec3(0, -2, CAMERA_DISTANCE), rotation);
    stage->view = mx_camera_view(mx_vec3_add(planet->walker->position, arm), rotation,
                                 controls_fit_lens(controls, MX_LENS_DEFAULT), controls->viewport);
}

static void update(Stage *stage, const Controls *controls) {
    Planet *planet = stage->state;
    MxBody walker = planet->walker->body;
    MxVec2 move = mx_vec2_scale(mx_vec2_normalize_safe(controls_move(controls)), WALK_SPEED);
    mx_body_yaw(stage->physics, walker, -controls_look(controls).x * TURN_PER_PIXEL);
    mx_body_walk(stage->physics, walker, move.y);
    mx_body_strafe(stage->physics, walker, move.x);
    if (mx_keyboard_was_key_pressed(controls->keyboard, MX_KEY_SPACE)) mx_body_jump(stage->physics, walker, JUMP_SPEED);
    if (mx_keyboard_was_physical_key_pressed(controls->keyboard, MX_KEY_F)) launch(stage);
    stage_step(stage, controls->elapsed);

    Prop *ring = stage_entered_trigger(stage, planet->walker);
    if (ring) {
        ring->is_hidden = true;
        mx_collider_destroy(stage->collision, ring->collider);
        planet->rings_found++;
    }
    MxQuat spin = mx_quat_create_from_yaw_pitch_roll(2 * stage->time, MX_PI_OVER_2, 0);
    for (Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        if (prop->form != FORM_RING) continue;
        prop->rotation =
            mx_quat_concatenate(spin, mx_quat_create_from_to(MX_VEC3_UP, mx_vec3_normalize(prop->position)));
    }
    for (int i = 0; i < MOONS + SATELLITES; i++) {
        if (!planet->orbiters[i]->is_hidden) trail_extend(&stage->trails[i], planet->orbiters[i]->position, 0.6f);
    }
    follow(stage, controls);
    snprintf(stage->status, sizeof stage->status, "Rings: %d of %d%s", planet->rings_found, RINGS,
             planet->rings_found == RINGS ? ". You have been all round the world!" : "");
}

static void write_state(const Stage *stage, MxJsonWriter *json) {
    const Planet *planet = stage->state;
    write_vec3(json, "position", planet->walker->position);
    write_vec3(json, "up", mx_body_up(stage->physics, planet->walker->body));
    write_vec3(json, "moon", planet->orbiters[0]->position);
    write_vec3(json, "satellite", planet->orbiters[MOONS]->position);
    mx_json_write_int(json, "rings", planet->rings_found);
}

const Scene PLANET_SCENE = {
    .name = "planet",
    .title = "Planet gravity",
    .controls = (const char *const[]){"WASD", "walk", "Arrows, right drag", "turn", "Space", "jump", "F",
                                      "put a ball into orbit", NULL},
    .is_in_space = true,
    .state_size = sizeof(Planet),
    .begin = begin,
    .update = update,
    .write_state = write_state,
};
