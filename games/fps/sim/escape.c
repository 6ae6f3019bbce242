// The ending: once the last level is won, its ship lifts off and the station blows up beneath it.
#include <math.h>

#include "rules.h"

static const float LIFT_START = 0.8f, LIFT_SECONDS = 4.5f, LIFT_HEIGHT = 11;
static const float TURN_START = 2, TURN_SECONDS = 3.5f;
static const float FLIGHT_START = 4.5f, THRUST = 3.2f, FARTHEST = 300; // it shrinks instead of going further
static const float PLANET_BEARING = 0.24f, PLANET_ELEVATION = 0.4f;    // as the sky is painted
static const float BLASTS_START = 3, BLASTS_END = 11, BLASTS_A_SECOND = 2.5f, BLAST_SPREAD = 9;

void escape_step(World *world, float seconds) {
    float before = world->escape_time, now = world->escape_time += seconds;
    if (now < BLASTS_START || now > BLASTS_END || floorf(now * BLASTS_A_SECOND) == floorf(before * BLASTS_A_SECOND))
        return;
    MxVec3 at = world->ship->position;
    at.x += mx_random_float(&world->random, -BLAST_SPREAD, BLAST_SPREAD);
    at.y += mx_random_float(&world->random, 1, 4);
    at.z += mx_random_float(&world->random, -BLAST_SPREAD, 0);
    world_emit(world, (Event){.type = EVENT_BLAST, .position = at, .color = BARREL_BLAST.color});
}

MxMatrix escape_ship_placement(const World *world) {
    float time = world->escape_time, turn = mx_smooth_step(0, 1, (time - TURN_START) / TURN_SECONDS);
    float flight = mx_max(0, time - FLIGHT_START), distance = THRUST * flight * flight / 2;
    float level = mx_math_cos(PLANET_ELEVATION);
    MxVec3 course = {mx_math_sin(PLANET_BEARING) * level, mx_math_sin(PLANET_ELEVATION),
                     -mx_math_cos(PLANET_BEARING) * level};
    MxVec3 facing = mx_vec3_lerp(direction_vector((Direction)world->ship->facing), course, turn);
    MxVec3 position = mx_vec3_add_scaled(world->ship->position, course, mx_min(distance, FARTHEST));
    position.y += mx_smooth_step(0, LIFT_HEIGHT, (time - LIFT_START) / LIFT_SECONDS);
    return mx_matrix_multiply(mx_matrix_create_uniform_scale(FARTHEST / mx_max(distance, FARTHEST)),
                              mx_matrix_create_world(position, mx_vec3_negate(facing), MX_VEC3_UP));
}

MxFirstPersonCamera escape_camera(const World *world) {
    MxFirstPersonCamera camera = world->player.camera;
    if (world->viewpoint) camera.position = world->viewpoint->position;
    // It lags behind the ship at first, which keeps the ground in view.
    MxVec3 ship = mx_matrix_translation(escape_ship_placement(world));
    ship.y -= mx_smooth_step(-2, 3, world->escape_time / LIFT_SECONDS);
    mx_first_person_camera_look_at(&camera, ship);
    return camera;
}
