// What sector types do: lights, doors on a timer, damage and secrets.
#include "sector_types.h"
#include "units.h"
#include "world.h"

#include <manx/core/error.h>

enum {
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
#define HURT_INTERVAL (32 / (double)TICS_PER_SECOND)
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
        world->sectors[sector].movers[1].delay = seconds;
    world->event_count = event_count; // it has not started yet
}

static bool is_secret(int special) {
    return special == SECTOR_SECRET || special & SECTOR_SECRET_BIT;
}

int mx_retro_world_secret_count(const MxRetroWorld *world) {
    return MX_NOT_NULL(world) ? world->secret_count : 0;
}

void mxi_retro_start_sector_type(MxRetroWorld *world, int sector) {
    world->secret_count += is_secret(world->level->sectors[sector].special);
    switch (world->level->sectors[sector].special & SECTOR_TYPE_MASK) {
    case SECTOR_FLASHES: start_lamp(world, sector, LAMP_FLASH, MAX_FLASH_BRIGHT, false); break;
    case SECTOR_BLINKS_FAST:
    case SECTOR_BLINKS_FAST_AND_HURTS: start_lamp(world, sector, LAMP_STROBE, FAST_BLINK, false); break;
    case SECTOR_BLINKS_SLOWLY: start_lamp(world, sector, LAMP_STROBE, SLOW_BLINK, false); break;
    case SECTOR_BLINKS_FAST_IN_STEP: start_lamp(world, sector, LAMP_STROBE, FAST_BLINK, true); break;
    case SECTOR_BLINKS_SLOWLY_IN_STEP: start_lamp(world, sector, LAMP_STROBE, SLOW_BLINK, true); break;
    case SECTOR_GLOWS: start_lamp(world, sector, LAMP_GLOW, 0, true); break;
    case SECTOR_FLICKERS: start_lamp(world, sector, LAMP_FIRE, FIRE_INTERVAL, false); break;
    case SECTOR_CLOSES_LATER: start_door_after(world, sector, CLOSING_DOOR, CLOSING_DELAY); break;
    case SECTOR_OPENS_LATER: start_door_after(world, sector, OPENING_DOOR, OPENING_DELAY); break;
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

static float damage_of(int special) {
    static const float by_bits[] = {0, 5, 10, 20};
    switch (special) {
    case SECTOR_HURTS_LITTLE: return 5;
    case SECTOR_HURTS: return 10;
    case SECTOR_BLINKS_FAST_AND_HURTS:
    case SECTOR_HURTS_AND_ENDS:
    case SECTOR_HURTS_MUCH: return 20;
    default: return by_bits[special >> SECTOR_DAMAGE_SHIFT & 3];
    }
}

static MxRetroEvent *report(MxRetroWorld *world, MxRetroEventType type, const Actor *actor) {
    MxRetroEvent *event = mxi_retro_emit(world, type, mx_vec3_xy(actor->state.position), actor);
    event->sector = actor->state.sector;
    return event;
}

// In MBF21's other meaning, the damage bits kill, and from 2 up end the level as well.
static void kill_player(MxRetroWorld *world, const Actor *actor, int how) {
    MxRetroEvent *event = report(world, MX_RETRO_EVENT_TYPE_HURT, actor);
    event->damage = INFINITY;
    event->ends_level = how >= 2;
    if (how >= 2) report(world, how == 3 ? MX_RETRO_EVENT_TYPE_SECRET_EXIT : MX_RETRO_EVENT_TYPE_EXIT, actor);
}

void mxi_retro_feel_sector(MxRetroWorld *world, const Actor *actor, float seconds) {
    const MxRetroActorState *state = &actor->state;
    MxRetroSector *sector = &world->level->sectors[state->sector];
    if (sector->special == 0 || state->position.z > sector->floor) return;
    if (!(state->flags & MX_RETRO_ACTOR_PLAYER)) {
        bool walks = state->flags & MX_RETRO_ACTOR_ENEMY && !(state->flags & MX_RETRO_ACTOR_FLOATS);
        if (walks && sector->special & SECTOR_KILLS_ENEMIES_BIT)
            report(world, MX_RETRO_EVENT_TYPE_HURT, actor)->damage = INFINITY;
        return;
    }
    int special = sector->special;
    if (is_secret(special)) {
        report(world, MX_RETRO_EVENT_TYPE_SECRET, actor);
        sector->special &= ~SECTOR_SECRET_BIT;
        if (sector->special <= SECTOR_TYPE_MASK) sector->special = 0; // or its light's number would be read as Doom's
    }
    if (special & SECTOR_KILLS_PLAYERS_BIT) {
        kill_player(world, actor, special >> SECTOR_DAMAGE_SHIFT & 3);
    } else if (damage_of(special) > 0 &&
               floor(world->time / HURT_INTERVAL) != floor((world->time - seconds) / HURT_INTERVAL)) {
        MxRetroEvent *event = report(world, MX_RETRO_EVENT_TYPE_HURT, actor);
        event->damage = damage_of(special);
        event->ends_level = special == SECTOR_HURTS_AND_ENDS;
    }
}
