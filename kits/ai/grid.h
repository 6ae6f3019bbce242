// The inside of a navigation grid. Its code works in "grid space": 2D, with cells 1 wide and (0, 0) at the origin.
#ifndef MANX_KITS_AI_GRID_H
#define MANX_KITS_AI_GRID_H

#include <manx/ai/nav_grid.h>

// A cell's part in a search.
typedef struct MxiNavNode {
    uint32_t search; // the rest is stale unless this is the grid's
    int parent;      // -1 at the start
    int slot;        // its place in the heap, or one of the negative marks in search.c
    float cost;      // of the cheapest known path here
} MxiNavNode;

// What enemies have asked of a grid in the current Update.
typedef struct MxiNavLoad {
    uint32_t update;
    int64_t searched_cells;
    int put_off_count;
} MxiNavLoad;

struct MxNavGrid {
    MxNavGridDesc desc;
    MxNavCell *cells;
    MxSnapshotBaseline baseline; // of the cells
    MxiNavNode *nodes;
    int *heap; // of cell indices; after a search, the cells of the path
    uint32_t search;
    int64_t searched_cells; // by every search so far
    MxiNavLoad load;
};

static inline int mxi_nav_index(const MxNavGrid *grid, MxPoint cell) {
    return cell.y * grid->desc.width + cell.x;
}

static inline MxPoint mxi_nav_point(const MxNavGrid *grid, int index) {
    return mx_point(index % grid->desc.width, index / grid->desc.width);
}

static inline bool mxi_nav_is_inside(const MxNavGrid *grid, MxPoint cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->desc.width && cell.y < grid->desc.height;
}

static inline MxNavCell mxi_nav_cell(const MxNavGrid *grid, MxPoint cell) {
    return mxi_nav_is_inside(grid, cell) ? grid->cells[mxi_nav_index(grid, cell)]
                                         : (MxNavCell){.type = MX_NAV_CELL_TYPE_WALL};
}

static inline bool mxi_nav_is_open(const MxNavGrid *grid, MxPoint cell) {
    return mxi_nav_cell(grid, cell).type == MX_NAV_CELL_TYPE_OPEN;
}

static inline MxVec2 mxi_nav_center(MxPoint cell) {
    return mx_vec2((float)cell.x + 0.5f, (float)cell.y + 0.5f);
}

// Between the world and grid space. A position in the world is on the floor.
MxVec2 mxi_nav_from_world(const MxNavGrid *grid, MxVec3 position);
MxVec3 mxi_nav_to_world(const MxNavGrid *grid, MxVec2 position);

// The cell that holds a position, or one just outside the grid.
MxPoint mxi_nav_cell_at(const MxNavGrid *grid, MxVec2 position);

// Reports a misuse unless both vectors are finite and the radius, in the world's units, is within the limit.
bool mxi_nav_check(const MxNavGrid *grid, MxVec3 a, MxVec3 b, float radius);

// Whether a body can step to a cell that shares a side or a corner. A corner needs both ways round it.
bool mxi_nav_can_step(const MxNavGrid *grid, MxPoint from, MxPoint to);

// Whether a body standing in one cell has to keep clear of another: it is blocked, or too high to climb to.
bool mxi_nav_obstructs(const MxNavGrid *grid, MxPoint standing, MxPoint other);

// Whether a body fits at the middle of a cell.
bool mxi_nav_fits(const MxNavGrid *grid, MxPoint cell, float radius);

// The cost of walking a straight line: its length, weighted by the cells crossed. INFINITY if it cannot be walked.
float mxi_nav_line_cost(const MxNavGrid *grid, MxVec2 from, MxVec2 to, float radius);

// Runs A* from an open cell, and leaves the cells of the path, first to last, in grid->heap. Returns their number.
// If the goal is not reached, the path leads to the cell found that is nearest to it.
int mxi_nav_search(MxNavGrid *grid, MxPoint start, MxPoint goal, float radius, const MxPathQuery *query);

#endif
