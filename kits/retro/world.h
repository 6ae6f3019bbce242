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
    int conveyor;  // the sector whose floor may carry it, or -1
    MxVec2 glide;  // its real velocity, which on ice lags behind the one that it is given
    bool is_doll;  // a second player start: it does whatever Boom's maps carry it past, on the player's behalf
    int cell, before, after; // in the grid; the last two are slots, or -1
} Actor;

// Finds the actors near a place. Each is listed in the cell that holds its middle.
typedef struct Grid {
    int *cells; // the slot of the first actor in each, or -1
    int width, height;
    float cells_per_unit;
    float reach;          // no actor's radius is greater, unless a game has just changed that of `exposed`
    MxRetroActor exposed; // the last whose state was handed out
} Grid;

// A floor or a ceiling on its way.
typedef struct Mover {
    bool is_active, is_paused, is_ceiling;
    bool is_returning;
    unsigned flags;      // MxRetroEffectFlags
    float target, other; // where it is going, and where it goes after that
    float speed, wait;
    float delay;    // seconds until it goes on
    int flat_model; // the sector whose flat it takes on arrival, or -1
    bool is_elevator;
    int light_tag; // of the sectors that are lit as far as it is open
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
    Mover movers[2]; // the floor's and the ceiling's
    Lamp lamp;
    bool is_toggled; // up from `toggled_floor`
    float toggled_floor;
    bool is_conveyor;
    MxVec2 carry;         // how far in this step
    MxVec2 wind, current; // units a second
    float slip, pace;     // the part of a glide that is left after a tic, and of the usual speed; 0 for a plain floor
} SectorState;

typedef enum Scrolled {
    SCROLLED_CEILING,
    SCROLLED_FLOOR,
    SCROLLED_ACTORS,
    SCROLLED_WALL,
} Scrolled;

typedef struct Scroller {
    Scrolled what;
    int index;   // of the sector or the line
    MxVec2 rate; // a second
    unsigned flags;
    int control;        // the sector whose heights it follows
    float last_heights; // their sum
    MxVec2 velocity;    // that it has gained
} Scroller;

typedef struct PointForce {
    MxVec2 position;
    int sector;
    float strength; // negative to pull
} PointForce;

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
    Grid grid;
    Scroller *scrollers;
    PointForce *forces;
    int scroller_count, scroller_capacity, force_count, force_capacity;
    int secret_count;
    bool is_boom; // the level has line types that Doom lacks, so a sector's floor and ceiling can move at once
    bool has_conveyors, has_forces;
    MxRandom random;
    double time;
    struct {
        MxSnapshotBaseline sectors, lines, things, sector_states;
    } baselines;
};

// What an actor overlaps at a place.
typedef struct Footing {
    int sector;
    float floor, ceiling;
    int conveyor;
} Footing;

static inline LineTypes own_line_types(const MxRetroWorld *world) {
    return (LineTypes){world->desc.line_types, world->desc.line_type_count};
}

// The height of the water in a sector, or minus infinity.
static inline float water_level(const MxRetroLevel *level, int sector) {
    int line = level->internal->looks ? level->internal->looks[sector].heights_line : -1;
    return line >= 0 ? level->sectors[level->lines[line].sides[0].sector].floor : -INFINITY;
}

// Offsets wrap at a multiple of the usual widths. One of a sky, which turns slowly, is a whole turn.
static inline float wrap_scroll(const MxRetroWorld *world, float offset) {
    return fmodf(offset, world->level->internal->looks ? SKY_OFFSET_AROUND : 4096.0f);
}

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

// Notes how the level is at the start, for snapshots to keep only what differs.
bool mxi_retro_take_baselines(MxRetroWorld *world);
void mxi_retro_free_baselines(MxRetroWorld *world);

bool mxi_retro_grid_create(MxRetroWorld *world);

// Lists an actor where it now is. Its `cell` is -1 while it is not listed.
void mxi_retro_grid_move(MxRetroWorld *world, Actor *actor);
void mxi_retro_grid_remove(MxRetroWorld *world, Actor *actor);

// Visits every actor that reaches into a box, and some others, in no particular order. None may be moved meanwhile.
typedef void ActorVisitor(const Actor *actor, void *user);
void mxi_retro_grid_visit(const MxRetroWorld *world, Point min, Point max, ActorVisitor *visit, void *user);

static inline int actor_slot(const Actor *actor) {
    return mx_pool_index(actor->handle.id);
}

bool mxi_retro_walk(MxRetroWorld *world, Actor *actor, MxVec2 offset);
void mxi_retro_pick_things_up(MxRetroWorld *world, MxRetroActor handle);

// Sets off a line if its type has that trigger. `side` is the one that the actor comes from.
bool mxi_retro_trigger_line(MxRetroWorld *world, int line, int side, MxRetroTrigger trigger, Actor *actor);

// Where the path from `from` to `to` passes through a segment from its front, as a fraction of the path; or -1.
double mxi_retro_crossing(const Segment *segment, Point from, Point to);

bool mxi_retro_start_lines(MxRetroWorld *world);
void mxi_retro_step_lines(MxRetroWorld *world, float seconds);

// Carries out a teleporter of either kind.
bool mxi_retro_teleport(MxRetroWorld *world, const MxRetroEffect *effect, const MxRetroLine *line, Actor *actor);

// Starts what a line that always acts does, if it is of their kind.
bool mxi_retro_start_scroller(MxRetroWorld *world, int line, const MxRetroEffect *effect);
bool mxi_retro_start_force(MxRetroWorld *world, const MxRetroLine *line, const MxRetroEffect *effect);

void mxi_retro_step_scrollers(MxRetroWorld *world, float seconds);

// How far an actor goes over the plane in this step: by its own velocity, and by ice, mud, wind and conveyors.
MxVec2 mxi_retro_travel(const MxRetroWorld *world, Actor *actor, float seconds);

// A height or a light level, without the effect's offset.
float mxi_retro_find_target(const MxRetroWorld *world, int sector, MxRetroTarget target);

// Applies an effect that moves floors or ceilings. `line` may be NULL.
bool mxi_retro_start_mover(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line);

// Turns back a door that is on its way, as when it is used again.
bool mxi_retro_reverse_door(MxRetroWorld *world, int sector, const MxRetroEffect *effect, bool may_close);

// Reports that a mover has started or stopped.
void mxi_retro_announce(MxRetroWorld *world, int sector, const Mover *mover, bool has_started);

// Gives a floor or a ceiling another sector's flat, and its type as the effect's flags say.
void mxi_retro_take_flat(MxRetroLevel *level, int sector, int model, bool is_ceiling, unsigned flags);

void mxi_retro_step_mover(MxRetroWorld *world, int sector, Mover *mover, float seconds);

// Starts what Doom's sector types stand for: lights, and doors on a timer.
void mxi_retro_start_sector_type(MxRetroWorld *world, int sector);
void mxi_retro_start_blinking(MxRetroWorld *world, int sector);
void mxi_retro_step_lamp(MxRetroWorld *world, int sector, float seconds);

// Reports the secret or the damaging floor that an actor is in.
void mxi_retro_feel_sector(MxRetroWorld *world, const Actor *actor, float seconds);

#endif
