// A world to play in: by default a corridor that runs east from the player's room.
#ifndef MANX_TESTS_RETRO_CORRIDOR_H
#define MANX_TESTS_RETRO_CORRIDOR_H

#include "rooms.h"

static MxRetroLevel *level;
static MxRetroWorld *world;
static MxRetroActor player;
static int event_counts[MX_RETRO_EVENT_TYPE_SECRET + 1];
static MxRetroEvent last_events[MX_COUNT_OF(event_counts)];

static inline int clean_up(void **state) {
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
    world = NULL;
    level = NULL;
    return 0;
}

// The player's room ends at x = 128. Sector 1, with tag 1, goes on to 192, and sector 2 to 400.
static inline void build(float floor, float ceiling, float far_floor, int special) {
    clean_up(NULL);
    level = mx_retro_level_create("test");
    add_room(level, -128, -64, 128, 64, 0, 128);
    add_room(level, 128, -64, 192, 64, floor, ceiling);
    add_room(level, 192, -64, 400, 64, far_floor, 200);
    level->sectors[1].tag = line_at(level, 128, 0)->tag = 1;
    line_at(level, 128, 0)->special = special;
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {80, 0}, .type = MX_RETRO_PLAYER_START});
}

static inline void start_with(MxRetroWorldDesc desc) {
    assert_ok(mx_retro_level_finish(level));
    desc.level = level;
    assert_ok(world = mx_retro_world_create(&desc));
    player = mx_retro_world_player(world);
    memset(event_counts, 0, sizeof event_counts);
}

static inline void start(float floor, float ceiling, float far_floor, int special) {
    build(floor, ceiling, far_floor, special);
    start_with((MxRetroWorldDesc){0});
}

static inline MxRetroActorState *me(void) {
    return mx_retro_actor_state(world, player);
}

static inline void pass(float seconds) {
    for (int i = (int)(seconds * 70 + 0.5f); i > 0; i--) {
        assert_ok(mx_retro_world_step(world, 1.0f / 70));
        for (MxRetroEvent event; mx_retro_world_next_event(world, &event);) {
            event_counts[event.type]++;
            last_events[event.type] = event;
        }
    }
}

static inline bool walk(float x, float y) {
    return mx_retro_actor_move(world, player, mx_vec2(x, y));
}

#endif
