// What is solid in a map, as outlines.
#include "geometry.h"

#include <manx/core/error.h>
#include <manx/tilemap/collision.h>

// The name as these properties spell it.
static const char *spelling(const MxTileProperties *properties, const char *name) {
    for (; properties && name; properties = properties->inherited) {
        for (int i = 0; i < properties->count; i++) {
            if (mx_text_equals_ignore_case(mx_text(properties->items[i].name), name)) return properties->items[i].name;
        }
    }
    return name;
}

static MxTileSolidity solidity_of(const MxTileProperties *properties, const char *name) {
    if (mx_tile_properties_bool(properties, spelling(properties, "one_way"), false)) return MX_TILE_SOLIDITY_ONE_WAY;
    name = spelling(properties, name);
    if (mx_tile_properties_bool(properties, name, false)) return MX_TILE_SOLIDITY_SOLID;
    return mx_tile_properties_bool(properties, name, true) ? MX_TILE_SOLIDITY_UNSET : MX_TILE_SOLIDITY_PASSABLE;
}

static void mark_objects(MxTileObject *objects, int count, const char *name) {
    for (int i = 0; i < count; i++) objects[i].solidity = solidity_of(&objects[i].properties, name);
}

void mx_tilemap_set_solid_property(MxTilemap *map, const char *name) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(name)) return;
    for (int i = 0; i < map->layer_count; i++) {
        MxTileLayer *layer = &map->layers[i];
        layer->style.solidity = solidity_of(&layer->properties, name);
        mark_objects(layer->objects, layer->object_count, name);
    }
    for (int i = 0; i < map->tileset_count; i++) {
        for (int j = 0; j < map->tilesets[i].described_count; j++) {
            MxTile *tile = &map->tilesets[i].tiles[j];
            tile->solidity = solidity_of(&tile->properties, name);
            mark_objects(tile->shapes, tile->shape_count, name);
        }
    }
}

typedef struct SolidWalk {
    const MxTilemap *map;
    MxTileLayerStyle style;
    SolidVisitor *visit;
    void *user;
} SolidWalk;

static void give(const SolidWalk *walk, Outline *outline, MxTileSolidity solidity) {
    outline->transform.origin = mx_vec2_add(outline->transform.origin, walk->style.offset);
    if (outline->count > 1) walk->visit(outline, solidity == MX_TILE_SOLIDITY_ONE_WAY, walk->user);
}

static void give_shapes(const SolidWalk *walk, const MxTile *tile, Placement placement, MxVec2 size,
                        MxTileSolidity solidity) {
    Outline outline;
    for (int i = 0; i < tile->shape_count; i++) {
        if (tile->shapes[i].solidity == MX_TILE_SOLIDITY_PASSABLE) continue;
        mxi_tile_shape_outline(placement, size, &tile->shapes[i], &outline);
        give(walk, &outline, tile->shapes[i].solidity ? tile->shapes[i].solidity : solidity);
    }
}

static void visit_cell(uint32_t gid, MxRectF bounds, void *user) {
    const SolidWalk *walk = user;
    int id = 0;
    const MxTileset *tileset = mx_tilemap_tileset_of(walk->map, gid, &id);
    const MxTile *tile = mx_tileset_tile(tileset, id);
    MxTileSolidity solidity = tile && tile->solidity ? tile->solidity : walk->style.solidity;
    if (solidity == MX_TILE_SOLIDITY_PASSABLE) return;
    if (tile && tile->shape_count > 0) {
        MxVec2 size = mxi_tile_declared_size(tileset, tile);
        give_shapes(walk, tile, mxi_place_in_cell(walk->map, tileset, gid, size, bounds), size, solidity);
    } else if (solidity) {
        Outline outline;
        mxi_cell_outline(walk->map, bounds, &outline);
        give(walk, &outline, solidity);
    }
}

static void visit_object(const SolidWalk *walk, const MxTileObject *object, MxRectF area) {
    MxTileSolidity solidity = object->solidity ? object->solidity : walk->style.solidity;
    if (solidity == MX_TILE_SOLIDITY_PASSABLE || (!solidity && !object->gid)) return;
    int id = 0;
    const MxTileset *tileset = mx_tilemap_tileset_of(walk->map, object->gid, &id);
    const MxTile *tile = mx_tileset_tile(tileset, id);
    if (tile && tile->shape_count > 0) {
        MxVec2 size = mxi_tile_declared_size(tileset, tile);
        Placement place = mxi_place_on_object(walk->map, tileset, object, size);
        float reach =
            (size.x + size.y + 2 * walk->map->shape_reach + (float)(walk->map->tile_width + walk->map->tile_height)) *
            mx_vec2_length(place.scale);
        if (mx_rectf_contains(mx_rectf_inflate(area, reach, reach), place.center))
            give_shapes(walk, tile, place, size, solidity);
    } else if (solidity) {
        Outline outline;
        mxi_object_outline(walk->map, object, &outline);
        give(walk, &outline, solidity);
    }
}

void mxi_tilemap_visit_solids(const MxTilemap *map, const MxTileLayer *layer, MxRectF area, SolidVisitor *visit,
                              void *user) {
    SolidWalk walk = {map, mx_tile_layer_effective_style(layer), visit, user};
    if (walk.style.solidity == MX_TILE_SOLIDITY_PASSABLE) return;
    area = mx_rectf_offset(area, mx_vec2_negate(walk.style.offset));
    mxi_tilemap_visit_cells(map, layer, mx_rectf_inflate(area, map->shape_reach, map->shape_reach), visit_cell, &walk);
    for (int i = 0; i < layer->object_count; i++) visit_object(&walk, &layer->objects[i], area);
}
