// Saves and restores what a game may change in a map.
#include "cells.h"

#include <manx/core/error.h>
#include <manx/tilemap/map.h>

static void undo_edits(MxTileCells *cells) {
    for (BlockBody *body = cells->first_edited; body; body = body->next_edited) {
        if (body->original) memcpy(body->gids, body->original, sizeof body->gids);
        body->is_edited = false;
    }
    cells->first_edited = NULL;
}

static bool describe_cells(MxTileCells *cells, MxSnapshot *snapshot) {
    cells->has_snapshots = true;
    int count = 0;
    for (const BlockBody *body = cells->first_edited; body; body = body->next_edited) count++;
    if (!mx_snapshot_field(snapshot, "tile layer's edited blocks", &count, sizeof count)) return false;
    if (mx_snapshot_is_restoring(snapshot)) undo_edits(cells);
    for (BlockBody **link = &cells->first_edited; count > 0; count--) {
        MxPoint place = *link ? (MxPoint){(*link)->x, (*link)->y} : (MxPoint){0};
        if (!mx_snapshot_field(snapshot, "tile layer's edited blocks", &place, sizeof place)) return false;
        BlockBody *body = mxi_cells_edit(cells, place.x, place.y, link);
        if (!body) return mx_snapshot_fail(snapshot);
        mx_snapshot_field(snapshot, "tile layer's cells", body->gids, sizeof body->gids);
        link = &body->next_edited;
    }
    MX_SNAPSHOT_FIELD(snapshot, cells->tile_count);
    return MX_SNAPSHOT_FIELD(snapshot, cells->used);
}

static void describe_object(MxTileObject *object, MxSnapshot *snapshot) {
    MX_SNAPSHOT_FIELD(snapshot, object->position);
    MX_SNAPSHOT_FIELD(snapshot, object->visible);
    MX_SNAPSHOT_FIELD(snapshot, object->solidity);
    MX_SNAPSHOT_FIELD(snapshot, object->gid);
}

bool mx_tilemap_snapshot(MxTilemap *map, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(snapshot)) return false;
    int revision = map->revision;
    bool ok = mx_snapshot_field(snapshot, "map->revision", &revision, sizeof revision);
    if (revision != map->revision) {
        mx_error_set_at(map->path, 0, "the map has been reloaded since the snapshot");
        return mx_snapshot_fail(snapshot);
    }
    for (int i = 0; ok && i < map->layer_count; i++) {
        MxTileLayer *layer = &map->layers[i];
        for (int j = 0; j < layer->object_count; j++) describe_object(&layer->objects[j], snapshot);
        MX_CLEAR_PADDING(layer->style, visible, opacity);
        ok = MX_SNAPSHOT_FIELD(snapshot, layer->style) && MX_SNAPSHOT_FIELD(snapshot, layer->blend_mode) &&
             (!layer->cells || describe_cells(layer->cells, snapshot));
    }
    return ok;
}
