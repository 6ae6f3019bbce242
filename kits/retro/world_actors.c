// Creating, finding and placing actors.
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#define GRAZE 0.1f // a line must be this far inside an actor's radius for its floor and ceiling to count

typedef struct OverlapQuery {
    const MxRetroWorld *world;
    Point point;
    float radius, highest_floor;
    Footing footing;
} OverlapQuery;

static bool add_segment(const Segment *segment, void *user) {
    OverlapQuery *query = user;
    const MxRetroLine *line = &query->world->level->lines[segment->line];
    if (!is_two_sided(line) ||
        point_distance(query->point, nearest_between(segment->from, segment->to, query->point)) >= query->radius)
        return true;
    int index = line->sides[segment->side].sector;
    const MxRetroSector *sector = &query->world->level->sectors[index];
    if (sector->floor > query->highest_floor) return true;
    if (sector->floor > query->footing.floor) query->footing.conveyor = -1;
    if (sector->floor >= query->footing.floor && query->footing.conveyor < 0 &&
        query->world->sectors[index].is_conveyor)
        query->footing.conveyor = index;
    query->footing.floor = mx_max(query->footing.floor, sector->floor);
    query->footing.ceiling = mx_min(query->footing.ceiling, sector->ceiling);
    return true;
}

Footing mxi_retro_find_footing(const MxRetroWorld *world, const Actor *actor, Point point, float reach) {
    const MxRetroLevel *level = world->level;
    int sector = mx_retro_level_sector_at(level, mx_vec2((float)point.x, (float)point.y));
    Footing own = {sector, level->sectors[sector].floor, level->sectors[sector].ceiling,
                   world->sectors[sector].is_conveyor ? sector : -1};
    if (actor->state.flags & MX_RETRO_ACTOR_HANGS) return own;
    OverlapQuery query = {world, point, actor->state.radius - GRAZE, mx_max(actor->state.position.z + reach, own.floor),
                          own};
    mxi_retro_tree_visit(&level->internal->tree, point, point, query.radius, add_segment, &query);
    return query.footing;
}

void mxi_retro_settle(Actor *actor, Footing footing) {
    MxRetroActorState *state = &actor->state;
    actor->conveyor = footing.conveyor;
    state->sector = footing.sector;
    state->floor = footing.floor;
    state->ceiling = footing.ceiling;
    float highest = footing.ceiling - state->height;
    state->position.z =
        state->flags & MX_RETRO_ACTOR_HANGS ? highest : mx_max(mx_min(state->position.z, highest), footing.floor);
    state->is_on_ground = state->position.z <= footing.floor;
}

static bool is_valid_position(MxVec3 position) {
    return (fabsf(position.x) <= MX_RETRO_MAX_COORDINATE && fabsf(position.y) <= MX_RETRO_MAX_COORDINATE &&
            !isnan(position.z)) ||
           mx_error_misuse("an actor must be within %d units of zero", (int)MX_RETRO_MAX_COORDINATE);
}

static void place(MxRetroWorld *world, Actor *actor, MxVec3 position) {
    actor->state.position = position;
    mxi_retro_grid_move(world, actor);
    actor->eye_lag = 0;
    mxi_retro_settle(actor, mxi_retro_find_footing(world, actor, actor_point(actor), 0));
}

MxRetroActor mx_retro_actor_create(MxRetroWorld *world, const MxRetroThingKind *kind, MxVec3 position, float angle) {
    if (!MX_NOT_NULL(world)) return (MxRetroActor){0};
    MxRetroActor handle = {0};
    if (!kind) mx_error_misuse("an actor needs a kind");
    if (!kind || !is_valid_position(position) ||
        !MX_ARRAY_RESERVE(world->sprites, world->sprite_capacity, world->actors.count + 1))
        return handle;
    Actor *actor = mx_pool_add(&world->actors, &handle.id);
    if (!actor) return (MxRetroActor){0};
    actor->handle = handle;
    actor->cell = -1;
    actor->state = (MxRetroActorState){.kind = kind,
                                       .angle = angle,
                                       .radius = kind->radius,
                                       .height = kind->height,
                                       .flags = kind->flags,
                                       .frame = 'A'};
    place(world, actor, position);
    return handle;
}

void mx_retro_actor_destroy(MxRetroWorld *world, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return;
    Actor *found = find_actor(world, actor);
    if (found) mxi_retro_grid_remove(world, found);
    mx_pool_remove(&world->actors, actor.id);
}

bool mx_retro_actor_is_valid(const MxRetroWorld *world, MxRetroActor actor) {
    return MX_NOT_NULL(world) && find_actor(world, actor) != NULL;
}

static Actor *require_actor(const MxRetroWorld *world, MxRetroActor handle) {
    Actor *actor = find_actor(world, handle);
    if (!actor) mx_error_misuse("the actor is null, has been destroyed, or is of another world");
    return actor;
}

MxRetroActorState *mx_retro_actor_state(MxRetroWorld *world, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return NULL;
    Actor *found = require_actor(world, actor);
    if (!found) return NULL;
    const Actor *last = find_actor(world, world->grid.exposed);
    if (last) world->grid.reach = mx_max(world->grid.reach, fabsf(last->state.radius));
    world->grid.exposed = actor;
    return &found->state;
}

bool mx_retro_actor_move(MxRetroWorld *world, MxRetroActor actor, MxVec2 offset) {
    if (!MX_NOT_NULL(world)) return false;
    Actor *found = require_actor(world, actor);
    return found && mxi_retro_walk(world, found, offset);
}

bool mx_retro_actor_set_position(MxRetroWorld *world, MxRetroActor actor, MxVec3 position) {
    if (!MX_NOT_NULL(world)) return false;
    Actor *found = require_actor(world, actor);
    if (!found || !is_valid_position(position)) return false;
    place(world, found, position);
    return true;
}

MxRetroActor mx_retro_world_next_actor(const MxRetroWorld *world, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return (MxRetroActor){0};
    MxRetroActor next = {0};
    for (int i = actor.id ? mx_pool_index(actor.id) + 1 : 0; i < world->actors.slot_count; i++)
        if (mx_pool_at(&world->actors, i, &next.id)) return next;
    return (MxRetroActor){0};
}
