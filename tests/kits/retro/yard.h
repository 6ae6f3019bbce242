// A sector with tag 1 among four neighbours of different heights, and a check of how it moves.
#ifndef MANX_TESTS_RETRO_YARD_H
#define MANX_TESTS_RETRO_YARD_H

#include "corridor.h"

// The sectors. The player's room is in front of every line that is set off.
enum {
    ROOM,
    MOVED,
    NORTH,
    EAST,
    SOUTH,
    PORCH
};

enum {
    LOWEST_FLOOR = 0,
    LOWER_FLOOR = 24,
    OWN_FLOOR = 40,
    HIGHER_FLOOR = 72,
    HIGHEST_FLOOR = 120,
    LOWEST_CEILING = 160,
    LOWER_CEILING = 184,
    OWN_CEILING = 200,
    HIGHER_CEILING = 232,
    HIGHEST_CEILING = 300,
    TEXTURE_HEIGHT = 64, // with no art
    AT_ONCE = 10000,     // units a tic
    OWN_TYPE = 7,        // the moved sector's; each other's is 100 more than its index
};

typedef enum Plane {
    FLOOR = 1,
    CEILING = 2,
    BOTH = 3
} Plane;

typedef struct Motion {
    Plane plane;
    float to, speed; // units a tic
    int wait;        // tics before it goes back; 0 if it stays, and 1 if it turns at once
    float back;
    bool loops;
    float floor, ceiling; // at the start; 0 for the usual
} Motion;

static MxRetroLine *trigger_line;

// `way` is W to walk, S for a switch, G for a gun, or D for the sector's own door.
static inline void build_yard(char way, float floor, float ceiling) {
    clean_up(NULL);
    level = mx_retro_level_create("yard");
    add_room(level, -128, -64, 128, 64, LOWEST_FLOOR, LOWEST_CEILING);
    add_room(level, 128, -32, 192, 32, floor ? floor : OWN_FLOOR, ceiling ? ceiling : OWN_CEILING);
    add_room(level, 144, 32, 176, 64, LOWER_FLOOR, LOWER_CEILING);
    add_room(level, 192, -32, 256, 32, HIGHER_FLOOR, HIGHER_CEILING);
    add_room(level, 144, -64, 176, -32, HIGHEST_FLOOR, HIGHEST_CEILING);
    add_room(level, -256, -64, -128, 64, LOWEST_FLOOR, LOWEST_CEILING);
    for (int i = 0; i < level->sector_count; i++) {
        level->sectors[i].floor_texture = mx_retro_level_texture(level, (char[]){'F', (char)('0' + i), '\0'});
        level->sectors[i].ceiling_texture = mx_retro_level_texture(level, (char[]){'C', (char)('0' + i), '\0'});
        level->sectors[i].light = 100 + 20 * ((i + 2) % 5);
    }
    level->sectors[MOVED].tag = 1;
    MxVec2 place = way == 'W' ? mx_vec2(-110, 0) : way == 'D' ? mx_vec2(100, 0) : mx_vec2(0, 30);
    mx_retro_level_add_thing(level, &(MxRetroThing){place, 0, way == 'D' ? 0 : MX_PI_OVER_2, MX_RETRO_PLAYER_START});
    start_with((MxRetroWorldDesc){0});
    for (int i = 0; i < level->sector_count; i++) level->sectors[i].special = i == MOVED ? OWN_TYPE : 100 + i;
    trigger_line = line_at(level, place.x, place.y);
    trigger_line->tag = way != 'D';
    me()->keys = MX_RETRO_KEY_BLUE | MX_RETRO_KEY_YELLOW | MX_RETRO_KEY_RED;
}

// Does what a player would.
static inline void set_off(char way) {
    MxVec3 place = me()->position;
    if (way == 'W') walk(-30, 0);
    if (way == 'S' || way == 'D') mx_retro_actor_use(world, player);
    if (way == 'G') mx_retro_world_shoot(world, (MxRay){{place.x, place.y, 30}, {0, 1, 0}}, 100, player, NULL);
    assert_ok(mx_retro_actor_set_position(world, player, place));
}

static inline void expect(bool holds, const char *what, int special) {
    if (!holds) {
        fail_msg("type %d: %s; floor %g, ceiling %g", special, what, level->sectors[MOVED].floor,
                 level->sectors[MOVED].ceiling);
    }
}

// Steps until the height is, or with `leaves` is no longer, at a value. Returns the tics that it took.
static inline int tics_until(const float *height, float value, bool leaves) {
    int tics = 0;
    for (; tics < 2000 && (*height == value) == leaves; tics++) assert_ok(mx_retro_world_step(world, 1.0f / 35));
    return tics;
}

static inline bool takes_its_time(const float *height, float to, float speed) {
    float due = ceilf(fabsf(to - *height) / speed), taken = (float)tics_until(height, to, false);
    return taken >= due - (speed < AT_ONCE) && taken <= due + 1;
}

static inline void expect_motion(Motion motion, int special) {
    MxRetroSector *sector = &level->sectors[MOVED], before = *sector;
    const float *height = motion.plane == CEILING ? &sector->ceiling : &sector->floor;
    expect(takes_its_time(height, motion.to, motion.speed), "the way there", special);
    if (motion.plane == FLOOR) expect(sector->ceiling == before.ceiling, "the ceiling moved", special);
    if (motion.plane == CEILING) expect(sector->floor == before.floor, "the floor moved", special);
    if (motion.plane == BOTH)
        expect(fabsf(sector->ceiling - sector->floor - (before.ceiling - before.floor)) < 0.01f, "the gap", special);
    if (motion.wait && motion.back != motion.to) {
        int waited = tics_until(height, motion.to, true) - 1;
        expect(waited >= motion.wait && waited <= motion.wait + 1, "the wait", special);
        expect(takes_its_time(height, motion.back, motion.speed), "the way back", special);
    }
    float rest = *height;
    bool stays = true;
    for (int second = 0; second < 32 && stays; second++) {
        assert_ok(mx_retro_world_step(world, 1));
        stays = *height == rest;
    }
    expect(stays != motion.loops, motion.loops ? "it stopped" : "it went on", special);
}

// `flat` is the sector whose flat the moved one should now have.
static inline void expect_flat(Plane plane, int flat, int type, int special) {
    const MxRetroSector *sector = &level->sectors[MOVED];
    const char *name =
        mx_retro_level_texture_name(level, plane == CEILING ? sector->ceiling_texture : sector->floor_texture);
    expect(name[1] == '0' + flat, "the flat", special);
    expect(sector->special == type, "the sector's type", special);
}

#endif
