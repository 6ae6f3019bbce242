// From a query to a list of points: choosing the cells to search between, and smoothing what the search finds.
#include "grid.h"

#include <manx/core/error.h>

// A short cut may seem dearer than the way round by this factor, through rounding alone.
#define COST_TOLERANCE 1.001f

typedef struct Output {
    MxVec3 *points;
    int capacity;
    MxPath *path;
} Output;

// False once there is no more room.
static bool emit(const MxNavGrid *grid, MxVec2 point, Output *output) {
    output->path->is_cut_short = output->path->count == output->capacity;
    if (!output->path->is_cut_short) output->points[output->path->count++] = mxi_nav_to_world(grid, point);
    return !output->path->is_cut_short;
}

// The nearest cell to a position in which the body fits; from open ground, one that it can get to. False if none is
// near.
static bool find_room(const MxNavGrid *grid, MxVec2 position, float radius, bool is_goal, MxPoint *room) {
    MxPoint own = *room = mxi_nav_cell_at(grid, position);
    if (mxi_nav_fits(grid, own, radius)) return true;
    int reach = (int)ceilf(radius + 0.5f);
    float nearest = INFINITY;
    for (int y = own.y - reach; y <= own.y + reach; y++) {
        for (int x = own.x - reach; x <= own.x + reach; x++) {
            MxVec2 center = mxi_nav_center(mx_point(x, y));
            float distance = mx_vec2_distance(position, center);
            if (distance >= nearest || !mxi_nav_fits(grid, mx_point(x, y), radius)) continue;
            if (mxi_nav_is_open(grid, own) && isinf(is_goal ? mxi_nav_line_cost(grid, center, position, 0)
                                                            : mxi_nav_line_cost(grid, position, center, 0))) {
                continue;
            }
            nearest = distance;
            *room = mx_point(x, y);
        }
    }
    return isfinite(nearest);
}

// The path that a search found: the middles of its cells, and then perhaps the goal itself.
typedef struct CellPath {
    const MxNavGrid *grid;
    int cell_count, last;
    MxVec2 goal;
    float radius;
} CellPath;

static MxVec2 point_at(const CellPath *cells, int i) {
    return i < cells->cell_count ? mxi_nav_center(mxi_nav_point(cells->grid, cells->grid->heap[i])) : cells->goal;
}

// The cost of following the path from its first point to point `i`.
static float cost_to(const CellPath *cells, int i) {
    if (i < cells->cell_count) return cells->grid->nodes[cells->grid->heap[i]].cost;
    int end = cells->grid->heap[i - 1];
    return cells->grid->nodes[end].cost +
           mx_vec2_distance(point_at(cells, i - 1), cells->goal) * (1 + cells->grid->cells[end].extra_cost);
}

// Whether going straight from `anchor` to point `far` is possible, and no dearer than going by point `near`.
static bool is_short_cut(const CellPath *cells, MxVec2 anchor, int near, int far) {
    float direct = mxi_nav_line_cost(cells->grid, anchor, point_at(cells, far), cells->radius);
    if (isinf(direct)) return false;
    float to_near = mxi_nav_line_cost(cells->grid, anchor, point_at(cells, near), 0);
    return direct <= (to_near + cost_to(cells, far) - cost_to(cells, near)) * COST_TOLERANCE;
}

// A far point that can be walked to directly, found by doubling and halving so that long ways stay cheap.
static int furthest_short_cut(const CellPath *cells, MxVec2 anchor, int near) {
    int reached = near, stride = 1;
    for (bool is_growing = true; stride > 0 && reached < cells->last; stride = is_growing ? stride * 2 : stride / 2) {
        int far = mx_min_int(reached + stride, cells->last);
        if (is_short_cut(cells, anchor, near, far)) {
            reached = far;
        } else {
            is_growing = false;
        }
    }
    return reached;
}

static void emit_smooth(const CellPath *cells, MxVec2 anchor, Output *output) {
    for (int i = 0; i <= cells->last; i++) {
        i = furthest_short_cut(cells, anchor, i);
        MxVec2 point = point_at(cells, i);
        if (!mx_vec2_equals(point, anchor) && !emit(cells->grid, point, output)) return;
        anchor = point;
    }
}

bool mx_nav_grid_find_path(MxNavGrid *grid, const MxPathQuery *query, MxVec3 *points, int capacity, MxPath *path) {
    if (!MX_NOT_NULL(grid) || !MX_NOT_NULL(query)) return false;
    if (!mxi_nav_check(grid, query->from, query->to, query->radius)) return false;
    if (capacity < 0 || query->max_cells < 0)
        return mx_error_misuse("a path's capacity and max_cells must not be negative");
    *path = (MxPath){0};
    Output output = {points, capacity, path};
    MxVec2 from = mxi_nav_from_world(grid, query->from), to = mxi_nav_from_world(grid, query->to);
    float radius = query->radius / grid->desc.cell_size;
    bool is_smooth = query->style == MX_PATH_STYLE_SMOOTH;

    float direct = is_smooth ? mxi_nav_line_cost(grid, from, to, radius) : INFINITY;
    if (isfinite(direct) && direct <= mx_vec2_distance(from, to)) {
        path->reaches_goal = true;
        emit(grid, to, &output);
        return true;
    }

    MxPoint start, goal, own_goal = mxi_nav_cell_at(grid, to);
    if (!find_room(grid, from, radius, false, &start) && !mxi_nav_is_open(grid, start)) return true;
    find_room(grid, to, radius, true, &goal);
    int count = mxi_nav_search(grid, start, goal, radius, query);
    path->reaches_goal =
        mx_point_equals(mxi_nav_point(grid, grid->heap[count - 1]), goal) && mxi_nav_is_open(grid, own_goal);

    CellPath cells = {grid, count, is_smooth && path->reaches_goal ? count : count - 1, to, radius};
    if (is_smooth) {
        emit_smooth(&cells, from, &output);
    } else {
        int i = mx_point_equals(start, mxi_nav_cell_at(grid, from)) ? 1 : 0;
        while (i < count && emit(grid, point_at(&cells, i), &output)) i++;
    }
    return true;
}
