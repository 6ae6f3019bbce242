// Tiles in cells and on objects, and the outlines of objects.
#include "geometry.h"

#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>

#define QUARTER_TURN_TOLERANCE 1e-6f

// Exact at quarter turns, so that a turned rectangle still has upright sides.
static Affine turned(MxVec2 origin, float angle) {
    if (angle == 0) return (Affine){origin, {1, 0}, {0, 1}};
    float c = mx_math_cos(angle), s = mx_math_sin(angle);
    if (fabsf(c) < QUARTER_TURN_TOLERANCE) c = 0;
    if (fabsf(s) < QUARTER_TURN_TOLERANCE) s = 0;
    return (Affine){origin, {c, s}, {-s, c}};
}

// `inner` and then `outer`.
static Affine combined(Affine outer, Affine inner) {
    Affine linear = {{0, 0}, outer.x_axis, outer.y_axis};
    return (Affine){mxi_affine_apply(&outer, inner.origin), mxi_affine_apply(&linear, inner.x_axis),
                    mxi_affine_apply(&linear, inner.y_axis)};
}

// From the coordinates of objects to the world. In an isometric map they run along the grid, a tile's height to a cell.
static Affine projection(const MxTilemap *map) {
    if (map->orientation != MX_TILE_ORIENTATION_ISOMETRIC) return turned(mx_vec2(0, 0), 0);
    float across = (float)map->tile_width / (float)map->tile_height / 2;
    return (Affine){{mx_rectf_center(mx_tilemap_cell_bounds(map, 0, 0)).x, 0}, {across, 0.5f}, {-across, 0.5f}};
}

static Affine object_frame(const MxTilemap *map, const MxTileObject *object) {
    Affine project = projection(map);
    return turned(mxi_affine_apply(&project, object->position), object->rotation);
}

MxVec2 mxi_tile_declared_size(const MxTileset *tileset, const MxTile *tile) {
    if (tile && tile->image.path) {
        if (tile->source.width > 0) return mx_vec2((float)tile->source.width, (float)tile->source.height);
        if (tile->image.width > 0 && tile->image.height > 0)
            return mx_vec2((float)tile->image.width, (float)tile->image.height);
    }
    return mx_vec2((float)mx_max_int(tileset->tile_width, 1), (float)mx_max_int(tileset->tile_height, 1));
}

// Fits an image into a box of `target` size whose bottom left is at (0, 0), by Tiled's rules.
static Placement fit(const MxTileset *tileset, uint32_t gid, MxVec2 size, MxVec2 target, bool is_hexagonal) {
    Placement place = {.center = {target.x / 2, -target.y / 2}, .scale = mx_vec2_divide(target, size)};
    if (tileset->keeps_aspect) place.scale = mx_vec2_splat(mx_min(place.scale.x, place.scale.y));
    place.center = mx_vec2_add(place.center, mx_vec2_multiply(tileset->offset, place.scale));
    bool flip_x = gid & MX_TILE_FLIP_HORIZONTAL, flip_y = gid & MX_TILE_FLIP_VERTICAL;
    if (is_hexagonal) {
        place.rotation =
            MX_PI / 3 * (float)((gid & MX_TILE_FLIP_DIAGONAL ? 1 : 0) + (gid & MX_TILE_ROTATE_120 ? 2 : 0));
    } else if (gid & MX_TILE_FLIP_DIAGONAL) {
        place.rotation = MX_PI_OVER_2;
        flip_x = gid & MX_TILE_FLIP_VERTICAL;
        flip_y = !(gid & MX_TILE_FLIP_HORIZONTAL);
        place.center = mx_vec2_add(place.center, mx_vec2_splat((target.y - target.x) / 2)); // keeps the bottom left
    }
    place.scale = mx_vec2(flip_x ? -place.scale.x : place.scale.x, flip_y ? -place.scale.y : place.scale.y);
    return place;
}

Placement mxi_place_in_cell(const MxTilemap *map, const MxTileset *tileset, uint32_t gid, MxVec2 size, MxRectF cell) {
    MxVec2 target = tileset->fits_grid ? mx_vec2((float)map->tile_width, (float)map->tile_height) : size;
    Placement place = fit(tileset, gid, size, target, map->orientation == MX_TILE_ORIENTATION_HEXAGONAL);
    place.center = mx_vec2_add(place.center, mx_vec2(cell.x, cell.y + cell.height));
    return place;
}

Placement mxi_place_on_object(const MxTilemap *map, const MxTileset *tileset, const MxTileObject *object, MxVec2 size) {
    Placement place = fit(tileset, object->gid, size, object->size, map->orientation == MX_TILE_ORIENTATION_HEXAGONAL);
    MxVec2 corner = mx_vec2_multiply(mx_vec2_subtract(mx_vec2(0, 1), tileset->object_alignment), object->size);
    Affine frame = object_frame(map, object);
    place.center = mxi_affine_apply(&frame, mx_vec2_add(place.center, corner));
    place.rotation += object->rotation;
    return place;
}

// A rectangle whose corners are quarters of an ellipse with these radii.
static void set_rounded(Outline *outline, MxVec2 size, MxVec2 radius) {
    const int quarter = ROUND_OUTLINE_POINTS / 4;
    for (int i = 0; i < ROUND_OUTLINE_POINTS; i++) {
        int corner = i / quarter;
        MxVec2 direction = turned(mx_vec2(0, 0), (float)(i - corner) * MX_PI_OVER_2 / (float)(quarter - 1)).x_axis;
        MxVec2 center = {corner == 0 || corner == 3 ? size.x - radius.x : radius.x,
                         corner < 2 ? size.y - radius.y : radius.y};
        outline->storage[i] = mx_vec2_add(center, mx_vec2_multiply(direction, radius));
    }
    outline->count = ROUND_OUTLINE_POINTS;
}

static void set_points(Outline *outline, const MxTileObject *object) {
    MxVec2 size = object->size;
    outline->points = outline->storage;
    outline->closed = object->shape != MX_TILE_SHAPE_POLYLINE;
    outline->storage[0] = mx_vec2(0, 0);
    outline->count = 1;
    if (object->shape == MX_TILE_SHAPE_POLYGON || object->shape == MX_TILE_SHAPE_POLYLINE) {
        if (object->point_count == 0) return;
        outline->points = object->points;
        outline->count = object->point_count;
    } else if (object->shape == MX_TILE_SHAPE_POINT || (size.x == 0 && size.y == 0)) {
        return;
    } else if (object->shape == MX_TILE_SHAPE_ELLIPSE) {
        set_rounded(outline, size, mx_vec2_scale(size, 0.5f));
    } else if (object->shape == MX_TILE_SHAPE_CAPSULE) {
        set_rounded(outline, size, mx_vec2_splat(mx_min(size.x, size.y) / 2));
    } else {
        outline->storage[1] = mx_vec2(size.x, 0);
        outline->storage[2] = size;
        outline->storage[3] = mx_vec2(0, size.y);
        outline->count = 4;
    }
}

void mxi_object_outline(const MxTilemap *map, const MxTileObject *object, Outline *outline) {
    set_points(outline, object);
    Affine local = turned(mx_vec2(0, 0), 0); // tiles and text stay upright in an isometric map
    const MxTileset *tileset = mx_tilemap_tileset_of(map, object->gid, NULL);
    if (tileset) {
        MxVec2 size = mxi_tile_declared_size(tileset, mx_tilemap_tile(map, object->gid));
        MxVec2 shift = mx_vec2_subtract(mx_vec2_divide(tileset->offset, size), tileset->object_alignment);
        local.origin = mx_vec2_multiply(shift, object->size);
    } else if (object->shape != MX_TILE_SHAPE_TEXT) {
        local = projection(map);
        local.origin = mx_vec2(0, 0);
    }
    outline->transform = combined(object_frame(map, object), local);
}

void mxi_tile_shape_outline(Placement placement, MxVec2 size, const MxTileObject *shape, Outline *outline) {
    set_points(outline, shape);
    Affine scaled = {{0, 0}, {placement.scale.x, 0}, {0, placement.scale.y}};
    Affine in_tile = turned(mx_vec2_add_scaled(shape->position, size, -0.5f), shape->rotation);
    outline->transform = combined(turned(placement.center, placement.rotation), combined(scaled, in_tile));
}

MxRectF mxi_outline_bounds(const Outline *outline) {
    MxVec2 min = mxi_outline_point(outline, 0), max = min;
    for (int i = 1; i < outline->count; i++) {
        MxVec2 point = mxi_outline_point(outline, i);
        min = mx_vec2_min(min, point);
        max = mx_vec2_max(max, point);
    }
    return mx_rectf_from_corners(min, max);
}

MxRectF mx_tilemap_object_bounds(const MxTilemap *map, const MxTileLayer *layer, const MxTileObject *object) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(object)) return (MxRectF){0};
    Outline outline;
    mxi_object_outline(map, object, &outline);
    return mx_rectf_offset(mxi_outline_bounds(&outline),
                           layer ? mx_tile_layer_effective_style(layer).offset : mx_vec2(0, 0));
}

// How far a shape can lie outside the cell, over every combination of flags.
static float shape_reach(const MxTilemap *map, const MxTileset *tileset, MxVec2 size, const MxTileObject *shape) {
    MxRectF cell = mx_tilemap_cell_bounds(map, 0, 0), all = cell;
    Outline outline;
    mxi_tile_shape_outline((Placement){.center = mx_vec2_scale(size, 0.5f), .scale = {1, 1}}, size, shape, &outline);
    MxRectF box = mxi_outline_bounds(&outline);
    MxTileObject around = {.position = mx_rectf_min(box), .size = {box.width, box.height}};
    for (uint32_t flags = 0; flags < 16; flags++) {
        Placement place = mxi_place_in_cell(map, tileset, flags * MX_TILE_ROTATE_120, size, cell);
        mxi_tile_shape_outline(place, size, &around, &outline);
        all = mx_rectf_union(all, mxi_outline_bounds(&outline));
    }
    MxVec2 reach = mx_vec2_max(mx_vec2_subtract(mx_rectf_min(cell), mx_rectf_min(all)),
                               mx_vec2_subtract(mx_rectf_max(all), mx_rectf_max(cell)));
    return mx_max(reach.x, reach.y);
}

float mxi_tile_reach(const MxTilemap *map, const MxTileset *tileset, MxVec2 size) {
    return shape_reach(map, tileset, size, &(MxTileObject){.size = size});
}

float mxi_tilemap_shape_reach(const MxTilemap *map) {
    float reach = 0;
    for (int i = 0; i < map->tileset_count; i++) {
        const MxTileset *tileset = &map->tilesets[i];
        for (int j = 0; j < tileset->described_count; j++) {
            const MxTile *tile = &tileset->tiles[j];
            for (int k = 0; k < tile->shape_count; k++) {
                reach = mx_math_fmax(
                    reach, shape_reach(map, tileset, mxi_tile_declared_size(tileset, tile), &tile->shapes[k]));
            }
        }
    }
    return reach;
}
