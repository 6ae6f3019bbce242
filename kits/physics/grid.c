#include "grid.h"

#include <manx/core/memory.h>
#include <manx/math/intersection.h>

#include <assert.h>
#include <string.h>

#define SHORTEST_SIDE 0x1p-10f // of tier 0; each tier's boxes are twice the size of the last's
#define CELL_SIDES 2.0         // a search covers two box sides, so with cells this wide it reads two on each axis

// Large odd numbers. X counts for 1, so that cells which are side by side have their buckets side by side too.
#define HASH_Y 0x9E3779B1u
#define HASH_Z 0x85EBCA77u
#define HASH_TIER 0xC2B2AE3Du

typedef struct Search {
    const Grid *grid;
    uint32_t bucket_mask;
    double scales[GRID_TIER_COUNT]; // cells per unit
    void (*visit)(void *a, void *b, void *user);
    void *user;
} Search;

static int bucket_count_for(int count) {
    int buckets = 4;
    while (buckets < 2 * count) buckets *= 2;
    return buckets;
}

bool mxi_grid_reserve(Grid *grid, int count) {
    return MX_ARRAY_RESERVE(grid->added, grid->added_capacity, count) &&
           MX_ARRAY_RESERVE(grid->sorted, grid->sorted_capacity, count) &&
           MX_ARRAY_RESERVE(grid->bucket_starts, grid->bucket_capacity, bucket_count_for(count) + 1);
}

void mxi_grid_free(Grid *grid) {
    mx_free(grid->added);
    mx_free(grid->sorted);
    mx_free(grid->bucket_starts);
}

void mxi_grid_clear(Grid *grid) {
    grid->count = 0;
    memset(grid->longest_sides, 0, sizeof grid->longest_sides);
}

void mxi_grid_add(Grid *grid, MxBoundingBox box, void *item) {
    MxVec3 size = mx_bounding_box_size(box);
    float side = mx_max(mx_max(size.x, size.y), mx_max(size.z, SHORTEST_SIDE));
    int tier = mx_min_int(ilogbf(side / SHORTEST_SIDE), GRID_TIER_COUNT - 1);
    grid->longest_sides[tier] = mx_max(grid->longest_sides[tier], side);
    assert(grid->count < grid->added_capacity);
    grid->added[grid->count++] = (GridEntry){.box = box, .tier = tier, .item = item};
}

// Cell numbers wrap round, which only makes far-apart cells share a hash.
static uint32_t cell_along(double coordinate, double scale) {
    double scaled = coordinate * scale;
    int64_t whole = (int64_t)scaled;
    return (uint32_t)(whole - (scaled < (double)whole));
}

static uint32_t hash_cell(uint32_t x, uint32_t y, uint32_t z, int tier) {
    return x + y * HASH_Y + z * HASH_Z + (uint32_t)tier * HASH_TIER;
}

// A counting sort by bucket.
static void sort_entries(Grid *grid, const Search *search) {
    int *starts = grid->bucket_starts, bucket_count = (int)search->bucket_mask + 1;
    memset(starts, 0, (size_t)(bucket_count + 1) * sizeof *starts);
    for (int i = 0; i < grid->count; i++) {
        GridEntry *entry = &grid->added[i];
        MxVec3 low = entry->box.min;
        double scale = search->scales[entry->tier];
        entry->cell =
            hash_cell(cell_along(low.x, scale), cell_along(low.y, scale), cell_along(low.z, scale), entry->tier);
        starts[entry->cell & search->bucket_mask]++;
    }
    for (int i = 1; i <= bucket_count; i++) starts[i] += starts[i - 1];
    for (int i = 0; i < grid->count; i++) {
        grid->sorted[--starts[grid->added[i].cell & search->bucket_mask]] = grid->added[i];
    }
}

static void search_cell(const Search *search, int index, int tier, uint32_t cell) {
    const GridEntry *entries = search->grid->sorted, *entry = &entries[index];
    const int *start = &search->grid->bucket_starts[cell & search->bucket_mask];
    // Two boxes of one tier find each other, and the earlier one reports it.
    for (int i = tier == entry->tier ? mx_max_int(start[0], index + 1) : start[0]; i < start[1]; i++) {
        if (entries[i].cell != cell || !mx_bounding_box_intersects_box(entry->box, entries[i].box)) continue;
        if (entries[i].tier == tier) search->visit(entry->item, entries[i].item, search->user);
    }
}

static void search_tier(const Search *search, int index, int tier) {
    MxBoundingBox box = search->grid->sorted[index].box;
    double scale = search->scales[tier], side = search->grid->longest_sides[tier];
    uint32_t first_x = cell_along(box.min.x - side, scale), end_x = cell_along(box.max.x, scale) + 1;
    uint32_t first_y = cell_along(box.min.y - side, scale), end_y = cell_along(box.max.y, scale) + 1;
    uint32_t first_z = cell_along(box.min.z - side, scale), end_z = cell_along(box.max.z, scale) + 1;
    for (uint32_t z = first_z; z != end_z; z++) {
        for (uint32_t y = first_y; y != end_y; y++) {
            for (uint32_t x = first_x; x != end_x; x++) search_cell(search, index, tier, hash_cell(x, y, z, tier));
        }
    }
}

void mxi_grid_find_pairs(Grid *grid, void (*visit)(void *a, void *b, void *user), void *user) {
    if (grid->count < 2) return;
    Search search = {grid, (uint32_t)bucket_count_for(grid->count) - 1, .visit = visit, .user = user};
    int tiers[GRID_TIER_COUNT], tier_count = 0; // those in use, largest first
    for (int tier = GRID_TIER_COUNT - 1; tier >= 0; tier--) {
        if (grid->longest_sides[tier] == 0) continue;
        tiers[tier_count++] = tier;
        search.scales[tier] = 1 / (CELL_SIDES * grid->longest_sides[tier]);
    }
    sort_entries(grid, &search);
    for (int i = 0; i < grid->count; i++) {
        for (int j = 0; j < tier_count && tiers[j] >= grid->sorted[i].tier; j++) search_tier(&search, i, tiers[j]);
    }
}
