// A grid over the ground, for paths, lines of sight and simple movement. No query allocates.
#ifndef MANX_AI_NAV_GRID_H
#define MANX_AI_NAV_GRID_H

#include <manx/core/snapshot.h>
#include <manx/math/point.h>
#include <manx/math/vec3.h>

MX_BEGIN_DECLS

#define MX_NAV_GRID_MAX_CELLS (4096 * 4096)

// The widest body, as its radius in cells.
#define MX_NAV_GRID_MAX_RADIUS 16

typedef enum MxNavCellType {
    MX_NAV_CELL_TYPE_OPEN,
    MX_NAV_CELL_TYPE_WALL,     // stops walking and sight, as does everything outside the grid
    MX_NAV_CELL_TYPE_OBSTACLE, // stops only walking: water, a pit, a low crate
} MxNavCellType;

// A zeroed cell is open, level ground.
typedef struct MxNavCell {
    MxNavCellType type;
    float height;     // the y of its floor
    float extra_cost; // 0 or more: a cell with 2 is worth a detour three times as long
} MxNavCell;

typedef struct MxNavGrid MxNavGrid;

typedef struct MxNavGridDesc {
    int width, height; // in cells: a cell's x runs along the world's X, and its y along Z
    float cell_size;   // 1 if it is 0
    MxVec2 origin;     // the world's X and Z at the outer corner of cell (0, 0)
    float max_climb;   // how much higher the next cell may be, as on stairs
    float max_drop;    // how much lower it may be; never taken as less than max_climb, and INFINITY is allowed
    // If not NULL, asked before each step between two open cells that share a side: for thin walls and one-way doors.
    bool (*can_cross)(MxPoint from, MxPoint to, void *user);
    void *user;
    // Once enemies have searched this many cells in one Update, the others put their searches off, by up to half a
    // second. 0: 8,192, or no limit on a grid of up to 96 by 96 cells. INT_MAX: no limit.
    int search_budget;
} MxNavGridDesc;

// A grid of open cells, taking 32 bytes each. Fails on a size that is negative, not finite or past the limit.
MX_API MxNavGrid *mx_nav_grid_create(const MxNavGridDesc *desc);

// Frees a grid. NULL is allowed.
MX_API void mx_nav_grid_destroy(MxNavGrid *grid);

// Its size in cells, and the side of a cell in the world.
MX_API int mx_nav_grid_width(const MxNavGrid *grid);
MX_API int mx_nav_grid_height(const MxNavGrid *grid);
MX_API float mx_nav_grid_cell_size(const MxNavGrid *grid);

// A cell; a wall if it is outside the grid.
MX_API MxNavCell mx_nav_grid_cell(const MxNavGrid *grid, MxPoint cell);

// Changes a cell, at any time and at no further cost. Fails outside the grid, or on a bad height or cost.
MX_API bool mx_nav_grid_set_cell(MxNavGrid *grid, MxPoint cell, MxNavCell value);

// Saves or restores the cells that have changed since the grid's first snapshot, and the enemies' search budget.
MX_API bool mx_nav_grid_snapshot(MxNavGrid *grid, MxSnapshot *snapshot);

// The cell under a position; one just outside the grid for any position that is not over it.
MX_API MxPoint mx_nav_grid_cell_at(const MxNavGrid *grid, MxVec3 position);

// The middle of a cell's floor.
MX_API MxVec3 mx_nav_grid_cell_center(const MxNavGrid *grid, MxPoint cell);

// Whether no wall, and no floor higher than the line, lies between two points. Sight does not slip between two walls
// that meet at a corner.
MX_API bool mx_nav_grid_has_line_of_sight(const MxNavGrid *grid, MxVec3 from, MxVec3 to);

// Whether a body can walk straight between two points. Here and below, a body is a square reaching `radius` each way,
// and the y of a position is ignored. An end that is already nearer than that to a wall is allowed.
MX_API bool mx_nav_grid_is_walkable(const MxNavGrid *grid, MxVec3 from, MxVec3 to, float radius);

// Where a body gets to when it tries to move by `movement`, sliding along walls. The y is that of the floor there.
MX_API MxVec3 mx_nav_grid_move(const MxNavGrid *grid, MxVec3 position, MxVec3 movement, float radius);

typedef enum MxPathStyle {
    MX_PATH_STYLE_SMOOTH,           // straight lines at any angle, with a point only where it must turn
    MX_PATH_STYLE_EIGHT_DIRECTIONS, // the middle of every cell after the first; never across a wall's corner
    MX_PATH_STYLE_FOUR_DIRECTIONS,  // the same, with no diagonals
} MxPathStyle;

typedef struct MxPathQuery {
    MxVec3 from, to;
    float radius;
    MxPathStyle style;
    int max_cells; // gives up after searching this many; 0 for no limit
} MxPathQuery;

typedef struct MxPath {
    int count;         // of the points written, which leave out `from`
    bool reaches_goal; // if not, the points lead to the nearest place found
    bool is_cut_short; // there were more points than room: ask again from the last
} MxPath;

// Finds the cheapest way by A*, writing up to `capacity` points. An end in a blocked cell is moved to an open one
// beside it. Fails only on a bad query. The grid holds the search's working memory, so one thread searches it at a
// time.
MX_API bool mx_nav_grid_find_path(MxNavGrid *grid, const MxPathQuery *query, MxVec3 *points, int capacity,
                                  MxPath *path);

MX_END_DECLS

#endif
