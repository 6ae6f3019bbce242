#include "catalog.h"

#include "contenders.h"

#include <string.h>

#define SUBMITTED .seconds = 3, .check = CHECK_PICTURES, .is_submission = true
#define BESIDE_CGLM "cglm", 1, .seconds = 1, .check = CHECK_NUMBERS

const Benchmark BENCHMARKS[] = {
    {"sprites", "ns/sprite", {"sprites", "sdl-sprites", "sdl-gl-sprites"}, "SDL2 Renderer", 1 / 8.0, SUBMITTED},
    {"sprites-rotated",
     "ns/sprite",
     {"sprites-rotated", "sdl-rotated", "sdl-gl-rotated"},
     "SDL2 Renderer",
     0.1,
     SUBMITTED},
    {"sprites-full",
     "ns/sprite",
     {"sprites-finished", "sdl-finished"},
     "SDL2 Renderer",
     1,
     .seconds = 6,
     .check = CHECK_PICTURES},
    {"sprites-sorted",
     "ns/sprite",
     {"sprites-sorted", "sprites"},
     "unsorted",
     3,
     SUBMITTED,
     .reference = "sprites-presorted"},
    {"sprites-textures", "ns/sprite", {"sprites-textures", "sprites"}, "one texture", 2, SUBMITTED},
    {"cubes", "ns/cube", {"cubes", NULL, "sdl-gl-cubes"}, "raw OpenGL", 2, SUBMITTED},
    {"scene", "ns/object", {"scene", "model-loop"}, "mx_model_draw", 1 / 3.0, .seconds = 3, .is_submission = true},
    {"particles",
     "ns/particle",
     {"particles", NULL, "sdl-gl-sprites"},
     "raw OpenGL sprites",
     2,
     .seconds = 3,
     .is_submission = true},
    {"matrix-multiply", "ns/matrix", {"multiply", "cglm-multiply"}, BESIDE_CGLM},
    {"matrix-invert", "ns/matrix", {"invert", "cglm-invert"}, BESIDE_CGLM},
    {"transform-vec3", "ns/vector", {"vec3", "cglm-vec3"}, BESIDE_CGLM},
    {"transform-vec4", "ns/vector", {"vec4", "cglm-vec4"}, BESIDE_CGLM},
    {"frustum-boxes", "ns/box", {"cull", "cglm-cull"}, BESIDE_CGLM},
    {"raycast", "ns/ray", {"rays", "ode-rays"}, "ODE", 1 / 3.0, .seconds = 2, .check = CHECK_NUMBERS},
    {"bodies", "ms/step", {"bodies-many", "bodies-few"}, "a tenth as many", 12, .seconds = 2},
    {"actors", "ms/step", {"actors-many", "actors-few"}, "a tenth as many", 12, .seconds = 2},
    {"tilemap", "us/frame", {"map-large", "map-small"}, "64x64", 1.2, SUBMITTED},
    {"tilemap-load", "ms", {"load-large", "load-tenth"}, "a tenth as large", 12, .seconds = 3},
    {"tilemap-memory", "MB", {"weigh-large", "weigh-tenth"}, "a tenth as large", 12, .seconds = 0},
    {"retro", "ms/frame", {"retro-two-threads", "dsda-doom"}, "dsda-doom", 1 / 2.5, .seconds = 12},
    {"retro-one-thread", "ms/frame", {"retro-one-thread", "dsda-doom"}, "dsda-doom", 1 / 1.3, .seconds = 12},
    {"mixer", "% of core", {"mix", "openal-sinc", "openal-linear"}, "OpenAL Soft", 0, 5, .seconds = 3},
    {"start", "ms", {"start", "bare-start"}, "bare SDL2, OpenGL", 1.2, .seconds = 3},
    {"start-memory", "MB", {"start-weighed", "bare-start-weighed"}, "bare SDL2, OpenGL", 1, 10, .seconds = 0.5},
    {0},
};

const Contender *catalog_contender(const char *name) {
    const Contender *const lists[] = {
        ACTOR_CONTENDERS,   ALGEBRA_CONTENDERS, DRAWING_CONTENDERS,    MIXING_CONTENDERS,  PARTICLE_CONTENDERS,
        PROGRAM_CONTENDERS, SCENE_CONTENDERS,   SIMULATION_CONTENDERS, TILEMAP_CONTENDERS, NULL};
    const Contender *found = NULL;
    for (int i = 0; lists[i] && !found; i++) found = worker_find(lists[i], name);
    return found;
}

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

const char *catalog_obstacle(const char *name) {
    if (starts_with(name, "retro") || starts_with(name, "dsda"))
        return programs_retro_obstacle(starts_with(name, "dsda"));
#ifdef BENCH_HAS_SDL2
    if (starts_with(name, SDL_PREFIX)) return NULL;
#endif
    return catalog_contender(name) ? NULL : "its library was not installed when this was built";
}
