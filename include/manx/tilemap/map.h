// A tile map as plain data, from Tiled's TMX or JSON or from a grid. Nothing here needs a graphics device.
#ifndef MANX_TILEMAP_MAP_H
#define MANX_TILEMAP_MAP_H

#include <manx/core/arena.h>
#include <manx/core/snapshot.h>
#include <manx/math/rectf.h>
#include <manx/tilemap/layer.h>

MX_BEGIN_DECLS

// Limits on a map with its tilesets and templates. One beyond them is refused.
#define MX_TILEMAP_MAX_BYTES ((size_t)256 << 20) // of text
#define MX_TILEMAP_MAX_VALUES 2000000            // elements and attributes, or JSON values, apart from cells
#define MX_TILEMAP_MAX_DEPTH 100                 // of elements, or JSON objects and arrays
#define MX_TILEMAP_MAX_LAYER_CELLS (1 << 26)     // 8192x8192, counted in whole blocks of 16x16
#define MX_TILEMAP_MAX_CELLS (1 << 28)           // in all layers
#define MX_TILEMAP_MAX_TILESETS 1024
#define MX_TILEMAP_MAX_TEMPLATES 4096
#define MX_TILEMAP_MAX_CLASS_MEMBERS 1024
#define MX_TILEMAP_MAX_TILE_SIZE 16384 // pixels
#define MX_TILEMAP_MAX_PIXELS 1e9f     // any position, size or offset

typedef enum MxTileOrientation {
    MX_TILE_ORIENTATION_ORTHOGONAL,
    MX_TILE_ORIENTATION_ISOMETRIC,
    MX_TILE_ORIENTATION_STAGGERED,
    MX_TILE_ORIENTATION_HEXAGONAL,
} MxTileOrientation;

typedef enum MxTileRenderOrder {
    MX_TILE_RENDER_ORDER_RIGHT_DOWN,
    MX_TILE_RENDER_ORDER_RIGHT_UP,
    MX_TILE_RENDER_ORDER_LEFT_DOWN,
    MX_TILE_RENDER_ORDER_LEFT_UP,
} MxTileRenderOrder;

// The map owns everything that it points to, and no string in it is NULL unless a comment says so.
typedef struct MxTilemap {
    const char *path, *class_name;
    MxTileOrientation orientation;
    MxTileRenderOrder render_order;
    int width, height; // in cells
    int tile_width, tile_height;
    bool infinite;
    bool stagger_x, stagger_even; // which axis and which rows are shifted, in a staggered or hexagonal map
    int hex_side;
    MxColor background; // straight alpha; transparent if there is none
    MxVec2 parallax_origin;
    MxTileProperties properties;

    MxTileset *tilesets; // in order of first_gid
    int tileset_count;
    MxTileLayer *layers; // bottom first, each group followed by its contents
    int layer_count;

    const char **unsupported; // what the files hold that is not acted on, a line each; each is also logged once
    int unsupported_count;

    float shape_reach; // pixels by which a tile's collision shapes can lie outside its cell
    MxArena arena;

    int revision;              // how many times hot reload has replaced the map's contents
    struct MxTilemap *earlier; // what it replaced last, kept so that pointers into that stay valid; or NULL
} MxTilemap;

// Gives the bytes of a tileset or template; `name` is relative to the map's file. They must last until the next call.
// On failure it sets mx_error().
typedef bool MxTilemapReader(const char *name, MxBytes *bytes, void *user);

// Decodes TMX or JSON, whatever the extension. `path` is for errors and for finding images. `read` may be NULL if the
// map names no other file. NULL on failure.
MX_API MxTilemap *mx_tilemap_decode(MxBytes bytes, const char *path, MxTilemapReader *read, void *user);

// Where a map's other files come from.
typedef struct MxTilemapFiles {
    MxTilemapReader *read; // may be NULL if there are none
    void *user;
    const char *project; // the .tiled-project that has its classes' defaults, relative to the map's file; or NULL
} MxTilemapFiles;

// As mx_tilemap_decode, with a project. `files` may be NULL.
MX_API MxTilemap *mx_tilemap_decode_with(MxBytes bytes, const char *path, const MxTilemapFiles *files);

// An orthogonal map of one layer and one tile sheet.
typedef struct MxTilemapDesc {
    int width, height; // in cells
    int tile_width, tile_height;
    const int *tiles;  // width * height indices into the sheet, row by row; a negative one is empty. NULL: all empty
    const char *image; // the sheet's content name; may be NULL for a map that is not drawn
    int margin, spacing;
    const int *solid_tiles; // the indices that block movement
    int solid_tile_count;
} MxTilemapDesc;

// Makes a map in code; a cell's gid is its index plus one. NULL on failure.
MX_API MxTilemap *mx_tilemap_create(const MxTilemapDesc *desc);

// Releases a map from mx_tilemap_decode or mx_tilemap_create. NULL is allowed.
MX_API void mx_tilemap_destroy(MxTilemap *map);

// Saves or restores the layers' styles and blend modes, the objects' position, visible, solidity and gid, and the
// blocks of 16x16 cells that the game has changed. Restoring fails once the map has been reloaded.
MX_API bool mx_tilemap_snapshot(MxTilemap *map, MxSnapshot *snapshot);

// Tiled's name for an orientation: "orthogonal".
MX_API const char *mx_tile_orientation_name(MxTileOrientation orientation);

// The first layer, or object, with this name or id; NULL if there is none, and mx_error() then gives the name.
// `layer`, unless NULL, gets the object's.
MX_API MxTileLayer *mx_tilemap_find_layer(const MxTilemap *map, const char *name);
MX_API MxTileObject *mx_tilemap_find_object(const MxTilemap *map, const char *name, const MxTileLayer **layer);
MX_API MxTileObject *mx_tilemap_find_object_by_id(const MxTilemap *map, int id, const MxTileLayer **layer);

// The tileset that a gid belongs to, or NULL; `id`, unless NULL, gets the tile's id in it. Flags are ignored.
MX_API const MxTileset *mx_tilemap_tileset_of(const MxTilemap *map, uint32_t gid, int *id);

// The entry for a gid's tile, or NULL if it has none.
MX_API const MxTile *mx_tilemap_tile(const MxTilemap *map, uint32_t gid);

// The world is in pixels, as Tiled draws the map, with y down.

// The map's area, before layer offsets. An infinite map's is that of its used blocks of 16x16 cells.
MX_API MxRectF mx_tilemap_bounds(const MxTilemap *map);

// The box around a cell, and the cell that holds a point, before layer offsets. Both work outside the map too.
MX_API MxRectF mx_tilemap_cell_bounds(const MxTilemap *map, int x, int y);
MX_API MxPoint mx_tilemap_cell_at(const MxTilemap *map, MxVec2 point);

// The box around an object in the world, after alignment, rotation and its layer's offset.
MX_API MxRectF mx_tilemap_object_bounds(const MxTilemap *map, const MxTileLayer *layer, const MxTileObject *object);

MX_END_DECLS

#endif
