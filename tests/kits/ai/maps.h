// Grids drawn as text, and random ones.
#ifndef MANX_TESTS_KITS_AI_MAPS_H
#define MANX_TESTS_KITS_AI_MAPS_H

#include "math/math_checks.h"

#include <manx/ai.h>

#define STAIR_HEIGHT 0.25f

// '#' is a wall, '~' water, and a digit a floor that many stairs up. Every row ends in a newline.
static inline MxNavGrid *grid_from_text(const char *text, MxNavGridDesc desc) {
    desc.width = (int)strcspn(text, "\n");
    desc.height = (int)strlen(text) / (desc.width + 1);
    desc.max_climb = STAIR_HEIGHT;
    MxNavGrid *grid = mx_nav_grid_create(&desc);
    assert_ok(grid);
    for (int i = 0; text[i]; i++) {
        if (text[i] == '\n') continue;
        MxNavCell cell = {.type = text[i] == '#'   ? MX_NAV_CELL_TYPE_WALL
                                  : text[i] == '~' ? MX_NAV_CELL_TYPE_OBSTACLE
                                                   : MX_NAV_CELL_TYPE_OPEN,
                          .height = text[i] >= '0' && text[i] <= '9' ? STAIR_HEIGHT * (text[i] - '0') : 0};
        assert_ok(mx_nav_grid_set_cell(grid, mx_point(i % (desc.width + 1), i / (desc.width + 1)), cell));
    }
    return grid;
}

static inline MxNavGrid *random_grid(MxRandom *random, int size, int walls_in_100, float max_extra_cost) {
    MxNavGrid *grid = mx_nav_grid_create(&(MxNavGridDesc){.width = size, .height = size});
    for (int i = 0; i < size * size; i++) {
        MxNavCell cell = {.type = mx_random_int(random, 0, 100) < walls_in_100 ? MX_NAV_CELL_TYPE_WALL
                                                                               : MX_NAV_CELL_TYPE_OPEN};
        cell.extra_cost = mx_random_float(random, 0, max_extra_cost);
        assert_ok(mx_nav_grid_set_cell(grid, mx_point(i % size, i / size), cell));
    }
    return grid;
}

// The middle of a cell, for a grid of unit cells at the origin.
static inline MxVec3 at(int x, int y) {
    return mx_vec3(x + 0.5f, 0, y + 0.5f);
}

static inline bool is_open(const MxNavGrid *grid, int x, int y) {
    return mx_nav_grid_cell(grid, mx_point(x, y)).type == MX_NAV_CELL_TYPE_OPEN;
}

// Whether a square body is wholly on open cells.
static inline bool is_clear(const MxNavGrid *grid, MxVec3 position, float radius) {
    for (int y = floorf(position.z - radius); y <= position.z + radius; y++) {
        for (int x = floorf(position.x - radius); x <= position.x + radius; x++) {
            if (!is_open(grid, x, y)) return false;
        }
    }
    return true;
}

static inline MxVec3 random_clear_cell(MxRandom *random, const MxNavGrid *grid, float radius) {
    for (;;) {
        int x = mx_random_int(random, 0, mx_nav_grid_width(grid)),
            y = mx_random_int(random, 0, mx_nav_grid_height(grid));
        if (is_clear(grid, at(x, y), radius)) return at(x, y);
    }
}

#endif
