#include "cells.h"
#include "geometry.h"

#include <manx/core/error.h>

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 4
};

MxTileCells *mxi_cells_create(MxArena *arena) {
    MxTileCells *cells = mx_arena_alloc(arena, 1, sizeof *cells);
    if (cells) cells->arena = arena;
    return cells;
}

// The slot that holds the block, or else the free one where it belongs.
static CellBlock *slot_for(CellBlock *table, int capacity, int x, int y) {
    uint64_t hash = ((uint64_t)(uint32_t)x << 32 | (uint32_t)y) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    for (size_t index = (size_t)(hash >> 32);; index++) {
        CellBlock *slot = &table[index & (size_t)(capacity - 1)];
        if (!slot->gids || (slot->x == x && slot->y == y)) return slot;
    }
}

uint32_t *mxi_cells_find(const MxTileCells *cells, int x, int y) {
    if (!cells || !cells->table) return NULL;
    int left = mxi_block_start(x), top = mxi_block_start(y);
    uint32_t *gids = slot_for(cells->table, cells->capacity, left, top)->gids;
    return gids ? &gids[(y - top) * BLOCK_SIDE + (x - left)] : NULL;
}

// The old table stays in the arena: together they are smaller than the new one.
static bool grow_table(MxTileCells *cells) {
    int capacity = cells->capacity ? cells->capacity * 2 : FIRST_CAPACITY;
    CellBlock *table = mx_arena_alloc(cells->arena, (size_t)capacity, sizeof *table);
    if (!table) return false;
    for (int i = 0; i < cells->capacity; i++) {
        CellBlock block = cells->table[i];
        if (block.gids) *slot_for(table, capacity, block.x, block.y) = block;
    }
    cells->table = table;
    cells->capacity = capacity;
    return true;
}

static bool add_block(MxTileCells *cells, int x, int y) {
    if (cells->block_count * 2 >= cells->capacity && !grow_table(cells)) return false;
    BlockBody *body = mx_arena_alloc(cells->arena, 1, sizeof *body);
    if (!body) return false;
    body->x = x;
    body->y = y;
    *slot_for(cells->table, cells->capacity, x, y) = (CellBlock){x, y, body->gids};
    cells->block_count++;
    return true;
}

// Not part of adding it, because a snapshot can take a block out of use again.
static void use_block(MxTileCells *cells, int x, int y) {
    MxRect area = {x, y, BLOCK_SIDE, BLOCK_SIDE};
    cells->used = cells->used.width > 0 ? mx_rect_union(cells->used, area) : area;
}

BlockBody *mxi_cells_edit(MxTileCells *cells, int x, int y, BlockBody **link) {
    x = mxi_block_start(x);
    y = mxi_block_start(y);
    if (!mxi_cells_find(cells, x, y) && !add_block(cells, x, y)) return NULL;
    BlockBody *body = (void *)mxi_cells_find(cells, x, y);
    if (body->is_edited) return body;
    if (cells->has_snapshots && !body->original) {
        body->original = mx_arena_alloc(cells->arena, 1, sizeof body->gids);
        if (!body->original) return NULL;
        memcpy(body->original, body->gids, sizeof body->gids);
    }
    body->is_edited = true;
    body->next_edited = *link;
    return *link = body;
}

bool mxi_cells_set_row(MxTileCells *cells, int x, int y, const uint32_t *gids, int count) {
    for (int run; count > 0; x += run, gids += run, count -= run) {
        run = mxi_block_start(x) + BLOCK_SIDE - x;
        if (run > count) run = count;
        int tiles = 0;
        for (int i = 0; i < run; i++) tiles += (gids[i] & MX_TILE_GID_MASK) != 0;
        uint32_t *row = mxi_cells_find(cells, x, y);
        if (!row && tiles == 0) continue;
        if (!row) {
            if (!add_block(cells, mxi_block_start(x), mxi_block_start(y))) return false;
            row = mxi_cells_find(cells, x, y);
        }
        if (tiles > 0) use_block(cells, mxi_block_start(x), mxi_block_start(y));
        for (int i = 0; i < run; i++) {
            tiles -= row[i] != 0;
            row[i] = gids[i] & MX_TILE_GID_MASK ? gids[i] : 0;
        }
        cells->tile_count += tiles;
    }
    return true;
}

uint32_t mx_tile_layer_cell(const MxTileLayer *layer, int x, int y) {
    const uint32_t *cell = layer ? mxi_cells_find(layer->cells, x, y) : NULL;
    return cell ? *cell : 0;
}

bool mx_tile_layer_set_cell(MxTileLayer *layer, int x, int y, uint32_t gid) {
    if (!layer || !layer->cells) return mx_error_misuse("mx_tile_layer_set_cell: that is not a tile layer");
    if (llabs(x) > MX_TILEMAP_MAX_COORDINATE || llabs(y) > MX_TILEMAP_MAX_COORDINATE) {
        return mx_error_misuse("mx_tile_layer_set_cell: (%d, %d) is beyond the limit of %d", x, y,
                               MX_TILEMAP_MAX_COORDINATE);
    }
    if (mx_tile_layer_cell(layer, x, y) == (gid & MX_TILE_GID_MASK ? gid : 0)) return true;
    return mxi_cells_edit(layer->cells, x, y, &layer->cells->first_edited) &&
           mxi_cells_set_row(layer->cells, x, y, &gid, 1);
}

int mx_tile_layer_tile_count(const MxTileLayer *layer) {
    return layer && layer->cells ? layer->cells->tile_count : 0;
}

MxRect mx_tile_layer_used_cells(const MxTileLayer *layer) {
    return layer && layer->cells ? layer->cells->used : (MxRect){0};
}

static uint8_t product(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

MxColor mxi_modulate(MxColor a, MxColor b) {
    return (MxColor){product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

MxTileLayerStyle mx_tile_layer_effective_style(const MxTileLayer *layer) {
    if (!MX_NOT_NULL(layer)) return (MxTileLayerStyle){0};
    MxTileLayerStyle style = layer->style;
    for (const MxTileLayer *group = layer->group; group; group = group->group) {
        MxTileLayerStyle outer = group->style;
        style.visible &= outer.visible;
        style.opacity *= outer.opacity;
        style.tint = mxi_modulate(style.tint, outer.tint);
        style.offset = mx_vec2_add(style.offset, outer.offset);
        style.parallax = (MxVec2){style.parallax.x * outer.parallax.x, style.parallax.y * outer.parallax.y};
        if (style.solidity == MX_TILE_SOLIDITY_UNSET) style.solidity = outer.solidity;
    }
    return style;
}
