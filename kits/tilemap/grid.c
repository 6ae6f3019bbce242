// The four arrangements of cells.
#include "cells.h"
#include "geometry.h"

#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>

// The measures of a staggered or hexagonal grid; a diamond is a hexagon with sides of length 0.
typedef struct HexGrid {
    MxVec2 size;    // of a cell, less a pixel where its two corners cannot be equal, as in Tiled
    MxVec2 corner;  // from a cell's box to where its flat sides begin
    MxVec2 step;    // from a cell to the next column and row
    MxVec2 stagger; // the shift of every other column or row
} HexGrid;

static HexGrid hex_grid(const MxTilemap *map) {
    int side = map->orientation == MX_TILE_ORIENTATION_HEXAGONAL ? map->hex_side : 0;
    int side_x = map->stagger_x ? side : 0, side_y = map->stagger_x ? 0 : side;
    MxPoint corner = {(map->tile_width - side_x) / 2, (map->tile_height - side_y) / 2};
    MxVec2 pitch = {(float)(corner.x + side_x), (float)(corner.y + side_y)};
    HexGrid grid = {.size = mx_vec2_add(pitch, mx_point_to_vec2(corner)), .corner = mx_point_to_vec2(corner)};
    grid.step = map->stagger_x ? mx_vec2(pitch.x, grid.size.y) : mx_vec2(grid.size.x, pitch.y);
    grid.stagger = map->stagger_x ? mx_vec2(0, pitch.y) : mx_vec2(pitch.x, 0);
    return grid;
}

static bool is_shifted(const MxTilemap *map, int x, int y) {
    return (((map->stagger_x ? x : y) & 1) != 0) != map->stagger_even;
}

static MxVec2 tile_size(const MxTilemap *map) {
    return mx_vec2((float)map->tile_width, (float)map->tile_height);
}

static float isometric_origin(const MxTilemap *map) {
    return (float)floor((double)map->height * map->tile_width / 2);
}

MxRectF mx_tilemap_cell_bounds(const MxTilemap *map, int x, int y) {
    if (!MX_NOT_NULL(map)) return (MxRectF){0};
    MxVec2 size = tile_size(map), cell = {(float)x, (float)y};
    if (map->orientation == MX_TILE_ORIENTATION_ORTHOGONAL)
        return mx_rectf(cell.x * size.x, cell.y * size.y, size.x, size.y);
    if (map->orientation == MX_TILE_ORIENTATION_ISOMETRIC) {
        return mx_rectf(isometric_origin(map) + (cell.x - cell.y - 1) * size.x / 2, (cell.x + cell.y) * size.y / 2,
                        size.x, size.y);
    }
    HexGrid grid = hex_grid(map);
    MxVec2 corner = mx_vec2_add_scaled(mx_vec2_multiply(cell, grid.step), grid.stagger, is_shifted(map, x, y));
    return mx_rectf(corner.x, corner.y, grid.size.x, grid.size.y);
}

// Rounds down to a coordinate that is safe to add to; NaN gives the lowest.
static int floor_coordinate(float value) {
    const float limit = 1 << 29;
    return (int)floorf(mx_math_fmin(mx_math_fmax(value, -limit), limit));
}

// How far a point is from the cell's centre, where 1 is on its outline.
static float hexagon_distance(const MxTilemap *map, const HexGrid *grid, MxPoint cell, MxVec2 point) {
    MxVec2 center = mx_rectf_center(mx_tilemap_cell_bounds(map, cell.x, cell.y));
    float x = 2 * fabsf(point.x - center.x) / grid->size.x, y = 2 * fabsf(point.y - center.y) / grid->size.y;
    return map->stagger_x ? mx_math_fmax(y, x + y * 2 * grid->corner.x / grid->size.x)
                          : mx_math_fmax(x, y + x * 2 * grid->corner.y / grid->size.y);
}

MxPoint mx_tilemap_cell_at(const MxTilemap *map, MxVec2 point) {
    if (!MX_NOT_NULL(map)) return (MxPoint){0};
    MxVec2 at = mx_vec2_divide(point, tile_size(map));
    if (map->orientation == MX_TILE_ORIENTATION_ORTHOGONAL)
        return mx_point(floor_coordinate(at.x), floor_coordinate(at.y));
    if (map->orientation == MX_TILE_ORIENTATION_ISOMETRIC) {
        at.x = (point.x - isometric_origin(map)) / (float)map->tile_width;
        return mx_point(floor_coordinate(at.y + at.x), floor_coordinate(at.y - at.x));
    }
    HexGrid grid = hex_grid(map);
    MxPoint last = {floor_coordinate(point.x / grid.step.x), floor_coordinate(point.y / grid.step.y)}, best = last;
    for (int i = 1; i < 4; i++) {
        MxPoint cell = {last.x - i % 2, last.y - i / 2};
        if (hexagon_distance(map, &grid, cell, point) < hexagon_distance(map, &grid, best, point)) best = cell;
    }
    return best;
}

MxRectF mxi_tilemap_area_bounds(const MxTilemap *map, MxRect cells) {
    if (cells.width <= 0 || cells.height <= 0) return (MxRectF){0};
    // The corner cells, and their neighbours in case those are the shifted ones.
    int right = cells.width - 1, bottom = cells.height - 1;
    int columns[] = {0, right > 0, right - (right > 0), right}, rows[] = {0, bottom > 0, bottom - (bottom > 0), bottom};
    MxRectF bounds = mx_tilemap_cell_bounds(map, cells.x, cells.y);
    for (int i = 1; i < 16; i++) {
        bounds = mx_rectf_union(bounds, mx_tilemap_cell_bounds(map, cells.x + columns[i % 4], cells.y + rows[i / 4]));
    }
    return bounds;
}

MxRectF mx_tilemap_bounds(const MxTilemap *map) {
    if (!MX_NOT_NULL(map)) return (MxRectF){0};
    MxRect cells = {0, 0, map->width, map->height};
    for (int i = 0, found = 0; map->infinite && i < map->layer_count; i++) {
        MxRect used = mx_tile_layer_used_cells(&map->layers[i]);
        if (used.width > 0) cells = found++ ? mx_rect_union(cells, used) : used;
    }
    return mxi_tilemap_area_bounds(map, cells);
}

void mxi_cell_outline(const MxTilemap *map, MxRectF bounds, Outline *outline) {
    outline->transform = (Affine){{bounds.x, bounds.y}, {1, 0}, {0, 1}};
    outline->points = outline->storage;
    outline->closed = true;
    float w = bounds.width, h = bounds.height;
    MxVec2 c = map->orientation == MX_TILE_ORIENTATION_ORTHOGONAL  ? mx_vec2(0, 0)
               : map->orientation == MX_TILE_ORIENTATION_ISOMETRIC ? mx_vec2(w / 2, h / 2)
                                                                   : hex_grid(map).corner;
    // A rectangle with its corners cut by `c`, less the points that then coincide.
    MxVec2 points[] = {{c.x, 0}, {w - c.x, 0}, {w, c.y}, {w, h - c.y}, {w - c.x, h}, {c.x, h}, {0, h - c.y}, {0, c.y}};
    outline->count = 0;
    for (int i = 0; i < MX_COUNT_OF(points); i++) {
        if (!mx_vec2_equals(points[i], points[(i + 1) % MX_COUNT_OF(points)]))
            outline->storage[outline->count++] = points[i];
    }
}

typedef struct CellWalk {
    const MxTilemap *map;
    const MxTileCells *cells;
    CellVisitor *visit;
    void *user;
} CellWalk;

// Visits `count` cells from (x, y) in steps of (dx, dy), looking each block up once.
static void walk_line(const CellWalk *walk, int x, int y, int dx, int dy, int count) {
    MxPoint corner = {1, 1}; // no block starts here
    const uint32_t *block = NULL;
    for (; count > 0; count--, x += dx, y += dy) {
        MxPoint start = {mxi_block_start(x), mxi_block_start(y)};
        if (!mx_point_equals(start, corner)) block = mxi_cells_find(walk->cells, start.x, start.y);
        corner = start;
        uint32_t gid = block ? block[(y - start.y) * BLOCK_SIDE + x - start.x] : 0;
        if (gid) walk->visit(gid, mx_tilemap_cell_bounds(walk->map, x, y), walk->user);
    }
}

// The used cells among those from the one at `min` to the one at `max`, both measured in cells.
static MxRect cell_range(const CellWalk *walk, MxVec2 min, MxVec2 max) {
    MxPoint first = {floor_coordinate(min.x), floor_coordinate(min.y)};
    MxRect range = {first.x, first.y, floor_coordinate(max.x) - first.x + 1, floor_coordinate(max.y) - first.y + 1};
    return mx_rect_intersect(range, walk->cells->used);
}

static void walk_orthogonal(const CellWalk *walk, MxRectF area) {
    MxVec2 size = tile_size(walk->map);
    MxRect range = cell_range(walk, mx_vec2_divide(mx_rectf_min(area), size), mx_vec2_divide(mx_rectf_max(area), size));
    MxTileRenderOrder order = walk->map->render_order;
    bool leftward = order == MX_TILE_RENDER_ORDER_LEFT_DOWN || order == MX_TILE_RENDER_ORDER_LEFT_UP;
    bool upward = order == MX_TILE_RENDER_ORDER_RIGHT_UP || order == MX_TILE_RENDER_ORDER_LEFT_UP;
    for (int row = 0; row < range.height; row++) {
        walk_line(walk, range.x + (leftward ? range.width - 1 : 0), range.y + (upward ? range.height - 1 - row : row),
                  leftward ? -1 : 1, 0, range.width);
    }
}

// A row on the screen is a diagonal of constant x + y, along which x - y grows.
static void walk_isometric(const CellWalk *walk, MxRectF area) {
    MxVec2 half = mx_vec2_scale(tile_size(walk->map), 0.5f);
    MxRect used = walk->cells->used;
    int right = mx_rect_right(used) - 1, bottom = mx_rect_bottom(used) - 1;
    float left_edge = (area.x - isometric_origin(walk->map)) / half.x, right_edge = left_edge + area.width / half.x;
    int last = mx_min_int(floor_coordinate((area.y + area.height) / half.y), right + bottom);
    for (int sum = mx_max_int(floor_coordinate(area.y / half.y) - 1, used.x + used.y); sum <= last; sum++) {
        int from = mx_max_int(floor_coordinate(((float)sum + left_edge) / 2), mx_max_int(used.x, sum - bottom));
        int to = mx_min_int(floor_coordinate(((float)sum + right_edge + 1) / 2), mx_min_int(right, sum - used.y));
        walk_line(walk, from, sum - from, 1, -1, to - from + 1);
    }
}

static void walk_staggered(const CellWalk *walk, MxRectF area) {
    HexGrid grid = hex_grid(walk->map);
    MxVec2 min = mx_vec2_subtract(mx_vec2_divide(mx_rectf_min(area), grid.step), mx_vec2(1, 1));
    MxRect range = cell_range(walk, min, mx_vec2_divide(mx_rectf_max(area), grid.step));
    for (int y = range.y; y < range.y + range.height; y++) {
        if (!walk->map->stagger_x) {
            walk_line(walk, range.x, y, 1, 0, range.width);
            continue;
        }
        for (int lower = 0; lower < 2; lower++) { // the columns that are not shifted down are behind the others
            int skip = is_shifted(walk->map, range.x, y) != lower;
            walk_line(walk, range.x + skip, y, 2, 0, (range.width - skip + 1) / 2);
        }
    }
}

void mxi_tilemap_visit_cells(const MxTilemap *map, const MxTileLayer *layer, MxRectF area, CellVisitor *visit,
                             void *user) {
    if (mx_tile_layer_tile_count(layer) == 0) return;
    CellWalk walk = {map, layer->cells, visit, user};
    switch (map->orientation) {
    case MX_TILE_ORIENTATION_ORTHOGONAL: walk_orthogonal(&walk, area); break;
    case MX_TILE_ORIENTATION_ISOMETRIC: walk_isometric(&walk, area); break;
    default: walk_staggered(&walk, area); break;
    }
}
