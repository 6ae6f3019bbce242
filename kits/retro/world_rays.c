// Rays: hit-scan, line of sight, and the reach of an actor's hand.
#include "world.h"

#include <manx/core/error.h>
#include <manx/math/portable.h>

#define USE_DISTANCE 64.0
#define MIN_STRETCH 256.0f // of a ray, whose actors are looked for at one time
#define MAX_STRETCHES 64
#define MAX_RAY_LENGTH (4 * MX_RETRO_MAX_COORDINATE)

typedef struct Trace {
    const MxRetroWorld *world;
    MxVec3 origin, direction;
    Point from, to;
    float length;
    bool has_hit;
    MxRetroHit hit; // its distance is the length until there is one
    MxRetroActor ignore;
} Trace;

static bool offer_hit(Trace *trace, MxRetroHitType type, float distance, MxVec3 normal, int line, int sector) {
    if (distance > trace->hit.distance) return false;
    MxVec3 position = mx_vec3_add_scaled(trace->origin, trace->direction, distance);
    trace->hit = (MxRetroHit){type, position, normal, distance, line, sector, {0}};
    return trace->has_hit = true;
}

// Whether the ray, which is in the sector at that distance, has gone through its floor or ceiling on the way.
static bool hits_plane(Trace *trace, int index, float distance) {
    const MxRetroSector *sector = &trace->world->level->sectors[index];
    float z = trace->origin.z + trace->direction.z * distance;
    if (z >= sector->floor && z <= sector->ceiling) return false;
    bool is_floor = z < sector->floor;
    float rise = (is_floor ? sector->floor : sector->ceiling) - trace->origin.z;
    bool is_sky = (is_floor ? sector->floor_texture : sector->ceiling_texture) == SKY_FLAT;
    MxRetroHitType type = is_sky     ? MX_RETRO_HIT_TYPE_SKY
                          : is_floor ? MX_RETRO_HIT_TYPE_FLOOR
                                     : MX_RETRO_HIT_TYPE_CEILING;
    distance = trace->direction.z != 0 ? mx_clamp(rise / trace->direction.z, 0, distance) : 0;
    offer_hit(trace, type, distance, mx_vec3(0, 0, is_floor ? 1 : -1), -1, index);
    return true;
}

// The ray meets the segments that face it in order, so the first that stops it ends the search.
static bool trace_segment(const Segment *segment, void *user) {
    Trace *trace = user;
    double fraction = mxi_retro_crossing(segment, trace->from, trace->to);
    if (fraction < 0) return true;
    const MxRetroLevel *level = trace->world->level;
    const MxRetroLine *line = &level->lines[segment->line];
    int near = line->sides[segment->side].sector;
    float distance = (float)(fraction * trace->length), z = trace->origin.z + trace->direction.z * distance;
    if (hits_plane(trace, near, distance)) return false;
    MxRetroHitType type = MX_RETRO_HIT_TYPE_WALL;
    if (is_two_sided(line)) {
        const MxRetroSector *far = &level->sectors[line->sides[!segment->side].sector];
        if (z >= far->floor && z <= far->ceiling && far->floor < far->ceiling) return true;
        if (z > far->ceiling && far->ceiling_texture == SKY_FLAT && level->sectors[near].ceiling_texture == SKY_FLAT)
            type = MX_RETRO_HIT_TYPE_SKY;
    }
    Point way = segment->divider.direction;
    offer_hit(trace, type, distance, mx_vec3((float)way.y, (float)-way.x, 0), segment->line, near);
    return false;
}

static bool trace_level(Trace *trace, const MxRetroWorld *world, MxVec3 origin, MxVec3 direction, float length) {
    direction = mx_vec3_normalize_safe(direction);
    if (!mx_vec3_is_finite(origin) || mx_vec3_equals(direction, MX_VEC3_ZERO) || !(length > 0)) return false;
    length = mx_min(length, MAX_RAY_LENGTH);
    Point from = {origin.x, origin.y},
          to = {from.x + (double)direction.x * length, from.y + (double)direction.y * length};
    *trace = (Trace){world, origin, direction, from, to, length, .hit.distance = length};
    if (mxi_retro_tree_visit(&world->level->internal->tree, from, to, 0, trace_segment, trace))
        hits_plane(trace, mx_retro_level_sector_at(world->level, mx_vec2((float)to.x, (float)to.y)), length);
    return true;
}

// The ray is inside a cylinder where it is both within its circle and between its ends.
static void trace_actor(const Actor *actor, void *user) {
    Trace *trace = user;
    const MxRetroActorState *state = &actor->state;
    if (!(state->flags & MX_RETRO_ACTOR_SHOOTABLE) || actor->handle.id == trace->ignore.id) return;
    MxVec3 start = mx_vec3_subtract(trace->origin, state->position), way = trace->direction;
    double flat = (double)way.x * way.x + (double)way.y * way.y,
           toward = (double)start.x * way.x + (double)start.y * way.y;
    double outside = (double)start.x * start.x + (double)start.y * start.y - (double)state->radius * state->radius;
    double square = toward * toward - flat * outside;
    if (flat > 0 ? square < 0 : outside > 0) return;
    double enters_side = flat > 0 ? (-toward - sqrt(square)) / flat : 0;
    double leaves = flat > 0 ? (-toward + sqrt(square)) / flat : INFINITY, enters_end = -INFINITY;
    if (way.z != 0) {
        double base = -start.z / (double)way.z, top = (state->height - start.z) / (double)way.z;
        enters_end = mx_math_fmin_double(base, top);
        leaves = mx_math_fmin_double(leaves, mx_math_fmax_double(base, top));
    } else if (start.z < 0 || start.z > state->height) {
        return;
    }
    double distance = mx_math_fmax_double(mx_math_fmax_double(enters_side, enters_end), 0);
    if (distance > leaves || distance > trace->hit.distance) return;
    // Of actors that are equally near, the highest slot is hit, whatever the order of the grid's lists.
    bool is_tie = trace->hit.actor.id && (float)distance == trace->hit.distance;
    if (is_tie && actor_slot(actor) < mx_pool_index(trace->hit.actor.id)) return;
    MxVec2 outward = mx_vec2_normalize_safe(mx_vec3_xy(mx_vec3_add_scaled(start, way, (float)distance)));
    MxVec3 normal = enters_end > enters_side ? mx_vec3(0, 0, way.z > 0 ? -1 : 1) : mx_vec3_from_vec2(outward, 0);
    if (offer_hit(trace, MX_RETRO_HIT_TYPE_ACTOR, (float)distance, normal, -1, state->sector))
        trace->hit.actor = actor->handle;
}

static bool trace_all(Trace *trace, const MxRetroWorld *world, MxVec3 origin, MxVec3 direction, float length,
                      MxRetroActor ignore) {
    if (!trace_level(trace, world, origin, direction, length)) return false;
    trace->ignore = ignore;
    float stretch = mx_max(MIN_STRETCH, trace->hit.distance / MAX_STRETCHES);
    for (int i = 0; (float)i * stretch <= trace->hit.distance; i++) {
        Point a = point_between(trace->from, trace->to, (float)i * stretch / trace->length);
        Point b = point_between(trace->from, trace->to, mx_min((float)(i + 1) * stretch / trace->length, 1));
        mxi_retro_grid_visit(world, (Point){mx_math_fmin_double(a.x, b.x), mx_math_fmin_double(a.y, b.y)},
                             (Point){mx_math_fmax_double(a.x, b.x), mx_math_fmax_double(a.y, b.y)}, trace_actor, trace);
    }
    return true;
}

bool mx_retro_world_ray_cast(const MxRetroWorld *world, MxRay ray, float max_distance, MxRetroActor ignore,
                             MxRetroHit *hit) {
    if (!MX_NOT_NULL(world)) return false;
    Trace trace;
    if (!trace_all(&trace, world, ray.position, ray.direction, max_distance, ignore) || !trace.has_hit) return false;
    if (hit) *hit = trace.hit;
    return true;
}

typedef struct Touch {
    MxRetroWorld *world;
    Actor *actor;
    Point from, to;
    double last_fraction;
    bool has_worked;
} Touch;

static bool shoot_segment(const Segment *segment, void *user) {
    Touch *touch = user;
    double fraction = mxi_retro_crossing(segment, touch->from, touch->to);
    if (fraction >= 0 && fraction <= touch->last_fraction)
        mxi_retro_trigger_line(touch->world, segment->line, segment->side, MX_RETRO_TRIGGER_SHOOT, touch->actor);
    return fraction <= touch->last_fraction;
}

bool mx_retro_world_shoot(MxRetroWorld *world, MxRay ray, float max_distance, MxRetroActor shooter, MxRetroHit *hit) {
    if (!MX_NOT_NULL(world)) return false;
    Trace trace;
    if (!trace_all(&trace, world, ray.position, ray.direction, max_distance, shooter)) return false;
    const double slack = 0.01; // so that the wall which was hit is among the lines on the way
    Touch touch = {world, find_actor(world, shooter), trace.from, trace.to, (trace.hit.distance + slack) / trace.length,
                   false};
    mxi_retro_tree_visit(&world->level->internal->tree, trace.from, trace.to, 0, shoot_segment, &touch);
    if (hit && trace.has_hit) *hit = trace.hit;
    return trace.has_hit;
}

bool mx_retro_world_has_line_of_sight(const MxRetroWorld *world, MxVec3 from, MxVec3 to) {
    if (!MX_NOT_NULL(world)) return false;
    Trace trace;
    if (!trace_level(&trace, world, from, mx_vec3_subtract(to, from), mx_vec3_distance(from, to)))
        return mx_vec3_equals(from, to);
    return !trace.has_hit;
}

bool mx_retro_actor_can_see(const MxRetroWorld *world, MxRetroActor actor, MxRetroActor target) {
    if (!MX_NOT_NULL(world)) return false;
    static const float parts[] = {0.9f, 0.5f, 0.1f}; // of its height
    const Actor *looker = find_actor(world, actor), *seen = find_actor(world, target);
    if (!looker || !seen) return false;
    MxVec3 eye = mx_vec3_add_scaled(looker->state.position, MX_VEC3_UNIT_Z, eye_height(looker));
    for (int i = 0; i < MX_COUNT_OF(parts); i++) {
        MxVec3 part = mx_vec3_add_scaled(seen->state.position, MX_VEC3_UNIT_Z, seen->state.height * parts[i]);
        if (mx_retro_world_has_line_of_sight(world, eye, part)) return true;
    }
    return false;
}

// A hand reaches over steps and through windows, and stops at the first line that is shut or keeps the use to itself.
static bool use_segment(const Segment *segment, void *user) {
    Touch *touch = user;
    if (mxi_retro_crossing(segment, touch->from, touch->to) < 0) return true;
    const MxRetroLevel *level = touch->world->level;
    const MxRetroLine *line = &level->lines[segment->line];
    MxRetroLineType type;
    if (segment->side == 0 && mxi_retro_line_type(own_line_types(touch->world), line, MX_RETRO_TRIGGER_SWITCH, &type) &&
        (type.trigger == MX_RETRO_TRIGGER_SWITCH || type.trigger == MX_RETRO_TRIGGER_DOOR)) {
        touch->has_worked |= mxi_retro_trigger_line(touch->world, segment->line, 0, type.trigger, touch->actor);
        return line->flags & MX_RETRO_LINE_PASSES_USE;
    }
    if (!is_two_sided(line)) return false;
    const MxRetroSector *front = &level->sectors[line->sides[0].sector], *back = &level->sectors[line->sides[1].sector];
    return mx_min(front->ceiling, back->ceiling) > mx_max(front->floor, back->floor);
}

bool mx_retro_actor_use(MxRetroWorld *world, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return false;
    const MxRetroActorState *state = mx_retro_actor_state(world, actor);
    if (!state || !isfinite(state->angle)) return false;
    Touch touch = {.world = world, .actor = find_actor(world, actor), .from = {state->position.x, state->position.y}};
    touch.to = (Point){touch.from.x + mx_math_cos(state->angle) * USE_DISTANCE,
                       touch.from.y + mx_math_sin(state->angle) * USE_DISTANCE};
    mxi_retro_tree_visit(&world->level->internal->tree, touch.from, touch.to, 0, use_segment, &touch);
    return touch.has_worked;
}
