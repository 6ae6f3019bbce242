// A world's life: filling it from a level, stepping it, its events, and what there is to draw.
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#include <string.h>

#define DEFAULT_GRAVITY 1225.0f
#define DEFAULT_STEP_HEIGHT 24.0f
#define DEFAULT_FRAME_SECONDS 0.2f
#define EYE_RISE_RATE 12.0f // of the lag, a second
#define EYE_CLEARANCE 4.0f  // from the floor and the ceiling

enum {
    DEATHMATCH_START = 11,
    SPARE_ACTORS = 128,
    USUAL_EVENTS = 256
};

static bool index_sectors(MxRetroWorld *world) {
    const MxRetroLevel *level = world->level;
    world->sectors = mx_alloc((size_t)level->sector_count, sizeof *world->sectors);
    world->sector_lines = mx_alloc((size_t)level->line_count, 2 * sizeof *world->sector_lines);
    if (!world->sectors || !world->sector_lines) return false;
    for (int i = 0; i < level->line_count * 2; i++) {
        int sector = level->lines[i / 2].sides[i % 2].sector;
        if (sector >= 0) world->sectors[sector].line_count++;
    }
    for (int i = 0, total = 0; i < level->sector_count; i++) {
        int count = world->sectors[i].line_count;
        world->sectors[i] = (SectorState){.first_line = total, .min = level->max, .max = level->min};
        total += count;
    }
    for (int i = 0; i < level->line_count * 2; i++) {
        const MxRetroLine *line = &level->lines[i / 2];
        if (line->sides[i % 2].sector < 0) continue;
        SectorState *sector = &world->sectors[line->sides[i % 2].sector];
        world->sector_lines[sector->first_line + sector->line_count++] = i / 2;
        sector->min = mx_vec2_min(sector->min, mx_vec2_min(line->from, line->to));
        sector->max = mx_vec2_max(sector->max, mx_vec2_max(line->from, line->to));
    }
    return true;
}

static MxRetroActor spawn_thing(MxRetroWorld *world, const MxRetroThing *thing, const MxRetroThingKind *kind) {
    float floor = world->level->sectors[mx_retro_level_sector_at(world->level, thing->position)].floor;
    return mx_retro_actor_create(world, kind, mx_vec3_from_vec2(thing->position, floor + thing->height), thing->angle);
}

// The middle of the convex space that has the most room.
static MxVec2 find_open_place(const MxRetroLevel *level) {
    const Tree *tree = &level->internal->tree;
    Point best = to_point(level->min);
    double most_room = -1;
    for (const Node *leaf = tree->nodes; leaf < tree->nodes + tree->node_count; leaf++) {
        if (!leaf->segment_count) continue;
        const Segment *segments = &tree->segments[leaf->first_segment];
        Point middle = {0, 0};
        for (int i = 0; i < leaf->segment_count; i++)
            middle = point_between(middle, point_between(segments[i].from, segments[i].to, 0.5), 1.0 / (i + 1));
        const MxRetroSector *sector = &level->sectors[level->lines[segments->line].sides[segments->side].sector];
        double room = sector->ceiling - sector->floor;
        for (int i = 0; i < leaf->segment_count; i++)
            room = mx_math_fmin_double(room, distance_in_front(&segments[i].divider, middle));
        if (room <= most_room) continue;
        most_room = room;
        best = middle;
    }
    return mx_vec2((float)best.x, (float)best.y);
}

// As in Doom, the last of several starts counts.
static MxRetroThing find_start(const MxRetroLevel *level) {
    for (int i = level->thing_count - 1; i >= 0; i--)
        if (level->things[i].type == MX_RETRO_PLAYER_START) return level->things[i];
    mx_log(MX_LOG_LEVEL_WARNING, "%s: the map has no player start; chose one", level->internal->place.string);
    for (int i = 0; i < level->thing_count; i++)
        if (level->things[i].type == DEATHMATCH_START) return level->things[i];
    return (MxRetroThing){.position = find_open_place(level)};
}

// Boom's maps are scripted by carrying the other player starts over lines.
static bool spawn_dolls(MxRetroWorld *world) {
    bool has_passed_player = false;
    for (int i = world->level->thing_count - 1; i >= 0; i--) {
        const MxRetroThing *thing = &world->level->things[i];
        if (thing->type != MX_RETRO_PLAYER_START) continue;
        if (has_passed_player) {
            Actor *doll = find_actor(world, spawn_thing(world, thing, mx_retro_doom_thing_kind(thing->type)));
            if (!doll) return false;
            doll->is_doll = true;
        }
        has_passed_player = true;
    }
    return true;
}

static bool spawn_things(MxRetroWorld *world) {
    const MxRetroLevel *level = world->level;
    int room = level->thing_count + SPARE_ACTORS;
    if (!mx_pool_reserve(&world->actors, room) || !MX_ARRAY_RESERVE(world->sprites, world->sprite_capacity, room))
        return false;
    MxRetroThing start = find_start(level);
    start.type = MX_RETRO_PLAYER_START;
    world->player = spawn_thing(world, &start, mxi_retro_thing_kind(&world->desc, &start));
    for (const MxRetroThing *thing = level->things; thing && thing < level->things + level->thing_count; thing++) {
        const MxRetroThingKind *kind = mxi_retro_thing_kind(&world->desc, thing);
        if (!kind || thing->type == MX_RETRO_PLAYER_START || !(thing->flags & world->desc.skill) ||
            thing->flags & MX_RETRO_THING_MULTIPLAYER_ONLY)
            continue;
        if (!spawn_thing(world, thing, kind).id) return false;
    }
    return world->player.id != 0 && (!world->has_conveyors || spawn_dolls(world));
}

MxRetroWorld *mx_retro_world_create(const MxRetroWorldDesc *desc) {
    if (!desc || !desc->level || !desc->level->internal->serial) {
        mx_error_misuse("a world needs a level that has been finished");
        return NULL;
    }
    MxRetroWorld *world = mx_alloc(1, sizeof *world);
    if (!world) return NULL;
    *world = (MxRetroWorld){.desc = *desc,
                            .level = desc->level,
                            .actors = {.item_size = sizeof(Actor), .has_own_ids = mx_math_is_portable()},
                            .random = mx_random(desc->seed)};
    if (!desc->skill) world->desc.skill = MX_RETRO_THING_MEDIUM;
    if (!(desc->gravity > 0)) world->desc.gravity = DEFAULT_GRAVITY;
    if (!(desc->step_height > 0)) world->desc.step_height = DEFAULT_STEP_HEIGHT;
    if (!MX_ARRAY_RESERVE(world->events, world->event_capacity, USUAL_EVENTS) || !index_sectors(world) ||
        !mxi_retro_grid_create(world) || !mxi_retro_level_link(world->level, own_line_types(world)) ||
        !mxi_retro_start_lines(world) || !spawn_things(world) || !mxi_retro_warn_of_ignored(desc)) {
        mx_retro_world_destroy(world);
        return NULL;
    }
    for (int i = 0; i < world->level->sector_count; i++) mxi_retro_start_sector_type(world, i);
    if (mxi_retro_take_baselines(world)) return world;
    mx_retro_world_destroy(world);
    return NULL;
}

void mx_retro_world_destroy(MxRetroWorld *world) {
    if (!world) return;
    mxi_retro_free_baselines(world);
    mx_pool_free(&world->actors);
    mx_free(world->sectors);
    mx_free(world->sector_lines);
    mx_free(world->timers);
    mx_free(world->grid.cells);
    mx_free(world->scrollers);
    mx_free(world->forces);
    mx_free(world->sprites);
    mx_free(world->events);
    mx_free(world);
}

// There is always one spare event, which takes those that there is no memory for.
MxRetroEvent *mxi_retro_emit(MxRetroWorld *world, MxRetroEventType type, MxVec2 position, const Actor *actor) {
    bool has_room = MX_ARRAY_RESERVE(world->events, world->event_capacity, world->event_count + 2);
    MxRetroEvent *event = &world->events[world->event_count];
    *event = (MxRetroEvent){.type = type, .position = position, .line = -1, .sector = -1};
    if (actor) event->actor = actor->is_doll && type != MX_RETRO_EVENT_TYPE_TELEPORT ? world->player : actor->handle;
    world->event_count += has_room;
    world->has_failed |= !has_room;
    return event;
}

bool mx_retro_world_next_event(MxRetroWorld *world, MxRetroEvent *event) {
    if (!MX_NOT_NULL(world)) return false;
    if (world->events_taken == world->event_count) return false;
    *event = world->events[world->events_taken++];
    return true;
}

static void fall(const MxRetroWorld *world, Actor *actor, float seconds) {
    MxRetroActorState *state = &actor->state;
    if (state->is_on_ground && state->velocity.z == 0) return;
    float pull = state->flags & (MX_RETRO_ACTOR_FLOATS | MX_RETRO_ACTOR_HANGS) ? 0 : world->desc.gravity * seconds;
    float z = state->position.z + (state->velocity.z - pull / 2) * seconds;
    state->velocity.z -= pull;
    state->position.z = z;
    mxi_retro_settle(actor, (Footing){state->sector, state->floor, state->ceiling, actor->conveyor});
    if (state->position.z != z) state->velocity.z = 0;
}

static void step_actor(MxRetroWorld *world, Actor *actor, float seconds) {
    MxRetroActor handle = actor->handle;
    const MxRetroThingKind *kind = actor->state.kind;
    if (kind->think) {
        kind->think(world, handle, seconds, world->desc.user);
        actor = find_actor(world, handle);
        if (!actor) return;
    }
    MxRetroActorState *state = &actor->state;
    state->age += seconds;
    if (!mx_vec3_is_finite(state->velocity)) state->velocity = MX_VEC3_ZERO;
    MxVec2 travel = mxi_retro_travel(world, actor, seconds);
    if (state->velocity.x != 0 || state->velocity.y != 0 || travel.x != 0 || travel.y != 0)
        mxi_retro_walk(world, actor, travel);
    fall(world, actor, seconds);
    actor->eye_lag = mx_move_toward(actor->eye_lag, 0, (actor->eye_lag + 1) * EYE_RISE_RATE * seconds);
    if (world->desc.has_hazards_and_secrets && !actor->is_doll) mxi_retro_feel_sector(world, actor, seconds);
    if (state->flags & MX_RETRO_ACTOR_PLAYER) mxi_retro_pick_things_up(world, handle);
}

// A game may have changed any actor's radius.
static void measure_actors(MxRetroWorld *world) {
    world->grid.reach = 0;
    for (int i = 0; i < world->actors.slot_count; i++) {
        const Actor *actor = mx_pool_at(&world->actors, i, NULL);
        if (actor) world->grid.reach = mx_max(world->grid.reach, fabsf(actor->state.radius));
    }
}

bool mx_retro_world_step(MxRetroWorld *world, float seconds) {
    if (!MX_NOT_NULL(world)) return false;
    seconds = mx_min(mx_max(seconds, 0), 1);
    int stale = mx_max_int(world->events_taken, world->events_offered);
    world->event_count -= stale;
    memmove(world->events, world->events + stale, (size_t)world->event_count * sizeof *world->events);
    world->events_taken = 0;

    world->time += seconds;
    measure_actors(world);
    mxi_retro_step_lines(world, seconds);
    for (int i = 0; i < world->level->sector_count; i++) {
        SectorState *sector = &world->sectors[i];
        for (Mover *mover = sector->movers; mover < sector->movers + 2; mover++)
            if (mover->is_active) mxi_retro_step_mover(world, i, mover, seconds);
        if (sector->lamp.style != LAMP_STEADY) mxi_retro_step_lamp(world, i, seconds);
    }
    mxi_retro_step_scrollers(world, seconds);
    for (int i = 0, count = world->actors.slot_count; i < count; i++) {
        Actor *actor = mx_pool_at(&world->actors, i, NULL);
        if (actor) step_actor(world, actor, seconds);
    }

    world->events_offered = world->event_count;
    bool has_failed = world->has_failed;
    world->has_failed = false;
    return !has_failed || mx_error_set("out of memory for a world's events");
}

MxRetroActor mx_retro_world_player(const MxRetroWorld *world) {
    return MX_NOT_NULL(world) ? world->player : (MxRetroActor){0};
}

static char current_frame(const MxRetroActorState *state) {
    const MxRetroThingKind *kind = state->kind;
    if (!kind->frames || !kind->frames[0]) return state->frame;
    float turns = mx_max(state->age, 0) / (kind->frame_seconds > 0 ? kind->frame_seconds : DEFAULT_FRAME_SECONDS);
    return kind->frames[(size_t)mx_min(turns, 1e9f) % strlen(kind->frames)];
}

MxRetroScene mx_retro_world_scene(MxRetroWorld *world) {
    if (!MX_NOT_NULL(world)) return (MxRetroScene){0};
    MxRetroScene scene = {world->level, world->desc.art, world->sprites, 0, world->time};
    for (int i = 0; i < world->actors.slot_count; i++) {
        const Actor *actor = mx_pool_at(&world->actors, i, NULL);
        if (!actor || !actor->state.kind->sprite) continue;
        const MxRetroActorState *state = &actor->state;
        MxRetroSprite *sprite = &world->sprites[scene.sprite_count++];
        *sprite = (MxRetroSprite){state->position, state->angle, "", current_frame(state),
                                  state->flags & MX_RETRO_ACTOR_BRIGHT};
        mxi_retro_copy_name(sprite->name, sizeof sprite->name, mx_text(state->kind->sprite));
    }
    return scene;
}

MxRetroCamera mx_retro_world_camera(const MxRetroWorld *world, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return (MxRetroCamera){0};
    const Actor *found = find_actor(world, actor);
    if (!found) return (MxRetroCamera){0};
    MxRetroCamera camera = {.position = found->state.position, .angle = found->state.angle};
    camera.position.z = mx_clamp(camera.position.z + eye_height(found) - found->eye_lag,
                                 found->state.floor + EYE_CLEARANCE, found->state.ceiling - EYE_CLEARANCE);
    return camera;
}
