// A* over a grid's cells, with a binary heap that can lower a cell's cost in place.
#include "grid.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define DIAGONAL_LENGTH 1.41421356f

// Of equally good cells, those nearer the goal go first; without this, open ground is searched from side to side.
// A path can be dearer than the cheapest by this fraction.
#define GOAL_BIAS 1.0001f

// What a node's slot holds when it is not in the heap.
enum {
    SLOT_UNREACHED = -1,
    SLOT_CLOSED = -2,
    SLOT_TOO_NARROW = -3,
};

static const MxPoint DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct Search {
    MxNavGrid *grid;
    MxPoint goal;
    float radius;
    int direction_count;
    int heap_count;
} Search;

// The length of the path to the goal if nothing were in it.
static float estimate(const Search *search, int index) {
    MxPoint cell = mxi_nav_point(search->grid, index);
    int x = abs(cell.x - search->goal.x), y = abs(cell.y - search->goal.y);
    float saving = search->direction_count == 4 ? 0 : (2 - DIAGONAL_LENGTH) * (float)mx_min_int(x, y);
    return (float)(x + y) - saving;
}

static float priority(const Search *search, int index) {
    return search->grid->nodes[index].cost + GOAL_BIAS * estimate(search, index);
}

static void put(MxNavGrid *grid, int slot, int index) {
    grid->heap[slot] = index;
    grid->nodes[index].slot = slot;
}

static void sift_up(Search *search, int slot, int index) {
    float key = priority(search, index);
    while (slot > 0 && key < priority(search, search->grid->heap[(slot - 1) / 2])) {
        put(search->grid, slot, search->grid->heap[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    put(search->grid, slot, index);
}

// The hole at the top sinks to the bottom, and the last entry rises from there.
static int pop(Search *search) {
    assert(search->heap_count > 0);
    const int *heap = search->grid->heap;
    int best = heap[0], last = heap[--search->heap_count], slot = 0;
    for (int child = 1; child < search->heap_count; child = 2 * slot + 1) {
        if (child + 1 < search->heap_count && priority(search, heap[child + 1]) < priority(search, heap[child]))
            child++;
        put(search->grid, slot, heap[child]);
        slot = child;
    }
    sift_up(search, slot, last);
    search->grid->nodes[best].slot = SLOT_CLOSED;
    return best;
}

// The node of a cell inside the grid, set up the first time that a search asks for it.
static MxiNavNode *node_at(Search *search, MxPoint cell) {
    MxNavGrid *grid = search->grid;
    assert(mxi_nav_is_inside(grid, cell));
    MxiNavNode *node = &grid->nodes[mxi_nav_index(grid, cell)];
    if (node->search != grid->search) {
        *node = (MxiNavNode){grid->search, -1,
                             mxi_nav_fits(grid, cell, search->radius) ? SLOT_UNREACHED : SLOT_TOO_NARROW, INFINITY};
    }
    return node;
}

static bool is_too_narrow(Search *search, MxPoint cell) {
    return node_at(search, cell)->slot == SLOT_TOO_NARROW;
}

// Records a path to `to`, if it is the cheapest so far.
static void offer(Search *search, int parent, MxPoint to, float step_cost) {
    MxiNavNode *node = node_at(search, to);
    assert(node->slot != SLOT_TOO_NARROW);
    float cost = search->grid->nodes[parent].cost + step_cost;
    if (node->slot == SLOT_CLOSED || cost >= node->cost) return;
    node->cost = cost;
    node->parent = parent;
    sift_up(search, node->slot == SLOT_UNREACHED ? search->heap_count++ : node->slot, mxi_nav_index(search->grid, to));
}

// A wide body does not fit at the foot of a ledge, so a drop carries it on to the first cell in which it does.
static void offer_drop(Search *search, int parent, MxPoint from, MxPoint direction) {
    int steps = 1 + (int)(search->radius + 0.5f);
    for (int step = 2; step <= steps; step++) {
        MxPoint to = mx_point(from.x + step * direction.x, from.y + step * direction.y);
        if (!mxi_nav_is_inside(search->grid, to) || is_too_narrow(search, to)) continue;
        float cost = mxi_nav_line_cost(search->grid, mxi_nav_center(from), mxi_nav_center(to), search->radius);
        offer(search, parent, to, cost);
        return;
    }
}

static void expand(Search *search, int index) {
    MxNavGrid *grid = search->grid;
    MxPoint from = mxi_nav_point(grid, index);
    for (int i = 0; i < search->direction_count; i++) {
        MxPoint to = mx_point(from.x + DIRECTIONS[i].x, from.y + DIRECTIONS[i].y);
        if (!mxi_nav_is_open(grid, to) || node_at(search, to)->slot == SLOT_CLOSED || !mxi_nav_can_step(grid, from, to))
            continue;
        bool is_diagonal = to.x != from.x && to.y != from.y;
        if (is_too_narrow(search, to)) {
            if (!is_diagonal && mxi_nav_obstructs(grid, to, from)) offer_drop(search, index, from, DIRECTIONS[i]);
        } else if (!is_diagonal ||
                   !(is_too_narrow(search, mx_point(to.x, from.y)) || is_too_narrow(search, mx_point(from.x, to.y)))) {
            float weight = 1 + (grid->cells[index].extra_cost + mxi_nav_cell(grid, to).extra_cost) / 2;
            offer(search, index, to, weight * (is_diagonal ? DIAGONAL_LENGTH : 1));
        }
    }
}

static int list_path(MxNavGrid *grid, int end) {
    int count = 0;
    for (int index = end; index >= 0; index = grid->nodes[index].parent) count++;
    for (int index = end, i = count; index >= 0; index = grid->nodes[index].parent) grid->heap[--i] = index;
    return count;
}

int mxi_nav_search(MxNavGrid *grid, MxPoint start, MxPoint goal, float radius, const MxPathQuery *query) {
    if (++grid->search == 0) {
        memset(grid->nodes, 0, (size_t)grid->desc.width * (size_t)grid->desc.height * sizeof *grid->nodes);
        grid->search = 1;
    }
    Search search = {grid, goal, radius, query->style == MX_PATH_STYLE_FOUR_DIRECTIONS ? 4 : 8, 1};
    int nearest = mxi_nav_index(grid, start);
    node_at(&search, start)->cost = 0;
    put(grid, 0, nearest);
    for (int searched = 0; search.heap_count > 0 && (query->max_cells == 0 || searched < query->max_cells);
         searched++) {
        int index = pop(&search);
        grid->searched_cells++;
        float left = estimate(&search, index);
        if (left < estimate(&search, nearest)) nearest = index;
        if (left == 0) break;
        expand(&search, index);
    }
    return list_path(grid, nearest);
}
