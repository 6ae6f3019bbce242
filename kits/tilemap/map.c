// Making a map in code, and finding things in one.
#include "cells.h"
#include "decoder.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

MxTilemap *mxi_tilemap_allocate(const char *path) {
    MxTilemap *map = mx_alloc(1, sizeof *map);
    if (!map) return NULL;
    map->class_name = "";
    map->path = mx_arena_copy_text(&map->arena, mx_text(path));
    if (map->path) return map;
    mx_tilemap_destroy(map);
    return NULL;
}

void mx_tilemap_destroy(MxTilemap *map) {
    while (map) {
        MxTilemap *earlier = map->earlier;
        mx_arena_free(&map->arena);
        mx_free(map);
        map = earlier;
    }
}

static bool in_range(int value, int min, int max) {
    return value >= min && value <= max;
}

static bool check_desc(const MxTilemapDesc *desc) {
    if (!desc || !in_range(desc->width, 1, MX_TILEMAP_MAX_COORDINATE) ||
        !in_range(desc->height, 1, MX_TILEMAP_MAX_COORDINATE) ||
        (int64_t)desc->width * desc->height > MX_TILEMAP_MAX_LAYER_CELLS) {
        return mx_error_misuse("mx_tilemap_create: a map has from 1 to %d cells", MX_TILEMAP_MAX_LAYER_CELLS);
    }
    const int limit = MX_TILEMAP_MAX_TILE_SIZE;
    if (!in_range(desc->tile_width, 1, limit) || !in_range(desc->tile_height, 1, limit) ||
        !in_range(desc->margin, 0, limit) || !in_range(desc->spacing, 0, limit)) {
        return mx_error_misuse("mx_tilemap_create: tile sizes are from 1, margin and spacing from 0, up to %d", limit);
    }
    return desc->solid_tile_count == 0 || (desc->solid_tile_count > 0 && desc->solid_tiles) ||
           mx_error_misuse("mx_tilemap_create: solid_tile_count does not fit solid_tiles");
}

static bool add_sheet(MxTilemap *map, const MxTilemapDesc *desc) {
    MxTileset *tileset = mx_arena_alloc(&map->arena, 1, sizeof *tileset);
    MxTile *tiles = mx_arena_alloc(&map->arena, (size_t)desc->solid_tile_count + 1, sizeof *tiles);
    const char *image = mx_arena_copy_text(&map->arena, mx_text(desc->image));
    if (!tileset || !tiles || !image) return false;
    for (int i = 0; i < desc->solid_tile_count; i++) {
        tiles[i] = (MxTile){.id = desc->solid_tiles[i], .class_name = "", .solidity = MX_TILE_SOLIDITY_SOLID};
    }
    qsort(tiles, (size_t)desc->solid_tile_count, sizeof *tiles, mxi_tile_compare);
    *tileset = (MxTileset){
        .name = "",
        .class_name = "",
        .first_gid = 1,
        .tile_width = desc->tile_width,
        .tile_height = desc->tile_height,
        .margin = desc->margin,
        .spacing = desc->spacing,
        .image.path = *image ? image : NULL,
        .object_alignment = {0, 1},
        .tiles = tiles,
        .described_count = desc->solid_tile_count,
    };
    map->tilesets = tileset;
    map->tileset_count = 1;
    return true;
}

static bool add_grid(MxTilemap *map, const MxTilemapDesc *desc) {
    MxTileLayer *layer = mx_arena_alloc(&map->arena, 1, sizeof *layer);
    if (!layer) return false;
    *layer = (MxTileLayer){.id = 1, .name = "Tiles", .class_name = "", .cells = mxi_cells_create(&map->arena)};
    layer->style = (MxTileLayerStyle){.visible = true, .opacity = 1, .tint = MX_COLOR_WHITE, .parallax = {1, 1}};
    map->layers = layer;
    map->layer_count = 1;
    uint32_t *row = mx_alloc((size_t)desc->width, sizeof *row);
    bool ok = layer->cells && row;
    for (int y = 0; ok && desc->tiles && y < desc->height; y++) {
        for (int x = 0; ok && x < desc->width; x++) {
            int index = desc->tiles[y * desc->width + x];
            row[x] = index < 0 ? 0 : (uint32_t)index + 1;
            ok = row[x] <= MX_TILE_GID_MASK || mx_error_misuse("mx_tilemap_create: the index %d is too large", index);
        }
        ok = ok && mxi_cells_set_row(layer->cells, 0, y, row, desc->width);
    }
    mx_free(row);
    return ok;
}

MxTilemap *mx_tilemap_create(const MxTilemapDesc *desc) {
    MxTilemap *map = check_desc(desc) ? mxi_tilemap_allocate("") : NULL;
    if (!map) return NULL;
    map->width = desc->width;
    map->height = desc->height;
    map->tile_width = desc->tile_width;
    map->tile_height = desc->tile_height;
    if (add_sheet(map, desc) && add_grid(map, desc)) return map;
    mx_tilemap_destroy(map);
    return NULL;
}

const char *mx_tile_orientation_name(MxTileOrientation orientation) {
    static const char *const NAMES[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    return in_range((int)orientation, 0, MX_COUNT_OF(NAMES) - 1) ? NAMES[orientation] : "";
}

static void report_missing(const MxTilemap *map, const char *kind, const char *name) {
    mx_error_set_at(*map->path ? map->path : "map", 0, "there is no %s named \"%s\"", kind, name);
}

MxTileLayer *mx_tilemap_find_layer(const MxTilemap *map, const char *name) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(name)) return NULL;
    for (int i = 0; i < map->layer_count; i++) {
        if (strcmp(map->layers[i].name, name) == 0) return &map->layers[i];
    }
    report_missing(map, "layer", name);
    return NULL;
}

static MxTileObject *find_object(const MxTilemap *map, const char *name, int id, const MxTileLayer **layer) {
    for (int i = 0; i < map->layer_count; i++) {
        for (int j = 0; j < map->layers[i].object_count; j++) {
            MxTileObject *object = &map->layers[i].objects[j];
            if (name ? strcmp(object->name, name) != 0 : object->id != id) continue;
            if (layer) *layer = &map->layers[i];
            return object;
        }
    }
    return NULL;
}

MxTileObject *mx_tilemap_find_object(const MxTilemap *map, const char *name, const MxTileLayer **layer) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(name)) return NULL;
    MxTileObject *object = find_object(map, name, 0, layer);
    if (!object) report_missing(map, "object", name);
    return object;
}

MxTileObject *mx_tilemap_find_object_by_id(const MxTilemap *map, int id, const MxTileLayer **layer) {
    if (!MX_NOT_NULL(map)) return NULL;
    return id > 0 ? find_object(map, NULL, id, layer) : NULL;
}

const MxTileset *mx_tilemap_tileset_of(const MxTilemap *map, uint32_t gid, int *id) {
    if (!MX_NOT_NULL(map)) return NULL;
    gid &= MX_TILE_GID_MASK;
    int low = 0;
    for (int high = map->tileset_count; low < high;) {
        int middle = (low + high) / 2;
        if (map->tilesets[middle].first_gid <= gid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0) return NULL;
    if (id) *id = (int)(gid - map->tilesets[low - 1].first_gid);
    return &map->tilesets[low - 1];
}

int mxi_tile_compare(const void *a, const void *b) {
    int first = *(const int *)a, second = *(const int *)b;
    return (first > second) - (first < second);
}

// A file may describe a tile twice, and which of the two bsearch finds differs between C libraries.
const MxTile *mx_tileset_tile(const MxTileset *tileset, int id) {
    for (int low = 0, high = tileset ? tileset->described_count : 0; low < high;) {
        int middle = low + (high - low) / 2;
        if (tileset->tiles[middle].id == id) return &tileset->tiles[middle];
        if (tileset->tiles[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const MxTile *mx_tilemap_tile(const MxTilemap *map, uint32_t gid) {
    int id = 0;
    const MxTileset *tileset = mx_tilemap_tileset_of(map, gid, &id);
    return mx_tileset_tile(tileset, id);
}

int mx_tile_frame_at(const MxTile *tile, double seconds) {
    if (!MX_NOT_NULL(tile)) return 0;
    if (tile->frame_count == 0) return tile->id;
    double length = 0;
    for (int i = 0; i < tile->frame_count; i++) length += tile->frames[i].milliseconds;
    double time = fmod(round(seconds * 1e6) / 1e3, length); // rounded so that 0.3 s is not short of 300 ms
    if (time < 0) time += length;
    for (int i = 0; i < tile->frame_count; i++) {
        time -= tile->frames[i].milliseconds;
        if (time < 0) return tile->frames[i].tile_id;
    }
    return tile->frames[0].tile_id;
}
