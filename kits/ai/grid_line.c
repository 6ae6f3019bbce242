// Straight lines across a grid: seeing, walking and sliding.
#include "grid.h"

#include <manx/core/error.h>
#include <manx/math/intersection.h>

// Distances in cells. A line this near a corner passes through it; a planned line may graze a wall by the same; and a
// moving body by more, so that it can always follow such a line.
#define CORNER_TOLERANCE 1e-3f
#define MOVE_TOLERANCE 0.02f

// A move is taken in pieces no longer than this, so that it skips no cell.
#define MOVE_PIECE 0.25f

// Visits, in order, the cells that a line crosses.
typedef struct Trace {
    MxVec2 from, delta;
    MxPoint cell, last;
    float corner;       // CORNER_TOLERANCE as a fraction of the line
    float enter, leave; // the fractions of the line at which it does so for `cell`
    MxPoint next;
} Trace;

static float leave_along(float from, float delta, int cell, int last) {
    return cell == last ? INFINITY : ((float)(cell + (last > cell)) - from) / delta;
}

static void look_ahead(Trace *trace) {
    float x = leave_along(trace->from.x, trace->delta.x, trace->cell.x, trace->last.x);
    float y = leave_along(trace->from.y, trace->delta.y, trace->cell.y, trace->last.y);
    trace->leave = mx_min(mx_min(x, y), 1);
    trace->next = trace->cell;
    if (!(x > y + trace->corner)) trace->next.x += mx_clamp_int(trace->last.x - trace->cell.x, -1, 1);
    if (!(y > x + trace->corner)) trace->next.y += mx_clamp_int(trace->last.y - trace->cell.y, -1, 1);
}

// False if either end is outside the grid.
static bool trace_begin(const MxNavGrid *grid, MxVec2 from, MxVec2 to, Trace *trace) {
    *trace = (Trace){.from = from,
                     .delta = mx_vec2_subtract(to, from),
                     .cell = mxi_nav_cell_at(grid, from),
                     .last = mxi_nav_cell_at(grid, to)};
    trace->corner = CORNER_TOLERANCE / mx_max(mx_vec2_length(trace->delta), 1);
    look_ahead(trace);
    return mxi_nav_is_inside(grid, trace->cell) && mxi_nav_is_inside(grid, trace->last);
}

static bool trace_is_done(const Trace *trace) {
    return mx_point_equals(trace->cell, trace->last);
}

static void trace_advance(Trace *trace) {
    trace->cell = trace->next;
    trace->enter = trace->leave;
    look_ahead(trace);
}

static bool hides(const MxNavGrid *grid, MxPoint cell, float height) {
    MxNavCell value = mxi_nav_cell(grid, cell);
    return value.type == MX_NAV_CELL_TYPE_WALL || value.height > height;
}

bool mx_nav_grid_has_line_of_sight(const MxNavGrid *grid, MxVec3 from, MxVec3 to) {
    if (!MX_NOT_NULL(grid)) return false;
    Trace trace;
    if (!mxi_nav_check(grid, from, to, 0) ||
        !trace_begin(grid, mxi_nav_from_world(grid, from), mxi_nav_from_world(grid, to), &trace))
        return false;
    for (;; trace_advance(&trace)) {
        float height = mx_lerp(from.y, to.y, trace.leave);
        if (hides(grid, trace.cell, mx_min(mx_lerp(from.y, to.y, trace.enter), height))) return false;
        if (trace_is_done(&trace)) return true;
        if (hides(grid, mx_point(trace.next.x, trace.cell.y), height) &&
            hides(grid, mx_point(trace.cell.x, trace.next.y), height))
            return false;
    }
}

// The radius of the largest square about a position that keeps out of a cell.
static float clearance(MxVec2 position, MxPoint cell) {
    MxVec2 offset = mx_vec2_subtract(position, mxi_nav_center(cell));
    return mx_max(fabsf(offset.x), fabsf(offset.y)) - 0.5f;
}

static bool grazes(MxVec2 from, MxVec2 to, MxPoint cell, float radius) {
    float reach = mx_min(radius, mx_min(clearance(from, cell), clearance(to, cell))) - CORNER_TOLERANCE;
    MxBoundingBox box =
        mx_bounding_box_create_from_center(mx_vec3_from_vec2(mxi_nav_center(cell), 0), mx_vec3_splat(1 + 2 * reach));
    MxRay ray = mx_ray(mx_vec3_from_vec2(from, 0), mx_vec3_from_vec2(mx_vec2_subtract(to, from), 0));
    float fraction;
    return mx_ray_intersects_box(ray, box, &fraction) && fraction <= 1;
}

// Whether the line comes too near anything that obstructs a body standing in a cell. Open cells no higher than `ledge`,
// from which it has just dropped, do not.
static bool grazes_near(const MxNavGrid *grid, MxVec2 from, MxVec2 to, MxPoint standing, float radius, float ledge) {
    int reach = (int)ceilf(radius);
    for (int y = standing.y - reach; y <= standing.y + reach; y++) {
        for (int x = standing.x - reach; x <= standing.x + reach; x++) {
            MxPoint cell = mx_point(x, y);
            if (!mxi_nav_obstructs(grid, standing, cell)) continue;
            bool is_ledge = mxi_nav_is_open(grid, cell) && mxi_nav_cell(grid, cell).height <= ledge;
            if (!is_ledge && grazes(from, to, cell, radius)) return true;
        }
    }
    return false;
}

float mxi_nav_line_cost(const MxNavGrid *grid, MxVec2 from, MxVec2 to, float radius) {
    Trace trace;
    if (!trace_begin(grid, from, to, &trace) || !mxi_nav_is_open(grid, trace.cell)) return INFINITY;
    float length = mx_vec2_length(trace.delta), ledge = -INFINITY, ledge_end = 0;
    for (float extra = 0;; trace_advance(&trace)) {
        if (trace.enter * length > ledge_end) ledge = -INFINITY;
        if (grazes_near(grid, from, to, trace.cell, radius, ledge)) return INFINITY;
        MxNavCell cell = mxi_nav_cell(grid, trace.cell);
        extra += cell.extra_cost * (trace.leave - trace.enter);
        if (trace_is_done(&trace)) return (1 + extra) * length;
        if (!mxi_nav_can_step(grid, trace.cell, trace.next)) return INFINITY;
        if (mxi_nav_obstructs(grid, trace.next, trace.cell)) {
            ledge = mx_max(ledge, cell.height);
            ledge_end = trace.leave * length + 2 * ceilf(radius);
        }
    }
}

bool mx_nav_grid_is_walkable(const MxNavGrid *grid, MxVec3 from, MxVec3 to, float radius) {
    if (!MX_NOT_NULL(grid)) return false;
    return mxi_nav_check(grid, from, to, radius) &&
           isfinite(mxi_nav_line_cost(grid, mxi_nav_from_world(grid, from), mxi_nav_from_world(grid, to),
                                      radius / grid->desc.cell_size));
}

// For a short move along one axis. A body that is too near a wall, or inside one, may move but not further in.
static bool can_shift(const MxNavGrid *grid, MxVec2 from, MxVec2 to, float radius) {
    MxPoint here = mxi_nav_cell_at(grid, from), there = mxi_nav_cell_at(grid, to);
    if (!mxi_nav_is_open(grid, here)) return mx_point_equals(here, there) || mxi_nav_is_open(grid, there);
    if (!mx_point_equals(here, there) && !mxi_nav_can_step(grid, here, there)) return false;
    int reach = (int)ceilf(radius);
    for (int y = there.y - reach; y <= there.y + reach; y++) {
        for (int x = there.x - reach; x <= there.x + reach; x++) {
            MxPoint cell = mx_point(x, y);
            if (clearance(to, cell) < mx_min(radius - MOVE_TOLERANCE, clearance(from, cell)) &&
                mxi_nav_obstructs(grid, there, cell))
                return false;
        }
    }
    return true;
}

// As much of a short move along one axis as fits, to within a few hundredths of it.
static MxVec2 shift(const MxNavGrid *grid, MxVec2 position, MxVec2 movement, float radius) {
    const int halvings = 5;
    for (int i = 0; i <= halvings; i++) {
        MxVec2 moved = mx_vec2_add(position, movement);
        if (can_shift(grid, position, moved, radius)) {
            if (i == 0) return moved;
            position = moved;
        }
        movement = mx_vec2_scale(movement, 0.5f);
    }
    return position;
}

MxVec3 mx_nav_grid_move(const MxNavGrid *grid, MxVec3 position, MxVec3 movement, float radius) {
    if (!MX_NOT_NULL(grid)) return MX_VEC3_ZERO;
    if (!mxi_nav_check(grid, position, movement, radius)) return position;
    MxVec2 start = mxi_nav_from_world(grid, position), at = start;
    if (!mx_vec2_is_finite(start)) return position;
    float size = grid->desc.cell_size, longest = (float)(grid->desc.width + grid->desc.height);
    MxVec2 delta = mx_vec2_divide_scalar(mx_vec2_clamp_length(mx_vec2(movement.x, movement.z), longest * size), size);
    int pieces = (int)ceilf(mx_min(mx_vec2_length(delta), longest) / MOVE_PIECE);
    for (int i = 0; i < pieces; i++) {
        at = shift(grid, at, mx_vec2(delta.x / (float)pieces, 0), radius / size);
        at = shift(grid, at, mx_vec2(0, delta.y / (float)pieces), radius / size);
    }
    // Converting back rounds, which must neither make a resting body creep nor tip it into the next cell.
    MxVec3 moved = mxi_nav_to_world(grid, at);
    if (at.x == start.x) moved.x = position.x;
    if (at.y == start.y) moved.z = position.z;
    return mx_point_equals(mx_nav_grid_cell_at(grid, moved), mxi_nav_cell_at(grid, at)) ? moved : position;
}
