#include "catalog.h"

#include "contenders.h"

#include <string.h>

#define SUBMITTED .seconds = 3, .check = CHECK_PICTURES, .is_submission = true
#define BESIDE_CGLM "cglm", 1, .seconds = 1, .check = CHECK_NUMBERS
#define SDL_ROUTES(job) [ROLE_PEER] = "sdl-geometry-" job, [ROLE_PEER_ROUTE] = "sdl-copy-" job

const Benchmark BENCHMARKS[] = {
    {"sprites",
     "ns/sprite",
     {"sprites", SDL_ROUTES("sprites"), [ROLE_FLOOR] = "sdl-gl-sprites"},
     "raw OpenGL",
     1.4,
     SUBMITTED,
     .is_beside_floor = true},
    {"sprites-rotated",
     "ns/sprite",
     {"sprites-rotated", SDL_ROUTES("rotated"), [ROLE_FLOOR] = "sdl-gl-rotated"},
     "raw OpenGL",
     1.4,
     SUBMITTED,
     .is_beside_floor = true},
    {"sprites-full",
     "ns/sprite",
     {"sprites-finished", SDL_ROUTES("finished")},
     "SDL2 Renderer",
     1 / 1.5,
     .seconds = 8,
     .check = CHECK_PICTURES},
    {"sprites-sorted",
     "ns/sprite",
     {"sprites-sorted", "sprites"},
     "unsorted",
     2.2,
     SUBMITTED,
     .reference = "sprites-presorted"},
    {"sprites-textures", "ns/sprite", {"sprites-textures", "sprites"}, "one texture", 2, SUBMITTED},
    {"small-batches", "ns/batch", {"small-batches", SDL_ROUTES("batches")}, "SDL2 Renderer", 1, SUBMITTED},
    {"glyphs", "ns/glyph", {"glyphs", SDL_ROUTES("glyphs")}, "SDL2 Renderer", 1, SUBMITTED},
    {"circles", "ns/circle", {"circles", "sdl-geometry-circles"}, "SDL2 Renderer", 1, SUBMITTED},
    {"cubes", "ns/cube", {"cubes", [ROLE_FLOOR] = "sdl-gl-cubes"}, "raw OpenGL", 2, SUBMITTED, .is_beside_floor = true},
    {"characters", "us/character", {"characters", "characters-on-cpu"}, "skinned on the CPU", 1, SUBMITTED},
    {"scene", "ns/object", {"scene", "model-loop"}, "mx_model_draw", 1 / 3.0, SUBMITTED},
    {"particles",
     "ns/particle",
     {"particles", [ROLE_FLOOR] = "sdl-gl-sprites"},
     "raw OpenGL sprites",
     2,
     SUBMITTED,
     .is_beside_floor = true,
     .reference = "particles-as-sprites"},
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
    {"mixer", "% of core", {"mix", "openal-sinc", [ROLE_FLOOR] = "openal-linear"}, "OpenAL Soft", 0, 5, .seconds = 3},
    {"start", "ms", {"start", "bare-start"}, "bare SDL2, OpenGL", 1.2, .seconds = 3},
    {"start-memory", "MB", {"start-weighed", "bare-start-weighed"}, "bare SDL2, OpenGL", 1, 10, .seconds = 0.5},
    {0},
};

const Contender *catalog_contender(const char *name) {
    const Contender *const lists[] = {ACTOR_CONTENDERS,      ALGEBRA_CONTENDERS,  CHARACTER_CONTENDERS,
                                      DRAWING_CONTENDERS,    EVERYDAY_CONTENDERS, MIXING_CONTENDERS,
                                      PARTICLE_CONTENDERS,   PROGRAM_CONTENDERS,  SCENE_CONTENDERS,
                                      SIMULATION_CONTENDERS, TILEMAP_CONTENDERS,  NULL};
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
