#include "property.h"

#include <manx/retro.h>

#define ROOMS 12
#define ROOM_SIDE 128

static const MxRetroThingKind WALKER = {9000, "GUYS", "AB", 16, 56, MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_SHOOTABLE};

// Doors, lifts, crushers, lights and switches; and Boom's scrollers, conveyor, ice, wind and toggled floor.
static const int LINE_TYPES[] = {63, 62, 77, 138, 139, 45, 64, 17, 87, 48, 248, 253, 223, 224, 211, 42};
static const int SECTOR_TYPES[] = {0, 1, 8, 17, 9, 5, 256, 512};

typedef struct Retro {
    MxRetroLevel *level;
    MxRetroWorld *world;
    MxRetroActor actors[20];
} Retro;

static void create(void *state) {
    Retro *retro = state;
    MxRetroLevel *level = retro->level = mx_retro_level_create("rooms");
    for (int i = 0; i < ROOMS; i++) {
        float left = i * ROOM_SIDE, right = left + ROOM_SIDE;
        MxVec2 corners[] = {{left, 0}, {right, 0}, {right, ROOM_SIDE}, {left, ROOM_SIDE}};
        mx_retro_level_add_sector(level, &(MxRetroSectorDesc){corners, 4, i % 3 * 8, 128, 100 + 10 * i, "F", "C",
                                                              "SW1WALL", SECTOR_TYPES[i % 8], i + 1});
    }
    for (int i = 0; i < 2 * ROOMS; i++) {
        int room = i / 2;
        MxRetroLine *line = mx_retro_level_nearest_line(level, mx_vec2(room * ROOM_SIDE + 64, i % 2 * ROOM_SIDE));
        line->special = LINE_TYPES[i % MX_COUNT_OF(LINE_TYPES)];
        line->tag = 1 + i * 5 % ROOMS;
    }
    mx_retro_level_add_thing(level, &(MxRetroThing){{64, 64}, .type = MX_RETRO_PLAYER_START});
    assert_ok(mx_retro_level_finish(level));
    retro->world = mx_retro_world_create(&(MxRetroWorldDesc){level, .has_hazards_and_secrets = true});
    assert_ok(retro->world);
}

static void destroy(void *state) {
    Retro *retro = state;
    mx_retro_world_destroy(retro->world);
    mx_retro_level_destroy(retro->level);
}

static bool describe(MxSnapshot *snapshot, void *state) {
    Retro *retro = state;
    return MX_SNAPSHOT_FIELD(snapshot, retro->actors) && mx_retro_world_snapshot(retro->world, snapshot);
}

static void meddle(Retro *retro, MxRandom *random) {
    MxRetroActor *actor = &retro->actors[mx_random_int(random, 0, MX_COUNT_OF(retro->actors))];
    MxRetroActor player = mx_retro_world_player(retro->world);
    MxVec3 place = {mx_random_float(random, 20, ROOMS * ROOM_SIDE - 20), 64, 30};
    if (!mx_retro_actor_is_valid(retro->world, *actor)) {
        *actor = mx_retro_actor_create(retro->world, &WALKER, place, 0);
    } else if (one_in(random, 5)) {
        mx_retro_actor_destroy(retro->world, *actor);
    } else {
        mx_retro_actor_state(retro->world, *actor)->velocity.x = mx_random_float(random, -300, 300);
    }
    if (one_in(random, 10)) mx_retro_actor_set_position(retro->world, player, place);
    int line = mx_random_int(random, 0, retro->level->line_count);
    if (one_in(random, 2)) mx_retro_world_activate_line(retro->world, line, player);
    if (one_in(random, 30)) retro->level->lines[line].flags ^= MX_RETRO_LINE_BLOCKS;
}

static void step(void *state, MxRandom *random) {
    Retro *retro = state;
    for (MxRetroEvent event; !one_in(random, 4) && mx_retro_world_next_event(retro->world, &event);)
        OBSERVE(uint64_t, event.actor.id + (uint64_t)(event.type + 50 * event.sector + 1000 * event.line));
    meddle(retro, random);
    assert_ok(mx_retro_world_step(retro->world, 1.0f / 20));
    observe(retro->actors, sizeof retro->actors);
    observe(retro->level->sectors, ROOMS * sizeof(MxRetroSector));
    observe(retro->level->lines, (size_t)retro->level->line_count * sizeof(MxRetroLine));
    MxRetroScene scene = mx_retro_world_scene(retro->world);
    for (int i = 0; i < scene.sprite_count; i++) OBSERVE(MxVec3, scene.sprites[i].position);
    OBSERVE(MxVec3, mx_retro_world_camera(retro->world, mx_retro_world_player(retro->world)).position);
    OBSERVE(double, scene.time);
}

void retro_goes_back(void **unused) {
    check_snapshots(&(Subject){sizeof(Retro), create, destroy, step, describe, 14000});
}
