// Ice, mud, wind, currents and conveyors. Doom pushes a thing's momentum, and friction takes some away each tic. Here a
// game gives each actor its velocity, so a push becomes the steady speed that it would reach against that friction.
#include "sector_types.h"
#include "units.h"
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define USUAL_SLIP 0.90625f                                   // of its momentum, that a thing keeps each tic
#define WIND_SPEED (TICS_PER_SECOND / 128 / (1 - USUAL_SLIP)) // for each unit of the line
#define LEAST_SLIP 0.8125f                                    // for a line of no length; 100 units give the usual
#define STUCK_LENGTH 46.0f                                    // of a line whose mud would hold a player fast
#define LEAST_PACE 0.08f
#define STILL 0.5f // units a second

enum {
    MAX_POINT_FORCES = 1024
};

static void set_friction(SectorState *sector, float length) {
    sector->slip = mx_min(LEAST_SLIP + (USUAL_SLIP - LEAST_SLIP) * length / 100, 1);
    float thrust = (length - STUCK_LENGTH) / (100 - STUCK_LENGTH);
    sector->pace = length >= 100 ? 1 : mx_max(thrust * (1 - USUAL_SLIP) / (1 - sector->slip), LEAST_PACE);
}

static bool add_point_forces(MxRetroWorld *world, int tag, float length) {
    const MxRetroLevel *level = world->level;
    for (int i = 0; i < level->thing_count; i++) {
        const MxRetroThing *thing = &level->things[i];
        if (thing->type != THING_PUSHER && thing->type != THING_PULLER) continue;
        int sector = mx_retro_level_sector_at(level, thing->position);
        if (level->sectors[sector].tag != tag) continue;
        if (world->force_count == MAX_POINT_FORCES)
            return mx_error_set_at(level->internal->place.string, 0, "more than %d point forces", MAX_POINT_FORCES);
        if (!MX_ARRAY_RESERVE(world->forces, world->force_capacity, world->force_count + 1)) return false;
        world->forces[world->force_count++] =
            (PointForce){thing->position, sector, thing->type == THING_PUSHER ? length : -length};
    }
    return true;
}

bool mxi_retro_start_force(MxRetroWorld *world, const MxRetroLine *line, const MxRetroEffect *effect) {
    MxRetroAction action = effect->action;
    if (action < MX_RETRO_ACTION_FRICTION || action > MX_RETRO_ACTION_POINT_FORCE || line->tag == 0) return true;
    world->has_forces = true;
    MxVec2 way = mx_vec2_subtract(line->to, line->from);
    if (action == MX_RETRO_ACTION_POINT_FORCE) return add_point_forces(world, line->tag, mx_vec2_length(way));
    for (int i = 0; i < world->level->sector_count; i++) {
        if (world->level->sectors[i].tag != line->tag) continue;
        SectorState *sector = &world->sectors[i];
        if (action == MX_RETRO_ACTION_FRICTION) set_friction(sector, mx_vec2_length(way));
        if (action == MX_RETRO_ACTION_WIND) sector->wind = mx_vec2_add_scaled(sector->wind, way, WIND_SPEED);
        if (action == MX_RETRO_ACTION_CURRENT) sector->current = mx_vec2_add_scaled(sector->current, way, WIND_SPEED);
    }
    return true;
}

// On ice an actor takes up its velocity slowly, and in mud it has only a part of it.
static MxVec2 own_velocity(const MxRetroWorld *world, Actor *actor, float seconds) {
    const MxRetroActorState *state = &actor->state;
    const MxRetroSector *heights = &world->level->sectors[state->sector];
    const SectorState *sector = &world->sectors[state->sector];
    MxVec2 wanted = mx_vec3_xy(state->velocity);
    bool walks =
        state->flags & (MX_RETRO_ACTOR_PLAYER | MX_RETRO_ACTOR_ENEMY) && !(state->flags & MX_RETRO_ACTOR_FLOATS);
    if (!walks || sector->slip == 0 || !(heights->special & SECTOR_FRICTION_BIT) || state->position.z > heights->floor)
        return actor->glide = wanted;
    if (sector->slip <= USUAL_SLIP) return actor->glide = mx_vec2_scale(wanted, sector->pace);
    actor->glide = mx_vec2_lerp(wanted, actor->glide, mx_math_pow(sector->slip, seconds * TICS_PER_SECOND));
    if (mx_vec2_length(wanted) == 0 && mx_vec2_length(actor->glide) < STILL) actor->glide = wanted;
    return actor->glide;
}

// A point force is half as strong as a wind of its line's length, and fades to nothing at twice that length.
static MxVec2 drift_from(const MxRetroWorld *world, const PointForce *force, const Actor *actor) {
    const MxRetroSector *sector = &world->level->sectors[force->sector];
    MxVec2 away = mx_vec2_subtract(mx_vec3_xy(actor->state.position), force->position);
    float strength = fabsf(force->strength) - mx_vec2_length(away) / 2;
    MxVec3 eye = mx_vec3_add_scaled(actor->state.position, MX_VEC3_UNIT_Z, eye_height(actor));
    if (strength <= 0 || !(sector->special & SECTOR_WIND_BIT) ||
        !mx_retro_world_has_line_of_sight(world, eye, mx_vec3_from_vec2(force->position, sector->floor + 1)))
        return MX_VEC2_ZERO;
    return mx_vec2_scale(mx_vec2_normalize_safe(away), copysignf(strength, force->strength) * WIND_SPEED / 2);
}

static MxVec2 drift(const MxRetroWorld *world, const Actor *actor) {
    const MxRetroActorState *state = &actor->state;
    MxVec2 sum = MX_VEC2_ZERO;
    for (int i = 0; i < world->force_count; i++) sum = mx_vec2_add(sum, drift_from(world, &world->forces[i], actor));
    if (!(world->level->sectors[state->sector].special & SECTOR_WIND_BIT)) return sum;
    float water = water_level(world->level, state->sector);
    bool is_in_air = state->position.z > (isfinite(water) ? water : state->floor);
    bool is_under_water = state->position.z + eye_height(actor) < water;
    const SectorState *sector = &world->sectors[state->sector];
    sum = mx_vec2_add_scaled(sum, sector->wind, is_in_air ? 1 : is_under_water ? 0 : 0.5f);
    return is_in_air ? sum : mx_vec2_add(sum, sector->current);
}

MxVec2 mxi_retro_travel(const MxRetroWorld *world, Actor *actor, float seconds) {
    const MxRetroActorState *state = &actor->state;
    MxVec2 velocity = world->has_forces ? own_velocity(world, actor, seconds) : mx_vec3_xy(state->velocity);
    if (world->has_forces && state->flags & MX_RETRO_ACTOR_PLAYER)
        velocity = mx_vec2_add(velocity, drift(world, actor));
    MxVec2 travel = mx_vec2_scale(velocity, seconds);
    if (actor->conveyor < 0) return travel;
    bool rests = state->is_on_ground && !(state->flags & (MX_RETRO_ACTOR_FLOATS | MX_RETRO_ACTOR_HANGS));
    bool is_carried = rests || state->position.z < water_level(world->level, actor->conveyor);
    return is_carried ? mx_vec2_add(travel, world->sectors[actor->conveyor].carry) : travel;
}
