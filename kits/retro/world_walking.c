// Moves an actor's circle over the plane in short strides. After each it is pushed straight out of whatever it has
// entered, which leaves the part of the stride that runs along the wall.
#include "world.h"

#define MAX_WALK 4096.0f
#define MIN_RADIUS 1.0f
#define SKIN (1.0 / 32) // kept between an actor and a wall; more than a float's rounding within the largest level

enum {
    MAX_PUSHES = 4
};

// The deepest overlap at a point.
typedef struct Probe {
    const MxRetroWorld *world;
    const Actor *actor;
    double radius;
    Point point, start;
    double depth;
    Point way_out;    // of length 1
    int deepest_slot; // of the actor that is overlapped, or -1 for a wall
} Probe;

static bool is_barrier(const Probe *probe, const MxRetroLine *line) {
    if (!is_two_sided(line)) return true;
    const MxRetroActorState *state = &probe->actor->state;
    const MxRetroSector *front = &probe->world->level->sectors[line->sides[0].sector];
    const MxRetroSector *back = &probe->world->level->sectors[line->sides[1].sector];
    float floor = mx_max(front->floor, back->floor), ceiling = mx_min(front->ceiling, back->ceiling);
    float step = state->flags & MX_RETRO_ACTOR_FLOATS ? 0 : probe->world->desc.step_height;
    if (floor > state->position.z + step || ceiling < mx_max(floor, state->position.z) + state->height) return true;
    if (line->flags & MX_RETRO_LINE_BLOCKS && state->flags & MX_RETRO_ACTOR_SOLID) return true;
    if (line->flags & MX_RETRO_LINE_BLOCKS_PLAYERS && state->flags & MX_RETRO_ACTOR_PLAYER) return true;
    if (!(state->flags & MX_RETRO_ACTOR_ENEMY)) return false;
    if (line->flags & MX_RETRO_LINE_BLOCKS_WALKING_ENEMIES && step > 0) return true;
    return line->flags & MX_RETRO_LINE_BLOCKS_ENEMIES || (step > 0 && fabsf(front->floor - back->floor) > step);
}

// Of equal overlaps a wall's counts, or else the lowest slot's, so that the order of the grid's lists does not matter.
static void note_overlap(Probe *probe, Point nearest, double clearance, Point fallback, int slot) {
    double distance = point_distance(probe->point, nearest);
    if (clearance - distance < probe->depth || (clearance - distance == probe->depth && slot >= probe->deepest_slot))
        return;
    probe->deepest_slot = slot;
    probe->depth = clearance - distance;
    probe->way_out = distance > 0
                         ? (Point){(probe->point.x - nearest.x) / distance, (probe->point.y - nearest.y) / distance}
                         : fallback;
}

static bool probe_segment(const Segment *segment, void *user) {
    Probe *probe = user;
    Point way = segment->divider.direction;
    if (is_barrier(probe, &probe->world->level->lines[segment->line]))
        note_overlap(probe, nearest_between(segment->from, segment->to, probe->point), probe->radius,
                     (Point){way.y, -way.x}, -1);
    return true;
}

static void probe_actor(const Actor *other, void *user) {
    Probe *probe = user;
    const MxRetroActorState *own = &probe->actor->state;
    if (!(other->state.flags & MX_RETRO_ACTOR_SOLID) || other == probe->actor ||
        other->state.position.z >= own->position.z + own->height ||
        own->position.z >= other->state.position.z + other->state.height)
        return;
    note_overlap(probe, actor_point(other), probe->radius + other->state.radius, (Point){1, 0}, actor_slot(other));
}

static double measure_overlap(Probe *probe, Point point) {
    probe->point = point;
    probe->depth = 0;
    probe->deepest_slot = -1;
    double radius = probe->radius;
    mxi_retro_tree_visit(&probe->world->level->internal->tree, point, point, radius, probe_segment, probe);
    if (probe->actor->state.flags & MX_RETRO_ACTOR_SOLID)
        mxi_retro_grid_visit(probe->world, (Point){point.x - radius, point.y - radius},
                             (Point){point.x + radius, point.y + radius}, probe_actor, probe);
    return probe->depth;
}

// A point on a line is in front of the line's front side, and behind its back.
double mxi_retro_crossing(const Segment *segment, Point from, Point to) {
    double before = distance_in_front(&segment->divider, from), after = distance_in_front(&segment->divider, to);
    if (segment->side ? before <= 0 || after > 0 : before < 0 || after >= 0) return -1;
    const double slack = 1e-6; // so that nothing slips between two segments
    double fraction = before / (before - after);
    double along = distance_along(&segment->divider, point_between(from, to, fraction));
    bool is_within = along >= distance_along(&segment->divider, segment->from) - slack &&
                     along <= distance_along(&segment->divider, segment->to) + slack;
    return is_within ? fraction : -1;
}

static bool lets_through(const Segment *segment, void *user) {
    const Probe *probe = user;
    return mxi_retro_crossing(segment, probe->start, probe->point) < 0 ||
           !is_barrier(probe, &probe->world->level->lines[segment->line]);
}

static Point round_to_floats(Point point) {
    const float limit = MX_RETRO_MAX_COORDINATE;
    return to_point(mx_vec2(mx_clamp((float)point.x, -limit, limit), mx_clamp((float)point.y, -limit, limit)));
}

// Where a stride ends, or false if it cannot be taken. An actor that starts inside something may work its way out.
static bool resolve_stride(Probe *probe, Point *target, bool *is_blocked) {
    double length = point_distance(probe->start, *target);
    for (int i = 0; i < MAX_PUSHES && measure_overlap(probe, *target) > 0; i++) {
        *is_blocked = true;
        target->x += probe->way_out.x * (probe->depth + SKIN);
        target->y += probe->way_out.y * (probe->depth + SKIN);
    }
    double distance = point_distance(probe->start, *target);
    if (distance > length + 2 * SKIN) *target = point_between(probe->start, *target, length / distance);
    *target = round_to_floats(*target);
    double overlap = *is_blocked ? measure_overlap(probe, *target) : 0;
    if (overlap > SKIN && overlap > measure_overlap(probe, probe->start)) return false;
    probe->point = *target;
    return mxi_retro_tree_visit(&probe->world->level->internal->tree, probe->start, *target, 0, lets_through, probe);
}

typedef struct Passage {
    MxRetroWorld *world;
    Actor *actor;
    Point from, to;
} Passage;

// Stops once the actor has been teleported.
static bool cross_segment(const Segment *segment, void *user) {
    const Passage *passage = user;
    if (!passage->world->level->lines[segment->line].special ||
        mxi_retro_crossing(segment, passage->from, passage->to) < 0)
        return true;
    mxi_retro_trigger_line(passage->world, segment->line, segment->side, MX_RETRO_TRIGGER_WALK, passage->actor);
    return point_distance(actor_point(passage->actor), passage->to) == 0;
}

// Returns whether the walk can go on.
static bool stride(MxRetroWorld *world, Actor *actor, Point offset, double radius) {
    MxRetroActorState *state = &actor->state;
    Point start = actor_point(actor), target = {start.x + offset.x, start.y + offset.y};
    Probe probe = {.world = world, .actor = actor, .radius = radius, .start = start};
    bool is_pushed = false, is_clear = resolve_stride(&probe, &target, &is_pushed);
    float reach = state->flags & MX_RETRO_ACTOR_FLOATS ? 0 : world->desc.step_height;
    Footing footing = mxi_retro_find_footing(world, actor, target, reach);
    is_clear &= footing.ceiling - footing.floor >= mx_min(state->height, state->ceiling - state->floor);
    state->is_blocked |= is_pushed || !is_clear;
    if (!is_clear) return false;

    float z = state->position.z;
    state->position = mx_vec3((float)target.x, (float)target.y, z);
    mxi_retro_grid_move(world, actor);
    mxi_retro_settle(actor, footing);
    actor->eye_lag = mx_min(actor->eye_lag + mx_max(state->position.z - z, 0), world->desc.step_height);
    return mxi_retro_tree_visit(&world->level->internal->tree, start, target, 0, cross_segment,
                                &(Passage){world, actor, start, target});
}

bool mxi_retro_walk(MxRetroWorld *world, Actor *actor, MxVec2 offset) {
    actor->state.is_blocked = false;
    float length = mx_vec2_length(offset);
    if (!(length > 0) || !isfinite(length)) return true;
    float radius = mx_min(mx_max(actor->state.radius, MIN_RADIUS), MAX_WALK), distance = mx_min(length, MAX_WALK);
    int count = (int)(distance / (radius / 2)) + 1;
    double scale = (double)distance / length / count;
    while (count-- > 0 && stride(world, actor, (Point){offset.x * scale, offset.y * scale}, radius)) {
    }
    return !actor->state.is_blocked;
}
