// Doom's sector types that act by themselves. Those that hurt or count as secrets are for a game to read.
#include "units.h"
#include "world.h"

enum {
    TYPE_MASK = 31, // later ports keep flags above these bits
    FLASHES = 1,
    BLINKS_FAST = 2,
    BLINKS_SLOWLY = 3,
    BLINKS_FAST_AND_HURTS = 4,
    GLOWS = 8,
    CLOSES_LATER = 10,
    BLINKS_SLOWLY_IN_STEP = 12,
    BLINKS_FAST_IN_STEP = 13,
    OPENS_LATER = 14,
    FLICKERS = 17,
    OPENING_DOOR = 90, // line types
    CLOSING_DOOR = 3,
    FIRE_STEP = 16, // of light
    FIRE_STEPS = 4,
};

#define FAST_BLINK (20 * TIC)
#define SLOW_BLINK (40 * TIC)
#define BLINK_LENGTH (5 * TIC)
#define GLOW_RATE (8 * TICS_PER_SECOND) // of light, a second
#define FIRE_INTERVAL (4 * TIC)
#define MAX_FLASH_BRIGHT 2.0f // seconds
#define MAX_FLASH_DARK 0.2f
#define CLOSING_DELAY 30.0f
#define OPENING_DELAY 300.0f

static void start_lamp(MxRetroWorld *world, int sector, LampStyle style, float period, bool is_in_step) {
    Lamp *lamp = &world->sectors[sector].lamp;
    *lamp = (Lamp){style, (int)mxi_retro_find_target(world, sector, MX_RETRO_TARGET_DARKEST),
                   world->level->sectors[sector].light, period,
                   is_in_step ? 0 : mx_random_float(&world->random, 0, period)};
    if (style == LAMP_STROBE && lamp->dark == lamp->bright) lamp->dark = 0;
}

void mxi_retro_start_blinking(MxRetroWorld *world, int sector) {
    if (world->sectors[sector].lamp.style == LAMP_STEADY) start_lamp(world, sector, LAMP_STROBE, SLOW_BLINK, false);
}

static void start_door_after(MxRetroWorld *world, int sector, int special, float seconds) {
    MxRetroLineType door;
    int event_count = world->event_count;
    if (mx_retro_doom_line_type(special, &door) && mxi_retro_start_mover(world, sector, &door.effect, NULL))
        world->sectors[sector].mover.delay = seconds;
    world->event_count = event_count; // it has not started yet
}

void mxi_retro_start_sector_type(MxRetroWorld *world, int sector) {
    switch (world->level->sectors[sector].special & TYPE_MASK) {
    case FLASHES: start_lamp(world, sector, LAMP_FLASH, MAX_FLASH_BRIGHT, false); break;
    case BLINKS_FAST:
    case BLINKS_FAST_AND_HURTS: start_lamp(world, sector, LAMP_STROBE, FAST_BLINK, false); break;
    case BLINKS_SLOWLY: start_lamp(world, sector, LAMP_STROBE, SLOW_BLINK, false); break;
    case BLINKS_FAST_IN_STEP: start_lamp(world, sector, LAMP_STROBE, FAST_BLINK, true); break;
    case BLINKS_SLOWLY_IN_STEP: start_lamp(world, sector, LAMP_STROBE, SLOW_BLINK, true); break;
    case GLOWS: start_lamp(world, sector, LAMP_GLOW, 0, true); break;
    case FLICKERS: start_lamp(world, sector, LAMP_FIRE, FIRE_INTERVAL, false); break;
    case CLOSES_LATER: start_door_after(world, sector, CLOSING_DOOR, CLOSING_DELAY); break;
    case OPENS_LATER: start_door_after(world, sector, OPENING_DOOR, OPENING_DELAY); break;
    default: break;
    }
}

void mxi_retro_step_lamp(MxRetroWorld *world, int sector, float seconds) {
    Lamp *lamp = &world->sectors[sector].lamp;
    int *light = &world->level->sectors[sector].light;
    lamp->clock += seconds;
    if (lamp->style == LAMP_STROBE) {
        lamp->clock = fmodf(lamp->clock, lamp->period);
        *light = lamp->clock < BLINK_LENGTH ? lamp->bright : lamp->dark;
    } else if (lamp->style == LAMP_GLOW) {
        float range = mx_max((float)(lamp->bright - lamp->dark), 1);
        lamp->clock = fmodf(lamp->clock, 2 * range / GLOW_RATE);
        *light = lamp->dark + (int)fabsf(range - lamp->clock * GLOW_RATE);
    } else if (lamp->clock >= lamp->period && lamp->style == LAMP_FIRE) {
        lamp->clock = 0;
        *light = mx_max_int(lamp->bright - FIRE_STEP * mx_random_int(&world->random, 0, FIRE_STEPS), lamp->dark);
    } else if (lamp->clock >= lamp->period) {
        bool goes_dark = *light == lamp->bright;
        *light = goes_dark ? lamp->dark : lamp->bright;
        lamp->clock = 0;
        lamp->period = mx_random_float(&world->random, TIC, goes_dark ? MAX_FLASH_DARK : MAX_FLASH_BRIGHT);
    }
}
