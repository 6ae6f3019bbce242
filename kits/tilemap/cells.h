// The cells of a tile layer: blocks of 16x16 in a hash table, so that only the used parts of a map cost memory.
#ifndef MANX_KITS_TILEMAP_CELLS_H
#define MANX_KITS_TILEMAP_CELLS_H

#include <manx/core/arena.h>
#include <manx/tilemap/layer.h>

#include <string.h>

enum {
    BLOCK_SIDE = 16,
    BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE
};

typedef struct CellBlock {
    int x, y; // of its first cell
    uint32_t *gids;
} CellBlock;

// What a block's `gids` are the start of. Snapshots keep the blocks that the game has edited.
typedef struct BlockBody {
    uint32_t gids[BLOCK_CELLS];
    int x, y;
    bool is_edited;
    struct BlockBody *next_edited;
    uint32_t *original; // NULL unless it has been edited since the first snapshot
} BlockBody;

typedef struct MxTileCells {
    MxArena *arena;
    CellBlock *table;
    int capacity; // a power of two
    int block_count, tile_count;
    MxRect used;
    BlockBody *first_edited;
    bool has_snapshots;
} MxTileCells;

// The first coordinate of the block that holds this one.
static inline int mxi_block_start(int coordinate) {
    return coordinate - (int)((unsigned)coordinate % BLOCK_SIDE);
}

// Whether two layers, from before and after a reload, are one. Maps from before Tiled 1.2 give their layers no ids.
static inline bool mxi_is_same_layer(const MxTileLayer *a, const MxTileLayer *b) {
    return a->kind == b->kind && a->id == b->id && (a->id != 0 || strcmp(a->name, b->name) == 0);
}

// Empty cells that live in `arena`. NULL on failure.
MxTileCells *mxi_cells_create(MxArena *arena);

// The cell's place in its block's row, or NULL if the block is empty.
uint32_t *mxi_cells_find(const MxTileCells *cells, int x, int y);

// Marks the block that holds a cell as edited, and lists it at `link`, unless it is already. NULL on failure.
BlockBody *mxi_cells_edit(MxTileCells *cells, int x, int y, BlockBody **link);

// Sets `count` cells from (x, y) rightwards.
bool mxi_cells_set_row(MxTileCells *cells, int x, int y, const uint32_t *gids, int count);

#endif
