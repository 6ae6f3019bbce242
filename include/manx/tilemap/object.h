// The objects of an object layer, which are also the collision shapes of a tile.
#ifndef MANX_TILEMAP_OBJECT_H
#define MANX_TILEMAP_OBJECT_H

#include <manx/math/vec2.h>
#include <manx/tilemap/property.h>

MX_BEGIN_DECLS

// What the `solid` and `one_way` properties of a layer, a tile or an object say.
typedef enum MxTileSolidity {
    MX_TILE_SOLIDITY_UNSET,
    MX_TILE_SOLIDITY_SOLID,
    MX_TILE_SOLIDITY_PASSABLE,
    MX_TILE_SOLIDITY_ONE_WAY, // blocks only what lands on it from above
} MxTileSolidity;

typedef enum MxTileShape {
    MX_TILE_SHAPE_RECTANGLE,
    MX_TILE_SHAPE_ELLIPSE,
    MX_TILE_SHAPE_CAPSULE,
    MX_TILE_SHAPE_POINT,
    MX_TILE_SHAPE_POLYGON,
    MX_TILE_SHAPE_POLYLINE,
    MX_TILE_SHAPE_TILE,
    MX_TILE_SHAPE_TEXT,
} MxTileShape;

typedef struct MxTileText {
    const char *string, *font_family;
    int pixel_size;
    MxColor color;    // straight alpha
    MxVec2 alignment; // in the object's box: 0 is left or top, 0.5 the centre, 1 right or bottom
    bool wrap, justify, bold, italic, underline, strikeout, kerning;
} MxTileText;

// An object, with its template applied. A game may change `position`, `visible` and `solidity`.
typedef struct MxTileObject {
    int id;
    const char *name;
    const char *class_name; // Tiled's Class, called Type in some versions; a tile object inherits its tile's
    MxTileShape shape;
    MxVec2 position, size; // as Tiled shows them: see mx_tilemap_object_bounds for the place in the world
    float rotation;        // radians, clockwise about `position`
    float opacity;
    bool visible;
    MxTileSolidity solidity;
    uint32_t gid;         // of a tile object, with its flags
    const MxVec2 *points; // of a polygon or a polyline, relative to `position`
    int point_count;
    const MxTileText *text; // of a text object, or NULL
    MxTileProperties properties;
} MxTileObject;

MX_END_DECLS

#endif
