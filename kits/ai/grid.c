// A grid's cells, and the rules for stepping between them.
#include "grid.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <limits.h>
#include <stdlib.h>

// Keeps the cost of the longest path finite.
#define MAX_EXTRA_COST 1e6f

// A body that overhangs a cell by less than this, in cells, only seems to through rounding.
#define FIT_TOLERANCE 1e-4f

// About two milliseconds of searching. On a small grid no search is dear enough to be worth an enemy's late start.
#define DEFAULT_SEARCH_BUDGET 8192
#define SMALL_GRID_CELLS (96 * 96)

static bool check_desc(const MxNavGridDesc *desc) {
    if (desc->width < 1 || desc->height < 1 || desc->width > MX_NAV_GRID_MAX_CELLS / desc->height) {
        return mx_error_misuse("a navigation grid needs from 1 to %d cells, not %d by %d", MX_NAV_GRID_MAX_CELLS,
                               desc->width, desc->height);
    }
    if (!(desc->cell_size >= 0 && isfinite(desc->cell_size)) || !mx_vec2_is_finite(desc->origin)) {
        return mx_error_misuse("a navigation grid's cell size and origin must be finite, and the size not negative");
    }
    if (desc->search_budget < 0) return mx_error_misuse("a navigation grid's search_budget must not be negative");
    return (desc->max_climb >= 0 && desc->max_drop >= 0) ||
           mx_error_misuse("a navigation grid's max_climb and max_drop must not be negative or NaN");
}

MxNavGrid *mx_nav_grid_create(const MxNavGridDesc *desc) {
    MxNavGridDesc wanted = desc ? *desc : (MxNavGridDesc){0};
    if (!check_desc(&wanted)) return NULL;
    if (wanted.cell_size == 0) wanted.cell_size = 1;
    wanted.max_drop = mx_max(wanted.max_drop, wanted.max_climb);
    if (wanted.search_budget == 0)
        wanted.search_budget = wanted.width * wanted.height <= SMALL_GRID_CELLS ? INT_MAX : DEFAULT_SEARCH_BUDGET;

    MxNavGrid *grid = mx_alloc(1, sizeof *grid);
    if (!grid) return NULL;
    size_t count = (size_t)wanted.width * (size_t)wanted.height;
    grid->desc = wanted;
    grid->cells = mx_alloc(count, sizeof *grid->cells);
    grid->nodes = mx_alloc(count, sizeof *grid->nodes);
    grid->heap = mx_alloc(count, sizeof *grid->heap);
    if (grid->cells && grid->nodes && grid->heap) return grid;
    mx_nav_grid_destroy(grid);
    return NULL;
}

void mx_nav_grid_destroy(MxNavGrid *grid) {
    if (!grid) return;
    mx_snapshot_baseline_free(&grid->baseline);
    mx_free(grid->cells);
    mx_free(grid->nodes);
    mx_free(grid->heap);
    mx_free(grid);
}

int mx_nav_grid_width(const MxNavGrid *grid) {
    return MX_NOT_NULL(grid) ? grid->desc.width : 0;
}

int mx_nav_grid_height(const MxNavGrid *grid) {
    return MX_NOT_NULL(grid) ? grid->desc.height : 0;
}

float mx_nav_grid_cell_size(const MxNavGrid *grid) {
    return MX_NOT_NULL(grid) ? grid->desc.cell_size : 0;
}

MxNavCell mx_nav_grid_cell(const MxNavGrid *grid, MxPoint cell) {
    return MX_NOT_NULL(grid) ? mxi_nav_cell(grid, cell) : (MxNavCell){0};
}

bool mx_nav_grid_set_cell(MxNavGrid *grid, MxPoint cell, MxNavCell value) {
    if (!MX_NOT_NULL(grid)) return false;
    if (!mxi_nav_is_inside(grid, cell)) {
        return mx_error_misuse("cell (%d, %d) is outside a navigation grid of %d by %d", cell.x, cell.y,
                               grid->desc.width, grid->desc.height);
    }
    if (!isfinite(value.height) || !(value.extra_cost >= 0 && value.extra_cost <= MAX_EXTRA_COST)) {
        return mx_error_misuse("cell (%d, %d) needs a finite height, and an extra cost from 0 to %g", cell.x, cell.y,
                               MAX_EXTRA_COST);
    }
    grid->cells[mxi_nav_index(grid, cell)] = value;
    mx_snapshot_baseline_touch(&grid->baseline, (size_t)mxi_nav_index(grid, cell) * sizeof value, sizeof value);
    return true;
}

bool mx_nav_grid_snapshot(MxNavGrid *grid, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(grid) || !MX_NOT_NULL(snapshot)) return false;
    size_t size = (size_t)grid->desc.width * (size_t)grid->desc.height * sizeof *grid->cells;
    mx_snapshot_changes(snapshot, "grid->cells", grid->cells, size, &grid->baseline);
    MX_SNAPSHOT_FIELD(snapshot, grid->load.update);
    MX_SNAPSHOT_FIELD(snapshot, grid->load.searched_cells);
    return MX_SNAPSHOT_FIELD(snapshot, grid->load.put_off_count);
}

MxVec2 mxi_nav_from_world(const MxNavGrid *grid, MxVec3 position) {
    return mx_vec2_divide_scalar(mx_vec2_subtract(mx_vec2(position.x, position.z), grid->desc.origin),
                                 grid->desc.cell_size);
}

MxVec3 mxi_nav_to_world(const MxNavGrid *grid, MxVec2 position) {
    MxVec2 ground = mx_vec2_add_scaled(grid->desc.origin, position, grid->desc.cell_size);
    return mx_vec3(ground.x, mxi_nav_cell(grid, mxi_nav_cell_at(grid, position)).height, ground.y);
}

static int coordinate(float position, int count) {
    return position >= 0 ? (int)mx_min(position, (float)count) : -1;
}

MxPoint mxi_nav_cell_at(const MxNavGrid *grid, MxVec2 position) {
    return mx_point(coordinate(position.x, grid->desc.width), coordinate(position.y, grid->desc.height));
}

MxPoint mx_nav_grid_cell_at(const MxNavGrid *grid, MxVec3 position) {
    if (!MX_NOT_NULL(grid)) return (MxPoint){0};
    return mxi_nav_cell_at(grid, mxi_nav_from_world(grid, position));
}

MxVec3 mx_nav_grid_cell_center(const MxNavGrid *grid, MxPoint cell) {
    return MX_NOT_NULL(grid) ? mxi_nav_to_world(grid, mxi_nav_center(cell)) : MX_VEC3_ZERO;
}

bool mxi_nav_check(const MxNavGrid *grid, MxVec3 a, MxVec3 b, float radius) {
    if (!mx_vec3_is_finite(a) || !mx_vec3_is_finite(b))
        return mx_error_misuse("positions and movements on a navigation grid must be finite");
    return (radius >= 0 && radius <= MX_NAV_GRID_MAX_RADIUS * grid->desc.cell_size) ||
           mx_error_misuse("a radius on a navigation grid must be from 0 to %d cells, not %g", MX_NAV_GRID_MAX_RADIUS,
                           radius / grid->desc.cell_size);
}

static bool can_cross_side(const MxNavGrid *grid, MxPoint from, MxPoint to) {
    MxNavCell here = mxi_nav_cell(grid, from), there = mxi_nav_cell(grid, to);
    float rise = there.height - here.height;
    return here.type == MX_NAV_CELL_TYPE_OPEN && there.type == MX_NAV_CELL_TYPE_OPEN && rise <= grid->desc.max_climb &&
           -rise <= grid->desc.max_drop && (!grid->desc.can_cross || grid->desc.can_cross(from, to, grid->desc.user));
}

bool mxi_nav_can_step(const MxNavGrid *grid, MxPoint from, MxPoint to) {
    if (from.x == to.x || from.y == to.y) return can_cross_side(grid, from, to);
    MxPoint across = mx_point(to.x, from.y), along = mx_point(from.x, to.y);
    return can_cross_side(grid, from, across) && can_cross_side(grid, across, to) &&
           can_cross_side(grid, from, along) && can_cross_side(grid, along, to);
}

bool mxi_nav_obstructs(const MxNavGrid *grid, MxPoint standing, MxPoint other) {
    MxNavCell cell = mxi_nav_cell(grid, other);
    int steps = mx_max_int(abs(other.x - standing.x), abs(other.y - standing.y));
    return cell.type != MX_NAV_CELL_TYPE_OPEN ||
           cell.height - mxi_nav_cell(grid, standing).height > grid->desc.max_climb * (float)steps;
}

bool mxi_nav_fits(const MxNavGrid *grid, MxPoint cell, float radius) {
    int reach = (int)(radius + 0.5f - FIT_TOLERANCE);
    for (int y = cell.y - reach; y <= cell.y + reach; y++) {
        for (int x = cell.x - reach; x <= cell.x + reach; x++) {
            if (mxi_nav_obstructs(grid, cell, mx_point(x, y))) return false;
        }
    }
    return true;
}
