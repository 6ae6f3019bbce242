// The parts of a world that only the kit sees.
#ifndef MANX_KITS_RETRO_WORLD_H
#define MANX_KITS_RETRO_WORLD_H

#include "level.h"

#include <manx/core/pool.h>
#include <manx/core/random.h>
#include <manx/retro/world.h>

typedef struct Actor {
    MxRetroActorState state;
    MxRetroActor handle;
    float eye_lag; // how far its eyes have still to rise after a step
} Actor;

// A floor or a ceiling on its way. A sector has one at a time.
typedef struct Mover {
    bool is_active, is_paused, is_ceiling;
    bool is_returning;
    unsigned flags;      // MxRetroEffectFlags
    float target, other; // where it is going, and where it goes after that
    float speed, wait;
    float delay;    // seconds until it goes on
    int flat_model; // the sector whose flat it takes on arrival, or -1
} Mover;

typedef enum LampStyle {
    LAMP_STEADY,
    LAMP_FLASH,
    LAMP_STROBE,
    LAMP_GLOW,
    LAMP_FIRE
} LampStyle;

typedef struct Lamp {
    LampStyle style;
    int dark, bright;
    float period, clock;
} Lamp;

typedef struct SectorState {
    int first_line, line_count; // in the world's `sector_lines`
    MxVec2 min, max;
    Mover mover;
    Lamp lamp;
} SectorState;

// A line that has work to do as time passes.
typedef struct LineTimer {
    int line;
    float scroll_speed; // for ever, if it is not 0
    float seconds;      // otherwise, until its switch springs back
} LineTimer;

struct MxRetroWorld {
    MxRetroWorldDesc desc;
    MxRetroLevel *level;
    MxPool actors;
    MxRetroActor player;
    SectorState *sectors;
    int *sector_lines;
    LineTimer *timers;
    MxRetroSprite *sprites; // room for every actor
    MxRetroEvent *events;
    int timer_count, timer_capacity, sprite_capacity, event_count, event_capacity;
    int events_taken, events_offered; // the second is how many there were at the end of the last step
    bool has_failed;                  // to allocate
    MxRandom random;
    double time;
};

// What an actor overlaps at a place.
typedef struct Footing {
    int sector;
    float floor, ceiling;
} Footing;

static inline Actor *find_actor(const MxRetroWorld *world, MxRetroActor handle) {
    return mx_pool_get(&world->actors, handle.id);
}

static inline Point actor_point(const Actor *actor) {
    return (Point){actor->state.position.x, actor->state.position.y};
}

static inline float eye_height(const Actor *actor) {
    return actor->state.height * (MX_RETRO_EYE_HEIGHT / 56);
}

// The line that is a sector's `index`th.
static inline MxRetroLine *sector_line(const MxRetroWorld *world, int sector, int index) {
    return &world->level->lines[world->sector_lines[world->sectors[sector].first_line + index]];
}

// The sector across that line, or MX_RETRO_NO_SECTOR.
static inline int sector_neighbor(const MxRetroWorld *world, int sector, int index) {
    const MxRetroLine *line = sector_line(world, sector, index);
    int other = line->sides[line->sides[0].sector == sector].sector;
    return other == sector ? MX_RETRO_NO_SECTOR : other;
}

// Queues an event and returns it, for the caller to fill in the rest.
MxRetroEvent *mxi_retro_emit(MxRetroWorld *world, MxRetroEventType type, MxVec2 position, const Actor *actor);

// Floors that are more than `reach` above the actor are beside it, not under it.
Footing mxi_retro_find_footing(const MxRetroWorld *world, const Actor *actor, Point point, float reach);

// Takes up a footing, and keeps the actor between its floor and ceiling.
void mxi_retro_settle(Actor *actor, Footing footing);

bool mxi_retro_walk(MxRetroWorld *world, Actor *actor, MxVec2 offset);

// Sets off a line if its type has that trigger. `side` is the one that the actor comes from.
bool mxi_retro_trigger_line(MxRetroWorld *world, int line, int side, MxRetroTrigger trigger, Actor *actor);

// Where the path from `from` to `to` passes through a segment from its front, as a fraction of the path; or -1.
double mxi_retro_crossing(const Segment *segment, Point from, Point to);

bool mxi_retro_start_lines(MxRetroWorld *world);
void mxi_retro_step_lines(MxRetroWorld *world, float seconds);

// A height or a light level, without the effect's offset.
float mxi_retro_find_target(const MxRetroWorld *world, int sector, MxRetroTarget target);

// Applies an effect that moves floors or ceilings. `line` may be NULL.
bool mxi_retro_start_mover(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line);

// Turns back a door that is on its way, as when it is used again.
bool mxi_retro_reverse_door(MxRetroWorld *world, int sector, bool may_close);

void mxi_retro_step_mover(MxRetroWorld *world, int sector, float seconds);

// Starts what Doom's sector types stand for: lights, and doors on a timer.
void mxi_retro_start_sector_type(MxRetroWorld *world, int sector);
void mxi_retro_start_blinking(MxRetroWorld *world, int sector);
void mxi_retro_step_lamp(MxRetroWorld *world, int sector, float seconds);

#endif
