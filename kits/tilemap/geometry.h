// Where cells, tiles and objects lie in the world. Drawing and collision share it, so they always agree.
#ifndef MANX_KITS_TILEMAP_GEOMETRY_H
#define MANX_KITS_TILEMAP_GEOMETRY_H

#include <manx/tilemap/map.h>

enum {
    ROUND_OUTLINE_POINTS = 36
};

// Takes a point (x, y) to origin + x * x_axis + y * y_axis.
typedef struct Affine {
    MxVec2 origin, x_axis, y_axis;
} Affine;

static inline MxVec2 mxi_affine_apply(const Affine *affine, MxVec2 point) {
    return mx_vec2_add_scaled(mx_vec2_add_scaled(affine->origin, affine->x_axis, point.x), affine->y_axis, point.y);
}

// A shape as a chain of points. It may point into itself, so it is never copied.
typedef struct Outline {
    Affine transform;
    const MxVec2 *points;
    int count;
    bool closed;
    MxVec2 storage[ROUND_OUTLINE_POINTS];
} Outline;

static inline MxVec2 mxi_outline_point(const Outline *outline, int index) {
    return mxi_affine_apply(&outline->transform, outline->points[index % outline->count]);
}

// A tile's image is scaled (a negative scale flips it) and then turned, both about its centre.
typedef struct Placement {
    MxVec2 center, scale;
    float rotation;
} Placement;

// grid.c

// The box around a rectangle of cells.
MxRectF mxi_tilemap_area_bounds(const MxTilemap *map, MxRect cells);

// A cell's rectangle, diamond or hexagon.
void mxi_cell_outline(const MxTilemap *map, MxRectF bounds, Outline *outline);

// Calls `visit`, in drawing order, for at least every used cell whose box meets `area`.
typedef void CellVisitor(uint32_t gid, MxRectF bounds, void *user);
void mxi_tilemap_visit_cells(const MxTilemap *map, const MxTileLayer *layer, MxRectF area, CellVisitor *visit,
                             void *user);

// placement.c. None of these includes a layer's offset.

// A tile's size as far as the files tell it. `tile` may be NULL.
MxVec2 mxi_tile_declared_size(const MxTileset *tileset, const MxTile *tile);

// The place of a tile whose image has this size.
Placement mxi_place_in_cell(const MxTilemap *map, const MxTileset *tileset, uint32_t gid, MxVec2 size, MxRectF cell);
Placement mxi_place_on_object(const MxTilemap *map, const MxTileset *tileset, const MxTileObject *object, MxVec2 size);

// The outline of a map's object, and of one of a placed tile's collision shapes.
void mxi_object_outline(const MxTilemap *map, const MxTileObject *object, Outline *outline);
void mxi_tile_shape_outline(Placement placement, MxVec2 size, const MxTileObject *shape, Outline *outline);

MxRectF mxi_outline_bounds(const Outline *outline);

// How far outside its cell a tile of this size can be drawn, and any tile's collision shapes can lie.
float mxi_tile_reach(const MxTilemap *map, const MxTileset *tileset, MxVec2 size);
float mxi_tilemap_shape_reach(const MxTilemap *map);

// layer.c

// The product of two colours, to the nearest value.
MxColor mxi_modulate(MxColor a, MxColor b);

// renderer.c

// A layer's offset with its parallax, which moves it by whole screen pixels only.
struct MxTilemapView;
MxVec2 mxi_layer_offset_in_view(const MxTilemap *map, MxTileLayerStyle style, const struct MxTilemapView *view);

// solids.c

// Gives `visit` the solid outlines of a tile layer, or of an object layer, that may meet `area`.
typedef void SolidVisitor(const Outline *outline, bool is_one_way, void *user);
void mxi_tilemap_visit_solids(const MxTilemap *map, const MxTileLayer *layer, MxRectF area, SolidVisitor *visit,
                              void *user);

#endif
