// Stands in for crates.c in a build that has no manx::rigid, and says so.
#include <stdio.h>

#include "../stage.h"

static bool begin(Stage *stage) {
    *(MxOrbitCamera *)stage->state = yard_camera(MX_VEC3_UP, 12, -28, 13);
    stage_add_ground(stage, MX_VEC3_ZERO, 12, 12);
    stage_add(stage, (Prop){FORM_BOX, MX_VEC3_UP, mx_vec3_splat(2), CHALK, .surface = SURFACE_CRATE});
    snprintf(stage->status, sizeof stage->status, "Crates is missing: this build has no rigid kit, which needs ODE");
    return true;
}

static void update(Stage *stage, const Controls *controls) {
    stage->view = controls_orbit(controls, stage->state);
}

static void write_state(const Stage *stage, MxJsonWriter *json) {
    mx_json_write_string(json, "unavailable", stage->status);
}

const Scene CRATES_SCENE = {
    .name = "crates",
    .title = "Crates",
    .controls = (const char *const[]){"Right drag", "look round", NULL},
    .state_size = sizeof(MxOrbitCamera),
    .begin = begin,
    .update = update,
    .write_state = write_state,
};
