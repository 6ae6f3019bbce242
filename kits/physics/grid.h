// Finds the overlapping pairs among boxes that all move, in time proportional to their number. Boxes are sorted by
// size into tiers, each a hashed grid with cells to suit, so one huge or fast body does not slow the rest.
#ifndef MANX_KITS_PHYSICS_GRID_H
#define MANX_KITS_PHYSICS_GRID_H

#include <manx/math/bounds.h>

#define GRID_TIER_COUNT 44

typedef struct GridEntry {
    MxBoundingBox box;
    uint32_t cell; // a hash of the tier, and of the cell that has the box's lowest corner
    int tier;
    void *item;
} GridEntry;

// A zeroed Grid is an empty one.
typedef struct Grid {
    GridEntry *added, *sorted;
    int *bucket_starts;
    int count, added_capacity, sorted_capacity, bucket_capacity;
    float longest_sides[GRID_TIER_COUNT]; // 0 for an empty tier
} Grid;

// Makes room for `count` boxes. Nothing else here allocates.
bool mxi_grid_reserve(Grid *grid, int count);

void mxi_grid_free(Grid *grid);
void mxi_grid_clear(Grid *grid);
void mxi_grid_add(Grid *grid, MxBoundingBox box, void *item);

// Calls `visit` once for each pair of items whose boxes overlap.
void mxi_grid_find_pairs(Grid *grid, void (*visit)(void *a, void *b, void *user), void *user);

#endif
