// A crowd of solid actors that wander in one hall of the sector engine.
#include "contenders.h"
#include "workload.h"

#include <manx/math.h>
#include <manx/retro.h>

enum {
    ACTOR_STEPS_A_ROUND = 50000, // shared among the actors, so that rounds are equally long
};

#define SPACING 96.0f
#define SPEED 200.0f
#define STEP_SECONDS (1.0f / 60)

static MxRetroWorld *world;
static int steps_a_round;

static void wander(MxRetroWorld *own, MxRetroActor actor, float seconds, void *user) {
    (void)seconds, (void)user;
    MxRetroActorState *state = mx_retro_actor_state(own, actor);
    if (state->is_blocked) state->velocity = mx_vec3(-state->velocity.y, state->velocity.x, 0);
}

static bool prepare_actors(int count) {
    static const MxRetroThingKind kind = {.radius = 16, .height = 56, .flags = MX_RETRO_ACTOR_SOLID, .think = wander};
    int across = (int)ceilf(sqrtf((float)count));
    float side = SPACING * (float)(across + 1);
    const MxVec2 corners[] = {{0, 0}, {side, 0}, {side, side}, {0, side}};
    MxRetroLevel *hall = mx_retro_level_create("hall");
    MxRetroSectorDesc desc = {.corners = corners, .corner_count = 4, .ceiling = 128, .wall_texture = "WALL"};
    if (!hall || mx_retro_level_add_sector(hall, &desc) < 0 ||
        mx_retro_level_add_thing(hall, &(MxRetroThing){.position = {20, 20}, .type = MX_RETRO_PLAYER_START}) < 0 ||
        !mx_retro_level_finish(hall))
        return false;
    world = mx_retro_world_create(&(MxRetroWorldDesc){.level = hall});
    for (int i = 0; world && i < count; i++) {
        int row = i / across;
        MxVec3 place = mx_vec3_scale(mx_vec3((float)(i % across + 1), (float)(row + 1), 0), SPACING);
        MxRetroActor actor = mx_retro_actor_create(world, &kind, place, 0);
        if (!actor.id) return false;
        float angle = workload_random(0, MX_TWO_PI);
        mx_retro_actor_state(world, actor)->velocity = mx_vec3(SPEED * cosf(angle), SPEED * sinf(angle), 0);
    }
    steps_a_round = ACTOR_STEPS_A_ROUND / count;
    return world != NULL;
}

static bool actors_round(double *cost) {
    double start = worker_now();
    for (int i = 0; i < steps_a_round; i++)
        if (!mx_retro_world_step(world, STEP_SECONDS)) return false;
    *cost = (worker_now() - start) / 1e6 / steps_a_round;
    return true;
}

const Contender ACTOR_CONTENDERS[] = {
    {"actors-many", 10000, prepare_actors, actors_round, NULL},
    {"actors-few", 1000, prepare_actors, actors_round, NULL},
    {0},
};
