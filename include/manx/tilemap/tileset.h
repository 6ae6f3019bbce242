// Tilesets, and the global tile ids (gids) that cells and objects name their tiles by.
#ifndef MANX_TILEMAP_TILESET_H
#define MANX_TILEMAP_TILESET_H

#include <manx/math/rect.h>
#include <manx/tilemap/object.h>

MX_BEGIN_DECLS

// A gid is 0 for no tile, or a tileset's first_gid plus a tile's id, with these flags.
#define MX_TILE_FLIP_HORIZONTAL 0x80000000u
#define MX_TILE_FLIP_VERTICAL 0x40000000u
#define MX_TILE_FLIP_DIAGONAL 0x20000000u // in a hexagonal map, a turn of 60 degrees
#define MX_TILE_ROTATE_120 0x10000000u    // in a hexagonal map only
#define MX_TILE_GID_MASK 0x0FFFFFFFu

typedef struct MxTileImage {
    const char *path;  // relative to the map's file, whichever file named it; NULL if there is no image
    int width, height; // as declared: they may be 0 or wrong, so drawing goes by the image itself
    bool has_color_key;
    MxColor color_key;
} MxTileImage;

typedef struct MxTileFrame {
    int tile_id;
    int milliseconds;
} MxTileFrame;

// A tile that its tileset says something about. Most tiles of a sheet have no such entry.
typedef struct MxTile {
    int id;
    const char *class_name;
    MxTileImage image; // in an image collection
    MxRect source;     // the part of `image`; all of it if the width is 0
    const MxTileFrame *frames;
    int frame_count;
    MxTileObject *shapes; // for collision, in pixels from the tile's top left
    int shape_count;
    MxTileSolidity solidity;
    MxTileProperties properties;
} MxTile;

typedef struct MxTileset {
    const char *name, *class_name;
    uint32_t first_gid;
    int tile_width, tile_height, margin, spacing;
    int tile_count, columns; // as declared; 0 in old files
    MxTileImage image;       // the sheet; an image collection has none
    MxVec2 offset;           // pixels by which its tiles are drawn out of place
    MxVec2 object_alignment; // the point of a tile object that its position means: (0, 1) is the bottom left
    bool fits_grid;          // cells draw its tiles at the map's tile size
    bool keeps_aspect;       // tiles that are drawn at another size are not stretched
    MxTile *tiles;           // in order of id
    int described_count;     // the length of `tiles`
    MxTileProperties properties;
} MxTileset;

// The entry for a tile, or NULL if it has none, or the tileset is NULL.
MX_API const MxTile *mx_tileset_tile(const MxTileset *tileset, int id);

// The id of the tile that an animated one shows after `seconds`; its own if it is not animated.
MX_API int mx_tile_frame_at(const MxTile *tile, double seconds);

MX_END_DECLS

#endif
